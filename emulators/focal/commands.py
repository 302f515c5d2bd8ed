"""Commands, read into instructions. Only a command's first letter counts."""

from collections.abc import Callable
from functools import lru_cache

from emulators.focal.arithmetic import Arithmetic
from emulators.focal.errors import Code, FocalError
from emulators.focal.expressions import BRACKETS, TERMINATORS, ExpressionReader
from emulators.focal.numerals import Format
from emulators.focal.scanner import DIGITS, END, Instruction, Trace
from emulators.machine import FORM_FEED

SEPARATORS = " ,;" + END


@lru_cache(maxsize=2048)
def read_commands(
    text: str, position: int, trace: Trace, arithmetic: Arithmetic, may_store: bool = False
) -> list[Instruction]:
    """The instructions from `position` to the end of the line, or to its next DO or FOR."""
    reader = CommandReader(text, position, trace, arithmetic)
    return reader.deferring_mistakes(reader.entry if may_store else reader.commands)


class CommandReader(ExpressionReader):
    """Each command's method returns whether to read on along the line."""

    def deferring_mistakes(self, read: Callable[[], object]) -> list[Instruction]:
        try:
            read()
        except FocalError as mistake:
            self.emit("fail", mistake.code)
        return self.code

    def entry(self) -> None:
        """A line that starts with a number is stored; any other is obeyed."""
        if self.skip_spaces() == ".":
            raise FocalError(Code.GROUP_ZERO)
        if self.char not in DIGITS:
            self.commands()
            return
        self.set_quoted(True)
        number = self.line_number()
        if not number % 100:
            raise FocalError(Code.NO_STEP)
        self.skip_spaces()
        self.emit("store", (number, self.take_until(END)))

    def commands(self) -> None:
        while self.char != END:
            if self.char in SEPARATORS:
                self.advance()
                continue
            command = _COMMANDS.get(self.take_until(SEPARATORS)[0].upper())
            if command is None:
                raise FocalError(Code.BAD_COMMAND)
            if not command(self):
                return

    def _set_or_for(self) -> bool:
        """One command under two names: the commas make the loop."""
        self.target()
        if self.skip_spaces() != "=":
            raise FocalError(Code.NO_EQUALS)
        self._next_expression()
        if self.char in ";" + END:
            self.emit("set")
            return True
        self.emit("begin loop")
        if self.char != ",":
            raise FocalError(Code.BAD_END_OF_SET)
        self._next_expression()
        stepped = self.char == ","
        if stepped:
            self._next_expression()
        elif self.char != ";":
            raise FocalError(Code.UNAVAILABLE if self.char == END else Code.BAD_END_OF_FOR)
        body = self.text[self.position + 1 : -1]  # nothing checks what ended the limit
        self.emit("loop", (stepped, body))
        return False

    def _next_expression(self) -> None:
        self.advance()
        self.expression()

    def _if(self) -> bool:
        if self.skip_spaces() not in BRACKETS:
            raise FocalError(Code.UNMATCHED_BRACKET)
        self.close(self.enclosed())
        self.emit("test")
        for sign in (-1, 0, 1):
            branch = CommandReader(self.text[:-1], self.position, self.trace, self.arithmetic)
            self.emit("branch", (sign, branch.deferring_mistakes(branch._goto)))
            if sign == 1:
                return False
            self.take_until(",;" + END)
            if self.char != ",":
                break
            self.advance()
        return True

    def _goto(self) -> bool:
        self.emit("goto", self.line_number())
        return False

    def _do(self) -> bool:
        number = self.line_number()
        self.emit("do", (number, self.position))
        return False

    def _type(self) -> bool:
        return self._items(self._type_value)

    def _type_value(self) -> None:
        self.expression()
        self.emit("type")
        if self.char in ")]>=":  # the machine cannot get past these, and prints zeros for ever
            raise FocalError(Code.NO_OPERATOR if self.char == "=" else Code.UNMATCHED_BRACKET)

    def _ask(self) -> bool:
        return self._items(self._ask_value)

    def _ask_value(self) -> None:
        self.target()
        self.emit("ask")

    def _items(self, value: Callable[[], None]) -> bool:
        """The list that TYPE and ASK share."""
        while True:
            self.set_quoted(False)
            match self.char:
                case ";" | "\r":
                    return True
                case "$":
                    self.emit("list variables")
                    return False
                case "%":
                    self.advance()
                    self.emit("format", Format.from_line_number(self.line_number()))
                    continue
                case '"':
                    self.set_quoted(True)
                    self.advance()
                    self.emit_print(self.take_until('"' + END))
                    if self.char == END:
                        return False
                case "!":
                    self.emit_print(END)
                case "#":  # the form feed prints nothing, and gives the carriage time to return
                    self.emit("print", "\r" + FORM_FEED)
                case " " | ",":
                    pass
                case _:
                    value()
                    continue
            self.advance()

    def _erase(self) -> bool:
        first = self.skip_spaces()
        if first in TERMINATORS:
            self.emit("erase variables")
        elif first == "A":
            self.emit("erase", 0)
        elif first in DIGITS + ".":
            number = self.line_number()
            self.emit("erase" if number else "quit", number)  # line 0, the header, stays
        else:
            raise FocalError(Code.BAD_ERASE)
        return False

    def _write(self) -> bool:
        self.emit("write", self.line_number())
        self.set_quoted(False)
        return False

    def _modify(self) -> bool:
        self.emit("modify", self.line_number())
        return False

    def _quit(self) -> bool:
        self.emit("quit")
        return False

    def _return(self) -> bool:
        self.emit("return")
        return False

    def _comment(self) -> bool:
        return False


_COMMANDS: dict[str, Callable[[CommandReader], bool]] = {
    "A": CommandReader._ask,
    "C": CommandReader._comment,
    "D": CommandReader._do,
    "E": CommandReader._erase,
    "F": CommandReader._set_or_for,
    "G": CommandReader._goto,
    "I": CommandReader._if,
    "M": CommandReader._modify,
    "Q": CommandReader._quit,
    "R": CommandReader._return,
    "S": CommandReader._set_or_for,
    "T": CommandReader._type,
    "W": CommandReader._write,
}
