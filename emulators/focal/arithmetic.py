"""The two arithmetics that the interpreter can run on: the PDP-8's, and IEEE doubles."""

import math
import operator
from collections.abc import Callable
from enum import StrEnum
from functools import lru_cache
from typing import Generic, NewType, TypeVar, cast

from emulators.focal import decimals, floating, functions
from emulators.focal.errors import Code, FocalError
from emulators.focal.numerals import Format, Numeral

N = TypeVar("N")
Number = NewType("Number", object)
"""A three-word float or a double. Only its own number system looks inside."""


class Arithmetic(StrEnum):
    """The two kinds of number that the interpreter can calculate with."""

    PDP8 = "pdp8"
    IEEE = "ieee"

    @property
    def numbers(self) -> "NumberSystem[Number]":
        return cast("NumberSystem[Number]", THREE_WORDS if self is Arithmetic.PDP8 else DOUBLES)


class NumberSystem(Generic[N]):
    """One kind of number: its bare operations, and methods that add FOCAL's rules to them."""

    def __init__(
        self,
        *,
        add: Callable[[N, N], N],
        subtract: Callable[[N, N], N],
        multiply: Callable[[N, N], N],
        quotient: Callable[[N, N], N],
        whole_power: Callable[[N, int], N],
        normalise: Callable[[N], N],
        functions: dict[str, Callable[[N], N]],
        sign: Callable[[N], int],
        exceeds: Callable[[N, N], bool],
        to_integer: Callable[[N], int],
        from_decimal: Callable[[int, int, int], N],
        to_decimal: Callable[[N, int, int], tuple[str, int]],
        from_double: Callable[[float], N],
        to_double: Callable[[N], float],
        to_pdp8: Callable[[N], floating.Float],
    ) -> None:
        self.add, self.subtract, self.multiply, self.quotient = add, subtract, multiply, quotient
        self.whole_power, self.normalise, self.functions = whole_power, normalise, functions
        self.sign, self.exceeds, self.to_integer, self.to_pdp8 = sign, exceeds, to_integer, to_pdp8
        self.from_decimal, self.to_decimal = from_decimal, to_decimal
        self.from_double, self.to_double = from_double, to_double
        self.zero, self.one = from_double(0.0), from_double(1.0)

    def divide(self, x: N, y: N) -> N:
        if y == self.zero:
            raise FocalError(Code.DIVISION_BY_ZERO)
        return self.quotient(x, y)

    def power(self, x: N, y: N) -> N:
        if x == self.zero:
            return self.zero
        count = self.to_integer(y)
        if not 0 <= count < 2048:
            raise FocalError(Code.BAD_POWER)
        return self.whole_power(x, count)

    def function(self, name: str) -> Callable[[N], N]:
        if name == "SGN":  # FSGN counts zero as positive.
            return lambda x: self.from_double(-1.0 if self.sign(x) < 0 else 1.0)
        bare, sign, normalise = self.functions[name], self.sign, self.normalise

        def call(x: N) -> N:
            if name == "SQT" and sign(x) < 0:
                raise FocalError(Code.NEGATIVE_ROOT)
            if name == "LOG" and sign(x) == 0:
                raise FocalError(Code.LOG_OF_ZERO)
            return normalise(bare(x))

        return call

    def read(self, text: str) -> N:
        try:
            return self.from_decimal(*Numeral.parse(text))
        except OverflowError:
            raise FocalError(Code.NUMBER_TOO_LARGE) from None

    def show(self, x: N, form: Format) -> str:
        return ("-" if self.sign(x) < 0 else " ") + form.lay_out(*self.to_decimal(x, *form))


THREE_WORDS = NumberSystem[floating.Float](
    add=floating.add,
    subtract=floating.subtract,
    multiply=floating.multiply,
    quotient=floating.divide,
    whole_power=floating.power,
    normalise=floating.normalise,
    functions={
        "ABS": functions.absolute,
        "ITR": floating.fix,
        "SQT": functions.square_root,
        "SIN": functions.sine,
        "COS": functions.cosine,
        "ATN": functions.arctangent,
        "EXP": functions.exponential,
        "LOG": functions.logarithm,
    },
    sign=floating.sign,
    exceeds=floating.exceeds,
    to_integer=floating.to_integer,
    # A search for a landing types the same few rates over and over, so they are cached.
    from_decimal=lru_cache(maxsize=1024)(decimals.from_decimal),
    to_decimal=decimals.to_decimal,
    from_double=floating.from_double,
    to_double=floating.to_double,
    to_pdp8=lambda x: x,
)


def _finite(operation: Callable[..., float]) -> Callable[..., float]:
    """FOCAL has no way to print an infinity, so reaching one is an error."""

    def checked(*operands: float) -> float:
        try:
            if math.isfinite(result := operation(*operands)):
                return result
        except OverflowError:
            pass
        raise FocalError(Code.NUMBER_TOO_LARGE)

    return checked


def _double_to_decimal(x: float, width: int, decimals: int) -> tuple[str, int]:
    # This is slow to import, and seldom needed.
    from decimal import ROUND_HALF_EVEN, Context, Decimal

    exact = Decimal(abs(x))
    last_place = exact.adjusted() + 1 - (width or 6)
    if width:
        last_place = max(last_place, -decimals)
    rounded = exact.quantize(Decimal(f"1E{last_place}"), ROUND_HALF_EVEN, Context(prec=40))
    digits = "".join(map(str, rounded.as_tuple().digits))
    return digits, rounded.adjusted() + 1 if rounded else 0


DOUBLES = NumberSystem[float](
    add=_finite(operator.add),
    subtract=_finite(operator.sub),
    multiply=_finite(operator.mul),
    quotient=_finite(operator.truediv),
    whole_power=_finite(operator.pow),
    normalise=float,
    functions={
        "ABS": abs,
        "ITR": lambda x: float(math.trunc(x)),
        "SQT": math.sqrt,
        "SIN": math.sin,
        "COS": math.cos,
        "ATN": math.atan,
        "EXP": _finite(math.exp),
        "LOG": lambda x: math.log(abs(x)),
    },
    sign=lambda x: (x > 0) - (x < 0),
    exceeds=operator.gt,
    to_integer=math.trunc,
    from_decimal=_finite(lambda digits, exponent, places: float(f"{digits}e{exponent - places}")),
    to_decimal=_double_to_decimal,
    from_double=float,
    to_double=float,
    to_pdp8=floating.from_double,
)
