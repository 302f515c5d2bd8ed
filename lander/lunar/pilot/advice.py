"""The pilot's findings, as a person can use them: a hint, and a debrief."""

from bisect import bisect_left
from collections.abc import Iterator
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from typing import NamedTuple

from lander.lunar.flight.flight import Flight
from lander.lunar.pilot.braking_forecast import Braking, distance, full_thrust
from lander.lunar.pilot.initial_guesses import is_perfect
from lander.lunar.pilot.search import FULL, best_landing
from lander.lunar.reference.craft import Verdict
from lander.lunar.schedules.schedule import allowed

LONGEST_EASY_RATE = 6  # characters
ENDINGS = {
    Verdict.PERFECT: "a perfect landing",
    Verdict.GOOD: "a good landing",
    Verdict.POOR: "a poor landing",
    Verdict.DAMAGED: "a damaged lander",
    Verdict.CRASH: "a crash",
    Verdict.FATAL: "a fatal impact",
}


class Hint(NamedTuple):
    rate: Decimal
    reason: str
    landing: Flight
    """A whole flight that burns this rate next."""

    @property
    def words(self) -> str:
        return (
            f"Hint: burn {self.rate}. {self.reason} {promise(self.landing, exactly=False)}".strip()
        )


class Debrief(NamedTuple):
    turn: int
    """How many turns had been flown when a perfect landing was last possible."""
    words: str


def hint(flight: Flight) -> Hint:
    """The shortest number that leads to as good a landing as the pilot's own."""
    best = best_landing(flight, thorough=False)
    ideal, turns_left = best.rates[flight.length], best.length - flight.length
    # One more turn is a fair price for an easier number, but an easy last one is not put off.
    delay = turns_left > 1 or len(str(_shortest_landing(flight, ideal))) > LONGEST_EASY_RATE
    for rate in _roundings(ideal):
        landing = best_landing(flight.then(rate), thorough=False)
        if _as_good(landing, best) and landing.length <= best.length + delay:
            return Hint(rate, _reason(flight, rate, landing), landing)
    return Hint(ideal, _reason(flight, ideal, best), best)


def promise(landing: Flight, exactly: bool = True) -> str:
    report = landing.report
    if landing.craft.verdict is not Verdict.PERFECT:
        ending = ENDINGS[landing.craft.verdict]
        return f"No perfect landing was found; the softest is {ending}, at {report.impact} MPH."
    return f"Aiming for {report.impact} MPH with {report.fuel} lbs left." if exactly else ""


def debrief(flight: Flight) -> Debrief | None:
    """For a flight that is over, and was not perfect."""
    stages = flight.stages[:-1]

    def too_late(stage: Flight) -> bool:
        return not is_perfect(best_landing(stage, thorough=False).leg)

    if (turn := bisect_left(stages, True, key=too_late) - 1) < 0:
        return None
    return Debrief(
        turn,
        f"A perfect landing was last possible at {stages[turn].craft.time:.0f} s, "
        f"with {hint(stages[turn]).rate} in place of your {flight.rates[turn]}.",
    )


def _roundings(ideal: Decimal) -> Iterator[Decimal]:
    """Shortest first, and of two alike the nearer first."""
    seen = set()
    for places in range(max(-int(ideal.as_tuple().exponent), 0)):
        pair = [ideal.quantize(Decimal(10) ** -places, way) for way in (ROUND_CEILING, ROUND_FLOOR)]
        for rate in sorted(pair, key=lambda rate: abs(rate - ideal)):
            if rate not in seen and allowed(rate):
                seen.add(rate)
                yield rate


def _shortest_landing(flight: Flight, ideal: Decimal) -> Decimal:
    return next((rate for rate in _roundings(ideal) if is_perfect(flight.then(rate).leg)), ideal)


def _as_good(landing: Flight, best: Flight) -> bool:
    if is_perfect(best.leg) or not landing.landed:
        return is_perfect(landing.leg)
    mph, best_mph = abs(landing.craft.mph), abs(best.craft.mph)
    return landing.craft.verdict is best.craft.verdict and mph <= best_mph + 0.2 + best_mph / 100


def _reason(flight: Flight, rate: Decimal, landing: Flight) -> str:
    result, end = full_thrust(flight.craft)
    if landing.length == flight.length + 1 and is_perfect(landing.leg):
        return f"That touches down in this turn, at {landing.report.impact} MPH."
    if result is Braking.CLIMBING:
        return "You are climbing, so let it fall." if not rate else "Catch it as it starts to fall."
    if result is Braking.HITS:
        return "Even full thrust cannot stop you now."
    if result is Braking.RUNS_DRY:
        return "There is too little fuel to stop, so save it for the last moment."
    stop = f"full thrust from here would stop you {distance(end.altitude)} up"
    if not rate:
        return f"Coast once more; {stop}."
    if rate == FULL:
        return f"Brake hard; {stop}, and no sooner."
    coasting = flight.then(Decimal(0))
    if coasting.over or full_thrust(coasting.craft).result is Braking.HITS:
        return f"Another coast would be too late, but {stop}."
    return f"A little thrust now sets the timing; {stop}."
