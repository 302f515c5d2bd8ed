"""The few things that open over the tabs: a list to choose from, a file's name, and the help."""

import os
from pathlib import Path
from typing import TypeVar

from rich.table import Table
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.await_complete import AwaitComplete
from textual.binding import Binding
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList, Static

from lander import printable
from lander.tui.keys import Action

MOST_FILES = 300
Answer = TypeVar("Answer")


class Dialog(ModalScreen[Answer]):
    def dismiss(self, result: Answer | None = None) -> AwaitComplete:
        """Only once. A held key or a double click would go on to close what lies below."""
        return super().dismiss(result) if self.is_active else AwaitComplete()


class Chooser(Dialog[int | None]):
    BINDINGS = [Binding("escape,ctrl+c,ctrl+o,f10", "dismiss")]

    def __init__(self, title: str, choices: list[tuple[str, str]], first: int = 0) -> None:
        """Each choice has its words, and a remark for the right-hand side."""
        super().__init__()
        self._list = OptionList(
            *(
                Text.assemble(words.ljust(72 - len(remark)), (remark, "dim"))
                for words, remark in choices
            )
        )
        self._list.border_title = title
        self._list.border_subtitle = "↑ ↓ and Enter, or click. Escape closes"
        self._list.highlighted = first

    def compose(self) -> ComposeResult:
        yield self._list

    def on_option_list_option_selected(self, chosen: OptionList.OptionSelected) -> None:
        self.dismiss(chosen.option_index)

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.dismiss(None)


class FileChooser(Dialog[Path | None]):
    BINDINGS = [Binding("escape,ctrl+c", "dismiss"), Binding("down,tab", "app.focus_next")]

    def __init__(self, title: str, suggestion: str = "") -> None:
        super().__init__()
        self._title = title
        self.entry = Input(suggestion, placeholder="Type a file's name", compact=True)
        self._list = OptionList(compact=True)
        self._names: list[str] = []

    def compose(self) -> ComposeResult:
        with Vertical() as box:
            box.border_title, box.border_subtitle = self._title, "Enter chooses. Escape closes"
            yield self.entry
            yield self._list

    def on_mount(self) -> None:
        self.on_input_changed()

    def on_input_changed(self) -> None:
        folder, start = os.path.split(self.entry.value)
        try:
            with os.scandir(os.path.expanduser(folder) or ".") as entries:  # noqa: PTH111
                names = sorted(
                    e.name + os.sep * e.is_dir() for e in entries if e.name.startswith(start)
                )
        except (OSError, ValueError):
            names = []
        names = [os.pardir + os.sep] * (not start) + [n for n in names if start or n[0] != "."]
        self._names = [os.path.join(folder, name) for name in names[:MOST_FILES]]  # noqa: PTH118
        self._list.set_options(Text(printable(name)) for name in names[:MOST_FILES])

    def on_option_list_option_selected(self, chosen: OptionList.OptionSelected) -> None:
        name = self._names[chosen.option_index]
        if name.endswith(os.sep) and name.isprintable():
            self.entry.value = name
        else:
            self.dismiss(Path(os.path.expanduser(name)))  # noqa: PTH111

    def on_input_submitted(self) -> None:
        if name := self.entry.value.strip():
            self.dismiss(Path(os.path.expanduser(name)))  # noqa: PTH111


class Help(Dialog[None]):
    BINDINGS = [Binding("escape,f1,q,ctrl+w,ctrl+c", "dismiss")]

    def __init__(self, actions: list[Action]) -> None:
        super().__init__()
        self._actions = actions

    def compose(self) -> ComposeResult:
        from rich.markdown import Markdown  # slow to import

        keys = Table.grid(padding=(0, 2))
        for action in self._actions:
            if action.keys:
                keys.add_row(Text(action.key_names, "bold"), action.words)
        rules = Markdown(Path(__file__).with_name("help.md").read_text("utf-8"))
        box = VerticalScroll(Static(rules), Static(keys))
        box.border_title, box.border_subtitle = "Help", "↑ ↓ scroll. Escape closes"
        yield box

    def on_click(self) -> None:
        self.dismiss(None)
