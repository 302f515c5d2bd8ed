"""The controller of the 1969 game. settings.py says how each action starts a flight."""

import datetime
from collections.abc import Callable
from functools import partial

from emulators.focal.arithmetic import Arithmetic
from emulators.machine import CTRL_C, FocalMachine
from emulators.pdp8.computer import Pdp8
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
from lander.controllers.logbook import Help
from lander.controllers.menus import Menu, MenuGroup, MenuItem
from lander.controllers.messages import Message, from_error
from lander.focal.dialects import later_dialect
from lander.focal.listing import Listing, parse_listing
from lander.focal.saved import saved_focal
from lander.host.line import Line
from lander.jobs import Clock, Job, Steps, TimedSteps
from lander.lunar.flight.flight import Flight
from lander.lunar.flight.terms import Practice, Terms
from lander.lunar.formats.links import (
    Challenge,
    checked_name,
    parse_flight_or_challenge,
    the_link_in,
)
from lander.lunar.game import actions, captions, daily, menus, snapshot
from lander.lunar.game.assistant import Assistant
from lander.lunar.game.current_flight import CurrentFlight
from lander.lunar.game.entry import Beginning, LunarEntry, best_in_words, practice_due
from lander.lunar.game.running import LunarGame
from lander.lunar.game.saved import SavedGame
from lander.lunar.game.settings import Settings
from lander.lunar.game.snapshot import LunarSnapshot
from lander.lunar.game.status import from_field, rate_to_burn
from lander.lunar.game.teletypes import Teletypes
from lander.lunar.listing import listings
from lander.lunar.listing.rules import Physics, Rules
from lander.storage.kept import KeptFiles
from lander.storage.originals import FOCAL_TAPE
from lander.storage.store import FileStore
from lander.units import Units


class LunarController(GameController[LunarSnapshot, CurrentFlight, LunarEntry]):
    """The 1969 game with its paper, its instruments, its settings and its help."""

    assistant: Assistant

    def __init__(
        self,
        listing: Listing,
        settings: Settings,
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
        self.game = LunarGame(
            listing, settings, speed=1, offers_prompt=offers_prompt, kept=kept, clock=clock
        )
        self.logbook, self._fetch = self.game.logbook, fetch
        self.teletypes = Teletypes(self.game, baud, line, clock)
        self.teletypes.set_speed(settings.prints_slowly)
        self._terminal = self.teletypes.printer.terminal
        self.assistant = Assistant(self.game, self._terminal, clock)
        self._has_throttle = False
        """Whether the view has a field of its own for the rate."""
        self._link = ""
        self._last_wait = self._moment()
        """The game as it was before its machine last began to run."""

    def forget_visitor(self) -> None:
        """Drop all that an exhibit's last visitor had asked for."""
        self._notice, self._slow_action, self._link = (), None, ""
        self._waiting.clear()
        self.assistant.stop()
        self.logbook.refresh()

    @property
    def flight(self) -> CurrentFlight:
        return self.game.flight

    @property
    def settings(self) -> Settings:
        return self.game.settings

    @property
    def units(self) -> Units:
        return self.flight.terms.units or self.settings.units

    @property
    def players_flight(self) -> Flight | None:
        """The player's latest flight, worked out on its model. It may be from the logbook."""
        if self.flight.entry.is_players:
            return self.flight.status.flight
        last = next(reversed(self.logbook.entries.values()), None)
        return last.flown() if last else None

    def accepts(self, action: Action) -> bool:
        shared = FlightAction | Type | Stop | Save | FetchOriginals
        return isinstance(action, actions.LunarAction | shared)

    def snapshot(self) -> LunarSnapshot:
        flight, game = self.flight, self.game
        flies_ours = game.listing is listings.bundled() and not flight.began.program
        offers_storers = self._fetch and flies_ours and not flight.log.rates
        descent = instruments = None
        flies = self._runs_a_lander and not game.is_being_edited
        if flies and (flight.level > Help.NONE or flight.log.landing or self.assistant.autopilot):
            best = best_in_words(self.logbook, flight.entry, flight.level)
            instruments = snapshot.instruments_of(flight, self.assistant.is_replaying, best)
            descent = snapshot.descent_of(flight, instruments)
        caption = captions.caption(game, self.assistant.words, self._about_taking_back())
        return LunarSnapshot(
            paper=self.teletypes.printer.snapshot(),
            descent=descent,
            instruments=instruments,
            flies=flies,
            forbidden=self._forbidden,
            asks_for_rate=flight.log.asking,
            at_prompt=game.command_line is not None,
            throttle=self._throttle,
            sound=self.settings.sound,
            changed_settings=menus.changes(game, self.teletypes),
            offer=captions.STORERS_LISTING if offers_storers else (),
            link=self._link,
            name_in_link=self._name_in_link,
            about_link=captions.about_sharing(game),
            next_flight=menus.next_flight_item(flight),
            caption=self._with_notices(caption),
            menu=self._menu(),
        )

    def _menu(self) -> Menu:
        flying = [*self._flight_menu(), menus.SHARING, menus.CHALLENGING]
        if self.settings.challenge:
            flying.append(MenuItem("Leave this challenge", actions.LeaveChallenge()))
        more = [menus.machine_item(self.game)]
        if self._store:
            more.append(menus.programs_item(bool(self._fetch)))
        learning = menus.learning_group(self.flight, self.units)
        return MenuGroup("Fly", tuple(flying)), learning, MenuGroup("Experiment", tuple(more))

    def leave(self) -> list[str]:
        return [*self.game.autosave.close(self.game.host.machine.program()), *super().leave()]

    @property
    def _runs_a_lander(self) -> bool:
        return bool(self.flight.log.checkpoints) or listings.is_lander(self.flight.log.program)

    @property
    def _is_under_way(self) -> bool:
        log = self.flight.log
        return log.asking or (not log.checkpoints and not self.game.host.idle)

    @property
    def _is_in_mid_turn(self) -> bool:
        log, terminals = self.flight.log, self.game.host.terminals
        is_queued = self.flight.waiting_rates or any(terminal.keyboard for terminal in terminals)
        return log.asking and (log.answer is not None or bool(is_queued))

    @property
    def _throttle(self) -> str | None:
        return self.flight.throttle if self._has_throttle else None

    @property
    def _typed(self) -> str | None:
        """The rate to preview, if that help is on show. The game takes an empty answer as 0."""
        if self.flight.level < Help.PREVIEW or self.assistant.is_replaying:
            return None
        return self.game.host.number.strip() or from_field(self._throttle or "") or "0"

    # Running

    @property
    def _has_work(self) -> bool:
        host, flight = self.game.host, self.flight
        working = not host.ended and (
            self.assistant.busy or flight.status.has_work(self._typed) or self._has_a_rate_to_type
        )
        is_gliding = flight.glide.shown != self._time_now
        return not host.idle or working or is_gliding or super()._has_work

    @property
    def _has_a_rate_to_type(self) -> bool:
        return bool(self.flight.waiting_rates) and self.game.asks_for_rate and self.game.host.idle

    def _advance(self) -> None:
        host = self.game.host
        if host.step_line():
            self._notice = self._side_effect = ()
            self.assistant.stop()
        if self._has_a_rate_to_type:
            rate = self.flight.waiting_rates.popleft()
            self._terminal.type(f"{BACKSPACE * len(host.number)}{rate}\r")
        if self.flight.is_only_to_watch and not self.assistant.is_replaying:
            self._drop_keys()
        was_running = not host.idle
        if was_running and not host.machine.state.busy:
            self._last_wait = self._moment()
        self.teletypes.set_speed(self.settings.prints_slowly)
        self.teletypes.run_game()
        # Let a new row be drawn before the pilot starts its slow work on that turn.
        row_is_new = was_running and self.flight.status.busy
        if host.idle and not host.ended and not row_is_new:
            self.flight.status.poll(self._typed)
            self.assistant.poll()
        self.flight.glide.move_toward(self._time_now)
        super()._advance()

    def _drop_keys(self) -> None:
        for terminal in self.game.host.terminals:
            if terminal.keyboard:
                self._notice = captions.ONLY_TO_WATCH
            terminal.keyboard.clear()

    @property
    def _time_now(self) -> float:
        return self.flight.log.craft.time if self.flight.log.craft else 0

    # Actions

    def do(self, action: Action) -> None:
        # A proposed rate is only previewed, so it need not wait in the queue of actions.
        if isinstance(action, actions.ProposeRate):
            self._has_throttle, self.flight.throttle = True, action.text
        else:
            super().do(action)

    def _do(self, action: Action) -> Steps[None]:
        if isinstance(action, AskForHint | ToggleAutopilot) and not self._runs_a_lander:
            raise LanderError("That help is for the 1969 game, and this is another program")
        self._link = ""
        if not isinstance(action, Type):
            self._terminal.keyboard.skips_line = False
        stops_autopilot = isinstance(action, Stop) and self.assistant.autopilot
        autosave = self.game.autosave
        yield from super()._do(action)
        # Queued rates are dropped only now, since taking back counts them as a turn under way.
        if isinstance(action, FlightAction | Stop):
            self.flight.waiting_rates.clear()
        if not stops_autopilot:
            yield from self._type(action)
            yield from self._start_a_flight(action)
            yield from self._work_a_switch(action)
            yield from self._open_or_save(action)
            self._share(action)
        if self.game.autosave is not autosave and autosave.file.name:
            self._side_effect = ("Your changed program is in your logbook.",)

    def _type(self, action: Action) -> Steps[None]:
        game, log = self.game, self.flight.log
        match action:
            case Type("\r") if log.landing and game.command_line == "" and game.host.idle:
                yield from game.fly_again()
            case Type(text):
                self._terminal.type(text)
            case Stop():
                self._terminal.type(CTRL_C)
            case actions.NudgeRate(change) if log.asking:
                self.teletypes.nudge(change)
            case actions.Burn(text):
                self.flight.waiting_rates.append(rate_to_burn(text, game.can_read))

    # Starting a flight

    def _start_a_flight(self, action: Action) -> Steps[None]:
        match action:
            case actions.FlyAgain():
                yield from self.game.fly_again()
            case actions.Practise(start):
                yield from self._practise(start)
            case actions.Fly(began, slowly):
                yield from self._begin_flight(began, slowly)
            case actions.OpenLink(text):
                link = parse_flight_or_challenge(the_link_in(text))
                if isinstance(link, Challenge):
                    yield from self._change_challenge(link)
                else:
                    yield from self._begin_flight(Beginning.showing(link))
            case actions.OpenFlight(name):
                yield from self._open_entry(name)
            case actions.OpenChallenge(challenge):
                yield from self._change_challenge(challenge)
            case actions.FlyTodaysChallenge():
                yield from self._change_challenge(daily.challenge_of(datetime.date.today()))
            case actions.LeaveChallenge() if self.settings.challenge:
                yield from self._change_challenge(None)

    def _new_game(self) -> Steps[None]:
        return self.game.new_game()

    def _fly_again(self) -> Steps[None]:
        return self.game.fly_again()

    def _fly(self, entry: LunarEntry, name: str) -> Steps[None]:
        yield from self.game.start(entry, name, entry.help)
        self.teletypes.printer.print_everything()

    def _begin_flight(self, began: Beginning, slowly: bool = False) -> Steps[None]:
        """Start a flight, and fly its given rates at once, or else slowly enough to be watched."""
        yield from self.game.begin(began, at_once=not slowly)
        if slowly:
            self.assistant.replay()
        elif began.rates:
            self.teletypes.printer.print_everything()

    def _practise(self, start: Practice | None) -> Steps[None]:
        """Start a practice under the rules of 1969, for which its opening rates were made."""
        rules = Rules(arithmetic=self.settings.rules.arithmetic)
        start = start or practice_due(self.logbook, self.flight.entry, rules)
        yield from self._begin_flight(Beginning(Terms(rules, start)))

    def _change_challenge(self, challenge: Challenge | None) -> Steps[None]:
        before = self.settings
        self.game.settings = before._replace(challenge=challenge)
        try:
            yield from self.game.new_game()
        except LanderError:  # The listing cannot take the challenge's rules.
            self.game.settings = before
            raise
        if before.challenge not in (None, challenge):
            self._side_effect = (f"You have left the {'other ' if challenge else ''}challenge.",)

    def _go_back_to(self, turn: int) -> None:
        self.game.go_back_to(turn)

    # The switches

    def _work_a_switch(self, action: Action) -> Steps[None]:
        game, chosen, on_show = self.game, self.settings, self.flight.rules_on_show
        switched = partial(chosen.switched, self.flight.terms)
        match action:
            case actions.SetHelp(level):
                game.settings = switched(help=min(level, Help.PREVIEW))
                if self.flight.log.landing:
                    yield from game.fly_again()
                self.flight.show(game.settings.help)
            case actions.ToggleUnits():
                other = Units.IMPERIAL if chosen.units is Units.SI else Units.SI
                game.settings = switched(units=other)
            case actions.TogglePrintSpeed() | actions.ToggleSound() if self.teletypes.line:
                raise LanderError("The serial terminal sets the pace")
            case actions.TogglePrintSpeed():
                game.settings = switched(prints_slowly=not chosen.prints_slowly, sound=False)
            case actions.ToggleSound():
                is_on = not chosen.sound
                game.settings = switched(prints_slowly=is_on, sound=is_on)
            case actions.TogglePhysics():
                physics = Physics.AS_IN_1969 if on_show.physics is Physics.FIXED else Physics.FIXED
                yield from self._change_rules(chosen, lambda old: old._replace(physics=physics))
            case actions.Retune(new):
                yield from self._change_rules(
                    chosen, lambda old: new._replace(variation=old.variation).on(old.arithmetic)
                )
            case actions.Vary(variation):
                yield from self._change_rules(chosen, lambda old: old._replace(variation=variation))
            case actions.ToggleArithmetic():
                on_pdp8 = on_show.arithmetic is Arithmetic.PDP8
                numbers = Arithmetic.IEEE if on_pdp8 else Arithmetic.PDP8
                off_the_tape = chosen._replace(on_tape=False)
                yield from self._change_rules(off_the_tape, lambda old: old.on(numbers))
            case actions.ToggleRuntime():
                yield from self._toggle_runtime()

    def _change_rules(self, chosen: Settings, change: Callable[[Rules], Rules]) -> Steps[None]:
        chosen = chosen.switched(self.flight.terms, rules=change(chosen.rules))
        try:
            yield from self.game.switch_to(chosen, change)
        except LanderError as error:
            raise LanderError(f"the game is not changed: {error}") from None

    def _toggle_runtime(self) -> Steps[None]:
        chosen, flight = self.settings._replace(on_tape=not self.game.computer), self.flight
        # A flight that is over is not moved. A new game starts on the other machine instead, with
        # the rules of a new game.
        starts_anew = flight.log.landing and not flight.began.program
        if (chosen.terms if starts_anew else flight.terms).rules.arithmetic is Arithmetic.PDP8:
            yield from self.game.move_flight(chosen)
        elif flight.log.rates and not flight.log.landing:
            raise LanderError(
                "The PDP-8 has no modern arithmetic, so this flight cannot move there"
            )
        else:
            yield from self._change_rules(chosen, lambda old: old.on(Arithmetic.PDP8))

    # Links and files

    @property
    def _name_in_link(self) -> str:
        """The name to put in a link. Somebody else's flight keeps the name that it came with."""
        link = self.flight.passed_on
        return link.name if link and link.name else self.settings.player

    def _share(self, action: Action) -> None:
        match action:
            case actions.ShareFlight(called):
                name = self._name_in_link if called is None else checked_name(called)
                if not (self.flight.passed_on and self.flight.passed_on.name):
                    self.game.settings = self.settings._replace(player=name)
                self._link = self.flight.link(name).as_text()
            case actions.ShareChallenge() if self.flight.began.program:
                raise LanderError("A link cannot hold a changed program")
            case actions.ShareChallenge(help, called):
                terms = Terms(self.flight.terms.rules, None, help, self.units)
                self._link = Challenge(terms, checked_name(called or "")).as_text()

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

    def _open_program(self, listing: Listing) -> Steps[None]:
        rules = Rules(arithmetic=self.settings.terms.rules.arithmetic)
        yield from self._begin_flight(Beginning(Terms(rules), listing))
        if warning := later_dialect(listing):
            self._notice = (warning,)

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
        if self.game.listing is listings.bundled():
            self.game.listing = listings.original()
            if self.flight.began.program or self.flight.log.rates:
                news = ("The originals are here. ", NewGame(), " loads Storer's program.")
            else:
                self.do(actions.Fly(self.flight.began._replace(shows=None, on_storers=None)))
                news = ("The originals are here, and this is Storer's own program.",)
        self._notice = news

    # The saved state

    def saved(self) -> SavedGame | None:
        if self.in_slow_action:
            return None
        if not self.game.host.machine.state.busy:
            self._last_wait = self._moment()
        machine, saved = self._last_wait
        if isinstance(machine, Pdp8) and self.game.computer:
            machine.breakpoints = self.game.computer.breakpoints
        return saved._replace(
            machine=saved_focal(machine),
            waiting_rates=tuple(self.flight.waiting_rates),
            throttle=self._throttle,
            hint=self.flight.status.hint,
            autopilot=self.assistant.autopilot,
            is_replaying=self.assistant.is_replaying,
        )

    def _moment(self) -> tuple[FocalMachine, SavedGame]:
        """Return a copy of the waiting machine, with the flight, host and paper of that moment."""
        host, paper = self.game.host, self.teletypes.printer.snapshot().recent()
        around_it = SavedGame(self.game.saved(), None, host.saved(self._terminal), paper)
        return host.machine.copy(), around_it

    def resume(self, saved: SavedGame | None) -> None:
        """Restore a saved game, or else print the briefing at once. Actions wait until then."""
        steps = self._resume(saved) if saved else self.teletypes.print_at_once()
        self._slow_action = Job(steps, self._clock)

    def _resume(self, saved: SavedGame) -> Steps[None]:
        game, flight = self.game, saved.flight
        self.teletypes.printer.restore(saved.paper)
        game.host.row = saved.paper.lines[-1] if saved.paper.lines else ""
        if saved.machine and (FOCAL_TAPE.installed or not saved.machine.computer):
            yield from game.restore(flight, machine := saved.machine.restored())
            game.host.restore(machine, saved.host, self._terminal)
        else:
            yield from game.start(flight.entry, flight.name, flight.level)
            yield from self.teletypes.print_at_once()
        if flight.unsaved_program:
            game.autosave.adopt(flight.unsaved_program)
        self._has_throttle, self.flight.throttle = saved.throttle is not None, saved.throttle or ""
        self.flight.waiting_rates.extend(saved.waiting_rates)
        self.flight.status.hint = saved.hint
        self.flight.glide.arrive(self._time_now)
        if saved.is_replaying:
            self.assistant.replay()
        elif saved.autopilot:
            self.assistant.engage()
