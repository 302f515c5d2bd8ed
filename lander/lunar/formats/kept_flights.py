"""The file in which earlier releases kept a flight: its link, and then any program of its own."""

from contextlib import suppress
from typing import NamedTuple

from lander import LanderError
from lander.focal.listing import Listing, parse_listing
from lander.lunar.formats.links import FlightLink, links_in, parse_link


class KeptFlight(NamedTuple):
    """A flight that has been read from its file."""

    link: FlightLink
    listing: Listing | None
    """The program that it was flown on, or None if that was Storer's or ours."""


def has_a_program(lines: list[str]) -> bool:
    """Whether this is the file of a flight on a changed program, which follows its link."""
    first_line, _, rest = "\n".join(lines).strip().partition("\n")
    with suppress(LanderError):
        is_one_link = first_line.startswith("#v=") and not links_in(rest)
        return is_one_link and bool(parse_listing(rest.encode(), "").lines)
    return False


def parse_flight(data: bytes, name: str) -> KeptFlight:
    first_line, _, program = data.strip().partition(b"\n")
    try:
        link = parse_link(first_line.decode("utf-8-sig", errors="replace"))
    except LanderError as error:
        raise LanderError(f"cannot open {name}: {error}") from None
    return KeptFlight(link, parse_listing(program, name) if program else None)
