"""The 1969 game on a host: loading it, changing its physics or its engine, and going back.

Typing a listing into the emulated PDP-8 takes a second, so whatever loads one is a job.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, NamedTuple, cast

from emulators.focal.errors import FocalError
from emulators.focal.interpreter import Interpreter
from emulators.focal.memory import line_label
from emulators.machine import FocalMachine, State, converse
from lander import LanderError
from lander.focal.autosave import ProgramAutosave
from lander.focal.engines import Engine, InterpreterEngine, start_focal
from lander.focal.hosting import PROMPT, FocalHost
from lander.focal.listing import Listing
from lander.focal.loading import load, type_command
from lander.host.terminal import Terminal
from lander.jobs import Clock, Steps, finish
from lander.lunar.game.log import FlightLog
from lander.lunar.listing.listings import is_lander, type_in_steps
from lander.lunar.listing.tuning import Tuning, tuned, tuning_of
from lander.storage.store import FileStore

if TYPE_CHECKING:
    from emulators.pdp8.computer import Pdp8


class Setup(NamedTuple):
    """A listing as it is in its file, the changes to make to its physics, and what runs it."""

    listing: Listing
    tuning: Tuning = Tuning()
    engine: Engine = InterpreterEngine()


class LunarGame:
    """A FOCAL program on a host, and the log of the flight that it is flying, if it is a lander."""

    def __init__(
        self,
        setup: Setup,
        *,
        speed: float | None = None,
        offers_prompt: bool = True,
        store: FileStore | None = None,
        clock: Clock = time.monotonic,
    ) -> None:
        self.setup, self._store, self._offers_prompt = setup, store, offers_prompt
        self._last_loaded: tuple[object, FocalMachine] | None = None
        listing = tuned(setup.listing, setup.tuning)
        machine = finish(self._machine_with(listing, setup.engine))
        self.autosave = ProgramAutosave(store, listing)
        self.kept_notices: list[str] = []
        """Sentences that say where each changed program was kept, when another replaced it."""
        self.host = FocalHost(machine, speed=speed, offers_prompt=offers_prompt, clock=clock)
        self.host.on_wait = self._read_machine
        self.host.on_answer = self._note_answer
        self.on_log: Callable[[], None] = lambda: None
        """The game calls this whenever it has a new log."""
        self._reader = self.host.attach(Terminal(raw=True))  # We read the paper as a player does.
        self._row, self._row_is_command = "", False
        self._edited = self._autosave_due = False
        self.is_being_edited = False
        """Whether a command has been typed at the prompt since a rate was last asked for."""
        self.is_fresh = True
        """Whether no question has been answered since the listing was loaded."""
        self.log = FlightLog(listing.lines)
        self._run(machine, listing)

    def poll(self) -> None:
        """Call this after each `advance` of the host. It keeps a changed program on file."""
        self._read_paper()
        if self._autosave_due:
            self._autosave_due = False
            self.autosave.update(self.log.program)

    def _read_paper(self) -> None:
        _, new_line, row = (self._row + self._reader.take()).rpartition("\n")
        self._row = row[-200:]
        if new_line:
            self._row_is_command = False

    @property
    def asks_for_rate(self) -> bool:
        return self.log.asking and self.host.machine.state is State.NUMBER

    @property
    def command_line(self) -> str | None:
        """What has been typed at FOCAL's prompt, or None if the program is running."""
        at_prompt = self.host.machine.state is State.COMMAND or self._row_is_command
        return self._row.rpartition(PROMPT)[2] if at_prompt and self._offers_prompt else None

    @property
    def computer(self) -> Pdp8 | None:
        """The emulated PDP-8, if that is what runs the game."""
        # Naming the PDP-8's class here would make every start import it, which is slow.
        machine = self.host.machine
        return None if isinstance(machine, Interpreter) else cast("Pdp8", machine)

    def can_read(self, number: str) -> bool:
        """Whether a number is short enough. A held key can type one that would stop the game."""
        try:
            self.setup.engine.arithmetic.numbers.read(number)
        except FocalError:
            return False
        return True

    def print_aside(self, words: str) -> None:
        """Print a line of our own on the paper, and then the game's question again."""
        self.host.print(f"\r\n{words}\r\n{self.log.checkpoints[-1].row}{self.host.number}")

    # Starting again

    def start(self, setup: Setup) -> Steps[None]:
        """Run a listing in place of whatever is there. A changed program is kept first."""
        listing = tuned(setup.listing, setup.tuning)
        machine = yield from self._machine_with(listing, setup.engine)
        self._change_listing(setup)
        self._run(machine, listing)

    def fly_again(self) -> Steps[None]:
        """Start a new flight of the program as the user has changed it."""
        yield from self._reload(self.setup, self.host.machine.program())

    def retune(self, tuning: Tuning) -> Steps[None]:
        """Start a new flight with other physics, and with the user's changes to the program."""
        program, setup = self.host.machine.program(), self.setup
        if not tuning_of(program):
            raise LanderError("this program has no formula for the lowest point in line 08.10")
        old, new = tuned(setup.listing, setup.tuning).lines, tuned(setup.listing, tuning).lines
        changed = [number for number in sorted({*old, *new}) if old.get(number) != new.get(number)]
        for number in changed:
            if program.get(number) != old.get(number):
                raise LanderError(f"line {line_label(number)} is your own, so it is left alone")
        retuned = _with_lines_from(new, changed, program)
        yield from self._reload(setup._replace(tuning=tuning), retuned)
        # The user did not write these changes, so they do not make the program an unsaved one.
        saved = self.autosave.listing
        changed = [number for number in changed if saved.lines.get(number) == old.get(number)]
        self.autosave.listing = saved._replace(lines=_with_lines_from(new, changed, saved.lines))

    def change_engine(self, engine: Engine) -> Steps[None]:
        """Move the program to another engine. A flight goes on, if the arithmetic is the same."""
        setup, program = self.setup._replace(engine=engine), self.host.machine.program()
        if engine.arithmetic is self.setup.engine.arithmetic and self.log.asking:
            machine = yield from self._machine_with(setup.listing._replace(lines=program), engine)
            if log := (yield from self._replay(machine)):
                half_typed = self.host.number
                converse(machine, half_typed)
                self.host.replace(machine)
                self.setup, self.host.number = setup, half_typed
                self._set_log(log)
                return
        yield from self._reload(setup, program)

    # Going back

    def go_back_to(self, turn: int) -> None:
        self._resume(self.log.back_to(turn))

    def bring_back(self, setup: Setup, log: FlightLog) -> None:
        """Go on with an earlier flight, on the program and the engine that it had."""
        if self._edited:
            raise LanderError("the program has been changed since then; G starts a new flight")
        self._change_listing(setup)
        self._resume(log.back_to(len(log.checkpoints) - 1))

    def _resume(self, log: FlightLog) -> None:
        checkpoint, old_computer = log.checkpoints[-1], self.computer
        self.host.replace(checkpoint.machine.copy())
        if self.computer and old_computer:
            self.computer.breakpoints = old_computer.breakpoints
        self._set_log(log)
        self.print_aside(f"<<< BACK TO {checkpoint.craft.time:.0f} SECS")

    # Loading

    def _change_listing(self, setup: Setup) -> None:
        if kept := self.autosave.close(self.host.machine.program()):
            self.kept_notices.append(kept)
        self.setup = setup
        self.autosave = ProgramAutosave(self._store, tuned(setup.listing, setup.tuning))

    def _reload(self, setup: Setup, lines: Mapping[int, str]) -> Steps[None]:
        listing = Listing("your program", lines, setup.listing.commands)
        machine = yield from self._machine_with(listing, setup.engine)
        self.setup = setup
        self._run(machine, listing)

    def _machine_with(self, listing: Listing, engine: Engine) -> Steps[FocalMachine]:
        """Return a machine with the listing typed in. The last one is kept, to be copied."""
        wanted = (dict(listing.lines), engine)
        if not self._last_loaded or self._last_loaded[0] != wanted:
            equals_sign = not is_lander(listing.lines)
            machine = start_focal(
                engine, listing, equals_sign=equals_sign, interactive=self._offers_prompt
            )
            converse(machine)
            for number, text in listing.lines.items():
                load(machine, listing._replace(lines={number: text}))
                yield
            self._last_loaded = (wanted, machine)
        return self._last_loaded[1].copy()

    def _replay(self, machine: FocalMachine) -> Steps[FlightLog | None]:
        """Fly this flight's turns unseen on another machine. Return its log, if it got as far."""
        log = FlightLog(self.log.program, identity=self.log.identity)
        type_command(machine, "G")
        answers = [None, *map(str, self.log.rates)]
        for checkpoint, answer in zip(self.log.checkpoints, answers, strict=True):
            log = log.answered(answer)
            if not (yield from type_in_steps(machine, "" if answer is None else f"{answer}\r")):
                return None
            log = log.after_reading(machine, checkpoint.row)
            if not log.asking:
                return None
        return log

    def _run(self, machine: FocalMachine, listing: Listing) -> None:
        self._read_paper()
        if self._row:
            self.host.print("\r\n\n")
        self.host.replace(machine, listing.commands)
        if not listing.commands and self._offers_prompt:
            self.host.print(PROMPT)
        self._edited = self._autosave_due = self.is_being_edited = False
        self.is_fresh = True
        self._set_log(FlightLog(listing.lines))

    # Following the flight

    def _read_machine(self) -> None:
        self._read_paper()
        machine = self.host.machine
        if machine.state is State.HALTED:  # The front panel stopped it, and may let it go on.
            return
        self._row_is_command = machine.state is State.COMMAND
        if self._row_is_command and self.command_line:
            self.is_being_edited = True
        at_new_prompt = self._row_is_command and self._row.endswith(PROMPT)
        if at_new_prompt and (program := machine.program()) != self.log.program:
            machine.equals_sign = not is_lander(program)
            self._edited = self._autosave_due = True
            if not program:  # The next line may come before the next poll, and hide the erasure.
                self.autosave.update(program)
            self._set_log(FlightLog(program))
        elif not self.host.number:
            self._set_log(self.log.after_reading(machine, self._row))

    def _note_answer(self, number: str | None) -> None:
        self.is_fresh = False
        self._set_log(self.log.answered(number))

    def _set_log(self, log: FlightLog) -> None:
        if log is not self.log:
            self.log = log
            if log.asking:
                self.is_being_edited = False
            self.on_log()


def _with_lines_from(
    source: Mapping[int, str], numbers: list[int], program: Mapping[int, str]
) -> dict[int, str]:
    """Copy these lines from the source into a program. Erase any of them that the source lacks."""
    kept = {number: text for number, text in program.items() if number not in numbers}
    copied = {number: source[number] for number in numbers if number in source}
    return dict(sorted((kept | copied).items()))
