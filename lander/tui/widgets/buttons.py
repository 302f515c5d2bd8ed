"""A row of things to click, each with the key that does the same."""

from typing import NamedTuple

from rich.text import Text
from textual import events
from textual.widget import Widget

KEY, CHOSEN = "bold #f2b84b", "bold #f2b84b on #14161d"


class Choice(NamedTuple):
    key: str
    words: str
    call: str
    """An action of the app."""
    chosen: bool = False

    @property
    def text(self) -> Text:
        key = f"{self.key} " if self.key and self.words else self.key
        return Text.assemble((key, KEY), (self.words, CHOSEN * self.chosen))


class Buttons(Widget):
    def __init__(self, id: str | None = None, gap: int = 2, centred: bool = True) -> None:
        super().__init__(id=id)
        self._gap, self._centred = " " * gap, centred
        self.choices: list[Choice] = []

    def offer(self, choices: list[Choice]) -> None:
        if choices != self.choices:
            self.choices = choices
            self.refresh()

    def left_of(self, number: int) -> int:
        widths = [choice.text.cell_len + len(self._gap) for choice in self.choices]
        spare = self.size.width - sum(widths) + len(self._gap)
        return (max(spare, 0) // 2 if self._centred else 1) + sum(widths[:number])

    def render(self) -> Text:
        row = Text(self._gap).join(choice.text for choice in self.choices)
        return Text.assemble(" " * self.left_of(0), row, no_wrap=True, overflow="crop")

    async def on_click(self, event: events.Click) -> None:
        for number, choice in enumerate(self.choices):
            if 0 <= event.x - self.left_of(number) < choice.text.cell_len:
                await self.app.run_action(choice.call)
                return
