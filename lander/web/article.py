"""The controller of the article about the fault: the cliff to explore, and then the whole story."""

from dataclasses import dataclass
from typing import NamedTuple

from lander.controllers.actions import Action
from lander.controllers.controller import Controller
from lander.focal.listing import Listing
from lander.jobs import Clock, Job, Steps
from lander.lunar.bug.equations import EQUATIONS, Equation
from lander.lunar.bug.faulty_line import MarkedLine, listing_with_the_fault
from lander.lunar.bug.story import MISSING_TWO_STEP, Step, Story, own_dip
from lander.lunar.flight.flight import Flight
from lander.lunar.game.actions import Demonstrate, Vary
from lander.lunar.listing.variations import PRESETS
from lander.units import Units
from lander.web.explorer import FIRST_NOTCH, NOTCHES, Cliff, Exploration
from lander.web.plots import Plot, plot_of


@dataclass(frozen=True)
class Explore(Action):
    """Move the rate to a notch, put the 2 back or take it away, or choose one of the presets."""

    notch: int | None = None
    fixed: bool | None = None
    preset: int | None = None


class Chapter(NamedTuple):
    """One step of the story, with the action that flies it on the real game."""

    title: str
    words: str
    plot: Plot
    line: MarkedLine | None
    equations: tuple[Equation, ...]
    demonstration: Demonstrate


class OtherLander(NamedTuple):
    """A preset, with the action that starts a game of it."""

    name: str
    words: str
    start: Vary


class ArticleSnapshot(NamedTuple):
    """All that the page shows of the bug. The chapters come as they are worked out."""

    exploration: Exploration | None
    preset: int
    own_flight: Chapter | None
    chapters: tuple[Chapter, ...]
    landers: tuple[OtherLander, ...]


class ArticleController(Controller[ArticleSnapshot]):
    """Works out the cliff first, and then the story, so that the top of the page is soon ready."""

    def __init__(self, listing: Listing, units: Units, clock: Clock) -> None:
        super().__init__(None, clock)
        self._listing, self.units = listing_with_the_fault(listing), units
        self._notch, self._fixed, self._preset = FIRST_NOTCH, False, 0
        self._landers = tuple(
            OtherLander(each.name, each.words, Vary(each.variation)) for each in PRESETS
        )
        self._cliffs: dict[int, Cliff] = {}
        self._exploration: Exploration | None = None
        self._own_flight: Chapter | None = None
        self._chapters: tuple[Chapter, ...] = ()
        self._exploring = Job(self._explore(), clock)
        self._telling = Job(self._tell(), clock)

    def set_own_flight(self, flight: Flight | None) -> None:
        """Tell of the reader's own flight first, if it went through the Moon."""
        step = own_dip(flight) if flight else None
        self._own_flight = _chapter_of(step, self.units) if step else None

    def accepts(self, action: Action) -> bool:
        return isinstance(action, Explore)

    def snapshot(self) -> ArticleSnapshot:
        return ArticleSnapshot(
            self._exploration, self._preset, self._own_flight, self._chapters, self._landers
        )

    @property
    def _has_work(self) -> bool:
        return not (self._exploring.done and self._telling.done)

    def _advance(self) -> None:
        if self._exploring.done:
            self._telling.poll()
        else:
            self._exploring.poll()

    def _do(self, action: Action) -> None:
        assert isinstance(action, Explore)
        if action.notch is not None:
            self._notch = min(max(action.notch, 0), NOTCHES)
        if action.fixed is not None:
            self._fixed = action.fixed
        if action.preset is not None:
            self._preset = action.preset % len(PRESETS)
        self._exploring = Job(self._explore(), self._clock)

    def _explore(self) -> Steps[None]:
        if self._preset not in self._cliffs:
            cliff = Cliff(PRESETS[self._preset].variation, self.units)
            yield from cliff.fly_all()
            self._cliffs[self._preset] = cliff
        cliff = self._cliffs[self._preset]
        self._exploration = cliff.explore(self._notch, self._fixed, self._listing)

    def _tell(self) -> Steps[None]:
        story = Story(self._listing)
        for number in range(len(story)):
            step = yield from story.step(number)
            yield
            equations = EQUATIONS if number == MISSING_TWO_STEP else ()
            self._chapters += (_chapter_of(step, self.units, equations),)
            yield


def _chapter_of(step: Step, units: Units, equations: tuple[Equation, ...] = ()) -> Chapter:
    plot = plot_of(units.spell(step.chart))
    return Chapter(step.title, step.words, plot, step.line, equations, step.demonstration())
