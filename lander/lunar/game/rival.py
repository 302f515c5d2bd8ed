"""Somebody else's flight, which is shown beside the player's."""

from lander import one_line
from lander.controllers.logbook import Help
from lander.lunar.flight.paths import FlightPath
from lander.lunar.flight.terms import score_of
from lander.lunar.formats.links import FlightLink
from lander.lunar.game.entry import LunarEntry
from lander.lunar.reference.craft import Craft, Verdict


class Rival:
    """The flight in a link, as far as its rates go."""

    def __init__(self, link: FlightLink) -> None:
        self.name, self.flight = one_line(link.name) or "Your rival", link.flown()
        self._link, self._path = link, FlightPath(self.flight)

    def altitude_at(self, time: float) -> float | None:
        """Return the rival's altitude, or None if its flight has stopped in the air by then."""
        if time <= self.flight.craft.time:
            return max(self._path.at(time).altitude, 0)
        return 0 if self.flight.landed else None

    def about(self, entry: LunarEntry, landing: Craft) -> str:
        """Say which of the two landings would stand higher in a league."""
        link, end = self._link, self.flight.craft
        if not self.flight.landed:
            return f"{self.name} never landed: that flight stops at {end.time:.0f} s."
        result = f"{self.name} landed at {self.flight.impact}"
        if end.verdict is Verdict.PERFECT:
            result += f", with {self.flight.fuel_left} left"
        yours = score_of(entry.began.rules, entry.help, landing.mph, landing.fuel)
        theirs = score_of(link.rules, link.help, end.mph, end.fuel)
        if yours.among != theirs.among or not entry.keeps_its_rules:
            return f"{result}, but in another game than yours."
        if yours.cost == theirs.cost:
            return f"A dead heat: {result} too."
        helped = {Help.HINTS: "had hints or went back", Help.AUTOPILOT: "had the autopilot"}
        your_help, their_help = helped.get(entry.help), helped.get(link.help or Help.NONE)
        if yours.cost < theirs.cost:
            return f"You win! {result}{'' if their_help == your_help else f', and {their_help}'}."
        return f"{result}, and wins{'' if their_help == your_help else f', as you {your_help}'}."
