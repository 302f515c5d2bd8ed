"""What `lander --flight` is given: a link, or a file that holds one flight in any form."""

from pathlib import Path

from lander import LanderError
from lander.cli.options import notice
from lander.lunar.actions import OpenLink
from lander.lunar.league.entries import entries_in
from lander.lunar.program.kept_flights import parse_flight
from lander.lunar.schedules import links
from lander.lunar.schedules.link_finder import links_in
from lander.lunar.schedules.schedule_files import has_a_program
from lander.storage import files


def action_that_opens(link_or_file: str) -> OpenLink:
    """Return the action, or raise LanderError now, while there is no screen to hide it."""
    if links_in(link_or_file) or "://" in link_or_file:
        return OpenLink(links.parse_link(link_or_file).as_text())
    name, data = link_or_file, files.read_bytes(Path(link_or_file))
    if has_a_program(lines := files.split_lines(data, name)):
        parse_flight(data, name)
        return OpenLink("\n".join(lines))
    entries, refused, notices = entries_in(lines, name)
    if len(entries) + len(refused) > 1:
        raise LanderError(f"{name} has more than one flight; `lander rank` takes them all")
    if refused:
        raise LanderError(refused[0].rstrip("."))
    notice("\n".join(notices))
    return OpenLink(entries[0].link.as_text())
