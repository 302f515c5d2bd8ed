"""Programs for a bare PDP-8: the user's tapes, and our own few in programs/."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from emulators.pdp8.tape import PassedOver, TapeError, load, read_contents
from lander import LanderError, printable
from lander.pdp8.pal_source import about_source
from lander.storage import files


class CoreImage(NamedTuple):
    """A program for a bare PDP-8: its words by address, and what to say about it."""

    title: str
    words: dict[int, int]
    remark: str = ""
    warning: str = ""
    """Why some of the program may be missing."""


def read_tape(path: Path, count: int | None = None) -> CoreImage:
    return parse_tape(files.read_bytes(path), str(path), count)


def parse_tape(tape: bytes, name: str, count: int | None = None) -> CoreImage:
    """Load the first `count` sections of a tape, or all of them."""
    try:
        sections, passed_over = read_contents(tape)
        if count and count > len(sections):
            noun = "sections" if len(sections) > 1 else "section"
            raise TapeError(f"it has only {len(sections)} {noun}")
        words = load(sections[:count])
    except TapeError as error:
        raise LanderError(f"cannot load {name}: {about_source(tape, name) or error}") from None
    read = f"Read {count or len(sections)} of the tape's {len(sections)} sections"
    remark = f"{read}." if len(sections) > 1 else ""
    doubtful = [stretch for stretch in passed_over if not count or stretch.sections_before < count]
    warning = _about_passing_over(doubtful[0]) if doubtful else ""
    return CoreImage(printable(Path(name).name), words, remark, warning)


def _about_passing_over(stretch: PassedOver) -> str:
    before = stretch.sections_before
    where = f"After section {before}" if before else "Before section 1"
    return (
        f"{where}, {stretch.frames:,} frames were not loaded. "
        "They may be junk, or a section whose first address is damaged."
    )


@cache
def samples() -> list[CoreImage]:
    """Read our own programs: a title, a remark, and then an address and a word on each line."""
    images = []
    for path in sorted(files.bundled("programs", "").glob("*.pdp8")):
        title, remark, *lines = path.read_text("utf-8").splitlines()
        pairs = (line.partition("/")[0].split() for line in lines)
        words = {int(pair[0], 8): int(pair[1], 8) for pair in pairs if pair}
        images.append(CoreImage(title.removeprefix("/ "), words, remark.removeprefix("/ ")))
    return images
