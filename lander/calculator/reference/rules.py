"""The Mathemagician's lunar lander, by the rules that robve posted in a forum. Down is positive."""

from enum import StrEnum
from typing import NamedTuple

GRAVITY = 5
FULL_BURN = 9
REPAIRABLE = 5  # A landing is repairable if its velocity minus its height is at most this.


class Ending(StrEnum):
    """How the calculator judges a landing."""

    PERFECT = "perfect"
    REPAIRABLE = "repairable"
    CRASH = "crash"

    @property
    def in_words(self) -> str:
        return {
            Ending.PERFECT: "a perfect landing",
            Ending.REPAIRABLE: "a hard landing",
            Ending.CRASH: "a crash",
        }[self]


class Position(NamedTuple):
    """The state of the calculator's lander at the start of a turn."""

    height: int
    velocity: int
    fuel: int

    def after(self, burn: int, gravity: int = GRAVITY) -> "Position":
        """Return the position after a turn. The height moves by the old velocity."""
        burn = min(burn, self.fuel)
        return Position(
            self.height - self.velocity, self.velocity + gravity - burn, self.fuel - burn
        )

    @property
    def ending(self) -> Ending | None:
        if self.height > 0:
            return None
        if self.height == self.velocity == 0:
            return Ending.PERFECT
        return Ending.REPAIRABLE if self.velocity - self.height <= REPAIRABLE else Ending.CRASH


START = Position(height=300, velocity=20, fuel=99)
