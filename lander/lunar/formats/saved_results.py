"""Reading a schedule back from what `compare` and `solve lunar` print: JSON, CSV or plain text."""

import json
import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from itertools import zip_longest
from typing import Any, NamedTuple

from emulators.focal.arithmetic import Arithmetic
from lander import LanderError
from lander.lunar.flight.models import EXACT, OWN_PHYSICS, ExactModel, Model, game_model
from lander.lunar.flight.typed_rates import as_typed
from lander.lunar.formats import schedule
from lander.lunar.listing.constants import LIMITS
from lander.lunar.listing.tuning import Physics, Tuning

_NUMBER = r"(\d[\d.]*(?:e-\d+)?)"
_COMPARED = re.compile(r"^Schedule:((?:.+\n)+)\s*\n", re.MULTILINE)
_OUTCOME_TABLE = re.compile(r"^Model +Time, s", re.MULTILINE)
_TUNED = re.compile(rf"Tuned is (\w+) with a margin of {_NUMBER} and a tolerance of {_NUMBER}\.")
_VARIED = re.compile(r"^Every model has (--.*)\.$", re.MULTILINE)
_YOURS = re.compile(r"^Yours is (.*)\. The others start", re.MULTILINE)
_CONSTANT_FIELDS = {name: name for name in LIMITS} | {"fuel": "fuel_at_start"}
_SOLVED = re.compile(r"^[\w -]{1,30}: lander (play|compare) (.*)\n +(\d.*)", re.MULTILINE)


class SavedFlight(NamedTuple):
    """The rates that one model flew."""

    model: Model
    rates: list[Decimal]
    used_a_program: bool
    """Whether it was flown with --program. The listing is not saved, so `model` is a stand-in."""


def from_json(text: str, name: str) -> list[SavedFlight]:
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise LanderError(f"{name} is damaged JSON: {error}") from None
    return from_records(document.get("models") or [{}], name)


def from_records(records: Iterable[Mapping[str, Any]], name: str) -> list[SavedFlight]:
    """Return a flight for each of the `models` of our JSON, or for each row of our CSV."""
    try:
        return [
            SavedFlight(_model(each), _rates(each["burns"]), _used_a_program(each))
            for each in records
        ]
    except LanderError as error:
        raise LanderError(f"{name}: {error}") from None
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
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
            record |= {"physics": tuned[1], "margin": tuned[2], "tolerance": tuned[3]}
        if varied := _VARIED.search(text):
            record |= _fields_of(varied[1])
        if yours := _YOURS.search(text):
            record["program"] = yours[1]
        records.append(record)
    for command, arguments, burns in _SOLVED.findall(text):
        physics = Physics.AS_IN_1969 if command == "play" else EXACT.physics
        records.append({"physics": physics, "burns": burns} | _fields_of(arguments))
    return from_records(records, name)


def _fields_of(arguments: str) -> dict[str, str]:
    options = re.findall(r"--(\w+) (\S+)", arguments)
    return {_CONSTANT_FIELDS.get(name, name): value for name, value in options}


def one_schedule(
    flights: list[SavedFlight], name: str, tuning: Tuning
) -> tuple[list[Decimal], list[str]]:
    """Return the rates that all these flights came from, or else the first's, and any notices."""
    notices = []
    if rates := _common_schedule(flights):
        lengths = [len(flight.rates) for flight in flights]
        if min(lengths) < len(rates):
            notices.append(
                f"The models in {name} flew from {min(lengths)} to {len(rates)} turns of one "
                f"schedule; taking all {len(rates)}."
            )
    else:
        (model, rates, _), *others = flights
        notices.append(
            f"The models in {name} flew different rates; taking those of {model.name}. "
            "To fly another's, give them in place of the file:"
        )
        notices += [f"  {each.model.name}: {schedule.abbreviate(each.rates)}" for each in others]
    tunings = (flight.model.tuning for flight in flights)
    if saved := next((each for each in tunings if each and each.has_margin_or_tolerance), None):
        constants = saved.reference
        given = tuning._replace(physics=saved.physics, variation=saved.variation).reference
        if constants != given:
            notices.append(
                f"Only the rates are taken from {name}. For its tuned rows, give "
                f"--margin {constants.margin:g} --tolerance {constants.tolerance:g}."
            )
    return rates, notices


def _used_a_program(record: Mapping[str, Any]) -> bool:
    return record["physics"] == OWN_PHYSICS or "program" in record


def _model(record: Mapping[str, Any]) -> Model:
    options = {name: _constant(record.get(field)) for name, field in _CONSTANT_FIELDS.items()}
    tuning = Tuning.from_options(Physics.AS_IN_1969, options).without_usual_values()
    if record["physics"] == EXACT.physics:
        return ExactModel(tuning.variation)
    if record["physics"] != OWN_PHYSICS:  # Of a user's own listing, only its rates are saved.
        tuning = Tuning.from_options(Physics(str(record["physics"])), options)
    return game_model(tuning, Arithmetic(record["arithmetic"]))


def _constant(value: object) -> str | None:
    return None if value in (None, "") else str(value).replace(",", ".")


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
