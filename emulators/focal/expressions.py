"""Expressions, read into instructions."""

from functools import lru_cache

from emulators.focal import instructions
from emulators.focal.arithmetic import Number, NumberSystem
from emulators.focal.errors import Code, FocalError
from emulators.focal.instructions import Operator, Trace
from emulators.focal.numerals import NUMERAL
from emulators.focal.scanner import DIGITS, END, Scanner

# Each operator has a rank of its own. So 8/2*2 is 2, and A+B-C is A+(B-C).
RANKS = {"+": 1, "-": 2, "/": 3, "*": 4, "^": 5}
BRACKETS = {"(": ")", "[": "]", "<": ">"}
ENDINGS = ")]>,;=" + END
TERMINATORS = " " + "".join([*RANKS, *BRACKETS]) + ENDINGS
MAX_BRACKETS = 100


def _hash(name: str) -> int:
    """FOCAL knows a function only by this sum of its letters. Any name with that sum will do."""
    total = 0
    for char in name:
        total = (2 * total + (ord(char) | 0o200)) & 0o7777
    return total


_INSTALLED = ["ABS", "SGN", "ITR", "RAN", "ATN", "EXP", "LOG", "SIN", "COS", "SQT"]
# These are for a display, an analogue input, and functions that a user adds.
_ABSENT = ["DIS", "ADC", "NEW", "COM", "X"]
_FUNCTIONS = {_hash(name): name for name in _INSTALLED + _ABSENT}


@lru_cache(maxsize=1024)
def short_name(name: str) -> str:
    """Return the two characters that FOCAL keeps of a name. A small first letter becomes @."""
    first = name[0] if " " <= name[0] <= "_" else "@"
    second = ord(name[1]) & 0o77 if name[1:] else 0
    return first + chr(second if second >= 0o40 else second + 0o100)


class ExpressionReader(Scanner):
    """Reads an expression into the instructions that work it out."""

    def __init__(
        self, text: str, position: int, trace: Trace, numbers: NumberSystem[Number]
    ) -> None:
        super().__init__(text, position, trace)
        self.numbers = numbers
        self._operators: dict[str, Operator] = {
            "+": numbers.add,
            "-": numbers.subtract,
            "/": numbers.divide,
            "*": numbers.multiply,
            "^": numbers.power,
        }
        self._open_brackets = 0

    def expression(self) -> None:
        first = self.skip_spaces()
        if first == "-" or first in ENDINGS:  # FOCAL reads -X as 0-X, and an empty expression as 0.
            self.emit(instructions.LoadConstant(self.numbers.zero))
        else:
            if first == "+":
                self.advance()
            self._operand()
        self._operations(above=0)

    def target(self) -> None:
        """Read the name of the variable that SET, FOR or ASK will change."""
        if self.skip_spaces() in TERMINATORS + DIGITS + ".F":
            raise FocalError(Code.BAD_VARIABLE)
        self._variable(fetch=False)

    def enclosed(self) -> str:
        """Read from an opening bracket to the end of its expression; return what must close it."""
        self._open_brackets += 1
        if self._open_brackets > MAX_BRACKETS:
            raise FocalError(Code.TOO_DEEP)
        closing = BRACKETS[self.char]
        self.advance()
        self.expression()
        self._open_brackets -= 1
        return closing

    def close(self, closing: str) -> None:
        if self.char != closing:
            raise FocalError(Code.UNMATCHED_BRACKET)
        self.advance()

    def _operations(self, above: int) -> None:
        while (rank := RANKS.get(self.char, 0)) > above:
            operation = self._operators[self.char]
            self.advance()
            self._operand()
            self._operations(above=rank)
            self._emit_operation(operation)

    def _emit_operation(self, operation: Operator) -> None:
        """Add an operation. A simple right operand is folded into it, so that it needs no stack."""
        before, last = self.code[-2:]
        if isinstance(last, instructions.Load):
            self.code[-1] = instructions.OperateWith(operation, last.name)
        elif isinstance(last, instructions.LoadConstant):
            self.code[-1] = instructions.OperateWithConstant(operation, last.constant)
        elif isinstance(before, instructions.Load) and isinstance(last, instructions.OperateWith):
            term = (before.name, last.operator, last.name)
            self.code[-2:] = [instructions.OperateWithTerm(operation, *term)]
        else:
            self.emit(instructions.Operate(operation))

    def _operand(self) -> None:
        first = self.skip_spaces()
        if first in BRACKETS:
            closing = self.enclosed()
            self.emit(instructions.Apply(self.numbers.normalise))
            self.close(closing)
        elif first in TERMINATORS:
            raise FocalError(Code.NO_OPERAND)
        elif first in DIGITS + ".":
            self._number()
        elif first == "F":
            self._function()
        else:
            self._variable(fetch=True)
        if self.skip_spaces() in BRACKETS:
            raise FocalError(Code.NO_OPERATOR_BEFORE_BRACKET)
        if self.char not in TERMINATORS:
            raise FocalError(Code.NO_OPERATOR)

    def _number(self) -> None:
        numeral = ""
        while NUMERAL.fullmatch(numeral + self.char):
            numeral += self.char
            # The number is read again after each digit, so that one that is too long fails at the
            # same digit as in DEC's FOCAL.
            value = self.numbers.read(numeral)
            self.advance()
        self.emit(instructions.LoadConstant(value))

    def _variable(self, fetch: bool) -> None:
        name = short_name(self.take_until(TERMINATORS))
        if self.char in BRACKETS:
            self.close(self.enclosed())
            self.emit(instructions.LoadElement(name) if fetch else instructions.TargetElement(name))
        else:
            self.emit(instructions.Load(name) if fetch else instructions.Target(name))
            match self.code[-2:]:
                case [instructions.Target(name=target), instructions.Load()]:
                    self.code[-2:] = [instructions.TargetAndLoad(target, name)]

    def _function(self) -> None:
        name = _FUNCTIONS.get(_hash(self.take_until(TERMINATORS)[1:]))
        if self.char not in BRACKETS:
            raise FocalError(Code.NO_ARGUMENT)
        closing = self.enclosed()
        if name is None:
            raise FocalError(Code.NO_OPERAND)
        if name == "DIS" and self.char != ",":
            raise FocalError(Code.NO_SECOND_ARGUMENT)
        if name in _ABSENT:
            raise FocalError(Code.UNAVAILABLE)
        if name == "RAN":
            self.emit(instructions.Random())
        else:
            self.emit(instructions.Apply(self.numbers.function(name)))
        self.close(closing)
