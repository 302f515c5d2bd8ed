"""From the keys of any terminal to a Teletype's, typed one at a time as the machine asks."""

import re
from collections import deque
from collections.abc import Callable, Iterable
from itertools import islice
from typing import NamedTuple

from emulators.focal.numerals import NUMERAL
from emulators.focal.typing_in import RUBOUT_ECHO
from emulators.machine import BACK_ARROW, BELL, CTRL_C, FORM_FEED, RUBOUT, State
from emulators.teletype import BACKSPACE
from lander.host.escapes import DOWN, UP

MAX_TYPED_AHEAD = 1_000_000
MAX_RECALLED = 500
ERASE = "\b \b"
LOOKALIKES = str.maketrans({"↑": "^", "←": "_", "\xa0": " ", "\u202f": " ", "\u2007": " "})
"""The arrows are how a Teletype printed those two. The spaces come from web pages."""
_NOT_ON_A_TELETYPE = "`{|~"


def lines_as_keys(text: str, line_so_far: str = "") -> str:
    """Text from a pipe or a paste. Any line end is the Return key.

    Spaces before it would end a number early, so they go, unless they are in an open string.
    """
    *lines, rest = re.split(r"\r\n?|\n", text.translate(LOOKALIKES).replace("\t", " "))
    keys = []
    for line in lines:
        keys.append(line if (line_so_far + line).count('"') % 2 else line.rstrip(" "))
        line_so_far = ""
    return "\r".join([*keys, rest])


class Stroke(NamedTuple):
    key: str
    echo: str = ""
    """For a correction: if the machine answers with this..."""
    on_screen: str = ""
    """...a terminal that can erase gets this in its place."""


_RUB_OUT = Stroke(RUBOUT, RUBOUT_ECHO, ERASE)


class Keyboard:
    def __init__(self, *, raw: bool, erases: bool) -> None:
        self._raw, self._erases = raw, erases
        self._keys: deque[str] = deque()
        self._strokes: deque[Stroke] = deque()
        self._previous_key = self._line = ""
        self._history: deque[str] = deque(maxlen=MAX_RECALLED)
        self._recalled = 0  # how many lines back
        self.accepts: Callable[[str], bool] = lambda number: True
        """A key is ignored if this refuses the number that it would make."""

    def __len__(self) -> int:
        return len(self._keys) + len(self._strokes)

    def add(self, keys: Iterable[str]) -> None:
        self._keys.extend(islice(keys, MAX_TYPED_AHEAD - len(self._keys)))

    def clear(self) -> None:
        self._keys.clear()
        self._strokes.clear()
        self._line = ""

    def forget(self) -> None:
        self.clear()
        self._history.clear()
        self._recalled = 0

    def next_stroke(self, state: State, number: str) -> Stroke | None:
        """For a machine in this state, which has been given so much of a number."""
        while self._keys and not self._strokes:
            key = self._keys.popleft()
            self._strokes += [Stroke(key)] if self._raw else self._translate(key, state, number)
        if not self._strokes:
            return None
        if state is State.COMMAND:
            self._follow_line(self._strokes[0].key)
        return self._strokes.popleft()

    def _translate(self, key: str, state: State, number: str) -> list[Stroke]:
        if key in (UP, DOWN) and state is State.COMMAND and self._erases:
            return self._recall(1 if key == UP else -1)
        if key == "\0" or not key.isascii():
            return []
        previous, self._previous_key = self._previous_key, key
        if key == "\n":
            if previous == "\r":
                return []
            key = "\n" if state in (State.SEARCH, State.MODIFY) else "\r"
        if key == BACKSPACE or (key == RUBOUT and self._erases):
            return _correction(state, number)
        key = " " if key == "\t" and state is not State.NUMBER else key.upper()
        return [] if self._is_noise(key, state, number) else [Stroke(key)]

    def _is_noise(self, key: str, state: State, number: str) -> bool:
        """Whether a key could only do harm, by ending a number or hiding in a line."""
        if state in (State.KEY, State.LISTENING, State.COUNTING) or key in "\r\n" + CTRL_C:
            return False
        if state is not State.NUMBER:
            return key < " " and key not in BELL + FORM_FEED
        if NUMERAL.fullmatch(number + key):
            return not self.accepts(number + key)
        return key < " " or key in _NOT_ON_A_TELETYPE + "@"

    def _recall(self, back: int) -> list[Stroke]:
        """FOCAL knows nothing of this: we rub out the line, and type an old one."""
        self._recalled = min(max(self._recalled + back, 0), len(self._history))
        old = self._history[-self._recalled] if self._recalled else ""
        return [_RUB_OUT] * len(self._line) + [Stroke(key) for key in old] if self._history else []

    def _follow_line(self, key: str) -> None:
        if key == "\r" and self._line and (not self._history or self._history[-1] != self._line):
            self._history.append(self._line)
        if key in ("\r", BACK_ARROW, CTRL_C):
            self._line, self._recalled = "", 0
        elif key != "@":
            self._line = self._line[:-1] if key == RUBOUT else self._line + key


def _correction(state: State, number: str) -> list[Stroke]:
    if state is not State.NUMBER:
        return [] if state is State.SEARCH else [_RUB_OUT]
    # ASK ignores RUBOUT. It can only start again, so we retype all but the last key.
    retyped = [Stroke(key, echo=key) for key in number[:-1]]
    return [Stroke(BACK_ARROW, BACK_ARROW, ERASE), *retyped] if number else []
