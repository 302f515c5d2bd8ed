"""The dialog that shows a flight's link, and copies it."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import Input

from lander.lunar.formats.links import LONGEST_NAME
from lander.tui.dialogs import Dialog
from lander.tui.widgets.pane import Words

HOW_TO_OPEN = (
    "Whoever has this link can fly your flight again: they paste it into the game, or give it "
    "to `lander --flight` in quotes."
)
COPIED = "Copied, if your terminal allows it. If not, hold Shift and select it with the mouse."


class LinkDialog(Dialog[None]):
    """Shows a flight's link, which changes as the player types a name."""

    AUTO_FOCUS = "Input"
    BINDINGS = [Binding("escape,ctrl+c", "dismiss")]

    def __init__(self, link_for: Callable[[str], str]) -> None:
        super().__init__()
        self._link_for = link_for
        self.link, self._remark = Words(id="link"), Words()
        self._entry = Input(placeholder="Your name, if you like", max_length=LONGEST_NAME)
        self._entry.compact = True

    def compose(self) -> ComposeResult:
        with VerticalScroll() as box:
            box.border_title = "Share this flight"
            box.border_subtitle = "Enter copies the link. Escape closes"
            yield from (self._entry, self.link, self._remark)

    def on_mount(self) -> None:
        self.on_input_changed()

    def on_input_changed(self) -> None:
        self.link.text, self._remark.text = self._link_for(self._entry.value), HOW_TO_OPEN

    def on_input_submitted(self) -> None:
        self.app.copy_to_clipboard(self.link.text)
        self._remark.text = COPIED
