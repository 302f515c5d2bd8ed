"""The one way to drive a machine.

A machine is passive. Its host hands it keys, lets it do a bounded amount of work, and takes what
it printed or shows. So no program can freeze a host, and all pacing is on the host's side.
"""

from collections.abc import Mapping
from enum import Enum, auto
from math import inf
from typing import Protocol, Self

CTRL_C = "\x03"
BELL = "\x07"
FORM_FEED = "\x0c"
BACK_ARROW = "_"  # ASCII-1963 had a left arrow where the underscore is now.
ALT_MODE = "}"
RUBOUT = "\x7f"

WITHOUT_BIT_8 = bytes(range(128)) * 2
"""This table for `bytes.translate` clears the eighth bit, which is no part of a character."""


class State(Enum):
    """What a machine is doing, or what it waits for."""

    RUNNING = auto()
    LISTENING = auto()  # It is running a program that takes keys as it goes.
    COUNTING = auto()  # It has long been running only a small loop that waits for a key.
    KEY = auto()  # It is waiting for a key, though we cannot tell what for.
    COMMAND = auto()  # It is at FOCAL's * prompt.
    NUMBER = auto()  # An ASK is waiting for a number.
    SEARCH = auto()  # MODIFY is waiting for the character to look for.
    MODIFY = auto()  # MODIFY is waiting for the changes.
    HALTED = auto()

    @property
    def busy(self) -> bool:
        return self in _BUSY

    @property
    def takes_keys(self) -> bool:
        return self not in _DEAF


_BUSY = (State.RUNNING, State.LISTENING, State.COUNTING)
_DEAF = (State.RUNNING, State.HALTED)


class Machine(Protocol):
    """Anything that a host can give keys to, run for a while, and take output from."""

    @property
    def state(self) -> State: ...

    @property
    def seconds(self) -> float:
        """How long the real hardware would have run so far; zero if that is not modelled."""

    def press(self, key: str) -> None:
        """Queue a key. Ctrl-C jumps the queue, and empties it."""

    def run(self, work: int, until: float = inf) -> None:
        """Do at most `work` small steps, and stop early to wait or if `seconds` reaches `until`."""

    def take_output(self) -> str:
        """Return the 7-bit characters that were printed since the last call."""

    def copy(self) -> Self:
        """Return a second machine in the same state, which runs independently of this one."""


class FocalMachine(Machine, Protocol):
    """A machine that runs FOCAL-69, whose program and variables can be read from outside."""

    equals_sign: bool
    """Whether it prints = before each number. Storer's machine was patched not to."""

    def variable(self, name: str) -> float:
        """Return the value of a variable with no subscript, or zero if it is not set."""

    def variables(self) -> dict[str, str]:
        """Return every variable that is not zero, as text in the form of `focal/variables.py`."""

    def set_variables(self, variables: Mapping[str, str]) -> None:
        """Set these variables, and make all others zero. Raise FocalError if there is no room."""

    def program(self) -> dict[int, str]:
        """Return the stored lines in order, with 2.10 as 210. This leaves the machine as it is."""


class Endless(Exception):
    """The machine was still running when the work allowed to it ran out."""


def converse(machine: Machine, keys: str = "", limit: int = 1_000_000) -> str:
    """Type each key when the machine waits for one, and return all that it printed."""
    for key in (*keys, None):
        machine.run(limit)
        if machine.state is State.RUNNING:
            raise Endless
        if key:
            machine.press(key)
    return machine.take_output()
