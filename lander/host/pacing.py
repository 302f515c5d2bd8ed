"""Keeping lines and machines to their real speeds. The machines know nothing of our clock."""

import math
import time

from lander.jobs import Clock

CATCH_UP_SECONDS = 0.1  # A machine that has fallen behind may make up this much, and no more.


def character_seconds(baud: int, stop_bits: int | None = None) -> float:
    """Return the time to send a start bit, eight data bits and the stop bits.

    Unless `stop_bits` is given, there are two at 110 baud or less, as on a Teletype, and else one.
    """
    return (9 + (stop_bits or (2 if baud <= 110 else 1))) / baud


class LinePace:
    """Lets characters go at a line's speed, and only just ahead of it.

    Anything further ahead would wait in the system's buffers, where Ctrl-C and XOFF cannot stop it.
    """

    def __init__(self, seconds_each: float, lead: float = 0.005, clock: Clock = time.monotonic):
        """`lead` is how late the host may be, in seconds, without leaving the line idle."""
        self._seconds_each = seconds_each
        self._lead = lead + seconds_each
        self.burst = math.ceil(self._lead / seconds_each)
        """No more characters than this ever go at once."""
        self._clock = clock
        self._line_free_at = -math.inf

    def take(self, wanted: int) -> int:
        """Return how many of the wanted characters may go now, and count them as sent."""
        now = self._clock()
        start = max(self._line_free_at, now)
        allowed = math.ceil((now + self._lead - start) / self._seconds_each)
        count = max(0, min(wanted, allowed))
        self._line_free_at = start + count * self._seconds_each
        return count

    def until_next(self) -> float:
        """Return the seconds until another character may go."""
        return max(0, self._line_free_at - self._lead - self._clock())


class MachinePace:
    """Holds a machine's own clock to ours, or to a multiple of it."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.set_to(0)

    def set_to(self, machine_seconds: float) -> None:
        self._allowed, self._asked_at = machine_seconds, self._clock()

    def allowed(self, machine_seconds: float, speed: float) -> float:
        """Return how far the machine's clock may have got by now."""
        now = self._clock()
        earned = self._allowed + (now - self._asked_at) * speed
        # A machine overshoots by only an instruction or so. If it is further ahead, it was run by
        # hand, and need not wait for our clock to catch up.
        earned = max(earned, machine_seconds - 1e-4)
        self._allowed = min(earned, machine_seconds + CATCH_UP_SECONDS * speed)
        self._asked_at = now
        return self._allowed
