"""The page that tells the story of the fault."""

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.reactive import var
from textual.widgets import Static

from lander.app.controller import AppSnapshot
from lander.lunar.bug.actions import ShowComparison, ShowSweep
from lander.lunar.bug.equations import Equation
from lander.lunar.bug.story_actions import ToggleMathematics, TryStep, TurnPage
from lander.lunar.bug.story_controller import StorySnapshot
from lander.tui.widgets.chart_view import ChartView
from lander.tui.widgets.listing_line import ListingLine
from lander.tui.widgets.pane import LAST_FOOTER_KEYS, Pane, Words, footer_key

FORMULA = "bold #f2b84b"


class StoryPane(Pane):
    """Shows one step of the story: its words, perhaps a line of the listing, and its chart."""

    KEYS = {
        "right": TurnPage(1),
        "space": TurnPage(1),
        "left": TurnPage(-1),
        "enter": TryStep(),
        "m": ToggleMathematics(),
        "c": ShowComparison(),
        "s": ShowSweep(),
    }
    BINDINGS = [
        footer_key("left", "Back"),
        footer_key("right", "Next"),
        footer_key("enter", "Fly it"),
        footer_key("m", "Maths"),
        footer_key("c", "Compare"),
        footer_key("s", "Sweep"),
        *LAST_FOOTER_KEYS,
    ]

    equations: var[tuple[Equation, ...]] = var(())

    def __init__(self) -> None:
        super().__init__(id="story")
        self._heading, self._words = Words(classes="heading"), Words(classes="telling")
        self._line, self.chart = ListingLine(), ChartView()
        self._mathematics, self._next = Static(), Words(classes="next centred")

    def compose(self) -> ComposeResult:
        yield from (self._heading, self._words, self._line, self.chart)
        yield VerticalScroll(self._mathematics, id="mathematics")
        yield self._next

    def watch_equations(self, equations: tuple[Equation, ...]) -> None:
        self.set_class(bool(equations), "-mathematics")
        parts = (
            Text.assemble(words, "\n", (f"      {formula}", FORMULA))
            for words, formula, _ in equations
        )
        self._mathematics.update(Text("\n\n").join(parts))

    def draw(self, snapshot: AppSnapshot) -> None:
        story = snapshot.content
        assert isinstance(story, StorySnapshot)
        self._heading.text, self._words.text = story.heading, story.words
        self._line.line, self.chart.chart, self.equations = story.line, story.chart, story.equations
        self._next.text = self.spelled(story.caption)
        applies = {
            "left": not story.is_first,
            "right": not story.is_last,
            "enter": bool(story.chart),
            "m": story.offers_mathematics,
            "c": story.is_last,
            "s": story.is_last,
        }
        self.hidden_footer_keys = frozenset(key for key in applies if not applies[key])
