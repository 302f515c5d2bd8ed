"""The FOCAL interpreter: recorded dialogues, its limits, and what a host can ask of it."""

import pytest

from emulators.focal.arithmetic import Arithmetic
from emulators.focal.interpreter import Interpreter
from emulators.machine import CTRL_C, State, converse
from tests import recorded


def answer(line, machine=None):
    return (
        converse(machine or Interpreter(), f"{line}\r")
        .removeprefix(f"*{line}\r\n")
        .removesuffix("*")
    )


@pytest.mark.parametrize("dialogue", recorded.DIALOGUES, ids=recorded.name_of)
def test_a_dialogue_prints_what_decs_focal_printed(dialogue):
    assert converse(Interpreter(), dialogue["keys"]) == "*" + dialogue["paper"]


def test_the_interpreter_reports_what_kind_of_key_it_waits_for():
    machine, states = Interpreter(), []
    for keys in ("", "A X\r", "5\r1.1 T 1\rM 1.1\r", "1", "\r"):
        converse(machine, keys)
        states.append(machine.state)
    assert states == [State.COMMAND, State.NUMBER, State.SEARCH, State.MODIFY, State.COMMAND]


def test_a_variable_can_be_read_by_name_and_is_zero_if_unset():
    machine = Interpreter()
    converse(machine, "S ALPHA=2.5\r")
    assert (machine.variable("AL"), machine.variable("B")) == (2.5, 0)


@pytest.mark.parametrize("loop", ["G 1.1", "F I=1,0,2;C", "F I=1,0,2;D 1.2"])
def test_an_endless_loop_returns_to_the_host_and_obeys_ctrl_c(loop):
    machine = Interpreter()
    converse(machine, f"1.1 {loop}\r1.2 C\rG")
    machine.press("\r")
    machine.run(1000)
    assert machine.state is State.RUNNING
    machine.press(CTRL_C)
    assert converse(machine).endswith("?01.00 @ 01.10 \r\n*")


def test_the_stored_program_can_be_read_while_it_runs():
    machine = Interpreter()
    converse(machine, "2.1 G 1.05\r1.05 G 2.1\rG")
    machine.press("\r")
    machine.run(50)
    assert list(machine.program().items()) == [(105, "G 2.1"), (210, "G 1.05")]
    assert machine.state is State.RUNNING


@pytest.mark.parametrize("dialogue", recorded.DIALOGUES[::5], ids=recorded.name_of)
def test_a_copy_goes_on_as_the_original_would_and_leaves_it_alone(dialogue):
    machine, paper = Interpreter(), ""
    for key in dialogue["keys"]:
        paper += converse(machine)
        converse(machine.copy(), "\x03E A\rS A=9;T %2,FRAN()\r")
        machine.press(key)
        for _ in range(5):
            machine.run(1)
            machine = machine.copy()
    assert paper + converse(machine) == "*" + dialogue["paper"]


def test_keys_typed_ahead_are_queued():
    machine = Interpreter()
    for key in "A X,Y;T X*Y\r6\r7\r":
        machine.press(key)
    assert converse(machine).endswith("=   42.0000*")


@pytest.mark.parametrize(
    ("keys", "code"),
    [
        ("1.1 F I=1,2;G 1.1\rG\r", "02.79"),
        ("T " + "(" * 400 + "\r", "02.79"),
        ("T " + "A(" * 240 + "\r", "02.79"),
        ("F I=0,4095;S A(I)=1;S B(I)=1;S C(I)=1;S D(I)=1;S E(I)=1\r", "06.54"),
        ("C" * 501, "10.:5"),
        ("A X\r" + "0" * 501, "23.36"),
        ("T (1+2))\r", "08.47"),
        ("T A=1\r", "07.22"),
        ("I X>1\r", "08.47"),
        ("T FADC(1)\r", "31.<7"),
        ("T FDIS(1,2)\r", "31.<7"),
        ("T FDIS(1)\r", "04.:3"),
        ("L\r", "03.28"),
        ("*\r", "03.28"),
    ],
    ids=lambda text: text[:12],
)
def test_limits_and_missing_devices_end_in_an_error(keys, code):
    assert f"?{code} " in converse(Interpreter(), keys)


def test_the_deepest_line_that_fits_runs():
    assert answer("F I=1,1;" * 45 + "T 1") == "=    1.0000"
    assert answer("T " + "1+(" * 99 + "1" + ")" * 99) == "=  100.0000"


@pytest.mark.parametrize(
    ("line", "printed"),
    [
        ("T 8/2*2,0NO,FCOS(0)", "=    2.0000=  155.0000=    1.0000"),
        ("T %2.05,3.14159,%3,999.4,999.6,-.4", "= 3.1= 999= 0.100E+04=-  0"),
        ("T %,1E100,0,-1/3", "= 0.100000E+101= 0.000000E+00=-0.333333E+00"),
        ("T %12.08,164.314267851234567", "=  164.31426785"),
        ("T %6.02,.996,.004,99999.96", "=    1.00=    0.00= 100000"),
        ("T 1E308*10", "\x7f?23.36 \r\n"),
        ("T FEXP(1000)", "\x7f?23.36 \r\n"),
        ("T 10^400", "\x7f?23.36 \r\n"),
        ("T 1/0", "\x7f?28.73 \r\n"),
        ("T FRAN(),FRAN()", "=    0.6073=    0.7376"),
    ],
)
def test_on_doubles_the_interpreter_keeps_focals_rules_and_formats(line, printed):
    assert answer(line, Interpreter(Arithmetic.IEEE)) == printed
