"""The options that `play` and `focal` share: which machine, and which terminal is its teletype."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import click

from emulators.focal.arithmetic import ARITHMETICS
from emulators.focal.errors import Code, FocalError
from emulators.machine import FocalMachine, State, converse
from lander.engines import start_focal
from lander.errors import LanderError
from lander.listing import Listing
from lander.terminals.console import run_console
from lander.terminals.keyboard import Keyboard
from lander.terminals.link import Link
from lander.terminals.pacing import Pace, character_seconds
from lander.terminals.profiles import FLOW_CONTROLS, PARITIES, PROFILES, Profile

_FILL = click.IntRange(0, 50)
_OPTIONS = [
    click.option(
        "--arithmetic",
        type=click.Choice(list(ARITHMETICS)),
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


def teletype_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


@dataclass(frozen=True)
class Teletype:
    arithmetic: str
    engine: str
    print_seconds: float
    port: str | None
    profile: Profile

    @classmethod
    def from_options(
        cls, arithmetic: str, engine: str, port: str | None, terminal: str | None, **settings: Any
    ) -> "Teletype":
        if engine == "cpu" and arithmetic != "pdp8":
            raise click.UsageError("--engine cpu has only the PDP-8's own arithmetic")
        overrides = {name: value for name, value in settings.items() if value is not None}
        if not port and (terminal or overrides.keys() - {"baud"}):
            raise click.UsageError("--terminal and its settings are for a serial line: add --port")
        profile = replace(PROFILES[terminal or "plain"], **overrides)
        console_seconds = character_seconds(profile.baud) if overrides else 0
        seconds = profile.character_seconds if port else console_seconds
        return cls(arithmetic, engine, seconds, port, profile)

    def run(
        self, listing: Listing | None, *, game: bool = False, stay: bool = False, raw: bool = False
    ) -> None:
        """Load the listing and run it; then `stay` at the prompt, as a serial line always does."""
        stay = stay or not listing or bool(self.port)
        machine = start_focal(
            self.engine,
            self.arithmetic,
            listing,
            equals_sign=not game,
            interactive=stay,
            print_seconds=self.print_seconds,
        )
        link = Link(
            machine,
            self._keyboard(machine, game, raw),
            pace=Pace(self.print_seconds) if self.print_seconds else None,
            raw=raw,
            end_at_prompt=not stay,
            encode=self.profile.encode,
        )
        loading = listing.load_and_go(machine) if listing else converse(machine)
        if raw or not listing:
            link.print(loading)
        if self.port:
            self._run_on_port(self.port, link)
        elif not run_console(link, raw=raw):
            _check_ending(link, listing if not stay else None)

    def _keyboard(self, machine: FocalMachine, game: bool, raw: bool) -> Keyboard:
        if not self.port:
            return Keyboard(machine, raw=raw)
        keyboard = Keyboard(
            machine, raw=raw, erases=self.profile.erases, local_echo=self.profile.local_echo
        )
        if game:  # or a burst of noise, or a held key, would overflow the ASK and end an exhibit
            keyboard.readable = self._readable
        return keyboard

    def _readable(self, number: str) -> bool:
        try:
            ARITHMETICS[self.arithmetic].read(number)
        except FocalError:
            return False
        return True

    def _run_on_port(self, port: str, link: Link) -> None:
        from lander.terminals.monitor import Monitor
        from lander.terminals.serial_line import SerialLine

        monitor = Monitor(f"{port} at {self.profile.baud} baud")
        line = SerialLine(port, self.profile, link, monitor)
        with monitor.showing():
            line.run()


def _check_ending(link: Link, listing: Listing | None) -> None:
    state = link.machine.state
    if state is State.HALTED:
        raise LanderError("the PDP-8 halted")
    if state is not State.COMMAND:
        wanted = "ASK was waiting for an answer" if state is State.NUMBER else "MODIFY was at work"
        raise LanderError(f"the input ended while {wanted}")
    if listing and link.error:
        if link.error.startswith(f"?{Code.STOPPED.number}"):
            raise SystemExit(1)
        raise LanderError(f"{listing.name} stopped with {link.error}")
