"""How near a landing comes to the proved limit on its fuel, in words."""

import math

from lander.lunar.flight.flight import Flight
from lander.lunar.pilot.best_possible import most_fuel
from lander.lunar.pilot.initial_guesses import PRINTS_UNDER_ONE_MPH
from lander.lunar.reference.craft import PERFECT_MPH, Verdict
from lander.units import Units

# A landing that is this near its bound owes much of the gap to keeping a little under 1 MPH.
NEAR_POUNDS = 0.05


def about_the_bound(flight: Flight, units: Units = Units.IMPERIAL) -> str:
    """Return a sentence that says how near a flight comes to the proved limit on its fuel."""
    bound = most_fuel(flight.model)
    if bound is None:
        return "No limit on the fuel left is proved for this model, so a better landing may exist."
    limit = math.ceil(1000 * units.from_pounds(bound)) / 1000
    proved = f"No perfect landing can keep more than {limit:.3f} {units.mass_unit}"
    if not flight.landed or flight.craft.verdict is not Verdict.PERFECT:
        return f"{proved}, and this flight is not a perfect landing."
    gap = limit - units.from_pounds(flight.craft.fuel)
    near = f"{proved}, and this one is within {gap:.3f} {units.mass_unit} of that"
    if gap < units.from_pounds(NEAR_POUNDS) and flight.report.impact == "0.99":
        aim = units.from_mph(PRINTS_UNDER_ONE_MPH)
        reason = (
            f"it lands under {aim:.4g} {units.speed_unit} so as to print "
            f"0.99{' on the paper' if units is Units.SI else ''}, "
            f"and the limit allows {units.speed_limit(PERFECT_MPH)}"
        )
        return f"{near}: {reason}."
    return f"{near}."
