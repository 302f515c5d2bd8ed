"""Opening a port, closing it, and doing without it."""

from types import SimpleNamespace

import pytest

from lander import LanderError
from lander.host.line import LineState
from lander.host.profiles import Profile
from lander.terminals import adapters, serial_line
from lander.terminals.serial_line import HELD_SECONDS, RETRY_SECONDS, SerialLine
from tests.terminal import Clock


class QuietPort:
    """A port on which nothing arrives."""

    is_open = False

    def open(self):
        self.is_open = True

    def close(self):
        self.is_open = False

    def read(self, size):
        return b""


@pytest.fixture
def port(monkeypatch):
    """Return a quiet port, which is opened whatever name is asked for."""
    port = QuietPort()
    monkeypatch.setattr(adapters.serial, "serial_for_url", lambda url, do_not_open: port)
    monkeypatch.setattr(adapters, "comports", list)
    return port


@pytest.fixture
def unplugged(monkeypatch):
    """Return a line whose port never opens, and a list of the times at which it was tried."""
    clock, tries = Clock(), []

    def fail(name, profile):
        tries.append(clock.now)
        raise LanderError("COM3 does not exist")

    monkeypatch.setattr(serial_line, "open_port", fail)
    line = SerialLine("COM3", Profile(), clock=clock)
    return SimpleNamespace(line=line, clock=clock, tries=tries)


def test_a_lost_port_is_tried_again_only_now_and_then(unplugged):
    for _ in range(9):
        unplugged.line.step()
        unplugged.clock.now += RETRY_SECONDS / 4
    assert unplugged.tries == [0, RETRY_SECONDS, 2 * RETRY_SECONDS]


@pytest.mark.parametrize("pauses_machine_when_lost", [True, False])
def test_a_lost_line_holds_the_machine_up_only_if_it_is_waited_for(
    unplugged, pauses_machine_when_lost
):
    line = unplugged.line
    line.pauses_machine_when_lost = pauses_machine_when_lost
    line.terminal.print("X" * 100)
    line.step()
    assert line.terminal.full is pauses_machine_when_lost


def test_a_line_with_nothing_to_send_is_not_held_up(port):
    line = SerialLine("COM3", Profile(), clock=(clock := Clock()))
    line.open()
    clock.now += 10 * HELD_SECONDS
    line.step()
    assert line.state is LineState.CONNECTED


def test_closing_a_line_frees_its_port(port):
    line = SerialLine("COM3", Profile(), clock=Clock())
    line.open()
    assert port.is_open
    line.close()
    assert not port.is_open


def test_a_port_that_settles_for_another_speed_is_not_left_open(port, monkeypatch):
    monkeypatch.setattr(adapters, "_runs_at", lambda port, baud: False)
    with pytest.raises(LanderError, match="refuses 110 baud"):
        adapters.open_port("COM3", Profile(110))
    assert not port.is_open


def test_a_kind_of_port_that_does_not_exist_is_refused_before_any_waiting():
    with pytest.raises(LanderError, match="cannot open pigeon://loft"):
        adapters.check_name("pigeon://loft", Profile())


def test_a_server_with_no_number_is_refused_and_not_opened(port):
    with pytest.raises(LanderError, match="needs a host and a port"):
        adapters.open_port("rfc2217://127.0.0.1", Profile())
    assert not port.is_open


@pytest.mark.parametrize(
    ("name", "chip", "baud"),
    [("COM4", 0x6001, 110), ("COM3", 0x6014, 4_000_000)],
    ids=["on another port", "a faster chip"],
)
def test_the_limits_of_one_ftdi_chip_do_not_bind_other_adapters(
    port, monkeypatch, name, chip, baud
):
    ftdi = SimpleNamespace(device=name, vid=0x0403, pid=chip)
    monkeypatch.setattr(adapters, "comports", lambda: [ftdi])
    adapters.open_port("COM3", Profile(baud))
    assert (port.is_open, port.baudrate) == (True, baud)
