"""Keys from standard input: a terminal of Unix or Windows, or a pipe."""

import codecs
import os
import queue
import re
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from lander.focal import punched
from lander.host.escapes import DOWN, UP
from lander.host.keyboard import lines_as_keys


def is_terminal() -> bool:
    if sys.platform == "win32":
        import ctypes

        return is_windows_console(ctypes.windll.kernel32)
    return os.isatty(0)


def is_windows_console(kernel32: object) -> bool:
    """Windows calls NUL a terminal too, but only a console has a mode."""
    import ctypes

    standard_input = getattr(kernel32, "GetStdHandle")(-10)  # noqa: B009
    mode = ctypes.byref(ctypes.c_ulong())
    return bool(getattr(kernel32, "GetConsoleMode")(standard_input, mode))  # noqa: B009


def keystrokes() -> "queue.Queue[str]":
    if sys.platform == "win32":
        import msvcrt

        return _read_ahead(windows_keys(msvcrt.getwch))
    return _read_ahead(chunk.decode("latin-1") for chunk in _chunks())


def windows_keys(get_key: Callable[[], str]) -> Iterator[str]:
    """A special key comes as two characters, and the second looks like a letter."""
    for key in iter(get_key, ""):
        if key in "\0\xe0":
            key = {"H": UP, "P": DOWN, "\r": "\r", "/": "/"}.get(get_key(), "")
        yield key


def piped(raw: bool) -> "queue.Queue[str]":
    seven_bits = ("".join([chr(byte & 0x7F) for byte in chunk]) for chunk in _chunks())
    return _read_ahead(seven_bits if raw else _piped_lines())


def _piped_lines() -> Iterator[str]:
    decode = codecs.getincrementaldecoder("utf-8-sig")(errors="replace").decode
    line, last, tape = "", "", False
    for chunk in _chunks():
        tape = tape or punched.is_tape(chunk)
        if text := punched.without_leader(chunk).decode() if tape else decode(chunk):
            yield lines_as_keys(text.removeprefix("\n") if last == "\r" else text, line)
            line, last = re.split(r"[\r\n]", line + text)[-1][-1000:], text[-1]
    if line.strip("\x1a\x7f"):  # the last line has no end
        yield "\r"


def _chunks() -> Iterator[bytes]:
    with suppress(OSError):  # a closed input is an ended one
        while data := os.read(0, 65536):
            yield data


def _read_ahead(source: Iterator[str]) -> "queue.Queue[str]":
    """Read on a thread, the one way to wait for a key with a time-out on every system.

    An empty string marks the end.
    """
    keys: queue.Queue[str] = queue.Queue(maxsize=2)

    def read() -> None:
        for chunk in filter(None, source):
            keys.put(chunk)
        keys.put("")

    threading.Thread(target=read, daemon=True).start()
    return keys


@contextmanager
def unbuffered(pass_ctrl_c: bool, pass_xoff: bool) -> Iterator[None]:
    if sys.platform == "win32":
        yield
        return
    import termios
    import tty

    saved, mode = termios.tcgetattr(0), termios.tcgetattr(0)
    mode[tty.IFLAG] &= ~termios.ICRNL  # MODIFY tells Return from Line Feed
    mode[tty.IFLAG] &= ~(termios.IXON * pass_xoff)
    mode[tty.LFLAG] &= ~(termios.ICANON | termios.ECHO | termios.IEXTEN)
    mode[tty.CC][termios.VMIN], mode[tty.CC][termios.VTIME] = 1, 0
    # No key may stop the process behind our back, and leave the terminal like this.
    for key in (termios.VQUIT, termios.VSUSP, *[termios.VINTR] * pass_ctrl_c):
        mode[tty.CC][key] = os.fpathconf(0, "PC_VDISABLE")
    try:
        termios.tcsetattr(0, termios.TCSADRAIN, mode)
        yield
    finally:
        with suppress(termios.error):  # the terminal may be gone
            termios.tcsetattr(0, termios.TCSADRAIN, saved)
