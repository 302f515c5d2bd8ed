"""The actions that the charts of the fault take."""

from dataclasses import dataclass

from lander.controllers.actions import Action


class ChartAction(Action):
    """An action for the comparison or the sweep."""


class ShowComparison(ChartAction):
    """Show the landing of one schedule, with the fault and without it."""


class ShowSweep(ChartAction):
    """Show the speed of impact over a range of one turn's rate."""


@dataclass(frozen=True)
class EditSchedule(ChartAction):
    """Replace the text of the schedule."""

    text: str


@dataclass(frozen=True)
class PasteSchedule(ChartAction):
    """Take a whole schedule from several lines: a column, a table, or the game's paper."""

    text: str


@dataclass(frozen=True)
class NudgeTunedRate(ChartAction):
    """Move the rate that has the most decimals by so many steps."""

    steps: int


@dataclass(frozen=True)
class ChangeNudge(ChartAction):
    """Make the step of a nudge so many powers of ten larger."""

    powers: int


@dataclass(frozen=True)
class ZoomOut(ChartAction):
    """Zoom out so many times, or in if the number is negative."""

    times: int


class NextExample(ChartAction):
    """Show the next of our example schedules."""


class ShowMyFlight(ChartAction):
    """Show the flight that the player has just flown in the game."""


class ToggleAllModels(ChartAction):
    """Show every model, or only the fault and the fix."""
