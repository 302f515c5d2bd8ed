"""The cliff, for the reader to explore: a slider sets one rate, and a switch fixes the fault."""

from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple

from emulators.focal.arithmetic import Arithmetic
from lander import units
from lander.charts.chart import FAINT, NAMED_ROWS, Chart, Curve, Mark, Measure, Point
from lander.focal.listing import Listing
from lander.jobs import Steps
from lander.lunar.bug.cliffs import just_past_the_cliff
from lander.lunar.bug.faulty_line import MarkedLine, faulty_line
from lander.lunar.bug.story import demonstration_of
from lander.lunar.flight.flight import Flight, launch
from lander.lunar.flight.models import game_model
from lander.lunar.flight.paths import FlightPath
from lander.lunar.formats import schedule
from lander.lunar.game.actions import Fly
from lander.lunar.listing.tuning import Physics, Tuning
from lander.lunar.listing.variations import Variation

NOTCH = Decimal(".00001")  # One step of the slider changes the rate by this much.
NOTCHES, NOTCHES_BEFORE_THE_CLIFF = 100, 35
FIRST_NOTCH = 15  # The reader starts with a landing, a little way before the cliff.
SECONDS_BEFORE, SECONDS_AFTER = 0.4, 0.25  # The chart spans these around the lowest point.
LOWEST_INCHES, HIGHEST_INCHES, EVEN_INCHES = -5, 110, 3
POINTS = 130
_STILL_A_GAP = " Even the right formula is an estimate, so the fix leaves this thin gap."


class Outcome(StrEnum):
    """What happens at the bottom of the descent."""

    LANDS = "lands"
    THROUGH = "through"
    MISSES = "misses"


class Exploration(NamedTuple):
    """One rate near the cliff, flown with the fault or with the fix."""

    notch: int
    fixed: bool
    rate: Decimal
    outcome: Outcome
    headline: str
    words: str
    chart: Chart
    line: MarkedLine
    outcomes: tuple[Outcome, ...]
    """The outcome at every notch, to colour the slider's track."""
    demonstration: Fly


class Explorer:
    """Every flight near one lander's cliff, on doubles as Martin flew them."""

    def __init__(self, variation: Variation) -> None:
        self._models = {
            physics: game_model(Tuning(physics, variation=variation), Arithmetic.IEEE)
            for physics in Physics
        }
        self._rates = just_past_the_cliff(list(self._models.values()))
        self._turn = schedule.critical_turn(self._rates)
        path = FlightPath(launch(self._models[Physics.AS_IN_1969]).to_the_end(self._rates))
        self._lowest_at = path.lowest_points()[0].time
        self._paths: dict[Physics, list[FlightPath]] = {physics: [] for physics in Physics}
        self._outcomes: dict[Physics, tuple[Outcome, ...]] = {}

    def fly_all(self) -> Steps[None]:
        before, after = self._rates[: self._turn], self._rates[self._turn + 1 :]
        for physics, paths in self._paths.items():
            start = launch(self._models[physics]).then(*before)
            outcomes = []
            for notch in range(NOTCHES + 1):
                paths.append(FlightPath(start.to_the_end([self._rate_at(notch), *after])))
                outcomes.append(self._outcome_of(paths[-1]))
                yield
            self._outcomes[physics] = tuple(outcomes)

    def explore(self, notch: int, fixed: bool, listing: Listing) -> Exploration:
        physics = Physics.FIXED if fixed else Physics.AS_IN_1969
        path, outcome = self._paths[physics][notch], self._outcomes[physics][notch]
        headline, words = _story_of(path, outcome, fixed)
        return Exploration(
            notch,
            fixed,
            self._rate_at(notch),
            outcome,
            headline,
            words,
            self._chart_of(path, fixed),
            faulty_line(listing, fixed),
            self._outcomes[physics],
            demonstration_of(path.flight),
        )

    def _rate_at(self, notch: int) -> Decimal:
        cliff = self._rates[self._turn].quantize(NOTCH)
        return cliff + (notch - NOTCHES_BEFORE_THE_CLIFF) * NOTCH

    def _outcome_of(self, path: FlightPath) -> Outcome:
        if path.flight.craft.time < self._lowest_at + SECONDS_AFTER and not path.flight.leg.cut_off:
            return Outcome.LANDS
        return Outcome.THROUGH if path.dips() else Outcome.MISSES

    def _chart_of(self, path: FlightPath, fixed: bool) -> Chart:
        """Chart the bottom of a descent. Every notch has the same axes, so only the path moves."""
        start, end = self._lowest_at - SECONDS_BEFORE, self._lowest_at + SECONDS_AFTER
        last = min(path.flight.craft.time, end)

        def points_between(first: float, final: float) -> tuple[Point, ...]:
            times = (first + (final - first) * n / POINTS for n in range(POINTS + 1))
            return tuple((time, path.at(time).inches) for time in times)

        points = points_between(start, last)
        row = NAMED_ROWS[1 if fixed else 0]
        touchdown = (last, 0) if last < end else None
        curves = [Curve("the lander", row, points, touchdown)]
        if touchdown:  # The game probes along the path that it would take with no ground.
            curves.append(Curve("", FAINT, points_between(last, end)))
        probes = [probe for probe in path.flight.probes if start < probe.time < end]
        return Chart(
            "time, s",
            "height",
            (start, end),
            (LOWEST_INCHES, HIGHEST_INCHES),
            tuple(curves),
            tuple(Mark((p.time, p.inches), f"probe {n}") for n, p in enumerate(probes, 1)),
            ground=True,
            shaded=(tuple(point for point in points if point[1] < 0),),
            stretch=EVEN_INCHES,
            measure=Measure.HEIGHT,
        )


def _story_of(path: FlightPath, outcome: Outcome, fixed: bool) -> tuple[str, str]:
    """Return a headline, and a sentence or two to go under it."""
    flight = path.flight
    if outcome is Outcome.LANDS:
        return (
            f"It lands at {flight.impact}.",
            "The game checks the height at a few moments, called probes. One of them is under the "
            "ground, so it knows that the lander has touched down.",
        )
    if outcome is Outcome.THROUGH:
        return (
            "It flies through the Moon!",
            f"It is {path.dips()[0].words}. The probes miss that moment, so the "
            f"game never knows. {_what_follows(flight)}{_STILL_A_GAP if fixed else ''}",
        )
    clearance = units.distance(path.lowest_points()[0].altitude)
    return (
        "It stops short of the Moon.",
        f"It stops falling {clearance} above the ground. {_what_follows(flight)}",
    )


def _what_follows(flight: Flight) -> str:
    if flight.leg.cut_off:
        return f"The cut-off stops its engine, and it drops at {flight.impact}."
    return f"It climbs away, and later crashes at {units.speed(flight.craft.mph, 0)}."
