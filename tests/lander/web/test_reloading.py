"""A reload loses nothing. Each new tab starts from what the last one had the browser store."""

import json

import pytest

from lander.web.bridge import Bridge
from tests.lander.web.tab import Tab

COASTING = "0 " * 7


def with_a_changed_program():
    return Tab().do("Stop").do("Type", text="30.1 C MINE\r")


def program_of(tab):
    return tab.app.lunar.game.host.machine.program()


def test_a_flight_goes_on_from_where_it_was():
    before = Tab().burn(COASTING + "164.3146124")
    after = before.reloaded()
    assert (after.now, after.settings) == (before.now, [])
    assert after.burn("200").now == before.burn("200").now
    assert after.do("TakeBack").do("TakeBack").now["craft"]["time"] == 70


def test_a_landing_is_still_on_show():
    before = Tab().burn(COASTING + "164.31426784" + " 200" * 7)
    after = before.reloaded()
    assert after.now == before.now and after.now["verdict"] == "good"
    assert after.paper.endswith(before.paper[-300:])


def test_a_practice_is_still_that_practice():
    before = Tab().do("Practise").burn("9")
    after = before.reloaded()
    assert (after.now, after.caption) == (before.now, before.caption)
    assert after.do(**after.game["next_flight"]["action"]).now == Tab().do("Practise").now


def test_a_landing_with_a_hint_does_not_become_unaided():
    tab = Tab().do("AskForHint").burn("0").reloaded().burn("0 " * 6 + "164.31426784" + " 200" * 7)
    assert tab.game["instruments"]["best"] == "5.58 MPH with hints or Back"


def test_the_physics_and_the_arithmetic_are_kept():
    before = Tab().do("TogglePhysics").do("ToggleArithmetic").burn("0 170")
    after = before.reloaded()
    assert (after.now, after.settings) == (before.now, ["bug fixed", "modern arithmetic"])


def test_a_changed_program_comes_back_with_its_flight():
    before = with_a_changed_program().do("Type", text="G\r").burn("0 170")
    after = before.reloaded()
    assert program_of(after) == program_of(before) and program_of(after)[3010] == "C MINE"
    assert after.now == before.now


def test_a_changed_program_comes_back_though_it_was_never_run():
    before = with_a_changed_program()
    assert program_of(before.reloaded()) == program_of(before) != program_of(Tab())


def test_a_program_that_is_no_lander_comes_back():
    before = Tab().do("Stop").do("Type", text="E A\r1.1 T 6*7\r")
    after = before.reloaded().reloaded()
    assert program_of(after) == {110: "T 6*7"} and after.game["at_prompt"]


def test_the_calculator_comes_back_even_after_a_visit_that_never_showed_it():
    before = Tab(fragment="#calculator").do("Press", keys="036")
    after = before.reloaded().burn("0").reloaded("#calculator")
    assert after.site["leds"] == before.site["leds"]
    assert after.content["burns"] == [0, 3, 6]


def test_a_change_of_units_in_either_direction_outlasts_a_reload():
    tab = Tab().do("ToggleUnits").reloaded()
    assert tab.now["speed"].endswith("m/s")
    assert tab.do("ToggleUnits").reloaded().now["speed"].endswith("MPH")


@pytest.mark.parametrize("fragment", ["", "#calculator"])
def test_a_reload_in_the_middle_of_coming_back_loses_nothing(fragment):
    storage = Tab().burn(COASTING).visit("#calculator").do("Press", keys="36").storage
    before, tab = dict(storage), Tab(storage, fragment, waits=False)
    while tab.step(0.01)["delay"] is not None:
        assert storage == before
    assert storage == before


def test_a_changed_program_can_still_have_its_bug_put_back():
    tab = Tab().do("TogglePhysics").do("Stop").do("Type", text="30.1 C MINE\r").reloaded()
    assert tab.settings == ["our listing, changed", "bug fixed"]
    assert tab.do("TogglePhysics").settings == ["our listing, changed"]
    assert program_of(tab) == program_of(with_a_changed_program())


def test_a_program_that_is_no_lander_and_was_waiting_still_waits():
    tab = Tab().do("Stop").do("Type", text='E A\r1.1 A "AGE",X\rG\r').reloaded()
    assert tab.paper.endswith("*G\nAGE:") and "waiting for you to type" in tab.caption


@pytest.mark.parametrize("keys", ["SEL NXT 12 x 34 =", "SEL NXT 7 +", "SEL", "3 ?", "0" * 9])
def test_the_calculator_shows_what_it_showed(keys):
    tab = Tab(fragment="#calculator").do("Press", keys=keys)
    assert tab.reloaded().site == tab.site


def test_keys_that_the_calculator_has_yet_to_obey_are_obeyed_once():
    tab = Tab(fragment="#calculator")
    tab.send("Press", keys="345")
    tab.step(0)
    while tab.step(0.05)["delay"] is not None:
        assert Tab(dict(tab.storage), "#calculator").content["burns"] == [3, 4, 5]


def every_part():
    tab = with_a_changed_program().do("Type", text="G\r").burn("0")
    tab.do("SetHelp", level="instruments")
    tab.do("Press", keys="3").do("StartLesson").do("RankLinks", text="x")
    return tab.storage


@pytest.mark.parametrize("damage", [b"", b"\xff\xfe", b"[]", b"null", b'{"v":2}', b'{"v":1}', 40])
def test_a_damaged_file_still_leaves_every_place_to_use(damage):
    whole = every_part()
    for name, data in whole.items():
        tab = Tab(whole | {name: data[:damage] if isinstance(damage, int) else damage})
        for fragment in ("#calculator", "#pdp8", "#class", "#logbook"):
            assert tab.visit(fragment).shows(fragment[1:])
        assert tab.do("NewGame").burn("0").now["craft"]["time"] == 10


def test_reloads_leave_no_copies_of_a_flight_or_a_program():
    tab = with_a_changed_program().do("Type", text="G\r")
    for _ in range(3):
        tab = tab.visit("#game").burn("0").do("Press", keys="3").reloaded().reloaded()
    assert [json.loads(data)["turns"] for data in tab.kept("logbook")] == [["0"] * 3, ["3"] * 3]
    assert len(tab.kept("programs")) == 1


def test_a_resumed_flight_on_the_calculator_can_be_brought_back_after_a_new_game():
    tab = Tab(fragment="#calculator").do("Press", keys="34").reloaded()
    assert tab.do("NewGame").reloaded().do("TakeBack").content["burns"] == [3, 4]


def test_a_new_game_says_that_a_resumed_program_is_kept():
    tab = with_a_changed_program().reloaded().do("NewGame")
    assert "Your changed program is in your logbook" in tab.caption


def test_a_program_typed_after_erase_all_gains_no_comments_from_a_reload():
    tab = Tab().do("Stop").do("Type", text="E A\r1.1 T 6*7\r").reloaded().do("Save", name="a.fc")
    assert tab.downloads["a.fc"].split() == b"C-FOCAL,1969 01.10 T 6*7".split()


@pytest.mark.parametrize("rates", ["", "0 0"])
def test_a_rival_is_still_there(rates):
    tab = Tab(fragment="#v=1&rates=0x12&name=Ann")
    tab = tab.do(**tab.content["card"]["fly_against"]).burn(rates).reloaded()
    assert tab.settings == ["against Ann"]


def test_a_stored_file_that_is_damaged_is_passed_over():
    bridge = Bridge(json.dumps({"files": {"programs/unsaved-1.fc": "not base64"}}))
    updates = (json.loads(bridge.step())["changes"] for _ in range(100))
    assert next(filter(None, updates))["screen"] == "game"


def test_a_refused_number_that_is_beyond_reading_is_not_flown_by_a_reload():
    assert Tab().do("Type", text="1E9999999999\r").reloaded().now["craft"]["time"] == 0


def test_the_logbook_lists_as_many_flights_after_a_reload_as_before():
    tab = Tab().burn("0").do("NewGame").burn("8").do("ShowLogbook", flights=1)
    assert "Show older flights" in str(tab.content) and tab.reloaded().content == tab.content


@pytest.mark.parametrize("steps", [1, 7, 150])
def test_a_paused_chip_comes_back_at_the_same_instruction(steps):
    tab = Tab(fragment="#calculator").do("Press", keys="3")
    for _ in range(steps):
        tab.send("StepOnce")
    assert tab.wait().content["inside"] and tab.reloaded().content == tab.content


def test_a_reload_during_the_briefing_of_a_changed_program_brings_the_instruments_back():
    tab = Tab().do("Stop").do("Type", text="30.1 C MINE\r").do("TogglePrintSpeed")
    tab.send("Type", text="G\r")
    tab.step_until(lambda: not tab.game["at_prompt"]).step()
    assert tab.reloaded().game["instruments"]


def test_the_menus_marks_follow_the_program_on_show():
    tab = Tab().do("TogglePhysics").do("Stop").do("Type", text="E A\r")
    assert tab.reloaded().site["menu"] == tab.site["menu"]
