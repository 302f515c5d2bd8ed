"""What `lander --flight` is given: a link, or a file that holds one flight in any form."""

from pathlib import Path

from lander import LanderError
from lander.cli.options import notice, options_given
from lander.focal.engines import InterpreterEngine
from lander.lunar.formats.link_finder import links_in
from lander.lunar.formats.links import parse_link
from lander.lunar.formats.schedule_files import has_a_program
from lander.lunar.game.kept_flights import KeptFlight, parse_flight
from lander.lunar.game.running import Setup
from lander.lunar.league.entries import entries_in
from lander.lunar.listing.tuning import Tuning
from lander.storage import files


def read_flight(link_or_file: str) -> KeptFlight:
    """Return the flight, or raise LanderError now, while there is no screen to hide it."""
    if links_in(link_or_file) or "://" in link_or_file:
        return KeptFlight(parse_link(link_or_file), None)
    name, data = link_or_file, files.read_bytes(Path(link_or_file))
    if has_a_program(lines := files.split_lines(data, name)):
        return parse_flight(data, name)
    entries, refused, notices = entries_in(lines, name)
    if len(entries) + len(refused) > 1:
        raise LanderError(f"{name} has more than one flight; `lander rank` takes them all")
    if refused:
        raise LanderError(refused[0].rstrip("."))
    notice("\n".join(notices))
    return KeptFlight(entries[0].link, None)


def setup_for(flight: KeptFlight, from_options: Setup) -> Setup:
    """Return the flight's own setup, except for whatever the command line has chosen."""
    link, (listing, tuning, engine) = flight.link, from_options
    if flight.listing and "program" not in options_given():
        listing = flight.listing
    if "arithmetic" not in options_given() and isinstance(engine, InterpreterEngine):
        engine = InterpreterEngine(link.arithmetic)
    physics = tuning.physics if "physics" in options_given() else link.tuning.physics
    return Setup(
        listing, Tuning.from_options(physics, link.tuning.options | tuning.options), engine
    )
