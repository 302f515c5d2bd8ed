"""lander focal"""

from pathlib import Path
from typing import Any

import click

from lander.cli.machine_options import choose_station, station_options
from lander.cli.options import FILE, raw_option
from lander.host.listing import Listing


@click.command()
@click.argument("file", type=FILE, required=False)
@click.option("-i", "--interactive", is_flag=True, help="Stay at the * prompt after the file.")
@raw_option
@station_options
def focal(file: Path | None, interactive: bool, raw: bool, **options: Any) -> None:
    """Run a FOCAL-69 program, or type at the * prompt.

    Ctrl-C stops a program, and Ctrl-D leaves.

    \b
    Examples:
      lander focal programs/sine.fc
      echo 'TYPE FSQT(2),!' | lander focal
    """
    station = choose_station(**options)
    station.run(Listing.read(file) if file else None, stay=interactive, raw=raw)
