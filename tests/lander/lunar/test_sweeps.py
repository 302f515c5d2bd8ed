"""A sweep finds each cliff that is there, and its table and chart say what it found."""

import math
from decimal import Decimal

import pytest

from emulators.focal.arithmetic import Arithmetic
from lander import LanderError
from lander.charts.chart import Chart, Curve, merged
from lander.jobs import finish
from lander.lunar.bug import actions, results
from lander.lunar.bug.sweeps import Span, run_sweep
from lander.lunar.flight.models import EXACT, IEEE_1969, IEEE_FIXED
from lander.lunar.formats import schedule
from tests.lander.lunar.charts import lone_charts


def span(text, turn, lowest, highest):
    return Span(schedule.parse(text), turn - 1, Decimal(lowest), Decimal(highest))


def swept(text, turn, lowest, highest, models=(EXACT,), points=2):
    return finish(run_sweep(span(text, turn, lowest, highest), models, points))


def test_a_curve_breaks_at_its_cliff_and_goes_on_if_another_model_has_none():
    sweep = swept("0x7 164 200x8", 8, "164.3142", "164.3144", [IEEE_1969, IEEE_FIXED], points=3)
    broken, whole = sweep.chart().curves
    first, edge, gap, *beyond = broken.points
    assert first[0] == 164.3142 and whole.ends_at is None
    assert edge == broken.ends_at == (164.31426784, pytest.approx(3.56, abs=0.005))
    assert math.isnan(gap[1])
    assert [(rate, mph > 100) for rate, mph in beyond] == [(164.3143, True), (164.3144, True)]


def test_a_low_cliff_is_found_at_the_foot_of_a_long_slope():
    [series] = swept("0x7 165.9 200x7", 15, "177.9", "200").series
    assert f"{series.cliff.rate:.4f}" == "177.9706"
    assert series.cliff.soft.craft.mph < 1 and series.cliff.hard.craft.mph > 30


def test_a_steady_slope_between_two_distant_rates_is_no_cliff():
    [curve] = swept("0x7 166.75 200x7", 15, "167.7", "200").chart().curves
    assert curve.ends_at is None and [rate for rate, _ in curve.points] == [167.7, 200]


def test_the_table_tells_of_a_leap_only_if_it_is_just_above_the_softest_landing():
    sweep = swept("0x7 164 200x8", 8, "164.314", "164.316")
    assert sweep.table().rows[0].cells[-1].startswith("leaps to")
    [series], [near] = swept("0x7 164 200x8", 8, "164.2", "164.3").series, sweep.series
    softer_elsewhere = near._replace(cliff=near.cliff._replace(soft=series.flights[0]))
    assert sweep._replace(series=[softer_elsewhere]).table().rows[0].cells[2:] == ("164.314", "-")


def test_the_table_says_so_if_a_model_breaks_down_at_every_rate():
    rate = "167.66939387"
    sweep = swept("0x7 166.7675 200x7", 15, rate, rate, [IEEE_1969], points=1)
    assert sweep.table().rows[0].cells[1:] == ("-", "-", "it breaks down")


@pytest.mark.parametrize(
    ("lowest", "highest", "is_all"), [(8, 200, True), (8, 20, False), (190, 200, False)]
)
def test_a_sweep_can_be_zoomed_out_until_it_has_every_rate(lowest, highest, is_all):
    found = finish(results.sweep_bug_and_fix(span("10", 1, lowest, highest), Arithmetic.IEEE))
    assert found.fully_zoomed_out is is_all


def test_a_rate_well_above_the_famous_cliff_is_swept_around_itself():
    charts = lone_charts()
    charts.do(actions.EditSchedule("0x7 170.5 200x8"))
    charts.do(actions.ShowSweep())
    while charts.busy:
        charts.advance()
    assert charts.snapshot().results.chart.x_range == (169.5, 171.5)


def test_a_curve_with_a_break_does_not_coincide_with_a_whole_one():
    whole = Curve("whole", 0, ((0, 1), (1, 1), (2, 1)))
    broken = Curve("broken", 1, ((0, 1), (1, math.nan), (2, 1)))
    chart = Chart("rate", "impact", (0, 2), (0, 2), (whole, broken))
    assert [curve.label for curve in merged(chart).curves] == ["whole", "broken"]


def test_a_sweep_through_rates_that_the_game_refuses_is_refused():
    with pytest.raises(LanderError, match="the game would refuse 5;"):
        swept("0", 1, 0, 10, points=3)


def test_a_schedule_that_is_flown_to_its_end_needs_no_note():
    assert swept("10 0x11", 1, 10, 11).notes() == []


@pytest.mark.parametrize(("numbered", "label"), [(True, "long (as 1 at first)"), (False, "long")])
def test_a_curve_that_goes_on_where_its_twin_ends_is_still_drawn(numbered, label):
    points = tuple((x, 1) for x in range(10))
    curves = (Curve("short", 0, points[:5]), Curve("long", 1, points))
    chart = Chart("time", "height", (0, 10), (0, 2), curves, numbered=numbered)
    assert merged(chart).curves == (curves[0], curves[1]._replace(label=label))
