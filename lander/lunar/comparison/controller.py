"""The schedule that the Compare and Sweep tabs share, and the knobs that change it."""

import re
from decimal import Decimal

from lander import LanderError
from lander.controllers.jobs import finish
from lander.lunar.comparison.side_by_side import Comparison
from lander.lunar.comparison.sweeps import THE_CLIFF, Span, Sweep, run_sweep
from lander.lunar.flight.flight import Flight
from lander.lunar.flight.models import MODELS, Model, with_tuned_rows
from lander.lunar.program.tuning import Tuning
from lander.lunar.reference.craft import FULL_RATE, LEAST_RATE
from lander.lunar.schedules import schedule, schedule_files
from lander.storage.files import MAX_BYTES
from lander.terminals.background import Errand

FINEST_STEP = -12  # a power of ten
ZOOMS = range(-2, 7)
SWEEP_POINTS = 101


class Explorer:
    def __init__(self) -> None:
        self._models: list[Model] = MODELS
        self._sweep: tuple[object, Sweep] | None = None
        self._errand: Errand[Sweep] | None = None
        self._comparison: Comparison | None = None
        self.restore_settings()

    def restore_settings(self) -> None:
        self._example = -1
        self._flight_shown: Flight | None = None
        self.next_example()

    def load(self, title: str, text: str) -> None:
        self.edit(text)
        self.title, self.zoom = title, 0

    def next_example(self) -> None:
        self._example = (self._example + 1) % len(schedule.EXAMPLES)
        self.load(*list(schedule.EXAMPLES.items())[self._example])

    def show_flight(self, flight: Flight | None, unless_shown: bool = False) -> None:
        if flight and flight.rates and not (unless_shown and flight is self._flight_shown):
            self._flight_shown = flight
            self.load("your flight", schedule.abbreviate(flight.rates))

    def use_constants_of(self, tuning: Tuning) -> None:
        if (models := with_tuned_rows(tuning.margin, tuning.tolerance)) != self._models:
            self._models, self._comparison = models, None

    def edit(self, text: str) -> None:
        self.title, self.text, self.problem = "schedule", text, ""
        try:
            self.rates, self._comparison = schedule.parse(text), None
        except LanderError as error:
            self.problem = f"Not flown: {error}."
            return
        self.turn = schedule.critical_turn(self.rates)
        self.step = max(min(int(self.rates[self.turn].as_tuple().exponent), 0), FINEST_STEP)

    def paste_lines(self, text: str) -> None:
        """A column, a table or the game's paper is a whole schedule."""
        try:
            if len(text) > MAX_BYTES:
                raise LanderError("the paste is too large")
            rates = schedule_files.from_lines(re.split(r"\r\n?|\n", text), "the paste").rates
            self.load("pasted", schedule.abbreviate(rates))
        except LanderError as error:
            self.problem = f"Nothing was pasted: {error}."

    def nudge(self, direction: int) -> None:
        if not self.problem:
            turn, step, rates = self.turn, self.step, list(self.rates)
            rates[turn] = schedule.nudged(rates[turn], Decimal(direction).scaleb(step))
            self.edit(schedule.abbreviate(rates))
            self.turn, self.step = turn, step

    def change_step(self, change: int) -> None:
        self.step = min(max(self.step + change, FINEST_STEP), 1)

    def change_zoom(self, change: int) -> None:
        self.zoom = min(max(self.zoom + change, ZOOMS[0]), ZOOMS[-1])

    @property
    def comparison(self) -> Comparison:
        """Of the last schedule that could be read."""
        if not self._comparison:
            self._comparison = Comparison(self.rates, self._models)
        return self._comparison

    @property
    def busy(self) -> bool:
        return self._errand is not None

    def sweep(self) -> Sweep | None:
        """The latest that is ready. It starts on another if that one is out of date."""
        if self._errand and self._errand.done:
            errand, self._errand = self._errand, None
            errand.finish()
        wanted = span, models = self._span(), self._models
        if not self._errand and not (self._sweep and self._sweep[0] == wanted):
            self._errand = Errand(
                lambda: finish(run_sweep(span, models, SWEEP_POINTS)),
                lambda sweep: setattr(self, "_sweep", (wanted, sweep)),
            )
        return self._sweep[1] if self._sweep else None

    def _span(self) -> Span:
        span, rate = Span.around(self.rates, self.turn), self.rates[self.turn]
        if self.rates[:7] == THE_CLIFF.schedule[:7] and THE_CLIFF.lowest < rate < THE_CLIFF.highest:
            span = span._replace(lowest=THE_CLIFF.lowest, highest=THE_CLIFF.highest)
        centre, scale = max(rate, Decimal(LEAST_RATE)), Decimal(5) ** self.zoom
        return span._replace(
            lowest=max(centre - (centre - span.lowest) * scale, Decimal(LEAST_RATE)),
            highest=min(centre + (span.highest - centre) * scale, Decimal(FULL_RATE)),
        )
