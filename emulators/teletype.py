"""The paper in an ASR-33 Teletype.

A carriage return only sends the print head home, and a line feed only turns the roll, so a line
can be struck over. The real head stops at column 72 and piles up ink there; ours goes on to a new
line, and takes the answer that is being typed with it, so that a long one can be read.
"""

import re
from collections import deque

COLUMNS = 72
BACKSPACE = "\b"
_ANSWER = re.compile(r"(?<=:)[^ :]{1,12}$")
_ANSWER_INDENT = " " * 54


class Paper:
    def __init__(self, length: int = 5000) -> None:
        """The roll keeps the last `length` lines."""
        self.lines = deque([""], maxlen=length)
        self.column = 0
        self.lines_fed = 0
        self._wraps = 0  # how often the line being printed has run off the edge

    def print(self, text: str) -> None:
        for char in text:
            if char == "\r":
                self.column = 0
            elif char == "\n":
                self._feed()
                self._wraps = 0
            elif char == BACKSPACE:
                self._lift()
            elif " " <= char <= "~":
                self._strike(char)

    def _feed(self) -> None:
        self.lines.append("")
        self.lines_fed += 1

    def _strike(self, char: str) -> None:
        if self.column == COLUMNS:
            self._wrap()
        if char != " ":  # a space leaves the ink that is there
            line = self.lines[-1].ljust(self.column)
            self.lines[-1] = line[: self.column] + char + line[self.column + 1 :]
        self.column += 1

    def _wrap(self) -> None:
        line = self.lines[-1]
        answer = _ANSWER.search(line) if len(line) == COLUMNS else None
        self.lines[-1] = line[: answer.start()] if answer else line
        self._feed()
        self.lines[-1] = _ANSWER_INDENT + answer[0] if answer else ""
        self.column, self._wraps = len(self.lines[-1]), self._wraps + 1

    def _lift(self) -> None:
        """Take back the last character, which no real teletype could."""
        if not self.column and self._wraps and len(self.lines) > 1:
            self.lines.pop()
            self.column, self._wraps, self.lines_fed = COLUMNS, self._wraps - 1, self.lines_fed - 1
        self.column = max(self.column - 1, 0)
        self.lines[-1] = self.lines[-1][: self.column].rstrip()
