"""The front panel, tested by working only its switches and reading only its lamps."""

import pytest

from emulators.machine import State, converse
from emulators.pdp8.computer import Pdp8
from emulators.pdp8.front_panel import FrontPanel, Switch
from tests.emulators.pdp8.tapes import sample

# A RIM loader of our own, for the Teletype's reader. It skips leader, and reads for ever.
RIM_LOADER = """
    6032                 / 7600 KCC
    4217 3231            / 7601 call GET; keep the first frame
    1231 7106 7006 7510  / 7603 turn it four places: a leader's bit is now the sign
    5201                 / 7607 leader, so read again
    7006 3231            / 7610 two more: the address bit is in the link
    4217 1231            / 7612 call GET, and add the second frame
    7420 3632 5227       / 7614 a word is stored; an address stays in AC
    0000 6031 5220 6036  / 7617 GET: wait for a frame, and take it
    5617 0000 0000 0000
    3232 5201            / 7627 keep the address
"""


def stopped(fields=1):
    panel = FrontPanel(Pdp8({}, fields=fields))
    panel.press(Switch.STOP)
    return panel


def work(panel, word, *switches):
    panel.set_switch_register(word)
    for switch in switches:
        panel.press(switch)


def toggle_in(panel, origin, listing):
    work(panel, origin, Switch.LOAD_ADD)
    for line in listing.splitlines():
        for word in line.partition("/")[0].split():
            work(panel, int(word, 8), Switch.DEP)


def reading(lamps):
    return int("".join(str(round(lamp)) for lamp in lamps), 2)


def test_a_loader_that_is_toggled_in_reads_a_tape_whose_program_then_runs():
    panel, tape = stopped(), sample("print-y.rim")
    toggle_in(panel, 0o7600, RIM_LOADER)
    panel.computer.thread_tape(tape, slow=True)
    work(panel, 0o7600, Switch.LOAD_ADD, Switch.START)
    converse(panel.computer)
    assert panel.computer.seconds == pytest.approx(len(tape) / 10, abs=0.02)
    work(panel, 0o210, Switch.STOP, Switch.LOAD_ADD, Switch.EXAM)
    lamps = panel.lamps()
    assert [reading(row) for row in (lamps.pc, lamps.ma, lamps.mb)] == [0o211, 0o210, 0o331]
    work(panel, 0o200, Switch.LOAD_ADD, Switch.START)
    assert (converse(panel.computer), panel.lamps().status[2]) == ("Y", 0)


def test_sing_step_shows_each_memory_cycle_and_sing_inst_each_instruction():
    panel = stopped()
    toggle_in(panel, 0o200, "1603 7001 7402 0204 0041")  # TAD I 203; IAC; HLT
    work(panel, 0o200, Switch.LOAD_ADD, Switch.SING_STEP)
    seen = []
    for switch in (Switch.START, Switch.CONT, Switch.CONT):
        panel.press(switch)
        lamps = panel.lamps()
        seen.append((lamps.cycle, reading(lamps.ma), reading(lamps.mb), reading(lamps.ac)))
        assert lamps.opcode.index(1) == 1
    assert seen == [
        ((1, 0, 0), 0o200, 0o1603, 0),
        ((0, 0, 1), 0o203, 0o204, 0),
        ((0, 1, 0), 0o204, 0o41, 0o41),
    ]
    work(panel, 0o200, Switch.SING_STEP, Switch.SING_INST, Switch.LOAD_ADD, Switch.CONT)
    assert (reading(panel.lamps().ac), reading(panel.lamps().pc)) == (0o102, 0o201)


def test_a_running_program_sees_the_switch_register_change_and_the_other_switches_do_nothing():
    panel = stopped()
    toggle_in(panel, 0o200, "7604 7450 5200 7402")  # LAS; SNA; JMP .-2; HLT
    work(panel, 0o200, Switch.LOAD_ADD)
    work(panel, 0, Switch.START, Switch.DEP, Switch.LOAD_ADD)
    converse(panel.computer)
    assert panel.computer.state is State.KEY
    work(panel, 0o52)
    converse(panel.computer)
    assert (panel.computer.state, reading(panel.lamps().ac)) == (State.HALTED, 0o52)


@pytest.mark.parametrize("counts", [False, True], ids=["asleep", "running"])
def test_lamps_glow_by_their_share_of_the_time(counts):
    # CLA CMA; CLA; ISZ 210 or AND 210; JMP 200; JMP 200. AC is all ones for one cycle in five.
    code = [0o7240, 0o7200, 0o2210 if counts else 0o0210, 0o5200, 0o5200]
    panel = FrontPanel(Pdp8(dict(enumerate(code, 0o200))))
    panel.lamps()
    panel.computer.run(1000)
    lamps = panel.lamps()
    assert panel.computer.asleep != counts
    assert lamps.ac == pytest.approx([0.2] * 12, abs=0.02)
    assert lamps.cycle == pytest.approx([0.8, 0.2, 0], abs=0.02)
    assert lamps.status == (0, 0, 1)


def test_start_cancels_a_character_that_is_under_way():
    panel = stopped()
    toggle_in(panel, 0o200, "6046 7402 6041 5202 7402")  # TLS; HLT; TSF; JMP .-1; HLT
    for switch, state in ((Switch.START, State.KEY), (Switch.CONT, State.HALTED)):
        work(panel, 0o200, Switch.STOP, Switch.LOAD_ADD, Switch.START)
        converse(panel.computer)
        work(panel, 0o202, Switch.LOAD_ADD, switch)
        converse(panel.computer)
        assert panel.computer.state is state


@pytest.mark.parametrize("switch", [Switch.LOAD_ADD, Switch.EXAM, Switch.DEP])
def test_load_add_dep_and_exam_darken_the_cycle_lamps(switch):
    panel = stopped()
    assert sum(panel.lamps().cycle) == 1
    panel.press(switch)
    assert panel.lamps().cycle == (0, 0, 0)


@pytest.mark.parametrize("skip", ["7410", "2220", "6041"], ids=["SKP", "ISZ", "TSF"])
def test_a_skip_reaches_the_program_counter_only_at_the_next_fetch(skip):
    panel = stopped()
    toggle_in(panel, 0o215, f"{skip} 7402 7001 7777")
    panel.computer.processor.bus.printer.flag = True
    work(panel, 0o215, Switch.LOAD_ADD, Switch.SING_INST, Switch.CONT)
    assert reading(panel.lamps().pc) == 0o216
    panel.press(Switch.CONT)
    assert (reading(panel.lamps().ma), reading(panel.lamps().pc)) == (0o217, 0o220)
    work(panel, 0o215, Switch.LOAD_ADD, Switch.CONT, Switch.LOAD_ADD, Switch.EXAM)
    assert reading(panel.lamps().ma) == 0o215


@pytest.mark.parametrize(("fields", "data", "inst"), [(4, 3, 1), (1, 0, 0)], ids=["16K", "4K"])
def test_load_add_takes_the_field_switches_and_dep_and_exam_work_in_the_inst_field(
    fields, data, inst
):
    panel = stopped(fields)
    panel.field_switches = 0o31
    toggle_in(panel, 0o200, "1234")
    work(panel, 0o200, Switch.LOAD_ADD, Switch.EXAM)
    lamps = panel.lamps()
    assert [reading(lamps.data_field), reading(lamps.inst_field)] == [data, inst]
    assert reading(lamps.mb) == panel.computer.processor.fields[inst][0o200] == 0o1234
