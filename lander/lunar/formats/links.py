"""A flight as a link. It holds the rates and the options, and no result: a reader flies it again.

https://any.site/lander/#v=1&rates=0x7+164.3146124+200x7&physics=fixed&arithmetic=ieee&name=Ann+Lee
"""

from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple, TypeVar
from urllib.parse import parse_qsl, urlencode

from emulators.focal.arithmetic import Arithmetic
from lander import LanderError
from lander.lunar.flight.flight import Flight, launch
from lander.lunar.flight.models import Model, game_model
from lander.lunar.flight.typed_rates import as_typed
from lander.lunar.formats import schedule
from lander.lunar.listing.constants import LIMITS
from lander.lunar.listing.tuning import Physics, Tuning

VERSION = "1"
OPTION_KEYS = ("physics", "arithmetic", *LIMITS)
KEYS = ("v", "rates", *OPTION_KEYS, "name")
LONGEST_LINK = 50_000  # This leaves room for the most turns, each with the longest rate.
LONGEST_NAME = 100

ELLIPSES = ("...", "…")
CLOSING_MARKS = ".'’*_~"
"""At the end of a link, these belong to the sentence around it, or make the link bold."""
Choice = TypeVar("Choice", bound=StrEnum)


class FlightLink(NamedTuple):
    """All that is needed to fly a flight again to the same bits, and the name of who flew it."""

    rates: tuple[Decimal, ...]
    tuning: Tuning = Tuning()
    arithmetic: Arithmetic = Arithmetic.PDP8
    name: str = ""

    @property
    def model(self) -> Model:
        return game_model(self.tuning, self.arithmetic)

    def flown(self) -> Flight:
        """Return the flight as far as the link's rates take it."""
        return launch(self.model).then(*(as_typed(self.arithmetic, rate) for rate in self.rates))

    def as_text(self) -> str:
        """Return the link from its # onward. Options that have their usual values are left out."""
        rates = schedule.abbreviate([_short_enough(rate) for rate in self.rates])
        fields: dict[str, object] = {"v": VERSION, "rates": rates}
        if self.tuning.physics is not Physics.AS_IN_1969:
            fields["physics"] = self.tuning.physics
        if self.arithmetic is not Arithmetic.PDP8:
            fields["arithmetic"] = self.arithmetic
        fields |= self.tuning.without_usual_values().options
        if self.name:
            fields["name"] = self.name
        text = f"#{urlencode(fields, errors='replace')}"
        if text[-1] in CLOSING_MARKS:  # Unescaped, it would be taken for part of a sentence.
            return f"{text[:-1]}%{ord(text[-1]):X}"
        return text


def link_of(flight: Flight, name: str = "") -> FlightLink:
    """Return a flight's link, or raise LanderError if it has none."""
    model = flight.model
    tuning = model.tuning
    if not tuning or not tuning.is_within_limits or model != game_model(tuning, model.arithmetic):
        raise LanderError("A link can hold only the game's own options, and this program has more")
    if flight.length > schedule.MAX_TURNS:
        raise LanderError(f"A link can hold at most {schedule.MAX_TURNS} turns")
    return FlightLink(tuple(flight.rates), tuning, model.arithmetic, _checked_name(name))


def parse_link(text: str) -> FlightLink:
    if len(text) > LONGEST_LINK:
        raise LanderError(f"the link is longer than {LONGEST_LINK:,} characters")
    if text.rstrip().endswith(ELLIPSES):
        raise LanderError("the link ends in dots, so it has been cut short; copy the whole of it")
    before, _, after = text.strip().partition("#")
    pairs = parse_qsl(after or before, keep_blank_values=True)
    fields = dict(pairs)
    if fields.get("v", VERSION) != VERSION:
        raise LanderError("the link is damaged, or was made by a later lander: its v is not 1")
    if "v" not in fields or "rates" not in fields:
        raise LanderError("it is no flight link, or only part of one: it needs both v= and rates=")
    if unknown := [key for key in fields if key not in KEYS]:
        raise LanderError(
            f"the link is damaged, or was made by a later lander: {unknown[0][:20]!r} is unknown"
        )
    if len(pairs) > len(fields):
        raise LanderError("the link gives an option twice")
    try:
        rates = schedule.parse(fields["rates"])
        physics = _one_of(fields, "physics", Physics.AS_IN_1969)
        arithmetic = _one_of(fields, "arithmetic", Arithmetic.PDP8)
        tuning = Tuning.from_options(physics, fields).without_usual_values()
        return FlightLink(tuple(rates), tuning, arithmetic, _checked_name(fields.get("name", "")))
    except LanderError as error:
        raise LanderError(f"the link is damaged: {error}") from None


def _one_of(fields: dict[str, str], key: str, usual: Choice) -> Choice:
    try:
        return type(usual)(fields.get(key, usual))
    except ValueError:
        raise LanderError(f"{key} must be {' or '.join(type(usual))}") from None


def _checked_name(name: str) -> str:
    name = name.strip()
    if len(name) > LONGEST_NAME:
        raise LanderError(f"a name may have at most {LONGEST_NAME} characters")
    return name


def _short_enough(rate: Decimal) -> Decimal:
    """Shorten a rate that is too long for a schedule, to the digits that a double keeps.

    Nothing is lost, as only a game on doubles can have read so long a rate.
    """
    return Decimal(repr(float(rate))) if len(str(rate)) > schedule.MAX_RATE_LENGTH else rate
