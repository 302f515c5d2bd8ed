"""FOCAL-69 as a machine: it runs the instructions that `commands` reads from each line.

Work in progress is a stack of generators, like the machine's push-down list. A routine yields
another routine to call it, or None to let the host have a turn.
"""

from collections.abc import Iterator
from functools import partial
from typing import Any

from emulators.focal import floating, functions
from emulators.focal.arithmetic import PDP8, Arithmetic, Number
from emulators.focal.commands import read_commands
from emulators.focal.errors import Code, FocalError
from emulators.focal.expressions import short_name
from emulators.focal.memory import Program, Variables, covers, line_label
from emulators.focal.numerals import Format, two_digits
from emulators.focal.scanner import START, Trace
from emulators.focal.typing_in import Console
from emulators.machine import CTRL_C, RUBOUT, State

MAX_DEPTH = 5000

Routine = Iterator["Routine | None"]
_RETURNED: Routine = iter(())


class _Finished(Exception):
    """Drop everything, and go back to the prompt."""


class Focal:
    seconds = 0.0

    def __init__(self, arithmetic: Arithmetic = PDP8, equals_sign: bool = True) -> None:
        """Storer's machine was patched to print no equals sign before each number."""
        self._arithmetic = arithmetic
        self._equals_sign = "=" if equals_sign else ""
        self._console = Console()
        self._program = Program()
        self._variables = Variables(arithmetic.zero)
        self._format = Format(8, 4)
        self._random = functions.RANDOM_SEED
        self._restart()

    @property
    def state(self) -> State:
        return self._console.state

    def press(self, key: str) -> None:
        if key == CTRL_C:
            self._console.keys.clear()
            self._report(Code.STOPPED)
        elif key != "\0":
            self._console.keys.append(key)
        self._console.state = State.RUNNING

    def run(self, work: int) -> None:
        console, running = self._console, State.RUNNING
        for _ in range(work):
            if console.state is not running:
                return
            try:
                callee = next(self._routines[-1], _RETURNED)
                if callee is _RETURNED:
                    self._routines.pop()
                elif callee:
                    if len(self._routines) == MAX_DEPTH:
                        raise FocalError(Code.TOO_DEEP)
                    self._routines.append(callee)
            except _Finished:
                self._restart()
            except FocalError as error:
                self._report(error.code)

    def take_output(self) -> str:
        output = "".join(self._console.output)
        self._console.output.clear()
        return output

    def variable(self, name: str) -> float:
        return self._arithmetic.to_double(self._variables.peek(short_name(name)))

    def _restart(self) -> None:
        self._line: int | None = None  # where errors are said to be, and what comes next
        self._trace = Trace()
        self._routines = [self._prompt()]

    def _report(self, code: Code) -> None:
        place = f"@ {line_label(self._line)}" if self._line else ""
        self._console.output.append(f"{RUBOUT}?{code.number} {place}\r\n")
        self._restart()

    def _prompt(self) -> Routine:
        self._console.output.append("*")
        typed = yield from self._console.read_command()
        yield self._execute(typed, may_store=True)
        while (following := self._program.after(self._line)) is not None:
            yield self._execute(self._go_to(following), may_store=True)
        raise _Finished

    def _go_to(self, number: int) -> str:
        text = self._text(number, Code.NO_LINE_TO_GO_TO)
        self._line = number
        return text

    def _text(self, number: int, otherwise: Code) -> str:
        if number not in self._program.lines:
            raise FocalError(otherwise)
        return self._program.lines[number]

    def _execute(self, text: str, may_store: bool = False) -> Routine:
        """Run to the end of a line, or of the line that a GOTO leads to."""
        arithmetic, variables, values = self._arithmetic, self._variables, self._variables.contents
        stack: list[Number] = []
        sign = 0
        code = read_commands(text, START, self._trace, arithmetic, may_store)
        while True:
            for operation, argument in code:
                match operation:
                    case "value":
                        stack.append(values[variables[argument]])
                    case "operate with":
                        operator, name = argument
                        stack[-1] = operator(stack[-1], values[variables[name]])
                    case "operate":
                        right = stack.pop()
                        stack[-1] = argument(stack[-1], right)
                    case "slot":
                        stack.append(variables[argument])
                    case "set":
                        value = stack.pop()
                        values[stack.pop()] = value
                    case "number":
                        stack.append(argument)
                    case "apply":
                        stack[-1] = argument(stack[-1])
                    case "element":
                        subscript = arithmetic.to_integer(stack[-1]) & 0o7777
                        stack[-1] = variables[(argument, subscript) if subscript else argument]
                    case "fetch":
                        stack[-1] = values[stack[-1]]
                    case "test":
                        sign = arithmetic.sign(stack.pop())
                    case "branch":
                        if sign == argument[0]:
                            code = argument[1]
                            break
                    case "goto":
                        text = self._go_to(argument)
                        code = read_commands(text, START, self._trace, arithmetic)
                        yield None
                        break
                    case "do":
                        yield self._do(argument[0])
                        code = read_commands(text, argument[1], self._trace, arithmetic)
                        break
                    case "begin loop":
                        value = stack.pop()
                        values[stack[-1]] = value
                    case "loop":
                        stepped, body = argument
                        limit = stack.pop()
                        step = stack.pop() if stepped else arithmetic.one
                        yield self._loop(stack.pop(), step, limit, body)
                    case "print":
                        self._console.output.append(argument)
                    case "trace":
                        self._trace = argument
                    case "format":
                        self._format = argument
                    case "type":
                        self._console.output.append(self._show(stack.pop()))
                    case "ask":
                        self._console.output.append(":")
                        store = partial(values.__setitem__, stack.pop())
                        yield self._console.read_number(arithmetic, store)
                    case "random":
                        stack[-1] = self._next_random(stack[-1])
                    case "return":
                        self._line = None
                    case "fail":
                        raise FocalError(argument)
                    case "write":
                        yield self._print_slowly(self._program.listing(argument))
                    case "list variables":
                        yield self._print_slowly(self._symbol_table())
                    case "erase variables":
                        variables.clear()
                    case "quit":
                        raise _Finished
                    case _:
                        yield self._edit(operation, argument)
            else:
                return

    def _do(self, selection: int) -> Routine:
        caller = self._line
        if selection % 100:
            # A single line runs as part of its caller's, and its errors are reported there.
            yield from self._execute(self._text(selection, Code.NO_LINE_TO_DO))
        else:
            number = self._program.after(selection) if selection else 0
            if number is None:
                raise FocalError(Code.NO_GROUP_TO_DO)
            while number is not None and covers(selection, number):
                self._line = number
                yield from self._execute(self._program.lines[number])
                number = self._program.after(self._line)  # which a GOTO may have moved
        self._line = caller

    def _loop(self, slot: int, step: Number, limit: Number, body: str) -> Routine:
        """The body runs at least once, and only an increase past the limit ends it."""
        arithmetic, values = self._arithmetic, self._variables.contents
        while True:
            yield from self._execute(body)
            values[slot] = arithmetic.add(values[slot], step)
            if arithmetic.sign(arithmetic.subtract(values[slot], limit)) > 0:
                return
            yield None

    def _edit(self, operation: str, argument: Any) -> Routine:
        """Any change to the program ends the run, and the variables, which lie just above it."""
        match operation:
            case "store":
                self._program.store(*argument)
            case "erase":
                self._program.erase(argument)
            case "modify":
                text = yield from self._console.modify(self._text(argument, Code.NO_LINE_TO_MODIFY))
                if not argument:  # the header cannot be changed
                    raise _Finished
                self._program.store(argument, text)
        self._variables.clear()
        raise _Finished

    def _print_slowly(self, lines: Iterator[str]) -> Routine:
        for line in lines:
            self._console.output.append(line)
            yield None

    def _symbol_table(self) -> Iterator[str]:
        # The machine prints the names by reading them as text, so the trace doubles them.
        echo = 2 if self._trace.on else 1
        for key, slot in self._variables.items():
            name, subscript = (key, 0) if isinstance(key, str) else key
            opening = "".join(char * echo for char in f"{name}(")
            value = self._show(self._variables.contents[slot])
            yield f"{opening}{two_digits(subscript)}{')' * echo}{value}\r\n"

    def _show(self, value: Number) -> str:
        return self._equals_sign + self._arithmetic.show(value, self._format)

    def _next_random(self, argument: Number) -> Number:
        """Both arithmetics draw the PDP-8's sequence, so that their runs can be compared."""
        self._random = functions.next_random(self._random, self._arithmetic.to_pdp8(argument))
        return self._arithmetic.from_double(floating.to_double(self._random))
