"""The panel's own machine comes back in the next run, and goes on as it would have."""

import json
import random
import zlib
from base64 import b64encode

import pytest

from emulators.pdp8.tape_format import punch_bin
from lander.app.screens import GoTo, Place, Screen
from lander.controllers.actions import Type
from lander.controllers.stepping import ChangeSpeed, RunOrPause, Speed, StepOnce
from lander.pdp8 import actions
from lander.pdp8.actions import SetSwitches, ToggleBreakpoint
from lander.pdp8.saved import Controls, SavedMachine
from lander.storage.disk import Disk
from tests.emulators.pdp8.tapes import core
from tests.lander.pdp8.test_controller import (
    CONT,
    COUNTER,
    SING_STEP,
    STOP,
    TYPEWRITER,
    Operator,
)
from tests.lander.player import MemoryStore

STATE = f"state/{Screen.PANEL}.json"
TEXT = "THE EAGLE HAS LANDED"
# In field 1, this stores each frame of a tape from 11000 up, punches it and prints it, until a 0.
COPIER = {
    0o200: "6213 5200",
    0o10010: "0777",
    0o10200: "6014 6011 5201 7200 6012 7450 7402 6026 6046 3410 6021 5212 6041 5214 5200",
}
AT_THE_STORE = ToggleBreakpoint(0o10211)


def copying():
    operator = Operator()
    tape = bytes(ord(letter) | 0o200 for letter in TEXT) + b"\0"
    operator.store |= {"a.bin": punch_bin(core(COPIER)), "text": tape}
    operator.work(actions.LoadTape("a.bin"), CONT, actions.ThreadFastReader("text"), seconds=0.7)
    return operator


def next_run(operator):
    """Start again from a copy of the data folder, so that both can go on."""
    operator.app.leave()
    store = MemoryStore()
    store.kept.files |= operator.store.kept.files
    later = Operator(store=store)
    later.work(GoTo(Place.PDP8), seconds=0)
    return later


def machine_of(operator):
    cpu, sees = operator.cpu, operator.sees
    return cpu.fields, cpu.next_address, cpu.ac, cpu.cycles, sees.face, sees.tape, sees.paper


def assert_copied(operator):
    frames = [ord(letter) | 0o200 for letter in TEXT]
    assert operator.sees.stopped and operator.sees.paper.lines == (TEXT,)
    assert operator.cpu.fields[1][0o1000 : 0o1001 + len(TEXT)] == [*frames, 0]
    assert operator.sees.tape.frames == bytes(frames)


@pytest.mark.parametrize("cycles", range(4))
def test_a_machine_that_is_stopped_in_any_cycle_goes_on_to_the_same_paper_and_core(cycles):
    operator = copying()
    operator.do(AT_THE_STORE, AT_THE_STORE, actions.FlipFieldBit(2), SetSwitches(0o1234))
    operator.do(SING_STEP, *[CONT] * cycles)
    later = next_run(operator)
    assert "" < later.sees.paper.lines[0] < TEXT and machine_of(later) == machine_of(operator)
    for each in (operator, later):
        each.do(RunOrPause())
        assert_copied(each)
    assert machine_of(later) == machine_of(operator)


def test_a_machine_that_was_left_running_comes_back_stopped_where_it_was():
    operator = copying()
    later = next_run(operator)
    assert later.sees.stopped and later.sees.paper == operator.sees.paper
    later.do(CONT), operator.wait()
    assert_copied(later)
    assert machine_of(later) == machine_of(operator)


def test_a_machine_that_was_saved_at_a_breakpoint_runs_on_until_it_reaches_it_again():
    operator = copying()
    operator.do(AT_THE_STORE)
    later = next_run(operator)
    assert "the breakpoint 10211" in later.caption and later.sees.code == operator.sees.code
    later.do(CONT), operator.do(CONT)
    assert machine_of(later) == machine_of(operator)
    later.do(AT_THE_STORE, CONT)
    assert_copied(later)


def test_what_was_typed_is_still_on_the_paper_and_the_speed_is_the_same():
    operator = Operator()
    operator.do(TYPEWRITER, Type("hi\rthe"))
    later = next_run(operator)
    later.do(Type("re"))
    assert later.sees.paper.lines == ("HI", "THERE")
    later.work(COUNTER, ChangeSpeed())
    assert next_run(later).sees.face.title == later.sees.face.title


def test_the_panel_comes_back_as_it_was_set_for_the_games_machine(tape):
    operator = Operator()
    operator.do(actions.ShowGame(), ChangeSpeed(), SING_STEP, actions.FlipFieldBit(2))
    later = Operator(store=operator.store, on_page=True)
    later.work(GoTo(Place.PDP8), seconds=0)
    assert later.app.panel.shows_game
    assert Controls.of(later.app.panel.program) == (
        (SING_STEP.switch,),
        0o4,
        Speed.TRUE.next,
        False,
    )


def test_a_machine_with_a_long_tape_in_each_reader_has_one_file_and_comes_back(home, tmp_path):
    (path := tmp_path / "long.pt").write_bytes(tape := random.Random(8).randbytes(1600 * 1024))
    operator = Operator(store=Disk())
    operator.work(STOP, actions.ThreadFastReader(str(path)), actions.ThreadSlowReader(str(path)))
    operator.work(SetSwitches(1), SetSwitches(2))
    assert not operator.app.snapshot().warning and len(list(home.glob("programs/*"))) == 1
    bus = Operator(store=Disk()).cpu.bus
    assert bus.reader.tape == bus.keyboard.tape == tape


def test_a_lesson_goes_on_in_the_next_run_and_its_program_is_still_kept_in_one_file():
    operator = Operator()
    operator.work(actions.StartLesson())
    operator.toggle_in(0o200, 0o7604)
    later = next_run(operator)
    assert later.caption == operator.caption
    later.toggle_in(0o201, 0o7040)
    assert len(later.logbook["Unsaved programs"]) == 1


@pytest.mark.parametrize("field", [name for name in SavedMachine._fields if name != "core"])
def test_a_machine_that_lacks_any_field_but_its_core_opens(field):
    operator = copying()
    operator.do(STOP)
    machine = json.loads(operator.store.kept.read(name := operator.app.panel.program.autosave.name))
    machine.pop(field, None)
    later = Operator()
    later.store.kept.write(name, json.dumps(machine).encode())
    later.work(actions.OpenMachine(name))
    assert later.cpu.fields == operator.cpu.fields
    assert len(later.logbook["Unsaved programs"]) == 1


def packed(data):
    return b64encode(zlib.compress(data)).decode()


def with_register(name, value):
    return lambda state: state["registers"].update({name: value})


DAMAGE = {
    "a later version": lambda state: state.update(v=2),
    "no core": lambda state: state.pop("core"),
    "core cut short": lambda state: state.update(core=state["core"][:40]),
    "core that is not packed": lambda state: state.update(core="é"),
    "half a word": lambda state: state.update(core=packed(b"\0")),
    "words of 16 bits": lambda state: state.update(core=packed(b"\xff" * 8192)),
    "a ninth instruction": with_register("ir", 8),
    "a ninth field": with_register("inst_field", 8),
    "a breakpoint outside core": lambda state: state.update(breakpoints=[0o20000]),
    "a seventh field switch": lambda state: state.update(field_switches=0o100),
    "an escape on the paper": lambda state: state["paper"].update(lines=["\x1b[2J"]),
    "a reader that fetches from no tape": lambda state: state["devices"][2].update(due=0),
    "an empty register": with_register("pc", None),
    "no time": with_register("cycles", None),
    "a register of 13 bits": with_register("pc", 0o10000),
    "a register below zero": with_register("ac", -1),
    "no cycles": lambda state: state.update(major_states=[]),
    "a missing device": lambda state: state["devices"].pop(),
    "a reader past its tape": lambda state: state["devices"][0].update(position=99, due=1 << 30),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_state_is_passed_over(damage):
    operator = copying()
    operator.do(STOP)
    state = json.loads(operator.store.kept.read(STATE))
    DAMAGE[damage](state if damage == "a later version" else state["machine"])
    store = MemoryStore()
    store.kept.write(STATE, json.dumps(state).encode())
    later, fresh = Operator(store=store), Operator()
    for each in (later, fresh):
        each.work(StepOnce(), CONT)
    assert machine_of(later) == machine_of(fresh)
