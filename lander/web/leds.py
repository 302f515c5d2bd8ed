"""The calculator's display, decoded for the page to draw."""

from itertools import zip_longest
from typing import NamedTuple

from emulators.mathemagician import display
from lander.calculator import readout


class Position(NamedTuple):
    """One place in the calculator's display: a digit's segments, or else a sign."""

    segments: int
    sign: str | None
    label: str


class Leds(NamedTuple):
    """The calculator's display from left to right, its lamps, and the same for a screen reader."""

    positions: tuple[Position, ...]
    lamps: tuple[tuple[str, bool], ...]
    spoken: str


def leds_of(segments: display.Segments, shows_lander: bool) -> Leds:
    labels = readout.DIGIT_LABELS if shows_lander else {}
    signs = (display.SIGN_LINE, display.EQUALS_LINE)
    positions = (
        Position(
            segments[line],
            display.character(segments, line) if line in signs else None,
            labels.get(line, ""),
        )
        for line in display.LEFT_TO_RIGHT
    )
    names = readout.LAMP_NAMES if shows_lander else []
    lamps = zip_longest(names, display.lamps(segments), fillvalue="")
    spoken = " ".join(display.as_text(segments).split())
    if shows_lander and (at := readout.read_position(segments)):
        spoken = f"Fuel {at.fuel}, speed {at.velocity}, height {at.height}."
    return Leds(tuple(positions), tuple((name, bool(lit)) for name, lit in lamps), spoken)
