"""Downloading the originals while the game goes on."""

from collections.abc import Callable

from lander import LanderError
from lander.controllers.messages import Message, from_error
from lander.jobs import Clock, Job, TimedSteps


class Fetcher:
    """Runs a view's download a slice at a time, and one at a time."""

    def __init__(self, fetch: Callable[[], TimedSteps], clock: Clock) -> None:
        self._fetch, self._clock = fetch, clock
        self._job: Job | None = None

    @property
    def busy(self) -> bool:
        return bool(self._job and not self._job.done)

    def start(self) -> None:
        if not self.busy:
            self._job = Job(self._fetch(), self._clock)

    def poll(self, on_arrival: Callable[[], Message]) -> Message:
        """Do a slice of the download. When it ends, return what there is to say of it."""
        if not self._job or self._job.done:
            return ()
        try:
            self._job.poll()
            return on_arrival() if self._job.done else ()
        except LanderError as error:
            return (*from_error(error), " The game goes on.")
