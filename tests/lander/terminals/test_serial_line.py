"""Through real pseudo-terminals and a socket, with pyserial at our end."""

import errno
import os
import signal
import socket
import subprocess
from dataclasses import replace

import pytest
import serial

from emulators.focal.interpreter import Interpreter
from lander import LanderError
from lander.host.hosting import Link
from lander.host.keyboard import Keyboard
from lander.host.pacing import Pace
from lander.terminals.monitor import Monitor
from lander.terminals.ports import open_port
from lander.terminals.profiles import PROFILES
from lander.terminals.serial_line import XOFF, XON, SerialLine
from tests import recorded
from tests.emulators.pdp8.tapes import loaded, punch
from tests.terminal import FarEnd, running

termios = pytest.importorskip("termios")

PAPER, KEYS = recorded.PRINTOUT["paper"], recorded.keys_of(recorded.PRINTOUT)
FAST = ["--baud", "115200"]
HOST = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


class Adapter(FarEnd):
    """A pseudo-terminal behind a fixed name, which can be unplugged."""

    def __init__(self, path):
        super().__init__(None)
        self.path = path
        self.plug_in()

    def plug_in(self):
        self.descriptor, self._slave = os.openpty()
        self.path.symlink_to(os.ttyname(self._slave))

    def unplug(self):
        self.path.unlink()
        os.close(self.descriptor)
        os.close(self._slave)


@pytest.fixture
def adapter(tmp_path):
    adapter = Adapter(tmp_path / "tty")
    yield adapter
    adapter.unplug()


def even(text):
    return bytes(code | (bin(code).count("1") & 1) << 7 for code in text.encode())


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("--terminal plain", PAPER.encode()),
        ("--terminal la36", PAPER.encode()),
        ("--terminal vt100", PAPER.encode()),
        ("--terminal asr33", bytes(b | 128 for b in PAPER.replace("\r\n", "\r\0\0\n\0").encode())),
        (
            "--terminal asr33 --parity even --cr-fill 6 --lf-fill 0",
            even(PAPER.replace("\r", "\r" + "\0" * 6)),
        ),
        ("--parity odd", bytes(byte ^ 128 for byte in even(PAPER))),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_printout_byte_for_byte(adapter, options, expected):
    with running("play", "--port", adapter.path, *options.split(), *FAST, **HOST) as process:
        adapter.expect("K=:")
        adapter.send(even(KEYS + "no\r"))
        adapter.expect(":NO\r\n*")
        adapter.send("G\r")
        adapter.expect("K=:")
        process.send_signal(signal.SIGINT)
        copy, notices = process.communicate(timeout=30)
    assert expected in adapter.received
    assert PAPER.replace("\r", "") in copy.decode()
    assert (process.returncode, b"connected" in notices) == (0, True)


def test_decs_tape_on_the_line(adapter, tape):
    with running("play", "--engine", "cpu", "--port", adapter.path, *FAST, **HOST):
        adapter.expect("K=:")
        adapter.send("0\r")
        adapter.expect("3636.00     16000.0      K=:")
    assert PAPER[:200] in adapter.text


def test_a_game_over_a_socket():
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(30)
        url = f"socket://127.0.0.1:{server.getsockname()[1]}"
        with running("play", "--port", url, *FAST, **HOST), server.accept()[0] as connection:
            terminal = FarEnd(connection.fileno())
            terminal.expect("K=:")
            terminal.send(KEYS)
            terminal.expect("FLY AGAIN")
    assert PAPER in terminal.text


def test_noise_does_not_end_the_game(adapter):
    with running("play", "--port", adapter.path, *FAST, **HOST):
        adapter.expect("K=:")
        adapter.send(b"\0\0\xff\xfe\xfc\xe0\xc0\x80\x04\x1a" + b"\xf8" * 40 + b"_" + KEYS.encode())
        adapter.expect("21.36 M.P.H.")
    assert "\x7f" not in adapter.text


class Bench:
    """A line to FOCAL's prompt, on a clock that moves only when the line rests."""

    def __init__(self, adapter, profile, machine=None):
        self.adapter, self.now = adapter, 0.0
        machine = machine or Interpreter()
        keyboard = Keyboard(machine, erases=profile.erases, local_echo=profile.local_echo)
        pace = Pace(profile.character_seconds, clock=lambda: self.now)
        link = Link(machine, keyboard, pace=pace, encode=profile.encode)
        self.line = SerialLine(str(adapter.path), profile, link, Monitor("test"))

    def wait(self, seconds, keys=""):
        """Send keys, and return what comes back in that time."""
        before, end = len(self.adapter.text), self.now + seconds
        if keys:
            self.adapter.send(keys)
            self.adapter.receive(0.05)  # a pseudo-terminal passes them on in its own time
        while self.now < end:
            self.now += max(self.line.step(), 1e-4)
        while self.adapter.path.exists() and self.adapter.receive(0.05):
            pass
        return self.adapter.text[before:]


ENDLESS = '1.1 T "X";G 1.1\rG\r'


def test_ten_characters_a_second_and_ctrl_c_within_a_few(adapter):
    bench = Bench(adapter, PROFILES["asr33"])
    bench.wait(5, ENDLESS)
    assert len(bench.wait(30)) in (299, 300, 301)
    assert bench.wait(10, "\x03").lstrip("X") == "\x7f?01.00 @ 01.10 \r\nSTOPPED BY CTRL-C.\r\n*"
    assert adapter.text.count("X") <= 352 - len("*" + ENDLESS)


def test_xoff_and_xon(adapter):
    bench = Bench(adapter, PROFILES["vt100"])
    bench.wait(0.02, "F I=1,60;T %2,I\r")
    assert bench.wait(1, even(XOFF)) == ""
    bench.wait(1, even(XON))
    assert adapter.text.endswith("".join(f"={n:3}" for n in range(1, 61)) + "*")


@pytest.mark.parametrize("line_end", ["\r", "\n", "\r\n", "\r\0\0\n"])
def test_a_pasted_program_loses_nothing(adapter, line_end):
    lines = [f"01.{n:02} T {n}" for n in range(1, 100)]
    bench = Bench(adapter, PROFILES["vt100"])
    paper = bench.wait(5, "\0" * 30 + line_end.join([*lines, "W 1", ""]))
    assert paper == "".join(f"*{line}\r\n" for line in [*lines, "W 1"]) + "\r\n".join([*lines, "*"])


@pytest.mark.parametrize(
    ("profile", "keys", "paper"),
    [
        (PROFILES["asr33"], "T 12\x7f3\r", "T 12\\3\r\n=   13.0000*"),
        (PROFILES["asr33"], "A X;T X\r12\x7f_34\r", ":12_34\r\n=   34.0000*"),
        (PROFILES["asr33"], "S X=5;A X;T X\r}", ":}=    5.0000*"),
        (PROFILES["la36"], "A X;T X\r17\b80\r", ":17_180\r\n=  180.0000*"),
        (PROFILES["vt100"], "A X;T X\r17\b80\r", ":17\b \b80\r\n=  180.0000*"),
        (replace(PROFILES["plain"], local_echo=True), "A X;T X\r17\r", "*\n:\n=   17.0000*"),
    ],
)
def test_editing_keys(adapter, profile, keys, paper):
    assert Bench(adapter, profile).wait(6, keys).endswith(paper)


def test_the_line_drops_and_comes_back(adapter, capsys):
    bench = Bench(adapter, PROFILES["plain"])
    bench.wait(1, "S X=42;A Y;T X+Y\r1")
    adapter.unplug()
    bench.wait(5)
    assert "line lost" in capsys.readouterr().err
    adapter.plug_in()
    bench.wait(1)
    assert bench.wait(1, "0\r") == "0\r\n=   52.0000*"


def test_a_fault_in_the_hosts_output_is_not_taken_for_a_lost_line(adapter, monkeypatch):
    def full_disk(monitor, text):
        raise OSError(errno.ENOSPC, "full")

    monkeypatch.setattr(Monitor, "print", full_disk)
    with pytest.raises(OSError, match="full"):
        Bench(adapter, PROFILES["plain"]).wait(2)


def test_the_cpu_keeps_the_real_machines_time(adapter):
    # Counts 30 times to 4096, at three cycles a count, and then prints: .553 s.
    tape = punch({0o200: "2210 5200 2211 5200 1212 6046 7402 0 0 7742 0330"})
    bench = Bench(adapter, PROFILES["plain"], loaded(tape))
    assert (bench.wait(0.53), bench.wait(0.04)) == ("", "X")


def test_a_busy_port(adapter):
    with open_port(str(adapter.path), PROFILES["plain"]), pytest.raises(LanderError, match="busy"):
        open_port(str(adapter.path), PROFILES["plain"])


@pytest.mark.parametrize(
    ("module", "function", "fault", "cure"),
    [
        (os, "open", PermissionError(errno.EACCES, "denied"), "dialout"),
        (termios, "tcsetattr", termios.error(errno.EINVAL, "invalid"), "refuses 110 baud"),
        (termios, "tcsetattr", None, "refuses 110 baud"),  # the driver quietly keeps its speed
    ],
)
def test_faults_come_with_their_cure(adapter, monkeypatch, module, function, fault, cure):
    def fail(*_):
        if fault:
            raise fault

    with monkeypatch.context() as patch, pytest.raises(LanderError, match=cure):
        patch.setattr(module, function, fail)
        open_port(str(adapter.path), PROFILES["asr33"])


def test_the_line_is_always_eight_bits_with_no_parity(adapter):
    with open_port(str(adapter.path), PROFILES["asr33"]) as port:
        assert (port.baudrate, port.bytesize, port.parity, port.stopbits) == (
            110,
            8,
            serial.PARITY_NONE,
            2,
        )
