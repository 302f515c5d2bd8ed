"""The calculator's game through the library."""

import pickle

import pytest

from lander.api import launch_calculator


def test_the_hints_make_a_best_landing():
    game = launch_calculator()
    while not game.over:
        game = game.burn(game.hint())
    assert (game.verdict, game.height, game.velocity, game.fuel) == ("perfect", 0, 0, 9)


def test_a_burn_gives_a_new_game_and_leaves_the_old_one():
    start = launch_calculator(height=100, velocity=20, fuel=99)
    game = start.burn(9)
    assert (game.height, game.velocity, game.fuel, game.burns) == (80, 16, 90, (9,))
    assert (start.height, start.burns, start.verdict, start.over) == (100, (), None, False)
    with pytest.raises(AttributeError):
        game.fuel = 99


def test_games_are_equal_when_their_starts_and_burns_are_and_can_be_pickled():
    start = launch_calculator()
    alike = [start.fly("3 6,0"), start.fly(iter([3, 6, 0])), launch_calculator().fly("360")]
    copy = pickle.loads(pickle.dumps(alike[0]))
    assert len({*alike, copy}) == 1 and copy.burn(1).height == alike[0].burn(1).height
    assert len({copy, start.fly("441"), launch_calculator(fuel=98).fly("360")}) == 3


def test_a_burn_is_limited_to_the_fuel_left_and_burns_after_the_end_are_ignored():
    game = launch_calculator(height=40, fuel=3).fly("9999")
    assert (game.burns, game.verdict, game.height) == ((3, 0), "crash", 0)
    for attempt in (game.hint, lambda: game.burn(0)):
        with pytest.raises(ValueError, match="over"):
            attempt()


@pytest.mark.parametrize("burn", [10, -1, 2.5, "x", "12", None, [1]], ids=repr)
def test_a_burn_must_be_a_digit(burn):
    with pytest.raises(ValueError, match="digit"):
        launch_calculator().burn(burn)


@pytest.mark.parametrize("burns", ["9x9", 36, [3, 10]], ids=repr)
def test_a_schedule_must_be_digits(burns):
    with pytest.raises(ValueError, match="burn"):
        launch_calculator().fly(burns)


@pytest.mark.parametrize(
    "start", [{"height": 0}, {"height": 1.5}, {"fuel": 100}, {"velocity": None}], ids=str
)
def test_a_bad_start_is_refused_with_the_name_of_its_argument(start):
    with pytest.raises(ValueError, match=next(iter(start))):
        launch_calculator(**start)
