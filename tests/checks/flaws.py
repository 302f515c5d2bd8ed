"""Fly generated flights that skim the ground, and look for the three flaws of the 1969 game.

    uv run python -m tests.checks.flaws 10000
    uv run python -m tests.checks.flaws 500 --program original
    uv run python -m tests.checks.flaws 50 --tape

The check reads a listing's variables, and knows nothing of its text. With no --program, the exit
status is 1 unless newton has none of the flaws, and the 1969 listing has each of them.
"""

import argparse
import random
import sys
from collections import Counter
from decimal import Decimal
from enum import StrEnum
from functools import cache
from itertools import count, filterfalse, islice

from emulators.focal.arithmetic import Arithmetic
from emulators.machine import converse
from lander.focal.listing import Listing
from lander.focal.runtimes import Runtime
from lander.lunar.flight.flight import Flight, launch
from lander.lunar.flight.on_interpreter import copy_with_craft
from lander.lunar.flight.options import model_with
from lander.lunar.flight.paths import FlightPath
from lander.lunar.flight.turn_end import TurnEnd
from lander.lunar.flight.typed_rates import as_typed
from lander.lunar.formats import schedule
from lander.lunar.reference import exact, storer
from lander.lunar.reference.craft import (
    DRY_MASS,
    EXHAUST_SPEED,
    FULL_RATE,
    GRAVITY,
    LEAST_RATE,
    TURN_SECONDS,
    Craft,
    Leg,
    last_before,
    powered_seconds,
)
from lander.units import INCHES_PER_MILE
from tests.parity.test_recorded_flights import started

LAST_BIT = {Arithmetic.PDP8: 2.0**-22, Arithmetic.IEEE: 2.0**-52}
"""The last bit of a number is worth no more than this share of it."""
ROUNDINGS = 4  # A height is a sum of four terms, and each of them has been rounded.
MOST_SKIMS = 4


class Flaw(StrEnum):
    THROUGH = "passes through the ground"
    BREAKDOWN = "breaks down"
    LATE = "runs a turn late"


def flaws_of(flight):
    found = {Flaw.BREAKDOWN} if flight.breakdown else set()
    bit = LAST_BIT[flight.model.arithmetic]
    for start, _, leg in flight.turns[:-1]:
        if leg.end.time - start.time - TURN_SECONDS > ROUNDINGS * bit * leg.end.time:
            found.add(Flaw.LATE)
    for low in FlightPath(flight).lowest_points():
        if low.time < flight.craft.time and low.altitude < -least_visible(flight, low.time):
            found.add(Flaw.THROUGH)
    return found


def least_visible(flight, time):
    """Return the least height that the arithmetic can tell from none, at some time of a flight."""
    start = next(turn.start for turn in reversed(flight.turns) if turn.start.time <= time)
    seconds = time - start.time
    terms = start.altitude + abs(start.velocity) * seconds + start.gravity * seconds**2
    return ROUNDINGS * LAST_BIT[flight.model.arithmetic] * terms


def skimming_flight(model, seed):
    """Return a whole flight that aims just above or below the ground, for as long as it can."""
    chance = random.Random(seed)
    flight = _hovering(model, chance) if starts_in_a_hover(seed) else _braking(model, chance)
    for _ in range(MOST_SKIMS):
        if not flight.over:
            rate = _rate_to_skim(flight.craft, _small_height(chance))
            flight = flight.then(as_typed(model.arithmetic, Decimal(f"{rate:.12f}")))
    return flight.to_the_end()


def starts_in_a_hover(seed):
    return seed % 4 == 3


def _small_height(chance):
    """Return from a millionth of an inch to ten inches, in miles, with either sign."""
    return chance.choice([-1, 1]) * 10 ** chance.uniform(-6, 1) / INCHES_PER_MILE


def _braking(model, chance):
    """Fly fourteen turns. With a rate near 166.76, the lander stops just as the next turn ends."""
    low, high = chance.choice([(164.32, 164.5), (164.5, 168), (166.7, 166.8), (166.76, 166.77)])
    return _after_braking(model, f"{low + (high - low) * chance.randrange(250) / 250:.5f}")


@cache
def _after_braking(model, rate):
    return launch(model).then(*schedule.parse(f"0x7 {rate} 200x6"))


def _hovering(model, chance):
    """Start where a lander can rise, sink and rise again in one turn. Few schedules get there."""
    mass = DRY_MASS + chance.uniform(200, 15000)
    rate = GRAVITY * mass / EXHAUST_SPEED
    drift = GRAVITY * rate / mass * TURN_SECONDS**2 / 8  # A hover's speed varies by this much.
    craft = Craft(0, drift * chance.uniform(0.01, 3), drift * chance.uniform(-1, 1), mass)
    machine = copy_with_craft(craft, model.first_question, model.variables)
    return Flight(model, TurnEnd(Leg(model.variables.read(machine)), machine))


def _rate_to_skim(craft, height):
    """Return the rate at which this turn comes down to this height, or as near as it can."""

    def is_too_low(rate):
        seconds = exact.seconds_to_lowest_point(craft, rate)
        seconds = seconds or powered_seconds(craft, rate, TURN_SECONDS)
        return storer.step(craft, rate, seconds).altitude < height

    return last_before(is_too_low, LEAST_RATE, FULL_RATE) if is_too_low(LEAST_RATE) else 0


def differences_on_tape(model, flights):
    """Fly this many flights on DEC's tape too, and list the seeds of those that differ at all."""
    ready = started(Listing("it", dict(model.program.lines)), Runtime(on_tape=True))
    converse(ready)

    def differs(seed):
        machine = ready.copy()
        for stage in skimming_flight(model, seed).stages[1:]:
            converse(machine, f"{stage.rate}\r")
            if model.variables.read(machine) != stage.craft:
                return True
        return False

    return list(filter(differs, islice(filterfalse(starts_in_a_hover, count()), flights)))


def tally(model, flights):
    return Counter(
        flaw for seed in range(flights) for flaw in flaws_of(skimming_flight(model, seed))
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("flights", type=int)
    parser.add_argument("--program", help="a listing that should have none of the flaws")
    parser.add_argument("--tape", action="store_true", help="compare with DEC's tape instead")
    options = parser.parse_args()
    if options.tape:
        model = model_with({"program": options.program or "newton"})
        seeds = differences_on_tape(model, options.flights)
        print(f"Of {options.flights} flights, these differ on DEC's tape: {seeds or 'none'}.")
        sys.exit(1 if seeds else 0)
    expected = {options.program: set()} if options.program else {"newton": set(), "lander": {*Flaw}}
    failed = False
    for program, flaws in expected.items():
        for arithmetic in Arithmetic:
            model = model_with({"program": program, "arithmetic": arithmetic})
            found = tally(model, options.flights)
            counts = ", ".join(f"{flaw} in {found[flaw]}" for flaw in Flaw)
            print(f"Of {options.flights} flights on {arithmetic}, {program} {counts}.", flush=True)
            failed |= set(found) != flaws
    sys.exit(1 if failed else 0)


if __name__ == "__main__":
    main()
