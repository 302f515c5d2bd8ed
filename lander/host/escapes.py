"""Special keys, which a terminal sends as ESC and then ordinary characters.

To FOCAL those characters would be digits: a VT52's up arrow is ESC A, and A counts as 1. So each
sequence is dropped whole, but for the keypad's keys, which type what is written on them.
The parsers in Textual and prompt_toolkit know no VT52, and are slow to import.
"""

import re
import time

from lander.host.pacing import Clock

ESCAPE = "\x1b"
UP, DOWN = "\uf700", "\uf701"  # private characters, which no terminal sends
LONE_ESCAPE_SECONDS = 0.5  # five characters' time, at 110 baud

_UNFINISHED = re.compile(r"\x1b+(O\d?|\?|\[\[|\[M.{0,2}|\[[ -#%-?]{0,64})?", re.DOTALL)
_KEYPAD = dict(zip("pqrstuvwxynlmkjoM", "0123456789..-+*/\r", strict=True))
_KITTY = re.compile(r"\x1b\[(\d+)(?:;(?:1|65|129|193)?(?:;[\d:]*)?)?u")  # lock keys, but no others
_KITTY_KEYPAD = dict(enumerate("0123456789./*-+\r=.", 57399))
_ARROWS = {
    f"{ESCAPE}{start}{letter}": arrow
    for start in ("", "[", "O")
    for letter, arrow in (("A", UP), ("B", DOWN))
}


class EscapeDecoder:
    def __init__(self, clock: Clock = time.monotonic) -> None:
        self._clock = clock
        self._begun, self._heard_at = "", 0.0

    def decode(self, characters: str) -> str:
        if not characters or (not self._begun and ESCAPE not in characters):
            return characters
        if self._clock() - self._heard_at > LONE_ESCAPE_SECONDS:
            self._begun = ""  # that was the Escape key itself
        keys = "".join(map(self._take, characters))
        self._heard_at = self._clock()
        return keys

    def _take(self, char: str) -> str:
        sequence, self._begun = self._begun + char, ""
        if _UNFINISHED.fullmatch(sequence) and len(sequence) < 80:
            self._begun = sequence
            return ""
        if char == ESCAPE:
            self._begun = char
            return ""
        if len(sequence) == 1 or char < " ":  # Return and Ctrl-C always get through
            return char
        if sequence[1:-1] in ("O", "?") and char in _KEYPAD:  # a VT100's keypad, or a VT52's
            return _KEYPAD[char]
        if kitty := _KITTY.fullmatch(sequence):
            return _KITTY_KEYPAD.get(int(kitty[1]), "")
        return _ARROWS.get(sequence, "")
