"""The controller of the story: which step is on show."""

import time
from typing import NamedTuple

from lander.charts.chart import Chart
from lander.controllers.actions import Action, Save
from lander.controllers.charts import ChartWriter, save_chart, save_item
from lander.controllers.controller import Controller
from lander.controllers.menus import Menu, MenuGroup, MenuItem
from lander.controllers.messages import Message
from lander.focal.listing import Listing
from lander.jobs import Clock, Job, Steps
from lander.lunar.bug.actions import ShowComparison, ShowSweep
from lander.lunar.bug.equations import EQUATIONS, Equation
from lander.lunar.bug.faulty_line import MarkedLine
from lander.lunar.bug.story import MISSING_TWO_STEP, Step, Story, own_dip
from lander.lunar.bug.story_actions import StoryAction, ToggleMathematics, TryStep, TurnPage
from lander.lunar.flight.flight import Flight
from lander.lunar.game.actions import Demonstrate
from lander.storage.store import FileStore


class StorySnapshot(NamedTuple):
    """All that a view shows of the story. It has either a chart or equations."""

    heading: str
    words: str = ""
    chart: Chart | None = None
    line: MarkedLine | None = None
    equations: tuple[Equation, ...] = ()
    is_first: bool = True
    is_last: bool = False
    offers_mathematics: bool = False
    caption: Message = ()
    menu: Menu = ()


class StoryController(Controller[StorySnapshot]):
    """Tells the story a step at a time, and works each step out when it is first reached."""

    def __init__(
        self,
        listing: Listing,
        store: FileStore | None = None,
        write_chart: ChartWriter | None = None,
        clock: Clock = time.monotonic,
    ) -> None:
        super().__init__(store, clock)
        self._write_chart = write_chart
        self._story = Story(listing)
        self._number, self._in_mathematics = 0, False
        self._own_flight: Flight | None = None
        self._own_step: Step | None = None
        self._step: Step | None = None
        self._turn_to(0)

    def set_own_flight(self, flight: Flight | None) -> None:
        """Put the reader's flight through the Moon before the first step, or take it away."""
        if flight is not self._own_flight:
            self._own_flight = flight
            self._own_step = own_dip(flight) if flight else None
            if self._own_step or self._number < 0:
                self._turn_to(self._first)

    @property
    def _first(self) -> int:
        """The number of the first step. The reader's own flight, if there is one, is step -1."""
        return -1 if self._own_step else 0

    @property
    def at_last_step(self) -> bool:
        return self._number == len(self._story) - 1 and not self._in_mathematics

    @property
    def demonstration(self) -> Demonstrate | None:
        """The action that makes the game fly the step on show."""
        return self._step.demonstration() if self._step else None

    def accepts(self, action: Action) -> bool:
        return isinstance(action, StoryAction | Save)

    def snapshot(self) -> StorySnapshot:
        step, number = self._step, self._number
        items = [
            MenuItem("Go to the next step", TurnPage(1)),
            MenuItem("Go to the step before", TurnPage(-1)),
            MenuItem("Try this step on the real game", TryStep()),
            MenuItem("Show the mathematics, or hide it", ToggleMathematics()),
            *save_item(self._write_chart, self._store),
        ]
        page = StorySnapshot(
            "Working it out...",
            is_first=number == self._first and not self._in_mathematics,
            is_last=self.at_last_step,
            caption=self._notice or self._invitation(),
            menu=(MenuGroup("The story", tuple(items)),),
        )
        if self._in_mathematics:
            return page._replace(heading="Where the 2 comes from", equations=EQUATIONS)
        if not step:
            return page
        heading = f"{number + 1} of {len(self._story)}: {step.title}" if number >= 0 else step.title
        return page._replace(
            heading=heading,
            words=step.words,
            chart=step.chart,
            line=step.line,
            offers_mathematics=number in (MISSING_TWO_STEP, MISSING_TWO_STEP + 1),
        )

    def _invitation(self) -> Message:
        if self._in_mathematics:
            return (ToggleMathematics(), " goes back to the story.")
        if self.at_last_step:
            return (
                "Now try your own rates: ",
                ShowComparison(),
                " compares one flight, and ",
                ShowSweep(),
                " sweeps many.",
            )
        if self._number == MISSING_TWO_STEP:
            return (
                TurnPage(1),
                " goes on, and ",
                ToggleMathematics(),
                " shows where the 2 comes from.",
            )
        return (TurnPage(1), " goes on, and ", TryStep(), " flies this on the real game.")

    @property
    def _has_work(self) -> bool:
        return not self._job.done

    def _advance(self) -> None:
        self._job.poll()

    def _do(self, action: Action) -> None:
        match action:
            case TurnPage() if self._in_mathematics:
                self._in_mathematics = False
            case TurnPage(steps):
                self._turn_to(min(max(self._number + steps, self._first), len(self._story) - 1))
            case ToggleMathematics():
                self._in_mathematics = not self._in_mathematics
            case Save(name):
                chart, title = (self._step.chart, self._step.title) if self._step else (None, "")
                self._notice = save_chart(
                    chart, title, name, self._write_chart, self._require_store()
                )

    def _turn_to(self, number: int) -> None:
        self._number, self._in_mathematics = number, False
        self._step = None
        self._job = Job(self._work_out(number), self._clock)
        self._job.poll()

    def _work_out(self, number: int) -> Steps[None]:
        self._step = self._own_step if number < 0 else (yield from self._story.step(number))
