"""What is said of a tape's sections, and of a file that is source and no tape."""

import itertools

import pytest

from emulators.pdp8.tape_format import punch_bin
from lander import LanderError
from lander.pdp8.pal_source import for_a_reader
from lander.pdp8.tapes import parse_tape
from tests.emulators.pdp8.tapes import sample

FIRST, SECOND = punch_bin({0o200: 1}), punch_bin({0o201: 2})


@pytest.mark.parametrize(
    ("tape", "count", "words", "remark"),
    [
        (FIRST, None, 1, ""),
        (FIRST + SECOND, None, 2, "Loaded 2 of the tape's 2 sections."),
        (FIRST + SECOND, 1, 1, "Loaded 1 of the tape's 2 sections."),
        (FIRST + SECOND, 2, 2, "Loaded 2 of the tape's 2 sections."),
    ],
    ids=["one", "both", "the first", "both by number"],
)
def test_sections_are_loaded_as_far_as_asked(tape, count, words, remark):
    image = parse_tape(tape, "tapes/mine.bin", count)
    assert (image.title, len(image.words)) == ("mine.bin", words)
    assert image.remark.partition(";")[0] == remark


@pytest.mark.parametrize(("count", "words"), [(1, "1 section"), (2, "2 sections")])
def test_a_tape_with_too_few_sections_is_refused(count, words):
    with pytest.raises(LanderError, match=f"cannot load mine: it has only {words}$"):
        parse_tape(FIRST * count, "mine", 3)


SOURCE = b"/ Print a Y\n*200\nstart,\ttad y\n\tTLS\n\tHLT\ny,\t331\n$\n"


@pytest.mark.parametrize(
    "source", [SOURCE, SOURCE.replace(b"\n", b"\r\n"), "/ —\n".encode() + SOURCE]
)
def test_pal_source_is_recognised_and_the_message_gives_the_command_that_assembles_it(source):
    with pytest.raises(LanderError, match='PAL source.*`palbart "my y.pal"`, and load my y.bin$'):
        parse_tape(source, "my y.pal")


def test_a_punched_tape_of_source_is_refused_with_a_pointer_to_decs_own_assembler():
    with pytest.raises(LanderError, match="tape of PAL source.*PAL III"):
        parse_tape(for_a_reader(SOURCE), "y.pt")


def test_other_text_is_not_called_source():
    with pytest.raises(LanderError, match="not a BIN tape"):
        parse_tape(b"10 PRINT A\n20 GOTO 10\n", "a.bas")


def test_only_source_in_plain_text_is_punched_for_a_reader():
    tape = for_a_reader(SOURCE)
    assert tape.startswith(b"\x80" * 10) and min(tape) >= 0o200
    assert bytes(frame & 0o177 for frame in tape).strip(b"\0") == SOURCE.upper().replace(
        b"\n", b"\r\n"
    )
    assert all(for_a_reader(data) == data for data in (tape, FIRST, b"some\nnumbers\n1 2\n"))


@pytest.mark.parametrize("origin", [0o400, 0o10400], ids=["field 0", "field 1"])
@pytest.mark.parametrize("length", [1, 40])
@pytest.mark.parametrize(("before", "after"), [(FIRST, b""), (b"", FIRST)], ids=["last", "first"])
def test_a_wrong_hole_in_a_first_address_never_drops_a_section_without_a_warning(
    origin, length, before, after
):
    section = punch_bin({origin + n: 0o1234 + n for n in range(length)})
    start = section.index(0o104)
    for place, hole in itertools.product((start, start + 1), range(8)):
        damaged = bytearray(section)
        damaged[place] ^= 1 << hole
        try:
            said = parse_tape(before + bytes(damaged) + after, "mine").warning
        except LanderError as error:
            said = str(error)
        assert "section" in said


def test_a_pattern_of_holes_or_frames_after_the_sections_asked_for_get_no_warning():
    no_address = punch_bin({0o400: 0o1234, 0o401: 0o4321}).replace(b"\x44", b"\x04")
    assert "After section 1, 8 frames" in parse_tape(FIRST + no_address, "mine").warning
    assert not parse_tape(FIRST + no_address, "mine", 1).warning
    assert not parse_tape(sample("pattern-after-trailer.bin"), "mine").warning


def test_stray_frames_among_the_sections_that_were_asked_for_get_a_warning():
    no_address = punch_bin({0o400: 0o1234, 0o401: 0o4321}).replace(b"\x44", b"\x04")
    image = parse_tape(FIRST + no_address + SECOND, "mine", 2)
    assert image.warning.startswith("After section 1, 8 frames")
