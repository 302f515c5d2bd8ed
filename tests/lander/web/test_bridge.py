"""The bridge as the page meets it: actions go in as JSON, and updates come out as JSON."""

import dataclasses
import json
import random
from decimal import Decimal
from enum import Enum

import pytest

from lander.app.screens import Screen
from lander.calculator.starts import STARTS
from lander.controllers.logbook import Help
from lander.controllers.printer import RECENT_LINES, TICK_SECONDS
from lander.lunar.flight.terms import Practice, Terms
from lander.lunar.formats.links import Challenge, FlightLink, parse_link
from lander.lunar.game.entry import Beginning
from lander.lunar.listing import listings
from lander.lunar.listing.rules import EXPERIMENTS
from lander.lunar.listing.variations import PRESETS
from lander.pdp8 import tapes
from lander.storage.json_values import from_json
from lander.units import Units
from lander.web.bridge import kinds_of_action
from lander.web.snapshot import CHANGED, FRAMES_EACH_SIDE, for_the_page, page_snapshot
from tests.emulators.pdp8.tapes import ECHO, punch
from tests.lander.web.tab import Tab, figures
from tests.samples import some

LINKS = ["#v=1&rates=0x14&name=Ann", "#v=1&rates=0x5+200&fuel=22000", "#v=1&rates=", "#v=9"]
ADDRESSES = ["", *(f"#{screen}" for screen in Screen), *LINKS, "#%"]
FILES = {
    "endless.fc": b'1.1 T "X";G 1.1',
    "echo.bin": ECHO,
    "flight.txt": b"#v=1&rates=0x7+170",
    "calculator.txt": b"SEL 6 NXT 3 6",
    "empty": b"",
    "noise": bytes(range(256)),
}
VALUES = {
    "name": [*FILES, "missing"],
    "text": ["0", "200", "8,5", "170\r", "\r", "G\r", "junk", "", "é🌙", *LINKS],
    "fragment": ADDRESSES,
    "keys": ["3", "0" * 9, "SEL", "SEL 6 NXT", "?!"],
    "title": [*listings.examples(), *(each.title for each in tapes.samples()), ""],
    "rules": list(EXPERIMENTS.values()),
    "variation": [preset.variation for preset in PRESETS],
    "challenge": [Challenge(), Challenge(Terms(most_help=Help.NONE, units=Units.SI), "<b>")],
    "name_columns": [(), (1,)],
    "called": [None, "", "Ann Lee", "<b>" * 70],
    "began": [
        Beginning(),
        Beginning(shows=FlightLink((Decimal(0), Decimal("164.3146124"))), from_story=True),
        Beginning(Terms(practice=Practice.WHOLE_DESCENT), rival=parse_link(LINKS[0])),
        Beginning.showing(parse_link(LINKS[1])),
    ],
    "entry": ["", "logbook/missing.json"],
    "kept_as": ["", "programs/missing.fc"],
    "start": [None, *Practice],
    "position": list(STARTS),
    "notch": [None, -1, 40, 1000],
    "fixed": [None, True, False],
    "preset": [None, 0],
}
KINDS = sorted(
    {kind for kind in kinds_of_action() if not kind.__module__.startswith(("lander.tui", "tests"))},
    key=str,
)


def values_for(field):
    if field.name in VALUES:
        return VALUES[field.name]
    if isinstance(field.type, type) and issubclass(field.type, Enum):
        return list(field.type)
    return {int: [-1, 0, 1, 10, 0o200], bool: [False, True]}.get(field.type, [field.default])


def random_action(kind, chance):
    return kind(**{f.name: chance.choice(values_for(f)) for f in dataclasses.fields(kind)})


def whole_snapshot(tab):
    return for_the_page(page_snapshot(tab.app.snapshot(), originals=(), line=None))


def test_every_kind_of_action_comes_through_json_unchanged():
    chance = random.Random(1969)
    assert len({kind.__name__ for kind in KINDS}) == len(KINDS) > 60
    for action in (random_action(kind, chance) for kind in KINDS for _ in range(12)):
        arrived = from_json(type(action), json.loads(json.dumps(for_the_page(action))))
        assert (arrived, repr(arrived)) == (action, repr(action))


@pytest.mark.parametrize("seed", range(some(4)))
def test_in_any_order_of_actions_the_changes_add_up_to_the_snapshot(seed):
    chance, tab = random.Random(seed), Tab()
    for kind in chance.sample(KINDS, len(KINDS)):
        if chance.random() < 0.4:
            tab.send("Visit", fragment=chance.choice(ADDRESSES))
        action = for_the_page(random_action(kind, chance))
        name = action.get("name")
        tab.send(file=(name, FILES[name]) if name in FILES else None, **action)
        for _ in range(chance.choice([0, 1, 3])):
            tab.step(chance.choice([0, 0.03, 0.5]))
            assert tab.site == whole_snapshot(tab), action


@pytest.mark.parametrize(
    ("fragment", "screen", "kind"),
    [
        ("", "game", "LunarSnapshot"),
        ("#bug", "bug", "StorySnapshot"),
        ("#calculator", "calculator", "CalculatorSnapshot"),
        ("#pdp8", "pdp8", "PanelSnapshot"),
        ("#logbook", "logbook", "LogbookSnapshot"),
        ("#class", "class", "ClassSnapshot"),
        (LINKS[0], "link", "LinkSnapshot"),
    ],
)
def test_each_address_opens_its_own_screen(fragment, screen, kind):
    site = Tab(fragment=fragment).site
    assert (site["screen"], site["content"]["kind"]) == (screen, kind)


def test_an_action_can_lead_to_another_place():
    tab = Tab(fragment="#class")
    assert tab.do("Press", keys="3").site["screen"] == "calculator"
    assert tab.do("Practise").site["screen"] == "game"
    tab.send("ExplainTheBug")
    tab.step()
    assert tab.site["screen"] == "bug"


def test_at_rest_the_bridge_sends_nothing_and_asks_for_no_more_steps():
    tab = Tab().burn("0")
    quiet = {"changes": None, "stored": {}, "downloads": [], "remark": "", "delay": None}
    assert tab.step() == quiet | {"received": 2, "serial": None}


def test_an_update_has_only_what_has_changed():
    tab = Tab()
    tab.send("Burn", text="0")
    update = tab.step()
    assert update["changes"][CHANGED] and "facts" not in update["changes"]
    assert update["delay"] == 0  # The next step saves what this one has shown.
    assert tab.step()["delay"] == TICK_SECONDS


def test_a_proposed_rate_is_previewed_at_every_turn_and_never_typed():
    tab = Tab().do("ProposeRate", text="170")
    for _ in range(3):
        preview = tab.game["instruments"]["preview"]
        assert tab.paper.endswith("K=:")
        assert figures(tab.burn("170").now) == figures(preview["readings"])


def test_only_the_end_of_a_long_paper_is_sent():
    tab = Tab().do("Stop").do("Type", text="F I=1,500;T %3,I,!\r")
    lines = tab.game["paper"]["lines"]
    assert (len(lines), lines[-2].split()[-1]) == (RECENT_LINES, "500")


def test_only_the_tape_near_the_reader_is_sent():
    reading = punch({0o200: "6016 2210 5201 5200"})  # It reads a frame, and counts for a while.
    tab = Tab(fragment="#pdp8").do("LoadTape", name="a.bin", file=("a.bin", reading))
    tab.do("ThreadFastReader", name="long.pt", file=("long.pt", bytes(range(256)) * 4))
    tab.send("RunOrPause")
    tab.step_until(lambda: tab.app.panel.snapshot().tape.position > FRAMES_EACH_SIDE)
    whole, sent = tab.app.panel.snapshot().tape, tab.content["tape"]
    near = whole.frames[whole.position - FRAMES_EACH_SIDE : whole.position + FRAMES_EACH_SIDE]
    assert (sent["frames"], sent["position"]) == (list(near), FRAMES_EACH_SIDE)


def test_a_saved_program_is_a_download_that_can_be_opened():
    tab = Tab().do("Stop").do("Type", text="E A\r1.1 T 6*7\r").do("Save", name="mine.fc")
    saved = tab.downloads["mine.fc"]
    assert "42.0000" in Tab().do("OpenProgram", name="mine.fc", file=("mine.fc", saved)).paper


def test_the_calculators_display_is_spoken_and_its_signs_are_no_digits():
    tab = Tab(fragment="#calculator")
    assert tab.site["leds"]["spoken"] == "Fuel 99, speed 20, height 300."
    leds = tab.do("DoSums").do("Press", keys="6x7=").site["leds"]
    assert [each["sign"] for each in leds["positions"] if each["sign"] is not None] == ["x", "="]
    assert leds["spoken"].replace(" ", "") == "6x7=42"


@pytest.mark.parametrize("jumps", [True, False])
@pytest.mark.parametrize(
    ("place", "turn"),
    [("game", {"kind": "Burn", "text": "0"}), ("calculator", {"kind": "Press", "keys": "0"})],
)
def test_with_reduced_motion_a_lander_is_never_between_two_turns(place, turn, jumps):
    tab = Tab(fragment=f"#{place}").do("ReduceMotion", jumps=jumps)
    heights = {tab.content["descent"]["height"]}
    tab.send(**turn)
    for _ in range(30):
        tab.step()
        heights.add(tab.content["descent"]["height"])
    assert (len(heights) == 2) == jumps


def test_the_first_frame_already_asks_for_a_rate():
    tab = Tab(waits=False)
    tab.step(0)
    assert tab.game["asks_for_rate"]
