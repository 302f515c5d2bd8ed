"""The moments around the first landing, on a scale at which the models can be told apart."""

import math
from collections.abc import Callable

import plotext
from rich.text import Text

from lander.lunar.comparison import Comparison
from lander.lunar.comparison.paths import craft_at
from lander.lunar.comparison.tables import colour
from lander.lunar.reference.craft import INCHES_PER_MILE, Flight

LEAST_INCHES = 8
LONGEST_SECONDS = 60


def last_moments(
    comparison: Comparison, width: int, height: int, *, zoom_out: float = 1, plain: bool = False
) -> Text:
    """Each path ends in its row's number. A `plain` plot is all ASCII and numbers."""
    flights = [outcome.flight for outcome in comparison.outcomes]
    focus = min(flight.end.time for flight in flights)
    top = zoom_out * max(LEAST_INCHES, *(2 * abs(_inches(flight, focus)) for flight in flights))
    before = _span(lambda s: all(_inches(flight, focus - s) > top for flight in flights))
    after = _span(
        lambda s: (
            s > 2 * before
            or all(f.end.time < focus + s or _inches(f, focus + s) > top for f in flights)
        )
    )
    after += before / 10
    unit, inches_each = ("inches", 1) if top <= 120 else ("feet", 12)
    time_unit, per_second = ("ms", 1000) if before < 1 else ("s", 1)

    plotext.clear_figure()
    plotext.theme("clear")
    plotext.frame(False)
    plotext.limit_size(False, False)
    plotext.plot_size(width, height - 1)
    plotext.horizontal_line(0, "gray")
    times = [focus - before + (before + after) * i / (4 * width) for i in range(4 * width + 1)]
    bottom = 0.0
    # Two models may share a path until one of them lands, so the shorter flights go on top.
    rows = sorted(enumerate(flights), key=lambda row: -row[1].end.time)
    for row, flight in rows:
        path = [(t, y) for t in times if t <= flight.end.time and (y := _inches(flight, t)) <= top]
        bottom = min([bottom, *(y for _, y in path)])
        plotext.scatter(
            [(t - focus) * per_second for t, _ in path],
            [y / inches_each for _, y in path],
            marker=str(row + 1) if plain else "braille",
            color=colour(row),
        )
    for row, flight in rows:
        if flight.end.time <= focus + after:
            landed = (flight.end.time - focus) * per_second
            plotext.scatter([landed], [0], marker=str(row + 1), color=colour(row))
    _axis(plotext.xlim, plotext.xticks, -before * per_second, after * per_second, 6)
    _axis(
        plotext.ylim,
        plotext.yticks,
        min(bottom, -top / 10) / inches_each,
        top / inches_each,
        min(6, height // 3),
    )
    picture = plotext.build().rstrip("\n")
    caption = f"Altitude in {unit}, against {time_unit} from the first landing, at {focus:.3f} s"
    drawn = Text.from_ansi(picture.replace("─", "-") if plain else picture)
    return Text("\n", no_wrap=True, overflow="crop").join([Text(caption), drawn])


def _inches(flight: Flight, time: float) -> float:
    return craft_at(flight, time).altitude * INCHES_PER_MILE


def _span(long_enough: Callable[[float], bool]) -> float:
    seconds = 1e-6
    while seconds < LONGEST_SECONDS and not long_enough(seconds):
        seconds *= 1.1
    return seconds


def _axis(
    limit: Callable[..., None], ticks: Callable[..., None], low: float, high: float, most: int
) -> None:
    """With round numbers on it, of which zero is one."""
    rough = (high - low) / most
    decade = 10 ** math.floor(math.log10(rough))
    step = next(decade * n for n in (1, 2, 5, 10) if decade * n >= rough)
    marks = [n * step for n in range(math.ceil(low / step), math.floor(high / step) + 1)]
    limit(low, high)
    ticks(marks, [f"{mark:g} " for mark in marks])
