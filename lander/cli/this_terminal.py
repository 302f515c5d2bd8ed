"""What the terminal that a command prints on can do, and how large it is."""

import os
import sys

CANNOT_MOVE_ITS_CURSOR = "dumb"
"""Rich sends no escape sequences to a terminal that has this TERM."""


def correct_the_environment() -> None:
    """Make TERM, COLUMNS and LINES match the real terminal, as Click, Rich and Textual obey them.

    If the output goes to a pipe, there is no terminal to ask, so they are left as they are.
    """
    if not (sys.stdout and sys.stdout.isatty()):
        return
    if not _moves_its_cursor():
        os.environ["TERM"] = CANNOT_MOVE_ITS_CURSOR
    try:
        columns, lines = os.get_terminal_size(sys.stdout.fileno())
    except OSError:  # Windows calls NUL a terminal, but it has no size.
        return
    for name, size in (("COLUMNS", columns), ("LINES", lines)):
        if size and is_dumb():  # Rich never asks such a terminal for its size.
            os.environ[name] = str(size)
        elif size:  # A terminal on a serial line may not know its size, and says 0.
            os.environ.pop(name, None)


def is_dumb() -> bool:
    return os.environ.get("TERM") == CANNOT_MOVE_ITS_CURSOR


def _moves_its_cursor() -> bool:
    """Whether the terminal knows ANSI's sequences, which are the only ones that we can send."""
    if sys.platform == "win32":  # All of Windows' consoles know them, and none sets TERM.
        return True
    import curses

    if os.environ.get("TERM", "") in ("", "unknown", CANNOT_MOVE_ITS_CURSOR):
        return False
    try:
        curses.setupterm()
    except curses.error as error:
        # Curses fails for a printing terminal, and for one that it has never heard of. The second
        # kind is likely to be modern, and so to know ANSI's sequences.
        return "could not find" in str(error)
    return b"\x1b[" in (curses.tigetstr("cup") or b"")
