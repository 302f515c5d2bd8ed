"""A flight under some model, which can be resumed from the start of any of its turns.

A Flight never changes. Flying on makes a new one that remembers the old, so a search can try a
thousand endings and fly their common beginning once:

    late = launch(PDP8_1969).then(*[Decimal(0)] * 7)
    hard, soft = late.to_the_end([Decimal(100)]), late.to_the_end([Decimal(170)])
"""

import re
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from emulators.focal.arithmetic import Arithmetic
from emulators.focal.errors import ERROR_REPORT, meaning_of
from emulators.focal.interpreter import Interpreter
from emulators.machine import Endless, FocalMachine, converse
from lander.focal.loading import load
from lander.lunar.flight.models import GameModel, Model
from lander.lunar.program import listings
from lander.lunar.program.tuning import tuned
from lander.lunar.reference.craft import START, Craft, Leg

OFF = Decimal(0)
_RESULTS = re.compile(r"MOON AT(.*) SECS\s+IMPACT VELOCITY OF(.*) M.P.H.\s+FUEL LEFT:(.*) LBS")
WORK_PER_TURN = 20_000
_MOST_LOOKS = 1000
# Our listing, changed so that it prints no table, and waits after each look so that we can see it.
_FOR_MODELS = {210: "C", 220: "C", 820: 'D 4;A "LOOK",X'}


class Report(NamedTuple):
    """The three results, to the digit as the game prints them."""

    time: str
    impact: str
    fuel: str


class Turn(NamedTuple):
    start: Craft
    rate: float
    leg: Leg


class Flight:
    def __init__(
        self,
        model: Model,
        leg: Leg,
        previous: "Flight | None" = None,
        rate: Decimal = OFF,
        machine: FocalMachine | None = None,
        printed: Report | None = None,
    ) -> None:
        """`leg` is what came of burning `rate` after the `previous` flight."""
        self.model, self.leg, self.previous, self.rate = model, leg, previous, rate
        self.craft, self.landed, _, self.breakdown = leg
        self.over = self.landed or bool(self.breakdown)
        self.length: int = previous.length + 1 if previous else 0
        self._machine, self._printed = machine, printed

    def then(self, *rates: Decimal) -> "Flight":
        """After so many more turns, or fewer if it ends."""
        flight = self
        for rate in rates:
            if flight.over:
                break
            if flight._machine:
                flight = flight._type(flight._machine.copy(), rate)
            else:
                leg = self.model.on_doubles(flight.craft, float(rate))
                flight = Flight(self.model, leg, flight, rate)
        return flight

    def to_the_end(self, rates: Iterable[Decimal] = ()) -> "Flight":
        """When the rates run out, the engine is off."""
        flight = self.then(*rates)
        while not flight.over:
            flight = flight.then(OFF)
        return flight

    @property
    def stages(self) -> list["Flight"]:
        """The flight at the start of each turn, and then as it is."""
        stages = [self]
        while earlier := stages[-1].previous:
            stages.append(earlier)
        return stages[::-1]

    @property
    def rates(self) -> list[Decimal]:
        return [stage.rate for stage in self.stages[1:]]

    @property
    def turns(self) -> list[Turn]:
        return [Turn(s.previous.craft, float(s.rate), s.leg) for s in self.stages if s.previous]

    @property
    def looks(self) -> list[Craft]:
        return [look for stage in self.stages for look in stage.leg.looks]

    @property
    def report(self) -> Report:
        craft = self.craft
        return self._printed or Report(f"{craft.time:.2f}", f"{craft.mph:.2f}", f"{craft.fuel:.2f}")

    def _type(self, machine: FocalMachine, rate: Decimal) -> "Flight":
        looks: list[Craft] = []
        breakdown: str | None = "the program loops without end"
        try:
            paper = converse(machine, f"{rate}\r", WORK_PER_TURN)
            while paper.endswith("LOOK:") and len(looks) < _MOST_LOOKS:
                t, s, h, v, m = map(machine.variable, ("T", "S", "H1", "V1", "M"))
                looks.append(Craft(t + s, h, v, m - s * float(rate)))
                paper = converse(machine, "\r", WORK_PER_TURN)
            if error := ERROR_REPORT.search(paper):
                breakdown = f"FOCAL says {error['report']}({meaning_of(error['number'])})"
            elif "NOT POSSIBLE" in paper:
                breakdown = f"the game refuses {rate}"
            elif len(looks) < _MOST_LOOKS:
                breakdown = None
        except Endless:
            paper = ""
        results = _RESULTS.search(paper)
        printed = Report(*(text.replace(" ", "") for text in results.groups())) if results else None
        leg = Leg(listings.OURS.read(machine), bool(results), tuple(looks), breakdown)
        return Flight(self.model, leg, self, rate, machine, printed)


@lru_cache(maxsize=32)
def launch(model: Model) -> Flight:
    """On the PDP-8 it is our listing that flies, on the interpreter. On doubles, the reference."""
    if not isinstance(model, GameModel) or model.arithmetic is Arithmetic.IEEE:
        return Flight(model, Leg(START))
    listing, machine = tuned(listings.bundled(), model.tuning), Interpreter(equals_sign=False)
    load(machine, listing._replace(lines={**listing.lines, **_FOR_MODELS}))
    converse(machine, "G\r")
    return Flight(model, Leg(listings.OURS.read(machine)), machine=machine)
