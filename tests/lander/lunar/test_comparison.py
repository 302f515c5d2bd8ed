"""Every sentence and every picture must follow from the figures."""

import re
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lander.controllers.jobs import finish
from lander.drawing import braille
from lander.lunar.comparison import findings
from lander.lunar.comparison.altitude_charts import landing_chart
from lander.lunar.comparison.findings import Divergence
from lander.lunar.comparison.side_by_side import Comparison
from lander.lunar.comparison.sweeps import THE_CLIFF, run_sweep
from lander.lunar.flight.models import EXACT, IEEE_1969, with_tuned_rows
from lander.lunar.schedules import schedule


def rates(low, high, places):
    return st.decimals(Decimal(low), Decimal(high), places=places)


def braking(first, last, then):
    return st.builds(
        lambda a, b, c: [*[Decimal(0)] * 7, a, *[Decimal(200)] * 6, b, *c], first, last, then
    )


GENTLE = st.lists(st.just(Decimal(0)) | rates(8, 12, 1) | rates(8, 30, 0), max_size=8)
SCHEDULES = (
    st.lists(st.just(Decimal(0)) | rates(8, 200, 1), min_size=1, max_size=20)
    | braking(rates("164.313", "164.317", 5), st.just(Decimal(200)), GENTLE)
    | braking(rates("166.74", "166.8", 3), rates("167.3", "168", 2), GENTLE)
    | braking(rates("166.8", "169", 1), rates(165, 168, 1), GENTLE)  # these nearly hover
)


@given(SCHEDULES)
@settings(max_examples=250)
def test_each_finding_follows_from_the_figures(rates):
    comparison = Comparison(rates, with_tuned_rows(Decimal(".5"), None))
    truth, kinds = comparison.truth.flight.craft, set()
    for path in comparison.approximations:
        (kind, words), end = findings.divergence(path, comparison.truth), path.flight.craft
        kinds.add(kind)
        late = end.time - truth.time
        assert (kind is Divergence.THROUGH_THE_MOON) == bool(path.dips())
        assert ("breaks down" in words) == bool(path.flight.breakdown)
        if kind is Divergence.NONE:
            assert (
                abs(late) <= 0.1
                and abs(end.mph - truth.mph) <= 0.5
                and end.verdict == truth.verdict
            )
        elif "a missed contact" in words:
            assert not any(
                0 < truth.time - low.time < 0.5 for low in comparison.truth.lowest_points()
            )
            assert late > 0.1 and abs(path.at(truth.time).inches) < 360
        elif "a false landing" in words:
            assert late < -0.1 and comparison.truth.at(end.time).altitude > 0
        elif stated := re.search(r"lands ([\d.]+) s (after|before)", words):
            assert float(stated[1]) * (1 if stated[2] == "after" else -1) == pytest.approx(
                late, abs=0.006
            )
        if under := re.search(r"under the ground from ([\d.]+) s to ([\d.]+) s", words):
            assert path.at((float(under[1]) + float(under[2])) / 2).altitude < 0
        if past := re.search(r"past the end of turn (\d+)", words):
            start, _, leg = path.flight.turns[int(past[1]) - 1]
            assert leg.probes[-1].time > start.time + 10
    first = findings.divergences(comparison)[0]
    assert first.startswith("Every model meets") == (kinds == {Divergence.NONE})
    assert ("through the Moon" in first.split(". ")[0]) == (Divergence.THROUGH_THE_MOON in kinds)
    if findings.shows_the_fault(comparison):
        assert re.match(r"[^:]*(1969|tuned|All but)[^:]*: [^.]*through the Moon", first)


@given(SCHEDULES, st.integers(-2, 6), st.integers(0, 120), st.integers(0, 40))
@settings(max_examples=40)
def test_any_flight_can_be_drawn_at_any_size_with_every_curve_named(rates, zoom, width, height):
    comparison = Comparison(rates)
    chart = landing_chart(comparison.paths, 5**zoom)
    lines = braille.draw(chart, width, height).plain.splitlines()
    assert len(lines) <= height and all(len(line) <= width for line in lines)
    labels = " ".join(curve.label for curve in chart.curves)
    assert all(flight.model.name in labels for flight in comparison.flights)


def test_a_free_fall_is_drawn_for_its_last_turn_and_says_that_the_curves_coincide():
    chart = landing_chart(Comparison(schedule.parse("0x12")).paths)
    [curve] = chart.curves
    assert chart.x_range[1] - chart.x_range[0] > 10 and curve.label.endswith("(coincide)")


@pytest.mark.parametrize("zoom", range(7))
def test_a_good_landing_is_never_drawn_under_the_ground(zoom):
    chart = landing_chart(Comparison(schedule.parse(schedule.MARTINS_BURN)).paths, 5**zoom)
    ground = [
        line for line in braille.draw(chart, 80, 20, plain=True).plain.splitlines() if "##" in line
    ]
    assert ground and all(set(line[-70:]) == {"#"} for line in ground)


@pytest.mark.parametrize("text", schedule.EXAMPLES.values())
def test_the_examples_raise_no_notes(text):
    assert findings.notes(Comparison(schedule.parse(text))) == []


def test_a_dip_is_found_even_if_the_lander_comes_down_just_after_it():
    comparison = Comparison(schedule.parse("0x7 166.7541 200x6 167.82030579"))
    assert findings.divergences(comparison)[0].startswith("1969 IEEE: flies through the Moon")


def test_a_model_has_the_same_number_in_a_sweep_whichever_others_are_there():
    sweep = finish(run_sweep(THE_CLIFF, [EXACT, IEEE_1969], points=3))
    assert [curve.label for curve in sweep.chart().curves] == ["5 exact", "3 1969 IEEE"]
