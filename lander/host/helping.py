"""What both games' helpers share: a hint when asked, and an autopilot that lets go at a touch."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Generic, TypeVar

from lander import LanderError
from lander.host.pacing import Clock

Answer = TypeVar("Answer")


class Errand(Generic[Answer]):
    """Slow work on a thread of its own, which never holds up the end of the program."""

    def __init__(self, work: Callable[[], Answer], then: Callable[[Answer], None]) -> None:
        self._result: Future[Answer] = Future()
        self._then = then
        threading.Thread(target=self._run, args=[work], daemon=True).start()

    def _run(self, work: Callable[[], Answer]) -> None:
        try:
            self._result.set_result(work())
        except Exception as error:  # it is raised again on the thread that asked
            self._result.set_exception(error)

    @property
    def done(self) -> bool:
        return self._result.done()

    def finish(self) -> None:
        self._then(self._result.result())


class Helper:
    def __init__(self, clock: Clock) -> None:
        self._clock, self._next_move = clock, 0.0
        self.autopilot = self._hint_wanted = self._errand_lasts = False
        self._finish_errand: Callable[[], bool] | None = None
        self.words = ""
        """The advice that holds now, if any."""

    @property
    def thinking(self) -> bool:
        return self._finish_errand is not None

    @property
    def busy(self) -> bool:
        return self.autopilot or self._hint_wanted or self.thinking

    def want_hint(self) -> None:
        self.let_go()
        self._hint_wanted = True

    def engage(self) -> None:
        self.let_go()
        self.autopilot = True

    def let_go(self) -> None:
        """The user has acted, so the autopilot stops, and any advice is out of date."""
        self.autopilot = self._hint_wanted = False
        self.words = ""
        if not self._errand_lasts:
            self._finish_errand = None

    def tend(self) -> None:
        """Call this often, for as long as it is busy."""
        if self._finish_errand:
            try:
                self._finish_errand = None if self._finish_errand() else self._finish_errand
            except LanderError as error:
                self._finish_errand = None
                self.give_up(str(error))
        elif self._ready and self._hint_wanted:
            self._hint_wanted = False
            self._give_hint()
        elif self._ready and self.autopilot and self._clock() >= self._next_move:
            self._fly()

    def think(
        self, work: Callable[[], Answer], then: Callable[[Answer], None], lasting: bool = False
    ) -> None:
        """Unless it is `lasting`, the answer is dropped if the user acts first."""
        errand = Errand(work, then)

        def finish() -> bool:
            if done := errand.done:
                errand.finish()
            return done

        self._finish_errand, self._errand_lasts = finish, lasting

    def pause(self, seconds: float) -> None:
        self._next_move = self._clock() + seconds

    def give_up(self, reason: str) -> None:
        self.let_go()
        self.words = reason

    @property
    def _ready(self) -> bool:
        """Whether the machine waits for a key."""
        raise NotImplementedError

    def _give_hint(self) -> None:
        raise NotImplementedError

    def _fly(self) -> None:
        """Make the autopilot's next move."""
        raise NotImplementedError
