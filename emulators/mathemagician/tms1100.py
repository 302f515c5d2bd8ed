"""Texas Instruments' TMS1100: four bits, 2,048 bytes of ROM and 128 nibbles of RAM.

    ROM address   | chapter, 1 bit | page, 4 bits | program counter, 6 bits |
    RAM address   | X, 3 bits | Y, 4 bits |     The nibble there is called M.

Every instruction is one byte, takes six clocks, and leaves a status that only the next one sees.
Each method below is one instruction. It returns that status, or nothing, which counts as true.
"""

from collections.abc import Callable
from functools import partial
from typing import Protocol

ROM_SIZE = 2048
PAGE_SIZE = 64
R_LINES = 11


def _step_counter(pc: int) -> int:
    """The counter is a shift register, which took fewer transistors than an adder."""
    feedback = (pc >> 5 == pc >> 4 & 1) != (pc in (0x1F, 0x3F))
    return (pc << 1 | feedback) & 0x3F


NEXT_PC = [_step_counter(pc) for pc in range(PAGE_SIZE)]


def _mirrored(value: int, bits: int) -> int:
    return int(f"{value:0{bits}b}"[::-1], 2)


# fmt: off
_PLAIN = {
    0x00: "MNEA ALEM YNEA XMA DYN IYC AMAAC DMAN TKA COMX TDO COMC RSTR SETR KNEZ RETN",
    0x20: "TAY TMA TMY TYA TAMDYN TAMIYC TAMZA TAM",
    0x3C: "SAMAN CPAIZ IMAC MNEZ",
    0x7F: "CLA",
}
_WITH_CONSTANT = {  # the first opcode, and how many bits the constant has; it is stored mirrored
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
"""By mnemonic and operand. ACAAC n stands for TI's A1AAC to A15AAC."""


class Pins(Protocol):
    def read_k(self) -> int: ...

    def outputs_changing(self) -> None:
        """Called just before an instruction changes R or O."""


class Tms1100:
    def __init__(self, rom: bytes, pins: Pins) -> None:
        self._pins = pins
        self.ram = [0] * 128
        self.a = self.x = self.y = 0
        self.status, self.status_latch = True, False
        self.chapter = self.chapter_buffer = self.return_chapter = 0
        self.page = self.page_buffer = 15
        self.pc = self.return_pc = 0
        self.in_subroutine = False
        self.r = 0
        """The strobe lines, one bit each."""
        self.o = 0
        """The index into the output table."""
        self.time = 0
        """Instructions so far."""
        actions: dict[int, Callable[[], object]] = {}
        for (name, operand), opcode in OPCODES.items():
            method = getattr(self, f"_{name.lower()}")
            actions[opcode] = method if operand is None else partial(method, operand)
        self._program = [actions[opcode] for opcode in rom]

    def run(self, instructions: int) -> None:
        program = self._program
        for self.time in range(self.time + 1, self.time + instructions + 1):  # noqa: B020
            action = program[self.chapter << 10 | self.page << 6 | self.pc]
            self.pc = NEXT_PC[self.pc]  # which never leaves the page
            self.status = action() is not False

    @property
    def m(self) -> int:
        return self.ram[self.x << 4 | self.y]

    @m.setter
    def m(self, value: int) -> None:
        self.ram[self.x << 4 | self.y] = value

    # Moving nibbles

    def _tay(self) -> None:
        self.y = self.a

    def _tya(self) -> None:
        self.a = self.y

    def _tma(self) -> None:
        self.a = self.m

    def _tmy(self) -> None:
        self.y = self.m

    def _tam(self) -> None:
        self.m = self.a

    def _tamza(self) -> None:
        self.m, self.a = self.a, 0

    def _tamiyc(self) -> bool:
        self.m = self.a
        return self._iyc()

    def _tamdyn(self) -> bool:
        self.m = self.a
        return self._dyn()

    def _xma(self) -> None:
        self.m, self.a = self.a, self.m

    def _cla(self) -> None:
        self.a = 0

    def _tcy(self, constant: int) -> None:
        self.y = constant

    def _tcmiy(self, constant: int) -> None:
        self.m = constant
        self._iyc()

    def _ldx(self, constant: int) -> None:
        self.x = constant

    def _comx(self) -> None:
        self.x ^= 4

    def _sbit(self, bit: int) -> None:
        self.m |= 1 << bit

    def _rbit(self, bit: int) -> None:
        self.m &= ~(1 << bit)

    # Arithmetic. The status is the carry, so after a subtraction it means "no borrow".

    def _sum_to_a(self, total: int) -> bool:
        self.a = total & 15
        return total > 15

    def _amaac(self) -> bool:
        return self._sum_to_a(self.a + self.m)

    def _acaac(self, constant: int) -> bool:
        return self._sum_to_a(self.a + constant)

    def _imac(self) -> bool:
        return self._sum_to_a(self.m + 1)

    def _dman(self) -> bool:
        return self._sum_to_a(self.m + 15)

    def _saman(self) -> bool:
        return self._sum_to_a(self.m + 16 - self.a)

    def _cpaiz(self) -> bool:
        return self._sum_to_a(16 - self.a)

    def _iyc(self) -> bool:
        self.y = self.y + 1 & 15
        return self.y == 0

    def _dyn(self) -> bool:
        self.y = self.y - 1 & 15
        return self.y != 15

    # Tests

    def _mnea(self) -> bool:
        return self.m != self.a

    def _mnez(self) -> bool:
        return self.m != 0

    def _alem(self) -> bool:
        return self.a <= self.m

    def _ynea(self) -> bool:
        self.status_latch = self.y != self.a
        return self.status_latch

    def _ynec(self, constant: int) -> bool:
        return self.y != constant

    def _tbit1(self, bit: int) -> bool:
        return bool(self.m >> bit & 1)

    # Pins

    def _knez(self) -> bool:
        return self._pins.read_k() != 0

    def _tka(self) -> None:
        self.a = self._pins.read_k()

    def _tdo(self) -> None:
        self._pins.outputs_changing()
        self.o = self.status_latch << 4 | self.a

    def _setr(self) -> None:
        self._pins.outputs_changing()
        self.r |= self._r_line()

    def _rstr(self) -> None:
        self._pins.outputs_changing()
        self.r &= ~self._r_line()

    def _r_line(self) -> int:
        return 1 << self.y if self.x < 4 and self.y < R_LINES else 0

    # Jumps. There is one call level, and in it the page buffer holds the page to return to.

    def _ldp(self, constant: int) -> None:
        self.page_buffer = constant

    def _comc(self) -> None:
        self.chapter_buffer ^= 1

    def _br(self, target: int) -> None:
        if self.status:
            self.pc, self.chapter = target, self.chapter_buffer
            if not self.in_subroutine:
                self.page = self.page_buffer

    def _call(self, target: int) -> None:
        if not self.status:
            return
        if self.in_subroutine:
            self.page_buffer = self.page  # the way back is lost
        else:
            self.in_subroutine, self.return_pc, self.return_chapter = True, self.pc, self.chapter
            self.page, self.page_buffer = self.page_buffer, self.page
        self.pc, self.chapter = target, self.chapter_buffer

    def _retn(self) -> None:
        self.page = self.page_buffer
        if self.in_subroutine:
            self.in_subroutine, self.pc, self.chapter = False, self.return_pc, self.return_chapter
