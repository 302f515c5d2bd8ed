"""How an unattended exhibit tells that its visitor has left."""

from lander.jobs import Clock


class IdleTimer:
    """Runs out once, when there has been no activity for some seconds."""

    def __init__(self, seconds: float, clock: Clock) -> None:
        self._seconds, self._clock = seconds, clock
        self.note_activity()

    def note_activity(self) -> None:
        self._last_activity, self.idle = self._clock(), False

    def just_ran_out(self) -> bool:
        if self.idle or self._clock() - self._last_activity < self._seconds:
            return False
        self.idle = True
        return True
