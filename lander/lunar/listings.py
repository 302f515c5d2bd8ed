"""The 1969 game as a FOCAL program: Storer's listing, our own, and the fix for either."""

import math
import re
from dataclasses import replace
from typing import NamedTuple

from emulators.machine import FocalMachine
from lander import LanderError
from lander.host.listing import Listing
from lander.lunar.reference.craft import Craft
from lander.storage import files
from lander.storage.originals import STORER

BUNDLED_NAME = "our listing"
LOWEST_POINT_LINE = "08.10"
# The end of FSQT(W*W+V/Z)))+.05, in any copy's names, brackets and spacing.
_FAULT = re.compile(r"/ *(?P<exhaust>[A-Z]\w*)(?P<brackets>( *[)\]>]){3}) *\+ *0?\.050*(?!\w)")


class Instruments(NamedTuple):
    """Which of a listing's variables is which."""

    time: str
    altitude: str
    velocity: str
    mass: str
    impact: str
    """In MPH. Both listings work it out only when they have landed."""

    def read(self, machine: FocalMachine) -> Craft:
        craft = Craft(*map(machine.variable, self[:4]))
        return craft._replace(altitude=0) if self.landed(machine) else craft

    def landed(self, machine: FocalMachine) -> bool:
        impact, velocity = machine.variable(self.impact), machine.variable(self.velocity)
        return bool(impact) and math.isclose(impact, 3600 * velocity, rel_tol=1e-6)


class Program(NamedTuple):
    listing: Listing
    instruments: Instruments


def bundled() -> Program:
    listing = Listing.read(files.bundled("programs", "lander.fc"))
    return Program(replace(listing, name=BUNDLED_NAME), Instruments("T", "H", "V", "M", "P"))


def original() -> Program:
    listing = Listing.parse(STORER.read(), "Storer's listing")
    return Program(listing, Instruments("L", "A", "V", "M", "W"))


def with_physics(listing: Listing, physics: str) -> Listing:
    """Martin's fix restores a missing 2, and drops the margin of .05 s that covered for it.

    A microsecond of margin stays. Without one, on the PDP-8, the speed can shrink toward zero
    and never cross it, until the exponent wraps.
    """
    if physics == "1969":
        return listing
    line = listing.lines.get(LOWEST_POINT_LINE)
    if not line or not _FAULT.search(line.text):
        raise LanderError(
            f"cannot fix the physics of {listing.name}: "
            f"it has no line {LOWEST_POINT_LINE} with the 1969 formula for the lowest point"
        )
    fixed = _FAULT.sub(r"/(2*\g<exhaust>)\g<brackets>+1E-6", line.text, count=1)
    return replace(listing, lines=listing.lines | {LOWEST_POINT_LINE: line._replace(text=fixed)})
