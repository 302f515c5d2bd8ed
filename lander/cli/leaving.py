"""Signals, handled so that the terminal is put right and a person's work is saved on the way out.

Closing a window sends two hang-ups, one from the shell and one from the system. The second must
not cut short what the first began. Python handles signals only in its main thread, so that is the
one place where these functions can be used. On Windows, Ctrl-Break takes the place of SIGHUP. A
window that closes there leaves no time to act, so only the autosave keeps a program.
"""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from lander import LanderError

if sys.platform == "win32":
    _EXIT_SIGNALS = [signal.SIGTERM, signal.SIGBREAK]
else:
    _EXIT_SIGNALS = [signal.SIGTERM, signal.SIGHUP]
_ALL_SIGNALS = [*_EXIT_SIGNALS, signal.SIGINT]


@contextmanager
def signals_as_exits() -> Iterator[None]:
    """Make the first SIGTERM or SIGHUP an exit with status 0, and ignore every signal after it."""
    handled = [number for number in _EXIT_SIGNALS if signal.getsignal(number) == signal.SIG_DFL]
    try:
        for number in handled:
            signal.signal(number, _leave)
        yield
    except SystemExit as leaving:
        # The signal came while an error was being raised, and must not hide that error.
        if isinstance(leaving.__context__, LanderError):
            raise leaving.__context__ from None
        raise
    finally:
        for number in _ALL_SIGNALS:
            # Python drops its own handlers as it ends, so SIG_IGN takes the place of ours.
            if signal.getsignal(number) is _ignore:
                signal.signal(number, signal.SIG_IGN)
            elif number in handled:
                signal.signal(number, signal.SIG_DFL)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Hold SIGTERM, SIGHUP and SIGINT off until the block ends, and then obey any that came.

    If the block fails, its own error is raised instead.
    """
    arrived: list[int] = []
    with ExitStack() as undo:
        for number in _ALL_SIGNALS:
            if signal.getsignal(number) not in (signal.SIG_IGN, _ignore):
                handler = signal.signal(number, lambda number, frame: arrived.append(number))
                undo.callback(_restore, number, handler)
        yield
    if set(arrived) & set(_EXIT_SIGNALS):
        _leave()
    if arrived:
        raise KeyboardInterrupt


@contextmanager
def on_leaving(save: Callable[[], None]) -> Iterator[None]:
    """Call `save` once, uninterrupted, however the block ends."""
    with ExitStack() as stack:
        try:
            try:
                yield
            finally:
                # A signal may still raise here. If it is SIGTERM or SIGHUP, all later ones are
                # ignored, so the save is safe even so.
                stack.enter_context(uninterrupted())
        finally:
            save()


def _leave(*_: object) -> None:
    for number in _ALL_SIGNALS:
        signal.signal(number, _ignore)
    sys.exit(0)


def _ignore(*_: object) -> None:
    """Ignore a signal. With SIG_IGN in its place, Python would complain of one already pending."""


def _restore(number: int, handler: "signal._HANDLER") -> None:
    """Put a handler back, unless the program has since begun to exit and ignores all signals."""
    if signal.getsignal(number) is not _ignore:
        signal.signal(number, handler)
