"""A terminal on a serial line as the teletype."""

import time
from contextlib import suppress
from typing import Protocol

import serial

from lander.errors import LanderError
from lander.terminals.link import Link
from lander.terminals.ports import open_port
from lander.terminals.profiles import Profile

XON, XOFF = "\x11", "\x13"
POLL_SECONDS = 0.01
RETRY_SECONDS = 0.5
MAX_UNSENT = 8  # held in the driver, as when RTS/CTS has stopped it


class Watcher(Protocol):
    def print(self, text: str) -> None: ...

    def show_status(self, status: str) -> None: ...


class SerialLine:
    def __init__(self, name: str, profile: Profile, link: Link, watcher: Watcher) -> None:
        self._name, self._profile, self._link, self._watcher = name, profile, link, watcher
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
            self._receive(self._port)
            self._watcher.show_status("paused by XOFF" if self._stopped else "connected")
            if self._stopped or getattr(self._port, "out_waiting", 0) > MAX_UNSENT:
                return POLL_SECONDS
            self._send(self._port)
        except (OSError, LanderError):
            self.close()
            self._watcher.show_status("line lost; waiting for it to come back")
            return RETRY_SECONDS
        delay = self._link.delay()
        return POLL_SECONDS if delay is None else min(delay, POLL_SECONDS)

    def _receive(self, port: serial.Serial) -> None:
        data = b""
        while len(data) < 4096 and (more := port.read(4096)):  # rfc2217 gives a byte at a time
            data += more
        keys = ""
        for key in (chr(byte & 0x7F) for byte in data):
            if key not in (XON, XOFF):
                keys += key
            elif self._profile.flow == "xonxoff":
                self._stopped = key == XOFF
        if self._profile.local_echo:
            self._watcher.print(keys.replace("\n", ""))
        self._link.type(keys)

    def _send(self, port: serial.Serial) -> None:
        self._unsent += self._link.advance()  # kept, should the write fail
        if self._unsent:
            port.write(self._profile.add_parity(self._unsent))
            self._watcher.print(self._unsent)
            self._unsent = ""
