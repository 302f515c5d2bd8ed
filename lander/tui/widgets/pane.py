"""What each tab has in common."""

from textual import events
from textual.containers import Container
from textual.message import Message
from textual.widgets import Static

from emulators.machine import BELL, FORM_FEED
from emulators.teletype import BACKSPACE
from lander.app.controller import Machines, Page
from lander.host.escapes import DOWN, UP

CONTROL_KEYS = {
    "enter": "\r",
    "backspace": BACKSPACE,
    "delete": BACKSPACE,
    "ctrl+j": "\n",
    "ctrl+g": BELL,
    "ctrl+l": FORM_FEED,
    "up": UP,
    "down": DOWN,
}


def teletype_key(event: events.Key) -> str | None:
    """With Alt held, a letter is some special key, and no letter."""
    if "alt+" in event.key:
        return None
    return event.character if event.is_printable else CONTROL_KEYS.get(event.key)


class Gesture(Message):
    """Something that the user did to a widget. The app wakes when a tab has dealt with it."""


class Words(Static):
    """Text that is never taken for markup, and is drawn again only when it changes."""

    def __init__(self, classes: str = "", id: str | None = None) -> None:
        super().__init__(markup=False, classes=classes, id=id)

    def say(self, words: str) -> None:
        if words != self.content:
            self.update(words)


class Pane(Container, can_focus=True, can_focus_children=False):
    PAGE: Page

    def __init__(self, machines: Machines) -> None:
        super().__init__(id=self.PAGE)
        self.machines = machines
        self.caption = Words(classes="caption")

    def redraw(self) -> bool:
        """Catch up with the machines. Returns whether something is still moving."""
        raise NotImplementedError

    def arrive(self) -> None:
        self.screen.set_focus(self)  # at once, or a fast typist's next key would go astray

    def depart(self) -> None:
        pass

    def left_off_the_foot(self) -> tuple[str, ...]:
        """The actions for which the foot of the screen has no room just now."""
        return ()
