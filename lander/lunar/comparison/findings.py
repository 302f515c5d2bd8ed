"""What a comparison shows, in words."""

from collections import defaultdict
from collections.abc import Callable

from lander.lunar.comparison import Comparison
from lander.lunar.comparison.paths import lowest_points
from lander.lunar.models import Outcome
from lander.lunar.reference.craft import INCHES_PER_MILE, Craft, Flight

SAME_APPROACH_SECONDS = 1


def partings(comparison: Comparison) -> list[str]:
    """Where each model's flight parts from the true one."""
    truth = comparison.exact.flight
    sentences = _grouped(comparison.outcomes, lambda outcome: _parting(outcome.flight, truth))
    return sentences or [
        f"Every model meets the ground where the true path does, with the verdict "
        f"{truth.end.verdict}."
    ]


def notes(comparison: Comparison) -> list[str]:
    """Where what was flown is not just what was asked for."""
    schedule = comparison.schedule

    def rounding(outcome: Outcome) -> str | None:
        changes = [
            f"{asked} is rounded to {flown} in turn {turn}"
            for turn, (asked, flown) in enumerate(zip(schedule, outcome.rates, strict=False), 1)
            if str(asked) != str(flown)
        ]
        return f"too many digits to read, so {', and '.join(changes)}." if changes else None

    def length(outcome: Outcome) -> str | None:
        turns = len(outcome.rates)
        if turns > len(schedule):
            return f"the schedule ends in flight; the engine is off from turn {len(schedule) + 1}."
        if left := len(schedule) - turns:
            return f"{left} rate{'s' * (left > 1)} left over after turn {turns}."
        return None

    return _grouped(comparison.outcomes, rounding) + _grouped(comparison.outcomes, length)


def _grouped(outcomes: list[Outcome], describe: Callable[[Outcome], str | None]) -> list[str]:
    names = defaultdict(list)
    for outcome in outcomes:
        if remark := describe(outcome):
            names[remark].append(outcome.model.name)

    def subject(models: list[str]) -> str:
        others = [outcome.model.name for outcome in outcomes if outcome.model.name not in models]
        if len(others) > 1:
            return ", ".join(models)
        return f"All but {others[0]}" if others else "Every model"

    return [f"{subject(models)}: {remark}" for remark, models in names.items()]


def _parting(flight: Flight, truth: Flight) -> str | None:
    if flight.breakdown:
        return f"breaks down at {flight.end.time:.2f} s, before it lands: {flight.breakdown}."
    if near_miss := _turns_round(truth, where_it_lands=flight):
        return (
            f"a false landing at {flight.report.time} s. "
            f"The true path clears the ground by {_length(near_miss.altitude)}, and climbs away."
        )
    if passed := _turns_round(flight, where_it_lands=truth):
        dips = [low for low in lowest_points(truth) if low.altitude <= 0]
        depth = (
            f", on a path that goes {_length(-dips[0].altitude)} below the surface" if dips else ""
        )
        later = [turn.start for turn in flight.turns if turn.start.time > passed.time]
        climb = f" at {-later[0].mph:.2f} MPH at {later[0].time:.0f} s" if later else ""
        sequel = f"is climbing{climb}" if not later or later[0].velocity < 0 else "flies on"
        return (
            f"a missed contact. The true flight lands at {truth.report.time} s "
            f"at {truth.report.impact} MPH{depth}. This one {sequel}, "
            f"and comes down at {flight.report.time} s at {flight.report.impact} MPH."
        )
    if flight.end.verdict != truth.end.verdict:
        return f"the same contact, but {flight.end.verdict} where the truth is {truth.end.verdict}."
    return None


def _turns_round(flight: Flight, where_it_lands: Flight) -> Craft | None:
    """The lowest point of an approach that this flight survives and the other does not."""
    earliest = where_it_lands.end.time - SAME_APPROACH_SECONDS
    further = _survived(flight)[len(_survived(where_it_lands)) :]
    return next((low for low in further if low.time > earliest), None)


def _survived(flight: Flight) -> list[Craft]:
    return [low for low in lowest_points(flight) if low.time < flight.end.time]


def _length(miles: float) -> str:
    inches = miles * INCHES_PER_MILE
    return f"{inches:.2g} in ({inches / 12:.2g} ft)" if inches < 99 else f"{inches / 12:.1f} ft"
