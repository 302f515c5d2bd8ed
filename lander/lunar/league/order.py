"""Which of two landings is the better, in a league or against a rival."""

from lander.lunar.flight.flight import Flight
from lander.lunar.reference.craft import Verdict

ORDER_IN_WORDS = "Perfect landings come first, by fuel left, and then the rest by impact."


def league_order(flight: Flight) -> tuple[bool, float]:
    """Return a key that sorts perfect landings first, by fuel left, and then the rest by impact."""
    craft = flight.craft
    return (False, -craft.fuel) if craft.verdict is Verdict.PERFECT else (True, craft.mph)
