"""The store of files on this computer's own disk."""

import os
import time
from contextlib import suppress
from pathlib import Path

from lander import LanderError
from lander.storage import files
from lander.storage.kept import KeptFileKind, KeptFiles
from lander.storage.saving import home, write_new, write_whole, write_with_backup, writing_to

MAX_KEPT_BYTES = 8 * files.MAX_PROGRAM_BYTES
"""This leaves room for a PDP-8 with the longest tape in each reader, and more in its punch."""


class DataFolder(KeptFiles):
    """Kept files in the data folder. One that cannot be written waits in memory, and is retried."""

    def __init__(self) -> None:
        super().__init__()
        self._home = home().absolute()

    def read(self, name: str) -> bytes | None:
        if name in self.changes:
            return super().read(name)
        with suppress(LanderError):
            return files.read_bytes(self._home / name, MAX_KEPT_BYTES)
        return None

    def write(self, name: str, data: bytes | None) -> None:
        super().write(name, data)
        self._write_changes()

    def read_all(self, kind: KeptFileKind) -> dict[str, bytes]:
        folder, _, stem = kind.prefix.partition("/")
        names = [f"{folder}/{path.name}" for path in (self._home / folder).glob(f"{stem}*")]
        on_disk = {name: data for name in filter(kind.has, names) if (data := self.read(name))}
        return on_disk | super().read_all(kind)

    def new_name(self, kind: KeptFileKind) -> str:
        """Return the name with the first free number, and make an empty file to hold it."""
        folder, _, stem = kind.prefix.partition("/")
        with suppress(LanderError):
            return f"{folder}/{write_new(self._home / folder, stem, kind.suffix, b'').name}"
        return super().new_name(kind)

    def path(self, name: str) -> str | None:
        return None if name in self.changes else str(self._home / name)

    def written_at(self, name: str) -> float:
        with suppress(OSError):
            return (self._home / name).stat().st_mtime
        return time.time()

    def close(self) -> None:
        """Try once more to write. If that fails, raise an error that quotes any unsaved program."""
        self._write_changes()
        for name in self.changes:
            with suppress(OSError):
                # This empty file was made only to reserve the name.
                if not (path := self._home / name).stat().st_size:
                    path.unlink()
        if cause := self.failure or self.refusal:
            texts = [data.decode() for name, data in self.files.items() if name.endswith(".fc")]
            programs = "".join(f"\nThis was your program:\n{text}" for text in texts)
            raise LanderError(f"your work is not kept: {cause}{programs}")

    def _write_changes(self) -> None:
        self.failure = ""
        for name, data in list(self.changes.items()):
            try:
                with writing_to(path := self._home / name):
                    if data is not None:
                        if len(data) > MAX_KEPT_BYTES:
                            raise ValueError("it would be too large to read back")
                        path.parent.mkdir(parents=True, exist_ok=True)
                        write_whole(path, data)
                    elif os.path.lexists(path):
                        # The file to delete may never have been written to the disk.
                        path.unlink(missing_ok=True)
            except LanderError as error:
                self.failure = str(error)
            else:
                del self.changes[name]
                self.files.pop(name, None)


class Disk:
    """A FileStore of real files."""

    def __init__(self) -> None:
        self.kept = DataFolder()

    def read(self, name: str) -> bytes:
        return files.read_bytes(Path(name), files.MAX_PROGRAM_BYTES)

    def save(self, name: str, data: bytes) -> str | None:
        backup = write_with_backup(Path(name), data)
        return str(backup) if backup else None

    def save_numbered(self, stem: str, suffix: str, data: bytes) -> str:
        return str(write_new(Path(), f"{stem}-", suffix, data))
