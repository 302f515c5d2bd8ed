"""Two early lunar landing games, and everything that connects them to the outside."""

import re
import shlex
import sys


def printable(text: str) -> str:
    """Spell out any control characters, so that a file's name cannot control a terminal."""
    kept = "\n\u200c\u200d"  # The two joiners are part of Persian words, and of some emoji.
    return "".join(c if c.isprintable() or c in kept else ascii(c)[1:-1] for c in text)


def one_line(text: str) -> str:
    """Return text with nothing in it that could move a cursor or start a line."""
    return printable(" ".join(text.split()))


def as_one_argument(name: str) -> str:
    """Quote a file's name for a command that the user will paste. cmd has only double quotes."""
    if re.fullmatch(r"[\w./:+-]+", name):
        return name
    if sys.platform == "win32" or not re.search(r'["$`!\\]', name):
        return f'"{name}"'
    return shlex.quote(name)  # Between double quotes, bash and zsh would still act on those marks.


class LanderError(Exception):
    """Something that the user can put right. The message says what, and is all they see."""

    def __init__(self, message: str) -> None:
        super().__init__(printable(message))
