"""A chart that fills its widget."""

from rich.text import Text
from textual.widget import Widget

from lander.charts.chart import Chart
from lander.drawing import braille


class ChartView(Widget):
    chart: Chart | None = None

    def draw(self, chart: Chart) -> None:
        self.chart = chart
        self.refresh()

    def render(self) -> Text:
        return braille.draw(self.chart, *self.size) if self.chart else Text()
