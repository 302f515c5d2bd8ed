"""The stored program. A line's number is kept as one integer: 2.10 is 210."""

from itertools import pairwise

from emulators.focal.errors import Code, FocalError

HEADER = "C-FOCAL,1969"
"""Line 0: a comment that is always there, and that a bare GO really does run."""


def line_label(number: int) -> str:
    return f"{number // 100:02}.{number % 100:02}"


def covers(selection: int, number: int) -> bool:
    """Whether a line is in a selection: one line (210), a group (200) or everything (0)."""
    return selection == number - number % 100 or selection == number or not selection


def listing(lines: dict[int, str], selection: int = 0) -> str:
    """Return the text that WRITE prints for a selection of these lines."""
    paper, group = [] if selection else [f"{HEADER}\r\n"], 0
    for number in sorted(lines):
        if number and covers(selection, number):
            gap = "\r\n" if number // 100 != group and not selection else ""
            group = number // 100
            paper.append(f"{gap}{line_label(number)} {lines[number]}\r\n")
    return "".join(paper)


class StoredProgram:
    """The program's lines. An edit makes a new object, so copies of a machine can share one."""

    def __init__(self, lines: dict[int, str]) -> None:
        self.lines = {0: HEADER} | lines
        # This table is made when it is first needed.
        self._links: dict[int | None, int] | None = None

    def with_line(self, number: int, text: str) -> "StoredProgram":
        return StoredProgram(self.lines | {number: text})

    def without(self, selection: int) -> "StoredProgram":
        return StoredProgram({n: t for n, t in self.lines.items() if not covers(selection, n)})

    def text(self, number: int, otherwise: Code) -> str:
        if number not in self.lines:
            raise FocalError(otherwise)
        return self.lines[number]

    def after(self, number: int | None) -> int | None:
        """Return the number of the next line. For a group, such as 200, return its first line."""
        if self._links is None:
            numbers = sorted(self.lines)
            firsts = [(n - n % 100, n) for n in reversed(numbers) if n]
            self._links = dict([*firsts, *pairwise(numbers)])
        return self._links.get(number)
