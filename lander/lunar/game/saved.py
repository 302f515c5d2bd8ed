"""The game's part of the saved state: the machine on show, and all that is seen around it."""

from typing import NamedTuple

from lander.controllers.logbook import Help
from lander.controllers.printer import Printed
from lander.focal.autosave import PROGRAMS
from lander.focal.hosting import SavedHost
from lander.focal.listing import Listing
from lander.focal.saved import SavedFocal
from lander.lunar.flight.terms import LEVELS
from lander.lunar.game.entry import LunarEntry
from lander.lunar.game.log import Progress
from lander.lunar.listing.rules import Rules
from lander.storage.checking import require
from lander.storage.json_values import Upgrades


class FlightOnShow(NamedTuple):
    """The flight that the machine is flying, and where its program came from."""

    entry: LunarEntry = LunarEntry()
    name: str = ""
    level: Help = Help.PREVIEW
    progress: Progress = Progress()
    loaded: Listing | None = None
    """The listing as it was before the player changed it, unless that is Storer's or ours."""
    rules: Rules = Rules()
    unsaved_program: str = ""
    """The name of the kept file that has the changed program."""
    is_being_edited: bool = False

    def check(self) -> None:
        require(self.level in LEVELS, self.progress.checkpoints >= 0)
        require(not self.unsaved_program or PROGRAMS.has(self.unsaved_program))


class SavedGame(NamedTuple):
    """The game as it was when its machine last waited, with any keys that it has yet to read."""

    flight: FlightOnShow = FlightOnShow()
    machine: SavedFocal | None = None
    """Earlier releases saved no machine. With none, the flight is flown again from its rates."""
    host: SavedHost = SavedHost()
    paper: Printed = Printed(("",), 0)
    waiting_rates: tuple[str, ...] = ()
    throttle: str | None = None
    hint: str = ""
    autopilot: bool = False
    is_replaying: bool = False

    @staticmethod
    def upgrades() -> Upgrades:
        """Empty a file of version 1. `app/migrations.py` upgrades it, as that needs the logbook."""
        return (lambda old: {},)
