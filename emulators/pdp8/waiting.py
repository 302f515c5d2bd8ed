"""Telling when a program wants a key, if it does not simply spin until there is one.

Many programs count while they wait, to make a random number or a time-out. A real typist would
just type. But keys from a file could come while the program is busy, and be lost.
"""

from emulators.machine import State
from emulators.pdp8.devices import cycles_in
from emulators.pdp8.processor import Processor

KEY_CYCLES = cycles_in(0.1)  # a Teletype sends ten keys a second at most
SMALL_LOOP = 16  # addresses
LONG_WAIT = 100  # times KEY_CYCLES


class WaitWatcher:
    """Looks at the processor many times in each tenth of a second, and then makes up its mind."""

    def __init__(self) -> None:
        self._listening = True
        self._has_slept = self._used_interrupts = False
        self._addresses: set[int] = set()
        self._next_verdict = self._next_key = KEY_CYCLES
        self._keyboard_tests = self._changes = self._waited = 0

    @property
    def state(self) -> State:
        if self._waited >= LONG_WAIT:
            return State.COUNTING
        return State.LISTENING if self._listening else State.RUNNING

    def ready_for_a_key(self, cpu: Processor) -> bool:
        return self._listening and not cpu.bus.keyboard.flag and cpu.cycles >= self._next_key

    def key_struck(self, cpu: Processor) -> None:
        self._next_key, self._waited = cpu.cycles + KEY_CYCLES, 0
        self._listening = not self._has_slept

    def look(self, cpu: Processor, asleep: bool) -> None:
        self._has_slept |= asleep
        self._used_interrupts |= cpu.interrupts_on
        self._addresses.add(cpu.pc)
        if cpu.cycles < self._next_verdict:
            return
        bus = cpu.bus
        # An interrupt handler tests the keyboard too, but that says nothing of the program.
        polls = bus.keyboard_tests > self._keyboard_tests and not self._used_interrupts
        quiet = len(self._addresses) <= SMALL_LOOP and bus.changes == self._changes
        waits = quiet and (polls or cpu.interrupts_on)
        self._listening = polls or waits or not self._has_slept
        self._waited = self._waited + 1 if waits else 0
        self._keyboard_tests, self._changes = bus.keyboard_tests, bus.changes
        self._addresses, self._used_interrupts = set(), False
        self._next_verdict = cpu.cycles + KEY_CYCLES
