"""The application: which panes are on the screen, and the keys that work everywhere."""

from decimal import Decimal
from pathlib import Path

from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalScroll
from textual.screen import ModalScreen
from textual.theme import Theme
from textual.widgets import Footer, Markdown, Static, Tab, Tabs

from lander.lunar import schedule
from lander.tui.calculator_pane import MathemagicianPane
from lander.tui.compare_pane import ComparePane
from lander.tui.game_pane import Pdp8Pane

BOTH_MACHINES = 132  # columns
TITLES = {"pdp8": "PDP-8 · 1969", "mathemagician": "Mathemagician · 1980", "compare": "Compare"}
GALLERY = Theme(
    "gallery",
    primary="#d9772b",
    accent="#f2b84b",
    foreground="#e6dfd0",
    background="#14161d",
    surface="#1d2029",
    panel="#262a36",
)


class Help(ModalScreen[None]):
    BINDINGS = [Binding("escape,f1,q", "dismiss", "Close")]

    def compose(self) -> ComposeResult:
        yield VerticalScroll(Markdown(Path(__file__).with_name("help.md").read_text("utf-8")))
        yield Footer(compact=True)


class LanderApp(App[None]):
    TITLE = "lander"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    AUTO_FOCUS = "#pdp8, Help VerticalScroll"
    BINDINGS = [
        Binding("f1", "help", "Help"),
        Binding("tab", "next_pane(1)", "Next", priority=True),
        Binding("shift+tab", "next_pane(-1)", show=False, priority=True),
        Binding("ctrl+q", "quit", "Quit", priority=True),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.register_theme(GALLERY)
        self.theme = GALLERY.name
        self.pdp8, self.mathemagician, self.compare = Pdp8Pane(), MathemagicianPane(), ComparePane()
        self._tabs = Tabs(*(Tab(title, id=f"to-{name}") for name, title in TITLES.items()))
        self._tabs.can_focus = False
        self._current = "pdp8"
        self._flight_compared: list[Decimal] = []

    def compose(self) -> ComposeResult:
        yield Horizontal(Static("LUNAR LANDER", id="sign"), self._tabs, id="top")
        yield Horizontal(self.pdp8, self.mathemagician, self.compare, id="floor")
        yield Footer(compact=True)

    def on_resize(self, event: events.Resize) -> None:
        self._arrange(event.size.width)

    def on_tabs_tab_activated(self) -> None:
        self._go_to(self._tabs.active.removeprefix("to-"))

    def on_descendant_focus(self) -> None:
        if self.focused in (self.pdp8, self.mathemagician):  # by a click, when both are on show
            self._go_to(self.focused.id or "")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action == "quit" or not isinstance(self.screen, Help)

    def action_help(self) -> None:
        self.push_screen(Help())

    def action_next_pane(self, direction: int) -> None:
        names = list(TITLES)
        self._go_to(names[(names.index(self._current) + direction) % len(names)])

    async def action_pdp8(self, action: str) -> None:
        await self.pdp8.run_action(action)

    def action_compare_flight(self) -> None:
        mission = self.pdp8.mission
        if rates := mission.last_flight or mission.flown:
            self._flight_compared = rates
            self.compare.load("your flight", schedule.abbreviate(rates))
        else:
            self.notify("Fly the PDP-8 first.")

    def _go_to(self, name: str) -> None:
        if name == self._current:
            return
        self._current, self._tabs.active = name, f"to-{name}"
        self._arrange(self.size.width)
        panes = {"pdp8": self.pdp8, "mathemagician": self.mathemagician}
        self.screen.set_focus(panes.get(name, self.compare.entry))
        if name == "compare" and self.pdp8.mission.last_flight not in ([], self._flight_compared):
            self.action_compare_flight()

    def _arrange(self, width: int) -> None:
        both = width >= BOTH_MACHINES and self._current != "compare"
        self.compare.display = self._current == "compare"
        for pane in (self.pdp8, self.mathemagician):
            pane.display = both or pane.id == self._current
            pane.set_class(both, "-sharing")
