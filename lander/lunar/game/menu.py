"""The 1969 game's menu, and the row that shows which of its settings have been changed."""

from functools import cache

from emulators.focal.arithmetic import Arithmetic
from lander.controllers.actions import Save, Stop
from lander.controllers.menus import MenuGroup, MenuItem
from lander.lunar.game import actions
from lander.lunar.game.practice import Start
from lander.lunar.game.running import LunarGame
from lander.lunar.game.snapshot import ChangedSetting
from lander.lunar.listing import listings
from lander.lunar.listing.tuning import EXPERIMENTS, Physics, Tuning, tuned, tuning_of
from lander.lunar.listing.variations import PRESETS, UNVARIED, describe
from lander.units import Units

SHARING = MenuItem("Share this flight as a link...", actions.ShareFlight())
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


def units_item(units: Units) -> MenuItem:
    label = "Go back to the units of 1969" if units is Units.SI else "Use metres and kilograms (SI)"
    return MenuItem(label, actions.ToggleUnits())


@cache
def learning_group(units: Units) -> MenuGroup:
    practices = (MenuItem(f"Practise {s.title}", actions.Practise(s)) for s in Start)
    hiding = MenuItem("Hide all help, as in 1969, or show it", actions.ToggleHelp())
    return MenuGroup("Learn to land", (*practices, hiding, units_item(units)))


@cache
def programs_group(can_fetch: bool, kept: tuple[MenuItem, ...]) -> MenuGroup:
    examples = (MenuItem(title, actions.OpenExample(title)) for title in listings.examples())
    items = [
        MenuItem("Stop the program, to list or change it", Stop()),
        MenuItem("Open an example program...", choices=tuple(examples)),
        MenuItem("Open a FOCAL program...", actions.OpenProgram()),
        *kept,
        MenuItem("Save the FOCAL program...", Save("mine.fc")),
        MenuItem("Save the paper as a file", actions.SavePaper()),
    ]
    if can_fetch:
        items.append(MenuItem("Download Storer's listing and DEC's tape", actions.FetchOriginals()))
    return MenuGroup("Programs and files", tuple(items))


def changed_settings(game: LunarGame) -> list[ChangedSetting]:
    """List whatever makes this game other than the one of 1969, as a newcomer first meets it."""
    program, setup, settings = game.log.program, game.setup, []
    loaded = tuned(setup.listing, setup.tuning).lines
    if program != loaded:
        in_common = any(loaded.get(number) == text for number, text in program.items())
        settings.append(
            ChangedSetting(f"{setup.listing.name}, changed" if in_common else "your program")
        )
    elif setup.listing.name not in listings.USUAL_NAMES:
        settings.append(ChangedSetting(setup.listing.name))
    tuning = tuning_of(program) or Tuning()
    if tuning.physics is Physics.FIXED:
        settings.append(ChangedSetting("bug fixed", actions.TogglePhysics()))
    if tuning.has_margin_or_tolerance:
        settings.append(ChangedSetting("tuned physics", actions.Retune(Tuning())))
    if tuning.variation != UNVARIED:
        settings.append(ChangedSetting(describe(tuning.variation), actions.Vary(UNVARIED)))
    if game.computer:
        settings.append(ChangedSetting("on DEC's tape", actions.ToggleEngine()))
    elif setup.engine.arithmetic is Arithmetic.IEEE:
        settings.append(ChangedSetting("modern arithmetic", actions.ToggleArithmetic()))
    return settings
