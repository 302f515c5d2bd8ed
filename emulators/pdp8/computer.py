"""A whole PDP-8/I, as a machine that a host can drive.

    Teletype: keyboard, printer, slow reader ---+
    High-speed reader and punch ----------------+--- bus --- processor --- 4K to 32K of core
                                                                 |
                                                            front panel

It runs on the fast loop, unless someone is watching each instruction. A real PDP-8 never rests:
it waits for a key by going round a loop. We notice such a loop, and sleep until something happens.
"""

import copy
from collections import deque
from collections.abc import Callable, Iterable
from math import inf
from typing import Self

from emulators.machine import CTRL_C, WITHOUT_BIT_8, State
from emulators.pdp8.devices import CYCLE_SECONDS, NEVER, Bus, cycles_in
from emulators.pdp8.fast_loop import run_fast
from emulators.pdp8.lamps import Glow
from emulators.pdp8.processor import FIELD_SIZE, IOT, JMP, OPR, WORD, Processor, field_of, is_hlt
from emulators.pdp8.waiting import WaitWatcher

CYCLES_PER_STEP = 100
KRS = 0o6034  # This is the instruction that reads a key.


def fields_for(addresses: Iterable[int]) -> int:
    """Return how many fields of core a machine needs, to have all these full addresses."""
    return field_of(max(addresses, default=0)) + 1


class Pdp8:
    """The processor and its devices, with a queue of keys for the Teletype."""

    def __init__(
        self, words: dict[int, int], start: int = 0o200, switches: int = 0, fields: int = 1
    ) -> None:
        """Start running with these words in core. More `fields` are fitted if they need them."""
        fields = max(fields, fields_for([*words, start]))
        cpu = self.processor = Processor(Bus(), [[0] * FIELD_SIZE for _ in range(fields)])
        for address, word in words.items():
            cpu.write(address, word)
        cpu.pc, cpu.switches = start & WORD, switches
        cpu.inst_field = cpu.data_field = field_of(start)
        self.set_print_time(0)
        self.asleep = False
        self.breakpoints: frozenset[int] = frozenset()
        """It halts before the instruction at each of these full addresses."""
        self.tracer: Callable[[Processor], None] | None = None
        """If this is set, it is called before each instruction."""
        self.last_instruction = NEVER
        """The machine halts once it has done this many instructions."""
        self.halts_at_key = False
        """If this is true, the machine halts as soon as it has read the keyboard."""
        self.eight_bit = False
        """Whether its output keeps the eighth bit, as the Teletype's own punch does."""
        self.glow: Glow | None = None
        """Set this to have the lamps sampled."""
        self._keys: deque[str] = deque()
        self._watcher: WaitWatcher | None = WaitWatcher()
        self._last_jump: tuple[int, ...] = ()
        self.broke_at = -1
        """The cycle of its last stop at a breakpoint, kept so that it can go on past that one."""
        self.struck_at = -inf
        """When the last key was struck, by the machine's own clock."""

    def set_print_time(self, seconds: float) -> None:
        # A character takes at least two steps, so that a host can stop after each character.
        self.processor.bus.printer.delay = max(2 * CYCLES_PER_STEP, cycles_in(seconds))

    def copy(self) -> Self:
        """Return a copy with no breakpoints, tracer or lamps, which belong to this one's viewer."""
        twin = copy.copy(self)
        twin.breakpoints, twin.tracer, twin.halts_at_key = frozenset(), None, False
        twin.processor, twin._keys = self.processor.copy(), self._keys.copy()
        twin._watcher, twin.glow = copy.deepcopy(self._watcher), None
        return twin

    @property
    def state(self) -> State:
        if self.processor.halted:
            return State.HALTED
        if self._keys:
            return State.RUNNING
        if self.asleep:
            return State.KEY
        return self._watcher.state if self._watcher else State.RUNNING

    @property
    def obeyed_hlt(self) -> bool:
        """Whether the program halted it with a HLT, as against a breakpoint or a switch."""
        cpu = self.processor
        was_hlt = cpu.ir == OPR and is_hlt(cpu.mb)
        return cpu.halted and was_hlt and cpu.cycles != self.broke_at

    @property
    def seconds(self) -> float:
        return self.processor.cycles * CYCLE_SECONDS

    @property
    def waiting_keys(self) -> str:
        return "".join(self._keys)

    def press(self, key: str) -> None:
        if key == CTRL_C:
            self._keys.clear()
            self._strike(key)
        else:
            self._keys.append(key)

    def hurry_key(self) -> None:
        """Strike the next key even if the program is busy, unless it has yet to read the last."""
        keyboard = self.processor.bus.keyboard
        if self._keys and (keyboard.was_read or not keyboard.flag):
            self._strike(self._keys.popleft())

    def take_output(self) -> str:
        printer = self.processor.bus.printer
        printed, printer.tape = printer.tape, b""
        return (printed if self.eight_bit else printed.translate(WITHOUT_BIT_8)).decode("latin-1")

    def thread_tape(self, tape: bytes, slow: bool = False) -> None:
        """Put a tape in the high-speed reader, or in the Teletype's."""
        cpu = self.processor
        (cpu.bus.keyboard if slow else cpu.bus.reader).load(tape)
        if slow and not cpu.halted and not cpu.bus.keyboard.flag:
            cpu.bus.keyboard.fetch(cpu.cycles)  # The program is already waiting for a character.
        cpu.bus.catch_up(cpu.cycles)
        self.asleep = False

    def run(self, work: int, until: float = inf) -> None:
        cpu, watcher = self.processor, self._watcher
        end = cpu.cycles + work * CYCLES_PER_STEP
        end = end if until == inf else min(end, cycles_in(until) + 1)
        watched = self.tracer or self.halts_at_key or self.last_instruction != NEVER
        while cpu.cycles < end and not cpu.halted:
            # There is room for one key, so the next is held back until the program is ready.
            if self._keys and (self.asleep or (watcher and watcher.ready_for_a_key(cpu))):
                self._strike(self._keys.popleft())
            if self.asleep or self._halt_if_due():
                return
            stop = min(end, cpu.cycles + _uneven_gap(cpu.cycles)) if watcher or self.glow else end
            self.asleep = (
                self._run_watched(stop) if watched else run_fast(cpu, stop, self.breakpoints)
            )
            if self.glow:
                self.glow.sample(cpu, stop)
            if watcher:
                watcher.sample(cpu)
                # The program has come to wait for a key, and the host can give one only between
                # runs.
                if watcher.just_came_to_wait and not self._keys:
                    return

    def cycle(self) -> None:
        """Run one memory cycle, even if the machine is halted."""
        cpu = self.processor
        if cpu.between_instructions:
            if cpu.cycles >= cpu.bus.next_due:
                cpu.bus.catch_up(cpu.cycles)
            if self.tracer and not cpu.interrupt_due:
                self.tracer(cpu)
        cpu.cycle()
        self.asleep = False

    def step(self) -> None:
        """Run to the end of an instruction, even if the machine is halted."""
        self.cycle()
        while not self.processor.between_instructions:
            self.processor.cycle()

    def _halt_if_due(self) -> bool:
        """Halt at a breakpoint or after the last instruction, and return whether it is halted."""
        cpu = self.processor
        # After a stop at a breakpoint, the instruction there must be let through.
        arrived = cpu.next_address in self.breakpoints and cpu.cycles != self.broke_at
        is_next = arrived and cpu.between_instructions and not cpu.interrupt_due
        if is_next or cpu.instructions >= self.last_instruction:
            cpu.halted, self.broke_at = True, cpu.cycles
        return cpu.halted

    def _run_watched(self, until: int) -> bool:
        """Do what `run_fast` does, on the plain processor, so that each instruction can be seen."""
        cpu, bus = self.processor, self.processor.bus
        while cpu.cycles < until and not self._halt_if_due():
            self.step()
            if self.halts_at_key and cpu.ir == IOT and cpu.mb & 0o7774 == KRS:
                cpu.halted, self.halts_at_key = True, False
            elif cpu.ir == JMP:
                jump = (cpu.next_address, cpu.data_field, cpu.ac, cpu.link, cpu.stores, bus.changes)
                repeated, self._last_jump = jump == self._last_jump, jump
                if repeated and bus.next_due == NEVER and not cpu.interrupt_due:
                    self._last_jump = ()
                    return True
        return False

    def _strike(self, key: str) -> None:
        self.processor.bus.keyboard.strike(key)
        self.asleep, self._last_jump, self.struck_at = False, (), self.seconds
        if self._watcher:
            self._watcher.key_struck(self.processor)


def _uneven_gap(cycles: int) -> int:
    """Return about 1.5 ms in cycles. It varies, so that samples do not keep step with a loop."""
    return 900 + cycles * 37 % 211
