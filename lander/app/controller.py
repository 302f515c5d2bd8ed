"""The whole product as one controller. It knows the page on show, and where each action goes.

Only the game is needed at the start, so each other controller is imported when it is first shown.
"""

from __future__ import annotations

import time
from typing import TYPE_CHECKING, Any, NamedTuple

from lander.app.pages import GoTo, NextPlace, Page, Place
from lander.calculator.actions import CalculatorAction
from lander.controllers.actions import Action, Stop
from lander.controllers.controller import Controller
from lander.controllers.menus import Menu, MenuGroup, MenuItem
from lander.controllers.printer import TICK_SECONDS
from lander.controllers.stepping import SteppingAction
from lander.jobs import Clock
from lander.lunar.bug.actions import THE_TWO_CHARTS, ComparisonAction, ShowComparison
from lander.lunar.bug.story_actions import StoryAction, TryStep, TurnPage
from lander.lunar.flight.flight import Flight
from lander.lunar.game.actions import ExplainTheBug, ToggleEngine, ToggleUnits
from lander.lunar.game.controller import LunarController
from lander.lunar.game.menu import units_item
from lander.lunar.game.snapshot import LunarSnapshot
from lander.lunar.listing.tuning import Tuning, tuning_of
from lander.pdp8.actions import PanelAction, ShowGame
from lander.pdp8.snapshot import Lamps, PanelSnapshot, read_lamps
from lander.storage.store import FileStore

if TYPE_CHECKING:
    from lander.app.exhibit import Exhibit, IdleSnapshot
    from lander.calculator.controller import CalculatorController
    from lander.calculator.firmware import Firmware
    from lander.calculator.snapshot import CalculatorSnapshot
    from lander.charts.chart import Chart
    from lander.controllers.charts import ChartWriter
    from lander.lunar.bug.chart_controller import ComparisonController, ComparisonSnapshot
    from lander.lunar.bug.story_controller import StoryController, StorySnapshot
    from lander.pdp8.controller import PanelController

LINE_POLL_SECONDS, EXHIBIT_POLL_SECONDS = 0.05, 0.4
# If the page on show does not take an action, it goes to the page named here, or else to the game.
HOME_PAGES = {
    StoryAction: Page.STORY,
    ComparisonAction: Page.CHARTS,
    CalculatorAction: Page.CALCULATOR,
    PanelAction: Page.PANEL,
    SteppingAction: Page.PANEL,
}
TO_THE_STORY = MenuItem("Tell the story of the 55-year-old bug", ExplainTheBug())


class AppSnapshot(NamedTuple):
    """The page on show, and that page's own snapshot."""

    page: Page
    content: LunarSnapshot | StorySnapshot | ComparisonSnapshot | CalculatorSnapshot | PanelSnapshot
    menu: Menu
    lamps: Lamps | None
    """The lamps of the PDP-8 that runs the game, while the game is on show."""
    idle: IdleSnapshot | None
    """An exhibit's idle screen, which covers the page while nobody is there."""


class _SpellingWriter:
    """A ChartWriter that first puts the chart into the player's units."""

    def __init__(self, writer: ChartWriter, lunar: LunarController) -> None:
        self._writer, self._lunar = writer, lunar
        self.suggested_name = writer.suggested_name

    def contents(self, chart: Chart, title: str, name: str) -> bytes:
        spell = self._lunar.units.spell
        return self._writer.contents(spell(chart), spell(title), name)


class AppController:
    """Joins the five controllers. Each but the game's is made when its page is first shown."""

    def __init__(
        self,
        lunar: LunarController,
        *,
        firmware: Firmware | None = None,
        store: FileStore | None = None,
        write_chart: ChartWriter | None = None,
        idle_seconds: float | None = None,
        clock: Clock = time.monotonic,
    ) -> None:
        """Giving `idle_seconds` makes an exhibit, which resets when it is left for that long."""
        self.lunar, self._firmware = lunar, firmware
        self._store, self._clock = store, clock
        self._write_chart = _SpellingWriter(write_chart, lunar) if write_chart else None
        self.exhibit: Exhibit | None = None
        if idle_seconds:
            from lander.app import exhibit

            self.exhibit = exhibit.Exhibit(lunar, idle_seconds, clock)
        self._lamps: Lamps | None = None
        self._start_afresh()

    def _start_afresh(self) -> None:
        self.page, self._last_bug_page = Page.GAME, Page.STORY
        self._calculator: CalculatorController | None = None
        self._panel: PanelController | None = None
        self._story: StoryController | None = None
        self._charts: ComparisonController | None = None

    @property
    def calculator(self) -> CalculatorController:
        if not self._calculator:
            from lander.calculator.controller import CalculatorController
            from lander.calculator.firmware import ours

            self._calculator = CalculatorController(
                self._firmware or ours(), self._store, self._clock
            )
        return self._calculator

    @property
    def panel(self) -> PanelController:
        if not self._panel:
            from lander.pdp8.controller import GameHost, PanelController

            game = GameHost(self.lunar.game.host, self.lunar.teletypes.printer, self.lunar.do)
            # In an exhibit the panel has only its own PDP-8, so that it cannot spoil the game.
            self._panel = PanelController(None if self.exhibit else game, self._store, self._clock)
        return self._panel

    @property
    def story(self) -> StoryController:
        if not self._story:
            from lander.lunar.bug.story_controller import StoryController

            listing = self.lunar.new_game_setup.listing
            self._story = StoryController(listing, self._store, self._write_chart, self._clock)
        return self._story

    @property
    def charts(self) -> ComparisonController:
        if not self._charts:
            from lander.lunar.bug.chart_controller import ComparisonController

            self._charts = ComparisonController(
                self.lunar.new_game_setup.listing,
                self._players_flight,
                self._store,
                self._write_chart,
                self._clock,
            )
        return self._charts

    def controller_of(self, page: Page) -> Controller[Any]:
        match page:
            case Page.GAME:
                return self.lunar
            case Page.STORY:
                return self.story
            case Page.CHARTS:
                return self.charts
            case Page.CALCULATOR:
                return self.calculator
            case Page.PANEL:
                return self.panel

    def page_for(self, action: Action) -> Page:
        """Return the page that an action would go to."""
        if self.controller_of(self.page).accepts(action):
            return self.page
        for kind, page in HOME_PAGES.items():
            if isinstance(action, kind):
                return page
        return Page.GAME

    def note_touch(self) -> bool:
        """Note a touch of a key or the screen. Return whether it only woke an exhibit."""
        if not self.exhibit:
            return False
        was_idle = self.exhibit.idle
        self.exhibit.note_activity()
        return was_idle

    def do(self, action: Action) -> None:
        self.note_touch()
        match action:
            case GoTo(place):
                self._show(self._last_bug_page if place is Place.BUG else place.first_page)
            case NextPlace(steps):
                places = list(Place)
                self.do(GoTo(places[(places.index(self.page.place) + steps) % len(places)]))
            case ExplainTheBug():
                self._show(Page.STORY)
            case TurnPage(steps) if steps > 0 and self.story.at_last_step:
                self.do(ShowComparison())
            case TryStep():
                if demonstration := self.story.demonstration:
                    self.do(demonstration)
            case ShowGame() if not self.exhibit:
                self._show_game_on_panel()
            case Stop() if self.page.place is Place.BUG:
                self.lunar.flight.assistant.stop()
            case ToggleUnits() if self.page.place is Place.BUG:
                self.lunar.do(action)
            case _:
                self._pass_on(action)

    def advance(self) -> None:
        panel_has_game = self.page is Page.PANEL and self.panel.shows_game
        self.lunar.game.host.speed = self.panel.speed if panel_has_game else 1
        for controller in self._running:
            controller.advance()
        computer = self.lunar.game.computer
        self._lamps = read_lamps(computer) if computer and self.page is Page.GAME else None
        if self.exhibit:
            calculator_flies = self._calculator in self._running and self.calculator.flying_itself
            if self.lunar.flying_itself or calculator_flies:
                self.exhibit.note_activity()
            if self.exhibit.poll():
                self._start_afresh()

    @property
    def busy(self) -> bool:
        printing_hint = bool(self.exhibit and self.exhibit.busy)
        return printing_hint or any(controller.busy for controller in self._running)

    def delay(self) -> float | None:
        """Return the seconds until `advance` should be called again, or None if only after `do`."""
        if self.busy:
            return TICK_SECONDS
        if self.lunar.teletypes.line:
            return LINE_POLL_SECONDS
        return EXHIBIT_POLL_SECONDS if self.exhibit else None

    def snapshot(self) -> AppSnapshot:
        content = self.controller_of(self.page).snapshot()
        items: tuple[MenuItem, ...] = THE_TWO_CHARTS if self.page is Page.STORY else (TO_THE_STORY,)
        if self.page.place is Place.BUG:
            items += (units_item(self.lunar.units),)
        menu = (*content.menu, MenuGroup("The bug", items))
        idle = self.exhibit.snapshot() if self.exhibit else None
        return self.lunar.units.spell(AppSnapshot(self.page, content, menu, self._lamps, idle))

    def leave(self) -> list[str]:
        """Keep all unsaved work for good, and return a sentence for each file that holds some."""
        return [words for controller in self._controllers_made for words in controller.leave()]

    @property
    def _controllers_made(self) -> list[Controller[Any]]:
        every = (self.lunar, self._story, self._charts, self._calculator, self._panel)
        return [controller for controller in every if controller]

    @property
    def _running(self) -> list[Controller[Any]]:
        """The controllers to advance: the one on show, the games, and any in a slow action."""
        wanted = [self.controller_of(self.page), self.lunar]
        # An open chip is always busy, so it runs only while it is on show.
        if self._calculator and not self._calculator.chip_is_open:
            wanted.append(self._calculator)
        return [each for each in self._controllers_made if each in wanted or each.in_slow_action]

    def _show(self, page: Page) -> None:
        """Put a page on show, and first give the story or the charts the game's latest flight."""
        current = self.lunar.flight
        if page is Page.STORY and not current.from_story:
            met_the_bug = current.status.path and current.status.path.dips()
            self.story.set_own_flight(current.status.flight if met_the_bug else None)
        if page is Page.CHARTS and self.page is not Page.CHARTS:
            tuning = tuning_of(self.lunar.game.log.program) or Tuning()
            if self.lunar.flight.from_story:  # The charts' examples are not for the story's lander.
                tuning = tuning._replace(variation=self.lunar.new_game_setup.tuning.variation)
            self.charts.sync_with_game(tuning, self.lunar.last_landing)
        if page.place is Place.BUG:
            self._last_bug_page = page
        self.page = page

    def _pass_on(self, action: Action) -> None:
        """Show the page that takes an action, and give the action to its controller."""
        if (
            isinstance(action, SteppingAction)
            and self.page is Page.GAME
            and self.lunar.game.computer
        ):
            self.panel.do(ShowGame())
        self._show(self.page_for(action))
        self.controller_of(self.page).do(action)

    def _show_game_on_panel(self) -> None:
        if not self.lunar.game.computer:
            self.lunar.do(ToggleEngine())
        if self.lunar.game.computer or self.lunar.in_slow_action:
            self._pass_on(ShowGame())
        else:
            self._show(Page.GAME)  # Its caption says why the game could not be moved.

    def _players_flight(self) -> Flight | None:
        """Return the current flight if it has a turn, and otherwise the last landing."""
        flight = self.lunar.flight.status.flight
        return flight if flight and flight.rates else self.lunar.last_landing
