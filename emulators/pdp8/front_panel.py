"""The front panel's switches. With these alone, one can put a program into core and run it.

While the machine runs, only Stop, the two Sing switches and the switch register do anything.
"""

from enum import Enum

from emulators.pdp8.computer import Pdp8
from emulators.pdp8.lamps import Glow, Lamps, idle_lamps, steady_lamps
from emulators.pdp8.processor import WORD, Cycle


class Switch(Enum):
    """From left to right. Only the last two stay where they are put."""

    START = "Start"
    LOAD_ADD = "Load Add"
    DEP = "Dep"
    EXAM = "Exam"
    CONT = "Cont"
    STOP = "Stop"
    SING_STEP = "Sing Step"
    SING_INST = "Sing Inst"


class FrontPanel:
    """Works the switches of one computer, and reads its lamps."""

    def __init__(self, computer: Pdp8) -> None:
        self.computer = computer
        self.latched: set[Switch] = set()

    @property
    def switch_register(self) -> int:
        return self.computer.processor.switches

    def set_switch_register(self, word: int) -> None:
        self.computer.processor.switches = word & WORD
        self.computer.asleep = False  # the loop that it sleeps in may be reading the switches

    def press(self, switch: Switch) -> None:
        cpu = self.computer.processor
        if switch in (Switch.SING_STEP, Switch.SING_INST):
            self.latched ^= {switch}
        if not cpu.halted:
            if switch is Switch.STOP or self.latched:
                self._go_on(stop=True)
        elif switch is Switch.CONT:
            self._go_on(stop=bool(self.latched))
        elif switch is Switch.START:
            cpu.ac = cpu.link = 0
            cpu.interrupts_on, cpu.next_cycle = False, Cycle.FETCH
            for device in cpu.bus.devices:
                device.flag = False
            self._go_on(stop=bool(self.latched))
        elif switch is Switch.LOAD_ADD:
            cpu.pc, cpu.next_cycle = cpu.switches, Cycle.FETCH
        elif switch in (Switch.DEP, Switch.EXAM):
            # Both step PC, so that a run of words needs only one Load Add.
            if switch is Switch.DEP:
                cpu.core[cpu.pc] = cpu.switches
            cpu.ma, cpu.mb = cpu.pc, cpu.core[cpu.pc]
            cpu.pc, cpu.next_cycle = cpu.pc + 1 & WORD, Cycle.FETCH

    def _go_on(self, stop: bool) -> None:
        self.computer.processor.halted, self.computer.asleep = stop, False
        if Switch.SING_STEP in self.latched:
            self.computer.cycle()
        elif stop:
            self.computer.step()

    def lamps(self, steady: bool = False) -> Lamps:
        """As they have glowed since the last call; the first starts the sampling."""
        computer = self.computer
        computer.glow = computer.glow or Glow()
        sampled = computer.glow.take()
        if steady or computer.processor.halted:
            return steady_lamps(computer.processor)
        return sampled if sampled and not computer.asleep else idle_lamps(computer.processor)
