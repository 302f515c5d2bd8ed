"""Reading a flight's rates back from the game's own paper."""

import re
from decimal import Decimal

from emulators.focal.numerals import NUMERAL
from emulators.machine import ALT_MODE, BACK_ARROW
from lander import LanderError
from lander.lunar.reference.craft import TURN_SECONDS
from lander.lunar.schedules import schedule

# The five figures of a row, or the refusal, just before the question.
_ROW = re.compile(r"(?<![\d.])(\d+) +-? *\d+ +-? *\d+ +-? *[\d.]+ +-? *[\d.]+ +\Z")
_REFUSED = re.compile(r"NOT POSSIBLE\.+\Z")
_ENDED = re.compile(r"MOON AT|FUEL OUT AT|\?30\.05")
_ERASED = re.compile(r"[^\x08]\x08 \x08")
# Paper from release 0.1 carried a long answer onto the next line. Now one breaks at column 80.
_CARRIED_OVER = re.compile(r"(?<=K=:)\n {54}(?=\S)|(?<=^.{80})\n(?=[\d.])", re.MULTILINE)


def last_flight(lines: list[str], name: str) -> list[Decimal]:
    """Without the rates that were refused, or taken back."""
    before, *answers = _CARRIED_OVER.sub("", "\n".join(lines)).split("K=:")
    flown: list[Decimal] | None = None  # until a row for time 0, and after a gap
    latest, rate = None, Decimal(0)
    for answer in answers:
        if row := _ROW.search(before[-120:]):
            turn = round(int(row[1]) / TURN_SECONDS)
            follows = flown is not None and turn <= len(flown) + 1
            flown = [*(flown or []), rate][:turn] if follows or not turn else None
        elif not _REFUSED.search(before[-120:]):
            flown = None
        rate, before = _rate(answer, rate), answer
        if flown is not None and _ENDED.search(answer):
            latest = [*flown, rate]
        elif flown != []:  # a flight that has only been offered does not count
            latest = flown
    if latest is None and flown is None:
        raise LanderError(f"{name} has only part of its last flight: a row of the table is missing")
    rates: list[Decimal] = []
    for each in latest or []:
        schedule.append(str(each), rates)
    return rates


def _rate(answer: str, previous: Decimal) -> Decimal:
    typed = answer.partition("\n")[0][:200]
    while _ERASED.search(typed):
        typed = _ERASED.sub("", typed)
    number = NUMERAL.match(typed := typed.rpartition(BACK_ARROW)[2])
    assert number  # it matches nothing at all, too
    return (
        previous if typed[number.end() :].startswith(ALT_MODE) else schedule.typed_rate(number[0])
    )
