"""The flight that is under way on a host's machine, followed by reading the program's variables."""

from decimal import Decimal
from typing import NamedTuple

from emulators.machine import FocalMachine, State
from lander.lunar.program.listings import Instruments
from lander.lunar.reference.craft import DRY_MASS, Craft
from lander.lunar.schedules import schedule


class Checkpoint(NamedTuple):
    """The start of a turn."""

    craft: Craft
    machine: FocalMachine
    """A copy, waiting for the rate. Never run it: run a copy of it."""
    row: str
    """The line of the paper that asked."""
    rate_before: Decimal


class FlightLog:
    def __init__(self, instruments: Instruments) -> None:
        self.instruments = instruments
        self.checkpoints: list[Checkpoint] = []
        self.landing: Craft | None = None
        self.asking = False
        """The program waits for a rate, or is about to act on one."""
        self._answer: Decimal | None = None

    @property
    def craft(self) -> Craft | None:
        return self.landing or (self.checkpoints[-1].craft if self.checkpoints else None)

    @property
    def rates(self) -> list[Decimal]:
        """Those that have been flown, with the one that ended the flight."""
        ended = [] if self.asking or self._answer is None else [self._answer]
        return [checkpoint.rate_before for checkpoint in self.checkpoints[1:]] + ended

    def answered(self, number: str | None) -> None:
        if self.asking:
            kept = self.checkpoints[-1].rate_before
            self._answer = kept if number is None else schedule.typed_rate(number)

    def look_at(self, machine: FocalMachine, row: str) -> None:
        """Call this whenever the machine has come to wait, with no number half typed."""
        if machine.state is State.HALTED:  # from the front panel, and it may yet go on
            return
        craft = self.instruments.read(machine)
        # A program of the user's own may put anything in these variables.
        plausible = craft.mass > DRY_MASS / 2 and all(abs(value) < 1e6 for value in craft)
        if plausible and self.instruments.landed(machine):
            self.landing, self.asking = craft if self.asking else self.landing, False
        elif not plausible or machine.state is not State.NUMBER:
            self.asking = False
        elif not (self.asking and craft == self.craft):  # or it has only refused a rate
            earlier = [point for point in self.checkpoints if point.craft.time < craft.time]
            here = Checkpoint(craft, machine.copy(), row, self._answer or Decimal(0))
            self.checkpoints = [*earlier[: schedule.MAX_TURNS], here]
            self.landing, self.asking, self._answer = None, True, None
        else:
            self._answer = None

    def go_back_to(self, turn: int) -> Checkpoint:
        del self.checkpoints[turn + 1 :]
        self.landing, self.asking, self._answer = None, True, None
        return self.checkpoints[-1]
