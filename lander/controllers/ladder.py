"""The ladder of both games: each step is flown with less help in view than the one before."""

from collections.abc import Callable, Mapping

from lander.controllers.actions import Action
from lander.controllers.logbook import Help
from lander.controllers.menus import MenuItem
from lander.controllers.messages import Message

Levels = Mapping[Help, str]
"""A game's levels of help, each with words that end a menu item: "Fly with the preview"."""
Choose = Callable[[Help], Action]


def ladder_item(levels: Levels, in_view: Help, choose: Choose) -> MenuItem:
    steps = tuple(
        MenuItem(f"Fly {words}", choose(level), is_on=level is in_view)
        for level, words in levels.items()
    )
    return MenuItem("Choose how much help...", choices=steps)


def next_step(levels: Levels, climbed: Help, choose: Choose) -> Message:
    """Invite the player to land with less help than `climbed`, which must not be the last level."""
    level = max(level for level in levels if level < climbed)
    return (f"Well done! Now can you land {levels[level]}? Press ", choose(level), " to try.")
