"""This terminal, or a pair of pipes, as a terminal of the host."""

import os
import queue
import re
import sys
import time
from collections.abc import Callable
from contextlib import suppress

from emulators.machine import State
from lander.host.hosting import AnyHost
from lander.host.terminal import Terminal
from lander.terminals import standard_input

CTRL_D = "\x04"
LAST_KEYS_SECONDS = 0.3  # allowed for keys that came just ahead of the one that leaves
LONGEST_REST = 0.5
_UNPRINTABLE = re.compile(r"[^ -~\a\b\t\r\n]")


class StandardStreams:
    def __init__(self, host: AnyHost, terminal: Terminal) -> None:
        self._host, self._terminal = host, terminal
        self.tend: Callable[[], None] = lambda: None
        """Called after each spell of work, and at least twice a second."""
        self.leaves: Callable[[str], bool] = lambda key: key == CTRL_D
        """Given each key from a person."""
        self._held_return = ""
        self._line_open = False

    def run(
        self, *, pass_ctrl_c: bool = True, pass_xoff: bool = False, stays: bool = False
    ) -> bool:
        """Run until the input ends, or the machine unless it `stays`.

        Returns whether the user chose to leave.
        """
        try:
            if standard_input.is_terminal():
                with standard_input.unbuffered(pass_ctrl_c, pass_xoff):
                    return self._run_at_terminal(standard_input.keystrokes(), stays)
            self._run_from_pipe(standard_input.piped(self._terminal.raw))
            return False
        finally:
            if self._line_open:
                with suppress(OSError):
                    self._print("\n")

    def _work(self) -> None:
        self._host.advance()
        self.tend()
        self._print(self._terminal.take())

    def _rest(self) -> float:
        delay = self._host.delay()
        return LONGEST_REST if delay is None else delay

    def _run_at_terminal(self, keys: "queue.Queue[str]", stays: bool) -> bool:
        leaving = False
        while not leaving:
            self._work()
            if self._host.ended and not stays:
                return False
            with suppress(queue.Empty):
                typed = keys.get(timeout=self._rest())
                end = next((at for at, key in enumerate(typed) if self.leaves(key)), None)
                self._terminal.type(typed[:end])
                leaving = end is not None or not typed  # nothing at all: the terminal has gone
        deadline = time.monotonic() + LAST_KEYS_SECONDS
        while not self._host.idle and time.monotonic() < deadline:
            self._work()
        return True

    def _run_from_pipe(self, keys: "queue.Queue[str]") -> None:
        host, terminal, more = self._host, self._terminal, True
        while True:
            self._work()
            in_vain = host.machine.state is State.COUNTING and not terminal.keyboard
            if host.ended or (not more and (host.idle or in_vain)):
                return
            if more and not terminal.keyboard and host.takes_keys:
                with suppress(queue.Empty):
                    terminal.feed(typed := keys.get(timeout=self._rest()))
                    more = bool(typed)
            elif delay := host.delay():
                time.sleep(delay)

    def _print(self, text: str) -> None:
        """Byte for byte if raw. Otherwise as plain text, with this system's line ends."""
        if not self._terminal.raw:
            text = self._held_return + _UNPRINTABLE.sub("", text)
            self._held_return = "\r" if text.endswith("\r") else ""  # a line feed may follow
            text = re.sub(r"\r*\n", os.linesep, text.rstrip("\r"))
            self._line_open = not text.endswith("\n") if text else self._line_open
        if text:
            sys.stdout.buffer.write(text.encode("ascii"))
            sys.stdout.buffer.flush()
