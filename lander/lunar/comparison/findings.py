"""What a comparison shows, in words. Every sentence is made from the figures that it reports."""

from collections import defaultdict
from collections.abc import Iterable
from enum import IntEnum, auto
from typing import NamedTuple

from lander.lunar.comparison.side_by_side import Comparison
from lander.lunar.flight.flight import Flight
from lander.lunar.flight.models import accepts
from lander.lunar.flight.paths import Dip, FlightPath
from lander.lunar.pilot.braking_forecast import distance
from lander.lunar.program.tuning import Physics
from lander.lunar.reference.craft import FEET_PER_MILE, TURN_SECONDS, Craft
from lander.lunar.schedules import schedule

SAME_SECONDS, SAME_MPH = 0.1, 0.5
CLOSE_MILES = 10 / FEET_PER_MILE


class Divergence(IntEnum):
    """How a model's flight differs from the true one, with the most striking first."""

    MISSED_CONTACT = auto()
    BREAKDOWN = auto()
    FALSE_LANDING = auto()
    OTHER_LANDING = auto()
    NONE = auto()


class Finding(NamedTuple):
    kind: Divergence
    words: str


def divergences(comparison: Comparison) -> list[str]:
    found = [(p.flight, divergence(p, comparison.truth)) for p in comparison.approximations]
    found.sort(key=lambda pair: pair[1].kind)
    if sentences := _grouped(comparison, ((flight, finding.words) for flight, finding in found)):
        return sentences
    return [
        f"Every model meets the ground within {SAME_SECONDS} s and {SAME_MPH} MPH of the true "
        f"flight, with the verdict {comparison.truth.flight.craft.verdict}."
    ]


def divergence(path: FlightPath, truth: FlightPath) -> Finding:
    flight, true = path.flight, truth.flight
    end, true_end = flight.craft, true.craft
    if flight.breakdown:
        words = f"breaks down at {end.time:.2f} s, before it lands: {flight.breakdown}."
        return Finding(Divergence.BREAKDOWN, words)
    late = end.time - true_end.time
    if abs(late) <= SAME_SECONDS and abs(end.mph - true_end.mph) <= SAME_MPH:
        if end.verdict == true_end.verdict:
            return Finding(Divergence.NONE, "")
    elif low := _survives(path, where=truth):
        return Finding(Divergence.MISSED_CONTACT, _missed(path, low, true) + _overrun(flight, true))
    elif (low := _survives(truth, where=path)) and low.altitude > 0:
        words = (
            f"a false landing at {flight.report.time} s. "
            f"The true path clears the ground by {_length(low.altitude)}, and climbs away."
        )
        return Finding(Divergence.FALSE_LANDING, words + _overrun(flight, true))
    when = (
        f"{abs(late):.2f} s {'after' if late > 0 else 'before'}" if abs(late) >= 0.005 else "with"
    )
    words = (
        f"lands {when} the true flight, at {flight.report.impact} MPH against {true.report.impact}"
    )
    if end.verdict != true_end.verdict:
        words += f": {end.verdict}, where the truth is {true_end.verdict}"
    return Finding(Divergence.OTHER_LANDING, f"{words}.{_overrun(flight, true)}")


def shows_the_fault(comparison: Comparison) -> bool:
    """Whether a model with the 1969 formula went through the Moon."""
    return any(p.flight.model.physics == Physics.AS_IN_1969 and p.dips() for p in comparison.paths)


def through_the_moon(path: FlightPath, dip: Dip) -> str:
    """Where it went under, and where the program looked."""
    probes = path.flight.probes
    before = [probe for probe in probes if dip.enters - TURN_SECONDS < probe.time <= dip.enters]
    after = [probe for probe in probes if dip.leaves <= probe.time < dip.leaves + 1]
    words = (
        f"Its own path is under the ground from {dip.enters:.3f} s to {dip.leaves:.3f} s, "
        f"{distance(dip.deepest.altitude)} deep"
    )
    if before and after:
        return (
            f"{words}, "
            f"but the game looks just before that, at {before[-1].time:.3f} s, and then just after."
        )
    return f"{words}, but the game does not look until it is out again."


def notes(comparison: Comparison) -> list[str]:
    """Where what was flown is not just what was asked for."""
    asked_for = comparison.schedule
    if schedule.abbreviate(asked_for) in schedule.EXAMPLES.values():
        return []

    def rounding(flight: Flight) -> str:
        changes: dict[bool, list[str]] = defaultdict(list)
        for turn, (asked, flown) in enumerate(zip(asked_for, flight.rates, strict=False), 1):
            if str(asked) != str(flown):
                taken = accepts(flight.model.arithmetic, asked)
                changes[taken].append(f"{asked} is rounded to {flown} in turn {turn}")
        reasons = {True: "too many digits to read", False: "just outside the game's limits"}
        return " ".join(f"{reasons[k]}, so {', and '.join(v)}." for k, v in changes.items())

    def length(flight: Flight) -> str:
        if (left := len(asked_for) - flight.length) < 0:
            return f"the schedule ends in flight; the engine is off from turn {len(asked_for) + 1}."
        return (
            f"{left} rate{'s' * (left > 1)} left over after turn {flight.length}." if left else ""
        )

    return [
        sentence
        for describe in (rounding, length)
        for sentence in _grouped(comparison, ((f, describe(f)) for f in comparison.flights))
    ]


def _grouped(comparison: Comparison, remarks: Iterable[tuple[Flight, str]]) -> list[str]:
    names = defaultdict(list)
    for flight, remark in remarks:
        if remark:
            names[remark].append(flight.model.name)

    def subject(models: list[str]) -> str:
        others = [f.model.name for f in comparison.flights if f.model.name not in models]
        if len(others) > 1:
            return ", ".join(models)
        return f"All but {others[0]}" if others else "Every model"

    return [f"{subject(models)}: {remark}" for remark, models in names.items()]


def _survives(path: FlightPath, where: FlightPath) -> Craft | None:
    """The lowest point by which this path gets past the place where the other has landed."""
    landing = where.flight.craft.time
    both_pass = [low.time for low in where.lowest_points() if low.time < landing]
    for low in path.lowest_points():
        same_approach = landing - 1 < low.time < landing + TURN_SECONDS
        flies_on = path.flight.craft.time > max(low.time, landing) + SAME_SECONDS
        passed = any(abs(low.time - time) < 1 for time in both_pass)
        if same_approach and flies_on and not passed and abs(low.altitude) < CLOSE_MILES:
            return low
    return None


def _missed(path: FlightPath, low: Craft, true: Flight) -> str:
    flight, dip = path.flight, next((dip for dip in path.dips() if dip.deepest == low), None)
    how = (
        through_the_moon(path, dip)
        if dip
        else f"Its own path clears the ground by {_length(low.altitude)}."
    )
    later = next((turn.start for turn in flight.turns if turn.start.time > low.time), None)
    climbing = later and later.velocity < 0
    sequel = (
        f"is climbing at {-later.mph:.2f} MPH at {later.time:.0f} s"
        if later and climbing
        else "flies on"
    )
    return (
        f"a missed contact. {how} The true flight lands at {true.report.time} s at "
        f"{true.report.impact} MPH. This one {sequel}, and comes down at {flight.report.time} s "
        f"at {flight.report.impact} MPH."
    )


def _overrun(flight: Flight, true: Flight) -> str:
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
    return f"{inches:.2g} in ({inches / 12:.2g} ft)" if inches < 99 else f"{inches / 12:.1f} ft"
