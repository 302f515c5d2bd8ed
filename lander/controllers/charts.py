"""Saving the chart that a controller has on show."""

from typing import Protocol

from lander import LanderError
from lander.charts.chart import Chart
from lander.controllers.messages import Message
from lander.storage.store import FileStore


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
    old_file = f"; the old file is {backup}" if backup else ""
    return (f"The chart is saved as {name}{old_file}.",)
