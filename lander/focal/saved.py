"""A FOCAL machine of either kind as one value, for the saved state."""

import json
from functools import lru_cache
from typing import NamedTuple

from emulators.focal.interpreter import Interpreter
from emulators.focal.state import Plain, put_together, take_apart
from emulators.machine import FocalMachine
from emulators.pdp8.computer import Pdp8
from lander.focal.runtimes import Runtime, start_focal
from lander.host.saved_computer import (
    SavedComputer,
    packed,
    processor_from,
    saved_computer,
    unpacked,
)
from lander.storage.checking import require


class SavedFocal(NamedTuple):
    """Our interpreter as it waits for a key, or the whole PDP-8 that runs DEC's tape."""

    interpreter: tuple[str, ...] = ()
    """The interpreter's parts are packed separately, so that only a changed one is packed again."""
    computer: SavedComputer | None = None

    def check(self) -> None:
        if not self.computer:  # Each part has a checksum, so one that unpacks is as it was written.
            program, variables, rest = map(unpacked, self.interpreter)
            require(program, variables, rest)

    def restored(self) -> FocalMachine:
        if not self.computer:
            return put_together(*(json.loads(unpacked(part)) for part in self.interpreter))
        machine = start_focal(Runtime(on_tape=True))
        assert isinstance(machine, Pdp8)
        machine.processor, machine.broke_at = processor_from(self.computer), self.computer.broke_at
        machine.breakpoints = frozenset(self.computer.breakpoints)
        # A machine is saved only while it waits for a key or is halted.
        machine.asleep = not machine.processor.halted
        for key in self.computer.waiting_keys:
            machine.press(key)
        return machine


def saved_focal(machine: FocalMachine) -> SavedFocal:
    if isinstance(machine, Pdp8):
        return SavedFocal(computer=saved_computer(machine))
    assert isinstance(machine, Interpreter)
    return SavedFocal(tuple(map(_packed_part, take_apart(machine))))


@lru_cache(maxsize=4)
def _packed_part(part: Plain) -> str:
    return packed(json.dumps(part, separators=(",", ":")).encode())
