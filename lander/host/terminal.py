"""One terminal of a host: its keys on the way in, and its backlog on the way out."""

import time
from collections.abc import Callable, Iterable
from math import inf

from emulators.machine import CTRL_C
from lander.host.escapes import EscapeDecoder
from lander.host.keyboard import Keyboard, Stroke, without_spoilt_lines
from lander.host.pacing import LinePace
from lander.host.typing_gaps import TypingGaps
from lander.jobs import Clock

# A machine is paused while this many characters wait to be printed. DEC's programs buffer about
# sixteen.
PACED_BACKLOG, UNPACED_BACKLOG = 16, 4096
# An unplugged terminal's backlog is cut to this many characters. That holds the game's briefing,
# and takes a minute to print at 110 baud.
KEPT_WHILE_AWAY = 700


class Terminal:
    """A keyboard and a printer that are attached to a host."""

    def __init__(
        self,
        *,
        raw: bool = False,
        erases: bool = True,
        local_echo: bool = False,
        encode: Callable[[str], str] = str,
        pace: LinePace | None = None,
        clock: Clock = time.monotonic,
    ) -> None:
        """Make a terminal. If it is `raw`, nothing is translated, hidden or explained for it.

        `encode` adapts the output to this terminal. Any fill that it adds is paced like the rest.
        """
        self.raw, self.pace = raw, pace
        self.erases, self._local_echo, self._encode = erases, local_echo, encode
        self.keyboard = Keyboard(raw=raw)
        self.decoder = EscapeDecoder(clock)
        self.gaps = TypingGaps(clock)
        self.backlog = ""
        self.unplugged = False
        """Whether the terminal is unplugged, and the machine should go on without it."""
        self.interrupted = False
        self.keys_typed = 0
        self.tell: Callable[[str], None] | None = None
        """If this is set, the host's own words for this terminal go here, and not on the paper."""

    def type(self, keys: str) -> None:
        """Queue keys from a person. A Ctrl-C acts at once, and drops the keys before it."""
        _, interrupt, later = self._decoded(keys).rpartition(CTRL_C)
        if interrupt:
            self.interrupted = True
            self.keyboard.clear()
        if later:
            self._queue(later, self.gaps.before(len(later)))

    def feed(self, keys: str) -> None:
        """Queue keys from a file or a program, which are all taken in their order."""
        self._queue(self._decoded(keys))

    def _decoded(self, keys: str) -> str:
        self.keys_typed += len(keys)
        return keys if self.raw else self.decoder.decode(keys)

    def _queue(self, keys: str, gap: float = inf) -> None:
        self.keyboard.add(keys if self.raw else without_spoilt_lines(keys), gap)

    def press(self, names: Iterable[str]) -> None:
        """Queue whole keys by name, for a machine whose keys are not characters."""
        self.keyboard.add(names)

    def take(self) -> str:
        """Return what should be printed now."""
        count = self.pace.take(len(self.backlog)) if self.pace else len(self.backlog)
        due, self.backlog = self.backlog[:count], self.backlog[count:]
        return due

    # For the host

    @property
    def full(self) -> bool:
        room = PACED_BACKLOG + self.pace.burst if self.pace else UNPACED_BACKLOG
        return len(self.backlog) >= room and not self.unplugged

    @property
    def printing(self) -> bool:
        return bool(self.backlog) and not self.unplugged

    def print(self, text: str) -> None:
        self.backlog += self._encode(text)
        if self.unplugged:
            self.backlog = self.backlog[-KEPT_WHILE_AWAY:]

    def with_echo(self, output: str, stroke: Stroke, own: bool) -> str:
        """Return the output that follows a key, with its echo as this terminal should get it.

        `own` says whether the key was typed on this terminal.
        """
        if stroke.echo and self.erases and output.startswith(stroke.echo):
            return stroke.on_screen + output.removeprefix(stroke.echo)
        if own and self._local_echo and not stroke.echo:
            return output.removeprefix(stroke.key)
        return output
