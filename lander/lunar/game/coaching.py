"""What the caption says to do in the next turn. The exact rate is left to the player."""

import math
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from lander.jobs import Steps
from lander.lunar.game.forecast import Assessment, assess
from lander.lunar.pilot.braking_forecast import Braking, full_thrust
from lander.lunar.reference import exact
from lander.lunar.reference.craft import FULL_RATE, GOOD_MPH, LEAST_RATE, TURN_SECONDS, Craft
from lander.units import FEET_PER_MILE

# With “Could stop” this high, a whole turn's burn can still stop the lander above the ground.
RESERVE_MILES = 1600 / FEET_PER_MILE
HOVERING_MPH = 20  # A lander that is slower than this spends its fuel on staying up.
A_LITTLE_LESS = 0.9
TRY_RATES = "Try rates until the preview is green."


class Tip(NamedTuple):
    """One piece of advice for the next turn."""

    words: str
    rate: int | None = None
    """What a player who obeys it would burn, if it is that definite."""
    with_the_preview: str = ""
    """Other words for a player who has the preview, if there are any."""


def first_tip(now: Craft) -> Tip:
    """Return the likeliest tip, which can be shown before the pilot has checked it."""
    return next(_tips(now))


def find_tip(here: Assessment) -> Steps[Tip]:
    """Return the first tip whose rate is on course, so that the preview never disagrees with it."""
    flight = here.outlook.flight
    *definite, last = _tips(flight.craft)
    for tip in definite:
        if here.is_kept_by((yield from assess(flight.then(Decimal(tip.rate or 0))))):
            return tip
    return last


def _tips(now: Craft) -> Iterator[Tip]:
    """Yield tips by rules of thumb, the best first. Each has a rate, except for the last."""
    if now.velocity < 0:
        yield Tip("You are going up, which wastes fuel. Burn 0 until you are falling again.", 0)
        yield Tip("You are going up. Burn as little as you dare.", None, TRY_RATES)
    elif _stopping_rate(now) < FULL_RATE:
        yield from _for_the_last_turns(now)
    else:
        if _could_stop_after(now, 0) > RESERVE_MILES:
            yield Tip("There is no need to brake yet. Burn 0, and watch “Could stop” come down.", 0)
        elif _could_stop_after(now, FULL_RATE - 1) < RESERVE_MILES:
            yield Tip(f"Brake with full thrust, {FULL_RATE}.", FULL_RATE)
        by_instruments = "Brake now, hard enough to keep “Could stop” a little above the ground."
        yield Tip(by_instruments, None, f"Brake now. {TRY_RATES}")


def _for_the_last_turns(now: Craft) -> Iterator[Tip]:
    """Yield the tips for when one turn's burn is enough to stop the lander."""
    if _height_at_stop(now) < 0:
        if now.mph < GOOD_MPH:
            steady = max(round(now.mass * now.gravity / now.exhaust_speed), LEAST_RATE)
            words = f"You are slow enough to land. Burn about {steady}, so as not to speed up."
            yield Tip(words, steady)
        # The preview is also green for a rate that lands in some later turn, so the words for it do
        # not promise a landing in this one.
        words = "This turn can land you. Brake just enough to touch down slowly."
        try_decimals = "Try rates, even with decimals, until the preview is green."
        yield Tip(words, None, f"The ground is less than a turn away. {try_decimals}")
        return
    fall, stopping = exact.turn(now, 0), max(math.ceil(_stopping_rate(now)), LEAST_RATE)
    stops = f"{stopping} would stop you in mid-air"
    if stopping == LEAST_RATE:
        yield Tip(f"Even the least burn, {stopping}, would stop you in mid-air. Burn 0 to fall.", 0)
    elif not fall.landed and (now.mph < HOVERING_MPH or _height_at_stop(fall.end) > 0):
        yield Tip("You are high enough to fall for a turn, which saves fuel. Burn 0.", 0)
    less = math.floor(stopping * A_LITTLE_LESS)
    if _height_at_stop(now) < RESERVE_MILES and less >= LEAST_RATE:
        yield Tip(f"Nearly down. {stops}, so burn a little less than that.", less)
    yield Tip(
        f"{stops}, so burn less than that.",
        None,
        f"{stops}, so try lower rates until the preview is green.",
    )


def _stopping_rate(now: Craft) -> float:
    """Return the rate that would bring the lander to rest at the end of the turn."""
    speed_to_lose = now.velocity + now.gravity * TURN_SECONDS
    return -now.mass * math.expm1(-speed_to_lose / now.exhaust_speed) / TURN_SECONDS


def _height_at_stop(now: Craft) -> float:
    return exact.step(now, _stopping_rate(now), TURN_SECONDS).altitude


def _could_stop_after(now: Craft, rate: float) -> float:
    result, stop = full_thrust(exact.turn(now, rate).end)
    return stop.altitude if result is Braking.STOPS else 0
