"""Finding the sections on a paper tape, among whatever else is punched there.

One of DEC's tapes, as an archive has it, might run like this:

    | title | leader | section 1 | leader | section 2 | trailer | zigzag | blank | torn end
      junk   200 200   102 000 ..  200 200  104 000 ..  200 200   junk     0 0 0   junk

Each stretch between leaders is tried as a section, whose format is in `tape_format`. If it cannot
be read, but starts with an address and looks like code, it is a damaged section. Otherwise it is
passed over. Code with no address first could be either, so we report that we passed over it.
"""

import re
from typing import NamedTuple

from emulators.pdp8.tape_format import (
    FIELD_FRAMES,
    LEADER,
    ORIGIN,
    Section,
    is_pattern,
    read_section,
)

SHORTEST_LEADER = 4  # Leader is at least this many frames long.
SHORTEST_CODE = 4  # An address and one word take this many frames.
# A last stretch with fewer frames than this may be only the tape's torn end.
SHORTEST_TORN_SECTION = 24
ADDRESS_AND_A_FRAME = 3  # The rest of a section may be zeros, and look like blank tape.
# At least this share of a program's frames have only their six low bits, since only an address has
# more.
LOW_SHARE_OF_CODE = 2 / 3
# Only so many ends are tried, so that a tape of nothing but gaps is soon refused.
MOST_ENDS_TRIED = 8
_BLANK_LEADER = bytes(SHORTEST_LEADER)
# The assembler punches its error messages between rubouts.
_MESSAGE = re.compile(rb"\xff[^\xff\x80]*\xff")
_RUBOUT_LEADER = re.compile(rb"\xff{2,}|\A\xff|\xff\Z")
_STRETCH = re.compile(rb"[^\x80]+")
# Anything that comes before this frame is noise.
_FIRST_FRAME = re.compile(rb"[%s]?[\x01-\x7f]" % FIELD_FRAMES)
_BLANK_TAPE = re.compile(rb"\0{8,}")
_ADDRESS = re.compile(rb"[%s]?[\x40-\x7f][\0-\x3f]" % FIELD_FRAMES)
_AFTER_BLANK_LEADER = re.compile(rb"(?<=\0{8})(?=%s)" % _ADDRESS.pattern)


class TapeError(ValueError):
    """The tape cannot be loaded; the message says why."""


class PassedOver(NamedTuple):
    """A stretch that may be junk, or may be a section whose start is damaged."""

    sections_before: int
    frames: int


class Contents(NamedTuple):
    """All that was found on a tape."""

    sections: list[Section]
    passed_over: list[PassedOver]


def read_sections(tape: bytes) -> list[Section]:
    return read_contents(tape).sections


def read_contents(tape: bytes) -> Contents:
    contents = _search(tape)
    # The tape's rubouts may be leader, and not the brackets around a message.
    if not _are_good(contents.sections):
        other_way = _search(_RUBOUT_LEADER.sub(LEADER[:SHORTEST_LEADER], tape))
        if _are_good(other_way.sections) or not contents.sections:
            contents = other_way
    if not contents.sections:  # The RIM loader needs no leader, and stops when the tape runs out.
        bare = _search(LEADER + tape + LEADER)
        if _are_good(bare.sections) and all(each.format == "RIM" for each in bare.sections):
            contents = bare
    if contents.sections:
        return contents
    if b"\x80" not in tape and _BLANK_LEADER not in tape:
        raise TapeError("this is not a BIN tape or a RIM tape: it has no leader")
    if not tape.strip(b"\0\x80"):
        raise TapeError("the tape is blank")
    raise TapeError("this is not a BIN tape or a RIM tape: no address follows its leader")


def load(sections: list[Section]) -> dict[int, int]:
    """Return the words by their addresses. A later section writes over an earlier one."""
    words: dict[int, int] = {}
    for number, section in enumerate(sections, 1):
        if section.damage:
            where = f"in section {number}, " if len(sections) > 1 else ""
            raise TapeError(where + section.damage)
        words |= section.words
    return words


def _are_good(sections: list[Section]) -> bool:
    return bool(sections) and not any(section.damage for section in sections)


def _search(tape: bytes) -> Contents:
    """Find the sections. Titles, patterns and torn ends are skipped, but damaged code is kept."""
    tape = _MESSAGE.sub(b"", tape)
    sections: list[Section] = []
    passed_over: list[PassedOver] = []
    for stretch in _STRETCH.finditer(tape):
        led = bool(stretch.start()) or tape.startswith(_BLANK_LEADER)
        trailed = stretch.end() < len(tape) or tape.endswith(_BLANK_LEADER)
        first = _FIRST_FRAME.search(stretch[0])
        frames = stretch[0][first.start() :] if first else b""
        found = _sections_in(frames, trailed)
        starts_properly = led and _ADDRESS.match(frames) and _is_code(frames)
        is_torn_end = sections and not trailed and len(frames) < SHORTEST_TORN_SECTION
        if _are_good(found) or (starts_properly and not is_torn_end):
            sections += found
        elif led and trailed and _is_code(frames):
            passed_over.append(PassedOver(len(sections), len(stretch[0])))
    return Contents(sections, passed_over)


def _is_code(frames: bytes) -> bool:
    """Whether most frames have only their six low bits, as a program's do."""
    punched = _BLANK_TAPE.sub(b"", frames).rstrip(b"\0").translate(None, FIELD_FRAMES)
    mostly_low = sum(frame < ORIGIN for frame in punched) >= LOW_SHARE_OF_CODE * len(punched)
    return len(punched) >= SHORTEST_CODE and mostly_low and not is_pattern(punched)


def _sections_in(frames: bytes, trailed: bool) -> list[Section]:
    """Read a stretch. Blank tape looks like zeros, so it counts as leader only as a last resort."""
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
    """Read a section whose last word may end in zeros, which look like the blank tape after it."""
    punched = frames.rstrip(b"\0")
    if len(frames) - len(punched) < SHORTEST_LEADER or len(punched) < ADDRESS_AND_A_FRAME:
        return read_section(frames)
    punched += bytes(len(punched.translate(None, FIELD_FRAMES)) % 2)
    tries = [read_section(punched), read_section(punched + bytes(2))]
    return next((section for section in tries if not section.damage), tries[0])
