"""Slow work, such as a search or a download, that a screen must not wait for."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Generic, TypeVar

Answer = TypeVar("Answer")


class Errand(Generic[Answer]):
    """Does one piece of work on a thread, which never holds up the end of the program."""

    def __init__(self, work: Callable[[], Answer], then: Callable[[Answer], None]) -> None:
        self._result: Future[Answer] = Future()
        self._then = then
        threading.Thread(target=self._run, args=[work], daemon=True).start()

    def _run(self, work: Callable[[], Answer]) -> None:
        try:
            self._result.set_result(work())
        except Exception as error:  # `finish` raises it again, on the thread that asked.
            self._result.set_exception(error)

    @property
    def done(self) -> bool:
        return self._result.done()

    def finish(self) -> None:
        """Wait for the work, and pass its answer to `then` or raise its error."""
        self._then(self._result.result())
