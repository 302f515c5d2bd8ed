"""A flight as a link. It holds the rates and the options, and no result: a reader flies it again.

#v=1&rates=0x7+164.3146124+200x7&physics=fixed&arithmetic=ieee
"""

from decimal import Decimal, InvalidOperation
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from emulators.focal.arithmetic import Arithmetic
from lander import LanderError
from lander.lunar.program.tuning import Physics, Tuning
from lander.lunar.schedules import schedule

VERSION = "1"
KEYS = ("v", "rates", "physics", "arithmetic", "margin", "tolerance")


class FlightLink(NamedTuple):
    """All that is needed to fly a flight again to the same bits."""

    rates: tuple[Decimal, ...]
    tuning: Tuning = Tuning()
    arithmetic: Arithmetic = Arithmetic.PDP8

    def as_text(self) -> str:
        """Return the link from its # onward. Options that have their usual values are left out."""
        fields: dict[str, object] = {"v": VERSION, "rates": schedule.abbreviate(self.rates)}
        if self.tuning.physics is not Physics.AS_IN_1969:
            fields["physics"] = self.tuning.physics
        if self.arithmetic is not Arithmetic.PDP8:
            fields["arithmetic"] = self.arithmetic
        constants = {"margin": self.tuning.margin, "tolerance": self.tuning.tolerance}
        fields |= {key: value for key, value in constants.items() if value is not None}
        return f"#{urlencode(fields)}"


def parse_link(text: str) -> FlightLink:
    pairs = parse_qsl(text.strip().rpartition("#")[2], keep_blank_values=True)
    fields = dict(pairs)
    if "v" not in fields or "rates" not in fields:
        raise LanderError("it is no flight link, which has both v= and rates=")
    if fields["v"] != VERSION or fields.keys() - KEYS:
        raise LanderError("the link is damaged, or was made by a later lander")
    if len(pairs) > len(fields):
        raise LanderError("the link gives an option twice")
    try:
        physics = Physics(fields.get("physics", Physics.AS_IN_1969))
        arithmetic = Arithmetic(fields.get("arithmetic", Arithmetic.PDP8))
        margin, tolerance = (_seconds(fields.get(key)) for key in ("margin", "tolerance"))
    except (ValueError, InvalidOperation):
        raise LanderError("an option in the link has a value that it cannot have") from None
    rates = schedule.parse(fields["rates"])
    return FlightLink(tuple(rates), Tuning(physics, margin, tolerance), arithmetic)


def _seconds(text: str | None) -> Decimal | None:
    if text is not None and not 0 <= Decimal(text) <= 1:
        raise ValueError(text)
    return None if text is None else Decimal(text)
