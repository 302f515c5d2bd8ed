"""The second lesson: from empty core to the Moon, as such a machine was started.

    the switches  ->  a RIM loader  ->  DEC's BIN loader  ->  FOCAL  ->  Storer's listing

Each step is worked out from the core, the tapes and the paper, so a slip or a reload loses nothing.
Storer's own machine was probably time-shared, so he may never have done this.
"""

import math
import re
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from emulators.focal.errors import Code
from emulators.focal.memory import line_label
from emulators.pdp8.computer import Pdp8
from emulators.pdp8.devices import NEVER
from emulators.pdp8.front_panel import FrontPanel, Switch
from lander import LanderError
from lander.controllers.actions import FetchOriginals
from lander.controllers.messages import Message
from lander.focal import punched
from lander.focal.listing import parse_listing
from lander.host.terminal import Terminal
from lander.pdp8.actions import DoNextStep, PressSwitch, ToggleHurry
from lander.pdp8.lesson import enter
from lander.storage.originals import BIN_LOADER, FOCAL_AS_SOLD, STORER, Original

NEEDS = (BIN_LOADER, FOCAL_AS_SOLD, STORER)
RIM_START, BIN_START, FOCAL_START = 0o25, 0o7777, 0o200
# This loader is our own. It reads a tape two frames at a time, and each pair is an address or a
# word to store there. 0020 holds the subroutine's return address, and 0044 and 0045 are variables.
RIM_LOADER = {
    0o21: 0o6031,  # KSF           wait for a frame
    0o22: 0o5021,  # JMP .-1
    0o23: 0o6036,  # KRB           take it
    0o24: 0o5420,  # JMP I 0020
    0o25: 0o6032,  # KCC           start the reader
    0o26: 0o4020,  # JMS 0020      read the first frame of a pair
    0o27: 0o7106,  # CLL RTL
    0o30: 0o7006,  # RTL           leader's one hole is now the sign
    0o31: 0o7510,  # SPA
    0o32: 0o5026,  # JMP 0026      it is leader, so read again
    0o33: 0o7006,  # RTL           the hole of an address is now the link
    0o34: 0o3044,  # DCA 0044
    0o35: 0o4020,  # JMS 0020      read the second frame
    0o36: 0o1044,  # TAD 0044
    0o37: 0o7420,  # SNL
    0o40: 0o3445,  # DCA I 0045    store a word
    0o41: 0o3045,  # DCA 0045      or keep an address
    0o42: 0o5026,  # JMP 0026
}
FRAMES_PER_MINUTE = 600
DO_IT = DoNextStep()


class Step(NamedTuple):
    """What to tell the learner, and how to do it for them."""

    words: Message
    do: Callable[[], None] = lambda: None


AT_WORK = Step(("FOCAL is at work. Watch its paper.",))


def _tape(original: Original) -> bytes:
    return _read_once(original, original.path)


@cache
def _read_once(original: Original, _path: Path) -> bytes:
    """Return an original as a paper tape.

    `_path` is only part of the cache's key, so that another data folder is read afresh.
    """
    if original is not STORER:
        return original.read()
    lines = parse_listing(STORER.read(), STORER.title).lines
    return punched.punch("".join(f"{line_label(n)} {text}\r\n" for n, text in lines.items()))


def about_missing_tapes() -> Message:
    """Say which originals the lesson lacks, if any, and how to get them."""
    try:
        for original in NEEDS:
            _tape(original)
    except LanderError:
        missing = ", and ".join(each.title for each in NEEDS if not each.installed)
        return (
            f"This lesson needs {missing}. ",
            FetchOriginals(),
            " fetches what is missing, and then the lesson starts.",
        )
    return ()


class ColdStart:
    """Finds the next step for a machine whose Teletype has printed `paper`."""

    def __init__(self, panel: FrontPanel, paper: str, terminal: Terminal) -> None:
        self._panel, self._terminal = panel, terminal
        self._paper = paper.removesuffix("\n").lstrip()
        self._computer: Pdp8 = panel.computer
        self._cpu = panel.computer.processor

    def next_step(self) -> Step:
        cpu = self._cpu
        if self._paper:
            return self._talk_to_focal()
        if cpu.bus.keyboard.tape == _tape(FOCAL_AS_SOLD):
            return self._read_focal()
        if cpu.bus.keyboard.tape == _tape(BIN_LOADER):
            return self._read_bin_loader()
        return self._toggle_in_rim_loader()

    def _toggle_in_rim_loader(self) -> Step:
        cpu = self._cpu
        if not cpu.halted:
            return self._press(Switch.STOP, "The machine is running, with no program. ")
        for number, (address, word) in enumerate(RIM_LOADER.items(), 1):
            if (found := cpu.core[address]) != word:
                if found:
                    why = f"Address {address:04o} holds {found:04o}, and should hold {word:04o}. "
                elif cpu.pc != address:
                    why = "To read a tape, the machine needs a loader. Give the address for it. "
                else:
                    why = f"This is word {number} of the loader's {len(RIM_LOADER)}. "
                by_hand = (address, Switch.LOAD_ADD) if cpu.pc != address else (word, Switch.DEP)
                words = (why, *enter(cpu, *by_hand), " Or let ", DO_IT, " enter the whole loader.")
                return Step(words, self._toggle_all)
        return self._thread(BIN_LOADER, "Your loader can now read a better one, DEC's BIN loader. ")

    def _toggle_all(self) -> None:
        self._set_and_press(min(RIM_LOADER), Switch.LOAD_ADD)
        for word in RIM_LOADER.values():
            self._set_and_press(word, Switch.DEP)

    def _read_bin_loader(self) -> Step:
        reader = self._cpu.bus.keyboard
        if reader.position < len(reader.tape):
            return self._read_with(RIM_START, "your loader", BIN_LOADER)
        if not self._cpu.halted:
            return self._press(Switch.STOP, "The tape has run out, but your loader cannot stop. ")
        return self._thread(FOCAL_AS_SOLD, "The BIN loader can now read FOCAL. ")

    def _read_focal(self) -> Step:
        reader = self._cpu.bus.keyboard
        if reader.position and self._computer.obeyed_hlt and self._cpu.ac:
            return self._thread(FOCAL_AS_SOLD, "The Accumulator is not 0, so FOCAL was misread. ")
        if not reader.tape[reader.position :].strip(punched.LEADER):
            if self._cpu.halted:
                return self._start_at(FOCAL_START, "FOCAL")
            return Step(("FOCAL is starting.",))
        if reader.position and self._computer.obeyed_hlt:
            return self._press(
                Switch.CONT, "The loader has read the first of the tape's two parts. "
            )
        return self._read_with(BIN_START, "the BIN loader", FOCAL_AS_SOLD)

    def _talk_to_focal(self) -> Step:
        """Return the step that answers whatever FOCAL is asking on the last line of the paper."""
        paper, reader = self._paper, self._cpu.bus.reader
        line = paper.rpartition("\n")[2]
        has_landed = "M.P.H." in paper.rpartition("K=")[2]
        if self._cpu.halted:
            return self._press(Switch.CONT, "The machine is stopped. ")
        if f"?{Code.TEXT_TOO_LONG.number}" in paper:
            no_room = "The game does not fit. Start this lesson again, and answer NO both times."
            return Step((no_room,))
        if re.search(r"K=:[^?]*$", line):
            return Step(("This is Storer's game. Type a fuel rate, 0 or 8 to 200, and Return.",))
        if has_landed and "(ANS. YES OR NO):" in line:
            return Step(
                ("You have come from empty core to the Moon. Type YES and Return to fly again.",)
            )
        if self._terminal.keyboard or self._computer.waiting_keys:
            return AT_WORK
        if line.endswith("?:"):
            return self._say(
                "NO", "FOCAL asks whether to keep some functions. The game needs their room. "
            )
        if re.search(r"(\?:|^\*+)[^*]+$", line):
            return Step(("Finish what you are typing, and press Return.",))
        if line == "*" and "K=" in paper:
            return self._say("G", "That * is FOCAL's prompt, and G runs the game from its start. ")
        if line == "*" and not reader.tape:
            return self._thread(STORER, "That * is FOCAL's prompt. It can now read Storer's game. ")
        if line == "*" and not reader.position:
            return self._say("*", "To make FOCAL read that tape, give it a * of your own. ")
        if line.endswith("*") and reader.position == len(reader.tape):
            return self._say("G", "FOCAL has read the game, and G runs it. ")
        return AT_WORK

    # The kinds of step

    def _read_with(self, start: int, loader: str, original: Original) -> Step:
        reader = self._cpu.bus.keyboard
        if self._cpu.halted and not reader.position:
            return self._start_at(start, loader)
        if self._cpu.halted:
            why = "The tape has stopped part of the way through. Press "
            words = (why, PressSwitch(Switch.CONT), " to go on, or ", DO_IT, " to rewind it.")
            return Step(words, self._thread(original, "").do)
        if not reader.position and reader.due == NEVER:
            return self._press(Switch.STOP, f"That did not start {loader}. ")
        minutes = math.ceil((len(reader.tape) - reader.position) / FRAMES_PER_MINUTE)
        pace = f"At a Teletype's true speed, this tape has {minutes} min to go. "
        return Step((pace, ToggleHurry(), " turns hurrying on or off."))

    def _start_at(self, address: int, program: str) -> Step:
        why = f"Now start {program}, at {address:04o}. "
        if self._cpu.pc == address:
            return self._press(Switch.START, why)
        words = (why, *enter(self._cpu, address, Switch.LOAD_ADD))
        return Step(words, partial(self._set_and_press, address, Switch.LOAD_ADD))

    def _press(self, switch: Switch, why: str) -> Step:
        return Step((f"{why}Press ", PressSwitch(switch), "."), partial(self._panel.press, switch))

    def _thread(self, original: Original, why: str) -> Step:
        slow = original is not STORER
        reader = "the Teletype's reader" if slow else "the high-speed reader"
        words = (why, DO_IT, f" puts that tape in {reader}.")
        return Step(words, partial(self._computer.thread_tape, _tape(original), slow))

    def _say(self, answer: str, why: str) -> Step:
        words = (f"{why}Type {answer} and Return, or let ", DO_IT, " do it.")
        return Step(words, partial(self._terminal.type, f"{answer}\r"))

    def _set_and_press(self, word: int, switch: Switch) -> None:
        self._panel.set_switch_register(word)
        self._panel.press(switch)
