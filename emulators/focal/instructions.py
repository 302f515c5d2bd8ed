"""The instructions that a line of FOCAL is read into.

Like DEC's FOCAL, we work a sum out in one floating accumulator, and keep unfinished parts on a
stack. Each instruction gets the accumulator, and returns its new value. `SET A=B*(C+1)` is:

    TargetAndLoad A B    Load C    OperateWithConstant + 1    Apply normalise    Operate *    Store

None of these changes what runs next. That is left to the tasks in `control`.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from emulators.focal.arithmetic import Number
from emulators.focal.numerals import Format

if TYPE_CHECKING:
    from emulators.focal.interpreter import Interpreter

Operator = Callable[[Number, Number], Number]


class Trace(NamedTuple):
    """Whether FOCAL prints its text as it reads it."""

    on: bool = False
    """Each ? in the text flips this."""
    quoted: bool = False
    """Inside quotes, ? is ordinary and nothing is traced. This stays set if a quote is unclosed."""


class Instruction:
    """One small step of a line that has been read."""

    def run(self, value: Number, focal: Interpreter) -> Number:
        raise NotImplementedError


class Load(Instruction):
    """Put the accumulator on the stack, and take a variable's value."""

    def __init__(self, name: str) -> None:
        self.name = name

    def run(self, value: Number, focal: Interpreter) -> Number:
        focal.stack.append(value)
        try:
            return focal.values[focal.slots[self.name]]
        except KeyError:
            return focal.values[focal.slot_of(self.name)]


class LoadConstant(Instruction):
    """Put the accumulator on the stack, and take a number from the text."""

    def __init__(self, constant: Number) -> None:
        self.constant = constant

    def run(self, value: Number, focal: Interpreter) -> Number:
        focal.stack.append(value)
        return self.constant


class LoadElement(Instruction):
    """The accumulator is a subscript. Replace it with that element's value."""

    def __init__(self, name: str) -> None:
        self.name = name

    def run(self, value: Number, focal: Interpreter) -> Number:
        return focal.values[focal.slot_of_element(self.name, value)]


class Operate(Instruction):
    """Do + - * / or ^. The left operand is on the stack, and the right is in the accumulator."""

    def __init__(self, operator: Operator) -> None:
        self.operator = operator

    def run(self, value: Number, focal: Interpreter) -> Number:
        return self.operator(focal.stack.pop(), value)


class OperateWith(Instruction):
    """Do Load and then Operate in one step. This class and the next two exist only for speed."""

    def __init__(self, operator: Operator, name: str) -> None:
        self.operator, self.name = operator, name

    def run(self, value: Number, focal: Interpreter) -> Number:
        try:
            slot = focal.slots[self.name]
        except KeyError:
            slot = focal.slot_of(self.name)
        return self.operator(value, focal.values[slot])


class OperateWithTerm(Instruction):
    """Do Load, OperateWith and then Operate in one step, as for the +B*C of A+B*C."""

    def __init__(self, operator: Operator, left: str, inner: Operator, right: str) -> None:
        self.operator, self.left, self.inner, self.right = operator, left, inner, right

    def run(self, value: Number, focal: Interpreter) -> Number:
        # Python calls a function faster through a local name than through an attribute.
        operator, inner, values = self.operator, self.inner, focal.values
        try:
            left, right = focal.slots[self.left], focal.slots[self.right]
        except KeyError:
            left, right = focal.slot_of(self.left), focal.slot_of(self.right)
        return operator(value, inner(values[left], values[right]))


class OperateWithConstant(Instruction):
    """Do LoadConstant and then Operate in one step."""

    def __init__(self, operator: Operator, constant: Number) -> None:
        self.operator, self.constant = operator, constant

    def run(self, value: Number, focal: Interpreter) -> Number:
        return self.operator(value, self.constant)


class Apply(Instruction):
    """Apply a function, such as FSQT, to the accumulator."""

    def __init__(self, function: Callable[[Number], Number]) -> None:
        self.function = function

    def run(self, value: Number, focal: Interpreter) -> Number:
        return self.function(value)


class Random(Instruction):
    """Draw the next random number. FRAN is the only function that keeps a state between calls."""

    def run(self, value: Number, focal: Interpreter) -> Number:
        return focal.next_random(value)


class Target(Instruction):
    """Choose the variable that SET, FOR or ASK will change."""

    def __init__(self, name: str) -> None:
        self.name = name

    def run(self, value: Number, focal: Interpreter) -> Number:
        try:
            focal.target = focal.slots[self.name]
        except KeyError:
            focal.target = focal.slot_of(self.name)
        return value


class TargetAndLoad(Instruction):
    """Do Target and then Load in one step, for speed, as for the A=B of SET A=B+C.

    It starts a new sum, so the old accumulator need not go on the stack.
    """

    def __init__(self, target: str, name: str) -> None:
        self.target, self.name = target, name

    def run(self, value: Number, focal: Interpreter) -> Number:
        try:
            focal.target = focal.slots[self.target]
            return focal.values[focal.slots[self.name]]
        except KeyError:
            focal.target = focal.slot_of(self.target)
            return focal.values[focal.slot_of(self.name)]


class TargetElement(Instruction):
    """Choose the element that SET, FOR or ASK will change. The accumulator is its subscript."""

    def __init__(self, name: str) -> None:
        self.name = name

    def run(self, value: Number, focal: Interpreter) -> Number:
        focal.target = focal.slot_of_element(self.name, value)
        return value


class Store(Instruction):
    """The accumulator goes to the chosen variable."""

    def run(self, value: Number, focal: Interpreter) -> Number:
        focal.values[focal.target] = value
        return value


class TypeValue(Instruction):
    """Print the accumulator."""

    def run(self, value: Number, focal: Interpreter) -> Number:
        focal.output.append(focal.show(value))
        return value


class Print(Instruction):
    """Print text: a quotation, a new line, or what the trace echoes."""

    def __init__(self, text: str) -> None:
        self.text = text

    def run(self, value: Number, focal: Interpreter) -> Number:
        focal.output.append(self.text)
        return value


class SetFormat(Instruction):
    """Set the format of printed numbers, such as %6.02. It holds until another is set."""

    def __init__(self, form: Format) -> None:
        self.form = form

    def run(self, value: Number, focal: Interpreter) -> Number:
        focal.format = self.form
        return value


class SetTrace(Instruction):
    """A ? or a quote was passed here, which changes how the lines that follow are read."""

    def __init__(self, trace: Trace) -> None:
        self.trace = trace

    def run(self, value: Number, focal: Interpreter) -> Number:
        focal.trace = self.trace
        return value
