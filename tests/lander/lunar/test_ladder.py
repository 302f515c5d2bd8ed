"""The ladder of help, challenges, today's challenge, and a league that knows what helped."""

import datetime
import json
import random
import re
from decimal import Decimal
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lander import LanderError
from lander.app.screens import GoTo, Place
from lander.calculator.actions import Press
from lander.controllers.actions import AskForHint, GoBackTo, NewGame, TakeBack, ToggleAutopilot
from lander.controllers.logbook import Help
from lander.jobs import finish
from lander.lunar.flight.flight import launch
from lander.lunar.flight.models import game_model
from lander.lunar.flight.terms import LEVELS, Terms
from lander.lunar.formats import schedule
from lander.lunar.formats.links import Challenge, parse_flight_or_challenge, parse_link
from lander.lunar.game import actions
from lander.lunar.game.actions import OpenLink, SetHelp, ShareChallenge, ShareFlight
from lander.lunar.game.coaching import first_tip
from lander.lunar.game.daily import challenge_of
from lander.lunar.game.forecast import assess
from lander.lunar.game.settings import Settings
from lander.lunar.listing.variations import AHLS_LANDER
from lander.lunar.reference import exact
from lander.lunar.reference.craft import START
from lander.units import Units
from tests.lander.player import Player
from tests.lander.web.tab import Tab
from tests.samples import some

GOOD = "0x7 164.3152 200x7"
CHALLENGE = "#v=1&fuel=17000&units=si&help=instruments"


def offered(player):
    return next(part for part in player.sees.caption if not isinstance(part, str))


def test_each_good_landing_offers_less_help_and_each_step_has_its_best():
    player = Player()
    assert player.sees.instruments.preview
    assert "by instruments alone?" in player.fly(GOOD)
    player.do(offered(player))
    assert player.sees.instruments.now.forecast and not player.sees.instruments.preview
    assert "by the paper alone?" in player.fly(GOOD)
    player.do(offered(player))
    assert (player.sees.instruments, player.sees.descent, player.sees.flies) == (None, None, True)
    assert "at under 1 MPH?" in player.fly(GOOD)
    assert sorted(item.label for item in player.logbook["Best landings"]) == [
        f"A good landing at 3.88 MPH{words}"
        for words in ("", ", by instruments alone", ", by the paper alone")
    ]
    perfect = Player()
    perfect.do(ToggleAutopilot())
    player.do(NewGame())
    assert "top of the ladder" in player.fly(" ".join(map(str, perfect.game.flight.log.rates)))


def test_a_landing_with_a_hint_or_a_look_at_the_preview_counts_as_having_had_that_help():
    player = Player(help=Help.NONE)
    player.fly("0")
    player.do(SetHelp(Help.PREVIEW), SetHelp(Help.NONE))
    assert "by instruments alone?" in player.fly(GOOD.replace("x7", "x6", 1))
    player.do(NewGame(), AskForHint())
    assert "SetHelp" not in player.fly(GOOD)


def test_the_last_rate_can_be_burnt_again():
    player = Player()
    player.type("=170\r=\x03S X=5\r")
    assert player.game.host.machine.variable("X") == 5
    player.do(NewGame())
    player.type("=170\r=")
    assert player.game.flight.log.rates == [0, 170, 170]


def figures_in(caption):
    words = re.sub(r"<.*?>|PDP-8|1969", "", caption)
    return re.findall(r"\d[\d,.]*", words)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("seed", range(some(9)))
def test_in_flight_a_caption_has_at_most_two_figures(level, seed):
    chance, player = random.Random(seed), Player(help=level, units=list(Units)[seed % 2])
    if seed % 3:
        player.do(OpenLink(challenge_of(datetime.date(2027, 1, seed)).as_text()))
    while not player.game.flight.log.landing:
        assert len(figures_in(player.caption)) <= 2, player.caption
        hint = player.do(AskForHint())
        assert len(figures_in(hint)) <= 2, hint
        rate = Decimal(hint.split()[2].rstrip("."))
        player.type(f"{rate + chance.choice([0] * 9 + [-9, -1, 1, 9])}\r")


@given(st.floats(1, 20_000), st.floats(0, 900), st.floats(100, 3000), st.floats(0.0008, 0.0026))
def test_the_advice_for_the_last_turns_is_true(feet, mph, fuel, gravity):
    now = START._replace(altitude=feet / 5280, velocity=mph / 3600, gravity=gravity)
    now = now._replace(mass=now.dry_mass + 2000 + fuel)
    advice = first_tip(now).words
    rates = list(map(int, figures_in(advice.replace(",", "").replace(".", ""))))
    assert all(rate == 0 or 8 <= rate <= 200 for rate in rates)
    if "would stop you in mid-air" in advice:
        turn = exact.turn(now, rates[0])
        assert not turn.landed and turn.end.velocity <= 0
    if "slow enough to land" in advice:
        assert mph < 10
    if "This turn can land you" in advice:
        assert mph >= 10
        assert exact.turn(now, 0).landed


@pytest.mark.parametrize(
    "rates",
    [
        "0x6 130x2 160x3 180 200x3 20 12 9 10 10 0 29",
        "0x7 200x7 0 110 40 13 0",
        "0x7 168 200x6 164 8 22 0",
        "0x7 170 200x6 148 30 12",
    ],
)
def test_the_preview_agrees_with_any_rate_that_a_caption_tells_you_to_burn(rates):
    player, told = Player(), []
    for rate in schedule.parse(rates):
        if order := re.search(r"(?:Burn|Burn about|full thrust,) (\d+)", player.caption):
            player.do(actions.ProposeRate(order[1]))
            told.append((player.caption, player.sees.instruments.preview.mistake))
        player.do(actions.Burn(str(rate)))
    assert len(told) > 5 and [caption for caption, mistake in told if mistake] == []


def test_a_slow_lander_near_the_ground_is_told_a_rate_that_lands_it_well():
    now = START._replace(altitude=20 / 5280, velocity=5 / 3600, mass=START.dry_mass + 500)
    tip = first_tip(now)
    turn = exact.turn(now, tip.rate)
    assert "slow enough to land" in tip.words and turn.landed and turn.end.mph < 10


def test_a_slow_lander_that_is_high_up_is_told_to_fall_and_not_to_hover():
    assert "Burn 0" in Player().fly("0x6 130x2 160x3 180 200x3 20 12")


# Challenges


def test_a_challenge_sets_the_world_the_units_and_the_help_but_no_setting():
    player = Player()
    assert "7,711 kg of fuel" in player.do(OpenLink(CHALLENGE))
    assert not player.sees.instruments.preview
    player.fly("0 0")
    for action in (AskForHint(), ToggleAutopilot(), TakeBack(), GoBackTo(0)):
        assert player.do(action) == "This challenge does not allow that help."
    assert "Give me a hint" not in player.menu and player.game.flight.log.rates == [0, 0]
    player.do(ShareFlight())
    assert player.sees.link.endswith("&rates=0+0&fuel=17000&help=instruments")
    assert "7,711 kg" in player.do(NewGame())
    player.do(player.menu["Leave this challenge"].action)
    assert player.lunar.settings == Settings() and player.settings == []


def test_on_the_page_a_challenge_has_a_card_and_outlasts_a_reload():
    tab = Tab(fragment=CHALLENGE)
    assert "to be flown by instruments alone" in tab.content["challenge"]["words"]
    tab = tab.do(**tab.content["challenge"]["start"]).burn("0").reloaded("#game")
    assert "does not allow" in tab.do("AskForHint").caption and tab.site["units"] == "si"


def test_the_menu_makes_a_challenge_of_the_world_on_show():
    player = Player()
    player.do(actions.Vary(AHLS_LANDER), actions.ToggleUnits(), ShareChallenge(Help.NONE))
    link = player.sees.link
    assert link.endswith("&fuel=16500&units=si&help=none")
    assert parse_flight_or_challenge(link) == Challenge(
        Terms(player.lunar.settings.rules, None, Help.NONE, Units.SI)
    )
    for end in range(len(link)):
        with pytest.raises(LanderError):
            parse_flight_or_challenge(link[:end])
    with pytest.raises(LanderError, match="is a challenge"):
        parse_link(link)


@pytest.mark.parametrize("field", ["help=lots", "units=furlongs"])
def test_an_unknown_level_or_unit_is_refused(field):
    with pytest.raises(LanderError, match="must be"):
        parse_flight_or_challenge(f"#v=1&{field}")


def test_each_daily_challenge_for_three_years_has_a_whole_number_landing_that_fails_the_next_day():
    days = [datetime.date(2027, 1, 1) + datetime.timedelta(n) for n in range(3 * 365 + 2)]
    challenges = list(map(challenge_of, days))
    starts = {each: launch(game_model(each.terms.rules)) for each in set(challenges)}
    landings = {each: finish(assess(start)).by_whole_numbers for each, start in starts.items()}
    for yesterday, today in set(pairwise(challenges)):
        assert landings[today].craft.mph < 10
        assert not any(rate % 1 for rate in landings[today].rates)
        assert starts[today].to_the_end(landings[yesterday].rates).craft.mph > 60


def test_todays_challenge_is_that_of_the_local_date():
    player = Player()
    player.do(actions.FlyTodaysChallenge())
    assert player.lunar.settings.challenge == challenge_of(datetime.date.today())


# The league


def test_a_league_ranks_flights_with_no_hints_first_then_hints_and_last_the_autopilot(
    lander, tmp_path
):
    links = []
    for name, flies in (
        ("Auto", lambda pupil: pupil.do(ToggleAutopilot())),
        ("Crash", lambda pupil: pupil.fly("0x12")),
        ("Back", lambda pupil: (pupil.fly("9"), pupil.do(TakeBack()), pupil.fly(GOOD))),
    ):
        flies(pupil := Player())
        pupil.do(ShareFlight(name))
        links.append(pupil.sees.link)
    (tmp_path / "class").write_text("\n".join([*links, "#v=1&rates=0x6+200x9&name=Old"]), "utf-8")
    flights = json.loads(lander("rank", tmp_path / "class", "--json").stdout)["flights"]
    assert [(each["name"], each["help"], each["braked_at"]) for each in flights] == [
        ("Old", None, 60),
        ("Crash", "preview", None),
        ("Back", "hints", 70),
        ("Auto", "autopilot", 70),
    ]


def test_a_practice_is_shared_as_having_had_the_autopilot():
    player = Player()
    player.do(actions.Practise(), actions.Burn("10"), ShareFlight())
    assert player.sees.link.endswith("help=autopilot")


# The calculator


def test_the_calculator_previews_a_burn_and_says_when_a_perfect_landing_has_gone():
    player = Player()
    caption = player.do(GoTo(Place.CALCULATOR), Press("555"))
    assert caption.startswith("A burn of 0 to 4 keeps")
    assert "5" not in player.sees.keypad.on_course
    assert player.do(Press("5")).startswith("Your burn in turn 4 lost")
    assert "Your burn in turn 4 lost" in player.do(Press("5555555 9999 5555"))
