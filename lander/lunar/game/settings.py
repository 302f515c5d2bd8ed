"""The player's own settings, the menu that changes them, and the row that names each change."""

from functools import cache
from typing import NamedTuple

from emulators.focal.arithmetic import Arithmetic
from lander.controllers.actions import Action, Save, Stop
from lander.controllers.menus import MenuGroup, MenuItem
from lander.focal.engines import CpuEngine, Engine, InterpreterEngine
from lander.lunar.game import actions
from lander.lunar.game.entry import Practice
from lander.lunar.game.running import LunarGame
from lander.lunar.listing import listings
from lander.lunar.listing.tuning import EXPERIMENTS, Physics, Tuning, tuning_of
from lander.lunar.listing.variations import PRESETS, UNVARIED, describe
from lander.units import Units, either


class Settings(NamedTuple):
    """What the player has chosen. A demonstration, a replay or a link never changes any of it."""

    tuning: Tuning = Tuning()
    arithmetic: Arithmetic = Arithmetic.PDP8
    on_tape: bool = False
    shows_help: bool = True
    prints_slowly: bool = False
    sound: bool = False
    units: Units = Units.IMPERIAL
    pilot: str = ""
    """The name that goes into the player's links."""

    def engine_for(self, arithmetic: Arithmetic) -> Engine:
        on_tape = self.on_tape and arithmetic is Arithmetic.PDP8
        return CpuEngine() if on_tape else InterpreterEngine(arithmetic)


class ChangedSetting(NamedTuple):
    """Something that makes the game other than the usual one, and the action that undoes it."""

    label: str
    action: Action | None = None


SHARING = MenuItem("Share this flight as a link...", actions.ShareFlight())
UNITS_ITEM = MenuItem(
    either("Use metres and kilograms (SI)", "Go back to the units of 1969"), actions.ToggleUnits()
)
LEARNING = MenuGroup(
    "Learn to land",
    (
        *(MenuItem(f"Practise {start.title}", actions.Practise(start)) for start in Practice),
        MenuItem("Hide all help, as in 1969, or show it", actions.ToggleHelp()),
        UNITS_ITEM,
    ),
)
EXPERIMENTING = MenuGroup(
    "Change the machine",
    (
        MenuItem("Fix the bug, or put it back", actions.TogglePhysics()),
        MenuItem(
            "Try other physics...",
            choices=tuple(MenuItem(name, actions.Retune(t)) for name, t in EXPERIMENTS.items()),
        ),
        MenuItem(
            "Fly another lander, or on another world...",
            choices=tuple(MenuItem(each.name, actions.Vary(each.variation)) for each in PRESETS),
        ),
        MenuItem("Calculate as a modern computer does, or as a PDP-8", actions.ToggleArithmetic()),
        MenuItem("Move the game to the emulated PDP-8/I, or back", actions.ToggleEngine()),
        MenuItem("Print at a Teletype's speed, or fast again", actions.TogglePrintSpeed()),
    ),
)


@cache
def programs_group(can_fetch: bool) -> MenuGroup:
    examples = (MenuItem(title, actions.OpenExample(title)) for title in listings.examples())
    items = [
        MenuItem("Stop the program, to list or change it", Stop()),
        MenuItem("Open an example program...", choices=tuple(examples)),
        MenuItem("Open a FOCAL program...", actions.OpenProgram()),
        MenuItem("Save the FOCAL program...", Save("mine.fc")),
        MenuItem("Save the paper as a file", actions.SavePaper()),
    ]
    if can_fetch:
        items.append(MenuItem("Download Storer's listing and DEC's tape", actions.FetchOriginals()))
    return MenuGroup("Programs and files", tuple(items))


def changes_to_the_machine(game: LunarGame) -> list[ChangedSetting]:
    """List whatever makes the program on show, or its engine, other than that of 1969."""
    own = game.logged.entry.began.program
    changes = [ChangedSetting(own.name)] if own else []
    tuning = tuning_of(game.log.program) or Tuning()
    if tuning.physics is Physics.FIXED:
        changes.append(ChangedSetting("bug fixed", actions.TogglePhysics()))
    if tuning.has_margin_or_tolerance:
        changes.append(ChangedSetting("tuned physics", actions.Retune(Tuning())))
    if tuning.variation != UNVARIED:
        changes.append(ChangedSetting(describe(tuning.variation), actions.Vary(UNVARIED)))
    if game.computer:
        changes.append(ChangedSetting("on DEC's tape", actions.ToggleEngine()))
    elif game.setup.engine.arithmetic is Arithmetic.IEEE:
        changes.append(ChangedSetting("modern arithmetic", actions.ToggleArithmetic()))
    return changes
