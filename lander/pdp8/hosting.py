"""Running a bare PDP-8, and deciding when to give each key to a program that we know nothing of."""

import time
from math import inf

from emulators.pdp8.computer import Pdp8
from lander.host.hosting import Host
from lander.jobs import Clock

LONG_HOLD_SECONDS = 60  # The user is told when keys have waited this long, by the machine's clock.
# Below this share of true speed, someone is watching the machine in slow motion, so a typed key
# goes in at once.
CRAWL = 0.01


class Pdp8Host(Host[Pdp8]):
    """A host that holds each key back until the program waits for one, so that none is lost.

    Some programs never wait, so a typed key also goes in when it is due. If the person left half a
    second between two keys, the second is due half a second after the first, by the machine's own
    clock. So a machine that has fallen behind loses no more keys than a real one would.

    Keys from a paste or a pipe have no such timing, so they are never due.
    """

    HAS_LINE_FEED = True

    def __init__(
        self,
        machine: Pdp8,
        *,
        speed: float | None = None,
        key_gap: float | None = None,
        clock: Clock = time.monotonic,
    ) -> None:
        """With a `key_gap`, keys go in that many machine seconds apart, even to a busy program."""
        super().__init__(machine, speed=speed, clock=clock)
        self._key_gap, self._waited_since = key_gap, machine.seconds

    @property
    def has_held_keys_for_long(self) -> bool:
        return self.machine.seconds - self._waited_since > LONG_HOLD_SECONDS + (self._key_gap or 0)

    def advance(self) -> None:
        for terminal in self.terminals:
            terminal.gaps.note_busy()
        super().advance()
        if self.idle:
            for terminal in self.terminals:
                terminal.gaps.note_idle()

    @property
    def _typed_key_is_due_at(self) -> float:
        keyboards = (terminal.keyboard for terminal in self.terminals if terminal.keyboard)
        gap = next((keyboard.next_gap for keyboard in keyboards), inf)
        if gap == inf:
            return inf
        return -inf if self.speed and self.speed < CRAWL else self.machine.struck_at + gap

    @property
    def _next_key_at(self) -> float:
        due = self._typed_key_is_due_at
        return due if due > self.machine.seconds else inf

    def _give_input(self) -> None:
        machine, keyboards = self.machine, [terminal.keyboard for terminal in self.terminals]
        due_at = min(self._typed_key_is_due_at, self._waited_since + (self._key_gap or inf))
        if machine.seconds >= due_at and not machine.processor.halted:
            if not machine.waiting_keys:
                self.type_next_key()
            machine.hurry_key()
        elif self.takes_keys and (machine.asleep or not self._key_gap):
            self.type_next_key()
        elif any(keyboards) or self._key_gap:
            return  # The wait is not timed afresh until a key has gone in.
        self._waited_since = machine.seconds
