"""Every action, clock step and terminal key, in any order, with and without an exhibit.

To run it for longer, on new seeds, set LANDER_EXAMPLES to a number such as 500.
"""

import dataclasses
import os
import re
from decimal import Decimal
from enum import Enum

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from lander.lunar.game.bookmarks import Bookmark
from lander.lunar.game.practice import Start

from emulators.machine import State
from emulators.mathemagician import display
from lander.app.pages import Page
from lander.calculator.actions import Press
from lander.controllers.actions import Action, Stop, Type
from lander.controllers.messages import spelled
from lander.focal.engines import CpuEngine, InterpreterEngine
from lander.focal.listing import parse_listing
from lander.host.line import LineState
from lander.lunar.game.forecast import readings_of
from lander.lunar.listing import listings
from lander.lunar.listing.tuning import EXPERIMENTS
from lander.lunar.listing.variations import PRESETS
from lander.pdp8 import tapes
from lander.storage import files
from lander.units import Units
from tests.emulators.pdp8.tapes import ECHO
from tests.lander.player import Player, items_in
from tests.lander.visitors import MISCHIEF

IDLE = 90
FILES = {
    "lander.fc": files.bundled("programs", "lander.fc").read_bytes(),
    "endless.fc": b'1.1 T "X";G 1.1',
    "echo.bin": ECHO,
    "flight": b"#v=1&rates=0x7+170&arithmetic=ieee",
    "calculator": b"SEL 6 NXT 3 6",
}
KEYS = st.sampled_from(
    [*MISCHIEF, "0\r", "170\r", "\r", "G\r", "?", "5\r", "NO\r", "\b", "\x03E A\r"]
)
KEYS |= st.text(st.characters(max_codepoint=255), max_size=4)
LINKS = ["#v=1&rates=0x14&name=Ann", "#v=1&rates=0x5+200&fuel=22000&gravity=.0023", "#v=1&rates="]
FIELDS = {
    "name": st.sampled_from([*FILES, "missing", "new"]),
    "text": KEYS
    | st.sampled_from(["0x7 164.3153 200x8", "8", "200x9 8", "0\n8\n", "0x1000", *LINKS]),
    "keys": st.sampled_from(
        [*"0369=x?", "SEL", "NXT", "SEL 6 NXT", "0" * 9, "36000" + "9" * 9, "?!"]
    ),
    "title": st.sampled_from([*listings.examples(), *(each.title for each in tapes.samples()), ""]),
    "rates": st.lists(st.sampled_from([Decimal(0), Decimal(200)]), max_size=3).map(tuple),
    "tuning": st.sampled_from(list(EXPERIMENTS.values())),
    "variation": st.sampled_from([preset.variation for preset in PRESETS]),
    "pilot": st.sampled_from(["", "Ann", "x" * 200]),
    "bookmark": st.builds(
        Bookmark,
        st.sampled_from(["", *LINKS]),
        st.sampled_from(["", "1.1 T 5", "?"]),
        st.integers(0, 20),
    ),
    "start": st.sampled_from([None, *Start]),
    "change": st.sampled_from([-10, -1, 1, 10, 3]),
    "word": st.sampled_from([0, 0o200, 0o7402, 0o5200, 0o7777, -1]),
    "address": st.integers(0o176, 0o210) | st.just(0o2667),
}


def kinds_of(kind):
    """The actions of the controllers, without the classes that only group them."""
    for each in kind.__subclasses__():
        if not each.__module__.startswith(("lander.tui", "lander.web", "tests")):
            yield from kinds_of(each) if each.__subclasses__() else [each]


def strategy_for(kind):
    def values(field):
        usual = st.integers(-2, 13) if field.type is int else st.from_type(field.type)
        return FIELDS.get(field.name, usual)

    return st.builds(kind, **{field.name: values(field) for field in dataclasses.fields(kind)})


ACTIONS = st.one_of(map(strategy_for, sorted(set(kinds_of(Action)), key=str)))
ROW = re.compile(r" +(\d+) +\d+ [ -]+\d+ +(-? *[\d.]+) +([\d.]+) +K=:")
# If the game's caption has these words, this must be true of the game.
CLAIMS = {
    "is FOCAL, the language": lambda game: game.host.machine.state is State.COMMAND,
    "The game has ended": lambda game: game.host.offers_prompt and not game.asks_for_rate,
    "Type how much fuel": lambda game: game.asks_for_rate,
    "shows green": lambda game: game.asks_for_rate,
    "Hint: burn": lambda game: game.asks_for_rate,
    "braking too late. The": lambda game: game.asks_for_rate,
    "Type YES": lambda game: game.host.machine.state is State.NUMBER and game.log.landing,
    "is stopped": lambda game: game.host.machine.state is State.HALTED,
    "waiting for you to type": lambda game: game.host.machine.state.takes_keys,
    "The program is running": lambda game: game.host.machine.state.busy,
    "perfect landing was": lambda game: game.log.landing,
}


def is_plain(value):
    if dataclasses.is_dataclass(value):
        return all(is_plain(getattr(value, field.name)) for field in dataclasses.fields(value))
    if isinstance(value, tuple):  # The ends of a long one, such as the paper, stand for it all.
        return all(map(is_plain, value if len(value) < 20 else value[:2] + value[-2:]))
    return isinstance(value, str | bytes | int | float | Decimal | Enum | None)


def own_lines(program):
    """Only the lines that this test types count, as the physics switch may rewrite others."""
    return {text for text in program.values() if text.startswith("C MINE")}


class Visit(RuleBasedStateMachine):
    def __init__(self, idle, engine):
        super().__init__()
        self.player = Player(idle=idle, line_baud=9600, engine=engine)
        self.app, self.game, self.store = self.player.app, self.player.game, self.player.store
        if not idle:
            self.store.update(FILES)
        self.lines_typed, self.wrecked, self.may_erase = 0, False, False
        self.typed = set()

    @rule(action=ACTIONS)
    def act(self, action):
        self.do(self.app, action)

    @rule(action=ACTIONS, page=st.sampled_from(Page))
    def act_on_any_controller(self, action, page):
        self.do(self.app.controller_of(page), action)

    @rule(data=st.data())
    def choose_from_the_menu(self, data):
        offered = [item.action for item in items_in(self.app.snapshot().menu) if item.action]
        self.do(self.app, data.draw(st.sampled_from(offered)))

    @rule(keys=KEYS, on_the_line=st.booleans())
    def type(self, keys, on_the_line):
        if on_the_line:
            self.player.line.sent += keys
            self.note_typing(keys)
        else:
            self.do(self.app, Type(keys))

    @rule(turns=st.sampled_from([1, 8, 12]), burn=st.sampled_from("09"))
    def fly(self, turns, burn):
        on_calculator = self.app.page is Page.CALCULATOR
        self.do(self.app, Press(burn * turns) if on_calculator else Type(f"{burn}\r" * turns))
        self.settle()

    @precondition(lambda self: self.store is not None)
    @rule()
    def change_the_program(self):
        self.lines_typed += 1
        for action in (Stop(), Type(f"30.{self.lines_typed:02} C MINE {self.lines_typed}\r")):
            self.app.lunar.do(action)
            self.settle()
        if self.at_rest and not self.wrecked:
            self.typed |= own_lines(self.game.host.machine.program())

    @rule(seconds=st.sampled_from([0, 0.03, 0.5, IDLE + 1]))
    def tick(self, seconds):
        self.player.tick(seconds)

    @rule(state=st.sampled_from(LineState))
    def change_the_line(self, state):
        self.player.line.state = state

    @rule()
    def settle(self):
        self.player.line.state = LineState.CONNECTED
        # The panel's own machine may never rest, and would only waste time here.
        skip_panel = self.app.page is Page.PANEL and not self.app.panel.shows_game
        controller = self.app.lunar if skip_panel else self.app
        for _ in range(40):
            self.player.clock.now += 0.2
            controller.advance()
            if not controller.busy:
                break
        self.player.tick(0)

    def do(self, controller, action):
        self.note_typing(getattr(action, "text", ""))
        # From the panel, a person can move FOCAL's program counter, or write over its program.
        self.wrecked |= hasattr(action, "switch") and self.app.panel.shows_game
        controller.do(action)

    def note_typing(self, keys):
        """To erase a program, or to type over a line of it, is not to lose it."""
        self.may_erase |= "E" in keys.upper()

    @property
    def at_rest(self):
        return not self.app.lunar.busy and not self.player.line.sent

    @invariant()
    def every_snapshot_is_frozen_plain_data(self):
        snapshot = self.app.snapshot()
        assert (
            is_plain(snapshot) and snapshot.content.caption == self.app.snapshot().content.caption
        )

    @precondition(lambda self: self.at_rest and not self.wrecked)
    @invariant()
    def the_instruments_agree_with_the_paper(self):
        game = self.app.lunar.units.spell(self.app.lunar.snapshot())
        if game.asks_for_rate and self.game.host.machine.state is State.NUMBER:
            time, speed, fuel = ROW.findall(
                "".join(line.ljust(80) for line in game.paper.lines[-60:])
            )[-1]
            now = game.instruments.now
            assert abs(int(time) - now.craft.time) < 1
            readings = readings_of(now.craft, self.game.setup.engine.arithmetic)
            as_printed = Units.IMPERIAL.spell(readings)
            assert (as_printed.speed, as_printed.fuel) == (
                f"{speed.lstrip('- ')} MPH",
                f"{fuel} lbs",
            )
            if game.units is Units.IMPERIAL:
                assert (now.speed, now.fuel) == (as_printed.speed, as_printed.fuel)

    @precondition(lambda self: self.at_rest and not self.wrecked)
    @invariant()
    def the_games_caption_is_true(self):
        caption = spelled(self.app.lunar.units.spell(self.app.lunar.snapshot().caption), str)
        assert all(holds(self.game) for words, holds in CLAIMS.items() if words in caption), caption
        assert self.store is not None or "FOCAL" not in caption.replace("FOCAL-69 tape", "")

    @precondition(lambda self: self.app.page is Page.CALCULATOR and not self.app.calculator.busy)
    @invariant()
    def the_calculator_agrees_with_its_display(self):
        calculator = self.app.calculator.snapshot()
        if calculator.burns is not None and not calculator.inside:
            assert int(display.as_text(calculator.segments)[:2]) == 99 - sum(calculator.burns)
            lit = any(display.lamps(calculator.segments))
            assert lit == bool(calculator.descent.ending)
            assert not (lit and "Press a digit" in self.player.caption)

    @precondition(lambda self: self.app.page is Page.PANEL)
    @invariant()
    def the_panels_caption_is_true(self):
        panel, caption = self.app.panel.snapshot(), self.player.caption
        if caption.startswith(("Stopped", "At a breakpoint", "Your program ran", "Lesson, word")):
            assert panel.stopped
        if caption.startswith(("FOCAL", "It is running", "It will stop")):
            assert not panel.stopped

    @precondition(lambda self: self.typed and not self.may_erase)
    @invariant()
    def a_changed_program_is_never_lost(self):
        programs = [data for data in self.store.values() if data.startswith(b"C")]
        on_file = set().union(*(own_lines(parse_listing(data, "").lines) for data in programs))
        assert self.wrecked or self.typed <= on_file

    def teardown(self):
        self.app.leave()


def run(idle, engine, examples):
    longer = int(os.environ.get("LANDER_EXAMPLES", 0))
    run_state_machine_as_test(
        lambda: Visit(idle, engine),
        settings=settings(
            max_examples=longer or examples,
            stateful_step_count=40,
            phases=[Phase.generate],  # Shrinking a failure would take many minutes.
            derandomize=not longer,
        ),
    )


@pytest.mark.parametrize("idle", [None, IDLE], ids=["at home", "in an exhibit"])
def test_no_order_of_actions_breaks_it(idle):
    run(idle, InterpreterEngine(), examples=25)


@pytest.mark.parametrize("idle", [None, IDLE], ids=["at home", "in an exhibit"])
def test_nor_on_decs_tape(idle, tape):
    run(idle, CpuEngine(), examples=3)
