"""What there is to see inside the chip: its program around the running line, pins and named RAM."""

from typing import NamedTuple

from emulators.mathemagician.board import Mathemagician
from emulators.mathemagician.tms1100 import INSTRUCTIONS, NEXT_PC, PAGE_SIZE, spelled_out
from lander import printable
from lander.calculator.firmware import Firmware

LINES_EACH_SIDE = 40

# The program counter is a shift register, so a page's addresses do not run in numerical order.
_RUNNING_ORDER = [0]
while NEXT_PC[_RUNNING_ORDER[-1]]:
    _RUNNING_ORDER.append(NEXT_PC[_RUNNING_ORDER[-1]])


class RamFile(NamedTuple):
    """One of the eight files of RAM: its names in the source, and its sixteen nibbles."""

    name: str
    nibbles: tuple[int, ...]


class Inside(NamedTuple):
    """The state of the chip at one instant."""

    code: tuple[str, ...]
    running_line: int
    """The index in `code` of the instruction that comes next."""
    meaning: str
    r_pins: int
    o_pins: int
    k_pins: int
    registers: tuple[str, ...]
    """A few lines of text that give the registers."""
    ram: tuple[RamFile, ...]
    x: int
    y: int
    named_nibbles: tuple[tuple[str, int], ...]


def look_inside(board: Mathemagician, firmware: Firmware) -> Inside:
    chip, opcode = board.chip, firmware.rom[board.chip.address]
    names = firmware.assembled.ram_names if firmware.assembled else []
    ram = tuple(
        RamFile(
            "/".join(name for name, x, y in names if (x, y) == (file, None)),
            tuple(chip.ram[16 * file : 16 * file + 16]),
        )
        for file in range(8)
    )
    pointed_at = next((name for name, x, y in names if (x, y) == (chip.x, chip.y)), None)
    if not pointed_at:
        file_name = ram[chip.x].name or f"file {chip.x}"
        pointed_at = f"{file_name}[{chip.y}]"
    page = f"page={16 * chip.chapter + chip.page} PC={chip.pc:02X} next={chip.page_buffer}"
    code, running_line = _code_around(firmware, chip.address)
    return Inside(
        code=code,
        running_line=running_line,
        meaning=f"{mnemonic(opcode)}: {spelled_out(opcode)}",
        r_pins=chip.r,
        o_pins=chip.o,
        k_pins=board.k_pins,
        registers=(
            f"A={chip.a:X} X={chip.x} Y={chip.y:X} status={chip.status:d} "
            f"latch={chip.status_latch:d}",
            f"{page} in CALL" if chip.in_subroutine else page,
            f"M={chip.m:X} is {pointed_at}",
        ),
        ram=ram,
        x=chip.x,
        y=chip.y,
        named_nibbles=tuple(
            (name, chip.ram[16 * x + y])
            for name, x, y in names
            if y is not None and x < 8 and y < 16
        ),
    )


def mnemonic(opcode: int) -> str:
    name, operand = INSTRUCTIONS[opcode]
    if name == "ACAAC":
        return f"A{operand}AAC"
    if operand is None:
        return name
    return f"{name} {operand:02X}" if name in ("BR", "CALL") else f"{name} {operand}"


def _code_around(firmware: Firmware, address: int) -> tuple[tuple[str, ...], int]:
    """Return the lines around an address, and the index of that address's line among them.

    They are source if we have it, and otherwise a disassembly in the order that the page runs.
    """
    if firmware.assembled and (line := firmware.assembled.lines.get(address)):
        texts, running = firmware.assembled.source, line - 1
    else:
        page = address - address % PAGE_SIZE
        opcodes = [firmware.rom[page + pc] for pc in _RUNNING_ORDER]
        texts = [
            f"{page // PAGE_SIZE:2}:{pc:02X}  {opcode:02X}  {mnemonic(opcode)}"
            for pc, opcode in zip(_RUNNING_ORDER, opcodes, strict=True)
        ]
        running = _RUNNING_ORDER.index(address % PAGE_SIZE)
    first = max(running - LINES_EACH_SIDE, 0)
    near = texts[first : running + LINES_EACH_SIDE + 1]
    return tuple(printable(text.expandtabs()) for text in near), running - first
