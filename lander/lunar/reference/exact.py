"""The true flight: the whole rocket equation, and its lowest point and contact to the last bit."""

import math
from collections.abc import Callable

from lander.lunar.reference.craft import (
    EXHAUST_SPEED,
    GRAVITY,
    NEGLIGIBLE,
    TURN_SECONDS,
    Craft,
    free_fall,
    powered_seconds,
)

# 1 + (1 - q) ln(1 - q) / q loses every digit as q nears zero, and its series loses none.
# A turn burns less than an eighth of the mass, so these terms leave less than 1E-19.
_LIFT_SERIES = [1 / (n * (n + 1)) for n in range(18, 0, -1)]


def after(craft: Craft, rate: float, seconds: float) -> Craft:
    """Where the craft would be, were there no ground."""
    time, altitude, velocity, mass = craft
    q = seconds * rate / mass
    lift = 0.0
    for coefficient in _LIFT_SERIES:
        lift = (lift + coefficient) * q
    return Craft(
        time + seconds,
        altitude - seconds * (velocity + GRAVITY * seconds / 2 - EXHAUST_SPEED * lift),
        velocity + GRAVITY * seconds + EXHAUST_SPEED * math.log1p(-q),
        mass - seconds * rate,
    )


def seconds_to_lowest_point(craft: Craft, rate: float) -> float | None:
    """When in this turn the descent becomes a climb, if it does."""
    if not rate:
        return None
    end = powered_seconds(craft, rate, TURN_SECONDS)
    # The craft gets lighter, so it falls ever faster until thrust equals weight, and then slows.
    # Near that balance one turn can hold a climb, a descent and another climb.
    balance = min(max((craft.mass - EXHAUST_SPEED * rate / GRAVITY) / rate, 0), end)
    if not after(craft, rate, balance).velocity > 0 > after(craft, rate, end).velocity:
        return None
    return _root(lambda seconds: after(craft, rate, seconds).velocity, balance, end)


def turn(craft: Craft, rate: float) -> tuple[Craft, bool]:
    end = powered_seconds(craft, rate, TURN_SECONDS)
    deepest = seconds_to_lowest_point(craft, rate) or end
    if after(craft, rate, deepest).altitude <= 0:
        contact = _root(lambda seconds: after(craft, rate, seconds).altitude, 0, deepest)
        return after(craft, rate, contact)._replace(altitude=0), True
    craft = after(craft, rate, end)
    return (free_fall(craft), True) if craft.fuel < NEGLIGIBLE else (craft, False)


def _root(function: Callable[[float], float], positive: float, negative: float) -> float:
    """Halve the interval until no double is left inside it."""
    while positive < (middle := (positive + negative) / 2) < negative:
        if function(middle) > 0:
            positive = middle
        else:
            negative = middle
    return positive
