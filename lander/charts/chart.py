"""What a chart shows, apart from how it is drawn."""

import math
from typing import NamedTuple

COLOURS = ["#ff6e5a", "#f0be3c", "#cd82ff", "#50b4ff", "#5ad278", "#ff8fc8", "#40d8d0"]
"""Each row has one of these colours, in the tables and the charts alike."""

FAINT = -1
"""A curve with this as its row is grey and has no label, for a chart that has very many."""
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
    """A point whose y is NaN makes a gap in the line."""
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
    """Whether everything below zero is drawn as solid ground."""
    shaded: tuple[tuple[Point, ...], ...] = ()
    """The area between each of these runs of points and zero is shaded."""
    stretch: float | None = None
    """If this is set, the y scale is linear up to about this value, and logarithmic beyond it."""
    numbered: bool = False
    """Whether the curves are told apart by number, in a legend. If not, each is named beside it."""

    def height(self, y: float) -> float:
        """Return where a value lies on the y scale, which may be stretched."""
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
    """Return the chart with curves that coincide joined into one, whose label names them all."""
    (left, right), (bottom, top) = chart.x_range, map(chart.height, chart.y_range)

    def together(one: Curve, other: Curve) -> bool:
        """Whether two curves coincide for as long as both last."""
        # The test of y says "not more than", so that it passes where either curve has a gap.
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
            if chart.numbered:
                label = f"{curves[twin].label.removesuffix(COINCIDE)}, {curve.label}{COINCIDE}"
            else:
                label = f"{curves[twin].label} or {curve.label}"
            curves[twin] = curves[twin]._replace(label=label)
        elif chart.numbered:
            curves.append(
                curve._replace(label=f"{curve.label} (as {curves[twin].row + 1} at first)")
            )
        else:
            curves.append(curve)
    return chart._replace(curves=tuple(curves))
