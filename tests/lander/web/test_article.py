"""The bug's place: the cliff that can be explored, and the story under it."""

from decimal import Decimal
from itertools import groupby

import pytest

from lander.jobs import finish
from lander.lunar.bug.explorer import FIRST_NOTCH, NOTCH, NOTCHES, Explorer, Outcome
from lander.lunar.listing import listings
from lander.lunar.listing.variations import PRESETS
from lander.web.plots import plot_of
from tests.lander.web.tab import Tab

HEADLINES = {
    Outcome.LANDS: "It lands at",
    Outcome.THROUGH: "It flies through the Moon!",
    Outcome.MISSES: "It stops short of the Moon.",
}


@pytest.mark.parametrize("preset", PRESETS, ids=lambda preset: preset.name)
def test_each_lander_lands_then_goes_through_then_misses_and_the_fix_lands_it(preset):
    cliff = Explorer(preset.variation)
    finish(cliff.fly_all())
    outcomes = cliff.explore(0, False, listings.bundled()).outcomes
    assert [outcome for outcome, _ in groupby(outcomes)] == list(Outcome)
    assert (len(outcomes), outcomes[FIRST_NOTCH]) == (NOTCHES + 1, Outcome.LANDS)

    edge = outcomes.index(Outcome.THROUGH)
    before, past, last = (
        cliff.explore(n, False, listings.bundled()) for n in (edge - 1, edge, NOTCHES)
    )
    assert past.rate - before.rate == NOTCH
    for each, outcome in zip((before, past, last), Outcome, strict=True):
        assert each.headline.startswith(HEADLINES[outcome])
        assert each.rate in each.demonstration.began.rates
        plot = plot_of(each.chart)
        is_under = any(dot.at[1] <= plot.ground for dot in plot.dots)
        assert is_under == (outcome is Outcome.LANDS)
    first_plot, last_plot = plot_of(before.chart), plot_of(last.chart)
    assert plot_of(past.chart).shaded and not last_plot.shaded
    assert first_plot.x_ticks == last_plot.x_ticks and first_plot.y_ticks == last_plot.y_ticks

    fixed = cliff.explore(edge, True, listings.bundled())
    assert set(fixed.outcomes[: edge + 1]) == {Outcome.LANDS} and fixed.rate == past.rate
    assert "2*" in fixed.line.text[fixed.line.start : fixed.line.end]


def explored(tab, **fields):
    tab.send("Explore", **fields)
    notch = tab.content["exploration"]
    tab.step_until(lambda: tab.content["exploration"] != notch)
    return tab.content["exploration"]


def at_the_cliff(tab):
    tab.send("Visit", fragment="#bug")
    return tab.step_until(lambda: tab.shows("bug") and tab.content["exploration"])


def test_the_cliff_is_ready_before_the_story_and_keeps_what_is_not_changed():
    tab = at_the_cliff(Tab())
    assert (any(tab.content["steps"]), tab.update["delay"]) == (False, 0)
    through = explored(tab, notch=40)
    assert (through["rate"], through["outcome"]) == ("164.31432", "through")
    fixed = explored(tab, fixed=True)
    assert (fixed["rate"], fixed["headline"]) == ("164.31432", "It lands at 3.34 MPH.")
    heavier = explored(tab, preset=1)
    assert (heavier["rate"], heavier["fixed"]) == ("177.83873", True)
    assert [explored(tab, notch=notch)["notch"] for notch in (-5, 999)] == [0, NOTCHES]


def test_the_explorer_is_where_it_was_left_after_a_reload():
    tab = at_the_cliff(Tab())
    exploration = explored(tab, notch=40, fixed=True, preset=1)
    assert tab.reloaded().content["exploration"] == exploration


def test_the_real_game_lands_as_the_explorer_says():
    tab = at_the_cliff(Tab())
    exploration = explored(tab, notch=40, fixed=True)
    tab.do(**exploration["demonstration"])
    assert exploration["headline"] == f"It lands at {tab.now['speed']}."
    assert f"K=:{Decimal(exploration['rate'])}" in tab.paper


def test_the_story_has_its_equations_once_and_speaks_si_when_asked():
    article = Tab().do("ToggleUnits").visit("#bug").content
    assert sum(bool(chapter["equations"]) for chapter in article["steps"]) == 1
    assert "m/s" in article["exploration"]["headline"] and "kg" in article["landers"][0]["words"]
    assert "m/s" in article["steps"][0]["words"]


def test_the_readers_own_flight_is_told_only_if_it_went_through_the_moon():
    tab = at_the_cliff(Tab().do("ToggleArithmetic").burn("0"))
    assert tab.content["own_step"] is None
    at_the_cliff(tab.burn("0 " * 6 + "164.31432" + " 200" * 8))
    assert "164.31432" in tab.content["own_step"]["demonstration"]["began"]["rates"]
