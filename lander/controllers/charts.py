"""Saving the chart that a controller has on show."""

from typing import Protocol

from lander import LanderError
from lander.charts.chart import Chart
from lander.controllers.actions import Save
from lander.controllers.menus import MenuItem
from lander.controllers.messages import Message
from lander.storage.store import FileStore, about_saving


class ChartWriter(Protocol):
    """A view's way of turning a chart into the contents of a file."""

    @property
    def suggested_name(self) -> str: ...

    def contents(self, chart: Chart, title: str, name: str) -> bytes:
        """Return the chart in the format that the file's name calls for."""


def save_chart(
    chart: Chart | None, title: str, name: str, writer: ChartWriter | None, store: FileStore
) -> Message:
    if not chart or not writer:
        raise LanderError("There is no chart to save yet")
    backup = store.save(name, writer.contents(chart, title, name))
    return (about_saving("chart", name, backup),)


def save_item(writer: ChartWriter | None, store: FileStore | None) -> tuple[MenuItem, ...]:
    """Return the menu's item for saving, or nothing where a chart cannot be saved."""
    return (MenuItem("Save the chart...", Save(writer.suggested_name)),) if writer and store else ()
