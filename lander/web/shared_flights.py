"""The controller of other people's flights: the one in a link, and a whole class's."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from lander import LanderError, one_line
from lander.charts.table import Table
from lander.controllers.actions import Action
from lander.controllers.controller import Controller
from lander.controllers.messages import from_error
from lander.jobs import Clock, Job, Steps
from lander.lunar.bug.altitude_charts import flight_chart
from lander.lunar.flight.paths import FlightPath
from lander.lunar.formats import schedule
from lander.lunar.formats.links import FlightLink, parse_link
from lander.lunar.game.explanations import ENDINGS
from lander.lunar.game.forecast import Readings, readings_of
from lander.lunar.league.descents import descents_chart
from lander.lunar.league.entries import entries_in
from lander.lunar.league.ranking import ORDER_IN_WORDS, rank, title_of
from lander.storage.files import MAX_BYTES
from lander.storage.store import FileStore
from lander.units import Units
from lander.web.plots import Plot, plot_of

BLUE_ROW = 3


class SharedFlightsAction(Action):
    """An action on links that other people have made."""


@dataclass(frozen=True)
class ShowLink(SharedFlightsAction):
    """Work out the flight in a link, and show only how it ends."""

    text: str


@dataclass(frozen=True)
class RankLinks(SharedFlightsAction):
    """Make a league table of all the links in this text."""

    text: str


class SaveRanking(SharedFlightsAction):
    """Save the league table for a spreadsheet."""


class LinkCard(NamedTuple):
    """Who flew a link's flight, and how it ended or where it stands."""

    text: str
    heading: str
    game: str
    rates: str
    readings: Readings
    plot: Plot


class LeagueTable(NamedTuple):
    """The flights that had the same options."""

    title: str
    table: Table


class ClassResults(NamedTuple):
    """A class's tables and descents, and sentences about entries that need a second look."""

    leagues: tuple[LeagueTable, ...] = ()
    plot: Plot | None = None
    refused: tuple[str, ...] = ()
    notices: tuple[str, ...] = ()
    summary: str = ""


class SharedFlightsSnapshot(NamedTuple):
    """All that the page shows of links."""

    card: LinkCard | None
    mistake: str
    """Why the link has no card, if it is damaged."""
    results: ClassResults
    ranking: bool


class SharedFlightsController(Controller[SharedFlightsSnapshot]):
    """Flies links again. A new paste takes the place of one that is still being ranked."""

    def __init__(self, units: Callable[[], Units], store: FileStore, clock: Clock) -> None:
        super().__init__(store, clock)
        self._units, self._csv = units, ""
        self._card: LinkCard | None = None
        self._mistake, self._results = "", ClassResults()
        self._ranking: Job | None = None

    def accepts(self, action: Action) -> bool:
        return isinstance(action, SharedFlightsAction)

    def snapshot(self) -> SharedFlightsSnapshot:
        return SharedFlightsSnapshot(self._card, self._mistake, self._results, self._has_work)

    @property
    def _has_work(self) -> bool:
        return bool(self._ranking and not self._ranking.done)

    def _advance(self) -> None:
        try:
            if self._ranking:
                self._ranking.poll()
        except LanderError as error:
            self._results = ClassResults(refused=(_sentence(error),))

    def _do(self, action: Action) -> None:
        match action:
            case ShowLink(text):
                try:
                    self._card, self._mistake = _card_of(parse_link(text), self._units()), ""
                except LanderError as error:
                    self._card, self._mistake = None, _sentence(error)
            case RankLinks(text):
                self._ranking = Job(self._rank(text), self._clock)
            case SaveRanking() if self._results.leagues:
                # Without a byte order mark, Excel would misread any accent in a name.
                self._require_store().save("class.csv", self._csv.encode("utf-8-sig", "replace"))

    def _rank(self, text: str) -> Steps[None]:
        if len(text) > MAX_BYTES:
            raise LanderError(f"the paste is too large: the limit is {MAX_BYTES // 1024} KB")
        if not text.strip():
            self._results = ClassResults()
            return
        entries, refused, notices = entries_in(re.split(r"\r\n?|\n", text), "the paste")
        yield
        ranking = yield from rank(entries)
        chart = (yield from descents_chart(ranking.leagues)) if ranking.leagues else None
        yield
        count = sum(len(league.standings) for league in ranking.leagues)
        self._csv = ranking.as_csv()
        yield
        self._results = ClassResults(
            tuple(LeagueTable(league.title, league.table()) for league in ranking.leagues),
            plot_of(self._units().spell(chart)) if chart else None,
            (*refused, *ranking.refused),
            (*notices, *ranking.notices),
            f"{count} ranked. {ORDER_IN_WORDS}" if count else "",
        )


def _card_of(link: FlightLink, shown_in: Units) -> LinkCard:
    flight, name = link.flown(), one_line(link.name)
    verdict = flight.craft.verdict if flight.landed else None
    whose = f"{name}'s flight" if name else "This flight"
    if verdict:
        heading = f"{whose} ends in {ENDINGS[verdict]}"
    else:
        heading = f"{whose} {'stops with an error' if flight.breakdown else 'is not over yet'}"
    chart = flight_chart([FlightPath(flight)], [name])
    in_blue = tuple(curve._replace(row=BLUE_ROW) for curve in chart.curves)  # Red means the bug.
    return LinkCard(
        link.as_text(),
        heading,
        title_of(flight.model),
        schedule.abbreviate(flight.rates),
        readings_of(flight.craft, link.arithmetic, flight.landed),
        plot_of(shown_in.spell(chart._replace(curves=in_blue))),
    )


def _sentence(error: LanderError) -> str:
    words = str(from_error(error)[0])
    return words[0].upper() + words[1:]
