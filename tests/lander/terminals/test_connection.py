"""Each character goes once, to a far end that stalls, pauses and is unplugged when it likes."""

import io
import random
import select
import socket
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
import serial
from serial import rfc2217
from serial.urlhandler import protocol_socket

from emulators.focal.interpreter import Interpreter
from lander.host.hosting import Host
from lander.host.keyboard import Stroke
from lander.host.line import XOFF, XON, LineState
from lander.host.profiles import Profile
from lander.terminals import serial_line
from lander.terminals.connection import GREETING_SECONDS, Connection
from lander.terminals.monitor import Monitor
from lander.terminals.serial_line import SerialLine
from lander.terminals.telnet import TelnetFilter
from tests.samples import some
from tests.terminal import PATIENCE, Clock, SocketEnd

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")  # These are pyserial's own.

GREETING, AGREEMENT = bytes.fromhex("FFFB03 FFFB01"), bytes.fromhex("FFFD03 FFFD01")
FAST = Profile(115200, parity="mark", flow="xonxoff")  # With mark parity, RUBOUT is telnet's 255.


@pytest.fixture(autouse=True)
def quick_closing(monkeypatch):
    """Spare the tests the rest that pyserial takes after it closes a socket."""
    monkeypatch.setattr(protocol_socket, "time", SimpleNamespace(sleep=lambda seconds: None))


@pytest.fixture
def server():
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        server.settimeout(PATIENCE)
        yield server


def url_of(server, scheme="socket"):
    return f"{scheme}://127.0.0.1:{server.getsockname()[1]}"


def some_text(seed, length):
    return "".join(random.Random(seed).choices("ABCDEFGHIJKLMNOPQRSTUVWXYZ\x7f", k=length))


class Rig:
    """A line with text to send, on a clock that moves only when the line takes a step."""

    def __init__(self, name, profile=FAST, text=""):
        self.clock = Clock()
        self.line = SerialLine(str(name), profile, clock=self.clock)
        self.line.terminal.print(text)
        self.expected = profile.add_parity(text)
        self.states = Counter()

    def step(self, times=1):
        for _ in range(times):
            self.clock.now += 0.04
            self.line.step()
            self.states[self.line.state] += 1

    def step_until(self, is_done):
        deadline = time.monotonic() + PATIENCE
        while not is_done():
            assert time.monotonic() < deadline
            self.step()
            time.sleep(0)  # A thread may be opening or writing.

    def wait_for(self, state):
        self.step_until(lambda: self.line.state is state)

    def keys(self):
        strokes = iter(
            lambda: self.line.terminal.keyboard.next_stroke(lambda key: [Stroke(key)]), None
        )
        return "".join(stroke.key for stroke in strokes)


class DeviceEnd:
    def __init__(self, adapter, rig):
        self.end, self._rig = adapter, rig
        rig.line.open()

    @property
    def printed(self):
        return self.end.received

    def replug(self):
        while self.end.receive():  # What is in the driver when the plug is pulled goes with it.
            pass
        self.end.unplug()
        self._rig.wait_for(LineState.LOST)
        self.end.plug_in()
        self._rig.wait_for(LineState.CONNECTED)


class ServerEnd:
    def __init__(self, server, rig, greeting=b""):
        self._server, self._rig, self._greeting = server, rig, greeting
        self._earlier = b""
        self.accept()

    def accept(self):
        self._rig.step_until(lambda: self._rig.line._port)
        self._rig.line._port._socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
        self.socket = self._server.accept()[0]
        self.end = SocketEnd(self.socket)
        if self._greeting:
            self.end.send(self._greeting)
            select.select([self._rig.line._port], [], [], PATIENCE)

    @property
    def printed(self):
        if not self._greeting:
            return self._earlier + self.end.received
        pieces = self.end.received.split(b"\xff\xff")
        return self._earlier + b"\xff".join(piece.replace(AGREEMENT, b"") for piece in pieces)

    def replug(self):
        self.socket.shutdown(socket.SHUT_WR)
        self._rig.wait_for(LineState.LOST)
        while self.end.receive(PATIENCE):
            pass
        self._earlier = self.printed
        self.socket.close()
        self.accept()


def misbehave(far, rig, seed):
    """Stall, pause and replug in a generated order, and then read to the end."""
    chance = random.Random(seed)
    actions = ["stall", "pause", "replug", "sip", "sip"] * 3
    chance.shuffle(actions)
    for action in actions:
        if action == "stall" and rig.line.terminal.backlog:
            rig.wait_for(LineState.HELD)
        elif action == "pause":
            far.end.send(XOFF)
            rig.wait_for(LineState.PAUSED)
            rig.step(chance.randrange(20))
            far.end.send(XON)
            rig.step_until(lambda: rig.line.state is not LineState.PAUSED)
        elif action == "replug":
            far.replug()
        else:
            far.end.receive(most=chance.randrange(1, 5000))
        rig.step(chance.randrange(20))

    def has_read_all():
        far.end.receive()
        return not rig.line.terminal.backlog and len(far.printed) >= len(rig.expected)

    rig.step_until(has_read_all)
    rig.line.close()
    assert far.printed == rig.expected
    assert set(rig.states) == set(LineState)


@pytest.mark.parametrize("seed", range(some(4)))
def test_a_device_gets_each_character_once(adapter, seed):
    rig = Rig(adapter.path, text=some_text(seed, 150_000))
    misbehave(DeviceEnd(adapter, rig), rig, seed)


@pytest.mark.parametrize("greeting", [b"", GREETING], ids=["plain", "telnet"])
@pytest.mark.parametrize("seed", range(some(2)))
def test_a_server_gets_each_character_once(server, greeting, seed):
    rig = Rig(url_of(server), text=some_text(seed, 100_000))
    far = ServerEnd(server, rig, greeting)
    misbehave(far, rig, seed)
    far.socket.close()


def test_an_rfc2217_server_that_stalls_holds_the_line_and_does_not_lose_it(server):
    rig = Rig(url_of(server, "rfc2217"), text=some_text(0, 60_000))
    with ThreadPoolExecutor() as pool, serial.serial_for_url("loop://") as device:
        opening = pool.submit(rig.line.open)
        far = server.accept()[0]
        manager = rfc2217.PortManager(device, SimpleNamespace(write=far.sendall))
        end, printed = SocketEnd(far), bytearray()

        def read(timeout=0):
            printed.extend(b"".join(manager.filter(end.receive(timeout))))
            return len(printed) >= len(rig.expected)

        while not opening.done():
            read(0.01)
        rig.line._port._socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
        rig.step_until(lambda: rig.line.state is not LineState.CONNECTED)
        assert rig.line.state is LineState.HELD
        rig.step_until(read)
        rig.line.close()
        far.close()
    assert printed == rig.expected and LineState.LOST not in rig.states


class WindowsPort:
    """Like pyserial's port on Windows, it has no descriptor, and a write waits for the wire."""

    def __init__(self, seed=0):
        self.printed, self.is_plugged_in = b"", True
        self.moving, self._chance = threading.Event(), random.Random(seed)

    def read(self, size):
        return b""

    def write(self, data):
        assert self.moving.wait(PATIENCE)
        if not self.is_plugged_in:
            raise serial.SerialException("WriteFile failed")
        count = self._chance.choice([len(data), self._chance.randrange(len(data))])
        self.printed += data[:count]
        return count

    def close(self):
        self.moving.set()


def rig_on(port, monkeypatch, text):
    monkeypatch.setattr(serial_line, "open_port", lambda name, profile: port)
    rig = Rig("COM3", text=text)
    rig.line.open()
    return rig


@pytest.mark.parametrize("seed", range(some(3)))
def test_a_port_whose_writes_wait_gets_each_character_once(monkeypatch, seed):
    port, chance = WindowsPort(seed), random.Random(seed)
    rig = rig_on(port, monkeypatch, some_text(seed, 20_000))
    for _ in range(4):
        port.moving.clear()
        rig.wait_for(LineState.HELD)
        port.moving.set()
        rig.wait_for(LineState.CONNECTED)
        rig.step(chance.randrange(5))
    rig.step_until(lambda: len(port.printed) >= len(rig.expected))
    assert port.printed == rig.expected


def test_a_port_takes_nothing_more_while_a_write_waits():
    connection = Connection(port := WindowsPort())
    counts = [connection.write(b"AB"), connection.write(b"CD")]
    port.close()
    assert counts == [2, 0]


def test_a_write_that_fails_on_its_thread_is_a_lost_line(monkeypatch):
    port = WindowsPort()
    port.is_plugged_in = False
    port.moving.set()
    rig = rig_on(port, monkeypatch, "A")
    rig.wait_for(LineState.LOST)
    assert (rig.line._port, port.printed) == (None, b"")


def test_the_monitor_rests_while_a_port_is_busy(monkeypatch):
    rig = rig_on(WindowsPort(), monkeypatch, "A" * 5000)
    host = Host(Interpreter())
    host.attach(rig.line.terminal)
    monitor = Monitor(host, rig.line)
    rig.step(3)
    assert (monitor.step(), rig.line.state) == (serial_line.POLL_SECONDS, LineState.CONNECTED)
    rig.line.close()


def test_keys_that_come_just_before_a_line_drops_are_typed(server):
    rig = Rig(url_of(server))
    with ServerEnd(server, rig).socket as far:
        far.sendall(b"170\r")
    rig.wait_for(LineState.LOST)
    assert rig.keys() == "170\r"


# Telnet


def test_a_greeting_that_comes_while_the_port_is_opening_is_heard(server, monkeypatch):
    connect, accepted = socket.create_connection, []

    def connect_to_a_quick_server(*arguments, **options):
        near = connect(*arguments, **options)
        accepted.append(server.accept()[0])
        accepted[0].sendall(GREETING)
        select.select([near], [], [], PATIENCE)
        return near

    monkeypatch.setattr(socket, "create_connection", connect_to_a_quick_server)
    rig = Rig(url_of(server))
    rig.line.open()
    with accepted[0] as far:
        far.sendall(b"\xb1\xff\xff\xb2")
    rig.wait_for(LineState.LOST)
    assert rig.keys() == "1\x7f2"


@pytest.mark.parametrize(
    ("greeting", "rest"), [(GREETING, AGREEMENT + b"\xff\xff\xc2"), (b"", b"\xff\xc2")]
)
def test_a_rubout_waits_until_it_is_known_whether_the_server_speaks_telnet(server, greeting, rest):
    rig = Rig(url_of(server), text="A\x7fB")
    rig.line.open()
    with server.accept()[0] as far:
        end = SocketEnd(far)
        rig.step(5)
        assert end.receive(PATIENCE) == b"\xc1"
        if greeting:
            end.send(greeting)
            select.select([rig.line._port], [], [], PATIENCE)
        else:
            rig.clock.now += GREETING_SECONDS
        rig.step()
        end.expect("B")
    rig.line.close()
    assert end.received == b"\xc1" + rest


def test_telnet_commands_may_arrive_in_pieces():
    telnet, stream = TelnetFilter(), GREETING + b"1\xff\xff\xff\xfa\x18\x01\xff\xf0\xff\xf12"
    assert b"".join(telnet.received(bytes([byte])) for byte in stream) == b"1\xff2"


def test_a_greeting_may_follow_a_banner():
    telnet = TelnetFilter()
    assert telnet.received(b"PORT 1\r") + telnet.received(GREETING + b"\xff\xff") == b"PORT 1\r\xff"


@pytest.mark.parametrize("keys", [b"\xb1\xff\xfd", b"\xff\xfd\x8d", b"\xff\xff\xb1"], ids=ascii)
def test_a_teletypes_rubout_and_alt_mode_are_no_greeting(keys):
    telnet = TelnetFilter()
    assert b"".join(telnet.received(bytes([byte])) for byte in keys) == keys


@pytest.mark.parametrize("seed", range(some(5)))
def test_a_short_write_may_split_a_reply_or_a_doubled_byte_without_harm(seed):
    telnet, chance, wire = TelnetFilter(), random.Random(seed), bytearray()

    def write(data):
        taken = data[: chance.randrange(4)]
        wire.extend(taken)
        return len(taken)

    telnet.received(GREETING)
    unsent = text = bytes(chance.choices(b"AB\xff", k=100)) + b"."
    while unsent:
        unsent = unsent[telnet.send(unsent, write) :]
    assert wire == AGREEMENT + text.replace(b"\xff", b"\xff\xff")


def test_an_offer_that_is_repeated_is_answered_only_once():
    telnet, wire = TelnetFilter(), io.BytesIO()
    telnet.received(GREETING * 2)
    telnet.send(b"A", wire.write)
    assert wire.getvalue() == AGREEMENT + b"A"
