"""The front panel's switches. With these alone, one can put a program into core and run it.

While the machine runs, only Stop, the two Sing switches and the switch register do anything.
"""

from __future__ import annotations

from enum import Enum
from typing import TYPE_CHECKING

from emulators.pdp8.lamps import Glow, Lamps, idle_lamps, steady_lamps
from emulators.pdp8.processor import WORD, Cycle

if TYPE_CHECKING:
    from emulators.pdp8.computer import Pdp8


class Switch(Enum):
    """The switches, from left to right. Only the last two stay where they are put."""

    START = "Start"
    LOAD_ADD = "Load Add"
    DEP = "Dep"
    EXAM = "Exam"
    CONT = "Cont"
    STOP = "Stop"
    SING_STEP = "Sing Step"
    SING_INST = "Sing Inst"


LATCHING = (Switch.SING_STEP, Switch.SING_INST)


class FrontPanel:
    """Works the switches of one computer, and reads its lamps."""

    def __init__(self, computer: Pdp8) -> None:
        self.computer = computer
        self.latched: set[Switch] = set()
        self.field_switches = 0
        """The three Data Field switches and the three for Inst Field. Only Load Add reads them."""

    @property
    def switch_register(self) -> int:
        return self.computer.processor.switches

    @property
    def address(self) -> int:
        """The full address on which Dep and Exam would work."""
        cpu = self.computer.processor
        return cpu.inst_field << 12 | cpu.pc

    def set_switch_register(self, word: int) -> None:
        self.computer.processor.switches = word & WORD
        # The loop that the machine sleeps in may be reading the switches.
        self.computer.asleep = False

    def press(self, switch: Switch) -> None:
        cpu = self.computer.processor
        if switch in LATCHING:
            self.latched ^= {switch}
        if not cpu.halted:
            if switch is Switch.STOP or self.latched:
                self._go_on(stop=True)
        elif switch is Switch.CONT:
            self._go_on(stop=bool(self.latched))
        elif switch is Switch.START:
            self._abandon_instruction()
            cpu.ac = cpu.link = 0
            cpu.interrupts_on = False
            cpu.bus.clear()
            self._go_on(stop=bool(self.latched))
        elif switch is Switch.LOAD_ADD:
            self._abandon_instruction()
            cpu.pc = cpu.switches
            if cpu.has_extension:
                cpu.data_field, cpu.inst_field = divmod(self.field_switches, 8)
                cpu.next_field = None
        elif switch in (Switch.DEP, Switch.EXAM):
            self._abandon_instruction()
            if switch is Switch.DEP:
                cpu.write(self.address, cpu.switches)
            cpu.ma_field, cpu.ma, cpu.mb = cpu.inst_field, cpu.pc, cpu.read(self.address)
            # PC moves on, so that a run of words needs only one Load Add.
            cpu.pc = cpu.pc + 1 & WORD

    def _abandon_instruction(self) -> None:
        """Drop any half-done instruction, so that the machine goes on from what PC shows."""
        cpu = self.computer.processor
        cpu.last_cycle, cpu.next_cycle, cpu.skip = None, Cycle.FETCH, False

    def _go_on(self, stop: bool) -> None:
        self.computer.processor.halted, self.computer.asleep = stop, False
        if Switch.SING_STEP in self.latched:
            self.computer.cycle()
        elif stop:
            self.computer.step()

    def lamps(self, steady: bool = False) -> Lamps:
        """Return the lamps' glow since the last call. The first call starts the sampling."""
        computer = self.computer
        computer.glow = computer.glow or Glow()
        sampled = computer.glow.take()
        if steady or computer.processor.halted:
            return steady_lamps(computer.processor)
        return sampled if sampled and not computer.asleep else idle_lamps(computer.processor)
