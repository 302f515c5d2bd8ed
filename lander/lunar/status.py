"""What someone who watched the game could tell: the path, the outlook, and the best landing."""

from itertools import pairwise

from lander.lunar.assistant import Coach
from lander.lunar.captions import INVITATION, commentary
from lander.lunar.flight.flight import Flight
from lander.lunar.flight.paths import FlightPath
from lander.lunar.pilot.braking_forecast import FullThrust, best_verdict, full_thrust
from lander.lunar.program.game import LunarGame
from lander.lunar.reference.craft import START, Craft, Verdict


class Spectator:
    def __init__(self, game: LunarGame, coach: Coach) -> None:
        self._game, self._coach = game, coach
        self._seen: object = None
        self._path: FlightPath | None = None
        self._helped = False
        self.words = INVITATION
        self.outlook: tuple[FullThrust, Verdict] | None = None
        """What full thrust would do, and the best that can still be had."""
        self.last_flight: Flight | None = None
        self.best: Flight | None = None
        """Of those that were flown by hand."""

    def look(self, teaching: bool) -> None:
        """This is called at every tick, and so does its work only when something has changed."""
        game, coach, log, host = self._game, self._coach, self._game.log, self._game.host
        self._helped = coach.autopilot or (self._helped and bool(log.rates))
        machine = (host.machine.state, host.idle, host.error, game.tuning)
        seen = (
            log.craft,
            log.asking,
            machine,
            coach.words,
            coach.thinking,
            coach.debrief,
            teaching,
        )
        if seen == self._seen:
            return
        self._seen, flight = seen, game.flight
        self._path = FlightPath(flight) if flight else None
        self.outlook = None
        if flight and log.asking and teaching:
            self.outlook = (full_thrust(flight.craft), best_verdict(flight.craft))
        self.words = commentary(game, coach, teaching) or self.words
        if flight and flight.over:
            self.last_flight = flight
        if flight and flight.landed and not self._helped:
            self.best = min(self.best or flight, flight, key=lambda each: abs(each.craft.mph))

    def on_the_way(self, time: float) -> tuple[Craft, float]:
        """The craft and its rate at some moment so far: on the model's own path, if known."""
        log, rate = self._game.log, self._path.rate_at(time) if self._path else 0
        now = log.craft or START
        if self._path and time < now.time:
            return self._path.at(time), rate
        for before, after in pairwise([*(point.craft for point in log.checkpoints), now]):
            if before.time <= time < after.time:
                share = (time - before.time) / (after.time - before.time)
                return Craft(*(a + (b - a) * share for a, b in zip(before, after, strict=True))), 0
        return now, rate
