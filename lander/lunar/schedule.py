"""Schedules: the fuel rate for each turn, as people type and save them."""

import re
from decimal import Decimal
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from lander import LanderError
from lander.lunar.reference.craft import FULL_RATE, LEAST_RATE
from lander.storage import files

MAX_TURNS = 1000
MAX_RATE_LENGTH = 40

PRESETS = {
    "one step past it": "0x7 164.31426785 200x8",
    "Martin's suicide burn": "0x7 164.31426784 200x8",
    "the printout's landing": "0x7 170 200x6 170 0 0 30 0 8 10 9 100",
}

_ITEM = re.compile(r"([+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d{1,3})?)(?:[x×*](\d{1,9}))?", re.I | re.A)
_DECIMAL_COMMA = re.compile(r"(\d+),(\d+)([x×*]\d+)?", re.I | re.A)
# A spreadsheet's #N/A is no comment, and "about 170" is no heading: each stands for a turn.
_COMMENT = re.compile(r"#(?!N/A\b|[A-Z/0]+[!?])|//")
_HEADING = re.compile(r"(?!(nan|inf|infinity|.*[\s=:]\d[\d.]*)$)(k\b|[^\W\d]{2})", re.I)


class ScheduleFile(NamedTuple):
    rates: list[Decimal]
    headings: list[str]


def allowed(rate: Decimal) -> bool:
    return rate == 0 or LEAST_RATE <= rate <= FULL_RATE


def parse(text: str) -> list[Decimal]:
    """Rates separated by spaces or commas; 200x7 is seven turns of 200."""
    rates: list[Decimal] = []
    for word in text.split():
        if word := word.strip(","):
            _refuse_decimal_comma(word, rates)
            for item in word.split(","):
                _append(item, rates)
    if not rates:
        raise LanderError("the schedule has no rates")
    return rates


def read(path: Path) -> ScheduleFile:
    """One rate on each line. Words above the first rate are a heading."""
    rates: list[Decimal] = []
    headings = []
    for number, line in enumerate(files.split_lines(files.read_bytes(path), str(path)), 1):
        # A spreadsheet adds quotes, and separators for its empty columns.
        cell = _COMMENT.split(line)[0].strip().strip(",;\"' \t")
        if not rates and _HEADING.match(cell):
            headings.append(cell)
        elif cell:
            try:
                _refuse_decimal_comma(cell, rates)
                if sum(bool(re.search(r"\d", word)) for word in re.split(r"[\s,;]", cell)) > 1:
                    raise _error(rates, f"{cell[:MAX_RATE_LENGTH]!r} is not one rate on one line")
                _append(cell, rates)
            except LanderError as error:
                raise LanderError(f"{path}, line {number}: {error}") from None
    if not rates:
        raise LanderError(f"{path} has no rates")
    return ScheduleFile(rates, headings)


def abbreviate(rates: list[Decimal]) -> str:
    """The inverse of `parse`."""
    runs = [(text, len(list(run))) for text, run in groupby(map(str, rates))]
    return " ".join(f"{text}x{n}" if n > 2 else " ".join([text] * n) for text, n in runs)


def critical_turn(rates: list[Decimal]) -> int:
    """The index of the tuned rate: the first with the most decimals, other than 0 and 200."""

    def tuning(turn: int) -> tuple[bool, int, bool]:
        rate = rates[turn]
        return 0 < rate < FULL_RATE, max(-int(rate.as_tuple().exponent), 0), rate > 0

    return max(range(len(rates)), key=tuning)


def _error(rates: list[Decimal], problem: str) -> LanderError:
    return LanderError(f"turn {len(rates) + 1}: {problem}")


def _refuse_decimal_comma(word: str, rates: list[Decimal]) -> None:
    if len(word) <= MAX_RATE_LENGTH and (match := _DECIMAL_COMMA.fullmatch(word)):
        one, two = word.replace(",", "."), word.replace(",", " ")
        if allowed(Decimal(f"{match[1]}.{match[2]}")):
            cure = f"write {one} for one rate, or {two} for two"
            raise _error(rates, f"{word} may have a decimal comma; {cure}")


def _append(item: str, rates: list[Decimal]) -> None:
    if len(item) > MAX_RATE_LENGTH:
        raise _error(rates, f"a rate may have at most {MAX_RATE_LENGTH} characters")
    if not (match := _ITEM.fullmatch(item)):
        raise _error(rates, f"{item!r} is not a rate; write a number, such as 170 or 200x7")
    rate, count = Decimal(match[1]), int(match[2] or 1)
    if not allowed(rate):
        limits = f"a rate is 0, or from {LEAST_RATE} to {FULL_RATE}"
        raise _error(rates, f"the game would refuse {match[1]}; {limits}")
    if not count:
        raise _error(rates, f"{item} repeats the rate no times")
    if len(rates) + count > MAX_TURNS:
        raise LanderError(f"turn {MAX_TURNS + 1}: a schedule may have at most {MAX_TURNS} turns")
    rates += [rate or Decimal(0)] * count
