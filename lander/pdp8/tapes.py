"""Programs for a bare PDP-8: the user's tapes, and our own few in programs/."""

from pathlib import Path
from typing import NamedTuple

from emulators.pdp8.tape import TapeError, load, read_sections
from lander import LanderError
from lander.storage import files


class CoreImage(NamedTuple):
    title: str
    words: dict[int, int]
    remark: str = ""


def read_tape(path: Path, count: int | None = None) -> CoreImage:
    """Its first `count` sections, or all."""
    try:
        sections = read_sections(files.read_bytes(path))
        if count and count > len(sections):
            raise TapeError(f"it has only {len(sections)} section{'s' * (len(sections) > 1)}")
        words = load(sections[:count])
    except TapeError as error:
        raise LanderError(f"cannot load {path}: {error}") from None
    read = f"Read {count or len(sections)} of the tape's {len(sections)} sections"
    remark = f"{read}; --sections N reads only the first N." if len(sections) > 1 else ""
    return CoreImage(path.name, words, remark)


def samples() -> list[CoreImage]:
    """Each file has a title, a remark, and then an address and a word on each line."""
    images = []
    for path in sorted(files.bundled("programs", "").glob("*.pdp8")):
        title, remark, *lines = path.read_text("utf-8").splitlines()
        pairs = (line.partition("/")[0].split() for line in lines)
        words = {int(pair[0], 8): int(pair[1], 8) for pair in pairs if pair}
        images.append(CoreImage(title.removeprefix("/ "), words, remark.removeprefix("/ ")))
    return images
