"""A flight as a link. It holds the rates and the options, and no result: a reader flies it again.

A link with no rates is a challenge, which starts a new flight on its terms.

https://any.site/lander/#v=1&check=k3x9q&rates=0x7+164.3146124+200x7&physics=fixed&name=Ann+Lee
"""

import html
import re
import zlib
from base64 import b32encode
from collections.abc import Mapping
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple, TypeVar
from urllib.parse import parse_qsl, unquote, urlencode

from emulators.focal.arithmetic import Arithmetic
from lander import LanderError
from lander.controllers.logbook import Help
from lander.lunar.flight.flight import Flight, launch
from lander.lunar.flight.models import Model, game_model
from lander.lunar.flight.typed_rates import as_typed
from lander.lunar.formats import schedule
from lander.lunar.listing.constants import LIMITS
from lander.lunar.listing.tuning import Physics, Tuning

VERSION = "1"
KEYS = ("v", "check", "rates", "physics", "arithmetic", *LIMITS, "units", "help", "name")
HELPS = {each.name.lower(): each for each in Help}
LONGEST_LINK = 50_000  # This leaves room for the most turns, each with the longest rate.
LONGEST_NAME = 100
CLOSING_MARKS = ".'’*_~"
"""At the end of a link, these belong to the sentence around it, or make the link bold."""
ADVICE = "Copy the whole of it, on one line, or ask for it again"

# A hyperlink in HTML or in Markdown counts by its address, and not by the words that stand for it.
_HYPERLINK = re.compile(r'<a\s[^<>]*?href="([^"]*)"[^<>]*>[^<]*|\[[^\[\]]*\]\(([^()\s]*)\)')
# A mail system may put a whole link, percent-encoded, inside a link of its own.
_ENCODED_LINK = re.compile(r"(?:#|%(?:25)*23)v%(?:25)*3D[\w%+.~*-]*", re.IGNORECASE)
_UNBROKEN_TEXT = re.compile(r"#?[\w%+&=.~*'’…-]+")
_SIGN_OF_A_LINK = re.compile(rf"^#v=\d|(?:^#?|&)rates=|&(?:{'|'.join(KEYS[1:-1])})=")

Choice = TypeVar("Choice", bound=StrEnum)


class FlightLink(NamedTuple):
    """All that is needed to fly a flight again to the same bits, and the name of who flew it."""

    rates: tuple[Decimal, ...]
    tuning: Tuning = Tuning()
    arithmetic: Arithmetic = Arithmetic.PDP8
    name: str = ""
    help: Help | None = None
    """The most help that the flight had, if the link says."""

    @property
    def model(self) -> Model:
        return game_model(self.tuning, self.arithmetic)

    def flown(self) -> Flight:
        """Return the flight as far as the link's rates take it."""
        return launch(self.model).then(*(as_typed(self.arithmetic, rate) for rate in self.rates))

    def as_text(self) -> str:
        """Return the link from its # onward. Options that have their usual values are left out."""
        rates = schedule.abbreviate([_short_enough(rate) for rate in self.rates])
        fields = {"rates": rates} | _fields_of(self.tuning, self.arithmetic)
        if self.help is not None:
            fields["help"] = self.help.name.lower()
        return _as_text(fields | ({"name": self.name} if self.name else {}))


class Challenge(NamedTuple):
    """A world to fly in, the most help that is allowed, and whether figures must be in SI."""

    tuning: Tuning = Tuning()
    arithmetic: Arithmetic = Arithmetic.PDP8
    help: Help = Help.AUTOPILOT
    in_si: bool = False

    def as_text(self) -> str:
        fields = _fields_of(self.tuning, self.arithmetic) | ({"units": "si"} if self.in_si else {})
        return _as_text(fields | {"help": self.help.name.lower()})


def _fields_of(tuning: Tuning, arithmetic: Arithmetic) -> dict[str, str]:
    fields: dict[str, str] = {}
    if tuning.physics is not Physics.AS_IN_1969:
        fields["physics"] = tuning.physics
    if arithmetic is not Arithmetic.PDP8:
        fields["arithmetic"] = arithmetic
    options = tuning.without_usual_values().options
    return fields | {name: str(value) for name, value in options.items()}


def _as_text(fields: Mapping[str, str]) -> str:
    text = f"#v={VERSION}&check={_check_of(fields)}&{urlencode(fields, errors='replace')}"
    if text[-1] in CLOSING_MARKS:  # Unescaped, it would be taken for part of a sentence.
        return f"{text[:-1]}%{ord(text[-1]):X}"
    return text


def links_in(text: str) -> list[str]:
    """Return each link in some text, and each piece of one. A link ends at a space or a quote."""
    text = html.unescape(_HYPERLINK.sub(r" \1\2 ", text))
    text = _ENCODED_LINK.sub(lambda found: f"{_decoded(found[0])} ", text)
    pieces = filter(_SIGN_OF_A_LINK.search, _UNBROKEN_TEXT.findall(text))
    return [piece if _ends_in_dots(piece) else piece.rstrip(CLOSING_MARKS) for piece in pieces]


def the_link_in(text: str) -> str:
    """Return the one link in some text, or raise LanderError if it has several."""
    if len(found := set(links_in(text))) > 1:
        raise LanderError(
            f"there are {len(found)} links, or pieces of one. Give one whole link, on one line, "
            "or use `lander rank` for them all"
        )
    return found.pop() if found else text


def parse_link(text: str) -> FlightLink:
    """Read a text that is one link, which must be that of a flight."""
    if isinstance(link := parse_flight_or_challenge(text), Challenge):
        raise LanderError("the link is a challenge, with no flight in it. Share gives a flight's")
    return link


def parse_flight_or_challenge(text: str) -> FlightLink | Challenge:
    """Read a text that is one link, such as a browser's address or a command's argument."""
    if len(text) > LONGEST_LINK:
        raise LanderError(f"the link is longer than {LONGEST_LINK:,} characters")
    if encoded := _ENCODED_LINK.search(text):
        text = _decoded(encoded[0])
    before, _, after = text.partition("#")
    pairs = parse_qsl((after or before).strip(), keep_blank_values=True)
    fields = dict(pairs)
    if fields.get("v", VERSION) != VERSION:
        raise LanderError("the link is damaged, or was made by a later lander: its v is not 1")
    is_changed = "check" in fields and fields["check"] != _check_of(fields)
    if is_changed or _ends_in_dots(text):
        raise LanderError(f"the link has been cut or changed. {ADVICE}")
    if "v" not in fields or not fields.keys() & set(KEYS[2:-1]):
        raise LanderError(f"it is no flight link, or only part of one. {ADVICE}")
    if unknown := [key for key in fields if key not in KEYS]:
        raise LanderError(
            f"the link is damaged, or was made by a later lander: {unknown[0][:20]!r} is unknown"
        )
    if len(pairs) > len(fields):
        raise LanderError("the link gives an option twice")
    try:
        physics = _one_of(fields, "physics", Physics.AS_IN_1969)
        arithmetic = _one_of(fields, "arithmetic", Arithmetic.PDP8)
        tuning = Tuning.from_options(physics, fields).without_usual_values()
        if fields.get("help", "none") not in HELPS or fields.get("units", "si") != "si":
            raise LanderError(f"help must be one of {', '.join(HELPS)}, and units must be si")
        if "rates" not in fields:
            allowed = HELPS[fields.get("help", "autopilot")]
            return Challenge(tuning, arithmetic, allowed, in_si="units" in fields)
        rates, name = tuple(schedule.parse(fields["rates"])), checked_name(fields.get("name", ""))
        return FlightLink(rates, tuning, arithmetic, name, HELPS.get(fields.get("help", "")))
    except LanderError as error:
        raise LanderError(f"the link is damaged: {error}") from None


def checked_name(name: str) -> str:
    name = name.strip()
    if len(name) > LONGEST_NAME:
        raise LanderError(f"a name may have at most {LONGEST_NAME} characters")
    return name


def _check_of(fields: Mapping[str, str]) -> str:
    """Return five characters that depend on every field but `v` and `check`, in any order."""
    lines = (f"{key}={fields[key]}\n" for key in sorted(fields.keys() - {"v", "check"}))
    checksum = zlib.crc32("".join(lines).encode(errors="replace"))
    return b32encode(checksum.to_bytes(4))[:5].decode().lower()


def _ends_in_dots(link: str) -> bool:
    """Whether a chat has shortened a link. One that has no `check` shows it in no other way."""
    return link.rstrip(" \n*_~").endswith(("...", "…"))


def _decoded(link: str) -> str:
    while link[:3].lower() != "#v=":
        link = unquote(link)
    return link


def _one_of(fields: dict[str, str], key: str, usual: Choice) -> Choice:
    try:
        return type(usual)(fields.get(key, usual))
    except ValueError:
        raise LanderError(f"{key} must be {' or '.join(type(usual))}") from None


def _short_enough(rate: Decimal) -> Decimal:
    """Shorten a rate that is too long for a schedule, to the digits that a double keeps.

    Nothing is lost, as only a game on doubles can have read so long a rate.
    """
    return Decimal(repr(float(rate))) if len(str(rate)) > schedule.MAX_RATE_LENGTH else rate
