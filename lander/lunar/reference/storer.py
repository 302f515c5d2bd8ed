"""Storer's algorithm on doubles, with and without Martin's fix."""

import math
from dataclasses import dataclass

from lander.lunar.reference.craft import (
    NEGLIGIBLE,
    TURN_SECONDS,
    Craft,
    Leg,
    free_fall,
    powered_seconds,
)
from lander.units import FEET_PER_MILE

MAX_STEPS = 1000  # A turn takes only a few steps, unless its margin or tolerance is tiny.


def step(craft: Craft, rate: float, seconds: float) -> Craft:
    """Return the craft after a burn, by the rocket equation with five terms of its series."""
    time, altitude, velocity, mass, _, gravity, exhaust_speed = craft
    q = seconds * rate / mass  # This is the share of the mass that is burnt.
    braking = exhaust_speed * (-q - q**2 / 2 - q**3 / 3 - q**4 / 4 - q**5 / 5)
    lift = exhaust_speed * seconds * (q / 2 + q**2 / 6 + q**3 / 12 + q**4 / 20 + q**5 / 30)
    return craft.moved(
        time + seconds,
        altitude - gravity * seconds * seconds / 2 - velocity * seconds + lift,
        velocity + gravity * seconds + braking,
        mass - seconds * rate,
    )


@dataclass(frozen=True)
class Storer:
    """The game's way of flying a turn, with the choices that can be changed."""

    missing_two: bool
    margin: float
    """Seconds added to the estimated time of the lowest point."""
    tolerance: float
    """The search for the contact ends after a step shorter than this."""
    cutoff: float = 0
    """The engine stops at a probe that is climbing, and less than this many feet up."""

    def turn(self, craft: Craft, rate: float) -> Leg:
        remaining: float = TURN_SECONDS
        probes: tuple[Craft, ...] = ()
        for _ in range(MAX_STEPS):
            if craft.fuel < NEGLIGIBLE:
                return Leg(free_fall(craft), landed=True, probes=probes)
            if remaining < NEGLIGIBLE:
                return Leg(craft, probes=probes)
            seconds = powered_seconds(craft, rate, remaining)
            after = step(craft, rate, seconds)
            if after.altitude > 0 and craft.velocity > 0 > after.velocity:
                # It turns round inside the step, and may have touched the ground on the way.
                seconds = self.seconds_to_lowest_point(craft, rate)
                after = step(craft, rate, seconds)
                probes += (after,)
                if self.cuts_off(after):
                    return Leg(free_fall(after), landed=True, probes=probes, cut_off=after)
            if after.altitude <= 0:
                craft, breakdown = self.contact(craft, rate, seconds)
                return Leg(craft, landed=not breakdown, probes=probes, breakdown=breakdown)
            craft, remaining = after, remaining - seconds
        return Leg(craft, probes=probes, breakdown="the search for the lowest point does not end")

    def cuts_off(self, probe: Craft) -> bool:
        is_falling, feet = probe.velocity > 0, FEET_PER_MILE * probe.altitude
        return not is_falling and 0 < feet < self.cutoff

    def seconds_to_lowest_point(self, craft: Craft, rate: float) -> float:
        """Estimate when the speed is zero, by two terms of the series, and add the margin."""
        exhaust_speed = craft.exhaust_speed
        thrust = exhaust_speed * rate
        w = (1 - craft.mass * craft.gravity / thrust) / 2
        divisor = exhaust_speed if self.missing_two else 2 * exhaust_speed  # Here is the bug.
        root = math.sqrt(w * w + craft.velocity / divisor)
        return craft.mass * craft.velocity / (thrust * (w + root)) + self.margin

    def contact(self, craft: Craft, rate: float, seconds: float) -> tuple[Craft, str | None]:
        """Step toward the ground, as if each step's acceleration were constant.

        Return the craft where the search ends, and the reason if it failed.
        """
        for _ in range(MAX_STEPS):
            if seconds < self.tolerance:
                return craft, None
            _, altitude, velocity, mass, _, gravity, exhaust_speed = craft
            acceleration = gravity - exhaust_speed * rate / mass
            try:
                final_speed = math.sqrt(velocity * velocity + 2 * altitude * acceleration)
                seconds = 2 * altitude / (velocity + final_speed)
            except (ValueError, ZeroDivisionError):
                return craft, "the formula for the contact has no answer"
            craft = step(craft, rate, seconds)
        return craft, "the search for the contact does not end"
