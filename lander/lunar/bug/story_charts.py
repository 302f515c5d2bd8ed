"""The charts that only the story has."""

from itertools import takewhile

from lander.charts.chart import NAMED_ROWS, Chart, Curve, Measure
from lander.lunar.bug.altitude_charts import flight_chart
from lander.lunar.bug.sweeps import Sweep
from lander.lunar.flight.flight import Flight
from lander.lunar.flight.paths import FlightPath
from lander.lunar.reference import euler, exact
from lander.lunar.reference.craft import FULL_RATE, TURN_SECONDS, Craft
from lander.lunar.reference.storer import Storer

RED, GREEN, BLUE = NAMED_ROWS
EULER_CHART_STARTS = 120


def estimates_chart(craft: Craft) -> Chart:
    """Chart the error in the formula's time of the lowest point, against this craft's speed."""
    slower = [craft._replace(velocity=craft.velocity * n / 30) for n in range(1, 31)]
    truths = [exact.seconds_to_lowest_point(each, FULL_RATE) or 0 for each in slower]

    def curve(label: str, row: int, missing_two: bool) -> Curve:
        estimate = Storer(missing_two, margin=0, tolerance=0).seconds_to_lowest_point
        errors = (true - estimate(at, FULL_RATE) for at, true in zip(slower, truths, strict=True))
        return Curve(label, row, tuple(zip(truths, errors, strict=True)))

    curves = (curve("without the 2", RED, True), curve("with the 2", GREEN, False))
    x_label, y_label = "time to the lowest point, s", "the answer is early by, s"
    return Chart(x_label, y_label, (0, 1.03 * truths[-1]), (-0.05, 0.35), curves)


def drift_chart(lower: Flight, higher: Flight) -> Chart:
    """Chart how far one flight has sunk below another, at the start of each turn."""
    pairs = zip(lower.turns, higher.turns, strict=False)
    points = tuple((low.start.time, high.start.inches - low.start.inches) for low, high in pairs)
    heights = [y for _, y in points]
    ranges = (0, 1.03 * points[-1][0]), (min(heights) - 1, max(heights) + 1)
    curves = (Curve("the PDP-8's lander", BLUE, points, points[-1]),)
    return Chart("time, s", "lower than Martin's by", *ranges, curves, measure=Measure.HEIGHT)


def newton_chart(sweep: Sweep) -> Chart:
    """Chart a sweep of the fix and of newton.fc. The fix keeps the green that it had before."""
    chart = sweep.chart(["with the fix", "by Newton's method"])
    fixed, newton = chart.curves
    return chart._replace(curves=(fixed._replace(row=GREEN), newton._replace(row=BLUE)))


def euler_path(flight: Flight) -> list[Craft]:
    """Fly a flight's rates by Euler's method, and list its states as far as the ground."""
    states = [flight.model.start]
    for rate in map(float, flight.rates):
        start = states[-1]
        states += [euler.step(start, rate, TURN_SECONDS * n / 1000) for n in range(1, 1001)]
    return list(takewhile(lambda craft: craft.altitude > 0, states))


def euler_chart(storers: FlightPath, by_euler: list[Craft]) -> Chart:
    chart = flight_chart([storers], ["Storer's method"], since=EULER_CHART_STARTS)
    shown = [at for at in by_euler[::-20][::-1] if at.time >= EULER_CHART_STARTS]
    points = tuple((craft.time, craft.inches) for craft in shown)
    curves = (chart.curves[0]._replace(row=GREEN), Curve("Euler's method", RED, points, points[-1]))
    return chart._replace(curves=curves)
