"""Our three-word floating point, against what DEC's FOCAL was recorded to work out."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from emulators.focal.arithmetic import THREE_WORDS
from emulators.focal.errors import FocalError
from emulators.focal.floating import exceeds, from_words, subtract
from emulators.focal.numerals import Format
from emulators.focal.scanner import Scanner, Trace
from tests import recorded
from tests.recorded import to_words

ARITHMETIC = recorded.table("arithmetic")


def compute(row):
    a = from_words(row["a"])
    try:
        if row["b"]:
            return to_words(getattr(THREE_WORDS, row["operation"])(a, from_words(row["b"])))
        return to_words(THREE_WORDS.function(row["operation"][1:])(a))
    except FocalError as error:
        return f"?{error.code.number}"


@pytest.mark.parametrize("operation", sorted({row["operation"] for row in ARITHMETIC}))
def test_arithmetic_gives_the_bits_that_decs_focal_gave(operation):
    rows = [row for row in ARITHMETIC if row["operation"] == operation]
    assert [row for row in rows if compute(row) != row["result"]] == []


EXPONENTS = st.integers(-30, 30) | st.integers(-2048, 2047)
MANTISSAS = st.integers(2**22, 2**23 - 1) | st.integers(1 - 2**23, 2**23 - 1)
FLOATS = st.tuples(EXPONENTS, MANTISSAS)


@given(FLOATS, FLOATS)
@example((1, 2**22), (1, 2**22))
@example((2, 2**22), (1, 2**23 - 1))
@example((2047, 2**22), (-2048, 2**23 - 1))  # The gap between these exponents wraps round.
def test_one_number_exceeds_another_just_when_decs_subtraction_leaves_something(x, y):
    assert exceeds(x, y) == (subtract(x, y)[1] > 0)


def test_a_number_is_read_to_the_bits_that_decs_focal_gave():
    rows = recorded.table("reading")
    assert [row for row in rows if to_words(THREE_WORDS.read(row["text"])) != row["result"]] == []


def test_a_number_is_printed_as_decs_focal_printed_it():
    def printed(row):
        form = Format.from_line_number(Scanner(row["format"], 1, Trace()).line_number())
        return f"[{THREE_WORDS.show(from_words(row['value']), form)}]"

    assert [row for row in recorded.table("printing") if printed(row) != row["text"]] == []
