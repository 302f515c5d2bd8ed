"""Opening the full screen, for `lander` with no command and for `lander pdp8 --panel`."""

from __future__ import annotations

import gc
import sys
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from lander import LanderError
from lander.app.controller import AppController
from lander.app.pages import GoTo, Place
from lander.cli.leaving import uninterrupted
from lander.cli.machine_options import chosen_wiring, idle_seconds, take_tuning
from lander.cli.options import notice
from lander.drawing.chart_files import ChartFiles
from lander.jobs import TimedSteps
from lander.lunar.game.actions import FlyRatesOf
from lander.lunar.game.controller import LunarController
from lander.lunar.game.running import Setup
from lander.lunar.listing import listings
from lander.storage.disk import Disk
from lander.storage.originals import FOCAL_TAPE, STORER
from lander.terminals import standard_input
from lander.tui.app import LanderApp
from lander.tui.stray_bytes import read_stray_bytes_as_latin_1
from lander.units import Units

if TYPE_CHECKING:
    from emulators.pdp8.computer import Pdp8
    from lander.pdp8.tapes import CoreImage

DOWNLOAD_POLL_SECONDS = 0.1


def open_full_screen(
    flight: str | None,
    units_name: str,
    program: str | None,
    rom: str | None,
    exhibit: bool,
    idle: float | None,
    **options: Any,
) -> None:
    tuning = take_tuning(options)
    wiring, idle = chosen_wiring(**options), idle_seconds(exhibit, idle)
    setup, opening = Setup(listings.chosen(program)[0], tuning, wiring.engine), None
    if flight:
        from lander.cli.flight_to_open import read_flight, setup_for

        given = read_flight(flight)
        setup, opening = setup_for(given, setup), FlyRatesOf(given.link.as_text())
    _check_for_a_terminal("`lander play` also works through pipes")
    own_firmware = None
    if rom:
        from lander.calculator import firmware

        own_firmware = firmware.chosen(rom)
    store, fetch = (None, None) if exhibit else (Disk(), fetch_originals)
    if line := wiring.serial_line(may_be_absent=exhibit):
        line.pauses_machine_when_lost = False
    try:
        lunar = LunarController(
            setup,
            baud=options["baud"],
            line=line,
            store=store,
            fetch=fetch,
            offers_prompt=not exhibit,
            units=Units(units_name),
        )
        controller = AppController(
            lunar, firmware=own_firmware, store=store, write_chart=ChartFiles(), idle_seconds=idle
        )
        if opening:
            controller.do(opening)
        sys.exit(_run(controller))
    finally:
        if line:
            line.close()


def open_front_panel(computer: Pdp8 | None, image: CoreImage) -> None:
    _check_for_a_terminal("leave out --panel to use pipes")
    controller = usual_controller()
    if computer:
        controller.panel.adopt(computer, image)
    controller.do(GoTo(Place.PDP8))
    _run(controller)


def usual_controller() -> AppController:
    """Return the controller that `lander` has when it is given no options."""
    store = Disk()
    lunar = LunarController(Setup(listings.chosen(None)[0]), store=store, fetch=fetch_originals)
    return AppController(lunar, store=store, write_chart=ChartFiles())


def fetch_originals() -> TimedSteps:
    from lander.storage.downloads import download
    from lander.terminals.background import in_background

    for original in (STORER, FOCAL_TAPE):
        if not original.installed:
            downloading = in_background(partial(download, original))
            while not downloading.done():
                yield DOWNLOAD_POLL_SECONDS
            downloading.result()


def _check_for_a_terminal(otherwise: str) -> None:
    if not (standard_input.is_terminal() and sys.stdout.isatty()):
        raise LanderError(f"the full screen needs a terminal; {otherwise}")


def _run(controller: AppController) -> int:
    app = LanderApp(controller)
    read_stray_bytes_as_latin_1()
    # What has been imported stays for good. Drawing does make garbage, so look for it more often.
    gc.freeze()
    gc.set_threshold(20_000)
    try:
        app.run()
    finally:
        with uninterrupted(), suppress(OSError):  # The terminal may have gone.
            for words in controller.leave():
                notice(words)
    return app.return_code or 0
