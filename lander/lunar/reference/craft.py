"""What every model of Storer's game shares. Miles, seconds and pounds; down is positive."""

import math
from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

GRAVITY = 0.001
EXHAUST_SPEED = 1.8
DRY_MASS = 16500
TURN_SECONDS = 10
LEAST_RATE, FULL_RATE = 8, 200
NEGLIGIBLE = 0.001  # of fuel, or of a turn's time
FEET_PER_MILE = 5280
INCHES_PER_MILE = 12 * FEET_PER_MILE


class Verdict(StrEnum):
    """How the game judges a landing, from the best to the worst."""

    PERFECT = "perfect"
    GOOD = "good"
    POOR = "poor"
    DAMAGED = "damaged"
    CRASH = "crash"
    FATAL = "fatal"

    @classmethod
    def of(cls, mph: float) -> "Verdict":
        limits = zip(cls, (1, 10, 22, 40, 60), strict=False)
        return next((verdict for verdict, limit in limits if mph < limit), cls.FATAL)


class Craft(NamedTuple):
    """The state of the lander at one moment."""

    time: float
    altitude: float
    velocity: float
    mass: float

    @property
    def fuel(self) -> float:
        return self.mass - DRY_MASS

    @property
    def mph(self) -> float:
        return 3600 * self.velocity

    @property
    def inches(self) -> float:
        return self.altitude * INCHES_PER_MILE

    @property
    def verdict(self) -> Verdict:
        return Verdict.of(self.mph)


START = Craft(time=0, altitude=120, velocity=1, mass=32500)


class Leg(NamedTuple):
    """The result of flying one turn."""

    end: Craft
    landed: bool = False
    probes: tuple[Craft, ...] = ()
    """Where the formula for the lowest point said to check the altitude."""
    breakdown: str | None = None
    """Why the arithmetic failed at `end`, if it did."""


FlyTurn = Callable[[Craft, float], Leg]


def powered_seconds(craft: Craft, rate: float, seconds: float) -> float:
    """Return how long the engine can burn: `seconds`, or less if the fuel will not last."""
    return craft.fuel / rate if DRY_MASS + (seconds * rate - craft.mass) > 0 else seconds


def free_fall(craft: Craft) -> Craft:
    time, altitude, velocity, mass = craft
    seconds = (math.sqrt(velocity * velocity + 2 * altitude * GRAVITY) - velocity) / GRAVITY
    return Craft(time + seconds, 0, velocity + GRAVITY * seconds, mass)


def last_before(holds: Callable[[float], bool], low: float, high: float) -> float:
    """Find where something stops holding, by halving until no double is left in between."""
    while low < (middle := (low + high) / 2) < high:
        if holds(middle):
            low = middle
        else:
            high = middle
    return low
