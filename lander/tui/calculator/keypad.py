"""The calculator's keys and slide switches."""

from typing import NamedTuple

from textual import events

from emulators.mathemagician.board import KEYPAD
from lander.tui.widgets.pane import Gesture
from lander.tui.widgets.pixels import Picture, Pixels

CASE, INK, CREAM, SLOT, GOLD = "#5b3a24", "#201810", "#f4ecd8", "#1a1210", "#f2b84b"
DIGIT, SIGN, FUNCTION, UNUSED, DOWN = "#efe6d0", "#e8892f", "#7fb2d6", "#7d6a58", "#2a1a10"
LEGENDS = {"x": "×", "/": "÷", "-": "−"}
LEFT, PITCH, KEY_WIDTH = 3, 11, 9


class KeyPressed(Gesture):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name


class KeypadView(NamedTuple):
    down: frozenset[str] = frozenset()
    powered: bool = True
    two_players: bool = False
    unused: tuple[str, ...] = ()


class Keypad(Picture):
    BACKGROUND = CASE
    view = KeypadView()

    class PowerSlid(Gesture):
        pass

    class PlayersSlid(Gesture):
        pass

    def look_at(self, view: KeypadView) -> None:
        self.view = view
        self.show(view)

    @property
    def _spacing(self) -> tuple[int, int]:
        """The row of the first keys, and the rows from one key to the next."""
        height = self.size.height
        return 1 + (height > 11) + (height > 17), max(min((height - 1) // 5, 4), 1)

    def place_of(self, key: str) -> tuple[int, int]:
        top, pitch = self._spacing
        row = next(n for n, keys in enumerate(KEYPAD) if key in keys)
        return LEFT + PITCH * KEYPAD[row].index(key), top + pitch * row

    def on_click(self, event: events.Click) -> None:
        top, pitch = self._spacing
        row, (column, across) = (event.y - top) // pitch, divmod(event.x - LEFT, PITCH)
        if event.y < top and not 14 < event.x < 30:
            self.post_message(self.PowerSlid() if event.x <= 14 else self.PlayersSlid())
        elif 0 <= row < len(KEYPAD) and 0 <= column < 4 and across < KEY_WIDTH:
            self.post_message(KeyPressed(KEYPAD[row][column]))

    def draw(self, pixels: Pixels) -> None:
        view, (top, pitch) = self.view, self._spacing
        row = (top - 1) // 2 + (top == 2)
        pixels.write(17, row, "Mathemagician", GOLD, bold=True)
        for left, before, after, right in (
            (1, "OFF", "ON", view.powered),
            (33, "PLAYERS 1", "2", view.two_players),
        ):
            pixels.write(left, row, f"{before}      {after}", CREAM)
            pixels.fill(left + len(before) + 1, 2 * row, 4, 2, SLOT)
            pixels.fill(left + len(before) + 1 + 2 * right, 2 * row, 2, 2, CREAM)
        for key in (key for keys in KEYPAD for key in keys):
            left, row = self.place_of(key)
            colour = DIGIT if key.isdigit() else SIGN if key in "+-x/=" else FUNCTION
            colour = DOWN if key in view.down else UNUSED if key in view.unused else colour
            pixels.fill(
                left, 2 * row + (pitch > 1), KEY_WIDTH, max(2 * pitch - 1 - (pitch > 2), 2), colour
            )
            legend = LEGENDS.get(key, key).center(KEY_WIDTH)
            pixels.write(
                left,
                row + pitch // 2 - (pitch == 4),
                legend,
                CREAM if key in view.down else INK,
                bold=True,
            )
