"""The 1969 game on a host: the machine, and the flight that it is flying.

A flight starts in one of three ways, and each ends in `_flight_of`:

    start                  loads a listing afresh, for a new game, a link or an entry of the logbook
    _start_again_with      loads the program that is there again, with the player's changes in it
    _follow_new_flight     the machine has started one itself, after a G or a YES

From then on the host reports each answer to `_note_answer`, and each wait to `_read_machine`. That
hands the flight its new log, and the flight writes its own entry.
"""

import time
from collections.abc import Callable
from dataclasses import replace

from emulators.focal.errors import FocalError
from emulators.machine import FocalMachine, State, converse
from emulators.pdp8.computer import Pdp8
from lander import LanderError
from lander.controllers.logbook import Help
from lander.focal.autosave import ProgramAutosave
from lander.focal.hosting import PROMPT, FocalHost
from lander.focal.listing import Listing
from lander.jobs import Clock, Steps, finish
from lander.lunar.flight.terms import Terms
from lander.lunar.game.changed_programs import Lines, own_listing, retuned, with_changes
from lander.lunar.game.current_flight import CurrentFlight
from lander.lunar.game.entry import Beginning, LunarEntry, open_logbook
from lander.lunar.game.loading import Flown, Loader, fly_unseen
from lander.lunar.game.log import FlightLog
from lander.lunar.game.saved import FlightOnShow
from lander.lunar.game.settings import Settings
from lander.lunar.listing import listings
from lander.lunar.listing.rules import Rules
from lander.lunar.listing.tuning import tuned
from lander.storage.kept import KeptFiles
from lander.storage.originals import STORER


class LunarGame:
    """A FOCAL program on a host, and the flight that it is flying, if it is a lander."""

    def __init__(
        self,
        listing: Listing,
        settings: Settings,
        *,
        speed: float | None = None,
        print_seconds: float = 0,
        offers_prompt: bool = True,
        kept: KeptFiles | None = None,
        clock: Clock = time.monotonic,
    ) -> None:
        self.listing, self.settings = listing, settings
        """The listing that a new game loads, and the settings that it starts with."""
        self.loaded, self._loaded_rules = listing, settings.terms.rules
        """The listing that was last loaded, as it is in its file, and the rules that changed it."""
        self._kept, self._clock = kept or KeptFiles(), clock
        self._loader = Loader(offers_prompt, print_seconds)
        program = tuned(listing, self._loaded_rules)
        machine = finish(
            self._loader.machine_with(program, settings.runtime_for(self._loaded_rules))
        )
        self.autosave, self.logbook = ProgramAutosave(self._kept, program), open_logbook(self._kept)
        self.host = FocalHost(machine, speed=speed, offers_prompt=offers_prompt, clock=clock)
        self.host.on_wait, self.host.on_answer = self._read_machine, self._note_answer
        self.host.on_program = lambda program: self.autosave.update(program)
        self.on_start: Callable[[], None] = lambda: None
        """The game calls this before a new flight prints anything."""
        self.is_being_edited = False
        """Whether a command has been typed at the prompt since a rate was last asked for."""
        self.is_fresh = True
        """Whether no question has been answered since the listing was loaded."""
        self.flight = self._new_flight(self._own_beginning, FlightLog(program.lines))
        self._show(machine, program)

    @property
    def asks_for_rate(self) -> bool:
        return self.flight.log.asking and self.host.machine.state is State.NUMBER

    @property
    def command_line(self) -> str | None:
        """What has been typed at FOCAL's prompt, or None if the program is running."""
        host = self.host
        at_prompt = host.machine.state is State.COMMAND or host.row_is_command
        return host.row.rpartition(PROMPT)[2] if at_prompt and host.offers_prompt else None

    @property
    def computer(self) -> Pdp8 | None:
        """The emulated PDP-8, if that is what runs the game."""
        return self.host.machine if isinstance(self.host.machine, Pdp8) else None

    def can_read(self, number: str) -> bool:
        """Whether a number is short enough. A held key can type one that would stop the game."""
        try:
            self._loaded_rules.arithmetic.numbers.read(number)
        except FocalError:
            return False
        return True

    # Starting a flight

    def new_game(self) -> Steps[None]:
        yield from self.begin(self._own_beginning)

    def fly_again(self) -> Steps[None]:
        """Start a new game. A program that the player has changed stays, with its rules."""
        if self.flight.began.program:
            yield from self._start_again_with(
                self.host.machine.program(), self._loaded_rules, self.settings
            )
        else:
            yield from self.new_game()

    def begin(self, began: Beginning, *, at_once: bool = True) -> Steps[None]:
        """Start a new flight. Any turns that are given for it are flown, if `at_once`."""
        turns = tuple(map(str, began.rates)) if at_once else ()
        help = Help.AUTOPILOT if turns and began.shows else Help.NONE
        began = self.settings.applied_to(began)
        entry = LunarEntry(began=began, turns=turns, given=len(turns), help=help)
        yield from self.start(entry, "", self._level_for(began))

    def start(self, entry: LunarEntry, name: str, level: Help) -> Steps[None]:
        """Put a flight on show, with its turns flown and this much help in view.

        Nothing changes until the last step, so the flight comes whole or not at all.
        """
        loaded, rules = self._listing_of(entry), entry.began.rules
        program, runtime = tuned(loaded, rules), self.settings.runtime_for(rules)
        machine = yield from self._loader.machine_with(program, runtime)
        log, paper = FlightLog(program.lines), None
        if entry.turns or entry.set_by_hand:
            machine, log, paper = yield from fly_unseen(
                machine, program, entry.turns, entry.set_by_hand
            )
            if not entry.is_flown_by(log):
                raise LanderError(
                    "Its program needs more than its rates, so that flight cannot open"
                )
        self.autosave.update(self.host.machine.program())
        self.loaded, self._loaded_rules = loaded, rules
        self.autosave = ProgramAutosave(self._kept, program)
        self.flight = self._flight_of(entry, name, log, level)
        self._show(machine, program, paper)

    def switch_to(self, settings: Settings, change: Callable[[Rules], Rules]) -> Steps[None]:
        """Start a new game with these settings.

        If the player has changed the program, it stays, and `change` is made to its own rules.
        """
        # This raises LanderError if a new game could not start with these rules.
        tuned(self.listing, settings.rules)
        rules = change(self._loaded_rules) if self.flight.began.program else settings.terms.rules
        before = self.host.machine.program()
        program = retuned(before, self.loaded, self._loaded_rules, rules)
        yield from self._start_again_with(program, rules, settings)
        # The player did not write these changes, so they do not make the program an unsaved one.
        saved = self.autosave.listing
        self.autosave.listing = saved._replace(lines=with_changes(saved.lines, before, program))
        self.autosave.update(program)

    def forget_help(self) -> None:
        """Forget any help that the flight on show has had. An exhibit does so between visitors."""
        self.flight = self._new_flight(self._own_beginning, self.flight.log)

    @property
    def _own_beginning(self) -> Beginning:
        return Beginning(self.settings.terms, listings.unless_usual(self.listing))

    def _listing_of(self, entry: LunarEntry) -> Listing:
        """Return the listing that a flight was flown on, or the usual one for a new flight."""
        began = entry.began
        if began.program:
            return began.program
        if began.on_storers is None:
            return listings.chosen(None)[0] if self._own_beginning.program else self.listing
        # Ours can stand in for Storer's, as it prints the same figures. But its variables have
        # other names, so it cannot if the player set any by hand.
        if began.on_storers and (STORER.installed or not entry.keeps_its_rules):
            return listings.original()
        return listings.bundled()

    def _beginning_of(self, program: Lines) -> Beginning:
        """Return how a flight begins if it is started from the program that is in the machine."""
        listing, rules = own_listing(
            self.autosave.listing_of(program), self.loaded, self._loaded_rules
        )
        return Beginning(Terms(rules), listing)

    def _level_for(self, began: Beginning) -> Help:
        return Help.PREVIEW if began.terms.practice else self.settings.help

    def _new_flight(self, began: Beginning, log: FlightLog) -> CurrentFlight:
        entry = LunarEntry(began=self.settings.applied_to(began))
        return self._flight_of(entry, "", log, self._level_for(began))

    def _flight_of(
        self, entry: LunarEntry, name: str, log: FlightLog, level: Help
    ) -> CurrentFlight:
        if entry.began.on_storers is None:
            on_storers = self.loaded.name == listings.STORERS_NAME
            entry = replace(entry, began=entry.began._replace(on_storers=on_storers))
        terms = entry.began.terms.within(self.settings.terms)
        return CurrentFlight(self.logbook, entry, name, terms, level, log, self._clock)

    def _start_again_with(self, lines: Lines, rules: Rules, settings: Settings) -> Steps[None]:
        """Start a new flight of these lines. The program keeps its file's name and comments."""
        program = Listing("your program", lines, self.loaded.commands)
        machine = yield from self._loader.machine_with(program, settings.runtime_for(rules))
        self.autosave.update(self.host.machine.program())
        self.settings, self._loaded_rules = settings, rules
        self._follow_new_flight(FlightLog(lines))
        self._show(machine, program)

    def _show(self, machine: FocalMachine, program: Listing, paper: str | None = None) -> None:
        """Put a machine on the host, and start it. If it has run already, show its `paper`."""
        if self.host.row:
            self.host.print("\r\n\n")
        self.on_start()
        self.host.replace(machine, program.commands if paper is None else ())
        if not program.commands and self.host.offers_prompt:
            self.host.print(PROMPT)
        self.host.pass_on(paper or "")
        self.is_being_edited, self.is_fresh = False, paper is None

    # Changing the flight on show

    def move_flight(self, settings: Settings) -> Steps[None]:
        """Move the flight to DEC's tape or our interpreter. With none under way, start again."""
        flight, before = self.flight, self.flight.log
        if before.landing or not before.checkpoints:
            yield from self.switch_to(settings, lambda rules: rules)
            return
        if not self.asks_for_rate:
            raise LanderError("A flight can be moved only while it waits for a rate")
        machine, log, _ = yield from self._flown_again(flight.entry, settings)
        if log.results != before.results:
            raise LanderError("This flight would not be the same there, so it goes on here")
        half_typed, self.settings = self.host.number, settings
        converse(machine, half_typed)
        self.host.replace(machine)
        self.host.number = half_typed
        flight.follow(log)

    def _flown_again(self, entry: LunarEntry, settings: Settings) -> Steps[Flown]:
        program = tuned(self._listing_of(entry), entry.began.rules)
        runtime = settings.runtime_for(entry.began.rules)
        machine = yield from self._loader.machine_with(program, runtime)
        return (yield from fly_unseen(machine, program, entry.turns, entry.set_by_hand))

    def go_back_to(self, turn: int) -> None:
        log, old_computer = self.flight.log.back_to(turn), self.computer
        checkpoint = log.checkpoints[-1]
        self.host.replace(checkpoint.machine.copy())
        if self.computer and old_computer:
            self.computer.breakpoints = old_computer.breakpoints
        self.flight.follow(log)
        self.is_being_edited = False
        self.host.print(f"\r\n<<< BACK TO {checkpoint.craft.time:.0f} SECS\r\n{checkpoint.row}")

    # The saved state

    def saved(self) -> FlightOnShow:
        flight = self.flight
        return FlightOnShow(
            flight.entry,
            flight.name,
            flight.level,
            flight.log.progress,
            listings.unless_usual(self.loaded),
            self._loaded_rules,
            self.autosave.file.name,
            self.is_being_edited,
        )

    def restore(self, saved: FlightOnShow, machine: FocalMachine) -> Steps[None]:
        """Follow a machine that a reload has brought back.

        Its earlier turns are flown again out of sight, so that they can still be taken back.
        """
        entry, name, lines = saved.entry, saved.name, machine.program()
        log = FlightLog(lines)
        if saved.progress.checkpoints:
            flown = yield from self._flown_again(entry, self.settings)
            if entry.is_flown_by(flown.log):
                log = flown.log.at(saved.progress)
            else:  # The replay came out differently, so the rest of the flight gets a new entry.
                entry, name = LunarEntry(began=entry.began), ""
        usual = replace(entry, began=entry.began._replace(program=None))
        self.loaded, self._loaded_rules = saved.loaded or self._listing_of(usual), saved.rules
        own = entry.began.program or self.loaded
        self.autosave = ProgramAutosave(self._kept, own._replace(lines=lines))
        self.flight = self._flight_of(entry, name, log, saved.level)
        self.is_being_edited = saved.is_being_edited

    # Following the machine

    def _note_answer(self, number: str | None) -> None:
        self.is_fresh = False
        self.flight.note_answer(number)

    def _read_machine(self) -> None:
        host, machine = self.host, self.host.machine
        # The front panel has stopped the machine, and may let it go on.
        if machine.state is State.HALTED:
            return
        if machine.state is State.COMMAND and self.command_line:
            self.is_being_edited = True
        if machine.state is State.COMMAND and host.program != self.flight.log.program:
            machine.equals_sign = not listings.is_lander(host.program)
            self._follow_new_flight(FlightLog(host.program))
        elif not host.number:
            self._read_flight()

    def _read_flight(self) -> None:
        flight, machine, row = self.flight, self.host.machine, self.host.row
        if flight.log.is_outdated_by(machine):
            self._follow_restart()
        else:
            # A changed program may ask other questions before its first rate, so its variables are
            # kept as if they had been set by hand.
            opens_changed = bool(flight.began.program) and not flight.log.checkpoints
            if news := flight.log.after_reading(
                machine, row, self.is_being_edited or opens_changed
            ):
                flight.follow(news)
        self.is_being_edited &= not self.flight.log.asking

    def _follow_restart(self) -> None:
        """Follow a listing that has started again, because the player typed G, or answered YES."""
        flight, machine = self.flight, self.host.machine
        is_by_hand = self.is_being_edited or bool(flight.began.program)
        if not is_by_hand and self._loaded_rules != self.settings.terms.rules:
            finish(self.new_game())  # The rules of a link or a practice last for only one flight.
            return
        has_old_variables = is_by_hand or bool(flight.entry.set_by_hand)
        self._follow_new_flight(flight.log.started_again(machine, self.host.row, has_old_variables))

    def _follow_new_flight(self, log: FlightLog) -> None:
        self.flight = self._new_flight(self._beginning_of(log.program), log)
