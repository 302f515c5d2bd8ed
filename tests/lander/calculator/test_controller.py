"""The calculator's controller: its game, its help, and the inside of its chip."""

import pytest

from emulators.mathemagician import display
from lander import LanderError
from lander.app.pages import GoTo, Place
from lander.calculator import firmware
from lander.calculator.actions import (
    Clear,
    DoSums,
    Press,
    ShowTakeOff,
    ToggleInside,
    TogglePlayers,
    TogglePower,
)
from lander.calculator.assistant import OTHER_RULES, Assistant
from lander.calculator.constants import Constants
from lander.calculator.log import FlightLog
from lander.calculator.reference.rules import START
from lander.controllers.actions import (
    AskForHint,
    GoBackTo,
    NewGame,
    OpenFlight,
    Stop,
    TakeBack,
    ToggleAutopilot,
)
from lander.controllers.stepping import ChangeSpeed, RunOrPause, RunToKey, StepOnce
from lander.host.terminal import Terminal
from lander.storage import files
from tests.lander.player import Player

SOURCE = files.bundled("roms", "mathemagician.asm").read_text("utf-8")
GRAVITY = "A5AAC               ; gravity"


class Owner(Player):
    def __init__(self, rom=None, **options):
        super().__init__(firmware=firmware.chosen(rom and str(rom)), **options)
        self.do(GoTo(Place.CALCULATOR))

    def press(self, keys):
        return self.do(Press(keys))

    @property
    def shown(self):
        return display.as_text(self.sees.segments)

    @property
    def running_line(self):
        return self.sees.inside.code[self.sees.inside.running_line].split()


def with_changes(tmp_path, *changes):
    source = SOURCE
    for old, new in changes:
        assert source.count(old) == 1
        source = source.replace(old, new)
    (tmp_path / "mine.asm").write_text(source)
    return Owner(tmp_path / "mine.asm")


@pytest.mark.parametrize(
    ("keys", "words", "flying"),
    [
        ("", "had a lander too. Press a digit to burn that much fuel; 5 just balances", True),
        ("SEL NXT 12", "Type a sum", False),
        ("SEL", "Choose a game", False),
        ("SEL 3 NXT", "only in APF's own ROM", False),
        ("SEL NXT 50+50+", "does not fit", False),
        ("?", "does not use the ? key", True),
        ("3", "Press a digit to burn", True),
        ("00000000", "A crash. Your 0 in turn 4 lost the last of the best landings", True),
        ("36000 999999999", "A perfect landing, with 9 fuel left. None is better.", True),
        ("36000 999999998", "can be repaired. Your 8 in turn 14 lost", True),
        ("3 SEL NXT", "Type a sum", False),
    ],
)
def test_it_opens_on_its_game_and_the_line_below_tells_the_truth(keys, words, flying):
    owner = Owner()
    assert (words in owner.press(keys), owner.sees.burns is not None) == (True, flying)


def test_the_hint_counts_the_best_landings_and_a_turn_can_be_taken_back():
    owner = Owner()
    assert "62,783 best landings remain" in owner.do(AskForHint())
    owner.press("3 6 9")
    assert "No best landing is left" in owner.do(AskForHint())
    owner.do(TakeBack())
    assert (owner.shown, owner.sees.burns) == ("90 21  258", (3, 6))
    owner.press("000")
    assert "Turn 2: height 280 at speed 22, and you burnt 6" in owner.menu
    owner.press("0000")
    assert "a crash is certain" in owner.do(AskForHint())
    owner.press("0")
    assert "1 best landing remains" in owner.do(AskForHint()) and len(owner.sees.burns) == 5
    owner.do(GoBackTo(0))
    assert owner.shown == "99 20  300"
    assert "no flight under way" in owner.do(DoSums(), AskForHint())


def test_a_hint_after_a_crash_does_not_wait_for_ten_thousand_queued_keys():
    owner = Owner()
    owner.app.do(Press("0" * 10_000))
    while not owner.app.calculator.flight.log.ending:
        owner.tick()
    started = owner.app.calculator.host.machine.seconds
    owner.app.do(AskForHint())
    assert owner.tick(times=2).startswith("Hint") and owner.sees.burns == (0, 0, 0)
    assert owner.app.calculator.host.machine.seconds < started


@pytest.mark.parametrize("before", [Press(""), DoSums(), TogglePower(), Press("0" * 9)], ids=str)
def test_the_autopilot_makes_a_best_landing(before):
    owner = Owner()
    assert "None is better" in owner.do(before, ToggleAutopilot()) and owner.shown == " 9  0    0"
    assert owner.sees.descent.ending == "perfect"


def test_the_autopilot_can_be_watched_and_stopped_and_flies_on_behind_another_tab():
    owner = Owner()
    owner.app.do(ToggleAutopilot())
    owner.app.do(ToggleInside())
    assert "Autopilot" in owner.tick(times=20)
    owner.app.do(ToggleInside())
    owner.do(Stop())
    assert 0 < len(owner.sees.burns) < 6
    owner.app.do(ToggleAutopilot())
    owner.do(GoTo(Place.GAME))
    assert owner.app.calculator.flight.log.ending == "perfect"


def test_the_take_off_is_shown_and_then_reversed():
    owner, heights, said = Owner(), [], ""
    owner.app.do(ShowTakeOff())
    while owner.app.busy:
        said += (words := owner.tick())
        if "take-off" in words and owner.sees.descent.height not in heights:
            heights.append(owner.sees.descent.height)
    assert heights == [at.height for at in reversed(owner.app.calculator.flight.log.positions)]
    assert owner.shown == " 9  0    0" and "eight 9s, which stops at height 4; nine" in said
    owner.do(NewGame(), Press("36000" + "9" * 8))
    assert owner.shown.endswith(" 4") and owner.sees.descent.ending is None


def test_clear_clears_a_sum_but_never_a_flight():
    owner = Owner()
    for keys, shown in [("3", "96 22  280"), ("SEL 6", " 0        "), ("12+3", " 0        ")]:
        owner.do(Press(keys), Clear())
        assert owner.shown == shown
    assert "Unknown key" in owner.press("12 FLY") and owner.shown == " 0        "


def test_the_switches():
    owner = Owner()
    assert "does not use" in owner.do(TogglePlayers()) and owner.sees.keypad.two_players
    assert "switched off" in owner.do(TogglePower(), Press("1")) and not any(owner.sees.segments)
    owner.do(TogglePower(), Press("7"))
    assert (owner.shown, owner.sees.keypad.two_players) == (" 7        ", True)


@pytest.mark.parametrize("slip", [NewGame(), Press("NXT"), TogglePower(), DoSums()], ids=str)
def test_a_flight_that_was_replaced_can_be_brought_back(slip):
    owner = Owner()
    owner.do(Press("36"), slip, TakeBack())
    assert (owner.shown, owner.sees.burns) == ("90 21  258", (3, 6))


def test_a_flight_is_on_file_until_it_lands_and_can_be_opened():
    owner = Owner()
    owner.press("360")
    assert owner.store == {"flights/calculator-1.txt": b"SEL 6 NXT 3 6 0\n"}
    assert "calculator-1.txt" in owner.app.leave()[0]
    later = Owner(store=owner.store)
    later.do(later.menu["Open a flight that I left unfinished..."].choices[0].action)
    assert later.shown == owner.shown
    later.press("0" * 8)
    assert later.app.leave() == []
    for data in (b"SEL 5 NXT 3", b"SEL 6 NXT 3 +"):
        later.store["a"] = data
        assert later.do(OpenFlight("a")).startswith("Cannot open a")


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


def test_at_true_speed_the_inside_is_sampled_and_hidden_it_rests():
    owner = Owner()
    owner.app.do(ToggleInside())
    seen = [owner.tick(0.05) and owner.sees.inside for _ in range(40)]
    assert 3 < len({id(inside) for inside in seen}) < 10 and "29,000" in owner.caption
    owner.do(GoTo(Place.GAME))


def test_it_runs_until_a_key_is_read_and_then_steps():
    owner = Owner()
    owner.do(DoSums())
    owner.app.do(RunToKey())
    assert "will pause when it finds one" in owner.tick()
    assert "Paused" in owner.press("5")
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


def test_advice_follows_a_changed_firmwares_constants(tmp_path):
    owner = with_changes(
        tmp_path, (GRAVITY, "A3AAC"), ("TCMIY 0\n        TCMIY 3\n", "TCMIY 0\n        TCMIY 2\n")
    )
    assert owner.shown == "99 20  200" and "3 just balances" in owner.caption
    assert "best landings remain" in owner.do(AskForHint())
    assert "None is better" in owner.do(ToggleAutopilot())
    owner.do(NewGame(), Press("0" * 6))
    assert owner.do(AskForHint()).endswith("No perfect landing is possible from here.")


def test_a_firmware_that_breaks_the_rules_gets_no_false_advice(tmp_path):
    owner = with_changes(tmp_path, (GRAVITY, "CLA"))
    assert "no advice" in owner.do(AskForHint())
    owner = with_changes(
        tmp_path,
        (GRAVITY, "TYA"),
        ("        LDX SPEED\n        CLA\n", "        LDX SPEED\n        TCY 9\n"),
    )
    assert "no landing" in owner.do(ShowTakeOff())


def test_a_mistake_in_the_source_is_named_by_its_line(tmp_path):
    (tmp_path / "mine.asm").write_text(".page 15\r\n\r\nFLY\r\n")
    with pytest.raises(LanderError, match="mine.asm, line 3: there is no instruction FLY"):
        firmware.chosen(str(tmp_path / "mine.asm"))


def test_another_rom_is_disassembled_and_has_no_overlay(tmp_path):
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


def test_after_a_best_landing_there_is_nothing_to_hint_at():
    assert "no flight under way" in Owner().do(Press("36000" + "9" * 9), AskForHint())


def test_the_autopilot_presses_nothing_if_the_display_shows_no_flight():
    keys, log = Terminal(raw=True), FlightLog(Constants(START, 5))
    assistant = Assistant(keys, lambda: log, usual_endings=True, clock=lambda: 0)
    assistant.engage()
    assistant.poll()
    assert assistant.words == (OTHER_RULES,) and not keys.keyboard


def test_a_perfect_landing_that_wastes_fuel_is_told_where_it_lost_the_best():
    said = Owner().do(Press("369"), ToggleAutopilot())
    assert "A perfect landing" in said and "Your 9 in turn 3 lost" in said


@pytest.mark.parametrize("gravity", ["A9AAC", "CLA"])
def test_a_crash_that_the_solver_cannot_judge_gets_neither_praise_nor_blame(tmp_path, gravity):
    owner = with_changes(tmp_path, (GRAVITY, gravity))
    assert owner.press("0" * 15) == "A crash. <NewGame> flies again."


def test_advice_ends_once_a_turn_is_seen_to_break_the_rules(tmp_path):
    burn = "\n        LDX SPEED\n        LDP take_digit"
    owner = with_changes(tmp_path, (f"TMA{burn}", f"CLA{burn}"))
    assert "Hint" in owner.do(Press("0"), AskForHint())
    assert "no advice" in owner.do(Press("3"), AskForHint())


def test_names_that_lie_outside_the_ram_are_not_shown(tmp_path):
    names = "A = 1\nB = 15\nC = 16\nD = 8\n.names A B C\n.names D A\n"
    (tmp_path / "mine.asm").write_text(f"{names}.page 15\nCLA\n")
    owner = Owner(tmp_path / "mine.asm")
    owner.do(RunOrPause())
    assert [name for name, _ in owner.sees.inside.named_nibbles] == ["B"]


def test_a_chip_that_runs_off_the_end_of_its_source_is_disassembled(tmp_path):
    (tmp_path / "mine.asm").write_text(".page 15\nCLA\n")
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


def test_the_lander_has_glided_all_the_way_before_the_calculator_rests():
    owner = Owner()
    owner.press("36000")
    assert owner.sees.descent.height == int(owner.shown.split()[-1])


def test_a_flight_that_was_replaced_is_dropped_once_the_player_ends_another():
    owner = Owner()
    owner.do(Press("36"), NewGame(), Press("0"))
    assert b"SEL 6 NXT 3 6\n" in owner.store.values()
    owner.press("0" * 7)
    assert owner.store == {} and owner.app.leave() == []


def test_a_flight_that_was_replaced_outlasts_a_landing_that_was_only_opened():
    owner = Owner()
    owner.store["a"] = b"SEL 6 NXT 0 0 0 0 0 0 0 0"
    assert "A crash" in owner.do(Press("36"), OpenFlight("a"))
    owner.do(TakeBack())
    assert owner.sees.burns == (3, 6)


def test_switching_off_ends_the_flight_and_nothing_moves_the_chip():
    owner = Owner()
    owner.do(Press("3"), TogglePower(), Press("1"), StepOnce())
    host = owner.app.calculator.host
    assert owner.sees.burns is None and host.machine.chip.time == 0
    assert not any(terminal.keyboard for terminal in host.terminals)


def test_another_rom_gets_no_remarks_or_keys_that_are_meant_for_ours(tmp_path):
    (tmp_path / "rom").write_bytes(firmware.ours().rom[:-1] + b"\x55")
    owner = Owner(tmp_path / "rom")
    assert "another ROM" in owner.do(TogglePlayers()) and owner.sees.keypad.unused == ()
    owner.do(Press("7"), Clear())
    assert owner.shown == " 7        " and "only our own" in owner.do(ShowTakeOff())


def test_the_take_off_starts_a_flight_of_its_own():
    owner = Owner()
    owner.press("00")
    owner.app.do(ShowTakeOff())
    assert "take-off" in owner.tick(times=5) and owner.sees.burns == ()


def test_a_turn_is_not_logged_until_its_key_has_come_up():
    owner = Owner()
    owner.do(Press("3"), RunOrPause(), Press("6"))
    for _ in range(8000):
        owner.app.do(StepOnce())
        if owner.app.calculator.flight.log.burns != [3]:
            break
    assert owner.sees.burns == (3, 6) and owner.app.calculator.host.machine.settled
