"""The game's menu of switches, and the row that names whatever is not as it was in 1969."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from emulators.focal.arithmetic import Arithmetic
from lander import one_line
from lander.controllers.actions import Action, FetchOriginals, NewGame, Save, Stop
from lander.controllers.ladder import ladder_item
from lander.controllers.logbook import Help
from lander.controllers.menus import MenuGroup, MenuItem
from lander.lunar.flight.terms import LEVELS, Practice, Terms
from lander.lunar.game import actions
from lander.lunar.game.current_flight import CurrentFlight
from lander.lunar.game.entry import Beginning, challenge_title
from lander.lunar.game.running import LunarGame
from lander.lunar.game.teletypes import FAST_BAUD, Teletypes
from lander.lunar.listing import listings
from lander.lunar.listing.rules import EXPERIMENTS, Physics, Rules
from lander.lunar.listing.variations import PRESETS, UNVARIED, describe
from lander.units import Units

ALLOWED_HELP = {
    Help.AUTOPILOT: "with any help",
    Help.HINTS: "with hints, but no autopilot",
    Help.PREVIEW: "with the preview, but no hints",
    Help.INSTRUMENTS: LEVELS[Help.INSTRUMENTS],
    Help.NONE: LEVELS[Help.NONE],
}
"""The words for each level of help that a challenge may allow."""


class ChangedSetting(NamedTuple):
    """Something that makes the game other than the usual one, and the action that undoes it."""

    label: str
    action: Action | None = None


SHARING = MenuItem("Share this flight as a link...", actions.ShareFlight())
CHALLENGING = MenuItem(
    "Set a challenge, as a link...",
    choices=tuple(
        MenuItem(f"To be flown {words}", actions.ShareChallenge(help))
        for help, words in ALLOWED_HELP.items()
    ),
)
TODAYS = MenuItem("Fly today's challenge", actions.FlyTodaysChallenge())
PRACTISING = tuple(MenuItem(f"Practice: {each.title}", actions.Practise(each)) for each in Practice)


def units_item(shown: Units) -> MenuItem:
    return MenuItem("Use metres and kilograms (SI)", actions.ToggleUnits(), is_on=shown is Units.SI)


def next_flight_item(flight: CurrentFlight) -> MenuItem:
    if flight.terms.practice:
        return MenuItem("More practice", actions.Practise())
    if rival := flight.began.rival or flight.passed_on:
        return MenuItem("Fly against it", actions.Fly(Beginning.against(rival)))
    return MenuItem("Fly again", actions.FlyAgain())


def learning_group(flight: CurrentFlight, units: Units) -> MenuGroup:
    items = (
        MenuItem("Choose a practice...", choices=PRACTISING),
        ladder_item(LEVELS, flight.level, actions.SetHelp),
        # Today's challenge is not offered during one that limits help, which it would replace.
        *([TODAYS] if flight.most_help is Help.AUTOPILOT else []),
        units_item(units),
    )
    return MenuGroup("Learn to land", items)


def machine_item(game: LunarGame) -> MenuItem:
    rules = game.flight.rules_on_show
    switches = (
        ("Fix the bug", actions.TogglePhysics(), rules.physics is Physics.FIXED),
        (
            "Calculate as a modern computer does",
            actions.ToggleArithmetic(),
            rules.arithmetic is Arithmetic.IEEE,
        ),
        ("Move the game to the emulated PDP-8/I", actions.ToggleRuntime(), bool(game.computer)),
        ("Print at a Teletype's speed", actions.TogglePrintSpeed(), game.settings.prints_slowly),
    )
    landers = tuple(
        MenuItem(name, actions.Vary(variation), is_on=variation == rules.variation or None)
        for name, variation, _ in PRESETS
    )
    items = (
        *(MenuItem(label, action, is_on=is_on) for label, action, is_on in switches),
        MenuItem("Try other physics...", choices=tuple(_other_physics(game.flight))),
        MenuItem("Fly another lander, or on another world...", choices=landers),
    )
    return MenuItem("Change the machine...", choices=items)


def _other_physics(flight: CurrentFlight) -> Iterator[MenuItem]:
    rules, is_newton = flight.rules_on_show, listings.is_newton(flight.log.program)
    for name, formula in EXPERIMENTS.items():
        retuned = formula._replace(variation=rules.variation).on(rules.arithmetic)
        # newton.fc has no formula to change, so this item flies the usual listing instead.
        if is_newton:
            yield MenuItem(name, actions.Fly(Beginning(Terms(retuned))))
        else:
            yield MenuItem(name, actions.Retune(formula), is_on=retuned == rules or None)
    title = listings.title_of(listings.newton())
    yield MenuItem(title, actions.OpenExample(title), is_on=is_newton or None)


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


def changes(game: LunarGame, teletypes: Teletypes) -> tuple[ChangedSetting, ...]:
    """List whatever makes the flight on show other than a new game of 1969."""
    flight, chosen = game.flight, game.settings
    found = list(_about_the_flight(game))
    runs_ours = game.loaded is listings.bundled() and not flight.began.program
    if runs_ours and game.listing.name == listings.STORERS_NAME:
        found.append(ChangedSetting("our listing, not Storer's", NewGame()))
    if flight.began.program:
        found.append(ChangedSetting(flight.began.program.name))
    # A challenge's own rules are not listed here, since its first caption describes them.
    if flight.began.challenge is None or (chosen.challenge and flight.terms != chosen.terms):
        # A switch changes the player's own rules. If this flight has other rules, such as a link's,
        # the way back is a new game.
        are_own = flight.began.program or flight.terms.rules == chosen.terms.rules
        for label, switch in _about_the_rules(flight.rules_on_show):
            found.append(ChangedSetting(label, switch if are_own else NewGame()))
    if game.computer:
        found.append(ChangedSetting("on DEC's tape", actions.ToggleRuntime()))
    if teletypes.line:
        found.append(ChangedSetting(f"serial terminal: {teletypes.line.state.value}"))
    elif (baud := teletypes.printer.baud) != FAST_BAUD:
        found.append(ChangedSetting(f"{baud} baud", actions.TogglePrintSpeed()))
    if chosen.units is Units.SI and not flight.terms.units:
        found.append(ChangedSetting("SI units, but K in lbs/s", actions.ToggleUnits()))
    if flight.level < (most := min(Help.PREVIEW, flight.most_help)):
        found.append(ChangedSetting(LEVELS[flight.level], actions.SetHelp(most)))
    return tuple(found)


def _about_the_flight(game: LunarGame) -> Iterator[ChangedSetting]:
    flight, began = game.flight, game.flight.began
    challenge = game.settings.challenge
    if challenge and (flight.terms, began.challenge) == challenge:
        # This item has no action, since one stray tap must not end the challenge. The menu has the
        # way out.
        yield ChangedSetting(_about_challenge(challenge.name, flight.most_help))
    elif challenge:
        yield ChangedSetting("not the challenge's flight", NewGame())
    # This flight of an old challenge was opened from the logbook.
    elif began.challenge is not None:
        yield ChangedSetting(_about_challenge(began.challenge, flight.most_help), NewGame())
    if flight.rival:
        yield ChangedSetting(f"against {flight.rival.name}", NewGame())
    if flight.is_borrowed and began.from_story:
        yield ChangedSetting("a flight from the story", NewGame())
    elif flight.is_borrowed and began.shows and began.shows.name:
        yield ChangedSetting(f"flown by {one_line(began.shows.name)}", NewGame())


def _about_challenge(name: str, most_help: Help) -> str:
    limit = f", {ALLOWED_HELP[most_help]}" if most_help < Help.AUTOPILOT else ""
    return challenge_title(name) + limit


def _about_the_rules(rules: Rules) -> Iterator[ChangedSetting]:
    if rules.physics is Physics.FIXED:
        yield ChangedSetting("bug fixed", actions.TogglePhysics())
    if rules.has_margin_or_tolerance:
        yield ChangedSetting("tuned physics", actions.Retune(Rules()))
    if rules.variation != UNVARIED:
        yield ChangedSetting(describe(rules.variation), actions.Vary(UNVARIED))
    if rules.arithmetic is Arithmetic.IEEE:
        yield ChangedSetting("modern arithmetic", actions.ToggleArithmetic())
