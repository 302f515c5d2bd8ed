"""Why a flight ends as it does, in words. Each sentence is made from the figures that it gives."""

from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from enum import IntEnum, auto
from itertools import zip_longest
from typing import NamedTuple

from lander import units
from lander.lunar.bug.endings import CLOSE_MILES, comes_down, ending, impact_of
from lander.lunar.bug.names import COMPUTERS, capitalized, grouped, phrase_for, version_of
from lander.lunar.bug.side_by_side import Comparison
from lander.lunar.flight.flight import Flight
from lander.lunar.flight.models import OWN_PHYSICS, Model
from lander.lunar.flight.paths import Dip, FlightPath
from lander.lunar.flight.typed_rates import accepts
from lander.lunar.formats import schedule
from lander.lunar.listing.rules import Physics
from lander.lunar.reference.craft import GOOD_MPH, TURN_SECONDS, Craft
from lander.units import Units

SAME_SECONDS, SAME_MPH = 0.1, 0.5
_NEAR_THE_TRUTH = f"within {SAME_SECONDS} s and {units.speed_limit(SAME_MPH)} of the true flight"


class Divergence(IntEnum):
    """How a model's flight differs from the true one, with the most striking first."""

    THROUGH_THE_MOON = auto()
    MISSED_CONTACT = auto()
    BREAKDOWN = auto()
    FALSE_LANDING = auto()
    OTHER_LANDING = auto()
    NONE = auto()


class Finding(NamedTuple):
    """How one model's flight differs from the true one, and some sentences that explain it."""

    kind: Divergence
    words: str


def divergences(comparison: Comparison) -> list[str]:
    """Return a paragraph for each way in which a model differs from the true flight.

    The most striking come first: flights through the Moon, led by those that met the 1969 bug.
    Models whose figures read alike share a paragraph. Figures that differ in feet may read alike in
    metres, or the reverse, so the last paragraphs may be empty in one system of units.
    """
    truth = comparison.truth
    found = [(path, divergence(path, truth)) for path in comparison.approximations]
    found.sort(key=lambda pair: (pair[1].kind, not pair[0].met_the_bug))
    remarks = tuple(
        (path.flight, f"{ending(path)} {words}")
        for path, (kind, words) in found
        if kind is not Divergence.NONE
    )
    imperial, si = (grouped(comparison.flights, each.spell(remarks)) for each in Units)
    if imperial:
        return [units.either(*pair) for pair in zip_longest(imperial, si, fillvalue="")]
    return [f"Every model comes down {_NEAR_THE_TRUTH}, which {comes_down(truth.flight)}."]


def on_the_other_arithmetic(comparison: Comparison, own: Model) -> str:
    """Say how the flight ends on the arithmetic that is not shown, if that makes a difference.

    Only one version of the game is described. The user's own is chosen if it differs.
    """
    by_version = defaultdict(list)
    for path in sorted(comparison.approximations, key=lambda path: path.flight.model != own):
        by_version[version_of(path.flight.model)].append(path)
    for pair in by_version.values():
        shown, other = sorted(pair, key=lambda path: path.flight.model.arithmetic != own.arithmetic)
        if not end_alike(shown.flight, other.flight):
            model = other.flight.model
            return (
                "The PDP-8 keeps fewer digits than a modern computer, so the same rates can end "
                f"differently. {capitalized(COMPUTERS[model.arithmetic])}, {phrase_for(model)}, "
                f"{ending(other)}"
            )
    return ""


def end_alike(one: Flight, other: Flight) -> bool:
    """Whether two flights have the same verdict, at nearly the same speed."""
    same_verdict = (one.landed, one.craft.verdict) == (other.landed, other.craft.verdict)
    return same_verdict and abs(one.craft.mph - other.craft.mph) <= SAME_MPH


def divergence(path: FlightPath, truth: FlightPath) -> Finding:
    """Return how a path differs from the true one. A dip counts, even if they end alike."""
    finding = _how_the_end_differs(path, truth)
    is_own = path.flight.model.physics == OWN_PHYSICS
    if is_own and finding.kind not in (Divergence.NONE, Divergence.BREAKDOWN):
        # A user's listing may have physics of its own, so neither flight is called the true one.
        exact = comes_down(truth.flight)
        words = f"With Storer's own physics, worked out exactly, the lander {exact}."
        finding = Finding(Divergence.OTHER_LANDING, words)
    if not (dips := path.dips()):
        return finding
    first, *later = dips
    sentences = [_why_it_is_not_seen(path, first)]
    sentences += (f"At {dip.enters:.0f} s it dips again, by {dip.depth}." for dip in later)
    if not is_own:
        sentences.append(_true_clearance(truth, first))
    if finding.kind is Divergence.MISSED_CONTACT and _near_miss(path, truth) == first.deepest:
        # The dip is itself the missed contact, so that is not described twice.
        sentences.append(_overrun(path.flight, truth.flight))
    elif finding.kind is not Divergence.NONE:
        sentences.append(finding.words)
    return Finding(Divergence.THROUGH_THE_MOON, _joined(*sentences))


def _how_the_end_differs(path: FlightPath, truth: FlightPath) -> Finding:
    flight, true = path.flight, truth.flight
    if flight.breakdown:
        # FOCAL's error has its own full stop, which is dropped here.
        cause = flight.breakdown.replace(".)", ")")
        return Finding(Divergence.BREAKDOWN, f"The program breaks down because {cause}.")
    late, overrun = flight.craft.time - true.craft.time, _overrun(flight, true)
    if abs(late) <= SAME_SECONDS and abs(flight.craft.mph - true.craft.mph) <= SAME_MPH:
        if flight.craft.verdict == true.craft.verdict:
            return Finding(Divergence.NONE, _agreement(flight))
    elif low := _near_miss(path, truth):
        side = "clears" if low.altitude > 0 else "goes under"
        words = (
            f"The true flight {comes_down(true)} after {true.report.time} s. The game's lander "
            f"{side} the ground there by {units.distance(low.altitude)}, and misses that landing."
        )
        return Finding(Divergence.MISSED_CONTACT, _joined(words, overrun))
    elif low := _near_miss(truth, path):
        sequel = "climbs away"
        if true.leg.cut_off and abs(true.leg.cut_off.time - low.time) < 1:
            sequel = f"{comes_down(true)} once its engine is cut"
        words = (
            f"The landing at {impact_of(flight)} is a false one. The true flight clears the "
            f"ground by {units.distance(low.altitude)}, and {sequel}."
        )
        return Finding(Divergence.FALSE_LANDING, _joined(words, overrun))
    when = f"{units.figure(abs(late), 2)} s {'earlier' if late > 0 else 'later'}"
    words = f"The true flight comes down {when}, at {impact_of(true)}"
    if flight.craft.verdict != true.craft.verdict:
        words += f", so its verdict is {true.craft.verdict}"
    cause = overrun or "The game's figures are only close to the true ones."
    return Finding(Divergence.OTHER_LANDING, f"{words}. {cause}")


def _agreement(flight: Flight) -> str:
    words = f"The lander comes down {_NEAR_THE_TRUTH}."
    if flight.model.physics == Physics.AS_IN_1969 and not flight.probes:
        words += " The line with the bug is used only if the lander starts to climb in mid-turn."
    return words


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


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


def _why_it_is_not_seen(path: FlightPath, dip: Dip) -> str:
    times = [probe.time for probe in path.flight.probes]
    before = any(dip.enters - TURN_SECONDS < time <= dip.enters for time in times)
    after = any(dip.leaves <= time < dip.leaves + 1 for time in times)
    when = "no probe comes until it is out again"
    if before and after:
        when = "it slips in and out between two probes"
    return (
        "The game checks for the ground only at a few moments, called probes. "
        f"The lander is under the ground for just {dip.duration}, and {when}."
    )


def _true_clearance(truth: FlightPath, dip: Dip) -> str:
    for low in truth.lowest_points():
        if abs(low.time - dip.deepest.time) < 1 and low.altitude > 0:
            return f"The true flight clears the ground by {units.distance(low.altitude)}."
    return ""


def notes(comparison: Comparison) -> list[str]:
    """Return a sentence for each way in which the rates flown are not just those asked for."""
    asked_for, flights = comparison.schedule, comparison.flights
    if schedule.abbreviate(asked_for) in schedule.EXAMPLES.values():
        return []
    too_short = (
        "the lander is still in flight when the rates end, "
        f"so its engine is off from turn {len(asked_for) + 1}."
    )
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
        reasons = {
            True: "a rate has too many digits to read",
            False: "a rate is just outside the game's limits",
        }
        first, *others = [
            f"{reasons[taken]}, so {', and '.join(roundings)}."
            for taken, roundings in changes.items()
        ] or [""]
        return _joined(first, *map(capitalized, others))

    return grouped(flights, ((flight, rounding(flight)) for flight in flights))


def left_over_notes(asked_for: Sequence[Decimal], flights: Sequence[Flight]) -> list[str]:
    """Return sentences about the rates that came after the end of some model's flight."""
    remarks = []
    for flight in flights:
        if (left := len(asked_for) - flight.length) > 0:
            rates = "1 rate" if left == 1 else f"{left} rates"
            remarks.append(
                (flight, f"the flight ends in turn {flight.length}, with {rates} left over.")
            )
    return grouped(flights, remarks)


def _near_miss(path: FlightPath, other: FlightPath) -> Craft | None:
    """Return the lowest point of `path`, if it just misses the ground where `other` lands."""
    landing = other.flight.craft.time
    both_pass = [low.time for low in other.lowest_points() if low.time < landing]
    for low in path.lowest_points():
        same_approach = landing - 1 < low.time < landing + TURN_SECONDS
        flies_on = path.flight.craft.time > max(low.time, landing) + SAME_SECONDS
        passed = any(abs(low.time - time) < 1 for time in both_pass)
        if same_approach and flies_on and not passed and abs(low.altitude) < CLOSE_MILES:
            return low
    return None


def _overrun(flight: Flight, true: Flight) -> str:
    """Say which turn first ran past its ten seconds, if any did.

    The game adds a margin to the time of each probe, which can carry it past the end of the turn.
    """
    for turn, (start, _, leg) in enumerate(flight.turns[:-1], 1):
        past = leg.end.time - start.time - TURN_SECONDS
        if past > 0.0005 and leg.probes and leg.end.time < true.craft.time:
            return (
                f"The game checked for the ground {units.figure(past, 3)} s after the end of turn "
                f"{turn}. So that burn went on too long, and every later turn started late."
            )
    return ""
