"""The `lander pdp8` command, which runs a paper tape on a bare PDP-8."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import click

from emulators.pdp8.computer import Pdp8, fields_for
from emulators.pdp8.disassembler import trace_line
from emulators.pdp8.processor import field_of
from lander import LanderError
from lander.cli.leaving import on_leaving
from lander.cli.machine_options import chosen_wiring, port_options
from lander.cli.options import FILE, Seconds, check_outputs, notice, options_given, raw_option
from lander.cli.pdp8_operator import Operator
from lander.cli.pdp8_run import Run
from lander.cli.repeated_options import OneOfEachOption
from lander.pdp8.notices import kilowords
from lander.pdp8.pal_source import for_a_reader
from lander.pdp8.tapes import CoreImage, parse_tape, read_tape
from lander.storage import files
from lander.storage.originals import FOCAL_AS_SOLD
from lander.storage.saving import write_with_backup, writing_to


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


FOCAL = Path("focal")
OCTAL_WORD, OCTAL_ADDRESS = _Octal(4), _Octal(5)


def _parse_memory(context: click.Context, option: click.Parameter, size: str | None) -> int | None:
    """Return the number of 4K fields in a size such as 8 or 8K."""
    if size is None:
        return None
    fields_by_size = {str(kilowords(count)): count for count in range(1, 9)}
    fields = fields_by_size.get(size.upper().removesuffix("K"))
    if not fields:
        raise click.BadParameter("must be 4, 8, 12, 16, 20, 24, 28 or 32")
    return fields


@click.command(cls=OneOfEachOption)
@click.argument("tape", type=FILE, required=False)
@click.option("--start", type=OCTAL_ADDRESS, help="Address; 10200 is in field 1.  [default: 0200]")
@click.option("--switches", type=OCTAL_WORD, multiple=True, help="On the panel.  [default: 0]")
@click.option(
    "--memory",
    "fields",
    callback=_parse_memory,
    metavar="K",
    help="From 4 to 32.  [default: what the tape needs]",
)
@click.option("--sections", type=click.IntRange(1), metavar="N", help="Load only the first N.")
@click.option("--panel", is_flag=True, help="Open the front panel, in the terminal app.")
@click.option("--trace", type=FILE, help="Write a line to this file before each instruction.")
@click.option("--steps", type=click.IntRange(0), metavar="N", help="Stop after N instructions.")
@click.option(
    "--break", "breaks", type=OCTAL_ADDRESS, multiple=True, help="Stop before this address."
)
@click.option(
    "--cont", type=click.IntRange(0), metavar="N", help="Press Cont at the first N halts."
)
@click.option("--reader", type=FILE, multiple=True, help="A tape for the high-speed reader.")
@click.option("--slow-reader", type=FILE, multiple=True, help="A tape for the Teletype's reader.")
@click.option("--punch", type=FILE, help="Where the high-speed punch's tape goes.")
@click.option(
    "--key-gap",
    type=Seconds(0.1, 3600),
    metavar="SECONDS",
    help="Type piped or pasted keys this far apart, for a program that never waits.",
)
@raw_option
@click.option("--eight-bit", is_flag=True, help="As --raw, and keep the eighth bit.")
@port_options
def pdp8(
    tape: Path | None,
    start: int | None,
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
    key_gap: float | None,
    raw: bool,
    eight_bit: bool,
    **line: Any,
) -> None:
    """Run a BIN or RIM paper tape on the emulated PDP-8/I.

    The word focal, as TAPE, is FOCAL as DEC sold it. It runs until it halts,
    or until Ctrl-C or Ctrl-D. At a terminal, a halt offers to go on.
    A second --switches, --reader or --slow-reader is set at the first halt, where Cont is then
    pressed, and so on. Ctrl-J types Line Feed.

    \b
    Examples:
      lander pdp8 --panel
      lander pdp8 focal --port /dev/ttyUSB0 --terminal asr33
      lander pdp8 maindec-8i-d01c.pt --start 0200 --switches 7777
      lander pdp8 dec-08-lbasa-a-pb.bin --start 1000
      lander pdp8 TAPE --steps 20 --trace -
    """
    if not tape and not panel:
        raise click.UsageError("name a TAPE, or open the front panel with --panel")
    wiring = chosen_wiring("pdp8", "interpreter", **line)
    if wiring.port and eight_bit:
        raise click.UsageError("a port has its parity in the eighth bit, so leave out --eight-bit")
    if panel:
        _refuse_on_the_panel(
            {
                "--cont": bool(cont),
                "--key-gap": bool(key_gap),
                "--baud": bool(wiring.print_seconds and not wiring.port),
                "--raw": raw,
                "--eight-bit": eight_bit,
                "a second --switches": len(switches) > 1,
                "a second --reader": len(reader) > 1,
                "a second --slow-reader": len(slow_reader) > 1,
            }
        )
    check_outputs([trace, punch], [tape, *reader, *slow_reader])
    image = _image_of(tape, sections)
    _check_memory(fields, {str(tape): max(image.words, default=0), "--start": start or 0})
    computer = image.computer(start, fields or 1)
    _check_breakpoints(computer, breaks)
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
            from lander.cli.terminal_app import open_front_panel

            # With no machine asked for, the panel opens on the one that it had last time.
            asks_for_machine = options_given() - {"panel", *line}
            open_front_panel(computer if asks_for_machine else None, image, wiring)
        else:
            notice(image.remark and f"{image.remark} --sections N reads only the first N.")
            notice(image.warning)
            Run(computer, operator, wiring, raw or eight_bit, punched, key_gap).to_the_end()
            if operator.halts_prepared_for:
                notice(
                    "The run ended before it had used every --switches, --reader and --slow-reader."
                )
            if punched and not punch:
                notice("The high-speed punch made a tape. To keep it, add --punch FILE.")


def _image_of(tape: Path | None, sections: int | None) -> CoreImage:
    if tape == FOCAL and not tape.is_file():
        return parse_tape(FOCAL_AS_SOLD.read(), "FOCAL", sections)._replace(remark="")
    return read_tape(tape, sections) if tape else CoreImage("Empty core", {})


def _refuse_on_the_panel(is_given: dict[str, bool]) -> None:
    for option, given in is_given.items():
        if given:
            raise click.UsageError(f"for {option}, leave out --panel")


def _check_memory(fields: int | None, highest_addresses: dict[str, int]) -> None:
    for what, address in highest_addresses.items():
        if fields and (needed := fields_for([address])) > fields:
            raise LanderError(
                f"{what} needs {kilowords(needed)}K, and --memory gives only {kilowords(fields)}K"
            )


def _check_breakpoints(computer: Pdp8, breaks: tuple[int, ...]) -> None:
    """Refuse a breakpoint beyond the memory. Adding memory could change what the program does."""
    for address in breaks:
        if not computer.processor.has_field(field_of(address)):
            needed = kilowords(fields_for([address]))
            fitted = kilowords(len(computer.processor.fields))
            raise LanderError(
                f"--break {address:o} needs --memory {needed}, and this machine has {fitted}K"
            )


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
