"""The calculator's display, drawn from its segment bits."""

from typing import NamedTuple

from emulators.mathemagician import display
from lander.tui.widgets.pixels import Picture, Pixels

GLASS, LIT, UNLIT, OVERLAY = "#160404", "#ff3524", "#380e0b", "#f2d27a"
# Each pixel names the segments that light it. A corner belongs to two or three.
DIGIT = [
    ["af", "a", "a", "ab"],
    ["f", "", "", "b"],
    ["f", "", "", "b"],
    ["efg", "g", "g", "bcg"],
    ["e", "", "", "c"],
    ["e", "", "", "c"],
    ["de", "d", "d", "cd"],
]
SIGNS = {
    " ": [],
    "-": ["", "", "###"],
    "+": ["", " # ", "###", " # "],
    "x": ["", "# #", " # ", "# #"],
    "/": [" # ", "", "###", "", " # "],
    "=": ["", "###", "", "###"],
}
UNLIT_SIGNS = {display.SIGN_LINE: "+", display.EQUALS_LINE: "="}


class Overlay(NamedTuple):
    """Words to lay over the glass."""

    lamps: list[str]
    digits: dict[int, str]
    """By the R line of the digit above which each starts."""


class Leds(Picture):
    """It needs 49 columns, and 5 rows; or 6 with an overlay."""

    BACKGROUND = GLASS
    segments = display.DARK
    overlay: Overlay | None = None

    def light(self, segments: display.Segments, overlay: Overlay | None = None) -> None:
        self.segments, self.overlay = segments, overlay
        self.show((segments, overlay))

    def draw(self, pixels: Pixels) -> None:
        lamp_names, captions = self.overlay or ([], {})
        top = 2 * min(pixels.height // 2 - 4, 3)
        for n, lit in enumerate(display.lamps(self.segments)):
            pixels.write(2 + 13 * n + (n > 1), 0, "●", LIT if lit else "#54201c")
            pixels.write(4 + 13 * n + (n > 1), 0, "".join(lamp_names[n : n + 1]), OVERLAY)
        left = 1
        for line in display.LEFT_TO_RIGHT:
            if line in UNLIT_SIGNS:
                pixels.stamp(left, top + 1, SIGNS[UNLIT_SIGNS[line]], {"#": UNLIT})
                sign = SIGNS.get(display.character(self.segments, line), [])
                pixels.stamp(left, top + 1, sign, {"#": LIT})
                left += 4
            else:
                pixels.write(left + 2, top // 2 - 1, captions.get(line, "") * (top > 2), OVERLAY)
                self._draw_digit(pixels, left, top, self.segments[line])
                left += 5

    def _draw_digit(self, pixels: Pixels, left: int, top: int, bits: int) -> None:
        lit = {name for bit, name in enumerate("abcdefg") if bits >> bit & 1}
        for y, row in enumerate(DIGIT, top):
            for x, names in enumerate(row, left):
                if names:
                    pixels.set(x, y, LIT if lit & set(names) else UNLIT)
