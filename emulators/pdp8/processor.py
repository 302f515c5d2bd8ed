"""The PDP-8/I's processor, one memory cycle at a time. Read this before `fast_loop`.

The machine has 4,096 words of magnetic core, each of 12 bits, which is four octal digits. Reading
a word and writing it back is one memory cycle, of 1.5 microseconds. Its registers are:

    PC    program counter        the address of the next instruction
    MA    memory address         the word that this cycle reads
    MB    memory buffer          what that word holds
    IR    instruction register   the top three bits of the instruction: one of only eight
    AC    accumulator            the one register that a program can use
    L     link                   one more bit, which catches a carry out of AC

An instruction takes up to three cycles: Fetch reads it, Defer follows a pointer if it is indirect,
and Execute reads or writes its operand.

    0-5, on a word of core   | opcode, 3 bits | indirect | this page | place on the page, 7 bits |
    6, input and output      |       6        | device, 6 bits | three pulses |
    7, operate               |       7        | group | one bit for each small action |
"""

from enum import Enum
from typing import Final

from emulators.pdp8.devices import Bus

WORD: Final = 0o7777
AND, TAD, ISZ, DCA, JMS, JMP, IOT, OPR = range(8)
AUTO_INDEX = range(0o10, 0o20)


class Cycle(Enum):
    """What DEC called the major state."""

    FETCH = "Fetch"
    DEFER = "Defer"
    EXECUTE = "Execute"


def operand_address(at: int, word: int) -> int:
    """Seven bits reach 128 words, a page: either page zero, or the one that holds the word."""
    page = at & 0o7600 if word & 0o200 else 0
    return page | word & 0o177


class Processor:
    """The registers and the core, run one memory cycle at a time."""

    def __init__(self, bus: Bus) -> None:
        self.bus = bus
        self.core = [0] * 4096
        self.pc = self.ma = self.mb = self.ir = self.ac = self.link = 0
        self.switches = 0
        """The switch register, on the front panel."""
        self.last_cycle = self.next_cycle = Cycle.FETCH
        self.interrupts_on = self.just_turned_on = False
        self.halted = False
        self.cycles = self.instructions = self.stores = 0
        self._address = 0  # for the next cycle

    def copy(self) -> "Processor":
        twin = Processor(self.bus.copy())
        twin.core, twin.switches, twin.halted = self.core.copy(), self.switches, self.halted
        twin.pc, twin.ma, twin.mb, twin.ir = self.pc, self.ma, self.mb, self.ir
        twin.ac, twin.link, twin._address = self.ac, self.link, self._address
        twin.last_cycle, twin.next_cycle = self.last_cycle, self.next_cycle
        twin.interrupts_on, twin.just_turned_on = self.interrupts_on, self.just_turned_on
        twin.cycles, twin.instructions, twin.stores = self.cycles, self.instructions, self.stores
        return twin

    @property
    def between_instructions(self) -> bool:
        return self.next_cycle is Cycle.FETCH

    @property
    def interrupt_due(self) -> bool:
        """ION takes hold one instruction late, so that a handler can jump home first."""
        return self.interrupts_on and not self.just_turned_on and self.bus.wants_attention()

    def step(self) -> None:
        """Run to the end of an instruction."""
        self.cycle()
        while self.next_cycle is not Cycle.FETCH:
            self.cycle()

    def cycle(self) -> None:
        if self.next_cycle is Cycle.FETCH and self.interrupt_due:
            # An interrupt is a JMS 0 that no program holds: the handler starts at address 1.
            self.interrupts_on = False
            self.ir, self._address, self.next_cycle = JMS, 0, Cycle.EXECUTE
        self.cycles += 1
        self.last_cycle, self.next_cycle = self.next_cycle, Cycle.FETCH
        self.ma = self.pc if self.last_cycle is Cycle.FETCH else self._address
        self.mb = self.core[self.ma]
        if self.last_cycle is Cycle.FETCH:
            self._fetch()
        elif self.last_cycle is Cycle.DEFER:
            self._defer()
        else:
            self._execute()

    def _fetch(self) -> None:
        self.instructions += 1
        self.just_turned_on = False
        self._skip()
        self.ir = self.mb >> 9
        if self.ir == OPR:  # OPR: work on AC and the link alone, with no second cycle
            if self.mb & 0o400:
                self._operate_group_2()
            else:
                self._operate_group_1()
        elif self.ir == IOT:  # IOT: talk to a device, while the processor pauses
            self.cycles += 2
            self.input_output(self.mb)
        elif self.mb & 0o400:  # indirect: the word that it names holds the real address
            self._address, self.next_cycle = operand_address(self.ma, self.mb), Cycle.DEFER
        else:
            self._go_on_with(operand_address(self.ma, self.mb))

    def _defer(self) -> None:
        if self.ma in AUTO_INDEX:  # these eight pointers step before each use, to walk a table
            self._store(self.mb + 1 & WORD)
        self._go_on_with(self.mb)

    def _go_on_with(self, address: int) -> None:
        if self.ir == JMP:  # JMP: go there. It needs no operand, and so no Execute
            self.pc = address
        else:
            self._address, self.next_cycle = address, Cycle.EXECUTE

    def _execute(self) -> None:
        if self.ir == AND:  # AND: keep only the bits of AC that the word has too
            self.ac &= self.mb
        elif self.ir == TAD:  # TAD: add the word to AC; a carry flips the link
            self._add(self.mb)
        elif self.ir == ISZ:  # ISZ: count the word up, and skip an instruction if it reaches zero
            self._store(self.mb + 1 & WORD)
            if not self.mb:
                self._skip()
        elif self.ir == DCA:  # DCA: store AC in the word, and clear AC
            self._store(self.ac)
            self.ac = 0
        else:  # JMS: call a subroutine. There is no stack: its first word keeps the way back
            self._store(self.pc)
            self.pc = self.ma + 1 & WORD

    def _operate_group_1(self) -> None:
        """Any of these may be asked for at once, and they happen in this order."""
        if self.mb & 0o200:  # CLA: clear AC
            self.ac = 0
        if self.mb & 0o100:  # CLL: clear the link
            self.link = 0
        if self.mb & 0o40:  # CMA: flip every bit of AC
            self.ac ^= WORD
        if self.mb & 0o20:  # CML: flip the link
            self.link ^= 1
        if self.mb & 0o1:  # IAC: add one. After CMA, that makes AC negative
            self._add(1)
        # RAR and RAL turn the link and AC as one ring of 13 bits; RTR and RTL turn it twice.
        ring, places = self.link << 12 | self.ac, 2 if self.mb & 0o2 else 1
        right = (ring >> places | ring << 13 - places) & 0o17777
        left = (ring << places | ring >> 13 - places) & 0o17777
        if self.mb & 0o10:  # asked to turn both ways at once, an 8/I gives the AND of the two
            ring = right & left if self.mb & 0o4 else right
        elif self.mb & 0o4:
            ring = left
        self.link, self.ac = ring >> 12, ring & WORD

    def _operate_group_2(self) -> None:
        """Tests, which are the only way to decide anything: each may skip one instruction."""
        # With the last bit set it is for the multiplier, an option that we lack. Only CLA works.
        ours = not self.mb & 0o1
        holds = (
            (self.mb & 0o100 and self.ac >= 0o4000)  # SMA: AC is negative
            or (self.mb & 0o40 and self.ac == 0)  # SZA: AC is zero
            or (self.mb & 0o20 and self.link == 1)  # SNL: the link is set
        )
        if ours and bool(holds) != bool(self.mb & 0o10):  # this bit reverses: SPA, SNA, SZL, SKP
            self._skip()
        if self.mb & 0o200:  # CLA: clear AC, once it has been tested
            self.ac = 0
        if ours and self.mb & 0o4:  # OSR: set each bit of AC whose switch is set
            self.ac |= self.switches
        if ours and self.mb & 0o2:  # HLT: stop
            self.halted = True

    def input_output(self, word: int) -> None:
        device, pulses = word >> 3 & 0o77, word & 0o7
        if device:
            self.ac, skip = self.bus.transfer(device, pulses, self.ac, self.cycles)
            if skip:
                self._skip()
        elif pulses & 1:  # ION: let a device's flag interrupt the program
            self.interrupts_on = self.just_turned_on = True
        elif pulses & 2:  # IOF: let none
            self.interrupts_on = False

    def _add(self, addend: int) -> None:
        total = self.ac + addend
        self.link, self.ac = self.link ^ total >> 12, total & WORD

    def _skip(self) -> None:
        self.pc = self.pc + 1 & WORD

    def _store(self, word: int) -> None:
        self.core[self.ma] = self.mb = word
        self.stores += 1
