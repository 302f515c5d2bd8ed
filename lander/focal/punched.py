"""A FOCAL program on paper tape.

One saved a program by turning the Teletype's punch on and typing WRITE. So the tape holds just what
was printed, a character to a frame, between lengths of leader. It has no checksum. The eighth bit
of a frame is always set on DEC's Teletypes, and is a parity bit on others.
"""

import re

from emulators.machine import WITHOUT_BIT_8

LEADER = b"\x80" * 60  # This is six inches of tape.
_LEADER_OR_LINE_END = re.compile(rb"\A[\0\x80]{4}|\x8d[\n\x8a\0\x80\xff]|\x8d\Z|\r\x8a")
_STRANGE = re.compile(rb"[\0-\x06\x0e-\x19\x1c-\x1f]")


def is_tape(data: bytes) -> bool:
    """Whether the data has a leader, or a line end with bit 8 that is no part of a UTF-8 letter."""
    whole_characters = data.decode("utf-8", errors="ignore").encode()
    suspect = whole_characters != data or data.startswith(b"\0")
    return suspect and bool(_LEADER_OR_LINE_END.search(data))


def without_leader(frames: bytes) -> bytes:
    """Return the keys that a Teletype's reader would strike."""
    return frames.translate(WITHOUT_BIT_8).replace(b"\0", b"")


def typed_on(tape: bytes) -> bytes:
    """Return a tape's text, without whatever comes before a back-arrow on each line."""
    lines = re.split(rb"\r\n?|\n", without_leader(tape).rstrip(b"\x1a"))
    return b"\n".join(line.rpartition(b"_")[2] for line in lines)


def is_binary(data: bytes) -> bool:
    if data.startswith((b"\xff\xfe", b"\xfe\xff", b"C-FOCAL")) or b"\0 \0" in data[:400]:
        return False  # UTF-16 has its own message, and a stored line may hold any character.
    return b"\0" in data or len(_STRANGE.findall(data)) > max(len(data) / 25, 1)


def punch(paper: str) -> bytes:
    return LEADER + bytes(code | 0o200 for code in paper.encode("ascii")) + LEADER
