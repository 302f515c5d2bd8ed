"""Commands, read into blocks of instructions. Only a command's first letter counts."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING

from emulators.focal import control, instructions, typing_in
from emulators.focal.arithmetic import Number, NumberSystem
from emulators.focal.control import END_OF_LINE, Block, Task
from emulators.focal.errors import Code, FocalError
from emulators.focal.expressions import BRACKETS, TERMINATORS, ExpressionReader
from emulators.focal.instructions import Trace
from emulators.focal.numerals import Format
from emulators.focal.scanner import DIGITS, END, START
from emulators.machine import FORM_FEED

if TYPE_CHECKING:
    from emulators.focal.interpreter import Interpreter

SEPARATORS = " ,;" + END


@lru_cache(maxsize=4096)
def read_line(text: str, trace: Trace, numbers: NumberSystem[Number], may_store: bool) -> Block:
    reading = CommandReader.entry if may_store else CommandReader.commands
    return CommandReader(text, START, trace, numbers).block(reading)


class RestOfLine(Task):
    """Text that cannot be read until it is reached, since by then the trace may be on or off."""

    def __init__(self, text: str, position: int, reading: Callable[[CommandReader], Task]) -> None:
        self.text, self.position, self.reading = text, position, reading
        self._blocks: dict[Trace, Block] = {}

    def run(self, focal: Interpreter) -> None:
        block = self._blocks.get(focal.trace)
        if block is None:
            reader = CommandReader(self.text, self.position, focal.trace, focal.numbers)
            block = self._blocks[focal.trace] = reader.block(self.reading)
        block.run(focal)


class CommandReader(ExpressionReader):
    """Reads commands. The method for each returns the task that ends the block, or None."""

    def block(self, reading: Callable[[CommandReader], Task]) -> Block:
        """Read a block. A mistake in it is reported only after all that comes before it has run."""
        try:
            return Block(self.code, reading(self))
        except FocalError as mistake:
            return Block(self.code, control.Fail(mistake.code))

    def entry(self) -> Task:
        """A line that starts with a number is stored; any other is obeyed."""
        if self.skip_spaces() == ".":
            raise FocalError(Code.GROUP_ZERO)
        if self.char not in DIGITS:
            return self.commands()
        self.set_quoted(True)
        number = self.line_number()
        if not number % 100:
            raise FocalError(Code.NO_STEP)
        self.skip_spaces()
        return control.StoreLine(number, self.take_until(END))

    def commands(self) -> Task:
        while self.char != END:
            if self.char in SEPARATORS:
                self.advance()
            elif ending := self._command(self.take_until(SEPARATORS)[0].upper()):
                return ending
        return END_OF_LINE

    def _command(self, letter: str) -> Task | None:
        match letter:
            case "A":
                return self._items(asking=True)
            case "C":
                return END_OF_LINE
            case "D":
                return control.Do(self.line_number(), self._rest(CommandReader.commands))
            case "E":
                return self._erase()
            case "F" | "S":
                return self._set_or_for()
            case "G":
                return control.Goto(self.line_number())
            case "I":
                return self._if()
            case "M":
                return typing_in.Modify(self.line_number())
            case "Q":
                return control.Quit()
            case "R":
                return control.Return()
            case "T":
                return self._items(asking=False)
            case "W":
                selection = self.line_number()
                self.set_quoted(False)
                return control.Write(selection)
        raise FocalError(Code.BAD_COMMAND)

    def _rest(self, reading: Callable[[CommandReader], Task]) -> Task:
        return RestOfLine(self.text[:-1], self.position, reading)

    def _set_or_for(self) -> Task | None:
        """Read SET or FOR. FOCAL treats them alike: a comma after the value makes either a loop."""
        self.target()
        if self.skip_spaces() != "=":
            raise FocalError(Code.NO_EQUALS)
        self._next_expression()
        self.emit(instructions.Store())
        if self.char in ";" + END:
            return None
        if self.char != ",":
            raise FocalError(Code.BAD_END_OF_SET)
        self._next_expression()
        stepped = self.char == ","
        if stepped:
            self._next_expression()
        elif self.char != ";":
            raise FocalError(Code.UNAVAILABLE if self.char == END else Code.BAD_END_OF_FOR)
        # FOCAL skips the character after the limit, without checking that it is a semicolon.
        body = self.text[self.position + 1 : -1]
        return control.For(stepped, RestOfLine(body, START, CommandReader.commands))

    def _next_expression(self) -> None:
        self.advance()
        self.expression()

    def _if(self) -> Task:
        if self.skip_spaces() not in BRACKETS:
            raise FocalError(Code.UNMATCHED_BRACKET)
        self.close(self.enclosed())
        return control.If(
            {
                -1: self._rest(lambda reader: reader._branch(commas=0)),
                0: self._rest(lambda reader: reader._branch(commas=1)),
                1: self._rest(lambda reader: reader._branch(commas=2)),
            }
        )

    def _branch(self, commas: int) -> Task:
        """Skip so many commas in IF's list of lines, and go to the line that is named there.

        If the list is shorter than that, the commands that follow the IF are read instead.
        """
        for _ in range(commas):
            self.take_until(",;" + END)
            if self.char != ",":
                return self.commands()
            self.advance()
        return control.Goto(self.line_number())

    def _items(self, asking: bool) -> Task | None:
        """Read the list of items after TYPE or ASK, which has the same form for both."""
        while True:
            self.set_quoted(False)
            match self.char:
                case ";" | "\r":
                    return None
                case "$":
                    return control.ListVariables()
                case "%":
                    self.advance()
                    self.emit(instructions.SetFormat(Format.from_line_number(self.line_number())))
                    continue
                case '"':
                    self.set_quoted(True)
                    self.advance()
                    self.emit_print(self.take_until('"' + END))
                    if self.char == END:
                        return END_OF_LINE
                case "!":
                    self.emit_print(END)
                case "#":  # The form feed prints nothing, and gives the carriage time to return.
                    self.emit(instructions.Print("\r" + FORM_FEED))
                case " " | ",":
                    pass
                case _ if asking:
                    self.target()
                    return typing_in.Ask(self._rest(CommandReader.after_an_answer))
                case _:
                    self._type_value()
                    continue
            self.advance()

    def after_an_answer(self) -> Task:
        return self._items(asking=True) or self.commands()

    def _type_value(self) -> None:
        self.expression()
        self.emit(instructions.TypeValue())
        # DEC's FOCAL cannot get past a stray bracket or equals sign here, and prints zeros for
        # ever. We report an error instead.
        if self.char in ")]>=":
            raise FocalError(Code.NO_OPERATOR if self.char == "=" else Code.UNMATCHED_BRACKET)

    def _erase(self) -> Task:
        first = self.skip_spaces()
        if first in TERMINATORS:
            return control.EraseVariables()
        if first == "A":
            return control.EraseLines(0)
        if first not in DIGITS + ".":
            raise FocalError(Code.BAD_ERASE)
        number = self.line_number()
        # Line 0 is the header, which cannot be erased.
        return control.EraseLines(number) if number else control.Quit()
