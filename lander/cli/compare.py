"""The `lander compare` command, which flies one schedule under every model."""

import json
from decimal import Decimal
from pathlib import Path

import click
from rich.console import Console

from lander.cli import chart_options
from lander.cli.options import (
    DASHES_ALLOWED,
    FILE,
    check_outputs,
    json_option,
    margin_option,
    notice,
    tolerance_option,
)
from lander.cli.repeated_options import OneOfEachOption
from lander.drawing import plot_files
from lander.drawing.text import draw_marked_line, draw_table
from lander.lunar.comparison import findings, records, tables
from lander.lunar.comparison.altitude_charts import landing_chart
from lander.lunar.comparison.faulty_line import faulty_line, having_the_fault
from lander.lunar.comparison.side_by_side import Comparison
from lander.lunar.flight.models import with_tuned_rows
from lander.lunar.program.tuning import Tuning
from lander.lunar.schedules import schedule
from lander.storage.saving import write_whole


@click.command(cls=OneOfEachOption, context_settings=DASHES_ALLOWED)
@click.argument("burns", nargs=-1)
@chart_options.file_option
@margin_option
@tolerance_option
@click.option("--turns", is_flag=True, help="Add each model's error at the start of each turn.")
@click.option("--track", type=FILE, metavar="FILE.csv", help="Write each model's whole path here.")
@chart_options.plot_option
@json_option
@chart_options.csv_option
def compare(
    burns: tuple[str, ...],
    file: Path | None,
    margin: Decimal | None,
    tolerance: Decimal | None,
    turns: bool,
    track: Path | None,
    plot: Path | None,
    as_json: bool,
    as_csv: bool,
) -> None:
    """Fly one schedule with the 1969 fault, with the fix, and exactly.

    BURNS are fuel rates, one for each turn; 200x7 repeats one. With no schedule, it burns
    164.31426785 in turn 8: the smallest rate at which the 1969 code misses the ground.
    --margin and --tolerance add two rows, with those constants.

    \b
    Examples:
      lander compare
      lander compare 0x7 164.31426784 200x7
      lander compare 0x7 164.3157 200x7 --margin .0005 --tolerance .0001
    """
    chart_options.check_one_format(as_json, as_csv)
    tuning = Tuning(margin=margin, tolerance=tolerance)
    given = chart_options.given_schedule(burns, file, tuning)
    rates = given or schedule.parse(schedule.ONE_DIGIT_MORE)
    check_outputs([track, plot], [file])
    if turns and (as_json or as_csv):
        notice("--turns adds only to the plain text. With --json, each model always has `turns`.")
    comparison = Comparison(rates, with_tuned_rows(margin, tolerance))
    if track:
        write_whole(track, records.track_csv(comparison).encode())
    if plot:
        title = f"The landing of {schedule.abbreviate(rates)[:60]}"
        plot_files.write(landing_chart(comparison.paths), plot, title)
    if as_json:
        document = {
            "models": [records.record(flight) for flight in comparison.flights],
            "findings": findings.divergences(comparison),
            "notes": findings.notes(comparison),
        }
        click.echo(json.dumps(document, indent=2))
    elif as_csv:
        click.echo(records.outcomes_csv(comparison.flights), nl=False)
        notice("\n".join(findings.notes(comparison)))
    else:
        _show(comparison, tuning, turns)


def _show(comparison: Comparison, tuning: Tuning, turns: bool) -> None:
    console = Console(markup=False, highlight=False)
    console.print(f"Schedule: {schedule.abbreviate(comparison.schedule)}\n")
    main_finding, *other_findings = findings.divergences(comparison)
    console.print(f"{main_finding}\n")
    if findings.shows_the_fault(comparison):
        listing = having_the_fault()
        console.print(
            f"The fault is in this line of {listing.name}:",
            draw_marked_line(faulty_line(listing)),
            "",
            sep="\n",
        )
    for finding in other_findings:
        console.print(f"{finding}\n")
    console.print(draw_table(tables.outcome_table(comparison.flights)), "")
    if tuning.has_own_constants:
        margin, tolerance = tuning.reference.margin, tuning.reference.tolerance
        console.print(
            f"Tuned is 1969 with a margin of {margin:g} and a tolerance of {tolerance:g}.\n"
        )
    chart_options.print_chart(console, landing_chart(comparison.paths))
    if turns:
        for speed, what, unit in ((False, "altitude", "inches"), (True, "speed", "MPH")):
            table = draw_table(tables.difference_table(comparison, speed))
            console.print(f"\nEach model's {what}, less the exact, in {unit}:\n", table)
    for sentence in findings.notes(comparison):
        console.print(f"\n{sentence}")
