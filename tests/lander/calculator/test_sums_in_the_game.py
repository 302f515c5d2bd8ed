"""A sum that is typed into the game burns nothing from its operator on."""

import pytest

from lander.calculator.actions import Clear, DoSums, Press
from lander.controllers.actions import AskForHint, TakeBack, ToggleAutopilot
from tests.lander.calculator.owner import Owner


@pytest.mark.parametrize("before", ["12", "0" * 8], ids=["in the air", "landed"])
@pytest.mark.parametrize("operator", "+-×÷")
def test_each_key_from_the_operator_on_offers_sums_and_burns_nothing(before, operator):
    owner = Owner()
    owner.press(before)
    shown = owner.shown
    for key in f"{operator}34+5=":
        owner.press(key)
        assert owner.shown == shown and DoSums() in owner.sees.caption


@pytest.mark.parametrize(
    ("keys", "shown"),
    [("12x34=", "96 27  256"), ("12x34=5", "91 27  229"), ("3 SEL NXT 12x34=", "12x34= 408")],
)
def test_keys_that_come_all_at_once_are_treated_as_if_pressed_one_by_one(keys, shown):
    owner = Owner()
    owner.press(keys)
    assert owner.shown == shown


@pytest.mark.parametrize("way", [Press("="), Clear(), AskForHint(), TakeBack()], ids=str)
def test_the_flight_goes_on_after_an_operator_is_pressed_by_mistake(way):
    owner = Owner()
    owner.do(Press("36+"), way, Press("0"))
    assert owner.sees.burns[-1] == 0


def test_the_autopilots_digits_are_no_part_of_a_sum():
    owner = Owner()
    owner.app.do(Press("3+"))
    assert "A perfect landing" in owner.do(ToggleAutopilot())


def test_a_reload_in_mid_sum_still_burns_nothing():
    owner = Owner()
    owner.press("12x3")
    later = Owner(store=owner.store)
    later.press("4=")
    assert later.sees.burns == (1, 2)
