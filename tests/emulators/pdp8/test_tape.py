"""Reading BIN and RIM paper tapes, whole or damaged."""

import shutil
import subprocess

import pytest

from emulators.machine import converse
from emulators.pdp8.tape import TapeError, load, read_sections
from emulators.pdp8.tape_format import punch_bin
from tests.emulators.pdp8.tapes import HELLO, LEADER, core, loaded, punch, sample
from tests.recorded import INPUTS

ONE, TWO = punch({0o200: "1234"}), punch({0o200: "4321 0000"})
BLANK = bytes(12)
DAMAGED = (HELLO[:11] + b"\x01" + HELLO[12:]).strip(b"\x80")
RIM = bytes([0o102, 0, 0o12, 0o34, 0o102, 1, 0, 0])
PATTERN = bytes([0o100, 0o40, 0o20, 0o10, 0o4, 0o10, 0o20, 0o40]) * 5
# Its start could be a RIM tape with a blank trailer.
ZEROS_INSIDE = punch({0o1: "5402", 0o20: "1 0 0 0 0 0 0 7300 1234 7402"}).strip(b"\x80")
JUNK = [
    PATTERN,
    PATTERN[:4],
    PATTERN + b"\x80" + PATTERN,
    b"\x41",
    b"\xff",
    b"\xaa\x55\xaa\x32\x2a\x07\x09" + BLANK + b"\xff\xff\x9a",
]


def words(tape):
    return load(read_sections(tape))


@pytest.mark.parametrize(
    "name",
    [
        "two-sections.bin",
        "print-y.rim",
        "blank-leader.bin",
        "title-before-leader.bin",
        "pattern-after-trailer.bin",
        "pattern-then-blank.bin",
        "blank-trailer-junk.rim",
        "rubout-leader.rim",
    ],
)
def test_a_tape_loads_in_each_of_its_common_forms(name):
    assert converse(loaded(sample(name))) == "Y"


@pytest.mark.parametrize(
    "tape",
    [
        b"TITLE" + ONE[:10] + b"\xffNOTE\xff\xc0" + ONE[10:],
        b"\xff" + ONE,
        b"\xc8\0\0" + ONE,
        ONE + b"junk, and no trailer",
        ONE + b"\x41\x02\x03",
        ONE + b"\x1a" * 100,
        BLANK + ONE.strip(b"\x80") + BLANK,
        BLANK + ONE.strip(b"\x80") + BLANK + b"\0",
    ],
)
def test_junk_before_and_after_a_program_on_tape_is_ignored(tape):
    assert words(tape) == {0o200: 0o1234}


@pytest.mark.parametrize("end", [b"", BLANK, LEADER], ids=["torn", "blank", "leader"])
@pytest.mark.parametrize("trailer", [BLANK, LEADER + BLANK], ids=["blank", "punched"])
@pytest.mark.parametrize("junk", JUNK, ids=range(len(JUNK)))
def test_what_is_punched_after_the_trailer_does_no_harm(junk, trailer, end):
    for frames in (RIM, TWO.strip(b"\x80"), ZEROS_INSIDE):
        assert words(LEADER + frames + trailer + junk + end) == words(LEADER + frames + LEADER)


@pytest.mark.parametrize("trailer", [LEADER, BLANK, b"\xff", b"\xff" * 2, b"\xff" * 9], ids=repr)
@pytest.mark.parametrize("leader", [LEADER, BLANK, b"\xff", b"\xff" * 2, b"\xff" * 9], ids=repr)
def test_a_rim_tape_may_have_any_usual_leader_and_trailer(leader, trailer):
    assert words(leader + RIM + trailer) == {0o200: 0o1234, 0o201: 0}


@pytest.mark.parametrize("leader", [LEADER, BLANK], ids=["punched", "blank"])
def test_a_field_frame_moves_the_words_after_it_and_is_not_in_the_sum(leader):
    frames = bytes([0o320, 0o102, 0, 0, 1, 0o370, 0, 2, 0o300, 0o101, 0, 0, 3, 0o2, 0o11])
    assert words(leader + frames + leader) == {0o20200: 1, 0o70201: 2, 0o100: 3}


def test_a_checksum_may_have_a_thirteenth_bit():
    frames = bytes([0o102, 0, 0, 1, 0, 2, 0o101, 0o5])
    assert words(LEADER + frames + LEADER) == {0o200: 1, 0o201: 2}


def test_each_section_starts_in_field_0():
    assert words(punch_bin({0o10200: 1}) + ONE) == {0o10200: 1, 0o200: 0o1234}


@pytest.mark.skipif(not shutil.which("palbart"), reason="palbart is not installed")
def test_a_tape_that_palbart_assembled_loads_into_the_right_fields(tmp_path):
    (tmp_path / "a.pal").write_text("*200\nCDF 10\nFIELD 1\n*300\n1234\n$\n", "utf-8")
    subprocess.run(["palbart", "a.pal"], cwd=tmp_path, check=True)
    assert words((tmp_path / "a.bin").read_bytes()) == core({0o200: "6211", 0o10300: "1234"})


@pytest.mark.parametrize("tape", [ONE + TWO, (ONE + TWO).replace(b"\x80", b"\0")])
def test_a_later_section_writes_over_an_earlier(tape):
    assert [section.words[0o200] for section in read_sections(tape)] == [0o1234, 0o4321]
    assert words(tape) == {0o200: 0o4321, 0o201: 0}


@pytest.mark.parametrize(
    ("tape", "problem"),
    [
        (b"", "no leader"),
        (b"01.10 T 1\n", "no leader"),
        (LEADER, "blank"),
        (HELLO[:-12], "cut short"),
        (ONE + HELLO[:-9], "in section 2, the tape is cut short"),
        (HELLO[:12] + HELLO[13:], "middle of a word"),
        (HELLO[:11] + b"\x01" + HELLO[12:], "checksum"),
        (ONE + HELLO[:11] + b"\x01" + HELLO[12:], "in section 2, the checksum"),
        (LEADER + b"\x01\x02\x00\x03" + LEADER, "address"),
        (ONE + BLANK + DAMAGED + BLANK, "in section 2, the checksum"),
        (BLANK + DAMAGED + BLANK + PATTERN + BLANK, "hole|checksum|middle of a word"),
        (LEADER + b"\xc8" + DAMAGED + LEADER, "checksum"),
        (b"\xff" * 4 + DAMAGED + b"\xff" * 4, "checksum"),
        (LEADER + RIM[:-1] + LEADER, "middle of a word"),
        (LEADER + ZEROS_INSIDE[:-1] + b"\x01" + LEADER, "checksum"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_tape_is_refused_with_its_cause(tape, problem):
    with pytest.raises(TapeError, match=problem):
        words(tape)


@pytest.mark.parametrize("trailer", [0, 10])
def test_a_rim_tape_needs_no_leader(trailer):
    tape = (INPUTS / "tapes" / "no-leader.rim").read_bytes() + b"\x80" * trailer
    words = load(read_sections(tape))
    assert (len(words), words[0o205]) == (7, 0o7402)
