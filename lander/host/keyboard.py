"""The keys of one terminal, which wait in a queue until the machine is ready for each."""

import re
import unicodedata
from collections import deque
from collections.abc import Callable, Iterable
from itertools import islice
from math import inf
from typing import NamedTuple

from emulators.machine import BACK_ARROW, RUBOUT
from emulators.teletype import BACKSPACE

MAX_TYPED_AHEAD = 1_000_000
ERASE = "\b \b"
LOOKALIKES = str.maketrans({"↑": "^", "←": "_", "\xa0": " ", "\u202f": " ", "\u2007": " "})
"""A Teletype printed ^ and _ as these arrows. The unusual spaces come from web pages."""


_NOT_ON_A_TELETYPE = re.compile(
    r"[^\0-\x7f\uf700-\uf7ff]"
)  # The last range stands for special keys.


def why_not_typed(text: str) -> str:
    """Name the first character of a text that a Teletype lacks, if there is one."""
    return no_key_for(found[0]) if (found := _NOT_ON_A_TELETYPE.search(text)) else ""


def no_key_for(char: str) -> str:
    name = unicodedata.name(char, "a control character").lower()
    return f"a Teletype has no key for U+{ord(char):04X} ({name})"


def without_spoilt_lines(keys: str) -> str:
    """Replace each line that has a character which a Teletype lacks with that character alone.

    The line is then refused as a whole, and no part of it is typed.
    """
    pieces = re.split(r"([\r\n])", keys.translate(LOOKALIKES))
    return "".join(
        found[0] if (found := _NOT_ON_A_TELETYPE.search(piece)) else piece for piece in pieces
    )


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
    refusal: str = ""
    """Why the key is refused, if it is. The rest of its line is then dropped too."""


RUB_OUT = Stroke(RUBOUT, "\\", ERASE)
"""DEC's programs answer a rubout with a backslash."""
Translate = Callable[[str], list[Stroke]]


class Keyboard:
    """The queue of one terminal's keys. Unless it is raw, it types as a Teletype would."""

    def __init__(self, *, raw: bool) -> None:
        self._raw = raw
        self.has_line_feed = False
        """Whether Line Feed is a key of its own, as DEC's tools need, and not a second Return."""
        self._keys: deque[tuple[str, float]] = deque()
        """Each key, with the seconds that the typist left before it."""
        self._strokes: deque[Stroke] = deque()
        self._previous_key = ""
        self.skips_line = False
        """Whether a key has been refused, so that those up to the next Return are dropped."""

    def __len__(self) -> int:
        return len(self._keys) + len(self._strokes)

    @property
    def waiting(self) -> str:
        return "".join([*(stroke.key for stroke in self._strokes), *(key for key, _ in self._keys)])

    @property
    def next_gap(self) -> float:
        """The seconds that a person left before the next key, or infinity if none typed it."""
        return self._keys[0][1] if self._keys else inf

    def add(self, keys: Iterable[str], gap: float = inf) -> None:
        self._keys.extend((key, gap) for key in islice(keys, MAX_TYPED_AHEAD - len(self._keys)))

    def clear(self) -> None:
        self.skips_line = False
        self._keys.clear()
        self._strokes.clear()

    def next_stroke(self, translate: Translate) -> Stroke | None:
        """Take the next stroke from the queue. `translate` may make several of a key, or none."""
        while self._keys and not self._strokes:
            key, _ = self._keys.popleft()
            if self.skips_line:
                self.skips_line, self._previous_key = key not in f"\r\n{BACK_ARROW}", key
            elif self._raw or (key == "\n" and self.has_line_feed):
                return Stroke(key)
            elif key != "\0":
                previous, self._previous_key = self._previous_key, key
                if (previous, key) != ("\r", "\n"):  # The pair ends a line only once.
                    self._strokes += translate(key)
                    self.skips_line = any(stroke.refusal for stroke in self._strokes)
        return self._strokes.popleft() if self._strokes else None


def teletype_strokes(key: str, *, erases: bool) -> list[Stroke]:
    """Return the nearest key that a Teletype has, if any. This suits any program."""
    if key == BACKSPACE or (key == RUBOUT and erases):
        return [RUB_OUT]
    if not key.isascii():
        return [Stroke(key, refusal=why)] if (why := why_not_typed(key)) else []
    return [Stroke({"\n": "\r", "\t": " "}.get(key, key.upper()))]
