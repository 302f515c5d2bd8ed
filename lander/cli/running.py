"""Running a FOCAL host for `play` and `focal`: at this terminal, through pipes, or on a port."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from emulators.focal.errors import Code
from emulators.machine import State
from lander import LanderError
from lander.cli.machine_options import Wiring
from lander.cli.options import notice
from lander.focal.hosting import FocalHost
from lander.host.pacing import LinePace
from lander.host.terminal import Terminal
from lander.terminals import standard_input
from lander.terminals.console import StandardStreams

if TYPE_CHECKING:
    from lander.focal.autosave import ProgramAutosave
    from lander.terminals.monitor import Monitor


class Runner:
    def __init__(
        self, host: FocalHost, wiring: Wiring, *, raw: bool = False, exhibit: bool = False
    ) -> None:
        self._host, self._exhibit = host, exhibit
        self.line = wiring.serial_line(raw=raw, may_be_absent=exhibit)
        self._driver: StandardStreams | Monitor
        if self.line:
            from lander.terminals import monitor

            self.terminal = host.attach(self.line.terminal)
            self._driver = monitor.Monitor(host, self.line)
        else:
            pace = LinePace(wiring.print_seconds) if wiring.print_seconds else None
            self.terminal = host.attach(Terminal(raw=raw, pace=pace))
            self._driver = StandardStreams(host, self.terminal)
        self.has_a_person = bool(self.line) or standard_input.is_terminal()

    def run(self, listing_name: str | None, tend: Callable[[], None] = lambda: None) -> None:
        """If a listing is named, an error in it is a failure."""
        driver = self._driver
        driver.tend = tend
        if not isinstance(driver, StandardStreams):
            driver.run()
        elif self._exhibit:
            from lander.controllers.idle_timer import StaffExit

            driver.leaves = StaffExit()
            driver.run(pass_xoff=True, stays=True)
        elif not driver.run():
            self._check_ending(listing_name)

    @contextmanager
    def keeping(
        self, keeper: Callable[[], "ProgramAutosave"], save: Path | None = None
    ) -> Iterator[None]:
        """However the run ends, a program that someone typed is kept."""
        try:
            yield
        finally:
            try:
                if save:
                    said = keeper().save(self._host.machine.program(), str(save))
                    with suppress(OSError):  # the terminal may have gone
                        notice(said)
            finally:
                if self.has_a_person and not self._exhibit:
                    said_where = keeper().close_on_leaving(self._host.machine.program())
                    with suppress(OSError):
                        notice(said_where)

    def _check_ending(self, listing_name: str | None) -> None:
        state, error = self._host.machine.state, self._host.error
        if state is State.HALTED:
            raise LanderError("the PDP-8 halted")
        if state is not State.COMMAND:
            wanted = (
                "ASK was waiting for an answer" if state is State.NUMBER else "MODIFY was at work"
            )
            raise LanderError(f"the input ended while {wanted}")
        if listing_name and error:
            if error.startswith(f"?{Code.STOPPED.number}"):
                raise SystemExit(1)
            raise LanderError(f"{listing_name} stopped with {error}")
