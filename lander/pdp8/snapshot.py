"""The front panel as plain data, for a view to draw."""

from typing import NamedTuple

from emulators.pdp8.computer import Pdp8
from emulators.pdp8.disassembler import disassemble
from emulators.pdp8.front_panel import FrontPanel, Switch
from emulators.pdp8.lamps import Lamps
from emulators.pdp8.processor import WORD
from lander.controllers.menus import Menu
from lander.controllers.messages import Message
from lander.controllers.printer import Printed

WORDS_EACH_SIDE = 40
BRIGHTNESS_LEVELS = 8  # More levels would only make a view redraw more often.


class CodeLine(NamedTuple):
    """One word of core, and what it means as an instruction."""

    address: int
    """This is a full address: the field times 4,096, and the place in that field."""
    word: int
    mnemonic: str
    meaning: str
    breakpoint: bool


class Disassembly(NamedTuple):
    """The words around the program counter."""

    pc: int
    """The full address of the next instruction."""
    lines: tuple[CodeLine, ...]


class Tape(NamedTuple):
    """The tape in a reader or in the punch, and how far it has moved."""

    label: str
    frames: bytes
    position: int


class Face(NamedTuple):
    """The panel's lamps and switches."""

    title: str
    lamps: Lamps
    switch_register: int
    latched: tuple[Switch, ...]
    registers: tuple[int, ...]
    """PC, MA, MB and AC, or nothing if they change too fast to be read."""
    field_switches: int
    """Six bits: the three Data Field switches, and below them the three for Inst Field."""


class PanelSnapshot(NamedTuple):
    """All that a view shows of the PDP-8."""

    face: Face
    stopped: bool
    takes_typing: bool
    """Whether keys are for its Teletype. If not, a view may use them for the switches."""
    awaits_switches: bool
    """Whether the caption has nothing to say but that the machine is stopped."""
    code: Disassembly
    breakpoints: tuple[int, ...]
    tape: Tape | None
    paper: Printed
    caption: Message
    menu: Menu


def read_lamps(computer: Pdp8, steady: bool = False) -> Lamps:
    """Return the lamps as they have glowed since the last reading, or as they stand if `steady`."""
    rows = FrontPanel(computer).lamps(steady)
    levels = BRIGHTNESS_LEVELS
    return Lamps(*(tuple(round(levels * share) / levels for share in row) for row in rows))


def code_of(computer: Pdp8) -> Disassembly:
    """Return the words around the next instruction, as far as the ends of its field."""
    cpu = computer.processor
    pc = cpu.next_address
    first, last = max(pc - WORDS_EACH_SIDE, pc & ~WORD), min(pc + WORDS_EACH_SIDE, pc | WORD)
    lines = (
        CodeLine(at, cpu.read(at), *disassemble(at, cpu.read(at)), at in computer.breakpoints)
        for at in range(first, last + 1)
    )
    return Disassembly(pc, tuple(lines))


def tape_of(computer: Pdp8) -> Tape | None:
    """Return a tape that is being read, or else the punch's, or else one that has been read."""
    bus = computer.processor.bus
    loaded = [reader for reader in (bus.reader, bus.keyboard) if reader.tape]
    unfinished = [reader for reader in loaded if reader.position < len(reader.tape)]
    if bus.punch.tape and not unfinished:
        return Tape(f"Punched {len(bus.punch.tape):,}", bus.punch.tape, len(bus.punch.tape) - 1)
    if not loaded:
        return None
    reader = (unfinished or loaded)[0]
    return Tape(f"Read {reader.position:,} of {len(reader.tape):,}", reader.tape, reader.position)
