"""The starts that our firmware can be given."""

import pytest

from lander import LanderError
from lander.calculator.constants import constants_of
from lander.calculator.firmware import with_start
from lander.calculator.reference.rules import GRAVITY, Position
from lander.calculator.solver.routes import perfect_landings
from lander.calculator.starts import STARTS, check_start


@pytest.mark.parametrize("start", STARTS, ids=str)
def test_each_start_of_the_menu_is_named_by_its_height_and_has_a_perfect_landing(start):
    check_start(start)
    assert STARTS[start].endswith(f" {start.height}") and perfect_landings(start).count


@pytest.mark.parametrize(
    "start", [(100, 20, 99), (1, 0, 0), (57, -13, 8), (855, 0, 0), (4, 94, 99)], ids=str
)
def test_the_display_shows_the_start_that_was_asked_for(start):
    assert constants_of(with_start(Position(*start)).rom) == (start, GRAVITY)


@pytest.mark.parametrize(
    ("start", "cause"),
    [
        ((0, 20, 99), "height"),
        ((300, 20, 100), "fuel"),
        ((300, 20, -1), "fuel"),
        ((1000, 0, 0), "speed"),
        ((1, 95, 0), "speed"),
        ((300, -20, 99), "speed"),
        ((1, -(10**30), 0), "speed"),
    ],
    ids=str,
)
def test_a_start_that_the_display_could_not_follow_is_refused(start, cause):
    with pytest.raises(LanderError, match=cause):
        with_start(Position(*start))


def is_allowed(start):
    try:
        check_start(start)
    except LanderError:
        return False
    return True


@pytest.mark.parametrize(("velocity", "fuel"), [(0, 20), (-30, 30), (3, 9), (60, 25), (-80, 0)])
def test_no_flight_from_the_highest_allowed_start_falls_too_fast_for_the_display(velocity, fuel):
    starts = (Position(height, velocity, fuel) for height in range(999, 0, -1))
    reached, fastest = {next(filter(is_allowed, starts))}, 0
    while reached:
        reached = {at.after(burn) for at in reached if not at.ending for burn in range(10)}
        fastest = max([fastest, *(abs(at.velocity) for at in reached)])
    assert 90 < fastest <= 99
