"""The PDP-8/I's processor and its 4K of 12-bit core, with no extended arithmetic element.

    memory reference   | opcode 0-5 | indirect | this page | offset, 7 bits |
    input and output   | 6 | device, 6 bits | three pulses |
    operate            | 7 | group | one bit for each small action |

The link is kept as a thirteenth bit above the accumulator, so a carry flips it by itself.
"""

from collections.abc import Callable

CYCLE_SECONDS = 1.5e-6
WORD = 0o7777
LINK = 0o10000

Device = Callable[[int, int], tuple[int, bool]]
"""Takes the pulses and the accumulator; returns the accumulator, and whether to skip."""


class Processor:
    def __init__(self, devices: dict[int, Device]) -> None:
        self.core = [0] * 4096
        self.pc = 0
        self.link_ac = 0
        self.switches = 0
        self.cycles = 0
        self.instructions = 0
        self.halted = False
        self.spinning = False
        """The last run ended in a loop that only a device can break."""
        self._interrupts_on = False
        self._ion_pending = False
        self._devices = {0: self._interrupt_control, **devices}

    def run(self, until: int, interrupt_request: bool = False) -> None:
        """Run to cycle `until`, or to a halt, a spin or a change in a device."""
        if self._ion_pending:
            # ION takes hold one instruction late, so that a handler can jump home first.
            self._ion_pending, self._interrupts_on = False, True
            until = self.cycles + 1
        elif interrupt_request and self._interrupts_on:
            self._interrupts_on = False
            self.core[0], self.pc = self.pc, 1
            self.cycles += 1
        self.spinning = False
        self._execute(until)

    def _execute(self, until: int) -> None:
        # One long loop on local variables: a call per instruction would halve the speed.
        core, pc, ac = self.core, self.pc, self.link_ac
        extra_cycles = count = 0  # every instruction takes one cycle, and some take more
        budget = until - self.cycles
        last_jump = last_ac = -1  # forgotten at every store
        while count + extra_cycles < budget:
            count += 1
            word = core[pc]
            if word < 0o6000:
                address = pc & 0o7600 | word & 0o177 if word & 0o200 else word & 0o177
                if word & 0o400:
                    if 0o10 <= address <= 0o17:  # these eight pointers step before each use
                        core[address] = (core[address] + 1) & 0o7777
                        last_jump = -1
                    address = core[address]
                    extra_cycles += 1
                if word >= 0o5000:  # JMP
                    if pc == last_jump and ac == last_ac:
                        self.spinning, pc = True, address
                        break
                    last_jump, last_ac, pc = pc, ac, address
                    continue
                extra_cycles += 1
                if word < 0o2000:
                    if word >= 0o1000:  # TAD
                        ac = (ac + core[address]) & 0o17777
                    else:  # AND
                        ac &= core[address] | 0o10000
                else:
                    last_jump = -1
                    if word >= 0o4000:  # JMS
                        core[address], pc = (pc + 1) & 0o7777, address
                    elif word >= 0o3000:  # DCA
                        core[address] = ac & 0o7777
                        ac &= 0o10000
                    else:  # ISZ
                        core[address] = value = (core[address] + 1) & 0o7777
                        if not value:
                            pc += 1
            elif word >= 0o7400:
                if not word & 1:  # group 2; of group 3, only CLA works without the EAE
                    if _CONDITIONS[ac] & word:
                        if not word & 0o10:
                            pc += 1
                    elif word & 0o10:
                        pc += 1
                if word & 0o200:  # CLA
                    ac &= 0o10000
                if word & 6 and not word & 1:
                    if word & 4:  # OSR
                        ac |= self.switches
                    if word & 2:  # HLT
                        self.halted, budget = True, 0
            elif word >= 0o7000:
                keep, flip, increment, rotation = _GROUP_1[word & 0o377]
                ac = rotation[(ac & keep ^ flip) + increment]
            else:  # IOT, which takes 4.25 microseconds
                extra_cycles += 2
                if device := self._devices.get(word >> 3 & 0o77):
                    value, skip = device(word & 7, ac & WORD)
                    ac, pc = ac & LINK | value, pc + skip
                    if word & 6 or self._ion_pending:  # more than a test of a flag
                        budget = 0
            pc = (pc + 1) & 0o7777
        self.pc, self.link_ac = pc, ac
        self.cycles += count + extra_cycles
        self.instructions += count

    def _interrupt_control(self, pulses: int, ac: int) -> tuple[int, bool]:
        if pulses & 1:  # ION
            self._ion_pending = not self._interrupts_on
        elif pulses & 2:  # IOF
            self._interrupts_on = False
        return ac, False


def _rotations() -> list[list[int]]:
    """For each setting of the bits RAR, RAL and twice: what every value of link and AC becomes."""
    still = [*range(2 * LINK), 0]  # the last is for an increment that carries out of the link
    left = [(value << 1 | value >> 12) & 0o17777 for value in still]
    right = [(value >> 1 | value << 12) & 0o17777 for value in still]
    left_2, right_2 = [left[value] for value in left], [right[value] for value in right]
    # Asked to rotate both ways at once, an 8/I gives the AND of the two results.
    both, both_2 = (list(map(int.__and__, *pair)) for pair in ((left, right), (left_2, right_2)))
    return [still, still, left, left_2, right, right_2, both, both_2]


_ROTATIONS = _rotations()
_GROUP_1 = [
    (
        (0 if bits & 0o200 else WORD) | (0 if bits & 0o100 else LINK),  # CLA, CLL
        (WORD if bits & 0o40 else 0) | (LINK if bits & 0o20 else 0),  # CMA, CML
        bits & 1,  # IAC
        _ROTATIONS[bits >> 1 & 7],
    )
    for bits in range(0o400)
]
_CONDITIONS = [  # which of SMA, SZA and SNL hold, in their places in the instruction
    (0o100 if ac & 0o4000 else 0) | (0 if ac & WORD else 0o40) | (0o20 if ac & LINK else 0)
    for ac in range(2 * LINK)
]
