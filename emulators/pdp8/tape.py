"""DEC's two formats for a program on paper tape: RIM and BIN.

A frame is one row of eight holes. A word takes two frames, of six bits each; if the first also has
its 100 bit, the pair is an address. Before and after lies leader: frames of 200, blank tape, or
rubouts.

    RIM   an address before every word. It is wasteful, but its loader is short enough to toggle in
    BIN   an address only where one is needed, and a last word that is the sum of all the frames

A frame of 3N0 sends the words after it to field N, and is not in the sum. A tape may hold several
sections, with leader between them.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

ORIGIN, FIELD = 0o100, 0o300
LEADER = b"\x80" * 60
SHORTEST_TORN_SECTION = 24  # frames
MOST_ENDS_TRIED = 8  # so that a tape of nothing but gaps is soon refused
_FIELD_FRAMES = bytes(range(FIELD, 0o400, 0o10))
_MESSAGE = re.compile(rb"\xff[^\xff\x80]*\xff")  # rubouts bracket the assembler's error messages
_RUBOUT_LEADER = re.compile(rb"\xff{2,}|\A\xff|\xff\Z")
_STRETCH = re.compile(rb"[^\x80]+")
_FIRST_FRAME = re.compile(rb"[%s]?[\x01-\x7f]" % _FIELD_FRAMES)  # what comes before is noise
_BLANK_TAPE = re.compile(rb"\0{8,}")
_ADDRESS = re.compile(rb"[%s]?[\x40-\x7f][\0-\x3f]" % _FIELD_FRAMES)
_AFTER_BLANK_LEADER = re.compile(rb"(?<=\0{8})(?=%s)" % _ADDRESS.pattern)


class TapeError(ValueError):
    """The tape cannot be loaded; the message says why."""


class Section(NamedTuple):
    """One stretch of a tape between leaders: its words, or what is wrong with it."""

    format: str
    words: dict[int, int]
    """By full address, which has the field in its top three bits."""
    damage: str | None = None


def read_sections(tape: bytes) -> list[Section]:
    sections = _sections_on(tape)
    if not _are_good(sections):  # its rubouts may be leader, and not brackets
        other_way = _sections_on(_RUBOUT_LEADER.sub(LEADER[:4], tape))
        sections = other_way if _are_good(other_way) or not sections else sections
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
    field = total = 0
    for address, word in sorted(words.items()):
        pairs = [*divmod(word, 0o100)]
        if address - 1 not in words or address >> 12 != field:
            pairs = [ORIGIN | address >> 6 & 0o77, address & 0o77, *pairs]
        if address >> 12 != field:
            field = address >> 12
            frames.append(FIELD | field << 3)
        frames += pairs
        total += sum(pairs)
    return LEADER + bytes([*frames, *divmod(total & 0o7777, 0o100)]) + LEADER


def _are_good(sections: list[Section]) -> bool:
    return bool(sections) and not any(section.damage for section in sections)


def _sections_on(tape: bytes) -> list[Section]:
    """Titles, patterns and torn ends are passed over, but a damaged program must not be."""
    tape = _MESSAGE.sub(b"", tape)
    sections: list[Section] = []
    for stretch in _STRETCH.finditer(tape):
        led = bool(stretch.start()) or tape.startswith(bytes(4))
        trailed = stretch.end() < len(tape) or tape.endswith(bytes(4))
        first = _FIRST_FRAME.search(stretch[0])
        frames = stretch[0][first.start() :] if first else b""
        found = _sections_in(frames, trailed)
        starts_properly = led and _ADDRESS.match(frames) and _is_code(frames)
        is_torn_end = sections and not trailed and len(frames) < SHORTEST_TORN_SECTION
        if _are_good(found) or (starts_properly and not is_torn_end):
            sections += found
    return sections


def _is_code(frames: bytes) -> bool:
    """Whether most frames have only their six low bits, as a program's do."""
    punched = _BLANK_TAPE.sub(b"", frames).rstrip(b"\0")
    low = sum(frame < ORIGIN for frame in punched)
    return len(punched) >= 4 and low >= 2 / 3 * len(punched) and not _is_pattern(punched)


def _is_pattern(frames: bytes) -> bool:
    """Whether it is a line of single holes, such as the zigzag that ends many of DEC's tapes."""
    holes = [frame.bit_count() for frame in frames if frame]
    return holes.count(1) >= 0.75 * len(holes)


def _sections_in(frames: bytes, trailed: bool) -> list[Section]:
    """Blank tape looks like zeros, so it is taken for leader only if nothing else makes sense."""
    ends = [len(frames)] if trailed else []
    for end in [*ends, *_blank_trailers(frames)[:MOST_ENDS_TRIED]]:
        for parts in ([frames[:end]], _AFTER_BLANK_LEADER.split(frames[:end])):
            if _are_good(sections := [_read_before_blank_tape(part) for part in parts]):
                return sections
    if not trailed:
        return [Section("BIN", {}, "the tape is cut short: it has no trailer")]
    return [_read_before_blank_tape(frames)]


def _blank_trailers(frames: bytes) -> list[int]:
    """Return the end of each length of blank tape that has no code after it."""
    found, end = [], len(frames)
    for blank in reversed([*_BLANK_TAPE.finditer(frames)]):
        if _is_code(frames[blank.end() : end]):
            break
        found.append(blank.end())
        end = blank.start()
    return found[::-1]


def _read_before_blank_tape(frames: bytes) -> Section:
    """A blank frame is also a zero, so the last word may reach into a blank trailer."""
    punched = frames.rstrip(b"\0")
    if len(frames) - len(punched) < 4 or len(punched) < 3:
        return _read(frames)
    punched += bytes(len(punched.translate(None, _FIELD_FRAMES)) % 2)
    tries = [_read(punched), _read(punched + bytes(2))]
    return next((section for section in tries if not section.damage), tries[0])


def _read(frames: bytes) -> Section:
    summed = frames.translate(None, _FIELD_FRAMES)
    if len(summed) % 2:
        return Section("BIN", {}, "a frame is lost or gained: it ends in the middle of a word")
    highs, lows = summed[::2], summed[1::2]
    if len(highs) < 2 or max(highs) >= 0o200 or max(lows) >= ORIGIN or not highs[0] & ORIGIN:
        return Section("BIN", {}, "a frame has a hole where none can be")
    words = list(_words(frames))
    if [bool(high & ORIGIN) for high in highs] == [True, False] * (len(highs) // 2):
        if len(words) == 1 and _is_pattern(frames):  # RIM has no checksum to expose it
            return Section("RIM", {}, "it is only a pattern of holes")
        return Section("RIM", dict(words))
    checksum, total = (highs[-1] & 0o77) << 6 | lows[-1], sum(summed[:-2]) & 0o7777
    if checksum != total:
        return Section("BIN", {}, f"the checksum is {checksum:04o}, but it adds up to {total:04o}")
    # The checksum was taken for one more word, unless it has the hole of an address.
    return Section("BIN", dict(words if highs[-1] & ORIGIN else words[:-1]))


def _words(frames: bytes) -> Iterator[tuple[int, int]]:
    """Yield each word with its full address."""
    field = address = 0
    high = None
    for frame in frames:
        if frame >= FIELD:
            field = frame >> 3 & 0o7
        elif high is None:
            high = frame
        elif high & ORIGIN:
            address, high = (high & 0o77) << 6 | frame, None
        else:
            yield field << 12 | address, high << 6 | frame
            address, high = address + 1 & 0o7777, None
