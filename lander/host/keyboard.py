"""The keys of one terminal, which wait in a queue until the machine is ready for each."""

import re
from collections import deque
from collections.abc import Callable, Iterable
from itertools import islice
from typing import NamedTuple

from emulators.machine import RUBOUT
from emulators.teletype import BACKSPACE

MAX_TYPED_AHEAD = 1_000_000
ERASE = "\b \b"
LOOKALIKES = str.maketrans({"↑": "^", "←": "_", "\xa0": " ", "\u202f": " ", "\u2007": " "})
"""A Teletype printed ^ and _ as these arrows. The unusual spaces come from web pages."""


def lines_as_keys(text: str, line_so_far: str = "") -> str:
    """Turn text from a pipe or a paste into keys, with a carriage return for any line end.

    Spaces at the end of a line would end a number early, so they go, except in an open string.
    """
    *lines, rest = re.split(r"\r\n?|\n", text.translate(LOOKALIKES).replace("\t", " "))
    keys = []
    for line in lines:
        in_open_string = (line_so_far + line).count('"') % 2 == 1
        keys.append(line if in_open_string else line.rstrip(" "))
        line_so_far = ""
    return "\r".join([*keys, rest])


class Stroke(NamedTuple):
    """One key as it is struck on the machine's own keyboard."""

    key: str
    echo: str = ""
    """If the stroke makes a correction, this is what the machine should print for it."""
    on_screen: str = ""
    """A terminal that can erase is sent this in place of `echo`."""


RUB_OUT = Stroke(RUBOUT, "\\", ERASE)
"""DEC's programs answer a rubout with a backslash."""
Translate = Callable[[str], list[Stroke]]


class Keyboard:
    """The queue of one terminal's keys. Unless it is raw, it types as a Teletype would."""

    def __init__(self, *, raw: bool) -> None:
        self._raw = raw
        self.has_line_feed = False
        """Whether Line Feed is a key of its own, as DEC's tools need, and not a second Return."""
        self._keys: deque[str] = deque()
        self._strokes: deque[Stroke] = deque()
        self._previous_key = ""
        self.has_lone_key = False
        """Whether the next key is one that a person typed by itself, and no part of a burst."""

    def __len__(self) -> int:
        return len(self._keys) + len(self._strokes)

    def add(self, keys: Iterable[str]) -> None:
        self._keys.extend(islice(keys, MAX_TYPED_AHEAD - len(self._keys)))

    def clear(self) -> None:
        self.has_lone_key = False
        self._keys.clear()
        self._strokes.clear()

    def next_stroke(self, translate: Translate) -> Stroke | None:
        """Take the next stroke from the queue. `translate` may make several of a key, or none."""
        self.has_lone_key = False
        while self._keys and not self._strokes:
            key = self._keys.popleft()
            if self._raw or (key == "\n" and self.has_line_feed):
                return Stroke(key)
            if key != "\0":
                previous, self._previous_key = self._previous_key, key
                if (previous, key) != ("\r", "\n"):  # The pair ends a line only once.
                    self._strokes += translate(key)
        return self._strokes.popleft() if self._strokes else None


def teletype_strokes(key: str, *, erases: bool) -> list[Stroke]:
    """Return the nearest key that a Teletype has, if any. This suits any program."""
    if key == BACKSPACE or (key == RUBOUT and erases):
        return [RUB_OUT]
    if not key.isascii():
        return []
    return [Stroke({"\n": "\r", "\t": " "}.get(key, key.upper()))]
