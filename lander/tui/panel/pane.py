"""The front panel's screen: the panel, the code around PC, the Teletype's paper, and the tape."""

from textual import events
from textual.app import ComposeResult
from textual.containers import Container, Vertical
from textual.widget import Widget

from emulators.pdp8.front_panel import Switch
from emulators.pdp8.processor import WORD
from lander.app.controller import AppSnapshot
from lander.controllers.actions import Action, Type
from lander.host.keyboard import lines_as_keys
from lander.pdp8.actions import (
    DoNextStep,
    PressSwitch,
    ReturnToMine,
    SetSwitches,
    ToggleBreakpoint,
    ToggleHurry,
)
from lander.pdp8.snapshot import CodeLine, Disassembly, PanelSnapshot, Tape
from lander.tui.panel.face import CONTROLS, SWITCH_REGISTER, PanelFace
from lander.tui.widgets.pane import LAST_FOOTER_KEYS, Pane, Request, Words, footer_key, teletype_key
from lander.tui.widgets.paper import ROLL_KEYS, PaperRoll
from lander.tui.widgets.pixels import Picture, Pixels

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
    "Octal digits set the switches; L is Load Add, E Exam, D Dep, S Start, C Cont, T Sing Step, "
    "I Sing Inst, B a breakpoint."
)
COLUMNS_FOR_BOTH = 140
"""In a window this wide, the code fits beside whole lines of the paper."""


LABEL, HEAD, PAPER, HOLES = "#8e9ac0", "#ff6a55", "#e8d9a0", "#14161d"


class TapeStrip(Picture[Tape]):
    """Draws a frame in each column. Braille's dots are four high, so two rows hold eight holes."""

    def draw(self, pixels: Pixels, tape: Tape) -> None:
        head = pixels.width * 2 // 3
        pixels.write(0, 0, tape.label, LABEL)
        pixels.write(head, 0, "▼", HEAD)
        for column in range(pixels.width):
            if 0 <= (at := tape.position + column - head) < len(tape.frames):
                pixels.fill(column, 2, 1, 4, PAPER)
                for row, holes in enumerate((tape.frames[at] & 15, tape.frames[at] >> 4), 1):
                    pixels.write(column, row, _braille_column(holes), HOLES)


def _braille_column(holes: int) -> str:
    """Return the Braille character that has these four bits down its left side."""
    upper_dots = holes & 0b111
    lowest_dot = 0x40 if holes & 0b1000 else 0
    return chr(0x2800 + upper_dots + lowest_dot)


TEXT, DIM, RUNNING_LINE, BREAKPOINT = "#e6dfd0", "#8e9ac0", "#8a4416", "#ff6a55"


class CodeListing(Picture[Disassembly]):
    """Draws the code, and sets a breakpoint at a line that is clicked."""

    BACKGROUND = "#1d2029"
    _first_address = -100  # No address is this low, so the first drawing chooses one.

    def on_click(self, event: events.Click) -> None:
        self.post_message(Request(ToggleBreakpoint(self._first_address + event.y)))

    def draw(self, pixels: Pixels, code: Disassembly) -> None:
        rows, lowest, highest = pixels.height // 2, code.lines[0].address, code.lines[-1].address
        # The listing scrolls only when it must, so that it stays still while a loop runs.
        if not max(code.pc - rows + 2, lowest) <= self._first_address <= code.pc:
            self._first_address = max(min(code.pc - rows // 3, highest + 1 - rows), lowest)
        first = self._first_address - lowest
        for row, line in enumerate(code.lines[first : first + rows]):
            _draw_line(pixels, row, line, running=line.address == code.pc)


def _draw_line(pixels: Pixels, row: int, line: CodeLine, running: bool) -> None:
    ink = TEXT if running else DIM
    if running:
        pixels.fill(0, 2 * row, pixels.width, 2, RUNNING_LINE)
    if line.breakpoint:
        pixels.write(0, row, "●", BREAKPOINT)
    figures = f"{line.address:04o} {line.word:04o}"  # Beyond field 0, an address has five digits.
    pixels.write(1, row, figures, ink)
    if line.word or running:
        pixels.write(len(figures) + 2, row, line.mnemonic, TEXT, bold=True)
    if line.word:
        column = len(figures) + 3 + max(len(line.mnemonic), 10)
        pixels.write(column, row, line.meaning, ink)


class PanelPane(Pane):
    """The PDP-8/I's screen. Keys go to its Teletype, or to its switches while it is stopped."""

    KEYS = {"ctrl+t": DoNextStep(), "ctrl+a": ToggleHurry(), "ctrl+z": ReturnToMine()}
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
        self._takes_typing = False
        self._is_choosing = False
        """Whether an arrow has chosen or worked a switch since the last key for the Teletype."""

    def compose(self) -> ComposeResult:
        with Container(id="bench"):
            yield self.face
            yield self.code
            yield Vertical(self.tape, self.roll, id="peripherals")
        yield self._caption

    @property
    def point_of_attention(self) -> Widget:
        return self.roll if self._takes_typing and not self._is_choosing else self.face

    def on_resize(self) -> None:
        self.set_class(self.size.width >= 114 and self.size.height >= 32, "-large")

    def take_focus(self) -> None:
        super().take_focus()
        self._cursor, self._is_choosing = None, False

    def actions_for_key(self, event: events.Key, content: PanelSnapshot) -> list[Action] | None:
        if event.key in ("left", "right"):
            move = 1 if event.key == "right" else -1
            place = SWITCH_REGISTER if self._cursor is None else self._cursor + move
            self._cursor, self._is_choosing = place % len(CONTROLS), True
            return []
        if event.key in ("up", "down") and self._cursor is not None:
            self._is_choosing = True
            return [CONTROLS[self._cursor]]
        if event.key in ROLL_KEYS:
            self.roll.roll(ROLL_KEYS[event.key])
            return []
        key = teletype_key(event)
        return (
            self._actions_for_text(key, content) if key else super().actions_for_key(event, content)
        )

    def actions_for_paste(self, text: str, content: PanelSnapshot) -> list[Action]:
        return self._actions_for_text(lines_as_keys(text), content)

    def _actions_for_text(self, text: str, panel: PanelSnapshot) -> list[Action]:
        if panel.takes_typing:
            self.roll.anchor()
            self._is_choosing = False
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
        if action == PressSwitch(Switch.STOP):
            return "Stop (Ctrl-R)"
        if isinstance(action, SetSwitches):
            return f"Type {action.word:04o}"
        for letter, switch in LETTERS.items():
            if action == PressSwitch(switch):
                return f"{switch.value} ({letter.upper()})"
        return super().key_name_for(action)

    def draw(self, panel: PanelSnapshot, snapshot: AppSnapshot, /) -> None:
        self.face.shows, self.code.shows = (panel.face, self._cursor), panel.code
        self.tape.shows = tape = panel.tape
        is_spent = tape and tape.position == len(tape.frames)
        self.tape.display = bool(tape) and not (is_spent and any(panel.paper.lines))
        # The face has no `registers` at true speed, when the code too changes too fast to be read.
        is_printing = any(panel.paper.lines) and not panel.face.registers
        self.set_class(is_printing and self.size.width < COLUMNS_FOR_BOTH, "-paper-only")
        self.roll.paper, self._takes_typing = panel.paper, panel.takes_typing
        words = self.spelled(panel.caption)
        self._caption.text = f"{words} {KEYS_WHILE_STOPPED}" if panel.awaits_switches else words
