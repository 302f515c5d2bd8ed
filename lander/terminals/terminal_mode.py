"""Borrowing this terminal, so that each key arrives at once and with no echo."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from lander.terminals import windows_console


@contextmanager
def unbuffered(pass_ctrl_c: bool, pass_xoff: bool) -> Iterator[None]:
    """Borrow the terminal, and leave it as it was found. Windows always passes Ctrl-C and XOFF."""
    with ExitStack() as undo:
        if sys.platform == "win32":
            found = windows_console.mode()
            undo.callback(windows_console.set_mode, found)
            windows_console.set_mode(found & ~windows_console.LINE_EDITING)
        else:
            give_back, take = _unix_modes(pass_ctrl_c, pass_xoff)
            undo.callback(give_back)
            undo.enter_context(_given_back_while_stopped(give_back, take))
            take()
        yield


if sys.platform != "win32":
    import termios
    import tty

    _SetMode = Callable[[], None]

    def _unix_modes(pass_ctrl_c: bool, pass_xoff: bool) -> tuple[_SetMode, _SetMode]:
        """Return two functions. One restores the terminal's present mode, and one sets ours."""
        found, ours = termios.tcgetattr(0), termios.tcgetattr(0)
        ours[tty.IFLAG] &= ~termios.ICRNL  # FOCAL's MODIFY treats Return and Line Feed differently.
        if pass_xoff:
            ours[tty.IFLAG] &= ~termios.IXON
        # Without IEXTEN, macOS also passes on Ctrl-O, Ctrl-V and Ctrl-Y.
        ours[tty.LFLAG] &= ~(termios.ICANON | termios.ECHO | termios.IEXTEN)
        ours[tty.CC][termios.VMIN], ours[tty.CC][termios.VTIME] = 1, 0
        disabled = [termios.VQUIT, termios.VSUSP]  # These are keys like any other to a Teletype.
        if pass_ctrl_c:
            disabled.append(termios.VINTR)
        for key in disabled:
            ours[tty.CC][key] = os.fpathconf(0, "PC_VDISABLE")
        return lambda: _set_mode(found), lambda: _set_mode(ours)

    def _set_mode(mode: list[Any]) -> None:
        # Only input is affected, so this does not wait for output, which nobody may be reading.
        with suppress(termios.error):  # The terminal may be gone.
            termios.tcsetattr(0, termios.TCSANOW, mode)

    @contextmanager
    def _given_back_while_stopped(give_back: _SetMode, take: _SetMode) -> Iterator[None]:
        """Let the shell have its terminal while this job is stopped, and take it again after."""

        def stop(*_: object) -> None:
            give_back()
            signal.signal(signal.SIGTSTP, signal.SIG_DFL)
            signal.raise_signal(signal.SIGTSTP)  # This returns when the job is resumed.
            signal.signal(signal.SIGTSTP, stop)
            # Do not rely on SIGCONT: a job that has no shell is never stopped, and so never gets
            # one.
            take()

        # SIGSTOP cannot be caught, and the shell sets its own mode meanwhile. So SIGCONT sets ours.
        handlers = {signal.SIGTSTP: stop, signal.SIGCONT: lambda *_: take()}
        with ExitStack() as undo:
            for number, handler in handlers.items():
                undo.callback(signal.signal, number, signal.signal(number, handler))
            yield
