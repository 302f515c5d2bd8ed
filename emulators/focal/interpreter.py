"""FOCAL-69 as a machine.

DEC's FOCAL was a program of 3,000 words that made a 4K PDP-8 and one Teletype into a calculator
that could be programmed. What it kept in core, this class keeps:

    the stored program     numbered lines, as text
    the variables          each named by two characters and a subscript, in order of first use
    an accumulator         where sums are worked out
    a push-down list       of work to come back to: the rest of a line, a DO, a FOR

`commands` reads a line into `instructions` and a task; `control` and `typing_in` have the tasks.
"""

from collections import deque
from collections.abc import Mapping
from math import inf

from emulators.focal import floating, functions
from emulators.focal.arithmetic import Arithmetic, Number
from emulators.focal.commands import read_line
from emulators.focal.control import Task
from emulators.focal.errors import Code, FocalError
from emulators.focal.expressions import short_name
from emulators.focal.instructions import Trace
from emulators.focal.memory import StoredProgram, line_label
from emulators.focal.numerals import Format
from emulators.focal.typing_in import Prompt
from emulators.focal.variables import as_text, from_text
from emulators.machine import CTRL_C, RUBOUT, State

MAX_DEPTH = 5000
MAX_VARIABLES = 20_000

Name = str | tuple[str, int]
"""A variable's name is two characters, paired with a 12-bit subscript unless that is zero."""


class Interpreter:
    """Our own FOCAL-69, which prints what DEC's prints."""

    def __init__(self, arithmetic: Arithmetic = Arithmetic.PDP8, equals_sign: bool = True) -> None:
        """Start at the prompt.

        Unless `equals_sign` is true, no = is printed before each number, as on some patched
        machines.
        """
        self.arithmetic, self.equals_sign = arithmetic, equals_sign
        self.numbers = arithmetic.numbers
        self.state = State.RUNNING
        self.seconds = 0.0
        self.keys: deque[str] = deque()
        self.output: list[str] = []

        self.stored = StoredProgram({})
        self.slots: dict[Name, int] = {}
        """Where each variable's value is in `values`."""
        self.values: list[Number] = []
        self.format = Format(8, 4)
        self.random = functions.RANDOM_SEED

        self.tasks: list[Task] = [Prompt()]
        self.line: int | None = None
        """The current line. Errors are reported at it, and the next line is found from it."""
        self.trace = Trace()
        self.accumulator = self.numbers.zero
        self.stack: list[Number] = []
        self.target = 0
        """The slot that SET, FOR or ASK will change."""

    # For the host

    def press(self, key: str) -> None:
        if key == CTRL_C:
            self.keys.clear()
            self._report(Code.STOPPED)
        elif key != "\0":
            self.keys.append(key)
        self.state = State.RUNNING

    def run(self, work: int, until: float = inf) -> None:
        running = State.RUNNING  # Looking up a member of an Enum is slow.
        for _ in range(work):
            if self.state is not running:
                return
            try:
                self.tasks.pop().run(self)
            except FocalError as error:
                self._report(error.code)

    def take_output(self) -> str:
        output = "".join(self.output)
        self.output.clear()
        return output

    def variable(self, name: str) -> float:
        slot = self.slots.get(short_name(name))
        return 0.0 if slot is None else self.numbers.to_double(self.values[slot])

    def set_variable(self, name: str, value: float) -> None:
        """Store a value directly. Typing its digits in might change its last bits."""
        self.values[self.slot_of(short_name(name))] = self.numbers.from_double(float(value))

    def variables(self) -> dict[str, str]:
        names = [(name, 0) if isinstance(name, str) else name for name in self.slots]
        return as_text([(*name, value) for name, value in zip(names, self.values, strict=False)])

    def set_variables(self, variables: Mapping[str, str]) -> None:
        self.values = [self.numbers.zero] * len(self.values)
        for name, subscript, value in from_text(variables, self.arithmetic):
            self.values[self.slot_of((name, subscript) if subscript else name)] = value

    def program(self) -> dict[int, str]:
        return {number: text for number, text in sorted(self.stored.lines.items()) if number}

    def copy(self) -> "Interpreter":
        twin = Interpreter(self.arithmetic, self.equals_sign)
        twin.state, twin.keys, twin.output = self.state, self.keys.copy(), self.output.copy()
        twin.stored, twin.slots, twin.values = self.stored, self.slots.copy(), self.values.copy()
        twin.format, twin.random, twin.target = self.format, self.random, self.target
        twin.tasks, twin.line, twin.trace = self.tasks.copy(), self.line, self.trace
        return twin

    # For the tasks and the instructions

    def read(self, text: str, may_store: bool = False) -> Task:
        return read_line(text, self.trace, self.numbers, may_store)

    def nest(self, afterwards: Task, now: Task) -> None:
        if len(self.tasks) >= MAX_DEPTH:
            raise FocalError(Code.TOO_DEEP)
        self.tasks += [afterwards, now]

    def restart(self) -> None:
        """Drop everything, and go back to the prompt."""
        self.tasks, self.line, self.trace = [Prompt()], None, Trace()

    def change_program(self, changed: StoredProgram) -> None:
        """Store a new program. As in DEC's FOCAL, that ends the run and erases the variables."""
        self.stored = changed
        self.slots.clear()
        self.restart()

    def slot_of(self, name: Name) -> int:
        """Return a variable's slot. It gets one when it is first named, even if only to be read."""
        if name not in self.slots:
            if (slot := len(self.slots)) == MAX_VARIABLES:
                raise FocalError(Code.TOO_MANY_VARIABLES)
            self.slots[name] = slot
            self.values[slot : slot + 1] = [self.numbers.zero]
        return self.slots[name]

    def slot_of_element(self, name: str, subscript: Number) -> int:
        index = self.numbers.to_integer(subscript) & 0o7777
        return self.slot_of((name, index) if index else name)

    def show(self, value: Number) -> str:
        return "=" * self.equals_sign + self.numbers.show(value, self.format)

    def next_random(self, argument: Number) -> Number:
        """Both arithmetics draw the PDP-8's sequence, so that their runs can be compared."""
        self.random = functions.next_random(self.random, self.numbers.to_pdp8(argument))
        return self.numbers.from_double(floating.to_double(self.random))

    def _report(self, code: Code) -> None:
        place = f"@ {line_label(self.line)} " if self.line else ""
        self.output.append(f"{RUBOUT}?{code.number} {place}\r\n")
        self.restart()
