"""Keeping unsaved work on file as it is made, so that no way of leaving can lose it."""

from contextlib import suppress

from lander import LanderError
from lander.storage.store import FileStore, KeptFileKind


class Autosave:
    """The file in the data folder that mirrors one piece of unsaved work."""

    def __init__(self, store: FileStore | None, kind: KeptFileKind) -> None:
        """With no store, as in an exhibit, nothing is ever written."""
        self._store, self._kind = store, kind
        self._name: str | None = None
        self._written: bytes | None = None

    def update(self, data: bytes | None) -> None:
        """Mirror the work as it is now; None means that there is nothing to keep.

        A failure to write must not disturb the person at work, so only `close` reports one.
        """
        with suppress(LanderError):
            self._write(data)

    def close(self, data: bytes | None) -> str | None:
        """Mirror the work one last time, and return its file's name. Later work gets a new file."""
        self._write(data)
        name, self._name, self._written = self._name, None, None
        return name

    def _write(self, data: bytes | None) -> None:
        if not self._store or data == self._written:
            return
        if data is not None:
            self._name = self._store.keep(self._kind, data, replacing=self._name)
        elif self._name:
            self._store.discard(self._name)
            self._name = None
        self._written = data
