"""The PDP-8's pane: its teletype, the view of the descent, and its switches."""

from collections.abc import Iterator
from dataclasses import replace

from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Vertical
from textual.widgets import Static

from emulators.machine import BELL, CTRL_C, FORM_FEED, State
from emulators.teletype import BACKSPACE
from lander import LanderError
from lander.host.keyboard import lines_as_keys
from lander.host.pacing import Pace, character_seconds
from lander.lunar import listings as game
from lander.lunar.game import Mission
from lander.lunar.models import MODELS, Model, Outcome
from lander.lunar.pilot import is_perfect
from lander.storage.originals import STORER
from lander.tui.descent import Descent, Reading
from lander.tui.pane import TICK_SECONDS, Exhibit
from lander.tui.paper import PaperRoll

CONTROL_KEYS = {
    "enter": "\r",
    "backspace": BACKSPACE,
    "delete": BACKSPACE,
    "ctrl+j": "\n",
    "ctrl+g": BELL,
    "ctrl+l": FORM_FEED,
}
AT_THE_PROMPT = "FOCAL is listening: W lists the program, G runs it, and F4 starts afresh."
LANDED = "Type YES to fly again, or see this flight under Compare."
BRISK_BAUD, TRUE_BAUD = 19200, 110
SIDE_BY_SIDE = 105  # columns, for the paper and the view
AUTOPILOT_PAUSE, AUTOPILOT_KEY_TICKS = 14, 2


class Pdp8Pane(Exhibit):
    INVITATION = "Type a fuel rate and press Enter: 0 to coast, or 8 to 200 to brake."
    BINDINGS = [
        Binding("f4", "reset", "Reset"),
        Binding("f5", "physics", show=False),
        Binding("f6", "arithmetic", show=False),
        Binding("f7", "baud", show=False),
        Binding("f8", "save", "Save"),
        Binding("f9", "fetch", show=False),
        Binding("ctrl+c", "stop", "Stop"),
        Binding("pageup", "roll(-1)", show=False),
        Binding("pagedown", "roll(1)", show=False),
    ]

    def __init__(self) -> None:
        super().__init__(id="pdp8")
        self.mission = Mission(_best_program(), MODELS[0])
        self.roll = PaperRoll()
        self._descent = Descent(lambda value, form: self.mission.figure(value, form))
        self._switches = Static(id="switches")
        self._baud = BRISK_BAUD
        self._plan: Outcome | None = None
        self._planned_at = 0  # turns into the flight
        self._autopilot_keys: Iterator[str] = iter(())

    def compose(self) -> ComposeResult:
        yield self._switches
        with Container(id="console"):
            yield Vertical(self.roll, id="teletype")
            yield self._descent
        yield self.caption

    def on_mount(self) -> None:
        self._set_switches()

    def on_resize(self) -> None:
        self.set_class(self.size.width >= SIDE_BY_SIDE, "-side-by-side")

    def on_key(self, event: events.Key) -> None:
        if key := event.character if event.is_printable else CONTROL_KEYS.get(event.key):
            event.stop()
            self._type(key)

    def on_paste(self, event: events.Paste) -> None:
        self._type(lines_as_keys(event.text))

    def _type(self, keys: str) -> None:
        self.take_over()
        self.mission.link.type(keys)
        self.roll.anchor()

    @property
    def machine_busy(self) -> bool:
        return not self.mission.link.idle

    def run_machine(self) -> None:
        mission = self.mission
        if printed := mission.advance():
            self.roll.print(printed)
        if mission.craft:
            rate = float(flown[-1]) if (flown := mission.flown) else 0
            self._descent.show(Reading(mission.craft, rate, mission.landed))
        if mission.link.idle and not mission.asks_for_rate:
            self.autopilot = False
            at_prompt = mission.link.machine.state is State.COMMAND
            self.say(AT_THE_PROMPT if at_prompt else LANDED if mission.landed else "")
        elif mission.asks_for_rate and self.caption.content in (AT_THE_PROMPT, LANDED, ""):
            self.say(self.INVITATION)

    # Help from the solver

    def action_autopilot(self) -> None:
        if not self.autopilot and not self.mission.asks_for_rate:
            self._switch_to(self.mission.model)
        super().action_autopilot()
        self._autopilot_keys = iter(())

    def help_the_pilot(self) -> None:
        flown, plan = self.mission.flown, self._plan
        if not self.mission.asks_for_rate:
            self.autopilot = False
            self.say("There is no flight under way. F4 starts one.")
        elif not plan or not self._following(plan):
            self.say("Working out a landing...")
            self.think(self.mission.planner(), self._adopt)
        elif not self.autopilot:
            self.say(f"Hint: burn {plan.rates[len(flown)]}. {_promise(plan)}")
        elif (key := next(self._autopilot_keys, None)) is not None:
            self.mission.link.type(key)
        else:
            self.say(f"Autopilot; any key takes over. {_promise(plan)}")
            keys = (
                BACKSPACE * len(self.mission.link.keyboard.number) + f"{plan.rates[len(flown)]}\r"
            )
            paced = [tick for key in keys for tick in [""] * AUTOPILOT_KEY_TICKS + [key]]
            self._autopilot_keys = iter([""] * AUTOPILOT_PAUSE + paced)

    def _adopt(self, plan: Outcome) -> None:
        self._plan, self._planned_at = plan, len(self.mission.flown)
        self.help_the_pilot()

    def _following(self, plan: Outcome) -> bool:
        """Rates are compared as text: on the PDP-8, 170.0 need not be 170."""
        flown = [str(rate) for rate in self.mission.flown]
        planned = [str(rate) for rate in plan.rates]
        return self._planned_at <= len(flown) < len(planned) and planned[: len(flown)] == flown

    # The switches

    def action_stop(self) -> None:
        self._type(CTRL_C)

    def action_reset(self) -> None:
        self._start(Mission(_best_program(), self.mission.model))

    def action_physics(self) -> None:
        model = self.mission.model
        self._switch_to(replace(model, physics="fixed" if model.physics == "1969" else "1969"))

    def action_arithmetic(self) -> None:
        model = self.mission.model
        self._switch_to(replace(model, arithmetic="ieee" if model.arithmetic == "pdp8" else "pdp8"))

    def action_baud(self) -> None:
        self._baud = TRUE_BAUD if self._baud == BRISK_BAUD else BRISK_BAUD
        self._set_switches()

    def action_roll(self, pages: int) -> None:
        self.roll.scroll_relative(y=pages * (self.roll.size.height - 2), animate=False)

    def action_save(self) -> None:
        try:
            self.notify(f"The paper is saved as {self.roll.save()}", markup=False)
        except OSError as error:
            self.notify(f"Cannot save the paper: {error.strerror}", severity="error", markup=False)

    def action_fetch(self) -> None:
        if self.mission.program.listing.name == game.BUNDLED_NAME:
            self.notify(f"Fetching {STORER.title}...")
            self._fetch()

    @work(thread=True, exclusive=True, group="fetch")
    def _fetch(self) -> None:
        try:
            if not STORER.installed:
                STORER.download()
        except LanderError as error:
            self.notify(
                f"The game goes on, but we {error}", severity="error", timeout=20, markup=False
            )
        else:
            self.call_later(self._fetched)

    def _fetched(self) -> None:
        if self.mission.asks_for_rate and not self.mission.flown:
            self.action_reset()
        else:
            self.notify("Storer's listing is here. F4 loads it.")

    def _switch_to(self, model: Model) -> None:
        try:
            self._start(self.mission.switched_to(model))
        except LanderError:
            self.notify("A line of your program is too long to load again.", severity="error")

    def _start(self, mission: Mission) -> None:
        self.take_over()
        mission.last_flight = self.mission.last_flight
        self.mission, self._plan = mission, None
        self._descent.show(Reading())
        self.roll.print("\r\n\n")
        self.roll.anchor()
        self._set_switches()

    def _set_switches(self) -> None:
        model, name = self.mission.model, self.mission.program.listing.name
        self.mission.link.pace = Pace(character_seconds(self._baud), lead=TICK_SECONDS)
        switches = [
            ("F5", "physics", f"{model.physics} physics"),
            ("F6", "arithmetic", "PDP-8 floats" if model.arithmetic == "pdp8" else "IEEE doubles"),
            ("F7", "baud", "brisk" if self._baud == BRISK_BAUD else "110 baud"),
            *[("F9", "fetch", "get Storer's")] * (name == game.BUNDLED_NAME),
        ]
        labels = (
            f"[@click=app.pdp8('{action}')][b]{key}[/] {text}[/]" for key, action, text in switches
        )
        self._switches.update("  ".join([f"[b]{name.upper()}[/]", *labels]))


def _best_program() -> game.Program:
    return game.original() if STORER.installed else game.bundled()


def _promise(plan: Outcome) -> str:
    report = plan.flight.report
    if is_perfect(plan.flight):
        return f"Aiming for {report.impact} MPH with {report.fuel} lbs left."
    return f"No perfect landing found; the softest is {report.impact} MPH."
