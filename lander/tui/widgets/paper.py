"""The Teletype's paper roll, rising from the print head."""

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from emulators.teletype import Paper
from lander.tui.widgets.scene import SKY

INK = Style(color="#2a2118", bgcolor="#efe3c2")
AT_THE_HEAD = INK + Style(bgcolor="#d9772b")
PINNED = INK + Style(bgcolor="#d8c79c", bold=True)
BEHIND = Style(bgcolor=SKY)


class PaperRoll(ScrollView, can_focus=False):
    def __init__(self, rises: bool = True) -> None:
        """If it `rises`, there is sky above the paper's top edge."""
        super().__init__()
        self._rises = rises
        self._paper = Paper()
        self._pinned: int | None = None
        self._seen: object = None

    def on_mount(self) -> None:
        self.anchor()

    def follow(self, paper: Paper, pinned: int | None = None) -> None:
        """The `pinned` line stays at the top when it would have scrolled away."""
        now = (paper, paper.lines_fed, paper.column, paper.lines[-1], pinned)
        if now != self._seen:
            self._seen, self._paper = now, paper
            self._pinned = pinned
            self.virtual_size = Size(0, len(paper.lines))
            self.refresh()

    def roll(self, pages: int) -> None:
        self.scroll_relative(y=pages * max(self.size.height - 2, 1), animate=False)

    def render_line(self, y: int) -> Strip:
        (width, height), lines = self.size, self._paper.lines
        margin = min(max(width - self._paper.columns, 0) // 2, 2)
        row = self.scroll_offset.y + y - max(0, height - len(lines))
        if row < -1 and self._rises:
            return Strip.blank(width, BEHIND)
        pinning = not y and self._pinned is not None and self._pinned < row < len(lines) - 1
        if pinning:
            row = self._pinned or 0
        # In a window narrower than the line, the view follows the print head.
        head = margin + self._paper.column
        hidden = max(head + 1 - width, 0)
        line = " " * margin + (lines[row] if 0 <= row < len(lines) else "")
        line, head = line[hidden:].ljust(width)[:width], head - hidden
        if row != len(lines) - 1:
            return Strip([Segment(line, PINNED if pinning else INK)])
        before, after = Segment(line[:head], INK), Segment(line[head + 1 :], INK)
        return Strip([before, Segment(line[head : head + 1], AT_THE_HEAD), after])
