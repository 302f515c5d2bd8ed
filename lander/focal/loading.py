"""Typing a listing into a FOCAL machine, which has no other way to load one."""

from emulators.focal.errors import ERROR_REPORT, Code, meaning_of
from emulators.focal.memory import line_label
from emulators.machine import BACK_ARROW, RUBOUT, FocalMachine, Machine, State, converse
from lander import LanderError
from lander.focal.listing import Listing


def load(machine: FocalMachine, listing: Listing) -> str:
    """Type a listing in, and return the paper up to the prompt that follows."""
    papers = [converse(machine)]
    for number, text in listing.lines.items():
        label = line_label(number)
        paper = _type(machine, f"{label} {text}\r")
        # MODIFY can make lines that the prompt cannot take: longer ones, and ones that start with
        # a space. For such a line, store a short comment and then MODIFY it into the real text.
        if text.startswith(" ") or f"{RUBOUT}?{Code.TEXT_TOO_LONG.number}" in paper:
            paper = _type(machine, f"{label} C\rM {label}\rC{BACK_ARROW}{text}\r")
        if error := ERROR_REPORT.search(paper):
            problem = f"{error['report']}{meaning_of(error['number'])}"
            raise LanderError(f"{listing.place_of(number)}: {problem}")
        papers.append(paper)
    return "".join(papers)


def type_command(machine: Machine, command: str) -> str:
    """Type a line and Return, and return their echo. What the command prints comes later."""
    paper = _type(machine, command)
    if ERROR_REPORT.search(paper):
        return paper
    machine.press("\r")
    while not paper.endswith("\n") and machine.state is State.RUNNING:
        machine.run(1)
        paper += machine.take_output()
    return paper


def _type(machine: Machine, keys: str) -> str:
    """Type keys, and return the paper. Stop at an error, as the rest would be read as a command."""
    paper = ""
    for key in keys:
        paper += (echo := converse(machine, key))
        if RUBOUT in echo:
            break
    return paper
