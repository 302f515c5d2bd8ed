"""The game's Teletypes: the one that a view draws, and perhaps a real one on a serial line."""

from lander import LanderError
from lander.controllers.printer import Printer
from lander.host.line import Line
from lander.host.pacing import character_seconds
from lander.jobs import Clock
from lander.lunar.game.running import LunarGame

FAST_BAUD, TELETYPE_BAUD = 19200, 110
PAPER_COLUMNS = 80  # This is wider than a Teletype's 72, so that a long rate stays on its row.


class Teletypes:
    """Runs the game for its terminals, and keeps the drawn one in step with the real one."""

    def __init__(self, game: LunarGame, baud: int | None, line: Line | None, clock: Clock) -> None:
        self._game, self.line, self._first_baud = game, line, baud or FAST_BAUD
        self.printer = Printer(PAPER_COLUMNS, clock)
        self.terminals = [self.printer.terminal]
        if line:
            self.terminals.append(line.terminal)
        for terminal in self.terminals:
            game.host.attach(terminal)
        if line:
            game.host.editors[line.terminal].accepts = game.can_read
        self.restore_speed()

    def restore_speed(self) -> None:
        self.printer.set_baud(self._first_baud)

    def toggle_speed(self) -> None:
        if self.line:
            raise LanderError("The serial terminal sets the pace")
        slow = TELETYPE_BAUD if self._first_baud == FAST_BAUD else self._first_baud
        self.printer.set_baud(slow if self.printer.baud == FAST_BAUD else FAST_BAUD)

    def read_line(self) -> bool:
        """Exchange characters with the real terminal, and return whether someone typed on it."""
        if not self.line:
            return False
        typed_before = self.line.terminal.keys_typed
        self.line.step()
        self.printer.set_baud(FAST_BAUD if self.line.terminal.unplugged else self.line.baud)
        return self.line.terminal.keys_typed != typed_before

    def run_game(self) -> None:
        if self._game.computer and self.printer.baud:
            self._game.computer.set_print_time(character_seconds(self.printer.baud))
        self._game.host.advance()
        self._game.poll()
        self.printer.print_what_is_due()

    def print_briefing_at_once(self) -> None:
        """Run a game that has just begun as far as its first question, with no pace."""
        terminal = self.printer.terminal
        pace, terminal.pace = terminal.pace, None
        while not self._game.host.idle:
            self.run_game()
        terminal.pace = pace
