"""Just enough telnet for a terminal server that was reached by socket://.

Such a server opens with commands, each after a byte of 255. With bit 8 dropped they would be keys.
A plain socket is left alone, since from a Teletype 255 is RUBOUT.
"""

import re

IAC, WILL, WONT, DO, DONT = 255, 251, 252, 253, 254
BINARY, ECHO, NO_GO_AHEAD = 0, 1, 3
_GREETING = re.compile(rb"\xff([\xfb-\xfe]|\Z)")
_COMMAND = re.compile(rb"\xff(?:[\xfb-\xfe].|\xfa.*?\xff\xf0|[^\xfa-\xfe])", re.DOTALL)
LONGEST_COMMAND = 256


class TelnetFilter:
    def __init__(self) -> None:
        self._is_telnet: bool | None = None
        self._unread = self._replies = b""
        self._answered: set[bytes] = set()

    def received(self, data: bytes) -> bytes:
        """The keys among these bytes."""
        data, self._unread = self._unread + data, b""
        if self._is_telnet is None and data not in (b"", b"\xff"):
            self._is_telnet = bool(_GREETING.match(data))
        if self._is_telnet is False:
            return data
        keys = b""
        while (at := data.find(IAC)) >= 0:
            keys, data = keys + data[:at], data[at:]
            if not (command := _COMMAND.match(data)):
                self._unread = data * (len(data) < LONGEST_COMMAND)  # the rest is yet to come
                return keys
            keys, data = keys + self._obey(command[0]), data[command.end() :]
        return keys + data

    def to_send(self, data: bytes) -> bytes:
        replies, self._replies = self._replies, b""
        return replies + data.replace(b"\xff", b"\xff\xff") if self._is_telnet else data

    def _obey(self, command: bytes) -> bytes:
        verb, option = command[1], command[-1]
        if verb in (WILL, DO) and command not in self._answered:
            self._answered.add(command)
            agreed = option in (BINARY, NO_GO_AHEAD) or (verb, option) == (WILL, ECHO)
            yes, no = (DO, DONT) if verb == WILL else (WILL, WONT)
            self._replies += bytes([IAC, yes if agreed else no, option])
        return b"\xff" if verb == IAC else b""
