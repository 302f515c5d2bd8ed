"""The logbook: every flight of one game in which the player flew a turn, with a file for each.

An entry only ever grows, so no turn is ever written over. If a flight's turns stop matching its
entry, because one was taken back or another tab has flown on, the flight gets a new entry.
"""

import time
from abc import ABC, abstractmethod
from collections.abc import Hashable
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Generic, NamedTuple, TypeVar

from lander.storage import json_values
from lander.storage.checking import require
from lander.storage.kept import KeptFileKind, KeptFiles

MOST_ENTRIES = 5000
"""Beyond this many flights of one game, the oldest that is not a best landing is dropped."""
LAST_DATE = 3e10  # Windows cannot format a date that is much later than this, or is before 1970.


class Help(IntEnum):
    """The levels of help that a flight can have had, from the least to the most."""

    NONE = 0
    INSTRUMENTS = 1
    PREVIEW = 2
    HINTS = 3  # Going back counts as a hint.
    AUTOPILOT = 4  # Some turn was flown for the player, other than those that set up a practice.


class Score(NamedTuple):
    """How well a flight landed. Scores with an equal `among` compete, and the lower cost wins."""

    among: Hashable
    cost: tuple[float, ...]


@dataclass(frozen=True, kw_only=True)
class Entry(ABC):
    """A flight as far as it has got. Each game adds how it began, and where it stands."""

    turns: tuple[str, ...] = ()
    """The keys that flew each turn."""
    given: int = 0
    """How many of the first turns were flown for the player."""
    help: Help = Help.NONE
    has_ended: bool = False
    flown_at: float = 0
    """When it was last written to the logbook, in seconds since 1970."""
    place: int = 0
    """A count that orders the flights, with the newest highest. Release 0.3.0's entries get 0."""

    def check(self) -> None:
        require(self.given >= 0, 0 <= self.flown_at < LAST_DATE)

    @property
    def recency(self) -> tuple[int, float]:
        return self.place, self.flown_at

    @property
    def is_players(self) -> bool:
        return len(self.turns) > self.given

    @property
    def is_unfinished(self) -> bool:
        return self.is_players and not self.has_ended

    def starts_with(self, other: "Entry") -> bool:
        return self.turns[: len(other.turns)] == other.turns

    @property
    def help_in_words(self) -> tuple[str, ...]:
        words = {Help.HINTS: "with hints or going back", Help.AUTOPILOT: "partly flown for you"}
        return (words[self.help],) if self.help in words else ()

    @property
    @abstractmethod
    def words(self) -> str:
        """What the flight is, for a list: "turn 9, 28 mi up, Mercury"."""

    @property
    @abstractmethod
    def score(self) -> Score | None: ...


E = TypeVar("E", bound=Entry)


class Logbook(Generic[E]):
    """The entries of one game, under the names of their files."""

    def __init__(self, kept: KeptFiles, game: str, kind: type[E]) -> None:
        self._kept, self._kind = kept, kind
        self.files = KeptFileKind(f"logbook/{game}-", ".json")
        self._parsed: dict[bytes, E | None] = {}
        self.refresh()

    def refresh(self) -> None:
        """Read the files again, as another tab or terminal may have added to them."""
        files, known = self._kept.read_all(self.files), self._parsed
        self._parsed = {
            data: known.get(data) or json_values.from_file(self._kind, data)
            for data in files.values()
        }
        found = [(name, entry) for name, data in files.items() if (entry := self._parsed[data])]
        self.entries: dict[str, E] = dict(sorted(found, key=lambda pair: pair[1].recency))
        """The entries, with the newest last."""
        self.bests: dict[Hashable, str] = {}
        """The name of the best landing of each kind."""
        for name in self.entries:
            self._note_score(name)

    def read(self, name: str) -> E | None:
        return json_values.from_file(self._kind, self._kept.read(name)) if name else None

    def best(self, among: Hashable) -> E | None:
        return self.entries.get(self.bests.get(among, ""))

    def write(self, name: str, entry: E) -> str:
        """Put a flight in its entry, or else in a new one, and return that entry's name."""
        if not json_values.from_file(self._kind, json_values.as_file(entry)):
            self._kept.refusal = "this flight has a figure that the logbook cannot hold"
            return name
        old, self._kept.refusal = self.read(name), ""
        if old and old.starts_with(entry):  # The entry already has all of this flight's turns.
            # Any help since going back also counts for the later turns that the entry has.
            longer, help = entry if entry.turns == old.turns else old, max(old.help, entry.help)
            longer = replace(longer, help=help, flown_at=old.flown_at, place=old.place)
            if not old.has_ended and longer != old:
                self.put(name, longer)
            return name
        # The flight does not continue its old entry, so it gets a new one.
        if not old or old.has_ended or not entry.starts_with(old):
            name = self._kept.new_name(self.files)
        self.put(name, replace(entry, flown_at=round(time.time(), 3), place=self._top_place(name)))
        return name

    def _top_place(self, name: str) -> int:
        """Return the place that makes an entry the newest of both games, and tell other tabs."""
        order, newest = self._kept.order, next(reversed(self.entries), None)
        ours = 0 if newest is None else self.entries[newest].place
        is_on_top = name == newest and ours == order.flights > 0
        place = ours if is_on_top else max(ours, order.flights) + 1
        self._kept.set_order(order._replace(flights=place))
        return place

    def put(self, name: str, entry: E) -> None:
        self._kept.write(name, json_values.as_file(entry))
        if name in self.entries and self.entries[name].recency != entry.recency:
            del self.entries[name]  # It is added again below, so that the newest entry stays last.
        self.entries[name] = entry
        self._note_score(name)
        while len(self.entries) > MOST_ENTRIES:
            spared = {name, *self.bests.values()}
            if not (oldest := next((each for each in self.entries if each not in spared), "")):
                break
            self._kept.write(oldest, None)
            del self.entries[oldest]

    def _note_score(self, name: str) -> None:
        entry = self.entries[name]
        if entry.help < Help.AUTOPILOT and (score := entry.score):
            best = self.best(score.among)
            if not best or not best.score or score.cost < best.score.cost:
                self.bests[score.among] = name
