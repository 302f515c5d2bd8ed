"""The saved state: what is on show, with one small file for each controller's part of it.

In a browser each tab has its own copy, which starts as that of the tab that was last used.
"""

from typing import TypeVar

from lander.storage import json_values
from lander.storage.kept import KeptFiles

Part = TypeVar("Part")


class SavedState:
    """Reads each part, and writes one only when it has changed."""

    def __init__(self, kept: KeptFiles) -> None:
        self._kept = kept
        self._last: dict[str, object] = {}

    def has(self, name: str) -> bool:
        return self._kept.read(f"state/{name}.json") is not None

    def read(self, name: str, kind: type[Part]) -> Part | None:
        return json_values.from_file(kind, self._kept.read(f"state/{name}.json"))

    def start_from(self, name: str, part: object) -> None:
        """Note how a part begins, so that a run in which it never changes writes nothing."""
        self._last[name] = part

    def write(self, name: str, part: object) -> None:
        if part is not None and part != self._last.get(name):
            self._last[name] = part
            self._kept.write(f"state/{name}.json", json_values.as_file(part))
