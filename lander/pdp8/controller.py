"""The front panel as the full screen has it, on the game's PDP-8 or on one of its own.

The screen's widgets draw what is here, and call these methods. They decide nothing.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from emulators.pdp8.computer import Pdp8
from emulators.pdp8.devices import NEVER, TapeReader
from emulators.pdp8.front_panel import FrontPanel, Switch
from emulators.teletype import Paper
from lander import LanderError, as_sentence, printable
from lander.controllers.stepping import Speed, Stepper
from lander.host.hosting import AnyHost, Host
from lander.host.pacing import Clock
from lander.host.terminal import Terminal
from lander.pdp8 import tapes
from lander.pdp8.lesson import lesson_words
from lander.storage import files
from lander.storage.saving import write_with_backup

INSTRUCTIONS_PER_SECOND = 387_000  # of a real one, running FOCAL
TELETYPE_SECONDS = 0.1
LETTERS = {
    "s": Switch.START,
    "l": Switch.LOAD_ADD,
    "d": Switch.DEP,
    "e": Switch.EXAM,
    "c": Switch.CONT,
    "t": Switch.SING_STEP,
    "i": Switch.SING_INST,
}


class Guest:
    """Another part of the program, whose PDP-8 the panel may be joined to."""

    def __init__(self, host: AnyHost, paper: Paper, type: Callable[[str], None]) -> None:
        self.host, self.paper, self.type = host, paper, type


class Workbench(Stepper):
    def __init__(self, guest: Guest | None = None, clock: Clock = time.monotonic) -> None:
        self._guest = guest
        self._host: AnyHost = Host(Pdp8({}), speed=1, clock=clock)
        self._teletype = self._host.attach(Terminal(clock=clock))
        self.restore_settings()

    def restore_settings(self) -> None:
        self.load(tapes.samples()[0])
        self.prefers_guest = True

    # Which machine

    def adopt(self, computer: Pdp8, title: str, remark: str = "") -> None:
        computer.set_print_time(TELETYPE_SECONDS)
        self._host.replace(computer)
        self._own_paper, self._panel = Paper(), FrontPanel(computer)
        self._title, self._remark, self.notice = title, remark, ""
        self.prefers_guest = self.in_lesson = self.hurried = False
        self.speed = Speed.TRUE

    def load(self, image: tapes.CoreImage) -> None:
        self.adopt(Pdp8(image.words), image.title, image.remark)

    def start_lesson(self) -> None:
        self.load(tapes.CoreImage("Your own program", {}))
        self.computer.processor.halted, self.computer.processor.pc = True, 0
        self.in_lesson = True

    @property
    def on_guest(self) -> bool:
        return self.prefers_guest and bool(
            self._guest and isinstance(self._guest.host.machine, Pdp8)
        )

    @property
    def host(self) -> AnyHost:
        return self._guest.host if self._guest and self.on_guest else self._host

    @property
    def computer(self) -> Pdp8:
        assert isinstance(self.host.machine, Pdp8)
        return self.host.machine

    @property
    def panel(self) -> FrontPanel:
        if self._panel.computer is not self.computer:  # as after a turn is taken back
            self._panel = FrontPanel(self.computer)
        return self._panel

    @property
    def paper(self) -> Paper:
        return self._guest.paper if self._guest and self.on_guest else self._own_paper

    @property
    def title(self) -> str:
        return "DEC's FOCAL, running the game" if self.on_guest else printable(self._title)

    # Running

    @property
    def busy(self) -> bool:
        return not self.host.idle

    def advance(self) -> None:
        """A guest's host is advanced by its owner."""
        share = Speed.TRUE if self.computer.halts_at_key else self.speed
        self.host.speed = None if self.hurried else share.as_share(INSTRUCTIONS_PER_SECOND)
        if not self.on_guest:
            self._host.advance()
        self._own_paper.print(self._teletype.take())

    def look_away(self) -> None:
        self.panel.look_away()
        self.speed = Speed.TRUE
        self.host.speed = None if self.hurried else 1

    def type(self, keys: str) -> None:
        """A stopped machine reads no keys, so then they work the switches."""
        self.notice = ""
        if not self.paused:
            (self._guest.type if self._guest and self.on_guest else self._teletype.type)(keys)
            return
        for key in keys.lower():
            if key in "01234567":
                self.panel.set_switch_register(self.panel.switch_register << 3 | int(key))
            elif key in LETTERS:
                self.press(LETTERS[key])
            elif key == "b":
                self.toggle_breakpoint(self.panel.switch_register)

    def press(self, switch: Switch) -> None:
        dead = not self.paused and switch not in (Switch.STOP, Switch.SING_STEP, Switch.SING_INST)
        self.notice = (
            f"{switch.value} does nothing while the machine runs. Press Stop first." * dead
        )
        self.panel.press(switch)
        self._stepped()

    def flip(self, bit: int) -> None:
        self.notice = ""
        self.panel.set_switch_register(self.panel.switch_register ^ 1 << bit)

    def toggle_breakpoint(self, address: int) -> None:
        self.computer.breakpoints ^= {address}
        self.computer.asleep = False
        verb = "set at" if address in self.computer.breakpoints else "taken from"
        self.notice = f"A breakpoint is {verb} {address:04o}."

    @property
    def paused(self) -> bool:
        return self.computer.processor.halted

    def run_or_pause(self) -> None:
        self.computer.halts_at_key, self.panel.latched = False, set()
        self.press(Switch.CONT if self.paused else Switch.STOP)

    def step(self) -> None:
        self.notice, self.computer.processor.halted = "", True
        self.computer.step()
        self._stepped()

    def run_to_key(self) -> None:
        if self.paused:
            self.run_or_pause()
        self.computer.halts_at_key = True

    def _stepped(self) -> None:
        self.host.catch_up()
        if self.computer.processor.instructions >= self.computer.last_instruction:
            self.computer.last_instruction = NEVER  # or it could never go on

    # Tape

    @property
    def reader(self) -> TapeReader | None:
        """The one that has a tape in it, with any that is unfinished first."""
        bus = self.computer.processor.bus
        loaded = [reader for reader in (bus.reader, bus.keyboard) if reader.tape]
        return min(loaded, key=lambda reader: reader.position >= len(reader.tape), default=None)

    @property
    def punched(self) -> bytes:
        return self.computer.processor.bus.punch.tape

    def open_tape(self, path: Path) -> None:
        with self._reporting():
            self.load(tapes.read_tape(path))

    def thread_tape(self, path: Path, slow: bool) -> None:
        with self._reporting():
            self.computer.thread_tape(files.read_bytes(path), slow)
            self.notice = f"{path.name} is in the {'Teletype' if slow else 'high-speed'} reader."

    def save_punched(self, path: Path) -> None:
        with self._reporting():
            write_with_backup(path, self.punched)
            self.notice = f"The punched tape is saved as {path}."

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except LanderError as error:
            self.notice = as_sentence(str(error))

    # What is true now

    @property
    def words(self) -> str:
        return printable(self.notice or self._commentary())

    def _commentary(self) -> str:
        computer, cpu = self.computer, self.computer.processor
        if self.in_lesson and not self.on_guest:
            return lesson_words(cpu)
        if self.paused:
            why = "At a breakpoint" if cpu.pc in computer.breakpoints else "Stopped"
            return (
                f"{why}. Type four octal digits for the switches; then L is Load Add, E Exam, D "
                "Dep, S Start, C Cont, T Sing Step, I Sing Inst, and B a breakpoint."
            )
        if computer.halts_at_key:
            return "It will stop when it has read a key. Type one."
        if self.on_guest:
            doing = (
                "goes round a small loop until you type a rate" if computer.asleep else "is at work"
            )
            return f"FOCAL {doing}. Ctrl-R stops it at any moment, and lets it go on."
        return self._remark or "It is running, and what you type goes to its Teletype."
