"""Checking the figures on the game's paper against the models that will fly its rates."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from emulators.focal.arithmetic import Arithmetic
from lander import LanderError
from lander.lunar.flight.flight import Flight, launch
from lander.lunar.flight.models import Model, game_model
from lander.lunar.flight.typed_rates import as_typed
from lander.lunar.formats import schedule
from lander.lunar.formats.printouts import PrintedEnding, PrintedRow, Printout
from lander.lunar.listing.rules import EXPERIMENTS, Physics, Rules
from lander.lunar.listing.variations import PRESETS, UNVARIED
from lander.units import FEET_PER_MILE

# A printed figure is this near the true one, in units of its last digit. The PDP-8 rounds a 4 up,
# which makes 0.6, and its printing is itself a little inexact.
_ROUNDING = 0.75
_PDP8_DIGITS = 6  # The PDP-8 prints only this many significant digits, and zeros after them.


class _Difference(NamedTuple):
    turns_flown: int
    words: str
    may_be_tuned: bool
    """Whether the margin or the tolerance had been used by then, and so might be the cause."""


def check(
    printout: Printout, name: str, rules: Rules, others: Sequence[Model] = ()
) -> tuple[Model | None, list[str]]:
    """Return the model that printed this paper, or None, and any notices.

    The usual models are tried first, then these rules, the `others`, and those of the menu.
    Raise LanderError if none fits, and no margin or tolerance could be the cause.
    """
    variation = rules.variation
    usual = [Rules(physics, variation=variation) for physics in Physics]
    expected = [*_models([*usual, rules]), *others]
    experiments = [rules._replace(physics=Physics.FIXED), *EXPERIMENTS.values()]
    in_the_menu = [each._replace(variation=variation) for each in experiments]
    if variation == UNVARIED:
        in_the_menu += [Rules(p, variation=each.variation) for each in PRESETS for p in Physics]
    differences = []
    for model in expected + _models(in_the_menu):
        if not (difference := _first_difference(printout, model)):
            return model, []
        differences.append(difference)
    closest = max(differences[: len(expected)], key=lambda difference: difference.turns_flown)
    if not closest.may_be_tuned:
        rates = schedule.abbreviate(printout.rates)
        raise LanderError(
            f"{name} is from a changed game, or has been edited: {closest.words}. Give that "
            f"game's options or its --program; or, to fly its rates in the usual game, give {rates}"
        )
    return None, [
        f"In {name}, {closest.words}. No model here has the paper's figures. "
        "If that game had its own --margin, --tolerance or --cutoff, give the same here."
    ]


def _models(rule_sets: list[Rules]) -> list[Model]:
    return [game_model(rules.on(kind)) for rules in dict.fromkeys(rule_sets) for kind in Arithmetic]


def _first_difference(printout: Printout, model: Model) -> _Difference | None:
    rates = [as_typed(model.arithmetic, rate) for rate in printout.rates]
    flight = launch(model)
    for turn, row in enumerate(printout.rows):
        if words := _row_difference(row, flight):
            return _Difference(turn, words, bool(flight.probes))
        flight = flight.then(*rates[turn : turn + 1])
    ending = printout.ending
    if ending and (words := _ending_difference(ending, flight)):
        sought_contact = flight.over and not ending.fuel_ran_out
        return _Difference(len(rates), words, bool(flight.probes) or sought_contact)
    return None


def _row_difference(row: PrintedRow, flight: Flight) -> str | None:
    craft = flight.craft
    if flight.over:
        return f"the paper has a row for {row.time} s, but {_how_it_stands(flight)}"
    figures = [
        (row.time, craft.time, "s"),
        (row.mph, craft.mph, "MPH"),
        (row.feet, craft.altitude * FEET_PER_MILE, "ft of altitude"),
        (row.fuel, craft.fuel, "lbs of fuel"),
    ]
    for printed, true, unit in figures:
        if not _agrees(printed, true):
            ours = f"{flight.model.name} has {Decimal(true).quantize(printed)}"
            return f"the row for {row.time} s has {printed} {unit}, where {ours}"
    return None


def _ending_difference(ending: PrintedEnding, flight: Flight) -> str | None:
    if not flight.over or ending.broke_down != bool(flight.breakdown):
        event = "breaks down" if ending.broke_down else "lands"
        return f"the paper's flight {event} in turn {flight.length}, but {_how_it_stands(flight)}"
    craft, report = flight.craft, flight.report
    figures = [
        ("impact", craft.mph, report.impact, "the impact is {} MPH"),
        ("time", craft.time, report.time, "the landing is at {} s"),
        ("fuel", craft.fuel, report.fuel, "{} lbs of fuel are left"),
    ]
    for what, true, ours, words in figures:
        if what in ending.results and not _agrees(ending.results[what], true):
            return f"{words.format(ending.results[what])}, where {flight.model.name} has {ours}"
    return None


def _how_it_stands(flight: Flight) -> str:
    if not flight.over:
        return f"{flight.model.name} flies on"
    event = "breaks down" if flight.breakdown else "lands"
    return f"{flight.model.name} {event} at {flight.report.time} s"


def _agrees(printed: Decimal, true: float) -> bool:
    last_place = max(int(printed.as_tuple().exponent), printed.adjusted() + 1 - _PDP8_DIGITS)
    return abs(float(printed) - true) <= _ROUNDING * 10.0**last_place
