"""The full screen left unattended: its visitors, its idle screen, and the day's best landing."""

import datetime
from collections.abc import Callable
from typing import NamedTuple

from lander import units
from lander.app.idle_screen import IdleFrame, IdleScreen
from lander.jobs import Clock
from lander.lunar.game.controller import LunarController
from lander.lunar.game.exhibit import ExhibitReset, PaperHints
from lander.lunar.game.practice import Scores, Start
from lander.units import Units


class IdleSnapshot(NamedTuple):
    """All that a view shows while nobody is there."""

    frame: IdleFrame
    challenge: str
    units: Units = Units.IMPERIAL


class Exhibit:
    """Resets the game between visitors, and runs the idle screen while there are none."""

    def __init__(
        self,
        lunar: LunarController,
        idle_seconds: float,
        clock: Clock,
        today: Callable[[], datetime.date] = datetime.date.today,
    ) -> None:
        self._lunar, self._clock, self._today = lunar, clock, today
        self._day = today()
        terminals, self._line = lunar.teletypes.terminals, lunar.teletypes.line
        self._reset = ExhibitReset(lunar.game, terminals, self._line, idle_seconds, clock)
        self._idle_screen: IdleScreen | None = None
        self._hints = None
        if self._line:
            self._hints = PaperHints(lunar.game, self._line.terminal, clock, self._note_hint)

    @property
    def idle(self) -> bool:
        return self._reset.timer.idle

    @property
    def busy(self) -> bool:
        return bool(self._hints and self._hints.busy)

    def note_activity(self) -> None:
        self._reset.timer.note_activity()
        self._idle_screen = None
        if self._line:
            self._line.terminal.drops_next_key = False

    def poll(self) -> bool:
        """Reset the game if the visitor has left, and return whether that has just happened."""
        if self._today() != self._day:
            self._day, self._lunar.scores = self._today(), Scores()
        if self._hints:
            self._hints.poll()
        if visitor_has_left := self._reset.poll():
            self._lunar.forget_visitor()
            listing = self._lunar.new_game_setup.listing
            self._idle_screen = IdleScreen(listing, self._clock)
            if self._line:  # The screen asks for any key, so that key is no part of a rate.
                self._line.terminal.drops_next_key = True
        if self.idle and self._idle_screen:
            self._idle_screen.poll()
        return visitor_has_left

    def snapshot(self) -> IdleSnapshot | None:
        if not self.idle or not self._idle_screen:
            return None
        unaided, with_hints = self._lunar.scores.best(Start.WHOLE_DESCENT)
        challenge = "Nobody has landed yet today."
        if unaided or with_hints:
            best = f"{unaided or with_hints} {units.SPEED_UNIT}"
            if not unaided:
                best += ", with hints"
            challenge = f"Today's best landing is {best}. Can you beat it?"
        return IdleSnapshot(self._idle_screen.frame, challenge, self._lunar.units)

    def _note_hint(self) -> None:
        self._lunar.flight.assistant.has_hinted = True
