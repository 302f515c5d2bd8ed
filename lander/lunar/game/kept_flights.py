"""The file of an unfinished flight: its link, and then its program if a link cannot hold that."""

from typing import NamedTuple

from emulators.focal.arithmetic import Arithmetic
from lander import LanderError
from lander.focal import saving
from lander.focal.listing import Listing, parse_listing
from lander.lunar.formats.links import FlightLink, parse_link
from lander.lunar.game.log import FlightLog
from lander.lunar.listing.listings import is_standard
from lander.lunar.listing.tuning import tuning_of
from lander.storage.store import KeptFileKind

FLIGHT_FILES = KeptFileKind("flights", "unfinished", ".txt")


class KeptFlight(NamedTuple):
    """A flight that has been read from its file."""

    link: FlightLink
    listing: Listing | None
    """The program that it was flown on, or None if that was Storer's or ours."""


def as_file(log: FlightLog, source: Listing, arithmetic: Arithmetic) -> bytes:
    """Return the file of a flight. `source` is the listing that its program was loaded from."""
    flown = (checkpoint.previous_rate for checkpoint in log.checkpoints[1:])
    rates = tuple(log.rates if log.landing else flown)
    tuning = tuning_of(log.program)
    if tuning and tuning.is_within_limits and is_standard(log.program):
        return f"{FlightLink(rates, tuning, arithmetic).as_text()}\n".encode()
    link = FlightLink(rates, arithmetic=arithmetic)
    return f"{link.as_text()}\n".encode() + saving.as_file(log.program, source)


def parse_flight(data: bytes, name: str) -> KeptFlight:
    first_line, _, program = data.strip().partition(b"\n")
    link = link_to_open(first_line.decode("utf-8-sig", errors="replace"), name)
    return KeptFlight(link, parse_listing(program, name) if program else None)


def link_to_open(text: str, name: str = "that flight") -> FlightLink:
    try:
        return parse_link(text)
    except LanderError as error:
        raise LanderError(f"cannot open {name}: {error}") from None
