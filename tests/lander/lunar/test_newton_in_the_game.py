"""The game's controller with newton.fc: its menu, its help, and what it keeps."""

from decimal import Decimal

import pytest

from emulators.focal.arithmetic import Arithmetic
from lander.controllers.actions import AskForHint, NewGame, TakeBack, ToggleAutopilot
from lander.focal.runtimes import Runtime
from lander.lunar.bug import actions as charts
from lander.lunar.game import actions
from lander.lunar.listing import listings
from lander.lunar.listing.rules import EXPERIMENTS, MARTINS_REFINEMENT, Rules
from lander.lunar.listing.variations import PRESETS
from tests.lander.player import Player

NEWTON = listings.title_of(listings.newton())
STORERS_FORMULA, MARTINS_FORMULA, _ = EXPERIMENTS
_, _, CUT_OFF, MERCURY = PRESETS


def physics_of(player):
    return {item.label: item for item in player.menu["Try other physics..."].choices}


def on_newton(**options):
    player = Player(**options)
    player.do(physics_of(player)[NEWTON].action)
    return player


def test_the_menu_goes_to_newton_and_back_again():
    player = on_newton()
    assert (player.program, player.settings) == (listings.newton().lines, ["newton.fc"])
    assert [label for label, item in physics_of(player).items() if item.is_on] == [NEWTON]
    player.do(physics_of(player)[MARTINS_FORMULA].action)
    assert player.game.flight.log.rules == MARTINS_REFINEMENT
    player.do(physics_of(player)[NEWTON].action, physics_of(on_newton())[STORERS_FORMULA].action)
    assert player.program == listings.bundled().lines
    player.do(physics_of(player)[NEWTON].action, NewGame())
    assert player.program == listings.bundled().lines


def test_the_preview_foretells_a_landing_that_only_newton_finds(runtime):
    player = on_newton(runtime=runtime)
    player.fly("0x7 164.3157 200x6")
    player.type("200")
    foretold = player.game.flight.status.preview.readings
    player.type("\r")
    assert foretold.verdict == "perfect" and foretold.craft == player.game.flight.log.landing


def test_a_hint_is_given_and_a_turn_can_be_taken_back():
    player = on_newton()
    player.fly("0x8")
    player.do(TakeBack(), AskForHint())
    assert 164 < Decimal(player.game.flight.throttle) <= 200


@pytest.mark.parametrize("arithmetic", Arithmetic)
@pytest.mark.parametrize(
    "rules", [Rules(), Rules(variation=MERCURY.variation)], ids=["Moon", "Mercury"]
)
def test_the_autopilot_lands_newton_perfectly_but_gets_no_record_and_no_link(arithmetic, rules):
    player = Player(listings.newton(), rules=rules, runtime=Runtime(arithmetic))
    player.do(ToggleAutopilot())
    assert "PERFECT" in player.paper and not player.lunar.logbook.bests
    assert "no link" in player.do(actions.ShareFlight())


def test_the_players_own_landing_sets_no_record_and_can_be_compared():
    player = on_newton()
    player.fly("0")
    assert "no link" in player.do(actions.ShareFlight())
    player.fly("0x6 164.3157 200x7")
    assert "PERFECT" in player.paper and not player.lunar.logbook.bests
    player.do(actions.ExplainTheBug(), charts.ShowComparison())
    assert player.sees.results


def test_newton_can_go_to_another_world_and_refuses_the_options_that_it_cannot_take():
    player = on_newton()
    player.do(actions.Vary(MERCURY.variation))
    on_mercury = player.program
    assert listings.is_newton(on_mercury) and player.settings == ["newton.fc", "Mercury"]
    for action in (actions.Vary(CUT_OFF.variation), actions.TogglePhysics()):
        assert "newton.fc" in player.do(action) and player.program == on_mercury


def test_newton_comes_back_after_a_reload_with_its_help():
    player = on_newton(on_page=True)
    player.fly("0x7")
    player.app.save_state()
    later = Player(store=player.store, on_page=True)
    assert later.program == listings.newton().lines and later.game.flight.status.outlook
    assert len(later.game.flight.log.rates) == 7


def test_a_changed_copy_of_newton_gets_no_help():
    player = on_newton()
    player.type("\x034.25 S V1=V1*.99\rG\r")
    assert "cannot help" in player.do(AskForHint())
