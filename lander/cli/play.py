"""lander play"""

from pathlib import Path
from typing import Any

import click

from lander import LanderError
from lander.cli.machine_options import choose_station, station_options
from lander.host.listing import Listing
from lander.lunar import listings as game


@click.command()
@click.option(
    "--physics",
    type=click.Choice(["1969", "fixed"]),
    default="1969",
    help="With the fault of 1969, or with Martin's fix.",
)
@click.option(
    "--program",
    metavar="original|bundled|FILE",
    help="The listing to run.  [default: Storer's if it is installed, else ours]",
)
@station_options
def play(physics: str, program: str | None, **options: Any) -> None:
    """Fly the 1969 game in this terminal, or on a serial one.

    Every ten seconds, answer K=: with a fuel rate: 0, or 8 to 200. Ctrl-D leaves.

    \b
    Examples:
      lander play
      lander play --physics fixed --baud 110
      lander play --port /dev/ttyUSB0 --terminal asr33
    """
    station = choose_station(**options)
    station.run(game.with_physics(_choose_listing(program), physics), game=True)


def _choose_listing(program: str | None) -> Listing:
    if program not in (None, "original", "bundled"):
        return Listing.read(Path(program))
    if program == "bundled":
        reason = "`lander fetch` gets Storer's, for --program original"
    else:
        try:
            return game.original().listing
        except LanderError as error:
            if program:
                raise
            reason = str(error)
    click.echo(f"Running our own bundled listing. {reason}.", err=True)
    return game.bundled().listing
