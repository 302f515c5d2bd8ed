"""The two actions that the game's controller has for a view with a field of its own."""

from decimal import Decimal

import pytest

from lander.controllers.actions import NewGame, Stop, TakeBack
from lander.lunar.flight.terms import Practice
from lander.lunar.formats import schedule
from lander.lunar.game.actions import Burn, FlyAgain, Practise, TogglePhysics
from tests.lander.player import Player
from tests.lander.web.tab import Tab


def burn_at_once(player, *rates):
    for rate in rates:
        player.app.do(Burn(str(rate)))
    return player.wait()


@pytest.mark.parametrize("baud", [None, 110])
def test_queued_rates_are_all_flown_in_order(baud):
    player, rates = Player(baud=baud), list(range(8, 18))
    burn_at_once(player, *rates)
    assert player.game.flight.log.rates == rates


def test_queued_rates_give_the_same_paper_as_typing():
    burner, typist = Player(), Player()
    burn_at_once(burner, *schedule.parse("0x7 164.31426784 200x7"))
    typist.fly("0x7 164.31426784 200x7")
    assert burner.paper == typist.paper and burner.game.flight.log.landing


def test_rates_after_the_landing_are_dropped_and_never_reach_the_next_flight():
    player = Player()
    burn_at_once(player, *[0] * 15)
    burn_at_once(player, 200)
    assert len(player.game.flight.log.rates) == 12 and player.paper.rstrip().endswith(
        "(YES OR NO):"
    )
    player.do(FlyAgain())
    assert player.game.flight.log.rates == [] and player.game.asks_for_rate


@pytest.mark.parametrize("action", [NewGame(), TakeBack(), Stop()], ids=str)
def test_an_action_on_the_flight_drops_the_rates_that_still_wait(action):
    player = Player()
    for _ in range(5):
        player.app.do(Burn("200"))
    player.do(action)
    assert player.game.flight.log.rates == []


@pytest.mark.parametrize(("text", "rate"), [("164,5", "164.5"), (" 8. ", "8"), ("", "0")])
def test_a_comma_is_read_as_a_decimal_point_and_an_empty_field_as_0(text, rate):
    player = Player()
    burn_at_once(player, text)
    assert player.game.flight.log.rates == [Decimal(rate)]


@pytest.mark.parametrize(
    "text", ["YES", "1.2.3", "8 9", "8\r9", "\x03", "1F2", "٨", "8-", "9" * 20]
)
def test_junk_is_refused_and_nothing_is_typed(text):
    player = Player()
    paper = player.paper
    assert "none was burnt" in burn_at_once(player, text)
    assert player.paper == paper


def test_a_rate_that_the_game_refuses_does_not_hold_up_the_rest():
    player = Player()
    burn_at_once(player, 0, 5, 201, 200)
    assert player.game.flight.log.rates == [0, 200]


def test_a_burn_takes_the_place_of_a_half_typed_rate():
    player = Player()
    player.type("19")
    burn_at_once(player, 8)
    assert player.game.flight.log.rates == [8]


def test_flying_again_keeps_the_settings():
    player = Player()
    player.do(TogglePhysics())
    player.fly("0x12")
    player.do(FlyAgain())
    assert (player.game.flight.log.rates, player.settings) == ([], ["bug fixed"])


def test_a_practice_is_repeated_until_it_is_mastered():
    player, (first, second, *_) = Player(), Practice
    player.do(Practise(first))
    burn_at_once(player, 0, 0, 0)
    assert player.game.flight.log.landing
    player.do(player.sees.next_flight.action)
    assert (player.lunar.flight.terms.practice, player.game.flight.log.rates) == (
        first,
        list(first.rates),
    )
    burn_at_once(player, *[12] * 8)
    player.do(player.sees.next_flight.action)
    assert player.lunar.flight.terms.practice is second
    player.do(NewGame(), Practise())
    assert player.lunar.flight.terms.practice is second


@pytest.mark.parametrize(
    "text",
    ["1..", "1.2.3", "17-", "1 0", "1/2", "170 lbs", "1,000.5", "é", "5", "1" * 20]
    + [".", "-", "+", "E2", "1E2", "+100", "170", "8,5"],
)
def test_the_preview_has_readings_for_just_what_burn_would_fly(text):
    tab = Tab().do("ProposeRate", text=text)
    preview = tab.game["instruments"]["preview"]
    is_flown = tab.do("Burn", text=text).now["craft"]["time"] == 10
    assert bool(preview["readings"]) == is_flown != bool(preview["refusal"])


def test_the_preview_gives_the_thrust_and_a_hint_gives_its_rate():
    tab = Tab().do("Practise").do("ProposeRate", text="50")
    assert tab.game["instruments"]["preview"]["thrust"] == 0.25
    rate = tab.do("AskForHint").game["throttle"]
    assert tab.caption.startswith(f"Hint: burn {rate}. ")
    assert tab.game["instruments"]["preview"]["thrust"] == float(rate) / 200


def test_the_throttle_stays_from_turn_to_turn_and_is_0_in_a_new_flight():
    tab = Tab().do("ProposeRate", text="170").burn("170")
    assert (tab.game["throttle"], tab.do("NewGame").game["throttle"]) == ("170", "0")


def test_the_autopilots_landing_earns_the_player_no_praise():
    assert "Well done" not in Tab().do("Practise").do("ToggleAutopilot").caption
