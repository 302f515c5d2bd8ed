"""The teletype's paper roll, rising from the print head."""

from itertools import count
from pathlib import Path

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from emulators.teletype import COLUMNS, Paper

INK = Style(color="#2a2118", bgcolor="#efe3c2")
AT_THE_HEAD = INK + Style(bgcolor="#cdb98a")
PLATEN = Style(color="#ff9d45", bgcolor="#3a3633", bold=True)
MARGIN = 2


class PaperRoll(ScrollView, can_focus=False):
    def __init__(self) -> None:
        super().__init__()
        self.paper = Paper()

    @property
    def text(self) -> str:
        return "\n".join(self.paper.lines) + "\n"

    def on_mount(self) -> None:
        self.anchor()

    def print(self, text: str) -> None:
        self.paper.print(text)
        self.virtual_size = Size(0, len(self.paper.lines) + 1)
        self.refresh()

    def save(self) -> Path:
        """To a new file in the current folder."""
        for number in count(1):
            path = Path(f"lander-paper-{number}.txt").absolute()
            try:
                with path.open("x", encoding="ascii") as file:
                    file.write(self.text)
                break
            except FileExistsError:
                continue
        return path

    def render_line(self, y: int) -> Strip:
        lines, head = self.paper.lines, MARGIN + self.paper.column
        row = self.scroll_offset.y + y - max(0, self.size.height - len(lines) - 1)
        width = COLUMNS + 2 * MARGIN
        if row == len(lines):
            return Strip([Segment("▲".rjust(head + 1).ljust(width), PLATEN)])
        line = (" " * MARGIN + (lines[row] if 0 <= row < len(lines) else "")).ljust(width)
        if row != len(lines) - 1:
            return Strip([Segment(line, INK)])
        before, after = Segment(line[:head], INK), Segment(line[head + 1 :], INK)
        return Strip([before, Segment(line[head], AT_THE_HEAD), after])
