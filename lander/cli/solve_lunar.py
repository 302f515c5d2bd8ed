"""The `lander solve lunar` command, which finds the best schedule for the 1969 game."""

import json
from decimal import Decimal

import click
from rich.console import Console

from emulators.focal.arithmetic import Arithmetic
from lander.cli.options import json_option, margin_option, notice, parsing, tolerance_option
from lander.cli.repeated_options import OneOfEachOption
from lander.drawing.text import draw_table
from lander.lunar.comparison import findings, records, tables
from lander.lunar.flight.flight import launch
from lander.lunar.flight.models import EXACT, Model, as_typed, game_model
from lander.lunar.pilot.search import best_landing, suicide_burn
from lander.lunar.program.tuning import Physics, Tuning
from lander.lunar.schedules import schedule


@click.command(cls=OneOfEachOption)
@click.option(
    "--goal",
    type=click.Choice(["suicide", "perfect"]),
    default="suicide",
    help="The latest full burn, or the most fuel below 1 MPH.",
)
@click.option("--after", metavar='"BURNS"', help="Go on from a flight that began with these.")
@click.option("--physics", type=click.Choice(["1969", "fixed", "exact"]), help="Only this one.")
@click.option("--arithmetic", type=click.Choice(["pdp8", "ieee"]), help="Only this one.")
@margin_option
@tolerance_option
@json_option
def lunar(
    goal: str,
    after: str | None,
    physics: str | None,
    arithmetic: str | None,
    margin: Decimal | None,
    tolerance: Decimal | None,
    as_json: bool,
) -> None:
    """Find the best schedule for the 1969 game, under each model.

    Where no perfect landing is found, --goal perfect gives the softest.

    \b
    Examples:
      lander solve lunar
      lander solve lunar --goal perfect --after "0x7 180 200x6 135"
    """
    with parsing(()):
        flown = schedule.parse(after) if after and after.strip() else []
    every: list[Model] = [
        game_model(Tuning(each, margin, tolerance), kind) for kind in Arithmetic for each in Physics
    ]
    models = [
        m
        for m in [*every, EXACT]
        if physics in (None, m.physics) and arithmetic in (None, m.arithmetic)
    ]
    if not models or (physics == "exact" and (margin, tolerance) != (None, None)):
        raise click.UsageError("exact physics has only IEEE arithmetic, and no margin or tolerance")
    starts = [launch(m).then(*(as_typed(m.arithmetic, rate) for rate in flown)) for m in models]
    if over := [start.model.name for start in starts if start.over]:
        notice(f"{', '.join(over)}: the flight is already over, so there is nothing to plan.")
    notes = findings.rounding_notes(flown, starts) + findings.left_over_notes(flown, starts)
    notice("\n".join(notes))
    flights = [(best_landing if goal == "perfect" else suicide_burn)(start) for start in starts]
    if as_json:
        results = [records.record(flight) for flight in flights]
        click.echo(json.dumps({"goal": goal, "proved": False, "models": results}, indent=2))
        return
    title = "Suicide burns" if goal == "suicide" else "Perfect landings that keep the most fuel"
    if goal == "perfect" and any(flight.craft.mph >= 1 for flight in flights):
        title += ", or else the softest"
    Console(markup=False, highlight=False).print(
        f"{title}, best found:\n", draw_table(tables.outcome_table(flights))
    )
    constants = {"--margin": margin, "--tolerance": tolerance}
    tuning = "".join(f" {name} {value}" for name, value in constants.items() if value is not None)
    for flight in flights:
        model, rates = flight.model, flight.rates
        command = f"play --physics {model.physics} --arithmetic {model.arithmetic}{tuning}"
        if not model.tuning:  # No listing has this physics, so it cannot be played.
            command = f"compare {schedule.abbreviate(rates)}"
        click.echo(f"\n{model.name}: lander {command}\n  {' '.join(map(str, rates))}")
