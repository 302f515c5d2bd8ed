"""An exhibit's controllers, which get ready for the next visitor when they are left unattended."""

import datetime
import random

import pytest

from lander import jobs
from lander.app.screens import GoTo, NextPlace, Place, Screen
from lander.calculator.actions import Press, ShowTakeOff
from lander.controllers.actions import (
    AskForHint,
    GoBackTo,
    Save,
    Stop,
    ToggleAutopilot,
    Type,
)
from lander.controllers.descent import Aftermath
from lander.controllers.logbook import Help
from lander.controllers.stepping import RunOrPause
from lander.host.line import LineState
from lander.lunar.bug.actions import FlyChapter, MoveInStory, NextExample
from lander.lunar.formats import schedule, schedule_files
from lander.lunar.game import actions
from lander.pdp8.actions import ShowGame, StartLesson
from tests.lander.player import Player
from tests.lander.visitors import IDLE, Museum, mischief
from tests.samples import some

BRIEFING = "YOU ARE 120 MILES"


@pytest.mark.parametrize("seed", range(some(4)))
def test_after_any_misuse_of_the_terminal_the_next_visitor_can_fly_storers_printout(adapter, seed):
    museum, chance = Museum(adapter), random.Random(seed)
    museum.wait(2)
    for _ in range(12):
        for keys, seconds in mischief(chance):
            museum.send(keys)
            museum.wait(seconds)
        museum.wait(IDLE + 5)
        assert museum.flies_the_printout()
        museum.wait(IDLE + 5)
    assert "\n*" not in museum.paper and museum.app.leave() == []


@pytest.mark.parametrize(
    "keys", ["\x03", "0\r" * 12 + "NO\r", "0\r" * 7 + "166.764\r" + "200\r" * 6 + "167.71971\r"]
)
def test_every_way_of_ending_the_program_starts_one_fresh_game(adapter, keys, runtime):
    museum = Museum(adapter, on_tape=runtime.on_tape)
    museum.wait(10)
    museum.send(keys)
    paper = museum.printed_in(IDLE - 10)
    assert paper.count(BRIEFING) == 1 and paper.endswith("K=:") and "*" not in paper
    assert museum.printed_in(5 * IDLE) == ""


def test_a_halt_of_the_pdp8_leads_to_one_fresh_game(tape):
    player = Player(idle=IDLE)
    player.do(actions.ToggleRuntime())
    player.game.computer.processor.halted = True
    player.tick()
    player.wait()
    assert player.paper.count(BRIEFING) == 2 and player.game.asks_for_rate


def test_when_a_visitor_walks_away_one_briefing_is_printed_and_xoff_is_released(adapter):
    museum = Museum(adapter)
    assert museum.printed_in(5 * IDLE).count(BRIEFING) == 1
    museum.send("\x13")
    museum.wait(1)
    assert (museum.line.state, museum.printed_in(2 * IDLE)) == (LineState.PAUSED, "")
    assert museum.line.state is LineState.CONNECTED
    museum.send("x17\x13")
    assert museum.printed_in(IDLE - 2) == ""
    assert museum.printed_in(5 * IDLE).count(BRIEFING) == 1


def test_what_the_last_visitors_game_had_yet_to_print_is_not_printed_for_the_next():
    player = Player(idle=IDLE, line_baud=9600)
    player.line.state, player.line.printed = LineState.LOST, ""
    player.fly("0")
    player.tick(IDLE + 1)
    player.line.state = LineState.CONNECTED
    player.tick(times=50)
    assert BRIEFING in player.line.printed and "3636.00" not in player.line.printed


def test_the_teletype_sets_the_pace_and_the_screen_can_also_type_and_runs_on_if_it_is_unplugged(
    adapter,
):
    adapter.unplug()
    museum = Museum(adapter, "asr33")
    museum.wait(2)
    assert museum.paper.endswith("K=:\n") and museum.line.state is LineState.LOST
    adapter.plug_in()
    assert museum.printed_in(40).startswith(f"TYPE ? AT ANY K=: FOR A HINT.\r\n{BRIEFING}")
    museum.app.do(Type("0\r"))
    assert "3636.00" not in museum.printed_in(2) + museum.paper
    museum.send("0\r")
    assert "3672.00" in museum.printed_in(15) and "3672.00" in museum.paper
    adapter.unplug()
    museum.app.do(Type("0\r"))
    museum.wait(1)
    assert "3708.00" in museum.paper
    adapter.plug_in()
    assert museum.printed_in(20).endswith("3708.00     16000.0      K=:")


def test_after_answering_no_a_hint_is_for_the_fresh_game_and_no_caption_mentions_focal():
    player = Player(idle=IDLE, baud=1200)
    player.fly("0x12")
    player.app.do(Type("NO\r"))
    assert not any("FOCAL" in player.tick() for _ in range(8)) and not player.game.asks_for_rate
    assert player.do(AskForHint()).startswith("Hint: burn 0.")


def test_a_turn_chosen_from_a_stale_menu_is_refused():
    player = Player(idle=IDLE, line_baud=9600)
    player.fly("0x3")
    chosen = player.menu["Go back to any turn..."].choices[0].action
    player.line.sent = "\x03"
    player.wait()
    assert chosen == GoBackTo(2) and player.do(chosen) == "There is no such turn to take back."


def test_when_the_visitor_leaves_every_page_is_as_it_was_started(tape):
    def first_sights(player):
        sights = []
        for _ in Place:
            player.app.do(NextPlace(1))
            sights.append(player.app.snapshot()._replace(content=None))
            sights.append([player.caption, getattr(player.sees, "reading", None)])
        player.do(NextExample())
        return [*sights, player.sees.title, player.settings]

    player, fresh = Player(idle=IDLE), Player(idle=IDLE)
    player.do(actions.TogglePhysics(), actions.SetHelp(Help.NONE), actions.Practise(), Type("13\r"))
    player.do(actions.ToggleRuntime(), actions.TogglePrintSpeed(), MoveInStory(2), NextExample())
    player.do(Press("36"), RunOrPause(), StartLesson())
    player.tick(IDLE + 1)
    player.wait()
    assert player.app.snapshot().idle and player.app.screen is Screen.GAME
    assert first_sights(player) == first_sights(fresh)
    assert "First practice" in player.do(actions.Practise())


@pytest.mark.parametrize(
    "action",
    [Save("a"), actions.OpenProgram("a"), actions.OpenUnsaved("a"), actions.SavePaper()],
    ids=str,
)
def test_a_visitor_can_reach_neither_the_files_nor_the_games_pdp8(action, tape):
    player = Player(idle=IDLE)
    assert player.do(action) == "Files cannot be opened or saved here."
    assert not any("file" in label or "Save" in label for label in player.menu)
    player.do(actions.ToggleRuntime())
    player.app.do(ShowGame())
    assert not player.app.panel.shows_game and not any("game" in label for label in player.menu)


@pytest.mark.parametrize("action", [ToggleAutopilot(), FlyChapter(), actions.Practise()], ids=str)
def test_a_flight_that_is_being_flown_for_the_visitor_counts_as_activity(action):
    player = Player(idle=20, baud=110)
    player.do(GoTo(Place.BUG), action)
    assert len(player.game.flight.log.rates) >= 15 and not player.app.snapshot().idle
    player.tick(21)
    assert player.app.snapshot().idle


def test_the_calculators_autopilot_is_no_activity_while_its_chip_is_paused():
    player = Player(idle=5)
    assert "perfect landing" in player.do(ShowTakeOff())
    player.app.do(ToggleAutopilot())
    player.do(RunOrPause())
    player.tick(6)
    assert player.app.snapshot().idle


@pytest.mark.parametrize("key", ["7", "\r", "\x1b[A", "\x03"])
def test_the_key_that_wakes_the_exhibit_is_not_played(key):
    player = Player(idle=IDLE, line_baud=9600)
    player.tick(IDLE + 1)
    player.line.sent, paper = key, player.paper
    player.wait()
    assert not player.app.snapshot().idle and player.paper == paper
    player.line.sent = "10\r"
    player.wait()
    player.tick(IDLE + 1)
    assert player.app.note_touch() and not player.app.note_touch()
    player.line.sent = "20\r"
    player.wait()
    assert "K=:10\n" in player.paper and player.game.flight.log.rates == [20]


def test_a_visitor_at_the_teletype_can_ask_for_a_hint():
    player = Player(idle=IDLE, line_baud=9600)
    player.line.sent = "0\r" * 7 + "1?"
    player.wait()
    hint, _, row = player.line.printed.partition("K=:1\r\n")[2].rpartition("\r\n")
    assert hint.startswith("HINT: BURN 167.") and row.split() == [
        "70",
        "47",
        "2904",
        "3852.00",
        "16000.0",
        "K=:1",
    ]
    player.line.sent = "67\r" + "200\r" * 6 + "0\r"
    player.wait()
    assert schedule_files.from_lines(player.paper.split("\n"), "").rates == schedule.parse(
        "0x7 167 200x6 0"
    )
    assert player.game.flight.entry.help is Help.HINTS


def test_the_idle_screen_shows_both_games_and_the_bug_as_far_as_the_missing_2():
    player, frames = Player(idle=IDLE), []
    player.tick(IDLE + 1)
    assert player.app.snapshot().idle.challenge == "Nobody has landed yet today."
    paper = player.paper
    for _ in range(300):
        player.tick(0.41)
        frames.append(player.app.snapshot().idle.frame)
    told = list(dict.fromkeys(frame.words for frame in frames if frame.chart))
    assert len(told) == 4 and all(len(words) < 120 for words in told) and "2 is missing" in told[-1]
    assert any(frame.line for frame in frames) and player.paper == paper
    assert any(frame.readings and frame.readings.verdict == "perfect" for frame in frames)
    endings = {frame.calculator_descent.aftermath for frame in frames if frame.segments}
    assert endings == {None, Aftermath.FLAG}


def test_the_best_landing_lasts_for_the_day(monkeypatch):
    player = Player(idle=IDLE)
    player.fly(schedule.PRINTOUT)
    player.tick(IDLE + 1)
    assert "best landing is 21.36 MPH. Can" in player.app.snapshot().idle.challenge
    monkeypatch.setattr(player.app.exhibit, "_today", lambda: datetime.date(1969, 7, 20))
    player.tick()
    assert "Nobody" in player.app.snapshot().idle.challenge


def test_a_visitor_sees_only_their_own_best_and_their_own_flights():
    player = Player(idle=IDLE)
    player.fly(schedule.PRINTOUT)
    assert player.sees.instruments.best == "21.36 MPH with the preview"
    [first] = player.logbook["Flights, newest first"]
    player.tick(IDLE + 1)
    player.wait()
    assert not player.sees.instruments.best and not player.flights
    assert player.do(first.action) == "That flight is no longer in the logbook."
    player.fly("0x7 168 200x6 164 8 0")
    assert player.sees.instruments.best == "26.55 MPH with the preview"
    player.tick(IDLE + 1)
    assert "best landing is 21.36 MPH. Can" in player.app.snapshot().idle.challenge


def test_stop_on_the_storys_screen_stops_only_the_autopilot():
    player = Player()
    player.app.do(ToggleAutopilot())
    player.app.do(GoTo(Place.BUG))
    player.do(Stop())
    assert player.app.screen is Screen.STORY and player.game.asks_for_rate


def test_a_landing_with_hints_is_the_days_best_until_there_is_one_without():
    player = Player(idle=IDLE)
    player.do(AskForHint())
    player.fly(schedule.PRINTOUT)
    player.tick(IDLE + 1, times=2)
    assert "MPH, with hints or going back. Can you" in player.app.snapshot().idle.challenge


def test_a_switch_is_put_back_though_the_visitor_flew_no_turn():
    player = Player(idle=IDLE)
    player.do(actions.TogglePhysics())
    player.tick(IDLE + 1, times=2)
    assert player.settings == []


def test_actions_that_still_wait_when_a_visitor_leaves_are_dropped(monkeypatch):
    monkeypatch.setattr(jobs, "SLICE_STEPS", 1)
    player = Player(idle=IDLE)
    for action in (actions.TogglePhysics(), actions.SetHelp(Help.NONE)):
        player.app.do(action)
    player.tick(IDLE + 1)
    player.wait()
    assert player.settings == []
