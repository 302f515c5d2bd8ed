"""A reload loses nothing. Each new tab starts from what the last one had the browser store."""

import json

import pytest

from lander.web.bridge import Bridge
from tests.lander.web.tab import Tab

# Browsers hold bookmarks like this one, so it must go on working as it is.
VERSION_1 = (
    b'{"v": 1, "link": "#v=1&rates=0x7+170", "program": "", "turns_given": 0, "practice": null, '
    b'"had_help": false, "rival": "", "calculator": "SEL 6 NXT 3 6\\n", "units": "si"}'
)
COASTING = "0 " * 7


def with_a_changed_program():
    return Tab().do("Stop").do("Type", text="30.1 C MINE\r")


def program_of(tab):
    return tab.bridge.site.app.lunar.game.host.machine.program()


def test_version_1_is_read():
    tab = Tab({"bookmark.json": VERSION_1})
    assert (tab.now["craft"]["time"], tab.now["craft"]["mass"]) == (80, 30800)
    assert tab.game["units"] == "si"
    assert tab.visit("#calculator").site["calculator"]["burns"] == [3, 6]


def test_version_1_is_written():
    tab = Tab().burn(COASTING + "170").do("ToggleUnits").visit("#calculator").do("Press", keys="36")
    assert tab.storage["bookmark.json"] == VERSION_1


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
    assert after.do("FlyAgain").now == Tab().do("Practise").now


def test_a_landing_with_a_hint_does_not_become_unaided():
    tab = Tab().do("AskForHint").burn("0").reloaded().burn("0 " * 6 + "164.31426784" + " 200" * 7)
    assert tab.game["instruments"]["best"] == {"unaided": None, "with_hints": "5.58"}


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
    assert after.site["calculator"]["burns"] == [0, 3, 6]


def test_si_is_kept_and_so_is_going_back_from_it():
    tab = Tab().do("ToggleUnits").reloaded()
    assert (tab.game["units"], tab.now["speed"][-3:]) == ("si", "m/s")
    assert tab.do("ToggleUnits").reloaded().game["units"] == "imperial"


@pytest.mark.parametrize("fragment", ["", "#calculator"])
def test_a_reload_in_the_middle_of_coming_back_loses_nothing(fragment):
    tab = Tab({"bookmark.json": VERSION_1}, fragment, waits=False)
    while tab.step(0.01)["delay"] is not None:
        assert tab.storage["bookmark.json"] == VERSION_1
    assert tab.storage["bookmark.json"] == VERSION_1


@pytest.mark.parametrize(
    "damage",
    [
        b"",
        b"\xff\xfe\xfd",
        VERSION_1[:40],
        b"[]",
        b"null",
        {"v": 2},
        {"units": "cubits"},
        {"link": "#v=1&rates=junk"},
        {"link": None, "program": None},
        {"link": "", "program": "\x00\x01"},
        {"turns_given": "many"},
        {"turns_given": None},
        {"practice": "NONE_SUCH"},
    ],
    ids=str,
)
def test_a_damaged_bookmark_still_leaves_a_game_to_play(damage):
    if isinstance(damage, dict):
        damage = json.dumps(json.loads(VERSION_1) | damage).encode()
    tab = Tab({"bookmark.json": damage}).do("NewGame").burn("0")
    assert tab.now["craft"]["time"] == tab.reloaded().now["craft"]["time"] == 10


def test_damaged_keys_still_leave_a_calculator_to_play():
    damaged = VERSION_1.replace(b"SEL 6 NXT 3 6", b"junk")
    tab = Tab({"bookmark.json": damaged}, "#calculator").do("Press", keys="3")
    assert tab.site["calculator"]["burns"] == [3]


def test_reloads_leave_no_stale_copies_of_a_flight():
    tab = Tab()
    for _ in range(3):
        tab = (
            tab.burn("0")
            .visit("#calculator")
            .do("Press", keys="3")
            .reloaded("#calculator")
            .reloaded()
        )
    assert tab.kept("flights") == [b"SEL 6 NXT 3 3 3\n", b"#v=1&rates=0x3\n"]
    assert tab.visit("#calculator").site["calculator"]["burns"] == [3, 3, 3]


@pytest.mark.parametrize("flies", [False, True], ids=["not run", "in flight"])
def test_reloads_leave_no_stale_copies_of_a_program(flies):
    tab = with_a_changed_program()
    if flies:
        tab.do("Type", text="G\r").burn("0")
    first = set(tab.storage.values())
    assert len(tab.reloaded().reloaded().reloaded().storage) <= len(first)


def test_a_second_tab_leaves_the_first_tabs_flight_on_file():
    first = Tab().burn("0 0 50")
    second = Tab(first.storage).do("NewGame").burn("0 " * 12)
    assert second.now["verdict"] and second.kept("flights") == [b"#v=1&rates=0+0+50\n"]


def test_the_menu_can_open_the_flight_that_was_resumed():
    tab = Tab().burn("0 50").reloaded().burn("0")
    items = [item for group in tab.site["menu"] for item in group["items"]]
    [choice] = next(item for item in items if "unfinished" in item["label"])["choices"]
    assert tab.do(**choice["action"]).now["craft"]["time"] == 20


def test_a_resumed_flight_on_the_calculator_can_be_brought_back_after_a_new_game():
    tab = Tab(fragment="#calculator").do("Press", keys="34").reloaded("#calculator")
    assert tab.do("NewGame").do("TakeBack").site["calculator"]["burns"] == [3, 4]


def test_a_resumed_flight_on_the_calculator_is_still_on_file_after_a_new_game_and_a_reload():
    tab = Tab(fragment="#calculator").do("Press", keys="34").reloaded("#calculator")
    assert tab.do("NewGame").reloaded("#calculator").kept("flights") == [b"SEL 6 NXT 3 4\n"]


def test_a_new_game_says_that_a_resumed_program_is_kept_and_the_menu_lists_it():
    tab = with_a_changed_program().reloaded().do("NewGame")
    assert "the menu opens it" in tab.caption
    items = [item for group in tab.site["menu"] for item in group["items"]]
    [choice] = next(item for item in items if "unsaved" in item["label"])["choices"]
    assert program_of(tab.do(**choice["action"]))[3010] == "C MINE"


def test_a_program_typed_after_erase_all_gains_no_comments_from_a_reload():
    tab = Tab().do("Stop").do("Type", text="E A\r1.1 T 6*7\r").reloaded().do("Save", name="a.fc")
    assert tab.downloads["a.fc"].split() == b"C-FOCAL,1969 01.10 T 6*7".split()


@pytest.mark.parametrize("rates", ["", "0 0"])
def test_a_rival_is_still_there(rates):
    tab = Tab().do("FlyAgainst", text="#v=1&rates=0x12&name=Ann").burn(rates).reloaded()
    assert tab.settings == ["against Ann"]


def test_a_stored_file_that_is_damaged_is_passed_over():
    bridge = Bridge(json.dumps({"files": {"programs/unsaved-1.fc": "not base64"}}))
    assert json.loads(bridge.step())["changes"]["route"] == "game"
