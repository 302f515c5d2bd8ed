"""lander pdp8"""

from pathlib import Path

import click

from emulators.machine import State
from emulators.pdp8.computer import Pdp8
from emulators.pdp8.tape import TapeError, load, read_sections
from lander import LanderError
from lander.cli.options import FILE, raw_option
from lander.host.hosting import Link
from lander.host.keyboard import Keyboard
from lander.storage import files
from lander.terminals.console import run_console


def _octal_word(context: click.Context, option: click.Parameter, text: str) -> int:
    if not 1 <= len(text.lstrip("0") or text[:1]) <= 4 or text.strip("01234567"):
        raise click.BadParameter(f"{text!r} is not an octal number from 0 to 7777")
    return int(text, 8)


@click.command()
@click.argument("tape", type=FILE)
@click.option("--start", default="0200", callback=_octal_word, metavar="OCTAL", help="Address.")
@click.option(
    "--switches", default="0", callback=_octal_word, metavar="OCTAL", help="On the panel."
)
@raw_option
def pdp8(tape: Path, start: int, switches: int, raw: bool) -> None:
    """Run a BIN paper tape on the emulated PDP-8/I.

    It runs until it halts, or until Ctrl-C or Ctrl-D.

    \b
    Example:
      lander pdp8 maindec-8i-d01c.pt --start 0200 --switches 7777
    """
    try:
        machine = Pdp8(load(read_sections(files.read_bytes(tape))), start, switches)
    except TapeError as error:
        raise LanderError(f"cannot load {tape}: {error}") from None
    run_console(Link(machine, Keyboard(machine, raw=raw), raw=True), raw=raw, pass_ctrl_c=raw)
    if machine.state is State.HALTED:
        cpu = machine.processor
        address, link, ac = (cpu.pc - 1) & 0o7777, cpu.link, cpu.ac
        click.echo(f"Halted at {address:04o}, with AC {ac:04o} and link {link}.", err=True)
