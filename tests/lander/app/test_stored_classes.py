"""A new field never makes an old file unreadable, and impossible values are refused."""

import dataclasses
import json
from typing import get_args, get_type_hints

import pytest

from lander.app.migrations import Bookmark
from lander.app.screens import Screen
from lander.calculator.entry import CalculatorEntry
from lander.lunar.game.entry import LunarEntry
from lander.lunar.game.saved import SavedGame
from lander.lunar.game.settings import Settings
from lander.lunar.league.class_controller import Forgetting
from lander.storage.json_values import from_file
from lander.storage.kept import Order
from tests.lander.player import Player

# A class has had these fields since it was first stored. Only a new class may add to this table.
WITHOUT_DEFAULTS = {
    "Comment": "above text",
    "Craft": "time altitude velocity mass",
    "Finger": "key down",
    "FlightLink": "rates",
    "Listing": "name lines",
    "Marker": "name turns given help",
    "Position": "height velocity fuel",
    "SavedBoard": """chip display powered two_players paused never_rests pauses_at_key closed
        finger keys into_frame lines_scanned driven_until""",
    "SavedCalculator": "board rom_checksum entry in_flight",
    "SavedChip": "registers ram",
    "SavedComputer": "core",
    "SavedDisplay": "brightness driven",
    "SavedMachine": "core",
    "SetByHand": "turn variables row",
}


def fields_without_defaults(kind):
    if dataclasses.is_dataclass(kind):
        return {f.name for f in dataclasses.fields(kind) if f.default is dataclasses.MISSING}
    return set(kind._fields) - set(kind._field_defaults)


def stored_classes():
    app = Player().app
    parts = [get_type_hints(app.controller_of(screen).saved)["return"] for screen in Screen]
    waiting = [*parts, Settings, LunarEntry, CalculatorEntry, Forgetting, Order, Bookmark]
    found = set()
    while waiting:
        waiting += get_args(kind := waiting.pop())
        if kind not in found and (dataclasses.is_dataclass(kind) or hasattr(kind, "_fields")):
            found.add(kind)
            waiting += get_type_hints(kind).values()
    return found


def test_every_field_that_came_after_its_class_has_a_default():
    classes = stored_classes()
    assert {"SavedDevice", "Variation", "Printed"} <= {kind.__name__ for kind in classes}
    lacking = {
        f"{kind.__name__}.{name}"
        for kind in classes
        for name in fields_without_defaults(kind)
        if name not in WITHOUT_DEFAULTS.get(kind.__name__, "").split()
    }
    assert not lacking


UNSAVED = "programs/unsaved-1.fc"


def set_by_hand(name):
    return {"set_by_hand": [{"turn": 0, "variables": {name: "1 4194304"}, "row": "K=:"}]}


def program(lines):
    return {"began": {"program": {"name": "mine.fc", "lines": lines}}}


@pytest.mark.parametrize(
    ("kind", "possible", "impossible"),
    [
        (LunarEntry, {"given": 1}, {"given": -1}),
        (LunarEntry, {"flown_at": 1}, {"flown_at": -1e6}),
        (LunarEntry, {"turns": ["500", "0"]} | program({}), {"turns": ["500", "0"]}),
        (LunarEntry, program({"101": "Q"}), program({"200": "Q"})),
        (LunarEntry, program({"3199": "Q"}), program({"3201": "Q"})),
        (LunarEntry, program({"101": 'T "\a'}), program({"101": "Q\rE A"})),
        (LunarEntry, program({"101": "C" * 500}), program({"101": "C" * 501})),
        (LunarEntry, *({"began": {"rival": {"rates": [rate]}}} for rate in "87")),
        *(
            (LunarEntry, set_by_hand("H@3"), set_by_hand(name))
            for name in ("H", "h@", "H@4096", "H@-1")
        ),
        (CalculatorEntry, {"turns": ["9"]}, {"turns": ["10"]}),
        (Settings, *({"rules": {"variation": {"fuel": lbs}}} for lbs in ("100", "99"))),
        (Settings, *({"rules": {"variation": {"fuel": "100." + "1" * n}}} for n in (4, 600))),
        (SavedGame, *({"flight": {"unsaved_program": name}} for name in (UNSAVED, "lunar.fc"))),
        (Settings, {"help": "none"}, {"help": "autopilot"}),
    ],
)
def test_a_value_that_is_not_possible_is_damage(kind, possible, impossible):
    version = {"v": 1 if kind is CalculatorEntry else 2}
    assert from_file(kind, json.dumps(version | possible).encode())
    assert from_file(kind, json.dumps(version | impossible).encode()) is None
