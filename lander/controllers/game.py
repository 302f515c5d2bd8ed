"""What the controllers of the two games do alike: hints, the autopilot, and going back."""

from abc import abstractmethod
from typing import Generic, Protocol, TypeVar

from lander import LanderError
from lander.controllers.actions import (
    Action,
    AskForHint,
    GoBackTo,
    NewGame,
    OpenFlight,
    TakeBack,
    ToggleAutopilot,
)
from lander.controllers.assistant import Assistant
from lander.controllers.controller import Controller, Snapshot
from lander.controllers.jobs import Steps
from lander.controllers.menus import MenuItem
from lander.host.pacing import Clock
from lander.storage.autosave import Autosave
from lander.storage.store import FileStore, Kind


class GameFlight(Protocol):
    """All that belongs to one flight of either game. A new flight is a new one of these."""

    @property
    def assistant(self) -> Assistant: ...

    @property
    def under_way(self) -> bool:
        """Whether the flight can take another turn, or soon will."""

    @property
    def turns(self) -> tuple[str, ...]:
        """A line about each turn that can be gone back to."""

    def last_chance(self) -> Steps[int | None]:
        """Find the turn to go back to for a better landing, if the flight has ended."""

    def as_file(self) -> bytes | None:
        """Return the flight as it is kept, or None if the player has nothing in it to lose."""


F = TypeVar("F", bound=GameFlight)


class GameController(Controller[Snapshot], Generic[Snapshot, F]):
    """The controller of either game. A subclass works the machine, and sets `_flight`."""

    _flight: F

    def __init__(self, flight_files: Kind, store: FileStore | None, clock: Clock) -> None:
        super().__init__(store, clock)
        self._flight_autosave = Autosave(store, flight_files)
        self._last_kept_flight = store.last_kept(flight_files) if store else None
        self._replaced: F | None = None
        """The unfinished flight that the present one took the place of."""

    def leave(self) -> list[str]:
        try:
            name = self._flight_autosave.close(self._unfinished_flight())
        except LanderError as error:
            return [f"Your unfinished flight is not kept: {error}."]
        return (
            [f"Your unfinished flight is kept as {name}; the menu of `lander` opens it."]
            if name
            else []
        )

    def _do(self, action: Action) -> Steps[None]:
        was_on_autopilot = self._flight.assistant.autopilot
        self._flight.assistant.let_go()
        match action:
            case AskForHint():
                if (turn := (yield from self._flight.last_chance())) is not None:
                    self._go_back_to(turn)
                self._flight.assistant.give_hint()
            case ToggleAutopilot() if not was_on_autopilot:
                if not self._flight.under_way:
                    yield from self._fly_again()
                self._flight.assistant.engage()
            case TakeBack() if earlier := self._replaced:
                self._bring_back(earlier)
                self._flight, self._replaced = earlier, None
                self._notice = ("Your earlier flight is back.",)
            case TakeBack():
                self._go_back_if_flown(len(self._flight.turns) - 1)
            case GoBackTo(turn):
                self._go_back_if_flown(turn)
            case NewGame():
                yield from self._new_game()
            case OpenFlight(name):
                yield from self._open_flight(self._files.read(name), name)
        self._keep_flight()

    def _go_back_if_flown(self, turn: int) -> None:
        if not 0 <= turn < len(self._flight.turns):
            raise LanderError("There is no such turn to take back")
        self._go_back_to(turn)

    def _replace_flight(self, flight: F) -> None:
        if self._flight.as_file():
            self._replaced = self._flight
        self._flight = flight

    def _keep_flight(self) -> None:
        """Call this after each turn."""
        if self._flight.as_file():
            self._replaced = None  # The player has moved on.
        self._flight_autosave.update(self._unfinished_flight())

    def _unfinished_flight(self) -> bytes | None:
        return self._flight.as_file() or (self._replaced.as_file() if self._replaced else None)

    def _flight_menu(self) -> tuple[MenuItem, ...]:
        flight = self._flight
        autopilot = "Stop the autopilot" if flight.assistant.autopilot else "Let the autopilot fly"
        items = [MenuItem("Give me a hint", AskForHint()), MenuItem(autopilot, ToggleAutopilot())]
        if self._replaced:
            items.append(MenuItem("Bring back my earlier flight", TakeBack()))
        elif flight.turns:
            items.append(MenuItem("Take back a turn", TakeBack()))
        if flight.turns:
            turns = [MenuItem(words, GoBackTo(turn)) for turn, words in enumerate(flight.turns)]
            items.append(MenuItem("Go back to any turn...", choices=tuple(reversed(turns))))
        items.append(MenuItem("Start a new game", NewGame()))
        if self._store:
            suggestion = OpenFlight(self._last_kept_flight or "")
            items.append(MenuItem("Open a flight that I left unfinished...", suggestion))
        return tuple(items)

    @abstractmethod
    def _new_game(self) -> Steps[None]: ...

    @abstractmethod
    def _fly_again(self) -> Steps[None]:
        """Start another flight of the program that is in the machine now."""

    @abstractmethod
    def _open_flight(self, data: bytes, name: str) -> Steps[None]: ...

    @abstractmethod
    def _go_back_to(self, turn: int) -> None: ...

    @abstractmethod
    def _bring_back(self, flight: F) -> None:
        """Put the machine back as it was at the last turn of an earlier flight."""
