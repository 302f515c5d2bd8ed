"""A class's descents, drawn over each other."""

from collections.abc import Sequence

from lander import one_line
from lander.charts.chart import COLOURS, FAINT, Chart, Curve, Measure
from lander.jobs import Steps
from lander.lunar.flight.flight import Flight
from lander.lunar.flight.paths import FlightPath
from lander.lunar.league.ranking import League, Standing
from lander.units import INCHES_PER_MILE

LONGEST_LABEL = 24
POINTS, POINTS_IF_FAINT = 200, 30
# Flights differ most near the ground, so the lowest part of the scale is stretched.
STRETCHED_MILES = 0.05


def descents_chart(leagues: Sequence[League]) -> Steps[Chart]:
    """Chart every flight. The first few are named, and the rest are faint."""
    named = [
        (_label(standing, league, among_others=len(leagues) > 1), standing.flight)
        for league in leagues
        for standing in league.standings
    ]
    curves = []
    for row, (label, flight) in enumerate(named):
        end_point = (flight.craft.time, 0)
        if row < len(COLOURS):
            curves.append(Curve(label, row, _descent(flight, POINTS), end_point))
        else:
            curves.append(Curve("", FAINT, _descent(flight, POINTS_IF_FAINT), end_point))
        yield
    end = max(flight.craft.time for _, flight in named)
    top = 1.3 * max(y for curve in curves for _, y in curve.points)
    stretch = STRETCHED_MILES * INCHES_PER_MILE
    x_range, y_range = (0, 1.03 * end), (-stretch / 2, top)
    return Chart(
        "time, s",
        "altitude",
        x_range,
        y_range,
        tuple(curves),
        ground=True,
        stretch=stretch,
        numbered=True,
        measure=Measure.GREAT_HEIGHT,
    )


def _label(standing: Standing, league: League, among_others: bool) -> str:
    label = f"{standing.place} {one_line(standing.name)[:LONGEST_LABEL]}"
    return f"{label} ({league.changes or 'the 1969 game'})" if among_others else label


def _descent(flight: Flight, points: int) -> tuple[tuple[float, float], ...]:
    """Return a flight's points. They crowd toward the landing, where the curve bends most."""
    path, end = FlightPath(flight), flight.craft.time
    times = (end * (1 - (1 - n / points) ** 2) for n in range(points))
    return (*((time, path.at(time).inches) for time in times), (end, 0))
