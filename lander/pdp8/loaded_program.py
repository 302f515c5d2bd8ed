"""All that belongs to the program on the panel. Loading another replaces it whole."""

from emulators.pdp8.computer import Pdp8
from emulators.pdp8.front_panel import FrontPanel
from emulators.pdp8.tape_format import punch_bin
from lander.controllers.printer import Printer
from lander.controllers.stepping import Speed
from lander.host.hosting import AnyHost
from lander.pdp8.notices import Notices
from lander.pdp8.tapes import CoreImage
from lander.storage.kept import Autosave, KeptFileKind
from lander.storage.store import FileStore, kept_by

TOGGLED_FILES = KeptFileKind("programs/toggled-", ".bin")


class LoadedProgram:
    """A PDP-8 on a host, the way in which it is being watched, and the words toggled into it."""

    def __init__(
        self, host: AnyHost, printer: Printer, image: CoreImage, store: FileStore | None
    ) -> None:
        self.host, self.printer, self.image = host, printer, image
        self.speed, self.hurried = Speed.TRUE, False
        self.in_lesson = self.lesson_done = False
        self.notices = Notices("A key that is typed by itself arrives at once.")
        self._panel = FrontPanel(self.computer)
        self._words = dict(image.words)
        self.autosave = Autosave(kept_by(store), TOGGLED_FILES)

    @property
    def computer(self) -> Pdp8:
        assert isinstance(self.host.machine, Pdp8)
        return self.host.machine

    @property
    def panel(self) -> FrontPanel:
        if self._panel.computer is not self.computer:  # The game has gone back a turn.
            self._panel = FrontPanel(self.computer)
        return self._panel

    def as_tape(self) -> bytes | None:
        """Return a BIN tape of the program as it was loaded, with each word that was toggled in."""
        return punch_bin(self._words) if self._words else None

    def note_deposit(self, address: int, word: int) -> None:
        self._words[address] = word
        self.autosave.update(self.as_tape())
        if self.lesson_done:
            self.in_lesson = self.lesson_done = False
