"""Saving a FOCAL program, and rescuing one that was not saved."""

from collections.abc import Mapping
from pathlib import Path

from emulators.focal.memory import HEADER, listing
from lander import LanderError
from lander.focal.listing import VERBATIM, parse_listing
from lander.storage.saving import home, write_new, write_with_backup


def as_written(program: Mapping[int, str]) -> str:
    """What WRITE prints. If reading that back would tidy a line, a comment says not to."""
    paper = listing(dict(program))
    try:
        if parse_listing(paper.encode(), "").lines == program:
            return paper
    except LanderError:
        pass
    return paper.replace(HEADER, f"{HEADER}\r\n{VERBATIM}", 1)


def _as_file(program: Mapping[int, str]) -> bytes:
    return as_written(program).replace("\r\n", "\n").encode()


class Keeper:
    """Knows the last state of the program that can be had again from a file."""

    def __init__(self, kept: Mapping[int, str]) -> None:
        self.kept = dict(kept)

    def save(self, program: Mapping[int, str], path: Path) -> str:
        """Returns a line for the user."""
        backup = write_with_backup(path, _as_file(program))
        self.kept = dict(program)
        return f"The program is saved as {path}" + (
            f"; the old file is {backup}." if backup else "."
        )

    def rescue(self, program: Mapping[int, str]) -> str | None:
        """Put a changed program in the data folder. Returns a line that says where."""
        if not program or program == self.kept:
            return None
        path = write_new(home() / "programs", "unsaved-", ".fc", _as_file(program))
        self.kept = dict(program)
        return f"Your changed program is kept as {path}"

    def rescue_on_leaving(self, program: Mapping[int, str]) -> str | None:
        """There is no second chance, so if it cannot be written, the words hold the program."""
        try:
            return self.rescue(program)
        except LanderError as error:
            return f"{error}. This was your program:\n{_as_file(program).decode()}"
