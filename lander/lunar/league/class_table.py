"""Reading a form's spreadsheet: which lines are somebody's row, and whose."""

import re
from itertools import pairwise
from typing import NamedTuple

from lander.lunar.formats.link_finder import links_in
from lander.lunar.formats.links import LONGEST_NAME
from lander.lunar.formats.schedule_files import SEPARATORS, NumberedCells, rows_of

_OWN_NAME = r"""
    (?:
        ^\W*
        | (?:your|first|last|full|given|family|middle|sur|fore)[ _-]?
        | (?:student|pupil|pilot|player)(?:['’]?s['’]?)?[ _-]?
    )
    names?(?![a-z]|[ ]of[ ])
"""
_NAME_HEADINGS = [  # The surest comes first.
    re.compile(_OWN_NAME, re.IGNORECASE | re.VERBOSE),
    re.compile(r"(?<![a-z])(nick)?names?(?![a-z])", re.IGNORECASE),
    re.compile(r"\b(student|pupil|pilot|player|who)\b", re.IGNORECASE),
]
_TIME_OF_DAY = re.compile(r"\d:\d\d")


class Answer(NamedTuple):
    """One row of the table. A cell may hold line breaks, so it can take several lines."""

    lines: range
    name: str


def answers_in(lines: list[str], is_a_spreadsheet: bool) -> list[Answer]:
    """Return the rows below the headings, or none if this is no table.

    A file that is known to be a spreadsheet may have one column, uneven rows, or no headings.
    """
    for separator in SEPARATORS:
        rows = rows_of(lines, separator)
        for place in _possible_headings(rows):
            _, headings = rows[place]
            if columns := _name_columns(headings):
                return _answers(rows[place:], columns)
        for place in _possible_headings(rows):
            (_, headings), body = rows[place], rows[place + 1 :]
            if is_a_spreadsheet or all(len(cells) == len(headings) for _, cells in body):
                return _answers(rows[place:], [])
    if is_a_spreadsheet:
        return _answers(rows_of(lines, ","), [])
    return []


def _possible_headings(rows: list[NumberedCells]) -> list[int]:
    """Return the places of the rows that stand above the first link, and could head its row."""
    first_link = next((n for n, (_, cells) in enumerate(rows) if any(map(links_in, cells))), 0)
    return [
        place
        for place, (_, cells) in enumerate(rows[:first_link])
        if _could_head(cells, rows[first_link][1])
    ]


def _could_head(headings: list[str], cells: list[str]) -> bool:
    """Whether a row could be the headings of these cells, which may have lost their last few."""
    is_a_title = sum(map(bool, headings)) < 2  # A spreadsheet pads a title with empty cells.
    is_a_chat = _TIME_OF_DAY.search(" ".join(headings[:2]))
    return not is_a_title and not is_a_chat and 1 < len(cells) <= len(headings)


def _name_columns(headings: list[str]) -> list[int]:
    for pattern in _NAME_HEADINGS:
        if columns := [n for n, heading in enumerate(headings) if pattern.search(heading)]:
            return columns
    return []


def _answers(rows: list[NumberedCells], name_columns: list[int]) -> list[Answer]:
    """Return an answer for each row but the first. A row's number is that of its last line."""
    return [
        Answer(range(line_above + 1, line + 1), _name_in(cells, name_columns))
        for (line_above, _), (line, cells) in pairwise(rows)
    ]


def _name_in(cells: list[str], columns: list[int]) -> str:
    parts = [cells[n] for n in columns if n < len(cells) and not links_in(cells[n])]
    return " ".join(" ".join(parts).split())[:LONGEST_NAME]
