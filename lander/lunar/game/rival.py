"""Somebody else's flight, which is shown beside the player's and set against it."""

from lander import one_line
from lander.lunar.flight.flight import Flight, league_order
from lander.lunar.flight.paths import FlightPath
from lander.lunar.formats.links import FlightLink
from lander.lunar.reference.craft import Verdict


class Rival:
    """The flight in a link, flown to its end."""

    def __init__(self, link: FlightLink) -> None:
        self.name = one_line(link.name) or "Your rival"
        self.link = link
        self.flight = link.flown().to_the_end()
        self._path = FlightPath(self.flight)

    def altitude_at(self, time: float) -> float:
        return max(self._path.at(time).altitude, 0) if time < self.flight.craft.time else 0

    def about(self, landing: Flight) -> str:
        """Say which of the two landings would stand higher in a league."""
        result = f"{self.name} landed at {self.flight.impact}"
        if self.flight.craft.verdict is Verdict.PERFECT:
            result += f", with {self.flight.fuel_left} left"
        if league_order(landing) == league_order(self.flight):
            return f"A dead heat: {result} too."
        wins = league_order(landing) < league_order(self.flight)
        return f"You win! {result}." if wins else f"{result}, and wins."
