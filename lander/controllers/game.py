"""What the controllers of the two games do alike: hints, the autopilot, and going back."""

from abc import abstractmethod
from typing import Any, Generic, TypeVar

from lander import LanderError
from lander.controllers.actions import (
    Action,
    AskForHint,
    GoBackTo,
    NewGame,
    TakeBack,
    ToggleAutopilot,
)
from lander.controllers.assistant import Assistant
from lander.controllers.controller import Controller, Snapshot
from lander.controllers.flight import GameFlight
from lander.controllers.logbook import E, Help, Logbook
from lander.controllers.menus import LOGBOOK_ITEM, MenuItem
from lander.controllers.messages import Message
from lander.controllers.printer import TICK_SECONDS
from lander.jobs import Steps

UNFINISHED = "Your unfinished flight is in the logbook, which the menu of `lander` opens."
HELP_IN: dict[type[Action], Help] = {
    AskForHint: Help.HINTS,
    TakeBack: Help.HINTS,
    ToggleAutopilot: Help.AUTOPILOT,
}
"""How much help each of these actions is."""


F = TypeVar("F", bound=GameFlight[Any])


class GameController(Controller[Snapshot], Generic[Snapshot, F, E]):
    """The controller of either game. A subclass sets `assistant` and `logbook`."""

    assistant: Assistant
    logbook: Logbook[E]
    PAUSE_SECONDS = TICK_SECONDS

    @property
    @abstractmethod
    def flight(self) -> F:
        """The flight on show."""

    @property
    def runs_unseen(self) -> bool:
        return True

    @property
    def flying_itself(self) -> bool:
        """Whether turns are being flown for the player, who has only to watch."""
        return self.assistant.autopilot

    def leave(self) -> list[str]:
        is_kept = self._store and not self._store.kept.failure
        return [UNFINISHED] if is_kept and self.flight.entry.is_unfinished else []

    def _do(self, action: Action) -> Steps[None]:
        self.flight.check_allows(self._help_in(action))
        was_on_autopilot = self.assistant.autopilot
        self.assistant.stop()
        match action:
            case AskForHint():
                if (turn := (yield from self.flight.last_chance())) is not None:
                    self._go_back_if_flown(turn)
                self.assistant.give_hint()
            case ToggleAutopilot() if not was_on_autopilot:
                if not self._is_under_way:
                    yield from self._fly_again()
                self.assistant.engage()
            case TakeBack() if earlier := self._entry_to_bring_back:
                yield from self._open_entry(earlier)
                self._notice = ("Your earlier flight is back.",)
            case TakeBack():
                self._go_back_if_flown(self._turns_begun - 1)
            case GoBackTo(turn):
                self._go_back_if_flown(turn)
            case NewGame():
                yield from self._new_game()

    def _help_in(self, action: Action) -> Help:
        if isinstance(action, TakeBack | GoBackTo):
            return HELP_IN[TakeBack] if self._turns_begun > 0 else Help.NONE
        return HELP_IN.get(type(action), Help.NONE)

    @property
    def _forbidden(self) -> tuple[Action, ...]:
        return tuple(kind() for kind, help in HELP_IN.items() if help > self.flight.most_help)

    def _open_entry(self, name: str) -> Steps[None]:
        if not (entry := self.logbook.read(name)):
            raise LanderError("That flight is no longer in the logbook")
        yield from self._fly(entry, name)

    def _go_back_if_flown(self, turn: int) -> None:
        if not 0 <= turn < self._turns_begun:
            raise LanderError("There is no such turn to take back")
        self._go_back_to(turn)
        self.flight.note_going_back()

    @property
    def _turns_begun(self) -> int:
        """The number of turns that can be taken back, with any that the machine is still flying."""
        return len(self.flight.turn_labels) + self._is_in_mid_turn

    @property
    def _entry_to_bring_back(self) -> str:
        """The name of the previous flight if it is unfinished and this one has no turn, or ""."""
        others = (name for name in reversed(self.logbook.entries) if name != self.flight.name)
        last = "" if self._turns_begun else next(others, "")
        return last if last and not self.logbook.entries[last].has_ended else ""

    def _about_taking_back(self) -> Message:
        if self._entry_to_bring_back:
            return (TakeBack(), " brings back your earlier flight.")
        can_go_back = self.flight.turn_labels and self.flight.most_help >= Help.HINTS
        return (TakeBack(), " undoes the last turn.") if can_go_back else ()

    def _flight_menu(self) -> tuple[MenuItem, ...]:
        flight = self.flight
        autopilot = "Stop the autopilot" if self.assistant.autopilot else "Let the autopilot fly"
        items = [MenuItem("Give me a hint", AskForHint()), MenuItem(autopilot, ToggleAutopilot())]
        if self._entry_to_bring_back:
            items.append(MenuItem("Bring back my earlier flight", TakeBack()))
        if turns := [
            MenuItem(words, GoBackTo(turn)) for turn, words in enumerate(flight.turn_labels)
        ]:
            items.append(MenuItem("Take back a turn", TakeBack()))
            items.append(MenuItem("Go back to any turn...", choices=tuple(reversed(turns))))
        items = [
            item for item in items if self._help_in(item.action or GoBackTo(0)) <= flight.most_help
        ]
        return (*items, MenuItem("Start a new game", NewGame()), LOGBOOK_ITEM)

    @property
    @abstractmethod
    def _is_under_way(self) -> bool:
        """Whether the flight can take another turn, or soon will."""

    @property
    @abstractmethod
    def _is_in_mid_turn(self) -> bool:
        """Whether the machine is still at work on some keys. If so, taking back drops just them.

        No finished turn is then undone.
        """

    @abstractmethod
    def _new_game(self) -> Steps[None]: ...

    def _fly_again(self) -> Steps[None]:
        """Start another flight of the program that is in the machine now."""
        return self._new_game()

    @abstractmethod
    def _fly(self, entry: E, name: str) -> Steps[None]:
        """Put the logbook's entry of this name on show, with all of its turns flown."""

    @abstractmethod
    def _go_back_to(self, turn: int) -> None: ...
