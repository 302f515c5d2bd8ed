"""The same processor as in `processor`, written for speed. A test keeps the two in step.

It is one long loop on local variables, since a call for each instruction would halve the speed.
The link is kept as a thirteenth bit above AC, so that a carry flips it by itself. It works out MA,
MB and IR only when it stops, and it leaves interrupts and jumps between fields to the plain
processor.
"""

from typing import Final

from emulators.pdp8.devices import NEVER
from emulators.pdp8.processor import (
    IOT,
    JMP,
    JMS,
    WORD,
    Cycle,
    Processor,
    field_of,
    operand_address,
)

LINK: Final = 0o10000


def run_fast(cpu: Processor, until: int, breakpoints: frozenset[int]) -> bool:
    """Run to cycle `until`, or to a halt, or until it comes to a breakpoint.

    Returns whether it is stuck until there is a key.
    """
    bus = cpu.bus
    while cpu.cycles < until and not cpu.halted:
        stop = min(until, bus.next_due)
        spinning = run_stretch(cpu, stop, breakpoints)
        if spinning:
            if bus.next_due == NEVER:
                return True
            # Nothing can happen before then, so the clock jumps ahead.
            cpu.cycles = max(cpu.cycles, stop)
        if cpu.cycles >= bus.next_due:
            bus.catch_up(cpu.cycles)
        if breakpoints and cpu.next_address in breakpoints:
            break
    return False


def run_stretch(cpu: Processor, until: int, breakpoints: frozenset[int]) -> bool:
    """Run to cycle `until`, a halt, a breakpoint, a change of device or field, or a spin.

    Returns whether it is spinning: in a loop that changes nothing, so only a device can end it.
    """
    if _needs_plain_processor(cpu):
        cpu.step()
        return False
    data_field = cpu.data_field
    inst_core, data_core = cpu.fields[cpu.inst_field], cpu.fields[data_field]
    operand_core, two_fields = inst_core, data_core is not inst_core
    pc, ac = (cpu.pc + cpu.skip) & 0o7777, cpu.link << 12 | cpu.ac
    has_stops = bool(breakpoints)
    stops = _in_field(breakpoints, cpu.inst_field) if has_stops else breakpoints
    spinning = False
    # Each instruction counts as one cycle. One that takes more takes the rest off the budget.
    count, budget = 0, until - cpu.cycles
    # The program is spinning if it makes the same jump again with the same AC, and has stored
    # nothing in between.
    last_jump = last_ac = -1
    at = word = address = 0
    while count < budget:
        # The caller has already checked the first instruction for a breakpoint.
        if has_stops and pc in stops and count:
            break
        count += 1
        at = pc
        word = inst_core[pc]
        if word < 0o6000:
            address = pc & 0o7600 | word & 0o177 if word & 0o200 else word & 0o177
            if word & 0o400:  # The address is indirect.
                if 0o10 <= address <= 0o17:
                    inst_core[address] = (inst_core[address] + 1) & 0o7777
                    last_jump = -1
                address = inst_core[address]
                budget -= 1
            if word >= 0o5000:  # JMP
                if pc == last_jump and ac == last_ac:
                    spinning, pc = True, address
                    break
                last_jump, last_ac, pc = pc, ac, address
                continue
            budget -= 1
            if two_fields:
                operand_core = data_core if word & 0o400 else inst_core
            if word < 0o2000:
                if word >= 0o1000:  # TAD
                    ac = (ac + operand_core[address]) & 0o17777
                else:  # AND
                    ac &= operand_core[address] | 0o10000
            else:
                last_jump = -1
                if word >= 0o4000:  # JMS
                    inst_core[address] = (pc + 1) & 0o7777
                    pc = address
                elif word >= 0o3000:  # DCA
                    operand_core[address] = ac & 0o7777
                    ac &= 0o10000
                else:  # ISZ
                    operand_core[address] = value = (operand_core[address] + 1) & 0o7777
                    if not value:
                        pc += 1
        elif word < 0o7000:
            # This is an IOT. A device needs the true time, to know when it will be done.
            budget -= 2
            cpu.ac, cpu.skip, cpu.cycles = ac & 0o7777, False, until - budget + count
            cpu.note_if_unsupported(pc, word)
            cpu.input_output(word)
            pc, ac = pc + cpu.skip, ac & 0o10000 | cpu.ac
            if word & 6 or cpu.just_turned_on or cpu.data_field != data_field:
                # This IOT did more than test a flag, so the caller must look at the devices again.
                pc = (pc + 1) & 0o7777
                break
        elif word < 0o7400:  # This is an operate instruction of group 1.
            ac = _TURNED[word & 0o16][(ac & _KEPT[word] ^ _FLIPPED[word]) + (word & 1)]
            if word & 0o16 == 2:  # An 8/E would swap the bytes of AC here.
                cpu.note_if_unsupported(pc, word)
        else:  # This is an operate instruction of group 2.
            if word & 1:  # With its last bit set, the instruction is for the optional multiplier.
                cpu.note_if_unsupported(pc, word)
            elif _TESTS_PASSED[ac] & word:
                if not word & 0o10:
                    pc += 1
            elif word & 0o10:
                pc += 1
            if word & 0o200:  # CLA
                ac &= 0o10000
            if word & 6 and not word & 1:
                if word & 4:  # OSR
                    ac |= cpu.switches
                if word & 2:  # HLT
                    cpu.halted, pc = True, (pc + 1) & 0o7777
                    break
        pc = (pc + 1) & 0o7777
    cpu.link, cpu.ac = ac >> 12, ac & WORD
    cpu.cycles = until - budget + count
    cpu.instructions += count
    if count:
        _leave_registers(cpu, at, word, address, pc)
    return spinning


def _needs_plain_processor(cpu: Processor) -> bool:
    fitted = len(cpu.fields)
    if cpu.next_field is not None or cpu.inst_field >= fitted or cpu.data_field >= fitted:
        return True
    return cpu.just_turned_on or cpu.interrupt_due or not cpu.between_instructions


def _in_field(addresses: frozenset[int], field: int) -> frozenset[int]:
    return frozenset(address & WORD for address in addresses if field_of(address) == field)


def _leave_registers(cpu: Processor, at: int, word: int, address: int, pc: int) -> None:
    """Set the registers to show the last cycle of the instruction `word`, fetched from `at`."""
    cpu.ir, indirect = word >> 9, bool(word & 0o400)
    cpu.skip = cpu.ir != JMP and cpu.ir != JMS and pc != (at + 1) & WORD
    cpu.pc = (pc - cpu.skip) & WORD
    cpu.ma_field = cpu.data_field if indirect and cpu.ir < JMS else cpu.inst_field
    if cpu.ir >= IOT or (cpu.ir == JMP and not indirect):
        cpu.last_cycle, cpu.ma = Cycle.FETCH, at
    elif cpu.ir == JMP:
        cpu.last_cycle, cpu.ma = Cycle.DEFER, operand_address(at, word)
    else:
        cpu.last_cycle, cpu.ma = Cycle.EXECUTE, address
    cpu.mb = cpu.fields[cpu.ma_field][cpu.ma]


def _rotations() -> list[list[int]]:
    """Return a table for each kind of rotation, of what each value of link and AC becomes."""
    still = [*range(2 * LINK), 0]  # The last entry is for an IAC that carries out of the link.
    left = [(value << 1 | value >> 12) & 0o17777 for value in still]
    right = [(value >> 1 | value << 12) & 0o17777 for value in still]
    left_2, right_2 = [left[value] for value in left], [right[value] for value in right]
    both = [one & other for one, other in zip(left, right, strict=True)]
    both_2 = [one & other for one, other in zip(left_2, right_2, strict=True)]
    tables = [still, still, left, left_2, right, right_2, both, both_2]
    return [tables[bits >> 1] for bits in range(16)]


# These tables work out group 1 in advance: what CLA and CLL keep, what CMA and CML flip, and the
# rotations.
_KEPT: Final = [(0 if w & 0o200 else WORD) | (0 if w & 0o100 else LINK) for w in range(4096)]
_FLIPPED: Final = [(WORD if w & 0o40 else 0) | (LINK if w & 0o20 else 0) for w in range(4096)]
_TURNED: Final = _rotations()
# For each value of link and AC, this has the instruction's bits for those of SMA, SZA and SNL that
# hold.
_TESTS_PASSED: Final = [
    (0o100 if ac & 0o4000 else 0) | (0 if ac & WORD else 0o40) | (0o20 if ac & LINK else 0)
    for ac in range(2 * LINK)
]
