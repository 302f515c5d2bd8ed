"""Another tank, another world, or an engine that cuts off, as changes to a listing."""

import re
from collections.abc import Mapping
from decimal import Decimal
from typing import NamedTuple

from lander import LanderError
from lander.focal.listing import Listing
from lander.lunar.program.constants import NUMBER, as_focal
from lander.lunar.reference.craft import DRY_MASS, GRAVITY, START, Craft

USUAL_FUEL, USUAL_GRAVITY = Decimal(int(START.fuel)), Decimal(str(GRAVITY))
_MASS, _DRY_MASS, _GRAVITY = (
    re.compile(rf"((?:^|;) *S\w* +{name} *= *)({NUMBER})(?= *(?:;|$))")
    for name in ("M", "[ND]", "G")
)


class Variation(NamedTuple):
    """The changes to make to the lander and its world. None leaves a listing as it is."""

    fuel: Decimal | None = None
    """The pounds of fuel at the start. The lander without it weighs what it always did."""
    gravity: Decimal | None = None
    """Gravity, in miles a second squared."""
    cutoff: Decimal | None = None
    """The height in feet below which the engine stops, once the lander is no longer falling."""

    @property
    def start(self) -> Craft:
        mass = START.mass if self.fuel is None else float(DRY_MASS + self.fuel)
        return START._replace(mass=mass, gravity=float(self.gravity or GRAVITY))

    def without_usual_values(self) -> "Variation":
        fuel = None if self.fuel == USUAL_FUEL else self.fuel
        return Variation(fuel, None if self.gravity == USUAL_GRAVITY else self.gravity, self.cutoff)


class Preset(NamedTuple):
    """A variation that is worth trying, and a sentence or two about it."""

    name: str
    variation: Variation
    words: str


UNVARIED = Variation()
AHLS_LANDER = Variation(fuel=Decimal(16500))
PRESETS = (
    Preset("Storer's lander", UNVARIED, "This is the lander of 1969, with 16,000 lbs of fuel."),
    Preset(
        "Ahl's heavier lander",
        AHLS_LANDER,
        "David Ahl's BASIC version carries 500 lbs more fuel than its own briefing says.",
    ),
    Preset(
        "An engine cut-off",
        Variation(cutoff=Decimal(20)),
        "If the lander stops falling below 20 feet, its engine stops, and it drops the rest.",
    ),
    Preset(
        "Mercury",
        Variation(Decimal(22000), Decimal(".0023")),
        "Mercury has no air, and 2.3 times the Moon's gravity, so the lander has a larger tank.",
    ),
)


class _CutOffLine(NamedTuple):
    """The line that adds a cut-off to one family of listings, and the lines that it relies on."""

    number: int
    before_height: str
    after_height: str
    needs: Mapping[int, str]

    def fits(self, lines: Mapping[int, str]) -> bool:
        return all(part in lines.get(n, "").replace(" ", "") for n, part in self.needs.items())

    def height_in(self, lines: Mapping[int, str]) -> Decimal | None:
        pattern = f"{re.escape(self.before_height)}({NUMBER}){re.escape(self.after_height)}"
        found = re.fullmatch(pattern, lines.get(self.number, ""))
        return Decimal(found[1]) if found else None


# Each follows the probe. If the lander is climbing there, and low, it takes that step and falls.
_CUT_OFF_LINES = (
    _CutOffLine(
        355,
        "I (-V1)3.6;I (",
        "-5280*H1)3.6,3.6;D 7;G 6.2",
        {350: "D8;D4", 360: "D7", 620: "FSQT"},
    ),
    _CutOffLine(
        820,
        "I (I)8.3,8.3;I (-J)8.3;I (",
        "-5280*I)8.3,8.3;D 6;G 4.4",
        {810: "D9", 830: "D6", 440: "FSQT"},
    ),
)


def varied(listing: Listing, variation: Variation) -> Listing:
    """Return the listing with the variation's changes made."""
    lines = dict(listing.lines)

    def set_constant(what: str, pattern: re.Pattern[str], value: Decimal) -> None:
        numbers = [number for number, text in lines.items() if pattern.search(text)]
        if len(numbers) != 1:
            raise LanderError(
                f"cannot change the {what} of {listing.name}: "
                "it must be set to a plain number, in just one line"
            )
        lines[numbers[0]] = pattern.sub(rf"\g<1>{as_focal(value)}", lines[numbers[0]])

    if variation.fuel is not None:
        mass = (_constant(lines, _DRY_MASS) or DRY_MASS) + variation.fuel
        set_constant("mass", _MASS, mass)
        for number, text in lines.items():  # Storer's briefing gives both figures.
            text = text.replace(f"{USUAL_FUEL} LBS FUEL", f"{variation.fuel} LBS FUEL")
            lines[number] = text.replace(f"WEIGHT-{START.mass} LBS", f"WEIGHT-{mass} LBS")
    if variation.gravity is not None:
        set_constant("gravity", _GRAVITY, variation.gravity)
    if variation.cutoff is not None:
        line = next((line for line in _CUT_OFF_LINES if line.fits(lines)), None)
        if not line or (line.number in lines and line.height_in(lines) is None):
            raise LanderError(
                f"cannot add a cut-off to {listing.name}: "
                "its probe is not laid out as Storer's is, or as ours"
            )
        lines[line.number] = line.before_height + as_focal(variation.cutoff) + line.after_height
        lines = dict(sorted(lines.items()))
    return listing._replace(lines=lines)


def variation_of(lines: Mapping[int, str]) -> Variation:
    """Return the variation that a program's lines have, as far as their text shows it."""
    mass = _constant(lines, _MASS)
    fuel = mass and mass - (_constant(lines, _DRY_MASS) or DRY_MASS)
    cutoff = next(filter(None, (line.height_in(lines) for line in _CUT_OFF_LINES)), None)
    return Variation(fuel, _constant(lines, _GRAVITY), cutoff).without_usual_values()


def describe(variation: Variation) -> str:
    """Return a preset's name, or else the changes in a few words."""
    if preset := next((each for each in PRESETS if each.variation == variation), None):
        return preset.name
    fuel, gravity, cutoff = variation
    parts = [
        fuel is not None and f"{fuel:,} lbs of fuel",
        gravity is not None and f"gravity {as_focal(gravity)}",
        cutoff is not None and f"a cut-off at {cutoff} ft",
    ]
    return ", ".join(part for part in parts if part)


def _constant(lines: Mapping[int, str], pattern: re.Pattern[str]) -> Decimal | None:
    found = next(filter(None, map(pattern.search, lines.values())), None)
    return Decimal(found[2]) if found else None
