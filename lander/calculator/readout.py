"""Reading our lander from the calculator's display, as a player does."""

import re

from emulators.mathemagician import display
from lander.calculator.reference.rules import Ending, Position

DIGIT_LABELS = {0: "FUEL", 2: "SPEED", 5: "HEIGHT"}
"""Each label starts above one digit of the display, and its key is that digit's R line."""
LAMP_NAMES = [ending.upper() for ending in Ending]
_INSTRUMENTS = re.compile(r"([ \d]\d)([ -])([ \d]\d) ( *\d+)")


def read_position(segments: display.Segments) -> Position | None:
    """Return the game's three numbers, or None if the display does not show them."""
    if not (match := _INSTRUMENTS.fullmatch(display.as_text(segments))):
        return None
    fuel, sign, speed, height = match.groups()
    return Position(int(height), int(sign + speed.strip()), int(fuel))


def read_ending(segments: display.Segments) -> Ending | None:
    """Return the ending whose lamp is lit, if there is one."""
    for ending, lit in zip(Ending, display.lamps(segments), strict=False):
        if lit:
            return ending
    return None
