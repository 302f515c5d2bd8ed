"""The controls for watching a processor, which are the same for both machines."""

from enum import Enum

from lander.controllers.actions import Action
from lander.controllers.menus import MenuGroup, MenuItem

BLUR_SECONDS = 0.25
"""At true speed a machine changes too fast to read, so it is sampled only this often."""


class Speed(Enum):
    """How fast a processor runs while someone watches it."""

    TRUE = "true speed"
    SLOW = "slow motion"
    CRAWL = "a crawl"

    @property
    def next(self) -> "Speed":
        speeds = list(Speed)
        return speeds[(speeds.index(self) + 1) % len(speeds)]

    def as_share(self, instructions_per_second: float) -> float:
        """Return the share of true speed. Slow motion is 200 instructions a second, a crawl 4."""
        wanted = {Speed.TRUE: instructions_per_second, Speed.SLOW: 200, Speed.CRAWL: 4}[self]
        return wanted / instructions_per_second


class SteppingAction(Action):
    """An action that both processors take."""


class RunOrPause(SteppingAction):
    """Pause the processor, or let it run on."""


class StepOnce(SteppingAction):
    """Pause the processor, and do one instruction."""


class RunToKey(SteppingAction):
    """Run until the program has read a key, and pause there."""


class ChangeSpeed(SteppingAction):
    """Go to the next of the three speeds."""


STEPPING_MENU = MenuGroup(
    "Watch the processor",
    (
        MenuItem("Pause it, or let it run", RunOrPause()),
        MenuItem("Do one instruction", StepOnce()),
        MenuItem("Run until a key is read", RunToKey()),
        MenuItem("Change speed: true, slow motion, a crawl", ChangeSpeed()),
    ),
)
