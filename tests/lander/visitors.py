"""An exhibit on a pseudo-terminal, with a clock that we move, and people who mistreat it."""

import time

from lander.app.controller import AppController, Command
from lander.host.line import LineState
from lander.host.profiles import PROFILES
from lander.lunar.listing import listings
from lander.terminals.serial_line import SerialLine
from tests import recorded
from tests.terminal import Clock

IDLE = 90
MISCHIEF = [
    *("\x03", "\x03E A\r", "\x031.1 Q\r", "\x13", "\x04", "\x1a", "\x1b", "\x1b[", "\x1bO", "\x7f"),
    *(
        "0\r" * 12 + "NO\rE A\r",
        "0\r" * 12,
        "200\r",
        "17",
        "9" * 40,
        "1E9999999999\r",
        "YES\r",
        "}",
    ),
    "0\r" * 7 + "166.764\r" + "200\r" * 6 + "167.71971\r",  # which ends in ?30.05
]


def mischief(chance):
    """Make up some bytes for a visitor to send, and how long the visitor then stands there."""
    for _ in range(chance.randint(1, 4)):
        mashed = chance.randbytes(chance.randint(1, 30))
        yield (
            chance.choice([mashed, *(keys.encode() for keys in chance.sample(MISCHIEF, 2))]),
            chance.choice([0, 0.3, 4]),
        )


class Museum:
    def __init__(self, adapter, terminal="vt100", **settings):
        self.adapter, self.clock = adapter, Clock()
        self.line = SerialLine(str(adapter.path), PROFILES[terminal], clock=self.clock)
        self.line.pauses_machine_when_lost = False
        command = Command(listings.bundled(), settings, line=self.line, idle_seconds=IDLE)
        self.app = AppController(command, None, clock=self.clock)

    @property
    def paper(self):
        return self.app.lunar.teletypes.printer.paper.text

    def send(self, keys):
        """Send keys, and wait until they have come through the pseudo-terminal."""
        keys = keys.encode() if isinstance(keys, str) else keys
        self.adapter.send(keys)
        port, deadline = self.line._port, time.monotonic() + 5
        while port and port.in_waiting < len(keys) and time.monotonic() < deadline:
            time.sleep(0.0002)

    def wait(self, seconds):
        end = self.clock.now + seconds
        while True:
            self.app.advance()
            if self.adapter.path.exists():
                self.adapter.receive()
            if self.clock.now >= end:
                return
            printing = self.app.busy and self.line.state in (LineState.CONNECTED, LineState.LOST)
            self.clock.now += 0.04 if printing else min(1, end - self.clock.now + 1e-6)

    def printed_in(self, seconds):
        self.adapter.received = b""
        self.wait(seconds)
        while self.adapter.receive(0.01):
            pass
        return self.adapter.text

    def flies_the_printout(self, seconds=10):
        if self.app.snapshot().idle:
            self.send(" ")
            self.wait(0)
        self.send(recorded.keys_of(recorded.PRINTOUT))
        return recorded.PRINTOUT["paper"].partition("K=:")[2] in self.printed_in(seconds)
