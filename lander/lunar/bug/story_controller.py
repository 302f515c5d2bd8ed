"""The controller of the story. The page has its steps ready made, and needs only the reader's."""

from typing import NamedTuple

from lander.controllers.actions import Action, Save
from lander.controllers.charts import ChartSaver
from lander.controllers.controller import Controller
from lander.controllers.menus import Menu, MenuGroup, MenuItem
from lander.controllers.messages import Message
from lander.focal.listing import Listing
from lander.jobs import Clock, Job, Steps
from lander.lunar.bug import actions
from lander.lunar.bug.actions import ToggleMathematics, TryStep, TurnPage
from lander.lunar.bug.story import MISSING_TWO_STEP, Step, Story, own_dip
from lander.lunar.flight.flight import Flight

OWN_STEP = -1
"""The reader's own flight through the Moon, if there is one, comes before step 0."""
TURNING = (
    MenuItem("Go to the next step", TurnPage(1)),
    MenuItem("Go to the step before", TurnPage(-1)),
    MenuItem("Try this step on the real game", TryStep()),
    MenuItem("Show the mathematics, or hide it", ToggleMathematics()),
    *actions.THE_TWO_CHARTS,
)


class Reading(NamedTuple):
    """Where the reader has got to. This is the story's part of the saved state."""

    number: int = 0
    in_mathematics: bool = False


class StorySnapshot(NamedTuple):
    """All that a view shows of the story."""

    reading: Reading
    length: int
    step: Step | None
    """The step on show, once it has been worked out."""
    own_step: Step | None
    caption: Message
    menu: Menu

    @property
    def is_first(self) -> bool:
        first = OWN_STEP if self.own_step else 0
        return self.reading.number == first and not self.reading.in_mathematics

    @property
    def is_last(self) -> bool:
        return self.reading.number == self.length - 1 and not self.reading.in_mathematics


class StoryController(Controller[StorySnapshot]):
    """Turns the story's pages, and works out each when it is reached."""

    def __init__(
        self, listing: Listing, saved: Reading | None, saver: ChartSaver, clock: Clock
    ) -> None:
        super().__init__(None, clock)
        self._story, self._saver = Story(listing), saver
        self._own_step: Step | None = None
        self._read(saved or Reading())

    def set_own_flight(self, flight: Flight | None) -> None:
        """Put the reader's flight before the first step, if it went through the Moon."""
        earlier, self._own_step = self._own_step, own_dip(flight) if flight else None
        is_new = self._own_step and (not earlier or earlier.chart != self._own_step.chart)
        self._read(self._reading._replace(number=OWN_STEP) if is_new else self._reading)

    def accepts(self, action: Action) -> bool:
        return isinstance(action, actions.StoryAction | Save)

    def snapshot(self) -> StorySnapshot:
        number = self._reading.number
        return StorySnapshot(
            self._reading,
            len(self._story),
            self._own_step if number == OWN_STEP else self._story.made.get(number),
            self._own_step,
            self._notice or self._invitation(),
            (MenuGroup("The story", (*TURNING, *self._saver.items)),),
        )

    def saved(self) -> Reading:
        return self._reading

    def _invitation(self) -> Message:
        if self._reading.in_mathematics:
            return (ToggleMathematics(), " goes back to the story.")
        if self._reading.number == len(self._story) - 1:
            return (
                "Now try your own rates: ",
                actions.ShowComparison(),
                " compares one flight, and ",
                actions.ShowSweep(),
                " sweeps many.",
            )
        if self._reading.number == MISSING_TWO_STEP:
            mathematics = (ToggleMathematics(), " shows where the 2 comes from.")
            return (TurnPage(1), " goes on, and ", *mathematics)
        return (TurnPage(1), " goes on, and ", TryStep(), " flies this on the real game.")

    def _do(self, action: Action) -> None:
        reading = self._reading
        match action:
            case TurnPage() if reading.in_mathematics:
                self._read(reading._replace(in_mathematics=False))
            case TurnPage(steps):
                self._read(reading._replace(number=reading.number + steps))
            case ToggleMathematics():
                self._read(reading._replace(in_mathematics=not reading.in_mathematics))
            case Save(name):
                step = self.snapshot().step
                chart, title = (step.chart, step.title) if step else (None, "")
                self._notice = self._saver.save(chart, title, name)

    def _read(self, reading: Reading) -> None:
        """Go to a place in the story, or the nearest that it has, and start to work that out."""
        first, last = OWN_STEP if self._own_step else 0, len(self._story) - 1
        self._reading = reading._replace(number=min(max(reading.number, first), last))
        is_made = self._reading.number in (OWN_STEP, *self._story.made)
        self._job = None if is_made else Job(self._work_out(self._reading.number), self._clock)

    def _work_out(self, number: int) -> Steps[None]:
        yield from self._story.step(number)
