"""Where a flight is between its turns, at moments that the game itself never works out.

The path starts from each state that the model did work out, and follows that model's equations.
"""

from bisect import bisect_right
from functools import cached_property
from typing import NamedTuple

from lander import units
from lander.lunar.flight.flight import Flight, Turn, launch
from lander.lunar.flight.models import game_model
from lander.lunar.listing.rules import Physics, Rules
from lander.lunar.reference import exact
from lander.lunar.reference.craft import NEGLIGIBLE, Craft, last_before, powered_seconds

# Rounding alone makes a path miss the game's next state by far less than this.
SAME_PLACE_INCHES = 12


class Dip(NamedTuple):
    """A stretch of a path that lies under the ground."""

    enters: float
    deepest: Craft
    leaves: float

    @property
    def depth(self) -> str:
        return units.distance(self.deepest.altitude)

    @property
    def duration(self) -> str:
        return f"{units.figure(self.leaves - self.enters, 2)} s"

    @property
    def words(self) -> str:
        return f"under the ground for {self.duration}, and {self.depth} deep"


class FlightPath:
    """The state of a flight at any moment, its lowest points, and its dips into the ground."""

    def __init__(self, flight: Flight) -> None:
        self.flight = flight
        self._turns = flight.turns
        self._step = flight.model.step
        known = [each for turn in self._turns for each in _states_and_rates(turn)]
        self._known = known or [(flight.craft, 0.0)]
        self._times = [state.time for state, _ in self._known]

    def at(self, time: float) -> Craft:
        """Return the craft at any time. After the flight's end, it goes on as if with no ground."""
        state, rate = self._known[max(bisect_right(self._times, time) - 1, 0)]
        rate = rate if state.fuel > 0 else 0
        seconds = time - state.time
        burning = powered_seconds(state, rate, seconds) if rate else 0
        burnt = self._step(state, rate, burning)
        return self._step(burnt, 0, time - burnt.time)

    def rate_at(self, time: float) -> float:
        _, rate = self._known[max(bisect_right(self._times, time) - 1, 0)]
        return rate if self.at(time).fuel > NEGLIGIBLE else 0

    def lowest_points(self) -> list[Craft]:
        """List where the path turns from descent to climb, or would have but for the ground."""
        return [low for _, low in self._turning_points]

    def dips(self) -> list[Dip]:
        """List the dips into the ground that the flight came out of again, unharmed."""
        return self._dips

    @cached_property
    def met_the_bug(self) -> bool:
        """Whether it went through the Moon where, with the bug fixed, it would have landed."""
        model, rules = self.flight.model, self.flight.model.rules
        if not rules or rules.physics is Physics.FIXED or not self._dips:
            return False
        fix = Rules(Physics.FIXED, variation=rules.variation).on(rules.arithmetic)
        fixed = launch(game_model(fix, model.start)).then(*self.flight.rates)
        return fixed.landed and any(abs(fixed.craft.time - dip.enters) < 1 for dip in self._dips)

    @cached_property
    def _dips(self) -> list[Dip]:
        dips = []
        for start, low in self._turning_points:
            # It is a dip only if the game went on from a later state, above the ground.
            after = bisect_right(self._times, low.time)
            if low.altitude < 0 and after < len(self._times) and self._leads_to(after):
                out = self._times[after]
                enters = last_before(lambda t: self.at(t).altitude > 0, start.time, low.time)
                leaves = last_before(lambda t: self.at(t).altitude < 0, low.time, out)
                dips.append(Dip(enters, low, leaves))
        return dips

    def _leads_to(self, place: int) -> bool:
        """Whether the path reaches this known state. It may not, on a user's own physics."""
        (before, rate), (known, _) = self._known[place - 1 : place + 1]
        arrival = self._step(before, rate, known.time - before.time)
        return abs(arrival.inches - known.inches) < SAME_PLACE_INCHES

    @cached_property
    def _turning_points(self) -> list[tuple[Craft, Craft]]:
        """The start and the lowest point of each turn that has a lowest point."""
        points = []
        for start, rate, _ in self._turns:
            if seconds := exact.seconds_to_lowest_point(start, rate):
                # This time comes from the true equations, and the model's own is close to it.
                near = start.time + seconds
                time = last_before(lambda t: self.at(t).velocity > 0, near - 0.001, near + 0.001)
                points.append((start, self.at(time)))
        return points


def _states_and_rates(turn: Turn) -> list[tuple[Craft, float]]:
    """List the states that the model went on from in a turn, each with the rate burnt next."""
    start, rate, leg = turn
    states = [start, *(probe for probe in leg.probes if probe.altitude > 0)]
    burning = [(state, rate) for state in states if state != leg.cut_off]
    return [*burning, (leg.cut_off, 0)] if leg.cut_off else burning
