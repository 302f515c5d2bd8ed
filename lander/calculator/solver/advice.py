"""The solver's answers as a person can use them: the best next burn, and the last chance missed."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from lander.calculator.constants import Constants
from lander.calculator.reference.rules import FULL_BURN, Ending, Position
from lander.calculator.solver.routes import advise, perfect_landings


class Hint(NamedTuple):
    """A burn for the next turn, and a sentence about the best landing that is still possible."""

    burn: int
    outlook: str


class Debrief(NamedTuple):
    """The turn in which a best landing became impossible, and a sentence that says so."""

    turn: int
    words: str


@cache
def most_fuel(constants: Constants) -> int | None:
    """Return the fuel that a best landing keeps, or None if no perfect landing exists."""
    routes = perfect_landings(constants.start, constants.gravity)
    return routes.fuel_left if routes.count else None


def find_hint(position: Position, constants: Constants, usual_endings: bool = True) -> Hint:
    """Find the burn that leaves the most routes to the best landing that is still possible.

    `usual_endings` is false for a changed firmware, which may judge a hard landing in its own way.
    The hint then promises no ending.
    """
    if not (routes := perfect_landings(position, constants.gravity)).count:
        burn, ending = advise(position, constants.gravity)
        if not usual_endings:
            return Hint(burn, "No perfect landing is possible from here.")
        rest = "a repairable one is" if ending is Ending.REPAIRABLE else "a crash is certain"
        return Hint(burn, f"A perfect landing is no longer possible; {rest}.")
    burn = max(range(min(FULL_BURN, position.fuel) + 1), key=routes.count_after)
    landings = "landings remain" if routes.count > 1 else "landing remains"
    spare = f"with {routes.fuel_left} fuel to spare."
    if routes.fuel_left == most_fuel(constants):
        return Hint(burn, f"From here, {routes.count:,} best {landings}, {spare}")
    return Hint(burn, f"Some fuel was wasted, but {routes.count:,} perfect {landings}, {spare}")


def find_debrief(positions: Sequence[Position], constants: Constants) -> Debrief | None:
    """Look back over a flight that is over. Return None if it could not have been better."""
    if (best := most_fuel(constants)) is None:
        return None
    for turn, (before, after) in enumerate(pairwise(positions)):
        if after.ending:
            kept = after.ending is Ending.PERFECT  # Only one burn lands, so it is the best.
        else:
            routes = perfect_landings(after, constants.gravity)
            kept = routes.count > 0 and routes.fuel_left == best
        if not kept:
            return Debrief(
                turn,
                f"Your {before.fuel - after.fuel} in turn {turn + 1} lost the last of the best "
                f"landings; {find_hint(before, constants).burn} would have kept one.",
            )
    return None
