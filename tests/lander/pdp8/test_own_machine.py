"""The player's machine outlasts all that takes its place, and comes back from a tape."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emulators.machine import converse
from emulators.pdp8.computer import Pdp8
from emulators.pdp8.front_panel import FrontPanel, Switch
from emulators.pdp8.tape import load, read_sections
from emulators.pdp8.tape_format import punch_bin
from lander.app.screens import GoTo, Place
from lander.controllers.actions import Save, Type
from lander.controllers.printer import Printed
from lander.controllers.stepping import RunOrPause
from lander.host.saved_computer import saved_computer
from lander.pdp8 import actions, tapes
from lander.pdp8.actions import ReturnToMine, ShowGame, StartAt, ToggleBreakpoint
from lander.pdp8.loaded_program import MACHINES
from lander.pdp8.saved import SavedMachine, computer_from, saved_from
from lander.storage import json_values
from lander.storage.disk import Disk
from tests.emulators.pdp8.tapes import core
from tests.lander.pdp8.test_controller import CONT, COUNTER, STOP, Operator
from tests.lander.pdp8.test_saved import COPIER, next_run
from tests.samples import some

# Like BASIC, this forgets its text when it is started, and takes keys in an interrupt.
FORGETFUL = {
    0o1: "6036 6046 2100 6041 5004 6042 7200 6001 5400",
    0o200: "3100 6001 2101 5202 5202",
}


def with_a_program():
    operator = Operator()
    operator.store["mine.bin"] = punch_bin(core(FORGETFUL))
    operator.work(actions.LoadTape("mine.bin"), CONT, Type("abc"), seconds=1.5)
    assert (operator.sees.paper.lines, operator.cpu.core[0o100]) == (("ABC",), 3)
    return operator


def assert_goes_on(operator):
    assert operator.sees.stopped and "type or press <RunOrPause>" in operator.caption
    assert operator.sees.takes_typing  # Otherwise LIST would press Load Add and Start.
    operator.work(Type("d"), seconds=0.5)
    assert (operator.sees.paper.lines, operator.cpu.core[0o100]) == (("ABCD",), 4)


@pytest.mark.parametrize(
    "others",
    [
        [actions.StartLesson()],
        [COUNTER, STOP],
        [actions.LoadTape("other.bin")],
        [actions.StartLesson(), actions.PressSwitch(Switch.DEP), COUNTER],
    ],
    ids=["the lesson", "a sample", "a tape", "several"],
)
@pytest.mark.parametrize("reloads", [False, True])
def test_one_action_brings_the_players_own_machine_back(others, reloads):
    operator = with_a_program()
    operator.store["other.bin"] = punch_bin({0o200: 0o7402})
    assert "<ReturnToMine>" in operator.work(others[0])
    operator.work(*others[1:])
    operator = next_run(operator) if reloads else operator
    operator.work(operator.menu["Go back to my own machine"].action)
    assert_goes_on(operator)


def test_the_players_own_machine_comes_back_after_the_games_was_shown(tape):
    operator = with_a_program()
    assert "<ReturnToMine>" in operator.do(ShowGame())
    operator.work(ReturnToMine(), Type("d"), seconds=0.5)
    assert operator.sees.paper.lines == ("ABCD",)


def test_a_running_machine_is_kept_even_if_the_window_is_closed_without_warning():
    operator = with_a_program()
    later = Operator(store=operator.store)
    later.work(GoTo(Place.PDP8))
    assert_goes_on(later)


def test_a_paste_goes_on_after_a_reload():
    operator = with_a_program()
    operator.work(Type("defghijk"), seconds=0.3)
    later = next_run(operator)
    later.work(RunOrPause(), seconds=3)
    assert later.sees.paper.lines == ("ABCDEFGHIJK",)


def test_the_logbook_lists_each_machine_once_and_no_sample():
    operator = with_a_program()
    operator.work(COUNTER, STOP, ReturnToMine(), COUNTER)
    [item] = operator.logbook["Unsaved programs"]
    assert item.label == "The PDP-8: mine.bin"
    operator.work(GoTo(Place.GAME), item.action)
    assert_goes_on(operator)
    assert operator.work(ReturnToMine()) == "No machine of yours has been put aside."


def test_the_logbook_says_how_machines_of_one_name_differ():
    operator = Operator()
    kept = operator.store.kept
    for last_line, word in (("", 1), ("", 2), ("HELLO", 1), ("BYE", 1), ("BYE", 3)):
        computer = saved_computer(Pdp8({0o200: word}))
        machine = SavedMachine(**computer._asdict(), paper=Printed((last_line,)))
        kept.write(kept.new_name(MACHINES), json_values.as_file(machine))
    labels = [item.label for item in operator.logbook["Unsaved programs"]]
    assert {label.removeprefix("The PDP-8: Your own program, ") for label in labels} == {
        "with 0001 at 0200",
        "with 0002 at 0200",
        'last printed "HELLO"',
        'last printed "BYE", with 0001 at 0200',
        'last printed "BYE", with 0003 at 0200',
    }


def test_words_from_an_earlier_release_open_stopped():
    operator = Operator()
    operator.store.kept.write("programs/toggled-1.bin", punch_bin({0o200: 0o7001}))
    [item] = operator.logbook["Unsaved programs"]
    assert "It will start at 0200" in operator.work(item.action)
    assert (operator.cpu.core[0o200], operator.cpu.instructions) == (0o7001, 0)


def test_a_machine_that_cannot_be_kept_is_warned_of_at_once_and_waits_in_memory(home):
    home.write_text("not a folder", "utf-8")
    operator = Operator(store=Disk())
    operator.work(actions.StartLesson())
    operator.toggle_in(0o200, 0o7001)
    assert "Your work is not being kept: cannot write" in operator.app.snapshot().warning
    operator.work(COUNTER, ReturnToMine())
    assert operator.cpu.core[0o200] == 0o7001


@settings(max_examples=some(40))
@given(st.integers(0, 600), st.integers(0, 2), st.binary(min_size=1, max_size=6))
def test_a_machine_that_is_saved_at_any_instruction_goes_on_to_the_same_paper_and_core(
    steps, cycles, frames
):
    operator = Operator()
    computer = Pdp8(core(COPIER))
    computer.thread_tape(frames + b"\0")
    computer.processor.bus.reader.delay = 7  # So most steps are not spent in waiting.
    operator.app.panel.adopt(computer, tapes.CoreImage("", {}))
    for advance in [computer.step] * steps + [computer.cycle] * cycles:
        if not computer.processor.halted:
            advance()
    file = json_values.as_file(saved_from(operator.app.panel.program))
    twin = computer_from(json_values.from_file(SavedMachine, file))
    ends = [
        (converse(each), each.processor.fields, each.processor.bus.punch.tape, each.processor.pc)
        for each in (computer, twin)
    ]
    assert ends[0] == ends[1] and twin.obeyed_hlt


# Tapes


def test_a_tape_waits_to_be_started_and_can_start_elsewhere():
    operator = Operator()
    operator.store["a.bin"] = punch_bin(core({0o200: "7402", 0o11000: "7604 7402"}))
    assert "It will start at 00200" in operator.work(actions.LoadTape("a.bin"))
    assert "will start at 01000" in operator.toggle_in(0o1000)
    caption = operator.work(actions.SetSwitches(5), StartAt(0o11000))
    assert caption.startswith("Halted at 11001, with AC 0005 and link 0.")
    assert "no field 2" in operator.work(StartAt(0o20000))


def test_a_saved_tape_goes_on_where_it_was(lander, tmp_path):
    operator = with_a_program()
    operator.work(Save("core.bin"), actions.LoadTape("core.bin"), CONT, Type("d"), seconds=0.5)
    assert operator.cpu.core[0o100] == 4
    (tmp_path / "core.bin").write_bytes(operator.store["core.bin"])
    assert lander("pdp8", tmp_path / "core.bin", keys="e").stdout.strip() == "E"


def test_a_saved_tape_of_a_program_that_has_halted_starts_at_0200():
    operator = Operator()
    operator.do_the_lesson()
    assert "start at 0200" in operator.work(Save("a.bin"), actions.LoadTape("a.bin"))


def test_a_focal_program_and_the_game_come_back_from_their_tapes(tape):
    operator = Operator()
    operator.store["focal.pt"] = tape
    operator.work(actions.LoadTape("focal.pt"), CONT, Type("1.1 T 6*7\r"), seconds=3)
    operator.work(Save("a.bin"), actions.LoadTape("a.bin"), CONT, Type("G\r"), seconds=3)
    assert "42.0000" in "".join(operator.sees.paper.lines)
    operator.do(ShowGame(), Save("game.bin"))
    operator.work(actions.LoadTape("game.bin"), CONT, Type("0\r"), seconds=12)
    assert "3636.00" in "".join(operator.sees.paper.lines)


def test_decs_own_loader_reads_a_saved_tape(cold_start_tapes):
    saved = tapes.core_as_tape(with_a_program().app.panel.program.computer)
    assert tapes.parse_tape(saved, "").registers
    loader = Pdp8(load(read_sections(cold_start_tapes[0])), start=0o7777, switches=0o7777)
    loader.thread_tape(saved, slow=True)
    converse(loader, limit=10**7)
    assert (loader.obeyed_hlt, loader.processor.ac, loader.processor.core[0o100]) == (True, 0, 3)


@given(st.dictionaries(st.integers(0, 0o27777), st.integers(1, 0o7777), min_size=1, max_size=4))
def test_any_core_comes_back_from_its_tape(words):
    computer = Pdp8(words, fields=3)
    FrontPanel(computer).press(Switch.STOP)
    back = tapes.parse_tape(tapes.core_as_tape(computer), "").computer()
    assert back.processor.fields == computer.processor.fields


# Breakpoints, and a real terminal


def test_a_breakpoint_is_listed_and_its_stop_is_announced():
    operator = with_a_program()
    operator.work(ToggleBreakpoint(0o2), ToggleBreakpoint(0o7000))
    assert operator.sees.breakpoints == (0o2, 0o7000)
    operator.work(operator.menu["Take away the breakpoint at 7000"].action)
    assert "Stopped at the breakpoint 0202." in operator.work(ToggleBreakpoint(0o202))
    assert operator.sees.breakpoints == (0o2, 0o202)


def test_a_real_terminal_talks_to_the_machine_on_show():
    operator = Operator(line_baud=9600)
    line = operator.line
    operator.work(actions.RunSample("A typewriter"))
    line.sent, line.printed = "17", ""
    operator.work(seconds=0.5)
    assert (line.printed, operator.sees.paper.lines) == ("17", ("17",))
    operator.do(GoTo(Place.GAME))
    assert line.printed.endswith("K=:")
    line.sent = "0\r"
    operator.wait()
    assert operator.game.flight.log.rates == [0]


def test_an_exhibits_terminal_stays_with_its_game():
    operator = Operator(line_baud=9600, idle=90)
    operator.work(actions.RunSample("A typewriter"))
    operator.line.sent = "0\r"
    operator.wait()
    assert operator.game.flight.log.rates == [0] and operator.sees.paper.lines == ("",)


def test_a_paste_at_a_real_terminal_outlasts_a_look_at_another_page():
    operator = Operator(line_baud=9600)
    operator.work(actions.RunSample("A typewriter"))
    operator.line.sent = text = "0123456789" * 5
    operator.work(seconds=0.04)
    for place in (Place.BUG, Place.GAME, Place.PDP8):
        operator.work(GoTo(place), seconds=0.04)
    operator.wait()
    assert operator.sees.paper.lines == (text,) and not operator.game.flight.log.rates


def test_a_tape_that_is_saved_again_before_it_has_run_still_goes_on():
    operator = with_a_program()
    operator.work(Save("a"), actions.LoadTape("a"), Save("b"))
    assert operator.store["a"] == operator.store["b"]
    assert "start afresh" in operator.work(actions.PressSwitch(Switch.EXAM), Save("c"))


def test_a_machine_can_be_erased_from_the_logbook():
    operator = with_a_program()
    operator.work(operator.menu["Erase this machine..."].choices[0].action)
    assert "Unsaved programs" not in operator.logbook and not operator.app.leave()
