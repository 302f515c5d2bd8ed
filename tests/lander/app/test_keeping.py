"""What a person has made outlasts a slip of the finger, the autopilot, and leaving."""

import json
from decimal import Decimal

import pytest

from lander import jobs
from lander.app.screens import GoTo, Place
from lander.calculator.actions import Clear, Press
from lander.calculator.firmware import Firmware, ours
from lander.controllers import logbook
from lander.controllers.actions import (
    AskForHint,
    NewGame,
    Save,
    ShowLogbook,
    Stop,
    TakeBack,
    ToggleAutopilot,
)
from lander.controllers.game import UNFINISHED
from lander.controllers.logbook import Help
from lander.lunar.bug import actions as charts
from lander.lunar.formats import schedule_files
from lander.lunar.game.actions import (
    ExplainTheBug,
    OpenFlight,
    OpenLink,
    OpenUnsaved,
    Practise,
    SetHelp,
    TogglePhysics,
    Vary,
)
from lander.lunar.listing.rules import Physics, Rules
from lander.lunar.listing.variations import PRESETS
from lander.pdp8.actions import OpenMachine, PressSwitch, StartLesson, Switch
from lander.units import Units
from tests.lander.player import Player


def turns_on_file(player):
    files = player.store.kept.files
    return [" ".join(json.loads(files[name])["turns"]) for name in files if "logbook/" in name]


@pytest.mark.parametrize("slip", [NewGame(), TogglePhysics()])
def test_taking_back_every_turn_and_one_more_brings_back_the_flight_before(slip):
    player = Player()
    player.fly("0x3 81")
    player.do(slip)
    player.fly("82")
    assert "Take back a turn" in player.menu and "Bring back my earlier flight" not in player.menu
    player.do(TakeBack())
    assert player.game.flight.log.rates == [] and "Bring back my earlier flight" in player.menu
    player.do(TakeBack())
    assert player.game.flight.log.rates == [0, 0, 0, 81] and player.settings == []
    assert turns_on_file(player) == ["0 0 0 81", "82"]


def test_a_flight_that_has_ended_is_not_brought_back():
    player = Player()
    player.fly("0x12")
    assert player.do(NewGame(), TakeBack()) == "There is no such turn to take back."


def test_an_entry_only_grows_and_other_turns_make_another():
    player = Player()
    player.fly("10 20 30")
    player.do(TakeBack(), TakeBack())
    player.fly("20")
    assert turns_on_file(player) == ["10 20 30"]
    player.fly("30 40")
    assert turns_on_file(player) == ["10 20 30 40"]
    player.do(TakeBack())
    player.fly("50")
    assert turns_on_file(player) == ["10 20 30 40", "10 20 30 50"]
    assert player.flights == ["Turn 5, 80 mi up, with hints or going back"] * 2


def test_the_json_of_an_entry_keeps_its_stored_form():
    """Logbooks hold entries like these, so they must go on being written and read as they are."""
    player = Player(rules=Rules(Physics.FIXED, variation=PRESETS[3].variation))
    player.fly("0 170")
    player.do(Press("36"))
    lunar, calculator = (
        json.loads(player.store.kept.files[f"logbook/{game}-1.json"]) | {"flown_at": 0}
        for game in ("lunar", "calculator")
    )
    assert lunar == {
        "v": 2,
        "turns": ["0", "170"],
        "help": "preview",
        "flown_at": 0,
        "place": 1,
        "began": {
            "terms": {
                "rules": {"physics": "fixed", "variation": {"fuel": "22000", "gravity": "0.0023"}}
            },
            "on_storers": False,
        },
        "altitude": 99.9433594,
    }
    assert calculator == {
        "v": 2,
        "turns": ["3", "6"],
        "help": "preview",
        "flown_at": 0,
        "place": 2,
        "position": {"height": 258, "velocity": 21, "fuel": 90},
    }
    assert player.flights == [
        "The calculator: turn 3, height 258",
        "Turn 3, 100 mi up, Mercury, the bug fixed",
    ]


@pytest.mark.parametrize(
    ("before", "between", "level"),
    [
        ([], [], "preview"),
        ([SetHelp(Help.INSTRUMENTS)], [], "instruments"),
        ([SetHelp(Help.INSTRUMENTS)], [AskForHint()], "hints"),
        ([], [TakeBack()], "hints"),
        ([Practise()], [], "preview"),
        ([OpenLink("#v=1&rates=0")], [], "autopilot"),
    ],
)
def test_an_entry_has_the_most_help_that_its_flight_had(before, between, level):
    player = Player()
    player.do(*before)
    player.fly("9")
    player.do(*between)
    player.fly("9 9")
    assert json.loads(player.store.kept.files["logbook/lunar-1.json"])["help"] == level


def test_a_flight_that_is_opened_again_still_counts_its_hint():
    player = Player()
    player.fly("0x7")
    player.do(AskForHint(), OpenFlight("logbook/lunar-1.json"))
    player.fly("164.3152 200x7")
    assert player.sees.instruments.best == "3.88 MPH with hints or Back"


def test_each_lander_has_its_own_best():
    player = Player()
    player.fly("0x7 164.3152 200x7")
    player.do(Vary(PRESETS[1].variation))
    assert not player.sees.instruments.best
    player.fly("0x7 177.838 200x7")
    assert player.sees.instruments.best and len(player.logbook["Best landings"]) == 2


@pytest.mark.parametrize("keys", ["\x03S V=.001;S H=.001;G 2.1\r", "\x0330.1 C\rG\r"])
def test_a_landing_with_help_from_the_prompt_is_no_best(keys):
    player = Player()
    player.fly("0")
    player.type(keys)
    player.fly("0x12")
    assert player.game.flight.log.landing and "Best landings" not in player.logbook


def test_the_calculators_best_is_the_perfect_landing_with_the_most_fuel():
    player = Player()
    for keys in ("0" * 9, "36000" + "9" * 9):
        player.do(GoTo(Place.CALCULATOR), NewGame(), Press(keys))
    [best] = player.logbook["Best landings"]
    assert best.label == "The calculator: a perfect landing with 9 fuel left"
    player.do(NewGame(), GoTo(Place.GAME), best.action)
    assert len(player.sees.burns) == 14


def test_past_its_limit_the_logbook_drops_the_oldest_flight_but_never_a_best(monkeypatch):
    monkeypatch.setattr(logbook, "MOST_ENTRIES", 3)
    player = Player()
    for rates in ("0x7 164.3152 200x7", "11", "12", "13", "14"):
        player.do(NewGame())
        player.fly(rates)
    assert sorted(turns_on_file(player)) == ["0 " * 7 + "164.3152" + " 200" * 7, "13", "14"]


def test_the_list_shows_older_flights_when_it_is_asked_to():
    player = Player()
    for rate in ("11", "12", "13"):
        player.do(NewGame())
        player.fly(rate)
    player.app.do(ShowLogbook(2))
    [(_, (*flights, more))] = player.sees.groups
    assert len(flights) == 2 and (more.label, more.remark) == ("Show older flights", "3 in all")
    player.app.do(more.action)
    assert len(player.sees.groups[0].items) == 3


def test_two_terminals_see_each_others_flights():
    first = Player()
    second = Player(store=first.store)
    first.fly("11")
    second.fly("12")
    assert len(first.flights) == len(second.flights) == 2


def test_leaving_says_where_an_unfinished_flight_is():
    player = Player()
    player.fly("11")
    assert player.app.leave() == [UNFINISHED]
    player.fly("0x11")
    assert not player.app.leave()


def test_a_run_that_changes_nothing_writes_nothing():
    player = Player(rules=Rules(Physics.FIXED), units=Units.SI, baud=300)
    player.do(ExplainTheBug(), charts.ShowComparison(), GoTo(Place.CALCULATOR))
    player.app.do(GoTo(Place.PDP8))
    player.tick(times=5)
    assert not player.app.leave() and not player.store.kept.files


@pytest.mark.parametrize("ticks", [60, 5000], ids=["stopped", "landed"])
@pytest.mark.parametrize("place", [Place.GAME, Place.CALCULATOR])
def test_the_autopilots_own_flight_is_not_in_the_logbook(place, ticks):
    player = Player()
    player.do(GoTo(place))
    player.fly("0x3") if place is Place.GAME else player.do(Press("123"))
    kept = turns_on_file(player)
    player.do(NewGame())
    player.app.do(ToggleAutopilot())
    player.tick(times=ticks)
    assert len(player.app.controller_of(player.app.screen).flight.turn_labels) > 1
    player.do(Stop(), NewGame())
    assert turns_on_file(player) == kept and "earlier flight is back" in player.do(TakeBack())


def test_the_autopilots_turns_after_the_players_are_kept_with_them():
    player = Player()
    player.fly("0")
    player.app.do(ToggleAutopilot())
    player.tick(times=40)
    player.do(Stop())
    assert len(player.game.flight.log.rates) > 1 and player.game.asks_for_rate
    assert turns_on_file(player) == [" ".join(map(str, player.game.flight.log.rates))]


def test_the_calculator_says_what_going_back_would_do():
    player = Player()
    player.do(Press("123"), NewGame())
    assert "<TakeBack> brings back your earlier flight" in player.do(Clear())
    player.do(TakeBack())
    assert player.sees.burns == (1, 2, 3) and "<TakeBack> undoes the last turn" in player.do(
        Clear()
    )
    assert "TakeBack" not in player.do(TakeBack(), TakeBack(), TakeBack(), Clear())


def test_a_flight_on_a_changed_program_opens_on_that_program():
    player = Player()
    number, line = next(item for item in player.program.items() if "H=120" in item[1])
    player.do(Stop())
    player.type(f"{number / 100:.2f} {line.replace('H=120', 'H=60')}\rG\r")
    player.fly("0 70")
    later = Player(store=player.store)
    [flight] = later.logbook["Flights, newest first"]
    assert flight.label == "Turn 3, 40 mi up, our listing, changed"
    later.do(flight.action)
    assert (
        later.game.flight.log.craft == player.game.flight.log.craft
        and later.game.flight.log.craft.altitude < 60
    )
    later.do(NewGame())
    assert later.game.flight.log.craft.altitude == 120


def test_opening_something_that_has_left_the_logbook_says_so():
    player = Player()
    for action in (OpenFlight("gone"), OpenUnsaved("gone"), OpenMachine("gone")):
        player.app.do(action)
        assert player.tick().endswith("no longer in the logbook.")


@pytest.mark.parametrize(
    ("options", "its_rules"),
    [
        ("&physics=fixed", Rules(Physics.FIXED)),
        ("&margin=0.5", Rules(margin=Decimal(".5"))),
        ("&physics=fixed&margin=.1", Rules(Physics.FIXED, Decimal(".1"))),
    ],
)
def test_a_kept_flight_can_be_read_as_a_schedule(options, its_rules):
    rules = Rules(margin=Decimal(".1"))
    read = schedule_files.from_lines([f"#v=1&rates=0x2+170{options}"], "kept", rules)
    assert (read.rates, read.notices, read.rules) == ([0, 0, 170], [], its_rules)


def test_a_kept_flight_on_a_changed_program_can_be_read_as_a_schedule():
    lines = ["#v=1&rates=0+70", "C-FOCAL,1969", "", "01.10 C", "01.20 C"]
    rates, [notice], *_ = schedule_files.from_lines(lines, "kept")
    assert rates == [0, 70] and "changed program" in notice


def test_the_list_names_each_kind_of_unsaved_program_and_opens_it():
    player = Player()
    player.do(Stop())
    player.type("30.1 C\r30.2 C\r30.3 C\r30.4 C\r30.5 C\rE A\r1.1 T 6*7\r")
    player.do(PressSwitch(Switch.STOP), PressSwitch(Switch.DEP))
    later = Player(store=player.store)
    listed = {item.label.partition(", from")[0]: item for item in later.logbook["Unsaved programs"]}
    later.do(listed.pop("The game, changed in 30.10, 30.20, 30.30 and 2 more").action)
    assert later.program[3050] == "C"
    later.do(listed.pop("1 line of FOCAL: 01.10 T 6*7").action)
    assert later.program == {110: "T 6*7"}
    [(label, item)] = listed.items()
    later.app.do(item.action)
    assert label.startswith("The PDP-8: A light") and later.sees.stopped


def test_a_notice_that_work_was_kept_does_not_hide_the_new_caption():
    player = Player()
    player.do(Stop())
    player.type("30.1 C MINE\r")
    assert "program is in your logbook. First practice" in player.do(Practise())
    assert "logbook" not in player.type("9")
    player.do(PressSwitch(Switch.STOP), PressSwitch(Switch.DEP))
    player.app.do(StartLesson())
    assert "brings it back. Lesson" in player.caption


@pytest.mark.parametrize("leaving", [False, True])
def test_a_chart_is_saved_though_its_page_is_left_before_it_is_ready(leaving, monkeypatch):
    player = Player()
    monkeypatch.setattr(jobs, "SLICE_STEPS", 1)
    for action in (charts.ShowSweep(), Save("sweep.txt"), GoTo(Place.GAME)):
        player.app.do(action)
    assert "sweep.txt" not in player.store
    if not leaving:
        player.wait()
    assert player.app.leave() == (["The chart is saved as sweep.txt."] if leaving else [])
    assert "sweep.txt" in player.store


def test_a_typed_schedule_is_not_replaced_by_a_landing():
    player = Player()
    player.do(charts.EditSchedule("0x7 171"), GoTo(Place.GAME))
    player.fly("0x7 164.3153 200x7 0x20")
    player.do(charts.ShowComparison())
    assert player.game.flight.log.landing and player.sees.text == "0x7 171"


def test_a_run_on_another_rom_leaves_the_saved_calculator_alone():
    first = Player()
    first.do(Press("36"))
    other = Player(store=first.store, firmware=Firmware(ours().rom))
    other.do(Press("1"))
    later = Player(store=first.store)
    later.do(GoTo(Place.CALCULATOR))
    assert later.sees.burns == (3, 6)


def test_a_hint_in_an_old_flight_does_not_change_the_order_of_the_logbook():
    player = Player()
    player.fly("0")
    player.do(NewGame())
    player.fly("9")
    first, _ = order = list(player.lunar.logbook.entries)
    player.do(OpenFlight(first), AskForHint())
    assert list(player.lunar.logbook.entries) == order
