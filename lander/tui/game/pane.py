"""The 1969 game's tab: the descent, the instruments, the paper, and a row of switches."""

from textual import events
from textual.app import ComposeResult
from textual.containers import Container, Horizontal

from emulators.focal.arithmetic import Arithmetic
from lander import printable
from lander.app.controller import Machines, Page
from lander.host.escapes import ESCAPE
from lander.host.keyboard import lines_as_keys
from lander.lunar.controller import FAST_BAUD
from lander.lunar.program import listings
from lander.lunar.program.tuning import Tuning
from lander.lunar.reference.craft import START
from lander.terminals.serial_line import LineState
from lander.tui.game.gauges import ALTITUDES, Gauges, Readings, VerdictScale, view_of
from lander.tui.widgets.buttons import Buttons, Choice
from lander.tui.widgets.lamp_rows import RegisterLamps
from lander.tui.widgets.pane import Pane, teletype_key
from lander.tui.widgets.paper import PaperRoll
from lander.tui.widgets.scene import Glide, Scene

SIDE_BY_SIDE = 112  # columns
NUMBERS = {Arithmetic.PDP8: "PDP-8 numbers", Arithmetic.IEEE: "IEEE doubles"}
LINE_STATES = {
    LineState.CONNECTED: "● line up",
    LineState.PAUSED: "● line paused (XOFF)",
    LineState.HELD: "● line held up",
    LineState.LOST: "○ line lost",
}


class GamePane(Pane):
    PAGE = Page.GAME

    def __init__(self, machines: Machines) -> None:
        super().__init__(machines)
        self.deck = machines.deck
        self.roll, self.scene, self.gauges = PaperRoll(), Scene(ALTITUDES), Gauges()
        self._lamps, self._verdicts = RegisterLamps(), VerdictScale()
        self._switches = Buttons("switches", gap=2)
        self._glide = Glide()

    def compose(self) -> ComposeResult:
        yield self._switches
        with Container(id="flight"):
            yield self.scene
            yield Horizontal(self.gauges, self._verdicts, self._lamps, id="instruments")
            yield self.roll
        yield self.caption

    def on_resize(self) -> None:
        self.set_class(self.size.width >= SIDE_BY_SIDE and self.size.height >= 24, "-wide")

    def on_key(self, event: events.Key) -> None:
        key = teletype_key(event)
        # Textual passes a sequence that it does not know on as characters, without its ESC.
        # None of these can be part of a rate, so then the host is given the ESC to sort it out.
        if event.character and ("alt+" in event.key or event.character in "[?^"):
            sequence = ESCAPE + event.character.strip("^")
            key = sequence if self.deck.game.log.asking or not key else key
        if event.key in ("pageup", "pagedown"):
            self.roll.roll(-1 if event.key == "pageup" else 1)
        elif key:
            self._type(key)

    def on_paste(self, event: events.Paste) -> None:
        self._type(lines_as_keys(event.text))

    def _type(self, keys: str) -> None:
        self.deck.type(keys)
        self.roll.anchor()

    def depart(self) -> None:
        self.machines.bench.look_away()

    def redraw(self) -> bool:
        deck, log = self.deck, self.deck.game.log
        self.roll.follow(deck.paper, deck.heading_line)
        self.caption.say(deck.words)
        self._switches.offer(self._switch_row())
        craft, landed = log.craft or START, bool(log.landing)
        braking, at_best = deck.spectator.outlook or (None, None)
        arithmetic, best = deck.game.setup.engine.arithmetic, deck.spectator.best
        self.gauges.read(
            Readings(
                craft, landed, arithmetic, braking, at_best, best.report.impact if best else None
            )
        )
        shown_time = self._glide.toward(craft.time)
        arrived = shown_time == craft.time
        on_the_way = deck.spectator.on_the_way(shown_time)
        self.scene.look_at(view_of(*on_the_way, landed and arrived, braking if arrived else None))
        with_lamps = bool(deck.computer) and self.has_class("-wide")
        self._lamps.display = with_lamps
        self._verdicts.display = self.has_class("-wide") and not with_lamps
        self._lamps.watch_computer(deck.computer if with_lamps else None)
        return not arrived

    def _switch_row(self) -> list[Choice]:
        deck, setup = self.deck, self.deck.game.setup
        numbers = "DEC's tape" if deck.computer else NUMBERS[setup.engine.arithmetic]
        speed = "fast print" if deck.baud == FAST_BAUD else f"{deck.baud} baud"
        switches = [
            Choice("", printable(setup.listing.name)[:18], "menu"),
            Choice("F5", _physics(deck.game.tuning), "deck('toggle_physics')"),
            Choice("F6", numbers, "deck('toggle_arithmetic')"),
            Choice("F7", speed, "deck('toggle_baud')"),
        ]
        if deck.line:
            switches[-1] = Choice("", LINE_STATES[deck.line.state], "menu")
        if setup.listing is listings.bundled() and not self.machines.attendant:
            switches.append(Choice("F9", "get Storer's", "deck('fetch')"))
        return switches


def _physics(tuning: Tuning | None) -> str:
    if not tuning:
        return "no lander"
    return f"{tuning.physics}, tuned" if tuning.has_own_constants else f"{tuning.physics} physics"
