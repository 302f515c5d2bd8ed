"""One run of a bare PDP-8, on standard input and output or on a serial line."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from emulators.machine import State
from emulators.pdp8.computer import Pdp8
from emulators.pdp8.devices import NEVER
from lander.cli.leaving import uninterrupted
from lander.cli.machine_options import Wiring
from lander.cli.options import notice
from lander.cli.pdp8_operator import Operator
from lander.host.pacing import LinePace
from lander.host.terminal import Terminal
from lander.pdp8 import notices
from lander.pdp8.hosting import Pdp8Host
from lander.terminals.console import StandardStreams

if TYPE_CHECKING:
    from lander.terminals.monitor import Monitor


class Run:
    """Runs the machine for its terminal, and tells standard error how it goes."""

    def __init__(
        self,
        computer: Pdp8,
        operator: Operator,
        wiring: Wiring,
        raw: bool,
        punched: list[bytes],
        key_gap: float | None,
    ) -> None:
        self._computer, self._operator = computer, operator
        self._punched, seconds = punched, wiring.print_seconds
        self._has_step_limit = computer.last_instruction != NEVER
        self._shows_registers = bool(
            computer.tracer or computer.breakpoints or self._has_step_limit
        )
        self._notices = notices.Notices("If it never waits, add --key-gap SECONDS.")
        self._told_of_stop = False
        self._is_paced, self._raw = bool(seconds), raw
        computer.set_print_time(seconds)
        self._host = host = Pdp8Host(computer, speed=1 if seconds else None, key_gap=key_gap)
        self._driver: StandardStreams | Monitor
        if line := wiring.serial_line(raw=raw):
            from lander.terminals import monitor

            host.attach(line.terminal)
            self._driver = monitor.Monitor(host, line)
        else:
            terminal = Terminal(raw=raw, pace=LinePace(seconds) if seconds else None)
            self._driver = StandardStreams(host, host.attach(terminal))
        self._driver.poll, self._driver.resume = self._poll, self._resume

    def to_the_end(self) -> None:
        computer, driver = self._computer, self._driver
        if isinstance(driver, StandardStreams):
            user_left = driver.run(pass_ctrl_c=self._raw)
        else:
            user_left = driver.run()
        # The program waits for a key that will never come, but --steps asked for more instructions.
        while self._has_step_limit and not user_left and not computer.processor.halted:
            computer.asleep = False
            computer.run(1000)
        if not self._told_of_stop:
            self._report()

    def _poll(self) -> None:
        punch = self._computer.processor.bus.punch
        # The punch copies its whole tape each time that it adds a frame. So we take what it has
        # punched, to keep that copy short.
        if punch.tape:
            with uninterrupted():
                self._punched.append(punch.tape)
                punch.tape = b""
        # Some programs count in a loop while they wait for a key. Such a loop is run at the real
        # machine's speed, since flat out it would keep this computer busy for nothing.
        self._host.speed = 1 if self._is_paced or self._computer.state is State.COUNTING else None
        self._give_notices()

    def _resume(self, read_keys: Callable[[], str] | None) -> bool:
        if not self._operator.can_resume(has_a_person=bool(read_keys)):
            return False
        self._report()
        resumed = self._operator.resume(read_keys)
        self._told_of_stop = not resumed
        return resumed

    def _give_notices(self) -> None:
        for words in self._notices.new_notices(self._host):
            self._driver.make_room()
            notice(re.sub(r"needs (\d+)K\.$", r"needs --memory \1.", words))

    def _report(self) -> None:
        self._give_notices()
        self._driver.make_room()
        if self._computer.processor.halted:
            notice(notices.about_stop(self._computer))
        if self._shows_registers:
            notice(notices.about_registers(self._computer.processor))
