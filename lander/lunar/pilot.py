"""The best landings in Storer's game, found by flying it.

By the rocket equation, the fuel that a soft landing keeps depends only on how long the flight
lasts. So the best schedules coast for as long as they dare, and then brake as hard as they can.
The searches halve an interval, on arithmetic that is not quite monotonic: nothing is proved.
"""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from decimal import Decimal
from itertools import pairwise

from lander.lunar.models import EXACT, Model, Outcome
from lander.lunar.reference.craft import FULL_RATE, LEAST_RATE, NEGLIGIBLE, Flight
from lander.lunar.reference.exact import seconds_to_lowest_point

PERFECT_MPH = 0.994  # the most that the game prints as 0.99
HOPELESS_MPH = 22  # when the latest full burn cannot beat this, nothing will be perfect
HORIZON = 60  # turns; no coast lasts longer
LONGEST_SECOND_COAST = 8
ROUNDING_NOISE = 30  # steps of a rate, within which the PDP-8's rounding can undo the order


def is_perfect(flight: Flight) -> bool:
    return not flight.breakdown and 0 <= flight.end.mph < PERFECT_MPH


def _merit(outcome: Outcome) -> tuple[bool, bool, float]:
    perfect, end = is_perfect(outcome.flight), outcome.flight.end
    return not outcome.flight.breakdown, perfect, end.fuel if perfect else -abs(end.mph)


class Solver:
    """Rates are searched as whole numbers of steps, each the last decimal that is worth typing."""

    def __init__(
        self,
        model: Model,
        flown: Sequence[Decimal] = (),
        on_flight: Callable[[], None] = lambda: None,
    ) -> None:
        """Plans the turns that follow those already `flown`."""
        self._model, self._pilot = model, model.pilot()
        self._flown, self._on_flight = list(flown), on_flight
        self._noise = ROUNDING_NOISE if model.arithmetic == "pdp8" else 0
        self._unit = 10 ** (4 if self._noise else 12 if model == EXACT else 8)
        self._least, self._full = LEAST_RATE * self._unit, FULL_RATE * self._unit
        self._best = self._fly([])

    def suicide_burn(self) -> Outcome:
        """Coast, burn one rate, then 200: the highest such rate that lands on the way down."""

        def stops_short(effort: int) -> bool:
            turns = (flight := self._fly(self._late(effort, HORIZON)).flight).turns
            return flight.end.fuel < NEGLIGIBLE or any(
                turn.rate and following.start.velocity < 0
                for turn, following in pairwise(turns[len(self._flown) :])
            )

        edge = _least(stops_short, 0, most := HORIZON * self._full)
        above = range(min(edge + self._noise, most), edge - 1, -1)
        highest = next((effort for effort in above if not stops_short(effort)), max(edge - 1, 0))
        return self._fly(self._late(highest, HORIZON))

    def perfect_landing(self, thorough: bool = True) -> Outcome:
        """The perfect landing that keeps the most fuel; failing that, the softest that was seen.

        Storer's algorithm is blind to a gentle contact inside a turn in which the craft would
        turn round. So the last turn is eased, until the contact comes just before its end.
        A `thorough` search also combs the PDP-8's rounding for the last ounces.
        """
        self._best = suicide = self.suicide_burn()
        if suicide.flight.end.mph > HOPELESS_MPH:
            return suicide
        planned = [int(rate * self._unit) for rate in suicide.rates[len(self._flown) :]]
        # From some places that is too late, and it must stop above the ground and coast down.
        shapes = [(planned[:-1], 0), *((planned, coast) for coast in range(LONGEST_SECOND_COAST))]
        for braking, coast in shapes:
            self._land_after(braking, coast, self._noise if thorough else 0)
            if is_perfect(self._best.flight):
                break
        return self._best

    def _land_after(self, braking: list[int], coast: int, comb: int) -> None:
        """Try braking a little harder than this, coasting for some turns, and one last burn."""

        def enough(effort: int) -> bool:
            before = self._late(effort, len(braking)) + [0] * coast
            if not (landing := self._gentlest_last_turn(before)):
                return False
            last = landing.flight.turns[len(self._flown) + len(before) :]
            turns_round = last and seconds_to_lowest_point(*last[0])
            return is_perfect(landing.flight) or not turns_round

        most, reach = len(braking) * self._full, self._unit // 100
        low = max(sum(braking) - reach, 0)
        while not enough(high := min(low + reach, most)) and high < most:
            low, reach = high, 2 * reach
        edge = _least(enough, low, high)
        for effort in range(max(edge - comb, 0), min(edge + comb, most)):
            enough(effort)

    def _gentlest_last_turn(self, before: list[int]) -> Outcome | None:
        """With the lowest last rate that does not hit hard in that turn, if there is one."""

        def attempt(rate: int) -> Outcome:
            landing = self._fly([*before, rate if rate >= self._least else 0])
            self._best = max(self._best, landing, key=_merit)
            return landing

        def soft_or_short(rate: int) -> bool:
            landing = attempt(rate)
            in_time = len(landing.rates) <= len(self._flown) + len(before) + 1
            flight = landing.flight
            return is_perfect(flight) or not in_time or flight.end.fuel < NEGLIGIBLE

        if not soft_or_short(self._full):
            return None
        return attempt(_least(soft_or_short, self._least - 1, self._full))

    def _late(self, effort: int, turns: int) -> list[int]:
        """Rates that add up to `effort`, as late as possible."""
        full_turns, part = divmod(effort, self._full)
        rates = [part] * bool(part) + [self._full] * full_turns
        if 0 < part < self._least:  # too low for the engine, so it borrows from the next turn
            rates[:2] = [self._least, self._full + part - self._least][: len(rates)]
        return [0] * (turns - len(rates)) + rates

    def _fly(self, steps: list[int]) -> Outcome:
        self._on_flight()
        rates = self._flown + [Decimal(rate) / self._unit for rate in steps]
        return Outcome.of(self._model, self._pilot, rates)


def _least(holds: Callable[[int], bool], low: int, high: int) -> int:
    """The least number from low to high for which something holds; high, if it never does."""
    return low + bisect_left(range(low, high), True, key=holds)
