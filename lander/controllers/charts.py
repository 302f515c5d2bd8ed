"""Saving the chart that a controller has on show."""

from collections.abc import Callable
from typing import Protocol

from lander import LanderError
from lander.charts.chart import Chart
from lander.controllers.actions import Save
from lander.controllers.menus import MenuItem
from lander.controllers.messages import Message
from lander.storage.store import FileStore, about_saving
from lander.units import Units


class ChartWriter(Protocol):
    """A view's way of turning a chart into the contents of a file."""

    @property
    def suggested_name(self) -> str: ...

    def contents(self, chart: Chart, title: str, name: str) -> bytes:
        """Return the chart in the format that the file's name calls for."""


class ChartSaver:
    """Saves charts in the reader's units, where a view has a writer and a store for them."""

    def __init__(
        self, writer: ChartWriter | None, store: FileStore | None, units: Callable[[], Units]
    ) -> None:
        self._writer, self._store, self._units = writer, store, units
        self.items: tuple[MenuItem, ...] = ()
        if writer and store:
            self.items = (MenuItem("Save the chart...", Save(writer.suggested_name)),)

    def save(self, chart: Chart | None, title: str, name: str) -> Message:
        if not self._writer or not self._store:
            raise LanderError("Charts cannot be saved here")
        if not chart:
            raise LanderError("There is no chart to save")
        spell = self._units().spell
        backup = self._store.save(name, self._writer.contents(spell(chart), spell(title), name))
        return (about_saving("chart", name, backup),)
