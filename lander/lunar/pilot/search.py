"""The best landings in Storer's game.

`approaches` suggests where to search. Here each suggestion is settled to its last digit on the
flight's own model, so whatever is returned has really been flown. Nothing is proved: the searches
halve an interval, on arithmetic that is not quite monotonic.
"""

from bisect import bisect_left
from collections.abc import Callable
from decimal import Decimal
from itertools import chain, islice

from lander.lunar.flight.flight import OFF, Flight
from lander.lunar.flight.models import accepts
from lander.lunar.pilot.initial_guesses import (
    PERFECT_MPH,
    Approach,
    Guide,
    hits_hard,
    is_perfect,
    last_rate,
)
from lander.lunar.reference.craft import FULL_RATE, LEAST_RATE, NEGLIGIBLE

FULL = Decimal(FULL_RATE)
# Rounding makes the PDP-8's results uneven near the edge, so a thorough search also tries the 30
# rates on each side.
UNEVEN_RATES = 30
MOST_APPROACHES = 8
MOST_HOPS = 3


def merit(flight: Flight) -> tuple[bool, bool, float]:
    """A perfect landing is the better for more fuel, and any other for less speed."""
    perfect = is_perfect(flight.leg)
    return flight.landed, perfect, flight.craft.fuel if perfect else -abs(flight.craft.mph)


def best_landing(flight: Flight, *, thorough: bool = True) -> Flight:
    """A perfect one if it can be found, or else the softest. If `thorough`, the thriftiest."""
    return flight if flight.over else _Search(flight, thorough).landing(MOST_HOPS)


def suicide_burn(flight: Flight) -> Flight:
    """Coast, burn one rate, then 200: the highest such rate that lands on the way down."""
    return flight if flight.over else _Search(flight, thorough=True).suicide_burn()


class _Search:
    """Rates are searched as whole numbers of steps, each the last decimal that is worth typing."""

    def __init__(self, start: Flight, thorough: bool) -> None:
        self._start, self._thorough, model = start, thorough, start.model
        self._unit: int = 10**model.decimals
        self._uneven = UNEVEN_RATES if model.rounds_unevenly and thorough else 0
        self._guide = Guide(model.on_doubles, start.craft)
        self._best = start

    def suicide_burn(self) -> Flight:
        landings = []
        for before, rate, turns, _, _ in self._guide.single_burn:
            origin = self._start.then(*map(Decimal, before))

            def fly(steps: int, origin: Flight = origin, turns: int = turns) -> Flight:
                return origin.then(self._rate(steps), *[FULL] * turns)

            def stops_short(steps: int) -> bool:
                return not (flight := fly(steps)).over or flight.craft.fuel < NEGLIGIBLE

            edge = self._least(stops_short, rate)
            tried = reversed(self._near(edge - 1, 0, self._uneven + 1))
            landings.append(fly(next((n for n in tried if not stops_short(n)), edge)).to_the_end())
        return max(landings, key=merit)

    def landing(self, hops: int) -> Flight:
        guide = self._guide
        likely = [a for a in guide.single_burn if self._thorough or a.mph < PERFECT_MPH]
        for approach in likely:
            self._settle(approach)
        for approach in islice(chain(guide.timed(), guide.glimpsed()), MOST_APPROACHES):
            if self._is_done():
                break
            self._settle(approach)
        for approach in guide.single_burn:
            if approach not in likely and not self._is_done():
                self._settle(approach)
        if not self._is_done():
            self._consider(self._start.to_the_end())
        may_hop = hops and not self._is_done() and self._best.craft.fuel >= NEGLIGIBLE
        if may_hop and guide.latest is not None and not (hop := self._hop(guide.latest)).over:
            self._consider(_Search(hop, self._thorough).landing(hops - 1))
        return self._best

    def _is_done(self) -> bool:
        return is_perfect(self._best.leg)

    def _consider(self, flight: Flight) -> Flight:
        if merit(flight) > merit(self._best) or (flight.over and not self._best.over):
            self._best = flight
        return flight

    def _settle(self, approach: Approach) -> None:
        origin = self._start.then(*map(Decimal, approach.before))
        braking = [FULL] * approach.full_turns
        if not approach.eased:
            self._gentlest(origin, approach.rate, braking, self._uneven)
            return

        def lands_perfectly(steps: int) -> bool:
            late = origin.then(self._rate(steps), *braking)
            guess = FULL_RATE if late.over else last_rate(late.model.on_doubles, late.craft)
            return is_perfect(self._gentlest(late, guess, []).leg)

        # Less braking at first means a harder last burn, which lands a moment sooner.
        if lands_perfectly(round(approach.rate * self._unit)) and self._thorough:
            edge = self._least(lands_perfectly, approach.rate)
            for steps in self._near(edge, self._uneven, self._uneven):
                lands_perfectly(steps)

    def _gentlest(
        self, origin: Flight, guess: float, then: list[Decimal], uneven: int = 0
    ) -> Flight:
        """With the least rate that does not hit hard, in its own turn or those that follow."""
        flights: dict[int, Flight] = {}

        def fly(steps: int) -> Flight:
            if steps not in flights:
                flights[steps] = self._consider(origin.then(self._rate(steps), *then))
            return flights[steps]

        edge = self._least(lambda steps: not hits_hard(fly(steps).leg), guess)
        for steps in self._near(edge, uneven * (abs(self._best.craft.mph) < 2 * PERFECT_MPH), 0):
            fly(steps)
        return fly(edge)

    def _hop(self, coast: int) -> Flight:
        """Too late to time a touch: so brake, just clear the ground, and come down afresh."""
        flight = self._start.then(*[OFF] * coast)
        while not (braked := flight.then(FULL)).over and braked.craft.velocity > 0:
            flight = braked
        guess = last_rate(flight.model.on_doubles, flight.craft)
        edge = self._least(lambda steps: not flight.then(self._rate(steps)).over, guess)
        return flight.then(self._rate(edge))

    def _rate(self, steps: int) -> Decimal:
        rate = Decimal(steps) / self._unit
        return rate if accepts(self._start.model.arithmetic, rate) else round(rate, 0)

    def _near(self, steps: int, below: int, above: int) -> range:
        lowest, highest = LEAST_RATE * self._unit, FULL_RATE * self._unit
        return range(max(steps - below, lowest), min(steps + above, highest) + 1)

    def _least(self, holds: Callable[[int], bool], guess: float) -> int:
        """The least rate for which something holds, or else 200. It strides out from a guess."""
        lowest, highest = LEAST_RATE * self._unit, FULL_RATE * self._unit
        low = high = min(max(round(guess * self._unit), lowest), highest)
        stride = max(self._unit // 100_000, 1)
        if holds(high):
            while (low := max(high - stride, lowest - 1)) >= lowest and holds(low):
                high, stride = low, 2 * stride
        else:
            while low < highest and not holds(high := min(low + stride, highest)):
                low, stride = high, 2 * stride
        return min(low + 1 + bisect_left(range(low + 1, high), True, key=holds), high)
