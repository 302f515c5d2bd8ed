"""Everything that runs behind the full screen, and the one call that moves it all along."""

import datetime
import time
from enum import StrEnum
from functools import cached_property

from lander.calculator import firmware
from lander.calculator.controller import Desk
from lander.host.pacing import Clock
from lander.lunar.comparison.controller import Explorer
from lander.lunar.controller import TICK_SECONDS, Deck
from lander.lunar.exhibit import Attendant
from lander.lunar.program import listings
from lander.lunar.program.game import Setup
from lander.lunar.story.steps import Story
from lander.pdp8.controller import Guest, Workbench

LINE_POLL_SECONDS, EXHIBIT_POLL_SECONDS = 0.05, 0.5


class Page(StrEnum):
    GAME = "game"
    CALCULATOR = "calculator"
    COMPARE = "compare"
    SWEEP = "sweep"
    STORY = "story"
    PANEL = "panel"


class Machines:
    def __init__(
        self,
        deck: Deck,
        desk: Desk,
        idle_seconds: float | None = None,
        clock: Clock = time.monotonic,
    ) -> None:
        """With `idle_seconds`, it is an exhibit."""
        self.deck, self.desk, self.explorer = deck, desk, Explorer()
        self.attendant: Attendant | None = None
        # In an exhibit, the panel has a PDP-8 of its own, so that it cannot spoil the game.
        guest = None if idle_seconds else Guest(deck.game.host, deck.paper, deck.type)
        self.bench = Workbench(guest, clock)
        self._today = datetime.date.today()
        if idle_seconds:
            terminals = [deck.screen, *([deck.line.terminal] if deck.line else [])]
            self.attendant = Attendant(deck.game, terminals, deck.line, idle_seconds, clock)
            self.attendant.on_leaving = self._restore_settings

    @classmethod
    def as_usual(cls) -> "Machines":
        return cls(Deck(Setup(listings.chosen(None)[0])), Desk(firmware.ours()))

    @cached_property
    def story(self) -> Story:
        return Story(self.deck.home_setup.listing)

    @property
    def unattended(self) -> bool:
        return bool(self.attendant and not self.attendant.visits.someone_is_here)

    def advance(self, page: Page) -> float | None:
        """Returns how long until there is more to do; None if that needs the user."""
        deck, desk, bench = self.deck, self.desk, self.bench
        deck.advance()
        if self.attendant:
            self.attendant.tend()
            if self._today != datetime.date.today():
                self._today, deck.spectator.best = datetime.date.today(), None
        # A machine that never rests is run only while someone can see it.
        busy = deck.busy or self.explorer.busy and page is Page.SWEEP
        if page is Page.CALCULATOR or not desk.watched:
            desk.advance()
            busy |= desk.busy
        if page is Page.PANEL:
            bench.advance()
            busy |= bench.busy
        if busy:
            return TICK_SECONDS
        return LINE_POLL_SECONDS if deck.line else EXHIBIT_POLL_SECONDS if self.attendant else None

    def _restore_settings(self) -> None:
        for part in (self.deck, self.desk, self.bench, self.explorer):
            part.restore_settings()
