"""A variation as changes to the lines of a listing: making them, and reading them back."""

import re
from collections.abc import Mapping
from decimal import Decimal
from typing import NamedTuple

from lander import LanderError
from lander.focal.listing import Listing
from lander.lunar.listing.constants import NUMBER, as_focal
from lander.lunar.listing.variations import USUAL_FUEL, Variation
from lander.lunar.reference.craft import START

_FUEL_LEFT = re.compile(r"\bM *- *([ND])\b")


class _Setting(NamedTuple):
    """A SET command: the number of its line, and its match there."""

    number: int
    found: re.Match[str]


class _CutOffLine(NamedTuple):
    """The line that adds a cut-off to one family of listings, and the lines that it relies on."""

    number: int
    before_height: str
    after_height: str
    needs: Mapping[int, str]
    replaces: str = ""
    """The line that it takes the place of, without its spaces."""

    def fits(self, lines: Mapping[int, str]) -> bool:
        """Whether a listing has a place for this line, and the other lines that it relies on."""
        bare = {n: lines.get(n, "").replace(" ", "") for n in (self.number, *self.needs)}
        has_a_place = bare[self.number] == self.replaces or self.height_in(lines) is not None
        return has_a_place and all(part in bare[n] for n, part in self.needs.items())

    def height_in(self, lines: Mapping[int, str]) -> Decimal | None:
        pattern = f"{re.escape(self.before_height)}({NUMBER}){re.escape(self.after_height)}"
        found = re.fullmatch(pattern, lines.get(self.number, ""))
        return Decimal(found[1]) if found else None


# Each line runs after a probe. If the lander is low and climbing there, it falls from that point.
# The first is added to our listing. Storer's leaves no room in 4K for another line, so the second
# replaces the tests that end his 08.30, which always lead to 03.10.
_CUT_OFF_LINES = (
    _CutOffLine(
        number=355,
        before_height="I (-V1)3.6;I (",
        after_height="-5280*H1)3.6,3.6;D 7;G 6.2",
        needs={350: "D8;D4", 360: "D7", 620: "FSQT"},
    ),
    _CutOffLine(
        number=830,
        before_height="I (I)7.1,7.1;D 6;I (-V)3.1;I (",
        after_height="-5280*A)3.1,3.1,4.4",
        needs={810: "D9", 440: "FSQT"},
        replaces="I(I)7.1,7.1;D6;I(-J)3.1,3.1;I(V)3.1,3.1,8.1",
    ),
)


def varied(listing: Listing, variation: Variation) -> Listing:
    """Return the listing with the variation's changes made."""
    lines = dict(listing.lines)

    def set_constant(what: str, name: str, value: Decimal) -> None:
        if not (setting := _only_setting(lines, name)):
            raise LanderError(
                f"cannot change the {what} of {listing.name}: "
                "it must be set to a plain number, in just one line"
            )
        number, found = setting
        text = lines[number]
        start, end = found.span("value")
        lines[number] = text[:start] + as_focal(value) + text[end:]

    if variation.fuel is not None:
        if (dry_mass := _dry_mass(lines)) is None:
            raise LanderError(
                f"cannot change the fuel of {listing.name}: "
                "its dry mass must be set to a plain number, in just one line"
            )
        mass = dry_mass + variation.fuel
        set_constant("mass", "M", mass)
        # Storer's briefing states the fuel and the weight, so both are changed there too.
        for number, text in lines.items():
            text = text.replace(f"{USUAL_FUEL} LBS FUEL", f"{variation.fuel} LBS FUEL")
            lines[number] = text.replace(f"WEIGHT-{START.mass} LBS", f"WEIGHT-{mass} LBS")
    if variation.gravity is not None:
        set_constant("gravity", "G", variation.gravity)
    if variation.cutoff is not None:
        line = next((line for line in _CUT_OFF_LINES if line.fits(lines)), None)
        if not line:
            raise LanderError(
                f"cannot add a cut-off to {listing.name}: "
                "its probe is not laid out as Storer's is, or as ours"
            )
        lines[line.number] = line.before_height + as_focal(variation.cutoff) + line.after_height
        lines = dict(sorted(lines.items()))
    return listing._replace(lines=lines)


def variation_of(lines: Mapping[int, str]) -> Variation:
    """Return the variation that a program's lines have, as far as their text shows it."""
    mass, dry_mass = _constant(lines, "M"), _dry_mass(lines)
    fuel = mass - dry_mass if mass and dry_mass else None
    cutoff = next(filter(None, (line.height_in(lines) for line in _CUT_OFF_LINES)), None)
    return Variation(fuel, _constant(lines, "G"), cutoff).without_usual_values()


def _dry_mass(lines: Mapping[int, str]) -> Decimal | None:
    """Return the dry mass, from whichever variable is taken from M: Storer's N, or our D."""
    fuel_left = _FUEL_LEFT.search("\n".join(lines.values()))
    return _constant(lines, fuel_left[1]) if fuel_left else None


def _constant(lines: Mapping[int, str], name: str) -> Decimal | None:
    setting = _only_setting(lines, name)
    return Decimal(setting.found["value"]) if setting else None


def _only_setting(lines: Mapping[int, str], name: str) -> _Setting | None:
    """Return the SET of a variable, if there is just one and it gives a plain number.

    A SET that uses the rate K is not counted, as that is how a burn changes the mass.
    """
    pattern = re.compile(rf"(?:^|;) *S\w* +{name} *= *(?![^;]*\bK\b)(?P<value>[^;]*[^; ])")
    settings = [_Setting(n, found) for n, text in lines.items() for found in pattern.finditer(text)]
    if len(settings) != 1:
        return None
    [setting] = settings
    return setting if re.fullmatch(NUMBER, setting.found["value"]) else None
