"""Figures that hold both spellings, and how they are spelled for a reader."""

from typing import NamedTuple

import pytest

from lander import one_line, units
from lander.charts.chart import Chart, Curve, Mark, Measure
from lander.units import Units

CHART = Chart(
    "time, s",
    "altitude",
    (0, 2),
    (-10, 100),
    (Curve(units.mass(1000), 0, ((0, 50), (1, -5)), (1, -5)),),
    (Mark((0, 50), units.speed(3.88)),),
    shaded=(((1, -5),),),
    stretch=4,
    measure=Measure.HEIGHT,
)


class Card(NamedTuple):
    lines: tuple
    count: int


def test_text_is_spelled_in_either_kind_of_unit():
    words = f"It lands at {units.speed(3.88)}, with {units.mass(1000)} left."
    assert Units.IMPERIAL.spell(words) == "It lands at 3.88 MPH, with 1,000 lbs left."
    assert Units.SI.spell(words) == "It lands at 1.73 m/s, with 454 kg left."


def test_each_side_of_a_choice_can_hold_a_figure():
    words = units.either(f"in {units.MASS_UNIT}", f"in {units.SPEED_UNIT}")
    assert [each.spell(words) for each in Units] == ["in lbs", "in m/s"]


def test_nested_tuples_are_spelled_and_keep_their_types():
    [card] = Units.SI.spell((Card((units.SPEED_UNIT, (units.MASS_UNIT, None)), 3),))
    assert (card.lines, card.count) == (("m/s", ("kg", None)), 3)


def test_all_of_a_chart_is_converted_and_only_once():
    chart = Units.SI.spell(CHART)
    [curve], [mark], [[shaded]] = chart.curves, chart.marks, chart.shaded
    assert chart.y_label == "altitude, cm (stretched near 0)"
    assert (curve.label, mark.label) == ("454 kg", "1.73 m/s")
    assert (*chart.y_range, chart.stretch) == pytest.approx((-25.4, 254, 10.16))
    assert curve.points[0] == mark.at == pytest.approx((0, 127))
    assert curve.ends_at == shaded == pytest.approx((1, -12.7))
    assert Units.SI.spell(chart) is chart and Units.SI.spell(CHART) is chart


@pytest.mark.parametrize(
    ("measure", "top", "names"),
    [
        (Measure.HEIGHT, 120, ["inches", "cm"]),
        (Measure.HEIGHT, 121, ["feet", "cm"]),
        (Measure.HEIGHT, 500_000, ["feet", "km"]),
        (Measure.GREAT_HEIGHT, 120, ["miles", "km"]),
        (Measure.SPEED, 120, ["MPH", "m/s"]),
        (Measure.MASS, 120, ["lbs", "kg"]),
    ],
)
def test_a_chart_names_the_unit_that_suits_it(measure, top, names):
    chart = Chart("x", "y", (0, 1), (0, top), (), measure=measure)
    assert [each.spell(chart).y_label for each in Units] == [f"y, {name}" for name in names]


@pytest.mark.parametrize("shown_in", Units)
def test_a_name_with_the_marks_in_it_stays_text(shown_in):
    name = one_line(units.either("Ann", "Bob"))
    assert shown_in.spell(name) == r"\ufff9Ann\ufffaBob\ufffb"


@pytest.mark.parametrize(
    ("value", "written"),
    [(1.556, "1.56"), (0.006, "0.01"), (0.004, "0.004"), (-0.000096, "-0.0001"), (0, "0.00")],
)
def test_a_figure_is_never_rounded_to_nothing(value, written):
    assert units.figure(value, 2) == written


def test_a_tiny_distance_is_not_rounded_to_nothing_in_either_unit():
    for words in (units.distance(3e-5 / units.INCHES_PER_MILE), units.small_distance(3e-5, 2)):
        assert [each.spell(words) for each in Units] == ["0.00003 inches", "0.00008 cm"]
