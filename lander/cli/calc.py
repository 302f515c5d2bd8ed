"""The `lander calc` command, which presses the calculator's keys and prints its display."""

import json
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from emulators.mathemagician import display
from emulators.mathemagician.board import PATIENCE_FRAMES, Mathemagician
from lander import LanderError
from lander.calculator import firmware
from lander.calculator.keys import SWITCHES, parse_keys
from lander.calculator.readout import read_ending, read_position
from lander.calculator.reference.rules import START
from lander.calculator.starts import MOST_SHOWN, check_start
from lander.cli.options import DASHES_ALLOWED, as_usage_errors, json_option, notice, rom_option
from lander.cli.repeated_options import OneOfEachOption
from lander.storage import files
from lander.storage.saving import write_whole
from lander.terminals import standard_input

# A digit is drawn as three rows of three characters. This gives the number of the segment that each
# character shows, or None for a corner that is always blank.
_DIGIT = [(None, 0, None), (5, 6, 1), (4, 3, 2)]


@click.command(cls=OneOfEachOption, context_settings=DASHES_ALLOWED)
@click.argument("keys", nargs=-1)
@click.option("--height", type=int, help=f"Start the game here.  [default: {START.height}]")
@click.option("--velocity", type=int, help=f"Downward.  [default: {START.velocity}]")
@click.option("--fuel", type=int, help=f"At most {MOST_SHOWN}.  [default: {START.fuel}]")
@rom_option
@click.option(
    "--save-rom",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write the 2,048-byte image to a new file, or the source if its name ends in .asm.",
)
@json_option
def calc(
    keys: tuple[str, ...],
    rom: str | None,
    save_rom: Path | None,
    as_json: bool,
    **start: int | None,
) -> None:
    """Press the Mathemagician's keys, and see its display after each.

    The keys are SEL NXT ? 0-9 _ r + - x / and =. ON, OFF, P1 and P2 move the slide switches.
    With no KEYS, they are read from standard input.

    SEL 6 NXT starts the lunar lander. The display then has the fuel, the speed and the height,
    and each digit that you press is one turn's burn. The first three lamps on the right mean a
    perfect landing, a hard one, and a crash.

    \b
    Examples:
      lander calc 12 x 34 =
      lander calc SEL 6 NXT 36000 999999999
      lander calc --height 100 SEL 6 NXT 5 5 9 9 9 9 9
    """
    given = {name: number for name, number in start.items() if number is not None}
    with as_usage_errors(keys) as text:
        pressed: Iterable[str] = parse_keys(text)
        if given and rom is not None:
            raise LanderError(f"--{next(iter(given))} is for our own firmware, so not with --rom")
        check_start(position := START._replace(**given))
    chosen = firmware.with_start(position) if given else firmware.chosen(rom)
    if chosen.is_apfs:
        notice("This is APF's Mathemagician ROM, with all six games.")
    if save_rom:
        _save(chosen, save_rom)
    elif not keys:
        pressed = _keys_from_input()
    steps = _press(Mathemagician(chosen.rom), pressed)
    if as_json:
        records = [
            {"key": key, "segments": lit, "text": display.as_text(lit)} for key, lit in steps
        ]
        click.echo(json.dumps({"steps": records}))
    else:
        for key, lit in steps:
            click.echo(_draw(key, lit, _in_words(lit) if chosen.has_our_lander else ""))


def _save(chosen: firmware.Firmware, path: Path) -> None:
    """Write the ROM's image, or its source if the name ends in .asm.

    A file that holds anything else is refused, since it may be someone's only dump of a ROM.
    """
    if path.suffix.lower() != ".asm":
        data = chosen.rom
    elif chosen.assembled:
        data = "\n".join(chosen.assembled.source).encode()
    else:
        raise LanderError(f"this ROM has no source to put in {path}; use a .bin name for its image")
    if path.is_file() and path.stat().st_size and files.read_bytes(path) != data:
        raise LanderError(f"{path} exists and holds something else; choose another name")
    write_whole(path, data)


def _keys_from_input() -> Iterator[str]:
    if not sys.stdin:
        return
    if has_a_person := standard_input.is_terminal():
        end_of_input = "Ctrl-Z and Return" if sys.platform == "win32" else "Ctrl-D"
        notice(f"Type keys, such as SEL 6 NXT, and press Return. To leave, press {end_of_input}.")
    for line in click.open_file("-", encoding="utf-8-sig", errors="replace"):
        try:
            yield from parse_keys(line)
        except LanderError as error:
            if not has_a_person:
                raise
            notice(str(error))  # A mistyped key should not end the game.


def _press(board: Mathemagician, keys: Iterable[str]) -> Iterator[tuple[str, display.Segments]]:
    for key in keys:
        if key in ("P1", "P2"):
            board.two_players = key == "P2"
        elif key not in SWITCHES:
            board.press(key)
        elif board.powered != (key == "ON"):
            board.switch_power(key == "ON")
        board.run(4 * PATIENCE_FRAMES)
        yield key, board.segments


def _in_words(lit: display.Segments) -> str:
    """Say what the game's display means, since its three numbers have no labels."""
    at = read_position(lit)
    figures = f"fuel {at.fuel}, speed {at.velocity}, height {at.height}" if at else ""
    return read_ending(lit) or figures


def _draw(key: str, lit: display.Segments, remark: str) -> str:
    """Return three lines of text that show a key, and the display and the lamps after it."""
    rows = ["     ", f"{key:5}", "     "]
    for line in display.LEFT_TO_RIGHT:
        for row, segments in enumerate(_DIGIT):
            if line >= display.SIGN_LINE:
                rows[row] += f" {display.character(lit, line) if row == 1 else ' '} "
            else:
                for segment, mark in zip(segments, "|_|", strict=True):
                    rows[row] += mark if segment is not None and lit[line] >> segment & 1 else " "
            rows[row] += " "
    rows[1] += "  " + " ".join("(*)" if on else "( )" for on in display.lamps(lit))
    rows[2] += f"  {remark}"
    return "\n".join(row.rstrip() for row in rows)
