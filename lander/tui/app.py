"""The application: its tabs, its clock, and the way from a key to an action."""

import asyncio
from contextlib import suppress
from functools import partial

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Horizontal
from textual.theme import Theme
from textual.widgets import Input, Static

from lander.app.controller import Machines, Page
from lander.controllers.idle_timer import StaffExit
from lander.lunar.controller import TICK_SECONDS
from lander.tui.bug.comparison_pane import ComparePane, SweepPane
from lander.tui.bug.story_pane import StoryPane
from lander.tui.calculator.pane import CalculatorPane
from lander.tui.game.pane import GamePane
from lander.tui.handlers import Handlers
from lander.tui.hangups import exit_on_hangup
from lander.tui.idle_screen import AttractScreen
from lander.tui.keys import ACTIONS
from lander.tui.panel.pane import PanelPane
from lander.tui.widgets.buttons import Buttons, Choice
from lander.tui.widgets.pane import Gesture, Pane

TITLES = {
    Page.GAME: "1969 game",
    Page.CALCULATOR: "Calculator",
    Page.COMPARE: "Compare",
    Page.SWEEP: "Sweep",
    Page.STORY: "The bug",
    Page.PANEL: "Front panel",
}
# A terminal with kitty's protocol names its keypad's keys, and may not say what they type.
KEYPAD = {
    "decimal": ".",
    "separator": ".",
    "add": "+",
    "subtract": "-",
    "multiply": "*",
    "divide": "/",
    "equal": "=",
}
GALLERY = Theme(
    "gallery",
    primary="#d9772b",
    accent="#f2b84b",
    foreground="#e6dfd0",
    background="#14161d",
    surface="#1d2029",
    panel="#262a36",
)


class LanderApp(Handlers, inherit_bindings=False):
    TITLE = "lander"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS = [
        Binding(",".join(action.keys), f"by_key({n})", priority=True)
        for n, action in enumerate(ACTIONS)
        if action.keys
    ]

    def __init__(self, machines: Machines | None = None, first_page: Page = Page.GAME) -> None:
        super().__init__()
        self.register_theme(GALLERY)
        self.theme = GALLERY.name
        self.machines, self.page = machines or Machines.as_usual(), first_page
        self.story_pane = StoryPane(self.machines)
        kinds = (GamePane, CalculatorPane, ComparePane, SweepPane, PanelPane)
        self.panes: dict[Page, Pane] = {kind.PAGE: kind(self.machines) for kind in kinds}
        self.panes[Page.STORY] = self.story_pane
        self._tabs, self._foot = Buttons("tabs", 1, False), Buttons("foot", 2, False)
        self._framed: object = None
        self._woken, self._staff_exit = asyncio.Event(), StaffExit()
        self.at_rest = False
        """Nothing is running or moving."""

    def compose(self) -> ComposeResult:
        yield Horizontal(Static("LANDER", id="sign"), self._tabs, id="top")
        yield Container(*self.panes.values(), id="floor")
        yield self._foot

    def on_mount(self) -> None:
        if not self.is_headless:
            exit_on_hangup(partial(self.exit, return_code=1), self.machines.deck.leave)
        self.go_to(self.page)
        self.run_worker(self._keep_time())

    def go_to(self, page: Page) -> None:
        if page is not self.page:
            self.panes[self.page].depart()
        self.page = page
        for pane in self.panes.values():
            pane.display = pane.PAGE is page
        self.panes[page].arrive()
        self.call_after_refresh(self.wake)  # by when it knows its size

    # Time

    def wake(self) -> None:
        self.at_rest = False
        self._woken.set()

    async def _keep_time(self) -> None:
        """It stops altogether when nothing is running, and goes on at the next key or click."""
        while True:
            self._woken.clear()
            rest = self._tick()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._woken.wait(), rest)

    def _tick(self) -> float | None:
        rest = self.machines.advance(self.page)
        attracting = isinstance(self.screen, AttractScreen)
        if self.machines.unattended != attracting:
            while len(self.screen_stack) > 1:
                self.pop_screen()
            self.story_pane.begin(None)
            self.go_to(Page.GAME)
            if not attracting:
                self.push_screen(AttractScreen(self.machines))
        if not self.machines.unattended:
            self._draw_frame()
            rest = TICK_SECONDS if self.panes[self.page].redraw() else rest
        self.at_rest = rest != TICK_SECONDS
        return rest

    def _draw_frame(self) -> None:
        hidden = self.panes[self.page].left_off_the_foot()
        if self._framed == (self.page, hidden):
            return
        self._framed = (self.page, hidden)
        self._tabs.offer(
            [
                Choice("", f" {name} ", f"show('{page}')", page is self.page)
                for page, name in TITLES.items()
            ]
        )
        labelled = [a for a in self.offered if a.label and a.call not in hidden]
        self._foot.offer(
            [Choice(a.keys[0].replace("ctrl+", "^").upper(), a.label, a.call) for a in labelled]
        )

    # From a key to an action

    async def on_event(self, event: events.Event) -> None:
        if (
            isinstance(event, events.Key | events.MouseDown | events.Paste)
            and not event.is_forwarded
        ):
            if isinstance(event, events.Key) and event.key in KEYPAD:
                event = events.Key(KEYPAD[event.key], KEYPAD[event.key])
            if self.machines.attendant and self._is_kept_from_the_tabs(event):
                self.wake()
                return
        await super().on_event(event)
        if isinstance(event, events.Key | events.Resize):
            self.wake()
            self.call_after_refresh(self.wake)

    @on(Gesture)
    @on(Input.Changed)
    @on(events.Key)
    @on(events.Click)
    @on(events.Paste)
    def _dealt_with(self) -> None:
        """Each of these comes back here when a tab has acted on it."""
        self.wake()

    def _is_kept_from_the_tabs(self, event: events.Event) -> bool:
        """In an exhibit, the key that ends the idle screen does nothing else."""
        assert self.machines.attendant
        was_idle = self.machines.unattended
        self.machines.attendant.visits.note_activity()
        if isinstance(event, events.Key):
            character = {"ctrl+x": "\x18", "enter": "\r"}.get(event.key, event.character)
            if character and self._staff_exit(character):
                self.exit()
        return was_idle

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """With a dialog open, its own keys come first, but for the way out."""
        if action != "by_key" or len(self.screen_stack) == 1:
            return True
        return isinstance(parameters[0], int) and ACTIONS[parameters[0]].call == "quit"

    async def action_by_key(self, number: int) -> None:
        action = ACTIONS[number]
        if action in self.allowed():
            if self.page not in action.pages and action.call != "stop":
                self.go_to(self.home_of(action))
            await self.run_action(action.call)
