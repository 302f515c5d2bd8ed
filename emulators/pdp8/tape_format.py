"""DEC's two formats for a program on paper tape: RIM and BIN.

A frame is one row of eight holes. A word takes two frames, of six bits each; if the first also has
its 100 bit, the pair is an address. Before and after lies leader: frames of 200, blank tape, or
rubouts.

    RIM   an address before every word. It is wasteful, but its loader is short enough to toggle in
    BIN   an address only where one is needed, and a last word that is the sum of all the frames

A frame of 3N0 sends the words after it to field N, and is not in the sum. A tape may hold several
sections, with leader between them.
"""

from collections.abc import Iterator
from typing import NamedTuple

from emulators.pdp8.processor import field_of

ORIGIN, FIELD = 0o100, 0o300
LEADER = b"\x80" * 60
# If at least this share of some frames have a single hole, they are a pattern and not a program.
SINGLE_HOLES_IN_A_PATTERN = 0.75
FIELD_FRAMES = bytes(range(FIELD, 0o400, 0o10))


class Section(NamedTuple):
    """One stretch of a tape between leaders: its words, or what is wrong with it."""

    format: str
    words: dict[int, int]
    """The words by their full addresses, which have the field in the top three bits."""
    damage: str | None = None


def punch_bin(words: dict[int, int]) -> bytes:
    """Return a BIN tape that loads these words at their addresses."""
    frames: list[int] = []
    field = total = 0
    for address, word in sorted(words.items()):
        pairs = [*divmod(word, 0o100)]
        if address - 1 not in words or field_of(address) != field:
            pairs = [ORIGIN | address >> 6 & 0o77, address & 0o77, *pairs]
        if field_of(address) != field:
            field = field_of(address)
            frames.append(FIELD | field << 3)
        frames += pairs
        total += sum(pairs)
    return LEADER + bytes([*frames, *divmod(total & 0o7777, 0o100)]) + LEADER


def is_pattern(frames: bytes) -> bool:
    """Whether it is a line of single holes, such as the zigzag that ends many of DEC's tapes."""
    holes = [frame.bit_count() for frame in frames if frame]
    return holes.count(1) >= SINGLE_HOLES_IN_A_PATTERN * len(holes)


def read_section(frames: bytes) -> Section:
    summed = frames.translate(None, FIELD_FRAMES)
    if len(summed) % 2:
        return Section("BIN", {}, "a frame is lost or gained: it ends in the middle of a word")
    highs, lows = summed[::2], summed[1::2]
    if len(highs) < 2 or max(highs) >= 0o200 or max(lows) >= ORIGIN or not highs[0] & ORIGIN:
        return Section("BIN", {}, "a frame has a hole where none can be")
    words = list(_words(frames))
    if [bool(high & ORIGIN) for high in highs] == [True, False] * (len(highs) // 2):
        # RIM has no checksum, so a pattern of holes could pass for one word.
        if len(words) == 1 and is_pattern(frames):
            return Section("RIM", {}, "it is only a pattern of holes")
        return Section("RIM", dict(words))
    checksum, total = (highs[-1] & 0o77) << 6 | lows[-1], sum(summed[:-2]) & 0o7777
    if checksum != total:
        return Section("BIN", {}, f"the checksum is {checksum:04o}, but it adds up to {total:04o}")
    # `_words` took the checksum for one more word, so drop it, unless it looked like an address.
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
