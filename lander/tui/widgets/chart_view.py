"""A chart that fills its widget."""

from rich.text import Text
from textual.reactive import reactive
from textual.widget import Widget

from lander.charts.chart import Chart
from lander.drawing import braille
from lander.tui.widgets.pixels import on_bare_console


class ChartView(Widget):
    """Draws a chart in Braille dots, or in plain characters on a console that has none."""

    chart: reactive[Chart | None] = reactive(None)

    def render(self) -> Text:
        if not self.chart:
            return Text()
        return braille.draw(self.chart, *self.size, plain=on_bare_console())
