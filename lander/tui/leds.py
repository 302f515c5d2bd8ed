"""The calculator's display, drawn from its segment bits, under the game's overlay."""

from rich.text import Text
from textual.reactive import reactive
from textual.widget import Widget

from emulators.mathemagician import display
from lander.tui.pixels import Pixels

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
LAMP_NAMES = ["PERFECT", "REPAIRABLE", "CRASH", ""]
CAPTIONS = {3: "FUEL", 16: "SPEED", 35: "HEIGHT"}
WIDTH, ROWS = 49, 7


class Leds(Widget):
    segments = reactive(display.DARK)

    def render(self) -> Text:
        pixels = Pixels(WIDTH, ROWS, GLASS)
        left = 2
        for name, lit in zip(LAMP_NAMES, display.lamps(self.segments), strict=True):
            pixels.write(left, 0, "●", LIT if lit else "#54201c")
            pixels.write(left + 2, 0, name, OVERLAY)
            left += len(name) + 7
        for column, caption in CAPTIONS.items():
            pixels.write(column + 1, 2, caption, OVERLAY)
        left = 1
        for line in display.LEFT_TO_RIGHT:
            if line in UNLIT_SIGNS:
                pixels.stamp(left, 7, SIGNS[UNLIT_SIGNS[line]], {"#": UNLIT})
                sign = SIGNS.get(display.character(self.segments, line), [])
                pixels.stamp(left, 7, sign, {"#": LIT})
                left += 4
            else:
                lit_names = {
                    name for bit, name in enumerate("abcdefg") if self.segments[line] >> bit & 1
                }
                for y, row in enumerate(DIGIT, 6):
                    for x, names in enumerate(row, left):
                        if names:
                            pixels.set(x, y, LIT if lit_names & set(names) else UNLIT)
                left += 5
        return pixels.to_text()
