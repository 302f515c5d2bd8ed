"""What full thrust would do from here, and whether the flight can still be saved."""

import math
from enum import Enum, auto
from typing import NamedTuple

from lander.lunar.pilot.initial_guesses import Guide
from lander.lunar.reference import exact
from lander.lunar.reference.craft import FEET_PER_MILE, FULL_RATE, Craft, Verdict


class Braking(Enum):
    STOPS = auto()
    HITS = auto()
    RUNS_DRY = auto()
    CLIMBING = auto()


class FullThrust(NamedTuple):
    result: Braking
    end: Craft

    @property
    def words(self) -> str:
        """For a gauge."""
        return {
            Braking.STOPS: f"stops {distance(self.end.altitude)} up",
            Braking.HITS: f"hits at {self.end.mph:.0f} MPH",
            Braking.RUNS_DRY: f"runs dry {distance(self.end.altitude)} up",
            Braking.CLIMBING: "you are climbing",
        }[self.result]


def full_thrust(craft: Craft) -> FullThrust:
    """By the true equations. The game's own differ by inches."""
    if craft.velocity <= 0:
        return FullThrust(Braking.CLIMBING, craft)
    while True:
        leg, seconds = exact.turn(craft, FULL_RATE), exact.seconds_to_lowest_point(craft, FULL_RATE)
        if seconds and (lowest := exact.after(craft, FULL_RATE, seconds)).altitude > 0:
            return FullThrust(Braking.STOPS, lowest)
        if leg.landed:
            empty = exact.after(craft, FULL_RATE, craft.fuel / FULL_RATE)
            dry = empty.time < leg.end.time
            return FullThrust(Braking.RUNS_DRY, empty) if dry else FullThrust(Braking.HITS, leg.end)
        craft = leg.end


def best_verdict(craft: Craft) -> Verdict:
    """The best that the true equations allow."""
    return Verdict.of(min(approach.mph for approach in Guide(exact.turn, craft).single_burn))


def distance(miles: float) -> str:
    feet = abs(miles) * FEET_PER_MILE
    if feet >= FEET_PER_MILE:
        return f"{abs(miles):.{0 if abs(miles) >= 10 else 1}f} mi"
    if feet >= 3:
        return f"{feet:,.0f} ft"
    return f"{12 * feet:.{0 if feet >= 1 else 2}f} in" if math.isfinite(feet) else "?"
