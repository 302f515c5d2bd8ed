"""Tables, and a marked line of a listing, as Rich draws them in a terminal."""

import rich.table
from rich import box
from rich.text import Text

from lander.charts.chart import colour
from lander.charts.table import Table
from lander.lunar.bug.buggy_line import MarkedLine

MARKED, POINTER = "bold #14161d on #ff8a5a", "#ff8a5a"


def draw_table(table: Table) -> rich.table.Table:
    drawn = rich.table.Table(
        box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0)
    )
    for heading, figures in table.columns:
        if figures:
            drawn.add_column(heading, justify="right", overflow="fold")
        else:
            drawn.add_column(heading)
    for (first, *others), curve in table.rows:
        drawn.add_row(Text(first, "" if curve is None else colour(curve)), *map(Text, others))
    return drawn


def draw_marked_line(line: MarkedLine) -> Text:
    """Return two lines of text: the listing's, and a pointer under the marked part."""
    text = Text(line.text)
    text.stylize(MARKED, line.start, line.end)
    pointer = f"{line.remark} ".rjust(line.start) + "^" * (line.end - line.start)
    return Text("\n").join([text, Text(pointer, POINTER)])
