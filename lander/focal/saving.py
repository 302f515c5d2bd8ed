"""A FOCAL program as the text of a file."""

from collections.abc import Mapping

from emulators.focal.memory import HEADER, listing
from lander import LanderError
from lander.focal.listing import VERBATIM, Listing, parse_listing


def as_written(program: Mapping[int, str]) -> str:
    """What WRITE prints. If reading that back would tidy a line, a comment says not to."""
    paper = listing(dict(program))
    try:
        if parse_listing(paper.encode(), "").lines == program:
            return paper
    except LanderError:
        pass
    return paper.replace(HEADER, f"{HEADER}\r\n{VERBATIM}", 1)


def as_file(program: Mapping[int, str], source: Listing) -> bytes:
    """Return the contents of a saved program. `source` is the listing that it was loaded from."""
    return as_written(program).replace("\r\n", "\n").encode()
