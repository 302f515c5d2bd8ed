"""Schedules as people save them: a column of rates, a table, or the game's own paper."""

import csv
import re
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

from lander import LanderError
from lander.lunar.reference.craft import TURN_SECONDS
from lander.lunar.schedules import printouts, schedule
from lander.lunar.schedules.schedule import MAX_RATE_LENGTH, turn_error
from lander.storage import files

# A spreadsheet's #N/A is no comment, and "about 170" is no heading: each stands for a turn.
_COMMENT = re.compile(r"#(?!N/A\b|[A-Z/0]+[!?])|//")
_HEADING = re.compile(r"(?!(nan|inf|infinity|.*[\s=:]\d[\d.]*)$)(k\b|[^\W\d]{2})", re.I)
_RATE_HEADINGS = [  # the surest first
    re.compile(
        r"\W*(k|(fuel|burn)?[ _-]?rates?)[\s_]*([(\[,=:].*|k|(in )?lbs?\W?(per|_)?.?s.*)?", re.I
    ),
    re.compile(r".*(\b|_)(k|rates?|burns?|thrust|lbs?/s(ec)?)(\b|_).*", re.I),
]
_COUNTERS = {re.compile(r"\W*turn", re.I): 1, re.compile(r"\W*(time|sec|t\b)", re.I): TURN_SECONDS}
_NUMBER = re.compile(r"[+-]?\d{1,9}([.,]\d{0,20})?", re.ASCII)

Row = tuple[int, list[str]]
"""Its line in the file, and its cells."""


class ScheduleFile(NamedTuple):
    rates: list[Decimal]
    notices: list[str]
    """What was passed over."""


def read(path: Path) -> ScheduleFile:
    return from_lines(files.split_lines(files.read_bytes(path), str(path)), str(path))


def from_lines(lines: list[str], name: str) -> ScheduleFile:
    if any("K=:" in line for line in lines):
        found = ScheduleFile(printouts.last_flight(lines, name), [])
    else:
        found = _table(lines, name) or _column(lines, name)
    if not found.rates:
        raise LanderError(f"{name} has no rates")
    return found


@contextmanager
def _at(name: str, line: int) -> Iterator[None]:
    try:
        yield
    except LanderError as error:
        raise LanderError(f"{name}, line {line}: {error}") from None


def _column(lines: list[str], name: str) -> ScheduleFile:
    """One rate on each line. Words above the first rate are a heading."""
    rates: list[Decimal] = []
    notices = []
    for number, line in enumerate(lines, 1):
        # A spreadsheet adds quotes, and separators for its empty columns.
        cell = _COMMENT.split(line)[0].strip().strip(",;\"' \t")
        if not rates and _HEADING.match(cell[:200]):
            notices.append(f"Taking {cell[:40]!r} as a heading.")
        elif cell:
            with _at(name, number):
                schedule.refuse_decimal_comma(cell, rates)
                if sum(bool(re.search(r"\d", word)) for word in re.split(r"[\s,;]", cell)) > 1:
                    raise turn_error(
                        rates,
                        f"{cell[:MAX_RATE_LENGTH]!r} is not one rate on one line; "
                        "a table needs a column that is headed `rate` or `K`",
                    )
                schedule.append(cell, rates)
    return ScheduleFile(rates, notices)


def _table(lines: list[str], name: str) -> ScheduleFile | None:
    """If some separator makes a row of headings, with a rate among them, over a row of figures."""
    for separator in "\t;,":
        rows = _rows(lines, separator)
        body = next(
            (n for n, (_, cells) in enumerate(rows) if any(map(_NUMBER.fullmatch, cells))), 0
        )
        for above in reversed(range(body)):
            line, headings = rows[above]
            if sum(map(bool, headings)) > 1 and len(rows[body][1]) > 1:
                with _at(name, line):
                    column = _rate_column(headings)
                if column is not None:
                    return ScheduleFile(_read_rows(rows[above + 1 :], headings, column, name), [])
    return None


def _rows(lines: list[str], separator: str) -> list[Row]:
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True)
    try:
        rows = [(reader.line_num, [cell.strip() for cell in cells]) for cells in reader]
    except csv.Error:  # a cell too large to be part of any table
        return []
    return [(line, cells) for line, cells in rows if any(cells)]


def _rate_column(headings: list[str]) -> int | None:
    for pattern in _RATE_HEADINGS:
        columns = [n for n, heading in enumerate(headings) if pattern.fullmatch(heading[:80])]
        if len(columns) > 1:
            names = " and ".join(repr(headings[n][:20]) for n in columns[:3])
            raise LanderError(f"{names} could each be the rates; head just one of them `rate`")
        if columns:
            return columns[0]
    return None


def _read_rows(rows: list[Row], headings: list[str], column: int, name: str) -> list[Decimal]:
    rates: list[Decimal] = []
    turns = [(line, cells) for line, cells in rows if not _COMMENT.match(cells[0])]
    for line, cells in turns:
        with _at(name, line):
            if len(cells) > len(headings) and (
                any(cells[len(headings) :]) or len(cells) > len(turns[0][1])
            ):
                raise turn_error(
                    rates, "there are more cells than headings; is that a decimal comma?"
                )
            _check_place(cells, turns[0][1], headings, column, rates)
            if not (cell := _COMMENT.split("".join(cells[column : column + 1]))[0].strip()):
                raise turn_error(rates, "the rate is empty; write 0 for a turn with no burn")
            # No rate is as large as a thousand, so in a cell of its own a comma is a decimal point.
            schedule.append(cell.replace(",", ".") if _NUMBER.fullmatch(cell) else cell, rates)
    return rates


def _check_place(
    cells: list[str], first: list[str], headings: list[str], column: int, rates: list[Decimal]
) -> None:
    """A row that is missing, sorted out of its place, or a total, would change the whole flight."""
    for n, (heading, start, cell) in enumerate(zip(headings, first, cells, strict=False)):
        step = next((step for pattern, step in _COUNTERS.items() if pattern.match(heading)), None)
        if n != column and step and _NUMBER.fullmatch(start):
            due = float(start.replace(",", ".")) + step * len(rates)
            if not _NUMBER.fullmatch(cell) or abs(float(cell.replace(",", ".")) - due) > step / 4:
                raise turn_error(rates, f"{heading[:20]!r} is {cell[:20]!r} here, and not {due:g}")
