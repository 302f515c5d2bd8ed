"""lander compare"""

import json
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

import click
from rich.console import Console

from lander import LanderError
from lander.cli.options import DASHES_ALLOWED, FILE, json_option, parsing
from lander.lunar import schedule
from lander.lunar.comparison import Comparison, findings, tables
from lander.lunar.comparison.plot import last_moments
from lander.lunar.models import MODELS, Model
from lander.lunar.reference.storer import AS_IN_1969


def _seconds(context: click.Context, option: click.Parameter, value: float | None) -> float | None:
    least = 0 if option.name == "margin" else 1e-12
    if value is not None and not least <= value <= 1:  # NaN fails this, and passes click's range
        raise click.BadParameter(f"must be from {least} to 1 second")
    return value


@click.command(context_settings=DASHES_ALLOWED)
@click.argument("burns", nargs=-1)
@click.option(
    "--file",
    type=FILE,
    help="Read the schedule from a file, with one rate on each line.",
)
@click.option("--margin", type=float, callback=_seconds, help="Add a row with this for the .05.")
@click.option(
    "--tolerance", type=float, callback=_seconds, help="Add a row with this for the .005."
)
@json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print the outcomes as CSV.")
def compare(
    burns: tuple[str, ...],
    file: Path | None,
    as_json: bool,
    as_csv: bool,
    **constants: float | None,
) -> None:
    """Fly one schedule with the 1969 fault, with the fix, and exactly.

    BURNS are fuel rates, one for each turn; 200x7 repeats one. With none, it flies the suicide
    burn on which the 1969 code misses the Moon.

    \b
    Examples:
      lander compare
      lander compare 0x7 164.31426784 200x7
      lander compare 0x7 164.3146124 200x7 --margin 0
    """
    if as_json and as_csv:
        raise click.UsageError("choose one of --json and --csv")
    models = list(MODELS)
    if changed := {name: value for name, value in constants.items() if value is not None}:
        models.append(Model("1969", "ieee", replace(AS_IN_1969, **changed)))  # type: ignore[arg-type]
    comparison = Comparison.of(_rates(burns, file), models)
    if as_json:
        document = {
            "models": [tables.record(outcome) for outcome in comparison.outcomes],
            "findings": findings.partings(comparison),
            "notes": findings.notes(comparison),
        }
        click.echo(json.dumps(document, indent=2))
    elif as_csv:
        click.echo(tables.as_csv(comparison.outcomes), nl=False)
        for note in findings.notes(comparison):
            click.echo(note, err=True)
    else:
        _show(comparison)


def _rates(burns: tuple[str, ...], file: Path | None) -> list[Decimal]:
    with parsing(burns) as text:
        if not file:
            return schedule.parse(text if burns else schedule.PRESETS["one step past it"])
        if burns:
            raise LanderError("give the schedule as BURNS or with --file, not both")
    rates, headings = schedule.read(file)
    for heading in headings:
        click.echo(f"Taking {heading[:40]!r} as a heading.", err=True)
    return rates


def _show(comparison: Comparison) -> None:
    console = Console(markup=False, highlight=False)
    console.print(f"Schedule: {schedule.abbreviate(comparison.schedule)}\n")
    console.print("Each model's altitude and speed, less the exact ones:\n")
    console.print(tables.difference_table(comparison), "")
    plain = console.options.ascii_only or console.no_color or not console.color_system
    console.print(last_moments(comparison, min(console.width, 100), 18, plain=plain))
    console.print("", tables.outcome_table(comparison.outcomes))
    if constants := comparison.outcomes[-1].model.variant:
        margin, tolerance = constants.margin, constants.tolerance
        console.print(
            f"\nTuned is 1969 with a margin of {margin:g} and a tolerance of {tolerance:g}."
        )
    for sentence in findings.partings(comparison) + findings.notes(comparison):
        console.print(f"\n{sentence}")
