"""A flight's rules, which are everything that affects its numbers, and the options for them."""

from collections.abc import Mapping
from decimal import Decimal
from enum import StrEnum
from typing import Any, NamedTuple

from emulators.focal.arithmetic import Arithmetic
from lander import LanderError
from lander.lunar.listing.constants import LIMITS, parse_constant
from lander.lunar.listing.variations import UNVARIED, Variation, describe
from lander.lunar.reference.storer import Storer
from lander.storage.checking import require


class Physics(StrEnum):
    """Whether the formula for the lowest point has the bug of 1969, which is a missing 2."""

    AS_IN_1969 = "1969"
    FIXED = "fixed"


# Martin's fix drops the margin of .05 s that made up for the missing 2. We keep a margin of one
# microsecond. Without it, the speed on the PDP-8 can shrink toward zero until its exponent
# overflows.
FIXED_MARGIN = "1E-6"
USUAL_MARGINS = {Physics.AS_IN_1969: Decimal(".05"), Physics.FIXED: Decimal(FIXED_MARGIN)}
USUAL_TOLERANCE = Decimal(".005")
LONGEST_CONSTANT = 20  # A constant with many more characters would not fit in its line.
_CHOICES: dict[str, type[StrEnum]] = {"physics": Physics, "arithmetic": Arithmetic}
OPTIONS = (*_CHOICES, *LIMITS)
"""Each rule has the same name as a command's option, a link's key and an argument of `launch`."""


class Rules(NamedTuple):
    """Everything that affects a flight's numbers. The defaults are those of 1969."""

    physics: Physics = Physics.AS_IN_1969
    margin: Decimal | None = None
    """The seconds added to the estimated time of the lowest point, or None for the listing's."""
    tolerance: Decimal | None = None
    """The search for the contact ends after a step shorter than this. None keeps the listing's."""
    variation: Variation = UNVARIED
    arithmetic: Arithmetic = Arithmetic.PDP8

    def check(self) -> None:
        require(self.is_within_limits)
        require(all(len(str(value)) <= LONGEST_CONSTANT for value in self.constants.values()))

    def with_options(self, options: Mapping[str, object]) -> "Rules":
        """Return the rules with each of OPTIONS that is given. A wrong value is a LanderError."""
        given = {name: _read(name, options[name]) for name in OPTIONS if _is_given(name, options)}
        world = {name: given.pop(name) for name in Variation._fields if name in given}
        return self._replace(**given, variation=self.variation._replace(**world))

    def on(self, arithmetic: Arithmetic) -> "Rules":
        return self._replace(arithmetic=arithmetic)

    @property
    def constants(self) -> dict[str, Decimal]:
        """The constants that are set, under the names of their options."""
        every = {"margin": self.margin, "tolerance": self.tolerance, **self.variation._asdict()}
        return {name: value for name, value in every.items() if value is not None}

    @property
    def is_within_limits(self) -> bool:
        return all(LIMITS[name].contains(value) for name, value in self.constants.items())

    @property
    def has_margin_or_tolerance(self) -> bool:
        return (self.margin, self.tolerance) != (None, None)

    def without_usual_values(self) -> "Rules":
        """Return the rules with None for each usual value, so that equal rules compare equal."""
        return self._replace(
            margin=None if self.margin == USUAL_MARGINS[self.physics] else self.margin,
            tolerance=None if self.tolerance == USUAL_TOLERANCE else self.tolerance,
            variation=self.variation.without_usual_values(),
        )

    @property
    def reference(self) -> Storer:
        """The game's algorithm in plain Python, with these constants."""
        margin = USUAL_MARGINS[self.physics] if self.margin is None else self.margin
        tolerance = USUAL_TOLERANCE if self.tolerance is None else self.tolerance
        missing_two, cutoff = self.physics is Physics.AS_IN_1969, self.variation.cutoff or 0
        return Storer(missing_two, float(margin), float(tolerance), float(cutoff))

    @property
    def changes(self) -> list[str]:
        """A few words for each way in which these rules differ from those of 1969."""
        changes = [] if self.variation == UNVARIED else [describe(self.variation)]
        if self.physics is Physics.FIXED:
            changes.append("the bug fixed")
        of_the_formula = self._replace(variation=UNVARIED).constants
        changes += [f"{name} {value}" for name, value in of_the_formula.items()]
        if self.arithmetic is Arithmetic.IEEE:
            changes.append("modern arithmetic")
        return changes


MARTINS_FIX = Rules(Physics.FIXED)
MARTINS_REFINEMENT = Rules(margin=Decimal(".0005"), tolerance=Decimal(".0001"))
EXPERIMENTS = {
    "Storer's own formula, of 1969": Rules(),
    "Martin's refinement: margin .0005, tolerance .0001": MARTINS_REFINEMENT,
    "The slip that a C port once had: margin .5": Rules(margin=Decimal(".5")),
}


def _is_given(name: str, options: Mapping[str, object]) -> bool:
    return options.get(name) is not None


def _read(name: str, value: object) -> Any:
    try:
        return _CHOICES[name](str(value)) if name in _CHOICES else parse_constant(name, str(value))
    except ValueError:
        raise LanderError(f"{name} must be {' or '.join(_CHOICES[name])}") from None
    except LanderError as error:
        raise LanderError(f"{name} {error}") from None
