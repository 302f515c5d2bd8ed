"""All that belongs to one flight on the calculator. A new flight replaces it whole."""

from lander.calculator.assistant import Assistant
from lander.calculator.keys import START_GAME
from lander.calculator.log import FlightLog
from lander.calculator.solver.advice import Debrief, find_debrief
from lander.controllers.flight import GameFlight
from lander.controllers.glide import Glide
from lander.host.terminal import Terminal
from lander.jobs import Clock, Steps
from lander.storage.autosave import Autosave
from lander.storage.store import FileStore, KeptFileKind

FLIGHT_FILES = KeptFileKind("flights", "calculator", ".txt")


class CurrentFlight(GameFlight):
    """The log of a flight, its debrief, and the assistant that helps with it."""

    assistant: Assistant

    def __init__(
        self,
        log: FlightLog,
        keys: Terminal,
        usual_endings: bool,
        store: FileStore | None,
        clock: Clock,
    ) -> None:
        super().__init__(Autosave(store, FLIGHT_FILES))
        self.log = log
        self.debrief: Debrief | None = None
        self.assistant = Assistant(keys, lambda: self.log, usual_endings, clock)
        self.glide = Glide(clock)

    def follow(self, log: FlightLog) -> None:
        """Take the newest log of this flight, and work out the debrief if the flight has ended."""
        if log is not self.log:
            self._note_turns(len(log.burns))
            self.log, self.debrief = log, None
            if log.ending and log.constants:
                self.debrief = find_debrief(log.positions, log.constants)

    @property
    def turns_flown(self) -> int:
        return len(self.log.burns)

    @property
    def has_ended(self) -> bool:
        return self.log.ending is not None

    @property
    def under_way(self) -> bool:
        return bool(self.log.checkpoints) and not self.log.ending

    @property
    def turns(self) -> tuple[str, ...]:
        flown = zip(self.log.positions, self.log.burns, strict=False)
        return tuple(
            f"Turn {turn}: height {at.height} at speed {at.velocity}, and you burnt {burn}"
            for turn, (at, burn) in enumerate(flown, 1)
        )

    def last_chance(self) -> Steps[int | None]:
        yield
        return self.debrief.turn if self.debrief else None

    def as_file(self) -> bytes:
        """Return the keys that fly this flight again, which `lander calc` can read too."""
        return f"{' '.join([*START_GAME, *map(str, self.log.burns)])}\n".encode()
