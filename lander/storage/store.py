"""The files that a controller may use. Each view hands in a store of its own; an exhibit, none."""

from typing import NamedTuple, Protocol


class KeptFileKind(NamedTuple):
    """A kind of unsaved work, and how its files are named: programs/unsaved-1.fc, and so on."""

    folder: str
    stem: str
    suffix: str


class KeptFile(NamedTuple):
    """A file of unsaved work, and when it was last written, in seconds since 1970."""

    written_at: float
    name: str


class FileStore(Protocol):
    """Somewhere to read and write files. Each method raises LanderError if it cannot."""

    def read(self, name: str) -> bytes:
        """Return the contents of a file that the user named."""

    def save(self, name: str, data: bytes) -> str | None:
        """Write a file that the user named. Return the name of the backup, if one was made."""

    def save_numbered(self, stem: str, suffix: str, data: bytes) -> str:
        """Write a new file where the user is working, and return its name."""

    def keep(self, kind: KeptFileKind, data: bytes, replacing: str | None) -> str:
        """Write unsaved work to a new or an earlier file in the data folder. Return its name."""

    def discard(self, name: str) -> None:
        """Delete a file that `keep` made."""

    def list_kept(self, kind: KeptFileKind) -> list[KeptFile]:
        """Return the files of this kind, with the newest first."""


def about_saving(what: str, name: str, backup: str | None) -> str:
    """Return the sentence that tells a person what `FileStore.save` has done."""
    old_file = f"; the old file is {backup}" if backup else ""
    return f"The {what} is saved as {name}{old_file}."
