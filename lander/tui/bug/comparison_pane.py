"""The Compare and Sweep tabs: one schedule under every model, following every key."""

from decimal import Decimal

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import Input, Static

from lander.app.controller import Machines, Page
from lander.charts.table import Column, Table
from lander.drawing.text import draw_marked_line, draw_table
from lander.lunar.comparison import findings, tables
from lander.lunar.comparison.altitude_charts import landing_chart
from lander.lunar.comparison.faulty_line import faulty_line, having_the_fault
from lander.lunar.comparison.side_by_side import Comparison
from lander.tui.widgets.buttons import Buttons, Choice
from lander.tui.widgets.chart_view import ChartView
from lander.tui.widgets.pane import Gesture, Pane, Words

KNOBS = {
    "up": ("nudge", 1),
    "down": ("nudge", -1),
    "left_square_bracket": ("change_step", -1),
    "right_square_bracket": ("change_step", 1),
    "greater_than_sign": ("change_zoom", -1),
    "less_than_sign": ("change_zoom", 1),
}


class ScheduleEntry(Input):
    class LinesPasted(Gesture):
        def __init__(self, text: str) -> None:
            super().__init__()
            self.text = text

    def __init__(self) -> None:
        super().__init__(compact=True, select_on_focus=False, max_length=50_000)
        self.cursor_blink = False

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return key not in KNOBS and super().check_consume_key(key, character)

    def on_paste(self, event: events.Paste) -> None:
        if len(event.text.strip().splitlines()) > 1:
            event.prevent_default().stop()
            self.post_message(self.LinesPasted(event.text))


class SchedulePane(Pane, can_focus=False, can_focus_children=True):
    BINDINGS = [Binding(key, f"app.explore{knob!r}", priority=True) for key, knob in KNOBS.items()]

    def __init__(self, machines: Machines) -> None:
        super().__init__(machines)
        self.explorer, self.entry, self.chart = machines.explorer, ScheduleEntry(), ChartView()
        self._title, self.table = Words(classes="source"), Static(classes="outcomes")
        self._knobs = Buttons()
        self._text = ""
        self._drawn: object = None

    def arrive(self) -> None:
        deck = self.machines.deck
        self.explorer.use_constants_of(deck.game.tuning or deck.game.setup.tuning)
        self.explorer.show_flight(deck.spectator.last_flight, unless_shown=True)
        self.screen.set_focus(self.entry)

    def on_resize(self) -> None:
        self.set_class(self.size.width < 110, "-narrow")

    def on_schedule_entry_lines_pasted(self, pasted: ScheduleEntry.LinesPasted) -> None:
        self.explorer.paste_lines(pasted.text)

    def on_input_changed(self) -> None:
        if self.entry.value != self._text:
            self.explorer.edit(self.entry.value)
            self._text = self.entry.value

    def redraw(self) -> bool:
        explorer = self.explorer
        if explorer.text != self._text:
            self.entry.value = self._text = explorer.text
            self.entry.cursor_position = len(self._text)
        self._title.say(explorer.title.upper())
        self.set_class(bool(explorer.problem), "-stale")
        self.caption.say(explorer.problem)
        self.caption.display, self._knobs.display = bool(explorer.problem), not explorer.problem
        step = f"nudge turn {explorer.turn + 1} by {Decimal(1).scaleb(explorer.step):f}"
        labels = zip(
            "↑↓[]><", ["", step, "finer", "coarser", "zoom in", "out"], KNOBS.values(), strict=True
        )
        self._knobs.offer([Choice(key, words, f"explore{knob!r}") for key, words, knob in labels])
        return not explorer.problem and self.draw_results()

    def draw_results(self) -> bool:
        raise NotImplementedError


class ComparePane(SchedulePane):
    PAGE = Page.COMPARE
    BINDINGS = [Binding("pageup", "roll(-1)"), Binding("pagedown", "roll(1)")]

    def __init__(self, machines: Machines) -> None:
        super().__init__(machines)
        self.remarks = Static()
        self._scroll = VerticalScroll(self.remarks, id="remarks", can_focus=False)

    def compose(self) -> ComposeResult:
        yield Horizontal(self._title, self.entry, classes="schedule")
        yield self._scroll
        yield Horizontal(self.table, self.chart, classes="results")
        yield self._knobs
        yield self.caption

    def action_roll(self, pages: int) -> None:
        self._scroll.scroll_relative(y=pages * (self._scroll.size.height - 1), animate=False)

    def draw_results(self) -> bool:
        comparison, narrow = self.explorer.comparison, self.has_class("-narrow")
        if (now := (comparison, self.explorer.zoom, narrow)) != self._drawn:
            self._drawn = now
            self.chart.draw(landing_chart(comparison.paths, 5**self.explorer.zoom))
            self.table.update(
                draw_table(
                    _short_table(comparison) if narrow else tables.outcome_table(comparison.flights)
                )
            )
            lines = [
                Text(words)
                for words in findings.divergences(comparison) + findings.notes(comparison)
            ]
            if findings.shows_the_fault(comparison):
                lines.insert(
                    1,
                    draw_marked_line(
                        faulty_line(having_the_fault(self.machines.deck.home_setup.listing))
                    ),
                )
            self.remarks.update(Text("\n").join(lines))
        return False


def _short_table(comparison: Comparison) -> Table:
    rows = (
        tables.model_row(row, flight.model, flight.report.impact if flight.landed else "-")
        for row, flight in enumerate(comparison.flights)
    )
    return Table((tables.MODEL, Column("MPH")), tuple(rows))


class SweepPane(SchedulePane):
    PAGE = Page.SWEEP

    def compose(self) -> ComposeResult:
        yield Horizontal(self._title, self.entry, classes="schedule")
        yield self.table
        yield self.chart
        yield self._knobs
        yield self.caption

    def draw_results(self) -> bool:
        if (sweep := self.explorer.sweep()) is None:
            self.table.update("Flying five hundred flights...")
        elif sweep is not self._drawn:
            self._drawn = sweep
            self.table.update(draw_table(sweep.table()))
            self.chart.draw(sweep.chart())
        return self.explorer.busy
