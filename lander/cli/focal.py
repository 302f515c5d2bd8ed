"""The commands that put a PDP-8 on a teletype: play, focal and pdp8; and ports."""

from pathlib import Path
from typing import Any

import click

from emulators.machine import State
from emulators.pdp8.tape import TapeError
from lander import files, game
from lander.cli.teletype import Teletype, teletype_options
from lander.errors import LanderError
from lander.listing import Listing
from lander.terminals.console import run_console
from lander.terminals.keyboard import Keyboard
from lander.terminals.link import Link

_raw_option = click.option(
    "--raw", is_flag=True, help="Translate nothing: the teletype's exact bytes, in and out."
)


@click.command()
@click.option(
    "--physics",
    type=click.Choice(["1969", "fixed"]),
    default="1969",
    help="With the fault of 1969, or with Martin's fix.",
)
@click.option(
    "--program",
    metavar="original|bundled|FILE",
    help="The listing to run.  [default: Storer's if it is installed, else ours]",
)
@teletype_options
def play(physics: str, program: str | None, **options: Any) -> None:
    """Fly the 1969 game in this terminal, or on a serial one.

    Every ten seconds, answer K=: with a fuel rate: 0, or 8 to 200. Ctrl-D leaves.

    \b
    Examples:
      lander play
      lander play --physics fixed --baud 110
      lander play --port /dev/ttyUSB0 --terminal asr33
    """
    teletype = Teletype.from_options(**options)
    teletype.run(game.with_physics(_choose_listing(program), physics), game=True)


def _choose_listing(program: str | None) -> Listing:
    if program not in (None, "original", "bundled"):
        return Listing.read(Path(program))
    if program == "bundled":
        reason = "`lander fetch` gets Storer's, for --program original"
    else:
        try:
            return game.original().listing
        except LanderError as error:
            if program:
                raise
            reason = str(error)
    click.echo(f"Running our own bundled listing. {reason}.", err=True)
    return game.bundled().listing


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False), required=False)
@click.option("-i", "--interactive", is_flag=True, help="Stay at the * prompt after the file.")
@_raw_option
@teletype_options
def focal(file: Path | None, interactive: bool, raw: bool, **options: Any) -> None:
    """Run a FOCAL-69 program, or type at the * prompt.

    Ctrl-C stops a program, and Ctrl-D leaves.

    \b
    Examples:
      lander focal programs/sine.fc
      echo 'TYPE FSQT(2),!' | lander focal
    """
    teletype = Teletype.from_options(**options)
    teletype.run(Listing.read(file) if file else None, stay=interactive, raw=raw)


def _octal_word(context: click.Context, option: click.Parameter, text: str) -> int:
    if not 1 <= len(text.lstrip("0") or text[:1]) <= 4 or text.strip("01234567"):
        raise click.BadParameter(f"{text!r} is not an octal number from 0 to 7777")
    return int(text, 8)


@click.command()
@click.argument("tape", type=click.Path(path_type=Path, readable=False))
@click.option("--start", default="0200", callback=_octal_word, metavar="OCTAL", help="Address.")
@click.option(
    "--switches", default="0", callback=_octal_word, metavar="OCTAL", help="On the panel."
)
@_raw_option
def pdp8(tape: Path, start: int, switches: int, raw: bool) -> None:
    """Run a BIN paper tape on the emulated PDP-8/I.

    It runs until it halts, or until Ctrl-C or Ctrl-D.

    \b
    Example:
      lander pdp8 maindec-8i-d01c.pt --start 0200 --switches 7777
    """
    from emulators.pdp8.computer import Pdp8

    try:
        machine = Pdp8(files.read_bytes(tape), start, switches)
    except TapeError as error:
        raise LanderError(f"cannot load {tape}: {error}") from None
    run_console(Link(machine, Keyboard(machine, raw=raw), raw=True), raw=raw, pass_ctrl_c=raw)
    if machine.state is State.HALTED:
        cpu = machine.processor
        address, link, ac = (cpu.pc - 1) & 0o7777, cpu.link_ac >> 12, cpu.link_ac & 0o7777
        click.echo(f"Halted at {address:04o}, with AC {ac:04o} and link {link}.", err=True)


@click.command()
def ports() -> None:
    """List the serial ports that are attached.

    \b
    Example:
      lander ports
    """
    from lander.terminals.ports import attached

    found = attached()
    for device, description in found.items():
        click.echo(f"{device}  {description}")
    if not found:
        click.echo("No serial ports are attached.", err=True)
