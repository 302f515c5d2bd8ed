"""What the page needs to know about the machines in order to draw them."""

from typing import NamedTuple

from emulators.mathemagician import display
from emulators.mathemagician.board import KEYPAD, MATRIX
from emulators.pdp8.front_panel import Switch
from lander.calculator import readout
from lander.lunar.reference.craft import FEET_PER_MILE, FULL_RATE, LEAST_RATE
from lander.lunar.units import METRES_PER_MILE, Units
from lander.storage.originals import FOCAL_TAPE, STORER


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


class Contact(NamedTuple):
    """Where one of the calculator's keys joins an R pin to a K pin."""

    key: str
    r_line: int
    k_bit: int


class Source(NamedTuple):
    """An original that the page can ask for."""

    title: str
    urls: tuple[str, ...]


class Fixtures(NamedTuple):
    """All that never changes, and is sent only once."""

    throttle: tuple[int, ...]
    keypad: tuple[tuple[str, ...], ...]
    contacts: tuple[Contact, ...]
    switches: tuple[Switch, ...]
    sources: tuple[Source, ...]


FIXTURES = Fixtures(
    throttle=(0, *range(LEAST_RATE, FULL_RATE + 1)),
    keypad=tuple(map(tuple, KEYPAD)),
    contacts=tuple(Contact(key, *pins) for key, pins in MATRIX.items()),
    switches=tuple(Switch),
    sources=tuple(Source(each.title, each.urls) for each in (STORER, FOCAL_TAPE)),
)
Ruler = tuple[tuple[float, str], ...]
"""The marks beside the sky: each is an altitude in miles, and its label."""
RULERS: dict[Units, Ruler] = {
    Units.IMPERIAL: (
        *((feet / FEET_PER_MILE, f"{feet:,} ft") for feet in (10, 100, 1000)),
        *((miles, f"{miles} mi") for miles in (1, 10, 50, 100)),
    ),
    Units.SI: (
        *((metres / METRES_PER_MILE, f"{metres} m") for metres in (10, 100)),
        *((1000 * km / METRES_PER_MILE, f"{km} km") for km in (1, 10, 50, 100, 150)),
    ),
}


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
    lit = display.lamps(segments)
    names = [*(readout.LAMP_NAMES if shows_lander else ()), *[""] * len(lit)]
    spoken = " ".join(display.as_text(segments).split())
    if shows_lander and (at := readout.read_position(segments)):
        spoken = f"Fuel {at.fuel}, speed {at.velocity}, height {at.height}."
    return Leds(tuple(positions), tuple(zip(names, lit, strict=False)), spoken)
