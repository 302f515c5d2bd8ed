"""When the keys of a person, a paste and a pipe reach a bare PDP-8."""

import pytest

from lander.host.terminal import Terminal
from lander.host.typing_gaps import LONGEST_GAP_SECONDS
from lander.pdp8.hosting import Pdp8Host
from lander.pdp8.notices import KEYS_ARE_HELD, Notices
from tests.emulators.pdp8.tapes import ECHO, FORGETFUL, IDLES, SPINS, busy_after_a_key, loaded
from tests.recorded import INPUTS
from tests.terminal import Clock


@pytest.mark.parametrize("wait", [SPINS, IDLES], ids=["spins", "idles"])
@pytest.mark.parametrize(
    ("give", "bursts", "gap", "paper"),
    [
        (Terminal.type, ["A", "B", "C"], 0.3, "ABC"),
        (Terminal.type, ["A", "BC"], 0.3, "A"),
        (Terminal.type, ["A", "B", "C"], 0.01, "A"),
        (Terminal.feed, ["A", "B", "C"], 0.3, "A"),
    ],
    ids=["typed", "pasted", "pasted key by key", "piped"],
)
def test_only_typed_keys_go_to_a_busy_program(wait, give, bursts, gap, paper):
    clock = Clock()
    host = Pdp8Host(loaded(busy_after_a_key(wait)), speed=1, clock=clock)
    terminal = host.attach(Terminal(clock=clock))

    def run(seconds):
        for _ in range(round(100 * seconds)):
            clock.now += 0.01
            host.advance()

    run(0.3)
    for keys in bursts:
        give(terminal, keys)
        run(gap)
    run(0.2)
    assert terminal.take() == paper


class Typist:
    """Someone at a machine, on a computer that gets round to it only every `tick` seconds."""

    def __init__(self, computer, speed, tick=0.01):
        self.clock, self._tick, self._next_tick, self._unread = Clock(), tick, 0, ""
        self.host = Pdp8Host(computer, speed=speed, clock=self.clock)
        self.terminal = self.host.attach(Terminal(clock=self.clock))
        self.give = lambda keys: [self.terminal.type(key) for key in keys]
        self.wait(0.5 / max(speed, 0.2))

    def wait(self, seconds):
        for _ in range(round(100 * seconds)):
            self.clock.now += 0.01
            if self.clock.now >= self._next_tick:
                self.give(self._unread)
                self._unread, self._next_tick = "", self.clock.now + self._tick - 0.001
                self.host.advance()

    def type(self, keys, gap=0.1):
        for key in keys:
            self._unread += key
            self.wait(gap)


def paper_after_lines(pause, **computer):
    """Type three lines at a program that drops each key within .4 seconds of a Return."""
    typist = Typist(loaded(FORGETFUL), **computer)
    for line in ("10 FOR\r", "20 PRINT\r", "30 NEXT"):
        typist.type(line)
        typist.wait(pause)
    typist.wait(1)
    while typist.terminal.keyboard or typist.host.machine.waiting_keys:
        typist.wait(1)
    typist.wait(1)
    return typist.terminal.take()


@pytest.mark.parametrize("speed", [1, 0.2])
@pytest.mark.parametrize("tick", [0.01, 0.13, 0.35, 0.9])
def test_no_key_is_lost_because_the_machine_is_slow_or_keys_come_late(speed, tick):
    assert paper_after_lines(0.4, speed=speed, tick=tick) == "10 FOR\r20 PRINT\r30 NEXT"


@pytest.mark.parametrize("speed", [1, 0.2])
def test_keys_that_a_real_machine_would_lose_are_lost(speed):
    assert paper_after_lines(0, speed=speed) == "10 FOR\rPRINT\rNEXT"


@pytest.mark.parametrize("together", [False, True], ids=["one by one", "in one read"])
def test_keys_in_a_bunch_reach_a_program_that_never_waits(together):
    typist = Typist(loaded(busy_after_a_key(IDLES)), speed=1, tick=0.1)
    if together:
        typist.give = typist.terminal.type
    typist.type("ABCD", gap=0.06)
    typist.wait(4)
    assert typist.terminal.take() == "ABCD"


def test_on_a_machine_that_keeps_up_typing_never_falls_behind():
    typist = Typist(loaded(busy_after_a_key(IDLES)), speed=1, tick=0.03)
    typist.type("A" * 60, gap=0.11)
    assert typist.terminal.take() == "A" * 60


def test_a_key_is_not_delayed_by_the_time_that_the_machine_stood_still():
    typist = Typist(loaded(busy_after_a_key(IDLES)), speed=1)
    typist.type("A")
    typist.clock.now += 3600
    typist.type("B", gap=LONGEST_GAP_SECONDS)
    assert typist.terminal.take() == "AB"


def test_a_machine_that_is_slowed_to_be_watched_gets_each_key_at_once():
    typist = Typist(loaded(busy_after_a_key(IDLES)), speed=0.001)
    typist.type("AB", gap=1)
    assert typist.terminal.take() == "AB"


def test_a_key_that_is_typed_at_a_stopped_machine_waits_until_it_goes_on():
    clock, computer = Clock(), loaded(ECHO)
    host = Pdp8Host(computer, clock=clock)
    terminal = host.attach(Terminal(clock=clock))
    computer.processor.halted = True
    terminal.type("A")
    host.advance()
    assert host.ended and not computer.processor.bus.keyboard.flag
    computer.processor.halted = False
    host.advance()
    assert terminal.take() == "A"


def test_keys_a_second_apart_reach_a_program_that_only_seems_to_wait(lander):
    tape = INPUTS / "tapes" / "polls-while-busy.bin"
    assert lander("pdp8", tape, "--key-gap", 1, keys="ABCD").stdout.strip() == "ABCD"


def test_keys_that_are_held_for_a_long_time_get_one_notice(monkeypatch):
    monkeypatch.setattr("lander.pdp8.hosting.LONG_HOLD_SECONDS", 1)
    host, notices, said = Pdp8Host(loaded(busy_after_a_key(SPINS))), Notices("Try a gap."), []
    host.attach(terminal := Terminal()).feed("ABC")
    while host.machine.seconds < 3:
        host.advance()
        said += notices.new_notices(host)
    assert terminal.take() == "A" and said == [f"{KEYS_ARE_HELD} Try a gap."]


def test_with_a_gap_keys_reach_a_program_that_never_waits():
    host = Pdp8Host(loaded(busy_after_a_key(SPINS)), key_gap=0.5)
    host.attach(terminal := Terminal()).feed("ABC")
    while host.machine.seconds < 1.3:
        host.advance()
    assert terminal.take() == "ABC" and not host.has_held_keys_for_long
