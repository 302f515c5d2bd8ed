"""Telling when a program wants a key, if it does not simply spin until there is one.

Many programs count while they wait, to make a random number or a time-out. A real typist would
just type. But keys from a file could come while the program is busy, and be lost: DEC's BASIC
takes each key in an interrupt, and throws it away if it is still storing the last line.
"""

from emulators.machine import State
from emulators.pdp8.devices import NEVER, cycles_in
from emulators.pdp8.processor import Processor

KEY_CYCLES = cycles_in(0.1)  # a Teletype sends ten keys a second at most
SMALL_LOOP = 16  # addresses
LONG_WAIT = 100  # times KEY_CYCLES
GREETING_CYCLES = cycles_in(3)  # a program has this long to print its first words
LOOKS_TO_BE_SURE = 3


class WaitWatcher:
    """Looks at the processor many times in each tenth of a second, and then makes up its mind."""

    def __init__(self) -> None:
        self._listening = True
        self._has_waited = self._used_interrupts = False
        self._addresses: set[int] = set()
        self._next_verdict = self._next_key = KEY_CYCLES
        self._keyboard_tests = self._changes = self._waited = 0
        self._idle_loop: set[int] = set()  # where it last waited for an interrupt
        self._looks_in_idle_loop = 0

    @property
    def state(self) -> State:
        if self._waited >= LONG_WAIT:
            return State.COUNTING
        return State.LISTENING if self._listening else State.RUNNING

    @property
    def just_came_to_wait(self) -> bool:
        return self._looks_in_idle_loop == LOOKS_TO_BE_SURE

    def ready_for_a_key(self, cpu: Processor) -> bool:
        return self._listening and not cpu.bus.keyboard.flag and cpu.cycles >= self._next_key

    def key_struck(self, cpu: Processor) -> None:
        self._next_key, self._waited = cpu.cycles + KEY_CYCLES, 0
        self._listening, self._looks_in_idle_loop = not self._has_waited, 0

    def look(self, cpu: Processor, asleep: bool) -> None:
        self._has_waited |= asleep
        self._used_interrupts |= cpu.interrupts_on
        self._addresses.add(cpu.next_address)
        if cpu.cycles >= self._next_verdict:
            self._give_verdict(cpu)
        # A loop that we know needs no new verdict, which would take two tenths for each key.
        idles = cpu.next_address in self._idle_loop and cpu.bus.next_due == NEVER
        self._looks_in_idle_loop = self._looks_in_idle_loop + 1 if idles else 0
        if self._looks_in_idle_loop >= LOOKS_TO_BE_SURE:
            self._listening, self._next_key = True, cpu.cycles

    def _give_verdict(self, cpu: Processor) -> None:
        bus = cpu.bus
        # An interrupt handler tests the keyboard too, but that says nothing of the program.
        polls = bus.keyboard_tests > self._keyboard_tests and not self._used_interrupts
        quiet = len(self._addresses) <= SMALL_LOOP and bus.changes == self._changes
        waits = quiet and (polls or cpu.interrupts_on)
        if waits and not polls and bus.next_due == NEVER:
            self._has_waited, self._idle_loop = True, self._addresses
        # One that has never been seen to wait may be the kind that takes its keys as it goes.
        greets = self._used_interrupts and cpu.cycles < GREETING_CYCLES
        self._listening = polls or waits or not (self._has_waited or greets)
        self._waited = self._waited + 1 if waits else 0
        self._keyboard_tests, self._changes = bus.keyboard_tests, bus.changes
        self._addresses, self._used_interrupts = set(), False
        self._next_verdict = cpu.cycles + KEY_CYCLES
