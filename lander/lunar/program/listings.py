"""The 1969 game as a FOCAL program: Storer's listing, our own, or any copy."""

import math
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from emulators.machine import FocalMachine
from lander import LanderError
from lander.focal.listing import Listing, parse_listing, read_listing
from lander.lunar.reference.craft import DRY_MASS, EXHAUST_SPEED, GRAVITY, Craft
from lander.storage import files
from lander.storage.originals import STORER

WORK_PER_TURN = 20_000  # steps of a machine; a listing that needs more is taken to be endless


class Instruments(NamedTuple):
    """Which of a listing's variables is which."""

    craft: tuple[str, str, str, str]
    """The time, altitude, velocity and mass."""
    constants: tuple[str, str, str]
    """Gravity, the exhaust speed and the dry mass."""
    impact: str
    """In MPH. Both listings work it out only when they have landed."""

    @staticmethod
    def of(lines: Mapping[int, str]) -> "Instruments":
        return OURS if any("FITR(H)" in text for text in lines.values()) else STORERS

    def read(self, machine: FocalMachine) -> Craft:
        craft = Craft(*map(machine.variable, self.craft))
        return craft._replace(altitude=0) if self.landed(machine) else craft

    def landed(self, machine: FocalMachine) -> bool:
        if not (impact := machine.variable(self.impact)):
            return False
        return math.isclose(impact, 3600 * machine.variable(self.craft[2]), rel_tol=1e-6)

    def constants_are_usual(self, machine: FocalMachine) -> bool:
        pairs = zip(self.constants, (GRAVITY, EXHAUST_SPEED, DRY_MASS), strict=True)
        return all(math.isclose(machine.variable(n), usual, rel_tol=1e-5) for n, usual in pairs)


OURS = Instruments(("T", "H", "V", "M"), ("G", "U", "D"), "P")
STORERS = Instruments(("L", "A", "V", "M"), ("G", "Z", "N"), "W")


@cache
def bundled() -> Listing:
    return read_listing(files.bundled("programs", "lander.fc"))._replace(name="our listing")


def original() -> Listing:
    return parse_listing(STORER.read(), "Storer's listing")


def chosen(program: str | None) -> tuple[Listing, str | None]:
    """What --program names: `original`, `bundled`, a file or nothing. And why, if it is ours."""
    if program == "bundled":
        return bundled(), "`lander fetch` gets Storer's, for --program original"
    if program not in (None, "original"):
        return read_listing(Path(str(program))), None
    try:
        return original(), None
    except LanderError as error:
        if program:
            raise
        return bundled(), str(error)


def examples() -> dict[str, Path]:
    """The other bundled programs, by the first sentence of each."""
    paths = sorted(files.bundled("programs", "").glob("*.fc"))
    return {
        path.read_text("utf-8").removeprefix("C ").partition(".")[0]: path
        for path in paths
        if path.name != "lander.fc"
    }
