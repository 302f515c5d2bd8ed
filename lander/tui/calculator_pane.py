"""The Mathemagician's pane: its case, keys and switches."""

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Grid, Horizontal, Vertical
from textual.message import Message
from textual.widgets import Static

from emulators.mathemagician.board import FRAMES_PER_SECOND, KEYPAD, Mathemagician
from lander import LanderError
from lander.calculator import readout as calculator
from lander.calculator.routes import Advice, advise
from lander.tui.leds import Leds
from lander.tui.pane import TICK_SECONDS, Exhibit

KEYBOARD = calculator.KEY_NAMES | {"s": "SEL", "n": "NXT", "\r": "="}
LEGENDS = {"x": "×", "/": "÷", "-": "−"}
FRAMES_PER_TICK = round(TICK_SECONDS * FRAMES_PER_SECOND)
MOST_HURRY = 40  # times the real speed, when keys are queued
AUTOPILOT_PAUSE = 8  # ticks
OUTLOOKS = {
    "perfect": "A perfect landing is still possible.",
    "repairable": "A perfect landing is no longer possible; a repairable one is.",
    "crash": "A perfect landing is no longer possible, and a crash is certain.",
}


class Control(Static):
    """A key or a slide switch."""

    class Pressed(Message):
        def __init__(self, name: str) -> None:
            super().__init__()
            self.name = name

    def on_click(self) -> None:
        self.post_message(self.Pressed(self.name or ""))


class MathemagicianPane(Exhibit):
    INVITATION = "To fly, click SEL 6 NXT, or Tab here and type S 6 N. Each digit is a burn."
    BINDINGS = [
        Binding("f4", "new_game", "New game"),
        Binding("o", "power", "On/off"),
        Binding("p", "players", "Players"),
    ]

    def __init__(self) -> None:
        super().__init__(id="mathemagician")
        self.board = Mathemagician(calculator.firmware())
        self._leds = Leds()
        self._keys = {
            key: Control(LEGENDS.get(key, key), name=key, markup=False, classes=_key_classes(key))
            for row in KEYPAD
            for key in row
        }
        self._power = Control(name="power", classes="slide")
        self._players = Control(name="players", classes="slide")
        self._pause = 0

    def compose(self) -> ComposeResult:
        with Vertical(id="case"):
            yield self._leds
            with Horizontal(id="slides"):
                yield self._power
                yield Static("Mathemagician", id="maker")
                yield self._players
            yield Grid(*self._keys.values(), id="keypad")
        yield self.caption

    def on_mount(self) -> None:
        self._draw_slides()

    def on_key(self, event: events.Key) -> None:
        if key := KEYBOARD.get((event.character or "").lower()):
            event.stop()
            self._press(key)

    def on_paste(self, event: events.Paste) -> None:
        try:
            self._press(*(key for key in calculator.parse_keys(event.text) if key in self._keys))
        except LanderError as error:
            self.say(f"Nothing was pasted: {error}")

    def on_control_pressed(self, pressed: Control.Pressed) -> None:
        if pressed.name == "power":
            self.action_power()
        elif pressed.name == "players":
            self.action_players()
        else:
            self._press(pressed.name)

    def _press(self, *keys: str) -> None:
        self.take_over()
        for key in keys:
            self.board.press(key)

    def action_new_game(self) -> None:
        if not self.board.powered:
            self.action_power()
        self._press(*calculator.START_GAME)

    def action_power(self) -> None:
        self.take_over()
        self.board.switch_power(not self.board.powered)
        self._draw_slides()

    def action_players(self) -> None:
        self.board.two_players = not self.board.two_players
        self._draw_slides()

    def _draw_slides(self) -> None:
        self._power.update(f"OFF {_slide(self.board.powered)} ON")
        self._players.update(f"PLAYERS 1 {_slide(self.board.two_players)} 2")

    @property
    def machine_busy(self) -> bool:
        return self.board.state.busy

    def run_machine(self) -> None:
        self.board.run(FRAMES_PER_TICK * min(1 + self.board.keys_waiting, MOST_HURRY))
        self._leds.segments = self.board.segments
        for name, key in self._keys.items():
            key.set_class(name in self.board.closed, "-down")
        if not self.machine_busy and (ending := calculator.read_ending(self.board.segments)):
            self.autopilot = False
            self.say(f"Landed: {ending}. NXT (the N key) flies again.")

    # Help from the solver

    def action_autopilot(self) -> None:
        position = calculator.read_position(self.board.segments)
        if not self.autopilot and (not position or position.ending):
            self.action_new_game()
        super().action_autopilot()

    def help_the_pilot(self) -> None:
        position = calculator.read_position(self.board.segments)
        if not position or position.ending:
            self.autopilot = False
            self.say(f"There is no flight under way. {self.INVITATION}")
        elif self.autopilot and self._pause:
            self._pause -= 1
        else:
            self.think(lambda _: advise(position), self._follow)

    def _follow(self, advice: Advice) -> None:
        if self.autopilot:
            self.say(f"Autopilot; any key takes over. {OUTLOOKS[advice.ending]}")
            self.board.press(str(advice.burn))
            self._pause = AUTOPILOT_PAUSE
        else:
            self.say(f"Hint: burn {advice.burn}. {OUTLOOKS[advice.ending]}")


def _key_classes(key: str) -> str:
    return f"key {'digit' if key.isdigit() else 'sign' if key in '+-x/=' else 'function'}"


def _slide(right: bool) -> str:
    knob, slot = "[#f4ecd8 on #f4ecd8]██[/]", "[on #1a1210]  [/]"
    return slot + knob if right else knob + slot
