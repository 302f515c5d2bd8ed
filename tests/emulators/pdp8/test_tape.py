import pytest

from emulators.machine import converse
from emulators.pdp8.tape import TapeError, load, read_sections
from tests.emulators.pdp8.tapes import HELLO, LEADER, loaded, punch, sample

ONE, TWO = punch({0o200: "1234"}), punch({0o200: "4321 0000"})
BLANK = bytes(12)


def words(tape):
    return load(read_sections(tape))


@pytest.mark.parametrize(
    "name", ["two-sections.bin", "print-y.rim", "blank-leader.bin", "title-before-leader.bin"]
)
def test_tapes_as_people_have_them(name):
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
def test_what_lies_around_a_program_does_not_matter(tape):
    assert words(tape) == {0o200: 0o1234}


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
        (LEADER + b"\xc8" + HELLO[8:], "field 1"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_tape_is_named(tape, problem):
    with pytest.raises(TapeError, match=problem):
        words(tape)
