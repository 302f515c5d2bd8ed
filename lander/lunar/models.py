"""The five ways to fly one schedule."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import chain, islice, repeat
from typing import NamedTuple

from emulators.focal.arithmetic import Arithmetic
from emulators.focal.decimals import LARGEST_DIGITS
from emulators.focal.errors import ERROR_REPORT, meaning_of
from emulators.focal.interpreter import Interpreter
from emulators.focal.numerals import Numeral
from emulators.machine import CTRL_C, Endless, converse
from lander.lunar import listings as game
from lander.lunar.reference import craft as flight
from lander.lunar.reference import exact, storer
from lander.lunar.reference.craft import Flight, Report, Turn

Pilot = Callable[[Sequence[Decimal]], Flight]
"""Rates are decimals, since on the PDP-8 even a trailing zero can change what is read."""

_PHYSICS: dict[str, flight.Physics] = {
    "1969": storer.AS_IN_1969,
    "fixed": storer.FIXED,
    "exact": exact.turn,
}
_RESULTS = re.compile(r"MOON AT(.*) SECS\s+IMPACT VELOCITY OF(.*) M.P.H.\s+FUEL LEFT:(.*) LBS")
_WORK_PER_TURN = 20_000


@dataclass(frozen=True)
class Model:
    physics: str
    arithmetic: str
    variant: storer.Storer | None = None
    """The 1969 algorithm with other constants."""

    @property
    def name(self) -> str:
        if self.physics == "exact":
            return "exact"
        arithmetic = "PDP-8" if self.arithmetic == "pdp8" else "IEEE"
        return f"{'tuned' if self.variant else self.physics} {arithmetic}"

    def pilot(self) -> Pilot:
        """For any number of flights, on one thread."""
        if self.arithmetic == "pdp8":
            return FocalPilot(game.bundled(), self.physics, self.arithmetic)
        physics = self.variant or _PHYSICS[self.physics]
        return lambda rates: flight.fly(physics, map(float, rates))

    def as_typed(self, rate: Decimal) -> Decimal:
        """The rate, with only as many digits as this model's arithmetic can read."""
        if self.arithmetic != "pdp8" or _pdp8_reads(rate):
            return rate
        return next(filter(_pdp8_reads, (round(rate, places) for places in range(9, -1, -1))))


EXACT = Model("exact", "ieee")
MODELS = [*(Model(p, a) for a in ("pdp8", "ieee") for p in ("1969", "fixed")), EXACT]


class Outcome(NamedTuple):
    model: Model
    rates: list[Decimal]
    """One for each turn that was flown."""
    flight: Flight

    @classmethod
    def of(cls, model: Model, pilot: Pilot, rates: Sequence[Decimal]) -> "Outcome":
        flight = pilot(rates)
        flown = islice(chain(rates, repeat(Decimal(0))), len(flight.turns))
        return cls(model, list(flown), flight)


def _pdp8_reads(rate: Decimal) -> bool:
    return Numeral.parse(str(rate)).digits <= LARGEST_DIGITS


class FocalPilot:
    """Flies a FOCAL listing on the interpreter, by typing at it."""

    def __init__(self, program: game.Program, physics: str, arithmetic: str) -> None:
        self._instruments = program.instruments
        self._machine = Interpreter(Arithmetic(arithmetic), equals_sign=False)
        game.with_physics(program.listing, physics).load_and_go(self._machine)

    def __call__(self, rates: Sequence[Decimal]) -> Flight:
        machine, turns = self._machine, []
        machine.press(CTRL_C)
        converse(machine, "G\r")
        for rate in chain(rates, repeat(Decimal(0))):
            turns.append(Turn(self._instruments.read(machine), float(rate)))
            try:
                paper = converse(machine, f"{rate}\r", _WORK_PER_TURN)
            except Endless:
                breakdown = "the program loops without end"
                break
            if results := _RESULTS.search(paper):
                report = Report(*(figure.replace(" ", "") for figure in results.groups()))
                return Flight(turns, self._instruments.read(machine), report)
            if error := ERROR_REPORT.search(paper):
                breakdown = f"FOCAL says {error['report']}({meaning_of(error['number'])})"
                break
        end = self._instruments.read(machine)
        return Flight(turns, end, Report.of(end), breakdown)
