"""The serial line, tested through real pseudo-terminals and a socket, with pyserial at our end."""

import errno
import io
import os
import re
import signal
import socket
import subprocess
import threading
from contextlib import nullcontext
from itertools import cycle
from types import SimpleNamespace

import pytest
import serial
from rich.console import Console
from serial import rfc2217

from emulators.focal.interpreter import Interpreter
from emulators.pdp8.computer import Pdp8
from lander import LanderError
from lander.focal.hosting import FocalHost
from lander.host.hosting import Host
from lander.host.line import XOFF, XON
from lander.host.profiles import PROFILES
from lander.terminals import adapters, line_check
from lander.terminals.adapters import open_port
from lander.terminals.monitor import Monitor
from lander.terminals.serial_line import SerialLine
from tests import recorded
from tests.emulators.pdp8.tapes import loaded, punch
from tests.terminal import SocketEnd, running

if os.name == "posix":
    import termios

PAPER, KEYS = recorded.PRINTOUT["paper"], recorded.keys_of(recorded.PRINTOUT)
FAST = ["--baud", "115200"]
HOST = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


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
def test_each_kind_of_terminal_gets_the_printout_byte_for_byte(adapter, options, expected):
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


def test_the_game_on_decs_tape_can_be_played_over_the_line(adapter, tape):
    with running("play", "--engine", "cpu", "--port", adapter.path, *FAST, **HOST):
        adapter.expect("K=:")
        adapter.send("0\r")
        adapter.expect("3636.00     16000.0      K=:")
    assert PAPER[:200] in adapter.text


GREETING = bytes.fromhex("FFFB03 FFFB01 FFFE01 FFFD00")


@pytest.mark.parametrize("greeting", [b"", GREETING], ids=["plain", "telnet"])
def test_a_game_can_be_played_over_a_plain_or_a_telnet_socket(greeting):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(30)
        url = f"socket://127.0.0.1:{server.getsockname()[1]}"
        with (
            running("play", "--port", url, *FAST, **HOST) as host,
            server.accept()[0] as connection,
        ):
            terminal = SocketEnd(connection)
            terminal.expect("K=:")
            terminal.send(greeting + KEYS.encode())
            terminal.expect("FLY AGAIN")
            host.terminate()
            assert b"cannot set the line's speed" in host.communicate(timeout=30)[1]
    agreement = bytes.fromhex("FFFD03 FFFD01 FFFB00") * bool(greeting)
    assert agreement in terminal.received
    assert PAPER.encode() in terminal.received.replace(agreement, b"")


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
        self.line = SerialLine(str(adapter.path), profile, clock=lambda: self.now)
        self.line.open()
        kind = Host if type(machine) is Pdp8 else FocalHost
        host = kind(machine or Interpreter(), speed=1, clock=lambda: self.now)
        host.attach(self.line.terminal)
        self.monitor = Monitor(host, self.line)

    def wait(self, seconds, keys=""):
        """Send keys, and return what comes back in that time."""
        before, end = len(self.adapter.text), self.now + seconds
        if keys:
            self.adapter.send(keys)
            self.adapter.receive(0.05)  # a pseudo-terminal passes them on in its own time
        while self.now < end:
            self.now += max(self.monitor.step(), 1e-4)
            if self.adapter.path.exists():
                self.adapter.receive()  # On macOS, what is not read holds the line up.
        while self.adapter.path.exists() and self.adapter.receive(0.05):
            pass
        return self.adapter.text[before:]


ENDLESS = '1.1 T "X";G 1.1\rG\r'


def test_a_teletype_gets_ten_characters_a_second_and_ctrl_c_stops_it_within_a_few(adapter):
    bench = Bench(adapter, PROFILES["asr33"])
    bench.wait(5, ENDLESS)
    assert len(bench.wait(30)) in (299, 300, 301)
    stopped = "\x7f?01.00 @ 01.10 \r\nSTOPPED FROM THE KEYBOARD.\r\n*"
    assert bench.wait(10, "\x03").lstrip("X") == stopped
    assert adapter.text.count("X") <= 352 - len("*" + ENDLESS)


def test_xoff_pauses_the_printing_and_xon_loses_none_of_it(adapter):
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
        (PROFILES["plain"], "A X;T X\r\x1bA0\r", ":0\r\n=    0.0000*"),
        (PROFILES["plain"], "A X;T X\r\x1bOq\x1b?p\x1bOM", ":10\r\n=   10.0000*"),
        (PROFILES["la36"], "A X;T X\r17\b80\r", ":17_180\r\n=  180.0000*"),
        (PROFILES["vt100"], "A X;T X\r17\b80\r", ":17\b \b80\r\n=  180.0000*"),
        (PROFILES["plain"]._replace(local_echo=True), "A X;T X\r17\r", "*\n:\n=   17.0000*"),
    ],
)
def test_editing_keys_suit_each_kind_of_terminal(adapter, profile, keys, paper):
    assert Bench(adapter, profile).wait(6, keys).endswith(paper)


@pytest.mark.parametrize(
    ("parity", "keys"),
    [
        ("none", b"1\x9b17~0\r"),
        ("none", b"1\x9b1;5C\x9bA\x8fP0\r"),
        ("none", b"\x8fq\x8fp\x8fM"),
        ("none", b"1\x1bO1;2P0\r"),
        ("none", bytes(byte | 128 for byte in b"1\x1b[17~\x1bOp\r")),
        ("mark", bytes(byte | 128 for byte in b"1\x1b[17~\x0f0\r")),
        ("odd", bytes(byte ^ 128 for byte in even("1\x1b[17~\x1b1\x0f0\r"))),
    ],
    ids=ascii,
)
def test_bit_8_may_start_a_special_key_or_be_parity(adapter, parity, keys):
    bench = Bench(adapter, PROFILES["plain"]._replace(parity=parity))
    assert bench.wait(1, b"A X;T X\r" + keys).endswith(":10\r\n=   10.0000*")


def test_a_rate_followed_by_a_space_and_return_flies_only_one_turn(adapter):
    with running("play", "--port", adapter.path, *FAST, **HOST):
        adapter.expect("K=:")
        adapter.send("100 \r200\r")
        adapter.expect("13000.0")
    assert adapter.text.count("15000.0") == 1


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

    monkeypatch.setattr(Monitor, "_print", full_disk)
    with pytest.raises(OSError, match="full"):
        Bench(adapter, PROFILES["plain"]).wait(2)


def test_the_cpu_keeps_the_real_machines_time(adapter):
    # Counts 30 times to 4096, at three cycles a count, and then prints: .553 s.
    tape = punch({0o200: "2210 5200 2211 5200 1212 6046 7402 0 0 7742 0330"})
    bench = Bench(adapter, PROFILES["plain"], loaded(tape))
    assert (bench.wait(0.53), bench.wait(0.04)) == ("", "X")


def test_a_port_that_is_already_open_is_called_busy(adapter):
    with open_port(str(adapter.path), PROFILES["plain"]), pytest.raises(LanderError, match="busy"):
        open_port(str(adapter.path), PROFILES["plain"])


@pytest.mark.parametrize(
    ("function", "fault", "cure"),
    [
        ("os.open", lambda: PermissionError(errno.EACCES, "denied"), "dialout"),
        ("termios.tcsetattr", lambda: termios.error(errno.EINVAL, "invalid"), "refuses 110 baud"),
        ("termios.tcsetattr", None, "refuses 110 baud"),  # The driver quietly keeps its speed.
    ],
)
def test_each_fault_of_a_port_is_reported_with_what_to_do_about_it(
    adapter, monkeypatch, function, fault, cure
):
    def fail(*_):
        if fault:
            raise fault()

    with monkeypatch.context() as patch, pytest.raises(LanderError, match=cure):
        patch.setattr(function, fail)
        open_port(str(adapter.path), PROFILES["asr33"])


def test_the_line_is_always_eight_bits_with_no_parity(adapter):
    with open_port(str(adapter.path), PROFILES["asr33"]) as port:
        assert (port.baudrate, port.bytesize, port.parity, port.stopbits) == (
            110,
            8,
            serial.PARITY_NONE,
            2,
        )


@pytest.mark.parametrize(("baud", "refused"), [(110, True), (300, False), (2_500_000, True)])
def test_an_ftdi_adapter_is_known_by_its_usb_identity(adapter, monkeypatch, baud, refused):
    ftdi = SimpleNamespace(device=str(adapter.path.resolve()), vid=0x0403, pid=0x6001)
    monkeypatch.setattr(adapters, "comports", lambda: [ftdi])
    with pytest.raises(LanderError, match="FTDI") if refused else nullcontext():
        open_port(str(adapter.path), PROFILES["plain"]._replace(baud=baud)).close()


@pytest.mark.parametrize(
    ("said", "cause"),
    [
        ("could not open port 'COM3': PermissionError(13, 'Access is denied.', None, 5)", "busy"),
        ("could not open port 'COM3': FileNotFoundError(2, 'Not found.', None, 2)", "not exist"),
        ("Cannot configure port. Original message: OSError(22, 'Incorrect.', None, 87)", "refuses"),
    ],
)
def test_a_windows_error_is_recognised_from_pyserials_words(monkeypatch, said, cause):
    def fail(port):
        raise serial.SerialException(said)

    monkeypatch.setattr(serial.Serial, "open", fail)
    with pytest.raises(LanderError, match=cause):
        open_port("COM3", PROFILES["plain"])


def test_nothing_is_written_while_cts_is_low(adapter, monkeypatch):
    monkeypatch.setattr(serial.Serial, "cts", False)
    bench = Bench(adapter, PROFILES["plain"]._replace(flow="rtscts"))
    assert bench.wait(1, "T 1\r") == ""
    monkeypatch.setattr(serial.Serial, "cts", True)
    assert bench.wait(1) == "*T 1\r\n=    1.0000*"


@pytest.mark.filterwarnings("ignore::DeprecationWarning")  # pyserial's own
def test_an_rfc2217_server_need_not_answer_the_control_option():
    def serve(server):
        with server.accept()[0] as connection, serial.serial_for_url("loop://") as far:

            def write(data):
                if not data.startswith(b"\xff\xfa\x2c\x69"):  # its answer to that option
                    connection.sendall(data)

            manager = rfc2217.PortManager(far, SimpleNamespace(write=write))
            while data := connection.recv(1024):
                list(manager.filter(data))

    with socket.create_server(("127.0.0.1", 0)) as server:
        threading.Thread(target=serve, args=[server], daemon=True).start()
        with open_port(f"rfc2217://127.0.0.1:{server.getsockname()[1]}", PROFILES["plain"]) as port:
            assert port.is_open


@pytest.mark.parametrize(
    ("keys", "advice"),
    [
        (even("LANDER 1969\rY"), "--parity even --local-echo"),
        (bytes(key | 128 for key in b"LANDER 1969\rN"), "--parity mark\n"),
        (b"\xf8\x80\xe0\xfe\r", "try another --baud"),
        (line_check.PATTERN.encode(), "full duplex"),
    ],
    ids=["even", "mark", "wrong speed", "echo"],
)
def test_the_line_test_suggests_the_settings(adapter, keys, advice):
    with running("ports", "--test", adapter.path, *FAST, **HOST) as process:
        adapter.expect("RYRY")
        adapter.expect("PRESS RETURN: ")
        adapter.send(keys)
        shown = process.communicate(timeout=30)[0].decode()
    assert advice in shown and shown.startswith(f"{keys[0]:02X}  {keys[0]:08b}")


def test_the_line_test_waits_for_a_slow_line_and_gives_up_on_endless_noise(monkeypatch):
    room, arrivals = cycle([False, True]), iter([b"", b"\xf8"] * 100)
    printed, shown, rests = io.BytesIO(), [], []
    slow_line = SimpleNamespace(
        read=lambda: next(arrivals), write=lambda data: printed.write(data) if next(room) else 0
    )
    monkeypatch.setattr(line_check, "Connection", lambda port: slow_line)
    monkeypatch.setattr(line_check, "time", SimpleNamespace(sleep=rests.append))
    [advice] = line_check.check_line(None, PROFILES["plain"], shown.append)
    assert "try another --baud" in advice and len(shown) == 2 * len(line_check.PHRASE) + 1
    assert printed.getvalue().startswith(line_check.PATTERN.encode())
    # It rests once for each write that finds no room, and once for each read that finds nothing.
    assert rests.count(line_check.POLL_SECONDS) == len(printed.getvalue()) + len(shown)


def test_xoff_does_not_stop_a_line_that_has_no_flow_control(adapter):
    bench = Bench(adapter, PROFILES["plain"]._replace(flow="none"))
    assert bench.wait(1, XOFF + "T 1\r") == "*T 1\r\n=    1.0000*"


def test_a_screen_shows_the_unfinished_line_above_the_status(adapter, monkeypatch):
    screen = Console(file=io.StringIO(), force_terminal=True, width=200, _environ={})
    monkeypatch.setattr("lander.terminals.monitor.Console", lambda: screen)
    bench = Bench(adapter, PROFILES["plain"])
    with bench.monitor._live:
        bench.wait(1, "T 12")
    assert re.search(r"\*T 12\n.*connected\. Ctrl-C exits\.", screen.file.getvalue())


def test_a_servers_name_needs_a_host():
    with pytest.raises(LanderError, match="needs a host and a port"):
        adapters.check_name("socket://:2217", PROFILES["plain"])


def test_a_server_that_will_not_set_up_the_line_is_not_said_to_be_down(monkeypatch):
    def fail(port):
        raise serial.SerialException("Remote does not seem to support RFC2217")

    monkeypatch.setattr(rfc2217.Serial, "open", fail)
    with pytest.raises(LanderError, match=r"answers, but will not set up .* try socket://"):
        open_port("rfc2217://127.0.0.1:2217", PROFILES["plain"])
