"""One machine behind the panel, with all that belongs to it. Loading another replaces it whole."""

from enum import Enum

from emulators.pdp8.computer import Pdp8
from emulators.pdp8.front_panel import FrontPanel
from lander.controllers.printer import Printer
from lander.controllers.stepping import Speed
from lander.host.hosting import AnyHost
from lander.pdp8.notices import Notices
from lander.storage.kept import Autosave, KeptFileKind, KeptFiles

MACHINES = KeptFileKind("programs/machine-", ".json")
TOGGLED_FILES = KeptFileKind("programs/toggled-", ".bin")
"""Earlier releases kept only the words that were toggled in."""


class Lesson(Enum):
    """The lesson that a machine is being used for."""

    THREE_WORDS = "three words"
    THREE_WORDS_DONE = "three words, done"
    COLD_START = "cold start"


class LoadedProgram:
    """A PDP-8 on a host, the way in which it is being watched, and the file that keeps it."""

    def __init__(self, host: AnyHost, printer: Printer, title: str, kept: KeptFiles) -> None:
        self.host, self.printer, self.title, self.remark = host, printer, title, ""
        self.speed, self.hurried = Speed.TRUE, False
        self.lesson: Lesson | None = None
        self.is_players = False
        """Whether the player has put anything in it, by a tape or by the switches."""
        self.resumes_on_typing = False
        """Whether typing starts it again. That is so if it stopped only because it was reloaded."""
        self.notices = Notices("If it never waits, type them one at a time.")
        self._panel = FrontPanel(self.computer)
        self.autosave = Autosave(kept, MACHINES)

    @property
    def is_unstarted(self) -> bool:
        return self.is_players and not self.computer.processor.cycles

    @property
    def computer(self) -> Pdp8:
        assert isinstance(self.host.machine, Pdp8)
        return self.host.machine

    @property
    def panel(self) -> FrontPanel:
        # Going back a turn in the game puts another computer on the host.
        if self._panel.computer is not self.computer:
            self._panel = FrontPanel(self.computer)
        return self._panel
