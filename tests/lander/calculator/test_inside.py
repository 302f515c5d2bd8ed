"""The inside of the calculator's chip: watching it, slowing it, pausing it and stepping it."""

import pytest

from lander.app.screens import GoTo, Place
from lander.calculator import firmware
from lander.calculator.actions import (
    DoSums,
    Press,
    ToggleInside,
    TogglePower,
)
from lander.controllers.actions import (
    AskForHint,
    NewGame,
    ToggleAutopilot,
)
from lander.controllers.stepping import ChangeSpeed, RunOrPause, RunToKey, StepOnce
from tests.lander.calculator.owner import Owner


def test_slow_motion_lights_one_position_at_a_time():
    owner, lit = Owner(), set()
    owner.press("SEL NXT 88x88=")
    owner.app.do(ChangeSpeed())
    board = owner.app.calculator.host.machine
    before = board.chip.time
    for _ in range(90):
        assert "At slow motion" in owner.tick(1 / 30) and sum(map(bool, owner.sees.segments)) <= 1
        lit |= {line for line, segments in enumerate(owner.sees.segments) if segments}
    assert lit == set(range(10)) and board.chip.time - before == pytest.approx(3 * 200, abs=25)


def test_at_true_speed_an_open_chip_is_sampled_and_it_rests_once_it_is_out_of_sight():
    owner = Owner()
    owner.app.do(ToggleInside())
    seen = [owner.tick(0.05) and owner.sees.inside for _ in range(40)]
    assert 3 < len({id(inside) for inside in seen}) < 10 and "29,000" in owner.caption
    owner.do(GoTo(Place.GAME))


def test_the_chip_runs_until_a_key_is_read_and_can_then_be_stepped():
    owner = Owner()
    owner.do(DoSums())
    owner.app.do(RunToKey())
    assert "will pause when it finds one" in owner.tick()
    assert "has read a key" in owner.press("5")
    inside = owner.sees.inside
    assert (inside.r_pins, inside.k_pins, owner.sees.keypad.down) == (1 << 6, 2, ("5",))
    assert owner.running_line == ["BR", "found"]
    owner.do(StepOnce())
    assert owner.running_line == ["found:", "LDX", "STATE"]
    owner.do(StepOnce())
    assert owner.sees.inside.registers[2].endswith("is MODE")
    owner.do(ToggleInside())
    assert owner.shown == " 5        " and not owner.sees.inside


def test_keys_pressed_during_a_pause_are_all_followed():
    owner = Owner()
    owner.do(RunOrPause(), Press("360"))
    for _ in range(8000):
        owner.app.do(StepOnce())
    assert owner.sees.burns == (3,)
    owner.do(ToggleInside())
    assert owner.sees.burns == (3, 6, 0) and "best landing" in owner.do(AskForHint())


def test_another_rom_is_disassembled_and_its_flight_is_not_followed(tmp_path):
    (tmp_path / "rom").write_bytes(firmware.ours().rom[:-1] + b"\x55")
    owner = Owner(tmp_path / "rom")
    owner.do(TogglePower(), TogglePower())
    assert "another ROM" in owner.do(NewGame()) and owner.sees.burns is None
    assert owner.shown == "99 20  300" and "only our own" in owner.do(ToggleAutopilot())
    owner.do(TogglePower())
    owner.app.do(TogglePower())
    owner.do(StepOnce())
    assert owner.sees.inside.code[:3] == ("15:00  2E  LDX 3", "15:01  4F  TCY 15", "15:03  7F  CLA")
    assert owner.running_line[0] == "15:01"


@pytest.mark.parametrize("help", [AskForHint(), ToggleAutopilot()])
def test_help_on_a_paused_chip_says_that_it_is_waiting(help):
    owner = Owner()
    assert "help must wait" in owner.do(RunOrPause(), help)


def test_names_that_lie_outside_the_ram_are_not_shown(tmp_path):
    names = "A = 1\nB = 15\nC = 16\nD = 8\n.names A B C\n.names D A\n"
    (tmp_path / "mine.asm").write_text(f"{names}.page 15\nCLA\n", "utf-8")
    owner = Owner(tmp_path / "mine.asm")
    owner.do(RunOrPause())
    assert [name for name, _ in owner.sees.inside.named_nibbles] == ["B"]


def test_a_chip_that_runs_off_the_end_of_its_source_is_disassembled(tmp_path):
    (tmp_path / "mine.asm").write_text(".page 15\nCLA\n", "utf-8")
    owner = Owner(tmp_path / "mine.asm")
    owner.do(TogglePower())
    owner.app.do(TogglePower())
    owner.do(RunOrPause())
    assert owner.running_line == ["CLA"]
    owner.do(StepOnce())
    assert owner.running_line[0] == "15:01"


def test_the_chip_runs_to_a_key_at_true_speed_even_from_slow_motion():
    owner = Owner()
    chip = owner.app.calculator.host.machine.chip
    before = chip.time
    owner.app.do(ChangeSpeed())
    owner.app.do(RunToKey())
    owner.tick(1 / 30, times=3)
    assert chip.time - before > 1000


def test_in_slow_motion_the_inside_is_never_out_of_date():
    owner = Owner()
    owner.app.do(ChangeSpeed())
    board = owner.app.calculator.host.machine
    for _ in range(5):
        owner.tick(1 / 30)
        assert f"PC={board.chip.pc:02X}" in owner.sees.inside.registers[1]


def test_the_autopilot_counts_as_flying_only_at_true_speed():
    owner = Owner()
    owner.app.do(ToggleAutopilot())
    assert owner.app.calculator.flying_itself
    owner.app.do(ChangeSpeed())
    assert not owner.app.calculator.flying_itself


def test_switching_off_ends_the_flight_and_nothing_moves_the_chip():
    owner = Owner()
    owner.do(Press("3"), TogglePower(), Press("1"), StepOnce())
    host = owner.app.calculator.host
    assert owner.sees.burns is None and host.machine.chip.time == 0
    assert not any(terminal.keyboard for terminal in host.terminals)


def test_a_turn_is_not_logged_until_its_key_has_come_up():
    owner = Owner()
    owner.do(Press("3"), RunOrPause(), Press("6"))
    for _ in range(8000):
        owner.app.do(StepOnce())
        if owner.app.calculator.flight.log.burns != [3]:
            break
    assert owner.sees.burns == (3, 6) and owner.app.calculator.host.machine.settled


def test_an_old_hint_gives_way_to_the_words_about_the_chip():
    owner = Owner()
    assert owner.do(AskForHint()).startswith("Hint")
    assert "Paused" in owner.do(RunOrPause())


def test_a_key_is_still_waiting_while_the_chip_works_on_it():
    owner = Owner()
    calculator = owner.app.calculator
    assert not calculator.has_keys_waiting
    owner.do(RunOrPause(), Press("3"), StepOnce())
    assert calculator.has_keys_waiting and not calculator.host.terminals[0].keyboard


def test_the_menu_has_the_stepping_actions_only_while_the_chip_is_open():
    owner = Owner()
    assert "Do one instruction" not in owner.menu
    owner.do(RunOrPause())
    assert "Do one instruction" in owner.menu
