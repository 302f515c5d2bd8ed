"""robve's method for the calculator's game: a landing is a take-off, run backwards."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from lander.calculator.reference.rules import FULL_BURN, Position
from lander.calculator.solver.routes import Routes

# The full burns end once a steady burn of this size would be enough. robve calls this number w.
WEIGHT = 1
# At most this many turns are searched, as each one multiplies the number of sequences by ten.
LONGEST_JOIN = 12


class TakeOffRow(NamedTuple):
    """One turn of the take-off."""

    burn: int
    velocity: int
    height: int
    needed: float | None
    """The steady burn that would reach the starting velocity at the starting height."""


@dataclass(frozen=True)
class TakeOff:
    """The take-off's table, and the landings that can be made from it."""

    table: list[TakeOffRow]
    full_burns: int
    joins: Routes | None
    """The routes from the start to where the full burns begin, in the autopilot's turns."""

    @property
    def too_long_to_join(self) -> bool:
        return len(self.table) - self.full_burns > LONGEST_JOIN

    @property
    def count(self) -> int:
        return self.joins.count if self.joins else 0

    def sequences(self) -> Iterator[list[int]]:
        return (join + [self.table[0].burn] * self.full_burns for join in self.joins or ())


def take_off(
    start: Position, gravity: int, full_burn: int = FULL_BURN, weight: float = WEIGHT
) -> TakeOff:
    """Work out robve's take-off, and the landings that it gives when it is run backwards.

    It burns `full_burn` until the burn needed falls to `weight`. Then an autopilot burns what is
    needed.
    """
    table: list[TakeOffRow] = []
    velocity = height = full_burns = 0
    burn, autopilot = full_burn, False
    while height < start.height:
        velocity += burn - gravity
        if velocity <= 0:  # The take-off stops climbing before it reaches the start.
            return TakeOff(table, full_burns, None)
        height += velocity
        if not autopilot:
            full_burns += 1
        turns_left = (start.height - height) / velocity
        needed = (start.velocity - velocity) / turns_left + gravity if turns_left > 0 else None
        table.append(TakeOffRow(burn, velocity, height, needed))
        if needed is not None and (autopilot or needed <= weight):
            autopilot = True
            burn = min(max(math.floor(needed), 0), FULL_BURN)
    if (unjoined := TakeOff(table, full_burns, None)).too_long_to_join:
        return unjoined
    handover = table[full_burns - 1]
    start_with_spare_fuel = start._replace(fuel=start.fuel - full_burn * full_burns)
    goal = (handover.height, handover.velocity)
    return TakeOff(
        table, full_burns, Routes(start_with_spare_fuel, goal, len(table) - full_burns, gravity)
    )
