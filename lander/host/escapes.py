"""Special keys, which a terminal sends as ESC and then ordinary characters.

To FOCAL those characters would be digits: a VT52's up arrow is ESC A, and A counts as 1. So each
sequence is dropped whole, with two exceptions. The keypad's keys type what is written on them,
and the up and down arrows become UP and DOWN.

The parsers in Textual and prompt_toolkit know no VT52, and are slow to import.
"""

import re
import time

from lander.jobs import Clock

ESCAPE = "\x1b"
CSI, SS3 = "\x9b", "\x8f"
SEVEN_BIT_FORMS = {CSI: ESCAPE + "[", SS3: ESCAPE + "O"}
"""A terminal that uses all eight bits may send one character in place of these two."""
UP, DOWN = "\uf700", "\uf701"  # These are private characters, which no terminal sends.
LONE_ESCAPE_SECONDS = 0.5  # That is five characters' time at 110 baud.

_UNFINISHED = re.compile(r"\x1b+(O[\d;]{0,8}|\?|\[\[|\[M[^\0-\x1f]{0,2}|\[[ -#%-?]{0,64})?")
_KEYPAD = dict(zip("pqrstuvwxynlmkjoM", "0123456789..-+*/\r", strict=True))
# This is a key in the kitty terminal's protocol, with no modifier but Caps Lock or Num Lock.
_KITTY = re.compile(r"\x1b\[(\d+)(?:;(?:1|65|129|193)?(?:;[\d:]*)?)?u")
_KITTY_KEYPAD = dict(enumerate("0123456789./*-+\r=.", 57399))
_ARROWS = {
    f"{ESCAPE}{start}{letter}": arrow
    for start in ("", "[", "O")
    for letter, arrow in (("A", UP), ("B", DOWN))
}


def is_unfinished(sequence: str) -> bool:
    """Whether these characters are the start of a special key, with more of it to come."""
    return bool(_UNFINISHED.fullmatch(sequence)) and len(sequence) < 80


class EscapeDecoder:
    """Takes the special keys out of what one terminal sends, even if they arrive in pieces."""

    def __init__(self, clock: Clock = time.monotonic) -> None:
        self._clock = clock
        self._begun, self._heard_at = "", 0.0
        self.drops_next_key = False
        """Whether to drop the whole of the next key, because it only wakes an exhibit."""
        self._has_dropped_return = False

    def decode(self, characters: str) -> str:
        """Return the keys that these characters type."""
        characters = characters.translate(str.maketrans(SEVEN_BIT_FORMS))
        is_in_a_key = self._begun or self.drops_next_key or self._has_dropped_return
        if not characters or not (is_in_a_key or ESCAPE in characters):
            return characters
        if self._clock() - self._heard_at > LONE_ESCAPE_SECONDS:
            if self._begun:  # That was the Escape key itself.
                self._begun, self.drops_next_key = "", False
            self._has_dropped_return = False
        keys = "".join(map(self._take_unless_dropped, characters))
        self._heard_at = self._clock()
        return keys

    def drop_next_key(self) -> None:
        """Drop the whole of the next key, however many characters it sends."""
        self._begun, self.drops_next_key = "", True

    def _take_unless_dropped(self, char: str) -> str:
        key = self._take(char)
        follows_return, self._has_dropped_return = self._has_dropped_return, False
        if self.drops_next_key and not self._begun:
            self.drops_next_key, self._has_dropped_return = False, key == "\r"
            return ""
        # Some terminals send both a carriage return and a line feed for Return.
        return "" if follows_return and key == "\n" else key

    def _take(self, char: str) -> str:
        sequence, self._begun = self._begun + char, ""
        if is_unfinished(sequence):
            self._begun = sequence
            return ""
        if char == ESCAPE:
            self._begun = char
            return ""
        if len(sequence) == 1 or char < " ":  # Return and Ctrl-C always get through.
            return char
        # A keypad's key starts with ESC O on a VT100, and with ESC ? on a VT52.
        if sequence[1:-1] in ("O", "?") and char in _KEYPAD:
            return _KEYPAD[char]
        if kitty := _KITTY.fullmatch(sequence):
            return _KITTY_KEYPAD.get(int(kitty[1]), "")
        return _ARROWS.get(sequence, "")
