"""The `lander solve lunar` command, which finds the best schedule for the 1969 game."""

import json
import math
from decimal import Decimal

import click
from rich.console import Console

from emulators.focal.arithmetic import Arithmetic
from lander import as_one_argument, printable, units
from lander.cli import flight_options
from lander.cli.options import (
    GETTING_A_LISTING,
    as_usage_errors,
    constant_options,
    json_option,
    notice,
    units_option,
)
from lander.cli.repeated_options import OneOfEachOption
from lander.controllers.logbook import Help
from lander.drawing.text import draw_table
from lander.lunar.bug import findings, names, tables
from lander.lunar.bug.endings import comes_down
from lander.lunar.flight.flight import Flight, launch
from lander.lunar.flight.models import ExactModel, Model, game_model
from lander.lunar.flight.options import model_with
from lander.lunar.flight.typed_rates import as_typed
from lander.lunar.formats import records, schedule
from lander.lunar.formats.links import FlightLink
from lander.lunar.listing.constants import as_arguments
from lander.lunar.listing.rules import Physics, Rules
from lander.lunar.pilot.best_possible import most_fuel
from lander.lunar.pilot.bounds import about_a_hopeless_start
from lander.lunar.pilot.initial_guesses import PRINTS_UNDER_ONE_MPH
from lander.lunar.pilot.search import best_landing, suicide_burn
from lander.lunar.reference.craft import PERFECT_MPH, Verdict
from lander.units import Units


@click.command(cls=OneOfEachOption)
@click.option(
    "--goal",
    type=click.Choice(["suicide", "perfect"]),
    default="suicide",
    help="The latest full burn, or the most fuel below 1 MPH.",
)
@click.option("--after", default="", metavar='"BURNS"', help="Go on from these rates, or a link.")
@click.option("--physics", type=click.Choice(["1969", "fixed", "exact"]), help="Only this one.")
@click.option("--arithmetic", type=click.Choice(["pdp8", "ieee"]), help="Only this one.")
@click.option("--program", metavar="NAME|FILE", help=f"Solve this listing. {GETTING_A_LISTING}")
@constant_options
@units_option
@json_option
def lunar(
    goal: str,
    after: str,
    physics: str | None,
    arithmetic: str | None,
    program: str | None,
    units_name: str,
    as_json: bool,
    **constants: Decimal | None,
) -> None:
    """Find the best schedule for the 1969 game, under each model.

    Where no perfect landing is found, --goal perfect gives the softest.

    \b
    Examples:
      lander solve lunar
      lander solve lunar --goal perfect --after "0x7 180 200x6 135"
      lander solve lunar --fuel 22000 --gravity .0023
    """
    burns = (after,) if after.strip() else ()
    given, rules, _ = flight_options.given_flight(burns, None, constants, program)
    flown, units = given or [], Units(units_name)
    models = _models(rules, program, physics, arithmetic, units)
    starts = [
        launch(model).then(*(as_typed(model.arithmetic, rate) for rate in flown))
        for model in models
    ]
    over = "the flight is already over, so there is nothing to plan."
    notice("\n".join(names.grouped(starts, ((start, over) for start in starts if start.over))))
    notes = findings.rounding_notes(flown, starts) + findings.left_over_notes(flown, starts)
    notice("\n".join(notes))
    search = best_landing if goal == "perfect" else suicide_burn
    flights = [search(start) for start in starts]
    # The proved limit on the fuel left is for a whole flight, so it is not shown when --after has
    # already decided the first turns.
    has_bounds = goal == "perfect" and not flown
    first = flights[0]
    its_rules = first.model.rules
    link = its_rules and FlightLink(tuple(first.rates), its_rules, "", Help.AUTOPILOT)
    if as_json:
        results = [records.record(flight) for flight in flights]
        if has_bounds:
            for result, model in zip(results, models, strict=True):
                result["most_fuel_possible"] = most_fuel(model)
        document = {"goal": goal, "proved": False, "models": results}
        click.echo(json.dumps(document | {"link": link and link.as_text()}, indent=2))
        return
    console = Console(markup=False, highlight=False)
    console.print(f"{units.spell(_answer(first, goal))}\n")
    console.print(draw_table(units.spell(tables.outcome_table(flights))), "", crop=False)
    console.print(names.key_to_the_table(models))
    console.print("\nTo see a flight, run its command. Below that is its rate for each turn.")
    for flight in flights:
        command = _command_for(flight, rules, program, physics)
        click.echo(f"\n{flight.model.name}: {command}\n  {' '.join(map(str, flight.rates))}")
    if has_bounds:
        bounds = ((flight, units.spell(about_the_bound(flight))) for flight in flights)
        for sentence in names.grouped(flights, bounds):
            console.print(f"\n{sentence}")
    if link:
        click.echo(f"\n{flight_options.about_the_link(link)}")


def _answer(flight: Flight, goal: str) -> str:
    """Say what the search found for one model."""
    where = names.capitalized(names.in_full(flight.model))
    if not flight.landed:
        return f"{where}, the program breaks down before the landing."
    result = f"{comes_down(flight)}, with {flight.fuel_left} of fuel left"
    if goal == "suicide":
        return (
            f"{where}, the best suicide burn that was found {result}. "
            "A suicide burn falls for as long as it can, and then brakes at full thrust."
        )
    if flight.craft.mph < PERFECT_MPH:
        return f"{where}, the best flight that was found is perfect. It {result}."
    return f"{where}, no perfect landing was found. The softest flight {result}."


def _models(
    rules: Rules, program: str | None, physics: str | None, arithmetic: str | None, units: Units
) -> list[Model]:
    """Return the models to solve: the user's listing, or the usual ones with these constants."""
    with as_usage_errors(()):
        model_with({**rules.constants, "physics": physics, "arithmetic": arithmetic})
    if program:
        own = flight_options.own_listing_models(
            program, rules, None if physics == "exact" else physics
        )
        flight_options.notice_if_hopeless(own, units)
        every = [flight_options.exact_beside(own)] if physics == "exact" else own
    else:
        rules = rules._replace(variation=rules.variation.without_usual_values())
        games = [game_model(rules._replace(physics=p).on(a)) for a in Arithmetic for p in Physics]
        every = [m for m in (*games, ExactModel(rules.variation)) if physics in (None, m.physics)]
        notice(units.spell(about_a_hopeless_start(games[0])))
    return [model for model in every if arithmetic in (None, model.arithmetic)]


def _command_for(flight: Flight, rules: Rules, program: str | None, physics: str | None) -> str:
    """Return the command that flies this flight again: `play`, or `compare` for exact physics."""
    model, options = flight.model, rules.constants
    if isinstance(model, ExactModel):
        words, options = ["compare", schedule.abbreviate(flight.rates)], rules.variation.options
    elif program and physics != Physics.FIXED:
        words = ["play", f"--arithmetic {model.arithmetic}"]
    else:
        played = Physics.FIXED if program else model.physics
        words = ["play", f"--physics {played}", f"--arithmetic {model.arithmetic}"]
    words.append(as_arguments(options))
    if program:
        words.append(f"--program {as_one_argument(program)}")
    return printable(" ".join(["lander", *filter(None, words)]))


# The search lands a little under 1 MPH, which costs some fuel. When a landing is within this many
# pounds of the proved limit, that explains much of the gap.
NEAR_POUNDS = 0.05


def about_the_bound(flight: Flight) -> str:
    """Return words that say how near a flight comes to the proved limit on its fuel."""
    bound = most_fuel(flight.model)
    if bound is None:
        return "no limit on the fuel left has been proved, so a better landing may exist."
    in_si = _beside_the_bound(flight, bound, units.KILOGRAMS_PER_POUND)
    return units.either(_beside_the_bound(flight, bound, 1), in_si)


def _beside_the_bound(flight: Flight, bound: float, per_pound: float) -> str:
    """Say how far a flight's fuel falls short of the proved limit, in pounds or in kilograms.

    The limit is rounded up after it is converted, so that the printed figure is still a limit.
    """
    limit = math.ceil(1000 * (bound * per_pound)) / 1000
    proved = f"no perfect landing can keep more than {limit:.3f} {units.MASS_UNIT}"
    if not flight.landed or flight.craft.verdict is not Verdict.PERFECT:
        return f"{proved}. The flight that was found is not perfect."
    gap = limit - flight.craft.fuel * per_pound
    near = f"{proved}. The one that was found is within {gap:.3f} {units.MASS_UNIT} of that"
    if gap < NEAR_POUNDS * per_pound and flight.report.impact == "0.99":
        aim_in_si = PRINTS_UNDER_ONE_MPH * units.METRES_A_SECOND_PER_MPH
        aim = units.either(f"{PRINTS_UNDER_ONE_MPH:.4g} MPH", f"{aim_in_si:.4g} m/s")
        allowed = units.speed_limit(PERFECT_MPH)
        return (
            f"{near}. It lands under {aim} so that the game prints 0.99, "
            f"while the limit allows {allowed}."
        )
    return f"{near}."
