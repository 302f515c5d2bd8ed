"""Flights as tables for people to read."""

from collections.abc import Sequence

from lander import units
from lander.charts.table import Column, Row, Table
from lander.lunar.bug.endings import impact_figure
from lander.lunar.bug.side_by_side import Comparison
from lander.lunar.flight.flight import Flight
from lander.lunar.flight.paths import FlightPath
from lander.lunar.reference.craft import Craft

MODEL = Column("Model", figures=False)


def numbered(table: Table) -> Table:
    """Give each row its curve's number and colour, for a table that stands beside a chart."""
    rows = (
        Row((f"{place + 1} {row.cells[0]}", *row.cells[1:]), curve=place)
        for place, row in enumerate(table.rows)
    )
    return table._replace(rows=tuple(rows))


def outcome_table(flights: Sequence[Flight]) -> Table:
    rows = []
    for flight in flights:
        time, _, fuel = flight.figures
        impact = impact_figure(flight)
        impact, verdict = ("-", "none") if flight.breakdown else (impact, flight.craft.verdict)
        rows.append(Row((flight.model.name, time, impact, fuel, verdict)))
    figures = map(Column, ("Time, s", f"Impact, {units.SPEED_UNIT}", f"Fuel, {units.MASS_UNIT}"))
    return Table((MODEL, *figures, Column("Verdict", figures=False)), tuple(rows))


def difference_table(comparison: Comparison, speed: bool) -> Table:
    """Tabulate each model's error in speed or altitude, at each turn of the exact flight."""
    others = comparison.approximations
    names = (path.flight.model.name.replace(" ", "\n") for path in others)
    unit = units.SPEED_UNIT if speed else units.HEIGHT_UNIT
    headings = ("Time\ns", f"Exact\n{unit}", *names)
    rows = []
    for truth, _, _ in comparison.truth.flight.turns:
        if speed:
            in_si = truth.mph * units.METRES_A_SECOND_PER_MPH
            exact = units.either(f"{truth.mph:.2f}", f"{in_si:.2f}")
        else:
            feet = truth.altitude * units.FEET_PER_MILE
            exact = units.either(f"{feet:.1f}", f"{truth.altitude * units.METRES_PER_MILE:.1f}")
        cells = (_difference(path, truth, speed) for path in others)
        rows.append(Row((f"{truth.time:.0f}", exact, *cells)))
    return Table(tuple(map(Column, headings)), tuple(rows))


def _difference(path: FlightPath, truth: Craft, speed: bool) -> str:
    if truth.time > path.flight.craft.time:
        return "down"
    craft = path.at(truth.time)
    if speed:
        gap, to_si = craft.mph - truth.mph, units.METRES_A_SECOND_PER_MPH
    else:
        gap, to_si = craft.inches - truth.inches, units.CENTIMETRES_PER_INCH
    return units.either(_signed(gap, speed), _signed(gap * to_si, speed))


def _signed(gap: float, speed: bool) -> str:
    """Format an error with its sign. Only an exact zero is shown as 0."""
    if not gap:
        return "0"
    if abs(gap) < 1e-6:  # So many zeros would not fit in the column.
        return f"{gap:+.0e}"
    # A larger error gets fewer decimals, which keeps the column narrow.
    decimals = 0 if abs(gap) >= 99 else 4 if speed and abs(gap) < 9 else 2
    return f"{'+' if gap > 0 else ''}{units.figure(gap, decimals)}"
