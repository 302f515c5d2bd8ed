"""The player's work outlasts reloads and other tabs, and is not mixed up with others' flights."""

import pytest

from lander.controllers.actions import NewGame
from lander.lunar.formats import schedule
from lander.lunar.game.actions import Practise
from lander.web.builder.story import article
from lander.web.snapshot import for_the_page
from tests.lander.player import Player
from tests.lander.web.tab import Tab

ANNS = "#v=1&rates=0x7+164.3152+200x7&name=Ann"
A_DIP = "#v=1&rates=0x7+164.3153+200x7&name=Bo"
CLASS = f"{ANNS}\n#v=1&rates=0x12&name=Cy"


def rates(text):
    return " ".join(map(str, schedule.parse(text)))


GOOD, CRASH, NINE_TURNS = rates("0x7 164.3152 200x7"), rates("0x12"), rates("0x7 170 200")


def flights(tab):
    groups = {group["heading"]: group["items"] for group in tab.visit("#logbook").content["groups"]}
    return {item["label"]: item["action"] for item in groups.get("Flights, newest first", [])}


def programs(tab):
    groups = {group["heading"]: group["items"] for group in tab.visit("#logbook").content["groups"]}
    return {item["label"]: item["action"] for item in groups.get("Unsaved programs", [])}


def from_card(tab, link, button):
    tab.send(**tab.visit(link).content["card"][button])
    return tab


def choose(tab, label):
    items = [item for group in tab.site["menu"] for item in group["items"]]
    choices = (each for item in items for each in (item, *item["choices"]))
    return tab.do(**next(each for each in choices if each["label"] == label)["action"])


def land_the_first_practice(tab):
    tab.do("Practise")
    while not tab.now["verdict"]:
        tab.burn(tab.do("ProposeRate", text="").do("AskForHint").game["throttle"])
    return tab


def test_the_best_landing_and_progress_in_practice_outlast_a_reload():
    tab = land_the_first_practice(Tab()).do("NewGame").burn(GOOD).do("FlyAgain").reloaded()
    assert tab.game["instruments"]["best"] == "3.88 MPH with the preview"
    assert tab.do("Practise").caption.startswith("Second practice")


def test_the_best_landing_and_progress_in_practice_outlast_the_terminal_app():
    player = Player()
    player.do(Practise())
    player.fly("13.73x6")
    assert "Well done" in player.caption
    player.do(NewGame())
    player.fly(GOOD)
    later = Player(store=player.store)
    assert (
        later.game.flight.log.rates == []
        and later.sees.instruments.best == "3.88 MPH with the preview"
    )
    assert later.do(Practise()).startswith("Second practice")


@pytest.mark.parametrize(
    "action",
    [
        {"kind": "SetHelp", "level": "none"},
        {"kind": "ToggleSound"},
        {"kind": "TogglePrintSpeed"},
        {"kind": "ToggleUnits"},
        {"kind": "TogglePhysics"},
        {"kind": "ToggleArithmetic"},
        {"kind": "Vary", "variation": {"fuel": "22000", "gravity": ".0023"}},
        {"kind": "ProposeRate", "text": "17,5"},
        {"kind": "AskForHint"},
        {"kind": "Burn", "text": "5"},
        {"kind": "Stop"},
    ],
    ids=lambda action: action["kind"],
)
@pytest.mark.parametrize("turns", ["", "0 0"])
def test_a_reload_or_a_visit_elsewhere_undoes_nothing(action, turns):
    tab = Tab().burn(turns)
    untouched, shown = tab.site, tab.do(**action).site
    assert shown != untouched and tab.reloaded().site == shown
    assert tab.visit("#calculator").reloaded().visit("#game").site == shown


def test_decs_tape_is_still_running_after_a_reload(tape):
    tab = Tab(originals=[tape]).burn("0 170").do("ToggleRuntime")
    assert tab.settings == ["on DEC's tape"] and tab.reloaded().site == tab.site


@pytest.mark.parametrize("steps", range(1, 8))
def test_burns_that_are_queued_at_a_reload_are_each_flown_once(steps):
    tab = Tab().do("TogglePrintSpeed")
    for rate in ("10", "20", "30"):
        tab.send("Burn", text=rate)
    for _ in range(1 + 25 * steps):
        tab.step()
    assert tab.reloaded().app.lunar.game.flight.log.rates == [10, 20, 30]


def test_the_autopilots_landing_is_not_credited_to_the_player_after_a_reload():
    tab = Tab().do("ToggleAutopilot")
    assert tab.caption.startswith("The autopilot makes a perfect landing")
    after = tab.reloaded()
    assert after.site == tab.site and not after.game["instruments"]["best"]
    assert not flights(after)


def test_the_autopilot_flies_on_after_a_reload():
    tab = Tab()
    tab.send("ToggleAutopilot")
    tab.step_until(lambda: tab.now["craft"]["time"] > 20)
    assert tab.reloaded().now["verdict"] == "perfect"


@pytest.mark.parametrize("way_out", ["NewGame", "FlyAgain", "Fly it"])
def test_a_demonstrations_physics_stay_in_the_demonstration(way_out):
    story = for_the_page(article())
    storers_lander = story["landers"][0]["start"]
    tab = Tab(fragment="#bug").do(**story["chapters"][4]["demonstration"]).reloaded()
    assert tab.settings == ["a flight from the story", "bug fixed", "modern arithmetic"]
    tab.do(**storers_lander) if way_out == "Fly it" else tab.do(way_out)
    assert tab.settings == []
    assert tab.burn("0").do("ShareFlight").game["link"].endswith("rates=0&help=preview")


def test_a_links_options_are_not_the_players():
    tab = from_card(Tab().do("ToggleUnits"), "#v=1&rates=0&fuel=16500", "go_on").wait()
    assert "Ahl's heavier lander" in tab.settings
    assert tab.do("NewGame").settings == ["SI units, but K in lbs/s"]


def test_an_unfinished_flight_outlasts_a_rival_and_any_number_of_new_games():
    tab = Tab().burn(NINE_TURNS)
    at_turn_ten = tab.now
    from_card(tab, ANNS, "fly_against").wait().burn(CRASH)
    tab.do("NewGame").burn("8").do("NewGame").burn("9").do("NewGame")
    listed = flights(tab)
    assert list(listed) == [
        "Turn 2, 110 mi up",
        "A fatal impact at 4008.79 MPH, against Ann",
        "Turn 10, 28 mi up",
    ]
    assert len(tab.kept("logbook")) == 4
    assert tab.do(**listed["Turn 10, 28 mi up"]).now == at_turn_ten


def test_a_replay_that_is_asked_for_during_a_reload_does_not_cut_the_saved_flight_short():
    storage = Tab().burn(rates("0x7 170 200x6 170 0 0 30 0 8")).storage
    replay, before = Tab(fragment=ANNS).content["card"]["replay"], flights(Tab(storage))
    tab = Tab(storage, ANNS, waits=False)
    tab.send(**replay)
    assert tab.wait().caption.startswith("Ann's flight ends in a good landing")
    assert flights(tab) == before and "Turn 21" in next(iter(before))


def test_a_replay_that_is_taken_over_becomes_the_players():
    tab = from_card(Tab(), ANNS, "replay")
    tab.step_until(lambda: tab.game and tab.now["craft"]["time"] >= 30)
    tab.do("Stop")
    assert "for you" not in tab.caption and "replay" not in tab.caption
    tab.burn(CRASH)
    assert tab.caption.startswith("Partly flown for you") and tab.settings == []
    assert not tab.game["instruments"]["best"]
    assert list(flights(tab)) == ["A fatal impact at 4008.79 MPH, partly flown for you"]


def test_somebody_elses_dip_is_not_the_players_own_flight():
    tab = from_card(Tab().burn(GOOD), A_DIP, "replay").wait()
    assert tab.caption.startswith("It just flew through the Moon")
    assert tab.visit("#bug").content["own_chapter"] is None
    assert tab.do(**flights(tab)["A good landing at 3.88 MPH"]).now["speed"] == "3.88 MPH"
    tab.do("NewGame").burn(rates("0x7 164.3153 200x7"))
    assert tab.visit("#bug").content["own_chapter"]["title"] == "Your own flight through the Moon"


@pytest.mark.parametrize(
    ("theirs", "stops_at"), [("0x7+170+200", "90 s"), ("0x7+166.764+200x6+167.71971", "1")]
)
def test_a_rival_who_never_landed_does_not_win(theirs, stops_at):
    tab = from_card(Tab(), f"#v=1&rates={theirs}", "fly_against").wait().burn(CRASH)
    assert f"Your rival never landed: that flight stops at {stops_at}" in tab.caption
    assert "wins" not in tab.caption


def test_a_classs_table_outlasts_back_a_reload_and_a_new_tab():
    tab = Tab().do("RankLinks", text=CLASS)
    shown = tab.content
    assert shown["results"]["summary"].startswith("2 ranked")
    assert tab.visit("#game").reloaded().visit("#class").content == shown
    assert Tab(tab.storage, "#class").content == shown
    tab.do("RankLinks", text="")
    assert not any(b"Ann" in data for data in tab.storage.values())


def test_flying_again_uses_storers_listing_once_it_has_arrived(storer, tape, home):
    listing = (home / "lunar.fc").read_bytes()
    (home / "lunar.fc").unlink()
    tab = Tab().burn(CRASH).do(file=("lunar.fc", listing)).do(file=("tape", tape))
    assert tab.settings == ["our listing, not Storer's"]
    assert tab.do("FlyAgain").app.lunar.game.flight.log.program == storer.lines and not tab.settings


def test_practice_tries_the_same_one_again_after_a_crash():
    tab = choose(Tab(), "Practice: the final braking").burn("0 0 0")
    assert "<Practise> gives you another try" in tab.caption
    assert tab.do("Practise").caption.startswith("Second practice")


def test_each_hint_puts_its_rate_in_the_field():
    tab = Tab().do("ProposeRate", text="0").burn(rates("0x7"))
    hinted = tab.do("AskForHint").game["throttle"]
    assert tab.do("ProposeRate", text="50").game["throttle"] == "50" != hinted
    assert tab.do("AskForHint").game["throttle"] == hinted and f"burn {hinted}." in tab.caption


def test_a_best_landing_says_whether_it_had_hints():
    tab = Tab().do("ProposeRate", text="0").burn("0 " * 7 + "164.3152 " + "200 " * 7)
    assert tab.game["instruments"]["best"] == "3.88 MPH with the preview"
    tab.do("AskForHint")
    while not tab.now["verdict"]:
        tab.burn(tab.do("AskForHint").game["throttle"])
    assert (
        tab.game["instruments"]["best"]
        == f"perfect, {tab.now['craft']['mass'] - 16500:.0f} lbs, with hints or Back"
    )


def test_an_unsaved_program_is_listed_with_its_changes_until_it_is_saved():
    tab = Tab().do("Stop").do("Type", text="30.1 C MINE\r")
    assert list(programs(tab)) == ["The game, changed in 30.10"]
    assert "in your logbook" in tab.do("NewGame").caption and "programs/" not in tab.caption
    tab.do(**programs(tab)["The game, changed in 30.10"]).do("Stop").do("Type", text="30.2 C\r")
    assert list(programs(tab)) == ["The game, changed in 30.10, 30.20"]
    assert not programs(tab.visit("#game").do("Save", name="mine.fc"))
    assert b"30.20 C" in tab.downloads["mine.fc"]


def test_a_failed_write_is_warned_of_at_once_and_until_a_later_write_works():
    player = Player()
    player.store.kept.full = True
    player.fly("0")
    assert player.app.snapshot().warning.startswith("Your work is not being kept: cannot write")
    player.store.kept.full = False
    player.fly("0")
    assert not player.app.snapshot().warning


# Two tabs


def test_two_tabs_that_fly_on_from_one_flight_keep_both():
    first = Tab().burn("0 0")
    second = Tab(first.storage)
    first.burn("10 10")
    assert second.reloaded().now["craft"]["time"] == 20
    second.burn("20")
    first.burn("10")
    assert [len(tab.reloaded().app.lunar.game.flight.log.rates) for tab in (first, second)] == [
        5,
        3,
    ]
    assert len(flights(first)) == 2


def test_two_tabs_that_change_one_program_keep_both():
    first = Tab().do("Stop").do("Type", text="30.1 C\r")
    second = Tab(first.storage).do("Type", text="30.2 C\r")
    first.do("Type", text="30.3 C\r")
    assert sorted(programs(second)) == [f"The game, changed in 30.10, 30.{n}0" for n in (2, 3)]


def test_a_list_that_is_on_show_gains_another_tabs_flight():
    first = Tab(fragment="#logbook")
    Tab(first.storage).burn(GOOD)
    assert "A good landing at 3.88 MPH" in str(first.wait().content)
    assert first.visit("#game").game["instruments"]["best"] == "3.88 MPH with the preview"
