"""The pane of each page. Each is imported when first shown, so that the game starts sooner."""

from typing import TYPE_CHECKING

from lander.app.pages import Page
from lander.tui.widgets.pane import Pane

if TYPE_CHECKING:
    from lander.tui.idle_screen import IdleView


def new_idle_view() -> "IdleView":
    from lander.tui.idle_screen import IdleView

    return IdleView()


def new_pane(page: Page) -> Pane:
    match page:
        case Page.GAME:
            from lander.tui.game.pane import GamePane

            return GamePane()
        case Page.STORY:
            from lander.tui.bug.story_pane import StoryPane

            return StoryPane()
        case Page.CHARTS:
            from lander.tui.bug.comparison_pane import ComparisonPane

            return ComparisonPane()
        case Page.CALCULATOR:
            from lander.tui.calculator.pane import CalculatorPane

            return CalculatorPane()
        case Page.PANEL:
            from lander.tui.panel.pane import PanelPane

            return PanelPane()
