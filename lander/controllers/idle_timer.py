"""What an unattended exhibit needs to know: when its visitor has left, and who may close it."""

from lander.host.pacing import Clock

STAFF_SEQUENCE = "\x18quit\r"  # Ctrl-X, then quit, then Return


class StaffExit:
    """Call it with each key. It says when they have spelled the sequence."""

    def __init__(self) -> None:
        self._last_keys = ""

    def __call__(self, key: str) -> bool:
        self._last_keys = (self._last_keys + key.lower())[-len(STAFF_SEQUENCE) :]
        return self._last_keys == STAFF_SEQUENCE


class Visits:
    def __init__(self, idle_seconds: float, clock: Clock) -> None:
        self._idle_seconds, self._clock = idle_seconds, clock
        self._last_sign = clock()
        self.someone_is_here = True

    def note_activity(self) -> None:
        self._last_sign, self.someone_is_here = self._clock(), True

    def just_ended(self) -> bool:
        ended = self.someone_is_here and self._clock() - self._last_sign >= self._idle_seconds
        self.someone_is_here &= not ended
        return ended
