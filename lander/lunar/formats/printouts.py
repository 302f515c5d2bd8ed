"""Reading a flight back from the game's own paper: its rates, its rows and its results."""

import re
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from emulators.focal.numerals import NUMERAL
from emulators.machine import ALT_MODE, BACK_ARROW
from lander import LanderError
from lander.lunar.formats import schedule
from lander.lunar.reference.craft import TURN_SECONDS
from lander.units import FEET_PER_MILE

QUESTION = "K=:"
_SCREEN_COLUMNS, _TELETYPE_COLUMNS = 80, 72

# These match text that has been through `_squeezed`.
_FIGURE = r"(-? ?\d{1,9}(?:\.\d{0,9})?)"
_ROW = rf"(?<![\d.])(\d{{1,9}}) {_FIGURE} {_FIGURE} {_FIGURE} {_FIGURE}"
_RESULTS = {
    "time": rf"MOON AT ?{_FIGURE} SECS",
    "impact": rf"VELOCITY OF ?{_FIGURE} M\.P\.H",
    "fuel": rf"FUEL LEFT: ?{_FIGURE} LBS",
}
_NO_SQUARE_ROOT = "?30.05"

_ERASED = re.compile(r"[^\x08]\x08 \x08")
# Paper from release 0.1 carried a long answer onto the next line, 54 columns in.
_CARRIED_OVER = re.compile(rf"(?<={QUESTION})\n {{54}}(?=\S)")
_ENDS_IN_AN_ANSWER = re.compile(rf"({QUESTION} *|^ {{54}})[\w.+-]*$")


class PrintedRow(NamedTuple):
    """The figures that the game printed at the start of a turn."""

    time: Decimal
    feet: Decimal
    mph: Decimal
    fuel: Decimal


class PrintedEnding(NamedTuple):
    """What the game printed at the end of a flight."""

    results: dict[str, Decimal]
    """The time, impact and fuel, or as many of them as the paper has."""
    fuel_ran_out: bool
    broke_down: bool


class Printout(NamedTuple):
    """The last flight on a paper, without the rates that were refused or taken back."""

    rates: list[Decimal]
    rows: list[PrintedRow]
    ending: PrintedEnding | None
    notices: list[str]
    """Sentences about whatever else on the paper was left out."""


class _Turn(NamedTuple):
    row: PrintedRow
    question: int
    """Which of the paper's questions got this turn's answer, from 0."""


def last_flight(lines: list[str], name: str) -> Printout:
    """Return the last flight in which a turn was flown."""
    parts = _unwrapped(lines).split(QUESTION)
    answers = [_answer(part) for part in parts[1:]]
    flights = _flights(parts)
    if not flights:
        raise LanderError(f"{name} has no rates")
    if not (turns := flights[-1]):
        raise LanderError(_why_it_is_not_whole(lines, name))
    notices = []
    if len(flights) > 1:
        notices.append(f"{name} has more than one flight; taking the last.")
    rows = [turn.row for turn in turns]
    typed = [answers[turn.question] for turn in turns]
    ending = _ending(parts[turns[-1].question + 1])
    if not ending:
        unflown = typed.pop()
        if unflown:
            notices.append(f"No row follows the last answer, {unflown[:40]}, so it is left out.")
    rates: list[Decimal] = []
    for answer in typed:
        if answer != ALT_MODE:
            rate = schedule.typed_rate(answer)
        elif rates:
            rate = rates[-1]
        else:
            rate = _rate_kept_from_before(answers[: turns[0].question], rows)
        schedule.append(str(rate), rates)
    return Printout(rates, rows, ending, notices)


def _why_it_is_not_whole(lines: list[str], name: str) -> str:
    """Name the last row that has something other than figures in it, as a scan may have."""
    for number, line in reversed(list(enumerate(lines, 1))):
        before, question, _ = line[: schedule.LONGEST_MATCH].partition(QUESTION)
        words = _squeezed(before).split()
        misread = [word for word in words if not re.fullmatch(r"[\d.-]+", word)]
        if question and 0 < len(misread) < len(words) / 2:
            return f"{name}, line {number}: {misread[0]!r} is not a figure"
    return f"{name} has only part of its last flight: a row of the table is missing"


def _flights(parts: list[str]) -> list[list[_Turn]]:
    """Return the turns of each flight, from the text between the questions.

    A flight with a missing row has no turns. One that never got past its first row is left out.
    """
    flights: list[list[_Turn]] = []
    for question, before in enumerate(parts[:-1]):
        row = _row_at_end(before)
        if row and not row.time:
            flights.append([_Turn(row, question)])
            continue
        if not flights:  # The paper starts in the middle of a flight.
            flights.append([])
        turns = flights[-1]
        # A row is printed again after a hint, and on going back to its turn.
        while row and turns and turns[-1].row.time >= row.time:
            turns.pop()
        if row and turns and round((row.time - turns[-1].row.time) / TURN_SECONDS) == 1:
            turns.append(_Turn(row, question))
        elif turns and re.search(r"NOT POSSIBLE[. ]+$", _squeezed(before[-200:])):
            turns[-1] = turns[-1]._replace(question=question)
        else:
            turns.clear()
    return [turns for turns in flights if len(turns) != 1 or _ending(parts[turns[0].question + 1])]


def _unwrapped(lines: list[str]) -> str:
    """Return the lines as one text, and rejoin whatever the edge of the paper had cut in two."""
    lines = [line.rstrip() for line in lines]
    widest = max(len(line) for line in lines if QUESTION in line)
    columns = _SCREEN_COLUMNS if widest > _TELETYPE_COLUMNS else _TELETYPE_COLUMNS
    pieces = []
    for line, following in pairwise([*lines, ""]):
        is_cut = len(line) == columns and bool(following[:1].strip())
        # A full line that ends in an answer may have fitted exactly, and not have been cut.
        if is_cut and _ENDS_IN_AN_ANSWER.search(line):
            is_cut = not re.match(
                rf"[A-Z]|{_ROW} K", _squeezed(following[: schedule.LONGEST_MATCH])
            )
        pieces.append(line if is_cut else f"{line}\n")
    return _CARRIED_OVER.sub("", "".join(pieces))


def _squeezed(text: str) -> str:
    """Return the text on one line, with single spaces, and with no = before its numbers."""
    return " ".join(text.replace("=", " ").split())


def _number(figure: str) -> Decimal:
    return Decimal(figure.replace(" ", ""))


def _row_at_end(text: str) -> PrintedRow | None:
    if not (found := re.search(f"{_ROW}$", _squeezed(text[-200:]))):
        return None
    time, miles, feet, mph, fuel = map(_number, found.groups())
    return PrintedRow(time, miles * FEET_PER_MILE + feet, mph, fuel)


def _ending(after_question: str) -> PrintedEnding | None:
    text = _squeezed(after_question.partition("HINT:")[0])
    results = {
        what: _number(found[1])
        for what, pattern in _RESULTS.items()
        if (found := re.search(pattern, text))
    }
    ending = PrintedEnding(results, "FUEL OUT AT" in text, _NO_SQUARE_ROOT in text)
    return ending if "MOON AT" in text or ending.fuel_ran_out or ending.broke_down else None


def _answer(after_question: str) -> str:
    """Return the number that was typed, after its corrections, or ALT MODE if that ended it."""
    typed = after_question.partition("\n")[0][: schedule.LONGEST_MATCH]
    while _ERASED.search(typed):
        typed = _ERASED.sub("", typed)
    typed = typed.rpartition(BACK_ARROW)[2]
    number = NUMERAL.match(typed)
    assert number  # The pattern matches empty text too.
    return ALT_MODE if typed[number.end() :].startswith(ALT_MODE) else number[0].strip()


def _rate_kept_from_before(earlier_answers: list[str], rows: list[PrintedRow]) -> Decimal:
    """Return what ALT MODE meant in a first turn, judging by the fuel that the turn used.

    It keeps K, which is 0 unless the listing has its variables from an earlier flight.
    """
    used = rows[0].fuel - rows[1].fuel if len(rows) > 1 else 0
    rates = (schedule.typed_rate(each) for each in reversed(earlier_answers) if each != ALT_MODE)
    fitting = (rate for rate in rates if abs(rate * TURN_SECONDS - used) <= Decimal("0.1"))
    return next(fitting, Decimal(0)) if used else Decimal(0)
