"""This terminal, or a pair of pipes, as a terminal of the host."""

import os
import queue
import re
import select
import sys
import time
from collections.abc import Callable
from contextlib import suppress

from emulators.machine import CTRL_C, State
from lander import LanderError
from lander.host.hosting import AnyHost
from lander.host.terminal import Terminal
from lander.terminals import standard_input, terminal_mode

CTRL_D = "\x04"
# Keys that were typed just before the key that leaves are given this long to go in.
LAST_KEYS_SECONDS = 0.3
LONGEST_REST = 0.5
LONGEST_BURST = 1000  # Keys that never stop coming must not keep the machine from its work.
STALL_SECONDS = 1
_UNPRINTABLE = re.compile(r"[^ -~\a\b\t\r\n]")


class StandardStreams:
    """Runs a host with standard input as its keyboard, and standard output as its printer."""

    def __init__(self, host: AnyHost, terminal: Terminal) -> None:
        self._host, self._terminal = host, terminal
        self.poll: Callable[[], None] = lambda: None
        """This is called after each slice of work, and at least twice a second."""
        self.leaves: Callable[[str], bool] = lambda key: key == CTRL_D
        """This is given each key from a person, and says whether it ends the run."""
        self.resume: Callable[[Callable[[], str] | None], bool] = lambda read_keys: False
        """If this is set, it is called to restart a machine that has ended. It may read keys."""
        self._held_return = ""
        self._line_open = self._has_refused = False

    def run(
        self, *, pass_ctrl_c: bool = True, pass_xoff: bool = False, stays: bool = False
    ) -> bool:
        """Run until the input ends or, unless it `stays`, until the machine has ended.

        Return whether the user chose to leave.
        """
        try:
            if standard_input.is_terminal():
                with terminal_mode.unbuffered(pass_ctrl_c, pass_xoff):
                    keys = standard_input.keystrokes(self._terminal.raw)
                    return self._run_at_terminal(keys, stays, pass_ctrl_c)
            self._terminal.tell = self._tell_of_refusal
            self._run_from_pipe(standard_input.piped(self._terminal.raw))
            if self._has_refused:
                raise LanderError("some of the input was not entered")
            return False
        finally:
            with suppress(OSError):
                if self._line_open and _output_is_read():
                    self._print("\n")

    def make_room(self) -> None:
        """End any open line on a screen, so that a notice does not run on from it."""
        if self._line_open and sys.stdout.isatty():
            self._print("\n")

    def _tell_of_refusal(self, words: str) -> None:
        self._has_refused = True
        self._print(self._terminal.take())
        self.make_room()
        sys.stderr.write(f"{words}\n")

    def _work(self) -> None:
        self._host.advance()
        self.poll()
        self._print(self._terminal.take())

    def _rest_seconds(self) -> float:
        delay = self._host.delay()
        return LONGEST_REST if delay is None else delay

    def _run_at_terminal(self, keys: "queue.Queue[str]", stays: bool, pass_ctrl_c: bool) -> bool:
        leaving = False
        while not leaving:
            self._work()
            if self._host.ended and not stays and not self.resume(keys.get):
                return False
            with suppress(queue.Empty):
                typed = _next_burst(keys, self._rest_seconds())
                if CTRL_C in typed and not pass_ctrl_c:  # Windows sends a key, and not a signal.
                    raise KeyboardInterrupt
                end = next((at for at, key in enumerate(typed) if self.leaves(key)), None)
                self._terminal.type(typed[:end])
                leaving = end is not None or not typed  # No key at all means a hang-up.
        self._take_last_keys()
        return True

    def _take_last_keys(self) -> None:
        """Give the keys typed just before leaving a moment to go in, and a long paste longer."""
        keyboard = self._terminal.keyboard
        deadline = time.monotonic() + LAST_KEYS_SECONDS
        while not self._host.idle and time.monotonic() < deadline:
            waiting = len(keyboard)
            self._work()
            if len(keyboard) < waiting and not self._terminal.pace:
                deadline = time.monotonic() + LAST_KEYS_SECONDS

    def _run_from_pipe(self, keys: "queue.Queue[str]") -> None:
        host, terminal, pipe_is_open = self._host, self._terminal, True
        while True:
            self._work()
            awaits_key = host.machine.state is State.COUNTING
            if host.ended and not self.resume(None):
                return
            if not pipe_is_open and (host.idle or awaits_key):
                return
            if pipe_is_open and not terminal.keyboard and (host.takes_keys or not keys.empty()):
                with suppress(queue.Empty):
                    typed = keys.get(timeout=self._rest_seconds())
                    terminal.feed(typed)
                    pipe_is_open = bool(typed)
            elif delay := host.delay():
                time.sleep(delay)

    def _print(self, text: str) -> None:
        """Print byte for byte if raw, and otherwise as plain text with this system's line ends."""
        if not self._terminal.raw:
            text = self._held_return + _UNPRINTABLE.sub("", text)
            self._held_return = "\r" if text.endswith("\r") else ""  # A line feed may follow.
            text = re.sub(r"\r*\n", os.linesep, text.rstrip("\r"))
        if text:
            # This avoids Python's buffer, whose flush at exit would hang if nobody is reading.
            data = text.encode("latin-1")
            while data:
                data = data[os.write(sys.stdout.fileno(), data) :]
            self._line_open = not self._terminal.raw and not text.endswith("\n")


def _next_burst(keys: "queue.Queue[str]", timeout: float) -> str:
    """Return the keys that have come, up to any Ctrl-C. A paste may arrive in many pieces."""
    burst = keys.get(timeout=timeout)
    while CTRL_C not in burst and len(burst) < LONGEST_BURST and not keys.empty():
        if not (more := keys.get()):
            keys.put(more)  # The hang-up is left for the next call.
            break
        burst += more
    return burst


def _output_is_read() -> bool:
    """Whether standard output has room. A stalled pipe must not hold up the last save."""
    return sys.platform == "win32" or bool(select.select([], [sys.stdout], [], STALL_SECONDS)[1])
