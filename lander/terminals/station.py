"""A FOCAL machine and its teletype, wired together and run."""

from dataclasses import dataclass

from emulators.focal.arithmetic import Arithmetic
from emulators.focal.errors import Code, FocalError
from emulators.machine import FocalMachine, State, converse
from lander import LanderError
from lander.host.engines import start_focal
from lander.host.hosting import Link
from lander.host.keyboard import Keyboard
from lander.host.listing import Listing
from lander.host.pacing import Pace
from lander.terminals.console import run_console
from lander.terminals.profiles import Profile


@dataclass(frozen=True)
class Station:
    arithmetic: str
    engine: str
    print_seconds: float
    port: str | None
    profile: Profile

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
            Arithmetic(self.arithmetic).numbers.read(number)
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
