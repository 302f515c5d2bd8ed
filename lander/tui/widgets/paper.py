"""The Teletype's roll of paper, rising from the print head."""

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Size
from textual.reactive import reactive
from textual.scroll_view import ScrollView
from textual.strip import Strip

from lander.controllers.printer import TELETYPE_COLUMNS, Printed

INK = Style(color="#2a2118", bgcolor="#efe3c2")
AT_THE_HEAD = INK + Style(bgcolor="#d9772b")
PINNED = INK + Style(bgcolor="#d8c79c", bold=True)
ROLL_KEYS = {"pageup": -1, "pagedown": 1}


class PaperRoll(ScrollView, can_focus=False):
    """Shows the last lines that were printed, and can be rolled back."""

    paper = reactive(Printed(("",), 0))
    pinned: reactive[int | None] = reactive(None)
    """The line with this number stays at the top when it would have scrolled away."""

    def on_mount(self) -> None:
        self.anchor()

    def watch_paper(self, paper: Printed) -> None:
        self.virtual_size = Size(0, len(paper.lines))

    def roll(self, pages: int) -> None:
        self.scroll_relative(y=pages * max(self.size.height - 2, 1), animate=False)

    def render_line(self, y: int) -> Strip:
        width, height = self.size
        lines = self.paper.lines
        margin = min(max(width - TELETYPE_COLUMNS, 0) // 2, 2)
        row = self.scroll_offset.y + y - max(0, height - len(lines))
        style = INK
        if y == 0 and self.pinned is not None and self.pinned < row < len(lines) - 1:
            row, style = self.pinned, PINNED
        # In a window narrower than the line, the view follows the print head, with room to type.
        head = margin + self.paper.column
        room_to_type = 1 if width >= TELETYPE_COLUMNS else 8
        hidden = max(head + room_to_type - width, 0)
        line = " " * margin + (lines[row] if 0 <= row < len(lines) else "")
        line, head = line[hidden:].ljust(width)[:width], head - hidden
        if row != len(lines) - 1:
            return Strip([Segment(line, style)])
        before, after = Segment(line[:head], INK), Segment(line[head + 1 :], INK)
        return Strip([before, Segment(line[head : head + 1], AT_THE_HEAD), after])
