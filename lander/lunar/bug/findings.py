"""What a comparison shows, in words. Every sentence is made from the figures that it reports."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal
from enum import IntEnum, auto
from itertools import zip_longest
from typing import NamedTuple

from emulators.focal.arithmetic import Arithmetic
from lander import units
from lander.lunar.bug.side_by_side import Comparison
from lander.lunar.flight.flight import Flight
from lander.lunar.flight.models import OWN_PHYSICS
from lander.lunar.flight.paths import Dip, FlightPath
from lander.lunar.flight.typed_rates import accepts
from lander.lunar.formats import schedule
from lander.lunar.reference.craft import GOOD_MPH, TURN_SECONDS, Craft
from lander.units import FEET_PER_MILE, Units

SAME_SECONDS, SAME_MPH = 0.1, 0.5
CLOSE_MILES = 10 / FEET_PER_MILE


class Divergence(IntEnum):
    """How a model's flight differs from the true one, with the most striking first."""

    THROUGH_THE_MOON = auto()
    MISSED_CONTACT = auto()
    BREAKDOWN = auto()
    FALSE_LANDING = auto()
    OTHER_LANDING = auto()
    NONE = auto()


class Finding(NamedTuple):
    """How one model's flight differs from the true one, in words that follow the model's name."""

    kind: Divergence
    words: str


def divergences(comparison: Comparison) -> list[str]:
    """Return a paragraph for each way in which a model differs, with the most striking first.

    A flight through the Moon comes before all else, and one with the 1969 bug leads those.
    Models whose figures read alike share a paragraph. One of the units may need fewer paragraphs
    than the other, and then its last ones are empty.
    """
    truth = comparison.truth
    found = [(path, divergence(path, truth)) for path in comparison.approximations]
    found.sort(key=lambda pair: (pair[1].kind, not pair[0].met_the_bug))
    remarks = tuple((path.flight, finding.words) for path, finding in found)
    imperial, si = (grouped(comparison.flights, each.spell(remarks)) for each in Units)
    if imperial:
        return [units.either(*pair) for pair in zip_longest(imperial, si, fillvalue="")]
    return [
        f"Every model meets the ground within {SAME_SECONDS} s and {units.speed_limit(SAME_MPH)} "
        f"of the true flight, with the verdict {comparison.truth.flight.craft.verdict}."
    ]


def on_the_other_arithmetic(comparison: Comparison, shown: Arithmetic) -> str:
    """Say how the first model to end differently on the other arithmetic does end, if any does."""
    flights = [path.flight for path in comparison.approximations]
    seen = [flight for flight in flights if flight.model.arithmetic is shown]
    for ours, other in zip(seen, (each for each in flights if each not in seen), strict=True):
        is_alike = abs(ours.craft.mph - other.craft.mph) <= SAME_MPH
        if not is_alike or (ours.landed, ours.craft.verdict) != (other.landed, other.craft.verdict):
            where = "a modern computer" if shown is Arithmetic.PDP8 else "the PDP-8"
            ending = f"lands at {other.impact}" if other.landed else "breaks down"
            return f"On {where} it ends differently: {other.model.name} {ending}."
    return ""


def divergence(path: FlightPath, truth: FlightPath) -> Finding:
    """Return how a path differs from the true one. A dip counts, even if they end alike."""
    ending = _how_the_end_differs(path, truth)
    is_own = path.flight.model.physics == OWN_PHYSICS
    if is_own and ending.kind not in (Divergence.NONE, Divergence.BREAKDOWN):
        ending = _own_landing(path.flight, truth.flight)
    if not (dips := path.dips()):
        return ending
    first, *later = dips
    passage = _under_the_ground(first)
    words = f"flies through the Moon, {passage}. The game {_when_it_probes(path, first)}."
    if ending.kind is Divergence.MISSED_CONTACT and _near_miss(path, truth) == first.deepest:
        sequel = _after_missing(path, first.deepest, truth.flight)
        words = f"a missed contact, in which it {words} {sequel}"
    else:
        if not is_own:
            words += _true_clearance(truth, first)
        if ending.kind in (Divergence.MISSED_CONTACT, Divergence.FALSE_LANDING):
            words += f" Later comes {ending.words}"
        elif ending.kind is not Divergence.NONE:
            words += f" It then {ending.words}"
    for dip in later:
        words += f" It is {_under_the_ground(dip)}, as well."
    return Finding(Divergence.THROUGH_THE_MOON, words)


def _own_landing(flight: Flight, exact: Flight) -> Finding:
    """Set a user's landing beside the exact one, and blame neither: its physics may be its own."""
    words = (
        f"lands at {flight.report.time} s, at {flight.impact}. Storer's own physics, worked "
        f"out exactly, lands at {exact.report.time} s, at {exact.impact}."
    )
    return Finding(Divergence.OTHER_LANDING, words)


def _how_the_end_differs(path: FlightPath, truth: FlightPath) -> Finding:
    flight, true = path.flight, truth.flight
    end, true_end = flight.craft, true.craft
    if flight.breakdown:
        words = f"breaks down at {end.time:.2f} s, before it lands: {flight.breakdown}."
        return Finding(Divergence.BREAKDOWN, words)
    late = end.time - true_end.time
    if abs(late) <= SAME_SECONDS and abs(end.mph - true_end.mph) <= SAME_MPH:
        if end.verdict == true_end.verdict:
            return Finding(Divergence.NONE, "")
    elif low := _near_miss(path, truth):
        side = "clears" if low.altitude > 0 else "goes under"
        gap, sequel = _length(low.altitude), _after_missing(path, low, true)
        words = f"a missed contact. Its own path {side} the ground by {gap}. {sequel}"
        return Finding(Divergence.MISSED_CONTACT, words)
    elif low := _near_miss(truth, path):
        sequel = "climbs away"
        if true.leg.cut_off and abs(true.leg.cut_off.time - low.time) < 1:
            sequel = f"lands at {true.impact} once its engine is cut"
        words = (
            f"a false landing at {flight.report.time} s. "
            f"The true path clears the ground by {_length(low.altitude)}, and {sequel}."
        )
        return Finding(Divergence.FALSE_LANDING, words + _overrun(flight, true))
    when = (
        f"{abs(late):.2f} s {'after' if late > 0 else 'before'}" if abs(late) >= 0.005 else "with"
    )
    words = f"lands {when} the true flight, at {flight.impact} against {true.figures.impact}"
    if end.verdict != true_end.verdict:
        words += f": {end.verdict}, where the truth is {true_end.verdict}"
    return Finding(Divergence.OTHER_LANDING, f"{words}.{_overrun(flight, true)}")


def shows_the_bug(comparison: Comparison) -> bool:
    """Whether a model went through the Moon because of the 1969 formula."""
    return any(path.met_the_bug for path in comparison.paths)


def own_listing_lands_apart(comparison: Comparison) -> bool:
    """Whether a user's listing lands far from every other model, in time or in speed."""
    own = [flight.craft for flight in comparison.flights if flight.model.physics == OWN_PHYSICS]
    others = [flight.craft for flight in comparison.flights if flight.model.physics != OWN_PHYSICS]

    def is_near(one: Craft, other: Craft) -> bool:
        return abs(one.time - other.time) < 1 and abs(one.mph - other.mph) < GOOD_MPH

    return any(not any(is_near(end, other) for other in others) for end in own)


def _under_the_ground(dip: Dip) -> str:
    return f"{dip.words}, from {dip.enters:.3f} s"


def _when_it_probes(path: FlightPath, dip: Dip) -> str:
    probes = path.flight.probes
    before = [probe for probe in probes if dip.enters - TURN_SECONDS < probe.time <= dip.enters]
    after = [probe for probe in probes if dip.leaves <= probe.time < dip.leaves + 1]
    if before and after:
        return (
            f"probes for the ground just before that, at {before[-1].time:.3f} s, "
            "and then just after"
        )
    return "does not probe for the ground until the lander is out again"


def _true_clearance(truth: FlightPath, dip: Dip) -> str:
    for low in truth.lowest_points():
        if abs(low.time - dip.deepest.time) < 1 and low.altitude > 0:
            return f" The true path clears the ground by {_length(low.altitude)}."
    return ""


def notes(comparison: Comparison) -> list[str]:
    """Return a sentence for each way in which the rates flown are not just those asked for."""
    asked_for, flights = comparison.schedule, comparison.flights
    if schedule.abbreviate(asked_for) in schedule.EXAMPLES.values():
        return []
    too_short = f"the schedule ends in flight; the engine is off from turn {len(asked_for) + 1}."
    return [
        *rounding_notes(asked_for, flights),
        *grouped(flights, ((f, too_short) for f in flights if f.length > len(asked_for))),
        *left_over_notes(asked_for, flights),
    ]


def rounding_notes(
    asked_for: Sequence[Decimal], flights: Sequence[Flight], except_turn: int | None = None
) -> list[str]:
    """Return sentences about the rates that some model could not take as they were written."""

    def rounding(flight: Flight) -> str:
        changes: dict[bool, list[str]] = defaultdict(list)
        for turn, (asked, flown) in enumerate(zip(asked_for, flight.rates, strict=False), 1):
            if str(asked) != str(flown) and turn != except_turn:
                taken = accepts(flight.model.arithmetic, asked)
                changes[taken].append(f"{asked} is rounded to {flown} in turn {turn}")
        reasons = {True: "too many digits to read", False: "just outside the game's limits"}
        return " ".join(
            f"{reasons[taken]}, so {', and '.join(roundings)}."
            for taken, roundings in changes.items()
        )

    return grouped(flights, ((flight, rounding(flight)) for flight in flights))


def left_over_notes(asked_for: Sequence[Decimal], flights: Sequence[Flight]) -> list[str]:
    """Return sentences about the rates that came after the end of some model's flight."""
    remarks = []
    for flight in flights:
        if (left := len(asked_for) - flight.length) > 0:
            rates = "1 rate" if left == 1 else f"{left} rates"
            remarks.append((flight, f"{rates} left over after turn {flight.length}."))
    return grouped(flights, remarks)


def grouped(flights: Sequence[Flight], remarks: Iterable[tuple[Flight, str]]) -> list[str]:
    """Return each remark once, after the names of the models of which it was made."""
    names = defaultdict(list)
    for flight, remark in remarks:
        if remark:
            names[remark].append(flight.model.name)

    def subject(models: list[str]) -> str:
        others = [flight.model.name for flight in flights if flight.model.name not in models]
        if len(others) > 1 or len(models) == 1:
            return ", ".join(models)
        return f"All but {others[0]}" if others else "Every model"

    return [f"{subject(models)}: {remark}" for remark, models in names.items()]


def _near_miss(path: FlightPath, other: FlightPath) -> Craft | None:
    """Return the lowest point by which this path gets past the other's landing, if it does."""
    landing = other.flight.craft.time
    both_pass = [low.time for low in other.lowest_points() if low.time < landing]
    for low in path.lowest_points():
        same_approach = landing - 1 < low.time < landing + TURN_SECONDS
        flies_on = path.flight.craft.time > max(low.time, landing) + SAME_SECONDS
        passed = any(abs(low.time - time) < 1 for time in both_pass)
        if same_approach and flies_on and not passed and abs(low.altitude) < CLOSE_MILES:
            return low
    return None


def _after_missing(path: FlightPath, low: Craft, true: Flight) -> str:
    flight = path.flight
    later = next((turn.start for turn in flight.turns if turn.start.time > low.time), None)
    sequel = (
        f"is climbing at {units.speed(-later.mph)} at {later.time:.0f} s"
        if later and later.velocity < 0
        else "flies on"
    )
    if flight.leg.cut_off and not later:
        sequel = "has its engine cut"
    return (
        f"The true flight lands at {true.report.time} s at {true.impact}. "
        f"This one {sequel}, and comes down at {flight.report.time} s "
        f"at {flight.impact}.{_overrun(flight, true)}"
    )


def _overrun(flight: Flight, true: Flight) -> str:
    """Return a sentence about the first turn that the margin made too long, if there was one."""
    for turn, (start, _, leg) in enumerate(flight.turns[:-1], 1):
        past = leg.end.time - start.time - TURN_SECONDS
        if past > 0.0005 and leg.probes and leg.end.time < true.craft.time:
            return (
                f" The margin carried a probe {past:.3f} s past the end of turn {turn}, so that "
                "burn went on too long, and every later turn started late."
            )
    return ""


def _length(miles: float) -> str:
    inches = abs(miles) * 12 * FEET_PER_MILE
    centimetres = 100 * (abs(miles) * units.METRES_PER_MILE)
    return units.either(
        f"{inches:.2g} in ({inches / 12:.2g} ft)" if inches < 99 else f"{inches / 12:.1f} ft",
        f"{centimetres:.2g} cm" if centimetres < 99 else f"{centimetres / 100:.1f} m",
    )
