"""lander pdp8"""

import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import click

from emulators.machine import Machine, State
from emulators.pdp8.computer import Pdp8, fields_for
from emulators.pdp8.devices import NEVER
from emulators.pdp8.disassembler import trace_line
from lander import LanderError
from lander.cli.leaving import on_leaving, uninterrupted
from lander.cli.machine_options import baud_option
from lander.cli.options import FILE, check_outputs, notice, raw_option
from lander.cli.pdp8_operator import Operator
from lander.host.hosting import Host
from lander.host.pacing import LinePace, character_seconds
from lander.host.terminal import Terminal
from lander.pdp8 import notices
from lander.pdp8.pal_source import for_a_reader
from lander.pdp8.tapes import CoreImage, read_tape
from lander.storage import files
from lander.storage.saving import write_with_backup, writing_to
from lander.terminals.console import StandardStreams


class _Octal(click.ParamType):  # type: ignore[type-arg]
    name = "octal"

    def __init__(self, digits: int) -> None:
        self._digits = digits

    def convert(
        self, text: str, option: click.Parameter | None, context: click.Context | None
    ) -> int:
        if not re.fullmatch(f"0*[0-7]{{1,{self._digits}}}", text):
            self.fail(f"{text!r} is not an octal number from 0 to {'7' * self._digits}")
        return int(text, 8)


WORD, ADDRESS = _Octal(4), _Octal(5)


def _fields(context: click.Context, option: click.Parameter, size: str | None) -> int | None:
    if size is None:
        return None
    fields = {f"{4 * count}": count for count in range(1, 9)}.get(size.upper().removesuffix("K"))
    if not fields:
        raise click.BadParameter("must be 4, 8, 12, 16, 20, 24, 28 or 32")
    return fields


@click.command()
@click.argument("tape", type=FILE, required=False)
@click.option("--start", default="0200", type=ADDRESS, help="Address; 10200 is in field 1.")
@click.option("--switches", type=WORD, multiple=True, help="On the panel.  [default: 0]")
@click.option(
    "--memory",
    "fields",
    callback=_fields,
    metavar="K",
    help="From 4 to 32.  [default: what the tape needs]",
)
@click.option("--sections", type=click.IntRange(1), metavar="N", help="Load only the first N.")
@click.option("--panel", is_flag=True, help="Open the front panel, on the full screen.")
@click.option("--trace", type=FILE, help="Write a line to this file before each instruction.")
@click.option("--steps", type=click.IntRange(0), metavar="N", help="Stop after N instructions.")
@click.option("--break", "breaks", type=ADDRESS, multiple=True, help="Stop before this address.")
@click.option(
    "--cont", type=click.IntRange(0), metavar="N", help="Press Cont at the first N halts."
)
@click.option("--reader", type=FILE, multiple=True, help="A tape for the high-speed reader.")
@click.option("--slow-reader", type=FILE, multiple=True, help="A tape for the Teletype's reader.")
@click.option("--punch", type=FILE, help="Where the high-speed punch's tape goes.")
@baud_option
@raw_option
@click.option("--eight-bit", is_flag=True, help="As --raw, with all that the Teletype punches.")
def pdp8(
    tape: Path | None,
    start: int,
    switches: tuple[int, ...],
    fields: int | None,
    sections: int | None,
    panel: bool,
    trace: Path | None,
    steps: int | None,
    breaks: tuple[int, ...],
    cont: int | None,
    reader: tuple[Path, ...],
    slow_reader: tuple[Path, ...],
    punch: Path | None,
    baud: int | None,
    raw: bool,
    eight_bit: bool,
) -> None:
    """Run a BIN or RIM paper tape on the emulated PDP-8/I.

    It runs until it halts, or until Ctrl-C or Ctrl-D. At a terminal, a halt offers to go on.
    A second --switches, --reader or --slow-reader is for after the first halt, and so on.

    \b
    Examples:
      lander pdp8 --panel
      lander pdp8 maindec-8i-d01c.pt --start 0200 --switches 7777
      lander pdp8 dec-08-lbasa-a-pb.bin --start 1000
      lander pdp8 TAPE --steps 20 --trace -
    """
    if not tape and not panel:
        raise click.UsageError("name a TAPE, or open the front panel with --panel")
    if panel and (cont or eight_bit or max(map(len, (switches, reader, slow_reader))) > 1):
        raise click.UsageError("for --eight-bit, or to go on from a halt, leave out --panel")
    check_outputs([trace, punch], [tape, *reader, *slow_reader])
    image = read_tape(tape, sections) if tape else CoreImage("Empty core", {})
    needs = {str(tape): max(image.words, default=0), "--start": start}
    _check_memory(fields, needs | {"--break": max(breaks, default=0)})
    computer = Pdp8(image.words, start, fields=fields or fields_for(breaks))
    computer.processor.halted, computer.breakpoints = not tape, frozenset(breaks)
    computer.eight_bit = eight_bit
    if steps is not None:
        computer.last_instruction = steps
    operator = Operator(computer, cont or 0, switches, _tapes(reader), _tapes(slow_reader))
    punched: list[bytes] = []

    def save_punched_tape() -> None:
        if punch:
            _save_tape(punch, b"".join([*punched, computer.processor.bus.punch.tape]))

    with on_leaving(save_punched_tape), _tracing(computer, trace):
        if panel:
            from lander.cli.full_screen import open_front_panel

            own = tape or reader or slow_reader or punch or trace or breaks or fields
            open_front_panel(computer if own else None, image)
        else:
            notice(image.remark)
            _Run(computer, operator, baud, raw or eight_bit, punched).to_the_end()
            if punched and not punch:
                notice("The high-speed punch made a tape. To keep it, add --punch FILE.")


def _check_memory(fields: int | None, highest_addresses: dict[str, int]) -> None:
    for what, address in highest_addresses.items():
        if fields and (needed := fields_for([address])) > fields:
            raise LanderError(f"{what} needs {4 * needed}K, and --memory gives only {4 * fields}K")


def _tapes(paths: tuple[Path, ...]) -> list[bytes]:
    return [for_a_reader(files.read_bytes(path, files.MAX_PROGRAM_BYTES)) for path in paths]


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


class _Run:
    """Runs the machine on standard input and output, and tells standard error how it goes."""

    def __init__(
        self, computer: Pdp8, operator: Operator, baud: int | None, raw: bool, punched: list[bytes]
    ) -> None:
        self._computer, self._operator = computer, operator
        self._baud, self._punched = baud, punched
        self._counted = computer.last_instruction != NEVER
        self._shows_registers = bool(computer.tracer or computer.breakpoints or self._counted)
        self._told_of_lack = self._told_of_stop = False
        seconds = character_seconds(baud) if baud else 0
        computer.set_print_time(seconds)
        self._host: Host[Machine] = Host(computer, speed=1 if baud else None)
        self._terminal = Terminal(raw=raw, pace=LinePace(seconds) if baud else None)
        self._terminal.keyboard.has_line_feed = True
        self._streams = StandardStreams(self._host, self._host.attach(self._terminal))
        self._streams.poll, self._streams.goes_on = self._poll, self._goes_on

    def to_the_end(self) -> None:
        computer = self._computer
        left = self._streams.run(pass_ctrl_c=self._terminal.raw)
        # The program waits for a key that will never come, but --steps asked for more instructions.
        while self._counted and not left and not computer.processor.halted:
            computer.asleep = False
            computer.run(1000)
        if not self._told_of_stop:
            self._report()

    def _poll(self) -> None:
        punch = self._computer.processor.bus.punch
        if punch.tape:  # It is torn off, since the punch copies its whole tape to add a frame.
            with uninterrupted():
                self._punched.append(punch.tape)
                punch.tape = b""
        # A program that only counts while it waits would keep one of our cores busy for nothing.
        self._host.speed = 1 if self._baud or self._computer.state is State.COUNTING else None
        self._tell_of_lack()

    def _goes_on(self, read_keys: Callable[[], str] | None) -> bool:
        if not self._operator.can_go_on(has_a_person=bool(read_keys)):
            return False
        self._report()
        goes_on = self._operator.goes_on(read_keys)
        self._told_of_stop = not goes_on
        return goes_on

    def _tell_of_lack(self) -> None:
        if not self._told_of_lack and (words := notices.about_lack(self._computer.processor)):
            self._streams.make_room()
            notice(words)
            self._told_of_lack = True

    def _report(self) -> None:
        self._tell_of_lack()
        self._streams.make_room()
        if self._computer.processor.halted:
            notice(notices.about_stop(self._computer))
        if self._shows_registers:
            notice(notices.about_registers(self._computer.processor))
