"""What there is to see inside the chip: its program around the running line, and named RAM."""

from typing import NamedTuple

from emulators.mathemagician.tms1100 import INSTRUCTIONS, NEXT_PC, PAGE_SIZE, Tms1100
from lander import printable
from lander.calculator.firmware import Firmware

_RUNNING_ORDER = [0]
while NEXT_PC[_RUNNING_ORDER[-1]]:
    _RUNNING_ORDER.append(NEXT_PC[_RUNNING_ORDER[-1]])


class CodeLine(NamedTuple):
    text: str
    running: bool


def mnemonic(opcode: int) -> str:
    name, operand = INSTRUCTIONS[opcode]
    if name == "ACAAC":
        return f"A{operand}AAC"
    return (
        name if operand is None else f"{name} {operand:{'02X' if name in ('BR', 'CALL') else ''}}"
    )


def code_around(firmware: Firmware, address: int, count: int) -> list[CodeLine]:
    """The source if there is one, and otherwise a disassembly, in the order in which it runs."""
    if firmware.assembled and (line := firmware.assembled.lines.get(address)):
        texts, running = firmware.assembled.source, line - 1
    else:
        page = address - address % PAGE_SIZE
        texts = [
            f"{page // PAGE_SIZE:2}:{pc:02X}  {opcode:02X}  {mnemonic(opcode)}"
            for pc, opcode in ((pc, firmware.rom[page + pc]) for pc in _RUNNING_ORDER)
        ]
        running = _RUNNING_ORDER.index(address % PAGE_SIZE)
    first = max(min(running - count // 2, len(texts) - count), 0)
    shown = enumerate(texts[first : first + count], first)
    return [CodeLine(printable(text.expandtabs()), n == running) for n, text in shown]


def file_names(firmware: Firmware) -> list[str]:
    names = firmware.assembled.ram_names if firmware.assembled else []
    return ["/".join(name for name, x, y in names if (x, y) == (file, None)) for file in range(8)]


def name_of_m(firmware: Firmware, chip: Tms1100) -> str:
    """Of the nibble that X and Y point at."""
    names = firmware.assembled.ram_names if firmware.assembled else []
    nibble = next((name for name, x, y in names if (x, y) == (chip.x, chip.y)), None)
    return nibble or f"{file_names(firmware)[chip.x] or f'file {chip.x}'}[{chip.y}]"


def named_nibbles(firmware: Firmware, chip: Tms1100) -> dict[str, int]:
    names = firmware.assembled.ram_names if firmware.assembled else []
    return {
        name: chip.ram[16 * x + y] for name, x, y in names if y is not None and x < 8 and y < 16
    }
