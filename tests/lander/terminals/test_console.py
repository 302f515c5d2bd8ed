"""At a real terminal."""

import os
import signal
from contextlib import contextmanager

import pytest

from tests.terminal import FarEnd, running

termios = pytest.importorskip("termios")


@contextmanager
def terminal(*arguments):
    """Also checks that the terminal is left as it was found."""
    master, slave = os.openpty()
    found = termios.tcgetattr(slave)
    with running(*arguments, stdin=slave, stdout=slave, stderr=slave) as process:
        yield FarEnd(master), process
        process.wait(30)
    assert termios.tcgetattr(slave) == found
    os.close(master)
    os.close(slave)


@pytest.fixture(params=["interpreter", "cpu"])
def engine(request):
    if request.param == "cpu":
        request.getfixturevalue("tape")
    return ["--engine", request.param]


def test_backspace_corrects_a_rate_and_ctrl_d_leaves(engine):
    with terminal("play", *engine) as (user, process):
        user.expect("K=:")
        user.send("\x7f17\x1b[A\x7f80\r")
        user.expect("17\b \b80\r\n")
        user.expect("14200.0      K=:")
        user.send("\x04")
    assert process.returncode == 0


def test_backspace_corrects_a_line_and_ctrl_c_stops_a_loop(engine):
    with terminal("focal", *engine) as (user, _):
        user.expect("*")
        user.send('1.1 t "go"!;g 1.3\x7f2\r1.2 g 1.2\rg\r')
        user.expect('1.1 T "GO"!;G 1.3\b \b2\r\n')
        user.expect("\nGO\r\n")
        user.send("\x03")
        user.expect("?01.00 @ 01.")
        user.expect("Stopped by Ctrl-C.\r\n*")
        user.send("m 1.1\rO\x7fX\n")
        user.expect('T "GO\b \bX"!;G 1.2\r\n*')
        user.send("\x04")


def test_play_exits_when_the_program_quits():
    with terminal("play") as (user, process):
        user.expect("K=:")
        user.send("0\r" * 12 + "no\r")
        user.expect("CRATER")
    assert process.returncode == 0


def test_the_terminal_is_restored_after_a_kill():
    with terminal("focal") as (user, process):
        user.expect("*")
        process.send_signal(signal.SIGTERM)
    assert process.returncode == 1
