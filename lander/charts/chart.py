"""What a chart shows, apart from how it is drawn."""

import math
from typing import NamedTuple

COLOURS = ["#ff6e5a", "#f0be3c", "#cd82ff", "#50b4ff", "#5ad278", "#ff8fc8", "#40d8d0"]
"""One for each row, in the tables and the charts alike."""

FAINT = -1
"""The row of a curve that is one of a crowd. It is grey, and has no label."""
NAMED_ROWS = (0, 4, 3)
"""Named curves take these colours in turn: red for the bug, green for the fix, and then blue."""
COINCIDE = " (coincide)"
Point = tuple[float, float]


def colour(row: int) -> str:
    return "#8a8f9c" if row == FAINT else COLOURS[row % len(COLOURS)]


class Curve(NamedTuple):
    """A line on a chart. Its `row` chooses its colour, and is its place in a table beside it."""

    label: str
    row: int
    points: tuple[Point, ...]
    """A point whose height is NaN is a break."""
    ends_at: Point | None = None
    """The place where the curve ends, if that deserves a mark."""


class Mark(NamedTuple):
    """A labelled point on a chart."""

    at: Point
    label: str


class Chart(NamedTuple):
    """Curves and marks on a pair of axes."""

    x_label: str
    y_label: str
    x_range: Point
    y_range: Point
    curves: tuple[Curve, ...]
    marks: tuple[Mark, ...] = ()
    ground: bool = False
    """Whether all below zero is solid."""
    shaded: tuple[tuple[Point, ...], ...] = ()
    """Stretches of curve, to be shaded as far as zero."""
    stretch: float | None = None
    """If set, the scale is even up to about this height, and then closes up."""
    numbered: bool = False
    """Whether the curves are told apart by number, in a legend. If not, each is named beside it."""

    def height(self, y: float) -> float:
        return math.asinh(y / self.stretch) if self.stretch else y

    def y_ticks(self, most: int) -> list[float]:
        if not self.stretch:
            return ticks(*self.y_range, most)
        decade = 10 ** math.floor(math.log10(self.stretch))
        steps = [decade * n * 10**power for power in range(9) for n in (1, 3)]
        return [
            y for y in (0, *steps, *(-s for s in steps)) if self.y_range[0] <= y <= self.y_range[1]
        ]


def ticks(low: float, high: float, most: int) -> list[float]:
    """Return at most about so many round numbers from `low` to `high`."""
    rough = (high - low) / max(most, 1)
    decade = 10.0 ** math.floor(math.log10(rough))
    step = next(decade * n for n in (1, 2, 5, 10, 20) if decade * n >= rough)
    first, last = math.ceil(low / step - 1e-6), math.floor(high / step + 1e-6)
    return [n * step for n in range(first, last + 1)]


def tick_label(value: float) -> str:
    return f"{value:z.12g}"


def merged(chart: Chart) -> Chart:
    """Return the chart with curves that could not be told apart as one, whose label says so."""
    (left, right), (bottom, top) = chart.x_range, map(chart.height, chart.y_range)

    def together(one: Curve, other: Curve) -> bool:
        """Whether two curves coincide for as long as both last."""
        return all(
            abs(x - other_x) <= (right - left) / 100
            and not abs(chart.height(y) - chart.height(other_y)) > (top - bottom) / 100
            and math.isnan(y) == math.isnan(other_y)
            for (x, y), (other_x, other_y) in zip(one.points, other.points, strict=False)
        )

    curves: list[Curve] = []
    for curve in chart.curves:
        twin = next((n for n, other in enumerate(curves) if together(other, curve)), None)
        if twin is None:
            curves.append(curve)
        elif abs(len(curve.points) - len(curves[twin].points)) <= 1 + len(curve.points) // 100:
            label = f"{curves[twin].label.removesuffix(COINCIDE)}, {curve.label}{COINCIDE}"
            label = label if chart.numbered else f"{curves[twin].label} or {curve.label}"
            curves[twin] = curves[twin]._replace(label=label)
        elif chart.numbered:
            curves.append(
                curve._replace(label=f"{curve.label} (as {curves[twin].row + 1} at first)")
            )
        else:
            curves.append(curve)
    return chart._replace(curves=tuple(curves))
