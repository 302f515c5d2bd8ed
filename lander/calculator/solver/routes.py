"""The calculator's game, solved exactly.

Each unit of fuel takes one from the velocity, and each turn adds gravity to it. So the fuel that a
landing uses depends only on its number of turns, and the best landings are the shortest. They are
counted by dynamic programming over height, velocity and turns to go.
"""

from collections.abc import Iterator
from typing import NamedTuple

from lander.calculator.reference.rules import FULL_BURN, GRAVITY, REPAIRABLE, Ending, Position


class Routes:
    """The sequences of burns that go from a start to a height and velocity in so many turns."""

    def __init__(self, start: Position, goal: tuple[int, int], turns: int, gravity: int) -> None:
        self._start, self._goal, self._turns, self._gravity = start, goal, turns, gravity
        self._counts: dict[tuple[int, int, int], int] = {}
        self.count = self._count(start.height, start.velocity, turns) if self.fuel_left >= 0 else 0

    @property
    def fuel_left(self) -> int:
        _, goal_velocity = self._goal
        fuel_used = self._start.velocity + self._turns * self._gravity - goal_velocity
        return self._start.fuel - fuel_used

    def __iter__(self) -> Iterator[list[int]]:
        """Yield each sequence, those with the lowest burns first."""
        if self.count:
            yield from self._sequences(self._start.height, self._start.velocity, self._turns)

    def count_after(self, burn: int) -> int:
        """Count the sequences that start with this burn."""
        height, velocity, _ = self._start
        return self._count(height - velocity, velocity + self._gravity - burn, self._turns - 1)

    def _count(self, height: int, velocity: int, turns: int) -> int:
        if not turns:
            return int((height, velocity) == self._goal)
        key = (height, velocity, turns)
        if key not in self._counts:
            total = 0
            if height > 0 and self._within_reach(height, velocity, turns):
                for burn in range(FULL_BURN + 1):
                    total += self._count(
                        height - velocity, velocity + self._gravity - burn, turns - 1
                    )
            self._counts[key] = total
        return self._counts[key]

    def _within_reach(self, height: int, velocity: int, turns: int) -> bool:
        """Whether the goal lies between burning as late as possible and as early as possible."""
        goal_height, goal_velocity = self._goal
        fuel = velocity + turns * self._gravity - goal_velocity
        if not 0 <= fuel <= FULL_BURN * turns:
            return False
        # A unit of fuel shortens the fall by one for each turn that comes after it.
        full_burns, rest = divmod(fuel, FULL_BURN)
        least = FULL_BURN * full_burns * (full_burns - 1) // 2 + rest * full_burns
        most = fuel * (turns - 1) - least
        free_fall = turns * velocity + self._gravity * turns * (turns - 1) // 2
        return least <= free_fall - (height - goal_height) <= most

    def _sequences(self, height: int, velocity: int, turns: int) -> Iterator[list[int]]:
        if not turns:
            yield []
            return
        for burn in range(FULL_BURN + 1):
            following = (height - velocity, velocity + self._gravity - burn, turns - 1)
            if self._count(*following):
                yield from ([burn, *rest] for rest in self._sequences(*following))


def perfect_landings(start: Position, gravity: int = GRAVITY) -> Routes:
    """Return the perfect landings that keep the most fuel. There may be none."""
    return _shortest(start, (0, 0), gravity)


class Advice(NamedTuple):
    """The best next burn, and the ending that it leads to."""

    burn: int
    ending: Ending
    """This is the best ending that is still possible."""


def advise(position: Position, gravity: int = GRAVITY) -> Advice:
    """Return the first burn toward a perfect landing, or else the gentlest repairable one."""
    for goal in [(0, 0), *_repairable_goals(gravity)]:
        if burns := next(iter(_shortest(position, goal, gravity)), None):
            return Advice(burns[0], Ending.PERFECT if goal == (0, 0) else Ending.REPAIRABLE)
    return Advice(min(FULL_BURN, position.fuel), Ending.CRASH)


def _repairable_goals(gravity: int) -> list[tuple[int, int]]:
    """List the heights and velocities at which a repairable landing can end, gentlest first."""
    # The last turn must start above the ground, which sets the lowest velocity for each height.
    goals = [
        (height, velocity)
        for height in range(0, -FULL_BURN, -1)
        for velocity in range(1 - height + gravity - FULL_BURN, height + REPAIRABLE + 1)
    ]
    return sorted(goals, key=lambda goal: abs(goal[1]) - goal[0])


def _shortest(start: Position, goal: tuple[int, int], gravity: int) -> Routes:
    """Return the routes that reach the goal in the fewest turns. There may be none."""
    most_turns = (start.fuel - start.velocity + goal[1]) // gravity
    if _can_stop(start, goal, gravity):
        for turns in range(1, most_turns + 1):
            if (routes := Routes(start, goal, turns, gravity)).count:
                return routes
    return Routes(start, goal, 0, gravity)


def _can_stop(start: Position, goal: tuple[int, int], gravity: int) -> bool:
    """Whether full burns all the way can slow the lander enough by the goal's height."""
    height, velocity, _ = start
    while velocity > goal[1] and height > 0 and gravity < FULL_BURN:
        height, velocity = height - velocity, velocity + gravity - FULL_BURN
    return velocity <= goal[1] and height >= goal[0]
