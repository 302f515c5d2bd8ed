"""The controller of a link's card, which says what a link holds before it is flown."""

from dataclasses import dataclass
from typing import NamedTuple

from lander import LanderError, one_line
from lander.charts.chart import Chart
from lander.controllers.actions import Action
from lander.controllers.controller import Controller
from lander.controllers.descent import Descent
from lander.controllers.logbook import Help
from lander.controllers.menus import Menu
from lander.controllers.messages import as_sentence
from lander.lunar.bug.altitude_charts import flight_chart
from lander.lunar.flight.paths import FlightPath
from lander.lunar.flight.terms import LEVELS
from lander.lunar.formats import schedule
from lander.lunar.formats.links import Challenge, FlightLink, parse_flight_or_challenge
from lander.lunar.game.actions import Fly, OpenChallenge
from lander.lunar.game.captions import world_of
from lander.lunar.game.entry import Beginning
from lander.lunar.game.forecast import Readings, readings_of
from lander.lunar.game.menus import ALLOWED_HELP
from lander.lunar.game.snapshot import view_of
from lander.lunar.league.ranking import title_of

BLUE_ROW = 3
ABOUT_HELP: dict[Help | None, str] = {
    **{level: f"It was flown {words}, and with no hints." for level, words in LEVELS.items()},
    Help.HINTS: "It was flown with hints, or by taking back a turn.",
    Help.AUTOPILOT: "The autopilot flew some or all of it, or it was a practice.",
    None: "The link does not say what help it had.",
}


@dataclass(frozen=True)
class ShowLink(Action):
    """Work out the flight in a link, and show only how it ends."""

    text: str


class LinkCard(NamedTuple):
    """Who flew a link's flight, how it ended or where it stands, and the ways to fly it."""

    heading: str
    game: str
    remarks: str
    """What help the flight had, and whether it went through the Moon."""
    rates: str
    readings: Readings
    descent: Descent
    chart: Chart
    fly_against: Fly
    replay: Fly
    go_on: Fly | None


class ChallengeCard(NamedTuple):
    """A challenge's name and its terms, and the action that opens it."""

    heading: str
    words: str
    start: OpenChallenge


class LinkSnapshot(NamedTuple):
    """All that a view shows of a link: its card, or else why it has none."""

    card: LinkCard | None = None
    challenge: ChallengeCard | None = None
    mistake: str = ""
    menu: Menu = ()


class LinkController(Controller[LinkSnapshot]):
    """Flies a link again, and touches no game until the reader chooses to."""

    _shown = LinkSnapshot()

    def accepts(self, action: Action) -> bool:
        return isinstance(action, ShowLink)

    def snapshot(self) -> LinkSnapshot:
        return self._shown

    def _do(self, action: Action) -> None:
        assert isinstance(action, ShowLink)
        try:
            if isinstance(link := parse_flight_or_challenge(action.text), Challenge):
                self._shown = LinkSnapshot(challenge=_card_of_challenge(link))
            else:
                self._shown = LinkSnapshot(_card_of(link))
        except LanderError as error:
            self._shown = LinkSnapshot(mistake=as_sentence(error))


def _card_of_challenge(challenge: Challenge) -> ChallengeCard:
    rules, _, most_help, units = challenge.terms
    heading = f"A challenge: {one_line(challenge.name) or 'can you land this?'}"
    words = f"{world_of(rules)} It is to be flown {ALLOWED_HELP[most_help]}."
    return ChallengeCard(heading, units.spell(words) if units else words, OpenChallenge(challenge))


def _card_of(link: FlightLink) -> LinkCard:
    flight, name, showing = link.flown(), one_line(link.name), Beginning.showing(link)
    whose = f"{name}'s flight" if name else "This flight"
    if flight.landed:
        heading = f"{whose} ends in {flight.craft.verdict.in_words}"
    else:
        heading = f"{whose} {'stops with an error' if flight.breakdown else 'is not over yet'}"
    path = FlightPath(flight)
    chart = flight_chart([path], [name])
    # The curve is blue, since red is the colour of the bug.
    in_blue = tuple(curve._replace(row=BLUE_ROW) for curve in chart.curves)
    return LinkCard(
        heading,
        title_of(link.rules),
        ABOUT_HELP[link.help] + _about_dips(path),
        schedule.abbreviate(flight.rates),
        readings_of(flight.craft, link.rules.arithmetic, flight.landed),
        view_of(flight.craft, flight.landed),
        chart._replace(curves=in_blue),
        fly_against=Fly(Beginning.against(link)),
        replay=Fly(showing, slowly=True),
        go_on=None if flight.over else Fly(showing),
    )


def _about_dips(path: FlightPath) -> str:
    if path.met_the_bug:
        return " It met the bug of 1969: it flew through the Moon, and the game did not notice."
    return " It touched the Moon between two of the game's checks." if path.dips() else ""
