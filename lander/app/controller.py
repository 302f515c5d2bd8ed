"""The whole product as one controller, under both views.

It knows the screen on show and where each action goes, and it keeps the saved state up to date.
"""

import time
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from emulators.pdp8.lamps import Lamps
from lander.app.exhibit import Exhibit, IdleSnapshot
from lander.app.logbook import LogbookController, LogbookSnapshot
from lander.app.migrations import migrate
from lander.app.saved_state import SavedState
from lander.app.screens import CLASS_IN_SI, GoTo, NextPlace, Place, ReduceMotion, Screen, Visit
from lander.calculator import entry as calculator_entry
from lander.calculator.actions import CalculatorAction
from lander.calculator.controller import CalculatorController
from lander.calculator.firmware import Firmware, ours
from lander.calculator.saved import SavedCalculator
from lander.calculator.snapshot import CalculatorSnapshot
from lander.controllers.actions import Action, ShowLogbook, Stop
from lander.controllers.charts import ChartSaver, ChartWriter
from lander.controllers.controller import Controller
from lander.controllers.game import GameController
from lander.controllers.menus import LOGBOOK_ITEM, Menu, MenuGroup, MenuItem
from lander.controllers.printer import TICK_SECONDS
from lander.controllers.stepping import SteppingAction
from lander.focal.listing import Listing
from lander.host.line import Line
from lander.jobs import Clock, TimedSteps
from lander.lunar.bug import actions as bug
from lander.lunar.bug.chart_controller import ComparisonController, ComparisonSnapshot, SavedCharts
from lander.lunar.bug.story_controller import Reading, StoryController, StorySnapshot
from lander.lunar.game.actions import ExplainTheBug, ProposeRate, ToggleRuntime, ToggleUnits
from lander.lunar.game.controller import LunarController
from lander.lunar.game.menus import units_item
from lander.lunar.game.paper_hints import PaperHints
from lander.lunar.game.saved import SavedGame
from lander.lunar.game.settings import Settings
from lander.lunar.game.snapshot import LunarSnapshot
from lander.lunar.league.class_controller import (
    ClassAction,
    ClassController,
    ClassSnapshot,
    SavedClass,
    ShowUnits,
)
from lander.lunar.league.link_controller import LinkController, LinkSnapshot, ShowLink
from lander.lunar.listing import listings
from lander.lunar.listing.rules import Rules
from lander.pdp8.actions import PanelAction, ShowGame
from lander.pdp8.controller import GameHost, PanelController
from lander.pdp8.saved import SavedPanel
from lander.pdp8.snapshot import PanelSnapshot, read_lamps
from lander.storage.originals import FOCAL_TAPE
from lander.storage.store import FileStore, kept_by
from lander.units import Units

EXHIBIT_POLL_SECONDS = 0.4
# If the screen on show does not take an action, it goes to the one named here, or else to the game.
HOME_SCREENS = {
    bug.StoryAction: Screen.STORY,
    bug.ComparisonAction: Screen.CHARTS,
    CalculatorAction: Screen.CALCULATOR,
    PanelAction: Screen.PANEL,
    SteppingAction: Screen.PANEL,
    ShowLogbook: Screen.LOGBOOK,
    ClassAction: Screen.CLASS,
    ShowLink: Screen.LINK,
}
TO_THE_STORY = MenuItem("Tell the story of the 55-year-old bug", ExplainTheBug())

Content = (
    LunarSnapshot
    | StorySnapshot
    | ComparisonSnapshot
    | CalculatorSnapshot
    | PanelSnapshot
    | LogbookSnapshot
    | ClassSnapshot
    | LinkSnapshot
)


class AppSnapshot(NamedTuple):
    """The screen on show, and its own snapshot, with the figures in the player's units."""

    screen: Screen
    content: Content
    menu: Menu
    units: Units
    warning: str
    """Why the player's work is not being kept, or "" if it is."""
    lamps: Lamps | None
    """The lamps of the PDP-8 that runs the game, while the game is on show."""
    idle: IdleSnapshot | None
    """An exhibit's idle screen, which covers the screen while nobody is there."""


class Command(NamedTuple):
    """What the terminal app was started with. It always begins with a new flight."""

    listing: Listing
    options: Mapping[str, Any]
    """The settings that the command line gives. They last for this run, and are not saved."""
    firmware: Firmware | None = None
    baud: int | None = None
    line: Line | None = None
    idle_seconds: float | None = None
    """Giving this makes an exhibit, which resets when it is left for that long."""


class AppController:
    """Joins the controllers. Each but the game's is made when its screen is first shown."""

    def __init__(
        self,
        command: Command | None,
        store: FileStore | None,
        *,
        fetch: Callable[[], TimedSteps] | None = None,
        write_chart: ChartWriter | None = None,
        clock: Clock = time.monotonic,
    ) -> None:
        """With no command, as on the page, the game comes back as it was left."""
        self._store, self._clock, self._reduces_motion = store, clock, False
        self._fetch = fetch
        self._command = command or Command(listings.chosen(None)[0], {})
        listing, options, _, baud, line, idle_seconds = self._command
        self.line = line
        """The real terminal, which talks to whichever machine is in use."""
        self._kept = kept_by(store)
        self._state = SavedState(self._kept)
        migrate(self._kept, self._state)
        saved = self._state.read("settings", Settings) or Settings()
        self._saved_settings = saved._replace(on_tape=saved.on_tape and FOCAL_TAPE.installed)
        self._options = dict(options)
        # An option overrules the saved challenge, which is set aside for this run.
        if saved.is_at_odds_with(options):
            self._options.setdefault("challenge", None)
        self.lunar = LunarController(
            listing,
            self._saved_settings._replace(**self._options),
            baud=baud,
            line=line,
            store=store,
            kept=self._kept,
            fetch=fetch,
            offers_prompt=not idle_seconds,
            clock=clock,
        )
        self._state.start_from("settings", self._saved_settings)
        self._screens_not_to_save = {Screen.GAME} if command else set()
        # The saved calculator runs our own firmware, so one that runs another must not replace it.
        if self._command.firmware:
            self._screens_not_to_save.add(Screen.CALCULATOR)
        if not command:
            self.lunar.resume(self._state.read(Screen.GAME, SavedGame))
        elif not (line or self.lunar.settings.prints_slowly):
            self.lunar.resume(None)  # The first briefing comes at once.
        self._hints = PaperHints(self.lunar.game, clock)
        self._saver = ChartSaver(write_chart, store, lambda: self.lunar.units)
        self.exhibit = (
            Exhibit(self.lunar, self._kept, idle_seconds, clock) if idle_seconds else None
        )
        self._lamps: Lamps | None = None
        self._start_afresh()
        self._forget_class_if_told()

    def _start_afresh(self) -> None:
        self.screen, self._last_bug_screen = Screen.GAME, Screen.STORY
        self._controllers: dict[Screen, Controller[Any]] = {Screen.GAME: self.lunar}

    def controller_of(self, screen: Screen) -> Any:
        if screen not in self._controllers:
            self._controllers[screen] = self._make(screen)
            self._state.start_from(screen, self._controllers[screen].saved())
        return self._controllers[screen]

    def _make(self, screen: Screen) -> Controller[Any]:
        lunar, read, store, clock = self.lunar, self._state.read, self._store, self._clock
        match screen:
            case Screen.GAME:
                return lunar
            case Screen.STORY:
                return StoryController(
                    lunar.game.listing, read(screen, Reading), self._saver, clock
                )
            case Screen.CHARTS:
                charts = read(screen, SavedCharts)
                return ComparisonController(
                    lunar.game.listing,
                    self._rules_for_charts,
                    lambda: lunar.players_flight,
                    charts,
                    self._saver,
                    clock,
                )
            case Screen.CALCULATOR:
                firmware = self._command.firmware
                saved = None if firmware else read(screen, SavedCalculator)
                return CalculatorController(firmware or ours(), saved, store, self._kept, clock)
            case Screen.PANEL:
                # In an exhibit the panel has only its own PDP-8, so that it cannot spoil the game.
                game = GameHost(
                    lunar.game.host,
                    lunar.teletypes.printer,
                    lunar.do,
                    self._fetch,
                    lunar.use_originals,
                )
                return PanelController(
                    None if self.exhibit else game, read(screen, SavedPanel), store, clock
                )
            case Screen.LOGBOOK:
                logbook = calculator_entry.open_logbook(self._kept)
                shown = read(screen, ShowLogbook)
                return LogbookController(lunar.logbook, logbook, self._kept, shown, clock)
            case Screen.CLASS:
                return ClassController(read(screen, SavedClass), self._kept, store, clock)
            case Screen.LINK:
                return LinkController(None, clock)

    @property
    def calculator(self) -> CalculatorController:
        calculator: CalculatorController = self.controller_of(Screen.CALCULATOR)
        return calculator

    @property
    def panel(self) -> PanelController:
        panel: PanelController = self.controller_of(Screen.PANEL)
        return panel

    @property
    def story(self) -> StoryController:
        story: StoryController = self.controller_of(Screen.STORY)
        return story

    def screen_for(self, action: Action) -> Screen:
        """Return the screen that an action would go to."""
        if self._controllers[self.screen].accepts(action):
            return self.screen
        homes = (screen for kind, screen in HOME_SCREENS.items() if isinstance(action, kind))
        return next(homes, Screen.GAME)

    def note_other_tabs(self) -> None:
        """Catch up with other tabs, which may have new flights or have erased a class's names."""
        self.lunar.logbook.refresh()
        self._forget_class_if_told()

    def _forget_class_if_told(self) -> None:
        if self._state.has(Screen.CLASS):
            self.controller_of(Screen.CLASS).forget_if_told()

    def note_touch(self) -> bool:
        """Note a touch of a key or the screen. Return whether it only woke an exhibit."""
        if not self.exhibit:
            return False
        was_idle = self.exhibit.idle
        self.exhibit.note_activity()
        return was_idle

    # Actions

    def do(self, action: Action) -> None:
        self.note_touch()
        match action:
            case GoTo(place):
                self._show(self._last_bug_screen if place is Place.BUG else place.first_screen)
            case NextPlace(steps):
                places = list(Place)
                self.do(GoTo(places[(places.index(self.screen.place) + steps) % len(places)]))
            case Visit(fragment):
                self._visit(fragment)
            case ReduceMotion(jumps):
                self._reduces_motion = jumps
            case ExplainTheBug():
                self._show(Screen.STORY)
            case bug.MoveInStory(chapters) if chapters > 0 and self.story.snapshot().is_last:
                self.do(bug.ShowComparison())
            case bug.FlyChapter():
                if chapter := self.story.snapshot().chapter:
                    self.do(chapter.demonstration)
            case ShowGame() if not self.exhibit:
                self._show_game_on_panel()
            case Stop() if self.screen.place is Place.BUG:
                self.lunar.assistant.stop()
            case ToggleUnits() | ProposeRate():  # These leave the screen on show as it is.
                self.lunar.do(action)
            case _:
                self._pass_on(action)

    def _visit(self, fragment: str) -> None:
        name = fragment.removeprefix("#").rstrip("/").lower() or Screen.GAME
        if name == CLASS_IN_SI:
            self._pass_on(ShowUnits(Units.SI))
        elif name in set(Screen) - {Screen.CHARTS, Screen.LINK}:
            self._show(Screen(name))
        else:
            self._pass_on(ShowLink(fragment))

    def _show(self, screen: Screen) -> None:
        """Put a screen on show, and first give the story or the charts the player's flight."""
        controller, lunar = self.controller_of(screen), self.lunar
        if screen is Screen.STORY and self.screen is not screen:
            self.story.set_own_flight(lunar.players_flight)
        if screen is Screen.CHARTS and self.screen is not screen:
            controller.sync_with_game(self._rules_for_charts)
        if screen.place is Place.BUG:
            self._last_bug_screen = screen
        self.screen = screen

    @property
    def _rules_for_charts(self) -> Rules:
        flight = self.lunar.flight
        return self.lunar.settings.terms.rules if flight.began.from_story else flight.rules_on_show

    def _pass_on(self, action: Action) -> None:
        """Show the screen that takes an action, and give the action to its controller."""
        steps_game = self.screen is Screen.GAME and isinstance(action, SteppingAction)
        if steps_game and self.lunar.game.computer:
            self.panel.do(ShowGame())
        self._show(self.screen_for(action))
        self._controllers[self.screen].do(action)

    def _show_game_on_panel(self) -> None:
        if not self.lunar.game.computer:
            self.lunar.do(ToggleRuntime())
        if self.lunar.game.computer or self.lunar.in_slow_action:
            self._pass_on(ShowGame())
        else:
            # The game's caption says why it could not be moved to the PDP-8.
            self._show(Screen.GAME)

    # Running

    def advance(self) -> None:
        self.work()
        self.save_state()

    def work(self) -> None:
        """Do a slice of work. A view that is in a hurry to draw can leave the saving for later."""
        self._route_line()
        panel_has_game = self.screen is Screen.PANEL and self.panel.shows_game
        self.lunar.game.host.speed = self.panel.speed if panel_has_game else 1
        for controller in self._running:
            controller.advance()
        self._hints.poll()
        computer = self.lunar.game.computer
        self._lamps = read_lamps(computer) if computer and self.screen is Screen.GAME else None
        games = [each for each in self._running if isinstance(each, GameController)]
        for game in games:
            if self._reduces_motion:
                game.flight.glide.arrive()
            if self.exhibit and game.flying_itself:
                self.exhibit.note_activity()
        if self.exhibit and self.exhibit.poll():
            self._start_afresh()

    def _route_line(self) -> None:
        """Give the line to the game or to the panel's own machine, whichever was last on show."""
        game, panel = self.lunar.teletypes, self._controllers.get(Screen.PANEL)
        at_panel = bool(panel and self.panel.line) and self.screen is not Screen.GAME
        if self.screen is Screen.PANEL:
            at_panel = not self.panel.shows_game and not self.exhibit
        if panel and self.panel.line not in (None, self.line if at_panel else None):
            self.panel.connect(None)
        if game.line is not (None if at_panel else self.line):
            game.connect(None)
        taker = self.panel if at_panel else game
        if self.line and not taker.line:
            taker.connect(self.line)
            # The terminal is sent the row that is being printed, so that it has the question.
            printer = self.panel.program.printer if at_panel else game.printer
            printer.print_everything()
            self.line.terminal.print("\r\n" + printer.paper.lines[-1].ljust(printer.paper.column))

    @property
    def busy(self) -> bool:
        return self._hints.busy or any(controller.busy for controller in self._running)

    def delay(self) -> float | None:
        """Return the seconds until `advance` should be called again, or None if only after `do`."""
        if self.busy:
            pauses = (each.PAUSE_SECONDS for each in self._running if each.busy)
            return min(pauses, default=TICK_SECONDS)
        if self.line:
            return self.line.POLL_SECONDS
        return EXHIBIT_POLL_SECONDS if self.exhibit else None

    @property
    def _running(self) -> list[Controller[Any]]:
        """The controllers to advance: the one on show, and any that works out of sight."""
        every = self._controllers.items()
        return [each for screen, each in every if screen is self.screen or each.runs_unseen]

    def snapshot(self) -> AppSnapshot:
        content, units = self._controllers[self.screen].snapshot(), self.lunar.units
        if isinstance(content, ClassSnapshot):
            units = content.units or units
        items: tuple[MenuItem, ...] = () if self.screen is Screen.STORY else (TO_THE_STORY,)
        if self.screen.place is Place.BUG:
            items += (units_item(units),)
        if self.screen not in (Screen.GAME, Screen.CALCULATOR, Screen.LOGBOOK):
            items += (LOGBOOK_ITEM,)
        menu = (*content.menu, MenuGroup("Elsewhere", items))
        idle = self.exhibit.snapshot() if self.exhibit else None
        if self.screen in (Screen.CALCULATOR, Screen.PANEL):  # These have no figures in units.
            return AppSnapshot(self.screen, content, menu, units, self._kept.warning, None, idle)
        shown = AppSnapshot(
            self.screen, content, menu, units, self._kept.warning, self._lamps, idle
        )
        return units.spell(shown)

    # The saved state

    def save_state(self) -> None:
        if self.exhibit:
            return
        chosen = _without_options(self.lunar.settings, self._options, self._saved_settings)
        self._state.write("settings", chosen)
        for screen, controller in self._controllers.items():
            if screen not in self._screens_not_to_save:
                self._state.write(screen, controller.saved())

    def leave(self) -> list[str]:
        """Save what has not been saved yet, and return sentences that say where work is kept."""
        sentences = [words for each in self._controllers.values() for words in each.leave()]
        self.save_state()
        return list(dict.fromkeys(sentences))


def _without_options(chosen: Any, options: Mapping[str, Any], saved: Any) -> Any:
    """Undo the command line's options in the settings, except any that the player has changed."""
    for name, given in options.items():
        now, before = getattr(chosen, name), getattr(saved, name)
        # The player may have changed just one of the rules, so each is undone separately.
        if isinstance(given, Rules):
            chosen = chosen._replace(rules=_without_options(now, given._asdict(), before))
        elif now == given:
            chosen = chosen._replace(**{name: before})
    return chosen
