"""The host of a bare PDP-8, whose program may be any at all."""

from emulators.pdp8.computer import Pdp8
from lander.host.hosting import Host
from lander.host.terminal import Terminal


class Pdp8Host(Host[Pdp8]):
    """A host that passes on a single typed key at once, and a paste as the program reads it."""

    def attach(self, terminal: Terminal) -> Terminal:
        terminal.keyboard.has_line_feed = True
        return super().attach(terminal)

    def _give_input(self) -> None:
        has_lone_key = any(terminal.keyboard.has_lone_key for terminal in self.terminals)
        if has_lone_key and not self.machine.processor.halted:
            self.type_next_key()
            self.machine.hurry_key()
        else:
            super()._give_input()
