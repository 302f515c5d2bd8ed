"""The 1969 game as the full screen has it: its paper, its switches, and a line of words.

The screen's widgets draw what is here, and call these methods. They decide nothing.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from emulators.focal.arithmetic import Arithmetic
from emulators.machine import CTRL_C
from emulators.pdp8.computer import Pdp8
from emulators.teletype import Paper
from lander import LanderError, as_sentence, printable
from lander.focal.dialects import later_dialect
from lander.focal.engines import CpuEngine, InterpreterEngine
from lander.focal.listing import read_listing
from lander.host.pacing import Clock, LinePace, character_seconds
from lander.host.terminal import Terminal
from lander.lunar.assistant import Coach
from lander.lunar.flight.flight import Flight
from lander.lunar.pilot.braking_forecast import distance
from lander.lunar.program import listings
from lander.lunar.program.game import LunarGame, Setup
from lander.lunar.program.tuning import Physics, Tuning, tuning_of
from lander.lunar.status import Spectator
from lander.storage.disk import Disk
from lander.storage.downloads import download
from lander.storage.originals import FOCAL_TAPE, STORER
from lander.storage.saving import write_new
from lander.terminals.background import Errand
from lander.terminals.serial_line import SerialLine

FAST_BAUD, TELETYPE_BAUD = 19200, 110
PAPER_COLUMNS = 80  # wider than a Teletype's 72, so that a long rate stays on its row
TICK_SECONDS = 1 / 30


class Deck:
    def __init__(
        self,
        setup: Setup,
        *,
        baud: int | None = None,
        line: SerialLine | None = None,
        exhibit: bool = False,
        clock: Clock = time.monotonic,
    ) -> None:
        self._clock, self.line, self._first_baud = clock, line, baud or FAST_BAUD
        self.home_setup = setup
        """What a new game loads."""
        self.game = LunarGame(
            setup,
            speed=1,
            offers_prompt=not exhibit,
            store=None if exhibit else Disk(),
            clock=clock,
        )
        self.screen = self.game.host.attach(Terminal(clock=clock))
        if line:
            line.is_waited_for = False
            self.game.host.editors[
                self.game.host.attach(line.terminal)
            ].accepts = self.game.readable
        self.coach = Coach(self.game, clock)
        self._keeps_programs = not exhibit
        self._errand: Errand[list[None]] | None = None
        self._line_keys = 0
        self.spectator = Spectator(self.game, self.coach)
        self.demonstrating = False
        """The flight is one of the story's."""
        self.paper = Paper(PAPER_COLUMNS)
        self.kept: list[str] = []
        """Where changed programs went."""
        self.restore_settings()

    def restore_settings(self) -> None:
        self.teaching, self.game.host.speed, self.notice = True, 1, ""
        self.spectator.last_flight = None
        self._take_over()
        self._set_baud(self._first_baud)

    # Running

    @property
    def busy(self) -> bool:
        return not self.game.host.idle or self.coach.busy or bool(self._errand)

    @property
    def words(self) -> str:
        return printable(self.notice or self.spectator.words)

    @property
    def computer(self) -> Pdp8 | None:
        """The PDP-8 that the game is running on, if it is."""
        machine = self.game.host.machine
        return machine if isinstance(machine, Pdp8) else None

    @property
    def heading_line(self) -> int | None:
        """Where on the paper the columns of the present flight are named."""
        lines = self.paper.lines
        recent = reversed(range(len(lines))[-300:] if self.game.log.asking else [])
        return next((n for n in recent if lines[n].startswith("TIME,SECS")), None)

    def advance(self) -> None:
        game = self.game
        if self.computer:
            self.computer.set_print_time(self._print_seconds)
        game.host.advance()
        game.read_paper()
        if self.line:
            self.line.step()
            if self.baud != (baud := FAST_BAUD if self.line.terminal.away else self.line.baud):
                self._set_baud(baud)  # so that the screen's paper keeps step with the real one
            if self._line_keys != self.line.terminal.keys_typed:
                self._line_keys = self.line.terminal.keys_typed
                self._take_over()
        self.paper.print(self.screen.take())
        self.coach.tend()
        if self._errand and self._errand.done:
            errand, self._errand = self._errand, None
            try:
                errand.finish()
            except LanderError as error:
                self.notice = f"The game goes on, but we {error}."
        self.spectator.look(self.teaching)

    # Flying

    def type(self, keys: str) -> None:
        self._take_over()
        self.screen.type(keys)

    def stop(self) -> None:
        self.type(CTRL_C)

    def hint(self) -> None:
        """After a landing, it goes back to the last chance first."""
        if not self.game.log.asking and self.coach.debrief:
            self.go_back_to(self.coach.debrief.turn)
        self.notice = ""
        self.coach.want_hint()

    def toggle_autopilot(self) -> None:
        engage = not self.coach.autopilot
        self._take_over()
        if engage:
            if not self.game.log.asking:
                with self._reporting():
                    self.game.fly_again()
            self.coach.engage()

    def take_back(self) -> None:
        log = self.game.log
        if not log.rates:
            self.notice = "There is no turn to take back."
        else:
            self.go_back_to(len(log.rates) - 1)

    def turns_flown(self) -> list[tuple[str, str]]:
        log = self.game.log
        return [
            (f"{at.time:3.0f} s: {distance(at.altitude)} up, {at.mph:.0f} MPH", f"you burnt {rate}")
            for (at, *_), rate in zip(log.checkpoints, log.rates, strict=False)
        ]

    def go_back_to(self, turn: int) -> None:
        with self._reporting("Cannot go back: "):
            self.game.go_back_to(turn)

    def demonstrate(self, flight: Flight) -> None:
        """Set the game up as this flight's model, and have the autopilot type its rates."""
        assert flight.model.tuning
        model, engine = flight.model, self.game.setup.engine
        if engine.arithmetic is not model.arithmetic:
            engine = InterpreterEngine(model.arithmetic)
        listing = self.home_setup.listing
        listing = listing if tuning_of(listing.lines) == Tuning() else listings.chosen(None)[0]
        if self._start(Setup(listing, flight.model.tuning, engine)):
            self.coach.fly_script(flight.rates)
            self.demonstrating = True

    # The switches

    def new_game(self) -> None:
        """With the switches as they are, unless they were set for some other program."""
        setup, home = self.game.setup, self.home_setup
        tuning = setup.tuning if tuning_of(setup.listing.lines) == Tuning() else home.tuning
        tuning = tuning if tuning_of(home.listing.lines) == Tuning() else home.tuning
        self._start(home._replace(tuning=tuning, engine=setup.engine))

    def toggle_physics(self) -> None:
        tuning = self.game.setup.tuning
        other = Physics.FIXED if tuning.physics is Physics.AS_IN_1969 else Physics.AS_IN_1969
        self.retune(tuning._replace(physics=other))

    def retune(self, tuning: Tuning) -> None:
        with self._reporting("The physics is not changed: "):
            self.game.retune(tuning)

    def toggle_arithmetic(self) -> None:
        on_pdp8 = self.game.setup.engine.arithmetic is Arithmetic.PDP8
        with self._reporting():
            self.game.change_engine(
                InterpreterEngine(Arithmetic.IEEE if on_pdp8 else Arithmetic.PDP8)
            )

    def toggle_engine(self) -> None:
        with self._reporting():
            if not self.computer and not FOCAL_TAPE.installed:
                raise LanderError("That needs DEC's FOCAL tape. The menu can fetch the originals")
            self.game.change_engine(InterpreterEngine() if self.computer else CpuEngine())

    def toggle_teaching(self) -> None:
        self.teaching = not self.teaching

    def toggle_baud(self) -> None:
        if self.line:
            self.notice = "The serial terminal sets the pace."
        else:
            slow = TELETYPE_BAUD if self._first_baud == FAST_BAUD else self._first_baud
            self._set_baud(slow if self.baud == FAST_BAUD else FAST_BAUD)

    def _set_baud(self, baud: int) -> None:
        self.baud = baud
        self._print_seconds = character_seconds(self.baud)
        self.screen.pace = LinePace(self._print_seconds, lead=TICK_SECONDS, clock=self._clock)

    # Files

    def open_program(self, path: Path) -> None:
        with self._reporting():
            listing = read_listing(path)
            is_a_lander = tuning_of(listing.lines) is not None
            listing = listing._replace(name=path.name)
            if self._start(Setup(listing, Tuning(), self.game.setup.engine, not is_a_lander)):
                self.notice = " ".join(filter(None, [self.notice, later_dialect(listing)]))

    def save_program(self, path: Path) -> None:
        with self._reporting():
            self.notice = self.game.save(path)

    def save_paper(self) -> None:
        with self._reporting():
            path = write_new(Path(), "lander-paper-", ".txt", self.paper.text.encode("ascii"))
            self.notice = f"The paper is saved as {path}"

    def fetch(self) -> None:
        missing = [original for original in (STORER, FOCAL_TAPE) if not original.installed]
        self.notice = "Fetching the originals..."
        self._errand = self._errand or Errand(lambda: list(map(download, missing)), self._fetched)

    def _fetched(self, _: object) -> None:
        self.notice = "The originals are here."
        if self.home_setup.listing is listings.bundled():
            self.home_setup = self.home_setup._replace(listing=listings.original())
            game = self.game
            unchanged = game.autosave.listing.lines == game.host.machine.program()
            if unchanged and game.setup.listing is listings.bundled() and not game.log.rates:
                self.new_game()
            else:
                self.notice += " Ctrl-N loads Storer's listing."

    def leave(self) -> list[str]:
        """Returns a line for each changed program that was kept."""
        if self.line:
            self.line.close()
        program = self.game.host.machine.program()
        last = self._keeps_programs and self.game.autosave.close_on_leaving(program)
        return [*self.kept, *([last] if last else [])]

    def _start(self, setup: Setup) -> bool:
        with self._reporting():
            if kept := self.game.start_afresh(setup, rescue=self._keeps_programs):
                self.notice = kept
                self.kept.append(kept)
            return True
        return False

    def _take_over(self) -> None:
        self.notice, self.demonstrating = "", False
        self.coach.let_go()

    @contextmanager
    def _reporting(self, opening: str = "") -> Iterator[None]:
        """For an action of the user's. If it cannot be done, the line under the game says why."""
        self._take_over()
        try:
            yield
        except LanderError as error:
            self.notice = as_sentence(f"{opening}{error}")
