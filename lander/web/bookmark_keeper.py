"""Bringing both games back after a reload. Their bookmark is a JSON file, at version 1:

{"v": 1, "link": "#v=1&rates=0x7+170", "program": "", "turns_given": 0, "practice": null,
 "had_help": false, "rival": "", "calculator": "SEL 6 NXT 3 6\\n", "units": "imperial"}
"""

import json
from contextlib import suppress

from lander.app.controller import AppController
from lander.controllers.actions import OpenFlight
from lander.lunar.game.actions import Resume
from lander.lunar.game.bookmarks import Bookmark
from lander.units import Units
from lander.web.json_values import from_json, to_json
from lander.web.store import BrowserStore

FILE_NAME = "bookmark.json"
VERSION = 1


class BookmarkKeeper:
    """Takes the games back to where the bookmark has them, and then keeps it up to date."""

    def __init__(self, app: AppController, store: BrowserStore, is_reload: bool) -> None:
        """Resume the 1969 game from the bookmark.

        Unless `is_reload`, another tab wrote the bookmark. It may still be open, so its files stay.
        """
        self._app, self._store, self._is_reload = app, store, is_reload
        self._game, self._calculator_keys = Bookmark(), ""
        self._game_is_back = self._calculator_is_back = False
        # A damaged bookmark loses nothing, as unfinished work has kept files of its own.
        with suppress(LookupError, TypeError, ValueError):
            fields = json.loads(store.kept[FILE_NAME])
            if fields["v"] == VERSION:
                app.lunar.units = Units(fields["units"])
                self._game = from_json(Bookmark, fields)
                self._calculator_keys = str(fields["calculator"])
        self._drop_kept_copy_of(f"{self._game.link}\n{self._game.program}")
        self._drop_kept_copy_of(self._game.program)
        app.do(Resume(self._game))

    def bring_back_calculator(self) -> None:
        """Resume the calculator's flight. Call this once it is on show, as it is off until then."""
        if not self._calculator_is_back and self._calculator_keys:
            self._drop_kept_copy_of(self._calculator_keys)
            self._store.upload("your flight", self._calculator_keys.encode(errors="replace"))
            calculator = self._app.calculator
            calculator.do(OpenFlight("your flight"))
            while calculator.in_slow_action:
                calculator.advance()
            calculator.flight.turns_given = 0  # The player flew these turns, so they must be kept.
        self._calculator_is_back = True

    def update(self) -> None:
        """Write the bookmark. A game keeps its old entry for as long as it has keys waiting."""
        lunar = self._app.lunar
        if not lunar.in_slow_action and not lunar.teletypes.printer.terminal.keyboard:
            # The last turn of a resumed flight is still being flown after its keys are taken.
            self._game_is_back |= lunar.game.host.idle
            if self._game_is_back:
                self._game = lunar.bookmark()
        if self._calculator_is_back and not (calculator := self._app.calculator).has_keys_waiting:
            flight = calculator.flight
            self._calculator_keys = flight.as_file().decode() if flight.turns_flown else ""
        fields = {"calculator": self._calculator_keys, "units": lunar.units}
        data = json.dumps({"v": VERSION, **to_json(self._game), **fields})
        self._store.put(FILE_NAME, data.encode())

    def _drop_kept_copy_of(self, work: str) -> None:
        """After a reload, discard this tab's old file of this work, which will get a new file."""
        data = work.encode(errors="replace")
        copies = [name for name, kept in self._store.kept.items() if kept == data]
        if copies and self._is_reload:
            self._store.discard(max(copies))  # An older one may be another tab's.
