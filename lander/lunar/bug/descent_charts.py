"""A whole descent as three charts with one axis of time: altitude, speed and fuel."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from lander.charts.chart import COINCIDE, NAMED_ROWS, Chart, Curve, Measure
from lander.lunar.flight.paths import FlightPath
from lander.lunar.reference.craft import Craft

POINTS = 400
SAME_SHARE = 0.005  # Paths that differ by less than this share of a chart are drawn as one.


class _Track(NamedTuple):
    """The states of one model's flight, or of several that cannot be told apart."""

    places: list[int]
    """Where those flights are in the list that is being charted."""
    states: list[Craft]


def descent_charts(
    paths: Sequence[FlightPath], names: Sequence[str] = ()
) -> tuple[Chart, Chart, Chart]:
    """Chart each flight from its start to its end. All three charts have the same curves.

    The curves are numbered and take their models' names, unless `names` are given.
    """
    is_numbered = len(paths) > 1 and not names
    end = max(1, *(path.flight.craft.time for path in paths))
    tracks = _tracks(paths, end)

    def name_of(places: list[int]) -> str:
        if not is_numbered:
            return " or ".join(names[n] if names else paths[n].flight.model.name for n in places)
        numbered = ", ".join(f"{n + 1} {paths[n].flight.model.name}" for n in places)
        return numbered + (COINCIDE if len(places) > 1 else "")

    def chart(label: str, measure: Measure, figure: Callable[[Craft], float]) -> Chart:
        curves = []
        for places, states in tracks:
            points = tuple((state.time, figure(state)) for state in states)
            row = NAMED_ROWS[places[0]] if names else places[0]
            curves.append(Curve(name_of(places), row, points, points[-1]))
        heights = [0, *(y for curve in curves for _, y in curve.points)]
        room = (max(heights) - min(heights)) / 12 or 1
        x_range, y_range = (0, 1.03 * end), (min(heights) - room, max(heights) + room)
        return Chart(
            "time, s",
            label,
            x_range,
            y_range,
            tuple(curves),
            ground=measure is Measure.GREAT_HEIGHT,
            numbered=is_numbered,
            measure=measure,
        )

    return (
        chart("altitude", Measure.GREAT_HEIGHT, lambda at: max(at.inches, 0)),
        chart("speed down", Measure.SPEED, lambda at: at.mph),
        chart("fuel", Measure.MASS, lambda at: max(at.fuel, 0)),
    )


def _tracks(paths: Sequence[FlightPath], end: float) -> list[_Track]:
    tracks: list[_Track] = []
    times = [end * n / POINTS for n in range(POINTS)]
    for place, path in enumerate(paths):
        last = path.flight.craft
        states = [path.at(time)._replace(time=time) for time in times if time < last.time] + [last]
        if twin := next((t for t in tracks if _coincide(t.states, states, end)), None):
            twin.places.append(place)
        else:
            tracks.append(_Track([place], states))
    return tracks


def _coincide(one: Sequence[Craft], other: Sequence[Craft], end: float) -> bool:
    """Whether two tracks are too close to tell apart, on a chart that ends at this time."""
    if abs(one[-1].time - other[-1].time) > SAME_SHARE * end:
        return False
    top, fastest = max(at.altitude for at in one), max(abs(at.mph) for at in one)
    return all(
        abs(a.altitude - b.altitude) <= SAME_SHARE * top
        and abs(a.mph - b.mph) <= SAME_SHARE * fastest
        for a, b in zip(one[:-1], other[:-1], strict=False)
    )
