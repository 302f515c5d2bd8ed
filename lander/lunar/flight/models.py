"""The models that can fly a schedule: the game's physics on either arithmetic, or the truth."""

from collections.abc import Hashable
from dataclasses import dataclass
from decimal import Decimal
from typing import Protocol

from emulators.focal.arithmetic import THREE_WORDS, Arithmetic
from emulators.focal.decimals import LARGEST_DIGITS
from emulators.focal.numerals import Numeral
from lander.lunar.flight import on_interpreter
from lander.lunar.flight.turn_end import TurnEnd
from lander.lunar.program.tuning import Physics, Tuning
from lander.lunar.reference import exact, storer
from lander.lunar.reference.craft import FULL_RATE, LEAST_RATE, START, Craft, FlyTurn, Leg


class Model(Hashable, Protocol):
    """One way of working out a flight. The pilot, the paths and the charts need no more of it."""

    @property
    def name(self) -> str: ...

    @property
    def physics(self) -> str: ...

    @property
    def arithmetic(self) -> Arithmetic: ...

    @property
    def tuning(self) -> Tuning | None:
        """The changes that make a listing fly this way, or None if no listing can."""

    @property
    def start(self) -> Craft: ...

    @property
    def decimals(self) -> int:
        """How many decimals of a rate are worth typing."""

    @property
    def rounds_unevenly(self) -> bool:
        """Whether a slightly higher rate can land slightly harder, through rounding alone."""

    @property
    def on_doubles(self) -> FlyTurn:
        """A quick way to fly a turn, which is within inches of `fly`."""

    def step(self, craft: Craft, rate: float, seconds: float) -> Craft:
        """Return where this model's equations put the craft, were there no ground."""

    def begin(self) -> TurnEnd:
        """Return the state from which the first turn is flown."""

    def fly(self, before: TurnEnd, rate: Decimal) -> TurnEnd:
        """Fly one more turn."""


@dataclass(frozen=True)
class IeeeModel:
    """The game's algorithm on modern doubles, as the reference has it."""

    tuning: Tuning
    start: Craft = START

    arithmetic = Arithmetic.IEEE
    arithmetic_name = "IEEE"
    decimals = 8
    rounds_unevenly = False

    @property
    def physics(self) -> str:
        return self.tuning.physics

    @property
    def name(self) -> str:
        kind = str(self.physics)
        if self.tuning.has_own_constants:
            kind = f"tuned {kind}".removesuffix(f" {Physics.AS_IN_1969}")
        return f"{kind} {self.arithmetic_name}"

    @property
    def on_doubles(self) -> FlyTurn:
        return self.tuning.reference.turn

    def step(self, craft: Craft, rate: float, seconds: float) -> Craft:
        return storer.step(craft, rate, seconds)

    def begin(self) -> TurnEnd:
        return TurnEnd(Leg(self.start))

    def fly(self, before: TurnEnd, rate: Decimal) -> TurnEnd:
        return TurnEnd(self.on_doubles(before.leg.end, float(rate)))


class Pdp8Model(IeeeModel):
    """The same algorithm on the PDP-8's numbers: our listing flies it, on the interpreter."""

    arithmetic = Arithmetic.PDP8
    arithmetic_name = "PDP-8"
    decimals = 4
    rounds_unevenly = True

    def begin(self) -> TurnEnd:
        return on_interpreter.begin(self.tuning, self.start)

    def fly(self, before: TurnEnd, rate: Decimal) -> TurnEnd:
        return on_interpreter.fly(before, rate)


@dataclass(frozen=True)
class ExactModel:
    """The true flight. It is no FOCAL program, so it has no choice of arithmetic."""

    start: Craft = START

    physics = name = "exact"
    arithmetic = Arithmetic.IEEE
    tuning = None
    decimals = 12
    rounds_unevenly = False

    @property
    def on_doubles(self) -> FlyTurn:
        return exact.turn

    def step(self, craft: Craft, rate: float, seconds: float) -> Craft:
        return exact.after(craft, rate, seconds)

    def begin(self) -> TurnEnd:
        return TurnEnd(Leg(self.start))

    def fly(self, before: TurnEnd, rate: Decimal) -> TurnEnd:
        return TurnEnd(self.on_doubles(before.leg.end, float(rate)))


def game_model(tuning: Tuning, arithmetic: Arithmetic, start: Craft = START) -> Model:
    """Return the model of a listing that has this tuning and runs on this arithmetic."""
    kind = Pdp8Model if arithmetic is Arithmetic.PDP8 else IeeeModel
    return kind(tuning, start)


EXACT: Model = ExactModel()
PDP8_1969, PDP8_FIXED, IEEE_1969, IEEE_FIXED = (
    game_model(Tuning(physics), arithmetic) for arithmetic in Arithmetic for physics in Physics
)
MODELS = [PDP8_1969, PDP8_FIXED, IEEE_1969, IEEE_FIXED, EXACT]


def with_tuned_rows(margin: Decimal | None, tolerance: Decimal | None) -> list[Model]:
    """Return the five usual models, and then 1969's with these constants on each arithmetic."""
    tuning = Tuning(margin=margin, tolerance=tolerance)
    tuned = [game_model(tuning, arithmetic) for arithmetic in (Arithmetic.IEEE, Arithmetic.PDP8)]
    return [*MODELS, *tuned] if tuning.has_own_constants else MODELS


def accepts(arithmetic: Arithmetic, rate: Decimal) -> bool:
    """Whether the game accepts this fuel rate. On the PDP-8, that depends on its very digits."""
    if not rate or LEAST_RATE + 1 < rate < FULL_RATE - 1:
        return True
    read = float(rate)
    if arithmetic is Arithmetic.PDP8 and LEAST_RATE - 1 < rate < FULL_RATE + 1:
        read = THREE_WORDS.to_double(THREE_WORDS.read(str(_readable(rate))))
    return LEAST_RATE <= read <= FULL_RATE


def as_typed(arithmetic: Arithmetic, rate: Decimal) -> Decimal:
    """Return the nearest rate that the game can read and will accept, on this arithmetic."""
    if not accepts(arithmetic, rate):
        return Decimal(LEAST_RATE if rate < 100 else FULL_RATE)
    return _readable(rate) if arithmetic is Arithmetic.PDP8 else rate


def _readable(rate: Decimal) -> Decimal:
    places = 10
    shorter = rate
    while Numeral.parse(str(shorter)).digits > LARGEST_DIGITS:
        shorter = round(rate, places := places - 1)
    return shorter
