"""The player's own settings, the menu that changes them, and the row that names each change."""

from functools import cache
from typing import NamedTuple

from emulators.focal.arithmetic import Arithmetic
from lander.controllers.actions import Action, FetchOriginals, Save, Stop
from lander.controllers.logbook import Help
from lander.controllers.menus import MenuGroup, MenuItem
from lander.focal.runtimes import CpuRuntime, InterpreterRuntime, Runtime
from lander.lunar.game import actions
from lander.lunar.game.entry import Practice
from lander.lunar.game.ladder import HELP_IN_WORDS, LEVELS
from lander.lunar.game.running import LunarGame
from lander.lunar.listing import listings
from lander.lunar.listing.tuning import EXPERIMENTS, Physics, Tuning, tuning_of
from lander.lunar.listing.variations import PRESETS, UNVARIED, describe
from lander.units import Units


class Settings(NamedTuple):
    """What the player has chosen. A demonstration, a replay or a link never changes any of it."""

    tuning: Tuning = Tuning()
    arithmetic: Arithmetic = Arithmetic.PDP8
    on_tape: bool = False
    help: Help = Help.PREVIEW
    prints_slowly: bool = False
    sound: bool = False
    units: Units = Units.IMPERIAL
    pilot: str = ""
    """The name that goes into the player's links."""

    def runtime_for(self, arithmetic: Arithmetic) -> Runtime:
        on_tape = self.on_tape and arithmetic is Arithmetic.PDP8
        return CpuRuntime() if on_tape else InterpreterRuntime(arithmetic)


class ChangedSetting(NamedTuple):
    """Something that makes the game other than the usual one, and the action that undoes it."""

    label: str
    action: Action | None = None


SHARING = MenuItem("Share this flight as a link...", actions.ShareFlight())
CHALLENGING = MenuItem(
    "Set a challenge, as a link...",
    choices=tuple(
        MenuItem(f"To be flown {words}", actions.ShareChallenge(help))
        for help, words in HELP_IN_WORDS.items()
    ),
)
PRACTISING = tuple(MenuItem(f"Practise {each.title}", actions.Practise(each)) for each in Practice)
OTHER_PHYSICS = tuple(MenuItem(name, actions.Retune(each)) for name, each in EXPERIMENTS.items())
OTHER_LANDERS = tuple(MenuItem(each.name, actions.Vary(each.variation)) for each in PRESETS)


def units_item(chosen: Settings) -> MenuItem:
    is_on = chosen.units is Units.SI
    return MenuItem("Use metres and kilograms (SI)", actions.ToggleUnits(), is_on=is_on)


def learning_group(chosen: Settings) -> MenuGroup:
    levels = tuple(
        MenuItem(f"Fly {words}", actions.SetHelp(level), is_on=level is chosen.help)
        for level, words in LEVELS.items()
    )
    items = (
        MenuItem("Practise...", choices=PRACTISING),
        MenuItem("Choose how much help...", choices=levels),
        MenuItem("Fly today's challenge", actions.FlyTodaysChallenge()),
        units_item(chosen),
    )
    return MenuGroup("Learn to land", items)


def machine_item(game: LunarGame, chosen: Settings) -> MenuItem:
    _, tuning, runtime = game.setup
    switches = (
        ("Fix the bug", actions.TogglePhysics(), tuning.physics is Physics.FIXED),
        (
            "Calculate as a modern computer does",
            actions.ToggleArithmetic(),
            runtime.arithmetic is Arithmetic.IEEE,
        ),
        ("Move the game to the emulated PDP-8/I", actions.ToggleRuntime(), bool(game.computer)),
        ("Print at a Teletype's speed", actions.TogglePrintSpeed(), chosen.prints_slowly),
    )
    items = (
        *(MenuItem(label, action, is_on=is_on) for label, action, is_on in switches),
        MenuItem("Try other physics...", choices=OTHER_PHYSICS),
        MenuItem("Fly another lander, or on another world...", choices=OTHER_LANDERS),
    )
    return MenuItem("Change the machine...", choices=items)


@cache
def programs_item(can_fetch: bool) -> MenuItem:
    examples = (MenuItem(title, actions.OpenExample(title)) for title in listings.examples())
    items = [
        MenuItem("Stop the program, to list or change it", Stop()),
        MenuItem("Open an example program...", choices=tuple(examples)),
        MenuItem("Open a FOCAL program...", actions.OpenProgram()),
        MenuItem("Save the FOCAL program...", Save("mine.fc")),
        MenuItem("Save the paper as a file", actions.SavePaper()),
    ]
    if can_fetch:
        items.append(MenuItem("Download Storer's listing and DEC's tapes", FetchOriginals()))
    return MenuItem("Programs and files...", choices=tuple(items))


def changes_to_the_machine(game: LunarGame) -> list[ChangedSetting]:
    """List whatever makes the program on show, or its runtime, other than that of 1969."""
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
        changes.append(ChangedSetting("on DEC's tape", actions.ToggleRuntime()))
    elif game.setup.runtime.arithmetic is Arithmetic.IEEE:
        changes.append(ChangedSetting("modern arithmetic", actions.ToggleArithmetic()))
    return changes
