"""The actions of the story and of the charts."""

from dataclasses import dataclass

from lander.controllers.actions import Action
from lander.controllers.menus import MenuItem


class StoryAction(Action):
    """An action for the story of the bug."""


@dataclass(frozen=True)
class MoveInStory(StoryAction):
    """Go so many chapters forward, or back if the number is negative."""

    chapters: int


class ToggleMathematics(StoryAction):
    """Show where the missing 2 comes from, or go back to the story."""


class FlyChapter(StoryAction):
    """Fly this chapter's flight on the real game."""


class ComparisonAction(Action):
    """An action for the comparison or the sweep."""


class ShowComparison(ComparisonAction):
    """Show the landing of one schedule, with the bug and without it."""


class ShowSweep(ComparisonAction):
    """Show the speed of impact over a range of one turn's rate."""


@dataclass(frozen=True)
class EditSchedule(ComparisonAction):
    """Replace the text of the schedule."""

    text: str


@dataclass(frozen=True)
class PasteSchedule(ComparisonAction):
    """Take a whole schedule from several lines: a column, a table, or the game's paper."""

    text: str


@dataclass(frozen=True)
class NudgeSweptRate(ComparisonAction):
    """Move the rate that has the most decimals by so many steps."""

    steps: int


@dataclass(frozen=True)
class ChangeNudge(ComparisonAction):
    """Make the step of a nudge so many powers of ten larger."""

    powers: int


@dataclass(frozen=True)
class ZoomOut(ComparisonAction):
    """Zoom out so many times, or in if the number is negative."""

    times: int


class NextExample(ComparisonAction):
    """Show the next of our example schedules."""


class ShowMyFlight(ComparisonAction):
    """Show the flight that the player has just flown in the game."""


class ToggleAllModels(ComparisonAction):
    """Show every model, or only the bug and the fix."""


THE_TWO_CHARTS = (
    MenuItem("Compare one flight with the bug and with the fix", ShowComparison()),
    MenuItem("Sweep a rate, to see every landing near it", ShowSweep()),
)
