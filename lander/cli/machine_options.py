"""The options that `play` and `focal` share: which machine, and which terminal is its teletype."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import click

from emulators.focal.arithmetic import Arithmetic
from lander.host.pacing import character_seconds
from lander.terminals.profiles import FLOW_CONTROLS, PARITIES, PROFILES
from lander.terminals.station import Station

_FILL = click.IntRange(0, 50)
_OPTIONS = [
    click.option(
        "--arithmetic",
        type=click.Choice([a.value for a in Arithmetic]),
        default="pdp8",
        help="The PDP-8's three-word floats, or IEEE doubles.",
    ),
    click.option(
        "--engine",
        type=click.Choice(["interpreter", "cpu"]),
        default="interpreter",
        help="Our FOCAL, or DEC's tape on an emulated PDP-8/I.",
    ),
    click.option(
        "--baud",
        type=click.IntRange(1, 4_000_000),
        metavar="N",
        help="Print at this speed; an ASR-33's is 110.",
    ),
    click.option("--port", metavar="PORT", help="Use the terminal on this serial port or URL."),
    click.option("--terminal", type=click.Choice(list(PROFILES)), help="What is on the port."),
    click.option("--parity", type=click.Choice(PARITIES), help="What to send as bit 8."),
    click.option("--stop-bits", type=click.IntRange(1, 2), metavar="1|2", help="For the port."),
    click.option("--cr-fill", type=_FILL, metavar="N", help="NULs after a carriage return."),
    click.option("--lf-fill", type=_FILL, metavar="N", help="NULs after a line feed."),
    click.option("--flow", type=click.Choice(FLOW_CONTROLS), help="Flow control on the port."),
    click.option("--local-echo/--no-local-echo", default=None, help="It prints its own keys."),
    click.option("--upper-case/--mixed-case", default=None, help="It has capitals only."),
    click.option("--erase/--no-erase", "erases", default=None, help="Backspace can erase on it."),
]


def station_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def choose_station(
    arithmetic: str, engine: str, port: str | None, terminal: str | None, **settings: Any
) -> Station:
    if engine == "cpu" and arithmetic != "pdp8":
        raise click.UsageError("--engine cpu has only the PDP-8's own arithmetic")
    overrides = {name: value for name, value in settings.items() if value is not None}
    if not port and (terminal or overrides.keys() - {"baud"}):
        raise click.UsageError("--terminal and its settings are for a serial line: add --port")
    profile = replace(PROFILES[terminal or "plain"], **overrides)
    console_seconds = character_seconds(profile.baud) if overrides else 0
    seconds = profile.character_seconds if port else console_seconds
    return Station(arithmetic, engine, seconds, port, profile)
