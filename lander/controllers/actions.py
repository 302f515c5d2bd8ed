"""The actions that more than one controller takes. An action is plain data: a request, no more."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Action:
    """Something that a person asks of a controller."""


@dataclass(frozen=True)
class FileAction(Action):
    """An action on a file. A view asks for the name, unless this is one of a menu's choices."""

    name: str = ""


class Save(FileAction):
    """Save what is on show: the FOCAL program, the words in the PDP-8, or the chart."""


@dataclass(frozen=True)
class Type(Action):
    """Type these characters on the machine's Teletype."""

    text: str


class Stop(Action):
    """Stop the running program, or the autopilot."""


class FlightAction(Action):
    """An action that both games take."""


class AskForHint(FlightAction):
    """Give a hint. After a landing, first go back to the last chance of a better one."""


class ToggleAutopilot(FlightAction):
    """Start the autopilot, or stop it."""


class TakeBack(FlightAction):
    """Take back a turn, or bring back the flight that a new one has just replaced."""


@dataclass(frozen=True)
class GoBackTo(FlightAction):
    """Go back to just before this turn, counted from 0."""

    turn: int


class NewGame(FlightAction):
    """Start a new flight."""


class OpenFlight(FileAction, FlightAction):
    """Go on with a flight that was kept in a file."""
