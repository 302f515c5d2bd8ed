"""What a model hands back when it has flown a turn."""

from typing import NamedTuple

from emulators.focal.arithmetic import Arithmetic
from emulators.focal.numerals import Format
from emulators.machine import FocalMachine
from lander.lunar.reference.craft import Craft, Leg


class Report(NamedTuple):
    """The three results of a landing, to the digit as the game prints them."""

    time: str
    impact: str
    fuel: str

    @classmethod
    def of(cls, craft: Craft) -> "Report":
        return cls(f"{craft.time:.2f}", f"{craft.mph:.2f}", f"{craft.fuel:.2f}")


class TurnEnd(NamedTuple):
    """The result of a turn, and all that its model needs to fly the next."""

    leg: Leg
    machine: FocalMachine | None = None
    """A model that runs a listing keeps its machine here, waiting for the next rate."""
    printed: Report | None = None
    """What that listing printed, if it has landed."""


def as_printed(value: float, digits: int, decimals: int, arithmetic: Arithmetic) -> str:
    """Return a figure as FOCAL prints it, in a format of so many digits and decimals."""
    numbers = arithmetic.numbers
    return numbers.show(numbers.from_double(float(value)), Format(digits, decimals)).replace(
        " ", ""
    )
