"""The host: it runs one machine at its pace, for any number of terminals.

    keys --> Terminal --+                    +--> Terminal --> characters, at its own speed
    keys --> Terminal --+--> Host: Machine --+--> Terminal --> characters, at its own speed

It has no thread and never waits. Its owner calls `advance`, takes each terminal's output, and
rests for `delay`. The slowest terminal sets the pace, as its backlog holds the machine up.
"""

import time
from collections import deque
from collections.abc import Callable, Iterable
from math import inf
from typing import Any, Generic, TypeVar

from emulators.focal.errors import ERROR_REPORT, meaning_of
from emulators.focal.numerals import NUMERAL
from emulators.machine import ALT_MODE, BACK_ARROW, CTRL_C, RUBOUT, Machine, State
from lander.focal.loading import type_command
from lander.host.keyboard import Stroke
from lander.host.pacing import Clock, MachinePace
from lander.host.terminal import Terminal

# The machine's steps between looks at the terminals. With few, it keeps close to a slow printer.
WORK, WORK_WHEN_PACED = 100, 20
SLICE_SECONDS = 0.01
PACED_REST_SECONDS = 0.005
PROMPT = "*"

M = TypeVar("M", bound=Machine)


class Host(Generic[M]):
    def __init__(
        self,
        machine: M,
        *,
        speed: float | None = None,
        offers_prompt: bool = True,
        explains_errors: bool = True,
        clock: Clock = time.monotonic,
    ) -> None:
        self.speed = speed
        """1 is the real machine's, and None is as fast as it will go."""
        self.offers_prompt = offers_prompt
        """If not, FOCAL's * is hidden, takes no keys, and ends the run."""
        self._explains_errors = explains_errors
        self.terminals: list[Terminal] = []
        self.on_wait: Callable[[], None] = lambda: None
        """Called each time that the machine has run, and is ready for a key or halted."""
        self.on_answer: Callable[[str], None] = lambda number: None
        """Called with each answer to an ASK, just before the key that ends it."""
        self._pace = MachinePace(clock)
        self._last_answer = ""
        self.replace(machine)

    def attach(self, terminal: Terminal) -> Terminal:
        self.terminals.append(terminal)
        return terminal

    def replace(self, machine: M, commands: Iterable[str] = ()) -> None:
        """Put a machine under the terminals. The commands are typed, unseen, at its prompt."""
        self.machine, self._commands = machine, deque(commands)
        self.error: str | None = None
        """The last error that FOCAL reported, such as ?28.73 @ 01.10."""
        self.number = ""
        """What has been typed so far at an ASK."""
        self._echo_due: tuple[Stroke, Terminal] | None = None
        self._held_prompt = self._end_of_line = ""
        self._pace.set_to(machine.seconds)
        for terminal in self.terminals:
            terminal.keyboard.clear()

    def print(self, text: str, *, raw_only: bool = False) -> None:
        for terminal in self.terminals:
            if terminal.raw or not raw_only:
                terminal.print(text)

    def drop_backlogs(self) -> None:
        for terminal in self.terminals:
            terminal.backlog = ""

    @property
    def idle(self) -> bool:
        """Nothing more will happen until there is a key."""
        return not (self._has_work or any(terminal.printing for terminal in self.terminals))

    @property
    def ended(self) -> bool:
        return self.idle and not self.takes_keys

    @property
    def takes_keys(self) -> bool:
        state = self.machine.state
        return state.takes_keys and not (state is State.COMMAND and self._hides_prompt)

    def advance(self, seconds: float = SLICE_SECONDS) -> None:
        """Work for about so long at most."""
        deadline = time.monotonic() + seconds
        self._obey_interrupts()
        until = self._pace.allowed(self.machine.seconds, self.speed) if self.speed else inf
        work = WORK_WHEN_PACED if any(terminal.pace for terminal in self.terminals) else WORK
        while not self._held and time.monotonic() < deadline:
            if self._commands and self.machine.state is State.COMMAND:
                self._type_command()
            elif self.takes_keys:
                self._type_next_key()
            if not self.machine.state.busy or self.machine.seconds >= until:
                return
            self.machine.run(work, until)
            self.collect_output()
            if self.machine.state is not State.RUNNING:
                self.on_wait()

    def collect_output(self) -> None:
        """`advance` does this. So must anyone else who makes the machine run."""
        self._pass_on(self.machine.take_output())

    def delay(self) -> float | None:
        """How long until there is more to do; None if that needs a key."""
        waits = [t.pace.until_next() if t.pace else 0 for t in self.terminals if t.printing]
        if self._has_work and not self._held:
            waits.append(PACED_REST_SECONDS if self.speed and self.machine.seconds else 0)
        return min(waits, default=None)

    @property
    def _has_work(self) -> bool:
        state = self.machine.state
        if state.busy or (self._commands and state is State.COMMAND):
            return True
        return any(t.interrupted or (t.keyboard and self.takes_keys) for t in self.terminals)

    @property
    def _held(self) -> bool:
        return any(terminal.full for terminal in self.terminals)

    @property
    def _hides_prompt(self) -> bool:
        return bool(self._commands) or not self.offers_prompt

    # Keys

    def _obey_interrupts(self) -> None:
        if any(terminal.interrupted for terminal in self.terminals):
            for terminal in self.terminals:
                if not terminal.interrupted:
                    terminal.keyboard.clear()
                terminal.interrupted = False
            self.drop_backlogs()
            self._commands.clear()
            self.number = self._held_prompt = ""
            self.machine.take_output()
            self.machine.press(CTRL_C)

    def _type_command(self) -> None:
        paper = type_command(self.machine, self._commands.popleft())
        typed, rubout, report = paper.partition(RUBOUT)  # a line can be too long to type
        self.print(typed, raw_only=True)
        self._pass_on(rubout + report)

    def _type_next_key(self) -> None:
        state = self.machine.state
        if state is not State.NUMBER:
            self.number = ""
        for terminal in self.terminals:
            if stroke := terminal.keyboard.next_stroke(state, self.number):
                if state is State.NUMBER:
                    self._follow_number(stroke.key)
                self._echo_due = (stroke, terminal)
                self.machine.press(stroke.key)
                return

    def _follow_number(self, key: str) -> None:
        if NUMERAL.fullmatch(self.number + key):
            self.number += key
        elif key not in (RUBOUT, "\n"):
            if key not in (BACK_ARROW, CTRL_C):
                self._last_answer = self._last_answer if key == ALT_MODE else self.number
                self.on_answer(self._last_answer)
            self.number = ""

    # Output

    def _pass_on(self, output: str) -> None:
        output, self._held_prompt = self._held_prompt + output, ""
        state, hidden = self.machine.state, ""
        if self._hides_prompt and output.endswith(PROMPT):
            if state.busy:  # it is too soon to tell whether this asterisk is the prompt
                output, self._held_prompt = output[:-1], PROMPT
            elif state is State.COMMAND:
                output, hidden = output[:-1], PROMPT
        if output:
            explained = self._explained(output)
            (stroke, typist), self._echo_due = self._echo_due or (Stroke(""), None), None
            for terminal in self.terminals:
                text = output if terminal.raw else explained
                terminal.print(terminal.with_echo(text, stroke, own=terminal is typist))
        self.print(hidden, raw_only=True)

    def _explained(self, output: str) -> str:
        """With a line of plain words after each error code."""
        *whole_lines, rest = output.split("\n")
        explained = []
        for line in whole_lines:
            explained.append(line + "\n")
            if error := ERROR_REPORT.search(f"{self._end_of_line}{line}\n"):
                self.error = error["report"].strip()
                explained += [meaning_of(error["number"]) + "\r\n"] * self._explains_errors
            self._end_of_line = ""
        self._end_of_line = (self._end_of_line + rest)[-20:]
        return "".join(explained) + rest


AnyHost = Host[Any]
"""For code that does not care what the machine is."""
