"""Changing a listing's physics: the fix for the bug, the margin, the tolerance, a variation."""

import re
from collections.abc import Mapping
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple

from emulators.focal.arithmetic import Arithmetic
from lander import LanderError
from lander.focal.listing import Listing
from lander.lunar.listing.constants import LIMITS, NUMBER, as_focal, parse_constant
from lander.lunar.listing.variation_edits import variation_of, varied
from lander.lunar.listing.variations import UNVARIED, Variation, describe
from lander.lunar.reference.storer import Storer

LOWEST_POINT_LINE = 810
# This matches the end of FSQT(W*W+V/Z)))+.05, or of its fix, with any names, brackets and spacing.
# The group `exhaust` matches only if the 2 is missing.
FORMULA = re.compile(
    r"/ *(?:(?P<exhaust>[A-Z]\w*)|[(\[<]2\*[A-Z]\w*[)\]>])"
    rf"(?P<brackets>(?: *[)\]>]){{3}}) *\+ *(?P<margin>{NUMBER})"
)
# This matches the start of I (S-.005)5.1, which ends the search for the contact.
_TOLERANCE = re.compile(rf"^(I\w* *[(\[<] *S *- *)({NUMBER})(?= *[)\]>])")


class Physics(StrEnum):
    """Whether the formula for the lowest point lacks its 2."""

    AS_IN_1969 = "1969"
    FIXED = "fixed"


# Martin's fix drops the margin of .05 s that covered for the missing 2. We keep a microsecond.
# With none, the speed on the PDP-8 can shrink toward zero until its exponent wraps round.
FIXED_MARGIN = "1E-6"
USUAL_MARGINS = {Physics.AS_IN_1969: Decimal(".05"), Physics.FIXED: Decimal(FIXED_MARGIN)}
USUAL_TOLERANCE = Decimal(".005")


class Tuning(NamedTuple):
    """The changes to make to a listing's physics; by default, none."""

    physics: Physics = Physics.AS_IN_1969
    margin: Decimal | None = None
    """The seconds added to the estimated time of the lowest point, or None for the usual."""
    tolerance: Decimal | None = None
    """The step that ends the search for the contact, or None for the usual."""
    variation: Variation = UNVARIED

    @classmethod
    def from_options(cls, physics: Physics, options: Mapping[str, object]) -> "Tuning":
        """Read each constant from the option of its name. Other options are passed over."""
        values = {}
        for name in LIMITS:
            if options.get(name) is not None:
                try:
                    values[name] = parse_constant(name, str(options[name]))
                except LanderError as error:
                    raise LanderError(f"{name} {error}") from None
        variation = Variation(*map(values.get, Variation._fields))
        return cls(physics, values.get("margin"), values.get("tolerance"), variation)

    @property
    def options(self) -> dict[str, Decimal]:
        """The constants that are set, under the names of their options."""
        every = {"margin": self.margin, "tolerance": self.tolerance, **self.variation._asdict()}
        return {name: value for name, value in every.items() if value is not None}

    @property
    def is_within_limits(self) -> bool:
        return all(LIMITS[name].contains(value) for name, value in self.options.items())

    def without_usual_values(self) -> "Tuning":
        return Tuning(
            self.physics,
            None if self.margin == USUAL_MARGINS[self.physics] else self.margin,
            None if self.tolerance == USUAL_TOLERANCE else self.tolerance,
            self.variation.without_usual_values(),
        )

    @property
    def has_margin_or_tolerance(self) -> bool:
        return (self.margin, self.tolerance) != (None, None)

    @property
    def reference(self) -> Storer:
        """The game's algorithm in plain Python, with this tuning's constants."""
        margin = USUAL_MARGINS[self.physics] if self.margin is None else self.margin
        tolerance = USUAL_TOLERANCE if self.tolerance is None else self.tolerance
        missing_two, cutoff = self.physics is Physics.AS_IN_1969, self.variation.cutoff or 0
        return Storer(missing_two, float(margin), float(tolerance), float(cutoff))


MARTINS_FIX = Tuning(Physics.FIXED)
MARTINS_REFINEMENT = Tuning(margin=Decimal(".0005"), tolerance=Decimal(".0001"))
EXPERIMENTS = {
    "Storer's own formula, of 1969": Tuning(),
    "Martin's refinement: margin .0005, tolerance .0001": MARTINS_REFINEMENT,
    "The slip that a C port once had: margin .5": Tuning(margin=Decimal(".5")),
}


def tuned(listing: Listing, tuning: Tuning) -> Listing:
    """Return the listing with the tuning's changes made."""
    lines = dict(listing.lines)
    fixing = tuning.physics is Physics.FIXED
    if fixing or tuning.margin is not None:
        text = lines.get(LOWEST_POINT_LINE, "")
        found = FORMULA.search(text)
        if not found or (fixing and not found["exhaust"]):
            raise LanderError(
                f"cannot change the physics of {listing.name}: "
                "it has no line 08.10 with the 1969 formula for the lowest point"
            )
        if tuning.margin is None and Decimal(found["margin"]) != USUAL_MARGINS[Physics.AS_IN_1969]:
            raise LanderError(
                f"cannot change the physics of {listing.name}: its line 08.10 has a margin of "
                f"its own, {found['margin']}, which the fix would replace"
            )
        margin = FIXED_MARGIN if tuning.margin is None else as_focal(tuning.margin)
        if fixing:
            before_margin = text[: found.start()] + f"/(2*{found['exhaust']}){found['brackets']}+"
        else:
            before_margin = text[: found.start("margin")]
        lines[LOWEST_POINT_LINE] = before_margin + margin + text[found.end() :]
    if tuning.tolerance is not None:
        if (number := _tolerance_line(lines)) is None:
            raise LanderError(
                f"cannot change the tolerance of {listing.name}: "
                "it has no line that starts as I (S-.005) does"
            )
        lines[number] = _TOLERANCE.sub(rf"\g<1>{as_focal(tuning.tolerance)}", lines[number])
    return varied(listing._replace(lines=lines), tuning.variation)


def tuning_of(lines: Mapping[int, str]) -> Tuning | None:
    """Return the tuning that a program's lines have, or None if they lack the formula."""
    if not (found := FORMULA.search(lines.get(LOWEST_POINT_LINE, ""))):
        return None
    physics = Physics.AS_IN_1969 if found["exhaust"] else Physics.FIXED
    margin = Decimal(found["margin"])
    test = _TOLERANCE.match(lines.get(_tolerance_line(lines) or 0, ""))
    tolerance = Decimal(test[2]) if test else USUAL_TOLERANCE
    return Tuning(physics, margin, tolerance, variation_of(lines)).without_usual_values()


def changes_in_words(tuning: Tuning, arithmetic: Arithmetic) -> list[str]:
    """Name each way in which a game differs from that of 1969."""
    changes = [] if tuning.variation == UNVARIED else [describe(tuning.variation)]
    if tuning.physics is Physics.FIXED:
        changes.append("the bug fixed")
    constants = tuning._replace(variation=UNVARIED).options
    changes += [f"{name} {value}" for name, value in constants.items()]
    if arithmetic is Arithmetic.IEEE:
        changes.append("modern arithmetic")
    return changes


def _tolerance_line(lines: Mapping[int, str]) -> int | None:
    return next((number for number, text in lines.items() if _TOLERANCE.match(text)), None)
