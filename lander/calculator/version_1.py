"""The calculator's saved state in release 0.3.0, which kept the keys to press and no board."""

from dataclasses import replace
from typing import NamedTuple

from emulators.mathemagician.board import MATRIX, PATIENCE_FRAMES, Mathemagician
from lander.calculator.constants import press_and_wait
from lander.calculator.entry import CalculatorEntry
from lander.calculator.firmware import ours
from lander.calculator.keys import START_GAME
from lander.calculator.saved import SavedCalculator
from lander.controllers.logbook import Help, Logbook
from lander.controllers.stepping import Speed
from lander.controllers.version_1 import Marker


class Recipe(NamedTuple):
    """A flight to fly again, or else the keys of a sum to press again."""

    marker: Marker | None = None
    entry: CalculatorEntry | None = None
    keys: tuple[str, ...] = ()
    keys_waiting: int = 0
    autopilot: bool = False
    has_hint: bool = False
    powered: bool = True
    two_players: bool = False
    chip_is_open: bool = False
    paused: bool = False
    speed: Speed = Speed.TRUE

    def followed(self, logbook: Logbook[CalculatorEntry]) -> SavedCalculator:
        """Make the board, and return the saved state that has it."""
        keys = [key for key in self.keys if key in MATRIX]
        obeyed = max(len(keys) - self.keys_waiting, 0)
        entry = (self.marker and self.marker.flight_in(logbook)) or self.entry
        board = Mathemagician(ours().rom)
        board.switch_power(self.powered)
        board.run(PATIENCE_FRAMES)
        press_and_wait(board, [*START_GAME, *entry.turns] if entry else keys[:obeyed])
        board.two_players, board.never_rests = self.two_players, self.chip_is_open
        board.paused = self.paused
        return SavedCalculator(
            board.saved(),
            ours().checksum,
            replace(entry, help=max(entry.help, Help.PREVIEW)) if entry else CalculatorEntry(),
            in_flight=bool(entry),
            name=self.marker.name if self.marker else "",
            waiting_keys="".join(keys[obeyed:]),
            last_keys=tuple(keys),
            speed=self.speed,
            autopilot=self.autopilot,
            has_hint=self.has_hint,
        )
