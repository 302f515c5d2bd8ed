"""What the host's own terminal shows during a game on a serial line."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

from rich.console import Console, Group
from rich.live import Live
from rich.text import Text

from emulators.teletype import Paper


class Monitor:
    """A copy of the paper, over a status line. Through a pipe, each new status is a notice."""

    def __init__(self, title: str) -> None:
        self._title, self._status = title, ""
        self._paper = Paper()
        self._lines_copied = 0
        self._console = Console()
        self._live = Live(console=self._console, auto_refresh=False, transient=True)

    @contextmanager
    def showing(self) -> Iterator[None]:
        with self._live:
            yield
        self._console.out(self._paper.lines[-1], highlight=False)

    def print(self, text: str) -> None:
        if not text:
            return
        self._paper.print(text)
        finished = max(0, self._paper.lines_fed - self._lines_copied)
        self._lines_copied += finished
        for line in reversed(list(islice(reversed(self._paper.lines), 1, finished + 1))):
            self._console.out(line, highlight=False)
        self._redraw()

    def show_status(self, status: str) -> None:
        line = f"{self._title}: {status}. Ctrl-C exits."
        if line != self._status:
            self._status = line
            if not self._console.is_terminal:
                Console(stderr=True).out(line, highlight=False)
            self._redraw()

    def _redraw(self) -> None:
        if self._console.is_terminal:
            status = Text(self._status, "reverse", no_wrap=True)
            self._live.update(Group(Text(self._paper.lines[-1]), status), refresh=True)
