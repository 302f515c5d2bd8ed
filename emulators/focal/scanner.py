"""Reading a line of FOCAL, one character at a time, into a list of instructions.

The machine reads its text as it runs. We read each line once, and keep the effect: what the trace
would print, and any mistake, become instructions at the point where the machine would meet them.
"""

from emulators.focal.errors import Code, FocalError
from emulators.focal.instructions import Instruction, Print, SetTrace, Trace
from emulators.focal.numerals import gather

END = "\r"
DIGITS = "0123456789"
START = -1
"""The position before a line's first character."""


class Scanner:
    """Moves through the text of a line, a character at a time."""

    def __init__(self, text: str, position: int, trace: Trace) -> None:
        self.text = text + END
        self.position = position
        self.char = " " if position == START else self.text[position]
        self.trace = trace
        self.code: list[Instruction] = []

    def emit(self, instruction: Instruction) -> None:
        self.code.append(instruction)

    def emit_print(self, text: str) -> None:
        text = text.replace(END, "\r\n")
        if self.code and isinstance(last := self.code[-1], Print):
            self.code[-1] = Print(last.text + text)
        else:
            self.emit(Print(text))

    def set_trace(self, trace: Trace) -> None:
        if trace != self.trace:
            self.trace = trace
            self.emit(SetTrace(trace))

    def set_quoted(self, quoted: bool) -> None:
        self.set_trace(Trace(self.trace.on, quoted))

    def advance(self) -> None:
        self.position = min(self.position + 1, len(self.text) - 1)
        while self.text[self.position] == "?" and not self.trace.quoted:
            self.set_trace(Trace(not self.trace.on))
            self.position += 1
        self.char = self.text[self.position]
        if self.trace.on and not self.trace.quoted:
            self.emit_print(self.char)

    def skip_spaces(self) -> str:
        while self.char == " ":
            self.advance()
        return self.char

    def take_until(self, terminators: str) -> str:
        taken = ""
        while self.char not in terminators:
            taken += self.char
            self.advance()
        return taken

    def line_number(self) -> int:
        """Read 2.1 as 210, the whole of group 2 as 200, and ALL or nothing as 0."""
        if self.skip_spaces() == "A":
            return 0
        group = self._group()
        if self.char == ".":
            self.advance()
        step = 0
        for weight in (10, 1, None):
            if self.char == ".":
                raise FocalError(Code.DOUBLE_POINT)
            if self.char not in DIGITS:
                break
            if not weight:
                raise FocalError(Code.STEP_TOO_LONG)
            step += weight * int(self.char)
            self.advance()
        if step and not group:
            raise FocalError(Code.GROUP_ZERO)
        return 100 * group + step

    def _group(self) -> int:
        """The group is read like any number, so letters count as digits. Its sign is ignored."""
        if self.char in "+-":
            self.advance()
            self.skip_spaces()
        digits = ""
        while self.char in DIGITS or ("A" <= self.char <= "Z" and self.char != "E"):
            digits += self.char
            if gather(digits) >> 36:
                raise FocalError(Code.NUMBER_TOO_LARGE)
            self.advance()
        group = gather(digits)
        # The number is gathered in three words, but FOCAL's check for 31 looks only at two.
        if ((group >> 12) + (group & 0o7740)) & 0o7777:
            raise FocalError(Code.GROUP_TOO_LARGE)
        return group & 0o37
