"""Just enough telnet for a terminal server that was reached by socket://.

Such a server opens with commands, each after a byte of 255. With bit 8 dropped they would be keys.
A plain socket is left alone, since from a Teletype 255 is RUBOUT.
"""

import re
from collections.abc import Callable

IAC, WILL, WONT, DO, DONT = 255, 251, 252, 253, 254
BINARY, ECHO, NO_GO_AHEAD = 0, 1, 3
LONGEST_COMMAND = 256

# A Teletype can send the first two bytes of a greeting, but it would set bit 8 in the third.
_GREETING = re.compile(rb"\xff[\xfb-\xfe][\x00-\x7f]")
_START_OF_GREETING = re.compile(rb"(\xff[\xfb-\xfe]?)?")
# A server may print a banner first. After that, only a command about echo or go-ahead shows that
# it is telnet, as noise is unlikely to make one.
_LATE_GREETING = re.compile(rb"\xff[\xfb\xfd][\x01\x03]")
_COMMAND = re.compile(rb"\xff(?:[\xfb-\xfe].|\xfa.*?\xff\xf0|[^\xfa-\xfe])", re.DOTALL)


class TelnetFilter:
    """Recognises a telnet server, answers its commands, and keeps them apart from the text."""

    def __init__(self) -> None:
        self.is_telnet: bool | None = None
        """This is None until the server has said enough to tell."""
        self._unread = b""
        # These bytes must go before any more text. They are replies, or the rest of a doubled byte.
        self._owed = b""
        self._answered: set[bytes] = set()

    def received(self, data: bytes) -> bytes:
        """Return the keys among these bytes."""
        data, self._unread = self._unread + data, b""
        if self.is_telnet is None:
            if _START_OF_GREETING.fullmatch(data):
                self._unread = data
                return b""
            self.is_telnet = bool(_GREETING.match(data))
        if _LATE_GREETING.search(data):
            self.is_telnet = True
        return self._without_commands(data) if self.is_telnet else data

    def send(self, text: bytes, write: Callable[[bytes], int]) -> int:
        """Write any replies and then the text, and return how many bytes of the text went.

        `write` returns how many bytes it took, which may be none.
        """
        if not self.is_telnet:
            return write(text)
        self._owed = self._owed[write(self._owed) :]
        if self._owed:
            return 0
        escaped = text.replace(b"\xff", b"\xff\xff")
        written = escaped[: write(escaped)]
        pairs, half_a_pair = divmod(written.count(IAC), 2)
        if half_a_pair:
            self._owed = b"\xff"
        return len(written) - pairs

    def _without_commands(self, data: bytes) -> bytes:
        keys = b""
        while (at := data.find(IAC)) >= 0:
            keys, data = keys + data[:at], data[at:]
            if not (command := _COMMAND.match(data)):
                if len(data) < LONGEST_COMMAND:  # The rest of it is yet to come.
                    self._unread = data
                return keys
            keys, data = keys + self._obey(command[0]), data[command.end() :]
        return keys + data

    def _obey(self, command: bytes) -> bytes:
        """Queue any reply that a command needs, and return the key that it stands for, if any."""
        verb, option = command[1], command[-1]
        if verb in (WILL, DO) and command not in self._answered:
            self._answered.add(command)
            agreed = option in (BINARY, NO_GO_AHEAD) or (verb, option) == (WILL, ECHO)
            yes, no = (DO, DONT) if verb == WILL else (WILL, WONT)
            self._owed += bytes([IAC, yes if agreed else no, option])
        return b"\xff" if verb == IAC else b""
