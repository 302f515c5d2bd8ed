"""The same processor as in `processor`, written for speed. A test keeps the two in step.

It is one long loop on local variables, since a call for each instruction would halve the speed.
The link is kept as a thirteenth bit above AC, so that a carry flips it by itself. It does not keep
MA, MB or IR, and it leaves interrupts and halts to the plain processor.
"""

from typing import Final

from emulators.pdp8.devices import NEVER
from emulators.pdp8.processor import WORD, Processor

LINK: Final = 0o10000


def run_fast(cpu: Processor, until: int) -> bool:
    """Run to cycle `until`, or to a halt. Returns whether it is stuck until there is a key."""
    bus = cpu.bus
    while cpu.cycles < until and not cpu.halted:
        stop = min(until, bus.next_due)
        if run_stretch(cpu, stop):
            if bus.next_due == NEVER:
                return True
            cpu.cycles = max(cpu.cycles, stop)  # nothing can happen before then
        if cpu.cycles >= bus.next_due:
            bus.catch_up(cpu.cycles)
    return False


def run_stretch(cpu: Processor, until: int) -> bool:
    """Run to cycle `until`, or to a halt, a change in a device, or a spin.

    Returns whether it is spinning: in a loop that changes nothing, so only a device can end it.
    """
    if cpu.just_turned_on or cpu.interrupt_due or not cpu.between_instructions:
        cpu.step()
        return False
    core, pc, ac = cpu.core, cpu.pc, cpu.link << 12 | cpu.ac
    spinning = halting = False
    # Each instruction counts as one cycle. One that takes more takes the rest off the budget.
    count, budget = 0, until - cpu.cycles
    last_jump = last_ac = -1  # forgotten at every store
    while count < budget:
        count += 1
        word = core[pc]
        if word < 0o6000:
            address = pc & 0o7600 | word & 0o177 if word & 0o200 else word & 0o177
            if word & 0o400:  # indirect
                if 0o10 <= address <= 0o17:
                    core[address] = (core[address] + 1) & 0o7777
                    last_jump = -1
                address = core[address]
                budget -= 1
            if word >= 0o5000:  # JMP
                if pc == last_jump and ac == last_ac:
                    spinning, pc = True, address
                    break
                last_jump, last_ac, pc = pc, ac, address
                continue
            budget -= 1
            if word < 0o2000:
                if word >= 0o1000:  # TAD
                    ac = (ac + core[address]) & 0o17777
                else:  # AND
                    ac &= core[address] | 0o10000
            else:
                last_jump = -1
                if word >= 0o4000:  # JMS
                    core[address] = (pc + 1) & 0o7777
                    pc = address
                elif word >= 0o3000:  # DCA
                    core[address] = ac & 0o7777
                    ac &= 0o10000
                else:  # ISZ
                    core[address] = value = (core[address] + 1) & 0o7777
                    if not value:
                        pc += 1
        elif word < 0o7000:  # IOT. A device needs the true time, to know when it will be done
            budget -= 2
            cpu.pc, cpu.ac, cpu.cycles = pc, ac & 0o7777, until - budget + count
            cpu.input_output(word)
            pc, ac = cpu.pc, ac & 0o10000 | cpu.ac
            if word & 6 or cpu.just_turned_on:  # more than a test of a flag
                pc = (pc + 1) & 0o7777
                break
        elif word < 0o7400:  # operate, group 1
            ac = _TURNED[word & 0o16][(ac & _KEPT[word] ^ _FLIPPED[word]) + (word & 1)]
        elif word & 3 == 2:  # HLT
            count, halting = count - 1, True
            break
        else:  # operate, group 2
            if not word & 1:
                if _TESTS_PASSED[ac] & word:
                    if not word & 0o10:
                        pc += 1
                elif word & 0o10:
                    pc += 1
            if word & 0o200:  # CLA
                ac &= 0o10000
            if word & 5 == 4:  # OSR
                ac |= cpu.switches
        pc = (pc + 1) & 0o7777
    cpu.pc, cpu.link, cpu.ac = pc, ac >> 12, ac & WORD
    cpu.cycles = until - budget + count
    cpu.instructions += count
    if halting:
        cpu.step()
    return spinning


def _rotations() -> list[list[int]]:
    """For each setting of the bits RAR, RAL and twice: what every value of link and AC becomes."""
    still = [*range(2 * LINK), 0]  # the last is for an IAC that carries out of the link
    left = [(value << 1 | value >> 12) & 0o17777 for value in still]
    right = [(value >> 1 | value << 12) & 0o17777 for value in still]
    left_2, right_2 = [left[value] for value in left], [right[value] for value in right]
    both = [one & other for one, other in zip(left, right, strict=True)]
    both_2 = [one & other for one, other in zip(left_2, right_2, strict=True)]
    tables = [still, still, left, left_2, right, right_2, both, both_2]
    return [tables[bits >> 1] for bits in range(16)]


# Group 1, worked out in advance: what CLA and CLL keep, what CMA and CML flip, and the rotations.
_KEPT: Final = [(0 if w & 0o200 else WORD) | (0 if w & 0o100 else LINK) for w in range(4096)]
_FLIPPED: Final = [(WORD if w & 0o40 else 0) | (LINK if w & 0o20 else 0) for w in range(4096)]
_TURNED: Final = _rotations()
# For each value of link and AC, which of SMA, SZA and SNL hold, in their places in the instruction.
_TESTS_PASSED: Final = [
    (0o100 if ac & 0o4000 else 0) | (0 if ac & WORD else 0o40) | (0o20 if ac & LINK else 0)
    for ac in range(2 * LINK)
]
