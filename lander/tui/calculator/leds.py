"""The calculator's display, drawn from its segment bits."""

from typing import NamedTuple

from emulators.mathemagician import display
from lander.calculator import readout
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
LAMP_COLUMNS = (2, 15, 29, 42)
UNLIT_SIGNS = {display.SIGN_LINE: "+", display.EQUALS_LINE: "="}


class Display(NamedTuple):
    """The lit segments, and whether to label them as our lander's instruments."""

    segments: display.Segments
    labelled: bool


class Leds(Picture[Display]):
    """Draws the display in 49 columns and 5 rows, or 6 with its labels."""

    BACKGROUND = GLASS

    def draw(self, pixels: Pixels, shown: Display) -> None:
        segments = shown.segments
        top = 2 * min(pixels.height // 2 - 4, 3)  # The digits take four rows below this pixel.
        for n, (left, lit) in enumerate(zip(LAMP_COLUMNS, display.lamps(segments), strict=True)):
            pixels.write(left, 0, "●", LIT if lit else "#54201c")
            if shown.labelled and n < len(readout.LAMP_NAMES):
                pixels.write(left + 2, 0, readout.LAMP_NAMES[n], OVERLAY)
        left = 1
        for line in display.LEFT_TO_RIGHT:
            if line in UNLIT_SIGNS:
                pixels.stamp(left, top + 1, SIGNS[UNLIT_SIGNS[line]], {"#": UNLIT})
                sign = SIGNS.get(display.character(segments, line), [])
                pixels.stamp(left, top + 1, sign, {"#": LIT})
                left += 4
            else:
                if shown.labelled and top > 2:
                    label = readout.DIGIT_LABELS.get(line, "")
                    pixels.write(left + 2, top // 2 - 1, label, OVERLAY)
                self._draw_digit(pixels, left, top, segments[line])
                left += 5

    def _draw_digit(self, pixels: Pixels, left: int, top: int, bits: int) -> None:
        lit = {name for bit, name in enumerate("abcdefg") if bits >> bit & 1}
        for y, row in enumerate(DIGIT, top):
            for x, names in enumerate(row, left):
                if names:
                    pixels.set(x, y, LIT if lit & set(names) else UNLIT)
