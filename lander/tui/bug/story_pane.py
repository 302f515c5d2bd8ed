"""The tab that tells the story of the fault."""

from textual import events
from textual.app import ComposeResult
from textual.widgets import Static

from lander.app.controller import Machines, Page
from lander.drawing.text import draw_marked_line
from lander.lunar.story.steps import Step
from lander.tui.widgets.buttons import Buttons, Choice
from lander.tui.widgets.chart_view import ChartView
from lander.tui.widgets.pane import Pane, Words

KEYS = {
    "right": "turn_page(1)",
    "space": "turn_page(1)",
    "left": "turn_page(-1)",
    "enter": "try_step",
}


class StoryPane(Pane):
    PAGE = Page.STORY

    def __init__(self, machines: Machines) -> None:
        super().__init__(machines)
        self._heading, self.words = Words(classes="heading"), Words(classes="telling")
        self._line = Static(classes="line")
        self.chart = ChartView()
        self._controls = Buttons(gap=6)
        self._drawn: Step | None = None
        self.begin(None)

    def begin(self, own: Step | None) -> None:
        """From the top, or from a picture of the user's own flight, which comes before that."""
        self._own = own
        self.number = self._first = -1 if own else 0

    @property
    def step(self) -> Step:
        return self._own if self._own and self.number < 0 else self.machines.story.step(self.number)

    def turn_page(self, direction: int) -> None:
        self.number = min(max(self.number + direction, self._first), len(self.machines.story) - 1)

    def compose(self) -> ComposeResult:
        yield from (self._heading, self.words, self._line, self.chart, self._controls)

    async def on_key(self, event: events.Key) -> None:
        if event.key in KEYS:
            await self.app.run_action(KEYS[event.key])

    def left_off_the_foot(self) -> tuple[str, ...]:
        return ("story",)

    def redraw(self) -> bool:
        if (step := self.step) is not self._drawn:
            self._drawn, count = step, len(self.machines.story)
            self._heading.say(
                step.title if self.number < 0 else f"{self.number + 1} of {count}: {step.title}"
            )
            self.words.say(step.words)
            self._line.display = bool(step.line)
            self._line.update(draw_marked_line(step.line) if step.line else "")
            self.chart.draw(step.chart)
            controls = [Choice("Enter", "try it on the real game", KEYS["enter"])]
            if self.number > self._first:
                controls.insert(0, Choice("←", "back", KEYS["left"]))
            if self.number < count - 1:
                controls.append(Choice("→", "next", KEYS["right"]))
            self._controls.offer(controls)
        return False
