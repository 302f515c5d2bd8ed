"""FOCAL listings, read from files as people have them."""

import re
from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from emulators.focal.memory import HEADER, line_label
from emulators.focal.typing_in import MAX_LINE
from emulators.machine import BACK_ARROW, BELL, RUBOUT
from lander import LanderError
from lander.focal import punched
from lander.host.keyboard import LOOKALIKES
from lander.storage import files

VERBATIM = "C-VERBATIM"
"""A line that says: take the numbered lines just as they stand, small letters and all."""

_NUMBERED = re.compile(r"0*(\d{1,4})\.(\d{1,2})(?![\d.])(.*)", re.ASCII | re.DOTALL)
_COMMAND = re.compile(r'(?:"[^"]*"?|[^";])*;?')
_OUTSIDE_QUOTES = re.compile(r'([^"]*)("[^"]*"?)?')
# What people type around a listing. FOCAL goes by first letters, but prose must not match.
_ALL, _TARGET = r"A(?:LL?)?", r"\d{1,2}(?:\.\d{1,2})?"
_HARMLESS = re.compile(rf"W(?:R|RI|RIT|RITE)?(?: +(?:{_ALL}|{_TARGET}))?|E(?:R|RA|RAS|RASE)?|")
_ERASE_ALL = re.compile(rf"E(?:R|RA|RAS|RASE)? +{_ALL}")
_START = re.compile(rf"(?P<verb>G(?:O|OT|OTO)?|DO?)(?: +(?:{_ALL}|(?P<target>{_TARGET})))?")


class Listing(NamedTuple):
    name: str
    lines: Mapping[int, str]
    """By line number, with 2.10 as 210."""
    commands: tuple[str, ...] = ("G",)
    """What to type once the lines are stored."""
    lines_in_file: Mapping[int, int] = MappingProxyType({})

    def place_of(self, number: int) -> str:
        return f"{self.name}, line {self.lines_in_file.get(number) or line_label(number)}"


def read_listing(path: Path) -> Listing:
    return parse_listing(files.read_bytes(path), str(path))


def parse_listing(data: bytes, name: str) -> Listing:
    rows = _rows(data, name)
    if not any(row.strip() for row in rows):
        raise LanderError(f"{name} has no FOCAL lines in it")
    reader = _ListingReader(verbatim=VERBATIM in rows[:3], as_written=HEADER in rows)
    direct = not any(_NUMBERED.match(_bare(row)) for row in rows)
    for line_in_file, row in enumerate(rows, 1):
        try:
            reader.take(row, line_in_file, direct)
        except ValueError as error:
            raise LanderError(f"{name}, line {line_in_file}: {error}") from None
    commands = reader.commands if direct else reader.commands or ["G"]
    return Listing(name, reader.lines, tuple(commands), reader.lines_in_file)


def _rows(data: bytes, name: str) -> list[str]:
    data = punched.typed_on(data) if punched.is_tape(data) else data.rstrip(b"\0\x1a")
    if b"\0" in data and not data.startswith((b"\xff\xfe", b"\xfe\xff")):
        data = re.sub(rb"(?<=[\r\n])\0+", b"", data)  # the NULs that gave a carriage time
    if punched.is_binary(data):
        raise LanderError(
            f"{name} is binary, and neither text nor a tape of a listing. A later FOCAL, such as "
            "OS/8's, saves programs in a form that FOCAL-69 cannot read: WRITE it out as text there"
        )
    return [_corrected(row) for row in files.split_lines(data, name)]


def _corrected(row: str) -> str:
    """As the typist meant it: a rubout takes back a character, and a back-arrow the whole line."""
    if RUBOUT in row:
        kept: list[str] = []
        for char in row:
            kept[len(kept) - (char == RUBOUT and bool(kept)) :] = char.strip(RUBOUT)
        row = "".join(kept)
    # In text, an underscore is more often a slip. It is a back-arrow if a new line follows it.
    retyped = re.split("[_←]", row)[-1]
    return retyped if re.match(r" *\d\d?\.\d\d? ", retyped) else row


def _bare(row: str) -> str:
    """Without the prompts and the spaces in front of it."""
    return re.sub(r"^[\s*\x1a\ufeff]+", "", row)


class _ListingReader:
    def __init__(self, verbatim: bool, as_written: bool) -> None:
        self._verbatim, self._as_written = verbatim, as_written
        self.lines: dict[int, str] = {}
        self.lines_in_file: dict[int, int] = {}
        self.commands: list[str] = []
        self._erasing = False

    def take(self, row: str, line_in_file: int, direct: bool) -> None:
        row = _bare(row)
        if numbered := _NUMBERED.fullmatch(row):
            self._store(int(numbered[1]), numbered[2], numbered[3], line_in_file)
        elif not row or row[0] in "Cc#":
            return
        elif direct:
            self.commands.append(_within_limit(as_typed(row)))
        else:
            for command in row.upper().translate(LOOKALIKES).split(";"):
                self._obey(" ".join(command.split()), row)

    def _store(self, group: int, step: str, text: str, line_in_file: int) -> None:
        if group > 31:
            raise ValueError(
                f"line number {group}.{step} is from a later FOCAL; FOCAL-69's end at 31.99"
            )
        if not group or not int(step):
            raise ValueError(f"{group}.{step} is not a line number from 1.01 to 31.99")
        if self._erasing:  # only now, or ERASE ALL at the foot of a file would leave nothing
            self.lines, self._erasing = {}, False
        text = text.replace("@", "")  # FOCAL cannot store it
        if self._verbatim and text.isascii() and BACK_ARROW not in text:
            text = text.removeprefix(" ")
        else:
            text = as_typed(text, keep_last_spaces=self._as_written)
        number = 100 * group + int(step.ljust(2, "0"))
        self.lines[number], self.lines_in_file[number] = _within_limit(text), line_in_file

    def _obey(self, command: str, row: str) -> None:
        if _ERASE_ALL.fullmatch(command):
            self._erasing = True
        elif start := _START.fullmatch(command):
            chosen = f"{start['verb'][0]} {start['target']}" if start["target"] else "G"
            self.commands += [chosen] * (chosen not in self.commands)
        elif not _HARMLESS.fullmatch(command):
            raise ValueError(f"{row[:24]!r} does not start with a line number from 1.01 to 31.99")


def _within_limit(text: str) -> str:
    if len(text) > MAX_LINE:
        raise ValueError(f"the line is longer than {MAX_LINE} characters")
    return text


def as_typed(text: str, keep_last_spaces: bool = False) -> str:
    """A line's text in the Teletype's own characters. Raises ValueError if it has others."""
    text, typed = _within_limit(text.strip()) and text.translate(LOOKALIKES).lstrip(), ""
    for command in _COMMAND.finditer(text):
        if command[0].lstrip(" \t,")[:1] in ("C", "c"):
            typed += _comment(text[command.start() :])
            return typed if keep_last_spaces else typed.rstrip()
        for char in command[0]:
            _check(char)
        typed += _OUTSIDE_QUOTES.sub(
            lambda part: part[1].upper().replace("\t", " ") + (part[2] or ""), command[0]
        )
    return typed if keep_last_spaces or typed.count('"') % 2 else typed.rstrip()


def _comment(text: str) -> str:
    """FOCAL never reads a comment, so anything near enough will do."""
    if not text.isascii():
        import unicodedata

        letters = unicodedata.normalize("NFKD", text)
        text = "".join(char for char in letters if not unicodedata.combining(char))
    return re.sub(r"[^ -^]", "-", text.upper().replace("\t", " "))


def _check(char: str) -> None:
    if char in "“”„‘’«»":
        raise ValueError("typographic quotes; FOCAL needs the straight ones, \" and '")
    if char == "\ufffd":
        raise ValueError("a byte that is not ASCII, perhaps a typographic quote or an accent")
    if char == BACK_ARROW:
        raise ValueError("FOCAL cannot store an underscore: that key erases the line")
    if not " " <= char <= "~" and char not in "\t\f" + BELL:
        import unicodedata

        name = unicodedata.name(char, "a control character").lower()
        raise ValueError(f"a Teletype has no key for U+{ord(char):04X} ({name})")
