"""What a game needs to know of a serial line. The view that has one hands it in."""

from enum import Enum
from typing import Protocol

from lander.host.terminal import Terminal


class LineState(Enum):
    """Whether characters can go out on a line, and if not, why."""

    CONNECTED = "connected"
    PAUSED = "paused by XOFF"
    HELD = "held up by the terminal"
    LOST = "line lost; waiting for it to come back"


class Line(Protocol):
    """A real terminal at the far end of a wire, which may come and go."""

    terminal: Terminal
    baud: int
    state: LineState

    def step(self) -> None:
        """Pass on what has arrived, and send what is due."""

    def release_xoff(self) -> None:
        """Go on sending, although the terminal asked for a pause."""
