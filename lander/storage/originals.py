"""Other people's programs: known by checksum, and kept in the user's data folder."""

import codecs
import hashlib
import os
import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from emulators.mathemagician.tms1100 import ROM_SIZE
from lander import LanderError
from lander.storage import files
from lander.storage.saving import home, write_whole, writing_to


@dataclass(frozen=True)
class Original:
    """A historical file that we may not ship: its name, its checksum and where to get it."""

    name: str
    title: str
    checksum: str
    urls: tuple[str, ...] = ()

    @property
    def path(self) -> Path:
        return home() / self.name

    @property
    def installed(self) -> bool:
        with suppress(LanderError):
            return bool(self.read())
        return False

    def recognise(self, data: bytes) -> bytes | None:
        """Return the original's own bytes, if `data` is a copy of it."""
        if self.name.endswith(".fc"):  # An editor or git may have changed the line ends.
            data = re.sub(rb"\r?\n", b"\r\n", data.removeprefix(codecs.BOM_UTF8))
        algorithm, digest = self.checksum.split(":")
        return data if hashlib.new(algorithm, data).hexdigest() == digest else None

    def read(self) -> bytes:
        cure = "`lander fetch` gets it" if self.urls else "`lander fetch --from DIR` installs yours"
        if not os.path.isfile(self.path):  # noqa: PTH113 (Path.is_file can raise)
            raise LanderError(f"{self.title} is not installed; {cure}")
        if data := self.recognise(files.read_bytes(self.path)):
            return data
        raise LanderError(f"{self.path} has the wrong checksum for {self.title}; {cure}")

    def install(self, data: bytes) -> None:
        with writing_to(self.path):
            home().mkdir(parents=True, exist_ok=True)
        write_whole(self.path, data)


ORIGINALS = {
    name: Original(name, fields["title"], fields["checksum"], tuple(fields.get("urls", ())))
    for name, fields in tomllib.loads(
        files.bundled("roms", "originals.toml").read_text("utf-8")
    ).items()
}
STORER, FOCAL_TAPE, APF_ROM = ORIGINALS["lunar.fc"], ORIGINALS["focal69.pt"], ORIGINALS["mp1030"]
BIN_LOADER, FOCAL_AS_SOLD = ORIGINALS["binloader.pt"], ORIGINALS["dec-08-ajae-pb.bin"]
DOWNLOADABLE = tuple(original for original in ORIGINALS.values() if original.urls)


def find_in(folder: Path) -> Iterator[tuple[Original, bytes]]:
    """Yield the originals in a folder or below it, whatever they are called."""
    for path in folder.rglob("*"):
        with suppress(LanderError, OSError):
            if path.is_file() and path.stat().st_size <= files.MAX_BYTES:
                data = files.read_bytes(path)
                contents = (
                    files.unzip(data, path.name, ROM_SIZE) if path.suffix == ".zip" else [data]
                )
                for original, content in product(ORIGINALS.values(), contents):
                    if copy := original.recognise(content):
                        yield original, copy
