"""The menus offer all that can be done, and nothing that cannot."""

import pytest

from emulators.pdp8.front_panel import Switch
from lander.app.screens import GoTo, Place, Screen
from lander.calculator.actions import Press
from lander.controllers.actions import FileAction, NewGame, Type
from lander.pdp8.actions import PressSwitch, SetSwitches
from lander.web.bridge import kinds_of_action
from tests.lander.player import Player, items_in

EVERY_KIND = {
    kind.__name__
    for kind in kinds_of_action()
    if not kind.__module__.startswith(("lander.tui", "tests"))
}
WORKED_DIRECTLY = {
    *("Type", "NudgeRate", "Press", "Clear", "TogglePlayers", "GoTo", "NextPlace", "Fly"),
    *(
        "EditSchedule",
        "PasteSchedule",
        "PressSwitch",
        "FlipBit",
        "FlipFieldBit",
        "SetSwitches",
        "ToggleBreakpoint",
    ),
    *("OpenLink", "ProposeRate", "Burn", "FlyAgain"),
    *("Visit", "ReduceMotion", "ToggleSound", "ShowLink", "RankLinks", "SaveRanking"),
    *("OpenChallenge", "ChooseNames", "ShowUnits", "ForgetNames"),
    *("StartAt", "DoNextStep", "ReturnToMine", "LeaveChallenge"),
}
NEED_THE_OWNERS_FILES_OR_GAME = {
    *("Save", "SavePaper", "OpenProgram", "FetchOriginals", "Stop"),
    *("LoadTape", "ThreadFastReader", "ThreadSlowReader", "SavePunchedTape", "ShowGame"),
    *("OpenUnsaved", "OpenMachine"),
}


def offered_by(player):
    """Leave one of each kind of work for the logbook, and name all that can then be chosen."""
    player.do(Type("\x031.45 C MINE\r"), NewGame(), Press("0"))
    player.do(PressSwitch(Switch.STOP), SetSwitches(0o7402), PressSwitch(Switch.DEP))
    player.do(GoTo(Place.GAME), Type("0\r"))
    menus = [player.app.snapshot().menu, player.app.controller_of(Screen.LOGBOOK).snapshot().groups]
    menus += [player.app.controller_of(screen).snapshot().menu for screen in Screen]
    return {type(item.action).__name__ for menu in menus for item in items_in(menu) if item.action}


def test_every_action_is_in_a_menu_unless_it_has_a_control_of_its_own():
    offered = offered_by(Player(fetch=lambda: iter(())))
    assert EVERY_KIND - offered == WORKED_DIRECTLY


def test_an_exhibit_offers_no_action_that_needs_the_owners_files_or_game():
    missing = EVERY_KIND - offered_by(Player(idle=90))
    assert missing == WORKED_DIRECTLY | NEED_THE_OWNERS_FILES_OR_GAME


def test_with_no_way_to_download_none_is_offered():
    assert "FetchOriginals" not in offered_by(Player())


@pytest.mark.parametrize("screen", Screen)
def test_a_screen_takes_each_file_action_of_its_own_menu(screen):
    controller = Player().app.controller_of(screen)
    actions = [item.action for item in items_in(controller.snapshot().menu)]
    assert all(controller.accepts(each) for each in actions if isinstance(each, FileAction))
