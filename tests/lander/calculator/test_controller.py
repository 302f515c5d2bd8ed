"""The calculator's controller: its game and its help."""

import pytest

from lander import LanderError
from lander.app.screens import GoTo, Place
from lander.calculator import firmware
from lander.calculator.actions import (
    Clear,
    DoSums,
    OpenCalculatorFlight,
    Press,
    ShowTakeOff,
    ToggleInside,
    TogglePlayers,
    TogglePower,
)
from lander.calculator.assistant import OTHER_RULES, Assistant
from lander.calculator.constants import Constants
from lander.calculator.current_flight import CurrentFlight
from lander.calculator.entry import CalculatorEntry, open_logbook
from lander.calculator.log import FlightLog
from lander.calculator.reference.rules import START
from lander.controllers.actions import (
    AskForHint,
    GoBackTo,
    NewGame,
    Stop,
    TakeBack,
    ToggleAutopilot,
)
from lander.controllers.descent import Aftermath
from lander.controllers.game import UNFINISHED
from lander.controllers.logbook import Help
from lander.storage import files
from lander.storage.kept import KeptFiles
from tests.lander.calculator.owner import Owner

SOURCE = files.bundled("roms", "mathemagician.asm").read_text("utf-8")
GRAVITY = "A5AAC               ; gravity"
FIRST, SECOND = "logbook/calculator-1.json", "logbook/calculator-2.json"


def with_changes(tmp_path, *changes, **options):
    source = SOURCE
    for old, new in changes:
        assert source.count(old) == 1
        source = source.replace(old, new)
    (tmp_path / "mine.asm").write_text(source, "utf-8")
    return Owner(tmp_path / "mine.asm", **options)


@pytest.mark.parametrize(
    ("keys", "words", "flying"),
    [
        ("", "had a lander too. Press a digit to burn that much fuel", True),
        ("SEL NXT 12", "Type a sum", False),
        ("SEL", "Choose a game", False),
        ("SEL 3 NXT", "only in APF's own ROM", False),
        ("SEL NXT 50+50+", "does not fit", False),
        ("?", "does not use the ? key", True),
        ("3", "keeps a perfect landing in reach", True),
        ("00000000", "A crash. Your burn in turn 4 lost the perfect landing", True),
        ("36000 999999999", "A perfect landing, with 9 fuel left. Well done!", True),
        ("36000 999999998", "can be repaired. Your burn in turn 14 lost", True),
        ("3 SEL NXT", "Type a sum", False),
    ],
)
def test_the_calculator_opens_on_its_game_and_its_caption_follows_the_keys(keys, words, flying):
    owner = Owner()
    assert (words in owner.press(keys), owner.sees.burns is not None) == (True, flying)


def test_the_hint_counts_the_best_landings_and_a_turn_can_be_taken_back():
    owner = Owner()
    assert "62,783 ways to make the best landing" in owner.do(AskForHint())
    owner.press("3 6 9")
    assert "Some fuel was wasted" in owner.do(AskForHint())
    owner.do(TakeBack())
    assert (owner.shown, owner.sees.burns) == ("90 21  258", (3, 6))
    owner.press("000")
    assert "Turn 2: height 280 at speed 22, and you burnt 6" in owner.menu
    owner.press("0000")
    assert "a crash is certain" in owner.do(AskForHint())
    owner.press("0")
    assert (
        "one way to make the best landing" in owner.do(AskForHint()) and len(owner.sees.burns) == 5
    )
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
    assert (
        "No landing saves more" in owner.do(before, ToggleAutopilot())
        and owner.shown == " 9  0    0"
    )
    assert owner.sees.descent.aftermath is Aftermath.FLAG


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
    assert owner.shown.endswith(" 4") and owner.sees.descent.aftermath is None


def test_the_clear_key_clears_a_sum_but_never_a_flight():
    owner = Owner()
    for keys, shown in [("3", "96 22  280"), ("SEL 6", " 0        "), ("12+3", " 0        ")]:
        owner.do(Press(keys), Clear())
        assert owner.shown == shown
    assert "Unknown key" in owner.press("12 FLY") and owner.shown == " 0        "


def test_the_players_switch_changes_nothing_and_the_power_switch_darkens_the_display():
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


def test_a_flight_is_in_the_logbook_from_its_first_turn_and_can_be_opened():
    owner = Owner()
    assert owner.flights == []
    owner.press("360")
    assert open_logbook(owner.store.kept).entries[FIRST].turns == ("3", "6", "0")
    assert owner.app.leave() == [UNFINISHED]
    later = Owner(store=owner.store)
    [item] = later.logbook["Flights, newest first"]
    assert item.label == "The calculator: turn 4, height 237"
    later.do(DoSums(), GoTo(Place.GAME), item.action)
    assert later.shown == owner.shown
    later.press("0" * 8)
    assert later.app.leave() == []
    assert later.flights == ["The calculator: a crash with 90 fuel left"]


@pytest.mark.parametrize("data", [None, b"SEL 6 NXT 3", b'{"v":1,"turns":[3]}'])
def test_a_flight_that_is_gone_or_damaged_leaves_the_one_on_show(data):
    owner = Owner()
    owner.press("36")
    owner.store.kept.write(SECOND, data)
    assert owner.do(OpenCalculatorFlight(SECOND)) == "That flight is no longer in the logbook."
    assert owner.sees.burns == (3, 6)


@pytest.mark.parametrize(
    "actions",
    [
        [Press("360")],
        [Press("360"), TakeBack()],
        [Press("36"), AskForHint()],
        [Press("0" * 8)],
        [DoSums(), Press("12+3")],
        [TogglePlayers(), TogglePower()],
    ],
    ids=str,
)
def test_the_next_run_finds_the_calculator_as_it_was_left(actions):
    owner = Owner()
    owner.do(*actions)
    flights, _ = owner.flights, owner.app.leave()
    later = Owner(store=owner.store)
    assert later.sees._replace(caption=()) == owner.sees._replace(caption=())
    assert later.flights == flights
    owner.press("4"), later.press("4")
    assert (later.shown, later.caption) == (owner.shown, owner.caption)


def test_our_own_source_is_the_usual_firmware(tmp_path):
    owner = with_changes(tmp_path)
    assert owner.do(AskForHint()) == Owner().do(AskForHint())
    owner.press("36000" + "9" * 9)
    assert len(owner.logbook["Best landings"]) == 1


def test_a_landing_on_a_changed_firmware_is_no_best_landing(tmp_path):
    changed = with_changes(tmp_path, (GRAVITY, "A3AAC"))
    while not changed.app.calculator.flight.log.ending:
        changed.press(changed.do(AskForHint()).removeprefix("Hint: burn ")[0])
    assert "A perfect landing" in changed.caption and "Best landings" not in changed.logbook


def test_a_flight_keeps_its_own_firmware_and_a_new_game_returns_to_the_usual_one(tmp_path):
    changed = with_changes(tmp_path, (GRAVITY, "A3AAC"))
    changed.press("0")
    usual = Owner(store=changed.store)
    usual.do(OpenCalculatorFlight(FIRST), Press("0"))
    assert usual.shown == "99 26  257"
    usual = Owner(store=changed.store)
    usual.press("0")
    assert usual.shown == "99 29  231" and len(usual.flights) == 1
    usual.do(NewGame(), Press("0"))
    assert usual.shown == "99 25  280" and b"image" not in usual.store.kept.read(SECOND)
    changed.do(OpenCalculatorFlight(SECOND), Press("0"))
    assert changed.shown == "99 30  255"


@pytest.mark.parametrize(
    ("gravity", "opens"), [("A5AAC", False), ("A4AAC", False), ("A3AAC", True)]
)
def test_an_old_flight_with_no_firmware_saved_opens_only_on_one_that_gives_the_same_result(
    tmp_path, gravity, opens
):
    owner = with_changes(tmp_path, (GRAVITY, gravity))
    position = b'"position":{"height":280,"velocity":23,"fuel":99}'
    owner.store.kept.write(FIRST, b'{"v":1,"turns":["0"],"usual_firmware":false,%s}' % position)
    assert ("changed firmware" in owner.do(OpenCalculatorFlight(FIRST))) != opens
    assert owner.shown == ("99 23  280" if opens else "99 20  300")


def test_advice_follows_a_changed_firmwares_constants(tmp_path):
    owner = with_changes(
        tmp_path, (GRAVITY, "A3AAC"), ("TCMIY 0\n        TCMIY 3\n", "TCMIY 0\n        TCMIY 2\n")
    )
    assert owner.shown == "99 20  200" and "3 balances" in owner.caption
    assert "ways to make the best landing" in owner.do(AskForHint())
    assert "No landing saves more" in owner.do(ToggleAutopilot())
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
    (tmp_path / "mine.asm").write_bytes(b".page 15\r\n\r\nFLY\r\n")
    with pytest.raises(LanderError, match="mine.asm, line 3: there is no instruction FLY"):
        firmware.chosen(str(tmp_path / "mine.asm"))


def test_after_a_best_landing_a_hint_says_that_no_flight_is_under_way():
    assert "no flight under way" in Owner().do(Press("36000" + "9" * 9), AskForHint())


def test_the_autopilot_presses_nothing_if_the_display_shows_no_flight():
    keys, log = [], FlightLog(Constants(START, 5))
    flight = CurrentFlight(
        open_logbook(KeptFiles()), CalculatorEntry(), "", Help.NONE, log, lambda: 0
    )
    assistant = Assistant(flight, keys.extend, clock=lambda: 0)
    assistant.engage()
    assistant.poll()
    assert assistant.words == (OTHER_RULES,) and not keys


def test_a_perfect_landing_that_wastes_fuel_is_told_which_turn_wasted_it():
    said = Owner().do(Press("369"), ToggleAutopilot())
    assert "A perfect landing" in said and "Your burn in turn 3 cost fuel" in said


@pytest.mark.parametrize("gravity", ["A9AAC", "CLA"])
def test_a_crash_that_the_solver_cannot_judge_gets_neither_praise_nor_blame(tmp_path, gravity):
    owner = with_changes(tmp_path, (GRAVITY, gravity))
    assert owner.press("0" * 15) == "A crash. <NewGame> flies again."


def test_advice_ends_once_a_turn_is_seen_to_break_the_rules(tmp_path):
    burn = "\n        LDX SPEED\n        LDP take_digit"
    owner = with_changes(tmp_path, (f"TMA{burn}", f"CLA{burn}"))
    assert "Hint" in owner.do(Press("0"), AskForHint())
    assert "no advice" in owner.do(Press("3"), AskForHint())


def test_the_lander_has_glided_all_the_way_before_the_calculator_rests():
    owner = Owner()
    owner.press("36000")
    assert owner.sees.descent.height == int(owner.shown.split()[-1])


def test_a_flight_that_was_replaced_stays_in_the_logbook_once_the_player_ends_another():
    owner = Owner()
    owner.do(Press("36"), NewGame(), Press("0"))
    replaced = "The calculator: turn 3, height 258"
    assert owner.flights == ["The calculator: turn 2, height 280", replaced]
    owner.press("0" * 7)
    assert owner.flights == ["The calculator: a crash with 99 fuel left", replaced]
    assert owner.app.leave() == []
    assert "no such turn" in owner.do(NewGame(), TakeBack())


def test_opening_an_old_landing_does_not_lose_the_unfinished_flight_that_it_replaces():
    owner = Owner()
    owner.do(Press("0" * 8), NewGame())
    assert "A crash" in owner.do(Press("36"), OpenCalculatorFlight(FIRST))
    owner.do(NewGame(), TakeBack())
    assert owner.sees.burns == (3, 6) and len(owner.flights) == 2


def test_another_rom_gets_no_remarks_or_keys_that_are_meant_for_ours(tmp_path):
    (tmp_path / "rom").write_bytes(firmware.ours().rom[:-1] + b"\x55")
    owner = Owner(tmp_path / "rom")
    assert "another ROM" in owner.do(TogglePlayers()) and owner.sees.keypad.unused == ()
    owner.do(Press("7"), Clear())
    assert owner.shown == " 7        " and "only our own" in owner.do(ShowTakeOff())


def test_the_take_off_demonstration_starts_a_new_flight():
    owner = Owner()
    owner.press("00")
    owner.app.do(ShowTakeOff())
    assert "take-off" in owner.tick(times=5) and owner.sees.burns == ()


def test_the_controller_is_busy_until_the_picture_has_caught_up_with_an_opened_flight():
    player = Owner()
    player.do(Press("36000999999999"), NewGame())
    player.app.do(player.logbook["Flights, newest first"][0].action)
    assert player.app.calculator.busy
