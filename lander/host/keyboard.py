"""From the keys of any terminal to a teletype's, typed one at a time as the machine asks."""

import re
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from emulators.focal.numerals import NUMERAL
from emulators.focal.typing_in import RUBOUT_ECHO
from emulators.machine import ALT_MODE, BACK_ARROW, BELL, CTRL_C, FORM_FEED, RUBOUT, Machine, State
from emulators.teletype import BACKSPACE

MAX_TYPED_AHEAD = 1_000_000
ERASE = "\b \b"
_ESCAPE = "\x1b"
_UNFINISHED_ESCAPE = re.compile(r"\x1b(O|\[[ -?]{0,16})?")
_NOT_ON_A_TELETYPE = "`{|~"


def lines_as_keys(text: str) -> str:
    """Any line end is the Return key. Spaces before it would end a number early, so they go."""
    return re.sub(r"(?<![ \t])[ \t]*(\r\n?|\n)", "\r", text)


class Stroke(NamedTuple):
    key: str
    echo: str = ""
    """If the machine answers with this..."""
    shown: str = ""
    """...the terminal gets this in its place."""


class Keyboard:
    def __init__(
        self, machine: Machine, *, raw: bool = False, erases: bool = True, local_echo: bool = False
    ) -> None:
        self._machine = machine
        self._raw, self._erases, self._local_echo = raw, erases, local_echo
        self._keys: deque[str] = deque()
        self._strokes: deque[Stroke] = deque()
        self._last = Stroke("")
        self._previous_key = self._escape = self._answer = ""
        self.number = ""
        """What has been typed so far at an ASK."""
        self.on_answer: Callable[[str], None] = lambda number: None
        self.readable: Callable[[str], bool] = lambda number: True
        """A key is ignored if this refuses the number that it would make."""

    def __len__(self) -> int:
        return len(self._keys) + len(self._strokes)

    def add(self, keys: str) -> None:
        self._keys.extend(keys[: MAX_TYPED_AHEAD - len(self._keys)])

    def interrupt(self) -> None:
        self._keys.clear()
        self._strokes.clear()
        self.number = ""
        self._machine.press(CTRL_C)

    def type_next(self) -> None:
        """Call this only when the machine takes keys."""
        state = self._machine.state
        if state is not State.NUMBER:
            self.number = ""
        while self._keys and not self._strokes:
            key = self._keys.popleft()
            self._strokes.extend([Stroke(key)] if self._raw else self._translate(key, state))
        if self._strokes:
            self._last = self._strokes.popleft()
            if state is State.NUMBER:
                self._follow_number(self._last.key)
            self._machine.press(self._last.key)

    def as_shown(self, output: str) -> str:
        """The machine's output, with the last key's echo as the terminal should get it."""
        if not output:
            return output
        (_, echo, shown), self._last = self._last, Stroke("")
        return shown + output.removeprefix(echo) if output.startswith(echo) else output

    def _follow_number(self, key: str) -> None:
        if NUMERAL.fullmatch(self.number + key):
            self.number += key
        elif key != RUBOUT:
            if key not in (BACK_ARROW, CTRL_C):
                self._answer = self._answer if key == ALT_MODE else self.number
                self.on_answer(self._answer)
            self.number = ""

    def _translate(self, key: str, state: State) -> list[Stroke]:
        if key == "\0" or not key.isascii() or self._in_escape_sequence(key):
            return []
        previous, self._previous_key = self._previous_key, key
        modifying = state in (State.SEARCH, State.MODIFY)
        if key == "\n":
            if previous == "\r":
                return []
            key = "\n" if modifying else "\r"
        if key == BACKSPACE or (key == RUBOUT and self._erases):
            return self._correction(state)
        key = " " if key == "\t" else key.upper()
        if self._is_noise(key, state):
            return []
        return [Stroke(key, key if self._local_echo else "")]

    def _in_escape_sequence(self, key: str) -> bool:
        """Arrow keys and their like, which would otherwise type brackets and letters."""
        begun, self._escape = self._escape, ""
        if key == _ESCAPE:
            self._escape = key
        elif begun and _UNFINISHED_ESCAPE.fullmatch(begun + key):
            self._escape = begun + key
        return bool(self._escape) or (len(begun) > 1 and key >= "@")

    def _is_noise(self, key: str, state: State) -> bool:
        """Whether a key could only do harm, by ending a number or hiding in a line."""
        if state in (State.KEY, State.LISTENING) or key in "\r\n" + CTRL_C:
            return False
        if state is not State.NUMBER:
            return key < " " and key not in BELL + FORM_FEED
        if NUMERAL.fullmatch(self.number + key):
            return not self.readable(self.number + key)
        return key < " " or key in _NOT_ON_A_TELETYPE + "@"

    def _correction(self, state: State) -> list[Stroke]:
        if state is State.NUMBER:
            if not self.number:
                return []
            # ASK ignores RUBOUT. It can only start again, so we retype all but the last key.
            keys = BACK_ARROW + self.number[:-1]
            if not self._erases:
                return [Stroke(key) for key in keys]
            return [Stroke(key, key, ERASE if key == BACK_ARROW else "") for key in keys]
        if state is State.SEARCH:
            return []
        return [Stroke(RUBOUT, RUBOUT_ECHO, ERASE if self._erases else RUBOUT_ECHO)]
