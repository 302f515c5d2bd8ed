"""A class's descents, drawn over each other."""

from collections.abc import Sequence

from lander import one_line
from lander.charts.chart import COLOURS, FAINT, Chart, Curve
from lander.controllers.jobs import Steps
from lander.lunar.flight.flight import Flight
from lander.lunar.flight.paths import FlightPath
from lander.lunar.league.ranking import League
from lander.lunar.reference.craft import INCHES_PER_MILE
from lander.lunar.units import Units

LONGEST_LABEL = 24
POINTS = 200
EVEN_MILES = 0.05  # Flights differ most near the ground, so the scale opens out there.


def descents_chart(leagues: Sequence[League], units: Units = Units.IMPERIAL) -> Steps[Chart]:
    """Chart every flight. The first few are named, and the rest are faint."""
    standings = [standing for league in leagues for standing in league.standings]
    curves, axis = [], units.altitude_axis()
    for row, (place, name, flight) in enumerate(standings):
        label = f"{place} {one_line(name)[:LONGEST_LABEL]}"
        if row >= len(COLOURS):
            row, label = FAINT, ""
        points = _descent(flight, INCHES_PER_MILE / axis.inches)
        curves.append(Curve(label, row, points, (flight.craft.time, 0)))
        yield
    end = max(flight.craft.time for _, _, flight in standings)
    top = 1.3 * max(y for curve in curves for _, y in curve.points)
    stretch = EVEN_MILES * INCHES_PER_MILE / axis.inches
    x_range, y_range = (0, 1.03 * end), (-stretch / 2, top)
    return Chart(
        "time, s",
        f"altitude, {axis.name} (stretched near 0)",
        x_range,
        y_range,
        tuple(curves),
        ground=True,
        stretch=stretch,
        numbered=True,
    )


def _descent(flight: Flight, per_mile: float) -> tuple[tuple[float, float], ...]:
    path, end = FlightPath(flight), flight.craft.time
    times = (end * n / POINTS for n in range(POINTS))
    return (*((time, path.at(time).altitude * per_mile) for time in times), (end, 0))
