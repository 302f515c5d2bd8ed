"""What earlier releases kept, in the data folder and in a browser, still opens.

Each bookmark here was written by the release that had bookmarks, so none may be changed.
"""

import json

import pytest

from lander.app.screens import GoTo, Place
from lander.storage.disk import Disk
from tests.lander.player import Player
from tests.lander.web.tab import Tab

BLANK = (
    '{"v": 1, "link": "", "program": "", "turns_given": 0, "practice": null, "had_help": false, '
    '"rival": "", "calculator": "", "units": "imperial"}'
)
PROGRAM = "C-FOCAL,1969\n\n01.10 T 6*7\n"


def browser_with(files=(), **fields):
    return dict(files) | {"bookmark.json": json.dumps(json.loads(BLANK) | fields).encode()}


def listed(tab):
    groups = tab.visit("#logbook").content["groups"]
    return {group["heading"]: [item["label"] for item in group["items"]] for group in groups}


def test_a_data_folder_opens_whole_and_only_once(home):
    changed = Player().program | {3010: "C MINE"}
    text = "".join(f"{number / 100:05.2f} {line}\n" for number, line in changed.items())
    old = {
        "flights/unfinished-1.txt": "#v=1&rates=0x7+170&fuel=22000&gravity=0.0023\n",
        "flights/unfinished-2.txt": f"#v=1&rates=0+70&arithmetic=ieee\nC-FOCAL,1969\n\n{text}",
        "flights/unfinished-3.txt": "damaged",
        "flights/calculator-1.txt": "SEL 6 NXT 3 6\n",
        "programs/unsaved-1.fc": PROGRAM,
    }
    for name, contents in old.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(contents, "utf-8")
    player = Player(store=Disk())
    items = {item.label: item.action for group in player.logbook.values() for item in group}
    assert sorted(items) == [
        "1 line of FOCAL: 01.10 T 6*7",
        "The calculator: turn 3, height 258, with hints or going back",
        "Turn 3, your program, modern arithmetic, with hints or going back",
        "Turn 9, 33 mi up, Mercury, with hints or going back",
    ]
    player.do(items["Turn 3, your program, modern arithmetic, with hints or going back"])
    assert (player.game.flight.log.rates, player.program) == ([0, 70], changed)
    player.do(items["The calculator: turn 3, height 258, with hints or going back"])
    assert player.sees.burns == (3, 6)
    player.do(GoTo(Place.GAME), items["Turn 9, 33 mi up, Mercury, with hints or going back"])
    player.fly("200")
    later = Player(store=Disk()).flights
    assert len(later) == 3 and later[0].startswith("Turn 10")
    assert {name: (home / name).read_text("utf-8") for name in old} == old


def test_a_bookmark_brings_back_both_games_and_the_units():
    files = {
        "flights/unfinished-1798751540873.txt": b"#v=1&rates=0x7+170\n",
        "flights/unfinished-1798751540000.txt": b"#v=1&rates=0x7+170&physics=fixed\n",
        "flights/calculator-1798751540999.txt": b"SEL 6 NXT 3 6\n",
    }
    keys = "SEL 6 NXT 3 6\n"
    tab = Tab(browser_with(files, link="#v=1&rates=0x7+170", calculator=keys, units="si"))
    assert (tab.now["craft"]["time"], tab.now["craft"]["mass"]) == (80, 30800)
    assert tab.settings == ["SI units, but K in lbs/s"] and tab.reloaded().site == tab.site
    assert tab.visit("#calculator").content["burns"] == [3, 6]
    assert listed(tab)["Flights, newest first"] == [
        "The calculator: turn 3, height 258, with hints or going back",
        "Turn 9, 60 km up",
        "Turn 9, 60 km up, the bug fixed, with hints or going back",
    ]
    assert tab.do("NewGame").reloaded().now["craft"]["time"] == 0


def test_a_bookmarks_landing_is_a_best_and_its_options_are_the_players():
    link = "#v=1&rates=0x7+164.3152+200x7&physics=fixed"
    tab = Tab(browser_with(link=link, had_help=True))
    assert tab.game["instruments"]["best"] == f"{tab.now['speed']} with hints or Back"
    assert tab.do("NewGame").settings == ["bug fixed"]


@pytest.mark.parametrize(
    "fields",
    [
        {"link": "#v=1&rates=0x7+166.7491+200x6+167.8836", "turns_given": 14, "had_help": True},
        {"link": "#v=1&rates=0x12", "turns_given": 12},
    ],
    ids=["the autopilot's", "a link's"],
)
def test_a_landing_that_was_flown_for_the_player_is_shown_but_is_not_theirs(fields):
    tab = Tab(browser_with(**fields))
    assert tab.now["verdict"] and not tab.game["instruments"]["best"]
    assert "Flights, newest first" not in listed(tab)


def test_a_practice_in_a_bookmark_counts_as_a_best_landing_of_that_practice():
    link = "#v=1&rates=0x7+168+200x6+164+8+9"
    tab = Tab(browser_with(link=link, turns_given=16, practice="LAST_HUNDRED_FEET"))
    assert "practice: the last hundred feet" in listed(tab)["Best landings"][0]


@pytest.mark.parametrize("link", ["", "#v=1&rates=0&fuel=16500"])
def test_a_bookmarks_rival_is_still_there(link):
    tab = Tab(browser_with(link=link, rival="#v=1&rates=0x12&fuel=16500&name=Ann"))
    assert tab.settings == ["against Ann", "Ahl's heavier lander"]


@pytest.mark.parametrize("files", [{}, {"programs/unsaved-1798751541162.fc": PROGRAM.encode()}])
def test_a_bookmarks_program_is_at_the_prompt_and_is_listed_once(files):
    tab = Tab(browser_with(files, program=PROGRAM))
    assert tab.game["at_prompt"] and tab.do("Type", text="G\r").paper.endswith("42.0000*")
    assert listed(tab) == {"Unsaved programs": ["1 line of FOCAL: 01.10 T 6*7"]}


@pytest.mark.parametrize(
    "damage",
    [
        {"v": 2},
        {"units": "cubits"},
        {"link": "#v=1&rates=junk"},
        {"link": None, "program": None},
        {"program": "\x00\x01"},
        {"turns_given": "many"},
        {"practice": "NONE_SUCH"},
        {"calculator": "junk"},
        {"rival": "junk"},
    ],
    ids=str,
)
def test_a_damaged_bookmark_still_leaves_both_games_to_play(damage):
    tab = Tab(browser_with(**damage)).burn("0")
    assert tab.now["craft"]["time"] == tab.reloaded().now["craft"]["time"] == 10
    assert tab.do("Press", keys="3").content["burns"] == [3]
