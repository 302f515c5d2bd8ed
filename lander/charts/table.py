"""A table as plain data, apart from how it is drawn."""

from typing import NamedTuple


class Column(NamedTuple):
    """The heading of a column, and whether it holds figures, which are set to the right."""

    heading: str
    figures: bool = True


class Row(NamedTuple):
    """The cells of one row."""

    cells: tuple[str, ...]
    curve: int | None = None
    """The number of the curve that the row describes, whose colour its first cell takes."""


class Table(NamedTuple):
    """Rows of text under headings."""

    columns: tuple[Column, ...]
    rows: tuple[Row, ...]
