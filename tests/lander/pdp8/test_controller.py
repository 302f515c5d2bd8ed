"""The front panel's controller, on its own PDP-8 and on the game's."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from emulators.pdp8.computer import Pdp8
from emulators.pdp8.front_panel import Switch
from emulators.pdp8.tape import load, read_sections
from emulators.pdp8.tape_format import punch_bin
from lander.app.screens import GoTo, Place, Screen
from lander.controllers.actions import AskForHint, Save, Stop, TakeBack, Type
from lander.controllers.stepping import ChangeSpeed, RunOrPause, RunToKey, StepOnce
from lander.lunar.formats import schedule
from lander.pdp8 import actions, tapes
from lander.pdp8.actions import FlipBit, PressSwitch, SetSwitches, ShowGame, ToggleBreakpoint
from tests.emulators.pdp8.tapes import LOST_ADDRESS, core, sample
from tests.lander.player import Player

START, LOAD_ADD, DEP, EXAM, CONT, STOP, SING_STEP, SING_INST = map(PressSwitch, Switch)
CHASER, COUNTER, TYPEWRITER = (actions.RunSample(image.title) for image in tapes.samples())
ADDRESSES = st.integers(0, 0o77777) | st.integers(0o7776, 0o10001)


class Operator(Player):
    def work(self, *actions, seconds=0.1):
        """Do these actions, and run for a set time, since a program on the panel may never rest."""
        for action in actions:
            self.app.do(action)
        return self.tick(1 / 30, times=round(30 * seconds))

    def toggle_in(self, address, *words):
        deposits = (action for word in words for action in (SetSwitches(word), DEP))
        return self.work(SetSwitches(address), LOAD_ADD, *deposits, SetSwitches(address), LOAD_ADD)

    def do_the_lesson(self):
        self.work(actions.StartLesson(), SetSwitches(0o1234), DEP)  # It must get over a slip.
        for _ in range(20):
            if "Your program ran" not in self.caption:
                self.work(next(part for part in self.sees.caption if not isinstance(part, str)))

    @property
    def cpu(self):
        return self.app.panel.program.computer.processor


def test_the_lesson_can_be_done_by_doing_what_it_says():
    operator = Operator()
    operator.do_the_lesson()
    assert (
        "the switches were 0200, and the Accumulator has their opposite, 7577" in operator.caption
    )
    assert [part for part in operator.sees.caption if not isinstance(part, str)] == [
        actions.DoNextStep()
    ]
    operator.work(LOAD_ADD)
    assert operator.sees.awaits_switches


def test_the_lesson_says_so_if_the_machine_is_left_running():
    operator = Operator()
    assert "the machine is running" in operator.work(actions.StartLesson(), CONT)


def test_the_lesson_does_not_come_back_over_another_program():
    operator = Operator()
    operator.do_the_lesson()
    operator.toggle_in(0o300, 0o7001, 0o5300)
    assert operator.work(ToggleBreakpoint(0o301), START).startswith("Stopped at the break")
    assert operator.work(SetSwitches(0o200), LOAD_ADD, START).startswith("Halted at 0202")


def test_start_clears_the_accumulator_and_cont_does_not():
    operator = Operator()
    operator.work(actions.StartLesson())
    operator.toggle_in(0o200, 0o7001, 0o7402)
    for switch, ac in ((START, 1), (CONT, 2), (START, 1)):
        operator.work(LOAD_ADD, switch)
        assert operator.sees.face.registers[3] == ac
    assert operator.sees.face.lamps.ac == (0,) * 11 + (1,)


def test_a_breakpoint_can_be_set_and_taken_away():
    operator = Operator()
    operator.work(COUNTER)
    address = operator.cpu.pc
    assert f"at the breakpoint {address:04o}" in operator.work(ToggleBreakpoint(address), seconds=1)
    assert operator.sees.stopped and operator.sees.code.pc == address
    assert [line.address for line in operator.sees.code.lines if line.breakpoint] == [address]
    assert "taken away" in operator.work(ToggleBreakpoint(address))
    operator.work(CONT, seconds=1)
    assert not operator.sees.stopped and not operator.sees.face.registers


def test_a_breakpoint_wakes_a_machine_that_sleeps_in_its_loop():
    operator = Operator()
    operator.do(TYPEWRITER)
    operator.work(ToggleBreakpoint(operator.cpu.pc))
    assert operator.sees.stopped


def test_most_switches_do_nothing_while_the_machine_runs():
    operator = Operator()
    assert "Dep does nothing while" in operator.work(DEP) and not operator.app.leave()
    operator.work(FlipBit(0), FlipBit(11), FlipBit(1), FlipBit(1), SING_INST)
    assert operator.sees.face[2:4] == (0o4001, (Switch.SING_INST,)) and operator.sees.stopped
    operator.work(RunOrPause())
    assert not operator.sees.stopped and operator.sees.face.latched == ()


def test_our_programs_do_what_they_say():
    operator, lights = Operator(), []
    operator.app.do(CHASER)
    operator.app.do(SetSwitches(0o7000))
    for _ in range(24):
        operator.tick(1 / 30)
        lights += [operator.cpu.ac] if operator.cpu.ac not in lights else []
    assert lights[:12] == [1 << bit for bit in range(12)]
    operator.work(COUNTER, seconds=1)
    assert operator.cpu.ac == pytest.approx(1 / (4096 * 4.5e-6), abs=2)  # That is true speed.
    operator.do(TYPEWRITER, Type("hi\rthere"))
    assert operator.sees.paper.lines == ("HI", "THERE")
    assert "when it has read a key" in operator.do(RunOrPause(), RunToKey())
    operator.do(Stop())
    assert (operator.sees.stopped, operator.cpu.ac) == (True, 0o203)


def test_slow_motion_runs_about_200_instructions_a_second_and_a_step_runs_one():
    operator = Operator()
    operator.work(COUNTER, actions.ToggleHurry(), seconds=0)
    assert operator.sees.face.title.endswith("hurried")
    operator.work(ChangeSpeed(), seconds=1)
    assert operator.cpu.instructions == pytest.approx(200, abs=80) and operator.sees.face.registers
    before = operator.cpu.instructions
    operator.work(StepOnce(), StepOnce())
    assert operator.cpu.instructions == before + 2 and operator.sees.face.title.endswith("stopped")


def test_a_machine_that_was_to_stop_after_some_steps_can_go_on():
    operator, computer = Operator(), Pdp8({0o200: 0o7001, 0o201: 0o5200})
    computer.last_instruction = 10
    operator.app.panel.adopt(computer, tapes.CoreImage("", {}))
    operator.work(GoTo(Place.PDP8))
    assert operator.cpu.instructions == 10
    operator.work(CONT)
    assert operator.cpu.instructions > 1000


def test_a_tape_moves_at_its_true_speed_unless_it_is_hurried():
    operator = Operator()
    copier = [0o6014, 0o6011, 0o5201, 0o5200]
    operator.store |= {"blank": bytes(3000), "a.bin": punch_bin(dict(enumerate(copier, 0o200)))}
    assert "high-speed" in operator.work(
        actions.LoadTape("a.bin"), CONT, actions.ThreadFastReader("blank"), seconds=1
    )
    assert operator.sees.tape.position == pytest.approx(300, abs=3)
    operator.do(actions.ToggleHurry())
    assert operator.sees.tape.label == "Read 3,000 of 3,000"
    assert "Teletype's" in operator.work(actions.ThreadSlowReader("a.bin"))
    assert operator.sees.tape.frames == operator.store["a.bin"]
    assert "Cannot load blank" in operator.work(actions.LoadTape("blank"))


def test_what_is_punched_is_shown_and_saved():
    operator = Operator()
    operator.work(actions.StartLesson())
    assert operator.work(actions.SavePunchedTape("a")) == "Nothing has been punched."
    operator.toggle_in(0o200, 0o7001, 0o6026, 0o6021, 0o5202, 0o7402)
    operator.work(START)
    operator.work(actions.SavePunchedTape("a"))
    assert "the old file is" in operator.work(actions.SavePunchedTape("a"))
    assert (operator.store["a"], operator.sees.tape.label) == (b"\1", "Punched 1")


def test_toggled_words_are_saved_as_a_tape():
    operator = Operator()
    assert "no words" in operator.work(actions.StartLesson(), Save("a.bin"))
    assert operator.app.leave() == []
    operator.toggle_in(0o200, 0o7001, 0)
    operator.work(Save("a.bin"))
    page = dict.fromkeys(range(0o200, 0o400), 0)
    assert load(read_sections(operator.store["a.bin"])) == page | {0o200: 0o7001}
    assert "keeps its core" in operator.app.leave()[0]


@given(st.dictionaries(ADDRESSES, st.integers(0, 0o7777), min_size=1, max_size=9))
def test_any_words_come_back_from_a_bin_tape(words):
    assert load(read_sections(punch_bin(words))) == words


def test_a_game_that_is_stopped_and_stepped_in_mid_calculation_reaches_the_same_landing(tape):
    operator = Operator()
    assert "FOCAL goes round a small loop" in operator.do(ShowGame())
    for turn, rate in enumerate(schedule.parse(schedule.PRINTOUT)):
        assert "is at work" in operator.work(Type(f"{rate}\r"), seconds=0.05)
        operator.do(STOP, GoTo(Place.GAME))
        assert "is stopped" in operator.caption
        operator.work(StepOnce(), SING_STEP, *[CONT] * (20 + turn), SING_STEP)
        operator.do(RunOrPause())
    assert "21.36 M.P.H." in "".join(operator.sees.paper.lines)
    assert 0 < sum(0.1 < lamp < 0.9 for lamp in operator.sees.face.lamps.pc) < 6  # The idle loop.


def test_the_game_runs_at_true_speed_whatever_was_done_on_the_panel(tape):
    operator = Operator()
    operator.do(ShowGame(), ChangeSpeed(), ChangeSpeed())
    operator.work(Type("0\r"), seconds=2)
    assert operator.game.flight.log.rates == []
    operator.work(actions.StartLesson(), GoTo(Place.GAME), seconds=2)
    assert operator.game.flight.log.rates == [0]


def test_a_breakpoint_is_no_part_of_the_flight(tape):
    operator = Operator()
    operator.do(ShowGame(), ToggleBreakpoint(0o7777), Type("0\r0\r"), ToggleBreakpoint(0o7777))
    assert operator.do(AskForHint()).startswith("Hint")
    operator.do(TakeBack())
    assert operator.game.computer.breakpoints == frozenset()
    operator.do(ToggleBreakpoint(0o7776), TakeBack())
    assert operator.game.computer.breakpoints == {0o7776}


def test_a_word_that_is_toggled_into_the_games_core_is_kept(tape):
    operator = Operator()
    operator.do(ShowGame(), STOP)
    operator.toggle_in(0o7777, 5)
    [item] = operator.logbook["Unsaved programs"]
    operator.work(item.action)
    assert not operator.app.panel.shows_game and operator.cpu.core[0o7777] == 5


def test_without_the_tape_the_game_says_why_it_cannot_be_shown():
    operator = Operator()
    operator.work(GoTo(Place.PDP8))
    assert "not installed" in operator.do(ShowGame()) and operator.app.screen is Screen.GAME


def readings_in_a_second(operator):
    """Count how often the lamps and the code are read afresh, in a hundred looks."""
    seen = [operator.tick(0.01) and operator.sees for _ in range(100)]
    return len({id(one.face.lamps) for one in seen}), len({id(one.code) for one in seen})


def test_at_true_speed_the_lamps_and_the_code_are_read_only_now_and_then():
    operator = Operator()
    operator.work(COUNTER, seconds=0)
    lamps, code = readings_in_a_second(operator)
    assert 14 <= lamps <= 18 and 4 <= code <= 5


def test_in_slow_motion_the_lamps_and_the_code_are_read_at_every_look():
    operator = Operator()
    operator.work(COUNTER, ChangeSpeed(), seconds=0)
    assert readings_in_a_second(operator) == (100, 100)


def test_the_lamps_and_the_code_show_what_a_switch_did_at_once():
    operator = Operator()
    operator.work(actions.StartLesson(), SetSwitches(0o4001), LOAD_ADD, seconds=0)
    assert operator.sees.code.pc == 0o4001
    assert operator.sees.face.lamps.pc == (1, *[0] * 10, 1)


def test_a_machine_that_is_put_behind_the_panel_is_shown_at_once():
    panel = Operator().app.panel
    panel.adopt(Pdp8({}, start=0o4321), tapes.CoreImage("", {}))
    assert panel.snapshot().code.pc == 0o4321


def test_a_sample_that_does_not_exist_leaves_the_program_in_place():
    operator = Operator()
    assert operator.work(COUNTER, actions.RunSample("Chess")) == "There is no such sample."
    assert operator.sees.face.title.startswith(COUNTER.title)


def test_a_tape_that_is_still_to_be_read_is_shown_rather_than_the_punch():
    operator = Operator()
    operator.store["blank"] = bytes(30)
    operator.work(actions.StartLesson())
    operator.toggle_in(0o200, 0o6026, 0o6021, 0o5201, 0o7402)
    operator.work(START)
    assert operator.sees.tape.label == "Punched 1"
    operator.work(actions.ThreadFastReader("blank"))
    assert operator.sees.tape.label == "Read 0 of 30"


@pytest.mark.parametrize("step", [[StepOnce()], [SING_INST, CONT]], ids=["action", "switch"])
def test_a_character_that_is_printed_in_a_single_step_reaches_the_paper(step):
    operator = Operator()
    operator.work(actions.StartLesson())
    operator.toggle_in(0o200, 0o7604, 0o6046)
    operator.work(SetSwitches(0o301), StepOnce(), *step, seconds=0.5)
    assert operator.sees.paper.lines == ("A",) and operator.sees.stopped


def test_running_to_a_key_is_at_true_speed_and_a_pause_cancels_it():
    operator = Operator()
    operator.work(COUNTER, ChangeSpeed(), RunToKey())
    assert operator.cpu.instructions > 1000 and not operator.sees.stopped
    assert "read a key" not in operator.work(RunOrPause(), RunOrPause())


def test_a_stopped_machine_awaits_the_switches_only_if_there_is_nothing_else_to_say():
    operator = Operator()
    for action, awaits in [
        (COUNTER, False),
        (STOP, True),
        (ToggleBreakpoint(0), False),
        (actions.StartLesson(), False),
    ]:
        operator.work(action)
        assert operator.sees.awaits_switches is awaits


def test_the_lessons_program_is_not_praised_when_it_is_run_outside_the_lesson():
    operator = Operator()
    operator.do_the_lesson()
    operator.store["a.bin"] = tapes.core_as_tape(operator.app.panel.program.computer)
    assert "Your program ran" not in operator.work(actions.LoadTape("a.bin"), CONT)
    assert operator.sees.awaits_switches


def test_an_8k_tape_lights_the_field_lamps_and_its_switches_and_breakpoints_work():
    operator = Operator()
    operator.store["a.bin"] = punch_bin(core({0o200: "6212 5200", 0o10200: "7001 5200"}))
    operator.work(actions.LoadTape("a.bin"), CONT)
    lamps = operator.sees.face.lamps
    assert (lamps.data_field, lamps.inst_field) == ((0, 0, 0), (0, 0, 1))
    assert "the breakpoint 10201" in operator.work(ToggleBreakpoint(0o10201))
    assert operator.sees.stopped and operator.sees.code.pc == 0o10201
    assert [line[:3] for line in operator.sees.code.lines if line.breakpoint] == [
        (0o10201, 0o5200, "JMP 0200")
    ]
    operator.work(actions.FlipFieldBit(0), actions.FlipFieldBit(5))
    operator.toggle_in(0o7777, 0o1234)
    assert (operator.sees.face.field_switches, operator.sees.face.lamps.data_field) == (
        0o41,
        (1, 0, 0),
    )
    assert operator.sees.code.lines[-1][:2] == (0o17777, 0o1234)
    assert (
        load(read_sections(tapes.core_as_tape(operator.app.panel.program.computer)))[0o17777]
        == 0o1234
    )
    assert "8K of core, so it has no field 3" in operator.work(
        actions.FlipFieldBit(1), LOAD_ADD, DEP
    )
    assert "no field 2" in operator.work(ToggleBreakpoint(0o20000))


def test_a_4k_machine_says_that_it_ignores_the_field_switches():
    operator = Operator()
    assert "only 4K" in operator.work(COUNTER, STOP, actions.FlipFieldBit(0))
    operator.work(SetSwitches(0o200), LOAD_ADD)
    assert (operator.sees.face.field_switches, operator.sees.code.pc) == (1, 0o200)


def test_the_caption_says_once_that_a_program_needs_another_model():
    operator = Operator()
    operator.store["a.bin"] = sample("byte-swap.bin")
    assert "BSW (7002) at 0202 needs a PDP-8/E" in operator.do(actions.LoadTape("a.bin"), CONT)
    assert operator.sees.stopped and not operator.sees.awaits_switches
    assert "needs" not in operator.work(SetSwitches(0o200), LOAD_ADD, START)


def test_line_feed_can_be_typed():
    operator = Operator()
    operator.store["a.bin"] = sample("show-key.bin")
    operator.work(actions.LoadTape("a.bin"), CONT, Type("\n"))
    assert operator.cpu.ac == 0o212


def test_decs_focal_needs_no_other_model(tape):
    operator = Operator()
    operator.do(ShowGame(), Type("0\r"))
    assert operator.game.flight.log.rates == [0] and operator.cpu.first_unsupported is None
    assert operator.cpu.first_ignored_field_change is None


@pytest.mark.parametrize("field_bit", [1, 4], ids=["Inst Field", "Data Field"])
def test_load_add_says_that_a_field_is_not_fitted(field_bit):
    operator = Operator()
    operator.store["a.bin"] = punch_bin({0o200: 0o7402, 0o10200: 0})
    operator.work(actions.LoadTape("a.bin"), CONT)
    assert "8K of core, so it has no field 2" in operator.work(
        actions.FlipFieldBit(field_bit), LOAD_ADD
    )


@pytest.mark.parametrize("action", [EXAM, StepOnce(), START, CONT], ids=repr)
def test_any_work_in_a_field_that_is_not_fitted_says_so_once(action):
    operator = Operator()
    operator.store["a.bin"] = punch_bin({0o200: 0o7402, 0o10200: 0})
    operator.work(actions.LoadTape("a.bin"), CONT)
    operator.work(actions.FlipFieldBit(1), LOAD_ADD, SING_INST)
    for _ in range(2):
        caption = operator.work(action)
        assert caption.count("no field 2") == 1 and "multiplier" not in caption


def test_the_caption_tells_of_what_may_be_a_damaged_section():
    operator = Operator()
    operator.store["a.bin"] = LOST_ADDRESS
    assert "8 frames were not loaded" in operator.work(actions.LoadTape("a.bin"), seconds=0.5)


def test_a_running_tape_with_no_remark_of_its_own_says_where_the_keys_go():
    operator = Operator()
    operator.store["a.bin"] = punch_bin({0o200: 0o5200})
    assert "what you type goes to its Teletype" in operator.work(actions.LoadTape("a.bin"), CONT)


def test_a_word_for_a_field_that_is_not_fitted_is_neither_deposited_nor_kept():
    operator = Operator()
    operator.store["a.bin"] = punch_bin({0o200: 0o7402, 0o10200: 0})
    operator.work(actions.LoadTape("a.bin"), CONT)
    operator.work(actions.FlipFieldBit(1), SetSwitches(0o300), LOAD_ADD, DEP)
    assert operator.cpu.pc == 0o300
