"""lander play"""

import time
from decimal import Decimal
from typing import Any

import click

from lander.cli.machine_options import (
    chosen_wiring,
    exhibit_options,
    game_options,
    idle_seconds,
    machine_options,
)
from lander.cli.options import notice
from lander.cli.running import Runner
from lander.focal.dialects import later_dialect
from lander.lunar.program import listings
from lander.lunar.program.game import LunarGame, Setup
from lander.lunar.program.tuning import Physics, Tuning
from lander.storage.disk import Disk


@click.command()
@game_options
@machine_options
@exhibit_options
def play(
    physics: str,
    margin: Decimal | None,
    tolerance: Decimal | None,
    program: str | None,
    exhibit: bool,
    idle: float | None,
    **options: Any,
) -> None:
    """Fly the 1969 game in this terminal, or on a serial one.

    Every ten seconds, answer K=: with a fuel rate: 0, or 8 to 200. Ctrl-D leaves.

    \b
    Examples:
      lander play
      lander play --physics fixed --baud 110
      lander play --margin .0005 --tolerance .0001
      lander play --port /dev/ttyUSB0 --terminal asr33 --exhibit
    """
    wiring, idle = chosen_wiring(**options), idle_seconds(exhibit, idle)
    listing, why_ours = listings.chosen(program)
    notice(why_ours and f"Running our own bundled listing. {why_ours}.")
    notice(later_dialect(listing))
    setup = Setup(listing, Tuning(Physics(physics), margin, tolerance), wiring.engine)
    stays = bool(wiring.port) and not exhibit
    game = LunarGame(
        setup, speed=1 if wiring.print_seconds else None, offers_prompt=stays, store=Disk()
    )
    runner = Runner(game.host, wiring, exhibit=exhibit)
    chores = [game.read_paper]
    if runner.line:
        game.host.editors[runner.terminal].accepts = game.readable
    if idle:
        from lander.lunar.exhibit import Attendant

        chores.append(Attendant(game, [runner.terminal], runner.line, idle, time.monotonic).tend)

    def tend() -> None:
        for chore in chores:
            chore()

    with runner.keeping(lambda: game.autosave):
        runner.run(listing.name, tend)
