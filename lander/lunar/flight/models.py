"""The ways to fly a schedule: the game's physics on either arithmetic, or the truth."""

from dataclasses import dataclass
from decimal import Decimal

from emulators.focal.arithmetic import THREE_WORDS, Arithmetic
from emulators.focal.decimals import LARGEST_DIGITS
from emulators.focal.numerals import Numeral
from lander.lunar.program.tuning import Physics, Tuning
from lander.lunar.reference import exact
from lander.lunar.reference.craft import FULL_RATE, LEAST_RATE, FlyTurn

ARITHMETIC_NAMES = {Arithmetic.PDP8: "PDP-8", Arithmetic.IEEE: "IEEE"}


@dataclass(frozen=True)
class GameModel:
    tuning: Tuning
    arithmetic: Arithmetic

    @property
    def physics(self) -> str:
        return self.tuning.physics

    @property
    def name(self) -> str:
        kind = str(self.physics)
        if self.tuning.has_own_constants:
            kind = f"tuned {kind}".removesuffix(f" {Physics.AS_IN_1969}")
        return f"{kind} {ARITHMETIC_NAMES[self.arithmetic]}"

    @property
    def on_doubles(self) -> FlyTurn:
        return self.tuning.reference.turn


@dataclass(frozen=True)
class ExactModel:
    """There is only one, and it is no FOCAL program, so it has no choice of arithmetic."""

    physics = name = "exact"
    arithmetic = Arithmetic.IEEE

    @property
    def on_doubles(self) -> FlyTurn:
        return exact.turn


Model = GameModel | ExactModel
EXACT = ExactModel()
PDP8_1969, PDP8_FIXED, IEEE_1969, IEEE_FIXED = (
    GameModel(Tuning(physics), arithmetic) for arithmetic in Arithmetic for physics in Physics
)
MODELS: list[Model] = [PDP8_1969, PDP8_FIXED, IEEE_1969, IEEE_FIXED, EXACT]


def with_tuned_rows(margin: Decimal | None, tolerance: Decimal | None) -> list[Model]:
    """The five, and then 1969's physics with these constants on each arithmetic."""
    tuning = Tuning(margin=margin, tolerance=tolerance)
    tuned = [GameModel(tuning, arithmetic) for arithmetic in (Arithmetic.IEEE, Arithmetic.PDP8)]
    return [*MODELS, *tuned] if tuning.has_own_constants else MODELS


def takes(arithmetic: Arithmetic, rate: Decimal) -> bool:
    """Whether the game does. Rates are decimals, since on the PDP-8 the very digits matter."""
    if not rate or LEAST_RATE + 1 < rate < FULL_RATE - 1:
        return True
    read = float(rate)
    if arithmetic is Arithmetic.PDP8 and LEAST_RATE - 1 < rate < FULL_RATE + 1:
        read = THREE_WORDS.to_double(THREE_WORDS.read(str(_readable(rate))))
    return LEAST_RATE <= read <= FULL_RATE


def as_typed(arithmetic: Arithmetic, rate: Decimal) -> Decimal:
    """The nearest rate that the game can read and will take, on this arithmetic."""
    if not takes(arithmetic, rate):
        return Decimal(LEAST_RATE if rate < 100 else FULL_RATE)
    return _readable(rate) if arithmetic is Arithmetic.PDP8 else rate


def _readable(rate: Decimal) -> Decimal:
    places = 10
    shorter = rate
    while Numeral.parse(str(shorter)).digits > LARGEST_DIGITS:
        shorter = round(rate, places := places - 1)
    return shorter
