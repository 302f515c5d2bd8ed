"""The PDP-8/I: its instructions, devices, fields and breakpoints, and when it is given keys."""

import pytest

from emulators.machine import State, converse
from emulators.pdp8.computer import Pdp8
from emulators.pdp8.other_models import UNSUPPORTED
from tests.emulators.pdp8.tapes import (
    ECHO,
    FORGETFUL,
    HELLO,
    IDLES,
    RESTLESS,
    SPINS,
    busy_after_a_key,
    core,
    loaded,
    punch,
    sample,
)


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
def test_each_instruction_leaves_the_right_link_and_ac(code, data, link_ac):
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
def test_each_skip_and_its_opposite_test_the_right_condition(test, holds):
    for link in (0, 1):
        for ac in (0, 1, 0o3777, 0o4000):
            for reverse in (0, 0o10):
                code = f"{'7120' if link else '7100'} 1020 {int(test, 8) | reverse:o}"
                skipped = halted(code, f"{ac:o}").pc == 0o205
                assert skipped == (bool(holds(link, ac)) != bool(reverse))


def test_a_program_can_read_the_switch_register():
    assert halted("7240 7604", switches=0o1234).ac == 0o1234


def test_time_is_counted_in_memory_cycles():
    # OPR 1, TAD 2, TAD I 3, JMP 1, HLT 1
    assert halted("7000 1020 1420 5204").cycles == 8


def test_printing_through_an_auto_index_pointer_takes_the_teletypes_time():
    machine = loaded(HELLO)
    machine.set_print_time(0.1)
    assert converse(machine) == "HI"
    assert machine.seconds == pytest.approx(0.2, abs=0.001)


def test_the_machine_sleeps_until_there_is_a_key_and_loses_none():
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


def test_a_program_that_has_slept_still_hears_keys_while_it_counts_with_interrupts_on():
    handler = "6036 7402"
    machine = loaded(punch({1: handler, 0o200: "6031 5200 6036 6001 2210 5204 5204"}))
    converse(machine, "AB", 3000)
    assert (machine.state, machine.processor.ac) == (State.HALTED, ord("B") | 0o200)


@pytest.mark.parametrize(
    ("tape", "state"),
    [
        (sample("counting-wait.bin"), State.COUNTING),
        (punch({0o200: "2210 5200 5200"}), State.RUNNING),  # it never asks for a key
    ],
    ids=["polls", "only counts"],
)
def test_a_long_counting_wait_is_noticed(tape, state, monkeypatch):
    monkeypatch.setattr("emulators.pdp8.waiting.LONG_WAIT", 3)
    machine = loaded(tape)
    while machine.seconds < 0.6:
        machine.run(100)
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
        assert (converse(machine), cpu.next_address, cpu.halted) == (printed, 0o204, True)
        cpu.halted = False


def test_a_breakpoint_works_in_the_fast_loop_and_leaves_the_registers_of_the_last_cycle(
    monkeypatch,
):
    machine = loaded(punch({0o200: "2210 5200 7402"}))
    machine.breakpoints, cpu = frozenset({0o202}), machine.processor
    monkeypatch.setattr("emulators.pdp8.computer.Pdp8.step", lambda _: pytest.fail("it is slow"))
    machine.run(1000)
    assert (cpu.halted, cpu.instructions, cpu.next_address) == (True, 8191, 0o202)
    assert (cpu.ir, cpu.ma, cpu.mb, cpu.pc) == (2, 0o210, 0, 0o201)


@pytest.fixture(params=["fast", "plain"])
def run(request):
    """Run words from 0200 to a halt, on one of the two processors."""

    def run(blocks, breakpoints=(), **options):
        machine = Pdp8(core(blocks), **options)
        machine.breakpoints = frozenset(breakpoints)
        machine.tracer = (lambda cpu: None) if request.param == "plain" else None
        machine.run(100)
        assert machine.state is State.HALTED
        return machine.processor

    return run


def test_only_an_indirect_operand_is_in_the_data_field(run):
    # CDF 10; TAD 20; TAD I 20; DCA I 10; JMS I 21
    blocks = {0o10: "0377", 0o20: "0300 0400", 0o200: "6211 1020 1420 3410 4421", 0o401: "7402"}
    cpu = run(blocks | {0o10020: "7777", 0o10300: "0005"})
    assert [cpu.read(address) for address in (0o10, 0o400, 0o10400)] == [0o400, 0o205, 0o305]


def test_a_new_instruction_field_and_an_interrupt_both_wait_for_the_jump(run):
    # With the printer's flag up: CDF 20; CIF 10; ION; IAC; IAC; JMP 300. The handler does RIB.
    cpu = run({0o1: "6234 7402", 0o200: "6046 6041 5201 6221 6212 6001 7001 7001 5300"}, fields=3)
    assert (cpu.ac, cpu.core[0], cpu.inst_field, cpu.data_field) == (0o12, 0o300, 0, 0)


def test_a_handler_returns_to_both_of_the_interrupted_fields(run):
    handler, main = "6042 6244 6001 5400", "6221 6046 6041 5202 6001 7000 6214 7006 7004 6224 7402"
    cpu = run({0o1: handler, 0o10200: main}, start=0o10200, fields=3)
    assert (cpu.ac, cpu.core[0]) == (0o210, 0o206)


@pytest.mark.parametrize(("fields", "word"), [(4, 0o1), (3, 0), (2, 0o7777)])
def test_a_field_that_is_not_fitted_keeps_nothing_and_reads_as_on_an_8i(run, fields, word):
    # CDF 30; IAC; DCA I 20; TAD I 20
    assert run({0o20: "0300", 0o200: "6231 7001 3420 1420 7402"}, fields=fields).ac == word


def test_a_4k_machine_ignores_the_memory_extension(run):
    cpu = run({0o20: "0300", 0o200: "6213 1420 6214 5204 7402", 0o300: "0005"})
    assert (cpu.ac, cpu.inst_field, cpu.data_field) == (5, 0, 0)


def test_a_breakpoint_is_in_one_field(run):
    blocks = {0o200: "7000 7000 6212 5200", 0o10200: "7001 7001 7402"}
    assert [run(blocks, [address]).ac for address in (0o201, 0o10200, 0o10201)] == [0, 0, 1]


@pytest.mark.parametrize(
    ("word", "name"),
    [(0o7002, "BSW"), (0o7203, "BSW"), (0o6007, "CAF"), (0o6030, "KCF"), (0o7425, "MQL MUY")],
)
def test_the_first_instruction_for_another_model_is_noted(run, word, name):
    cpu = run({0o10200: f"7000 {word:o} 7421 7402"}, start=0o10200)
    assert (cpu.first_unsupported, UNSUPPORTED[word][0]) == ((0o10201, word), name)


def test_instructions_that_8i_programs_really_use_are_not_noted_as_another_models(run):
    # FOCAL passes the time with 6000, and turns both ways to find its model. BASIC has a printer.
    assert (
        run({0o200: "6000 7354 7401 7601 7006 7012 6661 6663 6665 7402"}).first_unsupported is None
    )


@pytest.mark.parametrize("seconds", [0, 0.1], ids=["unpaced", "110 baud"])
def test_keys_are_held_back_from_a_program_that_would_lose_them(seconds):
    machine = loaded(FORGETFUL)
    machine.set_print_time(seconds)
    for key in (text := "ONE\rTWO\rTHREE\r"):
        machine.press(key)
    assert converse(machine, limit=50_000) == text
    assert seconds or machine.seconds < 1.6  # Three lines take 1.2, and the keys next to nothing.


def test_a_key_is_held_back_while_a_program_is_still_busy_starting():
    # It counts with interrupts on for half a second, and halts if there is a key. Then it waits.
    busy = "6001" + " 7000" * 40 + " 2300 5201 1301 3001 7001 5255"
    machine = loaded(punch({0o1: "7402 6036 7402", 0o200: busy, 0o301: "7000"}))
    machine.press("A")
    machine.run(10_000)
    assert (machine.state, machine.processor.ac) == (State.HALTED, 0o301)


@pytest.mark.parametrize("wait", [SPINS, IDLES], ids=["spins", "idles"])
@pytest.mark.parametrize("work", ["7000", "6022"], ids=["quiet", "not"])
def test_no_key_is_let_through_to_a_program_that_never_waits_again(wait, work):
    machine = loaded(busy_after_a_key(wait, work))
    for key in "ABCD":
        machine.press(key)
    machine.run(10**6, until=11)
    assert (machine.take_output(), machine.state) == ("A", State.RUNNING)


@pytest.mark.parametrize(("read", "key"), [("6034", "B"), ("7000", "A")], ids=["read", "unread"])
def test_a_hurried_key_replaces_the_previous_key_only_if_the_program_has_read_that_one(read, key):
    machine = loaded(punch({0o200: f"7200 {read} 2210 5200 5200"}))
    for each in "AB":
        machine.press(each)
        machine.hurry_key()
        machine.run(10)
    assert machine.processor.bus.keyboard.buffer == ord(key) | 0o200
