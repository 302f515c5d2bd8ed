"""What FOCAL keeps: the stored program, and the variables."""

from bisect import bisect_right, insort
from collections.abc import Iterator

from emulators.focal.arithmetic import Number
from emulators.focal.errors import Code, FocalError

HEADER = "C-FOCAL,1969"
MAX_VARIABLES = 20_000

Name = tuple[str, int]
"""Two characters and a 12-bit subscript."""


def line_label(number: int) -> str:
    return f"{number // 100:02}.{number % 100:02} "


def covers(selection: int, number: int) -> bool:
    """Whether a line is in a selection: one line (210), a group (200) or everything (0)."""
    return selection in (number, number - number % 100, 0)


class Program:
    """Lines by number. Line 0 is the header, which a bare GO really does run."""

    def __init__(self) -> None:
        self.lines = {0: HEADER}
        self._order = [0]

    def store(self, number: int, text: str) -> None:
        if number not in self.lines:
            insort(self._order, number)
        self.lines[number] = text

    def erase(self, selection: int) -> None:
        self.lines = {
            n: text for n, text in self.lines.items() if not n or not covers(selection, n)
        }
        self._order = sorted(self.lines)

    def after(self, number: int | None) -> int | None:
        if number is None or number >= self._order[-1]:
            return None
        return self._order[bisect_right(self._order, number)]

    def listing(self, selection: int) -> Iterator[str]:
        group = 0
        for number in self._order:
            if covers(selection, number):
                gap = "\r\n" if number // 100 != group and not selection else ""
                group = number // 100
                yield f"{gap}{line_label(number) if number else ''}{self.lines[number]}\r\n"


class Variables:
    """Each variable gets the next free slot when it is first named, even if only to be read.

    ERASE frees the slots and leaves their contents, so a FOR that is under way goes on counting
    in a slot that a new variable may share.
    """

    def __init__(self, zero: Number) -> None:
        self.slots: dict[Name, int] = {}
        self.values: dict[int, Number] = {}
        self._zero = zero

    def slot(self, name: Name) -> int:
        if name not in self.slots:
            if len(self.slots) == MAX_VARIABLES:
                raise FocalError(Code.TOO_MANY_VARIABLES)
            self.values[len(self.slots)] = self._zero
            self.slots[name] = len(self.slots)
        return self.slots[name]

    def get(self, name: Name) -> Number:
        return self.values[self.slots[name]] if name in self.slots else self._zero

    def erase(self) -> None:
        self.slots.clear()
