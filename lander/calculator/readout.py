"""The calculator as its user meets it: firmware, the names of keys, and reading the display."""

import re
from functools import cache
from pathlib import Path

from emulators.mathemagician import display
from emulators.mathemagician.assembler import assemble
from emulators.mathemagician.board import KEYPAD, MATRIX
from emulators.mathemagician.tms1100 import ROM_SIZE
from lander import LanderError
from lander.calculator.reference.rules import Position
from lander.storage import files
from lander.storage.originals import APF_ROM

START_GAME = ["SEL", "6", "NXT"]
ENDINGS = ["perfect", "repairable", "crash"]
"""What our firmware means by the first three lamps."""
SWITCHES = ["ON", "OFF", "P1", "P2"]
KEY_NAMES = {key.lower(): key for key in [*MATRIX, *SWITCHES]} | {
    "*": "x",
    "×": "x",
    "÷": "/",
    "−": "-",
}
_KEY = re.compile("|".join(map(re.escape, sorted(KEY_NAMES, key=len, reverse=True))))
_INSTRUMENTS = re.compile(r"([ \d]\d)([ -])([ \d]\d) ( *\d+)")


@cache
def firmware() -> bytes:
    return assemble(files.bundled("roms", "mathemagician.asm").read_text("utf-8"))


def read_rom(path: Path) -> bytes:
    """A bare image, or the one in a zip such as MAME's mathmagi.zip."""
    data = files.read_bytes(path)
    if path.suffix.lower() == ".zip" or (data.startswith(b"PK") and len(data) != ROM_SIZE):
        images = files.unzip(data, str(path), ROM_SIZE)
        images = [image for image in images if APF_ROM.recognise(image)][:1] or images
        if len(images) != 1:
            raise LanderError(f"{path} should hold one {ROM_SIZE:,}-byte image, not {len(images)}")
        return images[0]
    if len(data) != ROM_SIZE:
        raise LanderError(f"{path} has {len(data):,} bytes; a ROM image has {ROM_SIZE:,}")
    return data


def parse_keys(text: str) -> list[str]:
    """Spaces between keys are optional, so 12+34= is six of them."""
    keys = []
    for word in text.replace(",", " ").split():
        found = _KEY.findall(word.lower())
        if "".join(found) != word.lower():
            listed = " ".join([key for row in KEYPAD for key in row])
            raise LanderError(
                f"unknown key {word[:20]!r}; the keys are {listed}, "
                f"and the switches are {' '.join(SWITCHES)}"
            )
        keys += [KEY_NAMES[name] for name in found]
    return keys


def read_position(segments: display.Segments) -> Position | None:
    """The game's three numbers, if the display shows them."""
    if not (match := _INSTRUMENTS.fullmatch(display.as_text(segments))):
        return None
    fuel, sign, speed, height = match.groups()
    return Position(int(height), int(sign + speed.strip()), int(fuel))


def read_ending(segments: display.Segments) -> str | None:
    return next((e for e, lit in zip(ENDINGS, display.lamps(segments), strict=False) if lit), None)
