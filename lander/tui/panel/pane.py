"""The front panel's page: the panel, the code around PC, the Teletype's paper, and the tape."""

from textual import events
from textual.app import ComposeResult
from textual.containers import Container, Vertical

from emulators.pdp8.front_panel import Switch
from emulators.pdp8.processor import WORD
from lander.app.controller import AppSnapshot
from lander.controllers.actions import Action, Type
from lander.host.keyboard import lines_as_keys
from lander.pdp8.actions import PressSwitch, SetSwitches, ToggleBreakpoint
from lander.pdp8.snapshot import PanelSnapshot
from lander.tui.panel.code_listing import CodeListing
from lander.tui.panel.face import CONTROLS, SWITCH_REGISTER, PanelFace
from lander.tui.panel.tape_strip import TapeStrip
from lander.tui.widgets.pane import LAST_FOOTER_KEYS, Pane, Words, footer_key, teletype_key
from lander.tui.widgets.paper import ROLL_KEYS, PaperRoll

LETTERS = {
    "s": Switch.START,
    "l": Switch.LOAD_ADD,
    "d": Switch.DEP,
    "e": Switch.EXAM,
    "c": Switch.CONT,
    "t": Switch.SING_STEP,
    "i": Switch.SING_INST,
}
KEYS_WHILE_STOPPED = (
    "Type four octal digits for the switches; then L is Load Add, E Exam, D Dep, S Start, C Cont, "
    "T Sing Step, I Sing Inst, and B a breakpoint."
)


class PanelPane(Pane):
    """The page of the PDP-8/I. Keys go to its Teletype, or to its switches while it is stopped."""

    BINDINGS = [
        footer_key("ctrl+r", "Run/pause"),
        footer_key("ctrl+x", "Step"),
        footer_key("ctrl+u", "To key"),
        footer_key("ctrl+f", "Slow"),
        *LAST_FOOTER_KEYS,
    ]

    def __init__(self) -> None:
        super().__init__(id="panel")
        self.face, self.code = PanelFace(), CodeListing()
        self.tape, self.roll = TapeStrip(), PaperRoll()
        self._caption = Words(classes="caption centred")
        self._cursor: int | None = None

    def compose(self) -> ComposeResult:
        with Container(id="bench"):
            yield self.face
            yield self.code
            yield Vertical(self.tape, self.roll, id="peripherals")
        yield self._caption

    def on_resize(self) -> None:
        self.set_class(self.size.width >= 114 and self.size.height >= 32, "-large")

    def take_focus(self) -> None:
        super().take_focus()
        self._cursor = None

    def actions_for_key(self, event: events.Key, content: PanelSnapshot) -> list[Action] | None:
        if event.key in ("left", "right"):
            move = 1 if event.key == "right" else -1
            place = SWITCH_REGISTER if self._cursor is None else self._cursor + move
            self._cursor = place % len(CONTROLS)
            return []
        if event.key in ("up", "down") and self._cursor is not None:
            return [CONTROLS[self._cursor]]
        if event.key in ROLL_KEYS:
            self.roll.roll(ROLL_KEYS[event.key])
            return []
        key = teletype_key(event)
        return self._actions_for_text(key, content) if key else None

    def actions_for_paste(self, text: str, content: PanelSnapshot) -> list[Action]:
        return self._actions_for_text(lines_as_keys(text), content)

    def _actions_for_text(self, text: str, panel: PanelSnapshot) -> list[Action]:
        if not panel.stopped:
            self.roll.anchor()
            return [Type(text)]
        word = panel.face.switch_register
        actions: list[Action] = []
        for key in text.lower():
            if key in "01234567":
                word = (word << 3 | int(key)) & WORD
                actions.append(SetSwitches(word))
            elif key in LETTERS:
                actions.append(PressSwitch(LETTERS[key]))
            elif key == "b":
                inst_field = panel.face.field_switches & 0o7
                actions.append(ToggleBreakpoint(inst_field << 12 | word))
        return actions

    def key_name_for(self, action: Action) -> str:
        if isinstance(action, SetSwitches):
            return f"Type {action.word:04o}"
        for letter, switch in LETTERS.items():
            if action == PressSwitch(switch):
                return f"{switch.value} ({letter.upper()})"
        return super().key_name_for(action)

    def draw(self, snapshot: AppSnapshot) -> None:
        panel = snapshot.content
        assert isinstance(panel, PanelSnapshot)
        self.face.shows, self.code.shows = (panel.face, self._cursor), panel.code
        self.tape.shows, self.tape.display = panel.tape, bool(panel.tape)
        self.roll.paper = panel.paper
        words = self.spelled(panel.caption)
        self._caption.text = f"{words} {KEYS_WHILE_STOPPED}" if panel.awaits_switches else words
