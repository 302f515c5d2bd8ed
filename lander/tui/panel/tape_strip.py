"""A paper tape, moving through a reader or out of the punch."""

from lander.pdp8.snapshot import Tape
from lander.tui.widgets.pixels import Picture, Pixels

LABEL, HEAD, PAPER, HOLES = "#8e9ac0", "#ff6a55", "#e8d9a0", "#14161d"


class TapeStrip(Picture[Tape]):
    """Draws a frame in each column. Braille's dots are four high, so two rows hold eight holes."""

    def draw(self, pixels: Pixels, tape: Tape) -> None:
        head = pixels.width * 2 // 3
        pixels.write(0, 0, tape.label, LABEL)
        pixels.write(head, 0, "▼", HEAD)
        for column in range(pixels.width):
            if 0 <= (at := tape.position + column - head) < len(tape.frames):
                pixels.fill(column, 2, 1, 4, PAPER)
                for row, holes in enumerate((tape.frames[at] & 15, tape.frames[at] >> 4), 1):
                    pixels.write(column, row, _braille_column(holes), HOLES)


def _braille_column(holes: int) -> str:
    """Return the Braille character that has these four bits down its left side."""
    upper_dots = holes & 0b111
    lowest_dot = 0x40 if holes & 0b1000 else 0
    return chr(0x2800 + upper_dots + lowest_dot)
