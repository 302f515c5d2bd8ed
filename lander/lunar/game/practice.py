"""Three starts that build on each other, and the best landing that has been made from each."""

from decimal import Decimal
from enum import Enum
from typing import NamedTuple

from lander import units
from lander.lunar.flight.flight import Flight
from lander.lunar.formats import schedule
from lander.lunar.pilot.whole_numbers import is_good


class Start(Enum):
    """Where the player takes over. The earlier turns are flown for real, at these rates."""

    LAST_HUNDRED_FEET = (
        units.either("the last hundred feet", "the last thirty metres"),
        "0x7 168 200x6 164 8",
    )
    FINAL_BRAKING = "the final braking", "0x7 175 200x4"
    WHOLE_DESCENT = "the whole descent", ""

    def __init__(self, title: str, early_turns: str) -> None:
        self.title = title
        self.rates: list[Decimal] = schedule.parse(early_turns) if early_turns else []


class BestLandings(NamedTuple):
    """The softest impacts from one start, as figures with no unit after them."""

    unaided: str | None
    with_hints: str | None


class Scores:
    """The softest landing from each start. Those that had hints are kept apart."""

    def __init__(self) -> None:
        self._softest: dict[tuple[Start, bool], Flight] = {}
        self.mastered: set[Start] = set()
        """The starts from which the present player has made a good landing."""

    def add(self, flight: Flight, start: Start, hinted: bool) -> None:
        earlier = self._softest.get((start, hinted), flight)
        self._softest[start, hinted] = min(earlier, flight, key=lambda each: abs(each.craft.mph))
        if is_good(flight):
            self.mastered.add(start)

    def best(self, start: Start) -> BestLandings:
        flights = (self._softest.get((start, hinted)) for hinted in (False, True))
        return BestLandings(*(f.figures.impact if f else None for f in flights))

    @property
    def next_start(self) -> Start:
        """The first start from which no good landing has been made yet."""
        return next((start for start in Start if start not in self.mastered), Start.WHOLE_DESCENT)
