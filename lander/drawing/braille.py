"""A chart drawn in a terminal, with Braille's two by four dots in each cell."""

import math
import textwrap
from itertools import pairwise

from rich.style import Style
from rich.text import Text

from lander.charts.chart import Chart, Curve, Point, colour, tick_label, ticks

GROUND, SHADED, AXES, MARK = "#4a4741", "#8c2a1e", "#8e9ac0", "#ffffff"
_DOTS = [(0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80)]


def draw(chart: Chart, width: int, height: int, *, plain: bool = False) -> Text:
    """A `plain` one is all ASCII, and needs no colour."""
    legend = _legend(chart, width, plain)
    rows = height - 2 - len(legend)
    if rows < 3 or width < 30:
        return Text()
    canvas = _Canvas(chart, width, rows, plain)
    for points in chart.shaded:
        canvas.shade(points)
    # Two may share a path until one of them lands, so the shorter go on top.
    for curve in sorted(chart.curves, key=lambda curve: -len(curve.points)):
        canvas.trace(curve)
    for curve in chart.curves:
        if curve.ends_at:
            canvas.write(curve.ends_at, str(curve.row + 1), f"bold {colour(curve.row)}")
    for at, label in chart.marks:
        canvas.mark(at, label)
    title = Text(f"{chart.y_label}, against {chart.x_label}", AXES)
    lines = [title, *canvas.lines(), canvas.x_axis(), *legend]
    for line in lines:
        line.truncate(width)
    return Text("\n", no_wrap=True, overflow="crop").join(lines)


def _legend(chart: Chart, width: int, plain: bool) -> list[Text]:
    lines = [Text()]
    for curve in chart.curves:
        for part in textwrap.wrap(f"{'' if plain else '━ '}{curve.label}", max(width, 1)):
            if len(lines[-1]) + len(part) > width:
                lines.append(Text())
            lines[-1].append(f"{part}   ", colour(curve.row))
    return lines


class _Canvas:
    def __init__(self, chart: Chart, width: int, rows: int, plain: bool) -> None:
        self._chart, self._rows, self._plain = chart, rows, plain
        self._y_ticks = chart.y_ticks(max(rows // 2, 2))
        self._margin = 1 + max(map(len, map(tick_label, self._y_ticks)), default=0)
        self._columns = width - self._margin
        bottom, self._top = map(chart.height, chart.y_range)
        self._per_row = (self._top - bottom) / rows
        self._surface = rows
        if chart.ground:  # a cell has one background, so the surface must lie between two rows
            self._surface = min(max(round(self._top / self._per_row), 1), rows - 1)
            self._per_row = max(self._top / self._surface, -bottom / (rows - self._surface))
            self._top = self._per_row * self._surface
        self._cells: dict[tuple[int, int], tuple[str, str]] = {}
        self._shaded: set[tuple[int, int]] = set()

    def _place(self, point: Point) -> Point:
        """In cells, across and down. A height of exactly zero counts as above the ground."""
        (x, y), (left, right) = point, self._chart.x_range
        down = (self._top - self._chart.height(y)) / self._per_row
        return (x - left) / (right - left) * (self._columns - 0.01), max(
            down - 1e-6, down * (down < 0)
        )

    def _cell(self, point: Point) -> tuple[int, int]:
        across, down = self._place(point)
        return math.floor(across), math.floor(down)

    def shade(self, points: tuple[Point, ...]) -> None:
        for column, row in map(self._cell, points):
            self._shaded.update((column, each) for each in range(self._surface, row + 1))

    def trace(self, curve: Curve) -> None:
        for start, end in pairwise([*curve.points, *curve.points[-1:]]):
            if math.isnan(start[1]):
                continue
            x, y = self._place(start)
            end_x, end_y = self._place(start if math.isnan(end[1]) else end)
            steps = (
                min(
                    math.ceil(4 * max(abs(end_x - x), abs(end_y - y))),
                    8 * self._rows + 4 * self._columns,
                )
                + 1
            )
            for n in range(steps) if max(y, end_y) >= 0 else ():
                self._dot(x + (end_x - x) * n / steps, y + (end_y - y) * n / steps, curve.row)

    def _dot(self, across: float, down: float, row: int) -> None:
        cell = (math.floor(across), math.floor(down))
        old, _ = self._cells.get(cell, ("\u2800", ""))
        dot = _DOTS[math.floor(4 * down) % 4][math.floor(2 * across) % 2]
        self._cells[cell] = (str(row + 1) if self._plain else chr(ord(old) | dot), colour(row))

    def write(self, at: Point, text: str, style: str, offset: int = 0) -> None:
        column, row = self._cell(at)
        for n, char in enumerate(text, column + offset):
            self._cells[n, max(row, 0)] = (char, style)

    def mark(self, at: Point, label: str) -> None:
        self.write(at, "X" if self._plain else "◆", f"bold {MARK}")
        fits = self._cell(at)[0] + len(label) + 3 < self._columns
        self.write(at, label, f"bold {MARK}", 3 if fits else -len(label) - 2)

    def lines(self) -> list[Text]:
        labels: dict[int, str] = {}
        for tick in self._y_ticks:
            labels.setdefault(max(self._cell((0, tick))[1], 0), tick_label(tick))
        lines = []
        for row in range(self._rows):
            line = Text(labels.get(row, "").rjust(self._margin - 1) + " ", AXES)
            for column in range(self._columns):
                under, shaded = row >= self._surface, (column, row) in self._shaded
                blank = " " if not (self._plain and under) else "." if shaded else "#"
                char, style = self._cells.get((column, row), (blank, ""))
                fill = Style(bgcolor=SHADED if shaded else GROUND) if under else Style.null()
                line.append(char, Style.parse(style) + fill)
            lines.append(line)
        return lines

    def x_axis(self) -> Text:
        axis = " " * self._margin
        longest = max(len(tick_label(tick)) for tick in ticks(*self._chart.x_range, 8))
        for tick in ticks(*self._chart.x_range, min(self._columns // (longest + 4), 10)):
            label = f"{'|' if self._plain else '╵'}{tick_label(tick)}"
            column = self._margin + self._cell((tick, 0))[0]
            if len(axis) <= column <= self._margin + self._columns - len(label):
                axis = axis.ljust(column) + label
        return Text(axis, AXES)
