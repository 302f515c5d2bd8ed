"""FOCAL listings: read from files as people save them, and typed into a machine."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from emulators.focal.errors import ERROR_REPORT, meaning_of
from emulators.focal.typing_in import MAX_LINE
from emulators.machine import BACK_ARROW, BELL, FocalMachine, converse
from lander import LanderError
from lander.storage import files

_NUMBERED = re.compile(r"0*(\d{1,2})\.(\d{1,2})(?![\d.])\s*(.*)", re.ASCII)
_IGNORED = re.compile(r"[Cc#].*|\*?")  # comments, blank lines, and the prompt at a tape's end
_OUTSIDE_QUOTES = re.compile(r'([^"]*)("[^"]*"?)?')


class Line(NamedTuple):
    text: str
    line_in_file: int


@dataclass(frozen=True)
class Listing:
    name: str
    lines: dict[str, Line]
    """By FOCAL line number, written as 01.10."""

    @classmethod
    def read(cls, path: Path) -> "Listing":
        return cls.parse(files.read_bytes(path), str(path))

    @classmethod
    def parse(cls, data: bytes, name: str) -> "Listing":
        lines = {}
        for line_in_file, saved in enumerate(files.split_lines(data, name), 1):
            if not _IGNORED.fullmatch(saved := saved.strip()):
                try:
                    number, text = _parse_line(saved)
                except ValueError as error:
                    raise LanderError(f"{name}, line {line_in_file}: {error}") from None
                lines[number] = Line(text, line_in_file)
        if not lines:
            raise LanderError(f"{name} has no numbered FOCAL lines")
        return cls(name, lines)

    @property
    def text(self) -> str:
        return "\r".join(line.text for line in self.lines.values())

    def load_and_go(self, machine: FocalMachine) -> str:
        """Type every line, and then GO. Returns the paper up to where the program takes over."""
        paper = []
        for number, line in self.lines.items():
            paper.append(converse(machine, f"{number} {line.text}\r"))
            if error := ERROR_REPORT.search(paper[-1]):
                problem = f"{error['report']}{meaning_of(error['number'])}"
                raise LanderError(f"{self.name}, line {line.line_in_file}: {problem}")
        paper.append(converse(machine, "G"))
        machine.press("\r")
        echo = ""
        while "\n" not in echo:
            machine.run(1)
            echo += machine.take_output()
        return "".join(paper) + echo


def _parse_line(saved: str) -> tuple[str, str]:
    for char in saved:
        if char in "“”„‘’«»":
            raise ValueError("typographic quotes; FOCAL needs the straight ones, \" and '")
        if char == "\ufffd":
            raise ValueError("a byte that is not ASCII, perhaps a typographic quote or an accent")
        if char == BACK_ARROW:
            raise ValueError("FOCAL cannot store an underscore: that key erases the line")
        if not " " <= char <= "~" and char not in "\t" + BELL:
            name = unicodedata.name(char, "a control character").lower()
            raise ValueError(f"a teletype has no key for U+{ord(char):04X} ({name})")
    numbered = _NUMBERED.fullmatch(saved)
    if not numbered or not 1 <= int(numbered[1]) <= 31 or not int(numbered[2]):
        raise ValueError(f"{saved[:24]!r} does not start with a line number from 1.01 to 31.99")
    number = f"{int(numbered[1]):02}.{numbered[2]:0<2}"
    text = _OUTSIDE_QUOTES.sub(
        lambda part: part[1].upper().replace("\t", " ") + (part[2] or ""), numbered[3]
    )
    if len(f"{number} {text}") > MAX_LINE:
        raise ValueError(f"the line is longer than {MAX_LINE} characters")
    return number, text
