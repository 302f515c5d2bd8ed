"""The controller of the 1969 game."""

import time
from collections.abc import Callable

from emulators.focal.arithmetic import Arithmetic
from emulators.machine import CTRL_C
from emulators.teletype import BACKSPACE
from lander import LanderError
from lander.controllers.actions import (
    Action,
    AskForHint,
    FlightAction,
    NewGame,
    Save,
    Stop,
    ToggleAutopilot,
    Type,
)
from lander.controllers.game import GameController
from lander.controllers.menus import MenuGroup, kept_files_item
from lander.controllers.messages import Message
from lander.focal.autosave import PROGRAMS
from lander.focal.engines import CpuEngine, InterpreterEngine
from lander.focal.listing import parse_listing
from lander.host.line import Line
from lander.jobs import Clock, Steps, TimedSteps
from lander.lunar.flight.flight import Flight
from lander.lunar.flight.models import is_the_usual_lander
from lander.lunar.formats.links import link_of
from lander.lunar.game import actions, captions, menu, rate_entry, snapshot
from lander.lunar.game.bookmarks import Bookmark
from lander.lunar.game.current_flight import CurrentFlight
from lander.lunar.game.fetching import Fetcher
from lander.lunar.game.flight_starter import FlightStarter
from lander.lunar.game.kept_flights import FLIGHT_FILES
from lander.lunar.game.practice import BestLandings, Scores, Start
from lander.lunar.game.running import LunarGame, Setup
from lander.lunar.game.snapshot import ChangedSetting, LunarSnapshot
from lander.lunar.game.teletypes import FAST_BAUD, Teletypes
from lander.lunar.listing import listings
from lander.lunar.listing.tuning import Physics
from lander.lunar.listing.variations import UNVARIED
from lander.storage.store import FileStore
from lander.units import Units


class LunarController(GameController[LunarSnapshot, CurrentFlight]):
    """The 1969 game with its paper, its instruments, its settings and its help."""

    def __init__(
        self,
        setup: Setup,
        *,
        baud: int | None = None,
        line: Line | None = None,
        store: FileStore | None = None,
        fetch: Callable[[], TimedSteps] | None = None,
        offers_prompt: bool = True,
        clock: Clock = time.monotonic,
        units: Units = Units.IMPERIAL,
    ) -> None:
        """Load the game. Downloads need `fetch`, and saving or opening a file needs a `store`."""
        super().__init__(FLIGHT_FILES, store, clock)
        self.game = LunarGame(setup, speed=1, offers_prompt=offers_prompt, store=store, clock=clock)
        self.teletypes = Teletypes(self.game, baud, line, clock)
        self._terminal = self.teletypes.printer.terminal
        rate_entry.allow_nudges(self.game, self._terminal)
        self._fetcher = Fetcher(fetch, clock) if fetch else None
        self._proposed_rate = ""
        self._starter = FlightStarter(self.game, self._terminal, lambda: self._flight)
        self._first_setup, self._first_units, self.units = setup, units, units
        self._shows_help, self._link = True, ""
        self.last_landing: Flight | None = None
        self.scores = Scores()
        self._flight = self._new_flight()
        self._list_unsaved_programs()
        self.game.on_log = self._follow_log

    def forget_visitor(self) -> None:
        """Put the settings back as they were at the start, and drop all help and all history."""
        self.new_game_setup, self._shows_help = self._first_setup, True
        self.units = self._first_units
        self._flight, self._set_aside, self.last_landing = self._new_flight(), None, None
        self._starter.rival, self._proposed_rate = None, ""
        self._notice, self._slow_action, self._link = (), None, ""
        self._waiting.clear()
        self.scores.mastered.clear()
        self.teletypes.restore_speed()

    @property
    def flight(self) -> CurrentFlight:
        return self._flight

    @property
    def new_game_setup(self) -> Setup:
        return self._starter.setup

    @new_game_setup.setter
    def new_game_setup(self, setup: Setup) -> None:
        self._starter.setup = setup

    @property
    def flying_itself(self) -> bool:
        """Whether turns are being flown for the player, who has only to watch."""
        current = self._flight
        being_given = len(current.log.rates) < current.turns_given and not self.game.host.idle
        return current.assistant.autopilot or being_given

    def bookmark(self) -> Bookmark:
        rival = self._starter.rival
        return self._flight.bookmark()._replace(rival=rival.link.as_text() if rival else "")

    def accepts(self, action: Action) -> bool:
        return isinstance(action, actions.LunarAction | FlightAction | Type | Stop | Save)

    def snapshot(self) -> LunarSnapshot:
        current, paper = self._flight, self.teletypes.printer.snapshot()
        shows_lander = self._runs_a_lander and not self.game.is_being_edited
        best = self.scores.best(current.practice or Start.WHOLE_DESCENT)
        if current.setup.tuning.variation != UNVARIED:
            best = BestLandings(None, None)
        groups = [MenuGroup("Fly", (*self._flight_menu(), menu.SHARING))]
        groups += [menu.learning_group(self.units), menu.EXPERIMENTING]
        if self._store:
            groups.append(menu.programs_group(bool(self._fetcher), self._left_unsaved))
        offers_storers = self._fetcher and self.game.setup.listing is listings.bundled()
        descent = instruments = None
        if shows_lander:
            descent = snapshot.descent_of(current, self._starter.rival_now)
            instruments = snapshot.instruments_of(current, self._shows_help, best)
        return LunarSnapshot(
            paper=paper,
            heading_line=snapshot.heading_line(paper) if current.log.asking else None,
            descent=descent,
            instruments=instruments,
            asks_for_rate=current.log.asking,
            at_prompt=self.game.command_line is not None,
            prints_slowly=self.teletypes.printer.baud != FAST_BAUD,
            changed_settings=self._changed_settings(),
            offer=captions.STORERS_LISTING if offers_storers and not current.log.rates else (),
            link=self._link,
            caption=self._with_notices(self._caption()),
            menu=tuple(groups),
            units=self.units,
        )

    def leave(self) -> list[str]:
        last = self.game.autosave.close_on_leaving(self.game.host.machine.program())
        return [*self.game.kept_notices, *([last] if last else []), *super().leave()]

    @property
    def _runs_a_lander(self) -> bool:
        return listings.is_lander(self.game.log.program) or bool(self.game.log.checkpoints)

    @property
    def _typed(self) -> str:
        return self.game.host.number or self._proposed_rate

    def _caption(self) -> Message:
        return captions.caption(
            self.game,
            self._flight,
            self._shows_help,
            self._about_taking_back(),
            self._starter.rival_now,
        )

    def _changed_settings(self) -> tuple[ChangedSetting, ...]:
        settings, line = menu.changed_settings(self.game), self.teletypes.line
        if self._flight.from_story:
            settings.insert(0, ChangedSetting("a flight from the story"))
        if self._flight.flown_by and len(self._flight.log.rates) <= self._flight.turns_given:
            settings.insert(0, ChangedSetting(f"flown by {self._flight.flown_by}"))
        if rival := self._starter.rival_now:
            settings.insert(0, ChangedSetting(f"against {rival.name}", actions.FlyAgainst()))
        if line:
            settings.append(ChangedSetting(f"serial terminal: {line.state.value}"))
        elif (baud := self.teletypes.printer.baud) != FAST_BAUD:
            settings.append(ChangedSetting(f"{baud} baud", actions.TogglePrintSpeed()))
        if self.units is Units.SI:
            settings.append(ChangedSetting("SI units, but K in lbs/s", actions.ToggleUnits()))
        if not self._shows_help:
            settings.append(ChangedSetting("help hidden", actions.ToggleHelp()))
        return tuple(settings)

    # Running

    @property
    def _has_work(self) -> bool:
        current = self._flight
        working = not self.game.host.ended and (
            current.assistant.busy
            or current.status.has_work(self._typed)
            or self._has_a_rate_to_type
        )
        fetching = bool(self._fetcher and self._fetcher.busy)
        return not self.game.host.idle or working or current.glide.moving or fetching

    @property
    def _has_a_rate_to_type(self) -> bool:
        return bool(self._flight.waiting_rates) and self.game.asks_for_rate and self.game.host.idle

    def _advance(self) -> None:
        if self.teletypes.read_line():
            self._notice = self._side_effect = ()
            self._flight.assistant.stop()
        if self._has_a_rate_to_type:
            rubbing_out = BACKSPACE * len(self.game.host.number)
            self._terminal.type(f"{rubbing_out}{self._flight.waiting_rates.popleft()}\r")
        was_running = not self.game.host.idle
        self.teletypes.run_game()
        current, host = self._flight, self.game.host
        # A row that has just been printed is drawn first, and the pilot's work on it comes after.
        row_is_new = was_running and current.status.busy
        if host.idle and not host.ended and not row_is_new:
            current.status.poll(self._typed)
            current.assistant.poll()
        current.glide.move_toward(current.log.craft.time if current.log.craft else 0)
        if self._fetcher and (news := self._fetcher.poll(self._switch_to_storers_listing)):
            self._notice = news

    def _new_flight(self) -> CurrentFlight:
        return CurrentFlight(self.game, self._terminal, self._store, self._clock)

    def _follow_log(self) -> None:
        if self.game.log.identity is self._flight.log.identity:
            self._flight.follow()
        else:
            self._replace_flight(self._new_flight())
        current = self._flight
        if current.log.landing and current.has_own_turns:
            self._drop_set_aside_flight()
        if current.log.landing and (flight := current.status.flight):
            if not current.from_story:
                self.last_landing = flight
            is_own = flight.length > current.turns_given and not current.assistant.has_typed_rates
            if is_own and is_the_usual_lander(flight.model):
                start = current.practice or Start.WHOLE_DESCENT
                self.scores.add(flight, start, current.assistant.has_hinted)
        current.update_file()

    # Actions

    def do(self, action: Action) -> None:
        # A proposed rate is only previewed, so it need not wait in the queue of actions.
        if isinstance(action, actions.ProposeRate):
            self._proposed_rate = rate_entry.from_field(action.text)
        else:
            super().do(action)

    def _do(self, action: Action) -> Steps[None]:
        if isinstance(action, AskForHint | ToggleAutopilot) and not self._runs_a_lander:
            raise LanderError("There is no flight under way, as this program is no lander")
        self._link = ""
        if isinstance(action, FlightAction | Stop):
            self._flight.waiting_rates.clear()
        stops_autopilot = isinstance(action, Stop) and self._flight.assistant.autopilot
        programs_kept = len(self.game.kept_notices)
        yield from super()._do(action)
        if not stops_autopilot:
            yield from self._do_lunar(action)
        for words in self.game.kept_notices[programs_kept:]:
            self._side_effect = (f"{words}, and the menu opens it.",)
            self._list_unsaved_programs()

    def _list_unsaved_programs(self) -> None:
        self._left_unsaved = kept_files_item(
            "Open a program that I left unsaved...", actions.OpenProgram, PROGRAMS, self._store
        )

    def _do_lunar(self, action: Action) -> Steps[None]:
        game, starter = self.game, self._starter
        match action:
            case Type("\r") if game.log.landing and game.command_line == "" and game.host.idle:
                yield from game.fly_again()
            case Type(text):
                self._terminal.type(text)
            case Stop():
                self._terminal.type(CTRL_C)
            case actions.NudgeRate(change) if game.log.asking:
                self._terminal.type(rate_entry.NUDGE_KEYS.get(change, ""))
            case actions.Burn(text):
                self._flight.waiting_rates.append(rate_entry.to_burn(text, game))
            case actions.FlyAgain():
                yield from starter.fly_again(self.scores.mastered)
            case actions.Practise(start):
                yield from starter.practise(start or self.scores.next_start)
                self._shows_help = True
            case actions.Demonstrate(rates, tuning, arithmetic):
                yield from starter.demonstrate(rates, tuning, arithmetic)
            case actions.ToggleHelp():
                self._shows_help = not self._shows_help
            case actions.ToggleUnits():
                self.units = Units.IMPERIAL if self.units is Units.SI else Units.SI
            case actions.TogglePhysics():
                fixed = game.setup.tuning.physics is Physics.FIXED
                other = Physics.AS_IN_1969 if fixed else Physics.FIXED
                yield from starter.retune(lambda tuning: tuning._replace(physics=other))
            case actions.Retune(chosen):
                yield from starter.retune(
                    lambda tuning: chosen._replace(variation=tuning.variation)
                )
            case actions.Vary(variation):
                yield from starter.retune(lambda tuning: tuning._replace(variation=variation))
            case actions.ShareFlight(pilot):
                self._link = link_of(self._flight.as_modelled(), pilot).as_text()
            case actions.OpenLink(text):
                yield from starter.open_link(text)
            case actions.FlyRatesOf(text):
                yield from starter.fly_rates_of(text)
            case actions.ReplayLink(text):
                yield from starter.replay_link(text)
            case actions.FlyAgainst(text):
                yield from starter.fly_against(text)
            case actions.Resume(bookmark):
                yield from starter.resume(bookmark)
            case actions.ToggleArithmetic():
                on_pdp8 = game.setup.engine.arithmetic is Arithmetic.PDP8
                other_numbers = Arithmetic.IEEE if on_pdp8 else Arithmetic.PDP8
                yield from starter.change_engine(InterpreterEngine(other_numbers))
            case actions.ToggleEngine():
                yield from starter.change_engine(
                    InterpreterEngine() if game.computer else CpuEngine()
                )
            case actions.TogglePrintSpeed():
                self.teletypes.toggle_speed()
            case actions.OpenExample(title):
                if title not in listings.examples():
                    raise LanderError("There is no such example")
                self._notice = yield from starter.open_program(listings.examples()[title])
            case actions.OpenProgram(name):
                listing = parse_listing(self._require_store().read(name), name)
                self._notice = yield from starter.open_program(listing)
            case Save(name):
                self._require_store()
                self._notice = (game.autosave.save(game.host.machine.program(), name),)
            case actions.SavePaper():
                paper = self.teletypes.printer.paper.text.encode("ascii")
                name = self._require_store().save_numbered("lander-paper", ".txt", paper)
                self._notice = (f"The paper is saved as {name}",)
            case actions.FetchOriginals() if self._fetcher:
                self._fetcher.start()
                self._notice = ("Downloading the originals...",)

    def _new_game(self) -> Steps[None]:
        yield from self._starter.new_game()

    def _fly_again(self) -> Steps[None]:
        yield from self.game.fly_again()

    def _go_back_to(self, turn: int) -> None:
        self.game.go_back_to(turn)

    def _bring_back(self, flight: CurrentFlight) -> None:
        self.game.bring_back(flight.setup, flight.log)
        flight.follow()
        if flight.setup.listing is self.new_game_setup.listing and not flight.from_story:
            self.new_game_setup = flight.setup

    def _open_flight(self, data: bytes, name: str) -> Steps[None]:
        yield from self._starter.open_flight(data, name)

    def _switch_to_storers_listing(self) -> Message:
        ours, log = listings.bundled(), self.game.log
        if self.new_game_setup.listing is not ours:
            return ("The originals are here.",)
        self.new_game_setup = self.new_game_setup._replace(listing=listings.original())
        if self.game.setup.listing is ours and listings.is_standard(log.program) and not log.rates:
            self.do(NewGame())
            return ("The originals are here, and this is Storer's own program.",)
        return ("The originals are here. ", NewGame(), " loads Storer's program.")
