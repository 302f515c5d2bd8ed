"""The `lander solve` group, with a command for each game."""

import click

from lander.cli.solve_calc import calc
from lander.cli.solve_lunar import lunar


@click.group(commands=[lunar, calc])
def solve() -> None:
    """Find the best landing in either game.

    \b
    Examples:
      lander solve lunar
      lander solve calc
    """
