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

Twelve bits reach no further, so more core comes in fields of 4K, up to eight. Two more registers
choose among them. A full address is a field's digit and then four more, as in 10200.

    IF    instruction field      where instructions, pointers and direct operands are
    DF    data field             where the operand of an indirect AND, TAD, ISZ or DCA is
"""

from enum import Enum
from typing import Final

from emulators.pdp8.devices import Bus
from emulators.pdp8.other_models import FIELD_CHANGES, UNSUPPORTED

WORD: Final = 0o7777
FIELD_SIZE: Final = 4096
AND, TAD, ISZ, DCA, JMS, JMP, IOT, OPR = range(8)
AUTO_INDEX = range(0o10, 0o20)
HLT: Final = 0o7402


class Cycle(Enum):
    """The kinds of memory cycle, which DEC called the major states."""

    FETCH = "Fetch"
    DEFER = "Defer"
    EXECUTE = "Execute"


def field_of(address: int) -> int:
    """Return the field that a full address is in."""
    return address >> 12


def is_hlt(word: int) -> bool:
    """Whether a word is a HLT. One with its last bit set is an instruction for the multiplier."""
    return word & HLT == HLT and not word & 0o1


def operand_address(at: int, word: int) -> int:
    """Return the address that an instruction names, on page zero or on its own page of 128."""
    page = at & 0o7600 if word & 0o200 else 0
    return page | word & 0o177


class Processor:
    """The registers and the core, run one memory cycle at a time."""

    def __init__(self, bus: Bus, fields: list[list[int]]) -> None:
        self.bus, self.fields = bus, fields
        self.core = fields[0]
        """Field 0, which is all that a 4K machine has."""
        self.pc = self.ma = self.mb = self.ir = self.ac = self.link = 0
        self.skip = False
        """A skip waits here, and is added to PC only at the next Fetch."""
        self.inst_field = self.data_field = self.saved_fields = 0
        self.next_field: int | None = None
        """A new IF takes effect only at the next jump, and waits here until then."""
        self.ma_field = 0
        """The field in which MA's word is."""
        self.switches = 0
        """The switch register, on the front panel."""
        self.last_cycle: Cycle | None = Cycle.FETCH
        self.next_cycle = Cycle.FETCH
        self.interrupts_on = self.just_turned_on = False
        self.halted = False
        self.cycles = self.instructions = self.stores = 0
        self.first_unsupported: tuple[int, int] | None = None
        """The full address and the word of the first instruction that was for another model."""
        self.first_ignored_field_change: tuple[int, int] | None = None
        """The full address and the word of the first CDF or CIF that a 4K machine ignored."""
        self.first_missing_field: int | None = None
        """The first field that the program ran in, though it is not fitted."""
        self.cycle_address = 0  # The next cycle will use this full address.

    def copy(self) -> "Processor":
        twin = Processor(self.bus.copy(), [field.copy() for field in self.fields])
        twin.pc, twin.ma, twin.mb, twin.ir = self.pc, self.ma, self.mb, self.ir
        twin.ac, twin.link, twin.skip, twin.cycle_address = (
            self.ac,
            self.link,
            self.skip,
            self.cycle_address,
        )
        twin.inst_field, twin.data_field = self.inst_field, self.data_field
        twin.saved_fields, twin.next_field = self.saved_fields, self.next_field
        twin.ma_field, twin.switches, twin.halted = self.ma_field, self.switches, self.halted
        twin.last_cycle, twin.next_cycle = self.last_cycle, self.next_cycle
        twin.interrupts_on, twin.just_turned_on = self.interrupts_on, self.just_turned_on
        twin.cycles, twin.instructions, twin.stores = self.cycles, self.instructions, self.stores
        twin.first_unsupported = self.first_unsupported
        twin.first_ignored_field_change = self.first_ignored_field_change
        twin.first_missing_field = self.first_missing_field
        return twin

    @property
    def has_extension(self) -> bool:
        """Whether it has the memory extension, which comes with any core beyond 4K."""
        return len(self.fields) > 1

    def has_field(self, field: int) -> bool:
        return 0 <= field < len(self.fields)

    def read(self, address: int) -> int:
        """Return the word at a full address, even in a field that is not fitted."""
        field = address >> 12  # This runs in every cycle, so a call to `field_of` would be slow.
        if field < len(self.fields):
            return self.fields[field][address & WORD]
        # DEC's diagnostic expects zeros from the empty half of a pair of fields, and ones beyond.
        first_of_pair = field - field % 2
        return 0 if self.has_field(first_of_pair) else WORD

    def write(self, address: int, word: int) -> None:
        field = field_of(address)
        if self.has_field(field):
            self.fields[field][address & WORD] = word

    @property
    def next_address(self) -> int:
        """The full address of the next instruction."""
        return self.inst_field << 12 | (self.pc + self.skip) & WORD

    @property
    def between_instructions(self) -> bool:
        return self.next_cycle is Cycle.FETCH

    @property
    def interrupt_due(self) -> bool:
        """Whether an interrupt comes before the next instruction.

        It waits for one instruction after ION, and for the jump after CIF, so that a handler can
        always return first.
        """
        allowed = self.interrupts_on and not self.just_turned_on and self.next_field is None
        return allowed and self.bus.wants_attention()

    def step(self) -> None:
        """Run to the end of an instruction."""
        self.cycle()
        while self.next_cycle is not Cycle.FETCH:
            self.cycle()

    def cycle(self) -> None:
        if self.next_cycle is Cycle.FETCH:
            self.cycle_address = self.next_address
            self.pc, self.skip = self.cycle_address & WORD, False
            if self.interrupt_due:
                self._interrupt()
        self.cycles += 1
        self.last_cycle, self.next_cycle = self.next_cycle, Cycle.FETCH
        self.ma_field, self.ma = self.cycle_address >> 12, self.cycle_address & WORD
        self.mb = self.read(self.cycle_address)
        if self.last_cycle is Cycle.FETCH:
            self._fetch()
        elif self.last_cycle is Cycle.DEFER:
            self._defer()
        else:
            self._execute()

    def _interrupt(self) -> None:
        """Interrupt the program, as if it had run a JMS 0. So the handler starts at address 1."""
        self.saved_fields = self.inst_field << 3 | self.data_field
        self.inst_field = self.data_field = 0
        self.interrupts_on, self.ir = False, JMS
        self._go_on_with(0, 0)

    def _fetch(self) -> None:
        self.instructions += 1
        self.just_turned_on = False
        self.pc, self.ir = self.pc + 1 & WORD, self.mb >> 9
        if self.inst_field < len(self.fields):
            self.note_if_unsupported(self.ma, self.mb)
        # The word came from core that is not there, so it is not checked.
        elif self.first_missing_field is None:
            self.first_missing_field = self.inst_field
        if self.ir == OPR:  # OPR: work on AC and the link alone, with no second cycle
            if self.mb & 0o400:
                self._operate_group_2()
            else:
                self._operate_group_1()
        elif self.ir == IOT:  # IOT: talk to a device, while the processor pauses
            self.cycles += 2
            self.input_output(self.mb)
        elif self.mb & 0o400:
            # The address is indirect, so the word that it names holds the real one.
            self.cycle_address = self.inst_field << 12 | operand_address(self.ma, self.mb)
            self.next_cycle = Cycle.DEFER
        else:
            self._go_on_with(self.inst_field, operand_address(self.ma, self.mb))

    def _defer(self) -> None:
        # These eight pointers go up by one before each use, to walk a table.
        if self.ma in AUTO_INDEX:
            self._store(self.mb + 1 & WORD)
        self._go_on_with(self.data_field, self.mb)

    def _go_on_with(self, field: int, address: int) -> None:
        # JMS and JMP go to the instruction field, and any new one takes effect now.
        if self.ir >= JMS:
            if self.next_field is not None:
                self.inst_field, self.next_field = self.next_field, None
            field = self.inst_field
        if self.ir == JMP:  # JMP: go there. It needs no operand, and so no Execute
            self.pc = address
        else:
            self.cycle_address, self.next_cycle = field << 12 | address, Cycle.EXECUTE

    def _execute(self) -> None:
        if self.ir == AND:  # AND: keep only the bits of AC that the word has too
            self.ac &= self.mb
        elif self.ir == TAD:  # TAD: add the word to AC; a carry flips the link
            self._add(self.mb)
        elif self.ir == ISZ:  # ISZ: count the word up, and skip an instruction if it reaches zero
            self._store(self.mb + 1 & WORD)
            self.skip = self.mb == 0
        elif self.ir == DCA:  # DCA: store AC in the word, and clear AC
            self._store(self.ac)
            self.ac = 0
        else:  # JMS: call a subroutine. With no stack, its first word holds the return address
            self._store(self.pc)
            self.pc = self.ma + 1 & WORD

    def _operate_group_1(self) -> None:
        """Do each action of group 1 that the instruction asks for, in this fixed order."""
        if self.mb & 0o200:  # CLA: clear AC
            self.ac = 0
        if self.mb & 0o100:  # CLL: clear the link
            self.link = 0
        if self.mb & 0o40:  # CMA: flip every bit of AC
            self.ac ^= WORD
        if self.mb & 0o20:  # CML: flip the link
            self.link ^= 1
        if self.mb & 0o1:  # IAC: add one. After CMA, that negates AC
            self._add(1)
        # RAR and RAL turn the link and AC as one ring of 13 bits; RTR and RTL turn it twice.
        ring, places = self.link << 12 | self.ac, 2 if self.mb & 0o2 else 1
        right = (ring >> places | ring << 13 - places) & 0o17777
        left = (ring << places | ring >> 13 - places) & 0o17777
        # Asked to turn both ways at once, an 8/I gives the AND of the two results.
        if self.mb & 0o10:
            ring = right & left if self.mb & 0o4 else right
        elif self.mb & 0o4:
            ring = left
        self.link, self.ac = ring >> 12, ring & WORD

    def _operate_group_2(self) -> None:
        """Do the tests of group 2. A program can decide things only by skipping an instruction."""
        # With its last bit set, the instruction is for the multiplier, an option that we lack. Only
        # its CLA then works.
        ours = not self.mb & 0o1
        holds = (
            (self.mb & 0o100 and self.ac >= 0o4000)  # SMA: AC is negative
            or (self.mb & 0o40 and self.ac == 0)  # SZA: AC is zero
            or (self.mb & 0o20 and self.link == 1)  # SNL: the link is set
        )
        # The bit 0o10 reverses the test, which makes SPA, SNA, SZL and SKP.
        if ours and bool(holds) != bool(self.mb & 0o10):
            self.skip = True
        if self.mb & 0o200:  # CLA: clear AC, once it has been tested
            self.ac = 0
        if ours and self.mb & 0o4:  # OSR: set each bit of AC whose switch is set
            self.ac |= self.switches
        if ours and self.mb & 0o2:  # HLT: stop
            self.halted = True

    def input_output(self, word: int) -> None:
        device, pulses = word >> 3 & 0o77, word & 0o7
        if device >> 3 == 2 and self.has_extension:
            self._memory_extension(device & 0o7, pulses)
        elif device:
            self.ac, self.skip = self.bus.transfer(device, pulses, self.ac, self.cycles)
        elif pulses & 1:  # ION: let a device's flag interrupt the program
            self.interrupts_on = self.just_turned_on = True
        elif pulses & 2:  # IOF: turn interrupts off
            self.interrupts_on = False

    def _memory_extension(self, digit: int, pulses: int) -> None:
        """Obey an IOT for devices 20 to 27, which only a machine with more than 4K has."""
        if pulses & 1:  # CDF: change the data field
            self.data_field = digit
        if pulses & 2:  # CIF: change the instruction field, at the next jump
            self.next_field = digit
        if pulses & 4:
            if digit == 1:  # RDF: read the data field
                self.ac |= self.data_field << 3
            elif digit == 2:  # RIF: read the instruction field
                self.ac |= self.inst_field << 3
            elif digit == 3:  # RIB: read both fields, as the last interrupt found them
                self.ac |= self.saved_fields
            elif digit == 4:  # RMF: restore both fields, as the last interrupt found them
                self.next_field, self.data_field = self.saved_fields >> 3, self.saved_fields & 0o7

    def note_if_unsupported(self, at: int, word: int) -> None:
        """Keep the first sign of each kind that the program was meant for another machine."""
        if word in UNSUPPORTED:
            self.first_unsupported = self.first_unsupported or (self.inst_field << 12 | at, word)
        elif word in FIELD_CHANGES and not self.has_extension:
            self.first_ignored_field_change = self.first_ignored_field_change or (at, word)

    def _add(self, addend: int) -> None:
        total = self.ac + addend
        self.link, self.ac = self.link ^ total >> 12, total & WORD

    def _store(self, word: int) -> None:
        self.write(self.cycle_address, word)
        self.mb = word
        self.stores += 1
