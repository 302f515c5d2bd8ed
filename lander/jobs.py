"""Slow work, done a slice at a time so that a view keeps responding with no thread.

The work is a generator. It yields wherever it may be paused, and returns its answer:

    def total(numbers: list[int]) -> Steps[int]:
        result = 0
        for number in numbers:
            result += slow(number)
            yield
        return result

A command calls `finish(total(...))`. A controller makes a `Job` of it, and polls that.
"""

from collections.abc import Callable, Generator
from typing import TypeVar

# One call of `poll` ends after this many seconds or steps, whichever comes first.
SLICE_SECONDS, SLICE_STEPS = 0.02, 200

Clock = Callable[[], float]
Answer = TypeVar("Answer")
Steps = Generator[None, None, Answer]
TimedSteps = Generator[float | None, None, None]
"""These steps may yield a number of seconds, to pause the job for that long."""


class Job:
    """Work that is under way. To cancel it, drop it."""

    def __init__(self, steps: TimedSteps, clock: Clock) -> None:
        self._steps, self._clock = steps, clock
        self._resume_at = clock()
        self.done = False

    def poll(self) -> None:
        """Do one more slice of the work, if any is left. An error in the work ends the job."""
        if self.done or self._clock() < self._resume_at:
            return
        deadline = self._clock() + SLICE_SECONDS
        try:
            for _ in range(SLICE_STEPS):
                if (pause := next(self._steps)) is not None:
                    self._resume_at = self._clock() + pause
                    return
                if self._clock() >= deadline:
                    return
        except StopIteration:
            self.done = True
        except Exception:
            self.done = True
            raise


def finish(steps: Steps[Answer]) -> Answer:
    """Do all of the work now, and return its answer."""
    try:
        while True:
            next(steps)
    except StopIteration as end:
        answer: Answer = end.value
        return answer
