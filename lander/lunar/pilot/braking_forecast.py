"""What full thrust would do from here, by the true equations. The game's own differ by inches."""

from enum import Enum, auto
from typing import NamedTuple

from lander.lunar.reference import exact
from lander.lunar.reference.craft import FEET_PER_MILE, FULL_RATE, Craft


class Braking(Enum):
    """The ways in which a burn at full thrust can end."""

    STOPS = auto()
    HITS = auto()
    RUNS_DRY = auto()
    CLIMBING = auto()


class FullThrust(NamedTuple):
    """How a burn at full thrust would end, and where the lander would be at that moment."""

    result: Braking
    end: Craft


def full_thrust(craft: Craft) -> FullThrust:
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


def distance(miles: float) -> str:
    """Return a height or a depth in whichever of miles, feet and inches suits its size."""
    feet = abs(miles) * FEET_PER_MILE
    if feet >= FEET_PER_MILE:
        return f"{abs(miles):.{0 if abs(miles) >= 10 else 1}f} mi"
    if feet >= 3:
        return f"{feet:,.0f} ft"
    return f"{12 * feet:.{0 if feet >= 1 else 2}f} inches"
