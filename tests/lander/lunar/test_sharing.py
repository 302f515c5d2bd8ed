"""Sharing a flight, and opening, replaying, racing and resuming one, through the controller."""

from decimal import Decimal

import pytest

from lander.app.screens import Visit
from lander.controllers.actions import AskForHint, NewGame, Stop, TakeBack, ToggleAutopilot, Type
from lander.controllers.logbook import Help
from lander.lunar.bug.actions import EditSchedule, PasteSchedule, ShowComparison
from lander.lunar.formats.links import parse_link
from lander.lunar.game.actions import (
    FlyAgain,
    OpenLink,
    Practise,
    ProposeRate,
    ShareFlight,
    ToggleArithmetic,
    TogglePhysics,
    Vary,
)
from lander.lunar.listing.variations import UNVARIED, Variation
from tests.lander.lunar.links import against, replay
from tests.lander.player import MemoryStore, Player

ANNS = "#v=1&rates=0x7+164.3146124+200x7&physics=fixed&arithmetic=ieee&name=Ann+Lee"
PERFECT = "0x7 166.7491 200x6 167.8836"


def test_a_flight_is_shared_with_its_options_and_opens_on_the_same_bits(program):
    ann, friend = Player(program), Player()
    assert "Fly a turn first" in ann.do(ShareFlight()) and not ann.sees.link
    ann.do(TogglePhysics(), ToggleArithmetic())
    ann.fly("0x7 164.3146124 200x7")
    ann.do(ShareFlight(" Ann Lee "))
    assert ann.sees.link == parse_link(f"{ANNS}&help=preview").as_text()
    assert friend.do(OpenLink(ANNS)).startswith("Ann Lee's flight ends in a good landing, at 1.66")
    assert friend.game.flight.log.landing == ann.game.flight.log.landing
    assert friend.settings == ["flown by Ann Lee", "bug fixed", "modern arithmetic"]
    ann.do(NewGame())
    assert not ann.sees.link


def test_an_opened_flight_can_be_gone_back_in_and_gone_on_with():
    player = Player()
    player.do(OpenLink("#v=1&rates=0x7+166.7491+200x20&name=Ann"))
    assert player.game.flight.log.landing and player.paper.count("FLY AGAIN") == 1
    player.do(OpenLink("#v=1&rates=0x7+166.7491+200x7&name=Ann"), TakeBack())
    assert "perfect landing, at 0.99" in player.fly("167.8836") and player.settings == []


def test_another_persons_landing_is_no_record():
    player = Player()
    player.do(OpenLink(f"#v=1&rates={PERFECT}".replace(" ", "+")))
    assert "PERFECT" in player.paper and not player.sees.instruments.best


def test_a_link_is_opened_on_decs_tape_too(runtime):
    player = Player(runtime=runtime)
    assert "3.61 MPH" in player.do(OpenLink("#v=1&rates=0x7+164.3153+200x7&cutoff=20"))
    assert bool(player.game.computer) == runtime.on_tape


def test_a_damaged_link_leaves_the_flight_alone():
    player = Player()
    player.do(against(ANNS))
    player.fly("0 70")
    assert "the game would refuse 5" in player.do(OpenLink("#v=1&rates=5"))
    player.do(Visit("#v=1&rates=5"))
    assert "the game would refuse 5" in player.sees.mistake and not player.sees.card
    assert player.game.flight.log.rates == [0, 70] and "against Ann Lee" in player.settings


@pytest.mark.parametrize("action", [OpenLink, replay, against])
def test_a_name_cannot_control_the_terminal(action):
    player = Player()
    player.do(action("#v=1&rates=0x12&name=A%1B%5B2J%0AB"))
    caption = player.fly("0x12") if action is against else player.caption
    assert r"A\x1b[2J B" in caption and r"A\x1b[2J B" in player.settings[0]


def test_a_replay_is_flown_slowly_enough_to_watch():
    player = Player()
    player.app.do(replay(ANNS))
    assert (
        "This is a replay" in player.tick(times=30) and 0 < len(player.game.flight.log.rates) < 15
    )
    assert "1.66 MPH" in player.wait()


@pytest.mark.parametrize(
    ("burns", "result"),
    [
        (PERFECT, "You win! Bo landed at 3.88 MPH."),
        ("0x7 164.3152 200x7", "A dead heat"),
        ("0x12", "Bo landed at 3.88 MPH, and wins."),
    ],
)
def test_a_rival_flies_beside_the_player_and_is_judged_at_the_end(burns, result):
    player = Player()
    player.do(against("#v=1&rates=0x7+164.3152+200x7&name=Bo"))
    player.fly("0")
    assert player.sees.descent.rival[:2] == (pytest.approx(109.95, abs=1e-4), "Bo")
    player.do(player.sees.next_flight.action)
    assert result in player.fly(burns)


@pytest.mark.parametrize(
    "leaving",
    [
        NewGame(),
        FlyAgain(),
        Type("0\r" * 12 + "YES\r"),
        TogglePhysics(),
        Vary(UNVARIED),
        Practise(),
    ],
    ids=str,
)
def test_a_rival_is_there_only_in_its_own_game_and_until_it_is_sent_away(leaving):
    player = Player()
    player.do(against(ANNS))
    player.fly("0x12")
    player.do(player.sees.next_flight.action)
    assert player.settings == ["against Ann Lee", "bug fixed", "modern arithmetic"]
    assert player.sees.descent.rival and player.game.flight.log.rates == []
    player.do(leaving)
    assert not player.sees.descent.rival and player.settings == []


def test_a_proposed_rate_is_previewed_as_a_typed_one_is_and_prints_nothing():
    proposer, typist = Player(), Player()
    paper = proposer.paper
    proposer.do(ProposeRate("170"))
    typist.type("170")
    assert proposer.sees.instruments.preview == typist.sees.instruments.preview
    assert proposer.sees.instruments.preview.typed == "170" and proposer.paper == paper
    proposer.do(ProposeRate("5"))
    assert proposer.sees.instruments.preview.refusal


def resumed(player):
    """Open the page again, on a copy of all that was kept."""
    store = MemoryStore()
    store.kept.files.update(player.store.kept.files)
    return Player(store=store, on_page=True)


@pytest.mark.parametrize("burns", ["0x7 166.7491", PERFECT])
@pytest.mark.parametrize("keys", ["", "\x031.45 S H=119.9\rG\r"], ids=["usual", "changed"])
def test_a_reload_brings_back_the_flight_and_its_program(burns, keys):
    player = Player(on_page=True)
    player.do(TogglePhysics())
    player.type(keys)
    player.fly(burns)
    later = resumed(player)
    assert (later.game.flight.log.craft, later.program) == (
        player.game.flight.log.craft,
        player.program,
    )
    assert later.lunar.saved() == player.lunar.saved()


def test_a_reload_keeps_a_program_that_has_not_been_flown_and_a_new_game_leaves_no_work():
    player = Player(on_page=True)
    assert list(player.logbook.values()) == [()]
    player.type("\x031.45 S H=60\rG\r")
    assert resumed(player).program == player.program


def test_a_resumed_practice_counts_as_it_would_have():
    player = Player(on_page=True)
    player.do(Practise(), AskForHint())
    later = resumed(player)
    for each in (player, later):
        each.fly("0x3")
    assert player.sees.instruments.best.endswith("with hints or Back")
    assert later.sees.instruments.best == player.sees.instruments.best


@pytest.mark.parametrize("action", [EditSchedule, PasteSchedule])
def test_the_charts_take_a_link_with_its_options(action):
    player = Player()
    player.do(action("https://any.site/#v=1&rates=0x7+164.32+200x7&cutoff=20"))
    words = " ".join(player.sees.results.sentences)
    assert "4.44 MPH" in words and "3.05 MPH" in words


MERCURY = "#v=1&rates=0x5+168.26&fuel=22000&gravity=.0023&physics=fixed&arithmetic=ieee"


@pytest.mark.parametrize("action", [OpenLink, replay, against])
def test_a_links_rules_outlast_a_reload_but_not_a_new_game(action):
    player = Player(on_page=True)
    player.do(action(MERCURY))
    for each in (player, resumed(player)):
        assert each.settings[-3:] == ["bug fixed", "Mercury", "modern arithmetic"]
        each.do(NewGame())
        assert each.settings == []


def test_a_setting_that_is_changed_in_a_links_flight_takes_nothing_else_from_the_link():
    player = Player()
    player.do(TogglePhysics(), OpenLink(MERCURY), ToggleArithmetic())
    assert (player.settings, player.game.flight.log.rates) == (["bug fixed"], [])


def test_a_links_rates_that_are_left_over_are_dropped():
    player = Player()
    assert "Ann's flight ends" in player.do(OpenLink("#v=1&rates=0x20&name=Ann"))
    assert "4008.79" in player.paper and player.paper.count("FLY AGAIN") == 1


@pytest.mark.parametrize(
    "action",
    [Vary(Variation(fuel=Decimal(16500))), OpenLink("#v=1&rates=0&fuel=16500")],
    ids=["chosen", "a link's"],
)
def test_the_charts_start_at_the_cliff_of_the_lander_in_the_game(action):
    player = Player()
    player.do(action, ShowComparison())
    assert player.sees.text.startswith("0x7 177.8")
    assert "With the bug, the lander dips" in player.sees.results.sentences[0]
    player.do(Vary(UNVARIED), ShowComparison())
    assert player.sees.text.startswith("0x7 164.314")


def test_a_landing_after_going_back_in_a_link_is_the_players_own():
    player = Player()
    assert player.do(OpenLink("#v=1&rates=0x12&name=Ann")).startswith("Ann's flight ends")
    player.do(TakeBack())
    assert player.fly("200").startswith("Partly flown for you, it ends in a fatal")


def test_a_flight_that_no_model_follows_is_not_shared():
    player = Player()
    player.type("\x034.25 S V1=V1*.99\rG\r0\r")
    assert "has no link" in player.do(ShareFlight()) and not player.sees.link


def test_a_reload_has_a_landing_that_came_in_the_first_turn():
    player = Player(on_page=True)
    player.type("\x031.45 S H=1\rG\r0\r")
    log = resumed(player).game.flight.log
    assert log.landing and (log.landing, log.rates) == (player.game.flight.log.landing, [0])


def test_a_reload_counts_the_autopilots_turns_as_help():
    player = Player(on_page=True)
    player.fly("0")
    assert resumed(player).game.flight.entry.help < Help.HINTS
    player.app.do(ToggleAutopilot())
    assert any(player.tick() and len(player.game.flight.log.rates) > 1 for _ in range(5000))
    player.do(Stop())
    assert resumed(player).game.flight.entry.help is Help.AUTOPILOT
