"""Which fuel rates the game takes, and what it makes of their digits."""

from decimal import Decimal

from emulators.focal.arithmetic import THREE_WORDS, Arithmetic
from emulators.focal.decimals import LARGEST_DIGITS
from emulators.focal.numerals import Numeral
from lander import LanderError
from lander.lunar.reference.craft import FULL_RATE, LEAST_RATE

THE_LIMITS = f"a rate is 0, or from {LEAST_RATE} to {FULL_RATE}"


class RefusedRate(LanderError, ValueError):
    """A fuel rate to which the game would answer NOT POSSIBLE."""


def accepts(arithmetic: Arithmetic, rate: Decimal) -> bool:
    """Whether the game accepts this fuel rate. Near a limit, the PDP-8's rounding decides it."""
    # Most turns burn 0 or 200, which need no further check.
    if not rate or str(rate) == str(FULL_RATE):
        return True
    read = float(rate)
    is_near_a_limit = min(abs(read - LEAST_RATE), abs(read - FULL_RATE)) < 1
    if arithmetic is Arithmetic.PDP8 and is_near_a_limit:
        read = THREE_WORDS.to_double(THREE_WORDS.read(str(_readable(rate))))
    return LEAST_RATE <= read <= FULL_RATE


def allowed(rate: Decimal) -> bool:
    """Whether the game accepts this fuel rate on at least one arithmetic."""
    return any(accepts(arithmetic, rate) for arithmetic in Arithmetic)


def as_typed(arithmetic: Arithmetic, rate: Decimal) -> Decimal:
    """Return the nearest rate that the game can read and will accept, on this arithmetic."""
    if not accepts(arithmetic, rate):
        return Decimal(LEAST_RATE if rate < 100 else FULL_RATE)
    return _readable(rate) if arithmetic is Arithmetic.PDP8 else rate


def _readable(rate: Decimal) -> Decimal:
    """Round a rate until it has few enough digits for the PDP-8 to read."""
    places = 10
    shorter = rate
    while Numeral.parse(str(shorter)).digits > LARGEST_DIGITS:
        places -= 1
        shorter = round(rate, places)
    return shorter
