"""The controller of a class's table, which ranks a paste of links."""

from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from lander import LanderError
from lander.charts.chart import Chart
from lander.charts.table import Table
from lander.controllers.actions import Action
from lander.controllers.controller import Controller
from lander.controllers.menus import Menu
from lander.controllers.messages import as_sentence
from lander.jobs import Clock, Job, Steps
from lander.lunar.league.descents import descents_chart
from lander.lunar.league.ranking import ORDER_IN_WORDS, rank
from lander.lunar.league.submissions import Submissions, submissions_in
from lander.storage import json_values
from lander.storage.files import MAX_BYTES, pasted_lines
from lander.storage.kept import KeptFiles
from lander.storage.store import FileStore
from lander.units import Units

CHOOSE_A_COLUMN = "Some flights have no name. Tick the column that has the names."
ASK_FOR_NAMES = "Some flights have no name. Share asks for one, and puts it in the link."
FORGETTING = "forgetting.json"
"""Each tab keeps its own paste of links. A change to this file tells every tab to erase it."""


class ClassAction(Action):
    """An action on a class's links."""


@dataclass(frozen=True)
class RankLinks(ClassAction):
    """Make a league table of all the links in this text."""

    text: str


@dataclass(frozen=True)
class ChooseNames(ClassAction):
    """Take the names from these columns, which are counted from 1."""

    name_columns: tuple[int, ...]


@dataclass(frozen=True)
class ShowUnits(ClassAction):
    """Show the class's table in these units, whatever the game has."""

    units: Units


class ForgetNames(ClassAction):
    """Erase the paste, in this tab and in every other."""


class SaveRanking(ClassAction):
    """Save the league table for a spreadsheet."""


class LeagueTable(NamedTuple):
    """The flights that had the same rules."""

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


class Forgetting(NamedTuple):
    """How many times this browser has been told to forget a class's names."""

    times: int = 0


class SavedClass(NamedTuple):
    """The class's part of the saved state."""

    paste: str = ""
    name_columns: tuple[int, ...] = ()
    units: Units | None = None
    forgotten: int = 0
    """The count in `Forgetting` when this was pasted. If that has moved on, the paste is erased."""


class ClassSnapshot(NamedTuple):
    """All that a view shows of a class."""

    paste: str
    forgotten: int
    """When this changes, the view's field must be emptied."""
    units: Units | None
    results: ClassResults
    ranking: bool
    menu: Menu = ()


class ClassController(Controller[ClassSnapshot]):
    """Ranks a paste of links. A new paste takes the place of one that is still being ranked."""

    def __init__(
        self, saved: SavedClass | None, kept: KeptFiles, store: FileStore | None, clock: Clock
    ) -> None:
        super().__init__(store, clock)
        self._kept, self._results, self._csv = kept, ClassResults(), ""
        self._class = saved or SavedClass(forgotten=self._times_forgotten)
        self._show(self._class)

    def accepts(self, action: Action) -> bool:
        return isinstance(action, ClassAction)

    def snapshot(self) -> ClassSnapshot:
        paste, _, units, forgotten = self._class
        return ClassSnapshot(paste, forgotten, units, self._results, self._has_work)

    def saved(self) -> SavedClass:
        return self._class

    def forget_if_told(self) -> None:
        if self._class.forgotten != self._times_forgotten:
            self._results, self._csv = ClassResults(), ""
            self._show(SavedClass(units=self._class.units, forgotten=self._times_forgotten))

    @property
    def _times_forgotten(self) -> int:
        forgetting = json_values.from_file(Forgetting, self._kept.read(FORGETTING))
        return forgetting.times if forgetting else 0

    def _do(self, action: Action) -> None:
        match action:
            case RankLinks(text):
                # A paste that is too long is cut to one character over the limit, so it is still
                # refused.
                self._show(self._class._replace(paste=text[: MAX_BYTES + 1]))
            case ChooseNames(columns):
                self._show(self._class._replace(name_columns=columns))
            case ShowUnits(units):
                self._class = self._class._replace(units=units)
            case ForgetNames():
                told = Forgetting(self._times_forgotten + 1)
                self._kept.write(FORGETTING, json_values.as_file(told))
                self.forget_if_told()
            case SaveRanking() if self._results.leagues:
                # Without a byte order mark, Excel would misread any accent in a name.
                self._require_store().save("class.csv", self._csv.encode("utf-8-sig", "replace"))

    def _show(self, shown: SavedClass) -> None:
        self._class, self._job = shown, Job(self._rank_or_refuse(), self._clock)

    def _submissions(self) -> Submissions:
        lines = pasted_lines(self._class.paste)
        with suppress(LanderError):  # The columns may have been chosen for an earlier paste.
            return submissions_in(lines, "the paste", tuple(map(str, self._class.name_columns)))
        return submissions_in(lines, "the paste")

    def _rank_or_refuse(self) -> Steps[None]:
        try:
            self._results = yield from self._rank()
        except LanderError as error:
            self._results = ClassResults(refused=(as_sentence(error),))

    def _rank(self) -> Steps[ClassResults]:
        if not self._class.paste.strip():
            return ClassResults()
        found = self._submissions()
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
