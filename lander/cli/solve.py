"""The `lander solve` group, with a command for each game."""

import click

from lander.cli.lazy_group import LazyGroup


@click.group(
    cls=LazyGroup, modules={"calc": "lander.cli.solve_calc", "lunar": "lander.cli.solve_lunar"}
)
def solve() -> None:
    """Find the best landing in either game.

    \b
    Examples:
      lander solve lunar
      lander solve calc
    """
