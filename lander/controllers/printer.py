"""The Teletype that a view shows: a terminal of a host, which prints on a roll of paper."""

from typing import NamedTuple

from emulators.machine import BELL
from emulators.teletype import Paper
from lander.host.pacing import LinePace, character_seconds
from lander.host.terminal import Terminal
from lander.jobs import Clock
from lander.storage.checking import require
from lander.units import Units

TELETYPE_COLUMNS = 72
PAPER_COLUMNS = 80  # This is wider than a Teletype's, so that a long rate stays on its row.
TICK_SECONDS = 1 / 30
"""A view advances a running machine about this often."""
RECENT_LINES = 400
"""The page shows this much of the paper, and a reload brings this much back."""


class Printed(NamedTuple):
    """The paper as it stands. The print head is on its last line."""

    lines: tuple[str, ...] = ("",)
    column: int = 0
    characters: int = 0
    """The number of characters printed so far, so that a view can make a sound for each."""
    bells: int = 0
    wraps: int = 0
    """How often the last line has run off the edge, which a Backspace can undo."""

    def check(self) -> None:
        ink = "".join(self.lines)
        require(self.lines, ink.isascii(), ink.isprintable())
        require(min(self.column, self.characters, self.bells) >= 0)
        require(0 <= self.wraps < len(self.lines))

    def in_units(self, units: Units) -> "Printed":
        """Return the paper unchanged. It is never converted, and searching its lines is slow."""
        return self

    def recent(self) -> "Printed":
        lines = self.lines[-RECENT_LINES:]
        return self._replace(lines=lines, wraps=min(self.wraps, len(lines) - 1))


class Printer:
    """Moves what its terminal is sent onto paper, at a line's speed if one is set."""

    def __init__(self, columns: int, clock: Clock) -> None:
        self._clock = clock
        self.terminal, self.paper = Terminal(clock=clock), Paper(columns)
        self.baud: int | None = None
        self._characters = self._bells = 0

    def set_baud(self, baud: int) -> None:
        if baud != self.baud:
            self.baud = baud
            self.terminal.pace = LinePace(character_seconds(baud), TICK_SECONDS, self._clock)

    def print_what_is_due(self) -> None:
        self._print(self.terminal.take())

    def print_everything(self) -> None:
        self._print(self.terminal.backlog)
        self.terminal.backlog = ""

    def restore(self, printed: Printed) -> None:
        """Put this paper in the place of whatever has been printed."""
        self.paper.lines.clear()
        self.paper.lines.extend(printed.lines)
        self.paper.column = min(printed.column, self.paper.columns)
        self.paper.wraps = printed.wraps
        self._characters, self._bells = printed.characters, printed.bells

    def _print(self, text: str) -> None:
        self.paper.print(text)
        self._characters += len(text)
        self._bells += text.count(BELL)

    def snapshot(self) -> Printed:
        paper = self.paper
        return Printed(tuple(paper.lines), paper.column, self._characters, self._bells, paper.wraps)
