"""The calculator's game on the firmware, in FOCAL on both runtimes, and by the reference."""

import random
import re
from collections import Counter
from contextlib import suppress
from functools import cache

import pytest

from emulators.focal.arithmetic import Arithmetic
from emulators.machine import State, converse
from emulators.mathemagician.board import Mathemagician
from lander import LanderError
from lander.calculator import firmware
from lander.calculator.readout import read_ending, read_position
from lander.calculator.reference.rules import FULL_BURN, START, Ending, Position
from lander.calculator.starts import check_start
from lander.focal.loading import load
from lander.focal.runtimes import Runtime, start_focal
from lander.lunar.listing import listings
from tests.parity.test_firmware import press
from tests.samples import some

LISTING = listings.chosen("mathemagician")[0]
ROW = re.compile(r"FUEL=(.{3})  SPEED=(.{3})  HEIGHT=(.{5})")
EDGES = [
    (START, "36000999999999"),  # It is one of robve's perfect landings.
    (Position(5, 5, 99), "4"),  # An impact of 6 is a crash,
    (Position(5, 5, 99), "5"),  # and one of 5 is not,
    (Position(1, 3, 99), "8"),  # and nor is a stop below the ground perfect,
    (Position(2, 2, 99), "9"),  # or a touch while climbing.
    (Position(4, 4, 8), "9"),  # The burn is cut to the fuel.
]


def any_start(chance):
    """Return a start that the display can follow. Half are low, where the verdicts are close."""
    while True:
        highest, fastest = chance.choice([(30, 10), (1100, 99)])
        velocity = chance.randint(-fastest, fastest)
        start = Position(chance.randint(1, highest), velocity, chance.randint(0, 99))
        with suppress(LanderError):
            check_start(start)
            return start


def generated_game(seed):
    """Return a start, and burns that are wild, or else aim to creep down at a steady speed."""
    chance, burns = random.Random(seed), ""
    start = position = any_start(chance)
    skill = chance.choice([0, 0.8, 1])
    while not position.ending:
        aim = (position.height - position.velocity) // 3
        careful = min(max(position.after(0).velocity - aim, 0), FULL_BURN)
        burn = careful if chance.random() < skill else chance.randint(0, FULL_BURN)
        burns, position = burns + str(burn), position.after(burn)
    return start, burns


@cache
def games(count):
    return [*EDGES, *map(generated_game, range(count))]


def by_the_reference(start, burns):
    """Return each position as the player is shown it, and the ending."""
    positions = [start]
    for burn in burns:
        positions.append(positions[-1].after(int(burn)))
    return [*positions[:-1], positions[-1]._replace(height=0)], positions[-1].ending


def on_the_firmware(start, burns):
    board, positions = Mathemagician(firmware.with_start(start).rom), []
    for keys in ("SEL 6 NXT", *burns):
        press(board, keys)
        positions.append(read_position(board.segments))
    return positions, read_ending(board.segments)


def on_the_paper(loaded, start, burns):
    machine = loaded.copy()
    converse(machine, "1.4 S H={};S V={};S T={}\r".format(*start))
    paper = converse(machine, "".join(f"{keys}\r" for keys in ("G", *burns)))
    rows = ([int(cell.replace(" ", "")) for cell in row] for row in ROW.findall(paper))
    [ending] = [ending for ending in Ending if ending.upper() in paper]
    return [Position(*reversed(row)) for row in rows], ending


def loaded_on(runtime):
    machine = start_focal(runtime, LISTING)
    load(machine, LISTING)
    return machine


def test_the_generated_games_include_every_ending_and_a_climb_and_a_burn_short_of_fuel():
    seen = Counter()
    for start, burns in games(some(90))[len(EDGES) :]:
        positions, ending = by_the_reference(start, burns)
        seen.update([ending])
        for at, burn in zip(positions, burns, strict=False):
            seen.update(climbing=at.velocity < 0, short_of_fuel=int(burn) > at.fuel > 0)
    assert set(+seen) >= {Ending.REPAIRABLE, Ending.CRASH, "climbing", "short_of_fuel"}
    assert {by_the_reference(*game)[1] for game in EDGES} == set(Ending)


def test_the_firmware_flies_as_the_reference_does():
    for game in games(some(90)):
        assert on_the_firmware(*game) == by_the_reference(*game), game


def test_the_listing_flies_as_the_reference_does(runtime):
    loaded = loaded_on(runtime)
    for game in games(some(90)):
        assert on_the_paper(loaded, *game) == by_the_reference(*game), game


def test_the_listing_flies_as_the_reference_does_on_doubles_too():
    loaded = loaded_on(Runtime(Arithmetic.IEEE))
    for game in games(some(90)):
        assert on_the_paper(loaded, *game) == by_the_reference(*game), game


@pytest.mark.parametrize("burn", ["10", "-1", "2.5", "NO"])
def test_the_listing_asks_again_for_anything_but_a_digit(burn):
    machine = loaded_on(Runtime())
    assert ROW.findall(converse(machine, f"G\r{burn}\r")) == [(" 99", " 20", "  300")] * 2


@pytest.mark.parametrize(("answer", "again"), [("Y", 1), ("YES", 1), ("N", 0), ("NO", 0)])
def test_the_listing_offers_another_flight(answer, again):
    machine = loaded_on(Runtime())
    converse(machine, "G\r" + "0\r" * 8 + "WHAT\r")
    assert len(ROW.findall(converse(machine, f"{answer}\r"))) == again
    assert machine.state is (State.NUMBER if again else State.COMMAND)
