"""Finding a rate to its last digit, by flying it on the flight's own model.

A turn on the PDP-8's arithmetic takes forty times as long as one on doubles. So these searches
start from a guess, and yield after every turn.
"""

from collections.abc import Callable
from decimal import Decimal

from lander.jobs import Steps
from lander.lunar.flight.flight import Flight
from lander.lunar.flight.models import Model
from lander.lunar.flight.typed_rates import accepts
from lander.lunar.reference.craft import FULL_RATE, LEAST_RATE


def fly_on(flight: Flight, *rates: Decimal | int) -> Steps[Flight]:
    """Do what `Flight.then` does, a turn at a time."""
    for rate in rates:
        flight = flight.then(Decimal(rate))
        yield
    return flight


class Throttle:
    """The rates from 8 to 200, numbered in notches of the last decimal that is worth typing."""

    def __init__(self, model: Model) -> None:
        self._arithmetic = model.arithmetic
        self._per_pound: int = 10**model.decimals
        self._lowest, self._highest = LEAST_RATE * self._per_pound, FULL_RATE * self._per_pound

    def rate(self, notch: int) -> Decimal:
        rate = Decimal(notch) / self._per_pound
        return rate if accepts(self._arithmetic, rate) else round(rate, 0)

    def notch(self, rate: float) -> int:
        return round(rate * self._per_pound)

    def around(self, notch: int, below: int, above: int) -> range:
        """Return this notch with its neighbours, from the lowest up."""
        return range(max(notch - below, self._lowest), min(notch + above, self._highest) + 1)

    def least(self, enough: Callable[[int], Steps[bool]], guess: float) -> Steps[int]:
        """Find the least notch that is enough, or else the highest.

        It strides away from the guess until it has passed the answer, and then halves the gap.
        """
        low = high = self.notch(guess)
        stride = max(self._per_pound // 100_000, 1)
        if (yield from enough(high)):
            while True:
                low = max(high - stride, self._lowest - 1)
                if low < self._lowest or not (yield from enough(low)):
                    break
                high, stride = low, 2 * stride
        else:
            while low < self._highest:
                high = min(low + stride, self._highest)
                if (yield from enough(high)):
                    break
                low, stride = high, 2 * stride
        while high - low > 1:
            middle = (low + high + 1) // 2
            if (yield from enough(middle)):
                high = middle
            else:
                low = middle
        return high
