"""A FOCAL program on paper tape.

One saved a program by turning the Teletype's punch on and typing WRITE. So the tape holds just what
was printed, a character to a frame, between lengths of leader. It has no checksum. The eighth bit
of a frame is always set on DEC's Teletypes, and is a parity bit on others.
"""

import re

from emulators.machine import WITHOUT_BIT_8

LEADER = b"\x80" * 60  # This is six inches of tape.
_LEADER_OR_LINE_END = re.compile(rb"\A[\0\x80]{4}|\x8d[\n\x8a\0\x80\xff]|\x8d\Z|\r\x8a")
_CONTROL_CHARACTER = re.compile(rb"[\0-\x06\x0e-\x19\x1c-\x1f]")


def is_tape(data: bytes) -> bool:
    """Whether the data is a tape: it has leader, or a line end with bit 8 set.

    Valid UTF-8 can hold those bytes too, so it counts as text unless it starts with a NUL.
    """
    is_utf8 = data.decode("utf-8", errors="ignore").encode() == data
    if is_utf8 and not data.startswith(b"\0"):
        return False
    return bool(_LEADER_OR_LINE_END.search(data))


def without_leader(frames: bytes) -> bytes:
    """Return a tape's characters, with bit 8 cleared and the blank frames left out."""
    return frames.translate(WITHOUT_BIT_8).replace(b"\0", b"")


def text_of(tape: bytes) -> bytes:
    """Return a tape's text, without whatever comes before a back-arrow on each line."""
    lines = re.split(rb"\r\n?|\n", without_leader(tape).rstrip(b"\x1a"))
    return b"\n".join(line.rpartition(b"_")[2] for line in lines)


def is_binary(data: bytes) -> bool:
    if data.startswith((b"\xff\xfe", b"\xfe\xff", b"C-FOCAL")) or b"\0 \0" in data[:400]:
        # UTF-16 gets its own error message elsewhere, and a saved FOCAL line may hold any
        # character.
        return False
    return b"\0" in data or len(_CONTROL_CHARACTER.findall(data)) > max(len(data) / 25, 1)


def punch(paper: str) -> bytes:
    return LEADER + bytes(code | 0o200 for code in paper.encode("ascii")) + LEADER
