"""Square pixels, two to a character cell, and a widget that is drawn with them."""

import os
from functools import lru_cache
from itertools import groupby
from typing import Generic, TypeVar

from rich.segment import Segment
from rich.style import Style
from textual.reactive import reactive
from textual.strip import Strip
from textual.widget import Widget

Shown = TypeVar("Shown")


class Pixels:
    """A grid of coloured pixels, with letters written over it a cell at a time."""

    def __init__(self, width: int, rows: int, background: str) -> None:
        self.width, self.height = width, 2 * rows
        self._colours = [[background] * width for _ in range(self.height)]
        self._letters: dict[int, dict[int, tuple[str, str, bool]]] = {}

    def set(self, x: int, y: int, colour: str) -> None:
        if 0 <= x < self.width and 0 <= y < self.height:
            self._colours[y][x] = colour

    def fill(self, left: int, top: int, width: int, height: int, colour: str) -> None:
        for y in range(top, top + height):
            for x in range(left, left + width):
                self.set(x, y, colour)

    def stamp(self, left: int, top: int, sprite: list[str], palette: dict[str, str]) -> None:
        """Draw a sprite. Its characters that are not in the palette are transparent."""
        for y, row in enumerate(sprite, top):
            for x, mark in enumerate(row, left):
                if mark in palette:
                    self.set(x, y, palette[mark])

    def write(self, left: int, row: int, text: str, colour: str, bold: bool = False) -> None:
        """Write text over the pixels. `row` counts cells, each of which is two pixels high.

        Text that is cut by the right-hand edge ends there in an ellipsis.
        """
        if 0 < (room := self.width - left) < len(text.rstrip()):
            text = text[: room - 1] + "…"
        letters = self._letters.setdefault(row, {})
        letters.update({x: (char, colour, bold) for x, char in enumerate(text, left)})

    def strip(self, row: int) -> Strip:
        # A cell is (character, colour, bold, background). Its background is its lower pixel.
        pairs = zip(self._colours[2 * row], self._colours[2 * row + 1], strict=True)
        cells = [(" " if upper == lower else "▀", upper, False, lower) for upper, lower in pairs]
        for x, letter in self._letters.get(row, {}).items():
            if 0 <= x < self.width:
                cells[x] = (*letter, cells[x][3])
        segments = [
            Segment(cell[0] * len(list(run)), _style(*cell[1:])) for cell, run in groupby(cells)
        ]
        return Strip(segments, self.width)


@lru_cache(maxsize=1024)
def _style(colour: str, bold: bool, background: str) -> Style:
    return Style(color=colour, bgcolor=background, bold=bold)


def blend(dark: str, bright: str, share: float) -> str:
    parts = zip(bytes.fromhex(dark[1:]), bytes.fromhex(bright[1:]), strict=True)
    return "#" + bytes(round(low + (high - low) * share) for low, high in parts).hex()


def on_bare_console() -> bool:
    """Whether this is Linux's own console, which has few colours and no Braille characters."""
    return os.environ.get("TERM") == "linux"


class Picture(Widget, Generic[Shown]):
    """Draws one value in pixels, and draws again only when the value or the size changes."""

    BACKGROUND = "#14161d"
    shows: reactive[Shown | None] = reactive(None)
    _strips: list[Strip] | None = None

    def watch_shows(self) -> None:
        self._strips = None

    def draw(self, pixels: Pixels, shown: Shown, /) -> None:
        raise NotImplementedError

    def render_line(self, y: int) -> Strip:
        width, height = self.size
        if not self._strips or (self._strips[0].cell_length, len(self._strips)) != (width, height):
            pixels = Pixels(width, height, self.BACKGROUND)
            if width and height and self.shows is not None:
                self.draw(pixels, self.shows)
            self._strips = [pixels.strip(row) for row in range(height)]
        return self._strips[y] if y < height else Strip.blank(width)
