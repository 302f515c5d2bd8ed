"""If the machine is still working on some keys, taking back drops those and no finished turn."""

import pytest

from lander.calculator.actions import Press
from lander.controllers.actions import TakeBack, ToggleAutopilot, Type
from lander.lunar.game.actions import Burn, OpenLink
from tests.lander.calculator.owner import Owner
from tests.lander.player import Player

TICKS = [0, 1, 40]


@pytest.mark.parametrize("ticks", TICKS)
@pytest.mark.parametrize("burn", [Type("30\r"), Type("30 "), Burn("30")], ids=str)
def test_the_1969_game_loses_only_the_turn_that_is_under_way(runtime, burn, ticks):
    player = Player(runtime=runtime, baud=110)
    player.fly("10 20")
    player.app.do(burn)
    player.tick(0.05, ticks)
    player.do(TakeBack())
    assert player.game.flight.log.rates == [10, 20]


@pytest.mark.parametrize("ticks", TICKS)
@pytest.mark.parametrize("earlier", [(), (1, 2)])
def test_the_calculator_loses_only_the_turn_that_is_under_way(earlier, ticks):
    owner = Owner()
    owner.press("".join(map(str, earlier)))
    owner.app.do(Press("3"))
    owner.tick(0.05, ticks)
    owner.do(TakeBack())
    assert owner.sees.burns == earlier


@pytest.mark.parametrize("keys", ["3=", "=", "345"])
def test_the_calculator_keeps_its_finished_turns_whatever_keys_are_waiting(keys):
    owner = Owner()
    owner.press("12")
    owner.app.do(Press(keys))
    owner.do(TakeBack())
    assert owner.sees.burns == (1, 2)


def test_a_challenge_that_forbids_going_back_still_flies_the_turn_that_is_under_way():
    player = Player()
    player.do(OpenLink("#v=1&help=preview"))
    player.app.do(Burn("30"))
    assert "does not allow" in player.do(TakeBack())
    assert player.game.flight.log.rates == [30]


def test_a_turn_that_is_taken_back_from_the_autopilot_in_mid_turn_is_the_players_to_fly():
    owner = Owner()
    owner.app.do(ToggleAutopilot())
    while not owner.app.calculator.has_keys_waiting:
        owner.tick(0.01)
    owner.do(TakeBack())
    owner.press("4")
    [entry] = owner.app.calculator.logbook.entries.values()
    assert (entry.turns, entry.given) == (("4",), 0)
