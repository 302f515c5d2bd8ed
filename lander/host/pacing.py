"""Time, which the machines know nothing of."""

import math
import time
from collections.abc import Callable

Clock = Callable[[], float]


def character_seconds(baud: int, stop_bits: int | None = None) -> float:
    """A start bit, eight data bits, and the stop bits: of which a 110 baud teletype needs two."""
    return (9 + (stop_bits or (2 if baud <= 110 else 1))) / baud


class Pace:
    """Lets characters go at a line's speed, and only just ahead of it.

    Anything further ahead would wait in the system's buffers, where Ctrl-C and XOFF cannot stop it.
    """

    def __init__(self, seconds_each: float, lead: float = 0.005, clock: Clock = time.monotonic):
        """`lead` is how late the host may be, in seconds, without leaving the line idle."""
        self._seconds_each = seconds_each
        self._lead = lead + seconds_each
        self.burst = math.ceil(self._lead / seconds_each)
        """The most characters that ever go at once."""
        self._clock = clock
        self._line_free_at = -math.inf
        self._machine_epoch = -math.inf

    def take(self, wanted: int) -> int:
        """How many of the characters may go now."""
        now = self._clock()
        start = max(self._line_free_at, now)
        allowed = math.ceil((now + self._lead - start) / self._seconds_each)
        count = max(0, min(wanted, allowed))
        self._line_free_at = start + count * self._seconds_each
        return count

    def until_next(self) -> float:
        return max(0, self._line_free_at - self._lead - self._clock())

    def machine_ahead(self, machine_seconds: float) -> float:
        """How long to hold back a machine that has run faster than the real one."""
        now = self._clock()
        # Time that the machine spent waiting, or lost to a slow host, is not made up afterwards.
        self._machine_epoch = max(self._machine_epoch, now - machine_seconds - self._lead)
        return max(0, self._machine_epoch + machine_seconds - now)
