"""The 1969 game, running on the interpreter, and what its instruments say as it runs."""

import math
from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal

from emulators.focal.arithmetic import Arithmetic
from emulators.focal.interpreter import Interpreter
from emulators.focal.numerals import Format, Numeral
from emulators.machine import CTRL_C, State, converse
from lander import LanderError
from lander.host.hosting import Link
from lander.host.keyboard import Keyboard
from lander.host.listing import Line, Listing
from lander.lunar import listings as game
from lander.lunar import schedule
from lander.lunar.models import Model, Outcome
from lander.lunar.pilot import Solver
from lander.lunar.reference.craft import DRY_MASS, Craft


class Mission:
    def __init__(self, program: game.Program, model: Model, listing: Listing | None = None) -> None:
        """`listing` is the program as the user has changed it, if they have."""
        self.program, self.model = program, model
        self._arithmetic = Arithmetic(model.arithmetic).numbers
        self._machine = Interpreter(Arithmetic(model.arithmetic), equals_sign=False)
        (listing or game.with_physics(program.listing, model.physics)).load_and_go(self._machine)
        self.link = Link(self._machine, Keyboard(self._machine))
        self.link.keyboard.on_answer = self._note_answer
        self._answers: dict[float, str] = {}  # by the flight's time; a refused rate is overwritten
        self.craft: Craft | None = None
        self.landed = False
        self.last_flight: list[Decimal] = []

    @property
    def flown(self) -> list[Decimal]:
        now = self.craft.time if self.craft else 0
        return [_as_rate(answer) for time, answer in self._answers.items() if time < now]

    @property
    def asks_for_rate(self) -> bool:
        return bool(self.craft) and not self.landed and self._machine.state is State.NUMBER

    def advance(self) -> str:
        printed = self.link.advance()
        if not self._machine.state.busy:
            self._read_instruments()
        return printed

    def switched_to(self, model: Model) -> "Mission":
        """A new flight on another machine, with the user's changes to the program."""
        self._machine.press(CTRL_C)
        written = converse(self._machine, "W\r").split("\r\n")
        lines = {line[:5]: Line(line[6:], 0) for line in written if line[:1].isdigit()}
        if model.physics != self.model.physics:
            formula = game.with_physics(self.program.listing, model.physics).lines
            lines[game.LOWEST_POINT_LINE] = formula[game.LOWEST_POINT_LINE]
        return Mission(self.program, model, replace(self.program.listing, lines=lines))

    def figure(self, value: float, form: Format) -> str:
        """A reading, rounded as the paper's would be."""
        return self._arithmetic.show(self._arithmetic.from_double(value), form).replace(" ", "")

    def planner(self) -> Callable[[Callable[[], None]], Outcome]:
        """A search for the best landing from here, which another thread may run."""
        model, flown, craft = self.model, self.flown, self.craft

        def plan(on_flight: Callable[[], None]) -> Outcome:
            turns = model.pilot()(flown).turns if all(map(schedule.allowed, flown)) else []
            replayed = turns[len(flown)].start if len(turns) > len(flown) else None
            if not (craft and replayed and all(map(math.isclose, craft, replayed))):
                raise LanderError("The program has been changed, and the solver knows only 1969's.")
            return Solver(model, flown, on_flight).perfect_landing(thorough=False)

        return plan

    def _read_instruments(self) -> None:
        craft = self.program.instruments.read(self._machine)
        # A program of the user's own may put anything in these variables.
        plausible = craft.mass > DRY_MASS / 2 and all(abs(value) < 1e6 for value in craft)
        self.craft = craft if plausible else None
        self.landed = plausible and self.program.instruments.landed(self._machine)
        if self.landed:
            self.last_flight = self.flown

    def _note_answer(self, answer: str) -> None:
        self._read_instruments()
        if self.craft and not self.landed and len(self._answers) <= schedule.MAX_TURNS:
            now = self.craft.time
            self._answers = {time: a for time, a in self._answers.items() if time < now}
            self._answers[now] = answer


def _as_rate(answer: str) -> Decimal:
    numeral = Numeral.parse(answer)
    return (
        Decimal(f"{numeral.digits}E{numeral.exponent - numeral.places}")
        if numeral.digits and abs(numeral.exponent) < 1000
        else Decimal(0)
    )
