"""Programs for a bare PDP-8: the user's tapes, and our own few in programs/."""

import re
import shlex
from functools import cache
from pathlib import Path
from typing import NamedTuple

from emulators.pdp8.tape import TapeError, load, read_sections
from lander import LanderError, printable
from lander.focal import punched
from lander.storage import files

_PAL_STATEMENT = re.compile(
    rb"""^[ \t]*(\w+,[ \t]*)?  # a label
    (\*[0-7]+ | \w+=[67][0-7]{3} | (TAD|ISZ|DCA|JMS|JMP)[ \t]+[\w.(\[] | (CLA|HLT|TLS|KRB)\b)""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)


class CoreImage(NamedTuple):
    """A program for a bare PDP-8: its words by address, and what to say about it."""

    title: str
    words: dict[int, int]
    remark: str = ""


def read_tape(path: Path, count: int | None = None) -> CoreImage:
    return parse_tape(files.read_bytes(path), str(path), count)


def parse_tape(tape: bytes, name: str, count: int | None = None) -> CoreImage:
    """Load the first `count` sections of a tape, or all of them."""
    try:
        sections = read_sections(tape)
        if count and count > len(sections):
            noun = "sections" if len(sections) > 1 else "section"
            raise TapeError(f"it has only {len(sections)} {noun}")
        words = load(sections[:count])
    except TapeError as error:
        raise LanderError(f"cannot load {name}: {_about_source(tape, name) or error}") from None
    read = f"Read {count or len(sections)} of the tape's {len(sections)} sections"
    remark = f"{read}; --sections N reads only the first N." if len(sections) > 1 else ""
    return CoreImage(printable(Path(name).name), words, remark)


def for_a_reader(data: bytes) -> bytes:
    """Return a file as the frames of a tape. Only PAL source in plain text is changed.

    DEC's assemblers need it as a Teletype punched it: with leader, capitals, bit 8, and CR LF.
    """
    if punched.is_tape(data) or not _is_source(data):
        return data
    text = b"".join(line + b"\r\n" for line in data.upper().splitlines())
    return punched.punch(text.decode("ascii", errors="ignore"))


def _is_source(data: bytes) -> bool:
    text = punched.without_leader(data).replace(b"\r", b"\n")
    return len(_PAL_STATEMENT.findall(text)) >= 2


def _about_source(data: bytes, name: str) -> str | None:
    """Say what to do with a file of PAL source. Return None for any other file."""
    if not _is_source(data):
        return None
    if punched.is_tape(data):  # A Teletype punched it, and palbart reads only plain text.
        return "it is a tape of PAL source. DEC's PAL III assembles it, from --reader"
    command, tape = shlex.join(["palbart", name]), Path(name).with_suffix(".bin")
    return f"it is PAL source. Assemble it with `{command}`, and load {tape}"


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
