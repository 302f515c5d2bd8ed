"""How release 0.3.0's saved state named the flight on show, in either game."""

from dataclasses import replace
from typing import NamedTuple

from lander.controllers.logbook import E, Help, Logbook
from lander.storage.checking import require


class Marker(NamedTuple):
    """Names an entry of the logbook, and how many of its turns were on show."""

    name: str
    turns: int
    given: int
    help: Help

    def check(self) -> None:
        require(self.turns >= 0, self.given >= 0)

    def flight_in(self, logbook: Logbook[E]) -> E | None:
        """Return the flight as it stood at this marker, unless its entry has gone."""
        if not (entry := logbook.read(self.name)):
            return None
        return replace(entry, turns=entry.turns[: self.turns], given=self.given, help=self.help)
