import random
from pathlib import Path

import pytest
from textual import events

from lander.app.controller import Page
from lander.lunar.program.tuning import Tuning
from lander.terminals.serial_line import LineState
from lander.tui.app import LanderApp
from lander.tui.keys import ACTIONS
from tests.lander.tui.user import visit
from tests.lander.visitors import IDLE, Museum, mischief

BRIEFING = "YOU ARE 120 MILES"


@pytest.fixture(autouse=True)
def no_file_is_written(tmp_path, monkeypatch, home):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    yield
    assert not list(Path().iterdir()) and not (home / "programs").exists()


@pytest.mark.parametrize("seed", range(4))
def test_after_any_visitor_at_the_terminal_the_next_flies_the_printout(adapter, seed):
    museum, chance = Museum(adapter), random.Random(seed)
    museum.wait(2)
    for _ in range(12):
        for keys, seconds in mischief(chance):
            museum.send(keys)
            museum.wait(seconds)
        museum.wait(IDLE + 5)
        assert museum.flies_the_printout()
        museum.wait(IDLE + 5)
    assert "\n*" not in museum.deck.paper.text and museum.deck.leave() == []


@pytest.mark.parametrize(
    "keys", ["\x03", "0\r" * 12 + "NO\r", "0\r" * 7 + "166.764\r" + "200\r" * 6 + "167.71971\r"]
)
def test_every_way_out_leads_to_one_fresh_game(adapter, keys, engine):
    museum = Museum(adapter, engine=engine)
    museum.wait(10)
    museum.send(keys)
    paper = museum.printed_in(IDLE - 10)
    assert paper.count(BRIEFING) == 1 and paper.endswith("K=:") and "*" not in paper
    assert museum.printed_in(5 * IDLE) == ""


def test_so_does_a_halt(adapter, engine, tape):
    museum = Museum(adapter)
    museum.deck.toggle_engine()
    museum.wait(10)
    museum.deck.computer.processor.halted = True
    assert museum.printed_in(10).count(BRIEFING) == 1


def test_a_walk_away_costs_one_briefing_and_releases_xoff(adapter):
    museum = Museum(adapter)
    assert museum.printed_in(5 * IDLE).count(BRIEFING) == 1
    museum.send("\x13")
    museum.wait(1)
    assert (museum.line.state, museum.printed_in(2 * IDLE)) == (LineState.PAUSED, "")
    assert museum.line.state is LineState.CONNECTED
    museum.send("17\x13")
    assert museum.printed_in(IDLE - 2) == ""
    assert museum.printed_in(5 * IDLE).count(BRIEFING) == 1


def test_the_teletype_sets_the_pace_either_may_type_and_unplugging_stops_nothing(adapter):
    adapter.unplug()
    museum = Museum(adapter, "asr33")
    museum.wait(2)
    assert museum.deck.paper.text.endswith("K=:\n") and museum.line.state is LineState.LOST
    adapter.plug_in()
    assert museum.printed_in(40).startswith(BRIEFING)
    museum.deck.type("0\r")
    assert "3636.00" not in museum.printed_in(2) + museum.deck.paper.text
    museum.send("0\r")
    assert "3672.00" in museum.printed_in(15) and "3672.00" in museum.deck.paper.text
    adapter.unplug()
    museum.deck.type("0\r")
    museum.wait(1)
    assert "3708.00" in museum.deck.paper.text
    adapter.plug_in()
    assert museum.printed_in(20).endswith("3708.00     16000.0      K=:")


@pytest.mark.parametrize("seed", range(3))
def test_after_any_visitor_at_the_screen_all_is_as_it_was_started(adapter, seed, monkeypatch):
    monkeypatch.setattr("lander.tui.widgets.scene.GLIDE_SECONDS", 0.01)
    museum, chance = Museum(adapter), random.Random(seed)
    keys = [*(key for action in ACTIONS for key in action.keys), *"0123456789sn[/", "escape"]
    keys += ["enter", "down", "down", "up", "ctrl+o"] * 4

    async def mistreat(user):
        for _ in range(120):
            if chance.random() < 0.3:
                await user.click_at(
                    chance.randrange(80), chance.choice([0, 1, 23, chance.randrange(24)])
                )
            else:
                key = chance.choice(keys)
                user.app.post_message(events.Key(key, key if len(key) == 1 else None))
                await user.pilot.pause(0)
            museum.wait(0.2)
        await user.pilot.pause()
        museum.wait(IDLE + 5)
        await user.until(lambda: "PRESS ANY KEY" in user.sees)
        assert museum.printed_in(IDLE) == ""
        await user.press("7")
        assert user.app.page is Page.GAME and user.app.return_code is None
        assert (user.deck.game.tuning, user.deck.teaching, user.desk.watched) == (
            Tuning(),
            True,
            False,
        )
        assert museum.flies_the_printout()
        await user.pilot.press("ctrl+x", *"quit", "enter")
        assert user.app.return_code == 0

    museum.wait(2)
    visit(mistreat, app=lambda: LanderApp(museum.machines))


def test_the_idle_screen_shows_both_machines_the_story_and_the_best_landing(adapter):
    museum = Museum(adapter)
    museum.wait(2)
    assert museum.flies_the_printout()
    museum.wait(IDLE + 5)

    async def watch(user):
        await user.until(lambda: "best landing is 21.36 MPH" in user.sees)
        seen = ""
        for _ in range(60):
            user.app.screen.next_frame()
            await user.pilot.pause(0)
            seen += user.reads
        assert all(words in seen for words in ("PERFECT", "two probes", "probe 2", "Mathemagician"))
        museum.send("0")
        await user.until(lambda: "1969 game" in user.sees)

    visit(watch, app=lambda: LanderApp(museum.machines))
