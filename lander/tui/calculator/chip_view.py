"""Inside the calculator's chip: its program, its pins and keys, its registers, and its RAM."""

import textwrap

from textual import events

from emulators.mathemagician.board import MATRIX
from emulators.mathemagician.tms1100 import R_LINES
from lander.calculator.actions import Press
from lander.calculator.inside import Inside
from lander.calculator.snapshot import Keypad
from lander.tui.calculator.keypad import LEGENDS
from lander.tui.widgets.pane import Request
from lander.tui.widgets.pixels import Picture, Pixels

TEXT, DIM, HOT, RUNNING_LINE, COMMENT = "#e6dfd0", "#69739a", "#ffb347", "#8a4416", "#8e9ac0"
KEY_ROWS = sorted({line for line, _ in MATRIX.values()})
KEY_COLUMNS = (1, 2, 4, 8)
KEY_AT = {contact: key for key, contact in MATRIX.items()}


class ProgramView(Picture[Inside]):
    """Draws the program around the running line, and that line's meaning below it."""

    BACKGROUND = "#1d2029"

    def draw(self, pixels: Pixels, inside: Inside) -> None:
        rows = pixels.height // 2 - 2
        first = max(min(inside.running_line - rows // 2, len(inside.code) - rows), 0)
        for row, text in enumerate(inside.code[first : first + rows]):
            running = first + row == inside.running_line
            code, semicolon, comment = text.partition(";")
            if code.strip() and pixels.width < 80:  # A narrow view moves the comments closer.
                code = f"{code.rstrip():20} "
            if running:
                pixels.fill(0, 2 * row, pixels.width, 2, RUNNING_LINE)
            pixels.write(1, row, code, TEXT, bold=running)
            pixels.write(1 + len(code), row, semicolon + comment, TEXT if running else COMMENT)
        pixels.fill(0, 2 * rows, pixels.width, 4, "#262a36")
        for row, line in enumerate(textwrap.wrap(inside.meaning, max(pixels.width - 2, 10)), rows):
            pixels.write(1, row, line, HOT)


class PinsAndMemoryView(Picture[tuple[Inside, Keypad]]):
    """Draws the key matrix, the registers and the RAM, in 31 columns and 19 rows or more."""

    def on_click(self, event: events.Click) -> None:
        row, column = event.y - 1, (event.x - 5) // 5
        if 0 <= row < len(KEY_ROWS) and 0 <= column < len(KEY_COLUMNS):
            key = KEY_AT[KEY_ROWS[row], KEY_COLUMNS[column]]
            self.post_message(Request(Press(key)))

    def draw(self, pixels: Pixels, shown: tuple[Inside, Keypad]) -> None:
        inside, keypad = shown
        gap = 1 if pixels.height // 2 >= 22 else 0
        _draw_keys(pixels, inside, keypad)
        _draw_registers(pixels, inside, 6 + gap)
        _draw_ram(pixels, inside, 10 + 2 * gap)
        for n, (name, value) in enumerate(inside.named_nibbles):
            row, left = 20 + 2 * gap + n // 2, 1 + 15 * (n % 2)
            pixels.write(left, row, name, COMMENT)
            pixels.write(left + 12, row, f"{value:X}", TEXT, bold=True)


def _draw_keys(pixels: Pixels, inside: Inside, keypad: Keypad) -> None:
    for n, column in enumerate(KEY_COLUMNS):
        high = bool(inside.k_pins & column)
        pixels.write(6 + 5 * n, 0, f"K{column}", HOT if high else DIM, bold=high)
    for row, line in enumerate(KEY_ROWS, 1):
        high = bool(inside.r_pins >> line & 1)
        wire = ("━" if high else "─") * 21
        pixels.write(1, row, f"R{line} {wire}", HOT if high else DIM, bold=high)
        for n, column in enumerate(KEY_COLUMNS):
            key = KEY_AT[line, column]
            face, ink = (HOT, "#14161d") if key in keypad.down else ("#343a4c", TEXT)
            pixels.fill(5 + 5 * n, 2 * row, 4, 2, face)
            pixels.write(5 + 5 * n, row, LEGENDS.get(key, key).center(4), ink, bold=True)


def _draw_registers(pixels: Pixels, inside: Inside, top: int) -> None:
    pixels.write(1, top, "R", COMMENT)
    for line in range(R_LINES):
        high = inside.r_pins >> line & 1
        pixels.write(3 + line, top, "●" if high else "·", HOT if high else DIM)
    pixels.write(15, top, f"O={inside.o_pins:02X} K={inside.k_pins:X}", TEXT)
    for row, text in enumerate(inside.registers, top + 1):
        pixels.write(1, row, text, TEXT)


def _draw_ram(pixels: Pixels, inside: Inside, top: int) -> None:
    pixels.write(1, top, "RAM         Y=0123456789ABCDEF", DIM)
    for x, (name, nibbles) in enumerate(inside.ram):
        pixels.write(1, top + 1 + x, f"{x} {name[:11]}", COMMENT)
        for y, nibble in enumerate(nibbles):
            if (x, y) == (inside.x, inside.y):
                pixels.fill(15 + y, 2 * (top + 1 + x), 1, 2, RUNNING_LINE)
            pixels.write(15 + y, top + 1 + x, f"{nibble:X}", TEXT if nibble else DIM)
