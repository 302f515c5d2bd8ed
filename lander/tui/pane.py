"""What both machines' panes have: a clock that stops when idle, and a solver's help."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from textual.binding import Binding
from textual.containers import Container
from textual.widgets import Static
from textual.worker import WorkerCancelled, get_current_worker

from lander import LanderError

TICK_SECONDS = 1 / 30
Answer = TypeVar("Answer")


class Exhibit(Container, can_focus=True, can_focus_children=False):
    BINDINGS = [Binding("f2", "hint", "Hint"), Binding("f3", "autopilot", "Autopilot")]
    INVITATION = ""

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self.caption = Static(self.INVITATION, markup=False, classes="caption")
        self.autopilot = False
        self._hint_wanted = self._thinking = False

    def on_mount(self) -> None:
        self._clock = self.set_interval(TICK_SECONDS, self._tick)

    @property
    def at_rest(self) -> bool:
        return not (self.machine_busy or self._thinking or self._hint_wanted or self.autopilot)

    @property
    def machine_busy(self) -> bool:
        raise NotImplementedError

    def run_machine(self) -> None:
        raise NotImplementedError

    def help_the_pilot(self) -> None:
        """Give a hint, or make the autopilot's next move. The machine is waiting for a key."""
        raise NotImplementedError

    def action_hint(self) -> None:
        self._hint_wanted = True
        self._clock.resume()

    def action_autopilot(self) -> None:
        engage = not self.autopilot
        self.take_over()
        self.autopilot = engage

    def take_over(self) -> None:
        """The user has acted, so the autopilot lets go and any advice is out of date."""
        if not self.at_rest:
            self.workers.cancel_group(self, "solver")
        self.autopilot = self._hint_wanted = self._thinking = False
        self.say(self.INVITATION)
        self._clock.resume()

    def say(self, text: str) -> None:
        if text != self.caption.content:
            self.caption.update(text)

    def think(
        self, solve: Callable[[Callable[[], None]], Answer], then: Callable[[Answer], None]
    ) -> None:
        """Solve on a thread. The solver is given a function to call often, which may stop it."""

        def work() -> None:
            worker = get_current_worker()

            def check() -> None:
                if worker.is_cancelled:
                    raise WorkerCancelled

            def finish(act: Callable[[], None]) -> None:
                if not worker.is_cancelled:
                    self._thinking = False
                    act()

            try:
                self.call_later(finish, partial(then, solve(check)))
            except LanderError as error:
                self.call_later(finish, partial(self._give_up, str(error)))
            except WorkerCancelled:
                return

        self._thinking = True
        self.run_worker(work, group="solver", thread=True)

    def _give_up(self, reason: str) -> None:
        self.autopilot = False
        self.say(reason)

    def _tick(self) -> None:
        self.run_machine()
        if self.at_rest:
            self._clock.pause()
        elif not (self.machine_busy or self._thinking):
            self._hint_wanted = False
            self.help_the_pilot()
