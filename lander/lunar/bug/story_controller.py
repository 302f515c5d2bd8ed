"""The controller of the story. A terminal shows it a step at a time, and the page all at once."""

from typing import NamedTuple

from lander.controllers.actions import Action, Save
from lander.controllers.charts import ChartSaver
from lander.controllers.controller import Controller
from lander.controllers.menus import Menu, MenuGroup, MenuItem
from lander.controllers.messages import Message
from lander.focal.listing import Listing
from lander.jobs import Clock, Job, TimedSteps
from lander.lunar.bug import actions
from lander.lunar.bug.actions import Explore, ToggleMathematics, TryStep, TurnPage
from lander.lunar.bug.explorer import FIRST_NOTCH, NOTCHES, Exploration, Explorer
from lander.lunar.bug.faulty_line import listing_with_the_fault
from lander.lunar.bug.story import MISSING_TWO_STEP, Step, Story, own_dip
from lander.lunar.flight.flight import Flight
from lander.lunar.game.actions import Vary
from lander.lunar.listing.variations import PRESETS

OWN_STEP = -1
"""The reader's own flight through the Moon, if there is one, comes before step 0."""
TURNING = (
    MenuItem("Go to the next step", TurnPage(1)),
    MenuItem("Go to the step before", TurnPage(-1)),
    MenuItem("Try this step on the real game", TryStep()),
    MenuItem("Show the mathematics, or hide it", ToggleMathematics()),
    *actions.THE_TWO_CHARTS,
)


class OtherLander(NamedTuple):
    """A preset, with the action that starts a game of it."""

    name: str
    words: str
    start: Vary


LANDERS = tuple(OtherLander(each.name, each.words, Vary(each.variation)) for each in PRESETS)


class Reading(NamedTuple):
    """Where the reader has got to. This is the story's part of the saved state."""

    number: int = 0
    in_mathematics: bool = False
    notch: int = FIRST_NOTCH
    fixed: bool = False
    preset: int = 0


class StorySnapshot(NamedTuple):
    """All that a view shows of the story."""

    reading: Reading
    steps: tuple[Step | None, ...]
    """A step is None until it has been worked out."""
    own_step: Step | None
    exploration: Exploration | None
    landers: tuple[OtherLander, ...]
    caption: Message
    menu: Menu

    @property
    def step(self) -> Step | None:
        return self.own_step if self.reading.number == OWN_STEP else self.steps[self.reading.number]

    @property
    def is_first(self) -> bool:
        first = OWN_STEP if self.own_step else 0
        return self.reading.number == first and not self.reading.in_mathematics

    @property
    def is_last(self) -> bool:
        return self.reading.number == len(self.steps) - 1 and not self.reading.in_mathematics


class StoryController(Controller[StorySnapshot]):
    """Works out the step on show. Once it is explored, it works out the cliff and every step."""

    def __init__(
        self, listing: Listing, saved: Reading | None, saver: ChartSaver, clock: Clock
    ) -> None:
        super().__init__(None, clock)
        self._listing, self._saver = listing_with_the_fault(listing), saver
        self._story = Story(self._listing)
        self._steps: list[Step | None] = [None] * len(self._story)
        self._own_step: Step | None = None
        self._explorers: dict[int, Explorer] = {}
        self._exploration: Exploration | None = None
        self._is_explored = False
        self._read(saved or Reading())

    def set_own_flight(self, flight: Flight | None) -> None:
        """Put the reader's flight before the first step, if it went through the Moon."""
        earlier, self._own_step = self._own_step, own_dip(flight) if flight else None
        is_new = self._own_step and (not earlier or earlier.chart != self._own_step.chart)
        self._read(self._reading._replace(number=OWN_STEP) if is_new else self._reading)

    def accepts(self, action: Action) -> bool:
        return isinstance(action, actions.StoryAction | Save)

    def snapshot(self) -> StorySnapshot:
        turning = MenuGroup("The story", (*TURNING, *self._saver.items))
        return StorySnapshot(
            self._reading,
            tuple(self._steps),
            self._own_step,
            self._exploration,
            LANDERS,
            self._notice or self._invitation(),
            () if self._is_explored else (turning,),
        )

    def saved(self) -> Reading:
        return self._reading

    def _invitation(self) -> Message:
        if self._reading.in_mathematics:
            return (ToggleMathematics(), " goes back to the story.")
        if self._reading.number == len(self._steps) - 1:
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
            case Explore():
                self._is_explored = True
                moves = {name: value for name, value in vars(action).items() if value is not None}
                self._read(reading._replace(**moves))
            case Save(name):
                step = self.snapshot().step
                chart, title = (step.chart, step.title) if step else (None, "")
                self._notice = self._saver.save(chart, title, name)

    def _read(self, reading: Reading) -> None:
        """Go to a place in the story, or the nearest that it has, and start to work that out."""
        first, last = OWN_STEP if self._own_step else 0, len(self._steps) - 1
        self._reading = reading._replace(
            number=min(max(reading.number, first), last),
            notch=min(max(reading.notch, 0), NOTCHES),
            preset=reading.preset % len(PRESETS),
        )
        is_known = not self._is_explored and self._steps[max(self._reading.number, 0)]
        self._job = None if is_known else Job(self._work_out(self._reading), self._clock)

    def _work_out(self, reading: Reading) -> TimedSteps:
        wanted = [max(reading.number, 0)]
        if self._is_explored:
            wanted = list(range(len(self._steps)))
            if reading.preset not in self._explorers:
                explorer = Explorer(PRESETS[reading.preset].variation)
                yield from explorer.fly_all()
                self._explorers[reading.preset] = explorer
            explorer = self._explorers[reading.preset]
            self._exploration = explorer.explore(reading.notch, reading.fixed, self._listing)
            yield 0  # The explorer is drawn before the work on the steps begins.
        for number in wanted:
            self._steps[number] = yield from self._story.step(number)
            yield None
