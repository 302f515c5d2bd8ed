"""DEC's two formats for a program on paper tape: RIM and BIN.

A frame is one row of eight holes. A word takes two frames, of six bits each; if the first also has
its 100 bit, the pair is an address. Before and after lies leader: frames of 200, or blank tape.

    RIM   an address before every word. It is wasteful, but its loader is short enough to toggle in
    BIN   an address only where one is needed, and a last word that is the sum of all the frames

A tape may hold several sections, with leader between them.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

ORIGIN = 0o100
LEADER = b"\x80" * 60
FIELD_ZERO = b"\xc0"
_MESSAGE = re.compile(rb"\xff[^\xff\x80]*\xff")  # rubouts bracket the assembler's error messages
_STRETCH = re.compile(rb"[^\x80]+")
_OTHER_FIELD = re.compile(rb"([\xc8\xd0\xd8\xe0\xe8\xf0\xf8])[\x40-\x7f]")
_NOISE_AHEAD = re.compile(rb"^[\0\x81-\xff]*")
_BLANK_GAP = re.compile(rb"\0{8,}(?=[\x40-\x7f])")


class TapeError(ValueError):
    """The tape cannot be loaded; the message says why."""


class Section(NamedTuple):
    """One stretch of a tape between leaders: its words, or what is wrong with it."""

    format: str
    words: dict[int, int]
    """By address."""
    damage: str | None = None


def read_sections(tape: bytes) -> list[Section]:
    tape = _MESSAGE.sub(b"", tape)
    sections: list[Section] = []
    for stretch in _STRETCH.finditer(tape):
        led = bool(stretch.start()) or tape.startswith(bytes(4))
        trailed = stretch.end() < len(tape) or tape.endswith(bytes(4))
        found = list(_sections_in(stretch[0], trailed))
        # Titles, lettering and torn ends are passed over, but a damaged program must not be.
        shortest = 4 if trailed or not sections else 24
        if not found[0].damage or (led and _looks_like_a_program(stretch[0], shortest)):
            sections += found
    if sections:
        return sections
    if b"\x80" not in tape and bytes(4) not in tape:
        raise TapeError("this is not a BIN tape or a RIM tape: it has no leader")
    if not tape.strip(b"\0\x80"):
        raise TapeError("the tape is blank")
    raise TapeError("this is not a BIN tape or a RIM tape: no address follows its leader")


def load(sections: list[Section]) -> dict[int, int]:
    """The words by address. A later section writes over an earlier."""
    words: dict[int, int] = {}
    for number, section in enumerate(sections, 1):
        if section.damage:
            raise TapeError(f"in section {number}, " * (len(sections) > 1) + section.damage)
        words |= section.words
    return words


def punch_bin(words: dict[int, int]) -> bytes:
    """Return a BIN tape that loads these words at their addresses."""
    frames: list[int] = []
    for address, word in sorted(words.items()):
        if address - 1 not in words:
            frames += [ORIGIN | address >> 6, address & 0o77]
        frames += divmod(word, 0o100)
    checksum = divmod(sum(frames) & 0o7777, 0o100)
    return LEADER + bytes([*frames, *checksum]) + LEADER


def _looks_like_a_program(stretch: bytes, shortest: int) -> bool:
    """It starts with an address, and most of its frames have only their six low bits."""
    frames = _NOISE_AHEAD.sub(b"", stretch).rstrip(b"\0")
    low = sum(frame < ORIGIN for frame in frames)
    return len(frames) >= shortest and bool(frames[0] & ORIGIN) and low >= 0.7 * len(frames)


def _sections_in(stretch: bytes, trailed: bool) -> Iterator[Section]:
    if field := _OTHER_FIELD.search(stretch):
        number = field[1][0] >> 3 & 7
        yield Section("BIN", {}, f"the tape is for memory field {number}; there is only 4K")
        return
    frames = _NOISE_AHEAD.sub(b"", stretch).replace(FIELD_ZERO, b"")
    whole = _read_before_blank_tape(frames)
    if whole.damage:  # it may be several sections, with blank tape between them
        parts = [_read_before_blank_tape(part + bytes(4)) for part in _BLANK_GAP.split(frames)]
        if len(parts) > 1 and not any(part.damage for part in parts):
            yield from parts
            return
    yield whole if trailed else Section("BIN", {}, "the tape is cut short: it has no trailer")


def _read_before_blank_tape(frames: bytes) -> Section:
    """A blank frame is also a zero, so the last word may reach into a blank trailer."""
    punched = len(frames.rstrip(b"\0"))
    if len(frames) - punched < 4:
        return _read(frames)
    end = punched + punched % 2
    tries = [_read(frames[:end]), _read(frames[: end + 2])]
    return next((section for section in tries if not section.damage), tries[0])


def _read(frames: bytes) -> Section:
    if len(frames) % 2:
        return Section("BIN", {}, "a frame is lost or gained: it ends in the middle of a word")
    pairs = list(zip(frames[::2], frames[1::2], strict=True))
    is_address = [bool(high & ORIGIN) for high, _ in pairs]
    values = [(high & 0o77) << 6 | low for high, low in pairs]
    stray = any(high >= 0o200 or low >= ORIGIN for high, low in pairs)
    if stray or len(pairs) < 2 or not is_address[0]:
        return Section("BIN", {}, "a frame has a hole where none can be")
    if is_address == [True, False] * (len(pairs) // 2):
        return Section("RIM", dict(zip(values[::2], values[1::2], strict=True)))
    if values[-1] != (total := sum(frames[:-2]) & 0o7777):
        return Section(
            "BIN", {}, f"the checksum is {values[-1]:04o}, but it adds up to {total:04o}"
        )
    words, address = {}, 0
    for value, sets_address in zip(values[:-1], is_address, strict=False):
        if sets_address:
            address = value
        else:
            words[address], address = value, address + 1 & 0o7777
    return Section("BIN", words)
