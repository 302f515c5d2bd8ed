"""The view from outside: a lander over the Moon. Both games use it."""

import math
import random
from enum import Enum, auto
from typing import NamedTuple

from lander.tui.widgets.pixels import Picture, Pixels

SKY, STAR, RULER, TRAIL = "#070a14", "#59648a", "#8e9ac0", "#9fb4f0"
SOIL, SHADE = "#a9a59c", "#77736c"
PALETTE = {
    "w": "#e4e6ea",
    "b": "#3f7fd0",
    "g": "#d9a520",
    "l": "#9aa0a8",
    "F": "#fff2b0",
    "f": "#ff8a2a",
    "r": "#e04a3a",
    "e": "#4c9a5a",
    "n": "#16305c",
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
SMALL = [" wbw ", " ggg ", "l   l"]
MEDIUM = ["  www  ", "  wbw  ", " ggggg ", "l  l  l"]
WRECK = ["     f     ", "    rf w   ", "   wfFb  l ", "l gwbggrg g"]
EARTH = [
    "  bwbn  ",
    " bebbnn ",
    "bweebbnn",
    "bbebwbnn",
    "wbbbebnn",
    "bbwbbenn",
    " bbwbnn ",
    "  bbbn  ",
]
DEBRIS = "wgbglgwg"
FLAG = ["lrrr", "lrrr", "l", "l", "l"]
RULER_COLUMNS = 9


class Aftermath(Enum):
    """What there is to see when the lander is down."""

    FLAG = auto()
    STANDING = auto()
    BROKEN_LEGS = auto()
    WRECK = auto()
    CRATER = auto()


class Scale(NamedTuple):
    """The heights that the picture spans. With a `power` below 1 it opens out near the ground."""

    top: float
    power: float
    marks: tuple[tuple[float, str], ...]
    far_away: bool = False
    """Whether the Moon is seen from so high that its horizon curves."""

    def share(self, height: float) -> float:
        """Return how far up the picture a height is, from 0 at the ground to 1 at the top."""
        return float(min(max(height, 0) / self.top, 1) ** self.power)


class Pointer(NamedTuple):
    """A label beside the lander's path, at some height."""

    height: float
    label: str
    colour: str


class View(NamedTuple):
    """All that the scene shows."""

    scale: Scale
    height: float
    thrust: float = 0
    """The engine's thrust runs from 0 to 1."""
    aftermath: Aftermath | None = None
    trail: tuple[float, ...] = ()
    pointers: tuple[Pointer, ...] = ()


class Scene(Picture[View]):
    """Draws the sky, the Moon, and the lander at its height between them."""

    BACKGROUND = SKY

    def draw(self, pixels: Pixels, view: View) -> None:
        tall = pixels.height >= 44 and pixels.width >= 30
        near_sprite, far_sprite = (LARGE, MEDIUM) if tall else (MEDIUM, SMALL)
        sprite = far_sprite if view.scale.far_away else near_sprite
        ground = pixels.height - (6 if tall else 3)
        middle = (pixels.width - 2) // 2
        left, right = middle - len(sprite[0]) // 2, middle + len(sprite[0]) // 2 + 1
        crater = 0
        if view.aftermath is Aftermath.CRATER:
            crater = min(len(sprite[0]) + 3, pixels.width // 3)
        surface = _surface(pixels, ground, middle, crater, curved=view.scale.far_away)

        def feet_at(height: float) -> int:
            return ground - round((ground - len(sprite)) * view.scale.share(height))

        _draw_sky(pixels, ground // 2 - 2, clear_of=range(left - 1, right + 1))
        _draw_moon(pixels, surface, crater_at=range(middle - crater + 1, middle + crater))
        for height, label in view.scale.marks:
            pixels.write(0, (feet_at(height) - 1) // 2, f"╴{label}", RULER)
        feet = ground if view.aftermath else feet_at(view.height)
        for height in view.trail:
            row = (feet_at(height) - 1) // 2
            by_the_lander = (feet - len(sprite)) // 2 <= row <= feet // 2 + 2
            if height <= view.scale.top and not by_the_lander:
                pixels.write(middle, row, "·", TRAIL)
        if view.aftermath in (Aftermath.WRECK, Aftermath.CRATER):
            _draw_wreckage(pixels, surface, middle, crater)
            return
        lowest_row = (ground - 3) // 2
        rows = {min((feet_at(each.height) - 1) // 2, lowest_row): each for each in view.pointers}
        for row, pointer in rows.items():
            pixels.write(right + 1, row, f"◂ {pointer.label}", pointer.colour)
        flame = math.ceil((len(sprite) + 1) * view.thrust)
        for n, y in enumerate(range(feet - 1, min(feet - 1 + flame, ground))):
            pixels.stamp(middle - 1, y, ["fFf" if n < flame // 2 else " f "], PALETTE)
        sunk = 2 * len(sprite) // 9 + 1 if view.aftermath is Aftermath.BROKEN_LEGS else 0
        pixels.stamp(left, feet - len(sprite) + sunk, sprite[: len(sprite) - sunk], PALETTE)
        if view.aftermath is Aftermath.FLAG:
            pixels.stamp(right + 2, ground - len(FLAG), FLAG, PALETTE)


def _surface(pixels: Pixels, ground: int, middle: int, crater: int, curved: bool) -> list[int]:
    """Return the row of the Moon's surface in each column."""
    depth = pixels.height - ground

    def row(x: int) -> int:
        away = abs(x - middle)
        if curved:
            return ground + round(depth * (2 * away / pixels.width) ** 2)
        if away < crater:
            return ground + round((depth - 1) * (1 - (away / crater) ** 2))
        if crater and away < crater + 2:
            return ground - 1  # This is the crater's rim.
        hills = (0.6 + 0.7 * math.sin(x / 4.3) * math.cos(x / 9.1)) * depth / 3
        return ground - round(hills * min(max(away - 10, 0) / 6, 1))

    return [row(x) for x in range(pixels.width)]


def _draw_sky(pixels: Pixels, rows: int, clear_of: range) -> None:
    earth = range(pixels.width - 22, pixels.width - 14) if pixels.width >= 100 else range(0)
    if earth:
        pixels.stamp(earth.start, 4, EARTH, PALETTE)
    chance = random.Random(1969)
    for _ in range(pixels.width * max(rows, 0) // 32):
        x, row = chance.randrange(pixels.width), chance.randrange(rows)
        if x > RULER_COLUMNS and x not in clear_of and x not in earth:
            pixels.write(x, row, chance.choice("··.+"), STAR)


def _draw_moon(pixels: Pixels, surface: list[int], crater_at: range) -> None:
    chance = random.Random(1969)
    for x, top in enumerate(surface):
        for y in range(top, pixels.height):
            pixels.set(x, y, SHADE if chance.random() < 0.15 or x in crater_at else SOIL)


def _draw_wreckage(pixels: Pixels, surface: list[int], middle: int, crater: int) -> None:
    chance = random.Random(1980)
    pieces, spread = (DEBRIS * 2, 0.8 * crater) if crater else (DEBRIS, 7)
    for piece in pieces:
        x = middle + round(chance.gauss(0, spread))
        if 0 <= x < pixels.width:
            pixels.set(x, surface[x] - 1, PALETTE[piece])
    if crater:
        pixels.stamp(middle - 2, pixels.height - 5, ["  f", " rf", " fFf", "wgrbg"], PALETTE)
    else:
        pixels.stamp(middle - 5, surface[middle] - len(WRECK), WRECK, PALETTE)
