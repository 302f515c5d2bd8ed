"""The tasks that read the keyboard: at the prompt, in an ASK, and in a MODIFY.

Each takes one key, and pushes a task that holds all that has been typed so far.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from emulators.focal.arithmetic import Number
from emulators.focal.control import RunOn, StoreLine, Task
from emulators.focal.errors import Code, FocalError
from emulators.focal.numerals import NUMERAL
from emulators.machine import ALT_MODE, BACK_ARROW, BELL, FORM_FEED, RUBOUT, State

if TYPE_CHECKING:
    from emulators.focal.interpreter import Interpreter

MAX_LINE = 500
RUBOUT_ECHO = "\\"  # Paper cannot be erased, so this marks each rubbed-out character.


class KeyReader(Task):
    """A task that waits for the keyboard, and takes one key at a time."""

    def __init__(self, purpose: State) -> None:
        self.purpose = purpose

    def run(self, focal: Interpreter) -> None:
        if not focal.keys:
            focal.state = self.purpose
            focal.tasks.append(self)
            return
        key = focal.keys.popleft()
        if self.purpose is not State.SEARCH and key not in (RUBOUT, "\n"):
            focal.output.append("\r\n" if key == "\r" else key)
        self.take(key, focal)

    def take(self, key: str, focal: Interpreter) -> None:
        raise NotImplementedError


def _edited(line: str, key: str, focal: Interpreter) -> str:
    if key == BACK_ARROW:
        return ""
    if key == RUBOUT:
        if line:
            focal.output.append(RUBOUT_ECHO)
        return line[:-1]
    if len(line) == MAX_LINE:
        raise FocalError(Code.TEXT_TOO_LONG)
    # FOCAL keeps six bits of each character. Those of @ are all zero, so it is not stored.
    return line if key == "@" else line + key


class Prompt(Task):
    """Prints the asterisk, and then waits for a command."""

    def run(self, focal: Interpreter) -> None:
        focal.output.append("*")
        focal.tasks.append(ReadCommand(""))


class ReadCommand(KeyReader):
    """Gathers the line that is typed at the prompt."""

    def __init__(self, line: str) -> None:
        super().__init__(State.COMMAND)
        self.line = line

    def take(self, key: str, focal: Interpreter) -> None:
        if key == "\r":
            focal.tasks += [RunOn(), focal.read(self.line, may_store=True)]
        else:
            focal.tasks.append(self if key == "\n" else ReadCommand(_edited(self.line, key, focal)))


class Ask(Task):
    """ASK reads a number into the chosen variable, and then runs the `rest` of the line."""

    def __init__(self, rest: Task) -> None:
        self.rest = rest

    def run(self, focal: Interpreter) -> None:
        focal.output.append(":")
        focal.tasks += [self.rest, ReadNumber("", focal.numbers.zero)]


class ReadNumber(KeyReader):
    """Gathers the number that is typed at an ASK. It ends at any key that cannot be part of it."""

    def __init__(self, typed: str, value: Number) -> None:
        super().__init__(State.NUMBER)
        self.typed, self.value = typed, value

    def take(self, key: str, focal: Interpreter) -> None:
        numbers, typed = focal.numbers, self.typed
        if key == BACK_ARROW:
            focal.tasks.append(ReadNumber("", numbers.zero))
        elif NUMERAL.fullmatch(typed + key):
            if key == "E":  # The variable holds the bare digits while the exponent is read.
                focal.values[focal.target] = numbers.read(typed.replace(".", ""))
            if len(typed) == MAX_LINE:
                raise FocalError(Code.NUMBER_TOO_LARGE)
            focal.tasks.append(ReadNumber(typed + key, numbers.read(typed + key)))
        elif key in (RUBOUT, "\n"):
            focal.tasks.append(self)
        elif key != ALT_MODE:  # ALT MODE ends the answer, but keeps the old value.
            focal.values[focal.target] = self.value


class Modify(Task):
    """MODIFY plays a line back as far as a chosen character, and takes changes there."""

    def __init__(self, number: int) -> None:
        self.number = number

    def run(self, focal: Interpreter) -> None:
        old = focal.stored.text(self.number, Code.NO_LINE_TO_MODIFY)
        focal.tasks.append(Modifying(self.number, "", old, sought=None))


class Modifying(KeyReader):
    """A MODIFY that is under way. If `sought` is None, the next key is the character to find."""

    def __init__(self, number: int, line: str, rest: str, sought: str | None) -> None:
        super().__init__(State.SEARCH if sought is None else State.MODIFY)
        self.number, self.line, self.rest, self.sought = number, line, rest, sought

    def take(self, key: str, focal: Interpreter) -> None:
        if self.sought is None:
            self._play_to(key, focal)
        elif key == FORM_FEED:  # Go on to the next place that has the same character.
            self._play_to(self.sought, focal)
        elif key == "\n":  # Line Feed keeps all the rest of the line.
            self._play_to("", focal)
        elif key == "\r":  # Return cuts the line off here.
            self._finish(self.line, focal)
        elif key == BELL:
            focal.tasks.append(Modifying(self.number, self.line, self.rest, sought=None))
        else:
            line = _edited(self.line, key, focal)
            focal.tasks.append(Modifying(self.number, line, self.rest, self.sought))

    def _play_to(self, sought: str, focal: Interpreter) -> None:
        line = self.line
        for played, char in enumerate(self.rest, 1):
            focal.output.append(char)
            line = _edited(line, char, focal)
            if char == sought:
                focal.tasks.append(Modifying(self.number, line, self.rest[played:], sought))
                return
        focal.output.append("\r\n")
        self._finish(line, focal)

    def _finish(self, line: str, focal: Interpreter) -> None:
        if self.number:
            StoreLine(self.number, line).run(focal)
        else:  # Line 0 is the header, which cannot be changed.
            focal.restart()
