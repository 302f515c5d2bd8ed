"""The Compare pane: one schedule under all five models, following every key."""

from decimal import Decimal
from itertools import cycle

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.reactive import reactive
from textual.widget import Widget
from textual.widgets import Input, Label, Static

from lander import LanderError
from lander.lunar import schedule
from lander.lunar.comparison import Comparison, findings, tables
from lander.lunar.comparison.plot import last_moments
from lander.lunar.reference.craft import FULL_RATE, LEAST_RATE

FINEST_STEP, WIDEST_ZOOM = -12, 6
SETTLE_SECONDS = 0.02  # so that a held key does not queue up a comparison for every repeat


class Plot(Widget):
    comparison: reactive[Comparison | None] = reactive(None)
    zoom = reactive(0)

    def render(self) -> Text:
        width, height = self.size
        if not self.comparison or width < 20 or height < 6:
            return Text()
        return last_moments(self.comparison, width, height, zoom_out=5**self.zoom)


class ComparePane(Vertical):
    BINDINGS = [
        Binding("up", "nudge(1)", "Nudge", key_display="↑↓"),
        Binding("down", "nudge(-1)", show=False),
        Binding("pageup", "step(1)", show=False),
        Binding("pagedown", "step(-1)", show=False),
        Binding("f2", "preset", "Preset"),
        Binding("f3", "app.compare_flight", "My flight"),
        Binding("f4", "words", "Words"),
        Binding("f5", "zoom(-1)", "Zoom", key_display="f5/f6"),
        Binding("f6", "zoom(1)", show=False),
    ]

    def __init__(self) -> None:
        super().__init__(id="compare")
        self.entry = Input(compact=True, select_on_focus=False, max_length=20_000)
        self.plot = Plot()
        self._title = Label(id="source")
        self._table, self._knob = Static(id="outcomes"), Static(id="knob")
        self.remarks = Static(markup=False, id="remarks")
        self._presets = cycle(schedule.PRESETS.items())
        self._critical = self._step = 0  # a turn, and a power of ten
        self._nudged_to = self._loaded = ""
        self._due = False

    def compose(self) -> ComposeResult:
        yield Horizontal(self._title, self.entry, id="schedule")
        yield Horizontal(self._table, self._knob, id="results")
        yield self.plot
        yield self.remarks

    def on_mount(self) -> None:
        self.action_preset()

    @property
    def at_rest(self) -> bool:
        return not self._due

    def load(self, name: str, text: str) -> None:
        self._title.update(name.upper())
        self.entry.value = self._loaded = text

    def action_preset(self) -> None:
        self.load(*next(self._presets))

    def action_words(self) -> None:
        """A small screen has room for the plot or for all of a long story, but not for both."""
        self.toggle_class("-words")

    def action_zoom(self, change: int) -> None:
        self.plot.zoom = min(max(self.plot.zoom + change, 0), WIDEST_ZOOM)

    def action_step(self, change: int) -> None:
        self._step = min(max(self._step + change, FINEST_STEP), 1)
        self._nudged_to = self.entry.value
        self._compare()

    def action_nudge(self, direction: int) -> None:
        if rates := self._rates():
            nudged = rates[self._critical] + Decimal(direction).scaleb(self._step)
            if not schedule.allowed(nudged):  # jump the gap between off and the lowest rate
                below = LEAST_RATE if direction > 0 else 0
                nudged = Decimal(FULL_RATE if nudged > FULL_RATE else below)
            rates[self._critical] = nudged
            self.entry.value = self._nudged_to = schedule.abbreviate(rates)

    def on_input_changed(self) -> None:
        if not self._due:
            self._due = True
            self.set_timer(SETTLE_SECONDS, self._compare)

    def _rates(self) -> list[Decimal] | None:
        try:
            rates = schedule.parse(self.entry.value)
        except LanderError as error:
            self.remarks.update(f"Not flown: {error}.")
            return None
        if self.entry.value != self._nudged_to:
            self._critical = schedule.critical_turn(rates)
            self._step = max(min(int(rates[self._critical].as_tuple().exponent), 0), FINEST_STEP)
        return rates

    def _compare(self) -> None:
        self._due = False
        if self.entry.value != self._loaded:
            self._title.update("SCHEDULE")
        rates = self._rates()
        self.set_class(not rates, "-stale")
        if not rates:
            return
        self.plot.comparison = comparison = Comparison.of(rates)
        self._table.update(tables.outcome_table(comparison.outcomes))
        self.remarks.update("\n".join(findings.partings(comparison) + findings.notes(comparison)))
        self._knob.update(
            f"Turn {self._critical + 1} burns\n[b $accent]{rates[self._critical]}[/]\n\n"
            f"[b]↑ ↓[/] nudge it by\n[b]{Decimal(1).scaleb(self._step):f}[/]\n"
            "[b]PgUp PgDn[/] set the step"
        )
