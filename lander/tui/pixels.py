"""Square pixels, two to a character cell."""

from functools import lru_cache

from rich.style import Style
from rich.text import Text


class Pixels:
    def __init__(self, width: int, rows: int, background: str) -> None:
        self.width, self.height = width, 2 * rows
        self._colours = [[background] * width for _ in range(self.height)]
        self._letters: dict[tuple[int, int], tuple[str, str]] = {}

    def set(self, x: int, y: int, colour: str) -> None:
        if 0 <= x < self.width and 0 <= y < self.height:
            self._colours[y][x] = colour

    def stamp(self, left: int, top: int, sprite: list[str], palette: dict[str, str]) -> None:
        """Characters that are not in the palette are transparent."""
        for y, row in enumerate(sprite, top):
            for x, mark in enumerate(row, left):
                if mark in palette:
                    self.set(x, y, palette[mark])

    def write(self, left: int, row: int, text: str, colour: str) -> None:
        self._letters |= {(x, row): (char, colour) for x, char in enumerate(text, left)}

    def to_text(self) -> Text:
        text = Text(no_wrap=True, overflow="crop", end="")
        for row in range(self.height // 2):
            text.append("\n" if row else "")
            for x, (upper, lower) in enumerate(zip(*self._colours[2 * row :][:2], strict=True)):
                char, colour = self._letters.get((x, row), (" " if upper == lower else "▀", upper))
                text.append(char, _style(colour, lower))
        return text


@lru_cache(maxsize=256)
def _style(colour: str, background: str) -> Style:
    return Style(color=colour, bgcolor=background)
