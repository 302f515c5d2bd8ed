"""Saving the FOCAL program that is in a machine, and keeping it while it is not saved."""

from collections.abc import Mapping

from lander import LanderError
from lander.focal import saving
from lander.focal.listing import Listing
from lander.storage.autosave import Autosave
from lander.storage.store import FileStore, KeptFileKind, about_saving

PROGRAMS = KeptFileKind("programs", "unsaved", ".fc")


class ProgramAutosave:
    """Keeps a program in the data folder for as long as it differs from its own file."""

    def __init__(self, store: FileStore | None, listing: Listing) -> None:
        self._store, self._autosave = store, Autosave(store, PROGRAMS)
        self.listing = listing
        """The program as it was last loaded or saved. One that matches it needs no autosave."""
        self._erased = False

    def update(self, program: Mapping[int, str]) -> None:
        """Call this whenever the program may have changed, and when it has been erased."""
        if not program:  # After ERASE ALL, the last copy stays until there is another program.
            self._erased = True
            return
        if program == self.listing.lines:
            self._erased = False
        self._autosave.update(self._unsaved(program))

    def mark_as_unsaved(self) -> None:
        """Keep the program that has just been loaded, as if it had been typed."""
        program, self.listing = self.listing.lines, self.listing._replace(lines={})
        self.update(program)

    def save(self, program: Mapping[int, str], name: str) -> str:
        """Write the program to a file that the user named, and return a sentence that says so."""
        assert self._store
        if not program:
            return f"There is no program to save, so nothing is written to {name}."
        backup = self._store.save(name, self.as_file(program))
        self._mark_as_on_file(program)
        self._autosave.update(None)
        return about_saving("program", name, backup)

    def close(self, program: Mapping[int, str]) -> str | None:
        """Keep the program for good if it is not saved, and return a sentence that says where."""
        name = self._autosave.close(self._unsaved(program))
        self._mark_as_on_file(program)
        return f"Your changed program is kept as {name}" if name else None

    def close_on_leaving(self, program: Mapping[int, str]) -> str | None:
        """Keep an unsaved program for good. If that fails, return its text in the message."""
        try:
            return self.close(program)
        except LanderError as error:
            return f"{error}. This was your program:\n{self.as_file(program).decode()}"

    def _unsaved(self, program: Mapping[int, str]) -> bytes | None:
        changed = program and program != self.listing.lines
        return self.as_file(program) if changed else None

    def as_file(self, program: Mapping[int, str]) -> bytes:
        return saving.as_file(program, self._source(program))

    def _source(self, program: Mapping[int, str]) -> Listing:
        """Return the program's listing. One typed after ERASE ALL has no comments and no start."""
        if self._erased and program != self.listing.lines:
            return Listing(self.listing.name, {})
        return self.listing

    def _mark_as_on_file(self, program: Mapping[int, str]) -> None:
        self.listing = saving.with_lines(self._source(program), program)
        self._erased = not program
