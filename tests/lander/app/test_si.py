"""The game, the story, the charts and the exhibit in SI."""

import re
from decimal import Decimal

import pytest

from lander.app.screens import Screen
from lander.controllers.actions import AskForHint, NewGame, Save, TakeBack, ToggleAutopilot
from lander.lunar.bug.actions import (
    MoveInStory,
    NextExample,
    ShowComparison,
    ShowSweep,
    ToggleAllModels,
)
from lander.lunar.flight.terms import Practice
from lander.lunar.formats import schedule
from lander.lunar.game.actions import ExplainTheBug, Practise, ToggleUnits, Vary
from lander.lunar.listing.variations import PRESETS, Variation, describe
from lander.tui.widgets.scene import lunar_view
from lander.units import SPEED_UNIT, Units, distance, mass, speed, speed_limit
from tests.lander.imperial import imperial_units_in, is_spelled
from tests.lander.lunar.links import against
from tests.lander.player import ChartsAsText, Player

PRINTOUT = "0x7 170 200x6 170 0 0 30 0 8 10 9 100"
THROUGH_THE_MOON = "0x7 164.3153 200x7"


def texts_in(value):
    if isinstance(value, str):
        return [value]
    return [text for part in value for text in texts_in(part)] if isinstance(value, tuple) else []


def on_show(player):
    """Return all that a view could show, but for the paper."""
    snapshot = player.app.snapshot()
    content = snapshot.content
    if snapshot.screen is Screen.GAME:
        content = (content._replace(paper=None), lunar_view(content.descent, snapshot.units).scale)
    text = "\n".join(texts_in((content, snapshot.menu, snapshot.idle)))
    assert is_spelled(text)
    return re.sub(r"</?mi\b", "", text)  # In MathML, that is a name and not a mile.


def check(player):
    assert not imperial_units_in(on_show(player))


@pytest.fixture
def player():
    player = Player()
    player.do(ToggleUnits())
    return player


@pytest.mark.parametrize(
    ("miles", "words"),
    [(120, "193 km"), (1, "1.6 km"), (0.1, "161 m"), (0.001, "1.6 m"), (-1 / 63360, "2.54 cm")],
)
def test_a_distance_takes_the_unit_that_suits_it(miles, words):
    assert Units.SI.spell(distance(miles)) == words


def test_a_threshold_has_enough_digits_to_be_true():
    assert [Units.SI.spell(speed_limit(mph)) for mph in (1, 10)] == ["0.447 m/s", "4.47 m/s"]
    assert Units.SI.spell(speed(0.998)) == "0.446 m/s"


def test_gravity_and_mass_are_converted():
    assert Units.SI.spell(describe(Variation(gravity=Decimal(".001")))) == "gravity 1.609 m/s²"
    assert Units.SI.spell(mass(16000)) == "7,257 kg"


def test_the_check_for_imperial_units_finds_them_in_an_imperial_game():
    assert len(imperial_units_in(on_show(Player()))) > 5


def test_the_first_screen_is_in_si_but_for_the_fuel_rate(player):
    now = player.sees.instruments.now
    assert (now.altitude, now.speed, now.fuel) == ("193,121 m", "1609.34 m/s", "7,257.5 kg")
    assert "in lbs/s" in player.caption
    assert player.app.snapshot().units is Units.SI


@pytest.mark.parametrize("rates", [PRINTOUT, "0x12", "200x8", "0x7 164.31426784 200x7"])
def test_a_game_with_hints_has_no_imperial_unit(player, rates):
    for rate in schedule.parse(rates):
        player.do(AskForHint())
        check(player)
        player.fly(str(rate))
        check(player)
    while player.sees.asks_for_rate:
        player.fly("0")
        check(player)
    assert " m/s." in player.caption


@pytest.mark.parametrize("start", Practice)
def test_a_practice_on_the_autopilot_has_no_imperial_unit(player, start):
    player.do(Practise(start))
    check(player)
    player.app.do(ToggleAutopilot())
    captions = set()
    while player.app.busy:
        captions.add(player.tick(0.5))
    check(player)
    assert any("kg left" in caption for caption in captions)
    assert not imperial_units_in("\n".join(captions))


def test_the_story_has_no_imperial_unit(player):
    assert "cm deep" in player.fly(THROUGH_THE_MOON)
    player.do(ExplainTheBug())
    assert player.sees.chapter.title.startswith("Your own flight")
    while player.app.screen is Screen.STORY:
        check(player)
        if chart := player.sees.chapter.chart:
            bottom, top = chart.y_range
            assert all(bottom <= mark.at[1] <= top for mark in chart.marks)
        player.do(MoveInStory(1))


def test_the_charts_have_no_imperial_unit(player):
    for action in (ShowSweep(), ToggleAllModels(), ShowComparison()):
        player.do(action)
        check(player)
    for _ in schedule.EXAMPLES:
        for action in (NextExample(), ToggleAllModels()):
            player.do(action)
            check(player)


def test_the_paper_is_the_same_in_both_kinds_of_unit(player):
    other = Player()
    player.fly(PRINTOUT), other.fly(PRINTOUT)
    assert player.paper == other.paper and "21.36" in player.paper
    assert (
        "9.55 m/s" in player.caption and player.sees.instruments.best == "9.55 m/s with the preview"
    )


@pytest.mark.parametrize("rates", ["0x7 170", PRINTOUT])
def test_changing_units_in_flight_shows_the_same_as_starting_in_those_units(player, rates):
    other = Player()
    player.fly(rates), other.fly(rates)
    before = on_show(other)
    other.do(ToggleUnits())
    assert on_show(other) == on_show(player)
    other.do(ToggleUnits())
    assert on_show(other) == before


def test_a_flight_that_is_brought_back_takes_the_present_units():
    player = Player()
    player.fly("0x3")
    player.do(NewGame(), ToggleUnits(), TakeBack())
    assert player.sees.instruments.now.craft.time == 30
    check(player)


@pytest.mark.parametrize("going", [(ExplainTheBug(), MoveInStory(2)), (ShowComparison(),)])
def test_the_story_and_the_charts_follow_a_change_and_stay_in_place(going):
    player = Player()
    player.do(*going)
    before = on_show(player)
    player.do(player.menu["Use metres and kilograms (SI)"].action)
    assert "altitude, cm" in on_show(player)
    check(player)
    player.do(ToggleUnits())
    assert on_show(player) == before


@pytest.mark.parametrize("units", Units)
def test_an_exhibit_goes_back_to_its_own_units(units):
    player = Player(idle=60, units=units)
    player.fly(PRINTOUT)
    player.do(ToggleUnits())
    player.tick(61, times=2)
    assert player.lunar.settings.units is units and player.app.snapshot().units is units
    assert units.spell(SPEED_UNIT) in player.app.snapshot().idle.challenge


def test_an_exhibits_idle_screen_has_no_imperial_unit():
    player, shown = Player(idle=60, units=Units.SI), set()
    player.tick(61, times=2)
    assert player.app.snapshot().units is Units.SI
    while not (frame := player.app.snapshot().idle.frame).calculator_descent:
        shown.update(texts_in(frame))
        player.tick(2)
    assert {"0.0 m", "altitude, km"} <= shown and not imperial_units_in("\n".join(shown))


@pytest.mark.parametrize("variation", [*(p.variation for p in PRESETS), Variation(Decimal(5000))])
def test_a_variation_has_no_imperial_unit(player, variation):
    for action in (Vary(variation), ShowComparison()):
        player.do(action)
        check(player)


@pytest.mark.parametrize("preset", [preset for preset in PRESETS if not is_spelled(preset.words)])
def test_a_preset_gives_the_same_quantity_in_both_kinds_of_unit(preset):
    words = Units.IMPERIAL.spell(preset.words)
    figure, unit = re.search(r"([\d,]+) (lbs|feet)", words).groups()
    value = float(figure.replace(",", ""))
    in_si = Units.SI.spell(mass(value) if unit == "lbs" else distance(value / 5280))
    assert Units.SI.spell(preset.words) == words.replace(f"{figure} {unit}", in_si)


def test_a_chart_is_saved_in_the_players_units(player, monkeypatch):
    monkeypatch.setattr(ChartsAsText, "contents", lambda _, chart, *names: chart.y_label.encode())
    player.do(ExplainTheBug(), Save("story.txt"), ShowSweep(), Save("sweep.txt"))
    assert (player.store["story.txt"], player.store["sweep.txt"]) == (
        b"altitude, km",
        b"impact, m/s",
    )


def test_a_rival_lands_in_si(player):
    player.do(against(f"#v=1&rates={PRINTOUT.replace(' ', '+')}"))
    assert "Your rival landed at 9.55 m/s" in player.fly("0x12")
