"""FOCAL listings, read from files as people have them."""

import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from emulators.focal.memory import HEADER, line_label
from emulators.focal.typing_in import MAX_LINE
from emulators.machine import BACK_ARROW, BELL, RUBOUT
from lander import LanderError
from lander.focal import punched
from lander.host.keyboard import LOOKALIKES, no_key_for
from lander.storage import files
from lander.storage.checking import require

VERBATIM = "C-VERBATIM"
"""This comment says to take the numbered lines just as they stand, small letters and all."""
ABOVE_ALL, BELOW_ALL = 0, 3200
"""A comment at the head or at the foot of a file has one of these in place of a line number."""

_NUMBERED = re.compile(r"0*(\d{1,4})\.(\d{1,2})(?![\d.])(.*)", re.ASCII | re.DOTALL)
_BASIC_LINE = r"(?i) *\d{1,5} *(PRINT|REM|LET|INPUT|IF|FOR|NEXT|GO ?(TO|SUB)|END|[A-Z]\w? ?=)"
_CAN_BE_TYPED = re.compile(rf"[^\r\x03_\x7f]{{0,{MAX_LINE}}}")
_COMMAND = re.compile(r'(?:"[^"]*"?|[^";])*;?')
_OUTSIDE_QUOTES = re.compile(r'([^"]*)("[^"]*"?)?')
# People type these commands around a listing. FOCAL reads only a command's first letter, but these
# patterns are stricter, so that a line of prose does not match.
_ALL, _TARGET = r"A(?:LL?)?", r"\d{1,2}(?:\.\d{1,2})?"
_HARMLESS = re.compile(rf"W(?:R|RI|RIT|RITE)?(?: +(?:{_ALL}|{_TARGET}))?|E(?:R|RA|RAS|RASE)?|")
_ERASE_ALL = re.compile(rf"E(?:R|RA|RAS|RASE)? +{_ALL}")
START = re.compile(rf"(?P<verb>G(?:O|OT|OTO)?|DO?)(?: +(?:{_ALL}|(?P<target>{_TARGET})))?")


class Comment(NamedTuple):
    """An unnumbered comment in a file, which FOCAL does not store."""

    above: int
    """The number of the line that follows it."""
    text: str


class Listing(NamedTuple):
    """A FOCAL program, with its file's comments and the commands that start it."""

    name: str
    lines: Mapping[int, str]
    """The text of each line by its number, with 2.10 as 210."""
    commands: tuple[str, ...] = ("G",)
    """What to type once the lines are stored."""
    lines_in_file: Mapping[int, int] = MappingProxyType({})
    comments: tuple[Comment, ...] = ()

    def check(self) -> None:
        require(all(100 < number < BELOW_ALL and number % 100 for number in self.lines))
        require(all(map(_CAN_BE_TYPED.fullmatch, self.lines.values())))
        require(all(text.isascii() for text in (*self.lines.values(), *self.commands)))

    def place_of(self, number: int) -> str:
        return f"{self.name}, line {self.lines_in_file.get(number) or line_label(number)}"


def read_listing(path: Path) -> Listing:
    return parse_listing(files.read_bytes(path, files.MAX_PROGRAM_BYTES), str(path))


def parse_listing(data: bytes, name: str) -> Listing:
    rows = _rows(data, name)
    if not any(row.strip() for row in rows):
        raise LanderError(f"{name} has no FOCAL lines in it")
    reader = _ListingReader(verbatim=VERBATIM in rows[:3], printed_by_write=HEADER in rows)
    # A file with no numbered line is a list of direct commands.
    direct = not any(_NUMBERED.match(_bare(row)) for row in rows)
    if direct and _looks_like_basic(rows):
        raise LanderError(
            f"{name} is a BASIC listing, and not FOCAL. BASIC numbers its lines 10, 20, 30, "
            "where FOCAL has 1.10, 1.20, 1.30"
        )
    for line_in_file, row in enumerate(rows, 1):
        try:
            reader.take(row, line_in_file, direct)
        except ValueError as error:
            raise LanderError(f"{name}, line {line_in_file}: {error}") from None
    commands = reader.commands if direct else reader.commands or ["G"]
    reader.place_comments(BELOW_ALL)
    return Listing(
        name, reader.lines, tuple(commands), reader.lines_in_file, tuple(reader.comments)
    )


def line_number(group: int, step: str) -> int:
    """Return 210 for the two halves of 2.1 or 02.10, and 200 for group 2 with no step."""
    return 100 * group + int(step.ljust(2, "0"))


def _looks_like_basic(rows: list[str]) -> bool:
    basic_rows = [row for row in rows if re.match(_BASIC_LINE, row)]
    filled_rows = [row for row in rows if row]
    return len(basic_rows) > len(filled_rows) / 3


def _rows(data: bytes, name: str) -> list[str]:
    data = punched.text_of(data) if punched.is_tape(data) else data.rstrip(b"\0\x1a")
    if b"\0" in data:
        data = re.sub(rb"(?<=[\r\n])\0+", b"", data)  # These NULs gave a carriage time to return.
    if punched.is_binary(data):
        raise LanderError(
            f"{name} is binary, and neither text nor a tape of a listing. A later FOCAL, such as "
            "OS/8's, saves programs in a form that FOCAL-69 cannot read: WRITE it out as text there"
        )
    return [_corrected(row) for row in files.split_lines(data, name)]


def _corrected(row: str) -> str:
    """Apply the typist's corrections: a rubout takes back a character, and a back-arrow a line."""
    if RUBOUT in row:
        kept: list[str] = []
        for char in row:
            if char != RUBOUT:
                kept.append(char)
            elif kept:
                kept.pop()
        row = "".join(kept)
    # An underscore is a back-arrow only outside a comment, and if a line number follows it.
    has_comment = re.match(r"(?:[^_]*;|[ *]*+[\d.]*+) *+[Cc#]", row)
    retyped = re.split("←" if has_comment else "[_←]", row)[-1]
    return retyped if re.match(r" *\d\d?\.\d\d? ", retyped) else row


def _bare(row: str) -> str:
    """Return a row without the prompts and the spaces in front of it."""
    return re.sub(r"^[\s*\x1a\ufeff]+", "", row)


class _ListingReader:
    """Sorts the rows of a file into numbered lines, comments and commands."""

    def __init__(self, verbatim: bool, printed_by_write: bool) -> None:
        self._verbatim, self._printed_by_write = verbatim, printed_by_write
        self.lines: dict[int, str] = {}
        self.lines_in_file: dict[int, int] = {}
        self.commands: list[str] = []
        self.comments: list[Comment] = []
        self._unplaced: list[str] = []
        self._erase_is_pending = False

    def take(self, row: str, line_in_file: int, direct: bool) -> None:
        row = _bare(row)
        if numbered := _NUMBERED.fullmatch(row):
            self._store(int(numbered[1]), numbered[2], numbered[3], line_in_file)
        elif row.rstrip() in ("", HEADER, VERBATIM):
            return
        elif row[0] in "Cc#":
            self._unplaced.append(row)
        elif direct:
            self.commands.append(_within_limit(as_typed(row)))
        else:
            for command in row.upper().translate(LOOKALIKES).split(";"):
                self._obey(" ".join(command.split()), row)

    def place_comments(self, above: int) -> None:
        """Attach the waiting comments to a line, or to the head of the file if none is stored."""
        self.comments += [Comment(above if self.lines else ABOVE_ALL, c) for c in self._unplaced]
        self._unplaced = []

    def _store(self, group: int, step: str, text: str, line_in_file: int) -> None:
        if group > 31:
            raise ValueError(
                f"line number {group}.{step} is from a later FOCAL; FOCAL-69's end at 31.99"
            )
        if not group or not int(step):
            raise ValueError(f"{group}.{step} is not a line number from 1.01 to 31.99")
        number = line_number(group, step)
        self.place_comments(number)
        # ERASE ALL takes effect at the next numbered line, so one at a file's foot erases nothing.
        if self._erase_is_pending:
            self.lines, self._erase_is_pending = {}, False
        text = text.replace("@", "")  # FOCAL cannot store an @.
        if self._verbatim and text.isascii() and BACK_ARROW not in text:
            text = text.removeprefix(" ")
        else:
            text = as_typed(text, keep_last_spaces=self._printed_by_write)
        self.lines[number], self.lines_in_file[number] = _within_limit(text), line_in_file

    def _obey(self, command: str, row: str) -> None:
        if _ERASE_ALL.fullmatch(command):
            self._erase_is_pending = True
        elif start := START.fullmatch(command):
            chosen = f"{start['verb'][0]} {start['target']}" if start["target"] else "G"
            if chosen not in self.commands:
                self.commands.append(chosen)
        elif not _HARMLESS.fullmatch(command):
            raise ValueError(f"{row[:24]!r} does not start with a line number from 1.01 to 31.99")


def _within_limit(text: str) -> str:
    if len(text) > MAX_LINE:
        raise ValueError(f"the line is longer than {MAX_LINE} characters")
    return text


def as_typed(text: str, keep_last_spaces: bool = False) -> str:
    """Return a line's text in the Teletype's own characters. Raise ValueError if it has others."""
    _within_limit(text.strip())
    if not text.strip():
        return ""
    text, typed = text.translate(LOOKALIKES).lstrip(), ""
    for command in _COMMAND.finditer(text):
        if command[0].lstrip(" \t,")[:1] in ("C", "c"):
            typed += as_comment(text[command.start() :])
            return typed if keep_last_spaces else typed.rstrip()
        for char in command[0]:
            _check_character(char)
        typed += _OUTSIDE_QUOTES.sub(
            lambda part: part[1].upper().replace("\t", " ") + (part[2] or ""), command[0]
        )
    return typed if keep_last_spaces or typed.count('"') % 2 else typed.rstrip()


def as_comment(text: str) -> str:
    """Return a comment in the nearest characters that FOCAL has, since it never reads them."""
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text)
        text = "".join(char for char in letters if not unicodedata.combining(char))
    return re.sub(r"[^ -^]", "-", text.upper().replace("\t", " "))


def _check_character(char: str) -> None:
    if char in "“”„‘’«»":
        raise ValueError("typographic quotes; FOCAL needs the straight ones, \" and '")
    if char == "\ufffd":
        raise ValueError("a byte that is not ASCII, perhaps a typographic quote or an accent")
    if char == BACK_ARROW:
        raise ValueError("FOCAL cannot store an underscore: that key erases the line")
    if not " " <= char <= "~" and char not in "\t\f" + BELL:
        raise ValueError(no_key_for(char))
