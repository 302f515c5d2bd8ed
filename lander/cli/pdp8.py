"""lander pdp8"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import click

from emulators.machine import Machine
from emulators.pdp8.computer import Pdp8
from emulators.pdp8.disassembler import disassemble, trace_line
from lander.cli.leaving import on_leaving, uninterrupted
from lander.cli.machine_options import baud_option
from lander.cli.options import FILE, check_outputs, notice, raw_option
from lander.host.hosting import Host
from lander.host.pacing import LinePace, character_seconds
from lander.host.terminal import Terminal
from lander.pdp8.tapes import CoreImage, read_tape
from lander.storage import files
from lander.storage.saving import write_with_backup, writing_to
from lander.terminals.console import StandardStreams

HLT = 0o7402


class _Octal(click.ParamType):  # type: ignore[type-arg]
    name = "octal"

    def convert(
        self, text: str, option: click.Parameter | None, context: click.Context | None
    ) -> int:
        if not 1 <= len(text.lstrip("0") or text[:1]) <= 4 or text.strip("01234567"):
            self.fail(f"{text!r} is not an octal number from 0 to 7777")
        return int(text, 8)


@click.command()
@click.argument("tape", type=FILE, required=False)
@click.option("--start", default="0200", type=_Octal(), help="Address.")
@click.option("--switches", default="0", type=_Octal(), help="On the panel.")
@click.option("--sections", type=click.IntRange(1), metavar="N", help="Load only the first N.")
@click.option("--panel", is_flag=True, help="Open the front panel, on the full screen.")
@click.option("--trace", type=FILE, help="Write a line to this file before each instruction.")
@click.option("--steps", type=click.IntRange(0), metavar="N", help="Stop after N instructions.")
@click.option("--break", "breaks", type=_Octal(), multiple=True, help="Stop before this address.")
@click.option("--reader", type=FILE, help="A tape for the high-speed reader.")
@click.option("--slow-reader", type=FILE, help="A tape for the Teletype's reader.")
@click.option("--punch", type=FILE, help="Where the high-speed punch's tape goes.")
@baud_option
@raw_option
def pdp8(
    tape: Path | None,
    start: int,
    switches: int,
    sections: int | None,
    panel: bool,
    trace: Path | None,
    steps: int | None,
    breaks: tuple[int, ...],
    reader: Path | None,
    slow_reader: Path | None,
    punch: Path | None,
    baud: int | None,
    raw: bool,
) -> None:
    """Run a BIN or RIM paper tape on the emulated PDP-8/I.

    It runs until it halts, or until Ctrl-C or Ctrl-D.

    \b
    Examples:
      lander pdp8 --panel
      lander pdp8 maindec-8i-d01c.pt --start 0200 --switches 7777
      lander pdp8 TAPE --steps 20 --trace -
    """
    if not tape and not panel:
        raise click.UsageError("name a TAPE, or open the front panel with --panel")
    check_outputs([trace, punch], [tape, reader, slow_reader])
    image = read_tape(tape, sections) if tape else CoreImage("Empty core", {})
    computer = Pdp8(image.words, start, switches)
    computer.processor.halted, computer.breakpoints = not tape, frozenset(breaks)
    if steps is not None:
        computer.last_instruction = steps
    for path, slow in ((reader, False), (slow_reader, True)):
        if path:
            computer.thread_tape(files.read_bytes(path, files.MAX_PROGRAM_BYTES), slow)
    punched: list[bytes] = []

    def save_punched_tape() -> None:
        if punch:
            _save_tape(punch, b"".join([*punched, computer.processor.bus.punch.tape]))

    with on_leaving(save_punched_tape), _tracing(computer, trace):
        if panel:
            from lander.cli.full_screen import open_front_panel

            own = tape or reader or slow_reader or punch or trace or breaks
            open_front_panel(computer if own else None, image.title, image.remark)
        else:
            notice(image.remark)
            _run(computer, baud, raw, punched, counted=steps is not None)
            _report(computer, always=bool(trace or breaks) or steps is not None)


def _save_tape(path: Path, frames: bytes) -> None:
    if not frames and path.is_file():
        notice(f"Nothing was punched, so {path} is left as it was.")
    elif backup := write_with_backup(path, frames):
        notice(f"The old {path} is kept as {backup}.")


@contextmanager
def _tracing(computer: Pdp8, path: Path | None) -> Iterator[None]:
    with ExitStack() as stack:
        if path:
            with writing_to(path):
                file = stack.enter_context(click.open_file(path, "w"))
            # On standard output, each line must keep its place among what the program prints.
            computer.tracer = lambda cpu: print(trace_line(cpu), file=file, flush=str(path) == "-")
        yield


def _run(computer: Pdp8, baud: int | None, raw: bool, punched: list[bytes], counted: bool) -> None:
    seconds, punch = character_seconds(baud) if baud else 0, computer.processor.bus.punch
    computer.set_print_time(seconds)
    host: Host[Machine] = Host(computer, speed=1 if baud else None)
    terminal = host.attach(Terminal(raw=raw, pace=LinePace(seconds) if baud else None))

    def tear_off() -> None:
        """Move the punched frames to our list, since the punch copies its tape to add a frame."""
        if punch.tape:
            with uninterrupted():
                punched.append(punch.tape)
                punch.tape = b""

    streams = StandardStreams(host, terminal)
    streams.poll = tear_off
    left = streams.run(pass_ctrl_c=raw)
    # The program waits for a key that will never come, but --steps asked for more instructions.
    while counted and not left and not computer.processor.halted:
        computer.asleep = False
        computer.run(1000)


def _report(computer: Pdp8, always: bool) -> None:
    cpu = computer.processor
    if cpu.halted and cpu.ir == 7 and cpu.mb & 0o7403 == HLT:
        notice(f"Halted at {cpu.ma:04o}, with AC {cpu.ac:04o} and link {cpu.link}.")
    elif cpu.halted:
        at_break = cpu.instructions < computer.last_instruction
        notice(f"Stopped at the breakpoint {cpu.pc:04o}." if at_break else "Stopped.")
    if always:
        notice(
            f"PC {cpu.pc:04o}  link {cpu.link}  AC {cpu.ac:04o}  MA {cpu.ma:04o}  MB "
            f"{cpu.mb:04o}  after {cpu.instructions:,} instructions; next: "
            f"{disassemble(cpu.pc, cpu.core[cpu.pc])[0]}"
        )
