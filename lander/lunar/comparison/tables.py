"""Flights as tables: for the eye, and for other programs."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from rich import box
from rich.table import Column, Table
from rich.text import Text

from lander.charts.chart import colour
from lander.lunar.comparison.side_by_side import Comparison
from lander.lunar.flight.flight import Flight
from lander.lunar.flight.models import Model
from lander.lunar.flight.paths import FlightPath
from lander.lunar.reference.craft import FEET_PER_MILE, Craft

Record = dict[str, object]


def label(row: int, model: Model) -> Text:
    return Text(f"{row + 1} {model.name}", colour(row))


def plain_table(*columns: str | Column) -> Table:
    """Headings given as text are for figures, and go to the right."""
    figures = [
        Column(c, justify="right", overflow="fold") if isinstance(c, str) else c for c in columns
    ]
    return Table(
        *figures, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0)
    )


def outcome_table(flights: Sequence[Flight]) -> Table:
    table = plain_table(Column("Model"), "Time, s", "Impact, MPH", "Fuel, lbs", Column("Verdict"))
    for row, flight in enumerate(flights):
        time, impact, fuel = flight.report
        impact, verdict = ("-", "none") if flight.breakdown else (impact, flight.craft.verdict)
        table.add_row(label(row, flight.model), time, impact, fuel, verdict)
    return table


def difference_table(comparison: Comparison, speed: bool) -> Table:
    """Each model less the truth at the same instant, even if its own turns have slipped."""
    others = comparison.approximations
    names = (path.flight.model.name.replace(" ", "\n") for path in others)
    table = plain_table("Time\ns", "Exact\nMPH" if speed else "Exact\nft", *names)
    for truth, _, _ in comparison.truth.flight.turns:
        exact = f"{truth.mph:.2f}" if speed else f"{truth.altitude * FEET_PER_MILE:.1f}"
        cells = (_difference(path, truth, speed) for path in others)
        table.add_row(f"{truth.time:.0f}", exact, *cells)
    return table


def _difference(path: FlightPath, truth: Craft, speed: bool) -> str:
    if truth.time > path.flight.craft.time:
        return "down"
    craft = path.at(truth.time)
    gap = craft.mph - truth.mph if speed else craft.inches - truth.inches
    return f"{gap:+z.{0 if abs(gap) >= 99 else 4 if speed and abs(gap) < 9 else 2}f}"


def model_record(model: Model) -> Record:
    record: Record = {"physics": model.physics, "arithmetic": model.arithmetic}
    if model.tuning and model.tuning.has_own_constants:
        constants = model.tuning.reference
        record |= {"margin": constants.margin, "tolerance": constants.tolerance}
    return record


def record(flight: Flight) -> Record:
    end, broken = flight.craft, flight.breakdown
    return model_record(flight.model) | {
        "burns": [str(rate) for rate in flight.rates],
        "time": end.time,
        "impact_mph": None if broken else end.mph,
        "fuel": end.fuel,
        "verdict": None if broken else end.verdict,
        "printed": None if broken else flight.report._asdict(),
        "breakdown": broken,
        "turns": [_state(turn.start) for turn in flight.turns],
        "probes": [_state(probe) for probe in flight.probes],
    }


def _state(craft: Craft) -> Record:
    return {"time": craft.time, "altitude_ft": craft.altitude * FEET_PER_MILE, "mph": craft.mph}


def as_csv(fields: str, records: Iterable[Record]) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, fields.split(), extrasaction="ignore", lineterminator="\n")
    writer.writeheader()
    writer.writerows(records)
    return text.getvalue()


def outcomes_csv(flights: Sequence[Flight]) -> str:
    records = (record(flight) | {"burns": " ".join(map(str, flight.rates))} for flight in flights)
    return as_csv("physics arithmetic time impact_mph fuel verdict margin tolerance burns", records)


def track_csv(comparison: Comparison) -> str:
    records = (
        {"model": path.flight.model.name, "mass_lbs": craft.mass, "rate": path.rate_at(craft.time)}
        | model_record(path.flight.model)
        | _state(craft)
        for path in comparison.paths
        for craft in _track(path)
    )
    return as_csv("model physics arithmetic time altitude_ft mph mass_lbs rate", records)


def _track(path: FlightPath) -> Iterator[Craft]:
    """Ten points a second, and 500 a second around each lowest point and the end."""
    end = path.flight.craft
    milliseconds = set(range(0, round(1000 * end.time), 100))
    for moment in [*path.lowest_points(), end]:
        middle = 2 * round(500 * moment.time)
        milliseconds.update(range(max(middle - 500, 0), middle + 500, 2))
    for time in (n / 1000 for n in sorted(milliseconds) if n < 1000 * end.time):
        yield path.at(time)._replace(time=time)
    yield end
