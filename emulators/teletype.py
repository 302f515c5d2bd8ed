"""The paper in a Teletype.

A carriage return only sends the print head home, and a line feed only turns the roll, so a line
can be struck over. An ASR-33's head stops at column 72 and piles up ink there. Ours goes on to a
new line, so that everything can be read.
"""

from collections import deque

BACKSPACE = "\b"


class Paper:
    """The lines that have been printed, and where the print head is."""

    def __init__(self, columns: int = 72, length: int = 5000) -> None:
        """The roll keeps the last `length` lines."""
        self.columns = columns
        self.lines = deque([""], maxlen=length)
        self.column = 0
        self.lines_fed = 0
        self.wraps = 0  # This counts how often the line being printed has run off the edge.

    @property
    def text(self) -> str:
        return "\n".join(self.lines) + "\n"

    def print(self, text: str) -> None:
        for char in text:
            if char == "\r":
                self.column = 0
            elif char == "\n":
                self._feed()
                self.wraps = 0
            elif char == BACKSPACE:
                self._lift()
            elif " " <= char <= "~":
                self._strike(char)

    def _feed(self) -> None:
        self.lines.append("")
        self.lines_fed += 1

    def _strike(self, char: str) -> None:
        if self.column == self.columns:
            self._feed()
            self.column, self.wraps = 0, self.wraps + 1
        if char != " ":  # A space leaves the ink that is already there.
            line = self.lines[-1].ljust(self.column)
            self.lines[-1] = line[: self.column] + char + line[self.column + 1 :]
        self.column += 1

    def _lift(self) -> None:
        """Erase the last character, which no real Teletype could do."""
        if not self.column and self.wraps and len(self.lines) > 1:
            self.lines.pop()
            self.column = self.columns
            self.wraps, self.lines_fed = self.wraps - 1, self.lines_fed - 1
        self.column = max(self.column - 1, 0)
        self.lines[-1] = self.lines[-1][: self.column].rstrip()
