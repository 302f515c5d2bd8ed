"""Programs for a bare PDP-8: the user's tapes, and our own few in programs/."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from emulators.machine import WITHOUT_BIT_8
from emulators.pdp8.computer import CYCLES_PER_STEP, Pdp8
from emulators.pdp8.devices import NEVER
from emulators.pdp8.processor import FIELD_SIZE
from emulators.pdp8.tape import PassedOver, TapeError, load, read_contents
from emulators.pdp8.tape_format import LEADER, punch_bin
from lander import LanderError, printable
from lander.pdp8.pal_source import about_source
from lander.storage import files

USUAL_START, PAGE_SIZE = 0o200, 0o200
# A program that halts or prints within this many cycles, or 0.03 s, seems to do so at once.
AT_ONCE = 20_000
LONGEST_GREETING = 24  # At most this many characters of a greeting are kept.
# A program that is saved as it runs needs these registers to go on. Each is given with its mask.
REGISTER_MASKS = {
    "pc": 0o7777,
    "skip": 1,
    "ac": 0o7777,
    "link": 1,
    "inst_field": 7,
    "data_field": 7,
    "next_field": 7,
    "saved_fields": 0o77,
    "interrupts_on": 1,
    "just_turned_on": 1,
}
_REGISTERS_ON_TAPE = re.compile(r"\0*\x7fGO ON WITH ([A-Z_]+=[0-7]+ )*\x7f")


class CoreImage(NamedTuple):
    """A program for a bare PDP-8: its words by address, and what to say about it."""

    title: str
    words: dict[int, int]
    remark: str = ""
    warning: str = ""
    """Why some of the program may be missing."""
    registers: Mapping[str, int] = MappingProxyType({})
    """If the program was saved as it ran, this has its registers and the printer's flag."""

    def computer(self, start: int | None = None, fields: int = 1) -> Pdp8:
        """Return a machine that runs this from `start`, or else from where it was saved."""
        computer = Pdp8(self.words, USUAL_START if start is None else start, fields=fields)
        if start is None:
            for name in REGISTER_MASKS.keys() & self.registers:
                setattr(computer.processor, name, self.registers[name] & REGISTER_MASKS[name])
            computer.processor.bus.printer.flag = bool(self.registers.get("printer"))
        return computer


class Greeting(NamedTuple):
    """An address at which a program may be started, and the first words that it then prints."""

    start: int
    words: str


def other_start(image: CoreImage) -> Greeting | None:
    """Find where to start a program that only halts at the usual address, as DEC's BASIC does.

    A tape does not give its start, but that is usually the top of a page, so each is tried.
    """
    if image.registers or _try_out(image, USUAL_START) != (True, ""):
        return None
    for start in range(0, FIELD_SIZE, PAGE_SIZE):
        if image.words.get(start):
            halted, printed = _try_out(image, start)
            # An interpreter that is started in the wrong place soon reports an error.
            if printed and not halted and "ERROR" not in printed:
                return Greeting(start, printed.splitlines()[0][:LONGEST_GREETING])
    return None


def _try_out(image: CoreImage, start: int) -> tuple[bool, str]:
    """Run a program for a moment, out of sight. Return whether it halted, and what it printed."""
    computer = image.computer(start)
    computer.run(AT_ONCE // CYCLES_PER_STEP)
    printed = re.sub(r"[^ -~\n]", "", computer.take_output())
    return computer.processor.halted, printed.strip()


def read_tape(path: Path, count: int | None = None) -> CoreImage:
    return parse_tape(files.read_bytes(path), str(path), count)


def parse_tape(tape: bytes, name: str, count: int | None = None) -> CoreImage:
    """Load the first `count` sections of a tape, or all of them."""
    try:
        sections, passed_over = read_contents(tape)
        if count and count > len(sections):
            noun = "sections" if len(sections) > 1 else "section"
            raise TapeError(f"it has only {len(sections)} {noun}")
        words = load(sections[:count])
    except TapeError as error:
        raise LanderError(f"cannot load {name}: {about_source(tape, name) or error}") from None
    read = f"Loaded {count or len(sections)} of the tape's {len(sections)} sections"
    remark = f"{read}." if len(sections) > 1 else ""
    doubtful = [stretch for stretch in passed_over if not count or stretch.sections_before < count]
    warning = _about_passing_over(doubtful[0]) if doubtful else ""
    return CoreImage(printable(Path(name).name), words, remark, warning, _registers_on(tape))


def core_as_tape(computer: Pdp8) -> bytes | None:
    """Return a BIN tape of each page of core that is not empty, or None if they all are.

    BASIC forgets its program when it is started, so a program that has been stopped in mid-run
    has its registers punched too. They go between rubouts, which DEC's loader passes over.
    """
    cpu = computer.processor.copy()
    while not cpu.between_instructions:
        cpu.cycle()
    core = [word for field in cpu.fields for word in field]
    pages = [
        first for first in range(0, len(core), PAGE_SIZE) if any(core[first : first + PAGE_SIZE])
    ]
    if not pages:
        return None
    words = {at: core[at] for first in pages for at in range(first, first + PAGE_SIZE)}
    # A word from the last field is always punched, so that loading the tape gives a machine with as
    # much core as this one.
    if cpu.has_extension:
        words[len(core) - FIELD_SIZE] = core[-FIELD_SIZE]
    # A program that has halted, or whose operator has since pressed Load Add, Dep or Exam, is not
    # in mid-run. Those three switches clear `last_cycle`.
    if not cpu.last_cycle or computer.obeyed_hlt:
        return punch_bin(words)
    values = {name: getattr(cpu, name) for name in REGISTER_MASKS}
    values["printer"] = cpu.bus.printer.flag or cpu.bus.printer.due != NEVER
    text = "".join(f"{name}={value:o} " for name, value in values.items() if value is not None)
    note = bytes(code | 0o200 for code in f"\x7fGO ON WITH {text.upper()}\x7f".encode())
    return LEADER + note + punch_bin(words)


def _registers_on(tape: bytes) -> dict[str, int]:
    note = _REGISTERS_ON_TAPE.match(tape.translate(WITHOUT_BIT_8).decode("ascii"))
    pairs = re.findall(r"(\w+)=(\d+)", note[0].lower()) if note else []
    return {name: int(digits, 8) for name, digits in pairs}


def _about_passing_over(stretch: PassedOver) -> str:
    before = stretch.sections_before
    where = f"After section {before}" if before else "Before section 1"
    return (
        f"{where}, {stretch.frames:,} frames were not loaded. "
        "They may be junk, or a section whose first address is damaged."
    )


@cache
def samples() -> list[CoreImage]:
    """Read our own programs: a title, a remark, and then an address and a word on each line."""
    images = []
    for path in sorted(files.bundled("programs", "").glob("*.pdp8")):
        title, remark, *lines = path.read_text("utf-8").splitlines()
        pairs = (line.partition("/")[0].split() for line in lines)
        words = {int(pair[0], 8): int(pair[1], 8) for pair in pairs if pair}
        images.append(CoreImage(title.removeprefix("/ "), words, remark.removeprefix("/ ")))
    return images
