"""What lies between a printing machine and any terminal: the console, a serial line or the TUI."""

import time
from collections.abc import Callable

from emulators.focal.errors import ERROR_REPORT, meaning_of
from emulators.machine import CTRL_C, Machine, State
from lander.host.keyboard import Keyboard
from lander.host.pacing import Pace

WORK = 20
SLICE_SECONDS = 0.01
# A machine is held while this much waits to be printed. FOCAL's own buffer holds sixteen.
PACED_BACKLOG, UNPACED_BACKLOG = 16, 4096


class Link:
    def __init__(
        self,
        machine: Machine,
        keyboard: Keyboard,
        *,
        pace: Pace | None = None,
        raw: bool = False,
        end_at_prompt: bool = False,
        encode: Callable[[str], str] = str,
    ) -> None:
        """`encode` adds whatever else the terminal needs, which takes time on the line too."""
        self.machine, self.keyboard, self.pace = machine, keyboard, pace
        self._explain_errors, self._end_at_prompt = not raw, end_at_prompt
        self._hide_prompt = end_at_prompt and not raw
        self._encode = encode
        self._backlog = self._end_of_line = ""
        self.error: str | None = None
        """The last error that FOCAL reported."""

    @property
    def idle(self) -> bool:
        """Nothing more will happen until there is a key."""
        state = self.machine.state
        return not (self._backlog or state.busy or (self.keyboard and self._takes_keys))

    @property
    def ended(self) -> bool:
        return self.idle and not self._takes_keys

    @property
    def _takes_keys(self) -> bool:
        state = self.machine.state
        return state.takes_keys and not (self._end_at_prompt and state is State.COMMAND)

    def type(self, keys: str) -> None:
        """Keys from a person, whose Ctrl-C does not wait its turn."""
        _, interrupted, later = keys.rpartition(CTRL_C)
        if interrupted:
            self.machine.take_output()
            self._backlog = ""
            self.keyboard.interrupt()
        self.keyboard.add(later)

    def print(self, text: str) -> None:
        self._backlog += self._encode(text)

    def advance(self) -> str:
        """Work for a moment, and return what the terminal should print now."""
        deadline = time.monotonic() + SLICE_SECONDS
        while not self._held() and time.monotonic() < deadline:
            if self._takes_keys:
                self.keyboard.type_next()
            if not self.machine.state.busy:
                break
            self.machine.run(WORK)
            self._collect(self.keyboard.as_shown(self.machine.take_output()))
        count = self.pace.take(self._printable()) if self.pace else self._printable()
        due, self._backlog = self._backlog[:count], self._backlog[count:]
        return due

    def delay(self) -> float | None:
        """How long until `advance` has more to do; None if that needs a key."""
        if self.idle:
            return None
        if not self.pace:
            return 0
        waits = [self.pace.until_next()] if self._printable() else []
        if not self._backlog_full(self.pace) and (self.machine.state.busy or not waits):
            waits.append(self.pace.machine_ahead(self.machine.seconds))
        return min(waits)

    def _held(self) -> bool:
        if not self.pace:
            return len(self._backlog) >= UNPACED_BACKLOG
        ahead = self.pace.machine_ahead(self.machine.seconds)
        return self._backlog_full(self.pace) or ahead > 0

    def _backlog_full(self, pace: Pace) -> bool:
        return len(self._backlog) >= PACED_BACKLOG + pace.burst

    def _printable(self) -> int:
        """All the backlog, but for an asterisk that may yet turn out to be the closing prompt."""
        undecided = self._hide_prompt and self.machine.state.busy and self._backlog.endswith("*")
        return len(self._backlog) - undecided

    def _collect(self, output: str) -> None:
        *whole_lines, rest = output.split("\n")
        for line in whole_lines:
            self.print(line + "\n")
            if error := ERROR_REPORT.search(f"{self._end_of_line}{line}\n"):
                self.error = error["report"].strip()
                if self._explain_errors:
                    self.print(meaning_of(error["number"]) + "\r\n")
            self._end_of_line = ""
        self.print(rest)
        self._end_of_line = (self._end_of_line + rest)[-20:]
        if self._hide_prompt and self.machine.state is State.COMMAND:
            self._backlog = self._backlog.removesuffix("*")
