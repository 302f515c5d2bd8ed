"""A host that knows FOCAL's prompts and error reports."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from math import inf
from typing import NamedTuple

from emulators.focal.errors import ERROR_REPORT, Code, meaning_of
from emulators.focal.interpreter import Interpreter
from emulators.focal.numerals import NUMERAL
from emulators.machine import ALT_MODE, BACK_ARROW, CTRL_C, RUBOUT, FocalMachine, State
from lander.focal.line_editor import LineEditor, SavedEditor
from lander.focal.loading import type_command
from lander.host.hosting import Host
from lander.host.keyboard import Stroke
from lander.host.terminal import Terminal
from lander.jobs import Clock
from lander.storage.checking import require

PROMPT = "*"
MORE_ROOM = "For more room, run `lander pdp8 focal`, and answer NO twice."
PASTE_REPORT_SECONDS = 1
# A longer paste is not saved, as writing it again after each of its lines would be slow.
MOST_KEYS_KEPT = 2000


class SavedHost(NamedTuple):
    """A host's saved state, apart from its machine, with one terminal's waiting keys and output."""

    number: str = ""
    row: str = ""
    row_is_command: bool = False
    error: str | None = None
    ignores_next_return: bool = False
    commands: tuple[str, ...] = ()
    editor: SavedEditor = SavedEditor()
    keys: str = ""
    skips_line: bool = False
    backlog: str = ""

    def check(self) -> None:
        typed = (self.row, self.backlog, *self.commands, self.editor.line, *self.editor.history)
        require(NUMERAL.fullmatch(self.number), "".join(typed).isascii())


class FocalHost(Host[FocalMachine]):
    """Adds line editing, a sentence after each error code, and commands that are typed unseen."""

    def __init__(
        self,
        machine: FocalMachine,
        *,
        speed: float | None = None,
        offers_prompt: bool = True,
        clock: Clock = time.monotonic,
    ) -> None:
        self.offers_prompt = offers_prompt
        """If this is false, FOCAL's * is hidden, takes no keys, and ends the run."""
        self.on_answer: Callable[[str | None], None] = lambda number: None
        """The host calls this with each answer to an ASK, or None for one that keeps its value."""
        self.on_program: Callable[[Mapping[int, str]], None] | None = None
        """If this is set, the host reads the program at each prompt, and reports any change."""
        self.on_question_mark: Callable[[], None] | None = None
        """If this is set, a ? at an ASK calls it, and is no part of the answer."""
        self.editors: dict[Terminal, LineEditor] = {}
        self.row, self.row_is_command = "", False
        """The paper's last line so far, and whether FOCAL's prompt is on it."""
        self._reported_at = -inf
        super().__init__(machine, speed=speed, clock=clock)

    def attach(self, terminal: Terminal) -> Terminal:
        self.editors[terminal] = LineEditor(erases=terminal.erases)
        return super().attach(terminal)

    def replace(self, machine: FocalMachine, commands: Iterable[str] = ()) -> None:
        """Change to another machine, and type the commands at its prompt without showing them."""
        super().replace(machine)
        self.error: str | None = None
        """The last error that FOCAL reported, such as ?28.73 @ 01.10."""
        self._end_of_line = ""
        self._forget_typing()
        self._commands = deque(commands)
        self._unreported: Mapping[int, str] = {}
        self.program = machine.program()
        """The program as it was at the last prompt, if `on_program` is set."""

    def saved(self, terminal: Terminal) -> SavedHost:
        keyboard = terminal.keyboard
        keys = keyboard.waiting if len(keyboard) <= MOST_KEYS_KEPT else ""
        return SavedHost(
            self.number,
            self.row,
            self.row_is_command,
            self.error,
            self._ignores_next_return,
            tuple(self._commands),
            self.editors[terminal].saved(),
            CTRL_C * terminal.interrupted + keys,
            keyboard.skips_line,
            terminal.backlog,
        )

    def restore(self, machine: FocalMachine, saved: SavedHost, terminal: Terminal) -> None:
        self.replace(machine, saved.commands)
        self.number, self.row, self.row_is_command = saved.number, saved.row, saved.row_is_command
        self.error, self._ignores_next_return = saved.error, saved.ignores_next_return
        self.editors[terminal].restore(saved.editor)
        terminal.keyboard.skips_line, terminal.backlog = saved.skips_line, saved.backlog
        if saved.keys:
            terminal.type(saved.keys)

    def print(self, text: str, *, raw_only: bool = False) -> None:
        self._follow_row(text)
        super().print(text, raw_only=raw_only)

    def print_aside(self, words: str) -> None:
        """Print words of our own, and then FOCAL's question again."""
        question, colon, _ = self.row.rpartition(":")
        super().print_aside(words)
        self.print(
            PROMPT if self.machine.state is State.COMMAND else question + colon + self.number
        )
        self.row_is_command = self.machine.state is State.COMMAND

    def advance(self) -> None:
        super().advance()
        # Writing the whole program after each line of a long paste would take minutes.
        keys_wait = any(terminal.keyboard for terminal in self.terminals)
        is_pasting = keys_wait and self.machine.state is State.COMMAND
        if not is_pasting or self._clock() >= self._reported_at + PASTE_REPORT_SECONDS:
            self._report_program()

    @property
    def takes_keys(self) -> bool:
        at_hidden_prompt = self.machine.state is State.COMMAND and self._hides_prompt
        return super().takes_keys and not at_hidden_prompt

    @property
    def _hides_prompt(self) -> bool:
        return bool(self._commands) or not self.offers_prompt

    @property
    def _command_is_due(self) -> bool:
        return bool(self._commands) and self.machine.state is State.COMMAND

    @property
    def _has_work(self) -> bool:
        return self._command_is_due or super()._has_work

    # Keys

    def _forget_typing(self) -> None:
        self.number = ""
        """This holds what has been typed so far at an ASK."""
        self._ignores_next_return = False
        self._held_prompt = ""
        for editor in self.editors.values():
            editor.forget_line()

    def _interrupt(self) -> None:
        self._commands.clear()
        self._forget_typing()
        super()._interrupt()

    def _give_input(self) -> None:
        if not self._command_is_due:
            super()._give_input()
            return
        paper = type_command(self.machine, self._commands.popleft())
        # FOCAL reports an error if the line was too long, and such a report starts with a rubout.
        typed, rubout, report = paper.partition(RUBOUT)
        self.print(typed, raw_only=True)
        self.pass_on(rubout + report)

    def _strokes_for(self, terminal: Terminal, key: str) -> list[Stroke]:
        state = self.machine.state
        strokes = self.editors[terminal].translate(key, state, self.number, self.on_question_mark)
        if state is State.NUMBER and self._ignores_next_return and strokes == [Stroke("\r")]:
            # A space or a comma has ended the answer already, so Return would answer the next ASK.
            self._ignores_next_return = False
            return []
        return strokes

    def _press(self, stroke: Stroke, terminal: Terminal) -> None:
        state = self.machine.state
        if stroke.key != " ":
            self._ignores_next_return = False
        if state is State.NUMBER:
            self._follow_number(stroke.key)
        elif state is State.COMMAND:
            self.editors[terminal].note_command_key(stroke.key)
        super()._press(stroke, terminal)

    def _follow_number(self, key: str) -> None:
        """Add a key to the number at an ASK, or report the answer if the key ends it."""
        if NUMERAL.fullmatch(self.number + key):
            self.number += key
        elif key not in (RUBOUT, "\n"):
            if key not in (BACK_ARROW, CTRL_C):
                self.on_answer(None if key == ALT_MODE else self.number)
                self._ignores_next_return = key != "\r"
            self.number = ""

    # Output

    def pass_on(self, output: str) -> None:
        output, self._held_prompt = self._held_prompt + output, ""
        state, hidden = self.machine.state, ""
        if state is State.COMMAND:
            self.number = ""  # An error can end an ASK in the middle of its number.
        if self._hides_prompt and output.endswith(PROMPT):
            if state.busy:  # It is too soon to tell whether this asterisk is the prompt.
                output, self._held_prompt = output[:-1], PROMPT
            elif state is State.COMMAND:
                output, hidden = output[:-1], PROMPT
        self._follow_row(output)
        self._print_with_echo(output, self._explained(output))
        self.print(hidden, raw_only=True)
        if state is State.COMMAND:
            self.row_is_command = True
            if self.on_program and self.row.endswith(PROMPT):
                self._read_program(self.on_program)

    def _follow_row(self, text: str) -> None:
        _, new_line, row = (self.row + text).rpartition("\n")
        self.row, self.row_is_command = row[-200:], self.row_is_command and not new_line

    def _read_program(self, report: Callable[[Mapping[int, str]], None]) -> None:
        if (program := self.machine.program()) != self.program:
            if not program:  # An erasure is reported at once, since the next line would hide it.
                self._report_program()
                report(program)
            self.program = self._unreported = program

    def _report_program(self) -> None:
        program, self._unreported = self._unreported, {}
        if program and self.on_program:
            self.on_program(program)
            self._reported_at = self._clock()

    def _explained(self, output: str) -> str:
        """Return the output with a line of plain words after each error code."""
        *whole_lines, rest = output.split("\n")
        explained = []
        for line in whole_lines:
            explained.append(line + "\n")
            if error := ERROR_REPORT.search(f"{self._end_of_line}{line}\n"):
                self.error = error["report"].strip()
                explained.append(meaning_of(error["number"]) + "\r\n")
                is_on_tape = not isinstance(self.machine, Interpreter)
                if error["number"] == Code.TEXT_TOO_LONG.number and is_on_tape:
                    explained.append(MORE_ROOM + "\r\n")
            self._end_of_line = ""
        self._end_of_line = (self._end_of_line + rest)[-20:]
        return "".join(explained) + rest
