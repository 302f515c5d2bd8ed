"""Reading a schedule back from what `compare` and `solve lunar` print: JSON, CSV or plain text."""

import json
import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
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

    def came_from(self, asked_for: list[Decimal]) -> bool:
        pairs = zip(asked_for, self.rates, strict=False)
        return all(rate in (asked, as_typed(self.model.arithmetic, asked)) for asked, rate in pairs)


def from_json(text: str, name: str) -> list[SavedFlight]:
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise LanderError(f"{name} is damaged JSON: {error}") from None
    return from_records(document.get("models") or [{}], name)


def from_records(records: Iterable[Mapping[str, Any]], name: str) -> list[SavedFlight]:
    """Return a flight for each of the `models` of our JSON, or for each row of our CSV."""
    try:
        return [_flight(each) for each in records]
    except LanderError as error:
        raise LanderError(f"{name}: {error}") from None
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
        raise LanderError(
            f"{name} does not give each model's `physics`, `arithmetic` and `burns`, "
            "as the results of `compare` and `solve lunar` do"
        ) from None


def from_text(text: str, name: str) -> list[SavedFlight]:
    """Return the flights in the plain text of either command, or none if this is other text."""
    if not (tables := _OUTCOME_TABLE.findall(text)):
        return []
    if len(tables) > 1:
        raise LanderError(f"{name} has {len(tables)} results; save each in a file of its own")
    records = []
    if compared := _COMPARED.search(text):
        arithmetic = "pdp8" if "\n1 1969 PDP-8 " in text else "ieee"
        record = {"physics": "1969", "arithmetic": arithmetic, "burns": compared[1]}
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


def one_schedule(flights: list[SavedFlight], name: str) -> tuple[Model, list[Decimal], list[str]]:
    """Return the schedule that all these flights came from, or else the first's, with its model."""
    (model, first_rates, _), *others = flights
    # A model stops when it lands, and the PDP-8 may round a rate, so doubles are asked first.
    rates: list[Decimal] = []
    for flight in sorted(flights, key=lambda each: each.model.arithmetic is Arithmetic.PDP8):
        rates += flight.rates[len(rates) :]
    if not all(flight.came_from(rates) for flight in flights):
        notices = [
            f"The models in {name} flew different rates; taking those of {model.name}. "
            "To fly another's, give them in place of the file:",
            *(f"  {each.model.name}: {schedule.abbreviate(each.rates)}" for each in others),
        ]
        return model, first_rates, notices
    alike = (each.model for each in flights if each.model.arithmetic is model.arithmetic)
    tuned = (each for each in alike if each.tuning and each.tuning.has_margin_or_tolerance)
    return next(tuned, model), rates, []


def _flight(record: Mapping[str, Any]) -> SavedFlight:
    given = {name: record.get(field) for name, field in _CONSTANT_FIELDS.items()}
    options = {name: str(n).replace(",", ".") for name, n in given.items() if n not in (None, "")}
    burns, physics = record["burns"], str(record["physics"])
    rates = schedule.parse(burns if isinstance(burns, str) else " ".join(map(str, burns)))
    is_a_games = physics not in (EXACT.physics, OWN_PHYSICS)
    tuning = Tuning.from_options(Physics(physics) if is_a_games else Physics.AS_IN_1969, options)
    model: Model = ExactModel(tuning.variation.without_usual_values())
    if physics != EXACT.physics:
        model = game_model(tuning.without_usual_values(), Arithmetic(record["arithmetic"]))
    return SavedFlight(model, rates, physics == OWN_PHYSICS or "program" in record)
