"""The far end of a pseudo-terminal or a socket, for tests that play the part of the user."""

import os
import select
import subprocess
import sys
from contextlib import contextmanager

PATIENCE = 30


class FarEnd:
    def __init__(self, descriptor):
        self.descriptor = descriptor
        self.received = b""
        self._searched = 0

    def send(self, keys):
        data = keys.encode() if isinstance(keys, str) else keys
        while data:
            data = data[os.write(self.descriptor, data) :]

    def receive(self, timeout=0):
        ready = select.select([self.descriptor], [], [], timeout)[0]
        data = os.read(self.descriptor, 65536) if ready else b""
        self.received += data
        return data

    @property
    def text(self):
        return "".join(chr(byte & 0x7F) for byte in self.received).replace("\0", "")

    def expect(self, text):
        while (found := self.text.find(text, self._searched)) < 0:
            assert self.receive(PATIENCE), f"no {text!r} in {self.text[-400:]!r}"
        self._searched = found + len(text)


@contextmanager
def running(*arguments, **streams):
    process = subprocess.Popen([sys.executable, "-m", "lander", *map(str, arguments)], **streams)
    with process:
        try:
            yield process
        finally:
            process.kill()
