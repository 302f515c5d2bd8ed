"""The shapes that a best landing can have, worked out quickly on doubles to guide the pilot.

By the rocket equation, the speed at the end depends only on the fuel burnt and the time taken. So
both the softest landing and the thriftiest coast as long as they dare, and then brake as hard as
they can: some turns of 0, one tuned rate, and turns of 200.

That is not always enough. The game sees the ground only where it looks, so it can miss a gentle
touch in the middle of a turn. But it always looks at the end of a turn, and when the fuel runs out.
So a second shape tunes the last rate too, and touches down at just such a moment.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from lander.lunar.reference import exact
from lander.lunar.reference.craft import (
    DRY_MASS,
    EXHAUST_SPEED,
    FULL_RATE,
    GRAVITY,
    LEAST_RATE,
    NEGLIGIBLE,
    TURN_SECONDS,
    Craft,
    FlyTurn,
    Leg,
)

PERFECT_MPH = 0.994  # the most that the game prints as 0.99
AIMED_SPEED = 0.5 / 3600  # half of that, to leave room on both sides for the PDP-8's rounding
PRECISION = 2e-5  # of a rate
WINDOWS_TRIED = 120


class Approach(NamedTuple):
    before: tuple[int, ...]
    rate: float
    """The tuned one, roughly."""
    full_turns: int
    eased: bool
    """Whether one more turn follows those, with a tuned rate of its own."""
    mph: float
    """What to expect."""


def is_perfect(leg: Leg) -> bool:
    return leg.landed and 0 <= leg.end.mph < PERFECT_MPH


def hits_hard(leg: Leg) -> bool:
    """It came down too fast, and more braking could have helped."""
    return (
        (leg.landed or bool(leg.breakdown)) and not is_perfect(leg) and leg.end.fuel >= NEGLIGIBLE
    )


def least_rate(enough: Callable[[float], bool]) -> float:
    low, high = float(LEAST_RATE), float(FULL_RATE)
    while high - low > PRECISION:
        low, high = (low, middle) if enough(middle := (low + high) / 2) else (middle, high)
    return high


def last_rate(fly: FlyTurn, craft: Craft) -> float:
    """The least that does not hit hard in this turn."""
    return least_rate(lambda rate: not hits_hard(fly(craft, rate)))


class Guide:
    def __init__(self, fly: FlyTurn, craft: Craft) -> None:
        self._fly = fly
        self._coasting = [craft]
        while not (leg := fly(self._coasting[-1], 0)).landed and not leg.breakdown:
            self._coasting.append(leg.end)
        turns = reversed(range(len(self._coasting)))
        self.latest = next((n for n in turns if not self._brake((0,) * n, FULL_RATE)[0]), None)
        """The most turns of coasting after which full thrust is more than enough."""
        self.single_burn = list(self._single_burn())

    def _single_burn(self) -> Iterator[Approach]:
        """One tuned rate, and then 200 to the ground."""
        coast = (0,) * (self.latest or 0)
        shapes = [coast]
        if self.latest is not None and not self._brake(coast, LEAST_RATE)[0]:
            # It wants less than the engine's lowest rate: so that rate and less next, or none.
            shapes = [coast, (*coast, LEAST_RATE), (*coast, 0)]
        for before in shapes:
            rate = least_rate(lambda rate, before=before: not self._brake(before, rate)[0])  # type: ignore[misc]
            sides = [self._brake(before, max(rate - n * PRECISION, LEAST_RATE)) for n in (0, 1)]
            speeds = [abs(leg.end.mph) for _, leg, _ in sides if leg.landed]
            yield Approach(before, rate, sides[1][2], False, min(speeds, default=math.inf))

    def timed(self) -> Iterator[Approach]:
        """Those that touch down as a turn or the fuel ends, the earliest first."""
        if self.latest is None:
            return
        first = min(len(approach.before) + approach.full_turns for approach in self.single_burn)
        for last_turn in (first, first + 1, first + 2):
            for coast in range(self.latest + 1, max(self.latest - 2, -1), -1):
                for before in ((0,) * coast, (0,) * coast + (LEAST_RATE,)):
                    if (full_turns := last_turn - len(before) - 1) >= 0:
                        yield from self._timed(before, full_turns)

    def glimpsed(self) -> Iterator[Approach]:
        """Those whose gentle touch happens to come just when the game looks."""
        for before, lowest, turns, _, _ in self.single_burn:
            for n in range(1, WINDOWS_TRIED + 1) if turns else ():
                rate = lowest + (FULL_RATE - lowest) * (n / WINDOWS_TRIED) ** 3
                leg = self._after(before, [rate, *[FULL_RATE] * (turns - 1)])
                if leg.landed or leg.breakdown:
                    continue
                if is_perfect(last := self._fly(leg.end, last_rate(self._fly, leg.end))):
                    yield Approach(before, rate, turns - 1, True, last.end.mph)

    def _timed(self, before: tuple[int, ...], full_turns: int) -> Iterator[Approach]:
        def height(rate: float) -> float:
            leg = self._after(before, [rate, *[FULL_RATE] * full_turns])
            if leg.landed or leg.breakdown:
                return math.inf if leg.end.fuel < NEGLIGIBLE else -math.inf
            return _height_when_slow(leg.end)

        if height(LEAST_RATE) < 0 <= height(FULL_RATE):
            rate = least_rate(lambda rate: height(rate) >= 0)
            if math.isfinite(height(rate) + height(rate - PRECISION)):
                yield Approach(before, rate, full_turns, True, AIMED_SPEED * 3600)

    def _after(self, before: tuple[int, ...], rates: Iterable[float]) -> Leg:
        coasted = min(before.count(0), len(self._coasting) - 1)
        leg = Leg(self._coasting[coasted])
        for rate in (*before[coasted:], *rates):
            if (leg := self._fly(leg.end, rate)).landed or leg.breakdown:
                break
        return leg

    def _brake(self, before: tuple[int, ...], rate: float) -> tuple[bool, Leg, int]:
        """With 200 after that, until it is down or climbing: is it hard, and how many 200s?"""
        leg, full_turns = self._after(before, [rate]), 0
        while not leg.landed and not leg.breakdown and leg.end.velocity > 0:
            leg, full_turns = self._fly(leg.end, FULL_RATE), full_turns + 1
        return hits_hard(leg), leg, full_turns


def _height_when_slow(craft: Craft) -> float:
    """After the steady burn that leaves the aimed speed, just as the turn or the fuel ends."""
    to_lose = craft.velocity - AIMED_SPEED
    affordable = (EXHAUST_SPEED * math.log(craft.mass / DRY_MASS) - to_lose) / GRAVITY
    if (seconds := min(TURN_SECONDS, affordable)) <= 0:
        return -math.inf
    rate = -craft.mass * math.expm1(-(to_lose + GRAVITY * seconds) / EXHAUST_SPEED) / seconds
    if not LEAST_RATE <= rate <= FULL_RATE:
        return math.inf if rate < LEAST_RATE else -math.inf
    return exact.after(craft, rate, seconds).altitude
