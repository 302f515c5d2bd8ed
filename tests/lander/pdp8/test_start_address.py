"""A tape does not say where its program starts, so the panel helps to find out."""

import pytest

from emulators.pdp8.tape_format import punch_bin
from lander.pdp8.actions import LoadTape
from tests.emulators.pdp8.tapes import core
from tests.lander.pdp8.test_controller import CONT, LOAD_ADD, START, Operator

HALTS = core({0o200: "7402"})


def printing(start, text, then="5217"):
    """Return a program that prints this text, and then stays in a loop or obeys `then`."""
    code = f"1220 7450 5217 6046 6041 5204 7200 2200 5200 {'0 ' * 6} {then}"
    return core({start: code}) | dict(enumerate([*text.encode(), 0], start + 0o20))


def loaded(words):
    operator = Operator()
    operator.store["a.bin"] = punch_bin(words)
    operator.work(LoadTape("a.bin"))
    return operator


@pytest.mark.parametrize(
    "wrong_start",
    [printing(0o400, "SYNTAX ERROR"), printing(0o400, "X", then="7402"), printing(0o400, "")],
    ids=["an error", "a halt", "silence"],
)
def test_a_tape_that_only_halts_at_0200_is_started_where_it_greets_the_user(wrong_start):
    operator = loaded(HALTS | wrong_start | printing(0o1000, "READY."))
    assert "“READY.” from 1000" in operator.caption and CONT in operator.sees.caption
    operator.work(CONT, seconds=2)
    assert operator.sees.paper.lines == ("READY.",) and not operator.sees.stopped


@pytest.mark.parametrize("usual", [printing(0o200, "HI", then="7402"), printing(0o200, "")])
def test_a_tape_that_does_something_at_0200_starts_there(usual):
    operator = loaded(usual | printing(0o1000, "READY."))
    assert operator.cpu.pc == 0o200
    operator.work(CONT, seconds=2)
    assert LOAD_ADD not in operator.sees.caption


def test_a_program_that_halts_at_once_is_told_how_to_start_elsewhere():
    operator = loaded(HALTS)
    assert operator.work(CONT).startswith("Halted at 0200")
    assert {LOAD_ADD, START} <= set(operator.sees.caption)
