"""Our interpreter against DEC's own FOCAL on the emulated CPU. `differential` runs longer."""

import random
import re

import pytest

from emulators.focal import floating
from emulators.focal.arithmetic import THREE_WORDS
from emulators.focal.errors import FocalError
from emulators.focal.interpreter import Interpreter
from emulators.focal.on_tape import FIRST_VARIABLE, TapeFocal
from emulators.machine import State, converse
from tests import recorded
from tests.parity import differential
from tests.parity.dialogues import dialogue


def test_decs_focal_on_our_cpu_prints_the_recorded_dialogues(tape):
    for entry in recorded.DIALOGUES:
        assert converse(TapeFocal(tape), entry["keys"]) == "*" + entry["paper"], entry["name"]


def test_both_print_the_same_for_generated_dialogues(tape):
    kinds, different = differential.tally(range(60), tape)
    assert (different, kinds["whole"] > 48, kinds["draws discarded"] < 3) == ([], True, True)


def test_an_interpreter_that_hangs_counts_as_different_unless_decs_focal_hangs_too(tape):
    class Hangs(Interpreter):
        def press(self, key):
            for typed in "F I=1,0,2;C\r" if key == "\r" else key.strip("T 1"):
                super().press(typed)

        def take_output(self):
            return super().take_output()[:1]

    assert differential.compare("T 1\r", tape, Hangs) == "different"
    assert differential.compare("F I=1,0,2;C\r", tape) == "endless"


def test_a_dialogue_with_two_known_differences_from_decs_focal_is_classed_by_the_first(tape):
    keys, _ = dialogue(2040096)  # It prints zeros for ever, and later lists a variable named ?X.
    assert differential.compare(keys, tape) == "zeros for ever"


@pytest.mark.parametrize("entry", recorded.DIALOGUES[::9], ids=recorded.name_of)
def test_the_same_program_can_be_read_from_both(tape, entry):
    ours, theirs = Interpreter(), differential.booted(tape).copy()
    for machine in (ours, theirs):
        converse(machine, entry["keys"] + '\x039.9 T "a?\x07~",1  \r')
    assert ours.program() == theirs.program() != {}


def test_the_cpus_program_can_be_read_whole_in_the_middle_of_an_edit(tape):
    machine = TapeFocal(tape)
    converse(machine, "".join(f"1.{n} C LINE {n} OF THE PROGRAM\r" for n in range(1, 10)) + "E 1.1")
    before = machine.program()
    machine.press("\r")
    seen = []
    while machine.state is State.RUNNING:
        machine.run(1)
        seen += [machine.program()] * (machine.program() not in seen)
    assert seen == [before, {n: text for n, text in before.items() if n != 110}]


def awkward(chance):
    """Return a number near one of the places where the arithmetic's routines change course."""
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
    "operation", ["+add", "-subtract", "*multiply", "/divide", *THREE_WORDS.functions]
)
def test_arithmetic_agrees_bit_for_bit_in_awkward_corners(tape, operation):
    machine, chance = TapeFocal(tape), random.Random(operation)
    converse(machine, "T A,B,C\r")
    for _ in range(150):
        a, b = awkward(chance), awkward(chance)
        try:
            if operation in THREE_WORDS.functions:
                expression = f"F{operation}(A)"
                ours = recorded.to_words(THREE_WORDS.function(operation)(a))
            else:
                expression = f"A{operation[0]}B"
                ours = recorded.to_words(getattr(THREE_WORDS, operation[1:])(a, b))
        except FocalError as error:
            ours = error.code.number
        assert ours == on_the_cpu(machine, expression, a, b), (a, b)


def test_we_copy_decs_multiplication_that_runs_on_into_a_division(tape):
    machine, a = TapeFocal(tape), (0, -0o3777_7000)
    converse(machine, "T A,B,C\r")
    b = next((3, m) for m in range(0o3777_7000, 1 << 23) if -(-a[1] * m >> 12) & 0o7777 == 0o7777)
    product = floating.multiply(a, b)
    assert recorded.to_words(product) == on_the_cpu(machine, "A*B", a, b)
    assert round(floating.to_double(product)) == -1  # where -8 is right


def test_the_cpu_tells_what_it_waits_for_and_its_variables_can_be_read(tape):
    machine, states = TapeFocal(tape), []
    for keys in ("1.1 T 1\r", "M 1.1\r", "1", "\rA AL\r", "2.5\r"):
        converse(machine, keys)
        states.append(machine.state)
    assert states == [State.COMMAND, State.SEARCH, State.MODIFY, State.NUMBER, State.COMMAND]
    assert (machine.variable("ALPHA"), machine.variable("B")) == (2.5, 0)


def test_an_extended_function_ends_in_an_error_if_the_tape_was_loaded_without_them(tape):
    assert "?31.<7" in converse(TapeFocal(tape, extended_functions=False), "T FSIN(1)\r")
