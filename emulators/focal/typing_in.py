"""FOCAL's side of the teletype: echo, and the three ways in which it reads the keyboard.

Each reader is a generator that pauses until there is a key.
"""

from collections import deque
from collections.abc import Callable, Generator

from emulators.focal.arithmetic import Arithmetic, Number
from emulators.focal.errors import Code, FocalError
from emulators.focal.numerals import NUMERAL
from emulators.machine import ALT_MODE, BACK_ARROW, BELL, FORM_FEED, RUBOUT, State

MAX_LINE = 500
RUBOUT_ECHO = "\\"


class Console:
    def __init__(self) -> None:
        self.keys: deque[str] = deque()
        self.output: list[str] = []
        self.state = State.RUNNING

    def read_command(self) -> Generator[None, None, str]:
        line = ""
        while (key := (yield from self._key(State.COMMAND))) != "\r":
            if key != "\n":
                line = self._edit(line, key)
        return line

    def read_number(
        self, arithmetic: Arithmetic, store: Callable[[Number], None]
    ) -> Generator[None, None, None]:
        """ASK. The number ends at any key that cannot be part of it."""
        typed, value = "", arithmetic.zero
        while (
            key := (yield from self._key(State.NUMBER))
        ) != ALT_MODE:  # which keeps the old value
            if key == BACK_ARROW:
                typed, value = "", arithmetic.zero
            elif NUMERAL.fullmatch(typed + key):
                if key == "E":  # the variable holds the bare digits while the exponent is read
                    store(arithmetic.read(typed.replace(".", "")))
                if len(typed) == MAX_LINE:
                    raise FocalError(Code.NUMBER_TOO_LARGE)
                typed += key
                value = arithmetic.read(typed)
            elif key not in (RUBOUT, "\n"):
                store(value)
                return

    def modify(self, old: str) -> Generator[None, None, str]:
        """Play a line back as far as a chosen character, and take changes there."""
        line, rest = "", iter(old)
        sought = yield from self._key(State.SEARCH, echo=False)
        for char in rest:
            self.output.append(char)
            line = self._edit(line, char)
            while char == sought:
                key = yield from self._key(State.MODIFY)
                if key == "\r":  # cut the line here
                    return line
                if key == "\n":  # keep all the rest
                    sought = ""
                elif key == BELL:
                    sought = yield from self._key(State.SEARCH, echo=False)
                    break
                elif key == FORM_FEED:  # on to the next of the same
                    break
                else:
                    line = self._edit(line, key)
        self.output.append("\r\n")
        return line

    def _edit(self, line: str, key: str) -> str:
        if key == BACK_ARROW:
            return ""
        if key == RUBOUT:
            if line:
                self.output.append(RUBOUT_ECHO)
            return line[:-1]
        if len(line) == MAX_LINE:
            raise FocalError(Code.TEXT_TOO_LONG)
        return line if key == "@" else line + key  # @ is zero in six bits, and is not stored

    def _key(self, purpose: State, echo: bool = True) -> Generator[None, None, str]:
        while not self.keys:
            self.state = purpose
            yield
        key = self.keys.popleft()
        if echo and key not in (RUBOUT, "\n"):
            self.output.append("\r\n" if key == "\r" else key)
        return key
