"""Where the player has got to, for a view that can be closed at any moment and opened again."""

from typing import NamedTuple

from lander.lunar.game.practice import Start


class Bookmark(NamedTuple):
    """The flight on show, finished or not, and the program if the player has changed it."""

    link: str = ""
    program: str = ""
    turns_given: int = 0
    practice: Start | None = None
    had_help: bool = False
    rival: str = ""
    """The link of a flight that the player is flying against."""
