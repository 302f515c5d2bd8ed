"""Finding the flights in what a class hands in: a form's spreadsheet, a chat, or a file each."""

import re
from pathlib import PurePath
from typing import NamedTuple

from lander import LanderError, one_line
from lander.lunar.program.tuning import Tuning
from lander.lunar.schedules import links, schedule_files
from lander.lunar.schedules.link_finder import links_in
from lander.lunar.schedules.links import FlightLink
from lander.lunar.schedules.schedule_files import SEPARATORS, rows_of

_NAME_HEADINGS = [  # The surest comes first.
    re.compile(r"(?<![a-z])(first|last|full|sur|fore|nick)?names?(?![a-z])", re.I),
    re.compile(r"\b(student|pupil|pilot|player|who)\b", re.I),
]
_UNREADABLE = "\ufffd"


class Entry(NamedTuple):
    """One person's flight, and where it was found."""

    link: FlightLink
    place: str


class Entries(NamedTuple):
    """The flights that could be read, and sentences about those that could not."""

    entries: list[Entry]
    refused: list[str]
    notices: list[str]


def entries_in(lines: list[str], file_name: str) -> Entries:
    """Return each link in a file as an entry. A file with no link is one schedule."""
    # Markdown and HTML give a link twice in a line: as its address, and as its text.
    on_each_line = [dict.fromkeys(links_in(line)) for line in lines]
    found = [(n, text) for n, texts in enumerate(on_each_line, 1) for text in texts]
    if not found:
        return _one_schedule(lines, file_name)
    if schedule_files.has_a_program(lines):
        return Entries([], [f"{file_name} was flown on a changed program."], [])
    result, names = Entries([], [], []), _names_by_line(lines)
    for line, text in found:
        place = f"{file_name}, line {line}" if len(found) > 1 else file_name
        name_beside = names.get(line, "")
        try:
            link = links.parse_link(text)
        except LanderError as error:
            whose = f" ({one_line(name_beside)})" if name_beside else ""
            result.refused.append(f"{place}{whose}: {error}.")
            continue
        name = link.name or name_beside or (place if len(found) > 1 else PurePath(file_name).stem)
        if _UNREADABLE in name:
            result.notices.append(f"{place}: a letter of the name is lost; save it as UTF-8.")
        result.entries.append(Entry(link._replace(name=name), place))
    result.refused.extend(
        f"{file_name}, line {line} ({name}): there is no link in this row."
        for line, name in names.items()
        if name and not on_each_line[line - 1]
    )
    return result


def _one_schedule(lines: list[str], file_name: str) -> Entries:
    try:
        found = schedule_files.from_lines(lines, file_name)
    except LanderError as error:
        return Entries([], [f"{error}."], [])
    link = FlightLink(tuple(found.rates), name=PurePath(file_name).stem)
    if model := found.model:
        tuning = model.tuning or Tuning(variation=model.variation)
        link = link._replace(tuning=tuning.without_usual_values(), arithmetic=model.arithmetic)
    notices = [f"{file_name}: {words}" for words in found.notices]
    return Entries([Entry(link, file_name)], [], notices)


def _names_by_line(lines: list[str]) -> dict[int, str]:
    """If this is a table with a column of names, return the name in each row, by its line."""
    for separator in SEPARATORS:
        rows = rows_of(lines, separator)
        start = next((n for n, (_, cells) in enumerate(rows) if _has_a_link(cells)), 0)
        for above, (_, headings) in enumerate(rows[:start]):
            # A spreadsheet pads a title with empty cells, and a row may lose its last ones.
            fits = sum(map(bool, headings)) > 1 and 1 < len(rows[start][1]) <= len(headings)
            if fits and (columns := _name_columns(headings)):
                return _names_in(rows[above + 1 :], columns, lines)
    return {}


def _name_columns(headings: list[str]) -> list[int]:
    for pattern in _NAME_HEADINGS:
        if columns := [n for n, heading in enumerate(headings) if pattern.search(heading)]:
            return columns
    return []


def _names_in(
    rows: list[schedule_files.Row], columns: list[int], lines: list[str]
) -> dict[int, str]:
    """A row may span lines, so its name is given for each of them that has a link, or its last."""
    names, first = {}, rows[0][0]
    for last, cells in rows:
        parts = [cells[n] for n in columns if n < len(cells) and not links_in(cells[n])]
        spanned = range(min(first, last - "".join(cells).count("\n")), last + 1)
        for line in [n for n in spanned if links_in(lines[n - 1])] or [last]:
            names[line] = " ".join(" ".join(parts).split())[: links.LONGEST_NAME]
        first = last + 1
    return names


def _has_a_link(cells: list[str]) -> bool:
    return any(map(links_in, cells))
