"""The actions that the story of the fault takes."""

from dataclasses import dataclass

from lander.controllers.actions import Action


class StoryAction(Action):
    """An action for the story of the fault."""


@dataclass(frozen=True)
class TurnPage(StoryAction):
    """Go so many steps forward, or back if the number is negative."""

    steps: int


class ToggleMathematics(StoryAction):
    """Show where the missing 2 comes from, or go back to the story."""


class TryStep(StoryAction):
    """Fly this step's flight on the real game."""
