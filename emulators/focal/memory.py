"""What FOCAL keeps: the stored program, and the variables."""

from collections.abc import Iterator
from itertools import pairwise

from emulators.focal.arithmetic import Number
from emulators.focal.errors import Code, FocalError

HEADER = "C-FOCAL,1969"
MAX_VARIABLES = 20_000

Name = str | tuple[str, int]
"""Two characters, and a 12-bit subscript unless that is zero."""


def line_label(number: int) -> str:
    return f"{number // 100:02}.{number % 100:02} "


def covers(selection: int, number: int) -> bool:
    """Whether a line is in a selection: one line (210), a group (200) or everything (0)."""
    return selection in (number, number - number % 100, 0)


class Program:
    """Lines by number. Line 0 is the header, which a bare GO really does run."""

    def __init__(self) -> None:
        self.lines = {0: HEADER}
        self._links: dict[int | None, int] | None = None  # made again after a change

    def store(self, number: int, text: str) -> None:
        self.lines[number], self._links = text, None

    def erase(self, selection: int) -> None:
        kept = {n: text for n, text in self.lines.items() if not covers(selection, n)}
        self.lines, self._links = {0: HEADER} | kept, None

    def after(self, number: int | None) -> int | None:
        """The line after a line; or, for 200, the first line in group 2."""
        if self._links is None:
            numbers = sorted(self.lines)
            firsts = [(n - n % 100, n) for n in reversed(numbers) if n]
            self._links = dict([*firsts, *pairwise(numbers)])
        return self._links.get(number)

    def listing(self, selection: int) -> Iterator[str]:
        group = 0
        for number in sorted(self.lines):
            if covers(selection, number):
                gap = "\r\n" if number // 100 != group and not selection else ""
                group = number // 100
                yield f"{gap}{line_label(number) if number else ''}{self.lines[number]}\r\n"


class Variables(dict[Name, int]):
    """Each variable's slot in `contents`. It gets one when it is first named, even to be read.

    ERASE frees the slots and leaves their contents, so a FOR that is under way goes on counting
    in a slot that a new variable may share.
    """

    def __init__(self, zero: Number) -> None:
        self.contents: dict[int, Number] = {}
        self._zero = zero

    def __missing__(self, name: Name) -> int:
        if (slot := len(self)) == MAX_VARIABLES:
            raise FocalError(Code.TOO_MANY_VARIABLES)
        self[name], self.contents[slot] = slot, self._zero
        return slot

    def peek(self, name: Name) -> Number:
        return self.contents[self[name]] if name in self else self._zero
