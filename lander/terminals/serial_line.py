"""A terminal on a serial line as the teletype."""

import time
from contextlib import suppress

import serial

from lander import LanderError
from lander.host.hosting import Link
from lander.terminals.monitor import Monitor
from lander.terminals.ports import open_port
from lander.terminals.profiles import Profile

XON, XOFF = "\x11", "\x13"
POLL_SECONDS = 0.01
RETRY_SECONDS = 0.5
MAX_UNSENT = 8  # held in the driver, as when RTS/CTS has stopped it


class SerialLine:
    def __init__(self, name: str, profile: Profile, link: Link, monitor: Monitor) -> None:
        self._name, self._profile, self._link, self._monitor = name, profile, link, monitor
        self._port: serial.Serial | None = open_port(name, profile)
        self._stopped = False
        self._unsent = ""

    def run(self) -> None:
        """Until the host's Ctrl-C."""
        with suppress(KeyboardInterrupt):
            try:
                while True:
                    time.sleep(self.step())
            finally:
                self.close()

    def close(self) -> None:
        if self._port:
            with suppress(OSError):
                self._port.close()
        self._port = None

    def step(self) -> float:
        """Do what there is to do now, and return how long to rest."""
        try:
            if not self._port:
                self._port, self._stopped = open_port(self._name, self._profile), False
            keys = self._receive(self._port)
            held = self._stopped or getattr(self._port, "out_waiting", 0) > MAX_UNSENT
            sent = "" if held else self._send(self._port)
        except (OSError, LanderError):
            self.close()
            self._monitor.show_status("line lost; waiting for it to come back")
            return RETRY_SECONDS
        # Outside the try: a fault in the host's own output is not a lost line.
        self._monitor.show_status("paused by XOFF" if self._stopped else "connected")
        self._monitor.print(keys.replace("\n", "") + sent if self._profile.local_echo else sent)
        delay = self._link.delay()
        return POLL_SECONDS if held or delay is None else min(delay, POLL_SECONDS)

    def _receive(self, port: serial.Serial) -> str:
        data = b""
        while len(data) < 4096 and (more := port.read(4096)):  # rfc2217 gives a byte at a time
            data += more
        keys = ""
        for key in (chr(byte & 0x7F) for byte in data):
            if key not in (XON, XOFF):
                keys += key
            elif self._profile.flow == "xonxoff":
                self._stopped = key == XOFF
        self._link.type(keys)
        return keys

    def _send(self, port: serial.Serial) -> str:
        self._unsent += self._link.advance()  # kept, should the write fail
        if self._unsent:
            port.write(self._profile.add_parity(self._unsent))
        sent, self._unsent = self._unsent, ""
        return sent
