"""What a chart shows, apart from how it is drawn."""

import math
from collections.abc import Sequence
from typing import NamedTuple

COLOURS = ["#ff6e5a", "#f0be3c", "#cd82ff", "#50b4ff", "#5ad278", "#ff8fc8", "#40d8d0"]
"""One for each row, in the tables and the charts alike."""

COINCIDE = " (coincide)"
Point = tuple[float, float]


def colour(row: int) -> str:
    return COLOURS[row % len(COLOURS)]


class Curve(NamedTuple):
    label: str
    row: int
    points: list[Point]
    """A point whose height is NaN is a break."""
    ends_at: Point | None = None
    """Where to put its row's number."""


class Mark(NamedTuple):
    at: Point
    label: str


class Chart(NamedTuple):
    x_label: str
    y_label: str
    x_range: Point
    y_range: Point
    curves: list[Curve]
    marks: Sequence[Mark] = ()
    ground: bool = False
    """Whether all below zero is solid."""
    shaded: Sequence[list[Point]] = ()
    """Stretches of curve, to be shaded as far as zero."""
    stretch: float | None = None
    """If set, the scale is even up to about this height, and then closes up."""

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
    """Round numbers."""
    rough = (high - low) / max(most, 1)
    decade = 10.0 ** math.floor(math.log10(rough))
    step = next(decade * n for n in (1, 2, 5, 10, 20) if decade * n >= rough)
    first, last = math.ceil(low / step - 1e-6), math.floor(high / step + 1e-6)
    return [n * step for n in range(first, last + 1)]


def tick_label(value: float) -> str:
    return f"{value:z.12g}"


def merged(chart: Chart) -> Chart:
    """Curves that could not be told apart become one, and its label says so."""
    (left, right), (bottom, top) = chart.x_range, map(chart.height, chart.y_range)

    def together(one: Curve, other: Curve) -> bool:
        """For as long as both last."""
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
            curves[twin] = curves[twin]._replace(label=label)
        else:
            curves.append(
                curve._replace(label=f"{curve.label} (as {curves[twin].row + 1} at first)")
            )
    return chart._replace(curves=curves)
