"""Flights as tables for people to read."""

from collections.abc import Sequence

from lander.charts.table import Column, Row, Table
from lander.lunar.bug.side_by_side import Comparison
from lander.lunar.flight.flight import Flight
from lander.lunar.flight.models import Model
from lander.lunar.flight.paths import FlightPath
from lander.lunar.reference.craft import Craft
from lander.units import Units

MODEL = Column("Model", figures=False)


def model_row(place: int, model: Model, *cells: str) -> Row:
    """Return a row that starts with the model's number and name, as its curve's label does."""
    return Row((f"{place + 1} {model.name}", *cells), curve=place)


def outcome_table(flights: Sequence[Flight], units: Units = Units.IMPERIAL) -> Table:
    rows = []
    for place, flight in enumerate(flights):
        time, impact, fuel = units.report(flight)
        impact, verdict = ("-", "none") if flight.breakdown else (impact, flight.craft.verdict)
        rows.append(model_row(place, flight.model, time, impact, fuel, verdict))
    figures = map(Column, ("Time, s", f"Impact, {units.speed_unit}", f"Fuel, {units.mass_unit}"))
    return Table((MODEL, *figures, Column("Verdict", figures=False)), tuple(rows))


def difference_table(comparison: Comparison, speed: bool, units: Units = Units.IMPERIAL) -> Table:
    """Tabulate each model's error in speed or altitude, at the start of each true turn."""
    others = comparison.approximations
    names = (path.flight.model.name.replace(" ", "\n") for path in others)
    unit = units.speed_unit if speed else units.height_unit
    headings = ("Time\ns", f"Exact\n{unit}", *names)
    rows = []
    for truth, _, _ in comparison.truth.flight.turns:
        height = units.from_miles(truth.altitude)
        exact = f"{units.from_mph(truth.mph):.2f}" if speed else f"{height:.1f}"
        cells = (_difference(path, truth, speed, units) for path in others)
        rows.append(Row((f"{truth.time:.0f}", exact, *cells)))
    return Table(tuple(map(Column, headings)), tuple(rows))


def _difference(path: FlightPath, truth: Craft, speed: bool, units: Units) -> str:
    if truth.time > path.flight.craft.time:
        return "down"
    craft = path.at(truth.time)
    if speed:
        gap = units.from_mph(craft.mph - truth.mph)
    else:
        gap = units.from_inches(craft.inches - truth.inches)
    if abs(gap) >= 99:
        return f"{gap:+z.0f}"
    return f"{gap:+z.4f}" if speed and abs(gap) < 9 else f"{gap:+z.2f}"
