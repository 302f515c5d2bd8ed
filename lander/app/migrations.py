"""Bringing in what earlier releases kept: unfinished flights, a bookmark, and the game on show.

    flights/unfinished-1.txt    #v=1&rates=0x7+170, and then any program of its own
    flights/calculator-1.txt    SEL 6 NXT 3 6
    bookmark.json               the fields of `Bookmark`, with "v": 1
    state/game.json             the fields of `OldGame`, with "v": 1. It is written anew

The old files stay as they are, and one that is damaged is passed over. Unsaved programs and toggled
words have the files that they always had.
"""

import json
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from typing import NamedTuple

from lander import LanderError
from lander.app.saved_state import SavedState
from lander.calculator import entry as calculator
from lander.calculator.keys import START_GAME
from lander.calculator.reference.rules import START, Position
from lander.calculator.version_1 import Recipe
from lander.controllers.logbook import E, Help, Logbook
from lander.controllers.printer import Printed
from lander.controllers.version_1 import Marker
from lander.focal.autosave import PROGRAMS
from lander.focal.listing import parse_listing
from lander.lunar.flight.terms import Practice, Terms
from lander.lunar.formats.kept_flights import parse_flight
from lander.lunar.formats.links import Challenge, parse_link
from lander.lunar.game import entry as lunar
from lander.lunar.game import version_1
from lander.lunar.game.saved import FlightOnShow, SavedGame
from lander.lunar.game.settings import Settings
from lander.storage import json_values
from lander.storage.kept import KeptFileKind, KeptFiles
from lander.units import Units

UNFINISHED = KeptFileKind("flights/unfinished-", ".txt")
UNFINISHED_ON_CALCULATOR = KeptFileKind("flights/calculator-", ".txt")


class Bookmark(NamedTuple):
    """What a page had on show, before there was a saved state."""

    link: str = ""
    program: str = ""
    turns_given: int = 0
    practice: str | None = None
    had_help: bool = False
    rival: str = ""
    calculator: str = ""
    units: Units = Units.IMPERIAL


class OldGame(NamedTuple):
    """The game's saved state in release 0.3.0, which named a flight and kept no machine."""

    marker: Marker | None = None
    entry: lunar.LunarEntry = lunar.LunarEntry()
    unsaved_program: str = ""
    throttle: str | None = None
    paper: Printed = Printed(("",), 0)


def _old_game_in(data: bytes | None) -> OldGame | None:
    with suppress(Exception):  # Damage can make it fail in any way.
        if (fields := json.loads(data or ""))["v"] == 1:
            fields["entry"] = version_1.upgraded_entry(fields.get("entry", {}))
            old: OldGame = json_values.from_json(OldGame, fields)
            return old
    return None


def migrate(kept: KeptFiles, state: SavedState) -> None:
    """Add each old flight to the logbook, once, and turn a bookmark into the saved state."""
    for kind, game, entry_of in (
        (UNFINISHED, "lunar", _lunar_entry),
        (UNFINISHED_ON_CALCULATOR, "calculator", _calculator_entry),
    ):
        for data, name in kept.without_copies(kind).items():
            new_name = f"logbook/{game}-old-{name.removeprefix(kind.prefix)}.json"
            with suppress(LanderError):
                if kept.read(new_name) is None:
                    entry = replace(entry_of(data), flown_at=kept.written_at(name))
                    kept.write(new_name, json_values.as_file(entry))
    bookmark = json_values.from_file(Bookmark, kept.read("bookmark.json"))
    if bookmark and not state.has("game"):
        state.write("settings", Settings(units=bookmark.units))
        with suppress(LanderError):
            entry = _calculator_entry(bookmark.calculator.encode(errors="replace"))
            marker = _logged(calculator.open_logbook(kept), entry, entry)
            state.write("calculator", Recipe(marker))
        with suppress(LanderError):
            _migrate_game(bookmark, kept, state)
    if old_game := _old_game_in(kept.read("state/game.json")):
        _migrate_old_game(old_game, kept, state)
    if recipe := state.read("calculator", Recipe):
        state.write("calculator", recipe.followed(calculator.open_logbook(kept)))


def _migrate_old_game(old: OldGame, kept: KeptFiles, state: SavedState) -> None:
    in_logbook = old.marker and old.marker.flight_in(lunar.open_logbook(kept))
    # The entry's figures are dropped, since the marker may be at an earlier turn than they are.
    entry = replace(in_logbook, altitude=None, impact_mph=None) if in_logbook else old.entry
    chosen = state.read("settings", Settings) or Settings()
    # In that release, a challenge lasted only while its flight was on show.
    if entry.began.challenge is not None:
        challenge = Challenge(entry.began.terms, entry.began.challenge)
        state.write("settings", chosen._replace(challenge=challenge))
    name = old.marker.name if old.marker else ""
    flight = FlightOnShow(entry, name, chosen.help, unsaved_program=old.unsaved_program)
    state.write("game", SavedGame(flight, paper=old.paper, throttle=old.throttle))


def _migrate_game(bookmark: Bookmark, kept: KeptFiles, state: SavedState) -> None:
    program = bookmark.program.encode(errors="replace")
    listing = parse_listing(program, "your program") if program else None
    rival = parse_link(bookmark.rival) if bookmark.rival else None
    terms = Terms(rival.rules) if rival else Terms()
    entry = lunar.LunarEntry(began=lunar.Beginning(terms, listing))
    if bookmark.link:
        entry = _lunar_entry(bookmark.link.encode(errors="replace") + b"\n" + program)
    practice, given = Practice.__members__.get(bookmark.practice or ""), bookmark.turns_given
    help = Help.HINTS if bookmark.had_help else Help.PREVIEW
    if given > len(practice.rates if practice else ()):
        help = Help.AUTOPILOT
    if help is Help.AUTOPILOT and bookmark.had_help and given == len(entry.turns) - 1:
        given += entry.has_ended  # A bookmark did not count the autopilot's last turn.
    began = entry.began._replace(terms=Terms(entry.began.rules, practice), rival=rival)
    as_flown = replace(entry, began=began, given=given, help=help)
    marker = _logged(lunar.open_logbook(kept), as_flown, entry)
    copies = [name for name, data in kept.read_all(PROGRAMS).items() if data == program]
    unsaved = max(copies, default=kept.new_name(PROGRAMS)) if listing else ""
    saved = SavedGame(
        FlightOnShow(as_flown, marker.name if marker else "", unsaved_program=unsaved)
    )
    chosen = Settings(began.rules, units=bookmark.units)
    state.write("settings", chosen)
    state.write("game", saved)


def _logged(logbook: Logbook[E], entry: E, from_file: E) -> Marker | None:
    """Put a bookmark's flight in the logbook, replacing any entry that its old file has made."""
    twins = (name for name, old in logbook.entries.items() if replace(old, flown_at=0) == from_file)
    name = next(twins, "")
    if name and entry.is_players:
        logbook.put(name, replace(entry, flown_at=logbook.entries[name].flown_at))
    elif entry.is_players:
        name = logbook.write("", entry)
    is_logged = name in logbook.entries and logbook.entries[name].starts_with(entry)
    return Marker(name, len(entry.turns), entry.given, entry.help) if is_logged else None


def _lunar_entry(data: bytes) -> lunar.LunarEntry:
    link, listing = parse_flight(data, "your program")
    began = lunar.Beginning(Terms(link.rules), listing)
    entry = lunar.LunarEntry(began=began, turns=tuple(map(str, link.rates)), help=Help.HINTS)
    if not (flight := entry.flown()):
        return entry
    if flight.landed:
        return replace(entry, has_ended=True, impact_mph=flight.craft.mph, fuel=flight.craft.fuel)
    return replace(entry, altitude=flight.craft.altitude)


def _calculator_entry(data: bytes) -> calculator.CalculatorEntry:
    words = data.decode("utf-8-sig", errors="replace").upper().split()
    burns = tuple("".join(words[len(START_GAME) :]))
    if words[: len(START_GAME)] != START_GAME or not set(burns) <= set("0123456789"):
        raise LanderError("a calculator's flight is SEL 6 NXT and digits")
    end = reduce(Position.after, map(int, burns), START)
    return calculator.CalculatorEntry(
        turns=burns, help=Help.HINTS, has_ended=bool(end.ending), position=end, ending=end.ending
    )
