"""The controllers of the story and of its charts."""

import math
from decimal import Decimal

import pytest

from emulators.focal.arithmetic import Arithmetic
from lander import jobs
from lander.app.screens import GoTo, Place, Screen
from lander.controllers.actions import NewGame, Save, TakeBack, Type
from lander.lunar.bug import actions as charts
from lander.lunar.bug.actions import FlyChapter, MoveInStory, ToggleMathematics
from lander.lunar.bug.equations import EQUATIONS
from lander.lunar.bug.story import Story, demonstration_of
from lander.lunar.bug.story_controller import OWN_CHAPTER
from lander.lunar.flight.flight import launch
from lander.lunar.flight.models import EXACT, game_model
from lander.lunar.formats.links import FlightLink
from lander.lunar.game.actions import ExplainTheBug, Fly, OpenLink, Retune
from lander.lunar.game.entry import Beginning
from lander.lunar.listing import listings
from lander.lunar.listing.rules import MARTINS_FIX, MARTINS_REFINEMENT, Rules
from lander.lunar.reference import exact
from lander.lunar.reference.craft import EXHAUST_SPEED, GRAVITY, Craft
from lander.units import Units
from tests.lander.player import Player

IMPACTS = {1: "3.56", 5: "3.56", 6: "3.88", 7: "0.62", 8: "3.56"}


def chapter_number(player):
    """Return the number of the chapter on show, counted from 1, if it has been worked out."""
    story = player.sees
    return story.reading.number + 1 if story.chapter and not story.reading.in_mathematics else None


def labels(player):
    return [curve.label for curve in player.sees.results.chart.curves]


def test_each_chapter_can_be_flown_and_ends_as_the_story_says(program):
    player = Player(program)
    for number in range(1, 10):
        player.do(ExplainTheBug())
        assert chapter_number(player) == number
        assert player.sees.chapter.chart.curves
        assert (player.sees.is_first, player.sees.is_last) == (number == 1, number == 9)
        if number == 4:
            assert (
                "".join(player.sees.chapter.line.as_in_1969.pieces) == f"08.10 {program.lines[810]}"
            )
        assert number != 6 or "that lands is 164.3152" in player.sees.chapter.words
        caption = player.do(FlyChapter())
        if number in IMPACTS:
            assert f"at {IMPACTS[number]} MPH. <ExplainTheBug> goes back" in caption
        else:
            assert caption.startswith("It just flew through the Moon!")
            assert caption.endswith("<ExplainTheBug> goes back to the story.")
        player.do(ExplainTheBug(), MoveInStory(1))
    assert player.app.screen is Screen.CHARTS and player.sees.title == "through the Moon"
    assert not player.lunar.logbook.bests and not player.flights


def test_the_curve_of_the_perfect_landing_runs_on_past_the_fix_to_the_ground():
    fixed, by_newton = jobs.finish(Story(listings.bundled()).chapter(6)).chart.curves
    assert fixed.ends_at[0] < by_newton.ends_at[0]
    assert fixed.ends_at[1] > 1.6 and 0 < by_newton.ends_at[1] < 0.02


def test_ones_own_flight_through_the_moon_comes_before_the_first_step():
    player = Player()
    player.fly("0x7 164.3153 200x7")
    player.do(ExplainTheBug(), MoveInStory(-1))
    assert player.sees.chapter.title == "Your own flight through the Moon"
    assert [mark.label for mark in player.sees.chapter.chart.marks] == ["probe 1", "probe 2"]
    player.do(MoveInStory(3), charts.ShowSweep(), ExplainTheBug())
    assert chapter_number(player) == 3
    player.do(MoveInStory(-3), NewGame(), GoTo(Place.BUG))
    assert player.sees.reading.number == OWN_CHAPTER and player.sees.is_first
    player.do(Type("0\r"), GoTo(Place.BUG))
    assert chapter_number(player) == 1 and player.sees.is_first


def test_another_persons_flight_through_the_moon_is_not_called_ones_own():
    player = Player()
    caption = player.do(OpenLink("#v=1&rates=0x7+164.3153+200x7&name=Ann"))
    assert caption.startswith("It just flew through the Moon!")
    player.do(ExplainTheBug(), MoveInStory(-1))
    assert chapter_number(player) == 1 and not player.sees.own_chapter


def test_the_mathematics_is_one_optional_step():
    player = Player()
    assert "<ToggleMathematics>" not in player.do(ExplainTheBug())
    assert not player.sees.chapter.equations
    assert "<ToggleMathematics>" in player.do(MoveInStory(3))
    assert player.sees.chapter.equations == EQUATIONS
    player.do(ToggleMathematics())
    assert player.sees.reading.in_mathematics
    player.do(MoveInStory(1))
    assert chapter_number(player) == 4


def test_the_equations_are_true_and_are_the_games():
    craft, k = Craft(140, 0.6, 0.15, 18_850), 200
    m, v, g, u = craft.mass, craft.velocity, GRAVITY, EXHAUST_SPEED

    def value(formula, s=0):
        python = formula.split("=")[-1] if formula.startswith("s") else formula.split("=")[0]
        for old, new in {
            "v/2u": "v/(2*u)",
            "2wq": "2*w*q",
            "gs": "g*s",
            "mv": "m*v",
            "uk": "u*k",
        }.items():
            python = python.replace(old, new)
        python = python.translate({ord("·"): "*", ord("−"): "-", ord("²"): "**2", ord("√"): "sqrt"})
        names = {"m": m, "v": v, "g": g, "u": u, "k": k, "s": s, "q": k * s / m}
        return eval(
            python, names | {"w": (1 - m * g / (u * k)) / 2, "ln": math.log, "sqrt": math.sqrt}
        )

    speed, quadratic, right, wrong = (equation.formula for equation in EQUATIONS)
    assert value(speed, s=5) == pytest.approx(exact.step(craft, k, 5).velocity)
    assert value(quadratic, s=value(right)) == pytest.approx(0, abs=1e-15)
    for formula, rules in ((right, MARTINS_FIX), (wrong, Rules())):
        game = rules.reference
        assert value(formula) + game.margin == pytest.approx(game.seconds_to_lowest_point(craft, k))


def test_the_charts_show_the_bug_and_the_fix_by_name_and_the_rest_on_request():
    player = Player()
    player.do(charts.ShowComparison())
    assert labels(player) == ["with the bug", "with the fix"] and not player.sees.results.table
    assert "dips 1.56 inches into the Moon" in player.sees.results.sentences[0]
    player.do(charts.ToggleAllModels())
    assert len(player.sees.results.table.rows) == 5 and player.sees.results.line
    player.do(charts.NudgeSweptRate(-1))
    assert not player.sees.results.line
    player.do(charts.ToggleAllModels())
    assert "3.56 MPH. The bug makes no difference" in player.sees.results.sentences[0]
    player.app.do(charts.ShowSweep())
    assert player.sees.results is None
    player.wait()
    [sentence] = player.sees.results.sentences
    assert sentence.index("3.56") < sentence.index("fixed") < sentence.index("1.66")
    player.do(charts.ToggleAllModels())
    assert len(player.sees.results.table.rows) == 5


def test_a_schedule_is_shown_on_the_arithmetic_where_it_meets_the_bug():
    player = Player()
    player.do(charts.EditSchedule("0x7 164.3153 200x8"))
    assert all(words in player.sees.results.sentences[0] for words in ("0.86 inches", "PDP-8"))
    player.do(charts.EditSchedule("0x7 166.764 200x6 167.71971"), *[charts.NextExample()] * 3)
    assert (
        player.sees.title == "the printout's landing"
        and "21.36" in player.sees.results.sentences[0]
    )


def test_a_schedule_can_be_nudged_edited_and_pasted():
    player = Player()
    assert "turn 8 by 0.001;" in player.do(charts.ChangeNudge(5))
    player.do(charts.NudgeSweptRate(1))
    assert player.sees.text == "0x7 164.31526785 200x8"
    shown = player.sees.results
    assert "'b' is not a rate" in player.do(charts.EditSchedule("0 b"), charts.NudgeSweptRate(1))
    assert (player.sees.text, player.sees.has_mistake, player.sees.results) == ("0 b", True, shown)
    assert "as a heading" in player.do(charts.PasteSchedule("K\r\n0\r\n0\r\n170.5\r\n"))
    assert (player.sees.title, player.sees.text) == ("pasted", "0 0 170.5")
    for paste in ("0\n5\n", "0\n" * 300_000):
        assert player.do(charts.PasteSchedule(paste)).startswith("Nothing was pasted")


def test_asking_to_chart_your_flight_before_flying_one_still_lets_the_rate_be_nudged():
    player = Player()
    assert player.do(charts.ShowMyFlight()) == "Fly the 1969 game first."
    player.do(charts.NudgeSweptRate(-1))
    assert player.sees.text == "0x7 164.31426784 200x8"


def test_the_players_landing_is_shown_once_if_it_met_the_bug_and_any_flight_on_request():
    player = Player()
    player.fly("0x7 164.3153 200x8")
    player.do(Retune(MARTINS_REFINEMENT), charts.ToggleAllModels())
    assert (player.sees.title, len(player.sees.results.table.rows)) == ("your flight", 7)
    player.do(charts.NextExample(), NewGame())
    player.fly("0x12")
    player.do(Type("YES\r20\r"), GoTo(Place.BUG))
    assert player.sees.title == "Martin's softest landing"
    player.do(charts.ShowMyFlight())
    assert player.sees.text == "20"


@pytest.mark.parametrize("page", [charts.ShowComparison(), charts.ShowSweep()], ids=str)
def test_zooming_out_stops_at_the_whole_flight(page):
    player = Player()
    player.do(page)
    for _ in range(15):
        player.app.do(charts.ZoomOut(1))
    player.wait()
    chart = player.sees.results.chart
    if player.sees.sweeping:
        assert chart.x_range == (8, 200)
    else:
        assert chart.x_range[0] == 0 and 290 < chart.x_range[1] < 350 and chart.y_range[1] < 135
    player.do(charts.ZoomOut(-1))
    assert player.sees.results.chart.x_range != chart.x_range


@pytest.mark.parametrize("models", [[], [charts.ToggleAllModels()]], ids=["two", "all"])
def test_each_zoom_out_shows_more_until_the_start_is_in_view_and_then_does_nothing(models):
    player = Player()
    player.do(charts.ShowComparison(), *models)
    shown = [player.sees.results]
    while shown[-1].chart.x_range[0] > 0:
        assert not shown[-1].fully_zoomed_out
        player.do(charts.ZoomOut(1))
        shown.append(player.sees.results)
        assert shown[-1].chart.x_range[0] < shown[-2].chart.x_range[0]
    assert len(shown) > 3 and shown[-1].fully_zoomed_out
    player.do(charts.ZoomOut(1), charts.ZoomOut(1), charts.ZoomOut(-1))
    assert player.sees.results == shown[-2]


def test_a_chart_can_be_saved():
    player = Player()
    player.do(ExplainTheBug())
    assert player.do(player.menu["Save the chart..."].action) == "The chart is saved as chart.txt."
    player.app.do(charts.ShowComparison())
    assert "the old file is" in player.do(Save("chart.txt"))
    assert player.store["chart.txt"].endswith(b"with the bug, with the fix")


def test_a_step_that_has_been_seen_is_shown_again_with_no_wait():
    player = Player()
    player.do(ExplainTheBug(), MoveInStory(5), MoveInStory(1))
    player.app.do(MoveInStory(-1))
    assert chapter_number(player) == 6 and not player.app.busy


@pytest.mark.parametrize(("turns", "way"), [(0, -1), (7, 1)], ids=["first", "last"])
def test_the_mathematics_is_never_the_first_or_last_chapter_of_the_story(turns, way):
    player = Player()
    player.do(ExplainTheBug(), MoveInStory(turns), ToggleMathematics())
    assert not player.sees.is_first and not player.sees.is_last
    player.do(MoveInStory(way))
    assert chapter_number(player) == turns + 1


def test_a_step_that_is_still_being_worked_out_has_no_chart_to_save(monkeypatch):
    monkeypatch.setattr(jobs, "SLICE_STEPS", 1)
    player = Player()
    for action in (ExplainTheBug(), Save("step.txt")):
        player.app.do(action)
    assert player.caption == "There is no chart to save." and player.store == {}


def test_a_flight_from_the_story_can_be_taken_over_left_and_brought_back():
    player = Player()
    player.do(ExplainTheBug())
    player.app.do(FlyChapter())
    player.tick(times=20)
    assert "no need to brake yet" in player.type("0\r")
    player.do(ExplainTheBug(), MoveInStory(1), FlyChapter(), Type("0\r"), NewGame(), TakeBack())
    assert "modern arithmetic" in player.settings
    player.do(NewGame())
    assert player.settings == []


@pytest.mark.parametrize(
    ("model", "rules"),
    [(game_model(MARTINS_FIX.on(Arithmetic.PDP8)), MARTINS_FIX), (EXACT, Rules())],
    ids=["a game's", "no game's"],
)
def test_a_step_is_flown_with_its_models_rules_or_else_as_in_1969(model, rules):
    flight = launch(model).then(Decimal(0), Decimal(200))
    began = Beginning.showing(FlightLink((0, 200), rules.on(model.arithmetic)))._replace(
        from_story=True
    )
    assert demonstration_of(flight) == Fly(began, slowly=True)


def test_in_si_the_limit_of_a_perfect_landing_is_given_with_its_unit():
    first = jobs.finish(Story(listings.bundled()).chapter(0))
    assert "A perfect landing is under 0.447 m/s," in Units.SI.spell(first.words)
