"""Hints, the autopilot and robve's take-off, for the calculator's game."""

from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate

from lander import LanderError
from lander.calculator.constants import Constants
from lander.calculator.current_flight import CurrentFlight
from lander.calculator.reference.rules import FULL_BURN, GRAVITY, START, Position
from lander.calculator.solver.advice import Hint, find_hint
from lander.calculator.solver.takeoff import WEIGHT, take_off
from lander.controllers import assistant
from lander.controllers.actions import NewGame
from lander.controllers.logbook import Help
from lander.jobs import Clock, TimedSteps

PAUSE_SECONDS, TAKE_OFF_SECONDS = 0.5, 0.9
OTHER_RULES = "This firmware does not keep the usual rules, so there is no advice for it."
TAKE_OFF = "robve's method: a landing is a take-off, run backwards."
ROBVES_SLIP = "His post lists eight 9s, which stops at height 4; nine are needed."


class Assistant(assistant.Assistant):
    """Helps with one flight on the calculator. It reads the display and presses keys, no more."""

    def __init__(
        self, flight: CurrentFlight, press: Callable[[list[str]], None], clock: Clock
    ) -> None:
        super().__init__(clock)
        self._flight, self._press = flight, press

    def stop(self) -> None:
        super().stop()
        self.has_hint = False
        self.take_off_row: int | None = None
        """The row of robve's take-off that is on show. One past the last means the landing."""

    @property
    def taking_off(self) -> tuple[Position, int] | None:
        """The position and the burn that the demonstration of robve's take-off shows, if any."""
        if self.take_off_row is None or not (constants := self._flight.log.constants):
            return None
        return next(iter(_take_off_rows(constants)[self.take_off_row :]), None)

    def give_hint(self) -> None:
        super().give_hint()
        self.has_hint = True

    def show_take_off(self) -> None:
        """Show the take-off, and then fly it backwards. The flight must have only just begun."""
        if not _take_off_rows(self._constants()):
            raise LanderError("The take-off method finds no landing from this start")
        self.go_on_with_take_off(from_row=0)

    def go_on_with_take_off(self, from_row: int) -> None:
        self.take_off_row = from_row
        self.engage(self._take_off_and_land(from_row))

    def _hint(self) -> TimedSteps:
        yield None
        if not self._flight.log.checkpoints or self._flight.log.ending:
            self.words = ("There is no flight under way. ", NewGame(), " starts one.")
            return
        burn, outlook = self._next_hint()
        self._flight.note_help(Help.HINTS)
        self.words = (f"Hint: burn {burn}. {outlook}",)

    def _fly(self) -> TimedSteps:
        while not self._flight.log.ending:
            burn, outlook = self._next_hint()
            self.words = (f"Autopilot, until you take over. {outlook}",)
            self._burn(burn)
            yield PAUSE_SECONDS
        self.words = ()

    def _take_off_and_land(self, from_row: int) -> TimedSteps:
        constants = self._constants()
        rows = _take_off_rows(constants)
        for row, (position, burn) in enumerate(rows[from_row:], from_row):
            self.take_off_row = row
            now = f"A burn of {burn} lifts it to height {position.height}." if row else ""
            self.words = (f"{TAKE_OFF} {now}".rstrip(),)
            yield TAKE_OFF_SECONDS
        self.take_off_row, burns = len(rows), [burn for _, burn in reversed(rows[1:])]
        landing = "And now the same burns in reverse, as a landing."
        self.words = (f"{landing} {ROBVES_SLIP}" if constants == (START, GRAVITY) else landing,)
        for burn in burns[len(self._flight.log.burns) :]:
            self._burn(burn)
            yield PAUSE_SECONDS
        self.stop()

    def _burn(self, burn: int) -> None:
        self._flight.note_given_turn()
        self._press([str(burn)])

    def _next_hint(self) -> Hint:
        constants = self._constants()
        return find_hint(
            self._flight.log.positions[-1], constants, self._flight.entry.usual_firmware
        )

    def _constants(self) -> Constants:
        """Return the firmware's start and gravity, or raise LanderError if they are not known."""
        log = self._flight.log
        if not log.constants or not log.checkpoints:
            raise LanderError(OTHER_RULES)
        return log.constants


def start_for_take_off(chosen: Position) -> Position:
    """Return the chosen start, or the usual one if robve's method finds no landing from it."""
    return chosen if _take_off_rows(Constants(chosen, GRAVITY)) else START


@lru_cache(maxsize=4)
def _take_off_rows(constants: Constants) -> list[tuple[Position, int]]:
    """List the positions and burns of a landing by robve's method, from the ground up."""
    start, gravity = constants
    # With robve's own weight, some starts have no landing. So greater weights are tried too,
    # which end the full burns sooner.
    take_offs = (take_off(start, gravity, weight=w) for w in range(WEIGHT, FULL_BURN + 1))
    if not (burns := next((first for each in take_offs for first in each.sequences()), None)):
        return []
    positions = accumulate(burns, lambda at, burn: at.after(burn, gravity), initial=start)
    return list(zip(positions, [*burns, 0], strict=True))[::-1]
