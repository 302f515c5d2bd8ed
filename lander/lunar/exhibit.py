"""Keeps the game ready for the next visitor, whatever the last one did."""

from collections.abc import Callable, Sequence
from functools import partial

from lander.controllers.idle_timer import Visits
from lander.host.pacing import Clock
from lander.host.terminal import Terminal
from lander.lunar.program.game import LunarGame
from lander.terminals.serial_line import LineState, SerialLine

LONGEST_ANSWER = 14  # characters: what fits on the line


class Attendant:
    def __init__(
        self,
        game: LunarGame,
        terminals: Sequence[Terminal],
        line: SerialLine | None,
        idle_seconds: float,
        clock: Clock,
    ) -> None:
        """The game must offer no prompt. `terminals` are those that visitors type at."""
        self._game, self._terminals, self._line = game, terminals, line
        self._setup = game.setup
        self.visits, self._pause = Visits(idle_seconds, clock), Visits(idle_seconds, clock)
        self.on_leaving: Callable[[], None] = lambda: None
        self._keys_seen = self._keys_typed()
        self._fresh = game.host.machine
        self._touched = self._typed_at = False
        game.host.on_answer = partial(self._answered, game.host.on_answer)
        for terminal in terminals:
            game.host.editors[terminal].accepts = lambda n: (
                len(n) <= LONGEST_ANSWER and game.readable(n)
            )

    def tend(self) -> None:
        game = self._game
        if (typed := self._keys_typed()) != self._keys_seen:
            self._keys_seen, self._typed_at = typed, True
            self.visits.note_activity()
        self._touched |= bool(game.host.number) or game.host.machine is not self._fresh
        # An XOFF on its own is no visitor, since a terminal may send one by itself.
        if not self._line or self._line.state is not LineState.PAUSED:
            self._pause.note_activity()
        elif self._pause.just_ended():
            self._line.release_xoff()
            self._pause.note_activity()
        if self.visits.just_ended():
            if self._line:
                self._line.release_xoff()
            if self._touched or game.setup != self._setup:
                game.host.drop_backlogs()
                self._start_afresh(as_started=True)
            for terminal in self._terminals:
                terminal.keyboard.clear()
            self.on_leaving()
        elif game.host.ended and (self._typed_at or self._touched):
            # NO, Ctrl-C, an error or a halt. A program that ends by itself would eat the paper.
            self._start_afresh(as_started=False)

    def _answered(self, also: Callable[[str | None], None], number: str | None) -> None:
        self._touched = True
        also(number)

    def _keys_typed(self) -> int:
        return sum(terminal.keys_typed for terminal in self._terminals)

    def _start_afresh(self, as_started: bool) -> None:
        self._game.start_afresh(self._setup if as_started else self._game.setup, rescue=False)
        self._fresh, self._touched, self._typed_at = self._game.host.machine, False, False
