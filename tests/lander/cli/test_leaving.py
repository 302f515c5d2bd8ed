"""No signal cuts a save short, and a typed program outlives every way out."""

import os
import queue
import re
import signal
import subprocess
import sys
from contextlib import closing, contextmanager, nullcontext

import pytest
from click.testing import CliRunner

from emulators.focal.interpreter import Interpreter
from lander import LanderError
from lander.cli import main
from lander.cli.leaving import on_leaving, signals_as_exits, uninterrupted
from lander.controllers.game import UNFINISHED
from lander.focal.hosting import FocalHost
from lander.host.terminal import Terminal
from lander.lunar.game.entry import open_logbook
from lander.storage.disk import DataFolder
from lander.terminals import console, standard_input, terminal_mode
from tests import needs
from tests.emulators.pdp8.tapes import ECHO
from tests.lander.player import Player
from tests.terminal import PATIENCE, Clock, FarEnd, PipeEnd, at_a_terminal, open_terminal, running

if os.name == "posix":
    import termios

STOPS = [signal.SIGTERM, signal.SIGBREAK if sys.platform == "win32" else signal.SIGHUP]
SIGNALS = [*STOPS, signal.SIGINT]
DOWN = "\x1b[B"
HEADER = "C-FOCAL,1969\n\n"


@pytest.fixture(autouse=True)
def usual_handlers():
    """Put the signals' handlers back after a test, since leaving ignores signals for good."""
    found = {number: signal.signal(number, signal.SIG_DFL) for number in SIGNALS}
    signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    for number, handler in found.items():
        signal.signal(number, handler)


def kept(home):
    return [path.read_text("utf-8") for path in sorted(home.glob("programs/*"))]


@pytest.fixture
def window():
    """Give the streams of a terminal, and its far end, for a process that may be killed."""
    master, slave = open_terminal()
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


def test_a_signal_just_after_a_failure_to_save_does_not_hide_it():
    with pytest.raises(LanderError, match="full"), signals_as_exits():
        try:
            raise LanderError("the disk is full")
        finally:
            signal.raise_signal(signal.SIGTERM)


@needs.posix_signals
def test_nohup_is_respected_and_the_handlers_are_put_back():
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    found = list(map(signal.getsignal, SIGNALS))
    with signals_as_exits(), uninterrupted():
        signal.raise_signal(signal.SIGHUP)
    assert list(map(signal.getsignal, SIGNALS)) == found


SIGNALS_AT_EACH_WRITE = f"""
import os, signal
from lander.cli import run

def fsync(descriptor):
    for number in {list(map(int, SIGNALS))}:
        signal.raise_signal(number)

os.fsync = fsync
run()
"""


@pytest.mark.parametrize("way", ["end of input", pytest.param("SIGHUP", marks=needs.posix_signals)])
def test_signals_in_the_middle_of_the_last_save_do_not_cut_it_short(tmp_path, way):
    (path := tmp_path / "mine.fc").write_text("old", "utf-8")
    command = [sys.executable, "-c", SIGNALS_AT_EACH_WRITE, "focal", "--save", path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        os.write(process.stdin.fileno(), b"1.1 T 5\n")
        PipeEnd(process.stdout.fileno()).expect(f"T 5{os.linesep}*")
        process.stdin.close() if way == "end of input" else process.send_signal(signal.SIGHUP)
        assert process.wait(PATIENCE) == 0
    assert [file.read_text("utf-8") for file in sorted(tmp_path.iterdir())] == [
        f"{HEADER}01.10 T 5\n",
        "old",
    ]


SIGNAL_AFTER_EACH_KEEP = """
import signal
from lander.cli import run
from lander.storage.disk import DataFolder

def then_hang_up(real):
    def method(*arguments):
        result = real(*arguments)
        signal.raise_signal(signal.SIGHUP)
        return result

    return method

DataFolder.new_name = then_hang_up(DataFolder.new_name)
DataFolder.write = then_hang_up(DataFolder.write)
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
    streams, user = window
    (tmp_path / "a.fc").write_text('1.1 T "X";G 1.1', "utf-8")
    with running("focal", tmp_path / "a.fc", **streams | {"stdin": subprocess.DEVNULL}) as process:
        user.expect("XX")
        termios.tcflow(streams["stdout"], termios.TCOOFF)
        process.terminate()
        assert process.wait(PATIENCE) == 0


@pytest.mark.parametrize(("keys", "last_seen"), [("", "1.1\r\n*"), ("G\r", "G\r"), ("G\rT", "G\r")])
def test_even_sigkill_loses_no_line_that_was_entered(window, runtime_option, home, keys, last_seen):
    streams, user = window
    with running("focal", *runtime_option, **streams):
        user.expect("\n*")
        user.send(f"1.2 Q\r1.1 G 1.1\r{keys}")
        user.expect(last_seen)
    assert kept(home) == [f"{HEADER}01.10 G 1.1\n01.20 Q\n"]


def test_sigkill_loses_no_line_that_was_entered_on_a_serial_line(adapter, home):
    quiet = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.DEVNULL)
    with running("play", "--port", adapter.path, "--baud", 115200, **quiet):
        adapter.expect("K=:")
        adapter.send("\x031.45 S H=60\r")
        adapter.expect("H=60\r\n*")
    [text] = kept(home)
    assert "01.45 S H=60" in text and "C The briefing" in text


def test_the_save_option_reopens_its_file_at_a_terminal_and_leaves_no_other_file(home, tmp_path):
    path = tmp_path / "mine.fc"
    path.write_text('c Mine.\n1.1 t "hello"\n', "utf-8")
    with at_a_terminal("focal", "--save", path) as (user, _):
        user.expect(f"Opened {path}")
        user.expect("*")
        user.send("\x04")
    assert (path.read_text("utf-8"), list(tmp_path.iterdir())) == (
        'c Mine.\n1.1 t "hello"\n',
        [path],
    )
    assert "hello" not in user.text
    with at_a_terminal("focal", "--save", path) as (user, _):
        user.expect("\n*")
        user.send("1.2 Q\r")
        user.expect("Q\r\n*")
        assert len(kept(home)) == 1
        user.send("\x04")
    assert path.read_text("utf-8") == 'C-FOCAL,1969\nc Mine.\n\n01.10 T "hello"\n01.20 Q\n'
    assert kept(home) == []


def test_save_names_the_newer_work_of_a_run_that_was_killed(home, tmp_path):
    (path := tmp_path / "mine.fc").write_text("1.1 Q\n", "utf-8")
    os.utime(path, (0, 0))
    (home / "programs").mkdir(parents=True)
    (home / "programs" / "unsaved-1.fc").write_text("1.1 Q\n1.2 Q\n", "utf-8")
    with at_a_terminal("focal", "--save", path) as (user, _):
        user.expect("was never saved, is kept as")
        user.expect("unsaved-1.fc")
        user.expect("*")
        user.send("\x04")


def test_save_at_a_terminal_refuses_a_file_that_is_no_program(tmp_path):
    (path := tmp_path / "notes").write_text("1.1 Q\nMilk and eggs", "utf-8")
    with at_a_terminal("focal", "--save", path) as (user, process):
        user.expect("line 2")
    assert (process.returncode, path.read_text("utf-8")) == (1, "1.1 Q\nMilk and eggs")


@pytest.fixture
def keys(monkeypatch):
    """Stand in for a Windows console, where Ctrl-C is a key like any other."""
    typed = queue.Queue()
    monkeypatch.setattr(standard_input, "is_terminal", lambda: True)
    monkeypatch.setattr(standard_input, "keystrokes", lambda raw: typed)
    monkeypatch.setattr(terminal_mode, "unbuffered", lambda *_: nullcontext())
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


def test_a_byte_that_is_not_utf_8_does_not_end_the_terminal_app(home):
    with at_a_terminal("--program", "bundled") as (user, process):
        user.expect("New here")
        user.send(b"\x9b15~170\r")
        user.expect("14300")
        user.send("\x04")
    assert process.returncode == 0
    assert [entry.turns for entry in open_logbook(DataFolder()).entries.values()] == [("170",)]


WARNING = "Your work is not being kept"


class Window(FarEnd):
    """The far end of a terminal, which can be closed on whatever is running in it."""

    def close(self):
        if self.descriptor is not None:
            os.close(self.descriptor)
        self.descriptor = None


@contextmanager
def with_no_room(*arguments, start=("-m", "lander")):
    """Run the command after `ulimit -f 0`: it can make a file, but not write a byte to one."""
    master, slave = open_terminal()
    command = ["sh", "-c", 'ulimit -f 0 && exec "$@"', "sh", sys.executable, "-B", *start]
    streams = dict.fromkeys(["stdin", "stdout", "stderr"], slave)
    with (
        closing(Window(master)) as user,
        subprocess.Popen([*command, *arguments], **streams) as run,
    ):
        try:
            yield user, run
        finally:
            run.kill()
            os.close(slave)


def type_at_the_prompt(user):
    user.expect("\n*")
    user.send("1.45 S H=60\r")


def type_in_the_terminal_app(user):
    user.expect("K=:")
    assert WARNING not in user.text
    user.send("\x031.45 S H=60\r")


@pytest.mark.parametrize("way", ["Ctrl-D", "closing", "closing and SIGHUP"])
@pytest.mark.parametrize(
    ("arguments", "type_a_line"),
    [(["focal"], type_at_the_prompt), ([], type_in_the_terminal_app)],
    ids=["focal", "terminal app"],
)
def test_a_full_disk_is_warned_of_at_once_and_fails_the_run(home, arguments, type_a_line, way):
    with with_no_room(*arguments) as (user, process):
        type_a_line(user)
        user.expect(f"{WARNING}: cannot write")
        assert process.poll() is None
        if way == "Ctrl-D":
            user.send("\x04")
            for words in (
                "work is not kept",
                "File too large",
                "This was your program",
                "01.45 S H=60",
            ):
                user.expect(words)
        else:
            user.close()
        if "SIGHUP" in way:
            process.send_signal(signal.SIGHUP)
        status = process.wait(PATIENCE)
    # A SIGHUP that comes when all has been said finds the default handler again.
    assert status == 1 or ("SIGHUP" in way and status == -signal.SIGHUP)
    assert "kept as" not in user.text and "Traceback" not in user.text
    assert not list(home.glob("*/*"))


ENDED_BY_FORCE = """
import threading
from lander.cli import run
from lander.tui.app import LanderApp

LanderApp.exit = lambda app: threading.Event().wait()
run()
"""


def test_a_full_disk_fails_the_run_even_if_the_apps_terminal_has_gone():
    with with_no_room(start=("-c", ENDED_BY_FORCE)) as (user, process):
        type_in_the_terminal_app(user)
        user.expect(WARNING)
        user.close()
        assert process.wait(PATIENCE) == 1


def test_play_warns_on_its_paper_of_a_flight_that_is_not_kept():
    with with_no_room("play") as (user, process):
        user.expect("K=:")
        user.send("0\r")
        user.expect(WARNING)
        user.send("0\r\x04")
        user.expect("work is not kept")
        assert process.wait(PATIENCE) == 1
    assert user.text.count(WARNING) == 1 and "in the logbook" not in user.text


def test_a_pdp8_that_could_not_be_kept_is_not_reported_as_kept(tmp_path):
    (tape := tmp_path / "echo.bin").write_bytes(ECHO)
    with with_no_room("pdp8", tape, "--panel") as (user, process):
        user.expect(WARNING)
        user.send("\x11")
        user.expect("work is not kept")
        assert process.wait(PATIENCE) == 1
    assert "keeps its core" not in user.text


def test_a_save_that_fails_too_is_named_with_the_program(tmp_path):
    (path := tmp_path / "mine.fc").write_text("1.1 Q\n", "utf-8")
    with with_no_room("focal", "--save", path) as (user, process):
        type_at_the_prompt(user)
        user.expect(WARNING)
        user.send("\x04")
        user.expect(f"cannot write {path}")
        user.expect("01.10 Q\r\n01.45 S H=60")
        assert process.wait(PATIENCE) == 1
    assert [file.read_text("utf-8") for file in tmp_path.glob("*mine*")] == ["1.1 Q\n"]


def test_a_program_that_is_saved_needs_no_data_folder(home, tmp_path):
    home.write_text("not a folder", "utf-8")
    with at_a_terminal("focal", "--save", path := tmp_path / "mine.fc") as (user, process):
        type_at_the_prompt(user)
        user.expect(WARNING)
        user.send("\x04")
    assert (process.returncode, path.read_text("utf-8")) == (0, f"{HEADER}01.45 S H=60\n")


def test_play_writes_its_flight_to_the_logbook():
    with at_a_terminal("play") as (user, process):
        user.expect("K=:")
        user.send("0\r170\r")
        user.expect("14300")
        user.send("\x04")
        user.expect(UNFINISHED)
    [entry] = open_logbook(DataFolder()).entries.values()
    assert (process.returncode, entry.turns) == (0, ("0", "170"))


def on_the_screen(user):
    """All that has been drawn, without the colours that part one letter from the next."""
    return re.sub(r"\x1b\[[\d;]*m", "", user.text)


def test_the_next_run_has_the_best_landing_and_the_choices_but_not_the_options():
    best, hidden = "Best: 3.88 MPH", "instruments alone"
    options = {"bug fixed": "--physics=fixed", "of fuel": "--fuel=17000", "SI units": "--units=si"}

    def run(*arguments):
        with at_a_terminal(*arguments) as (user, process):
            user.expect("K=:")
            user.send("\x04")
        assert process.returncode == 0
        return {words for words in (best, hidden, *options) if words in on_the_screen(user)}

    assert run() == set()
    with at_a_terminal() as (user, _):
        user.expect("K=:")
        user.send("\x0f")
        user.expect("Choose how much help")
        items = [item for group in Player().app.snapshot().menu for item in group.items]
        user.send(DOWN * [item.label for item in items].index("Choose how much help...") + "\r")
        user.expect("by the paper alone")
        user.send(DOWN + "\r")
        user.expect("come down")
        user.send("0\r" * 7 + "164.3152\r" + "200\r" * 7)
        user.expect("FLY AGAIN")
        user.send("\x04")
    assert run(*options.values()) == {hidden, *options}
    assert run() == {best, hidden}
