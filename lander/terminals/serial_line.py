"""A terminal on a serial line, which may come and go."""

import time
from contextlib import suppress
from enum import Enum
from functools import partial

import serial

from lander import LanderError
from lander.host.pacing import Clock, LinePace
from lander.host.terminal import Terminal
from lander.terminals.adapters import open_port
from lander.terminals.background import Errand
from lander.terminals.profiles import Profile
from lander.terminals.telnet import TelnetFilter

XON, XOFF = "\x11", "\x13"
POLL_SECONDS = 0.01
RETRY_SECONDS = 0.5
MAX_UNSENT = 8  # held in the driver


class LineState(Enum):
    CONNECTED = "connected"
    PAUSED = "paused by XOFF"
    HELD = "held up by the terminal"
    LOST = "line lost; waiting for it to come back"


class SerialLine:
    def __init__(
        self, name: str, profile: Profile, *, raw: bool = False, clock: Clock = time.monotonic
    ) -> None:
        self.name, self._profile, self._clock = name, profile, clock
        self.baud = profile.baud
        self.title = f"{name} at {profile.baud} baud"
        self.terminal = Terminal(
            raw=raw,
            erases=profile.erases,
            local_echo=profile.local_echo,
            encode=profile.encode,
            pace=LinePace(profile.character_seconds, lead=0.04, clock=clock),
            clock=clock,
        )
        self.is_waited_for = True
        """Whether the machine stands still while the line is lost."""
        self.state = LineState.LOST
        self.problem: str | None = None
        """Why it could not be opened."""
        self._port: serial.Serial | None = None
        self._opening: Errand[serial.Serial] | None = None
        self._telnet: TelnetFilter | None = None
        self._next_try = 0.0
        self._xoff = False
        self._unsent = b""

    def open(self) -> None:
        """At once, and with an error if it fails. Without this, `step` keeps trying."""
        self._adopt(open_port(self.name, self._profile))

    def close(self) -> None:
        if self._port:
            with suppress(OSError):
                self._port.close()
        self._port, self.state = None, LineState.LOST

    def release_xoff(self) -> None:
        self._xoff = False

    def step(self) -> None:
        """Pass on what has arrived, and send what is due."""
        try:
            if not self._port and self._clock() >= self._next_try:
                self._reopen()
            if self._port:
                self.terminal.type(self._receive(self._port))
                self.state = LineState.PAUSED if self._xoff else self._send(self._port)
        except (OSError, LanderError) as error:
            self.problem = str(error) if isinstance(error, LanderError) else None
            self.close()
            self._opening, self._next_try = None, self._clock() + RETRY_SECONDS
        self.terminal.away = not self._port and not self.is_waited_for

    def _reopen(self) -> None:
        if "://" not in self.name:
            self.open()
        elif not self._opening:  # a server can take seconds to answer, and a screen cannot wait
            self._opening = Errand(partial(open_port, self.name, self._profile), self._adopt)
        elif self._opening.done:
            self._opening.finish()

    def _adopt(self, port: serial.Serial) -> None:
        self._port, self._opening, self._xoff, self.problem = port, None, False, None
        self._telnet = TelnetFilter() if self.name.lower().startswith("socket://") else None
        self.state = LineState.CONNECTED

    def _receive(self, port: serial.Serial) -> str:
        data = b""
        while len(data) < 4096 and (more := port.read(4096)):  # rfc2217 gives a byte at a time
            data += more
        keys = ""
        for byte in self._telnet.received(data) if self._telnet else data:
            if (key := chr(byte & 0x7F)) in (XON, XOFF):
                self._xoff = key == XOFF and self._profile.flow == "xonxoff"
            elif key != "\0":  # tape leader, BREAK, or a terminal that is switched off
                keys += key
        return keys

    def _send(self, port: serial.Serial) -> LineState:
        # With CTS low, a write on Windows would never return.
        if self._clock() < self._next_try or not self._clear_to_send(port):
            return LineState.HELD
        if not self._unsent:  # which is kept, should the write fail
            data = self._profile.add_parity(self.terminal.take())
            self._unsent = self._telnet.to_send(data) if self._telnet else data
        try:
            if self._unsent:
                port.write(self._unsent)
        except serial.SerialTimeoutException:
            self._next_try = self._clock() + RETRY_SECONDS
            return LineState.HELD
        self._unsent = b""
        return LineState.CONNECTED

    def _clear_to_send(self, port: serial.Serial) -> bool:
        if getattr(port, "out_waiting", 0) > MAX_UNSENT + 0.05 / self._profile.character_seconds:
            return False
        with suppress(OSError):  # a pseudo-terminal has no such wire
            return self._profile.flow != "rtscts" or port.cts
        return True
