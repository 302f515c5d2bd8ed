"""lander solve lunar"""

import json
import time

import click
from rich.console import Console

from lander.cli.options import json_option
from lander.lunar import schedule
from lander.lunar.comparison import tables
from lander.lunar.models import EXACT, MODELS, Outcome
from lander.lunar.pilot import Solver


@click.command()
@click.option(
    "--goal",
    type=click.Choice(["suicide", "perfect"]),
    default="suicide",
    help="The latest full burn, or the most fuel below 1 MPH.",
)
@json_option
def lunar(goal: str, as_json: bool) -> None:
    """The best schedule for the 1969 game, under each model.

    \b
    Example:
      lander solve lunar --goal perfect
    """
    outcomes = _search(goal)
    if as_json:
        models = [tables.record(outcome) for outcome in outcomes]
        click.echo(json.dumps({"goal": goal, "proved": False, "models": models}, indent=2))
        return
    console = Console(markup=False, highlight=False)
    title = "Suicide burns" if goal == "suicide" else "Perfect landings that keep the most fuel"
    console.print(f"{title}, best found:\n", tables.outcome_table(outcomes))
    for model, rates, _ in outcomes:
        command = f"play --physics {model.physics} --arithmetic {model.arithmetic}"
        if model == EXACT:
            command = f"compare {schedule.abbreviate(rates)}"
        click.echo(f"\n{model.name}: lander {command}\n  {' '.join(map(str, rates))}")


def _search(goal: str) -> list[Outcome]:
    notices, started, outcomes = Console(stderr=True, highlight=False), time.monotonic(), []
    with notices.status("Searching") as status:
        for number, model in enumerate(MODELS, 1):
            progress = f"Searching {model.name} ({number} of {len(MODELS)})..."
            status.update(progress)
            if not notices.is_terminal and (goal == "perfect" or time.monotonic() > started + 1):
                notices.print(progress)
            solver = Solver(model)
            outcomes.append(
                solver.perfect_landing() if goal == "perfect" else solver.suicide_burn()
            )
    return outcomes
