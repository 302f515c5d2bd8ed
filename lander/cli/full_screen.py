"""lander, with no command"""

import sys
from decimal import Decimal
from typing import Any

from emulators.pdp8.computer import Pdp8
from lander import LanderError
from lander.app.controller import Machines, Page
from lander.calculator import firmware
from lander.calculator.controller import Desk
from lander.cli.machine_options import chosen_wiring, idle_seconds
from lander.cli.options import notice
from lander.lunar.controller import Deck
from lander.lunar.program import listings
from lander.lunar.program.game import Setup
from lander.lunar.program.tuning import Physics, Tuning
from lander.terminals import standard_input
from lander.tui.app import LanderApp


def open_full_screen(
    physics: str,
    margin: Decimal | None,
    tolerance: Decimal | None,
    program: str | None,
    rom: str | None,
    exhibit: bool,
    idle: float | None,
    **options: Any,
) -> None:
    wiring, idle = chosen_wiring(**options), idle_seconds(exhibit, idle)
    _check_for_a_terminal("`lander play` also works through pipes")
    setup = Setup(
        listings.chosen(program)[0], Tuning(Physics(physics), margin, tolerance), wiring.engine
    )
    desk = Desk(firmware.chosen(rom))
    line = wiring.serial_line(may_be_absent=exhibit)
    deck = Deck(setup, baud=options["baud"], line=line, exhibit=exhibit)
    _run(LanderApp(Machines(deck, desk, idle)))


def open_front_panel(computer: Pdp8 | None, title: str, remark: str) -> None:
    _check_for_a_terminal("leave out --panel to use pipes")
    machines = Machines.as_usual()
    if computer:
        machines.bench.adopt(computer, title, remark)
    _run(LanderApp(machines, Page.PANEL), exits=False)


def _check_for_a_terminal(otherwise: str) -> None:
    if not (standard_input.is_terminal() and sys.stdout.isatty()):
        raise LanderError(f"the full screen needs a terminal; {otherwise}")


def _run(app: LanderApp, exits: bool = True) -> None:
    try:
        app.run()
    finally:
        for words in app.machines.deck.leave():
            notice(words)
    if exits:
        sys.exit(app.return_code or 0)
