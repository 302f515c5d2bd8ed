"""DEC's own FOCAL-69 tape on the emulated PDP-8/I, and where it keeps things in core."""

from emulators.focal.expressions import short_name
from emulators.focal.floating import from_core, to_double
from emulators.machine import State, converse
from emulators.pdp8.computer import Pdp8

FIRST_VARIABLE, END_OF_VARIABLES = 0o60, 0o31  # pointers
TOP_OF_FREE_CORE = 0o35
PRINT_EQUALS_SIGN = 0o6002
CLA = 0o7200
EXTENDED_FUNCTIONS = range(0o402, 0o407)  # the table entries for FATN, FEXP, FLOG, FSIN and FCOS
END_OF_EXTENDED_FUNCTIONS = 0o5377
NOT_INSTALLED = 0o2725

# A subroutine's first word holds its return address, which tells who is waiting for the key.
GET_KEY, GET_AND_ECHO_KEY = 0o2666, 0o2155
FROM_SEARCH = 0o1271
ECHOING_CALLERS = {0o220: State.COMMAND, 0o765: State.NUMBER, 0o1307: State.MODIFY}


class Focal69(Pdp8):
    def __init__(
        self,
        tape: bytes,
        equals_sign: bool = True,
        extended_functions: bool = True,
        print_seconds: float = 0,
    ) -> None:
        """Without the extended functions, their memory goes to the program."""
        super().__init__(tape, print_seconds=print_seconds)
        self._has_slept = True  # FOCAL always rests when it wants a key
        converse(self)
        self._output = ["*"]  # what came before were NULs, sent to time the teletype
        core = self.processor.core
        if not equals_sign:
            core[PRINT_EQUALS_SIGN] = CLA
        if not extended_functions:
            core[TOP_OF_FREE_CORE] = END_OF_EXTENDED_FUNCTIONS
            for entry in EXTENDED_FUNCTIONS:
                core[entry] = NOT_INSTALLED

    @property
    def state(self) -> State:
        state, core = super().state, self.processor.core
        if state is not State.KEY:
            return state
        if core[GET_KEY] == FROM_SEARCH:
            return State.SEARCH
        return ECHOING_CALLERS.get(core[GET_AND_ECHO_KEY], State.KEY)

    def variable(self, name: str) -> float:
        first, second = (ord(char) & 0o77 for char in short_name(name))
        core = self.processor.core
        for entry in range(core[FIRST_VARIABLE], core[END_OF_VARIABLES], 5):
            packed_name, subscript, *value = core[entry : entry + 5]
            if (packed_name, subscript) == (first << 6 | second, 0):
                return to_double(from_core(*value))
        return 0.0
