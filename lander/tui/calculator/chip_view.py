"""Inside the calculator's chip: its program, its pins and keys, its registers, and its RAM."""

import textwrap

from textual import events

from emulators.mathemagician.board import MATRIX
from emulators.mathemagician.tms1100 import R_LINES, spelled_out
from lander.calculator import inside
from lander.calculator.controller import Desk
from lander.tui.calculator.keypad import LEGENDS, KeyPressed
from lander.tui.widgets.pixels import Picture, Pixels

TEXT, DIM, HOT, RUNNING_LINE, COMMENT = "#e6dfd0", "#69739a", "#ffb347", "#8a4416", "#8e9ac0"
KEY_ROWS = sorted({line for line, _ in MATRIX.values()})
KEY_COLUMNS = (1, 2, 4, 8)
KEY_AT = {contact: key for key, contact in MATRIX.items()}


class ChipPicture(Picture):
    BACKGROUND = "#1d2029"

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk

    def follow(self) -> None:
        self.show((self.desk.board.chip, self.desk.board.chip.time))


class ProgramView(ChipPicture):
    def draw(self, pixels: Pixels) -> None:
        firmware, chip, rows = self.desk.firmware, self.desk.board.chip, pixels.height // 2 - 2
        for row, (text, running) in enumerate(inside.code_around(firmware, chip.address, rows)):
            code, semicolon, comment = text.partition(";")
            code = f"{code.rstrip():20} " if code.strip() and pixels.width < 80 else code
            if running:
                pixels.fill(0, 2 * row, pixels.width, 2, RUNNING_LINE)
            pixels.write(1, row, code, TEXT, bold=running)
            pixels.write(1 + len(code), row, semicolon + comment, TEXT if running else COMMENT)
        opcode = firmware.rom[chip.address]
        meaning = f"{inside.mnemonic(opcode)}: {spelled_out(opcode)}"
        pixels.fill(0, 2 * rows, pixels.width, 4, "#262a36")
        for row, line in enumerate(textwrap.wrap(meaning, max(pixels.width - 2, 10)), rows):
            pixels.write(1, row, line, HOT)


class WorksView(ChipPicture):
    """It needs 31 columns and 19 rows."""

    BACKGROUND = "#14161d"

    def on_click(self, event: events.Click) -> None:
        if 1 <= event.y <= len(KEY_ROWS) and 0 <= (column := (event.x - 5) // 5) < 4:
            self.post_message(KeyPressed(KEY_AT[KEY_ROWS[event.y - 1], KEY_COLUMNS[column]]))

    def draw(self, pixels: Pixels) -> None:
        gap = min(max(pixels.height // 2 - 19, 0) // 3, 1)
        self._draw_keys(pixels)
        self._draw_registers(pixels, 6 + gap)
        self._draw_ram(pixels, 10 + 2 * gap)
        named = inside.named_nibbles(self.desk.firmware, self.desk.board.chip)
        for n, (name, value) in enumerate(named.items()):
            row, left = 20 + 2 * gap + n // 2, 1 + 15 * (n % 2)
            pixels.write(left, row, name, COMMENT)
            pixels.write(left + 12, row, f"{value:X}", TEXT, bold=True)

    def _draw_keys(self, pixels: Pixels) -> None:
        board = self.desk.board
        for n, column in enumerate(KEY_COLUMNS):
            high = bool(board.k_pins & column)
            pixels.write(6 + 5 * n, 0, f"K{column}", HOT if high else DIM, bold=high)
        for row, line in enumerate(KEY_ROWS, 1):
            high = bool(board.chip.r >> line & 1)
            pixels.write(
                1, row, f"R{line} " + ("━" if high else "─") * 21, HOT if high else DIM, bold=high
            )
            for n, column in enumerate(KEY_COLUMNS):
                key = KEY_AT[line, column]
                pixels.fill(5 + 5 * n, 2 * row, 4, 2, HOT if key in board.closed else "#343a4c")
                ink = "#14161d" if key in board.closed else TEXT
                pixels.write(5 + 5 * n, row, LEGENDS.get(key, key).center(4), ink, bold=True)

    def _draw_registers(self, pixels: Pixels, row: int) -> None:
        chip = self.desk.board.chip
        pixels.write(1, row, "R", COMMENT)
        for line in range(R_LINES):
            high = chip.r >> line & 1
            pixels.write(3 + line, row, "●" if high else "·", HOT if high else DIM)
        lines = [
            (15, 0, f"O={chip.o:02X} K={self.desk.board.k_pins:X}"),
            (
                1,
                1,
                f"A={chip.a:X} X={chip.x} Y={chip.y:X} status={chip.status:d} "
                f"latch={chip.status_latch:d}",
            ),
            (
                1,
                2,
                f"page={16 * chip.chapter + chip.page} PC={chip.pc:02X} next={chip.page_buffer}"
                + " in CALL" * chip.in_subroutine,
            ),
            (1, 3, f"M={chip.m:X} is {inside.name_of_m(self.desk.firmware, chip)}"),
        ]
        for left, down, text in lines:
            pixels.write(left, row + down, text, TEXT)

    def _draw_ram(self, pixels: Pixels, top: int) -> None:
        chip = self.desk.board.chip
        pixels.write(1, top, "RAM         Y=0123456789ABCDEF", DIM)
        for x, name in enumerate(inside.file_names(self.desk.firmware)):
            pixels.write(1, top + 1 + x, f"{x} {name[:11]}", COMMENT)
            for y, nibble in enumerate(chip.ram[16 * x : 16 * x + 16]):
                if (x, y) == (chip.x, chip.y):
                    pixels.fill(15 + y, 2 * (top + 1 + x), 1, 2, RUNNING_LINE)
                pixels.write(15 + y, top + 1 + x, f"{nibble:X}", TEXT if nibble else DIM)
