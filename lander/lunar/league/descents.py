"""A class's descents, drawn over each other. Each lander's speed peaks as it starts to brake."""

from collections.abc import Sequence

from lander import one_line
from lander.charts.chart import COLOURS, FAINT, Chart, Curve, Measure, Point
from lander.jobs import Steps
from lander.lunar.flight.flight import Flight
from lander.lunar.flight.paths import FlightPath
from lander.lunar.league.ranking import League, Standing
from lander.lunar.reference.craft import TURN_SECONDS

LONGEST_LABEL = 24
POINTS_IN_A_TURN = 4


def descents_chart(leagues: Sequence[League]) -> Steps[Chart]:
    """Chart every flight. The first few are named, and the rest are faint."""
    named = [
        (_label(standing, league, among_others=len(leagues) > 1), standing)
        for league in leagues
        for standing in league.standings
    ]
    curves = []
    for row, (label, standing) in enumerate(named):
        is_named = row < len(COLOURS)
        points = speeds_of(standing.flight, POINTS_IN_A_TURN if is_named else 1)
        braking = next((point for point in points if point[0] == standing.braked_at), None)
        curves.append(Curve(label, row, points, braking) if is_named else Curve("", FAINT, points))
        yield
    return speed_chart(curves, "time, s (a dot marks the first burn)")._replace(numbered=True)


def speed_chart(curves: Sequence[Curve], x_label: str = "time, s") -> Chart:
    times, speeds = zip(*(point for curve in curves for point in curve.points), strict=True)
    x_range, y_range = (0, 1.03 * max(times)), (min(0, *speeds), 1.08 * max(speeds))
    return Chart(x_label, "speed of fall", x_range, y_range, tuple(curves), measure=Measure.SPEED)


def _label(standing: Standing, league: League, among_others: bool) -> str:
    label = f"{standing.place} {one_line(standing.name)[:LONGEST_LABEL]}"
    game = ", ".join(league.rules.changes) or "the 1969 game"
    return f"{label} ({game})" if among_others else label


def speeds_of(flight: Flight, in_a_turn: int = POINTS_IN_A_TURN) -> tuple[Point, ...]:
    path, end = FlightPath(flight), flight.craft
    starts = [turn.start.time for turn in flight.turns]
    times = (start + TURN_SECONDS * n / in_a_turn for start in starts for n in range(in_a_turn))
    return (*((time, path.at(time).mph) for time in times if time < end.time), (end.time, end.mph))
