"""The Mathemagician's tab: the calculator, and beside it the descent or the inside of its chip."""

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from emulators.mathemagician.board import MATRIX
from lander.app.controller import Machines, Page
from lander.calculator import readout
from lander.calculator.keys import KEY_NAMES
from lander.calculator.reference.rules import FULL_BURN, START, Ending, Position
from lander.controllers.stepping import Speed
from lander.tui.calculator.chip_view import ProgramView, WorksView
from lander.tui.calculator.keypad import Keypad, KeypadView, KeyPressed
from lander.tui.calculator.leds import Leds, Overlay
from lander.tui.widgets.pane import Pane, Words, teletype_key
from lander.tui.widgets.scene import Aftermath, Glide, Scale, Scene, View

KEYBOARD = {typed: key for typed, key in KEY_NAMES.items() if key in MATRIX} | {
    "s": "SEL",
    "n": "NXT",
    "\r": "=",
}
HEIGHTS = Scale(370, 0.7, {300: "300", 200: "200", 100: "100", 20: "20"})
AFTERMATHS = {
    Ending.PERFECT: Aftermath.FLAG,
    Ending.REPAIRABLE: Aftermath.BROKEN_LEGS,
    Ending.CRASH: Aftermath.WRECK,
}
LANDER_OVERLAY = Overlay(readout.LAMP_NAMES, readout.CAPTIONS)
FRAMES_BETWEEN_LOOKS = 4  # at true speed the inside is a blur, and is drawn only so often


def view_between(positions: list[Position], turn: float) -> View:
    """Part of the way through a turn."""
    before, after = positions[int(turn)], positions[min(int(turn) + 1, len(positions) - 1)]
    height = before.height + (after.height - before.height) * (turn % 1)
    aftermath = AFTERMATHS[before.ending] if before.ending else None
    return View(height, (before.fuel - after.fuel) / FULL_BURN, aftermath)


class CalculatorPane(Pane):
    PAGE = Page.CALCULATOR

    def __init__(self, machines: Machines) -> None:
        super().__init__(machines)
        self.desk = machines.desk
        self.leds, self.keypad, self.scene = Leds(), Keypad(), Scene(HEIGHTS)
        self._small_leds, self._burns = Leds(id="small-leds"), Words(id="burns")
        self.program, self.works = ProgramView(self.desk), WorksView(self.desk)
        self._glide, self._frames = Glide(), 0

    def compose(self) -> ComposeResult:
        with Horizontal(id="desk"):
            yield Vertical(self.leds, self.keypad, id="case")
            yield Vertical(self.scene, self._burns, id="outside")
            yield Vertical(self._small_leds, self.program, id="program")
            yield self.works
        yield self.caption

    def on_resize(self) -> None:
        self.set_class(self.size.width < 116, "-narrow")
        self.set_class(self.size.height < 27, "-short")

    def on_key(self, event: events.Key) -> None:
        typed = (teletype_key(event) or "").lower()
        if event.key == "escape" or typed == "\b":
            self.desk.clear()
        elif typed == "o":
            self.desk.toggle_power()
        elif typed == "p":
            self.desk.toggle_players()
        elif typed in KEYBOARD:
            self.desk.press(KEYBOARD[typed])

    def on_paste(self, event: events.Paste) -> None:
        self.desk.paste(event.text)

    def on_key_pressed(self, pressed: KeyPressed) -> None:
        self.desk.press(pressed.name)

    def on_keypad_power_slid(self) -> None:
        self.desk.toggle_power()

    def on_keypad_players_slid(self) -> None:
        self.desk.toggle_players()

    def left_off_the_foot(self) -> tuple[str, ...]:
        if self.desk.watched:
            return ("hint", "autopilot", "take_back", "new_game", "story")
        return ("run_or_pause", "step", "run_to_key", "slow_motion", "story")

    def redraw(self) -> bool:
        desk, board = self.desk, self.desk.board
        self.set_class(desk.watched, "-inside")
        self.caption.say(desk.words)
        for leds in (self.leds, self._small_leds):
            leds.light(desk.segments, LANDER_OVERLAY if desk.track.positions else None)
        down, unused = frozenset(board.closed), tuple(desk.unused_keys)
        self.keypad.look_at(KeypadView(down, board.powered, board.two_players, unused))
        if desk.watched:
            self._frames += 1
            if (
                desk.paused
                or desk.speed is not Speed.TRUE
                or self._frames % FRAMES_BETWEEN_LOOKS == 1
            ):
                self.program.follow()
                self.works.follow()
            return False
        self._burns.say(
            f"Burns: {' '.join(map(str, desk.track.burns))}"
            if desk.track.positions
            else "No flight yet"
        )
        if desk.tutor.taking_off:
            position, burn = desk.tutor.taking_off
            self.scene.look_at(View(position.height, burn / FULL_BURN))
            return False
        turn = self._glide.toward(len(desk.track.burns))
        self.scene.look_at(view_between(desk.track.positions or [START], turn))
        return turn != len(desk.track.burns)
