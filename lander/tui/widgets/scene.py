"""The view from outside: a lander over the Moon. Both games use it."""

import math
import random
import time
from enum import Enum, auto
from typing import NamedTuple

from lander.tui.widgets.pixels import Picture, Pixels

SKY = "#070a14"
STAR = "#59648a"
RULER = "#8e9ac0"
SOIL = "#a9a59c"
SHADE = "#77736c"
STOP = "#6fe08a"
PALETTE = {
    "w": "#e4e6ea",
    "b": "#3f7fd0",
    "g": "#d9a520",
    "l": "#9aa0a8",
    "F": "#fff2b0",
    "f": "#ff8a2a",
    "r": "#e04a3a",
}
LARGE = [
    "   wwwww   ",
    "  wwbwbww  ",
    "  wwwwwww  ",
    "   lllll   ",
    " ggggggggg ",
    " ggggggggg ",
    " l  lll  l ",
    "l         l",
    "ll       ll",
]
SMALL = ["  www  ", "  wbw  ", " ggggg ", "l  l  l"]
WRECK = ["     f     ", "    rf w   ", "   wfFb  l ", "l gwbggrg g"]
DEBRIS = "wgbglgwg"
FLAG = ["lrrr", "lrrr", "l", "l", "l"]
GLIDE_SECONDS = 0.7


class Aftermath(Enum):
    FLAG = auto()
    STANDING = auto()
    BROKEN_LEGS = auto()
    WRECK = auto()
    CRATER = auto()


class Scale(NamedTuple):
    """One for the whole flight, which opens out toward the ground."""

    top: float
    power: float
    marks: dict[float, str]

    def share(self, height: float) -> float:
        return float(min(max(height, 0) / self.top, 1) ** self.power)


class View(NamedTuple):
    height: float
    thrust: float = 0
    """From 0 to 1."""
    aftermath: Aftermath | None = None
    stops_at: float | None = None
    """Where full thrust would stop it."""


class Glide:
    """A game moves a turn at a time, and the picture's own clock follows it smoothly.

    However far behind it is, it catches up in the same short time, so it delays nobody.
    """

    def __init__(self) -> None:
        self._start = self._goal = self._set_out = 0.0

    def toward(self, goal: float) -> float:
        now = time.monotonic()
        share = min((now - self._set_out) / GLIDE_SECONDS, 1)
        shown = self._goal if share == 1 else self._start + (self._goal - self._start) * share
        if goal != self._goal:
            shown = min(shown, goal)  # going back is a cut
            self._start, self._goal, self._set_out = shown, goal, now
        return shown


class Scene(Picture):
    BACKGROUND = SKY

    def __init__(self, scale: Scale) -> None:
        super().__init__()
        self._scale, self.view = scale, View(scale.top)

    def look_at(self, view: View) -> None:
        self.view = view
        rows = 4 * max(self.size.height, 10)  # what moves by less than a pixel is not drawn again
        self.show(view._replace(height=round(rows * self._scale.share(view.height))))

    def draw(self, pixels: Pixels) -> None:
        height, thrust, aftermath, stops_at = self.view
        sprite = LARGE if pixels.height >= 40 and pixels.width >= 26 else SMALL
        ground, middle = pixels.height - len(sprite) // 2 - 1, pixels.width // 2 + 3
        left, right = middle - len(sprite[0]) // 2, middle + len(sprite[0]) // 2 + 1

        def feet_at(height: float) -> int:
            return ground - round((ground - len(sprite)) * self._scale.share(height))

        _draw_stars(pixels, ground // 2 - 2, clear_of=range(left - 1, right + 6))
        crater = min(len(sprite[0]) + 3, pixels.width // 3) * (aftermath is Aftermath.CRATER)
        _draw_moon(pixels, ground, middle, crater)
        rows_taken: set[int] = set()
        for mark, label in self._scale.marks.items():
            if (
                rows_taken.isdisjoint([row := (feet_at(mark) - 1) // 2, ground // 2])
                or not rows_taken
            ):
                pixels.write(0, row, f"╴{label}", RULER)
                rows_taken |= {row - 1, row, row + 1} - {ground // 2}
        if aftermath is Aftermath.WRECK:
            pixels.stamp(middle - 5, ground - len(WRECK), WRECK, PALETTE)
        if aftermath in (Aftermath.WRECK, Aftermath.CRATER):
            _scatter_debris(pixels, ground, middle, crater)
            return
        feet = ground if aftermath else feet_at(height)
        if stops_at is not None:
            pixels.write(right + 1, (feet_at(stops_at) - 1) // 2, "◂ stop", STOP)
        _draw_flame(
            pixels, middle, feet - len(sprite) // 5, ground, math.ceil(len(sprite) * thrust)
        )
        sunk = 2 * len(sprite) // 9 + 1 if aftermath is Aftermath.BROKEN_LEGS else 0
        pixels.stamp(left, feet - len(sprite) + sunk, sprite[: len(sprite) - sunk], PALETTE)
        if aftermath is Aftermath.FLAG:
            pixels.stamp(right + 2, ground - len(FLAG), FLAG, PALETTE)


def _draw_stars(pixels: Pixels, rows: int, clear_of: range) -> None:
    sky = random.Random(1969)
    for _ in range(pixels.width * max(rows, 0) // 28):
        x, row = sky.randrange(pixels.width), sky.randrange(rows)
        if x > 8 and x not in clear_of:
            pixels.write(x, row, sky.choice("··.+"), STAR)


def _surface(x: int, ground: int, middle: int, crater: int, depth: int) -> int:
    if (away := abs(x - middle)) < crater:
        return ground + round(depth * (1 - (away / crater) ** 2))
    if crater and away < crater + 2:
        return ground - 1  # the rim
    return ground - (round(0.6 + 0.7 * math.sin(x / 2.3) * math.cos(x / 5.1)) if away > 12 else 0)


def _draw_moon(pixels: Pixels, ground: int, middle: int, crater: int) -> None:
    dust = random.Random(1969)
    for x in range(pixels.width):
        for y in range(
            _surface(x, ground, middle, crater, pixels.height - ground - 1), pixels.height
        ):
            pixels.set(x, y, SHADE if dust.random() < 0.15 or abs(x - middle) < crater else SOIL)


def _scatter_debris(pixels: Pixels, ground: int, middle: int, crater: int) -> None:
    chance = random.Random(1980)
    for piece in DEBRIS * (2 if crater else 1):
        x = middle + round(chance.gauss(0, 0.8 * crater or 7))
        y = _surface(x, ground, middle, crater, pixels.height - ground - 1) - 1
        pixels.set(x, y, PALETTE[piece])
    if crater:
        pixels.stamp(middle - 2, pixels.height - 5, ["  f", " rf", " fFf", "wgrbg"], PALETTE)


def _draw_flame(pixels: Pixels, x: int, top: int, ground: int, length: int) -> None:
    for n, y in enumerate(range(top, min(top + length, ground))):
        pixels.stamp(x - 1, y, ["fFf" if n < length // 2 else " f "], PALETTE)
