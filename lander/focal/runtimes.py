"""The two ways to run FOCAL: our interpreter, and DEC's tape on the emulated CPU."""

import re
from typing import NamedTuple

from emulators.focal.arithmetic import Arithmetic
from emulators.focal.interpreter import Interpreter
from emulators.machine import FocalMachine
from lander.focal.listing import Listing

# Quoted strings match too, with an empty group, so that a name inside quotes is not counted.
_EXTENDED_FUNCTION = re.compile(r'"[^"\r]*"?|(F(?:SIN|COS|ATN|EXP|LOG) *[(\[<])')
# This is about half of the text that fits in core beside the extended functions.
ROOMY_CHARACTERS = 700


class Runtime(NamedTuple):
    """What runs FOCAL: our interpreter, or DEC's tape, which has only the PDP-8's arithmetic."""

    arithmetic: Arithmetic = Arithmetic.PDP8
    on_tape: bool = False
    print_seconds: float = 0
    """How long the emulated Teletype takes over a character."""


def start_focal(
    runtime: Runtime,
    listing: Listing | None = None,
    *,
    equals_sign: bool = True,
    interactive: bool = False,
) -> FocalMachine:
    """Return a machine with room for the listing, which is yet to be typed in."""
    if not runtime.on_tape:
        return Interpreter(runtime.arithmetic, equals_sign)
    # These take a while to import, and the interpreter needs neither.
    from emulators.focal.on_tape import TapeFocal
    from lander.storage.originals import FOCAL_TAPE

    text = "\r".join([*listing.lines.values(), *listing.commands]) if listing else ""
    calls_extended_functions = any(_EXTENDED_FUNCTION.findall(text))
    keep_functions = calls_extended_functions or (interactive and len(text) < ROOMY_CHARACTERS)
    machine = TapeFocal(FOCAL_TAPE.read(), equals_sign, keep_functions)
    machine.set_print_time(runtime.print_seconds)
    return machine
