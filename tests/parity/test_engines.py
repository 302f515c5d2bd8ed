"""Our interpreter against DEC's own FOCAL on the emulated CPU. Run it long with --dialogues."""

import random
import re
from collections import Counter

import pytest

from emulators.focal import floating
from emulators.focal.arithmetic import PDP8
from emulators.focal.errors import FocalError
from emulators.focal.interpreter import Focal
from emulators.focal.on_tape import FIRST_VARIABLE, Focal69
from emulators.machine import Endless, State, converse
from tests import recorded
from tests.parity.dialogues import dialogue

OUT_OF_CORE = re.compile(r"\x7f\?(02\.79|06\.54|10\.:5)")
ZEROS_FOR_EVER = re.compile(r"(= +0[.0E+]*){20}")


def test_recorded_dialogues_on_the_cpu(tape):
    for entry in recorded.DIALOGUES:
        assert converse(Focal69(tape), entry["keys"]) == "*" + entry["paper"], entry["name"]


def paper(machine, keys, limit):
    try:
        return converse(machine, keys, limit), True
    except Endless:
        return machine.take_output(), False


def test_generated_dialogues(tape, request):
    tally = Counter()
    for seed in range(request.config.getoption("--dialogues")):
        keys = dialogue(seed)
        ours, we_finished = paper(Focal(), keys, 2000)
        theirs, they_finished = paper(Focal69(tape), keys, 100_000 if we_finished else 3000)
        # At one of the known departures, the papers must agree as far as the departure.
        if full := OUT_OF_CORE.search(theirs):
            kind, common = "out of core", min(full.start(), len(ours.split("\x7f?02.79")[0]))
        elif named_query := re.search(r"\n(\?.|.\?)\(\d\d\)", ours):
            kind, common = "a variable named ?", named_query.start()
        elif not we_finished:
            kind, common = "endless", min(len(ours), len(theirs))
        elif not they_finished and ZEROS_FOR_EVER.search(theirs):
            refusals = re.finditer(r"\x7f\?(08\.47|07\.22)", ours)
            kind = "zeros for ever"
            common = next(at.start() for at in refusals if theirs[at.start()] != "\x7f")
        else:
            kind, common = "whole", None
        assert ours[:common] == theirs[:common], f"seed {seed}"
        tally[kind] += 1
    print(dict(tally))
    assert tally["whole"] > 0.8 * tally.total()


def awkward(chance):
    """A number near one of the places where the routines change course."""
    near = chance.choice([1 << 22, (1 << 23) - 1, chance.randrange(1 << 22, 1 << 23)])
    mantissa = min(near + chance.choice([0, 1, -1, chance.randint(-2047, 2047)]), (1 << 23) - 1)
    exponent = chance.choice([0, 1, 2, 12, 23, 24, 25, 47, -22, -23, 2047, -2048, -2040])
    return exponent, chance.choice([1, -1]) * mantissa


def on_the_cpu(machine, expression, a, b):
    core = machine.processor.core
    a_at, b_at, c_at = (core[FIRST_VARIABLE] + 5 * n + 2 for n in range(3))
    for at, value in ((a_at, a), (b_at, b)):
        core[at : at + 3] = [int(word, 8) for word in recorded.to_words(value).split()]
    if error := re.search(r"\?(.....)", converse(machine, f"S C={expression}\r")):
        return error[1]
    return " ".join(f"{word:04o}" for word in core[c_at : c_at + 3])


@pytest.mark.parametrize(
    "operation", ["+add", "-subtract", "*multiply", "/divide", *PDP8.functions]
)
def test_arithmetic_in_awkward_corners(tape, operation):
    machine, chance = Focal69(tape), random.Random(operation)
    converse(machine, "T A,B,C\r")
    for _ in range(150):
        a, b = awkward(chance), awkward(chance)
        try:
            if operation in PDP8.functions:
                expression = f"F{operation}(A)"
                ours = recorded.to_words(PDP8.call(operation, a))
            else:
                expression = f"A{operation[0]}B"
                ours = recorded.to_words(getattr(PDP8, operation[1:])(a, b))
        except FocalError as error:
            ours = error.code.number
        assert ours == on_the_cpu(machine, expression, a, b), (a, b)


def test_the_multiplication_that_runs_on_into_a_division(tape):
    machine, a = Focal69(tape), (0, -0o3777_7000)
    converse(machine, "T A,B,C\r")
    b = next((3, m) for m in range(0o3777_7000, 1 << 23) if -(-a[1] * m >> 12) & 0o7777 == 0o7777)
    product = floating.multiply(a, b)
    assert recorded.to_words(product) == on_the_cpu(machine, "A*B", a, b)
    assert round(floating.to_double(product)) == -1  # where -8 is right
    keys = "T %10.09,(-FCOS(0))^9\r"  # it cuts a power short, too
    assert converse(Focal(), keys) == converse(Focal69(tape), keys)


def test_the_cpu_tells_what_it_waits_for_and_gives_variables(tape):
    machine, states = Focal69(tape), []
    for keys in ("1.1 T 1\r", "M 1.1\r", "1", "\rA AL\r", "2.5\r"):
        converse(machine, keys)
        states.append(machine.state)
    assert states == [State.COMMAND, State.SEARCH, State.MODIFY, State.NUMBER, State.COMMAND]
    assert (machine.variable("ALPHA"), machine.variable("B")) == (2.5, 0)


def test_functions_whose_memory_is_given_away_end_in_an_error(tape):
    assert "?31.<7" in converse(Focal69(tape, extended_functions=False), "T FSIN(1)\r")
