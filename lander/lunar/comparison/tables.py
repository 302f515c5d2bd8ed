"""Outcomes as tables: for the eye, and for other programs."""

import csv
import io
from collections.abc import Sequence
from typing import Any

from rich import box
from rich.table import Column, Table
from rich.text import Text

from lander.lunar.comparison import Comparison
from lander.lunar.models import Outcome
from lander.lunar.reference.craft import FEET_PER_MILE, INCHES_PER_MILE, Craft

COLOURS = [(255, 110, 90), (240, 190, 60), (205, 130, 255), (80, 180, 255), (90, 210, 120)]
"""One for each row, here and in the plot."""


def label(row: int, outcome: Outcome) -> Text:
    red, green, blue = colour(row)
    return Text(f"{row + 1} {outcome.model.name}", f"rgb({red},{green},{blue})")


def colour(row: int) -> tuple[int, int, int]:
    return COLOURS[row] if row < len(COLOURS) else (160, 160, 160)


def plain_table(*columns: str | Column) -> Table:
    """Headings given as text are for figures, and go to the right."""
    figures = [
        Column(c, justify="right", overflow="fold") if isinstance(c, str) else c for c in columns
    ]
    return Table(
        *figures, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0)
    )


def outcome_table(outcomes: Sequence[Outcome]) -> Table:
    table = plain_table(Column("Model"), "Time, s", "Impact, MPH", "Fuel, lbs", Column("Verdict"))
    for row, outcome in enumerate(outcomes):
        flight = outcome.flight
        if flight.breakdown:
            table.add_row(label(row, outcome), flight.report.time, "-", flight.report.fuel, "none")
        else:
            table.add_row(label(row, outcome), *flight.report, flight.end.verdict)
    return table


def difference_table(comparison: Comparison) -> Table:
    """At the start of each turn, for as long as the true flight lasts."""
    others = comparison.approximations
    table = plain_table("Time\ns", "Exact\nft", *(f"{o.model.name}\nin     MPH" for o in others))
    for turn, (truth, _) in enumerate(comparison.exact.flight.turns):
        differences = [
            _difference(other.flight.turns[turn].start, truth)
            if turn < len(other.rates)
            else "down"
            for other in others
        ]
        table.add_row(f"{truth.time:.0f}", f"{truth.altitude * FEET_PER_MILE:.1f}", *differences)
    return table


def _difference(craft: Craft, truth: Craft) -> str:
    inches, mph = (craft.altitude - truth.altitude) * INCHES_PER_MILE, craft.mph - truth.mph
    return f"{inches:+z.{2 if abs(inches) < 99 else 0}f} {mph:+z7.{4 if abs(mph) < 9 else 1}f}"


def record(outcome: Outcome) -> dict[str, Any]:
    model, rates, flight = outcome
    constants = model.variant
    return {
        "physics": model.physics,
        "arithmetic": model.arithmetic,
        **({"margin": constants.margin, "tolerance": constants.tolerance} if constants else {}),
        "burns": [str(rate) for rate in rates],
        "time": flight.end.time,
        "impact_mph": None if flight.breakdown else flight.end.mph,
        "fuel": flight.end.fuel,
        "verdict": None if flight.breakdown else flight.end.verdict,
        "printed": None if flight.breakdown else flight.report._asdict(),
        "breakdown": flight.breakdown,
        "turns": [
            {"time": at.time, "altitude_ft": at.altitude * FEET_PER_MILE, "mph": at.mph}
            for at, _ in flight.turns
        ],
    }


def as_csv(outcomes: Sequence[Outcome]) -> str:
    fields = ["physics", "arithmetic", "time", "impact_mph", "fuel", "verdict"]
    text = io.StringIO()
    writer = csv.DictWriter(
        text, [*fields, "margin", "tolerance", "burns"], extrasaction="ignore", lineterminator="\n"
    )
    writer.writeheader()
    writer.writerows(row | {"burns": " ".join(row["burns"])} for row in map(record, outcomes))
    return text.getvalue()
