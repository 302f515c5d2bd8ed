"""The line of the listing that has the bug, with its place marked."""

from rich.text import Text
from textual.reactive import reactive
from textual.widget import Widget

from lander.drawing.text import draw_marked_line
from lander.lunar.bug.buggy_line import MarkedLine


class ListingLine(Widget):
    """Shows a marked line, and takes no room when it has none."""

    line: reactive[MarkedLine | None] = reactive(None)

    def watch_line(self, line: MarkedLine | None) -> None:
        self.display = line is not None

    def render(self) -> Text:
        return draw_marked_line(self.line) if self.line else Text()
