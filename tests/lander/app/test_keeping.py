"""What a person has made outlasts a slip of the finger, the autopilot, and leaving."""

from decimal import Decimal

import pytest

from lander import jobs
from lander.app.pages import GoTo, Place
from lander.calculator.actions import Clear, Press
from lander.controllers.actions import NewGame, OpenFlight, Save, Stop, TakeBack, ToggleAutopilot
from lander.lunar.bug import actions as charts
from lander.lunar.formats import schedule_files
from lander.lunar.game.actions import Practise, TogglePhysics
from lander.lunar.listing.tuning import Physics, Tuning
from lander.pdp8.actions import PressSwitch, StartLesson, Switch
from tests.lander.player import Player


def files_of(player):
    return sorted(data.decode().strip() for data in player.store.values())


@pytest.mark.parametrize("slip", [NewGame(), TogglePhysics()])
def test_a_flight_that_was_set_aside_outlasts_turns_of_the_next(slip):
    player = Player()
    player.fly("0x3 81")
    player.do(slip)
    player.fly("82")
    assert "Take back a turn" in player.menu and len(player.store) == 2
    player.do(TakeBack())
    assert player.game.log.rates == [] and "Bring back my earlier flight" in player.menu
    player.do(TakeBack())
    assert player.game.log.rates == [0, 0, 0, 81] and player.settings == []
    assert files_of(player) == ["#v=1&rates=0x3+81"]


def test_only_the_last_flight_that_was_set_aside_is_kept_and_only_until_a_landing():
    player = Player()
    for rate in ("11", "12", "13"):
        player.do(NewGame())
        player.fly(rate)
    assert files_of(player) == ["#v=1&rates=12", "#v=1&rates=13"]
    player.fly("0x11")
    assert player.game.log.landing and player.store == {} and not player.app.leave()


def test_leaving_names_both_flights():
    player = Player()
    player.fly("11")
    player.do(NewGame())
    player.fly("12")
    assert [words.split()[6] for words in player.app.leave()] == [f"{n};" for n in player.store]


@pytest.mark.parametrize("ticks", [60, 5000], ids=["stopped", "landed"])
@pytest.mark.parametrize("place", [Place.GAME, Place.CALCULATOR])
def test_the_autopilots_own_flight_takes_no_players_place(place, ticks):
    player = Player()
    player.do(GoTo(place))
    player.fly("0x3") if place is Place.GAME else player.do(Press("123"))
    kept = dict(player.store)
    player.do(NewGame())
    player.app.do(ToggleAutopilot())
    player.tick(times=ticks)
    assert player.app.controller_of(player.app.page).flight.turns_flown > 1
    player.do(Stop(), NewGame())
    assert player.store == kept and "earlier flight is back" in player.do(TakeBack())


def test_the_autopilots_turns_after_the_players_are_kept_with_them():
    player = Player()
    player.fly("0")
    player.app.do(ToggleAutopilot())
    player.tick(times=40)
    player.do(Stop())
    assert len(player.game.log.rates) > 1 and player.game.asks_for_rate
    assert files_of(player)[0].startswith("#v=1&rates=0")


def test_opening_a_flight_on_the_calculator_spoils_none_and_copies_none():
    player = Player()
    player.do(Press("123"))
    player.store["other"] = b"SEL 6 NXT 4 5"
    player.do(OpenFlight("other"))
    assert player.sees.burns == (4, 5)
    assert files_of(player) == ["SEL 6 NXT 1 2 3", "SEL 6 NXT 4 5"]
    assert "<TakeBack> brings back your earlier flight" in player.do(Clear())
    player.do(TakeBack())
    assert player.sees.burns == (1, 2, 3) and "<TakeBack> takes back a turn" in player.do(Clear())
    assert "TakeBack" not in player.do(TakeBack(), TakeBack(), TakeBack(), Clear())


def test_a_flight_on_a_changed_program_opens_on_that_program():
    player = Player()
    number, line = next(item for item in player.program.items() if "H=120" in item[1])
    player.do(Stop())
    player.type(f"{number / 100:.2f} {line.replace('H=120', 'H=60')}\rG\r")
    player.fly("0 70")
    player.app.leave()
    later = Player(store=player.store)
    later.do(later.menu["Open a flight that I left unfinished..."].choices[0].action)
    assert later.game.log.craft == player.game.log.craft and later.game.log.craft.altitude < 60
    later.do(NewGame())
    assert later.game.log.craft.altitude == 120
    text = player.store["flights/unfinished-1.txt"].decode()
    rates, [notice], *_ = schedule_files.from_lines(text.splitlines(), "kept")
    assert rates == [0, 70] and "changed program" in notice


@pytest.mark.parametrize(
    ("options", "its_tuning"),
    [
        ("&physics=fixed", Tuning(Physics.FIXED)),
        ("&margin=0.5", Tuning(margin=Decimal(".5"))),
        ("&physics=fixed&margin=.1", Tuning(Physics.FIXED, Decimal(".1"))),
    ],
)
def test_a_kept_flight_can_be_read_as_a_schedule(options, its_tuning):
    tuning = Tuning(margin=Decimal(".1"))
    read = schedule_files.from_lines([f"#v=1&rates=0x2+170{options}"], "kept", tuning)
    assert (read.rates, read.notices, read.tuning) == ([0, 0, 170], [], its_tuning)


def test_the_menus_list_what_was_left_with_the_newest_first():
    store = Player().store
    assert not [label for label in Player(store=store).menu if "that I left" in label]
    for rate in ("11", "12"):
        player = Player(store=store)
        player.fly(rate)
        player.do(Stop())
        player.type(f"30.1 C {rate}\r")
        player.do(PressSwitch(Switch.STOP), PressSwitch(Switch.DEP))
        player.app.leave()
    player = Player(store=store)
    flights = player.menu["Open a flight that I left unfinished..."].choices
    assert [choice.remark for choice in flights] == ["unfinished-2.txt", "unfinished-1.txt"]
    player.do(player.menu["Open a program that I left unsaved..."].choices[1].action)
    assert player.program[3010] == "C 11"
    player.app.do(GoTo(Place.PDP8))
    player.app.do(player.menu["Load words that I toggled in before..."].choices[0].action)
    assert player.sees.face.title.startswith("toggled-2.bin")


def test_the_word_of_a_kept_file_does_not_hide_what_was_asked_for():
    player = Player()
    player.do(Stop())
    player.type("30.1 C MINE\r")
    caption = player.do(Practise())
    assert "kept as programs/unsaved-1.fc, and the menu opens it. Practice 1" in caption
    assert "kept as" not in player.type("9")
    player.do(PressSwitch(Switch.STOP), PressSwitch(Switch.DEP))
    player.app.do(StartLesson())
    assert "kept as programs/toggled-1.bin. Lesson" in player.caption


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
    assert player.lunar.last_landing and player.sees.text == "0x7 171"
