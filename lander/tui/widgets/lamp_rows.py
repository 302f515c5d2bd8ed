"""The PDP-8/I's rows of lamps."""

from emulators.pdp8.lamps import LampRow, Lamps
from lander.pdp8.actions import ShowGame
from lander.pdp8.snapshot import BRIGHTNESS_LEVELS
from lander.tui.widgets.pane import Request
from lander.tui.widgets.pixels import Picture, Pixels, blend, on_bare_console

FACE, LETTERING, RULE = "#0c0b0b", "#e8e4dc", "#6d6a66"
UNLIT, LIT = "#33281f", "#ffd98a"
_GLOWS = [blend(UNLIT, LIT, (n / BRIGHTNESS_LEVELS) ** 0.7) for n in range(BRIGHTNESS_LEVELS + 1)]
REGISTERS = ("Program Counter", "Memory Address", "Memory Buffer", "Accumulator")
CONSOLE_GREY = "#aaaaaa"


def draw_lamp(pixels: Pixels, x: int, row: int, share: float) -> None:
    if on_bare_console():  # A dim colour would be black there, so the shape shows the brightness.
        if share >= 0.2:
            pixels.write(x, row, "■" if share >= 0.6 else "o", "#ffff55")
        else:
            pixels.write(x, row, "·", CONSOLE_GREY)
    else:
        pixels.write(x, row, "●", _GLOWS[round(BRIGHTNESS_LEVELS * share)])


def draw_register(
    pixels: Pixels,
    left: int,
    row: int,
    pitch: int,
    name: str,
    lamps: LampRow,
    ruled: bool = True,
) -> None:
    """Draw a register's name, and its lamps below. If `ruled`, brackets group them in threes."""
    if ruled:
        group = "┌" + "─" * (2 * pitch - 1) + "┐" + " " * (pitch - 1)
        pixels.write(left, row, group * (len(lamps) // 3), RULE)
    pixels.write(left + (pitch * (len(lamps) - 1) + 1 - len(name)) // 2, row, name, LETTERING)
    for n, share in enumerate(lamps):
        draw_lamp(pixels, left + pitch * n, row + 1, share)


class RegisterLamps(Picture[Lamps]):
    """The four main registers' lamps, small enough to stand beside the game."""

    BACKGROUND = FACE

    def on_click(self) -> None:
        self.post_message(Request(ShowGame()))

    def draw(self, pixels: Pixels, lamps: Lamps) -> None:
        left = max(pixels.width - 34, 0) // 2
        pixels.fill(0, 0, pixels.width, 2, "#d9772b")
        pixels.write(left, 0, "pdp-8/i", "#ffffff", bold=True)
        for n, (name, row) in enumerate(zip(REGISTERS, lamps, strict=False)):
            draw_register(pixels, left, 1 + 2 * n, 3, f" {name} ", row)
