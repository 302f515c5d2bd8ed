"""When the keys of a person, a paste and a pipe reach a bare PDP-8."""

import pytest

from lander.host.terminal import Terminal
from lander.pdp8.hosting import Pdp8Host
from lander.pdp8.notices import KEYS_ARE_HELD, Notices
from tests.emulators.pdp8.tapes import ECHO, IDLES, SPINS, busy_after_a_key, loaded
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
def test_only_a_lone_key_goes_straight_to_a_busy_program(wait, give, bursts, gap, paper):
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


def test_a_long_hold_is_told_of_once(monkeypatch):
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
