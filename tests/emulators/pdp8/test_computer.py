import pytest

from emulators.machine import State, converse
from emulators.pdp8.computer import Pdp8
from emulators.pdp8.tape import TapeError, read_tape
from tests.emulators.pdp8.tapes import ECHO, HELLO, LEADER, RESTLESS, punch


def halted(code, data="0", switches=0):
    """Run code at 0200, with data at 0020 and a HLT after it."""
    machine = Pdp8(punch({0o200: f"{code} 7402 7402", 0o20: data}), switches=switches)
    machine.run(100)
    assert machine.state is State.HALTED
    return machine.processor


@pytest.mark.parametrize(
    ("code", "data", "link_ac"),
    [
        ("1020 0021", "5252 0770", 0o0250),  # TAD, AND
        ("1020 1021", "7777 0002", 0o10001),  # a carry sets the link
        ("7120 1020 1020", "4000", 0),  # and another clears it
        ("1020 3021 1021 1021", "0003", 0o6),  # DCA clears
        ("2020 7001 2020 7001", "7777", 0o1),  # ISZ skips on zero only
        ("1420", "0021 0042", 0o42),  # indirect
        ("4020 7001", "0 1020 5420", 0o202),  # JMS keeps the return address
        ("1020 7041", "0001", 0o7777),  # CIA
        ("7240 7001", "0", 0o10000),
        ("7360 7001", "0", 0),
        ("1020 7004", "4001", 0o10002),  # RAL
        ("1020 7010", "4001", 0o12000),  # RAR
        ("1020 7006", "4001", 0o5),  # RTL
        ("1020 7012", "4001", 0o5000),  # RTR
        ("7307", "0", 0o4),  # on an 8/I, IAC comes before the rotation
        ("1020 7002", "0077", 0o77),  # there is no byte swap
        ("1020 7601", "0077", 0),
    ],
)
def test_instruction(code, data, link_ac):
    assert halted(code, data).link_ac == link_ac


@pytest.mark.parametrize(
    ("test", "holds"),
    [
        ("7500", lambda link, ac: ac >= 0o4000),
        ("7440", lambda link, ac: ac == 0),
        ("7420", lambda link, ac: link),
        ("7560", lambda link, ac: link or not 0 < ac < 0o4000),
        ("7400", lambda link, ac: False),
    ],
)
def test_skips_and_their_opposites(test, holds):
    for link in (0, 1):
        for ac in (0, 1, 0o3777, 0o4000):
            for reverse in (0, 0o10):
                code = f"{'7120' if link else '7100'} 1020 {int(test, 8) | reverse:o}"
                skipped = halted(code, f"{ac:o}").pc == 0o205
                assert skipped == (bool(holds(link, ac)) != bool(reverse))


def test_switch_register():
    assert halted("7240 7604", switches=0o1234).link_ac == 0o1234


def test_time_is_counted_in_memory_cycles():
    # OPR 1, TAD 2, TAD I 3, JMP 1, HLT 1
    assert halted("7000 1020 1420 5204").cycles == 8


def test_printing_through_an_auto_index_pointer_takes_the_teletypes_time():
    machine = Pdp8(HELLO, print_seconds=0.1)
    assert converse(machine) == "HI"
    assert machine.seconds == pytest.approx(0.2, abs=0.001)


def test_it_sleeps_until_there_is_a_key_and_loses_none():
    machine = Pdp8(ECHO)
    converse(machine)
    instructions = machine.processor.instructions
    machine.run(1000)
    assert (machine.state, machine.processor.instructions) == (State.KEY, instructions)
    for key in "PDP-8":
        machine.press(key)
    assert converse(machine) == "PDP-8"


def test_interrupts_serve_a_program_that_never_rests():
    machine = Pdp8(RESTLESS)
    for key in "OK":
        machine.press(key)
    machine.run(2000)
    assert (machine.take_output(), machine.state) == ("OK", State.LISTENING)


def test_ion_waits_for_one_instruction():
    # With the printer's flag up: ION; IAC; IAC. The handler is a HLT.
    machine = Pdp8(punch({0o1: "7402", 0o200: "6046 6041 5201 6001 7001 7001"}))
    machine.run(100)
    assert (machine.processor.link_ac, machine.processor.core[0]) == (1, 0o205)


def test_a_tape_may_have_a_title_and_comments():
    tape = punch({0o200: "1234"})
    assert read_tape(b"TITLE" + tape[:10] + b"\xffNOTE\xff\xc0" + tape[10:]) == {0o200: 0o1234}


@pytest.mark.parametrize(
    ("tape", "problem"),
    [
        (b"", "no leader"),
        (b"01.10 T 1\n", "no leader"),
        (LEADER, "blank"),
        (HELLO[:-12], "cut short"),
        (HELLO[:12] + HELLO[13:], "middle of a word"),
        (HELLO[:11] + b"\x01" + HELLO[12:], "checksum"),
        (LEADER + b"\x01\x02\x00\x03" + LEADER, "address"),
        (LEADER + b"\xc8" + HELLO[8:], "field 1"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_tape_is_named(tape, problem):
    with pytest.raises(TapeError, match=problem):
        read_tape(tape)
