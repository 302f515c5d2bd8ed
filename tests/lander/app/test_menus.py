"""The menus offer all that can be done, and nothing that cannot."""

import pytest

from lander.app.pages import Page
from lander.controllers.actions import Action, FileAction
from tests.lander.app.test_any_order import kinds_of
from tests.lander.player import Player, items_in

WORKED_DIRECTLY = {
    *("Type", "NudgeRate", "Press", "Clear", "TogglePlayers", "GoTo", "NextPlace", "Demonstrate"),
    *(
        "EditSchedule",
        "PasteSchedule",
        "PressSwitch",
        "FlipBit",
        "FlipFieldBit",
        "SetSwitches",
        "ToggleBreakpoint",
    ),
    *("OpenLink", "ReplayLink", "FlyAgainst", "Resume", "ProposeRate", "Burn", "FlyAgain"),
    "FlyRatesOf",
}
NEED_THE_OWNERS_FILES_OR_GAME = {
    *("Save", "SavePaper", "OpenProgram", "OpenExample", "OpenFlight", "FetchOriginals", "Stop"),
    *("LoadTape", "ThreadFastReader", "ThreadSlowReader", "SavePunchedTape", "ShowGame"),
}


def offered_by(player):
    player.fly("0")
    menus = [player.app.snapshot().menu]
    menus += [player.app.controller_of(page).snapshot().menu for page in Page]
    return {type(item.action).__name__ for menu in menus for item in items_in(menu) if item.action}


def test_every_action_is_in_a_menu_unless_it_is_worked_directly():
    earlier = Player()
    earlier.fly("0")
    offered = offered_by(Player(store=earlier.store, fetch=lambda: iter(())))
    assert {kind.__name__ for kind in kinds_of(Action)} - offered == WORKED_DIRECTLY


def test_an_exhibit_offers_nothing_that_needs_its_owner():
    missing = {kind.__name__ for kind in kinds_of(Action)} - offered_by(Player(idle=90))
    assert missing == WORKED_DIRECTLY | NEED_THE_OWNERS_FILES_OR_GAME


def test_with_no_way_to_download_none_is_offered():
    assert "FetchOriginals" not in offered_by(Player())


@pytest.mark.parametrize("page", Page)
def test_a_page_takes_each_file_action_of_its_own_menu(page):
    controller = Player().app.controller_of(page)
    actions = [item.action for item in items_in(controller.snapshot().menu)]
    assert all(controller.accepts(each) for each in actions if isinstance(each, FileAction))
