"""The PDP-8/I's rows of lamps."""

from emulators.pdp8.computer import Pdp8
from emulators.pdp8.front_panel import FrontPanel
from emulators.pdp8.lamps import Lamps
from lander.tui.widgets.pixels import Picture, Pixels, blend

FACE, LETTERING, RULE = "#0c0b0b", "#e8e4dc", "#6d6a66"
UNLIT, LIT = "#33281f", "#ffd98a"
LEVELS = 8  # of brightness; finer differences would only cost time to draw
_GLOWS = [blend(UNLIT, LIT, (level / LEVELS) ** 0.7) for level in range(LEVELS + 1)]


def in_levels(lamps: Lamps) -> Lamps:
    return Lamps(*([round(LEVELS * share) / LEVELS for share in row] for row in lamps))


def draw_lamp(pixels: Pixels, x: int, row: int, share: float) -> None:
    pixels.write(x, row, "●", _GLOWS[round(LEVELS * share)])


def draw_register(
    pixels: Pixels,
    left: int,
    row: int,
    pitch: int,
    name: str,
    lamps: list[float],
    ruled: bool = True,
) -> None:
    """Its name, in a rule that groups the bits in threes, and its lamps on the next row."""
    if ruled:
        group = "┌" + "─" * (2 * pitch - 1) + "┐" + " " * (pitch - 1)
        pixels.write(left, row, group * (len(lamps) // 3), RULE)
    pixels.write(left + (pitch * (len(lamps) - 1) + 1 - len(name)) // 2, row, name, LETTERING)
    for n, share in enumerate(lamps):
        draw_lamp(pixels, left + pitch * n, row + 1, share)


class RegisterLamps(Picture):
    """The heart of the panel, small enough to stand beside the paper."""

    BACKGROUND = FACE
    _panel: FrontPanel | None = None
    _lamps: Lamps | None = None

    def watch_computer(self, computer: Pdp8 | None) -> None:
        if self._panel and self._panel.computer is not computer:
            self._panel.look_away()
            self._panel = None
        if computer:
            self._panel = self._panel or FrontPanel(computer)
            self._lamps = in_levels(self._panel.lamps())
            self.show(self._lamps)

    async def on_click(self) -> None:
        await self.run_action("app.game_on_panel")

    def draw(self, pixels: Pixels) -> None:
        if lamps := self._lamps:
            left = max(pixels.width - 34, 0) // 2
            pixels.fill(0, 0, pixels.width, 2, "#d9772b")
            pixels.write(left, 0, "pdp-8/i", "#ffffff", bold=True)
            names = ("Program Counter", "Memory Address", "Memory Buffer", "Accumulator")
            for n, (name, row) in enumerate(zip(names, lamps, strict=False)):
                draw_register(pixels, left, 1 + 2 * n, 3, f" {name} ", row)
