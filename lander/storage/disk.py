"""The store of files on this computer's own disk."""

from contextlib import suppress
from pathlib import Path

from lander.storage import files
from lander.storage.saving import home, write_new, write_whole, write_with_backup, writing_to
from lander.storage.store import KeptFile, KeptFileKind


class Disk:
    """A FileStore of real files. Unsaved work goes to the data folder."""

    def read(self, name: str) -> bytes:
        return files.read_bytes(Path(name), files.MAX_PROGRAM_BYTES)

    def save(self, name: str, data: bytes) -> str | None:
        backup = write_with_backup(Path(name), data)
        return str(backup) if backup else None

    def save_numbered(self, stem: str, suffix: str, data: bytes) -> str:
        return str(write_new(Path(), f"{stem}-", suffix, data))

    def keep(self, kind: KeptFileKind, data: bytes, replacing: str | None) -> str:
        if not replacing:
            return str(write_new(home() / kind.folder, f"{kind.stem}-", kind.suffix, data))
        write_whole(Path(replacing), data)
        return replacing

    def discard(self, name: str) -> None:
        with writing_to(Path(name)):
            Path(name).unlink(missing_ok=True)

    def list_kept(self, kind: KeptFileKind) -> list[KeptFile]:
        kept = []
        for path in (home() / kind.folder).glob(f"{kind.stem}-*{kind.suffix}"):
            with suppress(OSError):  # Another lander may have just deleted it.
                kept.append(KeptFile(path.stat().st_mtime, str(path)))
        return sorted(kept, reverse=True)
