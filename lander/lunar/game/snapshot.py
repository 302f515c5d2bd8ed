"""The 1969 game as plain data, for a view to draw."""

import math
from typing import NamedTuple

from lander.controllers.actions import Action
from lander.controllers.descent import Aftermath, Descent, Pointer
from lander.controllers.logbook import Help
from lander.controllers.menus import Menu, MenuItem
from lander.controllers.messages import Message
from lander.controllers.printer import Printed
from lander.lunar.game.current_flight import CurrentFlight
from lander.lunar.game.forecast import Readings, readings_of
from lander.lunar.game.menus import ChangedSetting
from lander.lunar.game.status import Preview
from lander.lunar.reference.craft import FULL_RATE, GRAVITY, START, Craft, Verdict

AFTERMATHS = {
    Verdict.PERFECT: Aftermath.FLAG,
    Verdict.GOOD: Aftermath.FLAG,
    Verdict.POOR: Aftermath.STANDING,
    Verdict.DAMAGED: Aftermath.BROKEN_LEGS,
    Verdict.CRASH: Aftermath.WRECK,
    Verdict.FATAL: Aftermath.CRATER,
}


class Instruments(NamedTuple):
    """The lander now, and in ten seconds if the rate that is being typed is burnt."""

    now: Readings
    preview: Preview | None = None
    best: str = ""
    """The player's best landing on these terms, in words."""


class LunarSnapshot(NamedTuple):
    """All that a view shows of the 1969 game."""

    paper: Printed
    descent: Descent | None
    """This and the instruments are None if only the paper is to be seen."""
    instruments: Instruments | None
    flies: bool
    """Whether the program is a lander, and is not being edited."""
    forbidden: tuple[Action, ...]
    """The kinds of help that a challenge takes away, which a view does not offer."""
    asks_for_rate: bool
    at_prompt: bool
    """Whether FOCAL is waiting for a command."""
    throttle: str | None
    """The text of the rate's field, in a view that has one."""
    sound: bool
    changed_settings: tuple[ChangedSetting, ...]
    offer: Message
    """An offer to download Storer's own listing, which stays until the first turn is flown."""
    link: str
    """A link from its # onward, if the last action was to share a flight or a challenge."""
    name_in_link: str
    about_link: str
    next_flight: MenuItem
    """What the player most likely wants after a landing."""
    caption: Message
    menu: Menu


def view_of(craft: Craft, is_down: bool, thrust: float = 0) -> Descent:
    """Return a lander as it is seen from outside, with nothing else in the sky."""
    return Descent(
        0 if is_down else craft.altitude,
        START.altitude,
        thrust,
        AFTERMATHS[craft.verdict] if is_down else None,
        on_the_moon=math.isclose(craft.gravity, GRAVITY, rel_tol=0.1),
    )


def descent_of(current: CurrentFlight, instruments: Instruments) -> Descent:
    log, shown, rival = current.log, current.glide.shown, current.rival
    craft, rate = current.status.craft_at(shown)
    thrust, pointers = min(rate / FULL_RATE, 1), []
    # Show the forecasts in the picture only once its lander has caught up with the instruments.
    if craft == instruments.now.craft:
        forecast, preview = instruments.now.forecast, instruments.preview
        if preview and (soon := preview.readings):
            label, thrust = "down" if soon.verdict else "in 10 s", preview.thrust
            pointers.append(Pointer(soon.craft.altitude, label, soon.signal))
        if forecast and forecast.stops_at is not None:
            pointers.append(Pointer(forecast.stops_at, "could stop"))
    rivals_height = rival.altitude_at(shown) if rival else None
    return view_of(craft, bool(log.landing and shown >= log.landing.time), thrust)._replace(
        trail=tuple(point.craft.altitude for point in log.checkpoints if point.craft.time < shown),
        pointers=tuple(pointers),
        rival=Pointer(rivals_height, rival.name) if rival and rivals_height is not None else None,
    )


def instruments_of(current: CurrentFlight, is_replaying: bool, best: str) -> Instruments:
    log, status = current.log, current.status
    forecast = status.forecast if current.level >= Help.INSTRUMENTS else None
    preview = status.preview if current.level >= Help.PREVIEW and not is_replaying else None
    now = readings_of(
        log.craft or START, current.terms.rules.arithmetic, bool(log.landing), forecast
    )
    return Instruments(now, preview, best)
