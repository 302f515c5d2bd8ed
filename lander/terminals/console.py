"""This terminal, or a pair of pipes, as the teletype."""

import os
import queue
import re
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from lander.host.hosting import Link
from lander.host.keyboard import lines_as_keys

CTRL_D = "\x04"
LAST_KEYS_SECONDS = 0.3  # allowed for keys that came just ahead of Ctrl-D
_UNPRINTABLE = re.compile(r"[^ -~\a\b\t\r\n]")


def run_console(link: Link, *, raw: bool = False, pass_ctrl_c: bool = True) -> bool:
    """Run until the machine or the input ends. Returns whether the user left with Ctrl-D."""
    screen = RawScreen() if raw else Screen()
    try:
        if os.isatty(0):
            with _unbuffered_keys(pass_ctrl_c):
                return _run_at_terminal(link, screen)
        _run_from_pipe(link, screen, _read_ahead(_chunks() if raw else _piped_lines()))
        return False
    finally:
        screen.close()


def _run_at_terminal(link: Link, screen: "RawScreen") -> bool:
    keys = _read_ahead(_keystrokes())
    while True:
        screen.print(link.advance())
        if link.ended:
            return False
        with suppress(queue.Empty):
            typed, leaving, _ = (keys.get(timeout=link.delay()) or CTRL_D).partition(CTRL_D)
            link.type(typed)
            if leaving:
                break
    deadline = time.monotonic() + LAST_KEYS_SECONDS
    while link.keyboard and not link.idle and time.monotonic() < deadline:
        screen.print(link.advance())
    return True


def _run_from_pipe(link: Link, screen: "RawScreen", keys: queue.Queue[str]) -> None:
    more = True
    while True:
        screen.print(link.advance())
        if link.ended or (link.idle and not more):
            return
        if more and not link.keyboard and link.machine.state.takes_keys:
            with suppress(queue.Empty):
                typed = keys.get(timeout=link.delay())
                link.keyboard.add(typed)
                more = bool(typed)
        elif delay := link.delay():
            time.sleep(delay)


def _read_ahead(source: Iterator[str]) -> queue.Queue[str]:
    """Read on a thread, the one way to wait for a key with a time-out on every system."""
    keys: queue.Queue[str] = queue.Queue(maxsize=2)

    def read() -> None:
        for chunk in filter(None, source):
            keys.put(chunk)
        keys.put("")

    threading.Thread(target=read, daemon=True).start()
    return keys


def _chunks(mask: int = 0x7F) -> Iterator[str]:
    with suppress(OSError):  # a closed input is an ended one
        while data := os.read(0, 65536):
            yield "".join(chr(byte & mask) for byte in data)


def _piped_lines() -> Iterator[str]:
    last = ""
    for chunk in _chunks(0xFF):
        yield lines_as_keys(chunk.removeprefix("\n") if last == "\r" else chunk)
        last = chunk[-1]
    if last >= " ":  # the last line has no end
        yield "\r"


def _keystrokes() -> Iterator[str]:
    if sys.platform == "win32":
        import msvcrt

        return iter(msvcrt.getwch, None)
    return _chunks(0xFF)


@contextmanager
def _unbuffered_keys(pass_ctrl_c: bool) -> Iterator[None]:
    if sys.platform == "win32":
        yield
        return
    import termios
    import tty

    saved, mode = termios.tcgetattr(0), termios.tcgetattr(0)
    mode[tty.IFLAG] &= ~termios.ICRNL  # MODIFY tells Return from Line Feed
    mode[tty.LFLAG] &= ~(termios.ICANON | termios.ECHO | termios.IEXTEN)
    mode[tty.CC][termios.VMIN], mode[tty.CC][termios.VTIME] = 1, 0
    # No key may stop the process behind our back, and leave the terminal like this.
    for key in (termios.VQUIT, termios.VSUSP, *[termios.VINTR] * pass_ctrl_c):
        mode[tty.CC][key] = os.fpathconf(0, "PC_VDISABLE")
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: sys.exit(1))
    try:
        termios.tcsetattr(0, termios.TCSADRAIN, mode)
        yield
    finally:
        with suppress(termios.error):  # the terminal may be gone
            termios.tcsetattr(0, termios.TCSADRAIN, saved)


class RawScreen:
    """Standard output, byte for byte."""

    def print(self, text: str) -> None:
        if text:
            sys.stdout.buffer.write(text.encode("ascii"))
            sys.stdout.buffer.flush()

    def close(self) -> None:
        pass


class Screen(RawScreen):
    """Standard output as plain text, with this system's line ends."""

    def __init__(self) -> None:
        self._held_return = ""
        self._line_open = False

    def print(self, text: str) -> None:
        text = self._held_return + _UNPRINTABLE.sub("", text)
        self._held_return = "\r" if text.endswith("\r") else ""  # a line feed may follow
        if text := text.rstrip("\r"):
            super().print(re.sub(r"\r*\n", os.linesep, text))
            self._line_open = not text.endswith("\n")

    def close(self) -> None:
        if self._line_open:
            self.print("\n")
