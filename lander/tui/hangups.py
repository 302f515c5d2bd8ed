"""Ending the full screen properly on a signal, or when its terminal has gone."""

import asyncio
import os
import signal
import sys
import threading
import time
from collections.abc import Callable

CHECK_SECONDS, GRACE_SECONDS = 0.5, 1.5


def exit_on_hangup(leave: Callable[[], None]) -> None:
    """Arrange to call `leave` on a signal, or when the terminal goes. Call this in the event loop.

    Soon after the terminal goes, the process is ended by force. That is safe, as unsaved work is
    always on file.
    """
    if sys.platform == "win32":
        return
    loop = asyncio.get_running_loop()
    for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
        if signal.getsignal(number) != signal.SIG_IGN:
            loop.add_signal_handler(number, leave)

    def watch() -> None:
        # With no terminal, Textual would read nothing for ever, or block on what it has to write.
        while os.isatty(0):
            time.sleep(CHECK_SECONDS)
        if not loop.is_closed():
            loop.call_soon_threadsafe(leave)
        time.sleep(GRACE_SECONDS)
        os._exit(0)

    threading.Thread(target=watch, daemon=True).start()
