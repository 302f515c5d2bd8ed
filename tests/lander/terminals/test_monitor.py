"""The copy of the paper and the status line that are shown while a serial line is in use."""

import io
import re
import subprocess
from itertools import count
from types import SimpleNamespace

import pytest
from rich.console import Console

from emulators.focal.interpreter import Interpreter
from emulators.pdp8.tape_format import punch_bin
from lander.focal.hosting import FocalHost
from lander.host.line import LineState
from lander.terminals import monitor
from lander.terminals.serial_line import POLL_SECONDS
from tests.emulators.pdp8.tapes import core
from tests.lander.player import MemoryLine
from tests.terminal import Clock, running

ERASE_A_ROW = "\x1b[2K"


class WatchedLine(MemoryLine):
    """A line with no wire, which has all that the monitor asks of a serial one."""

    title, problem, keeps_up, closed = "COM3 at 9600 baud", None, True, False

    def close(self):
        self.closed = True


class Rig:
    """A monitor of FOCAL's prompt, on a clock that moves only when the monitor rests."""

    def __init__(self, baud=9600):
        self.clock, self.rests = Clock(), []
        self.line = WatchedLine(self.clock, baud)
        self.host = FocalHost(Interpreter(), clock=self.clock)
        self.host.attach(self.line.terminal)
        self.monitor = monitor.Monitor(self.host, self.line)

    def rest(self, seconds):
        self.rests.append(seconds)
        self.clock.now += max(seconds, 1e-4)

    def type(self, keys="", steps=500):
        self.line.sent = keys
        for _ in range(steps):
            self.rest(self.monitor.step())

    def run(self, monkeypatch, keys, ending=KeyboardInterrupt):
        """Run the monitor's own loop, and end it from within a rest once the machine is idle."""

        def sleep(seconds):
            self.rest(seconds)
            if self.host.idle:
                raise ending

        def fail_if_it_never_rests():
            assert next(steps) < 5000

        steps = count()
        monkeypatch.setattr(monitor, "time", SimpleNamespace(sleep=sleep))
        self.line.sent, self.monitor.poll = keys, fail_if_it_never_rests
        self.monitor.run()


@pytest.fixture
def screen(monkeypatch):
    """Make the monitor's output a terminal, and return a file with all that is written to it."""
    console = Console(file=io.StringIO(), force_terminal=True, width=200, _environ={})
    monkeypatch.setattr(monitor, "Console", lambda: console)
    return console.file


def drawings(screen):
    """Return what was drawn each time that the foot of the screen was wiped, with no styles."""
    pieces = screen.getvalue().split(ERASE_A_ROW)
    return [text for piece in pieces if (text := re.sub(r"\x1b\[[?\d]*\w|\r", "", piece))]


def test_each_line_is_copied_once_and_only_when_it_is_finished(capsys):
    rig = Rig()
    rig.type("T 12")
    assert capsys.readouterr().out == ""
    rig.type(",!!,3,!\r")
    assert capsys.readouterr().out == "*T 12,!!,3,!\n=   12.0000\n\n=    3.0000\n"
    rig.type("C\r")
    assert capsys.readouterr().out == "*C\n"


def test_lines_that_are_printed_in_one_step_are_copied_in_order(capsys):
    rig = Rig()
    rig.host.print("ONE\r\nTWO\r\nTHREE\r\nFOUR")
    rig.monitor.step()
    assert capsys.readouterr().out.lstrip("*") == "ONE\nTWO\nTHREE\n"


def test_ctrl_c_closes_the_line_and_copies_the_unfinished_line(monkeypatch, capsys):
    rig = Rig()
    rig.run(monkeypatch, "T 1,!\rT 2")
    assert capsys.readouterr().out.split("\n")[-2] == "*T 2" and rig.line.closed
    assert rig.line.printed == "*T 1,!\r\n=    1.0000\r\n*T 2"


def test_a_fault_closes_the_line_and_is_passed_on(monkeypatch):
    rig = Rig()
    with pytest.raises(OSError, match="full"):
        rig.run(monkeypatch, "", ending=OSError("full"))
    assert rig.line.closed


def test_poll_is_called_after_the_machine_has_run_and_before_the_line_sends():
    rig, seen = Rig(), []
    rig.type()
    rig.line.terminal.type("7")
    rig.monitor.poll = lambda: seen.append(rig.line.terminal.backlog)
    rig.type(steps=2)
    assert (seen, rig.line.printed) == (["7", ""], "*7")


def test_in_a_pipe_each_new_status_is_one_notice(capsys):
    rig = Rig()
    for state in (LineState.CONNECTED, LineState.PAUSED, LineState.LOST, LineState.CONNECTED):
        rig.line.state = state
        rig.type(steps=3)
    assert capsys.readouterr().err.splitlines() == [
        "COM3 at 9600 baud: connected. Ctrl-C exits.",
        "COM3 at 9600 baud: paused by XOFF. Ctrl-C exits.",
        "COM3 at 9600 baud: line lost; waiting for it to come back. Ctrl-C exits.",
        "COM3 at 9600 baud: connected. Ctrl-C exits.",
    ]


def test_a_port_that_will_not_open_says_why_and_its_name_cannot_control_the_terminal(capsys):
    rig = Rig()
    rig.line.state, rig.line.problem = LineState.LOST, "\x1b[2J is busy"
    rig.type(steps=1)
    assert capsys.readouterr().err == (
        f"COM3 at 9600 baud: {LineState.LOST.value} (\\x1b[2J is busy). Ctrl-C exits.\n"
    )


def test_a_screen_is_redrawn_for_a_key_or_a_new_status_and_at_no_other_time(screen):
    rig = Rig()
    with rig.monitor._live:
        rig.type("T")
        assert drawings(screen)[-1] == "*T\nCOM3 at 9600 baud: connected. Ctrl-C exits."
        rig.line.state = LineState.HELD
        rig.type(steps=1)
        drawn = drawings(screen)
        assert drawn[-1] == "*T\nCOM3 at 9600 baud: held up by the terminal. Ctrl-C exits."
        rig.type()
        assert drawings(screen) == drawn
        assert screen.getvalue().count("Ctrl-C") == len(drawn)


def test_a_screen_keeps_the_paper_and_loses_the_status_on_leaving(screen, monkeypatch):
    Rig().run(monkeypatch, "T 2")
    assert "connected" in drawings(screen)[-2] and drawings(screen)[-1] == "*T 2\n"


def test_the_cursor_is_not_hidden_from_a_shell_that_stops_the_job(screen, monkeypatch):
    Rig().run(monkeypatch, "T 2")
    before_the_status = screen.getvalue().partition("connected")[0]
    assert before_the_status.rfind("\x1b[?25h") > before_the_status.rfind("\x1b[?25l")


def test_the_monitor_rests_until_the_next_character_is_due_and_no_longer_than_one_poll():
    fast, slow = Rig(), Rig(baud=110)
    for rig in (fast, slow):
        rig.type('1.1 T "X";G 1.1\rG\r', steps=1000)
        assert "XXX" in rig.line.printed
    assert max(fast.rests[-100:]) <= 10 / 9600 + 1e-9
    assert max(slow.rests) == POLL_SECONDS


def test_the_monitor_does_not_rest_while_the_machine_computes():
    rig = Rig()
    rig.type("1.1 G 1.1\rG\r", steps=30)
    assert rig.rests[-5:] == [0] * 5


@pytest.mark.parametrize(("keys", "keeps_up"), [("", True), ("1.1 G 1.1\rG\r", False)])
def test_the_monitor_rests_for_a_whole_poll_if_it_waits_for_a_key_or_for_the_port(keys, keeps_up):
    rig = Rig()
    rig.line.keeps_up = keeps_up
    rig.type(keys, steps=30)
    assert rig.rests[-5:] == [POLL_SECONDS] * 5


def test_a_bare_pdp8_talks_to_the_port_and_its_run_ends_at_a_halt(adapter, tmp_path):
    (tmp_path / "a.bin").write_bytes(punch_bin(core({0o200: "6031 5200 6036 6046 6041 5204 7402"})))
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    arguments = ("pdp8", tmp_path / "a.bin", "--port", adapter.path, "--terminal", "asr33")
    with running(*arguments, **streams) as process:
        assert b"110 baud: connected" in process.stderr.readline()
        adapter.send("q")
        adapter.expect("Q")
        assert b"Halted at 0206" in process.communicate(timeout=30)[1]
    assert (adapter.received, process.returncode) == (b"\xd1", 0)
