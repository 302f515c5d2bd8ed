"""The player's own settings, the menu that changes them, and the row that names each change."""

import datetime
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from emulators.focal.arithmetic import Arithmetic
from lander.controllers.actions import Action, FetchOriginals, NewGame, Save, Stop
from lander.controllers.logbook import Help
from lander.controllers.menus import MenuGroup, MenuItem
from lander.focal.listing import Listing
from lander.focal.runtimes import Runtime
from lander.lunar.game import actions
from lander.lunar.game.current_flight import CurrentFlight
from lander.lunar.game.entry import Practice
from lander.lunar.game.ladder import HELP_IN_WORDS, LEVELS, challenge_of
from lander.lunar.game.running import LunarGame
from lander.lunar.game.teletypes import FAST_BAUD, Teletypes
from lander.lunar.listing import listings
from lander.lunar.listing.tuning import EXPERIMENTS, Physics, Tuning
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
    player: str = ""
    """The name that goes into the player's links."""

    def runtime_for(self, arithmetic: Arithmetic) -> Runtime:
        return Runtime(arithmetic, self.on_tape and arithmetic is Arithmetic.PDP8)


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
    tuning, runtime = game.log.tuning or Tuning(), game.setup.runtime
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
    formula = tuning._replace(variation=UNVARIED)
    physics = tuple(
        MenuItem(name, actions.Retune(each), is_on=each == formula or None)
        for name, each in EXPERIMENTS.items()
    )
    landers = tuple(
        MenuItem(name, actions.Vary(variation), is_on=variation == tuning.variation or None)
        for name, variation, _ in PRESETS
    )
    items = (
        *(MenuItem(label, action, is_on=is_on) for label, action, is_on in switches),
        MenuItem("Try other physics...", choices=physics),
        MenuItem("Fly another lander, or on another world...", choices=landers),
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


def changes(
    game: LunarGame,
    current: CurrentFlight,
    chosen: Settings,
    teletypes: Teletypes,
    listing: Listing,
) -> tuple[ChangedSetting, ...]:
    """List whatever makes the flight on show other than a new game of `listing` in 1969."""
    found = list(_about_the_flight(current))
    runs_ours = game.setup.listing is listings.bundled() and not current.began.program
    if runs_ours and listing.name == listings.STORERS_NAME:
        found.append(ChangedSetting("our listing, not Storer's", NewGame()))
    if not current.began.challenge:  # A challenge's first caption describes its world.
        found += _about_the_machine(game)
    if teletypes.line:
        found.append(ChangedSetting(f"serial terminal: {teletypes.line.state.value}"))
    elif (baud := teletypes.printer.baud) != FAST_BAUD:
        found.append(ChangedSetting(f"{baud} baud", actions.TogglePrintSpeed()))
    if chosen.units is Units.SI:
        found.append(ChangedSetting("SI units, but K in lbs/s", actions.ToggleUnits()))
    if chosen.help < min(Help.PREVIEW, current.most_help):
        found.append(ChangedSetting(LEVELS[chosen.help], actions.SetHelp(Help.PREVIEW)))
    return tuple(found)


def _about_the_flight(current: CurrentFlight) -> Iterator[ChangedSetting]:
    if challenge := current.began.challenge:
        is_todays = challenge == challenge_of(datetime.date.today())
        words = "today's challenge" if is_todays else "a challenge"
        if challenge.help < Help.AUTOPILOT:
            words += f", {HELP_IN_WORDS[challenge.help]}"
        yield ChangedSetting(words, actions.LeaveChallenge())
    if current.rival:
        yield ChangedSetting(f"against {current.rival.name}", NewGame())
    if current.is_borrowed and current.began.from_story:
        yield ChangedSetting("a flight from the story", NewGame())
    elif current.is_borrowed and current.began.flown_by:
        yield ChangedSetting(f"flown by {current.began.flown_by}", NewGame())


def _about_the_machine(game: LunarGame) -> Iterator[ChangedSetting]:
    if own := game.logged.entry.began.program:
        yield ChangedSetting(own.name)
    tuning = game.log.tuning or Tuning()
    if tuning.physics is Physics.FIXED:
        yield ChangedSetting("bug fixed", actions.TogglePhysics())
    if tuning.has_margin_or_tolerance:
        yield ChangedSetting("tuned physics", actions.Retune(Tuning()))
    if tuning.variation != UNVARIED:
        yield ChangedSetting(describe(tuning.variation), actions.Vary(UNVARIED))
    if game.computer:
        yield ChangedSetting("on DEC's tape", actions.ToggleRuntime())
    elif game.setup.runtime.arithmetic is Arithmetic.IEEE:
        yield ChangedSetting("modern arithmetic", actions.ToggleArithmetic())
