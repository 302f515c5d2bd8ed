"""The whole site as one controller. It knows the place on show, and where each action goes."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from lander.app.controller import AppController
from lander.app.pages import GoTo, Page, Place
from lander.calculator.snapshot import CalculatorSnapshot
from lander.controllers.actions import Action
from lander.controllers.menus import Menu
from lander.controllers.printer import TICK_SECONDS
from lander.jobs import Clock, TimedSteps
from lander.lunar.game.actions import ExplainTheBug, FetchOriginals, ProposeRate
from lander.lunar.game.controller import LunarController
from lander.lunar.game.running import Setup
from lander.lunar.game.snapshot import LunarSnapshot
from lander.lunar.listing import listings
from lander.pdp8.snapshot import PanelSnapshot
from lander.storage.originals import STORER
from lander.units import SPEED_UNIT
from lander.web.article import ArticleController, ArticleSnapshot, Explore
from lander.web.bookmark_keeper import BookmarkKeeper
from lander.web.constants import CONSTANTS, RULERS, Constants, Ruler
from lander.web.leds import Leds, leds_of
from lander.web.originals import installed_titles
from lander.web.shared_flights import (
    SharedFlightsAction,
    SharedFlightsController,
    SharedFlightsSnapshot,
    ShowLink,
)
from lander.web.store import BrowserStore
from lander.web.trimming import trim_paper, trim_tape


class Route(StrEnum):
    """What the page can show. A value is the address after the #, and any other address is LINK."""

    GAME = "game"
    BUG = "bug"
    CALCULATOR = "calculator"
    PDP8 = "pdp8"
    CLASS = "class"
    LINK = "link"


_APP_ROUTES = {Page.GAME: Route.GAME, Page.CALCULATOR: Route.CALCULATOR, Page.PANEL: Route.PDP8}


@dataclass(frozen=True)
class Visit(Action):
    """Show what this address calls for: a place, or the flight in a link."""

    fragment: str


@dataclass(frozen=True)
class ReduceMotion(Action):
    """Have the landers jump from turn to turn, or glide again."""

    jumps: bool


class SiteSnapshot(NamedTuple):
    """The place on show, and the snapshot of that place alone."""

    route: Route
    constants: Constants
    ruler: Ruler
    speed_unit: str
    originals: tuple[str, ...]
    """The titles of the originals that are installed."""
    has_originals: bool
    menu: Menu = ()
    game: LunarSnapshot | None = None
    article: ArticleSnapshot | None = None
    calculator: CalculatorSnapshot | None = None
    leds: Leds | None = None
    panel: PanelSnapshot | None = None
    shared: SharedFlightsSnapshot | None = None


class SiteController:
    """Joins the product's controller to the two that only the page has."""

    def __init__(self, store: BrowserStore, is_reload: bool, clock: Clock) -> None:
        self.route, self._clock, self._jumps = Route.GAME, clock, False
        self._originals = installed_titles()
        lunar = LunarController(
            Setup(listings.chosen(None)[0]), store=store, fetch=_already_fetched, clock=clock
        )
        lunar.teletypes.print_briefing_at_once()  # The visitor has already waited for Python.
        self.app = AppController(lunar, store=store, clock=clock)
        self._bookmark = BookmarkKeeper(self.app, store, is_reload)
        self._article: ArticleController | None = None
        self._shared = SharedFlightsController(lambda: lunar.units, store, clock)

    def do(self, action: Action) -> None:
        match action:
            case Visit(fragment):
                self._visit(fragment)
            case ReduceMotion(jumps):
                self._jumps = jumps
            case ExplainTheBug():
                self._visit(Route.BUG)
            case ProposeRate():  # This can arrive after the game is left, and must not reopen it.
                self.app.lunar.do(action)
            case Explore():
                self._open_article().do(action)
            case SharedFlightsAction():
                self._shared.do(action)
            case _:
                self.app.do(action)
                if self.app.page in _APP_ROUTES:
                    self.route = _APP_ROUTES[self.app.page]
                else:  # The article takes the place of the full screen's story and charts.
                    self._visit(Route.BUG)

    def use_originals(self) -> None:
        """Note that an original has been installed, and use Storer's listing if it is there."""
        self._originals = installed_titles()
        if STORER.installed:
            self.app.lunar.do(FetchOriginals())

    def advance(self) -> None:
        self.app.advance()
        if self._jumps:
            game = self.app.calculator if self.route is Route.CALCULATOR else self.app.lunar
            game.flight.glide.arrive()
        if controller := self._page_only_controller:
            controller.advance()
        self._bookmark.update()

    def delay(self) -> float | None:
        """Return the seconds until `advance` should be called again, or None if only after `do`."""
        if self._page_only_controller and self._page_only_controller.busy:
            return 0
        return TICK_SECONDS if self.app.busy else None

    def snapshot(self) -> SiteSnapshot:
        return self.app.lunar.units.spell(self._unspelled_snapshot())

    def _unspelled_snapshot(self) -> SiteSnapshot:
        units = self.app.lunar.units
        site = SiteSnapshot(
            self.route,
            CONSTANTS,
            RULERS[units],
            SPEED_UNIT,
            self._originals,
            len(self._originals) == len(CONSTANTS.sources),
        )
        if self.route is Route.BUG:
            return site._replace(article=self._open_article().snapshot())
        if self.route in (Route.CLASS, Route.LINK):
            return site._replace(shared=self._shared.snapshot())
        content = self.app.controller_of(self.app.page).snapshot()
        site = site._replace(menu=content.menu)
        content = content._replace(menu=())
        if isinstance(content, CalculatorSnapshot):
            leds = leds_of(content.segments, shows_lander=content.burns is not None)
            return site._replace(calculator=content, leds=leds)
        content = content._replace(paper=trim_paper(content.paper))
        if isinstance(content, LunarSnapshot):
            return site._replace(game=content)
        tape = trim_tape(content.tape) if content.tape else None
        return site._replace(panel=content._replace(tape=tape))

    @property
    def _page_only_controller(self) -> ArticleController | SharedFlightsController | None:
        if self.route is Route.BUG:
            return self._open_article()
        return self._shared if self.route in (Route.CLASS, Route.LINK) else None

    def _open_article(self) -> ArticleController:
        lunar = self.app.lunar
        if not self._article or self._article.units is not lunar.units:
            self._article = ArticleController(
                lunar.new_game_setup.listing, lunar.units, self._clock
            )
        return self._article

    def _visit(self, fragment: str) -> None:
        name = fragment.removeprefix("#") or Route.GAME
        self.route = Route(name) if name in list(Route) else Route.LINK
        places = {Route.CALCULATOR: Place.CALCULATOR, Route.PDP8: Place.PDP8}
        self.app.do(GoTo(places.get(self.route, Place.GAME)))
        if self.route is Route.LINK:
            self._shared.do(ShowLink(fragment))
        if self.route is Route.BUG:
            current = self.app.lunar.flight
            self._open_article().set_own_flight(
                None if current.from_story else current.status.flight
            )
        if self.route is Route.CALCULATOR:
            self._bookmark.bring_back_calculator()


def _already_fetched() -> TimedSteps:
    """Stand in for the game's download of the originals, which the page has done already."""
    yield None
