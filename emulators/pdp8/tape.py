"""DEC's BIN format for paper tape.

Between leader and trailer (frames of 200), each pair of frames holds six bits apiece: an origin if
the first has its 100 bit, else a word. The last word is the sum of all the frames before it.
"""

LEADER = 0o200
ORIGIN = 0o100
FIELD = 0o300
RUBOUT = 0o377


class TapeError(ValueError):
    """The tape cannot be loaded; the message says why."""


def read_tape(tape: bytes) -> dict[int, int]:
    """The words on a tape, by address."""
    frames = _frames(tape)
    if len(frames) % 2:
        raise TapeError("the tape has lost or gained a frame: it ends in the middle of a word")
    words: dict[int, int] = {}
    *pairs, (sum_high, sum_low) = zip(frames[::2], frames[1::2], strict=True)
    if not pairs or not pairs[0][0] & ORIGIN:
        raise TapeError("this is not a BIN tape: it does not begin with an address")
    punched, computed = sum_high << 6 | sum_low, sum(frames[:-2]) & 0o7777
    if punched != computed:
        raise TapeError(f"the tape's checksum is {punched:04o}, but it adds up to {computed:04o}")
    address = 0
    for high, low in pairs:
        word = (high << 6 | low) & 0o7777
        if high & ORIGIN:
            address = word
        else:
            words[address] = word
            address = (address + 1) & 0o7777
    return words


def _frames(tape: bytes) -> list[int]:
    """The frames that count toward the checksum, and the checksum itself."""
    start = tape.find(LEADER)  # a title may be punched ahead of the leader
    if start < 0:
        raise TapeError("this is not a BIN tape: it has no leader")
    frames: list[int] = []
    in_comment = False
    for frame in tape[start:]:
        if frame == RUBOUT:  # rubouts bracket the assembler's messages
            in_comment = not in_comment
        elif in_comment or frame == FIELD:
            continue
        elif frame > FIELD:
            raise TapeError(f"the tape is for memory field {frame >> 3 & 7}; there is only 4K")
        elif frame < LEADER:
            if frames or frame:  # blank tape may follow the leader
                frames.append(frame)
        elif frames:
            return frames
    raise TapeError("the tape is cut short: it has no trailer" if frames else "the tape is blank")
