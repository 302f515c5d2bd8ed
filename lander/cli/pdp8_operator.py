"""The person who stands by a bare PDP-8, and does what is needed at each halt."""

from collections import deque
from collections.abc import Callable, Iterable

import click

from emulators.machine import CTRL_C
from emulators.pdp8.computer import Pdp8
from emulators.pdp8.front_panel import FrontPanel, Switch
from lander.cli.options import notice
from lander.terminals.console import CTRL_D

OFFER = "Return presses Cont, and Ctrl-D leaves. Octal digits set the switches."
REWIND_OFFER = "R rewinds the tape."


class Operator:
    """Sets the switches, threads tapes and presses Cont, as the options or a person's keys say."""

    def __init__(
        self,
        computer: Pdp8,
        conts: int,
        switches: Iterable[int],
        fast_tapes: Iterable[bytes],
        slow_tapes: Iterable[bytes],
    ) -> None:
        """The first of each list is for the start, and each of the others is for one Cont."""
        self._computer, self._panel, self._conts = computer, FrontPanel(computer), conts
        self._switches = deque(switches)
        self._tapes = {False: deque(fast_tapes), True: deque(slow_tapes)}
        self._set_next_switches()
        self._thread_next_tapes()

    def can_go_on(self, has_a_person: bool) -> bool:
        has_steps_left = self._computer.processor.instructions < self._computer.last_instruction
        return has_steps_left and (has_a_person or self._conts > 0)

    def goes_on(self, read_keys: Callable[[], str] | None) -> bool:
        """Deal with a halt, and return whether the machine runs again."""
        self._set_next_switches()
        if self._conts:
            self._conts -= 1
        elif not read_keys or not self._ask(read_keys):
            return False
        self._panel.press(Switch.CONT)
        self._thread_next_tapes()
        return True

    def _set_next_switches(self) -> None:
        if self._switches:
            self._panel.set_switch_register(self._switches.popleft())

    def _thread_next_tapes(self) -> None:
        for slow, tapes in self._tapes.items():
            if tapes:
                self._computer.thread_tape(tapes.popleft(), slow)

    def _ask(self, read_keys: Callable[[], str]) -> bool:
        bus, panel = self._computer.processor.bus, self._panel
        threaded = {False: bus.reader.tape, True: bus.keyboard.tape}
        notice(f"{OFFER} {REWIND_OFFER}" if any(threaded.values()) else OFFER)
        rewound = ""
        while True:
            click.echo(f"\rSwitches {panel.switch_register:04o}{rewound} ", nl=False, err=True)
            for key in read_keys() or CTRL_D:  # No key at all means a hang-up.
                if key in "01234567":
                    panel.set_switch_register(panel.switch_register << 3 | int(key))
                elif key in "rR" and any(threaded.values()):
                    rewound = ", tape rewound"
                    for slow, tape in threaded.items():
                        self._tapes[slow] = self._tapes[slow] or deque([tape])
                elif key in ("\r", "\n", CTRL_C, CTRL_D):
                    click.echo(f"\rSwitches {panel.switch_register:04o}{rewound} ", err=True)
                    return key in "\r\n"
