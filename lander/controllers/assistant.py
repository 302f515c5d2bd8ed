"""What both games' helpers share: a hint when asked, and an autopilot that lets go at a touch."""

from collections.abc import Callable
from typing import Any

from lander import LanderError
from lander.host.pacing import Clock
from lander.terminals.background import Answer, Errand


class Helper:
    def __init__(self, clock: Clock) -> None:
        self._clock, self._next_move = clock, 0.0
        self.autopilot = self._hint_wanted = self._errand_lasts = False
        self._errand: Errand[Any] | None = None
        self.words = ""
        """The advice that holds now, if any."""

    @property
    def thinking(self) -> bool:
        return self._errand is not None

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
            self._errand = None

    def tend(self) -> None:
        """Call this often, for as long as it is busy."""
        if errand := self._errand:
            if errand.done:
                self._errand = None
                try:
                    errand.finish()
                except LanderError as error:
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
        self._errand, self._errand_lasts = Errand(work, then), lasting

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
