"""The `lander play` command, which runs the 1969 game with no full screen."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from typing import Any

import click

from lander.cli.leaving import on_leaving
from lander.cli.machine_options import (
    chosen_wiring,
    exhibit_options,
    game_options,
    idle_seconds,
    machine_options,
    take_tuning,
)
from lander.cli.options import notice
from lander.cli.running import Runner, has_a_person
from lander.controllers.messages import about_kept_flight
from lander.focal.dialects import later_dialect
from lander.lunar.flight.models import game_model
from lander.lunar.game import kept_flights
from lander.lunar.game.running import LunarGame, Setup
from lander.lunar.listing import listings
from lander.lunar.pilot.bounds import about_a_hopeless_start
from lander.storage.autosave import Autosave
from lander.storage.disk import Disk
from lander.storage.store import FileStore
from lander.units import Units


@click.command()
@game_options
@machine_options
@exhibit_options
def play(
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
      lander play --fuel 22000 --gravity .0023
      lander play --port /dev/ttyUSB0 --terminal asr33 --exhibit
    """
    tuning = take_tuning(options)
    wiring, idle = chosen_wiring(**options), idle_seconds(exhibit, idle)
    listing, why_ours = listings.chosen(program)
    if why_ours:
        notice(f"Running our own bundled listing. {why_ours}.")
    notice(later_dialect(listing))
    setup = Setup(listing, tuning, wiring.engine)
    hopeless = about_a_hopeless_start(game_model(tuning, wiring.engine.arithmetic))
    notice(Units.IMPERIAL.spell(hopeless))
    stays_at_prompt = bool(wiring.port) and not exhibit
    store = Disk() if has_a_person(wiring) and not exhibit else None
    speed = 1 if wiring.print_seconds else None
    game = LunarGame(setup, speed=speed, offers_prompt=stays_at_prompt, store=store)
    runner = Runner(game.host, wiring, exhibit=exhibit)
    if runner.line:
        game.host.editors[runner.terminal].accepts = game.can_read
    polled: list[Callable[[], object]] = [game.poll]
    if idle:
        from lander.lunar.game.exhibit import ExhibitReset, PaperHints

        polled.append(ExhibitReset(game, [runner.terminal], runner.line, idle, time.monotonic).poll)
        polled.append(PaperHints(game, runner.terminal, time.monotonic).finish)

    def poll() -> None:
        for each in polled:
            each()

    with _keeping_flight(game, store), runner.keeping(lambda: game.autosave):
        runner.run(listing.name, poll)


def _keeping_flight(game: LunarGame, store: FileStore | None) -> AbstractContextManager[None]:
    """Keep the flight on file at each turn, and say where if it is left unfinished."""
    autosave = Autosave(store, kept_flights.FLIGHT_FILES)

    def unfinished_flight() -> bytes | None:
        if not game.log.is_unfinished:
            return None
        return kept_flights.as_file(game.log, game.setup.listing, game.setup.engine.arithmetic)

    def close() -> None:
        if name := autosave.close(unfinished_flight()):
            with suppress(OSError):  # The terminal may have gone.
                notice(about_kept_flight(name))

    game.on_log = lambda: autosave.update(unfinished_flight())
    return on_leaving(close)
