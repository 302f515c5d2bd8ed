"""The controller of the 1969 game."""

import datetime
from collections.abc import Callable
from typing import NamedTuple

from emulators.focal.arithmetic import Arithmetic
from emulators.machine import CTRL_C
from emulators.teletype import BACKSPACE
from lander import LanderError
from lander.controllers.actions import (
    Action,
    AskForHint,
    FetchOriginals,
    FlightAction,
    NewGame,
    Save,
    Stop,
    ToggleAutopilot,
    Type,
)
from lander.controllers.game import GameController
from lander.controllers.logbook import Help, LoggedFlight, Marker
from lander.controllers.menus import Menu, MenuGroup, MenuItem
from lander.controllers.messages import Message, from_error
from lander.controllers.printer import Printed
from lander.focal.dialects import later_dialect
from lander.focal.listing import Listing, parse_listing
from lander.focal.runtimes import Runtime
from lander.host.line import Line
from lander.jobs import Clock, Job, Steps, TimedSteps
from lander.lunar.flight.flight import Flight
from lander.lunar.formats.links import (
    Challenge,
    checked_name,
    parse_flight_or_challenge,
    the_link_in,
)
from lander.lunar.game import actions, captions, ladder, settings, snapshot
from lander.lunar.game.assistant import hint_for
from lander.lunar.game.current_flight import CurrentFlight
from lander.lunar.game.entry import Beginning, LunarEntry, Practice, practice_due, softest_in_words
from lander.lunar.game.running import LunarGame, Setup
from lander.lunar.game.settings import Settings
from lander.lunar.game.snapshot import LunarSnapshot
from lander.lunar.game.status import from_field, rate_to_burn
from lander.lunar.game.teletypes import Teletypes
from lander.lunar.listing import listings
from lander.lunar.listing.tuning import Physics, Tuning, tuned
from lander.storage.kept import KeptFiles
from lander.storage.store import FileStore
from lander.units import Units


class SavedGame(NamedTuple):
    """The game's part of the saved state: the flight on show, and all that is seen around it."""

    marker: Marker | None = None
    entry: LunarEntry | None = None
    """The flight on show, if the logbook does not have it."""
    unsaved_program: str = ""
    """The name of the kept file that has the program on show."""
    has_begun: bool = True
    """Whether the program is a lander that has been started."""
    at_prompt: bool = False
    is_being_edited: bool = False
    refused: str = ""
    waiting_rates: tuple[str, ...] = ()
    throttle: str | None = None
    autopilot: bool = False
    is_replaying: bool = False
    has_hint: bool = False
    paper: Printed | None = None


class LunarController(GameController[LunarSnapshot, CurrentFlight, LunarEntry]):
    """The 1969 game with its paper, its instruments, its settings and its help."""

    def __init__(
        self,
        listing: Listing,
        chosen: Settings,
        *,
        baud: int | None,
        line: Line | None,
        store: FileStore | None,
        kept: KeptFiles,
        fetch: Callable[[], TimedSteps] | None,
        offers_prompt: bool,
        clock: Clock,
    ) -> None:
        """Load the game. Downloads need `fetch`, and saving or opening a file needs a `store`."""
        super().__init__(store, clock)
        self.listing, self.settings = listing, chosen
        """What a new game loads, and how."""
        setup = Setup(listing, chosen.tuning, chosen.runtime_for(chosen.arithmetic))
        self.game = LunarGame(setup, speed=1, offers_prompt=offers_prompt, kept=kept, clock=clock)
        self.logbook, self._fetch = self.game.logbook, fetch
        self.teletypes = Teletypes(self.game, baud, line, clock)
        self.teletypes.set_speed(chosen.prints_slowly)
        self._terminal = self.teletypes.printer.terminal
        self._throttle: str | None = None
        self._link = ""
        self.flight = CurrentFlight(self.game, self._terminal, clock)
        self.game.on_log = self._follow_log

    def forget_visitor(self, chosen: Settings) -> None:
        """Go back to these settings, and drop all help and all history. The game must be fresh."""
        self.settings, self._notice, self._slow_action, self._link = chosen, (), None, ""
        self._waiting.clear()
        self.logbook.refresh()
        self.game.logged = LoggedFlight(self.logbook, LunarEntry(began=self._own_beginning))
        self.flight = CurrentFlight(self.game, self._terminal, self._clock)

    @property
    def players_flight(self) -> Flight | None:
        """The flight on show if it is the player's own, or else the last that was, on its model."""
        if self.flight.logged.entry.is_players:
            return self.flight.status.flight
        last = next(reversed(self.logbook.entries.values()), None)
        return last.flown() if last else None

    @property
    def help_shown(self) -> Help:
        return min(self.settings.help, self.flight.most_help)

    @property
    def units(self) -> Units:
        challenge = self.flight.began.challenge
        return Units.SI if challenge and challenge.in_si else self.settings.units

    def accepts(self, action: Action) -> bool:
        shared = FlightAction | Type | Stop | Save | FetchOriginals
        return isinstance(action, actions.LunarAction | shared)

    def snapshot(self) -> LunarSnapshot:
        current, game, shown = self.flight, self.game, self.help_shown
        flies_ours = self.listing is listings.bundled() and not current.began.program
        offers_storers = self._fetch and flies_ours
        descent = instruments = None
        flies = self._runs_a_lander and not game.is_being_edited
        if flies and (shown > Help.NONE or current.log.landing or current.assistant.autopilot):
            softest = softest_in_words(self.logbook, current.logged.entry, shown)
            instruments = snapshot.instruments_of(current, shown, softest)
            descent = snapshot.descent_of(current, instruments)
        caption = captions.caption(game, current, shown, self._about_taking_back())
        return LunarSnapshot(
            paper=self.teletypes.printer.snapshot(),
            descent=descent,
            instruments=instruments,
            flies=flies,
            most_help=current.most_help,
            asks_for_rate=current.log.asking,
            at_prompt=game.command_line is not None,
            throttle=self._throttle,
            sound=self.settings.sound,
            changed_settings=settings.changes(
                game, current, self.settings, self.teletypes, self.listing
            ),
            offer=captions.STORERS_LISTING if offers_storers and not current.log.rates else (),
            link=self._link,
            player=self.settings.player,
            caption=self._with_notices(caption),
            menu=self._menu(),
        )

    def _menu(self) -> Menu:
        flying = [*self._flight_menu(), settings.SHARING, settings.CHALLENGING]
        if self.flight.began.challenge:
            flying.append(MenuItem("Leave this challenge", actions.LeaveChallenge()))
        more = [settings.machine_item(self.game, self.settings)]
        if self._store:
            more.append(settings.programs_item(bool(self._fetch)))
        learning = settings.learning_group(self.settings)
        return MenuGroup("Fly", tuple(flying)), learning, MenuGroup("Experiment", tuple(more))

    def leave(self) -> list[str]:
        return [*self.game.autosave.close(self.game.host.machine.program()), *super().leave()]

    @property
    def _runs_a_lander(self) -> bool:
        return bool(self.game.log.checkpoints) or listings.is_lander(self.game.log.program)

    @property
    def _typed(self) -> str | None:
        """The rate to preview, if that help is on show. The game takes an empty answer as 0."""
        if self.help_shown < Help.PREVIEW or self.flight.assistant.is_replaying:
            return None
        return self.game.host.number.strip() or from_field(self._throttle or "") or "0"

    # Running

    @property
    def _has_work(self) -> bool:
        current = self.flight
        working = not self.game.host.ended and (
            current.assistant.busy
            or current.status.has_work(self._typed)
            or self._has_a_rate_to_type
        )
        is_gliding = current.glide.shown != self._time_now
        return not self.game.host.idle or working or is_gliding or super()._has_work

    @property
    def _has_a_rate_to_type(self) -> bool:
        return bool(self.flight.waiting_rates) and self.game.asks_for_rate and self.game.host.idle

    def _advance(self) -> None:
        if self.game.host.step_line():
            self._notice = self._side_effect = ()
            self.flight.assistant.stop()
        if self._has_a_rate_to_type:
            self.flight.rate_under_way = rate = self.flight.waiting_rates.popleft()
            self._terminal.type(f"{BACKSPACE * len(self.game.host.number)}{rate}\r")
        was_running = not self.game.host.idle
        self.teletypes.set_speed(self.settings.prints_slowly)
        self.teletypes.run_game()
        current, host = self.flight, self.game.host
        # A row that has just been printed is drawn first, and the pilot's work on it comes after.
        row_is_new = was_running and current.status.busy
        if host.idle and not host.ended and not row_is_new:
            current.status.poll(self._typed)
            current.assistant.poll()
        if current.assistant.hinted_rate and self._throttle is not None:
            self._throttle = current.assistant.hinted_rate
        current.assistant.hinted_rate = ""
        current.glide.move_toward(self._time_now)
        super()._advance()

    @property
    def _time_now(self) -> float:
        return self.flight.log.craft.time if self.flight.log.craft else 0

    def _follow_log(self) -> None:
        if self.game.logged is not self.flight.logged:
            self.flight = CurrentFlight(self.game, self._terminal, self._clock)
            self._throttle = None if self._throttle is None else "0"
        elif self.game.log.is_flying_a_turn:
            self.flight.logged.note_help(self.help_shown)
        else:
            self.flight.follow()

    # Actions

    def do(self, action: Action) -> None:
        # A proposed rate is only previewed, so it need not wait in the queue of actions.
        if isinstance(action, actions.ProposeRate):
            self._throttle = action.text
        else:
            super().do(action)

    def _do(self, action: Action) -> Steps[None]:
        if isinstance(action, AskForHint | ToggleAutopilot) and not self._runs_a_lander:
            raise LanderError("There is no flight under way, as this program is no lander")
        self._link = ""
        if not isinstance(action, Type):
            self._terminal.keyboard.skips_line = False
        if isinstance(action, FlightAction | Stop):
            self.flight.waiting_rates.clear()
        stops_autopilot = isinstance(action, Stop) and self.flight.assistant.autopilot
        autosave = self.game.autosave
        yield from super()._do(action)
        if not stops_autopilot:
            yield from self._do_lunar(action)
        if self.game.autosave is not autosave and autosave.file.name:
            self._side_effect = ("Your changed program is in your logbook.",)

    def _do_lunar(self, action: Action) -> Steps[None]:
        game, chosen = self.game, self.settings
        match action:
            case Type("\r") if game.log.landing and game.command_line == "" and game.host.idle:
                yield from self._fly_again()
            case Type(text):
                self._terminal.type(text)
            case Stop():
                self._terminal.type(CTRL_C)
            case actions.NudgeRate(change) if game.log.asking:
                self.teletypes.nudge(change)
            case actions.Burn(text):
                self.flight.waiting_rates.append(rate_to_burn(text, game.can_read))
            case actions.Fly(began, slowly):
                yield from self._begin_flight(began, slowly)
            case actions.OpenLink(text):
                link = parse_flight_or_challenge(the_link_in(text))
                yield from self._begin_flight(Beginning.of_link(link))
            case actions.OpenFlight(name):
                yield from self._open_entry(name)
            case actions.FlyAgain() if not self.flight.began.practice:
                yield from self._fly_again()
            case actions.FlyAgain():
                yield from self._practise()
            case actions.Practise(start):
                yield from self._practise(start)
            case actions.ShareFlight(player):
                if player is not None:
                    self.settings = chosen._replace(player=checked_name(player))
                self._link = self.flight.link(self.settings.player).as_text()
            case actions.ShareChallenge(help):
                began = self.flight.began
                if began.program:
                    raise LanderError("A link cannot hold a changed program")
                in_si = self.units is Units.SI
                self._link = Challenge(began.tuning, began.arithmetic, help, in_si).as_text()
            case actions.FlyTodaysChallenge():
                today = ladder.challenge_of(datetime.date.today())
                yield from self._begin_flight(Beginning.of_link(today))
            case actions.LeaveChallenge():
                yield from self._begin_flight(self._own_beginning)
            case actions.SetHelp(level):
                self.settings = chosen._replace(help=min(level, Help.PREVIEW))
                if game.log.landing:
                    yield from self._fly_again()
                elif game.log.rates:  # A look at the preview counts, even with no turn flown by it.
                    self.flight.logged.note_help(self.help_shown)
            case actions.ToggleUnits() if self.units is not chosen.units:
                raise LanderError("This challenge sets the units")
            case actions.ToggleUnits():
                other = Units.IMPERIAL if chosen.units is Units.SI else Units.SI
                self.settings = chosen._replace(units=other)
            case actions.TogglePrintSpeed() | actions.ToggleSound() if self.teletypes.line:
                raise LanderError("The serial terminal sets the pace")
            case actions.TogglePrintSpeed():
                self.settings = chosen._replace(prints_slowly=not chosen.prints_slowly, sound=False)
            case actions.ToggleSound():
                self.settings = chosen._replace(
                    prints_slowly=not chosen.sound, sound=not chosen.sound
                )
            case actions.TogglePhysics():
                fixed = game.setup.tuning.physics is Physics.FIXED
                physics = Physics.AS_IN_1969 if fixed else Physics.FIXED
                yield from self._start_again(chosen, lambda old: old._replace(physics=physics))
            case actions.Retune(new):
                yield from self._start_again(
                    chosen, lambda old: new._replace(variation=old.variation)
                )
            case actions.Vary(variation):
                yield from self._start_again(chosen, lambda old: old._replace(variation=variation))
            case actions.ToggleArithmetic():
                on_pdp8 = game.setup.runtime.arithmetic is Arithmetic.PDP8
                numbers = Arithmetic.IEEE if on_pdp8 else Arithmetic.PDP8
                yield from self._start_again(chosen._replace(arithmetic=numbers, on_tape=False))
            case actions.ToggleRuntime():
                yield from self._toggle_runtime()
            case _:
                yield from self._open_or_save(action)

    def _open_or_save(self, action: Action) -> Steps[None]:
        match action:
            case actions.OpenExample(title):
                if title not in listings.examples():
                    raise LanderError("There is no such example")
                yield from self._open_program(listings.examples()[title])
            case actions.OpenProgram(name):
                yield from self._open_program(parse_listing(self._require_store().read(name), name))
            case actions.OpenUnsaved(name):
                data = self._read_kept(name)
                yield from self._open_program(parse_listing(data, "your program"))
                self.game.autosave.adopt(name, data)
            case Save(name):
                program = self.game.host.machine.program()
                self._notice = (self.game.autosave.save(program, self._require_store(), name),)
            case actions.SavePaper():
                paper = self.teletypes.printer.paper.text.encode("ascii")
                name = self._require_store().save_numbered("lander-paper", ".txt", paper)
                self._notice = (f"The paper is saved as {name}",)
            case FetchOriginals() if self._fetch:
                if not super()._has_work:
                    self._job = Job(self._download(self._fetch), self._clock)
                self._notice = ("Downloading the originals...",)

    # Starting a flight

    @property
    def _own_beginning(self) -> Beginning:
        program = listings.unless_usual(self.listing)
        return Beginning(self.settings.tuning, self.settings.arithmetic, program)

    @property
    def _usual_listing(self) -> Listing:
        """The listing for a flight that has no program of its own: Storer's, or ours."""
        return listings.chosen(None)[0] if self._own_beginning.program else self.listing

    def _fly(self, logged: LoggedFlight[LunarEntry]) -> Steps[None]:
        began = logged.entry.began
        runtime = self.settings.runtime_for(began.arithmetic)
        if logged.entry.set_by_hand:  # Only the interpreter's variables can be set from outside.
            runtime = Runtime(began.arithmetic)
        setup = Setup(began.program or self._usual_listing, began.tuning, runtime)
        yield from self.game.start(setup, logged)
        if logged.entry.turns:
            self.teletypes.printer.print_everything()

    def _begin_flight(self, began: Beginning, slowly: bool = False) -> Steps[None]:
        """Start a flight, and fly its given rates at once, or else slowly enough to be watched."""
        turns = () if slowly else tuple(map(str, began.rates))
        help = Help.AUTOPILOT if turns and not began.practice else Help.NONE
        entry = LunarEntry(began=began, turns=turns, given=len(turns), help=help)
        yield from self._fly(LoggedFlight(self.logbook, entry))
        if slowly:
            self.flight.assistant.replay()

    def _new_game(self) -> Steps[None]:
        challenge = self.flight.began.challenge
        yield from self._begin_flight(
            Beginning.of_link(challenge) if challenge else self._own_beginning
        )

    def _fly_again(self) -> Steps[None]:
        began = self.flight.began
        if began.program:
            yield from self.game.fly_again()  # This keeps the program's comments and its file.
        elif began.from_story or began.challenge:
            yield from self._new_game()
        else:
            yield from self._begin_flight(
                Beginning(began.tuning, began.arithmetic, rival=began.rival)
            )

    def _practise(self, start: Practice | None = None) -> Steps[None]:
        start = start or practice_due(self.logbook, self.flight.logged.entry)
        arithmetic = self.settings.arithmetic
        yield from self._begin_flight(
            Beginning(arithmetic=arithmetic, rates=start.rates, practice=start)
        )
        self.settings = self.settings._replace(help=Help.PREVIEW)

    def _go_back_to(self, turn: int) -> None:
        self.game.go_back_to(turn)

    def _open_program(self, listing: Listing) -> Steps[None]:
        yield from self._begin_flight(
            Beginning(arithmetic=self.settings.arithmetic, program=listing)
        )
        if warning := later_dialect(listing):
            self._notice = (warning,)

    def _start_again(
        self, chosen: Settings, change: Callable[[Tuning], Tuning] = lambda old: old
    ) -> Steps[None]:
        """Take new settings and start a flight with them. The player's own program stays."""
        tuning = self.game.setup.tuning if self.flight.began.program else chosen.tuning
        chosen = chosen._replace(tuning=change(chosen.tuning))
        try:
            tuned(self.listing, chosen.tuning)  # A new game must still be able to start.
            yield from self.game.retune(change(tuning), chosen.runtime_for(chosen.arithmetic))
        except LanderError as error:
            raise LanderError(f"the game is not changed: {error}") from None
        self.settings = chosen

    def _toggle_runtime(self) -> Steps[None]:
        chosen = self.settings._replace(on_tape=not self.game.computer, arithmetic=Arithmetic.PDP8)
        if self.game.log.asking and self.flight.began.arithmetic is Arithmetic.PDP8:
            yield from self.game.move_flight_to(chosen.runtime_for(Arithmetic.PDP8))
            self.settings = chosen
        else:
            yield from self._start_again(chosen)

    # The originals

    def _download(self, fetch: Callable[[], TimedSteps]) -> TimedSteps:
        try:
            yield from fetch()
            self.use_originals()
        except LanderError as error:
            self._notice = (*from_error(error), " The game goes on.")

    def use_originals(self) -> None:
        """Have new flights use Storer's listing in place of ours, now that it is installed."""
        news: Message = ("The originals are here.",)
        if self.listing is listings.bundled():
            self.listing = listings.original()
            if self.flight.began.program or self.flight.log.rates:
                news = ("The originals are here. ", NewGame(), " loads Storer's program.")
            else:
                self.do(actions.FlyAgain())
                news = ("The originals are here, and this is Storer's own program.",)
        self._notice = news

    # The saved state

    def saved(self) -> SavedGame | None:
        if self.in_slow_action:
            return None
        game, current = self.game, self.flight
        logged, assistant = current.logged, current.assistant
        return SavedGame(
            logged.marker,
            None if logged.marker else logged.entry,
            game.autosave.file.name,
            has_begun=bool(game.log.checkpoints) or (self._runs_a_lander and not game.host.idle),
            at_prompt=game.command_line is not None and game.host.idle,
            is_being_edited=game.is_being_edited,
            refused=str(current.log.refused or ""),  # A number beyond reading is noted as 0.
            waiting_rates=tuple(filter(None, (current.rate_under_way, *current.waiting_rates))),
            throttle=self._throttle,
            autopilot=assistant.autopilot,
            is_replaying=assistant.is_replaying,
            has_hint=bool(current.status.hint),
            paper=self.teletypes.printer.snapshot().recent() if game.host.idle else None,
        )

    def resume(self, saved: SavedGame) -> None:
        """Come back to what was on show before a reload. Later actions wait for this."""
        self._slow_action = Job(self._resume(saved), self._clock)

    def _resume(self, saved: SavedGame) -> Steps[None]:
        game = self.game
        if logged := LoggedFlight.resumed(self.logbook, saved.marker, saved.entry):
            yield from self._fly(logged)
        if saved.unsaved_program:
            game.autosave.adopt(saved.unsaved_program)
        if saved.has_begun:
            yield from self.teletypes.type_at_once(saved.refused and f"{saved.refused}\r")
        if saved.at_prompt and not (game.host.idle and game.command_line is not None):
            yield from self.teletypes.type_at_once(CTRL_C)
        if saved.paper:
            self.teletypes.printer.print_everything()
            self.teletypes.printer.restore(saved.paper)
        if saved.paper and not game.host.idle:  # A program that is no lander starts again.
            game.host.print("\r\n\n")
        game.is_being_edited = saved.is_being_edited and not game.log.asking
        self._throttle = saved.throttle
        self.flight.waiting_rates.extend(saved.waiting_rates)
        self.flight.glide.arrive(self._time_now)
        if saved.is_replaying:
            self.flight.assistant.replay()
        elif saved.autopilot:
            self.flight.assistant.engage()
        elif saved.has_hint:
            _, self.flight.status.hint = yield from hint_for(self.flight.status)
