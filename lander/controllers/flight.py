"""What a flight of either game has: turns, an assistant, and a file while it is unfinished."""

from abc import ABC, abstractmethod

from lander.controllers.assistant import Assistant
from lander.jobs import Steps
from lander.storage.autosave import Autosave


class GameFlight(ABC):
    """All that belongs to one flight of either game. A new flight is a new one of these."""

    assistant: Assistant

    def __init__(self, autosave: Autosave) -> None:
        self._autosave = autosave
        self.turns_given = 0
        """How many of the first turns came from a practice, the story, a file or the autopilot."""

    @property
    def has_own_turns(self) -> bool:
        """Whether the flight has gone beyond the turns that the player was given."""
        return self.turns_flown > self.turns_given

    @property
    def is_worth_keeping(self) -> bool:
        return self.has_own_turns and not self.has_ended

    def update_file(self) -> None:
        self._autosave.update(self.as_file() if self.is_worth_keeping else None)

    def close_file(self) -> str | None:
        """Keep the flight for good if it is worth keeping, and return the name of its file."""
        return self._autosave.close(self.as_file() if self.is_worth_keeping else None)

    def discard_file(self) -> None:
        self._autosave.update(None)

    def _note_turns(self, turns_flown: int) -> None:
        """Count the autopilot's turns as given, if the player has flown none before them.

        Call this before taking a new log, with the number of turns in that log.
        """
        if self.assistant.autopilot and not self.has_own_turns:
            self.turns_given = max(self.turns_given, turns_flown)

    @property
    @abstractmethod
    def turns_flown(self) -> int: ...

    @property
    @abstractmethod
    def has_ended(self) -> bool: ...

    @property
    @abstractmethod
    def under_way(self) -> bool:
        """Whether the flight can take another turn, or soon will."""

    @property
    @abstractmethod
    def turns(self) -> tuple[str, ...]:
        """A line about each turn that can be gone back to."""

    @abstractmethod
    def last_chance(self) -> Steps[int | None]:
        """Find the turn to go back to for a better landing, if the flight has ended."""

    @abstractmethod
    def as_file(self) -> bytes:
        """Return the contents of a file from which the flight can be flown again."""
