import pytest

from emulators.machine import State, converse
from tests.emulators.pdp8.tapes import ECHO, HELLO, RESTLESS, loaded, punch, sample


def halted(code, data="0", switches=0):
    """Run code at 0200, with data at 0020 and a HLT after it."""
    machine = loaded(punch({0o200: f"{code} 7402 7402", 0o20: data}), switches=switches)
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
    cpu = halted(code, data)
    assert cpu.link << 12 | cpu.ac == link_ac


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
    assert halted("7240 7604", switches=0o1234).ac == 0o1234


def test_time_is_counted_in_memory_cycles():
    # OPR 1, TAD 2, TAD I 3, JMP 1, HLT 1
    assert halted("7000 1020 1420 5204").cycles == 8


def test_printing_through_an_auto_index_pointer_takes_the_teletypes_time():
    machine = loaded(HELLO)
    machine.set_print_time(0.1)
    assert converse(machine) == "HI"
    assert machine.seconds == pytest.approx(0.2, abs=0.001)


def test_it_sleeps_until_there_is_a_key_and_loses_none():
    machine = loaded(ECHO)
    converse(machine)
    instructions = machine.processor.instructions
    machine.run(1000)
    assert (machine.state, machine.processor.instructions) == (State.KEY, instructions)
    for key in "PDP-8":
        machine.press(key)
    assert converse(machine) == "PDP-8"


def test_interrupts_serve_a_program_that_never_rests():
    machine = loaded(RESTLESS)
    for key in "OK":
        machine.press(key)
    machine.run(2000)
    assert (machine.take_output(), machine.state) == ("OK", State.LISTENING)


def test_ion_waits_for_one_instruction():
    # With the printer's flag up: ION; IAC; IAC. The handler is a HLT.
    machine = loaded(punch({0o1: "7402", 0o200: "6046 6041 5201 6001 7001 7001"}))
    machine.run(100)
    assert (machine.processor.ac, machine.processor.core[0]) == (1, 0o205)


def test_the_printer_takes_its_time_from_the_moment_of_the_instruction():
    machine = loaded(sample("flag-too-soon.bin"))
    converse(machine)
    assert (machine.state, machine.processor.pc - 1) == (State.HALTED, 0o204)


def test_a_program_that_has_slept_still_hears_keys_while_it_counts():
    machine = loaded(sample("deaf-after-sleep.bin"))
    assert (converse(machine, "AB", 3000), machine.state) == ("AB", State.HALTED)


def test_so_does_one_that_counts_with_interrupts_on():
    handler = "6036 7402"
    machine = loaded(punch({1: handler, 0o200: "6031 5200 6036 6001 2210 5204 5204"}))
    converse(machine, "AB", 3000)
    assert (machine.state, machine.processor.ac) == (State.HALTED, ord("B") | 0o200)


@pytest.mark.parametrize(
    ("tape", "state"),
    [
        (sample("counting-wait.bin"), State.COUNTING),
        (punch({0o200: "2210 5200 5200"}), State.LISTENING),  # it never asks for a key
    ],
    ids=["polls", "only counts"],
)
def test_a_long_counting_wait_is_noticed(tape, state, monkeypatch):
    monkeypatch.setattr("emulators.pdp8.waiting.LONG_WAIT", 3)
    machine = loaded(tape)
    machine.run(4000)
    assert machine.state is state


def test_the_high_speed_reader_and_punch_keep_their_speeds():
    # RFC; RSF; JMP .-1; CLA; RRB; PLS; PSF; JMP .-1; JMP 200
    machine = loaded(punch({0o200: "6014 6011 5201 7200 6012 6026 6021 5206 5200"}))
    machine.thread_tape(frames := bytes(range(256)))
    converse(machine)
    assert machine.processor.bus.punch.tape == frames
    assert machine.seconds == pytest.approx(256 * (1 / 300 + 1 / 50), abs=0.01)


def test_a_breakpoint_stops_before_its_instruction_and_lets_it_through_afterwards():
    machine, cpu = (machine := loaded(HELLO)), machine.processor
    machine.breakpoints = frozenset({0o204})
    for printed in ("", "H"):
        assert (converse(machine), cpu.pc, cpu.halted) == (printed, 0o204, True)
        cpu.halted = False
