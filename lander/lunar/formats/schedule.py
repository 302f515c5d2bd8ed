"""Schedules: the fuel rate for each turn, as people type them."""

import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import groupby

from emulators.focal.numerals import Numeral
from lander import LanderError
from lander.lunar.flight.typed_rates import THE_LIMITS, allowed
from lander.lunar.reference.craft import FULL_RATE, LEAST_RATE

MAX_TURNS = 1000
MAX_RATE_LENGTH = 40
# Patterns are tried on only the start of a line, so that a huge one is dealt with quickly.
LONGEST_MATCH = 200

MARTINS_BURN = "0x7 164.31426784 200x8"
ONE_DIGIT_MORE = "0x7 164.31426785 200x8"
PRINTOUT = "0x7 170 200x6 170 0 0 30 0 8 10 9 100"
EXAMPLES = {
    "through the Moon": ONE_DIGIT_MORE,
    "Martin's softest landing": MARTINS_BURN,
    "the PDP-8's own edge": "0x7 164.3153 200x8",
    "the printout's landing": PRINTOUT,
}

ITEM = re.compile(r"([+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d{1,3})?)(?:[x×*](\d{1,9}))?", re.I | re.A)
_DECIMAL_COMMA = re.compile(r"(\d+),(\d+)([x×*]\d+)?", re.I | re.A)


def parse(text: str) -> list[Decimal]:
    """Read rates that are separated by spaces or commas. 200x7 is seven turns of 200."""
    rates: list[Decimal] = []
    extend(text, rates)
    if not rates:
        raise LanderError("the schedule has no rates")
    return rates


def extend(text: str, rates: list[Decimal]) -> None:
    """Add the turns of each item in the text, or raise LanderError with the turn that is wrong."""
    for word in text.split():
        if word := word.strip(","):
            refuse_decimal_comma(word, rates)
            for item in word.split(","):
                append(item, rates)


def abbreviate(rates: Sequence[Decimal]) -> str:
    """Write rates as `parse` reads them, with three or more of one rate as, say, 200x7."""
    runs = [(text, len(list(run))) for text, run in groupby(map(str, rates))]
    return " ".join(f"{text}x{n}" if n > 2 else " ".join([text] * n) for text, n in runs)


def critical_turn(rates: Sequence[Decimal]) -> int:
    """Return the index of the first rate with the most decimals.

    A rate of 0 or 200 is chosen only if the schedule has no other.
    """

    def fineness(turn: int) -> tuple[bool, int, bool]:
        rate = rates[turn]
        return 0 < rate < FULL_RATE, max(-int(rate.as_tuple().exponent), 0), rate > 0

    return max(range(len(rates)), key=fineness)


def nudged(rate: Decimal, change: Decimal) -> Decimal:
    """Return the changed rate. It skips the refused rates between 0 and 8, and stops at 200."""
    changed = rate + change
    if changed > FULL_RATE:
        return Decimal(FULL_RATE)
    if allowed(changed):
        return changed
    return Decimal(LEAST_RATE if change > 0 else 0)


def turn_error(rates: list[Decimal], problem: str) -> LanderError:
    """Return an error about the turn that comes after these rates."""
    return LanderError(f"turn {len(rates) + 1}: {problem}")


def refuse_decimal_comma(word: str, rates: list[Decimal]) -> None:
    """Raise LanderError if a word such as 164,3 could be one rate as well as two."""
    if len(word) <= MAX_RATE_LENGTH and (match := _DECIMAL_COMMA.fullmatch(word)):
        one, two = word.replace(",", "."), word.replace(",", " ")
        if allowed(Decimal(f"{match[1]}.{match[2]}")):
            cure = f"write {one} for one rate, or {two} for two"
            raise turn_error(rates, f"{word} may have a decimal comma; {cure}")


def append(item: str, rates: list[Decimal]) -> None:
    """Add the turns of one item, such as 170 or 200x7, or raise LanderError with its turn."""
    if len(item) > MAX_RATE_LENGTH:
        raise turn_error(rates, f"a rate may have at most {MAX_RATE_LENGTH} characters")
    if not (match := ITEM.fullmatch(item)):
        raise turn_error(rates, f"{item!r} is not a rate; write a number, such as 170 or 200x7")
    rate, count = Decimal(match[1]), int(match[2] or 1)
    if not allowed(rate):
        raise turn_error(rates, f"the game would refuse {match[1]}; {THE_LIMITS}")
    if not count:
        raise turn_error(rates, f"{item} repeats the rate no times")
    if len(rates) + count > MAX_TURNS:
        raise LanderError(f"turn {MAX_TURNS + 1}: a schedule may have at most {MAX_TURNS} turns")
    rates += [rate or Decimal(0)] * count


def typed_rate(answer: str) -> Decimal:
    """Return the value of an answer to K=:. FOCAL takes letters as digits, and no answer as 0."""
    digits, exponent, places = Numeral.parse(answer)
    if not digits or abs(exponent) >= 1000:
        return Decimal(0)
    return Decimal(f"{digits}E{exponent - places}")
