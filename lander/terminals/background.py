"""Waiting for a port or the network on a thread, since neither can be done a slice at a time."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

Answer = TypeVar("Answer")


def in_background(work: Callable[[], Answer]) -> Future[Answer]:
    """Start the work. Unlike an executor's, its thread never holds up the end of the program."""
    future: Future[Answer] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:  # The future raises it again, on the thread that asks.
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future
