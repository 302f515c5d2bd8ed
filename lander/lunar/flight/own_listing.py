"""A reader's own listing as a model, so that any idea in FOCAL can be set beside the original."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property, lru_cache
from itertools import takewhile
from typing import NamedTuple

from emulators.focal.arithmetic import Arithmetic
from emulators.focal.errors import ERROR_REPORT
from emulators.focal.interpreter import Interpreter
from emulators.machine import Endless, FocalMachine, State, converse
from lander import LanderError
from lander.focal.listing import Listing
from lander.focal.loading import load
from lander.lunar.flight import on_interpreter
from lander.lunar.flight.flight import launch
from lander.lunar.flight.models import ARITHMETIC_NAMES, DECIMALS, OWN_PHYSICS, can_be_modelled
from lander.lunar.flight.turn_end import TurnEnd
from lander.lunar.listing.listings import WORK_PER_TURN, Variables, is_newton
from lander.lunar.listing.rules import MARTINS_FIX
from lander.lunar.listing.variation_edits import variation_of
from lander.lunar.listing.variations import Variation
from lander.lunar.reference import storer
from lander.lunar.reference.craft import NEGLIGIBLE, Craft, FlyTurn, Leg

LONGEST_FLIGHT_SECONDS = 20_000


class Program(NamedTuple):
    """All of a listing that decides how it flies, as a value that can be hashed and pickled."""

    lines: tuple[tuple[int, str], ...]
    commands: tuple[str, ...] = ("G",)


@dataclass(frozen=True)
class ListingModel:
    """Flies one listing on the interpreter, and follows it by reading its variables."""

    program: Program
    arithmetic: Arithmetic
    variables: Variables
    variation: Variation
    first_question: Interpreter = field(compare=False)
    """A machine that waits for the first rate. Only copies of it are run."""

    physics = OWN_PHYSICS
    rules = None

    def __reduce__(self) -> tuple[Callable[..., "ListingModel"], tuple[Program, Arithmetic]]:
        """Leave the machine out of a pickle. Unpickling types the program into a new one."""
        return model_of_program, (self.program, self.arithmetic)

    @property
    def name(self) -> str:
        return f"yours {ARITHMETIC_NAMES[self.arithmetic]}"

    @property
    def start(self) -> Craft:
        return self.variables.read(self.first_question)

    @property
    def decimals(self) -> int:
        return DECIMALS[self.arithmetic]

    @property
    def rounds_unevenly(self) -> bool:
        return self.arithmetic is Arithmetic.PDP8

    @cached_property
    def quick_turn(self) -> FlyTurn:
        # newton.fc is known to fly within inches of Martin's fix. Any other listing has to be run.
        is_known = is_newton(dict(self.program.lines))
        return MARTINS_FIX.reference.turn if is_known else self._fly_from

    def step(self, craft: Craft, rate: float, seconds: float) -> Craft:
        # The listing's own equations are not known, so Storer's stand in for them.
        return storer.step(craft, rate, seconds)

    def begin(self) -> TurnEnd:
        return TurnEnd(Leg(self.start), self.first_question)

    def fly(self, before: TurnEnd, rate: Decimal) -> TurnEnd:
        assert before.machine
        machine, start = before.machine.copy(), before.leg.end
        converse(machine, str(rate))
        machine.press("\r")
        steps = {craft.time: craft for craft in self._states(machine)}
        paper, end = machine.take_output(), self.variables.read(machine)
        landed = self.variables.landed(machine)
        breakdown = on_interpreter.breakdown_on(paper, str(rate))
        if not breakdown and not landed:
            breakdown = _why_it_cannot_go_on(machine, start, end)
        within = [craft for time, craft in steps.items() if start.time < time < end.time]
        probes = _probes_among(within) if start.velocity > 0 else ()
        cut_off = _where_the_engine_stopped(probes, end) if landed else None
        leg = Leg(end, landed and not breakdown, probes, breakdown, cut_off)
        return TurnEnd(leg, machine, on_interpreter.report_on(paper))

    def _states(self, machine: FocalMachine) -> Iterator[Craft]:
        """Run the machine until it waits, and yield the craft after each of its steps."""
        for _ in range(WORK_PER_TURN):
            if machine.state is not State.RUNNING:
                return
            machine.run(1)
            yield self.variables.read(machine)

    def _fly_from(self, craft: Craft, rate: float) -> Leg:
        machine = on_interpreter.copy_with_craft(craft, self.first_question, self.variables)
        return self.fly(TurnEnd(Leg(craft), machine), Decimal(f"{rate:.6f}").normalize()).leg


def model_of_listing(listing: Listing, arithmetic: Arithmetic) -> ListingModel:
    """Return the listing as a model, or raise LanderError if it is no lander or never lands."""
    machine, variables = Interpreter(arithmetic, equals_sign=False), Variables.of(listing.lines)
    load(machine, listing)
    try:
        paper = converse(machine, "".join(f"{line}\r" for line in listing.commands), WORK_PER_TURN)
    except Endless:
        raise LanderError(f"{listing.name} is no lander: it never asks for a fuel rate") from None
    if ERROR_REPORT.search(paper):
        cause = on_interpreter.breakdown_on(paper, "0")
        raise LanderError(f"{listing.name} stops before its first question: {cause}")
    start = variables.read(machine)
    if machine.state is not State.NUMBER or not (start.altitude and start.mass):
        raise LanderError(
            f"{listing.name} is no lander that can be followed: its first question must be the "
            "fuel rate, and it must keep the variables of Storer's listing, or of ours"
        )
    if not can_be_modelled(start):
        raise LanderError(f"the constants of {listing.name} are past the limits of the models")
    program = Program(tuple(listing.lines.items()), listing.commands)
    model = ListingModel(program, arithmetic, variables, variation_of(listing.lines), machine)
    if breakdown := launch(model).to_the_end().breakdown:
        raise LanderError(f"{listing.name} never lands, even with the engine off: {breakdown}")
    return model


@lru_cache(maxsize=32)
def model_of_program(program: Program, arithmetic: Arithmetic) -> ListingModel:
    """Do as `model_of_listing` does, but type each program in only once."""
    listing = Listing("the program", dict(program.lines), program.commands)
    return model_of_listing(listing, arithmetic)


def _why_it_cannot_go_on(machine: FocalMachine, start: Craft, end: Craft) -> str | None:
    if machine.state is State.RUNNING:
        return on_interpreter.ENDLESS
    if machine.state is not State.NUMBER:
        return "the program ends with no impact worked out"
    if end.time <= start.time:
        return "the program asks again, and no time has passed"
    if end.time > LONGEST_FLIGHT_SECONDS:
        return f"it is still flying after {LONGEST_FLIGHT_SECONDS:,} seconds"
    return None


def _where_the_engine_stopped(probes: tuple[Craft, ...], landing: Craft) -> Craft | None:
    """Return the last probe if nothing was burnt after it, though there was fuel in the tank."""
    if probes and probes[-1].mass == landing.mass and landing.fuel > NEGLIGIBLE:
        return probes[-1]
    return None


def _probes_among(steps: list[Craft]) -> tuple[Craft, ...]:
    """Return the steps up to the first that is not falling, or none if it falls throughout."""
    falling = len(list(takewhile(lambda craft: craft.velocity > 0, steps)))
    return tuple(steps[: falling + 1]) if falling < len(steps) else ()
