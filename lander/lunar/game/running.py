"""The 1969 game on a host: loading it, flying given turns, going back, and logging each flight.

Typing a listing into the emulated PDP-8 takes a second, so whatever loads one is a job.
"""

import math
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from emulators.focal.errors import FocalError
from emulators.focal.interpreter import Interpreter
from emulators.focal.memory import line_label
from emulators.focal.on_tape import TapeFocal
from emulators.machine import FocalMachine, State, converse
from emulators.pdp8.computer import Pdp8
from lander import LanderError
from lander.controllers.logbook import LoggedFlight
from lander.focal.autosave import ProgramAutosave
from lander.focal.hosting import PROMPT, FocalHost
from lander.focal.listing import Listing
from lander.focal.loading import load, type_command
from lander.focal.runtimes import Runtime, start_focal
from lander.jobs import Clock, Steps, finish
from lander.lunar.formats.links import FlightLink
from lander.lunar.game.entry import Beginning, LunarEntry, SetByHand, open_logbook
from lander.lunar.game.log import FlightLog
from lander.lunar.listing.listings import (
    Variables,
    bundled,
    is_lander,
    is_standard,
    type_in_steps,
    unless_usual,
)
from lander.lunar.listing.tuning import Tuning, tuned, tuning_of
from lander.lunar.reference.craft import Craft
from lander.storage.kept import KeptFiles

CHANGED = ", changed"
WORDS_TO_FLY = 120  # On DEC's tape, Storer's variables and FOCAL's stack take this many at most.
NO_ROOM = "these options leave the listing no room to fly in 4K; give them fewer digits"


class Setup(NamedTuple):
    """A listing as it is in its file, the changes to make to its physics, and what runs it."""

    listing: Listing
    tuning: Tuning = Tuning()
    runtime: Runtime = Runtime()


class LunarGame:
    """A FOCAL program on a host, and the log of the flight that it is flying, if it is a lander."""

    def __init__(
        self,
        setup: Setup,
        *,
        speed: float | None = None,
        offers_prompt: bool = True,
        kept: KeptFiles | None = None,
        clock: Clock = time.monotonic,
    ) -> None:
        self.setup, self._kept, self._offers_prompt = setup, kept or KeptFiles(), offers_prompt
        self._last_loaded: tuple[object, FocalMachine] | None = None
        listing = tuned(setup.listing, setup.tuning)
        machine = finish(self._machine_with(listing, setup.runtime))
        self.autosave = ProgramAutosave(self._kept, listing)
        self.logbook = open_logbook(self._kept)
        self.logged = LoggedFlight(self.logbook, LunarEntry())
        self.host = FocalHost(machine, speed=speed, offers_prompt=offers_prompt, clock=clock)
        self.host.on_wait = self._read_machine
        self.host.on_answer = self._note_answer
        self.host.on_program = lambda program: self.autosave.update(program)
        self.on_log: Callable[[], None] = lambda: None
        """The game calls this whenever it has a new log."""
        self.on_start: Callable[[], None] = lambda: None
        """The game calls this before a new flight prints anything."""
        self.is_being_edited = False
        """Whether a command has been typed at the prompt since a rate was last asked for."""
        self.is_fresh = True
        """Whether no question has been answered since the listing was loaded."""
        self.log = FlightLog(listing.lines)
        self._run(machine, listing)

    @property
    def asks_for_rate(self) -> bool:
        return self.log.asking and self.host.machine.state is State.NUMBER

    @property
    def command_line(self) -> str | None:
        """What has been typed at FOCAL's prompt, or None if the program is running."""
        at_prompt = self.host.machine.state is State.COMMAND or self.host.row_is_command
        return self.host.row.rpartition(PROMPT)[2] if at_prompt and self._offers_prompt else None

    @property
    def computer(self) -> Pdp8 | None:
        """The emulated PDP-8, if that is what runs the game."""
        return self.host.machine if isinstance(self.host.machine, Pdp8) else None

    def can_read(self, number: str) -> bool:
        """Whether a number is short enough. A held key can type one that would stop the game."""
        try:
            self.setup.runtime.arithmetic.numbers.read(number)
        except FocalError:
            return False
        return True

    # Starting again

    def start(self, setup: Setup, logged: LoggedFlight[LunarEntry] | None = None) -> Steps[None]:
        """Run a listing in place of whatever is there, and fly the turns of `logged` at once.

        Nothing on show changes until the last step, so the flight comes whole or not at all.
        """
        listing = tuned(setup.listing, setup.tuning)
        machine = yield from self._machine_with(listing, setup.runtime)
        flown = None
        if logged and (logged.entry.turns or logged.entry.set_by_hand):
            flown = yield from _fly_unseen(
                machine, listing, logged.entry.turns, logged.entry.set_by_hand
            )
        self.autosave.update(self.host.machine.program())
        self.setup, self.autosave = setup, ProgramAutosave(self._kept, listing)
        self._run(machine, listing, logged, flown)

    def fly_again(self) -> Steps[None]:
        """Start a new flight of the program as the user has changed it."""
        yield from self._reload(self.setup, self.host.machine.program())

    def retune(self, tuning: Tuning, runtime: Runtime) -> Steps[None]:
        """Start a new flight with other physics, and with the user's changes to the program."""
        program, setup = self.host.machine.program(), self.setup
        if tuning != setup.tuning and not tuning_of(program):
            raise LanderError("this program has no formula for the lowest point in line 08.10")
        old, new = tuned(setup.listing, setup.tuning).lines, tuned(setup.listing, tuning).lines
        changed = lines_that_differ(old, new)
        for number in changed:
            if program.get(number) != old.get(number):
                raise LanderError(f"line {line_label(number)} is your own, so it is left alone")
        retuned = _with_lines_from(new, changed, program)
        yield from self._reload(Setup(setup.listing, tuning, runtime), retuned)
        # The user did not write these changes, so they do not make the program an unsaved one.
        saved = self.autosave.listing
        changed = [number for number in changed if saved.lines.get(number) == old.get(number)]
        self.autosave.listing = saved._replace(lines=_with_lines_from(new, changed, saved.lines))
        self.autosave.update(retuned)

    def move_flight_to(self, runtime: Runtime) -> Steps[None]:
        """Go on with the flight on another runtime, which must have the same arithmetic."""
        listing = self.setup.listing._replace(lines=self.log.program)
        machine = yield from self._machine_with(listing, runtime)
        log, _ = yield from _fly_unseen(machine, listing, self.logged.entry.turns)
        half_typed, self.setup = self.host.number, self.setup._replace(runtime=runtime)
        if not log.asking or log.rates != self.log.rates:  # A variable was set by hand.
            yield from self.fly_again()
            return
        converse(machine, half_typed)
        self.host.replace(machine)
        self.host.number = half_typed
        self._set_log(replace(log, identity=self.log.identity))

    def go_back_to(self, turn: int) -> None:
        log, old_computer = self.log.back_to(turn), self.computer
        checkpoint = log.checkpoints[-1]
        self.host.replace(checkpoint.machine.copy())
        if self.computer and old_computer:
            self.computer.breakpoints = old_computer.breakpoints
        self._set_log(log)
        self.host.print(f"\r\n<<< BACK TO {checkpoint.craft.time:.0f} SECS\r\n{checkpoint.row}")

    # Loading

    def _reload(self, setup: Setup, lines: Mapping[int, str]) -> Steps[None]:
        listing = Listing("your program", lines, setup.listing.commands)
        machine = yield from self._machine_with(listing, setup.runtime)
        self.autosave.update(self.host.machine.program())
        self.setup = setup
        self._run(machine, listing)

    def _machine_with(self, listing: Listing, runtime: Runtime) -> Steps[FocalMachine]:
        """Return a machine with the listing typed in. The last one is kept, to be copied."""
        wanted = (dict(listing.lines), runtime)
        if not self._last_loaded or self._last_loaded[0] != wanted:
            equals_sign = not is_lander(listing.lines)
            machine = start_focal(
                runtime, listing, equals_sign=equals_sign, interactive=self._offers_prompt
            )
            converse(machine)
            for number, text in listing.lines.items():
                load(machine, listing._replace(lines={number: text}))
                yield
            is_cramped = isinstance(machine, TapeFocal) and machine.free_words < WORDS_TO_FLY
            if is_cramped and is_standard(listing.lines):
                raise LanderError(NO_ROOM)
            self._last_loaded = (wanted, machine)
        return self._last_loaded[1].copy()

    def _run(
        self,
        machine: FocalMachine,
        listing: Listing,
        logged: LoggedFlight[LunarEntry] | None = None,
        flown: tuple[FlightLog, str] | None = None,
    ) -> None:
        """Put a machine on show. If it has been `flown` unseen, that is its log and its paper."""
        if self.host.row:
            self.host.print("\r\n\n")
        self.on_start()
        log, paper = flown or (FlightLog(listing.lines), "")
        self.host.replace(machine, () if flown else listing.commands)
        if not listing.commands and self._offers_prompt:
            self.host.print(PROMPT)
        self.host.pass_on(paper)
        self.is_being_edited, self.is_fresh = False, not flown
        self._set_log(log, logged)

    # Following the flight

    def _read_machine(self) -> None:
        host, machine = self.host, self.host.machine
        if machine.state is State.HALTED:  # The front panel stopped it, and may let it go on.
            return
        if machine.state is State.COMMAND and self.command_line:
            self.is_being_edited = True
        if machine.state is State.COMMAND and host.program != self.log.program:
            machine.equals_sign = not is_lander(host.program)
            self._set_log(FlightLog(host.program))
        elif not host.number:
            self._set_log(self.log.after_reading(machine, host.row, self.is_being_edited))

    def _note_answer(self, number: str | None) -> None:
        self.is_fresh = False
        self._set_log(self.log.answered(number))

    def _set_log(self, log: FlightLog, logged: LoggedFlight[LunarEntry] | None = None) -> None:
        """Take a new log. `logged` is a new flight's record; one is made if that is lacking."""
        if log is self.log:
            return
        if log.identity is not self.log.identity:
            began = self._beginning_of(log.program)
            self.logged = logged or LoggedFlight(self.logbook, LunarEntry(began=began))
        self.log = log
        if log.asking:
            self.is_being_edited = False
        if not log.is_flying_a_turn:
            self.logged.follow(_as_entry(log, self.logged.entry))
        self.on_log()

    def _beginning_of(self, program: Mapping[int, str]) -> Beginning:
        """Return how a flight of this program begins. Rival and challenge go with the options."""
        listing, tuning, runtime = self.setup
        if edited := lines_that_differ(tuned(listing, tuning).lines, program):
            name = listing.name.removesuffix(CHANGED) + CHANGED
            if all(number in edited for number in program):
                name = "your program"
            untuned = _with_lines_from(program, edited, listing.lines)
            listing = self.autosave.listing_of(program)._replace(name=name)
            if _can_be_tuned_to(program, listing._replace(lines=untuned), tuning):
                listing = listing._replace(lines=untuned)
            else:
                tuning = Tuning()  # The user has changed a line that the tuning had changed.
        own = unless_usual(listing)
        began, earlier = Beginning(tuning, runtime.arithmetic, own), self.logged.entry.began
        same_options = (earlier.tuning, earlier.arithmetic) == (tuning, runtime.arithmetic)
        if same_options and not own:
            return began._replace(rival=earlier.rival, challenge=earlier.challenge)
        return began


def _as_entry(log: FlightLog, entry: LunarEntry) -> LunarEntry:
    """Return the entry with the turns of a log, and with where they have brought the lander."""
    usual_start = entry.began.tuning.variation.start
    by_hand = tuple(
        SetByHand(turn, point.craft)
        for turn, point in enumerate(log.checkpoints)
        if point.by_hand and (turn or not _is_near(point.craft, usual_start))
    )
    return replace(
        entry,
        turns=tuple(map(str, log.rates)),
        has_ended=bool(log.landing),
        altitude=round(log.craft.altitude, 7) if log.craft and not log.landing else None,
        impact_mph=log.impact_mph,
        set_by_hand=by_hand,
        can_be_a_best=bool(log.landing) and is_standard(log.program) and not by_hand,
    )


def _is_near(one: Craft, other: Craft) -> bool:
    return all(math.isclose(a, b, rel_tol=1e-5) for a, b in zip(one, other, strict=True))


def log_of(link: FlightLink) -> FlightLog:
    """Fly a link on our own listing, and return what that listing's variables held."""
    listing, machine = tuned(bundled(), link.tuning), Interpreter(link.arithmetic)
    load(machine, listing)
    log, _ = finish(_fly_unseen(machine, listing, tuple(map(str, link.rates))))
    return log


def _fly_unseen(
    machine: FocalMachine, listing: Listing, turns: Sequence[str], by_hand: Sequence[SetByHand] = ()
) -> Steps[tuple[FlightLog, str]]:
    """Start a loaded listing and fly what it asks for of these turns. Return its paper too."""
    log, paper = FlightLog(listing.lines), ""
    for command in listing.commands:
        type_command(machine, command)
        paper += (yield from type_in_steps(machine, "")) or ""
    for turn, rate in enumerate((*turns, None)):
        craft = next((each.craft for each in by_hand if each.turn == turn), None)
        if craft and isinstance(machine, Interpreter):
            Variables.of(listing.lines).write(craft, machine)
        log = log.after_reading(machine, paper.rpartition("\n")[2], by_hand=bool(craft))
        if rate is None or not log.asking:
            break
        log = log.answered(rate)
        paper += (yield from type_in_steps(machine, f"{rate}\r")) or ""
    return log, paper


def _can_be_tuned_to(program: Mapping[int, str], listing: Listing, tuning: Tuning) -> bool:
    with suppress(LanderError):
        return tuned(listing, tuning).lines == program
    return False


def lines_that_differ(one: Mapping[int, str], other: Mapping[int, str]) -> list[int]:
    return [number for number in sorted({*one, *other}) if one.get(number) != other.get(number)]


def _with_lines_from(
    source: Mapping[int, str], numbers: list[int], program: Mapping[int, str]
) -> dict[int, str]:
    """Copy these lines from the source into a program. Erase any of them that the source lacks."""
    kept = {number: program[number] for number in program.keys() - numbers}
    copied = {number: source[number] for number in numbers if number in source}
    return dict(sorted((kept | copied).items()))
