"""All that belongs to one flight of the 1969 game. A new flight replaces it whole."""

from collections import deque

from lander import LanderError, units
from lander.controllers.flight import GameFlight
from lander.controllers.glide import Glide
from lander.host.terminal import Terminal
from lander.jobs import Clock, Steps
from lander.lunar.flight.flight import Flight
from lander.lunar.game import kept_flights
from lander.lunar.game.assistant import Assistant
from lander.lunar.game.bookmarks import Bookmark
from lander.lunar.game.log import FlightLog
from lander.lunar.game.practice import Start
from lander.lunar.game.running import LunarGame
from lander.lunar.game.status import FlightStatus
from lander.lunar.listing.listings import is_standard
from lander.storage.autosave import Autosave
from lander.storage.store import FileStore


class CurrentFlight(GameFlight):
    """The log and status of a flight, the assistant that helps with it, and how it was begun."""

    assistant: Assistant

    def __init__(
        self, game: LunarGame, terminal: Terminal, store: FileStore | None, clock: Clock
    ) -> None:
        super().__init__(Autosave(store, kept_flights.FLIGHT_FILES))
        self._game, self._clock, self.setup = game, clock, game.setup
        self.status = FlightStatus(game.log, game.setup.engine.arithmetic, None, clock)
        self.assistant = Assistant(game, terminal, lambda: self.status, clock)
        self.glide = Glide(clock)
        self.practice: Start | None = None
        self.from_story = self.from_link = False
        self.flown_by = ""
        """The name in the link that this flight was opened from."""
        self.waiting_rates: deque[str] = deque()
        """Rates that came faster than the game could ask for them."""

    @property
    def log(self) -> FlightLog:
        return self.status.log

    def follow(self) -> None:
        """Update the status from the game's latest log of this flight."""
        log, self.setup = self._game.log, self._game.setup
        if log.asking and log.answer is not None:
            return  # The turn is being flown, and the old status holds until it has been.
        self._note_turns(len(log.checkpoints) - 1)
        arithmetic = self.setup.engine.arithmetic
        self.status = FlightStatus(log, arithmetic, self.status.latest_flight, self._clock)

    @property
    def turns_flown(self) -> int:
        """The number of turns flown, without any last one that ended in a landing."""
        return max(len(self.log.checkpoints) - 1, 0)

    @property
    def has_ended(self) -> bool:
        return self.log.landing is not None

    @property
    def under_way(self) -> bool:
        return self.log.asking or (not self.log.checkpoints and not self._game.host.idle)

    @property
    def turns(self) -> tuple[str, ...]:
        log = self.log
        answers = [f"you burnt {rate}" for rate in log.rates]
        if not log.asking:  # A flight that was stopped at a question can go back to that question.
            answers.append("you stopped the program")
        crafts = [checkpoint.craft for checkpoint in log.checkpoints]
        return tuple(
            f"{at.time:3.0f} s: {units.distance(at.altitude)} up "
            f"at {units.speed(at.mph, 0)}, and {answer}"
            for at, answer in zip(crafts, answers, strict=False)
        )

    def as_modelled(self) -> Flight:
        """Return this flight on its model, or raise LanderError if no model flies as it does."""
        if not self.log.rates:
            raise LanderError("Fly a turn first, and then there is a flight to share")
        if not self.status.flight:
            raise LanderError("The program has been changed, and a link cannot hold a program")
        return self.status.flight

    def last_chance(self) -> Steps[int | None]:
        if not self.log.landing:
            return None
        yield from self.status.wait()
        return self.status.debrief.last_chance if self.status.debrief else None

    def bookmark(self) -> Bookmark:
        if self.turns_flown or self.has_ended:
            link, _, program = self.as_file().decode().partition("\n")
            had_help = self.assistant.has_hinted or self.assistant.has_typed_rates
            return Bookmark(link, program, self.turns_given, self.practice, had_help)
        if not self.log.program or is_standard(self.log.program):
            return Bookmark()
        return Bookmark(program=self._game.autosave.as_file(self.log.program).decode())

    def as_file(self) -> bytes:
        return kept_flights.as_file(self.log, self.setup.listing, self.setup.engine.arithmetic)
