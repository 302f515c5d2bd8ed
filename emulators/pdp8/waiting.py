"""Telling when a program waits for a key, so that keys from a pipe or a paste are not lost.

A program can wait in three ways:

    it spins   in a loop that changes nothing. The computer sees that by itself, and sleeps
    it polls   the keyboard's flag, with interrupts off
    it idles   in a small loop with interrupts on, perhaps counting to make a random number

The rest of the time it is busy, and a key may be lost: DEC's BASIC takes each key in an interrupt,
and throws it away if it is still storing the last line. So once a program has spun or idled, keys
are held until it waits again. But it may never do so, since a game takes its keys as it goes.
After a while, therefore, they are let through at the Teletype's own speed.
"""

from emulators.machine import State
from emulators.pdp8.devices import NEVER, cycles_in
from emulators.pdp8.processor import Processor

PERIOD = cycles_in(0.1)  # A Teletype sends at most one key in this time.
GREETING = cycles_in(3)  # A program has this long to print its first words.
LONGEST_QUIET_HOLD = cycles_in(10)  # Keys are held for this long after the last use of a device.
LONGEST_HOLD = cycles_in(120)  # A Teletype needs a minute for a page of instructions.
LONG_WAIT = 100  # periods
SMALL_LOOP = 16  # addresses
SAMPLES_TO_BE_SURE = 3


class WaitWatcher:
    """Samples the processor many times in each period, and then judges what the program did."""

    def __init__(self) -> None:
        self._listening = True  # A key may be struck now.
        self._holding = False  # Keys are held whenever the program is busy.
        self._periods_waited = 0
        self._idle_loop: set[int] = set()
        self._samples_in_idle_loop = 0
        # These are times, in cycles.
        self._period_ends = self._next_key_at = PERIOD
        self._busy_since = self._quiet_since = 0
        # These are what this period has shown, and the bus's counts when it began.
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
        keyboard = cpu.bus.keyboard
        if keyboard.flag:  # A program may read a key with KRS, and never drop the flag.
            return keyboard.was_read and cpu.cycles >= self._next_key_at + LONGEST_QUIET_HOLD
        return self._listening and cpu.cycles >= self._next_key_at

    def key_struck(self, cpu: Processor) -> None:
        self._next_key_at, self._busy_since = cpu.cycles + PERIOD, cpu.cycles
        self._listening = not self._holding
        self._periods_waited = self._samples_in_idle_loop = 0

    def sample(self, cpu: Processor, spins: bool) -> None:
        if spins:
            self._start_holding(cpu)
        self._used_interrupts |= cpu.interrupts_on
        self._addresses.add(cpu.next_address)
        if cpu.cycles >= self._period_ends:
            self._judge_period(cpu)
            self._start_period(cpu)
        # A known idle loop is recognised at once. To judge it again would cost two periods a key.
        in_idle_loop = cpu.next_address in self._idle_loop and cpu.bus.next_due == NEVER
        self._samples_in_idle_loop = self._samples_in_idle_loop + 1 if in_idle_loop else 0
        if self._samples_in_idle_loop >= SAMPLES_TO_BE_SURE:
            self._start_holding(cpu)
            self._listening, self._next_key_at = True, cpu.cycles

    def _start_holding(self, cpu: Processor) -> None:
        self._holding, self._busy_since = True, cpu.cycles

    def _judge_period(self, cpu: Processor) -> None:
        bus, now = cpu.bus, cpu.cycles
        quiet = bus.changes == self._changes
        in_small_loop = quiet and len(self._addresses) <= SMALL_LOOP
        # An interrupt handler tests the keyboard too, but that says nothing of the program.
        polls = bus.keyboard_tests > self._keyboard_tests and not self._used_interrupts
        idles = in_small_loop and cpu.interrupts_on and not polls
        if not quiet:
            self._quiet_since = now
        if idles and bus.next_due == NEVER:
            self._idle_loop = self._addresses
            self._start_holding(cpu)
        elif self._has_held_too_long(now):
            self._holding = False
        greets = self._used_interrupts and now < GREETING
        self._listening = polls or idles or not (self._holding or greets)
        only_waits = idles or (polls and in_small_loop)
        self._periods_waited = self._periods_waited + 1 if only_waits else 0

    def _has_held_too_long(self, now: int) -> bool:
        busy_for, quiet_for = now - self._busy_since, now - self._quiet_since
        return busy_for >= LONGEST_HOLD or min(busy_for, quiet_for) >= LONGEST_QUIET_HOLD

    def _start_period(self, cpu: Processor) -> None:
        self._keyboard_tests, self._changes = cpu.bus.keyboard_tests, cpu.bus.changes
        self._addresses, self._used_interrupts = set(), False
        self._period_ends = cpu.cycles + PERIOD
