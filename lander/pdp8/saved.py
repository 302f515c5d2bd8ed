"""The panel's own machine in the saved state: its core, registers, devices, switches and paper."""

import zlib
from array import array
from base64 import b64decode, b64encode
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from emulators.pdp8.computer import Pdp8
from emulators.pdp8.front_panel import Switch
from emulators.pdp8.processor import WORD, Cycle, Processor
from lander import LanderError
from lander.controllers.printer import Printed
from lander.controllers.stepping import Speed
from lander.pdp8.loaded_program import LoadedProgram
from lander.pdp8.tapes import CoreImage, parse_tape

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


class SavedPanel(NamedTuple):
    """The panel's part of the saved state."""

    prefers_game: bool
    title: str
    remark: str
    loaded: str
    """The packed tape of the words that were loaded or toggled in."""
    kept_as: str
    core: str
    registers: Mapping[str, int | None]
    cycles: tuple[Cycle | None, ...]
    devices: tuple[SavedDevice, ...]
    breakpoints: tuple[int, ...]
    latched: tuple[Switch, ...]
    field_switches: int
    speed: Speed
    hurried: bool
    in_lesson: bool
    lesson_done: bool
    paper: Printed


def saved_from(program: LoadedProgram, prefers_game: bool) -> SavedPanel:
    cpu = program.computer.processor
    return SavedPanel(
        prefers_game,
        program.image.title,
        program.image.remark,
        _packed(program.as_tape() or b""),
        program.autosave.name,
        _packed(b"".join(array("H", field) for field in cpu.fields)),
        {name: getattr(cpu, name) for name in REGISTERS},
        (cpu.last_cycle, cpu.next_cycle),
        tuple(
            SavedDevice(d.flag, d.due, d.buffer, d.was_read, _packed(d.tape), d.position)
            for d in cpu.bus.devices
        ),
        tuple(sorted(program.computer.breakpoints)),
        tuple(switch for switch in Switch if switch in program.panel.latched),
        program.panel.field_switches,
        program.speed,
        program.hurried,
        program.in_lesson,
        program.lesson_done,
        program.printer.snapshot().recent(),
    )


def computer_from(saved: SavedPanel) -> tuple[Pdp8, CoreImage] | None:
    """Return the machine and its program, or None if what was saved is damaged."""
    with suppress(LanderError, LookupError, TypeError, ValueError, zlib.error):
        computer = Pdp8(dict(enumerate(array("H", _unpacked(saved.core)))))
        cpu, computer.breakpoints = computer.processor, frozenset(saved.breakpoints)
        for name in REGISTERS:
            setattr(cpu, name, saved.registers[name])
        cpu.last_cycle, cpu.next_cycle = saved.cycles[0], saved.cycles[1] or Cycle.FETCH
        for device, was in zip(cpu.bus.devices, saved.devices, strict=True):
            device.flag, device.due, device.buffer, device.was_read, tape, device.position = was
            device.tape = _unpacked(tape)
        if not _is_possible(cpu):
            return None
        cpu.bus.catch_up(cpu.cycles)
        computer.broke_at = cpu.cycles if cpu.halted else -1
        loaded = _unpacked(saved.loaded)
        words = parse_tape(loaded, saved.title).words if loaded else {}
        return computer, CoreImage(saved.title, words, saved.remark)
    return None


def _is_possible(cpu: Processor) -> bool:
    """Whether each word fits in twelve bits, and each reader is somewhere on its tape."""
    counts = [getattr(cpu, name) for name in REGISTERS if name != "next_field"]
    words = (cpu.pc, cpu.ma, cpu.mb, cpu.ac, cpu.switches, *map(max, cpu.fields))
    on_tapes = all(0 <= device.position <= len(device.tape) for device in cpu.bus.devices)
    return min(counts) >= 0 and max(words) <= WORD and on_tapes


def restore(program: LoadedProgram, saved: SavedPanel) -> None:
    """Put back how the machine was being watched, and the paper that it had printed."""
    program.panel.latched, program.panel.field_switches = set(saved.latched), saved.field_switches
    program.speed, program.hurried = saved.speed, saved.hurried
    program.in_lesson, program.lesson_done = saved.in_lesson, saved.lesson_done
    program.printer.restore(saved.paper)
    if saved.kept_as:
        program.autosave.adopt(saved.kept_as, program.as_tape())
        program.autosave.update(program.as_tape())


def _packed(data: bytes) -> str:
    return b64encode(zlib.compress(data, 1)).decode()


def _unpacked(text: str) -> bytes:
    return zlib.decompress(b64decode(text))
