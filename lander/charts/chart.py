"""What a chart shows, apart from how it is drawn."""

import math
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from lander import units
from lander.units import Units

COLOURS = ["#ff6e5a", "#f0be3c", "#cd82ff", "#50b4ff", "#5ad278", "#ff8fc8", "#40d8d0"]
"""A curve and its row in a table have the same one of these colours."""

FAINT = -1
"""A curve with this as its row is grey and has no label, for a chart that has very many."""
NAMED_ROWS = (0, 4, 3)
"""Named curves take these colours in turn: red for the bug, green for the fix, and then blue."""
COINCIDE, STRETCHED = " (one curve)", " (stretched near 0)"
Point = tuple[float, float]
_HEIGHT_UNITS: dict[Units, list[tuple[str, float]]] = {
    Units.IMPERIAL: [("miles", units.INCHES_PER_MILE), ("feet", 12), ("inches", 1)],
    Units.SI: [
        (name, centimetres / units.CENTIMETRES_PER_INCH)
        for name, centimetres in (("km", 100_000), ("m", 100), ("cm", 1))
    ],
}


def colour(row: int) -> str:
    return "#8a8f9c" if row == FAINT else COLOURS[row % len(COLOURS)]


class Measure(Enum):
    """What a chart's y values are. They are in inches, MPH or lbs until the chart is shown."""

    HEIGHT = auto()  # A height is shown in the unit that suits the chart's top.
    GREAT_HEIGHT = auto()  # A great height is always shown in miles or in kilometres.
    SPEED = auto()
    MASS = auto()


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
    measure: Measure | None = None
    """What the y axis measures. It is None once `in_units` has converted the chart for drawing."""

    def in_units(self, shown_in: Units) -> "Chart":
        """Return the chart ready to be drawn, with its values and its labels in these units."""
        return _converted(self, shown_in) if self.measure else self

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


@lru_cache(maxsize=32)  # A view asks for the same chart in every frame.
def _converted(chart: Chart, shown_in: Units) -> Chart:
    unit, size = _y_unit(chart, shown_in)

    def scaled(point: Point) -> Point:
        return point[0], point[1] / size

    curves = (
        Curve(shown_in.spell(label), row, tuple(map(scaled, points)), end and scaled(end))
        for label, row, points, end in chart.curves
    )
    bottom, top = chart.y_range
    return chart._replace(
        x_label=shown_in.spell(chart.x_label),
        y_label=shown_in.spell(f"{chart.y_label}, {unit}{STRETCHED if chart.stretch else ''}"),
        y_range=(bottom / size, top / size),
        curves=tuple(curves),
        marks=tuple(Mark(scaled(at), shown_in.spell(label)) for at, label in chart.marks),
        shaded=tuple(tuple(map(scaled, points)) for points in chart.shaded),
        stretch=chart.stretch and chart.stretch / size,
        measure=None,
    )


def _y_unit(chart: Chart, shown_in: Units) -> tuple[str, float]:
    """Return the name of the y axis's unit, and its size in inches, MPH or lbs."""
    in_si = shown_in is Units.SI
    if chart.measure is Measure.SPEED:
        return units.SPEED_UNIT, 1 / units.METRES_A_SECOND_PER_MPH if in_si else 1
    if chart.measure is Measure.MASS:
        return units.MASS_UNIT, 1 / units.KILOGRAMS_PER_POUND if in_si else 1
    # A height takes the largest unit of which the chart holds more than ten.
    top = chart.y_range[1] if chart.measure is Measure.HEIGHT else math.inf
    *larger, smallest = _HEIGHT_UNITS[shown_in]
    return next(((name, inches) for name, inches in larger if top > 10 * inches), smallest)


def ticks(low: float, high: float, most: int) -> list[float]:
    """Return at most about so many round numbers from `low` to `high`."""
    rough = (high - low) / max(most, 1)
    decade = 10.0 ** math.floor(math.log10(rough))
    step = next(decade * n for n in (1, 2, 5, 10, 20) if decade * n >= rough)
    first, last = math.ceil(low / step - 1e-6), math.floor(high / step + 1e-6)
    return [n * step for n in range(first, last + 1)]


def tick_label(value: float) -> str:
    return f"{value:z.12g}"


def merged(chart: Chart, steps: int = 100) -> Chart:
    """Return the chart with curves that coincide joined into one, whose label names them all.

    Curves coincide if a drawing with so many steps along each axis could not tell them apart.
    """
    (left, right), (bottom, top) = chart.x_range, map(chart.height, chart.y_range)

    def together(one: Curve, other: Curve) -> bool:
        """Whether two curves coincide for as long as both last."""
        # A comparison with NaN is false, so "not more than" passes where a curve has a gap.
        return all(
            abs(x - other_x) <= (right - left) / steps
            and not abs(chart.height(y) - chart.height(other_y)) > (top - bottom) / steps
            and math.isnan(y) == math.isnan(other_y)
            for (x, y), (other_x, other_y) in zip(one.points, other.points, strict=False)
        )

    curves: list[Curve] = []
    for curve in chart.curves:
        twin = next((n for n, other in enumerate(curves) if together(other, curve)), None)
        if twin is None:
            curves.append(curve)
        elif abs(len(curve.points) - len(curves[twin].points)) <= 1 + len(curve.points) // steps:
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
