"""The pages of the product, each with its own controller, and the four places that hold them."""

from dataclasses import dataclass
from enum import StrEnum

from lander.controllers.actions import Action


class Place(StrEnum):
    """One of the four tabs. Its value is its title."""

    GAME = "The game"
    BUG = "The bug"
    CALCULATOR = "The calculator"
    PDP8 = "The PDP-8"

    @property
    def first_page(self) -> "Page":
        return next(page for page in Page if page.place is self)


class Page(StrEnum):
    """What is on show. The bug's place has two pages, and each other place has one."""

    GAME = "game"
    STORY = "story"
    CHARTS = "charts"
    CALCULATOR = "calculator"
    PANEL = "panel"

    @property
    def place(self) -> Place:
        return _PLACES[self]


_PLACES = {
    Page.GAME: Place.GAME,
    Page.STORY: Place.BUG,
    Page.CHARTS: Place.BUG,
    Page.CALCULATOR: Place.CALCULATOR,
    Page.PANEL: Place.PDP8,
}


@dataclass(frozen=True)
class GoTo(Action):
    """Show one of the four places."""

    place: Place


@dataclass(frozen=True)
class NextPlace(Action):
    """Show the place that is so many further along, or back if the number is negative."""

    steps: int
