"""What `compare` and `sweep` share: a schedule, and the ways to give their results."""

from decimal import Decimal
from pathlib import Path

import click
from rich.console import Console

from lander import LanderError
from lander.charts.chart import Chart
from lander.cli.options import FILE, notice, parsing
from lander.drawing import braille, plot_files
from lander.lunar.program.tuning import Tuning
from lander.lunar.schedules import schedule, schedule_files


def _check_picture(
    context: click.Context, option: click.Parameter, path: Path | None
) -> Path | None:
    if path and path.suffix.lower() not in plot_files.FORMATS:
        raise click.BadParameter("its name must end in .svg or .png")
    if path:
        plot_files.check_available()
    return path


file_option = click.option(
    "--file",
    type=FILE,
    help="Read the schedule from a column, a table, the game's paper, or saved results.",
)
csv_option = click.option("--csv", "as_csv", is_flag=True, help="Print CSV.")
plot_option = click.option(
    "--plot",
    type=FILE,
    callback=_check_picture,
    metavar="FILE.svg|png",
    help="Write the picture here.",
)


def given_schedule(
    burns: tuple[str, ...], file: Path | None, tuning: Tuning
) -> list[Decimal] | None:
    """Return the schedule from the arguments or the file, or None if neither was given."""
    with parsing(burns) as text:
        if not file:
            return schedule.parse(text) if burns else None
        if burns:
            raise LanderError("give the schedule as BURNS or with --file, not both")
    rates, notices = schedule_files.read(file, tuning)
    notice("\n".join(notices))
    return rates


def check_one_format(as_json: bool, as_csv: bool) -> None:
    if as_json and as_csv:
        raise click.UsageError("choose one of --json and --csv")


def print_chart(console: Console, chart: Chart) -> None:
    plain = console.options.ascii_only or console.no_color or not console.color_system
    console.print(braille.draw(chart, min(console.width, 100), 20, plain=plain))
