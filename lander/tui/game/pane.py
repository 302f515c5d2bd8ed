"""The 1969 game's screen: the descent, the instruments and the paper."""

from textual import events
from textual.app import ComposeResult
from textual.containers import Container, Horizontal
from textual.widget import Widget

from lander import printable
from lander.app.controller import AppSnapshot
from lander.controllers.actions import Action, Type
from lander.controllers.printer import Printed
from lander.host.escapes import ESCAPE, SEVEN_BIT_FORMS
from lander.host.keyboard import lines_as_keys
from lander.lunar.formats.links import LONGEST_LINK, links_in
from lander.lunar.game.actions import (
    Fly,
    FlyAgain,
    FlyTodaysChallenge,
    NudgeRate,
    OpenLink,
    SetHelp,
)
from lander.lunar.game.menus import ChangedSetting
from lander.lunar.game.snapshot import LunarSnapshot
from lander.tui.game.gauges import Gauges
from lander.tui.keys import ACTION_OF_KEY
from lander.tui.widgets.lamp_rows import RegisterLamps
from lander.tui.widgets.pane import LAST_FOOTER_KEYS, Pane, Words, footer_key, teletype_key
from lander.tui.widgets.paper import ROLL_KEYS, PaperRoll
from lander.tui.widgets.scene import Scene, lunar_view

LAMPS_COLUMNS, WIDE_COLUMNS, WIDER_COLUMNS, WIDE_ROWS = 112, 120, 132, 30
SHORT_ROWS = 30
NUDGES = {"up": 1, "down": -1, "right": 10, "left": -10}


class GamePane(Pane):
    """The screen on which the 1969 game is flown, or any other FOCAL program is run."""

    KEYS = {"enter": Type("\r")}
    NEXT_STEPS = (SetHelp, FlyTodaysChallenge, Fly)
    BINDINGS = [
        footer_key("ctrl+e", "Practice"),
        footer_key("ctrl+t", "Hint"),
        footer_key("ctrl+z", "Back"),
        footer_key("ctrl+n", "New"),
        footer_key("ctrl+a", "Autopilot"),
        *LAST_FOOTER_KEYS,
    ]

    def __init__(self) -> None:
        super().__init__(id="game")
        self.roll, self.scene, self.gauges = PaperRoll(), Scene(), Gauges()
        self._lamps, self._settings = RegisterLamps(), Words(id="settings", classes="centred")
        self._caption = Words(classes="caption centred")

    def compose(self) -> ComposeResult:
        yield self._settings
        with Container(id="flight"):
            yield Horizontal(self.scene, self._lamps, id="sky")
            yield self.gauges
            yield self.roll
        yield self._caption

    @property
    def point_of_attention(self) -> Widget:
        return self.roll

    def on_resize(self) -> None:
        self.set_class(self.size.width >= WIDE_COLUMNS and self.size.height >= WIDE_ROWS, "-wide")
        self.set_class(self.size.width >= WIDER_COLUMNS, "-wider")

    def actions_for_key(self, event: events.Key, content: LunarSnapshot) -> list[Action] | None:
        if event.key in ROLL_KEYS:
            self.roll.roll(ROLL_KEYS[event.key])
            return []
        if event.key in NUDGES and content.asks_for_rate:
            return [NudgeRate(NUDGES[event.key])]
        if event.key == "ctrl+l" and event.key in self.own_keys:  # Otherwise it is FOCAL's key.
            return [self.own_keys[event.key]]
        key = teletype_key(event)
        # Textual passes a sequence that it does not know on as characters, without its ESC.
        # No rate has these characters, so the ESC is put back, and the host decodes the sequence.
        if event.character and ("alt+" in event.key or event.character in "[^"):
            sequence = ESCAPE + event.character.strip("^")  # Textual turns an ESC into ^.
            if content.asks_for_rate or not key:
                key = sequence
        if event.character in SEVEN_BIT_FORMS:
            key = event.character
        if not key:
            return super().actions_for_key(event, content)
        self.roll.anchor()
        return [Type(key)]

    def actions_for_paste(self, text: str, content: LunarSnapshot) -> list[Action]:
        self.roll.anchor()
        if links_in(text[:LONGEST_LINK]):
            return [OpenLink(text[: 2 * LONGEST_LINK])]
        return [Type(lines_as_keys(text))]

    def key_name_for(self, action: Action) -> str:
        return "Typing YES" if action == FlyAgain() else super().key_name_for(action)

    def draw(self, game: LunarSnapshot, snapshot: AppSnapshot, /) -> None:
        # In a short window, the sky and the blank lines give way to the report of a landing.
        is_down = game.instruments and game.instruments.now.verdict and not game.at_prompt
        is_short = bool(is_down) and self.size.height < SHORT_ROWS
        self.set_class(is_short, "-short-of-paper")
        self.roll.paper = _without_blank_lines(game.paper) if is_short else game.paper
        self.roll.pinned = _heading_line(game)
        self.note_next_step(game.caption)
        self._caption.text = self.spelled(game.caption)
        settings = "  ·  ".join(map(self._spelled_setting, game.changed_settings))
        self._settings.text = settings or self.spelled(game.offer)
        self._settings.set_class(bool(settings), "-changed")
        self._settings.display = bool(self._settings.text)
        self.set_class(not game.descent, "-paper-only")
        forbidden = (key for key, action in ACTION_OF_KEY.items() if action in game.forbidden)
        self.hidden_footer_keys = frozenset(forbidden)
        self.gauges.shows = game.instruments
        self.scene.shows = lunar_view(game.descent, snapshot.units) if game.descent else None
        self._lamps.shows = snapshot.lamps
        self._lamps.display = bool(snapshot.lamps) and self.size.width >= LAMPS_COLUMNS

    def _spelled_setting(self, switch: ChangedSetting) -> str:
        key = self.key_name_for(switch.action) if switch.action else ""
        return printable(f"{switch.label} ({key})" if key else switch.label)


def _without_blank_lines(paper: Printed) -> Printed:
    *above, at_the_head = paper.lines
    return paper._replace(lines=(*filter(str.strip, above), at_the_head))


def _heading_line(game: LunarSnapshot) -> int | None:
    """Return the line of the paper that names the columns of the flight under way."""
    lines = game.paper.lines
    recent = reversed(range(len(lines))[-300:] if game.asks_for_rate else ())
    return next((n for n in recent if lines[n].startswith("TIME,SECS")), None)
