"""What the controllers of the two games do alike: hints, the autopilot, and going back."""

from abc import abstractmethod
from typing import Generic, TypeVar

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
from lander.controllers.controller import Controller, Snapshot
from lander.controllers.flight import GameFlight
from lander.controllers.menus import MenuItem, kept_files_item
from lander.controllers.messages import Message, about_kept_flight
from lander.jobs import Clock, Steps
from lander.storage.store import FileStore, KeptFileKind

F = TypeVar("F", bound=GameFlight)


class GameController(Controller[Snapshot], Generic[Snapshot, F]):
    """The controller of either game. A subclass works the machine, and sets `_flight`."""

    _flight: F

    def __init__(self, flight_files: KeptFileKind, store: FileStore | None, clock: Clock) -> None:
        super().__init__(store, clock)
        self._open_unfinished_item = kept_files_item(
            "Open a flight that I left unfinished...", OpenFlight, flight_files, store
        )
        self._set_aside: F | None = None
        """The last unfinished flight that a new one replaced. It is kept until the player lands."""

    def leave(self) -> list[str]:
        flights = filter(None, (self._set_aside, self._flight))
        try:
            names = [flight.close_file() for flight in flights]
        except LanderError as error:
            return [f"Your unfinished flight is not kept: {error}."]
        return [about_kept_flight(name) for name in names if name]

    def _do(self, action: Action) -> Steps[None]:
        was_on_autopilot = self._flight.assistant.autopilot
        self._flight.assistant.stop()
        match action:
            case AskForHint():
                if (turn := (yield from self._flight.last_chance())) is not None:
                    self._go_back_if_flown(turn)
                self._flight.assistant.give_hint()
            case ToggleAutopilot() if not was_on_autopilot:
                if not self._flight.under_way:
                    yield from self._fly_again()
                self._flight.assistant.engage()
            case TakeBack() if earlier := self._flight_to_bring_back:
                self._bring_back(earlier)
                # The flight being left may now be a copy of the earlier one, so its file goes.
                self._flight.discard_file()
                self._flight, self._set_aside = earlier, None
                self._notice = ("Your earlier flight is back.",)
            case TakeBack():
                self._go_back_if_flown(len(self._flight.turns) - 1)
            case GoBackTo(turn):
                self._go_back_if_flown(turn)
            case NewGame():
                yield from self._new_game()
            case OpenFlight(name):
                yield from self._open_flight(self._require_store().read(name), name)
        self._flight.update_file()

    def _go_back_if_flown(self, turn: int) -> None:
        if not 0 <= turn < len(self._flight.turns):
            raise LanderError("There is no such turn to take back")
        self._go_back_to(turn)
        self._flight.turns_given = min(self._flight.turns_given, turn)

    def _replace_flight(self, flight: F) -> None:
        if self._flight.is_worth_keeping:
            self._drop_set_aside_flight()
            self._set_aside = self._flight
        self._flight = flight

    def _drop_set_aside_flight(self) -> None:
        if self._set_aside:
            self._set_aside.discard_file()
            self._set_aside = None

    @property
    def _flight_to_bring_back(self) -> F | None:
        """The flight that was set aside, unless the player has turns to take back first."""
        return None if self._flight.has_own_turns else self._set_aside

    def _about_taking_back(self) -> Message:
        if self._flight_to_bring_back:
            return (TakeBack(), " brings back your earlier flight.")
        return (TakeBack(), " takes back a turn.") if self._flight.turns else ()

    def _flight_menu(self) -> tuple[MenuItem, ...]:
        flight = self._flight
        autopilot = "Stop the autopilot" if flight.assistant.autopilot else "Let the autopilot fly"
        items = [MenuItem("Give me a hint", AskForHint()), MenuItem(autopilot, ToggleAutopilot())]
        if self._flight_to_bring_back:
            items.append(MenuItem("Bring back my earlier flight", TakeBack()))
        elif flight.turns:
            items.append(MenuItem("Take back a turn", TakeBack()))
        if flight.turns:
            turns = [MenuItem(words, GoBackTo(turn)) for turn, words in enumerate(flight.turns)]
            items.append(MenuItem("Go back to any turn...", choices=tuple(reversed(turns))))
        items.append(MenuItem("Start a new game", NewGame()))
        return (*items, *self._open_unfinished_item)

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
