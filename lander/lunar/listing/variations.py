"""Variations of the game: another load of fuel, another gravity, or an engine that cuts off."""

from decimal import Decimal
from typing import NamedTuple

from lander.lunar.listing.constants import as_focal
from lander.lunar.reference.craft import DRY_MASS, FEET_PER_MILE, GRAVITY, START, Craft
from lander.units import Units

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
    words_in_si: str = ""
    """The same words in SI, if they have a unit in them."""

    def words_in(self, units: Units) -> str:
        return self.words_in_si if units is Units.SI and self.words_in_si else self.words


UNVARIED = Variation()
AHLS_LANDER = Variation(fuel=Decimal(16500))
PRESETS = (
    Preset(
        "Storer's lander",
        UNVARIED,
        "This is the lander of 1969, with 16,000 lbs of fuel.",
        "This is the lander of 1969, with 7,257 kg of fuel.",
    ),
    Preset(
        "Ahl's heavier lander",
        AHLS_LANDER,
        "David Ahl's BASIC version carries 500 lbs more fuel than its own briefing says.",
        "David Ahl's BASIC version carries 227 kg more fuel than its own briefing says.",
    ),
    Preset(
        "An engine cut-off",
        Variation(cutoff=Decimal(20)),
        "If the lander stops falling below 20 feet, its engine stops, and it drops the rest.",
        "If the lander stops falling below 6.1 m, its engine stops, and it drops the rest.",
    ),
    Preset(
        "Mercury",
        Variation(Decimal(22000), Decimal(".0023")),
        "Mercury has no air, and 2.3 times the Moon's gravity, so the lander has a larger tank.",
    ),
)


def describe(variation: Variation, units: Units = Units.IMPERIAL) -> str:
    """Return a preset's name, or else the changes in a few words."""
    if preset := next((each for each in PRESETS if each.variation == variation), None):
        return preset.name
    fuel, gravity, cutoff = variation
    in_si, parts = units is Units.SI, []
    if fuel is not None:
        amount = units.mass(float(fuel)) if in_si else f"{fuel:,} lbs"
        parts.append(f"{amount} of fuel")
    if gravity is not None:
        strength = units.gravity(float(gravity)) if in_si else as_focal(gravity)
        parts.append(f"gravity {strength}")
    if cutoff is not None:
        miles = float(cutoff) / FEET_PER_MILE
        height = f"{units.from_miles(miles):.3g} m" if in_si else f"{cutoff} ft"
        parts.append(f"a cut-off at {height}")
    return ", ".join(parts)
