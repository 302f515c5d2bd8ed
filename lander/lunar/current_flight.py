"""All that belongs to one flight of the 1969 game. A new flight replaces it whole."""

from lander.controllers.glide import Glide
from lander.controllers.jobs import Steps
from lander.host.pacing import Clock
from lander.host.terminal import Terminal
from lander.lunar.assistant import Assistant
from lander.lunar.pilot.braking_forecast import distance
from lander.lunar.program.game import LunarGame, unfinished_flight
from lander.lunar.program.log import FlightLog
from lander.lunar.status import FlightStatus
from lander.lunar.teaching.practice import Start


class CurrentFlight:
    """The log and status of a flight, the assistant that helps with it, and how it was begun."""

    def __init__(self, game: LunarGame, terminal: Terminal, clock: Clock) -> None:
        self._game, self._clock, self.setup = game, clock, game.setup
        self.status = FlightStatus(game.log, game.setup.engine.arithmetic, None, clock)
        self.assistant = Assistant(game, terminal, lambda: self.status, clock)
        self.glide = Glide(clock)
        self.practice: Start | None = None
        self.turns_given = 0
        """How many of the first turns were flown for the player, by a practice or the story."""
        self.from_story = False

    @property
    def log(self) -> FlightLog:
        return self.status.log

    def follow(self) -> None:
        """Take up the game's latest log of this flight."""
        log, self.setup = self._game.log, self._game.setup
        if log.asking and log.answer is not None:
            return  # The turn is being flown, and the old status holds until it has been.
        arithmetic = self.setup.engine.arithmetic
        self.status = FlightStatus(log, arithmetic, self.status.last_flown, self._clock)

    @property
    def under_way(self) -> bool:
        return self.log.asking or (not self.log.checkpoints and not self._game.host.idle)

    @property
    def turns(self) -> tuple[str, ...]:
        log = self.log
        # A flight that was stopped at a question can go back to that very question.
        answers = [f"you burnt {rate}" for rate in log.rates]
        if not log.asking:
            answers.append("you stopped the program")
        return tuple(
            f"{at.time:3.0f} s: {distance(at.altitude)} up at {at.mph:.0f} MPH, and {answer}"
            for (at, *_), answer in zip(log.checkpoints, answers, strict=False)
        )

    def last_chance(self) -> Steps[int | None]:
        if not self.log.landing:
            return None
        yield from self.status.wait()
        return self.status.debrief.last_chance if self.status.debrief else None

    def as_file(self) -> bytes | None:
        if len(self.log.checkpoints) - 1 <= self.turns_given:
            return None
        return unfinished_flight(self.setup, self.log)
