"""Schedules as people save them: a column, a table, the game's paper, a link, or our results."""

import csv
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

from lander import LanderError
from lander.lunar.flight.models import Model, rules_near
from lander.lunar.formats import links, printout_check, printouts, saved_results, schedule
from lander.lunar.formats.kept_flights import has_a_program
from lander.lunar.formats.links import FlightLink, links_in
from lander.lunar.formats.schedule import MAX_RATE_LENGTH, turn_error
from lander.lunar.listing.rules import Rules
from lander.lunar.reference.craft import TURN_SECONDS
from lander.storage import files

# A spreadsheet's #N/A is not taken for a comment, nor "about 170" for a heading. Each is probably
# meant as a turn, so it must be reported rather than skipped.
_COMMENT = re.compile(r"#(?!N/A\b|[A-Z/0]+[!?])|//|```")
_HEADING = re.compile(r"(?!(nan|inf|infinity|.*[\s=:]\d[\d.]*)$)(k\b|[^\W\d]{2})", re.I)
_RATE_HEADINGS = [  # The most reliable pattern comes first.
    re.compile(
        r"\W*(k|(fuel|burn)?[ _-]?rates?)[\s_]*([(\[,=:].*|k|(in )?lbs?\W?(per|_)?.?s.*)?", re.I
    ),
    re.compile(r".*(\b|_)(k|rates?|burns?|thrust|lbs?/s(ec)?)(\b|_).*", re.I),
]
_COUNTERS = {re.compile(r"\W*turn", re.I): 1, re.compile(r"\W*(time|sec|t\b)", re.I): TURN_SECONDS}
_NUMBER = re.compile(r"[+-]?\d{1,9}([.,]\d{0,20})?", re.ASCII)
_WORD = re.compile(r"[^\W\d]{2,}")
SEPARATORS = "\t;,"
_PADDING = ",;\"' \t"  # A spreadsheet adds quotes, and separators for its empty columns.
_TRACK_HEADINGS = "model,physics,arithmetic,time,altitude_"
_OUTCOME_TABLE = re.compile(r"^ *Model +Time, s", re.MULTILINE)
_USUAL_RULES = Rules()

NumberedCells = tuple[int, list[str]]
"""A row of a table is its line's number in the file, and its cells."""


class ScheduleFile(NamedTuple):
    """The rates that were read from a file or a paste."""

    rates: list[Decimal]
    notices: list[str]
    """Sentences for the user about whatever was left out, or does not agree with our models."""
    rules: Rules | None = None
    """The rules that they were flown under, if a link, the paper or saved results tell that."""
    why_no_flight: str = ""
    """If these rates and rules cannot reproduce the result in the file, this says why not."""
    link: FlightLink | None = None
    """The link that they were read from, which also has a name and the flight's help."""


def read(path: Path, rules: Rules = _USUAL_RULES, others: Sequence[Model] = ()) -> ScheduleFile:
    """Read a schedule from a file. The other arguments are as for `from_lines`."""
    # Any such error is reported below, when the whole file is read.
    with suppress(OSError, ValueError):
        # A track is the CSV of every model's path. It is recognised first, as it would otherwise
        # get only a message that the file is too large.
        if path.is_file():
            with path.open(encoding="ascii", errors="replace") as file:
                _refuse_track(file.read(len(_TRACK_HEADINGS)), str(path))
    lines = files.split_lines(files.read_bytes(path), str(path))
    return from_lines(lines, str(path), rules, others)


def from_text(text: str) -> ScheduleFile:
    """Read a schedule as it is typed on one line: a link, or rates."""
    if links_in(text):
        link = links.parse_link(links.the_link_in(text))
        return ScheduleFile(list(link.rates), [], link.rules, link=link)
    return ScheduleFile(schedule.parse(text), [])


def from_lines(
    lines: list[str], name: str, rules: Rules = _USUAL_RULES, others: Sequence[Model] = ()
) -> ScheduleFile:
    """Read a schedule in any of its forms.

    Paper is checked against these rules and these other models, as well as the usual ones.
    """
    text = "\n".join(lines)
    _refuse_track(text, name)
    if links_in(text):
        with _errors_at(name, next((n for n, line in enumerate(lines, 1) if links_in(line)), 1)):
            found = from_text(text)
        if has_a_program(lines):
            found.notices.append(f"{name} was flown on a changed program; that is not used here.")
    elif printouts.QUESTION in text:
        printout = printouts.last_flight(lines, name)
        model, notices = printout_check.check(printout, name, rules, others)
        found = ScheduleFile(printout.rates, printout.notices + notices)
        if model:
            found = found._replace(rules=rules_near(model))
        else:
            found = found._replace(why_no_flight="has figures that no game of ours prints")
    elif flights := _saved_flights(lines, name):
        found = _from_results(flights, name, has_listing=bool(others))
    elif _OUTCOME_TABLE.search(text):
        raise LanderError(
            f"{name} is the text of a result with no link. Earlier releases printed none, and "
            "--program and exact physics have none. To fly it, give its rates and its options"
        )
    elif text.lstrip().startswith("["):
        found = _json_list(text, name)
    else:
        found = _table(lines, name) or _column(lines, name)
    if not found.rates:
        raise LanderError(f"{name} has no rates")
    return found


def _refuse_track(text: str, name: str) -> None:
    if text.startswith(_TRACK_HEADINGS):
        raise LanderError(
            f"{name} is a track, which has each model's path but not the rates as they were "
            "typed; save the comparison with --json or --csv to read it again"
        )


def are_results(lines: list[str]) -> bool:
    """Whether this is what `compare` or `solve lunar` printed, which is about only one flight."""
    text = "\n".join(lines)
    is_json = text.lstrip().startswith("{") and '"models"' in text
    records = _records_in(lines)
    return is_json or bool(_OUTCOME_TABLE.search(text) or (records and "place" not in records[0]))


def _saved_flights(lines: list[str], name: str) -> list[saved_results.SavedFlight]:
    """Return the flights in our JSON or CSV, or none if this is anything else."""
    text = "\n".join(lines)
    if text.lstrip().startswith("{"):
        return saved_results.from_json(text, name)
    return saved_results.from_records(_records_in(lines), name)


def _records_in(lines: list[str]) -> list[dict[str, str]]:
    """Return the rows of a CSV of results, each under its headings."""
    for separator in SEPARATORS:
        rows = [cells for _, cells in _without_comments(rows_of(lines, separator))]
        for place, cells in enumerate(rows):
            headings = [cell.lower() for cell in cells]
            if {"physics", "arithmetic", "impact_mph"} <= set(headings):
                return [dict(zip(headings, row, strict=False)) for row in rows[place + 1 :]]
    return []


def _from_results(
    flights: list[saved_results.SavedFlight], name: str, has_listing: bool
) -> ScheduleFile:
    model, rates, notices = saved_results.one_schedule(flights, name)
    why = "" if model.rules else "has results of exact physics, which no game flies"
    if any(each.used_a_program for each in flights):
        why = "has results of --program, and does not hold that listing"
        if not has_listing:
            notices.append(f"{name} has results of --program; that listing is not used here.")
    return ScheduleFile(rates, notices, rules_near(model), why)


def _json_list(text: str, name: str) -> ScheduleFile:
    try:  # Keep the digits as written, since the PDP-8 may read 8.0 and 8 differently.
        words = " ".join(json.loads(text, parse_int=str, parse_float=str))
    except (ValueError, TypeError, RecursionError):
        raise LanderError(f"{name} starts as JSON, but is not a list of rates") from None
    with _errors_at(name, 1):
        return from_text(words)


@contextmanager
def _errors_at(name: str, line: int) -> Iterator[None]:
    try:
        yield
    except LanderError as error:
        raise LanderError(f"{name}, line {line}: {error}") from None


def _column(lines: list[str], name: str) -> ScheduleFile:
    """Read a rate, or a run of them, from each line. Words may stand above and below them all."""
    rates: list[Decimal] = []
    notices = []
    cells = (_COMMENT.split(line)[0].strip().strip(_PADDING) for line in lines)
    rows, notes = _split_off_notes([(n, [cell]) for n, cell in enumerate(cells, 1) if cell])
    for number, [cell] in rows:
        # A single line may hold a whole schedule, as a command's argument does.
        if len(rows) == 1 or _is_a_run_of_rates(cell):
            with _errors_at(name, number):
                schedule.extend(cell, rates)
        elif not rates and _HEADING.match(cell[: schedule.LONGEST_MATCH]):
            notices.append(_about_heading([cell]))
        else:
            with _errors_at(name, number):
                schedule.refuse_decimal_comma(cell, rates)
                if sum(bool(re.search(r"\d", word)) for word in re.split(r"[\s,;]", cell)) > 1:
                    raise turn_error(
                        rates,
                        f"{cell[:MAX_RATE_LENGTH]!r} is not one rate on one line; "
                        "a table needs a column that is headed `rate` or `K`",
                    )
                schedule.append(cell, rates)
    return ScheduleFile(rates, notices + _about_empty_lines(lines, rows) + notes)


def _items_in(line: str) -> list[re.Match[str] | None]:
    words = re.split("[ ,]+", line)
    return [schedule.ITEM.fullmatch(word[: schedule.LONGEST_MATCH]) for word in words]


def _is_a_run_of_rates(line: str) -> bool:
    """Whether a line is rates with a repeat, such as 0x7 170, and so is no row of a table."""
    items = _items_in(line)
    return all(items) and any(item and item[2] for item in items)


def _about_empty_lines(lines: list[str], rows: list[NumberedCells]) -> list[str]:
    """Return a notice if there is an empty line among these rows. It may have been meant as 0."""
    among = range(rows[0][0], rows[-1][0]) if rows else []
    empty = [number for number in among if not lines[number - 1].strip(_PADDING)]
    if not empty:
        return []
    which = f"line {empty[0]}" if len(empty) == 1 else f"{len(empty)} lines, from line {empty[0]}"
    return [f"Skipping {which}: an empty line is no turn. Write 0 for a turn with no burn."]


def _about_heading(cells: list[str]) -> str:
    return f"Taking {' '.join(filter(None, cells))[:40]!r} as a heading."


def _split_off_notes(rows: list[NumberedCells]) -> tuple[list[NumberedCells], list[str]]:
    """Return the rows without any notes below the last rate, and a notice of those notes."""
    start = len(rows)
    while start and not any(map(_is_figure, rows[start - 1][1])):
        start -= 1
    texts = [" ".join(filter(None, cells)) for _, cells in rows[start:]]
    if not start or not texts or not _is_note(texts[0]):
        return rows, []
    rest = " and all below it" if len(texts) > 1 else ""
    return rows[:start], [f"Taking {texts[0][:40]!r}{rest} as a note."]


def _is_figure(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell)) or all(_items_in(cell))


def _is_note(text: str) -> bool:
    """Whether this is a note. "full" or "200 at last" is not: it may be meant as a turn."""
    if re.match(r"\W*\d|#", text):
        return False
    words = _WORD.findall(text[: schedule.LONGEST_MATCH])
    is_a_rule = re.fullmatch(r"[-=_*]{3,200}", text)
    return len(words) > 1 or bool(words and ":" in text) or bool(is_a_rule)


def _table(lines: list[str], name: str) -> ScheduleFile | None:
    """Read a table, if some separator gives figures under headings that name a rate."""
    for separator in SEPARATORS:
        rows = rows_of(lines, separator)
        with_figures = (
            n for n, (_, cells) in enumerate(rows) if any(map(_NUMBER.fullmatch, cells))
        )
        body = next(with_figures, 0)
        for above in reversed(range(body)):
            line, headings = rows[above]
            if sum(map(bool, headings)) > 1 and len(rows[body][1]) > 1:
                with _errors_at(name, line):
                    column = _rate_column(headings)
                if column is not None:
                    turns, notes = _split_off_notes(_without_comments(rows[above + 1 :]))
                    notices = [
                        _about_heading(cells) for _, cells in _without_comments(rows[:above])
                    ]
                    notices += _about_empty_lines(lines, turns) + notes
                    return ScheduleFile(_read_rows(turns, headings, column, name), notices)
    return None


def rows_of(lines: list[str], separator: str, strict: bool = False) -> list[NumberedCells]:
    """Return the rows that are not empty. If `strict`, there are none unless all quotes pair up."""
    text = (f"{line}\n" for line in lines)
    reader = csv.reader(text, delimiter=separator, skipinitialspace=True, strict=strict)
    try:
        rows = [(reader.line_num, [cell.strip() for cell in cells]) for cells in reader if cells]
    except csv.Error:  # It is no table.
        return []
    return [(line, cells) for line, cells in rows if any(cells)]


def _without_comments(rows: list[NumberedCells]) -> list[NumberedCells]:
    return [(line, cells) for line, cells in rows if not _COMMENT.match(cells[0])]


def _rate_column(headings: list[str]) -> int | None:
    for pattern in _RATE_HEADINGS:
        columns = [n for n, heading in enumerate(headings) if pattern.fullmatch(heading[:80])]
        if len(columns) > 1:
            names = " and ".join(repr(headings[n][:20]) for n in columns[:3])
            raise LanderError(f"{names} could each be the rates; head just one of them `rate`")
        if columns:
            return columns[0]
    return None


def _read_rows(
    turns: list[NumberedCells], headings: list[str], column: int, name: str
) -> list[Decimal]:
    rates: list[Decimal] = []
    for line, cells in turns:
        with _errors_at(name, line):
            _, first_row = turns[0]
            extra_cells = cells[len(headings) :]
            if extra_cells and (any(extra_cells) or len(cells) > len(first_row)):
                raise turn_error(
                    rates, "there are more cells than headings; is that a decimal comma?"
                )
            _check_turn_and_time(cells, first_row, headings, column, rates)
            cell = cells[column] if column < len(cells) else ""
            cell = _COMMENT.split(cell)[0].strip()
            if not cell:
                raise turn_error(rates, "the rate is empty; write 0 for a turn with no burn")
            # No rate is as large as a thousand, so in a cell of its own a comma is a decimal point.
            schedule.append(cell.replace(",", ".") if _NUMBER.fullmatch(cell) else cell, rates)
    return rates


def _check_turn_and_time(
    cells: list[str], first: list[str], headings: list[str], column: int, rates: list[Decimal]
) -> None:
    """Refuse a row whose turn or time is out of step: one is missing, misplaced, or a total."""
    for n, (heading, start, cell) in enumerate(zip(headings, first, cells, strict=False)):
        step = next((step for pattern, step in _COUNTERS.items() if pattern.match(heading)), None)
        if n != column and step and _NUMBER.fullmatch(start):
            due = float(start.replace(",", ".")) + step * len(rates)
            if not _NUMBER.fullmatch(cell) or abs(float(cell.replace(",", ".")) - due) > step / 4:
                raise turn_error(rates, f"{heading[:20]!r} is {cell[:20]!r} here, and not {due:g}")
