"""The host at FOCAL's prompts: echo, corrections, recalled lines and answers."""

import pytest

from emulators.focal.interpreter import Interpreter
from emulators.machine import State, converse
from emulators.teletype import Paper
from lander.focal.hosting import FocalHost
from lander.focal.runtimes import start_focal
from lander.host.escapes import DOWN, UP
from lander.host.profiles import PROFILES
from lander.host.terminal import Terminal
from tests.lander.host.papers import settle


def test_each_terminal_has_its_own_echo_and_fill_and_any_may_type():
    host = FocalHost(Interpreter())
    screen = host.attach(Terminal())
    teletype = host.attach(Terminal(erases=False, local_echo=True, encode=PROFILES["asr33"].encode))
    screen.type("a x\r17\b")
    assert settle(host) == ["*A X\r\n:17\b \b", "*A X\r\0\0\n\0:17_1"]
    teletype.type("8\r")
    assert (settle(host), host.machine.variable("X")) == (["8\r\n*", "\n\0*"], 18)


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
        *("\x1bO1;2P", "\x1bO1;16S", "\x9b17~", "\x9b1;5C", "\x8fP"),
        "\x1b[M 12",
        "\x1b[<0;12;7M",
        "\t",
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


def asking(machine=None, **settings):
    """Return a host whose program asks for numbers for ever, its terminal, and the answers."""
    host, answers = FocalHost(machine or Interpreter()), []
    host.on_answer = answers.append
    terminal = host.attach(Terminal(**settings))
    terminal.type("1.1 A A,B;G 1.1\rG\r")
    settle(host)
    return host, terminal, answers


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("100 \r", ["100"]),
        ("100   \r", ["100"]),
        ("100 \n", ["100"]),
        ("100 \r\n", ["100"]),
        ("100,\r", ["100"]),
        ("100; \r", ["100"]),
        ("100 \t\x1b[D\r", ["100"]),
        ("}\r", [None]),
        ("1 2\r", ["1", "2"]),
        ("1 2 \r3\r", ["1", "2", "3"]),
        ("1,,3\r", ["1", "", "3"]),
        ("100 \r\r", ["100", ""]),
        ("100\r\r", ["100", ""]),
        ("100\r \r", ["100", " "]),
        ("1 2\b\r", ["1", ""]),
    ],
    ids=ascii,
)
def test_a_return_after_a_number_has_ended_is_no_second_answer(runtime, keys, expected):
    host, terminal, answers = asking(start_focal(runtime))
    for key in keys:
        terminal.type(key)
        settle(host)
    assert answers == expected


def test_a_space_ends_a_number_at_once():
    host, terminal, _ = asking()
    terminal.type("1 2 ")
    settle(host)
    assert (host.machine.variable("A"), host.machine.variable("B")) == (1, 2)


def test_on_a_raw_terminal_a_return_after_a_space_is_a_second_answer():
    host, terminal, answers = asking(raw=True)
    terminal.type("100 \r")
    settle(host)
    assert answers == ["100", ""]


def test_a_return_counts_as_an_answer_again_once_the_machine_is_replaced():
    host, terminal, answers = asking()
    terminal.type("100 ")
    settle(host)
    host.replace(Interpreter(), ["A X"])
    terminal.type("\r")
    settle(host)
    assert (answers, host.machine.state) == (["100", ""], State.COMMAND)


def add_ten(number):
    return str(int(number or 0) + 10)


@pytest.mark.parametrize(
    ("typed", "rewrite", "on_screen", "on_paper", "value"),
    [
        ("", add_ten, "10", "10", 10),
        ("17", lambda number: number + "0", "170", "170", 170),
        ("17", lambda number: number[:1], "17\b \b", "17_1", 1),
        ("17", add_ten, "17\b \b\b \b27", "17_27", 27),
        ("17", lambda number: number, "17", "17", 17),
    ],
    ids=["from nothing", "longer", "shorter", "different", "the same"],
)
def test_a_shortcut_rewrites_the_number(typed, rewrite, on_screen, on_paper, value):
    host, screen, answers = asking()
    host.attach(Terminal(erases=False))
    host.editors[screen].shortcuts[UP] = rewrite
    screen.type(typed + "\x1b[A")
    assert (settle(host), host.number, answers) == ([on_screen, on_paper], str(value), [])
    screen.type("\r")
    settle(host)
    assert host.machine.variable("A") == value


def test_a_shortcut_is_only_for_an_ask_at_its_own_terminal():
    host = FocalHost(Interpreter())
    ours, other = host.attach(Terminal()), host.attach(Terminal())
    host.editors[ours].shortcuts["+"] = add_ten
    ours.type("T 1+2;A X\r+")
    assert settle(host)[0] == "*T 1+2;A X\r\n=    3.0000:10"
    other.type("_+")
    settle(host)
    assert host.number == "+"


@pytest.mark.parametrize(
    ("keys", "recalled"),
    [
        (f"T 1\rT 2\r{UP}", "T 2"),
        (f"T 1\rT 2\rT 2\r\r{UP}{UP}", "T 1"),
        (f"T 1\rT 2\rXY{UP * 5}{DOWN}", "T 2"),
        (f"T 1\rXY_T 23\b\r{UP}", "T 2"),
        (f"T 1\rT 2\r{UP}{UP}\r{UP}", "T 1"),
        (f"T 1\r{UP}{DOWN * 3}T 3", "T 3"),
        (f"T 3{UP}", "T 3"),
    ],
)
def test_the_arrows_recall_lines_as_they_were_entered(keys, recalled):
    host = FocalHost(Interpreter())
    host.attach(Terminal()).type(keys)
    paper = Paper()
    paper.print(*settle(host))
    assert paper.lines[-1].rpartition("*")[2].rstrip() == recalled


def test_the_arrows_recall_nothing_on_paper():
    host = FocalHost(Interpreter())
    host.attach(Terminal(erases=False)).type(f"T 1\r{UP}")
    assert settle(host) == ["*T 1\r\n=    1.0000*"]


@pytest.mark.parametrize(("key", "stored"), [("\x02", ""), ("\a", "\a")], ids=ascii)
def test_a_stray_control_key_cannot_hide_in_a_line_but_a_bell_is_stored(key, stored):
    host = FocalHost(Interpreter())
    host.attach(Terminal()).type(f'1.1 T "A{key}B"\r')
    settle(host)
    assert host.machine.program() == {110: f'T "A{stored}B"'}


def test_a_terminal_with_its_own_echo_is_still_shown_a_correction():
    host, terminal, _ = asking(erases=False, local_echo=True)
    terminal.type("17\b")
    assert settle(host) == ["_1"]


def test_ctrl_c_calls_off_the_commands_that_were_still_to_be_typed():
    host = FocalHost(Interpreter())
    terminal = host.attach(Terminal())
    host.replace(Interpreter(), ["A X", "S Y=5"])
    settle(host)
    terminal.type("\x03")
    settle(host)
    assert (host.machine.state, host.machine.variable("Y")) == (State.COMMAND, 0)


def test_a_line_that_ctrl_c_cut_short_is_no_part_of_the_next_one_to_be_recalled():
    host = FocalHost(Interpreter())
    terminal = host.attach(Terminal())
    for keys in ("XY", "\x03", "T 1\r"):
        terminal.type(keys)
        settle(host)
    terminal.type(UP)
    assert settle(host) == ["T 1"]
