"""The commands as processes, on a pseudo-terminal that is as people have theirs."""

import os
import re
import signal
import time

import pytest

from tests.terminal import at_a_terminal

if os.name == "posix":
    import termios

ENTERS, LEAVES = "\x1b[?1049h", "\x1b[?1049l"  # These switch to the app's own screen, and back.
MOVE = re.compile(r"\x1b\[(\d+);(\d+)H")
LAID_OUT = ["--help", "compare", "sweep --points 5"]


def printed_by(command):
    with at_a_terminal(*command.split()) as (user, process):
        pass
    return user.received.decode("utf-8"), process.returncode


def set_size(monkeypatch, columns, lines):
    monkeypatch.setenv("COLUMNS", str(columns))
    monkeypatch.setenv("LINES", str(lines))


def test_the_app_has_the_terminals_own_size_at_the_start_and_after_a_resize(monkeypatch):
    set_size(monkeypatch, 150, 45)
    with at_a_terminal() as (user, process):
        user.expect("K=:")
        assert max(int(row) for row, _ in MOVE.findall(user.text)) <= 24
        termios.tcsetwinsize(user.descriptor, (30, 100))
        process.send_signal(signal.SIGWINCH)
        user.expect("\x1b[26;")
        user.send("\x04")
    assert max(int(row) for row, _ in MOVE.findall(user.text)) <= 30


@pytest.mark.parametrize("command", LAID_OUT)
def test_a_stale_size_changes_nothing_that_a_command_prints(command, monkeypatch):
    usual = printed_by(command)
    set_size(monkeypatch, 60, 45)
    assert printed_by(command) == usual and usual[1] == 0


def test_through_a_pipe_columns_still_counts(lander):
    *lines, _link = lander("compare", COLUMNS="60").stdout.splitlines()  # A link is never broken.
    # On Windows, Rich keeps clear of the last column, where an old console would wrap.
    assert max(map(len, lines)) == (59 if os.name == "nt" else 60)


@pytest.mark.parametrize("term", ["dumb", None, "vt52"])
def test_a_terminal_that_cannot_be_drawn_on_gets_no_escapes_and_is_told_of_play(term, monkeypatch):
    monkeypatch.setenv("TERM", term) if term else monkeypatch.delenv("TERM")
    said, status = printed_by("")
    assert (status, len(said.splitlines())) == (1, 1) and "`lander play`" in said
    results, status = printed_by("compare")
    assert status == 0 and "\x1b" not in said + results


def test_a_terminal_that_this_system_has_not_heard_of_is_drawn_on(monkeypatch):
    monkeypatch.setenv("TERM", "xterm-of-next-year")
    with at_a_terminal() as (user, _):
        user.expect("K=:")
        user.send("\x04")


@pytest.mark.parametrize("stop", ["SIGTSTP", "SIGSTOP"])
def test_a_stopped_app_comes_back_drawn_and_working(stop):
    with at_a_terminal() as (user, process):
        user.expect("K=:")
        while user.receive(1):  # A frame that was still to come would pass for a redrawing.
            pass
        process.send_signal(signal.Signals[stop])
        if stop == "SIGTSTP":
            user.expect(LEAVES)
        while not os.waitpid(process.pid, os.WUNTRACED | os.WNOHANG)[0]:
            user.receive(0.05)
        if stop == "SIGTSTP":
            assert termios.tcgetattr(user.descriptor)[3] & termios.ECHO
        process.send_signal(signal.SIGCONT)
        user.expect(ENTERS)
        user.expect("LANDER")
        user.expect("K=:")
        user.send("0\r")
        user.expect("3636.00")
        user.send("\x04")
    assert process.returncode == 0 and user.text.count(ENTERS) == user.text.count(LEAVES)


def test_a_function_key_and_a_letter_come_whole_over_a_slow_link():
    with at_a_terminal() as (user, _):
        user.expect("K=:")
        for piece in (b"\x1b[1", b"5~"):  # This is F5, which fixes the bug.
            user.send(piece)
            time.sleep(0.25)
        user.expect("(F5)")
        for byte in "é".encode():
            user.send(bytes([byte]))
            time.sleep(0.25)
        user.expect("U+00E9")
        user.send("\x04")


def test_a_dumb_terminal_is_told_how_a_serial_line_stands(adapter, monkeypatch):
    monkeypatch.setenv("TERM", "dumb")
    with at_a_terminal("play", "--port", adapter.path) as (user, process):
        user.expect("Ctrl-C exits")
        process.send_signal(signal.SIGINT)
    assert "\x1b" not in user.text
