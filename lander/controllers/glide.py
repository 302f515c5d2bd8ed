"""A game moves a turn at a time, and its picture follows smoothly."""

from lander.jobs import Clock

GLIDE_SECONDS = 0.7


class Glide:
    """The moment of a flight that the picture shows.

    However far behind the game it is, it catches up in GLIDE_SECONDS, so it delays nobody.
    """

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.shown = self._start = self._goal = self._started_at = 0.0

    @property
    def moving(self) -> bool:
        return self.shown != self._goal

    def arrive(self) -> None:
        """Catch up at once, for a viewer who wants less motion."""
        self.shown = self._start = self._goal

    def move_toward(self, goal: float) -> None:
        now = self._clock()
        share = (now - self._started_at) / GLIDE_SECONDS
        self.shown = self._goal if share >= 1 else self._start + (self._goal - self._start) * share
        if goal != self._goal:
            self.shown = min(self.shown, goal)  # The picture never runs backwards; it jumps.
            self._start, self._goal, self._started_at = self.shown, goal, now
