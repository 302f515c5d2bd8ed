"""Tasks: the things that FOCAL has still to do, which wait on its push-down list.

The interpreter takes the top task and runs it. A task does a little work, and pushes whatever must
follow. No task ever changes, so a copy of the list is a copy of all the work in progress.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from emulators.focal.arithmetic import Number
from emulators.focal.errors import Code, FocalError
from emulators.focal.instructions import Instruction
from emulators.focal.memory import listing
from emulators.focal.numerals import two_digits

if TYPE_CHECKING:
    from emulators.focal.interpreter import Interpreter


class Task:
    """A piece of work on the interpreter's push-down list."""

    def run(self, focal: Interpreter) -> None:
        """Do nothing. A bare Task stands for the end of a line."""


END_OF_LINE = Task()


class Block(Task):
    """Instructions that run straight through, and then the one command that decides what's next."""

    def __init__(self, instructions: list[Instruction], ending: Task) -> None:
        self.steps = [instruction.run for instruction in instructions]
        self.ending = ending

    def run(self, focal: Interpreter) -> None:
        focal.stack = []
        value = focal.accumulator
        for step in self.steps:
            value = step(value, focal)
        focal.accumulator = value
        if self.ending is not END_OF_LINE:
            self.ending.run(focal)


class Fail(Task):
    """The text has a mistake at this point."""

    def __init__(self, code: Code) -> None:
        self.code = code

    def run(self, focal: Interpreter) -> None:
        raise FocalError(self.code)


# Going from line to line


class RunOn(Task):
    """The task at the bottom of the list. After each line it starts the next, or the prompt."""

    def run(self, focal: Interpreter) -> None:
        if (following := focal.stored.after(focal.line)) is None:
            focal.restart()
        else:
            focal.line = following
            focal.tasks += [self, focal.read(focal.stored.lines[following], may_store=True)]


class Goto(Task):
    """GOTO keeps the waiting tasks, so inside a DO or a FOR, control still comes back to those."""

    def __init__(self, number: int) -> None:
        self.number = number

    def run(self, focal: Interpreter) -> None:
        focal.tasks.append(focal.read(focal.stored.text(self.number, Code.NO_LINE_TO_GO_TO)))
        focal.line = self.number


class If(Task):
    """IF takes one of three ways, as the accumulator is negative, zero or positive."""

    def __init__(self, ways: dict[int, Task]) -> None:
        self.ways = ways

    def run(self, focal: Interpreter) -> None:
        focal.tasks.append(self.ways[focal.numbers.sign(focal.accumulator)])


class Do(Task):
    """DO runs a line, a group or the whole program, and then the `rest` of the calling line."""

    def __init__(self, selection: int, rest: Task) -> None:
        self.selection, self.rest = selection, rest

    def run(self, focal: Interpreter) -> None:
        doing = Doing(self, focal.line)
        if self.selection % 100:
            # A single line runs as part of the calling line, so its errors are reported there.
            text = focal.stored.text(self.selection, Code.NO_LINE_TO_DO)
        elif (first := focal.stored.after(self.selection) if self.selection else 0) is None:
            raise FocalError(Code.NO_GROUP_TO_DO)
        else:
            focal.line, text = first, focal.stored.lines[first]
        focal.nest(doing, focal.read(text))


class Doing(Task):
    """Runs after each line of a DO, and goes on to the group's next line or back to the caller."""

    def __init__(self, do: Do, caller: int | None) -> None:
        self.do, self.caller = do, caller

    def run(self, focal: Interpreter) -> None:
        following = focal.stored.after(focal.line)  # A GOTO may have changed the current line.
        # The DO goes on if it is of the whole program, or of the group that the next line is in.
        if following is not None and self.do.selection in (0, following - following % 100):
            focal.line = following
            focal.tasks.append(self)
            focal.read(focal.stored.lines[following]).run(focal)
        else:
            focal.line = self.caller
            self.do.rest.run(focal)


class Return(Task):
    """RETURN clears the current line. No line can then follow it, so the DO ends."""

    def run(self, focal: Interpreter) -> None:
        focal.line = None


class Quit(Task):
    """Ends the run, and goes back to the prompt."""

    def run(self, focal: Interpreter) -> None:
        focal.restart()


class For(Task):
    """FOR starts a loop. Its limit is in the accumulator, and any step is on the stack."""

    def __init__(self, stepped: bool, body: Task) -> None:
        self.stepped, self.body = stepped, body

    def run(self, focal: Interpreter) -> None:
        step = focal.stack.pop() if self.stepped else focal.numbers.one
        focal.nest(Repeat(focal.target, step, focal.accumulator, self.body), self.body)


class Repeat(Task):
    """Runs after each pass of a FOR, and ends the loop once the counter is above the limit."""

    def __init__(self, slot: int, step: Number, limit: Number, body: Task) -> None:
        self.slot, self.step, self.limit, self.body = slot, step, limit, body

    def run(self, focal: Interpreter) -> None:
        numbers = focal.numbers
        count = focal.values[self.slot] = numbers.add(focal.values[self.slot], self.step)
        if not numbers.exceeds(count, self.limit):
            focal.tasks.append(self)
            self.body.run(focal)


# Listing and changing what is stored


class StoreLine(Task):
    """Puts a numbered line into the stored program."""

    def __init__(self, number: int, text: str) -> None:
        self.number, self.text = number, text

    def run(self, focal: Interpreter) -> None:
        focal.change_program(focal.stored.with_line(self.number, self.text))


class EraseLines(Task):
    """Takes a line, a group or everything out of the stored program."""

    def __init__(self, selection: int) -> None:
        self.selection = selection

    def run(self, focal: Interpreter) -> None:
        focal.change_program(focal.stored.without(self.selection))


class EraseVariables(Task):
    """Forgets the variables' names but not their values, so a FOR under way goes on counting."""

    def run(self, focal: Interpreter) -> None:
        focal.slots.clear()


class Write(Task):
    """Prints a line, a group or the whole of the stored program."""

    def __init__(self, selection: int) -> None:
        self.selection = selection

    def run(self, focal: Interpreter) -> None:
        focal.output.append(listing(focal.stored.lines, self.selection))


class ListVariables(Task):
    """TYPE $ lists every variable with its value."""

    def run(self, focal: Interpreter) -> None:
        for key, slot in reversed(list(focal.slots.items())):
            name, subscript = (key, 0) if isinstance(key, str) else key
            focal.tasks.append(ListVariable(name, subscript, slot))


class ListVariable(Task):
    """Prints one of the variables that TYPE $ lists."""

    def __init__(self, name: str, subscript: int, slot: int) -> None:
        self.name, self.subscript, self.slot = name, subscript, slot

    def run(self, focal: Interpreter) -> None:
        # The machine prints a name by reading it as if it were text, so the trace doubles it.
        echo = 2 if focal.trace.on else 1
        opening = "".join(char * echo for char in f"{self.name}(")
        value = focal.show(focal.values[self.slot])
        focal.output.append(f"{opening}{two_digits(self.subscript)}{')' * echo}{value}\r\n")
