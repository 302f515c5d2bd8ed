"""Flights under way, and a brute-force search for the softest way down from one."""

import random
from decimal import Decimal
from itertools import chain, repeat

from lander.lunar.flight.flight import launch
from lander.lunar.flight.models import IEEE_1969

KINDS = ["early", "late", "climbing", "low on fuel"]
FLY = IEEE_1969.on_doubles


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


def _impact(craft, rates):
    for rate in rates:
        if (leg := FLY(craft, rate)).landed or leg.breakdown:
            return abs(leg.end.mph) if leg.landed else 1e9
        craft = leg.end
    raise AssertionError("the rates ran out")


def brute_force(craft, seed, grid=17, refinements=1500):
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
