"""Flights under way, and two blind searches for the softest way down from one."""

import math
import random
from decimal import Decimal
from itertools import chain, repeat

from lander.lunar.flight.flight import launch
from lander.lunar.flight.models import IEEE_1969, PDP8_1969
from lander.lunar.flight.typed_rates import as_typed
from lander.units import FEET_PER_MILE

KINDS = ["early", "late", "climbing", "low on fuel"]
FLY = IEEE_1969.quick_turn


def position(seed, model):
    chance, kind = random.Random(seed), KINDS[seed % 4]

    def rate(low, high):
        return Decimal(
            f"{chance.uniform(low, high):.{chance.choice([0, 0, 1])}f}".removesuffix(".0")
        )

    def gentle(most):
        return [chance.choice([0, rate(8, 30)]) for _ in range(chance.randint(0, most))]

    while True:
        braking = [*[0] * 7, rate(164.3, chance.choice([170, 200])), *[200] * 6]
        if kind == "early":
            rates = gentle(8) + [rate(100, 200) for _ in range(chance.randint(0, 4))]
        elif kind == "late":
            rates = braking[: chance.randint(11, 14)] + [rate(110, 170)] * chance.randint(0, 1)
        elif kind == "climbing":
            rates = [*braking, rate(140, 200), *gentle(2)]
        else:
            rates = [*braking, rate(110, 175), *gentle(8)]
        flight = launch(model).then(*map(Decimal, rates))
        end = launch(IEEE_1969).then(*map(Decimal, rates))
        wanted = {"climbing": end.craft.velocity < 0, "low on fuel": end.craft.fuel < 450}
        if not flight.over and not end.over and wanted.get(kind, True):
            return kind, flight


def low_position(seed, model):
    """Return a flight that is under 600 ft and 35 MPH, up or down, on either arithmetic."""
    chance = random.Random(seed)

    def rate(low, high):
        return round(Decimal(chance.uniform(low, high)), chance.choice([0, 1]))

    def is_low(flight):
        craft = flight.craft
        return not flight.over and craft.altitude * FEET_PER_MILE < 600 and abs(craft.mph) < 35

    slow_turns = chance.choice([0, 0, 1, 1, 2, 2, 3, 4, 5])
    while True:
        rates = [*[Decimal(0)] * 7, rate(165, 173), *[Decimal(200)] * 6, rate(135, 175)]
        rates += [chance.choice([Decimal(0), rate(8, 12), rate(8, 30)]) for _ in range(slow_turns)]
        if all(is_low(launch(each).then(*rates)) for each in (IEEE_1969, PDP8_1969)):
            return launch(model).then(*rates)


def _impact(craft, rates):
    for rate in rates:
        if (leg := FLY(craft, rate)).landed or leg.breakdown:
            return abs(leg.end.mph) if leg.landed else 1e9
        craft = leg.end
    raise AssertionError("the rates ran out")


def brute_force(craft, seed, grid=17, refinements=1500):
    """Return the least MPH of a grid of coasts and burns, with the best refined at random."""
    rates = [8 * 25 ** (n / (grid - 1)) for n in range(grid)]
    found, coast, start = [], 0, craft
    while True:
        for first in rates:
            for full in range(8):
                for pause in (0, 1, 2, 4):
                    before = [first, *[200] * full, *[0] * pause]
                    for last in rates:
                        impact = _impact(start, chain(before, repeat(last)))
                        found.append((impact, [*[0] * coast, *before, last, last, last]))
                if start.fuel < 2000 * full:
                    break
        if (leg := FLY(start, 0)).landed:
            break
        start, coast = leg.end, coast + 1
    chance, best = random.Random(seed), _impact(craft, repeat(0))
    for impact, plan in sorted(found)[:40:5]:
        for _ in range(refinements):
            trial = list(plan)
            for turn in chance.choices(range(len(plan)), k=chance.choice([1, 2])):
                trial[turn] = min(trial[turn] + chance.gauss(0, 10 ** chance.uniform(-3, 1.5)), 200)
                trial[turn] = 0 if trial[turn] < 4 else max(trial[turn], 8)
            if (result := _impact(craft, chain(trial, repeat(trial[-1])))) < impact:
                impact, plan = result, trial
        best = min(best, impact)
    return best


def random_search(flight, seed, plans=10_000, refinements=4000):
    """Return the least MPH of random plans, with the best refined at random.

    Any turn may coast, hover or burn, so a plan can hop. The plans are bred on doubles, and the
    best are then flown on the flight's own model. The first perfect landing ends the search.
    """
    chance, model = random.Random(seed), flight.model

    def any_rate():
        return chance.choice([0, 0, 8, 200, chance.uniform(8, 14), 8 * 25 ** chance.random() ** 2])

    def changed(plan):
        plan = list(plan)
        for turn in chance.choices(range(len(plan)), k=chance.choice([1, 2, 2])):
            nudged = plan[turn] * math.exp(chance.gauss(0, 10 ** chance.uniform(-4, 0)))
            rate = any_rate() if chance.random() < 0.1 else nudged
            plan[turn] = 0 if rate < 4 else min(max(rate, 8), 200)
        return plan

    def tried(plan):
        """Return the plan's MPH, and the plan with exactly the turns that were flown."""
        leg, flown, rates = flight.leg, [], iter(plan)
        while not leg.landed and not leg.breakdown:
            flown.append(next(rates, 0))
            leg = model.quick_turn(leg.end, flown[-1])
        return leg.end.mph if leg.landed else math.inf, flown

    found = sorted(tried([any_rate() for _ in range(12)]) for _ in range(plans))
    # Plans that coast in the same turns refine to much the same landing, so one of each is kept.
    kinds = {}
    for mph, plan in found:
        kinds.setdefault(tuple(map(bool, plan)), (mph, plan))
    least = math.inf
    for best in list(kinds.values())[:8]:
        for _ in range(refinements):
            if best[0] > 0.5:
                best = min(best, tried(changed(best[1])))
        rates = [as_typed(model.arithmetic, round(Decimal(r), model.decimals)) for r in best[1]]
        if (end := flight.to_the_end(rates)).landed:
            least = min(least, end.craft.mph)
        if least < 0.99:
            break
    return least
