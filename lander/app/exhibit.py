"""The terminal app left unattended: its visitors, its idle screen, and the day's best landing."""

import datetime
from collections.abc import Callable
from typing import NamedTuple

from lander import units
from lander.app.idle_screen import IdleFrame, IdleScreen
from lander.controllers.logbook import Help
from lander.jobs import Clock
from lander.lunar.game.controller import LunarController
from lander.lunar.game.entry import best_on, open_logbook
from lander.lunar.game.exhibit import ExhibitReset
from lander.lunar.game.paper_hints import offer_hints
from lander.storage.kept import KeptFiles


class IdleSnapshot(NamedTuple):
    """All that a view shows while nobody is there."""

    frame: IdleFrame
    challenge: str


class Exhibit:
    """Resets the game between visitors, and runs the idle screen while there are none."""

    def __init__(
        self,
        lunar: LunarController,
        kept: KeptFiles,
        idle_seconds: float,
        clock: Clock,
        today: Callable[[], datetime.date] = datetime.date.today,
    ) -> None:
        self._lunar, self._clock, self._today = lunar, clock, today
        self._kept, self._terms = kept, lunar.settings.terms
        self._day, self._days_bests = today(), open_logbook(KeptFiles())
        terminals, self._line = lunar.game.host.terminals, lunar.teletypes.line
        self._reset = ExhibitReset(lunar.game, terminals, self._line, idle_seconds, clock)
        self._idle_screen: IdleScreen | None = None
        if self._line:
            offer_hints(lunar.game, self._line.terminal)

    @property
    def idle(self) -> bool:
        return self._reset.timer.idle

    def note_activity(self) -> None:
        self._reset.timer.note_activity()
        self._idle_screen = None
        if self._line:
            self._line.terminal.decoder.drops_next_key = False

    def poll(self) -> bool:
        """Reset the game if the visitor has left, and return whether that has just happened."""
        if self._today() != self._day:
            self._day, self._days_bests = self._today(), open_logbook(KeptFiles())
        if visitor_has_left := self._reset.poll():
            self._forget_visitor()
            self._idle_screen = IdleScreen(self._lunar.game.listing, self._clock)
            # The idle screen asks for any key, and that key must not become part of a rate.
            if self._line:
                self._line.terminal.decoder.drop_next_key()
        if self.idle and self._idle_screen:
            self._idle_screen.poll()
        return visitor_has_left

    def snapshot(self) -> IdleSnapshot | None:
        if not self.idle or not self._idle_screen:
            return None
        bests = (best_on(self._days_bests, self._terms, help) for help in Help)
        landings = {best.score.cost: best for best in bests if best and best.score}
        challenge = "Nobody has landed yet today."
        if landings:
            best = landings[min(landings)]
            words = ", ".join([f"{best.impact} {units.SPEED_UNIT}", *best.help_in_words])
            challenge = f"Today's best landing is {words}. Can you beat it?"
        return IdleSnapshot(self._idle_screen.frame, challenge)

    def _forget_visitor(self) -> None:
        """Empty the logbook, after copying its best landings to the list of the day's bests."""
        logbook = self._lunar.logbook
        for name in logbook.bests.values():
            self._days_bests.write("", logbook.entries[name])
        self._kept.clear()
        self._lunar.forget_visitor()
