"""The files of a page. Kept work is mirrored in the browser's storage, and a save is a download."""

import time
from typing import NamedTuple

from lander import LanderError
from lander.storage.store import KeptFile, KeptFileKind

MOST_KEPT_FLIGHTS = 20  # Each visit may leave a flight. Programs have no such limit.


class Download(NamedTuple):
    """A file for the browser to save."""

    name: str
    data: bytes


class BrowserStore:
    """A FileStore in memory. It lists what has changed, for the page to pass on to the browser."""

    def __init__(self) -> None:
        self.kept: dict[str, bytes] = {}
        self._as_at_start: dict[str, bytes] = {}
        """A menu lists these files for the whole visit, so they can be read even once dropped."""
        self._uploads: dict[str, bytes] = {}
        self._changed: dict[str, bytes | None] = {}
        self._downloads: list[Download] = []

    def restore(self, name: str, data: bytes) -> None:
        """Take a file that the browser kept from an earlier visit."""
        self.kept[name] = self._as_at_start[name] = data

    def upload(self, name: str, data: bytes) -> None:
        """Take a file that the user has chosen, so that the next action can read it."""
        self._uploads = {name: data}

    def take_changes(self) -> dict[str, bytes | None]:
        """Return the files that have changed since the last call, with None for a discarded one."""
        changed, self._changed = self._changed, {}
        return changed

    def take_downloads(self) -> list[Download]:
        downloads, self._downloads = self._downloads, []
        return downloads

    def put(self, name: str, data: bytes) -> None:
        if self.kept.get(name) != data:
            self.kept[name] = self._changed[name] = data

    # As a FileStore

    def read(self, name: str) -> bytes:
        readable = self._as_at_start | self.kept | self._uploads
        if name not in readable:
            raise LanderError(f"cannot read {name}: it is no longer kept")
        return readable[name]

    def save(self, name: str, data: bytes) -> None:
        self._downloads.append(Download(name, data))  # A browser never writes over a file.

    def save_numbered(self, stem: str, suffix: str, data: bytes) -> str:
        self.save(stem + suffix, data)
        return stem + suffix

    def keep(self, kind: KeptFileKind, data: bytes, replacing: str | None) -> str:
        # Each file is numbered by the moment that it was made, so that two tabs never share one.
        number = time.time_ns() // 1_000_000
        while (name := f"{kind.folder}/{kind.stem}-{number}{kind.suffix}") in self.kept:
            number += 1
        self.put(replacing or name, data)
        if kind.folder == "flights" and not replacing:
            for file in self._files_of(kind)[:-MOST_KEPT_FLIGHTS]:
                self.discard(file.name)
        return replacing or name

    def discard(self, name: str) -> None:
        self.kept.pop(name, None)
        self._changed[name] = None

    def list_kept(self, kind: KeptFileKind) -> list[KeptFile]:
        # Each new tab keeps its own copy of the work that it resumes. Only the newest is listed.
        newest = {self.kept[file.name]: file for file in self._files_of(kind)}
        return sorted(newest.values(), reverse=True)

    def _files_of(self, kind: KeptFileKind) -> list[KeptFile]:
        """Return the kept files of one kind, with the oldest first."""
        start = f"{kind.folder}/{kind.stem}-"
        numbers = {name: name.removeprefix(start).removesuffix(kind.suffix) for name in self.kept}
        files = (KeptFile(int(n) / 1000, name) for name, n in numbers.items() if n.isdecimal())
        return sorted(files)
