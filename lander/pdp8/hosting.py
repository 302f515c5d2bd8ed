"""The host of a bare PDP-8, whose program may be any at all."""

import time

from emulators.pdp8.computer import Pdp8
from lander.host.hosting import Host
from lander.jobs import Clock

LONG_HOLD_SECONDS = 60  # The user is told when keys have waited this long, by the machine's clock.


class Pdp8Host(Host[Pdp8]):
    """A host that passes on a single typed key at once, and a paste as the program waits for it."""

    HAS_LINE_FEED = True

    def __init__(
        self,
        machine: Pdp8,
        *,
        speed: float | None = None,
        key_gap: float | None = None,
        clock: Clock = time.monotonic,
    ) -> None:
        """With a `key_gap`, keys go so many of the machine's seconds apart, busy or not."""
        super().__init__(machine, speed=speed, clock=clock)
        self._key_gap, self._waited_since = key_gap, machine.seconds

    @property
    def has_held_keys_for_long(self) -> bool:
        return self.machine.seconds - self._waited_since > LONG_HOLD_SECONDS + (self._key_gap or 0)

    def _give_input(self) -> None:
        machine, keyboards = self.machine, [terminal.keyboard for terminal in self.terminals]
        is_due = self._key_gap and machine.seconds >= self._waited_since + self._key_gap
        is_lone = any(keyboard.has_lone_key for keyboard in keyboards)
        if (is_due or is_lone) and not machine.processor.halted:
            self.type_next_key()
            machine.hurry_key()
        elif self.takes_keys and (machine.asleep or not self._key_gap):
            self.type_next_key()
        elif any(keyboards) or self._key_gap:
            return  # The time goes on counting until a key goes in.
        self._waited_since = machine.seconds
