"""Noticing a program that was written for a later FOCAL than 1969's."""

import re

from lander.focal.listing import Listing

_STRING = re.compile(r'"[^"]*"?')
_COMMENT = re.compile(r"(^|;)[ ,]*C.*")
_LATER_COMMAND = re.compile(r"(?:^|;) *([BHJKNOPUVXYZ][A-Z]*|L[A-Z]* +[A-Z]+)(?![A-Z0-9]*[=(\[<])")
_LATER_FUNCTION = re.compile(
    r"\b(F(?:IN|IND|OUT|CHR|LEN|RA|RAC|MIN|MAX|SR|MQ|DAY|TIM|TRM|PUT|GET|SBR|PRM|CLK|VER))[(\[<]"
)


def without_words(line: str) -> str:
    """Return a line of FOCAL with a space for each quotation, and without its comment."""
    return _COMMENT.sub("", _STRING.sub(" ", line))


def later_dialect(listing: Listing) -> str | None:
    """Return a notice if the listing uses a command or function from a later FOCAL.

    Such a line is stored, and fails only if it is reached.
    """
    for number, text in listing.lines.items():
        code = without_words(text)
        for kind, pattern in (("command", _LATER_COMMAND), ("function", _LATER_FUNCTION)):
            if found := pattern.search(code):
                return (
                    f"{listing.place_of(number)}: FOCAL-69 has no {kind} {found[1]}. "
                    "This looks like a program for a later FOCAL, and will stop there."
                )
    return None
