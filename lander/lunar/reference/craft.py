"""What every model of Storer's game shares. Miles, seconds and pounds; down is positive."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import chain, repeat
from typing import NamedTuple

GRAVITY = 0.001
EXHAUST_SPEED = 1.8
DRY_MASS = 16500
TURN_SECONDS = 10
LEAST_RATE, FULL_RATE = 8, 200
NEGLIGIBLE = 0.001  # of fuel, or of a turn's time
FEET_PER_MILE = 5280
INCHES_PER_MILE = 12 * FEET_PER_MILE
VERDICTS = {"perfect": 1, "good": 10, "poor": 22, "damaged": 40, "crash": 60}  # below these MPH


class Craft(NamedTuple):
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
    def verdict(self) -> str:
        return next((name for name, limit in VERDICTS.items() if self.mph < limit), "fatal")


START = Craft(time=0, altitude=120, velocity=1, mass=32500)


class Turn(NamedTuple):
    start: Craft
    rate: float


class Report(NamedTuple):
    """The three results, to the digit as the game prints them."""

    time: str
    impact: str
    fuel: str

    @classmethod
    def of(cls, craft: Craft) -> "Report":
        return cls(f"{craft.time:.2f}", f"{craft.mph:.2f}", f"{craft.fuel:.2f}")


@dataclass(frozen=True)
class Flight:
    turns: list[Turn]
    end: Craft
    report: Report
    breakdown: str | None = None
    """Why the arithmetic failed at `end`, if the flight did not finish."""


class Breakdown(Exception):
    def __init__(self, craft: Craft, reason: str) -> None:
        self.craft, self.reason = craft, reason


Physics = Callable[[Craft, float], tuple[Craft, bool]]
"""Flies one turn at a rate. Returns the craft after it, and whether that is on the ground."""


def fly(physics: Physics, rates: Iterable[float]) -> Flight:
    """When the rates run out, the engine is off."""
    turns, craft = [], START
    try:
        for rate in chain(rates, repeat(0)):
            turns.append(Turn(craft, rate))
            craft, landed = physics(craft, rate)
            if landed:
                break
    except Breakdown as stop:
        return Flight(turns, stop.craft, Report.of(stop.craft), stop.reason)
    return Flight(turns, craft, Report.of(craft))


def powered_seconds(craft: Craft, rate: float, seconds: float) -> float:
    """`seconds`, or less if the fuel will not last."""
    return craft.fuel / rate if DRY_MASS + (seconds * rate - craft.mass) > 0 else seconds


def free_fall(craft: Craft) -> Craft:
    time, altitude, velocity, mass = craft
    seconds = (math.sqrt(velocity * velocity + 2 * altitude * GRAVITY) - velocity) / GRAVITY
    return Craft(time + seconds, 0, velocity + GRAVITY * seconds, mass)
