"""Following the program in a FOCAL host as it is typed."""

import time
from collections.abc import Callable
from math import inf

from emulators.machine import State
from lander.focal.hosting import PROMPT, FocalHost
from lander.host.terminal import Terminal
from lander.jobs import Clock

PASTE_REPORT_SECONDS = 1


class ProgramWatcher:
    """Reads the stored program at each * prompt, and reports it if it has changed."""

    def __init__(
        self,
        host: FocalHost,
        report: Callable[[dict[int, str]], None],
        clock: Clock = time.monotonic,
    ) -> None:
        self._host, self._report, self._clock = host, report, clock
        self._printer = host.attach(Terminal(raw=True))
        self._program: dict[int, str] | None = None
        self._unreported: dict[int, str] | None = None
        self._reported_at = -inf
        self._earlier_on_wait, host.on_wait = host.on_wait, self._on_wait

    def poll(self) -> None:
        """Report the program as it was at the last prompt. Call this after each `advance`."""
        self._read_at_prompt()
        if self._unreported is None:
            return
        # Writing the whole program after each line of a long paste would take minutes.
        keys_wait = any(terminal.keyboard for terminal in self._host.terminals)
        pasting = keys_wait and self._host.machine.state is State.COMMAND
        if not pasting or self._clock() >= self._reported_at + PASTE_REPORT_SECONDS:
            program, self._unreported = self._unreported, None
            self._report(program)
            self._reported_at = self._clock()

    def _on_wait(self) -> None:
        self._earlier_on_wait()
        self._read_at_prompt()

    def _read_at_prompt(self) -> None:
        if not self._printer.take().endswith(PROMPT):
            return
        program = self._host.machine.program()
        if program != self._program:
            self._program, self._unreported = program, program or None
            # An erasure is reported at once, since a new line could hide it before the next poll.
            if not program:
                self._report(program)
