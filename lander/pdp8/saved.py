"""A whole machine as one value: its core, registers, devices, tapes, switches and paper."""

import zlib
from array import array
from base64 import b64decode, b64encode
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from emulators.pdp8.computer import Pdp8
from emulators.pdp8.front_panel import Switch
from emulators.pdp8.processor import WORD, Cycle, Processor
from lander.controllers.printer import Printed
from lander.controllers.stepping import Speed
from lander.pdp8.loaded_program import Lesson, LoadedProgram

REGISTERS = """pc ma mb ir ac link skip inst_field data_field saved_fields next_field ma_field
    cycle_address switches interrupts_on just_turned_on halted cycles instructions""".split()  # noqa: SIM905


class SavedDevice(NamedTuple):
    """A reader, the punch or the printer, with its tape packed."""

    flag: bool
    due: int
    buffer: int
    was_read: bool
    tape: str
    position: int


class SavedMachine(NamedTuple):
    """All that a PDP-8 needs to go on, and how it was being watched."""

    title: str
    remark: str
    is_players: bool
    lesson: Lesson | None
    core: str
    registers: Mapping[str, int | None]
    major_states: tuple[Cycle | None, ...]
    devices: tuple[SavedDevice, ...]
    waiting_keys: str
    breakpoints: tuple[int, ...]
    broke_at: int
    latched: tuple[Switch, ...]
    field_switches: int
    speed: Speed
    hurried: bool
    paper: Printed


class SavedPanel(NamedTuple):
    """The panel's part of the saved state."""

    prefers_game: bool
    machine: SavedMachine
    kept_as: str
    put_aside: str
    """The kept file of the player's last machine, if another has taken its place."""


def saved_from(program: LoadedProgram) -> SavedMachine:
    computer, cpu = program.computer, program.computer.processor
    return SavedMachine(
        program.title,
        program.remark,
        program.is_players,
        program.lesson,
        _packed(b"".join(array("H", field) for field in cpu.fields)),
        {name: getattr(cpu, name) for name in REGISTERS}
        | {"halted": cpu.halted and not program.resumes_on_typing},
        (cpu.last_cycle, cpu.next_cycle),
        tuple(
            SavedDevice(d.flag, d.due, d.buffer, d.was_read, _packed(d.tape), d.position)
            for d in cpu.bus.devices
        ),
        computer.waiting_keys + "".join(each.keyboard.waiting for each in program.host.terminals),
        tuple(sorted(computer.breakpoints)),
        computer.broke_at,
        tuple(switch for switch in Switch if switch in program.panel.latched),
        program.panel.field_switches,
        program.speed,
        program.hurried,
        program.printer.snapshot().recent(),
    )


def computer_from(saved: SavedMachine) -> Pdp8 | None:
    """Return the computer, or None if what was saved is damaged. The player's own is stopped."""
    with suppress(LookupError, TypeError, ValueError, zlib.error):
        computer = Pdp8(dict(enumerate(array("H", _unpacked(saved.core)))))
        cpu, computer.breakpoints = computer.processor, frozenset(saved.breakpoints)
        for name in REGISTERS:
            setattr(cpu, name, saved.registers[name])
        cpu.last_cycle, cpu.next_cycle = saved.major_states[0], saved.major_states[1] or Cycle.FETCH
        for device, was in zip(cpu.bus.devices, saved.devices, strict=True):
            device.flag, device.due, device.buffer, device.was_read, tape, device.position = was
            device.tape = _unpacked(tape)
        if _is_possible(cpu):
            cpu.bus.next_due = min(device.due for device in cpu.bus.devices)
            cpu.halted, computer.broke_at = bool(cpu.halted or saved.is_players), saved.broke_at
            return computer
    return None


def _is_possible(cpu: Processor) -> bool:
    """Whether each word fits in twelve bits, and each reader is somewhere on its tape."""
    counts = [getattr(cpu, name) for name in REGISTERS if name != "next_field"]
    words = (cpu.pc, cpu.ma, cpu.mb, cpu.ac, cpu.switches, *map(max, cpu.fields))
    on_tapes = all(0 <= device.position <= len(device.tape) for device in cpu.bus.devices)
    return min(counts) >= 0 and max(words) <= WORD and on_tapes


def restore(program: LoadedProgram, saved: SavedMachine) -> None:
    """Put back all that is around the computer."""
    program.remark, program.is_players = saved.remark, saved.is_players
    program.panel.latched, program.panel.field_switches = set(saved.latched), saved.field_switches
    program.speed, program.hurried, program.lesson = saved.speed, saved.hurried, saved.lesson
    program.printer.restore(saved.paper)
    has_printed = any(saved.paper.lines)
    program.resumes_on_typing = saved.is_players and has_printed and not saved.registers["halted"]
    program.printer.terminal.keyboard.add(saved.waiting_keys)


@lru_cache(maxsize=8)  # A long tape stays the same from one save to the next.
def _packed(data: bytes) -> str:
    return b64encode(zlib.compress(data, 1)).decode()


def _unpacked(text: str) -> bytes:
    return zlib.decompress(b64decode(text))
