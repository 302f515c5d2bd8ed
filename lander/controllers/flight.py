"""A flight under way, in either game. Its entry in the logbook grows turn by turn."""

from abc import ABC, abstractmethod
from dataclasses import replace
from typing import Generic

from lander import LanderError
from lander.controllers.descent import Glide
from lander.controllers.logbook import E, Help, Logbook
from lander.jobs import Clock, Steps


class GameFlight(ABC, Generic[E]):
    """One flight. It is in the logbook from the first turn that the player flies."""

    most_help = Help.AUTOPILOT
    """The most help that is allowed."""
    level: Help
    """The step of the ladder that is in view."""

    def __init__(self, logbook: Logbook[E], entry: E, name: str, clock: Clock) -> None:
        self._logbook, self.entry, self.glide = logbook, entry, Glide(clock)
        self.name = name
        """The name of its entry in the logbook, once it has one."""

    @property
    @abstractmethod
    def turn_labels(self) -> tuple[str, ...]:
        """A line about each turn that can be gone back to."""

    @abstractmethod
    def last_chance(self) -> Steps[int | None]:
        """Find the turn to go back to for a better landing, if the flight has ended."""

    def show(self, level: Help) -> None:
        """Change the help on screen. In mid-flight it counts as help, even if no turn uses it."""
        self.level = min(level, self.most_help)
        if self.entry.turns:
            self.note_help(self.level)

    def check_allows(self, help: Help) -> None:
        if help > self.most_help:
            raise LanderError("This challenge does not allow that help")

    def note_help(self, help: Help) -> None:
        if help > self.entry.help:
            self._write(replace(self.entry, help=help))

    def note_given_turn(self) -> None:
        """Call this as a turn is about to be flown for the player."""
        if not self.entry.is_players:
            self.entry = replace(self.entry, given=len(self.entry.turns) + 1)
        self.note_help(Help.AUTOPILOT)

    def note_going_back(self) -> None:
        """Count going back as a hint. The next turn is the player's, even if it was not before."""
        self.entry = replace(self.entry, given=min(self.entry.given, len(self.entry.turns)))
        self.note_help(Help.HINTS)

    def _note_turns(self, entry: E) -> None:
        """Record the flight as it stands after a turn, or after going back."""
        if len(entry.turns) < len(self.entry.turns):
            entry = replace(entry, given=min(entry.given, len(entry.turns)))
        self._write(entry)

    def _write(self, entry: E) -> None:
        self.entry = entry
        if entry.is_players:
            self.name = self._logbook.write(self.name, entry)
