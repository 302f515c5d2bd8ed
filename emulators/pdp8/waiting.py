"""Telling when a program waits for a key, so that keys from a pipe or a paste are not lost.

A program can wait in three ways:

    it spins   in a loop that changes nothing. The computer sees that by itself, and sleeps
    it polls   the keyboard's flag in a small loop, with interrupts off
    it idles   in a small loop with interrupts on, perhaps counting to make a random number

The rest of the time it is busy, and a key may be lost: DEC's BASIC takes each key in an interrupt,
and throws it away if it is still storing the last line. So no key is given to a busy program.
"""

from emulators.machine import State
from emulators.pdp8.devices import NEVER, cycles_in
from emulators.pdp8.processor import Processor

PERIOD = cycles_in(0.1)  # A Teletype sends at most one key in this time.
LONG_WAIT = 100  # After this many periods of waiting with no key, the program's state is COUNTING.
SMALL_LOOP = 16  # A small loop has at most this many addresses.
SAMPLES_TO_BE_SURE = 3


class WaitWatcher:
    """Samples the processor many times in each period, and then judges what the program did."""

    def __init__(self) -> None:
        self._listening = False
        self._periods_waited = 0
        self._idle_loop: set[int] = set()
        self._samples_in_idle_loop = 0
        # These are times, in cycles.
        self._period_ends = self._next_key_at = PERIOD
        # These record what has been seen in this period, and the bus's counts when it began.
        self._addresses: set[int] = set()
        self._used_interrupts = False
        self._keyboard_tests = self._changes = 0

    @property
    def state(self) -> State:
        if self._periods_waited >= LONG_WAIT:
            return State.COUNTING
        return State.LISTENING if self._listening else State.RUNNING

    @property
    def just_came_to_wait(self) -> bool:
        """Whether the last sample was the one that found the program back in its idle loop."""
        return self._samples_in_idle_loop == SAMPLES_TO_BE_SURE

    def ready_for_a_key(self, cpu: Processor) -> bool:
        return self._listening and not cpu.bus.keyboard.flag and cpu.cycles >= self._next_key_at

    def key_struck(self, cpu: Processor) -> None:
        self._next_key_at, self._listening = cpu.cycles + PERIOD, False
        self._periods_waited = self._samples_in_idle_loop = 0
        self._start_period(cpu)

    def sample(self, cpu: Processor) -> None:
        self._used_interrupts |= cpu.interrupts_on
        self._addresses.add(cpu.next_address)
        if cpu.cycles >= self._period_ends:
            self._judge_period(cpu)
            self._start_period(cpu)
        # A known idle loop is recognised at once. To judge it again would cost two periods a key.
        in_idle_loop = cpu.next_address in self._idle_loop and cpu.bus.next_due == NEVER
        self._samples_in_idle_loop = self._samples_in_idle_loop + 1 if in_idle_loop else 0
        if self._samples_in_idle_loop >= SAMPLES_TO_BE_SURE:
            self._listening, self._next_key_at = True, cpu.cycles

    def _judge_period(self, cpu: Processor) -> None:
        bus = cpu.bus
        in_small_loop = bus.changes == self._changes and len(self._addresses) <= SMALL_LOOP
        # An interrupt handler tests the keyboard too, but that says nothing of the program.
        polls = bus.keyboard_tests > self._keyboard_tests and not self._used_interrupts
        self._listening = in_small_loop and (polls or cpu.interrupts_on)
        if self._listening and bus.next_due == NEVER:
            self._idle_loop = self._addresses
        self._periods_waited = self._periods_waited + 1 if self._listening else 0

    def _start_period(self, cpu: Processor) -> None:
        self._keyboard_tests, self._changes = cpu.bus.keyboard_tests, cpu.bus.changes
        self._addresses, self._used_interrupts = set(), False
        self._period_ends = cpu.cycles + PERIOD
