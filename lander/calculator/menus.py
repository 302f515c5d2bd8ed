"""The calculator's own groups of the menu."""

from lander.calculator import actions
from lander.calculator.reference.rules import Position
from lander.calculator.settings import LEVELS
from lander.calculator.starts import STARTS
from lander.controllers.ladder import ladder_item
from lander.controllers.logbook import Help
from lander.controllers.menus import MenuGroup, MenuItem

THE_CALCULATOR = MenuGroup(
    "The calculator",
    (
        MenuItem("Do sums", actions.DoSums()),
        MenuItem("Watch robve's take-off method", actions.ShowTakeOff()),
        MenuItem("Look inside the chip, or close it up", actions.ToggleInside()),
        MenuItem("Switch it on or off", actions.TogglePower()),
    ),
)


def learning_group(level: Help, chosen_start: Position | None) -> MenuGroup:
    """Offer the levels of help, and the starts. `chosen_start` is None on a changed firmware."""
    items = [ladder_item(LEVELS, level, actions.SetCalculatorHelp)]
    if chosen_start:
        starts = tuple(
            MenuItem(words, actions.ChooseStart(start), is_on=start == chosen_start)
            for start, words in STARTS.items()
        )
        items.append(MenuItem("Choose where to start...", choices=starts))
    return MenuGroup("Learn to land", tuple(items))
