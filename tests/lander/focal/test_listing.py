"""Reading FOCAL listings, in the many forms in which people have them."""

import re

import pytest

from lander import LanderError
from lander.focal.dialects import later_dialect
from lander.focal.listing import parse_listing
from tests.recorded import INPUTS

FIVE = "=    5.0000\n"


def lines(data):
    return parse_listing(data, "a.fc").lines


@pytest.mark.parametrize(
    "saved",
    [
        b'01.10 S A=1\n01.20 T "Hi",A\n',
        b'01.10 S A=1\r\n01.20 T "Hi",A',
        b'01.10 S A=1\r01.20 T "Hi",A\r',
        b'\xef\xbb\xbf1.1 s a=1 \t\n\n\n  1.2\tt\t"Hi",a\n',
        b'C-FOCAL,1969\n\nc caf\xe9 \xe2\x80\x9c\n01.10 S A=1\n01.20 T "Hi",A\n*\n',
        b'*erase all\n* 1.1 S A=1\r\n\0\0*1.2 T "Hi",A\n*wr a;do all\n*E A\n*\x1a\x1a',
        b'1.3 T 9\nER AL\n1.1\xc2\xa0S A=1\n1.2 T "Ho\x7fi",A\nGOTO\nG\n',
        b'\xb1.\xb1 S A=\xb1\r\x8a1.2 T "Hi",A\r\x8a',
    ],
)
def test_a_listing_loads_the_same_however_its_file_is_laid_out(saved):
    assert lines(saved) == {110: "S A=1", 120: 'T "Hi",A'}


@pytest.mark.parametrize(
    ("saved", "problem"),
    [
        ("1.1 Q\n1.2 T “HI”".encode(), "a.fc, line 2: typographic quotes"),
        ("1.2 T “HI”".encode("cp1252"), "line 1: a byte that is not ASCII"),
        ("1.2 T 2−1".encode(), "line 1: a Teletype has no key for U+2212"),
        (b'1.1 T "\x1b[2J"', "control character"),
        (b"1.1 S A_B=1", "underscore"),
        (b"1.1 Q\nTYPE 1", "line 2: 'TYPE 1' does not start with a line number"),
        (b"32.1 Q", "from a later FOCAL"),
        (b"Go to the Moon\n1.1 Q", "line 1: 'Go to the Moon' does not start"),
        (b"Wednesday\n1.1 Q", "line 1"),
        (b"1.1 Q\nERASE 1.1", "line 2"),
        (bytes(range(256)) * 3, "later FOCAL, such as OS/8"),
        (b"\0\0\0\0\x81\x02\x13\x04\x8d\x0a\x11\x06" * 40, "later FOCAL, such as OS/8"),
        ("1.1 T 1".encode("utf-16"), "UTF-16"),
        (b"1.1 Q\n1.123 Q", "line number"),
        (b"2.00 Q", "line number"),
        (b"1.1 C " + b"X" * 500, "longer than 500"),
        (b"\x7fELF\2\1\0\0\1", "binary"),
        (b" \n", "no FOCAL lines"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_listing_is_refused_with_its_cause(saved, problem):
    with pytest.raises(LanderError, match=re.escape(problem)):
        lines(saved)


@pytest.mark.parametrize(
    ("name", "printed"),
    [
        ("tape-bit8-leader.pt", f"TAPE OK{FIVE}"),
        ("tape-even-parity.pt", f"TAPE OK{FIVE}"),
        ("tape-nul-leader.pt", f"TAPE OK{FIVE}"),
        ("tape-rubout.pt", FIVE),
        ("tape-backarrow.pt", FIVE),
        ("write-header.fc", FIVE),
        ("erase-go.fc", FIVE),
        ("prompt-kept.fc", FIVE),
        ("direct-only.fc", "=    1.0000\n=    4.0000\n=    9.0000\n"),
        ("ctrl-z.fc", FIVE),
        ("nbsp.fc", "SOFT TOUCH\n"),
        ("uparrow.fc", "=    9.0000\n"),
        ("comment-accent.fc", FIVE),
        ("open-quote.fc", "LEFT   RIGHT\n"),
    ],
)
def test_tapes_and_files_from_elsewhere_all_run(lander, runtime_option, name, printed):
    done = lander("focal", *runtime_option, INPUTS / "listings" / name)
    assert (done.returncode, done.stdout, done.stderr) == (0, printed, "")


@pytest.mark.parametrize(
    ("name", "printed"),
    [
        ("tape-bit8-leader.pt", f"TAPE OK{FIVE}"),
        ("tape-even-parity.pt", f"TAPE OK{FIVE}"),
        ("open-quote.fc", "LEFT   RIGHT\n"),
        ("uparrow.fc", "=    9.0000\n"),
    ],
)
def test_a_piped_file_is_typed_at_the_prompt(lander, home, name, printed):
    done = lander("focal", keys=(INPUTS / "listings" / name).read_bytes() + b"G\r")
    assert done.stdout.endswith(f"*G\n{printed}*\n") and not home.exists()


def test_the_way_to_start_is_taken_from_the_file(lander, tmp_path):
    (tmp_path / "a.fc").write_text('1.1 T "ONE"\n2.1 T "TWO"\nDO 2\n', "utf-8")
    assert lander("focal", tmp_path / "a.fc").stdout == "TWO\n"


def test_commands_run_in_turn_and_ask_reads_the_input(lander, tmp_path):
    (tmp_path / "a.fc").write_text('a x\nt "*"\nt x*2', "utf-8")
    assert lander("focal", tmp_path / "a.fc", keys="4\n").stdout == ":4\n*=    8.0000\n"


def test_any_character_may_be_in_a_comment():
    assert lines("1.1 T 1;c “naïve” a_b\x1b 月".encode()) == {110: "T 1;C -NAIVE- A-B- -"}


@pytest.mark.parametrize(
    ("line", "sign"),
    [
        ("O I TTY:", "command O"),
        ("S A=1;BREAK", "command BREAK"),
        ("L C GAME", "command L C"),
        ("S A=FIN()", "function FIN"),
        ('T "ON; OFF FIN()";C ZERO; NEXT', None),
        ("X=1", None),
    ],
)
def test_a_later_focal_is_noticed(line, sign):
    said = later_dialect(parse_listing(f"1.1 {line}".encode(), "a.fc"))
    assert f"a.fc, line 1: FOCAL-69 has no {sign}." in said if sign else said is None


def test_an_underscore_is_refused_even_in_a_verbatim_listing():
    with pytest.raises(LanderError, match=r"line 2: .*underscore"):
        lines(b"C-VERBATIM\n1.1 S A_B=1")


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_is_recognised_even_without_its_byte_order_mark(encoding):
    with pytest.raises(LanderError, match="save it as UTF-8"):
        lines("1.1 T 1".encode(encoding))


@pytest.mark.parametrize(
    "comment", ["# from lunar_1.1 by me", "C see notes_2.10 for more", "1.2 T 2; C was a_1.1 x"]
)
def test_an_underscore_in_a_comment_is_no_back_arrow(comment):
    lines = parse_listing(f"1.1 T 1\n{comment}\n".encode(), "a.fc").lines
    assert lines[110] == "T 1" and set(lines) <= {110, 120}
