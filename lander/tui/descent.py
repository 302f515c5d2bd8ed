"""The view from outside: the lander over the Moon, and its gauges."""

import math
import random
from collections.abc import Callable
from typing import NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Container
from textual.reactive import reactive
from textual.widget import Widget

from emulators.focal.numerals import Format
from lander.lunar.reference.craft import FEET_PER_MILE, FULL_RATE, NEGLIGIBLE, START, Craft
from lander.tui.pixels import Pixels

SKY, STAR, RULER, SOIL, SHADE = "#070a14", "#59648a", "#8e9ac0", "#a9a59c", "#77736c"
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
WRECK = ["   w   l  ", "l gwb gg  g"]
FLAG = ["lrrr", "lrrr", "l", "l", "l"]
SCALES_IN_FEET = [40, 200, 1000, *(miles * FEET_PER_MILE for miles in (2, 10, 40, 120))]
VERDICT_COLOURS = {"perfect": "#6fe08a", "good": "#6fe08a", "poor": "#f0c040", "damaged": "#f0c040"}
GLIDE_SECONDS = 0.6


class Reading(NamedTuple):
    craft: Craft = START
    rate: float = 0
    landed: bool = False


class Scene(Widget):
    reading = reactive(Reading())

    def render(self) -> Text:
        craft, rate, landed = self.reading
        pixels = Pixels(self.size.width, self.size.height, SKY)
        sprite = LARGE if self.size.height >= 14 else SMALL
        ground, middle = pixels.height - len(sprite) // 2 - 1, pixels.width // 2 + 3
        left = middle - len(sprite[0]) // 2
        feet = max(craft.altitude, 0) * FEET_PER_MILE
        scale = next((scale for scale in SCALES_IN_FEET if scale >= feet), feet)
        top = round((ground - len(sprite)) * (1 - feet / scale))
        verdict = craft.verdict if landed else None

        crater = min(4 + craft.mph / 40, pixels.width / 3) if verdict == "fatal" else 0
        _draw_moon(pixels, ground, middle, crater)
        if verdict == "crash":
            pixels.stamp(middle - 5, ground - 2, WRECK, PALETTE)
        elif verdict != "fatal":
            if rate > 0 and not landed and craft.fuel > NEGLIGIBLE:
                _draw_flame(
                    pixels, middle, top + len(sprite) * 4 // 5 + 1, ground, rate, len(sprite)
                )
            sunk = 2 * len(sprite) // 9 + 1 if verdict == "damaged" else 0
            pixels.stamp(left, top + sunk, sprite[: len(sprite) - sunk], PALETTE)
        if verdict in ("perfect", "good"):
            pixels.stamp(left + len(sprite[0]) + 2, ground - len(FLAG), FLAG, PALETTE)
        _draw_stars(pixels, ground // 2 - 3, clear_of=range(left - 1, left + len(sprite[0]) + 7))
        for share in (1, 0.5) if ground > 20 else (1,):
            row = round((ground - len(sprite)) * (1 - share) + len(sprite) - 1) // 2
            pixels.write(0, row, f"╴{_distance(scale * share)}", RULER)
        return pixels.to_text()


def _distance(feet: float) -> str:
    return f"{feet / FEET_PER_MILE:.0f} mi" if feet >= FEET_PER_MILE else f"{feet:.0f} ft"


def _draw_stars(pixels: Pixels, rows: int, clear_of: range) -> None:
    sky = random.Random(1969)
    for _ in range(pixels.width * rows // 25):
        x, row = sky.randrange(pixels.width), sky.randrange(rows)
        if x not in clear_of:
            pixels.write(x, row, sky.choice("··.+"), STAR)


def _draw_moon(pixels: Pixels, ground: int, middle: int, crater: float) -> None:
    dust = random.Random(1969)
    for x in range(pixels.width):
        away = abs(x - middle)
        surface = ground - (round(1 + math.sin(x / 2.3) * math.cos(x / 5.1)) if away > 12 else 0)
        if away < crater:
            surface = ground + round((pixels.height - ground - 1) * (1 - (away / crater) ** 2))
        elif crater and away < crater + 2:
            surface = ground - 1  # the rim
        for y in range(surface, pixels.height):
            pixels.set(x, y, SHADE if dust.random() < 0.15 or away < crater else SOIL)


def _draw_flame(pixels: Pixels, x: int, top: int, ground: int, rate: float, longest: int) -> None:
    length = math.ceil(longest * min(rate / FULL_RATE, 1))
    for n, y in enumerate(range(top - 1, min(top - 1 + length, ground))):
        pixels.stamp(x - 1, y, ["fFf" if n < length // 2 else " f "], PALETTE)


class Gauges(Widget):
    reading = reactive(Reading())

    def __init__(self, figure: Callable[[float, Format], str]) -> None:
        super().__init__()
        self._figure = figure

    def render(self) -> Text:
        (craft, _, landed), figure = self.reading, self._figure
        miles, fraction = divmod(max(craft.altitude, 0), 1)
        altitude = f"{miles:.0f} mi {figure(fraction * FEET_PER_MILE, Format(4, 0))} ft"
        speed = f"{figure(abs(craft.mph), Format(6, 2))} MPH {'▲' if craft.mph < 0 else '▼'}"
        fuel = f"{figure(craft.fuel, Format(6, 1))} lbs"
        if landed:
            colour = VERDICT_COLOURS.get(craft.verdict, "#ff6a55")
            last = Text(
                f" {craft.verdict.upper()} ".center(self.size.width), f"bold reverse {colour}"
            )
        else:
            last = self._labelled("TIME", f"{craft.time:.0f} s")
        return Text("\n").join(
            [
                self._labelled("ALTITUDE", altitude),
                self._bar(math.sqrt(max(craft.altitude, 0) / START.altitude), "#5ab4ff"),
                self._labelled("SPEED", speed),
                self._bar(math.sqrt(abs(craft.mph) / 4000), "#ff8a5a"),
                self._labelled("FUEL", fuel),
                self._bar(craft.fuel / START.fuel, "#e8c040"),
                last,
            ]
        )

    def _labelled(self, label: str, value: str) -> Text:
        return Text.assemble((label, RULER), (value.rjust(self.size.width - len(label)), "bold"))

    def _bar(self, share: float, colour: str) -> Text:
        filled = math.ceil(self.size.width * min(max(share - 1e-6, 0), 1))
        return Text.assemble(("━" * filled, colour), ("━" * (self.size.width - filled), "#252b3d"))


class Descent(Container):
    """The game moves ten seconds at a time; the picture glides from one reading to the next."""

    progress = reactive(1.0, repaint=False)

    def __init__(self, figure: Callable[[float, Format], str]) -> None:
        super().__init__()
        self._scene, self._gauges = Scene(), Gauges(figure)
        self._origin, self._target = START, Reading()

    def compose(self) -> ComposeResult:
        yield self._scene
        yield self._gauges

    def show(self, reading: Reading) -> None:
        if reading != self._target:
            self._gauges.reading = self._target = reading
            flying_on = reading.craft.time > self._scene.reading.craft.time
            self._origin = self._scene.reading.craft if flying_on else reading.craft
            self.progress = 0.0
            self.animate("progress", 1.0, duration=GLIDE_SECONDS, easing="linear")

    def watch_progress(self, progress: float) -> None:
        craft, rate, _ = self._target
        between = Craft(*(a + (b - a) * progress for a, b in zip(self._origin, craft, strict=True)))
        self._scene.reading = self._target if progress == 1 else Reading(between, rate)
