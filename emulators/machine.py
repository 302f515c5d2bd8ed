"""The one way to drive a machine.

A machine is passive. Its host hands it keys, lets it do a bounded amount of work, and takes what
it printed or shows. So no program can freeze a host, and all pacing is on the host's side.
"""

from enum import Enum, auto
from typing import Protocol

CTRL_C = "\x03"
BELL = "\x07"
FORM_FEED = "\x0c"
BACK_ARROW = "_"  # ASCII-1963 had a left arrow where the underscore is now
ALT_MODE = "}"
RUBOUT = "\x7f"


class State(Enum):
    """What a machine is doing, or what it waits for."""

    RUNNING = auto()
    LISTENING = auto()  # running, in a program that takes keys but never rests
    KEY = auto()  # waiting for a key, to what end we cannot tell
    COMMAND = auto()  # at FOCAL's * prompt
    NUMBER = auto()  # in an ASK
    SEARCH = auto()  # MODIFY wants the character to look for
    MODIFY = auto()  # MODIFY wants the changes
    HALTED = auto()

    @property
    def busy(self) -> bool:
        return self in (State.RUNNING, State.LISTENING)

    @property
    def takes_keys(self) -> bool:
        return self not in (State.RUNNING, State.HALTED)


class Machine(Protocol):
    @property
    def state(self) -> State: ...

    def press(self, key: str) -> None:
        """Queue a key. Ctrl-C jumps the queue, and empties it."""

    def run(self, work: int) -> None:
        """Do at most `work` small steps: fewer if the machine comes to wait."""


class PrintingMachine(Machine, Protocol):
    @property
    def seconds(self) -> float:
        """How long the real hardware would have taken so far; zero if that is not modelled."""

    def take_output(self) -> str:
        """The 7-bit characters printed since the last call."""


class FocalMachine(PrintingMachine, Protocol):
    def variable(self, name: str) -> float:
        """The value of a variable with no subscript; zero if it is not set."""


class Endless(Exception):
    """The machine was still running when the work allowed to it ran out."""


def converse(machine: PrintingMachine, keys: str = "", limit: int = 1_000_000) -> str:
    """Type each key when the machine waits for one, and return all that it printed."""
    for key in (*keys, None):
        machine.run(limit)
        if machine.state is State.RUNNING:
            raise Endless
        if key:
            machine.press(key)
    return machine.take_output()
