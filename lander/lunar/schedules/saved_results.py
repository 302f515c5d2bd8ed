"""Reading a schedule back from what `compare` and `solve lunar` print: JSON, CSV or plain text."""

import json
import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from itertools import zip_longest
from typing import Any, NamedTuple

from emulators.focal.arithmetic import Arithmetic
from lander import LanderError
from lander.lunar.flight.models import EXACT, Model, as_typed, game_model
from lander.lunar.program.tuning import Physics, Tuning
from lander.lunar.schedules import schedule

_NUMBER = r"(\d[\d.]*(?:e-\d+)?)"
_COMPARED = re.compile(r"^Schedule:((?:.+\n)+)\s*\n", re.MULTILINE)
_OUTCOME_TABLE = re.compile(r"^Model +Time, s", re.MULTILINE)
_TUNED = re.compile(rf"Tuned is 1969 with a margin of {_NUMBER} and a tolerance of {_NUMBER}\.")
_SOLVED = re.compile(r"^[\w -]{1,30}: lander (?:play|compare) (.*)\n +(\d.*)", re.MULTILINE)


class SavedFlight(NamedTuple):
    """The rates that one model flew."""

    model: Model
    rates: list[Decimal]


def from_json(text: str, name: str) -> list[SavedFlight]:
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise LanderError(f"{name} is damaged JSON: {error}") from None
    return from_records(document.get("models") or [{}], name)


def from_records(records: Iterable[Mapping[str, Any]], name: str) -> list[SavedFlight]:
    """Return a flight for each of the `models` of our JSON, or for each row of our CSV."""
    try:
        return [SavedFlight(_model(record), _rates(record["burns"])) for record in records]
    except LanderError as error:
        raise LanderError(f"{name}: {error}") from None
    except (ArithmeticError, LookupError, TypeError, ValueError):
        raise LanderError(
            f"{name} does not give each model's `physics`, `arithmetic` and `burns`, "
            "as the results of `compare` and `solve lunar` do"
        ) from None


def from_text(text: str, name: str) -> list[SavedFlight]:
    """Return the flights in the plain text of either command, or none if this is other text."""
    if not _OUTCOME_TABLE.search(text):
        return []
    records = []
    if compared := _COMPARED.search(text):
        record = {"physics": "1969", "arithmetic": "ieee", "burns": compared[1]}
        if tuned := _TUNED.search(" ".join(text.split())):
            record |= {"margin": tuned[1], "tolerance": tuned[2]}
        records.append(record)
    for command, burns in _SOLVED.findall(text):
        options = dict(re.findall(r"--(\w+) (\S+)", command))
        records.append({"physics": EXACT.physics, "burns": burns} | options)
    return from_records(records, name)


def one_schedule(
    flights: list[SavedFlight], name: str, tuning: Tuning
) -> tuple[list[Decimal], list[str]]:
    """Return the schedule that all these flights came from, or else the first, and notices."""
    notices = []
    if rates := _common_schedule(flights):
        lengths = [len(flight.rates) for flight in flights]
        if min(lengths) < len(rates):
            notices.append(
                f"The models in {name} flew from {min(lengths)} to {len(rates)} turns of one "
                f"schedule; taking all {len(rates)}."
            )
    else:
        (model, rates), *others = flights
        notices.append(
            f"The models in {name} flew different rates; taking those of {model.name}. "
            "To fly another's, give them in place of the file:"
        )
        notices += [f"  {each.model.name}: {schedule.abbreviate(each.rates)}" for each in others]
    tunings = (flight.model.tuning for flight in flights)
    if saved := next((each for each in tunings if each and each.has_own_constants), None):
        constants = saved.reference
        if constants != tuning._replace(physics=saved.physics).reference:
            notices.append(
                f"Only the rates are taken from {name}. For its tuned rows, give "
                f"--margin {constants.margin:g} --tolerance {constants.tolerance:g}."
            )
    return rates, notices


def _model(record: Mapping[str, Any]) -> Model:
    if record["physics"] == EXACT.physics:
        return EXACT
    margin, tolerance = (_constant(record.get(key)) for key in ("margin", "tolerance"))
    tuning = Tuning(Physics(str(record["physics"])), margin, tolerance)
    return game_model(tuning, Arithmetic(record["arithmetic"]))


def _constant(value: object) -> Decimal | None:
    if value in (None, ""):
        return None
    return Decimal(repr(float(str(value).replace(",", "."))))


def _rates(burns: str | list[object]) -> list[Decimal]:
    return schedule.parse(burns if isinstance(burns, str) else " ".join(map(str, burns)))


def _common_schedule(flights: list[SavedFlight]) -> list[Decimal] | None:
    """Return the schedule from which each model would fly just what it did, if there is one.

    A model stops when it lands, and rounds a rate that it cannot take as it is written.
    """
    rates = []
    for turn in zip_longest(*(flight.rates for flight in flights)):
        flown = {
            (flight.model.arithmetic, rate): rate
            for flight, rate in zip(flights, turn, strict=True)
            if rate is not None
        }
        fitting = (
            asked
            for asked in flown.values()
            if all(as_typed(arithmetic, asked) == rate for arithmetic, rate in flown)
        )
        if (rate := next(fitting, None)) is None:
            return None
        rates.append(rate)
    return rates
