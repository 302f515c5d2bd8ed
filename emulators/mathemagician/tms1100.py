"""Texas Instruments' TMS1100: a whole four-bit computer on one chip.

               +---------------------------------+
    K1 K2 ---> |  ROM: 2,048 bytes               | ---> R0 to R10   each set on its own
    K4 K8      |  RAM: 8 files of 16 nibbles     | ---> O0 to O7    a pattern, from a table
               |  A, the accumulator; X and Y    |
               +---------------------------------+

    ROM address   | chapter, 1 bit | page, 4 bits | program counter, 6 bits |
    RAM address   | X, 3 bits | Y, 4 bits |     The nibble there is called M.

Every instruction is one byte, takes six clocks, and leaves a status that only the next one sees.
A branch or a call happens only if that status is true, which is how a program decides anything.
Each method below is one instruction. It returns the status, or nothing, which counts as true.
"""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple, Protocol

ROM_SIZE = 2048
PAGE_SIZE = 64
R_LINES = 11
RAM_SIZE = 128


def _step_counter(pc: int) -> int:
    """Return the next count. It comes from a shift register, which was smaller than an adder."""
    feedback = (pc >> 5 == pc >> 4 & 1) != (pc in (0x1F, 0x3F))
    return (pc << 1 | feedback) & 0x3F


NEXT_PC = [_step_counter(pc) for pc in range(PAGE_SIZE)]


def _mirrored(value: int, bits: int) -> int:
    """Reverse a constant's bits, since the chip's wiring reads them in the opposite order."""
    return int(f"{value:0{bits}b}"[::-1], 2)


# fmt: off
_PLAIN = {
    0x00: "MNEA ALEM YNEA XMA DYN IYC AMAAC DMAN TKA COMX TDO COMC RSTR SETR KNEZ RETN",
    0x20: "TAY TMA TMY TYA TAMDYN TAMIYC TAMZA TAM",
    0x3C: "SAMAN CPAIZ IMAC MNEZ",
    0x7F: "CLA",
}
# Each of these has its first opcode, and the number of bits in its constant.
_WITH_CONSTANT = {
    "LDP": (0x10, 4), "LDX": (0x28, 3), "SBIT": (0x30, 2), "RBIT": (0x34, 2), "TBIT1": (0x38, 2),
    "TCY": (0x40, 4), "YNEC": (0x50, 4), "TCMIY": (0x60, 4),
}
# fmt: on
OPCODES: dict[tuple[str, int | None], int] = {
    **{(name, None): at + n for at, row in _PLAIN.items() for n, name in enumerate(row.split())},
    **{
        (name, constant): first + _mirrored(constant, bits)
        for name, (first, bits) in _WITH_CONSTANT.items()
        for constant in range(2**bits)
    },
    **{("ACAAC", addend): 0x70 + _mirrored(addend - 1, 4) for addend in range(1, 16)},
    **{("BR", pc): 0x80 + pc for pc in range(PAGE_SIZE)},
    **{("CALL", pc): 0xC0 + pc for pc in range(PAGE_SIZE)},
}
"""This gives the opcode for a mnemonic and its operand. ACAAC n stands for TI's A1AAC to A15AAC."""
INSTRUCTIONS = {opcode: instruction for instruction, opcode in OPCODES.items()}


def spelled_out(opcode: int) -> str:
    """Return what an opcode's mnemonic stands for, which is the docstring of its method."""
    return str(getattr(Tms1100, f"_{INSTRUCTIONS[opcode][0].lower()}").__doc__ or "")


class Pins(Protocol):
    """The board, as the chip sees it."""

    def read_k(self) -> int: ...

    def outputs_changing(self) -> None:
        """The chip calls this just before an instruction changes the R or the O pins."""


# fmt: off
REGISTER_BITS = {
    "a": 4, "x": 3, "y": 4, "status": 1, "status_latch": 1, "r": R_LINES, "o": 5,
    "chapter": 1, "chapter_buffer": 1, "page": 4, "page_buffer": 4, "pc": 6,
    "in_subroutine": 1, "return_chapter": 1, "return_pc": 6, "time": 48,
}
# fmt: on


class SavedChip(NamedTuple):
    """All of the chip that can change."""

    registers: Mapping[str, int]
    ram: tuple[int, ...]

    def check(self) -> None:
        if any(self.registers[name] >> bits for name, bits in REGISTER_BITS.items()):
            raise ValueError("a register has more bits than the chip's")
        if len(self.ram) != RAM_SIZE or any(nibble >> 4 for nibble in self.ram):
            raise ValueError(f"the RAM is not {RAM_SIZE} nibbles")


class Tms1100:
    """The four-bit processor, with its ROM and its RAM."""

    def __init__(self, rom: bytes, pins: Pins) -> None:
        self._pins = pins
        self.ram = [0] * RAM_SIZE
        self.a = self.x = self.y = 0
        self.status, self.status_latch = True, False
        self.chapter = self.chapter_buffer = self.return_chapter = 0
        self.page = self.page_buffer = 15
        self.pc = self.return_pc = 0
        self.in_subroutine = False
        self.r = 0
        """The R pins, with one bit for each."""
        self.o = 0
        """The index into the output table."""
        self.time = 0
        """The number of instructions that have run since the power came on."""
        actions: dict[int, Callable[[], object]] = {}
        for (name, operand), opcode in OPCODES.items():
            method = getattr(self, f"_{name.lower()}")
            actions[opcode] = method if operand is None else partial(method, operand)
        self._program = [actions[opcode] for opcode in rom]

    def saved(self) -> SavedChip:
        registers = {name: int(getattr(self, name)) for name in REGISTER_BITS}
        return SavedChip(registers, tuple(self.ram))

    def restore(self, saved: SavedChip) -> None:
        for name in REGISTER_BITS:
            setattr(self, name, saved.registers[name])
        self.ram = list(saved.ram)

    @property
    def address(self) -> int:
        """The ROM address of the next instruction."""
        return self.chapter << 10 | self.page << 6 | self.pc

    def run(self, instructions: int) -> None:
        program = self._program
        for self.time in range(self.time + 1, self.time + instructions + 1):  # noqa: B020
            action = program[self.chapter << 10 | self.page << 6 | self.pc]
            self.pc = NEXT_PC[self.pc]  # The counter wraps round within its page.
            self.status = action() is not False

    @property
    def m(self) -> int:
        return self.ram[self.x << 4 | self.y]

    @m.setter
    def m(self, value: int) -> None:
        self.ram[self.x << 4 | self.y] = value

    # Moving nibbles

    def _tay(self) -> None:
        """Transfer A to Y."""
        self.y = self.a

    def _tya(self) -> None:
        """Transfer Y to A."""
        self.a = self.y

    def _tma(self) -> None:
        """Transfer Memory to A."""
        self.a = self.m

    def _tmy(self) -> None:
        """Transfer Memory to Y."""
        self.y = self.m

    def _tam(self) -> None:
        """Transfer A to Memory."""
        self.m = self.a

    def _tamza(self) -> None:
        """Transfer A to Memory, and Zero A."""
        self.m, self.a = self.a, 0

    def _tamiyc(self) -> bool:
        """Transfer A to Memory; Increment Y; true if it Carries."""
        self.m = self.a
        return self._iyc()

    def _tamdyn(self) -> bool:
        """Transfer A to Memory; Decrement Y; true if No borrow."""
        self.m = self.a
        return self._dyn()

    def _xma(self) -> None:
        """eXchange Memory and A."""
        self.m, self.a = self.a, self.m

    def _cla(self) -> None:
        """CLear A."""
        self.a = 0

    def _tcy(self, constant: int) -> None:
        """Transfer a Constant to Y."""
        self.y = constant

    def _tcmiy(self, constant: int) -> None:
        """Transfer a Constant to Memory, and Increment Y."""
        self.m = constant
        self._iyc()

    def _ldx(self, constant: int) -> None:
        """LoaD X, to choose a file of RAM."""
        self.x = constant

    def _comx(self) -> None:
        """COMplement X's top bit, to choose the partner file."""
        self.x ^= 4

    def _sbit(self, bit: int) -> None:
        """Set a BIT of memory."""
        self.m |= 1 << bit

    def _rbit(self, bit: int) -> None:
        """Reset a BIT of memory."""
        self.m &= ~(1 << bit)

    # Arithmetic. The status is the carry, so after a subtraction it means "no borrow".

    def _sum_to_a(self, total: int) -> bool:
        self.a = total & 15
        return total > 15

    def _amaac(self) -> bool:
        """Add Memory to A, into A; true if it Carries."""
        return self._sum_to_a(self.a + self.m)

    def _acaac(self, constant: int) -> bool:
        """Add a Constant to A, into A; true if it Carries."""
        return self._sum_to_a(self.a + constant)

    def _imac(self) -> bool:
        """Increment Memory into A; true if it Carries."""
        return self._sum_to_a(self.m + 1)

    def _dman(self) -> bool:
        """Decrement Memory into A; true if No borrow."""
        return self._sum_to_a(self.m + 15)

    def _saman(self) -> bool:
        """Subtract A from Memory, into A; true if No borrow."""
        return self._sum_to_a(self.m + 16 - self.a)

    def _cpaiz(self) -> bool:
        """ComPlement A and Increment, to negate it; true if Zero."""
        return self._sum_to_a(16 - self.a)

    def _iyc(self) -> bool:
        """Increment Y; true if it Carries."""
        self.y = self.y + 1 & 15
        return self.y == 0

    def _dyn(self) -> bool:
        """Decrement Y; true if No borrow."""
        self.y = self.y - 1 & 15
        return self.y != 15

    # Tests

    def _mnea(self) -> bool:
        """true if Memory is Not Equal to A."""
        return self.m != self.a

    def _mnez(self) -> bool:
        """true if Memory is Not Equal to Zero."""
        return self.m != 0

    def _alem(self) -> bool:
        """true if A is Less than or Equal to Memory."""
        return self.a <= self.m

    def _ynea(self) -> bool:
        """true if Y is Not Equal to A, which is also latched."""
        self.status_latch = self.y != self.a
        return self.status_latch

    def _ynec(self, constant: int) -> bool:
        """true if Y is Not Equal to a Constant."""
        return self.y != constant

    def _tbit1(self, bit: int) -> bool:
        """Test a BIT of memory: true if it is 1."""
        return bool(self.m >> bit & 1)

    # Pins

    def _knez(self) -> bool:
        """true if the K pins are Not Equal to Zero: a key is down."""
        return self._pins.read_k() != 0

    def _tka(self) -> None:
        """Transfer the K pins to A."""
        self.a = self._pins.read_k()

    def _tdo(self) -> None:
        """Transfer Data to the O pins: A and the latch pick a glyph."""
        self._pins.outputs_changing()
        self.o = self.status_latch << 4 | self.a

    def _setr(self) -> None:
        """SET the R pin that Y names."""
        self._pins.outputs_changing()
        self.r |= self._r_line()

    def _rstr(self) -> None:
        """ReSeT the R pin that Y names."""
        self._pins.outputs_changing()
        self.r &= ~self._r_line()

    def _r_line(self) -> int:
        return 1 << self.y if self.x < 4 and self.y < R_LINES else 0

    # Jumps. There is one call level, and in it the page buffer holds the page to return to.

    def _ldp(self, constant: int) -> None:
        """LoaD the Page for the next jump."""
        self.page_buffer = constant

    def _comc(self) -> None:
        """COMplement the Chapter for the next jump."""
        self.chapter_buffer ^= 1

    def _br(self, target: int) -> None:
        """BRanch, if the status is true."""
        if self.status:
            self.pc, self.chapter = target, self.chapter_buffer
            if not self.in_subroutine:
                self.page = self.page_buffer

    def _call(self, target: int) -> None:
        """CALL a subroutine, if the status is true."""
        if not self.status:
            return
        if self.in_subroutine:
            self.page_buffer = self.page  # A second call loses the page to return to.
        else:
            self.in_subroutine, self.return_pc, self.return_chapter = True, self.pc, self.chapter
            self.page, self.page_buffer = self.page_buffer, self.page
        self.pc, self.chapter = target, self.chapter_buffer

    def _retn(self) -> None:
        """RETurN from the subroutine."""
        self.page = self.page_buffer
        if self.in_subroutine:
            self.in_subroutine, self.pc, self.chapter = False, self.return_pc, self.return_chapter
