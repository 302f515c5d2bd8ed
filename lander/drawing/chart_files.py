"""A chart saved from the full screen: as a picture if matplotlib is installed, or as text."""

from importlib.util import find_spec
from pathlib import Path

from lander import LanderError
from lander.charts.chart import Chart
from lander.drawing import braille, plot_files

TEXT_COLUMNS, TEXT_ROWS = 100, 30


class ChartFiles:
    """A ChartWriter that goes by the ending of the file's name."""

    def __init__(self) -> None:
        self.suggested_name = "chart.svg" if find_spec("matplotlib") else "chart.txt"

    def contents(self, chart: Chart, title: str, name: str) -> bytes:
        suffix = Path(name).suffix.lower()
        if suffix == ".txt":
            drawn = braille.draw(chart, TEXT_COLUMNS, TEXT_ROWS, plain=True)
            return f"{title}\n\n{drawn.plain}\n".encode()
        if suffix not in plot_files.FORMATS:
            raise LanderError("the chart's name must end in .svg, .png or .txt")
        plot_files.check_available()
        return plot_files.as_picture(chart, title, suffix[1:])
