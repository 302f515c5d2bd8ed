"""The front panel's tab: the panel, the code around PC, the Teletype's paper, and the tape."""

from textual import events
from textual.app import ComposeResult
from textual.containers import Container, Vertical

from emulators.pdp8.disassembler import disassemble
from emulators.pdp8.front_panel import Switch
from lander.app.controller import Machines, Page
from lander.controllers.stepping import Speed
from lander.host.keyboard import lines_as_keys
from lander.pdp8.controller import Workbench
from lander.tui.panel.face import CONTROLS, FaceView, PanelFace
from lander.tui.widgets.lamp_rows import in_levels
from lander.tui.widgets.pane import Gesture, Pane, teletype_key
from lander.tui.widgets.paper import PaperRoll
from lander.tui.widgets.pixels import Picture, Pixels

TEXT, DIM, RUNNING_LINE, BREAKPOINT = "#e6dfd0", "#8e9ac0", "#8a4416", "#ff6a55"
TAPE, HOLES = "#e8d9a0", "#14161d"
FRAMES_BETWEEN_LISTINGS = 10  # while it runs, the code is drawn afresh only so often


class CodeListing(Picture):
    BACKGROUND = "#1d2029"
    _first = _rows = 0

    class Clicked(Gesture):
        def __init__(self, address: int) -> None:
            super().__init__()
            self.address = address

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._bench = bench

    def follow(self) -> None:
        """It scrolls only when it must, so that a loop stays still."""
        computer, rows = self._bench.computer, self.size.height
        pc = computer.processor.pc
        if rows != self._rows or not self._first <= pc < self._first + rows - 1:
            self._rows = rows
            self._first = min(max(pc - rows // 3, 0), 4096 - rows)
        self.show((pc, computer.processor.core[self._first :][:rows], computer.breakpoints))

    def on_click(self, event: events.Click) -> None:
        self.post_message(self.Clicked((self._first + event.y) % 4096))

    def draw(self, pixels: Pixels) -> None:
        computer = self._bench.computer
        for row, word in enumerate(computer.processor.core[self._first :][: pixels.height // 2]):
            address = self._first + row
            mnemonic, meaning = disassemble(address, word)
            if here := address == computer.processor.pc:
                pixels.fill(0, 2 * row, pixels.width, 2, RUNNING_LINE)
            pixels.write(0, row, "●" * (address in computer.breakpoints), BREAKPOINT)
            pixels.write(1, row, f"{address:04o} {word:04o}", TEXT if here else DIM)
            pixels.write(11, row, mnemonic * bool(word or here), TEXT, bold=True)
            column = 12 + max(len(mnemonic), 10)
            if len(meaning) > (room := pixels.width - column):
                meaning = meaning[: room - 1] + "…"
            pixels.write(column, row, meaning * bool(word), TEXT if here else DIM)


class TapeStrip(Picture):
    """A frame to a column: Braille's dots are four high, so two rows hold its eight holes."""

    _strip: tuple[str, bytes, int] = ("", b"", 0)

    def follow(self, words: str, tape: bytes, position: int) -> None:
        self._strip = (words, tape, position)
        self.show((words, position))

    def draw(self, pixels: Pixels) -> None:
        words, tape, position = self._strip
        head = pixels.width * 2 // 3
        pixels.write(0, 0, words, DIM)
        pixels.write(head, 0, "▼", BREAKPOINT)
        for column in range(pixels.width):
            if 0 <= (at := position + column - head) < len(tape):
                pixels.fill(column, 2, 1, 4, TAPE)
                for row, holes in enumerate((tape[at] & 15, tape[at] >> 4), 1):
                    pixels.write(column, row, chr(0x2800 + (holes & 7) + 8 * (holes & 8)), HOLES)


class PanelPane(Pane):
    PAGE = Page.PANEL

    def __init__(self, machines: Machines) -> None:
        super().__init__(machines)
        self.bench = machines.bench
        self.face = PanelFace()
        self.code = CodeListing(self.bench)
        self.tape = TapeStrip()
        self.roll = PaperRoll(rises=False)
        self._cursor: int | None = None
        self._frames = 0

    def compose(self) -> ComposeResult:
        with Container(id="bench"):
            yield self.face
            yield self.code
            yield Vertical(self.tape, self.roll, id="peripherals")
        yield self.caption

    def on_resize(self) -> None:
        self.set_class(self.size.width >= 114 and self.size.height >= 32, "-large")

    def on_key(self, event: events.Key) -> None:
        if event.key in ("left", "right"):
            move = 1 if event.key == "right" else -1
            self._cursor = 0 if self._cursor is None else (self._cursor + move) % len(CONTROLS)
        elif event.key in ("up", "down") and self._cursor is not None:
            self._work(CONTROLS[self._cursor])
        elif event.key in ("pageup", "pagedown"):
            self.roll.roll(-1 if event.key == "pageup" else 1)
        elif key := teletype_key(event):
            self.bench.type(key)

    def on_paste(self, event: events.Paste) -> None:
        self.bench.type(lines_as_keys(event.text))

    def on_panel_face_worked(self, worked: PanelFace.Worked) -> None:
        self._work(worked.switch)

    def on_code_listing_clicked(self, clicked: CodeListing.Clicked) -> None:
        self.bench.toggle_breakpoint(clicked.address)

    def _work(self, control: int | Switch) -> None:
        if isinstance(control, Switch):
            self.bench.press(control)
        else:
            self.bench.flip(control)

    def depart(self) -> None:
        self._cursor = None
        self.bench.look_away()

    def left_off_the_foot(self) -> tuple[str, ...]:
        return ("story",)

    def redraw(self) -> bool:
        bench, cpu = self.bench, self.bench.computer.processor
        slow = bench.paused or bench.speed is not Speed.TRUE
        self._frames += 1
        if slow or not bench.busy or self._frames % 2:  # filaments are slow, and so may we be
            lamps = in_levels(bench.panel.lamps(steady=slow))
            octal = (cpu.pc, cpu.ma, cpu.mb, cpu.ac) * slow
            pace = "hurried" if bench.hurried else bench.speed.value
            title = f"{bench.title}: {'stopped' if bench.paused else pace}"
            latched = frozenset(bench.panel.latched)
            self.face.look_at(FaceView(lamps, cpu.switches, latched, octal, self._cursor, title))
        if slow or not bench.busy or self._frames % FRAMES_BETWEEN_LISTINGS == 1:
            self.code.follow()
        self.roll.follow(bench.paper)
        self.caption.say(bench.words)
        reader = bench.reader
        self.tape.display = bool(reader or bench.punched)
        if reader and (reader.position < len(reader.tape) or not bench.punched):
            self.tape.follow(
                f"Read {reader.position:,} of {len(reader.tape):,}", reader.tape, reader.position
            )
        elif bench.punched:
            self.tape.follow(
                f"Punched {len(bench.punched):,}", bench.punched, len(bench.punched) - 1
            )
        return False
