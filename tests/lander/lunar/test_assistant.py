"""Hints, the autopilot and the captions of the 1969 game."""

import re
from decimal import Decimal

import pytest

from emulators.focal.arithmetic import Arithmetic
from lander.controllers.actions import (
    AskForHint,
    GoBackTo,
    TakeBack,
    ToggleAutopilot,
    Type,
)
from lander.focal.runtimes import Runtime
from lander.lunar.formats import schedule_files
from lander.lunar.game.actions import OpenProgram, Practise, ToggleArithmetic
from lander.lunar.listing.tuning import rules_of
from tests.lander.player import Player

MARGIN_RETYPED = "8.1 S S=M*V/(U*K*(W+FSQT(W*W+V/U)))+.0005"


@pytest.mark.parametrize("change", ["4.15 S G=.002", "4.15 S Q=Q*.99", "9.1 S V=V+.01;S P=3600*V"])
@pytest.mark.parametrize("help", [AskForHint(), ToggleAutopilot()], ids=str)
def test_the_pilot_promises_nothing_of_a_changed_program(change, help):
    player = Player()
    player.type(f"\x03{change}\rG\r")
    assert not player.sees.instruments.now.forecast and not player.sees.instruments.preview
    assert "pilot cannot help" in player.do(help) and player.game.flight.log.rates == []


def test_the_pilot_promises_nothing_of_a_program_that_never_lands():
    player = Player()
    player.type("\x039.05 G 9.05\r9.1 G 9.05\rG\r")
    assert "pilot cannot help" in player.do(AskForHint())


def test_the_pilot_helps_with_a_program_whose_changes_leave_the_flight_alone():
    player = Player()
    player.type(f'\x03{MARGIN_RETYPED}\r1.1 T "MINE"!\rG\r')
    player.do(ToggleAutopilot())
    assert "PERFECT" in player.paper and rules_of(player.program).margin == Decimal(".0005")


def test_after_a_crash_the_debrief_and_its_hints_lead_back_to_a_better_landing(program, runtime):
    player = Player(program, runtime=runtime)
    assert "braked too late" in player.fly("0x8")
    assert "at 70 s, by burning 167" in player.fly("0x4")
    while "perfect landing, at" not in player.caption:
        assert (hint := player.do(AskForHint())).startswith("Hint: burn")
        player.type(hint.split()[2].rstrip(".") + "\r")
    assert "<<< BACK TO 70 SECS\n      70 " in player.paper and "PERFECT" in player.paper
    assert (
        schedule_files.from_lines(player.paper.split("\n"), "").rates
        == player.game.flight.log.rates
    )


def test_the_autopilot_clears_a_half_typed_rate_and_sets_no_record():
    player = Player()
    player.fly("0x7 180 200x6 135")
    player.do(Type("12"), ToggleAutopilot())
    assert "PERFECT" in player.paper and not player.sees.instruments.best
    player.do(ToggleAutopilot())
    assert player.paper.count("PERFECT") == 2


@pytest.mark.parametrize("touch", [ToggleAutopilot(), Type("1"), "the serial terminal"], ids=str)
def test_a_key_or_an_action_stops_the_autopilot(touch):
    player = Player(line_baud=9600)
    player.app.do(ToggleAutopilot())
    assert "Aiming for 0.99 MPH" in player.tick(times=30) and "Stop the autopilot" in player.menu
    if isinstance(touch, str):
        player.line.sent = "1"
    else:
        player.app.do(touch)
    assert "Autopilot" not in player.wait() and 0 < len(player.game.flight.log.rates) < 5
    assert player.game.asks_for_rate


@pytest.mark.parametrize("text", ["1.1 A X;A Y", "1.1 G 1.1"])
@pytest.mark.parametrize("help", [AskForHint(), ToggleAutopilot()])
def test_help_leaves_a_program_that_is_no_lander_alone(text, help):
    player = Player()
    player.store["mine"] = text.encode()
    for action in (OpenProgram("mine"), Type("5\r"), help):
        player.app.do(action)
        player.tick(times=3)
    assert "another program" in player.caption and not player.lunar.flying_itself
    assert player.game.host.machine.variable("X") == (5 if "X" in text else 0)


def test_a_practice_is_described_only_at_its_own_start():
    player = Player()
    assert "First practice" in player.do(Practise())
    assert "First practice" not in player.do(GoBackTo(0))


def test_a_graze_is_explained_and_can_be_taken_back():
    player = Player()
    assert "root of a negative number" in player.fly("0x7 166.764 200x6 167.71971")
    player.do(TakeBack())
    assert player.game.asks_for_rate and len(player.game.flight.log.rates) == 14
    player.type("167.71971")
    assert "stop the game with an error" in player.sees.instruments.preview.refusal


@pytest.mark.parametrize(("arithmetic", "rate"), [("ieee", "164.31426785"), ("pdp8", "164.3153")])
def test_going_through_the_moon_is_noticed_at_that_moment(arithmetic, rate):
    player = Player(runtime=Runtime(Arithmetic(arithmetic)))
    assert "Moon" not in player.fly(f"0x7 {rate} 200x6")
    assert "flew through the Moon" in player.fly("200")
    assert "Moon" not in player.fly("0")
    assert "The game's bug did this" in player.fly("0x20")


def test_martins_rate_is_explained_on_the_pdp8_and_not_mentioned_on_doubles():
    player = Player()
    assert "That is Martin's rate" in player.fly("0x7 164.31426784")
    assert "5.58 MPH. That is Martin's rate" in player.fly("200x7")
    player.do(ToggleArithmetic())
    assert "Martin" not in player.fly("0x7 164.31426784")
    player.do(ToggleArithmetic())
    assert "Martin" not in player.fly("0x6 8 164.31426784")


def test_the_caption_mentions_martin_only_if_full_thrust_follows_his_rate():
    assert "Martin" not in Player().fly("0x7 164.31426784 0x4")


def autopilots_aim(player):
    """Engage the autopilot, and return what it says once it has a plan."""
    player.app.do(ToggleAutopilot())
    return next(words for _ in range(5000) if "take over" in (words := player.tick()))


def test_the_autopilot_lands_with_the_very_figures_that_it_aims_for():
    player = Player()
    player.fly("0x7 175 200x6")
    impact, fuel = re.findall(r"\d+\.\d+", autopilots_aim(player))
    assert player.wait().startswith(
        f"Partly flown for you, it ends in a perfect landing, at {impact} MPH"
    )
    assert fuel in player.paper.rpartition("K=:")[2]


@pytest.mark.parametrize("flown", ["0x9", "200x7"], ids=["too late", "too early"])
def test_the_autopilot_aims_for_no_figures_once_a_perfect_landing_is_lost(flown):
    player = Player()
    player.fly(flown)
    assert autopilots_aim(player).endswith("The best you can get now is a fatal impact.")
    assert "ends in a fatal impact" in player.wait()
