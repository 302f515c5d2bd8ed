"""Finding a firmware's constants as a player would: by starting its game and falling for a turn."""

from functools import lru_cache
from typing import NamedTuple

from emulators.mathemagician.board import PATIENCE_FRAMES, Mathemagician
from lander.calculator.keys import START_GAME
from lander.calculator.readout import read_position
from lander.calculator.reference.rules import Position


class Constants(NamedTuple):
    """Where a firmware's flights start, and its gravity."""

    start: Position
    gravity: int


def press_and_wait(board: Mathemagician, keys: list[str]) -> None:
    for key in keys:
        board.press(key)
        board.run(4 * PATIENCE_FRAMES)


@lru_cache(maxsize=4)
def constants_of(rom: bytes) -> Constants | None:
    """Find a ROM's start and gravity. Return None if it shows no flight, or has no gravity."""
    board = Mathemagician(rom)
    press_and_wait(board, START_GAME)
    start = read_position(board.segments)
    press_and_wait(board, ["0"])
    fallen = read_position(board.segments)
    if not start or not fallen or fallen.velocity <= start.velocity:
        return None
    return Constants(start, fallen.velocity - start.velocity)
