"""What is said of a tape that has more sections than one, or fewer than were asked for."""

import pytest

from emulators.pdp8.tape import punch_bin
from lander import LanderError
from lander.pdp8.tapes import parse_tape

FIRST, SECOND = punch_bin({0o200: 1}), punch_bin({0o201: 2})


@pytest.mark.parametrize(
    ("tape", "count", "words", "remark"),
    [
        (FIRST, None, 1, ""),
        (FIRST + SECOND, None, 2, "Read 2 of the tape's 2 sections"),
        (FIRST + SECOND, 1, 1, "Read 1 of the tape's 2 sections"),
        (FIRST + SECOND, 2, 2, "Read 2 of the tape's 2 sections"),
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
