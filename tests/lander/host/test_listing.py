"""Listings and schedules, as people save them."""

import re

import pytest

from lander import LanderError
from lander.host.listing import Listing
from lander.lunar import listings as game
from lander.lunar import schedule


def lines(data):
    return {number: line.text for number, line in Listing.parse(data, "a.fc").lines.items()}


@pytest.mark.parametrize(
    "saved",
    [
        b'01.10 S A=1\n01.20 T "Hi",A\n',
        b'01.10 S A=1\r\n01.20 T "Hi",A',
        b'01.10 S A=1\r01.20 T "Hi",A\r',
        b'\xef\xbb\xbf1.1 s a=1 \t\n\n\n  1.2\tt\t"Hi",a\n',
        b'C-FOCAL,1969\n\nc caf\xe9 \xe2\x80\x9c\n01.10 S A=1\n01.20 T "Hi",A\n*\n',
    ],
)
def test_listings_load_the_same(saved):
    assert lines(saved) == {"01.10": "S A=1", "01.20": 'T "Hi",A'}


@pytest.mark.parametrize(
    ("saved", "problem"),
    [
        ("1.1 Q\n1.2 T “HI”".encode(), "a.fc, line 2: typographic quotes"),
        ("1.2 T “HI”".encode("cp1252"), "line 1: a byte that is not ASCII"),
        ("1.2 T 2−1".encode(), "line 1: a teletype has no key for U+2212"),
        (b'1.1 T "\x1b[2J"', "control character"),
        (b"1.1 S A_B=1", "underscore"),
        (b"\nTYPE 1", "line 2: 'TYPE 1' does not start with a line number"),
        (b"32.1 Q", "line number"),
        (b"1.123 Q", "line number"),
        (b"2.00 Q", "line number"),
        (b"1.1 C " + b"X" * 500, "longer than 500"),
        (b"\x7fELF\0", "binary"),
        (b"C ONLY THIS", "no numbered"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_listing_is_named(saved, problem):
    with pytest.raises(LanderError, match=re.escape(problem)):
        lines(saved)


def test_the_fix_changes_one_line_of_the_loaded_copy(program):
    before = dict(program.listing.lines)
    fixed = game.with_physics(program.listing, "fixed").lines
    assert [number for number in before if fixed[number] != before[number]] == ["08.10"]
    assert program.listing.lines == before


def test_the_fix_knows_other_spellings():
    listing = Listing.parse(b"8.1 s s=m*v/[z*k*<w+fsqt(w*w+v / z)> ] + 0.05;d 9", "a.fc")
    assert game.with_physics(listing, "fixed").text.endswith("V /(2*Z))> ]+1E-6;D 9")


@pytest.mark.parametrize("text", ["0 0 170.5 200 200", "0,0,170.5,200,200", "0x2, 170.5, 200X2,"])
def test_schedules(text):
    assert schedule.abbreviate(schedule.parse(text)) == "0 0 170.5 200 200"


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("164,31", "turn 1: 164,31 may have a decimal comma"),
        ("0x7 164,31 200", "turn 8: 164,31 may have a decimal comma"),
        ("0 5", "turn 2: the game would refuse 5"),
        ("0x3 200.001", "turn 4: the game would refuse"),
        ("-8", "turn 1: the game would refuse"),
        ("0 nan", "turn 2: 'nan' is not a rate"),
        ("0 1e999", "turn 2: the game would refuse"),
        ("0,,200", "turn 2: '' is not a rate"),
        ("200x0", "no times"),
        ("0x999999999", "turn 1001"),
        ("1" * 99, "at most 40 characters"),
        (" , ", "no rates"),
    ],
    ids=lambda text: text[:16],
)
def test_a_bad_schedule_is_named(text, problem):
    with pytest.raises(LanderError, match=problem):
        schedule.parse(text)


@pytest.mark.parametrize(
    "saved",
    [
        b"0\n170.5\n200",
        b"\xef\xbb\xbfrate (lbs/s)\r\n\r\n0\r\n170.5 # brake\r\n200\r\n",
        b'# mine\rK\r"0",\r"170.5",\r,\r"200",\r',
    ],
)
def test_schedule_files(saved, tmp_path):
    (tmp_path / "s").write_bytes(saved)
    assert schedule.abbreviate(schedule.read(tmp_path / "s").rates) == "0 170.5 200"


@pytest.mark.parametrize(
    ("saved", "problem"),
    [
        ("K\n0\n164,31", "line 3: turn 2: 164,31 may have a decimal comma"),
        ("0\nfull", "line 2: turn 2: 'full' is not a rate"),
        ("NaN\n0", "line 1: turn 1"),
        ("rate\n#DIV/0!\n0", "line 2: turn 1"),
        ("rate\nabout 170\n0", "line 2: turn 1"),
        ("l70\n0", "line 1: turn 1"),
        ("turn,rate\n1,170", "not one rate on one line"),
        ("rate", "no rates"),
        pytest.param("0\n" + "-" * 250_000, "at most 40 characters", id="a huge line"),
    ],
)
def test_a_bad_schedule_file_is_named(saved, problem, tmp_path):
    (tmp_path / "s").write_text(saved)
    with pytest.raises(LanderError, match=problem):
        schedule.read(tmp_path / "s")
