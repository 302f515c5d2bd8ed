"""The pages of the product, each with its own controller, and the four places that hold them."""

from dataclasses import dataclass
from enum import StrEnum

from lander.controllers.actions import Action


class Page(StrEnum):
    """What is on show. In a browser, its value is its address, and any other address is a link."""

    GAME = "game"
    STORY = "bug"
    CHARTS = "charts"
    CALCULATOR = "calculator"
    PANEL = "pdp8"
    LOGBOOK = "logbook"
    CLASS = "class"
    LINK = "link"

    @property
    def place(self) -> "Place":
        return next((place for place, pages in _PAGES.items() if self in pages), Place.GAME)


class Place(StrEnum):
    """One of the four tabs. Its value is its title."""

    GAME = "The game"
    BUG = "The bug"
    CALCULATOR = "The calculator"
    PDP8 = "The PDP-8"

    @property
    def first_page(self) -> Page:
        return _PAGES[self][0]


_PAGES = {
    Place.GAME: (Page.GAME,),
    Place.BUG: (Page.STORY, Page.CHARTS),
    Place.CALCULATOR: (Page.CALCULATOR,),
    Place.PDP8: (Page.PANEL,),
}


@dataclass(frozen=True)
class GoTo(Action):
    """Show one of the four places."""

    place: Place


@dataclass(frozen=True)
class NextPlace(Action):
    """Show the place that is so many further along, or back if the number is negative."""

    steps: int


@dataclass(frozen=True)
class Visit(Action):
    """Show what a browser's address calls for, from its # onward: a page, or a link's flight."""

    fragment: str


@dataclass(frozen=True)
class ReduceMotion(Action):
    """Have the landers jump from turn to turn, or glide again."""

    jumps: bool
