"""A chart laid out as shares of its width and its height."""

import math

from lander.charts.chart import FAINT, Chart, Curve, Mark
from lander.web.plots import Dot, Tick, plot_of

AXES = Chart("time", "height", (100, 200), (-10, 30), ())


def test_the_corners_are_0_and_1():
    curve = Curve("a", 0, ((100, -10), (150, 0), (200, 30)), (200, 30))
    plot = plot_of(AXES._replace(curves=(curve,), marks=(Mark((125, 10), "here"),)))
    assert plot.lines[0].strokes == (((0, 0), (0.5, 0.25), (1, 1)),)
    assert (plot.lines[0].end, plot.dots) == ((1, 1), (Dot((0.25, 0.5), "here", on_a_rise=True),))
    assert (plot.x_ticks[0], plot.y_ticks[1]) == (Tick(0, "100"), Tick(0.25, "0"))


def test_a_break_splits_a_curve_and_leaves_no_nan():
    points = ((100, math.nan), (110, 10), (120, math.nan), (130, math.nan), (140, 30), (150, 30))
    plot = plot_of(AXES._replace(curves=(Curve("", FAINT, points),), shaded=(points, ())))
    assert plot.lines[0].strokes == plot.shaded == (((0.1, 0.5),), ((0.4, 1), (0.5, 1)))
    assert plot.lines[0].faint


def test_the_ground_is_at_0_if_it_is_shown():
    assert (plot_of(AXES).ground, plot_of(AXES._replace(ground=True)).ground) == (None, 0.25)


def test_a_stretched_scale_opens_out_near_0_and_has_its_ticks_in_order():
    plot = plot_of(AXES._replace(y_range=(-3, 100), stretch=1))
    at = {tick.label: tick.at for tick in plot.y_ticks}
    assert list(at) == ["-3", "-1", "0", "1", "3", "10", "30", "100"]
    assert (at["-3"], at["100"]) == (0, 1) and at["10"] - at["0"] > at["100"] - at["10"]
