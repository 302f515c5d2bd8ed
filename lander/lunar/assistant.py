"""Help for whoever is flying: hints, the autopilot, and a debrief. It searches on a thread."""

from collections.abc import Sequence
from decimal import Decimal
from functools import partial

from emulators.machine import Endless, converse
from emulators.teletype import BACKSPACE
from lander import LanderError
from lander.controllers.assistant import Helper
from lander.host.pacing import Clock
from lander.host.terminal import Terminal
from lander.lunar.flight.flight import Flight
from lander.lunar.pilot import advice
from lander.lunar.pilot.search import best_landing
from lander.lunar.program.game import LunarGame, same_state
from lander.lunar.program.listings import WORK_PER_TURN, Instruments
from lander.lunar.program.log import Checkpoint

CHANGED = "The program has been changed, and the pilot knows only the flight model of 1969."
PAUSE_SECONDS, KEY_SECONDS = 0.6, 0.06


class Coach(Helper):
    def __init__(self, game: LunarGame, clock: Clock) -> None:
        super().__init__(clock)
        self._game, self._hands = game, game.host.attach(Terminal())
        self._plan: Flight | None = None
        self._planned_at: Checkpoint | None = None
        self._script: list[Decimal] | None = None
        self._keys = ""
        self.debrief: advice.Debrief | None = None
        self._debriefed: Flight | None = None

    def fly_script(self, rates: Sequence[Decimal]) -> None:
        """The autopilot, with these rates for the whole flight in place of its own."""
        self.engage()
        self._script = list(rates)

    def let_go(self) -> None:
        super().let_go()
        self._keys, self._script = "", None

    def tend(self) -> None:
        self._hands.take()
        super().tend()
        game = self._game
        if game.log.asking:
            self.debrief = self._debriefed = None
        elif game.host.idle and not self.thinking:
            flight = game.flight
            if flight and flight.over and flight is not self._debriefed:
                self._debriefed = flight
                if not flight.landed or flight.craft.mph >= 1:
                    self.think(partial(advice.debrief, flight), self._take_debrief, lasting=True)

    def _take_debrief(self, debrief: advice.Debrief | None) -> None:
        self.debrief = debrief

    @property
    def _ready(self) -> bool:
        return self._game.host.idle

    def _give_hint(self) -> None:
        if flight := self._flight_to_help():
            self.think(
                partial(_tried_hint, flight, self._game.log.checkpoints[-1]), self._show_hint
            )

    def _show_hint(self, hint: advice.Hint) -> None:
        self.words = hint.words

    def _fly(self) -> None:
        game = self._game
        if self._keys:
            self._hands.type(self._keys[0])
            self._keys = self._keys[1:]
            self.pause(KEY_SECONDS)
        elif not game.asks_for_rate:
            self.let_go()
        elif self._script is not None:
            self._type([*self._script[len(game.log.rates) :], Decimal(0)][0])
        elif flight := self._flight_to_help():
            if self._plan and self._follows(flight, self._plan):
                self.words = f"Autopilot; any key takes over. {advice.promise(self._plan)}"
                self._type(self._plan.rates[flight.length])
            else:
                self._plan, self._planned_at = None, game.log.checkpoints[-1]
                self.think(partial(_tried_plan, flight, self._planned_at), self._adopt)

    def _type(self, rate: Decimal) -> None:
        self._keys = BACKSPACE * len(self._game.host.number) + f"{rate}\r"
        self.pause(PAUSE_SECONDS)

    def _adopt(self, plan: Flight) -> None:
        self._plan = plan

    def _follows(self, flight: Flight, plan: Flight) -> bool:
        """Every turn is checked against the plan, and the plan was tried on this very machine."""
        return (
            any(point is self._planned_at for point in self._game.log.checkpoints)
            and flight.length < plan.length
            and plan.stages[flight.length].craft == flight.craft
        )

    def _flight_to_help(self) -> Flight | None:
        if self._game.asks_for_rate and (flight := self._game.flight):
            return flight
        self.give_up(CHANGED if self._game.asks_for_rate else "There is no flight under way.")
        return None


def _tried_hint(flight: Flight, here: Checkpoint) -> advice.Hint:
    hint = advice.hint(flight)
    _try_on_the_users_machine(hint.landing, flight.length, here)
    return hint


def _tried_plan(flight: Flight, here: Checkpoint) -> Flight:
    plan = best_landing(flight)
    _try_on_the_users_machine(plan, flight.length, here)
    return plan


def _try_on_the_users_machine(plan: Flight, flown: int, here: Checkpoint) -> None:
    """Any line of their program may have been changed, so a copy of it flies the plan first."""
    machine = here.machine.copy()
    instruments = Instruments.of(machine.program())
    try:
        converse(machine, "".join(f"{rate}\r" for rate in plan.rates[flown:]), WORK_PER_TURN)
    except Endless:
        raise LanderError(CHANGED) from None
    end = instruments.read(machine)
    if not instruments.landed(machine) or not same_state(end, plan.craft._replace(altitude=0)):
        raise LanderError(CHANGED)
