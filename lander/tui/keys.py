"""Everything that the user can ask for: its keys, its words, and where it is offered.

The keys, the foot of the screen, the menu and the help are all made from this one list. So a key
means the same on every tab, and nothing needs a function key.
"""

from typing import NamedTuple

from lander.app.controller import Page
from lander.lunar.program.tuning import EXPERIMENTS

GAME, CALCULATOR, COMPARE, SWEEP, STORY, PANEL = Page
FLYING, CHARTS, PROCESSORS = (GAME, CALCULATOR), (COMPARE, SWEEP), (CALCULATOR, PANEL)
EVERYWHERE = tuple(Page)


class Action(NamedTuple):
    call: str
    """A method of the app, without its `action_`."""
    words: str
    pages: tuple[Page, ...]
    """Whose menus list it. From any other, its key goes to the first of these."""
    keys: tuple[str, ...] = ()
    label: str = ""
    """For the foot of the screen."""
    for_visitors: bool = True

    @property
    def key_names(self) -> str:
        return ", ".join(key.replace("+", "-").title() for key in self.keys)


ACTIONS = [
    Action("hint", "Give me a hint", FLYING, ("ctrl+t", "f2"), "Hint"),
    Action("autopilot", "Start or stop the autopilot", FLYING, ("ctrl+a", "f3"), "Autopilot"),
    Action("take_back", "Take back a turn", FLYING, ("ctrl+z",), "Back"),
    Action("choose_turn", "Go back to any turn...", FLYING),
    Action("new_game", "Start a new game", FLYING, ("ctrl+n", "f4"), "New"),
    Action("desk('show_take_off')", "Watch robve's take-off method", (CALCULATOR,)),
    Action(
        "look_inside",
        "Look inside the chip, or close it up",
        (CALCULATOR,),
        ("ctrl+k", "ctrl+b"),
        "Inside",
    ),
    Action(
        "run_or_pause", "Pause the processor, or let it run", PROCESSORS, ("ctrl+r",), "Run/pause"
    ),
    Action("step", "Do one instruction", PROCESSORS, ("ctrl+x",), "Step"),
    Action("run_to_key", "Run until a key is read", PROCESSORS, ("ctrl+u",), "To key"),
    Action(
        "slow_motion",
        "Change speed: true, slow motion, a crawl",
        PROCESSORS,
        ("ctrl+f", "ctrl+v"),
        "Slow",
    ),
    Action("desk('toggle_power')", "Switch the calculator on or off (O)", (CALCULATOR,)),
    Action("lesson", "Lesson: toggle in a program of your own", (PANEL,)),
    Action("choose_sample", "Run one of our small programs...", (PANEL,)),
    Action("game_on_panel", "Show the game running on this PDP-8", (PANEL,), for_visitors=False),
    Action("hurry", "Hurry the machine and its tape, or stop hurrying", (PANEL,)),
    Action("open_tape", "Load a BIN or RIM tape...", (PANEL,), for_visitors=False),
    Action(
        "thread_tape(False)", "Put a tape in the high-speed reader...", (PANEL,), for_visitors=False
    ),
    Action(
        "thread_tape(True)", "Put a tape in the Teletype's reader...", (PANEL,), for_visitors=False
    ),
    Action("save_punched", "Save the punched tape...", (PANEL,), for_visitors=False),
    Action("next_example", "Show the next example", CHARTS, ("ctrl+e",), "Example"),
    Action("my_flight", "Show the flight that I last flew", CHARTS),
    Action("explore('nudge', 1)", "Nudge the tuned rate up (↑)", CHARTS),
    Action("explore('nudge', -1)", "Nudge the tuned rate down (↓)", CHARTS),
    Action("explore('change_step', -1)", "Nudge by a smaller step ([)", CHARTS),
    Action("explore('change_step', 1)", "Nudge by a larger step (])", CHARTS),
    Action("explore('change_zoom', -1)", "Zoom in (>)", CHARTS),
    Action("explore('change_zoom', 1)", "Zoom out (<)", CHARTS),
    Action("turn_page(1)", "The next step of the story (→)", (STORY,)),
    Action("turn_page(-1)", "The step before (←)", (STORY,)),
    Action("try_step", "Try this step on the real game (Enter)", (STORY,)),
    Action("story", "Tell the story of the 55-year-old bug", EVERYWHERE, ("ctrl+y",), "The bug"),
    Action("deck('toggle_physics')", "Switch between 1969's physics and the fix", (GAME,), ("f5",)),
    *(Action(f"retune({n})", f"Fly with {name}", (GAME,)) for n, name in enumerate(EXPERIMENTS)),
    Action(
        "deck('toggle_arithmetic')", "Switch between PDP-8 and modern numbers", (GAME,), ("f6",)
    ),
    Action("deck('toggle_engine')", "Move the game to the emulated PDP-8/I, or back", (GAME,)),
    Action("deck('toggle_baud')", "Print at a Teletype's speed, or fast again", (GAME,), ("f7",)),
    Action("deck('toggle_teaching')", "Hide or show the full-thrust instrument", (GAME,)),
    Action("stop", "Stop the program, or the autopilot", (GAME,), ("ctrl+c",)),
    Action("choose_example", "Open an example program...", (GAME,), for_visitors=False),
    Action("open_program", "Open a FOCAL program...", (GAME,), for_visitors=False),
    Action("save_program", "Save the FOCAL program...", (GAME,), ("ctrl+s",), for_visitors=False),
    Action(
        "deck('save_paper')", "Save the paper in this folder", (GAME,), ("f8",), for_visitors=False
    ),
    Action(
        "deck('fetch')",
        "Fetch Storer's listing and DEC's tape",
        (GAME,),
        ("f9",),
        for_visitors=False,
    ),
    Action("next_page(1)", "Go to the next tab", EVERYWHERE, ("tab",)),
    Action("next_page(-1)", "Go to the tab before", EVERYWHERE, ("shift+tab",)),
    Action("menu", "Open this menu", EVERYWHERE, ("ctrl+o", "f10", "ctrl+p"), "Menu"),
    Action("help", "Help: the rules, and the keys", EVERYWHERE, ("ctrl+w", "f1"), "Help"),
    Action("quit", "Quit", EVERYWHERE, ("ctrl+d", "ctrl+q"), "Quit", for_visitors=False),
]
