"""The words of core around the program counter, as instructions."""

from textual import events

from lander.pdp8.actions import ToggleBreakpoint
from lander.pdp8.snapshot import Code, CodeLine
from lander.tui.widgets.pane import Request
from lander.tui.widgets.pixels import Picture, Pixels

TEXT, DIM, RUNNING_LINE, BREAKPOINT = "#e6dfd0", "#8e9ac0", "#8a4416", "#ff6a55"


class CodeListing(Picture[Code]):
    """Draws the code, and sets a breakpoint at a line that is clicked."""

    BACKGROUND = "#1d2029"
    _first_address = -100  # No address is this low, so the first drawing chooses one.

    def on_click(self, event: events.Click) -> None:
        self.post_message(Request(ToggleBreakpoint(self._first_address + event.y)))

    def draw(self, pixels: Pixels, code: Code) -> None:
        rows, lowest, highest = pixels.height // 2, code.lines[0].address, code.lines[-1].address
        # The listing scrolls only when it must, so that it stays still while a loop runs.
        if not max(code.pc - rows + 2, lowest) <= self._first_address <= code.pc:
            self._first_address = max(min(code.pc - rows // 3, highest + 1 - rows), lowest)
        first = self._first_address - lowest
        for row, line in enumerate(code.lines[first : first + rows]):
            _draw_line(pixels, row, line, running=line.address == code.pc)


def _draw_line(pixels: Pixels, row: int, line: CodeLine, running: bool) -> None:
    ink = TEXT if running else DIM
    if running:
        pixels.fill(0, 2 * row, pixels.width, 2, RUNNING_LINE)
    if line.breakpoint:
        pixels.write(0, row, "●", BREAKPOINT)
    figures = f"{line.address:04o} {line.word:04o}"  # Beyond field 0, an address has five digits.
    pixels.write(1, row, figures, ink)
    if line.word or running:
        pixels.write(len(figures) + 2, row, line.mnemonic, TEXT, bold=True)
    if line.word:
        column = len(figures) + 3 + max(len(line.mnemonic), 10)
        room = pixels.width - column
        fits = len(line.meaning) <= room
        pixels.write(column, row, line.meaning if fits else line.meaning[: room - 1] + "…", ink)
