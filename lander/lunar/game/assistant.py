"""Hints and the autopilot for the 1969 game. Both use the outlook of the present turn."""

from collections.abc import Callable, Sequence
from decimal import Decimal

from emulators.teletype import BACKSPACE
from lander import LanderError
from lander.controllers import assistant
from lander.host.terminal import Terminal
from lander.jobs import Clock, Steps, TimedSteps
from lander.lunar.game.explanations import best_left, explain_hint
from lander.lunar.game.running import LunarGame
from lander.lunar.game.status import FlightStatus
from lander.lunar.pilot.advice import find_hint
from lander.lunar.pilot.outlook import Outlook, autopilot_plan
from lander.lunar.reference.craft import Verdict

PROGRAM_CHANGED = "The program has been changed, and the pilot knows only the flight model of 1969."
PAUSE_SECONDS, KEY_SECONDS = 0.6, 0.06


class Assistant(assistant.Assistant):
    """Helps with one flight of the 1969 game. It types at a terminal, just as the player does."""

    def __init__(
        self, game: LunarGame, terminal: Terminal, status: Callable[[], FlightStatus], clock: Clock
    ) -> None:
        super().__init__(clock)
        self._game, self._terminal, self._status = game, terminal, status
        self.has_hinted = self.has_typed_rates = False

    def fly_script(self, rates: Sequence[Decimal], words: str) -> None:
        """Type these rates, one for each turn, and then hand the flight to the player."""
        self.engage(self._script(rates, words))

    def _hint(self) -> TimedSteps:
        status = self._status()
        status.hinted_rate, status.hint = yield from hint_for(status)
        self.has_hinted = True

    def _fly(self) -> TimedSteps:
        self.words = ("Autopilot: working out a landing...",)
        outlook = yield from outlook_of(self._status())
        plan = yield from autopilot_plan(outlook)
        if not (yield from self._status().program_flies(plan)):
            raise LanderError(PROGRAM_CHANGED)
        aim = best_left(outlook)
        if plan.landed and plan.craft.verdict is Verdict.PERFECT:
            aim = f"Aiming for {plan.impact} with {plan.fuel_left} left."
        self.words = (f"Autopilot, until you take over. {aim}",)
        yield from self._type_rates(plan.rates[outlook.flight.length :])

    def _script(self, rates: Sequence[Decimal], words: str) -> TimedSteps:
        self.words = (f"{words}, until you take over.",)
        yield from self._type_rates(rates)

    def _type_rates(self, rates: Sequence[Decimal]) -> TimedSteps:
        for rate in rates:
            yield PAUSE_SECONDS
            if not self._game.asks_for_rate:
                break
            self.has_typed_rates = True
            for key in BACKSPACE * len(self._game.host.number) + f"{rate}\r":
                self._terminal.type(key)
                yield KEY_SECONDS
        self.words = ()


def outlook_of(status: FlightStatus) -> Steps[Outlook]:
    """Wait for the outlook of a turn. If it has none, raise a LanderError that says why."""
    if not status.log.asking:
        raise LanderError("There is no flight under way")
    yield from status.wait()
    if not status.outlook:
        raise LanderError(PROGRAM_CHANGED)
    return status.outlook


def hint_for(status: FlightStatus) -> Steps[tuple[Decimal, str]]:
    """Return the rate to burn, and the hint that gives it."""
    outlook = yield from outlook_of(status)
    hint = yield from find_hint(outlook)
    if not (yield from status.program_flies(hint.landing)):
        raise LanderError(PROGRAM_CHANGED)
    return hint.rate, explain_hint(outlook, hint)
