"""Slow work, done a slice at a time so that a view stays lively with no thread.

The work is a generator. It yields wherever it can bear to be paused, and returns its answer:

    def total(numbers: list[int]) -> Steps[int]:
        result = 0
        for number in numbers:
            result += slow(number)
            yield
        return result

A command calls `finish(total(...))`. A controller makes a `Job` of it, and polls that.
"""

from collections.abc import Generator
from typing import Generic, TypeVar

from lander.host.pacing import Clock

# One call of `poll` ends at whichever of these comes first.
SLICE_SECONDS, SLICE_STEPS = 0.02, 200

Answer = TypeVar("Answer")
Steps = Generator[None, None, Answer]


class Job(Generic[Answer]):
    """Work that is under way. To cancel it, drop it."""

    def __init__(self, steps: Steps[Answer], clock: Clock) -> None:
        self._steps, self._clock = steps, clock
        self.done = False
        self.answer: Answer | None = None

    def poll(self) -> None:
        """Do one more slice of the work, if any is left. An error in the work ends the job."""
        if self.done:
            return
        deadline = self._clock() + SLICE_SECONDS
        try:
            for _ in range(SLICE_STEPS):
                next(self._steps)
                if self._clock() >= deadline:
                    return
        except StopIteration as end:
            self.done, self.answer = True, end.value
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
