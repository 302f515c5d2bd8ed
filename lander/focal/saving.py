"""A FOCAL program as a file or a paper tape, with its original comments and start commands."""

import textwrap
from collections import deque
from collections.abc import Iterator, Mapping

from emulators.focal.memory import HEADER, covers, line_label
from lander import LanderError
from lander.focal import punched
from lander.focal.listing import (
    ABOVE_ALL,
    START,
    VERBATIM,
    Comment,
    Listing,
    as_comment,
    line_number,
    parse_listing,
)
from lander.storage.files import MAX_PROGRAM_BYTES

# A comment is kept this short, as a real FOCAL has room for about 72 characters on a line.
TAPE_COMMENT_COLUMNS = 64


def as_file(program: Mapping[int, str], source: Listing) -> bytes:
    """Return the contents of a saved program. `source` is the listing that it was loaded from."""
    listing = with_lines(source, program)
    return _text(listing, _comments(listing), "\n").encode()


def as_tape(listing: Listing) -> bytes:
    """Return a paper tape of a listing, which a real FOCAL can read."""
    comments = [
        Comment(comment.above, row)
        for comment in _comments(listing)
        for row in _for_a_teletype(comment.text)
    ]
    return punched.punch(_text(listing, comments, "\r\n"))


def with_lines(source: Listing, program: Mapping[int, str]) -> Listing:
    """Return the listing with this program's lines, less any start command whose line is gone."""
    commands = tuple(
        command
        for command in source.commands
        if _can_start(program, command) or not _can_start(source.lines, command)
    )
    return source._replace(lines=dict(program), commands=commands or ("G",))


def _text(listing: Listing, comments: list[Comment], line_end: str) -> str:
    heading = [HEADER] if _reads_back_unchanged(listing.lines) else [HEADER, VERBATIM]
    text = line_end.join([*heading, *_rows(listing.lines, comments), *_start_rows(listing), ""])
    if comments and len(text.encode()) + 2 * len(punched.LEADER) > MAX_PROGRAM_BYTES:
        # The file would be too large to open again. Without its comments, any program fits.
        return _text(listing, [], line_end)
    return text


def _rows(program: Mapping[int, str], comments: list[Comment]) -> Iterator[str]:
    """Yield the lines as WRITE prints them, with each comment in its place among them."""
    waiting = deque(sorted(comments, key=lambda comment: comment.above))

    def comments_down_to(number: int) -> Iterator[str]:
        while waiting and waiting[0].above <= number:
            yield waiting.popleft().text

    yield from comments_down_to(ABOVE_ALL)
    group = 0
    for number in sorted(program):
        if number // 100 != group:
            group = number // 100
            yield ""
        yield from comments_down_to(number)
        yield f"{line_label(number)} {program[number]}"
    yield from (comment.text for comment in waiting)


def _reads_back_unchanged(program: Mapping[int, str]) -> bool:
    text = "\n".join([HEADER, *_rows(program, []), ""])
    try:
        return parse_listing(text.encode(), "").lines == program
    except LanderError:
        return False


def _comments(source: Listing) -> list[Comment]:
    """Return a listing's comments. Any command that does not start it becomes a comment too."""
    commands = [command for command in source.commands if not START.fullmatch(command)]
    return [*source.comments, *(Comment(ABOVE_ALL, f"C {command}") for command in commands)]


def _start_rows(listing: Listing) -> list[str]:
    """Return the rows that say how to start. A plain GO needs none."""
    rows = []
    for start in filter(None, map(START.fullmatch, listing.commands)):
        verb = "DO" if start["verb"].startswith("D") else "GOTO"
        rows.append(f"{verb} {start['target']}" if start["target"] else "GO")
    return [] if rows in ([], ["GO"]) else ["", *rows]


def _can_start(program: Mapping[int, str], command: str) -> bool:
    """Whether a program has the line or the group that a command names, if it names one."""
    start = START.fullmatch(command)
    if not start or not start["target"]:
        return True
    group, _, step = start["target"].partition(".")
    return any(covers(line_number(int(group), step), number) for number in program)


def _for_a_teletype(comment: str) -> list[str]:
    """Return a comment as rows that a real FOCAL can read and pass over."""
    text = as_comment(comment)
    if not text.startswith("C"):
        text = "C" + text.removeprefix("#")
    return textwrap.wrap(text, TAPE_COMMENT_COLUMNS, subsequent_indent="C ")
