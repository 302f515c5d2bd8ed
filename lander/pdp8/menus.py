"""The parts of the front panel's menu that are the same for every program."""

from functools import cache

from lander.controllers.actions import Save
from lander.controllers.menus import Menu, MenuGroup, MenuItem
from lander.controllers.stepping import STEPPING_MENU
from lander.pdp8 import actions, tapes

TAPES = MenuGroup(
    "Paper tape",
    (
        MenuItem("Load a BIN or RIM tape...", actions.LoadTape()),
        MenuItem("Save all that is in core as a BIN tape...", Save("mine.bin")),
        MenuItem("Put a tape in the high-speed reader...", actions.ThreadFastReader()),
        MenuItem("Put a tape in the Teletype's reader...", actions.ThreadSlowReader()),
        MenuItem("Save the punched tape...", actions.SavePunchedTape("punched.pt")),
    ),
)


@cache
def panel_menu(has_game: bool, has_files: bool) -> Menu:
    samples = (
        MenuItem(sample.title, actions.RunSample(sample.title), remark=f"{len(sample.words)} words")
        for sample in tapes.samples()
    )
    items = [
        MenuItem("Lesson 1: toggle in a program of your own", actions.StartLesson()),
        MenuItem("Lesson 2: from empty core to the Moon", actions.StartFromEmptyCore()),
        MenuItem("Run one of our small programs...", choices=tuple(samples)),
        MenuItem("Hurry the machine and its tape, or stop hurrying", actions.ToggleHurry()),
    ]
    if has_game:
        items.append(MenuItem("Show the game running on this PDP-8", actions.ShowGame()))
    groups = (MenuGroup("Programs", tuple(items)), STEPPING_MENU)
    return (*groups, TAPES) if has_files else groups
