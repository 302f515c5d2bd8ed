"""Two early lunar landing games, and everything that connects them to the outside."""

import re


def printable(text: str) -> str:
    """With control characters spelled out. A file's name must not be able to work a terminal."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def as_sentence(message: str) -> str:
    """An error's message, for a line on the screen. One that starts with a file's name keeps it."""
    return re.sub(r"^(cannot|this|that)\b", lambda word: word[0].title(), message).rstrip(".") + "."


class LanderError(Exception):
    """Something that the user can put right. The message says what, and is all they see."""

    def __init__(self, message: str) -> None:
        super().__init__(printable(message))
