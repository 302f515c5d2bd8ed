"""The 1969 game as plain data, for a view to draw."""

import math
from decimal import Decimal
from typing import NamedTuple

from lander.controllers.actions import Action
from lander.controllers.menus import Menu
from lander.controllers.messages import Message
from lander.controllers.printer import Printed
from lander.lunar.game.current_flight import CurrentFlight
from lander.lunar.game.forecast import Readings, readings_of
from lander.lunar.game.practice import BestLandings
from lander.lunar.game.rival import Rival
from lander.lunar.game.status import Preview
from lander.lunar.reference.craft import FULL_RATE, GRAVITY, START, Verdict
from lander.units import Units


class Descent(NamedTuple):
    """The lander as it is seen from outside, while it glides from one turn to the next."""

    altitude: float
    thrust: float = 0
    """The engine's thrust, from 0 when it is off to 1 when it is full."""
    verdict: Verdict | None = None
    """The verdict on the landing, once the lander is seen to be down."""
    trail: tuple[float, ...] = ()
    """Its altitude at the start of each turn that it has passed."""
    rival: tuple[str, float] | None = None
    """The name and the altitude of a lander that the player is flying against."""
    on_the_moon: bool = True


class Instruments(NamedTuple):
    """The lander now, and in ten seconds if the rate that is being typed is burnt."""

    now: Readings
    preview: Preview | None = None
    best: BestLandings = BestLandings(None, None)
    hinted_rate: Decimal | None = None


class ChangedSetting(NamedTuple):
    """A setting that is not at its default, and the action that changes it."""

    label: str
    action: Action | None = None


class LunarSnapshot(NamedTuple):
    """All that a view shows of the 1969 game."""

    paper: Printed
    heading_line: int | None
    """The line of the paper that names the columns of the present flight."""
    descent: Descent | None
    """This and the instruments are None if the program is no lander, or is being edited."""
    instruments: Instruments | None
    asks_for_rate: bool
    at_prompt: bool
    """Whether FOCAL is waiting for a command."""
    prints_slowly: bool
    changed_settings: tuple[ChangedSetting, ...]
    offer: Message
    """An offer to download Storer's own listing, which stays until the first turn is flown."""
    link: str
    """The flight's link from its # onward, if the last action was to share it."""
    caption: Message
    menu: Menu
    units: Units = Units.IMPERIAL
    """The units of all text but the paper. A Descent and a Craft are always in miles."""


def descent_of(current: CurrentFlight, rival: Rival | None) -> Descent:
    log, shown = current.log, current.glide.shown
    craft, rate = current.status.craft_at(shown)
    trail = tuple(point.craft.altitude for point in log.checkpoints if point.craft.time < shown)
    down = log.landing and shown >= log.landing.time
    return Descent(
        craft.altitude,
        min(rate / FULL_RATE, 1),
        craft.verdict if down else None,
        trail,
        (rival.name, rival.altitude_at(shown)) if rival else None,
        math.isclose(craft.gravity, GRAVITY, rel_tol=0.1),
    )


def instruments_of(current: CurrentFlight, helping: bool, best: BestLandings) -> Instruments:
    log, status, arithmetic = current.log, current.status, current.setup.engine.arithmetic
    forecast, preview = (status.forecast, status.preview) if helping else (None, None)
    now = readings_of(log.craft or START, arithmetic, bool(log.landing), forecast)
    return Instruments(now, preview, best, status.hinted_rate)


def heading_line(paper: Printed) -> int | None:
    recent = reversed(range(len(paper.lines))[-300:])
    return next((n for n in recent if paper.lines[n].startswith("TIME,SECS")), None)
