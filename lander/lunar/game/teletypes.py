"""The game's Teletypes: the one that a view draws, and perhaps a real one on a serial line."""

from decimal import Decimal
from functools import partial

from lander.controllers.printer import PAPER_COLUMNS, Printer
from lander.host.line import Line
from lander.host.pacing import character_seconds
from lander.jobs import Clock, Steps
from lander.lunar.formats import schedule
from lander.lunar.game.running import LunarGame
from lander.lunar.reference.craft import FULL_RATE

FAST_BAUD, TELETYPE_BAUD = 19200, 110
MOST_SLICES = 500  # Printing the game's briefing takes about fifty slices of work.
# A nudge of the rate is queued as a character that no keyboard has, so that it stays in order with
# the keys around it.
NUDGE_KEYS = {-10: "\uf710", -1: "\uf711", 1: "\uf712", 10: "\uf713"}


class Teletypes:
    """Runs the game for its terminals, and keeps the drawn one in step with the real one."""

    def __init__(self, game: LunarGame, baud: int | None, line: Line | None, clock: Clock) -> None:
        self._game = game
        self._slow_baud = baud if baud and baud != FAST_BAUD else TELETYPE_BAUD
        self.printer = Printer(PAPER_COLUMNS, clock)
        game.host.attach(self.printer.terminal)
        shortcuts = game.host.editors[self.printer.terminal].shortcuts
        shortcuts |= {key: partial(_nudged, change) for change, key in NUDGE_KEYS.items()}
        shortcuts["="] = self._same_again
        self.connect(line)

    def nudge(self, change: int) -> None:
        self.printer.terminal.type(NUDGE_KEYS.get(change, ""))

    def _same_again(self, number: str) -> str:
        rates = self._game.flight.log.rates or [Decimal(0)]
        return f"{rates[-1]}\r" if self._game.flight.log.asking and not number else number

    @property
    def line(self) -> Line | None:
        return self._game.host.line

    def connect(self, line: Line | None) -> None:
        self._game.host.connect(line)
        if line:
            self._game.host.editors[line.terminal].accepts = self._game.can_read

    def set_speed(self, slow: bool) -> None:
        """Set the speed of the drawn Teletype. While a real one is there, that sets it instead."""
        if self.line:
            self.printer.set_baud(FAST_BAUD if self.line.terminal.unplugged else self.line.baud)
        else:
            self.printer.set_baud(self._slow_baud if slow else FAST_BAUD)

    def run_game(self) -> None:
        if self._game.computer and self.printer.baud:
            self._game.computer.set_print_time(character_seconds(self.printer.baud))
        self._game.host.advance()
        self.printer.print_what_is_due()

    def print_at_once(self) -> Steps[None]:
        """Run the game at full speed until it waits, or until MOST_SLICES have been run."""
        host = self._game.host
        speed, host.speed = host.speed, None
        for _ in range(MOST_SLICES):
            host.advance()
            self.printer.print_everything()
            if host.idle:
                break
            yield
        host.speed = speed


def _nudged(change: int, number: str) -> str:
    rate = min(max(schedule.typed_rate(number), Decimal(0)), Decimal(FULL_RATE))
    return f"{schedule.nudged(rate, Decimal(change)):f}"
