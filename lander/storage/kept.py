"""The files that lander keeps without being asked: the logbook, unsaved work and the saved state.

Two tabs, or two terminals, share these files and take no lock. To lose nothing, each reads a
flight or a program again before replacing it. Of two saved states, the later stays.

A clock can be set back, so which file is newest is decided by `Order`, and not by dates.
"""

import time
from collections.abc import Iterable
from typing import NamedTuple

ORDER = "order.json"


class Order(NamedTuple):
    """The order in which things have been kept, which all tabs and terminals share."""

    flights: int = 0
    """The place of the newest flight in the logbook of either game."""
    programs: tuple[str, ...] = ()
    """The files of unsaved work, with the one that was changed last at the end."""


class KeptFileKind(NamedTuple):
    """A kind of kept file, and how those are named: programs/unsaved-1.fc, and so on."""

    prefix: str
    suffix: str

    def has(self, name: str) -> bool:
        return name.startswith(self.prefix) and name.endswith(self.suffix)


class KeptFiles:
    """Kept files in memory. The page stores each change in the browser, and an exhibit does not."""

    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}
        self.changes: dict[str, bytes | None] = {}
        """What has not been passed on yet, with None for a file that is deleted."""
        self.failure = ""
        """Why the changes could not be passed on, for as long as that is so."""
        self.refusal = ""
        """Why the logbook refused the latest flight. It is cleared when one is accepted."""
        self.version = 0
        """This goes up with each change, so that a list can tell when it is out of date."""

    def read(self, name: str) -> bytes | None:
        return self.files.get(name)

    def write(self, name: str, data: bytes | None) -> None:
        """Write a file, or delete it. This never raises: see `failure`."""
        self.changes[name] = data
        self.note(name, data)

    def note(self, name: str, data: bytes | None) -> None:
        """Record a file that the browser already has, from an earlier visit or another tab."""
        self.version += 1
        if data is None:
            self.files.pop(name, None)
        else:
            self.files[name] = data

    def clear(self) -> None:
        """Forget every file, as an exhibit does when its visitor has left."""
        self.files, self.changes, self.version = {}, {}, self.version + 1

    def read_all(self, kind: KeptFileKind) -> dict[str, bytes]:
        return {name: data for name, data in self.files.items() if kind.has(name)}

    def without_copies(self, kind: KeptFileKind) -> dict[bytes, str]:
        """Return each distinct content of these files, with the name of the newest that has it."""
        found = self.read_all(kind)
        return {found[name]: name for name in self.oldest_first(found)}

    @property
    def order(self) -> Order:
        # At the top of the file, this import would slow every FOCAL program's start.
        from lander.storage import json_values

        return json_values.from_file(Order, self.read(ORDER)) or Order()

    def set_order(self, order: Order) -> None:
        if order != self.order:
            from lander.storage import json_values

            self.write(ORDER, json_values.as_file(order) if any(order) else None)

    def oldest_first(self, names: Iterable[str]) -> list[str]:
        """Sort files of unsaved work. Any that `Order` does not list come first, by their dates."""
        places = {name: place for place, name in enumerate(self.order.programs)}
        return sorted(names, key=lambda name: (places.get(name, -1), self.written_at(name)))

    def new_name(self, kind: KeptFileKind) -> str:
        """Return a name with the time in milliseconds, which no other tab will choose."""
        number = time.time_ns() // 1_000_000
        while (name := f"{kind.prefix}{number}{kind.suffix}") in self.files:
            number += 1
        return name

    def path(self, name: str) -> str | None:
        """Return where a file is on the disk, or None if it is only in memory."""
        return None

    def written_at(self, name: str) -> float:
        """Return the time of a file, in seconds since 1970."""
        number = name.rpartition("-")[2].partition(".")[0]
        return int(number) / 1000 if number.isdecimal() else 0

    @property
    def warning(self) -> str:
        cause = self.failure or self.refusal
        return cause and f"Your work is not being kept: {cause}."


class Autosave:
    """The kept file that mirrors one piece of unsaved work."""

    def __init__(self, kept: KeptFiles, kind: KeptFileKind) -> None:
        self._kept, self._kind = kept, kind
        self.name = ""
        """The name of the file, while there is one."""
        self._data: bytes | None = None

    @property
    def path(self) -> str | None:
        """Where a person can find the file, if there is one."""
        return self._kept.path(self.name) if self.name else None

    def adopt(self, name: str, data: bytes | None) -> None:
        """Go on with work that was kept before, and was `data` when it was last seen."""
        self.name, self._data = name, data

    def update(self, data: bytes | None) -> None:
        """Mirror the work as it is now. None means that there is nothing to keep."""
        if self.name and self._kept.read(self.name) != self._data:
            self.name, self._data = "", None  # Another tab has changed the file, and so owns it.
        if data != self._data:
            name = self.name or self._kept.new_name(self._kind)
            self._kept.write(name, data)
            self.name, self._data = name if data else "", data
            order = self._kept.order
            others = tuple(other for other in order.programs if other != name)
            self._kept.set_order(order._replace(programs=(*others, name) if data else others))
