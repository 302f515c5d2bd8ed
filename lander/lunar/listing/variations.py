"""Variations of the game: another load of fuel, another gravity, or an engine that cuts off."""

from decimal import Decimal
from typing import NamedTuple

from lander import units
from lander.lunar.listing.constants import as_focal
from lander.lunar.reference.craft import DRY_MASS, GRAVITY, START, Craft

USUAL_FUEL, USUAL_GRAVITY = Decimal(int(START.fuel)), Decimal(str(GRAVITY))


class Variation(NamedTuple):
    """The changes to make to the lander and its world. None leaves a listing as it is."""

    fuel: Decimal | None = None
    """The pounds of fuel at the start. The dry mass does not change."""
    gravity: Decimal | None = None
    """Gravity, in miles a second squared."""
    cutoff: Decimal | None = None
    """The height in feet below which the engine stops, once the lander is no longer falling."""

    @property
    def start(self) -> Craft:
        mass = START.mass if self.fuel is None else float(DRY_MASS + self.fuel)
        return START._replace(mass=mass, gravity=float(self.gravity or GRAVITY))

    @property
    def options(self) -> dict[str, Decimal]:
        """The changes that are made, under the names of their options."""
        return {name: value for name, value in self._asdict().items() if value is not None}

    def without_usual_values(self) -> "Variation":
        fuel = None if self.fuel == USUAL_FUEL else self.fuel
        gravity = None if self.gravity == USUAL_GRAVITY else self.gravity
        return Variation(fuel, gravity, self.cutoff)


class Preset(NamedTuple):
    """A variation that is worth trying, and a sentence or two about it."""

    name: str
    variation: Variation
    words: str


UNVARIED = Variation()
AHLS_LANDER = Variation(fuel=Decimal(16500))
PRESETS = (
    Preset(
        "Storer's lander",
        UNVARIED,
        f"This is the lander of 1969, with {units.mass(START.fuel)} of fuel.",
    ),
    Preset(
        "Ahl's heavier lander",
        AHLS_LANDER,
        f"David Ahl's BASIC version carries {units.mass(500)} more fuel than its own briefing "
        "says.",
    ),
    Preset(
        "An engine cut-off",
        Variation(cutoff=Decimal(20)),
        f"If the lander stops falling below {units.either('20 feet', '6.1 m')}, its engine stops, "
        "and it drops the rest.",
    ),
    Preset(
        "Mercury",
        Variation(Decimal(22000), Decimal(".0023")),
        "Mercury has no air, and 2.3 times the Moon's gravity, so the lander has a larger tank.",
    ),
)


def describe(variation: Variation) -> str:
    """Return a preset's name, or else the changes in a few words."""
    if preset := next((each for each in PRESETS if each.variation == variation), None):
        return preset.name
    fuel, gravity, cutoff = variation
    parts = []
    if fuel is not None:
        parts.append(units.either(f"{fuel:,} lbs", units.mass(float(fuel))) + " of fuel")
    if gravity is not None:
        in_si = float(gravity) * units.METRES_PER_MILE
        parts.append("gravity " + units.either(as_focal(gravity), f"{in_si:.4g} m/s²"))
    if cutoff is not None:
        metres = float(cutoff) / units.FEET_PER_MILE * units.METRES_PER_MILE
        parts.append("a cut-off at " + units.either(f"{cutoff} ft", f"{metres:.3g} m"))
    return ", ".join(parts)
