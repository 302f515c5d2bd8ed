"""What full thrust would do from here, by the true equations. The game's own differ by inches."""

from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from lander.lunar.reference import exact
from lander.lunar.reference.craft import FULL_RATE, Craft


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


@lru_cache(maxsize=64)  # The caption asks again for every frame of a turn.
def full_thrust(craft: Craft) -> FullThrust:
    if craft.velocity <= 0:
        return FullThrust(Braking.CLIMBING, craft)
    while True:
        leg, seconds = exact.turn(craft, FULL_RATE), exact.seconds_to_lowest_point(craft, FULL_RATE)
        if seconds and (lowest := exact.step(craft, FULL_RATE, seconds)).altitude > 0:
            return FullThrust(Braking.STOPS, lowest)
        if leg.landed:
            empty = exact.step(craft, FULL_RATE, craft.fuel / FULL_RATE)
            dry = empty.time < leg.end.time
            return FullThrust(Braking.RUNS_DRY, empty) if dry else FullThrust(Braking.HITS, leg.end)
        craft = leg.end
