import re
from pathlib import Path

import pytest

from emulators.focal.interpreter import Interpreter
from emulators.machine import converse
from lander.focal.hosting import FocalHost
from lander.host.escapes import EscapeDecoder
from lander.host.pacing import LinePace
from lander.host.terminal import Terminal
from lander.terminals.profiles import PROFILES
from lander.terminals.standard_input import is_windows_console, windows_keys
from tests.terminal import Clock


def settle(host):
    """What each terminal prints, until all is quiet."""
    papers = [""] * len(host.terminals)
    while not host.idle:
        host.advance()
        papers = [paper + t.take() for paper, t in zip(papers, host.terminals, strict=True)]
    return papers


def test_the_host_in_the_manual_runs(capsys):
    manual = (Path(__file__).parents[3] / "docs" / "architecture.md").read_text("utf-8")
    exec(re.search(r"```python\n(.*?)```", manual, re.S)[1], {})
    assert capsys.readouterr().out == "*TYPE FSQT(2),!\r\n=    1.4142\r\n*"


def test_each_terminal_has_its_own_echo_and_fill_and_any_may_type():
    host = FocalHost(Interpreter())
    screen = host.attach(Terminal())
    teletype = host.attach(Terminal(erases=False, local_echo=True, encode=PROFILES["asr33"].encode))
    screen.type("a x\r17\b")
    assert settle(host) == ["*A X\r\n:17\b \b", "*A X\r\0\0\n\0:17_1"]
    teletype.type("8\r")
    assert (settle(host), host.machine.variable("X")) == (["8\r\n*", "\n\0*"], 18)


def test_the_slowest_terminal_sets_the_pace_unless_it_is_away():
    host, clock = FocalHost(Interpreter()), Clock()
    screen, slow = host.attach(Terminal()), host.attach(Terminal(pace=LinePace(0.1, clock=clock)))
    screen.type('F I=1,3000;T "X"\r')
    shown = printed = ""
    for _ in range(100):
        host.advance()
        shown, printed, clock.now = shown + screen.take(), printed + slow.take(), clock.now + 0.1
    assert len(printed) in (100, 101) and len(shown) < len(printed) + 40
    slow.away = True
    while not host.idle:
        host.advance()
        shown += screen.take()
    assert shown.count("X") == 3001 and len(slow.backlog) <= 700


def test_a_machine_can_be_replaced_under_its_terminals():
    host, other = FocalHost(Interpreter()), Interpreter()
    terminal = host.attach(Terminal())
    terminal.type("S A=1\r")
    settle(host)
    converse(other, "S A=2\r")
    host.replace(other, ["S A=A*3"])
    terminal.type("T A\r")
    assert settle(host) == ["*T A\r\n=    6.0000*"]


@pytest.mark.parametrize(
    "special",
    [
        *(
            f"\x1b{rest}"
            for rest in ("A", "D", "P", "[A", "OD", "OP", "O2P", "[15~", "[1;5C", "[[A")
        ),
        *(f"\x1b{rest}" for rest in ("[3~", "[2$", "[11^", "x", "5", "\x1b[D", "[57400;5u", "[I")),
        "\x1b[M 12",
        "\x1b[<0;12;7M",
        "\t",
        "\xe9",
        "\x07",
    ],
    ids=ascii,
)
def test_no_special_key_changes_a_burn(special):
    host = FocalHost(Interpreter())
    terminal = host.attach(Terminal())
    for key in f"A K\r1{special}0\r":
        terminal.type(key)
    settle(host)
    assert host.machine.variable("K") == 10


@pytest.mark.parametrize(
    "keys",
    [
        "\x1bOq\x1bOp\x1bOn\x1bOu\x1bOM",
        "\x1b?q\x1b?p\x1b?n\x1b?u\x1b?M",
        "\x1b[57400u\x1b[57399;129u\x1b[57409u\x1b[57404;1;53u\x1b[57414u",
    ],
    ids=["VT100", "VT52", "kitty"],
)
def test_a_keypad_types_its_digits(keys):
    assert EscapeDecoder().decode(keys) == "10.5\r"


def test_the_escape_key_itself_swallows_nothing_later():
    decoder = EscapeDecoder(clock := Clock())
    decoder.decode("\x1b")
    clock.now += 1
    assert decoder.decode("10") == "10"


def test_the_windows_console_sends_a_special_key_as_two_characters():
    sent = iter(["1", "0", "\xe0", "K", "\0", ";", "\r", ""])
    assert "".join(windows_keys(lambda: next(sent))) == "10\r"


@pytest.mark.parametrize("has_a_mode", [0, 1], ids=["NUL", "a console"])
def test_on_windows_only_a_console_is_a_terminal(has_a_mode):
    class Kernel32:
        def GetStdHandle(self, which):
            return {-10: 7}[which]

        def GetConsoleMode(self, handle, mode):
            return has_a_mode * (handle == 7)

    assert is_windows_console(Kernel32()) == bool(has_a_mode)
