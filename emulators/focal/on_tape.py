"""DEC's own FOCAL-69 on the emulated PDP-8/I, and where it keeps things in core."""

from collections.abc import Iterator, Mapping
from functools import cache

from emulators.focal.arithmetic import Arithmetic
from emulators.focal.errors import Code, FocalError
from emulators.focal.expressions import short_name
from emulators.focal.floating import Float, from_core, to_double
from emulators.focal.variables import as_text, from_text
from emulators.machine import State, converse
from emulators.pdp8.computer import Pdp8
from emulators.pdp8.tape import load, read_sections

# These words of core hold pointers to the variables and to the program.
FIRST_VARIABLE, END_OF_VARIABLES, FIRST_LINE = 0o60, 0o31, 0o133
TOP_OF_FREE_CORE = 0o35
PRINT_EQUALS_SIGN = 0o6002
CLA = 0o7200
# These words are the entries for FATN, FEXP, FLOG, FSIN and FCOS in the table of functions.
EXTENDED_FUNCTIONS = range(0o402, 0o407)
END_OF_EXTENDED_FUNCTIONS = 0o5377
NOT_INSTALLED = 0o2725
WORDS_FOR_THE_STACK = 60
LONGEST_EDIT = 200_000  # An edit takes at most this many instructions.
ESCAPE = 0o77

# A subroutine's first word holds its return address, which tells who is waiting for the key.
GET_KEY, GET_AND_ECHO_KEY = 0o2666, 0o2155
FROM_SEARCH = 0o1271
ECHOING_CALLERS = {0o220: State.COMMAND, 0o765: State.NUMBER, 0o1307: State.MODIFY}


class TapeFocal(Pdp8):
    """A PDP-8/I that has DEC's FOCAL-69 in core, and has reached its first prompt."""

    def __init__(
        self, tape: bytes, equals_sign: bool = True, extended_functions: bool = True
    ) -> None:
        """Load the tape. Without the extended functions, the program gets their memory."""
        super().__init__(load(read_sections(tape)))
        # FOCAL always waits for a key in one tight loop, so no other kind of wait need be watched
        # for.
        self._watcher = None
        converse(self)
        # Drop the NULs before the prompt, which FOCAL prints to time the Teletype.
        self.processor.bus.printer.tape = b"*"
        core = self.processor.core
        self._call_to_print = core[PRINT_EQUALS_SIGN]
        self.equals_sign = equals_sign
        if not extended_functions:
            core[TOP_OF_FREE_CORE] = END_OF_EXTENDED_FUNCTIONS
            for entry in EXTENDED_FUNCTIONS:
                core[entry] = NOT_INSTALLED

    @property
    def equals_sign(self) -> bool:
        return self.processor.core[PRINT_EQUALS_SIGN] != CLA

    @equals_sign.setter
    def equals_sign(self, printed: bool) -> None:
        self.processor.core[PRINT_EQUALS_SIGN] = self._call_to_print if printed else CLA

    @property
    def state(self) -> State:
        state, core = super().state, self.processor.core
        if state is not State.KEY:
            return state
        if core[GET_KEY] == FROM_SEARCH:
            return State.SEARCH
        return ECHOING_CALLERS.get(core[GET_AND_ECHO_KEY], State.KEY)

    @property
    def free_words(self) -> int:
        """The room between the variables and the top of core, which FOCAL's stack shares."""
        return self.processor.core[TOP_OF_FREE_CORE] - self.processor.core[END_OF_VARIABLES]

    def variable(self, name: str) -> float:
        entry = self._entries().get((short_name(name), 0))
        return 0.0 if entry is None else to_double(self._value_at(entry))

    def variables(self) -> dict[str, str]:
        return as_text((*key, self._value_at(entry)) for key, entry in self._entries().items())

    def set_variables(self, variables: Mapping[str, str]) -> None:
        """Set the variables without moving any in core, since a waiting ASK holds an address."""
        core, entries = self.processor.core, self._entries()
        for entry in entries.values():
            core[entry + 2 : entry + 5] = 0, 0, 0
        for name, subscript, (exponent, mantissa) in from_text(variables, Arithmetic.PDP8):
            if (name, subscript) not in entries:
                if self.free_words < WORDS_FOR_THE_STACK:
                    raise FocalError(Code.TOO_MANY_VARIABLES)
                entries[name, subscript] = core[END_OF_VARIABLES]
                core[END_OF_VARIABLES] += 5
            first, second = (ord(char) & 0o77 for char in name)
            words = first << 6 | second, subscript, exponent, mantissa >> 12, mantissa
            entry = entries[name, subscript]
            core[entry : entry + 5] = [word & 0o7777 for word in words]

    def _entries(self) -> dict[tuple[str, int], int]:
        """Find each variable's five words: its name, its subscript, and three of value."""
        core = self.processor.core
        entries = range(core[FIRST_VARIABLE], min(core[END_OF_VARIABLES], len(core) - 5), 5)
        return {(_name_in(core[entry]), core[entry + 1]): entry for entry in entries}

    def _value_at(self, entry: int) -> Float:
        return from_core(*self.processor.core[entry + 2 : entry + 5])

    def program(self) -> dict[int, str]:
        """Read the lines from core. Each has the address of the next, its number, and its text."""
        # FOCAL turns interrupts off while it moves text about. So let a copy finish doing that.
        cpu = self.processor.copy()
        for _ in range(LONGEST_EDIT):
            if cpu.interrupts_on:
                break
            cpu.step()
        lines, visited = {}, set()
        line = cpu.core[cpu.core[FIRST_LINE]]
        # The chain may be broken, since the front panel can change any word.
        while 0 < line < len(cpu.core) - 2 and line not in visited:
            visited.add(line)
            group, step = divmod(cpu.core[line + 1], 0o200)
            lines[100 * group + step] = "".join(_unpack(cpu.core[line + 2 :]))
            line = cpu.core[line]
        return lines


@cache
def _name_in(word: int) -> str:
    return "".join(chr(code if code >= 0o40 else code + 0o100) for code in divmod(word, 0o100))


def _unpack(words: list[int]) -> Iterator[str]:
    """Yield the characters of a stored line, which are packed two to a word, up to a Return.

    Six bits cover the characters from the space to the back-arrow, and any other has an escape code
    before it. The escape uses the question mark's code, so a question mark is stored with the
    back-arrow's.
    """
    codes = (code for word in words for code in divmod(word, 0o100))
    for code in codes:
        if code != ESCAPE:
            yield "?" if code == 0o37 else chr(code if code >= 0o40 else code + 0o100)
        elif (code := next(codes, 0o15)) == 0o15:
            return
        else:
            yield chr(code + 0o100 if code >= 0o40 else code)
