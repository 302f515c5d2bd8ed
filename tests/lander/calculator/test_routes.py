"""The solvers that find and count the calculator's perfect landings."""

import random
from itertools import islice

import pytest

from lander.calculator.reference.rules import GRAVITY, START, Position
from lander.calculator.solver.routes import Routes, advise, perfect_landings
from lander.calculator.solver.takeoff import take_off
from tests.parity.test_firmware import ROBVES


def every_game(position, gravity, burns=()):
    if position.ending:
        yield list(burns), position
        return
    for burn in range(min(9, position.fuel) + 1):
        yield from every_game(position.after(burn, gravity), gravity, (*burns, burn))


def test_the_standard_game_has_62783_best_landings():
    best = perfect_landings(START)
    assert best.count == 62_783
    assert {(len(burns), START.fuel - sum(burns)) for burns in islice(best, 500)} == {(14, 9)}
    assert Routes(START, (0, 0), 15, GRAVITY).count == 38_939_278


def test_the_solver_agrees_with_brute_force():
    chance, outlooks = random.Random(1980), set()
    for _ in range(150):
        start = Position(chance.randint(1, 14), chance.randint(-1, 7), chance.randint(0, 12))
        gravity = chance.choice([3, 4, 5, 5, 9])
        games = list(every_game(start, gravity))
        perfect = [(burns, end.fuel) for burns, end in games if end.ending == "perfect"]
        most = max((fuel for _, fuel in perfect), default=None)
        best = perfect_landings(start, gravity)
        assert list(best) == [burns for burns, fuel in perfect if fuel == most]
        assert best.count == len(list(best))
        advice = advise(start, gravity)
        endings = {end.ending for _, end in games}
        assert advice.ending == next(e for e in ("perfect", "repairable", "crash") if e in endings)
        assert any(burns[0] == advice.burn and end.ending == advice.ending for burns, end in games)
        outlooks.add(advice.ending)
    assert len(outlooks) == 3


def test_the_takeoff_method_finds_robves_nine():
    takeoff = take_off(START, GRAVITY)
    last_rows = [(row.velocity, row.height) for row in takeoff.table[8:]]
    assert last_rows == [(36, 180), (31, 211), (27, 238), (23, 261), (21, 282), (19, 301)]
    assert ["".join(map(str, s)) for s in takeoff.sequences()] == [r + "9" * 9 for r in ROBVES]


@pytest.mark.parametrize("gravity", range(1, 9))
def test_whatever_the_takeoff_method_finds_is_a_perfect_landing(gravity):
    """Random starts seldom land, so each of these is the top of a take-off that eases off."""
    chance, landed = random.Random(gravity), 0
    for _ in range(300):
        height = velocity = 0
        eased = [chance.randint(0, 2) for _ in range(chance.randint(1, 4))]
        for burn in [9] * chance.randint(4, 14 + 4 * gravity) + eased:
            velocity += burn - gravity
            height += velocity
        start = Position(max(height, 1), velocity, 999)
        takeoff = take_off(start, gravity)
        landed += takeoff.count > 0
        for burns in islice(takeoff.sequences(), 3):
            position = start
            for burn in burns:
                assert not position.ending
                position = position.after(burn, gravity)
            assert position.ending == "perfect"
    assert landed >= 10


@pytest.mark.parametrize("gravity", [9, 99])
def test_there_is_no_takeoff_when_full_thrust_cannot_beat_gravity(gravity):
    takeoff = take_off(START, gravity)
    assert (takeoff.table, takeoff.count, perfect_landings(START, gravity).count) == ([], 0, 0)
    assert list(takeoff.sequences()) == []
