"""The host: its pace, its queues of keys, and Ctrl-C."""

import pytest

from emulators.focal.interpreter import Interpreter
from emulators.machine import RUBOUT
from emulators.pdp8.computer import Pdp8
from lander.host.hosting import PACED_REST_SECONDS, SLICE_ROUNDS, SLICE_SECONDS, Host
from lander.host.keyboard import RUB_OUT, Stroke, teletype_strokes
from lander.host.pacing import LinePace
from lander.host.terminal import Terminal
from tests.lander.host.papers import settle
from tests.terminal import Clock


def test_the_slowest_terminal_sets_the_pace_unless_it_is_away():
    host, clock = Host(Interpreter()), Clock()
    screen, slow = host.attach(Terminal()), host.attach(Terminal(pace=LinePace(0.1, clock=clock)))
    screen.type('F I=1,3000;T "X"\r')
    shown = printed = ""
    for _ in range(100):
        host.advance()
        shown, printed, clock.now = shown + screen.take(), printed + slow.take(), clock.now + 0.1
    assert len(printed) in (100, 101) and len(shown) < len(printed) + 40
    slow.unplugged = True
    while not host.idle:
        host.advance()
        shown += screen.take()
    assert shown.count("X") == 3001 and len(slow.backlog) <= 700


def test_ctrl_c_empties_every_queue_and_keeps_only_the_keys_after_it():
    host = Host(Interpreter())
    one, other = host.attach(Terminal()), host.attach(Terminal())
    one.type("1.1 G 1.1\rG\r")
    while one.keyboard:
        host.advance()
    other.type("S A=1\r")
    one.type("S B=2\r\x03S C=3\r")
    settle(host)
    assert [host.machine.variable(name) for name in "ABC"] == [0, 0, 3]


def test_keys_that_were_meant_for_a_replaced_machine_are_dropped():
    host = Host(Interpreter())
    terminal = host.attach(Terminal())
    terminal.type("\x03S A=1\r")
    host.replace(Interpreter())
    assert settle(host) == ["*"]


def test_a_screen_erases_nothing_unless_the_machine_answers_the_rubout():
    screen = Terminal()
    assert screen.with_echo("\\", RUB_OUT, own=True) == "\b \b"
    assert screen.with_echo("READY", RUB_OUT, own=True) == "READY"


@pytest.mark.parametrize(
    ("bursts", "struck"),
    [
        (["A", "\r", "\n", "\n"], "A\r\n\n"),
        (["200/\n"], "200/\n"),
        (["A\nB\r"], "A\nB\r"),
        (["A\r\nB\r\n"], "A\r\nB\r\n"),
        (["200/7001\n7402"], "200/7001\n7402"),
    ],
)
def test_line_feed_stays_distinct_from_return_even_when_keys_come_together(bursts, struck):
    terminal = Terminal()
    terminal.keyboard.has_line_feed = True
    for keys in bursts:
        terminal.type(keys)
    strokes = iter(lambda: terminal.keyboard.next_stroke(lambda key: [Stroke(key)]), None)
    assert "".join(stroke.key for stroke in strokes) == struck


@pytest.mark.parametrize(("share", "rounds"), [(0.3, 4), (2, 1), (0, SLICE_ROUNDS)])
def test_a_slice_ends_when_its_time_or_its_rounds_are_used_up(share, rounds):
    clock, runs = Clock(), []
    host = Host(Interpreter(), clock=clock)
    terminal = host.attach(Terminal())
    terminal.type("1.1 G 1.1\rG\r")
    while terminal.keyboard:
        host.advance()

    def take_a_share_of_the_slice():
        runs.append(clock.now)
        clock.now += share * SLICE_SECONDS

    host.catch_up = take_a_share_of_the_slice
    host.advance()
    assert len(runs) == rounds and not host.idle


def counter():
    """Return a PDP-8 that counts for ever."""
    return Pdp8({0o200: 0o7001, 0o201: 0o5200})


def test_a_machine_that_a_slow_printer_holds_up_rests_until_the_next_character():
    clock = Clock()
    host = Host(counter(), clock=clock)
    slow = host.attach(Terminal(pace=LinePace(0.1, clock=clock)))
    host.print("X" * 100)
    slow.take()
    assert host.delay() == pytest.approx(0.1, abs=0.01)


def test_only_a_machine_with_a_clock_of_its_own_rests_to_keep_its_speed():
    clock = Clock()
    timed, untimed = (Host(each, speed=1, clock=clock) for each in (counter(), Interpreter()))
    untimed.attach(Terminal()).type("1.1 G 1.1\rG\r")
    clock.now += 0.001
    for host in (timed, untimed):
        host.advance()
        host.drop_backlogs()
    assert (timed.delay(), untimed.delay()) == (PACED_REST_SECONDS, 0)


def test_a_new_machine_does_not_make_up_the_time_that_passed_before_it_came():
    clock = Clock()
    host = Host(counter(), speed=1, clock=clock)
    clock.now += 5
    host.replace(counter())
    clock.now += 0.001
    host.advance()
    assert host.machine.seconds == pytest.approx(0.001, rel=0.1)


def test_ctrl_c_drops_all_that_was_still_to_be_printed():
    host = Host(Interpreter())
    terminal = host.attach(Terminal())
    terminal.type('1.1 T "X";G 1.1\rG\r')
    while "XXX" not in terminal.backlog:
        host.advance()
    host.machine.run(20)
    terminal.type("\x03")
    [paper] = settle(host)
    assert "?01.00" in paper and "X" not in paper


def test_ctrl_c_drops_the_rest_of_a_key_that_stands_for_several():
    terminal = Terminal()

    def next_stroke():
        return terminal.keyboard.next_stroke(lambda key: [Stroke("1"), Stroke("2")])

    terminal.type("A")
    assert next_stroke() == Stroke("1")
    terminal.type("\x03")
    assert next_stroke() is None


def test_ctrl_c_counts_as_a_key_that_was_typed():
    terminal = Terminal()
    terminal.type("A")
    terminal.type("\x03")
    assert terminal.keys_typed == 2


def test_rubout_is_a_correction_only_on_a_screen():
    assert teletype_strokes(RUBOUT, erases=True) == [RUB_OUT]
    assert teletype_strokes(RUBOUT, erases=False) == [Stroke(RUBOUT)]
