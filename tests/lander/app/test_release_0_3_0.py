"""What release 0.3.0 stored opens whole. It wrote these files itself, so none may be changed."""

import datetime
import shutil

import pytest

from lander.controllers.actions import ShowLogbook
from lander.controllers.logbook import Help
from lander.lunar.flight.terms import Practice, Terms
from lander.lunar.formats.links import Challenge
from lander.lunar.game.actions import LeaveChallenge, OpenFlight
from lander.lunar.game.daily import challenge_of
from lander.lunar.game.entry import LunarEntry
from lander.lunar.game.settings import Settings
from lander.lunar.listing.rules import Rules
from lander.storage import json_values
from lander.storage.disk import Disk
from lander.units import Units
from tests.lander.player import Player
from tests.lander.web.tab import Tab
from tests.recorded import INPUTS

RELEASE = INPUTS / "release-0.3.0"
MERCURY = Rules().with_options({"fuel": 22000, "gravity": ".0023"})
AHLS = Rules().with_options({"fuel": 16500})
CHALLENGE = Challenge(Terms(MERCURY, None, Help.PREVIEW, Units.SI))
FIXED_ON_DOUBLES = Rules().with_options({"physics": "fixed", "arithmetic": "ieee"})
# Each flight in the logbook has its terms, its last rate, its help, and its impact or its time.
FLIGHTS = [
    (Terms(), "200", Help.PREVIEW, 3.88),
    (Terms(), "0", Help.PREVIEW, 4008.79),
    (Terms(FIXED_ON_DOUBLES), "200", Help.PREVIEW, 1.66),
    (Terms(), "167.8836", Help.PREVIEW, 0.99),
    (Terms(practice=Practice.LAST_HUNDRED_FEET), "9", Help.PREVIEW, 15.62),
    (Terms(), "8", Help.NONE, 30),
    (Terms(AHLS), "9", Help.PREVIEW, 20),
    (Terms(MERCURY), "10", Help.AUTOPILOT, 70),
    (Terms(), "12", Help.PREVIEW, 30),
    (Terms(), "13", Help.PREVIEW, 10),
    (CHALLENGE.terms, "14", Help.INSTRUMENTS, 20),
]


def browser_with(name):
    files = (path for path in (RELEASE / name).rglob("*") if path.is_file())
    return {path.relative_to(RELEASE / name).as_posix(): path.read_bytes() for path in files}


def test_each_flight_in_a_data_folder_opens_as_it_was_flown(home):
    shutil.copytree(RELEASE / "in-a-challenge", home)
    player = Player(store=Disk())
    player.do(LeaveChallenge())
    opened = []
    for name in list(player.lunar.logbook.entries):
        player.do(OpenFlight(name))
        opened.append(player.lunar.flight)
    assert [
        (
            each.terms,
            str(each.log.rates[-1]),
            each.entry.help,
            round(each.log.impact_mph or each.log.craft.time, 2),
        )
        for each in opened
    ] == FLIGHTS
    *_, against, going_on, by_hand, changed, _ = opened
    assert (against.rival.name, against.began.rival.rules) == ("Ann", AHLS)
    assert (going_on.began.shows.name, going_on.entry.given) == ("Bo", 6)
    assert by_hand.log.checkpoints[2].craft.altitude == 50
    assert changed.log.craft.gravity == pytest.approx(1 / 1200)
    assert len(player.lunar.logbook.entries) == len(FLIGHTS)


def test_the_best_landings_of_that_release_are_worked_out_by_todays_rule():
    logbook = Tab(browser_with("in-a-challenge")).app.lunar.logbook
    bests = [logbook.entries[name] for name in logbook.bests.values()]
    assert sorted(round(best.impact_mph, 2) for best in bests) == [0.99, 1.66, 15.62]
    assert min(bests, key=lambda best: best.impact_mph).fuel == pytest.approx(658.98, abs=0.01)


def test_a_browser_comes_back_with_its_settings_its_challenge_and_its_other_screens():
    tab = Tab(browser_with("in-a-challenge")).do("Practise").reloaded().do("NewGame")
    own_rules = AHLS.with_options({"arithmetic": "ieee"})
    assert tab.app.lunar.flight.terms == CHALLENGE.terms
    assert tab.app.lunar.settings == Settings(
        own_rules, help=Help.INSTRUMENTS, player="Cy", challenge=CHALLENGE
    )
    assert not tab.do("LeaveChallenge").reloaded().app.lunar.settings.challenge
    assert tab.visit("#calculator").content["burns"] == [3, 6]
    assert tab.visit("#class").content["results"]["name_columns"] == [1]
    tab.visit("#pdp8")
    assert tab.app.panel.program.host.machine.processor.core[0o300] == 0o1234
    tab.app.do(ShowLogbook())
    lengths = [len(group.items) for group in tab.app.snapshot().content.groups]
    assert sorted(lengths) == [2, 4, len(FLIGHTS) + 2]


def test_the_flight_on_show_comes_back_under_its_paper():
    tab = Tab(browser_with("in-a-challenge"))
    assert tab.app.lunar.flight.log.rates == [0, 14] and "FLY AGAIN?" in tab.paper
    assert tab.burn("0").now["craft"]["time"] == 30


def test_a_links_flight_comes_back_as_somebody_elses():
    tab = Tab(browser_with("showing-a-link"))
    assert tab.settings == ["flown by Bo", "bug fixed"] and tab.now["craft"]["time"] == 60


def test_a_refused_rate_and_a_sum_come_back():
    tab = Tab(browser_with("refused-rate-and-a-sum"))
    assert "NOT POSSIBLE" in tab.paper and tab.burn("8").now["craft"]["time"] == 20
    assert tab.visit("#calculator").site["leds"]["spoken"].endswith("408")


def test_a_program_comes_back_at_the_prompt():
    assert Tab(browser_with("at-the-prompt")).do("Type", text="G\r").paper.endswith("42.0000*")


def test_an_old_flight_in_its_days_challenge_is_named_after_that_day():
    noon = datetime.datetime(2027, 1, 1, 12)
    fuel, gravity, _ = challenge_of(noon.date()).terms.rules.variation
    tuning = f'{{"tuning":{{"variation":{{"fuel":"{fuel}","gravity":"{gravity}"}}}}'
    began = f'{tuning},"challenge":{tuning}}}}}'
    data = f'{{"v":1,"turns":["0"],"flown_at":{noon.timestamp()},"began":{began}}}'
    assert json_values.from_file(LunarEntry, data.encode()).began.challenge == "1 Jan 2027"
