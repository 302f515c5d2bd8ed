"""The true flight, by the whole rocket equation.

Its lowest point and its contact with the ground are found to the last bit of a double.
"""

import math

from lander.lunar.reference.craft import (
    NEGLIGIBLE,
    TURN_SECONDS,
    Craft,
    Leg,
    free_fall,
    last_before,
    powered_seconds,
)
from lander.units import FEET_PER_MILE

# 1 + (1 - q) ln(1 - q) / q loses every digit as q nears zero, and its series loses none.
# A turn burns under an eighth of the usual lander's mass, so these terms leave less than 1E-19.
_LIFT_SERIES = [1 / (n * (n + 1)) for n in range(18, 0, -1)]


def step(craft: Craft, rate: float, seconds: float) -> Craft:
    """Return where the craft would be after so many seconds, were there no ground."""
    time, altitude, velocity, mass, _, gravity, exhaust_speed = craft
    q = seconds * rate / mass  # This is the share of the mass that is burnt.
    lift = 0.0
    for coefficient in _LIFT_SERIES:
        lift = (lift + coefficient) * q
    return craft.moved(
        time + seconds,
        altitude - seconds * (velocity + gravity * seconds / 2 - exhaust_speed * lift),
        velocity + gravity * seconds + exhaust_speed * math.log1p(-q),
        mass - seconds * rate,
    )


def seconds_to_lowest_point(craft: Craft, rate: float) -> float | None:
    """Return when in this turn the descent becomes a climb, or None if it does not."""
    if not rate:
        return None
    end = powered_seconds(craft, rate, TURN_SECONDS)
    # The craft gets lighter, so it falls ever faster until thrust equals weight, and then slows.
    # Near that balance one turn can hold a climb, a descent and another climb.
    mass_at_balance = craft.exhaust_speed * rate / craft.gravity
    balance = min(max((craft.mass - mass_at_balance) / rate, 0), end)
    turns_round = step(craft, rate, balance).velocity > 0 > step(craft, rate, end).velocity
    if not turns_round:
        return None
    return last_before(lambda seconds: step(craft, rate, seconds).velocity > 0, balance, end)


def turn(craft: Craft, rate: float, cutoff: float = 0) -> Leg:
    """Fly one turn. The engine stops at a lowest point that is less than `cutoff` feet up."""
    end = powered_seconds(craft, rate, TURN_SECONDS)
    turning_time = seconds_to_lowest_point(craft, rate)
    deepest = step(craft, rate, turning_time or end)
    if deepest.altitude <= 0:
        contact = last_before(lambda s: step(craft, rate, s).altitude > 0, 0, turning_time or end)
        return Leg(step(craft, rate, contact)._replace(altitude=0), landed=True)
    if turning_time and FEET_PER_MILE * deepest.altitude < cutoff:
        return Leg(free_fall(deepest), landed=True, cut_off=deepest)
    craft = step(craft, rate, end)
    return Leg(free_fall(craft), landed=True) if craft.fuel < NEGLIGIBLE else Leg(craft)
