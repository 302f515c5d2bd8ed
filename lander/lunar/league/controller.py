"""The controllers of other people's flights: the one in a link, and a whole class's."""

from dataclasses import dataclass
from typing import NamedTuple

from lander import LanderError, one_line
from lander.charts.chart import Chart
from lander.charts.table import Table
from lander.controllers.actions import Action
from lander.controllers.controller import Controller
from lander.controllers.descent import Descent
from lander.controllers.menus import Menu
from lander.controllers.messages import from_error
from lander.jobs import Clock, Job, Steps
from lander.lunar.bug.altitude_charts import flight_chart
from lander.lunar.flight.paths import FlightPath
from lander.lunar.formats import schedule
from lander.lunar.formats.links import Challenge, FlightLink, parse_flight_or_challenge
from lander.lunar.game.actions import Fly
from lander.lunar.game.captions import world_of
from lander.lunar.game.entry import Beginning
from lander.lunar.game.forecast import Readings, readings_of
from lander.lunar.game.ladder import HELP_IN_WORDS
from lander.lunar.game.snapshot import view_of
from lander.lunar.league.descents import descents_chart
from lander.lunar.league.ranking import ORDER_IN_WORDS, rank, title_of
from lander.lunar.league.submissions import submissions_in
from lander.storage.files import MAX_BYTES, pasted_lines
from lander.storage.store import FileStore
from lander.units import Units

BLUE_ROW = 3
CHOOSE_A_COLUMN = "Some flights have no name. Tick the column that has the names."
ASK_FOR_NAMES = "Some flights have no name. Share asks for one, and puts it in the link."


@dataclass(frozen=True)
class ShowLink(Action):
    """Work out the flight in a link, and show only how it ends."""

    text: str


class LinkCard(NamedTuple):
    """Who flew a link's flight, how it ended or where it stands, and the ways to fly it."""

    heading: str
    game: str
    rates: str
    readings: Readings
    descent: Descent
    chart: Chart
    fly_against: Fly
    replay: Fly
    go_on: Fly | None


class ChallengeCard(NamedTuple):
    """A challenge's terms, and the action that starts it."""

    words: str
    start: Fly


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
                words = f"{world_of(link)} It is to be flown {HELP_IN_WORDS[link.help]}."
                card = ChallengeCard(words, Fly(Beginning.of_link(link)))
                shown = LinkSnapshot(challenge=card)
                self._shown = Units.SI.spell(shown) if link.in_si else shown
            else:
                self._shown = LinkSnapshot(_card_of(link))
        except LanderError as error:
            self._shown = LinkSnapshot(mistake=_sentence(error))


def _card_of(link: FlightLink) -> LinkCard:
    flight, name, began = link.flown(), one_line(link.name), Beginning.of_link(link)
    whose = f"{name}'s flight" if name else "This flight"
    if flight.landed:
        heading = f"{whose} ends in {flight.craft.verdict.in_words}"
    else:
        heading = f"{whose} {'stops with an error' if flight.breakdown else 'is not over yet'}"
    chart = flight_chart([FlightPath(flight)], [name])
    in_blue = tuple(curve._replace(row=BLUE_ROW) for curve in chart.curves)  # Red means the bug.
    return LinkCard(
        heading,
        title_of(flight.model),
        schedule.abbreviate(flight.rates),
        readings_of(flight.craft, link.arithmetic, flight.landed),
        view_of(flight.craft, flight.landed),
        chart._replace(curves=in_blue),
        fly_against=Fly(Beginning(link.tuning, link.arithmetic, rival=link)),
        replay=Fly(began, slowly=True),
        go_on=None if flight.over else Fly(began),
    )


class ClassAction(Action):
    """An action on a class's links."""


@dataclass(frozen=True)
class RankLinks(ClassAction):
    """Make a league table of all the links in this text, with names from these columns."""

    text: str
    name_columns: tuple[int, ...] = ()


class SaveRanking(ClassAction):
    """Save the league table for a spreadsheet."""


class LeagueTable(NamedTuple):
    """The flights that had the same options."""

    title: str
    table: Table


class ClassResults(NamedTuple):
    """A class's tables and descents, and sentences about entries that need a second look."""

    leagues: tuple[LeagueTable, ...] = ()
    chart: Chart | None = None
    refused: tuple[str, ...] = ()
    notices: tuple[str, ...] = ()
    summary: str = ""
    columns: tuple[str, ...] = ()
    """If the paste is a table, these are its headings, or else the cells of its first row."""
    name_columns: tuple[int, ...] = ()


class SavedClass(NamedTuple):
    """The class's part of the saved state."""

    paste: str = ""
    name_columns: tuple[int, ...] = ()


class ClassSnapshot(NamedTuple):
    """All that a view shows of a class."""

    paste: str
    results: ClassResults
    ranking: bool
    menu: Menu = ()


class ClassController(Controller[ClassSnapshot]):
    """Ranks a paste of links. A new paste takes the place of one that is still being ranked."""

    def __init__(self, saved: SavedClass | None, store: FileStore | None, clock: Clock) -> None:
        super().__init__(store, clock)
        self._results, self._csv = ClassResults(), ""
        self._do(RankLinks(*saved or SavedClass()))

    def accepts(self, action: Action) -> bool:
        return isinstance(action, ClassAction)

    def snapshot(self) -> ClassSnapshot:
        return ClassSnapshot(self._class.paste, self._results, self._has_work)

    def saved(self) -> SavedClass:
        return self._class

    def _do(self, action: Action) -> None:
        match action:
            case RankLinks(text, name_columns):
                # One character more than the limit is enough to be refused again.
                self._class = SavedClass(text[: MAX_BYTES + 1], name_columns)
                self._job = Job(self._rank_or_refuse(), self._clock)
            case SaveRanking() if self._results.leagues:
                # Without a byte order mark, Excel would misread any accent in a name.
                self._require_store().save("class.csv", self._csv.encode("utf-8-sig", "replace"))

    def _rank_or_refuse(self) -> Steps[None]:
        try:
            self._results = (
                (yield from self._rank()) if self._class.paste.strip() else ClassResults()
            )
        except LanderError as error:
            self._results = ClassResults(refused=(_sentence(error),))

    def _rank(self) -> Steps[ClassResults]:
        paste, chosen = self._class.paste, tuple(map(str, self._class.name_columns))
        found = submissions_in(pasted_lines(paste), "the paste", chosen)
        yield
        ranking = yield from rank(found.accepted)
        chart = (yield from descents_chart(ranking.leagues)) if ranking.leagues else None
        yield
        count = sum(len(league.standings) for league in ranking.leagues)
        lacks_names = any(not each.name for each in found.accepted)
        advice = CHOOSE_A_COLUMN if found.columns and not found.name_columns else ASK_FOR_NAMES
        self._csv = ranking.as_csv()
        yield
        return ClassResults(
            tuple(LeagueTable(league.title, league.table()) for league in ranking.leagues),
            chart,
            (*found.refused, *ranking.refused),
            (*found.notices, *ranking.notices, *([advice] if lacks_names else [])),
            f"{count} ranked. {ORDER_IN_WORDS}" if count else "",
            found.columns,
            found.name_columns,
        )


def _sentence(error: LanderError) -> str:
    words = str(from_error(error)[0])
    return words[0].upper() + words[1:]
