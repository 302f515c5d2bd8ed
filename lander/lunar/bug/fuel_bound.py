"""How near a landing comes to the proved limit on its fuel, in words."""

import math

from lander import units
from lander.lunar.flight.flight import Flight
from lander.lunar.pilot.best_possible import most_fuel
from lander.lunar.pilot.initial_guesses import PRINTS_UNDER_ONE_MPH
from lander.lunar.reference.craft import PERFECT_MPH, Verdict

# A landing that is this near its bound owes much of the gap to keeping a little under 1 MPH.
NEAR_POUNDS = 0.05


def about_the_bound(flight: Flight) -> str:
    """Return a sentence that says how near a flight comes to the proved limit on its fuel."""
    bound = most_fuel(flight.model)
    if bound is None:
        return "No limit on the fuel left is proved for this model, so a better landing may exist."
    in_si = _beside_the_bound(flight, bound, units.KILOGRAMS_PER_POUND)
    return units.either(_beside_the_bound(flight, bound, 1), in_si)


def _beside_the_bound(flight: Flight, bound: float, per_pound: float) -> str:
    """Word the gap in one unit of mass. The limit is rounded up in that unit, to stay true."""
    limit = math.ceil(1000 * (bound * per_pound)) / 1000
    proved = f"No perfect landing can keep more than {limit:.3f} {units.MASS_UNIT}"
    if not flight.landed or flight.craft.verdict is not Verdict.PERFECT:
        return f"{proved}, and this flight is not a perfect landing."
    gap = limit - flight.craft.fuel * per_pound
    near = f"{proved}, and this one is within {gap:.3f} {units.MASS_UNIT} of that"
    if gap < NEAR_POUNDS * per_pound and flight.report.impact == "0.99":
        aim_in_si = PRINTS_UNDER_ONE_MPH * units.METRES_A_SECOND_PER_MPH
        aim = units.either(
            f"{PRINTS_UNDER_ONE_MPH:.4g} MPH so as to print 0.99",
            f"{aim_in_si:.4g} m/s so as to print 0.99 on the paper",
        )
        allowed = units.speed_limit(PERFECT_MPH)
        return f"{near}: it lands under {aim}, and the limit allows {allowed}."
    return f"{near}."
