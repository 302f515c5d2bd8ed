"""No signal cuts a save short, and a typed program outlives every way out."""

import os
import queue
import signal
import subprocess
import sys
from contextlib import nullcontext

import pytest
from click.testing import CliRunner

from emulators.focal.interpreter import Interpreter
from lander.cli import main
from lander.cli.leaving import on_leaving, signals_as_exits, uninterrupted
from lander.focal.hosting import FocalHost
from lander.host.terminal import Terminal
from lander.terminals import console, standard_input
from tests.emulators.pdp8.tapes import ECHO
from tests.terminal import PATIENCE, Clock, FarEnd, at_a_terminal, running

pytest.importorskip("termios")

STOPS = [signal.SIGTERM, signal.SIGHUP]
SIGNALS = [*STOPS, signal.SIGINT]
HEADER = "C-FOCAL,1969\n\n"


@pytest.fixture(autouse=True)
def usual_handlers():
    """Leaving ignores signals for good, which pytest's own process must not go on doing."""
    found = {number: signal.signal(number, signal.SIG_DFL) for number in SIGNALS}
    signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    for number, handler in found.items():
        signal.signal(number, handler)


def kept(home):
    return [path.read_text() for path in sorted(home.glob("programs/*"))]


@pytest.fixture
def window():
    """Give the streams of a terminal, and its far end, for a process that may be killed."""
    master, slave = os.openpty()
    yield dict.fromkeys(["stdin", "stdout", "stderr"], slave), FarEnd(master)
    os.close(master)
    os.close(slave)


@pytest.mark.parametrize("first", STOPS)
def test_the_first_signal_is_a_clean_stop_and_the_rest_are_ignored(first):
    with pytest.raises(SystemExit) as stop, signals_as_exits():
        try:
            signal.raise_signal(first)
        finally:
            for later in SIGNALS:
                signal.raise_signal(later)
    assert (stop.value.code, stop.value.__context__) == (0, None)
    assert {signal.getsignal(number) for number in SIGNALS} == {signal.SIG_IGN}


@pytest.mark.parametrize("number", SIGNALS)
def test_a_signal_waits_for_the_end_of_an_uninterrupted_block(number):
    steps = []
    ending = SystemExit if number in STOPS else KeyboardInterrupt
    with pytest.raises(ending), signals_as_exits():
        with uninterrupted():
            signal.raise_signal(number)
            steps.append("inside")
        steps.append("after")
    assert steps == ["inside"]


def test_a_signal_does_not_hide_a_failure_to_save():
    def save():
        signal.raise_signal(signal.SIGTERM)
        raise OSError("the disk is full")

    with pytest.raises(OSError, match="full"), signals_as_exits(), on_leaving(save):
        pass


def test_nohup_is_respected_and_the_handlers_are_put_back():
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    found = list(map(signal.getsignal, SIGNALS))
    with signals_as_exits(), uninterrupted():
        signal.raise_signal(signal.SIGHUP)
    assert list(map(signal.getsignal, SIGNALS)) == found


SIGNALS_AT_EACH_WRITE = """
import os, signal
from lander.cli import run

def fsync(descriptor):
    for number in (signal.SIGHUP, signal.SIGINT, signal.SIGTERM):
        signal.raise_signal(number)

os.fsync = fsync
run()
"""


@pytest.mark.parametrize("way", ["end of input", signal.SIGHUP])
def test_signals_in_the_middle_of_the_last_save(tmp_path, way):
    (path := tmp_path / "mine.fc").write_text("old")
    command = [sys.executable, "-c", SIGNALS_AT_EACH_WRITE, "focal", "--save", path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        os.write(process.stdin.fileno(), b"1.1 T 5\n")
        FarEnd(process.stdout.fileno()).expect("T 5\n*")
        process.stdin.close() if isinstance(way, str) else process.send_signal(way)
        assert process.wait(PATIENCE) == 0
    assert [file.read_text() for file in sorted(tmp_path.iterdir())] == [
        f"{HEADER}01.10 T 5\n",
        "old",
    ]


SIGNAL_AFTER_EACH_KEEP = """
import signal
from lander.cli import run
from lander.storage.disk import Disk

def keep(*arguments, real=Disk.keep, **options):
    name = real(*arguments, **options)
    signal.raise_signal(signal.SIGHUP)
    return name

Disk.keep = keep
run()
"""


def test_a_signal_as_a_typed_line_is_kept_leaves_one_whole_file(window, home):
    streams, user = window
    with subprocess.Popen(
        [sys.executable, "-c", SIGNAL_AFTER_EACH_KEEP, "focal"], **streams
    ) as run:
        user.expect("\n*")
        user.send("1.1 T 5\r")
        user.expect("kept as")
    assert (run.returncode, kept(home)) == (0, [f"{HEADER}01.10 T 5\n"])


def test_sigterm_ends_a_program_whose_output_nobody_reads(window, tmp_path):
    import termios

    streams, user = window
    (tmp_path / "a.fc").write_text('1.1 T "X";G 1.1')
    with running("focal", tmp_path / "a.fc", **streams | {"stdin": subprocess.DEVNULL}) as process:
        user.expect("XX")
        termios.tcflow(streams["stdout"], termios.TCOOFF)
        process.terminate()
        assert process.wait(PATIENCE) == 0


@pytest.mark.parametrize(("keys", "last_seen"), [("", "1.1\r\n*"), ("G\r", "G\r"), ("G\rT", "G\r")])
def test_even_sigkill_loses_no_line_that_was_entered(window, engine_option, home, keys, last_seen):
    streams, user = window
    with running("focal", *engine_option, **streams):
        user.expect("\n*")
        user.send(f"1.2 Q\r1.1 G 1.1\r{keys}")
        user.expect(last_seen)
    assert kept(home) == [f"{HEADER}01.10 G 1.1\n01.20 Q\n"]


def test_nor_on_a_serial_line(adapter, home):
    quiet = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.DEVNULL)
    with running("play", "--port", adapter.path, "--baud", 115200, **quiet):
        adapter.expect("K=:")
        adapter.send("\x031.45 S H=60\r")
        adapter.expect("H=60\r\n*")
    [text] = kept(home)
    assert "01.45 S H=60" in text and "C The briefing" in text


def test_save_opens_its_file_at_a_terminal_and_leaves_nothing_else(home, tmp_path):
    path = tmp_path / "mine.fc"
    path.write_text('c Mine.\n1.1 t "hello"\n')
    with at_a_terminal("focal", "--save", path) as (user, _):
        user.expect(f"Opened {path}")
        user.expect("*")
        user.send("\x04")
    assert (path.read_text(), list(tmp_path.iterdir())) == ('c Mine.\n1.1 t "hello"\n', [path])
    assert "hello" not in user.text
    with at_a_terminal("focal", "--save", path) as (user, _):
        user.expect("\n*")
        user.send("1.2 Q\r")
        user.expect("Q\r\n*")
        assert len(kept(home)) == 1
        user.send("\x04")
    assert path.read_text() == 'C-FOCAL,1969\nc Mine.\n\n01.10 T "hello"\n01.20 Q\n'
    assert kept(home) == []


def test_save_names_the_newer_work_of_a_run_that_was_killed(home, tmp_path):
    (path := tmp_path / "mine.fc").write_text("1.1 Q\n")
    os.utime(path, (0, 0))
    (home / "programs").mkdir(parents=True)
    (home / "programs" / "unsaved-1.fc").write_text("1.1 Q\n1.2 Q\n")
    with at_a_terminal("focal", "--save", path) as (user, _):
        user.expect("was never saved, is kept as")
        user.expect("unsaved-1.fc")
        user.expect("*")
        user.send("\x04")


def test_save_at_a_terminal_refuses_a_file_that_is_no_program(tmp_path):
    (path := tmp_path / "notes").write_text("1.1 Q\nMilk and eggs")
    with at_a_terminal("focal", "--save", path) as (user, process):
        user.expect("line 2")
    assert (process.returncode, path.read_text()) == (1, "1.1 Q\nMilk and eggs")


@pytest.fixture
def keys(monkeypatch):
    """Stand in for a Windows console, where Ctrl-C is a key like any other."""
    typed = queue.Queue()
    monkeypatch.setattr(standard_input, "is_terminal", lambda: True)
    monkeypatch.setattr(standard_input, "keystrokes", lambda: typed)
    monkeypatch.setattr(standard_input, "unbuffered", lambda *_: nullcontext())
    return typed


def test_ctrl_c_as_a_key_ends_a_bare_pdp8(keys, tmp_path):
    (tmp_path / "echo").write_bytes(ECHO)
    keys.put("\x03")
    keys.put("\x04")
    done = CliRunner().invoke(main, ["pdp8", str(tmp_path / "echo")])
    assert (done.stderr.strip(), keys.get_nowait()) == ("Aborted!", "\x04")


def test_a_long_paste_goes_in_whole_before_ctrl_d_leaves(keys, monkeypatch, capfd):
    clock, host = Clock(), FocalHost(Interpreter())
    streams = console.StandardStreams(host, host.attach(Terminal()))
    monkeypatch.setattr(console.time, "monotonic", clock)
    streams.poll = lambda: setattr(clock, "now", clock.now + 0.1)
    keys.put("".join(f"1.{step:02} T 12345678\r" for step in range(1, 100)) + "\x04")
    assert streams.run()
    assert len(host.machine.program()) == 99


def test_a_byte_that_is_not_utf_8_does_not_end_the_full_screen(home):
    with at_a_terminal("--program", "bundled") as (user, process):
        user.expect("New here")
        user.send(b"\x9b15~170\r")
        user.expect("14300")
        user.send("\x04")
    assert process.returncode == 0
    assert (home / "flights" / "unfinished-1.txt").read_text().startswith("#v=1&rates=170")
