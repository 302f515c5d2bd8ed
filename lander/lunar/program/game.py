"""The 1969 game on a host: loading it, changing its physics or its engine, and going back."""

import math
import time
from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

from emulators.focal.errors import FocalError
from emulators.focal.memory import line_label
from emulators.machine import Endless, FocalMachine, State, converse
from lander import LanderError
from lander.focal.autosave import ProgramAutosave
from lander.focal.engines import Engine, InterpreterEngine, start_focal
from lander.focal.hosting import FocalHost
from lander.focal.listing import Listing
from lander.focal.loading import load, type_command
from lander.host.pacing import Clock
from lander.host.terminal import Terminal
from lander.lunar.flight.flight import Flight, launch
from lander.lunar.flight.models import game_model
from lander.lunar.program.listings import WORK_PER_TURN, Instruments
from lander.lunar.program.log import FlightLog
from lander.lunar.program.tuning import Tuning, tuned, tuning_of
from lander.lunar.schedules import schedule
from lander.storage.store import FileStore


class Setup(NamedTuple):
    listing: Listing
    """As it is in its file."""
    tuning: Tuning = Tuning()
    engine: Engine = InterpreterEngine()
    equals_sign: bool = False
    """Storer's machine was patched to print none before its numbers."""


class LunarGame:
    def __init__(
        self,
        setup: Setup,
        *,
        speed: float | None = None,
        offers_prompt: bool = True,
        store: FileStore | None = None,
        clock: Clock = time.monotonic,
    ) -> None:
        self.setup = setup
        self.log: FlightLog
        self.tuning: Tuning | None
        """What the stored program really has, even if the user retyped it."""
        self._loaded: tuple[object, FocalMachine] | None = None
        listing = tuned(setup.listing, setup.tuning)
        self._store, self.autosave = store, ProgramAutosave(store, listing)
        machine = self._machine_with(listing, setup, offers_prompt)
        self.host = FocalHost(machine, speed=speed, offers_prompt=offers_prompt, clock=clock)
        self.host.on_wait = self._look
        self.host.on_answer = lambda number: self.log.answered(number)
        self._reader = self.host.attach(Terminal(raw=True))  # we read the paper as a player does
        self._row = ""
        self._flight: Flight | None = None
        self._install(machine, listing)

    def advance(self) -> None:
        self.host.advance()
        self.read_paper()

    def read_paper(self) -> None:
        """Whoever advances the host must call this, or our unread paper would hold it up."""
        self._row = (self._row + self._reader.take()).rpartition("\n")[2][-200:]

    @property
    def asks_for_rate(self) -> bool:
        return self.log.asking and self.host.machine.state is State.NUMBER

    @property
    def flight(self) -> Flight | None:
        """The same flight on the model that the program claims to be; None if they disagree."""
        log = self.log
        if not log.checkpoints or not self.tuning or not all(map(schedule.allowed, log.rates)):
            return None
        flight = launch(game_model(self.tuning, self.setup.engine.arithmetic))
        if self._flight and self._flight.model == flight.model:  # only the new turns need flying
            for stage, rate in zip(self._flight.stages[1:], log.rates, strict=False):
                if str(stage.rate) != str(rate):
                    break
                flight = stage
        self._flight = flight = flight.then(*log.rates[flight.length :])
        last, known = log.checkpoints[-1], flight.stages[: len(log.checkpoints)][-1]
        agrees = same_state(known.craft, last.craft) and flight.landed == bool(log.landing)
        return flight if agrees and log.instruments.constants_are_usual(last.machine) else None

    def readable(self, number: str) -> bool:
        """A number with too many digits would stop the game, as a held key or a noisy line can."""
        try:
            self.setup.engine.arithmetic.numbers.read(number)
        except FocalError:
            return False
        return True

    # Starting again

    def start_afresh(self, setup: Setup, *, rescue: bool = True) -> str | None:
        """Load a listing in place of whatever is there. Returns where a changed one was kept."""
        listing = tuned(setup.listing, setup.tuning)
        machine = self._machine_with(listing, setup, self.host.offers_prompt)
        kept = self.autosave.close(self.host.machine.program()) if rescue else None
        self.setup, self.autosave = setup, ProgramAutosave(self._store, listing)
        self._install(machine, listing)
        return kept

    def retune(self, tuning: Tuning) -> None:
        """A new flight with other physics, and with the user's changes to the program."""
        program, setup = self.host.machine.program(), self.setup
        if not tuning_of(program):
            raise LanderError("this program has no formula for the lowest point in line 08.10")
        old, new = tuned(setup.listing, setup.tuning).lines, tuned(setup.listing, tuning).lines
        changes = {number: text for number, text in new.items() if text != old[number]}
        for number in changes:
            if program.get(number) != old[number]:
                raise LanderError(f"line {line_label(number)} is your own, so it is left alone")
        self._reload(setup._replace(tuning=tuning), program | changes)
        saved = self.autosave.listing
        changes = {n: text for n, text in changes.items() if saved.lines.get(n) == old[n]}
        self.autosave.listing = saved._replace(lines={**saved.lines, **changes})

    def fly_again(self) -> None:
        """With the user's changes."""
        self._reload(self.setup, self.host.machine.program())

    def change_engine(self, engine: Engine) -> None:
        """With the user's changes. A flight goes on, if the arithmetic is the same."""
        same = engine.arithmetic is self.setup.engine.arithmetic and self.log.asking
        flown = self.log.rates if same else None
        self._reload(self.setup._replace(engine=engine), self.host.machine.program(), flown)

    def go_back_to(self, turn: int) -> None:
        checkpoint = self.log.checkpoints[turn]
        if checkpoint.machine.program() != self.host.machine.program():
            raise LanderError("the program has been changed since then; G starts a new flight")
        self.host.replace(self.log.go_back_to(turn).machine.copy())
        self.host.print(f"\r\n<<< BACK TO {checkpoint.craft.time:.0f} SECS\r\n{checkpoint.row}")

    def save(self, path: Path) -> str:
        return self.autosave.save(self.host.machine.program(), str(path))

    def _reload(
        self, setup: Setup, lines: dict[int, str], flown: Sequence[Decimal] | None = None
    ) -> None:
        listing = Listing("your program", lines, setup.listing.commands)
        machine = self._machine_with(listing, setup, self.host.offers_prompt)
        self.setup = setup
        if flown is None or not self._fly_unseen(machine.copy(), flown):
            self._install(machine, listing)

    def _fly_unseen(self, machine: FocalMachine, rates: Sequence[Decimal]) -> bool:
        """The paper already shows these turns. Returns whether the new machine got as far."""
        log, half_typed = FlightLog(self.log.instruments), self.host.number
        try:
            type_command(machine, "G")
            for checkpoint, rate in zip(self.log.checkpoints, [*rates, None], strict=True):
                converse(machine, limit=WORK_PER_TURN)
                log.look_at(machine, checkpoint.row)
                if not log.asking:
                    return False
                if rate is not None:
                    log.answered(str(rate))
                converse(machine, half_typed if rate is None else f"{rate}\r", WORK_PER_TURN)
        except Endless:
            return False
        self.log = log
        self.host.replace(machine)
        self.host.number = half_typed
        return True

    def _machine_with(self, listing: Listing, setup: Setup, interactive: bool) -> FocalMachine:
        """Typing a listing into the CPU takes a second, so the last one is kept to copy."""
        key = (dict(listing.lines), setup.engine, setup.equals_sign)
        if not self._loaded or self._loaded[0] != key:
            machine = start_focal(
                setup.engine, listing, equals_sign=setup.equals_sign, interactive=interactive
            )
            load(machine, listing)
            self._loaded = (key, machine)
        return self._loaded[1].copy()

    def _install(self, machine: FocalMachine, listing: Listing) -> None:
        self.read_paper()
        self.host.print("\r\n\n" if self._row else "")
        self.host.replace(machine, listing.commands)
        self.host.print("*" * (not listing.commands and self.host.offers_prompt))
        self.log, self.tuning = FlightLog(Instruments.of(listing.lines)), tuning_of(listing.lines)

    def _look(self) -> None:
        self.read_paper()
        machine = self.host.machine
        if machine.state is State.COMMAND and self._row.endswith("*"):
            self.tuning = tuning_of(machine.program())
        if not self.host.number:
            self.log.look_at(machine, self._row)


def same_state(one: Sequence[float], other: Sequence[float]) -> bool:
    """On doubles, a FOCAL program and the reference may differ in their last bits."""
    return all(math.isclose(a, b, abs_tol=1e-9) for a, b in zip(one, other, strict=True))
