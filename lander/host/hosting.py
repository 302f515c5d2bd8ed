"""The host: it runs one machine at its pace, for any number of terminals.

    keys --> Terminal --+                    +--> Terminal --> characters, at its own speed
    keys --> Terminal --+--> Host: Machine --+--> Terminal --> characters, at its own speed

It has no thread and never waits. Its owner calls `advance`, takes each terminal's output, and
rests for `delay`. The slowest terminal sets the pace, as its backlog holds the machine up.
"""

import textwrap
import time
from collections.abc import Callable
from functools import partial
from math import inf
from typing import Any, Generic, TypeVar

from emulators.machine import CTRL_C, Machine, State
from lander.host.keyboard import Stroke, teletype_strokes
from lander.host.line import Line
from lander.host.pacing import MachinePace
from lander.host.terminal import Terminal
from lander.jobs import Clock

# The machine does this many steps in a round. It does fewer when it is paced, so that it stays
# close to a slow printer.
WORK, WORK_WHEN_PACED = 100, 20
# One call of `advance` ends after this many seconds or rounds, whichever comes first.
SLICE_SECONDS, SLICE_ROUNDS = 0.02, 100
PACED_REST_SECONDS = 0.005
ASIDE_COLUMNS = 70

M = TypeVar("M", bound=Machine)


class Host(Generic[M]):
    """Passes keys from its terminals to one machine, and what that prints back to all of them."""

    HAS_LINE_FEED = False

    def __init__(
        self, machine: M, *, speed: float | None = None, clock: Clock = time.monotonic
    ) -> None:
        self.speed = speed
        """1 is the real machine's speed, and None is as fast as it will go."""
        self.terminals: list[Terminal] = []
        self.line: Line | None = None
        """If one of the terminals is on a serial line, this is that line."""
        self.on_wait: Callable[[], None] = lambda: None
        """The host calls this whenever the machine has run, and its state is not RUNNING."""
        self._clock, self._pace = clock, MachinePace(clock)
        self.replace(machine)

    def attach(self, terminal: Terminal) -> Terminal:
        terminal.keyboard.has_line_feed = self.HAS_LINE_FEED
        self.terminals.append(terminal)
        return terminal

    def connect(self, line: Line | None) -> None:
        """Connect this line in place of any other. Keys already typed on the old one are kept."""
        if self.line:
            self.terminals.remove(leaving := self.line.terminal)
            self.terminals[0].keyboard.add(leaving.keyboard.waiting)
            leaving.keyboard.clear()
        self.line = line
        if line:
            self.attach(line.terminal)

    def step_line(self) -> bool:
        """Exchange characters with the real terminal, and return whether someone typed on it."""
        if not self.line:
            return False
        typed_before = self.line.terminal.keys_typed
        self.line.step()
        return self.line.terminal.keys_typed != typed_before

    def replace(self, machine: M) -> None:
        """Swap in another machine for the same terminals, and drop any keys that are waiting."""
        self.machine = machine
        self._echo_due: tuple[Stroke, Terminal] | None = None
        self._pace.set_to(machine.seconds)
        for terminal in self.terminals:
            terminal.keyboard.clear()
            terminal.interrupted = False

    def print(self, text: str, *, raw_only: bool = False) -> None:
        for terminal in self.terminals:
            if terminal.raw or not raw_only:
                terminal.print(text)

    def drop_backlogs(self) -> None:
        for terminal in self.terminals:
            terminal.backlog = ""

    @property
    def idle(self) -> bool:
        """Whether nothing more will happen until there is a key."""
        return not (self._has_work or any(terminal.printing for terminal in self.terminals))

    @property
    def ended(self) -> bool:
        """Whether nothing more will happen even if there is a key."""
        return self.idle and not self.takes_keys

    @property
    def takes_keys(self) -> bool:
        return self.machine.state.takes_keys

    def advance(self) -> None:
        """Type the keys that wait and run the machine, for one short slice of time."""
        deadline = self._clock() + SLICE_SECONDS
        if any(terminal.interrupted for terminal in self.terminals):
            self._interrupt()
        until = self._pace.allowed(self.machine.seconds, self.speed) if self.speed else inf
        work = WORK_WHEN_PACED if any(terminal.pace for terminal in self.terminals) else WORK
        for _ in range(SLICE_ROUNDS):
            if self._held_by_backlog or self._clock() >= deadline:
                return
            self._give_input()
            if not self.machine.state.busy or self.machine.seconds >= until:
                return
            self.machine.run(work, min(until, self._next_key_at))
            self.catch_up()

    def catch_up(self) -> None:
        """Pass on what the machine has printed. Call this after stepping it by hand."""
        output = self.machine.take_output()
        if not output and self.machine.state is State.RUNNING:
            return  # Most rounds of a long calculation have nothing to report.
        self.pass_on(output)
        if self.machine.state is not State.RUNNING:
            self.on_wait()

    def type_next_key(self) -> None:
        """Give the machine one waiting key. Call this before stepping a paused one by hand."""
        for terminal in self.terminals:
            if stroke := terminal.keyboard.next_stroke(partial(self._strokes_for, terminal)):
                if stroke.refusal:
                    words = f"This line is not entered, up to its Return: {stroke.refusal}."
                    (terminal.tell or self.print_aside)(words)
                else:
                    self._press(stroke, terminal)
                return

    def delay(self) -> float | None:
        """Return the seconds until there is more to do, or None if that needs a key."""
        printing = [terminal for terminal in self.terminals if terminal.printing]
        waits = [terminal.pace.until_next() if terminal.pace else 0 for terminal in printing]
        if self._has_work and not self._held_by_backlog:
            waits.append(PACED_REST_SECONDS if self.speed and self.machine.seconds else 0)
        return min(waits, default=None)

    @property
    def _held_by_backlog(self) -> bool:
        return any(terminal.full for terminal in self.terminals)

    # A subclass that knows which program is running can extend each of the methods below.

    @property
    def _has_work(self) -> bool:
        if self.machine.state.busy:
            return True
        return any(t.interrupted or (t.keyboard and self.takes_keys) for t in self.terminals)

    @property
    def _next_key_at(self) -> float:
        """When the machine must pause, by its own clock, to be given a key."""
        return inf

    def _give_input(self) -> None:
        if self.takes_keys:
            self.type_next_key()

    def _strokes_for(self, terminal: Terminal, key: str) -> list[Stroke]:
        """Return what to strike on the machine's keyboard for one key of this terminal."""
        return teletype_strokes(key, erases=terminal.erases)

    def print_aside(self, words: str) -> None:
        """Print words of our own on the paper, on lines of their own."""
        self.print("\r\n".join(["", *textwrap.wrap(words, ASIDE_COLUMNS), ""]))

    def _press(self, stroke: Stroke, terminal: Terminal) -> None:
        self._echo_due = (stroke, terminal)
        self.machine.press(stroke.key)

    def _interrupt(self) -> None:
        """Stop the program at once. Only keys typed after the interrupt are still wanted."""
        for terminal in self.terminals:
            if not terminal.interrupted:
                terminal.keyboard.clear()
            terminal.interrupted = False
        self.drop_backlogs()
        self.machine.take_output()
        self.machine.press(CTRL_C)

    def pass_on(self, output: str) -> None:
        """Send what the machine has printed to every terminal."""
        self._print_with_echo(output, output)

    def _print_with_echo(self, raw_text: str, text: str) -> None:
        """Print `raw_text` on raw terminals and `text` on the others."""
        if raw_text:
            stroke, typist = self._echo_due or (Stroke(""), None)
            self._echo_due = None
            for terminal in self.terminals:
                output = raw_text if terminal.raw else text
                terminal.print(terminal.with_echo(output, stroke, own=terminal is typist))


AnyHost = Host[Any]
"""The type of a host, for code that does not care what its machine is."""
