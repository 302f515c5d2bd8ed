"""The far end of a pseudo-terminal or a socket, for tests that play the part of the user."""

import os
import select
import subprocess
import sys
from contextlib import contextmanager

if os.name == "posix":
    import termios
    import tty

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


class Clock:
    """One that only the test moves."""

    now = 0.0

    def __call__(self):
        return self.now


class Adapter(FarEnd):
    """A pseudo-terminal behind a fixed name, which can be unplugged."""

    def __init__(self, path):
        super().__init__(None)
        self.path = path
        self.plug_in()

    def plug_in(self):
        self.descriptor, self._slave = os.openpty()
        tty.setraw(self._slave)
        self.path.symlink_to(os.ttyname(self._slave))

    def unplug(self):
        self.path.unlink()
        os.close(self.descriptor)
        os.close(self._slave)


@contextmanager
def at_a_terminal(*arguments):
    """Also checks that the terminal is left as it was found."""
    master, slave = os.openpty()
    found = termios.tcgetattr(slave)
    termios.tcsetwinsize(slave, (24, 80))
    user = FarEnd(master)
    with running(*arguments, stdin=slave, stdout=slave, stderr=slave) as process:
        yield user, process
        for _ in range(20 * PATIENCE):
            if not user.receive(0.05) and process.poll() is not None:
                break
        process.wait(0)
    assert termios.tcgetattr(slave) == found
    os.close(master)
    os.close(slave)
