"""All that belongs to one flight of the 1969 game. A new flight replaces it whole."""

from collections import deque
from contextlib import suppress

from lander import LanderError, one_line
from lander.controllers.descent import Glide
from lander.controllers.game import GameFlight
from lander.controllers.logbook import Help
from lander.host.terminal import Terminal
from lander.jobs import Clock, Steps
from lander.lunar.flight.flight import league_order
from lander.lunar.flight.paths import FlightPath
from lander.lunar.formats import schedule
from lander.lunar.formats.links import FlightLink, parse_link
from lander.lunar.game.assistant import Assistant
from lander.lunar.game.entry import LunarEntry
from lander.lunar.game.log import FlightLog
from lander.lunar.game.running import LunarGame, log_of
from lander.lunar.game.status import FlightStatus
from lander.lunar.listing.tuning import Tuning
from lander.lunar.reference.craft import Craft, Verdict


class Rival:
    """Somebody else's flight, as far as its link goes, which is shown beside the player's."""

    def __init__(self, link: FlightLink) -> None:
        self.name, self.flight = one_line(link.name) or "Your rival", link.flown()
        self._path, self._had_autopilot = FlightPath(self.flight), link.help is Help.AUTOPILOT

    def altitude_at(self, time: float) -> float | None:
        """Return the rival's altitude, or None if its flight has stopped in the air by then."""
        if time <= self.flight.craft.time:
            return max(self._path.at(time).altitude, 0)
        return 0 if self.flight.landed else None

    def about(self, landing: Craft, had_autopilot: bool) -> str:
        """Say which of the two landings would stand higher in a league."""
        theirs = self.flight
        if not theirs.landed:
            return f"{self.name} never landed: that flight stops at {theirs.craft.time:.0f} s."
        result = f"{self.name} landed at {theirs.impact}"
        if theirs.craft.verdict is Verdict.PERFECT:
            result += f", with {theirs.fuel_left} left"
        if had_autopilot != self._had_autopilot:
            if had_autopilot:
                return f"{result}, and wins, as the autopilot flew for you."
            return f"You win! {result}, but on the autopilot."
        if league_order(landing) == league_order(theirs.craft):
            return f"A dead heat: {result} too."
        wins = league_order(landing) < league_order(theirs.craft)
        return f"You win! {result}." if wins else f"{result}, and wins."


class CurrentFlight(GameFlight[LunarEntry]):
    """How a flight began, its log and status, and the assistant that helps with it."""

    assistant: Assistant

    def __init__(self, game: LunarGame, terminal: Terminal, clock: Clock) -> None:
        self._game, self._clock, self.logged = game, clock, game.logged
        self.began = game.logged.entry.began
        self.most_help = self.began.challenge.help if self.began.challenge else Help.AUTOPILOT
        self.rival = Rival(self.began.rival) if self.began.rival else None
        self.status = FlightStatus(game.log, self.began.arithmetic, None, clock)
        self.assistant = Assistant(game, terminal, lambda: self.status, clock)
        self.glide = Glide(clock)
        self.waiting_rates: deque[str] = deque()
        """Rates that came faster than the game could ask for them."""
        self.rate_under_way = ""
        """The last of those to be typed, until its turn has been flown."""

    @property
    def log(self) -> FlightLog:
        return self.status.log

    def follow(self) -> None:
        """Update the status from the game's latest log of this flight."""
        earlier, self.rate_under_way = self.status.latest_flight, ""
        self.status = FlightStatus(self._game.log, self.began.arithmetic, earlier, self._clock)

    @property
    def is_borrowed(self) -> bool:
        """Whether this is a link's flight or the story's, which the player has not taken over."""
        entry, rates = self.logged.entry, tuple(map(str, self.began.rates))
        is_shown = bool(entry.turns) or self.assistant.is_replaying
        follows_them = rates[: len(entry.turns)] == entry.turns
        return is_shown and follows_them and not entry.is_players and not self.began.practice

    @property
    def under_way(self) -> bool:
        return self.log.asking or (not self.log.checkpoints and not self._game.host.idle)

    @property
    def turn_labels(self) -> tuple[str, ...]:
        return self.status.turn_labels

    def link(self, name: str) -> FlightLink:
        """Return this flight's link, if flying that gives the very bits that the program has."""
        log, tuning = self.log, self.log.tuning or Tuning()
        if not log.rates:
            raise LanderError("Fly a turn first, and then there is a flight to share")
        if len(log.rates) > schedule.MAX_TURNS:
            raise LanderError(f"A link can hold at most {schedule.MAX_TURNS} turns")
        help = Help.AUTOPILOT if self.logged.entry.given else self.logged.entry.help
        with suppress(LanderError):
            text = FlightLink(tuple(log.rates), tuning, self.began.arithmetic, name, help).as_text()
            if log_of(link := parse_link(text)).results == log.results:
                return link
        raise LanderError("This flight has no link, as the usual game would not fly it alike")

    def last_chance(self) -> Steps[int | None]:
        if not self.log.landing:
            return None
        yield from self.status.wait()
        return self.status.debrief.last_chance if self.status.debrief else None
