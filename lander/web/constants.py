"""Fixed facts that are sent to the page, so that it needs no copy of its own."""

from typing import NamedTuple

from emulators.mathemagician.board import KEYPAD, MATRIX
from emulators.pdp8.front_panel import Switch
from lander.lunar.reference.craft import FULL_RATE, LEAST_RATE
from lander.units import FEET_PER_MILE, METRES_PER_MILE, Units
from lander.web.originals import WANTED


class Contact(NamedTuple):
    """Where one of the calculator's keys joins an R pin to a K pin."""

    key: str
    r_line: int
    k_bit: int


class Source(NamedTuple):
    """An original that the page can ask for."""

    title: str
    urls: tuple[str, ...]


class Constants(NamedTuple):
    """All that never changes, and is sent only once."""

    throttle: tuple[int, ...]
    keypad: tuple[tuple[str, ...], ...]
    contacts: tuple[Contact, ...]
    switches: tuple[Switch, ...]
    sources: tuple[Source, ...]


CONSTANTS = Constants(
    throttle=(0, *range(LEAST_RATE, FULL_RATE + 1)),
    keypad=tuple(map(tuple, KEYPAD)),
    contacts=tuple(Contact(key, *pins) for key, pins in MATRIX.items()),
    switches=tuple(Switch),
    sources=tuple(Source(each.title, each.urls) for each in WANTED),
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
