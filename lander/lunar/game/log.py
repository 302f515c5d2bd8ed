"""The flight that is under way in a running listing, followed by reading its variables."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from emulators.machine import FocalMachine, State
from lander.lunar.formats import schedule
from lander.lunar.listing.listings import Variables
from lander.lunar.listing.tuning import Tuning, tuning_of
from lander.lunar.reference.craft import LIGHTEST_LANDER, Craft


class Checkpoint(NamedTuple):
    """The start of a turn."""

    craft: Craft
    machine: FocalMachine
    """A copy of the machine as it waited for the rate. Never run it: run a copy of it."""
    row: str
    """The line of the paper that asked for the rate."""
    previous_rate: Decimal
    """The last turn's rate, which is still in K. The listing flies it again at ALT MODE."""
    by_hand: bool
    """Whether the flight was sent to this turn from FOCAL's prompt, where variables can be set."""


@dataclass(frozen=True, eq=False)
class FlightLog:
    """One flight as far as it has got. It never changes: each event makes a new log."""

    program: Mapping[int, str]
    checkpoints: tuple[Checkpoint, ...] = ()
    asking: bool = False
    """Whether the listing waits for a rate, or has only just been given one."""
    answer: Decimal | None = None
    """The rate that was given at the last checkpoint."""
    refused: Decimal | None = None
    """A rate that the listing has just refused."""
    landing: Craft | None = None
    impact_mph: float | None = None
    """The speed of the landing, as the listing itself worked it out."""
    identity: object = field(default_factory=object)
    """All the logs of one flight share this, and no other log has it."""

    @cached_property
    def tuning(self) -> Tuning | None:
        """The tuning that the program has, or None if it lacks the formula for the lowest point."""
        return tuning_of(self.program)

    @property
    def craft(self) -> Craft | None:
        return self.landing or (self.checkpoints[-1].craft if self.checkpoints else None)

    @property
    def results(self) -> tuple[object, ...]:
        """All that the program has worked out: the start of each turn, and any landing."""
        return *(point.craft for point in self.checkpoints), self.landing, self.impact_mph

    @property
    def is_flying_a_turn(self) -> bool:
        """Whether a rate has been given, and nothing has come of it yet."""
        return self.asking and self.answer is not None

    @property
    def rates(self) -> list[Decimal]:
        """The rates that have been flown, including one that ended the flight."""
        rates = [checkpoint.previous_rate for checkpoint in self.checkpoints[1:]]
        return rates if self.asking or self.answer is None else [*rates, self.answer]

    def answered(self, number: str | None) -> "FlightLog":
        """Return the log after an answer to an ASK. None is the answer that keeps the old value."""
        if not self.asking:
            return self
        held = self.checkpoints[-1].previous_rate if self.refused is None else self.refused
        return replace(self, answer=held if number is None else schedule.typed_rate(number))

    def after_reading(self, machine: FocalMachine, row: str, by_hand: bool = False) -> "FlightLog":
        """Return the log for a machine that has come to wait, with no number half typed."""
        variables = Variables.of(self.program)
        craft = variables.read(machine)
        # A program of the user's own may put anything in these variables.
        plausible = craft.mass > LIGHTEST_LANDER and all(abs(value) < 1e6 for value in craft)
        if plausible and variables.landed(machine):
            impact = machine.variable(variables.impact)
            landed = replace(self, asking=False, landing=craft, impact_mph=impact)
            return landed if self.asking else self
        if not plausible or machine.state is not State.NUMBER:
            return replace(self, asking=False) if self.asking else self
        if self.asking and craft == self.craft:  # Nothing has moved, so any answer was refused.
            return self if self.answer is None else replace(self, answer=None, refused=self.answer)
        earlier = [point for point in self.checkpoints if point.craft.time < craft.time]
        by_hand = by_hand or (bool(earlier) and not self.asking)
        here = Checkpoint(craft, machine.copy(), row, self._rate_held_by(machine), by_hand)
        if self.checkpoints and not earlier:
            return FlightLog(self.program, (here,), asking=True)  # The listing has started again.
        return self._waiting_at((*earlier[: schedule.MAX_TURNS], here))

    def back_to(self, turn: int) -> "FlightLog":
        return self._waiting_at(self.checkpoints[: turn + 1])

    def _waiting_at(self, checkpoints: tuple[Checkpoint, ...]) -> "FlightLog":
        return FlightLog(self.program, checkpoints, asking=True, identity=self.identity)

    def _rate_held_by(self, machine: FocalMachine) -> Decimal:
        """Return the value of K, in the digits that were typed if those are known."""
        held = machine.variable("K")
        if self.answer is not None and (
            self.asking or math.isclose(self.answer, held, rel_tol=1e-6)
        ):
            return self.answer
        return Decimal(f"{held:.7g}") if math.isfinite(held) else Decimal(0)
