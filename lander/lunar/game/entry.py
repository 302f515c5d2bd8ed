"""How a flight of the 1969 game began, and the flight as the logbook has it."""

from dataclasses import dataclass
from decimal import Decimal
from enum import Enum
from typing import NamedTuple

from emulators.focal.arithmetic import Arithmetic
from lander import one_line, units
from lander.controllers.logbook import Entry, Help, Logbook, Score
from lander.focal.listing import Listing
from lander.lunar.flight.flight import Flight
from lander.lunar.flight.turn_end import as_printed
from lander.lunar.flight.typed_rates import as_typed
from lander.lunar.formats import schedule
from lander.lunar.formats.links import Challenge, FlightLink
from lander.lunar.game.ladder import LEVELS
from lander.lunar.listing.tuning import Tuning, changes_in_words
from lander.lunar.listing.variations import UNVARIED, Variation
from lander.lunar.reference.craft import GOOD_MPH, Craft, Verdict
from lander.storage.kept import KeptFiles


class Practice(Enum):
    """Three starts that build on each other. The earlier turns are flown at these rates."""

    LAST_HUNDRED_FEET = (
        f"the last {units.either('hundred feet', 'thirty metres')}",
        "0x7 168 200x6 164 8",
    )
    FINAL_BRAKING = "the final braking", "0x7 175 200x4"
    WHOLE_DESCENT = "the whole descent", ""

    def __init__(self, title: str, early_turns: str) -> None:
        self.title = title
        self.rates = tuple(schedule.parse(early_turns)) if early_turns else ()


class Beginning(NamedTuple):
    """How a flight began. It is given when the flight is made, and never changes."""

    tuning: Tuning = Tuning()
    arithmetic: Arithmetic = Arithmetic.PDP8
    program: Listing | None = None
    """The listing that the tuning changes, unless that is Storer's or ours."""
    rates: tuple[Decimal, ...] = ()
    """The turns that are to be flown for the player: a practice's, a link's or the story's."""
    flown_by: str = ""
    """The name in the link that those turns come from."""
    from_story: bool = False
    practice: Practice | None = None
    rival: FlightLink | None = None
    challenge: Challenge | None = None

    @classmethod
    def of_link(cls, link: FlightLink | Challenge) -> "Beginning":
        if isinstance(link, Challenge):
            return cls(link.tuning, link.arithmetic, challenge=link)
        rates = tuple(as_typed(link.arithmetic, rate) for rate in link.rates)
        return cls(link.tuning, link.arithmetic, rates=rates, flown_by=one_line(link.name))


class Terms(NamedTuple):
    """What two landings must share, for one of them to be called the better."""

    variation: Variation
    start: Practice
    help: Help


class SetByHand(NamedTuple):
    """The lander at the start of a turn that came after commands at FOCAL's prompt."""

    turn: int
    craft: Craft


@dataclass(frozen=True, kw_only=True)
class LunarEntry(Entry):
    """The rates of a flight's turns, how it began, and where the program has brought the lander."""

    began: Beginning = Beginning()
    altitude: float | None = None
    impact_mph: float | None = None
    set_by_hand: tuple[SetByHand, ...] = ()
    can_be_a_best: bool = False
    """Whether it has landed on Storer's listing or ours, with no variable set by hand."""

    @property
    def impact(self) -> str:
        """The speed of its landing with no unit, in the paper's digits."""
        mph = self.impact_mph or 0
        return units.either(as_printed(mph, 7, 2, self.began.arithmetic), units.speed_figure(mph))

    @property
    def words(self) -> str:
        began = self.began
        if self.impact_mph is not None:
            state = [f"{Verdict.of(self.impact_mph).in_words} at {self.impact} {units.SPEED_UNIT}"]
        else:
            state = [f"turn {len(self.turns) + 1}"]
            state += [] if self.altitude is None else [f"{units.distance(self.altitude)} up"]
        if began.practice:
            state.append(f"practising {began.practice.title}")
        if began.program:
            state.append(one_line(began.program.name))
        state += changes_in_words(began.tuning, began.arithmetic)
        if began.rival:
            state.append(f"against {one_line(began.rival.name) or 'a rival'}")
        if self.help < Help.PREVIEW:
            state.append(LEVELS[self.help])
        return ", ".join([*state, *self.help_in_words])

    @property
    def score(self) -> Score | None:
        if not self.can_be_a_best or self.impact_mph is None:
            return None
        return Score(self.terms(self.help), (abs(self.impact_mph),))

    def terms(self, help: Help) -> Terms:
        start = self.began.practice or Practice.WHOLE_DESCENT
        return Terms(self.began.tuning.variation.without_usual_values(), start, help)

    def flown(self) -> Flight | None:
        """Return the flight on its model, unless its program or its variables were changed."""
        began, rates = self.began, tuple(map(schedule.typed_rate, self.turns))
        link = FlightLink(rates, began.tuning, began.arithmetic)
        return None if began.program or self.set_by_hand else link.flown()


def open_logbook(kept: KeptFiles) -> Logbook[LunarEntry]:
    return Logbook(kept, "lunar", LunarEntry)


def softest_in_words(logbook: Logbook[LunarEntry], flight: LunarEntry, shown: Help) -> str:
    """Name the best landing on a flight's terms, with the help that it has had or is shown."""
    help = max(flight.help, shown) if flight.help < Help.AUTOPILOT else shown
    best = logbook.best(flight.terms(help))
    return f"{best.impact} {units.SPEED_UNIT} {LEVELS.get(help, 'with hints')}" if best else ""


def practice_due(logbook: Logbook[LunarEntry], flight: LunarEntry) -> Practice:
    """Return a flight's own practice until it lands well, or else the first that never has."""
    starts = list(Practice)
    if start := flight.began.practice:
        is_done = flight.help < Help.AUTOPILOT and _lands_well(flight)
        return starts[min(starts.index(start) + is_done, len(starts) - 1)]
    for start in starts:
        if not any(_lands_well(logbook.best(Terms(UNVARIED, start, help))) for help in Help):
            return start
    return Practice.WHOLE_DESCENT


def _lands_well(entry: LunarEntry | None) -> bool:
    return bool(entry and entry.impact_mph is not None and entry.impact_mph < GOOD_MPH)
