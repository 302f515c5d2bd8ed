"""The options that choose a machine, its game, and its terminal."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from lander.cli.options import Seconds, constant_options, notice, options_given, together
from lander.host.pacing import character_seconds
from lander.host.profiles import FLOW_CONTROLS, PARITIES, PROFILES, Profile

# Every command loads this module, so it imports no machine until one is chosen.
if TYPE_CHECKING:
    from lander.focal.runtimes import Runtime
    from lander.terminals.serial_line import SerialLine

IDLE_SECONDS = 90
_FILL = click.IntRange(0, 50)


baud_option = click.option(
    "--baud",
    type=click.IntRange(1, 4_000_000),
    metavar="N",
    help="Print at this speed; an ASR-33's is 110.",
)
line_options: Callable[..., Any] = together(
    baud_option,
    click.option("--terminal", type=click.Choice(list(PROFILES)), help="What is on the port."),
    click.option("--parity", type=click.Choice(PARITIES), help="What to send as bit 8."),
    click.option("--stop-bits", type=click.IntRange(1, 2), metavar="1|2", help="For the port."),
    click.option("--cr-fill", type=_FILL, metavar="N", help="NULs after a carriage return."),
    click.option("--lf-fill", type=_FILL, metavar="N", help="NULs after a line feed."),
    click.option("--flow", type=click.Choice(FLOW_CONTROLS), help="Flow control on the port."),
    click.option("--local-echo/--no-local-echo", default=None, help="It prints its own keys."),
    click.option("--upper-case/--mixed-case", default=None, help="It has capitals only."),
    click.option("--erase/--no-erase", "erases", default=None, help="Backspace can erase on it."),
)
port_options: Callable[..., Any] = together(
    click.option("--port", metavar="PORT", help="Use the terminal on this serial port or URL."),
    line_options,
)
machine_options: Callable[..., Any] = together(
    click.option(
        "--arithmetic",
        type=click.Choice(["pdp8", "ieee"]),
        default="pdp8",
        help="The PDP-8's three-word floats, or IEEE doubles.",
    ),
    click.option(
        "--engine",
        "runtime",
        type=click.Choice(["interpreter", "cpu"]),
        default="interpreter",
        help="Our FOCAL, or DEC's tape on an emulated PDP-8/I.",
    ),
    port_options,
)
game_options: Callable[..., Any] = together(
    click.option(
        "--physics",
        type=click.Choice(["1969", "fixed"]),
        default="1969",
        help="With the bug of 1969, or with Martin's fix.",
    ),
    constant_options,
    click.option(
        "--program",
        metavar="NAME|FILE",
        help="The listing to run: original, bundled, newton, mathemagician or a file.  "
        "[default: Storer's if it is installed, else ours]",
    ),
)
exhibit_options: Callable[..., Any] = together(
    click.option("--exhibit", is_flag=True, help="Run unattended. Ctrl-X, quit, Return leaves."),
    click.option(
        "--idle",
        type=Seconds(0.1, 86_400),
        metavar="SECONDS",
        help=f"With --exhibit, start afresh after so long with no key.  [default: {IDLE_SECONDS}]",
    ),
)


class Wiring(NamedTuple):
    """The runtime and the terminal that the options choose."""

    runtime: "Runtime"
    print_seconds: float
    """The time that a character takes to print, or zero if printing is not paced."""
    port: str | None
    profile: Profile

    def serial_line(self, *, raw: bool = False, may_be_absent: bool = False) -> "SerialLine | None":
        """Return the line that --port names, if any. It is opened now unless it `may_be_absent`."""
        if not self.port:
            return None
        from lander.terminals.adapters import check_name
        from lander.terminals.serial_line import SerialLine

        check_name(self.port, self.profile)
        line = SerialLine(self.port, self.profile, raw=raw)
        if not may_be_absent:
            line.open()
        if self.port.lower().startswith("socket://"):
            notice("socket:// cannot set the line's speed or framing: set those on the server.")
        return line


def take_rules(options: dict[str, Any]) -> dict[str, Any]:
    """Remove the rules from a command's options, and return those that were typed.

    The arithmetic stays among the options too, since it also chooses the runtime.
    """
    from lander.lunar.listing.rules import OPTIONS

    every = {name: options[name] if name == "arithmetic" else options.pop(name) for name in OPTIONS}
    return {name: value for name, value in every.items() if name in options_given()}


def chosen_profile(terminal: str | None, **settings: Any) -> Profile:
    overrides = {name: value for name, value in settings.items() if value is not None}
    return PROFILES[terminal or "plain"]._replace(**overrides)


def chosen_wiring(
    arithmetic: str, runtime: str, port: str | None, baud: int | None, **line: Any
) -> Wiring:
    from emulators.focal.arithmetic import Arithmetic
    from lander.focal.runtimes import Runtime

    if runtime == "cpu" and arithmetic != "pdp8":
        raise click.UsageError("--engine cpu has only the PDP-8's own arithmetic")
    if not port and any(setting is not None for setting in line.values()):
        raise click.UsageError("--terminal and its settings are for a serial line: add --port")
    profile = chosen_profile(baud=baud, **line)
    if port:
        seconds = profile.character_seconds
    elif baud:
        seconds = character_seconds(baud)
    else:
        seconds = 0
    chosen = Runtime(Arithmetic(arithmetic), runtime == "cpu", seconds)
    return Wiring(chosen, seconds, port, profile)


def idle_seconds(exhibit: bool, idle: float | None) -> float | None:
    """Return the seconds after which an exhibit starts afresh, or None if this is no exhibit."""
    if idle is not None and not exhibit:
        raise click.UsageError("--idle is only for --exhibit")
    if not exhibit:
        return None
    return idle or IDLE_SECONDS
