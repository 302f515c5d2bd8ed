"""A state machine that drives the whole app: on the page, in a terminal, and in an exhibit.

Each walk takes its moves from a shuffled pack, which has every action and every rule. After each
move, all that should always hold is checked. A test fails if its walks never took some action, or
never met some claim. To walk for longer, on new seeds, set LANDER_WALKS to a number such as 200.
"""

import dataclasses
import json
import os
import random
import re
from collections import Counter
from decimal import Decimal
from enum import Enum

import pytest

from emulators.machine import State
from emulators.mathemagician import display
from emulators.pdp8.front_panel import Switch
from lander.app.screens import GoTo, NextPlace, Place, Screen, Visit
from lander.calculator.actions import (
    ChooseStart,
    Press,
    SetCalculatorHelp,
    ToggleInside,
    TogglePower,
)
from lander.calculator.reference.rules import START
from lander.calculator.starts import STARTS
from lander.controllers import actions as common
from lander.controllers.actions import Stop, Type
from lander.controllers.logbook import Help
from lander.controllers.messages import spelled
from lander.controllers.stepping import RunOrPause, StepOnce
from lander.focal.listing import parse_listing
from lander.focal.runtimes import Runtime
from lander.host.line import LineState
from lander.lunar.bug import actions as bug
from lander.lunar.flight.terms import Practice
from lander.lunar.formats import schedule
from lander.lunar.formats.links import parse_flight_or_challenge, parse_link
from lander.lunar.game import actions as lunar
from lander.lunar.game.entry import Beginning
from lander.lunar.league.class_controller import ClassAction, RankLinks
from lander.lunar.league.link_controller import ShowLink
from lander.lunar.listing import listings
from lander.lunar.listing.rules import EXPERIMENTS
from lander.lunar.listing.variations import PRESETS
from lander.pdp8 import actions as panel
from lander.pdp8 import tapes
from lander.storage import files
from lander.units import Units
from lander.web.bridge import kinds_of_action
from lander.web.snapshot import for_the_page
from tests.emulators.pdp8.tapes import ECHO
from tests.lander.app.terms import TermsWatcher
from tests.lander.player import Player, items_in
from tests.lander.visitors import MISCHIEF
from tests.lander.web.tab import Tab

IDLE = 90
GOOD_LANDING, PERFECT_ON_THE_CALCULATOR = "0x7 164.3152 200x7", "36000" + "9" * 9
FILES = {
    "lander.fc": files.bundled("programs", "lander.fc").read_bytes(),
    "endless.fc": b'1.1 T "X";G 1.1',
    "echo.bin": ECHO,
}
KEYS = [*MISCHIEF, "0\r", "170\r", "\r", "G\r", "?", "5\r", "NO\r", "\b", "\x03E A\r", "\xe9\x9b"]
LINKS = [
    "#v=1&rates=0x7+164.3152+200x7&name=Ann",
    "#v=1&rates=0x7+164.3153+200x7&name=Bo",
    "#v=1&rates=0x5+200&fuel=22000&gravity=.0023",
    "#v=1&rates=0x7+170&physics=fixed&arithmetic=ieee",
]
CHALLENGES = [
    "#v=1&fuel=22000&gravity=.0023&units=si&help=preview",
    "#v=1&units=imperial&help=hints&name=Year+11",
    "#v=1&arithmetic=ieee&help=none",
]
OTHER_TEXTS = ["0x7 164.3153 200x8", "8", "200x9 8", "0\n8\n", "#v=1&rates=", "#v=1&help=none"]
FIELDS = {
    "name": [*FILES, "missing"],
    "text": [*KEYS, *LINKS, *OTHER_TEXTS],
    "fragment": ["", "#bug", "#calculator", "#pdp8", "#logbook", "#class", "#junk", *LINKS],
    "keys": [*"0369=x?", "SEL", "NXT", "SEL 6 NXT", "SEL NXT 12x34=", "0" * 9, "?!"],
    "title": [*listings.examples(), *(each.title for each in tapes.samples()), ""],
    "began": [Beginning.showing(parse_link(link)) for link in LINKS],
    "challenge": list(map(parse_flight_or_challenge, CHALLENGES)),
    "units": list(Units),
    "rules": list(EXPERIMENTS.values()),
    "variation": [preset.variation for preset in PRESETS],
    "called": [None, "", "Ann", "x" * 200],
    "start": [None, *Practice],
    "place": list(Place),
    "switch": list(Switch),
    "level": list(Help),
    "help": list(Help),
    "change": [-10, -1, 1, 10, 3],
    "position": [*STARTS, START._replace(fuel=100)],
    "word": [0, 0o200, 0o7402, 0o5200, 0o7777, -1],
    "address": [*range(0o176, 0o210), 0o2667],
    "entry": ["missing"],
    "kept_as": ["missing"],
    "fixed": [None, False, True],
    "slowly": [False, True],
    "jumps": [False, True],
    "name_columns": [(), (1,), (2, 9)],
}
EVERY_KIND = sorted({k for k in kinds_of_action() if ".tui." not in k.__module__}, key=str)
ONLY_IN_A_TERMINAL = (bug.ComparisonAction, bug.MoveInStory, bug.FlyChapter, GoTo, NextPlace)
ONLY_ON_THE_PAGE = (Visit, ClassAction, ShowLink, lunar.ProposeRate)
ROW = re.compile(r" +(\d+) +\d+ [ -]+\d+ +(-? *[\d.]+) +([\d.]+) +K=:")
# If the game's caption has these words, this must be true of the game.
CLAIMS = {
    "is FOCAL, the language": lambda game: game.host.machine.state is State.COMMAND,
    "The game has ended": lambda game: game.flight.log.landing and not game.asks_for_rate,
    "Type a fuel rate": lambda game: game.asks_for_rate,
    "When the preview is green": lambda game: game.asks_for_rate,
    "Brake": lambda game: game.asks_for_rate,
    "Hint: burn": lambda game: game.asks_for_rate,
    "braked too late. The": lambda game: game.asks_for_rate,
    "FlyAgain()": lambda game: game.host.machine.state is State.NUMBER and game.flight.log.landing,
    "waiting for you to type": lambda game: game.host.machine.state.takes_keys,
    "The program is running": lambda game: game.host.machine.state.busy,
    "perfect landing was": lambda game: game.flight.log.landing,
    "A good landing, at": lambda game: 1 <= game.flight.log.impact_mph < 10,
    "Ann's flight ends": lambda game: not game.flight.entry.is_players,
    "You just flew through": lambda game: game.flight.entry.is_players,
    "The autopilot makes": lambda game: not game.flight.name,
    "is stopped": lambda game: game.host.machine.state is State.HALTED,
}
NEEDS_THE_PROMPT = ("is FOCAL", "The game has ended", "waiting for you", "The program is running")
NEEDS_THE_TAPE = ("is stopped",)


def is_plain(value):
    if dataclasses.is_dataclass(value):
        return all(is_plain(getattr(value, field.name)) for field in dataclasses.fields(value))
    if isinstance(value, tuple):  # The ends of a long one, such as the paper, stand for it all.
        return all(map(is_plain, value if len(value) < 20 else value[:2] + value[-2:]))
    if isinstance(value, str):
        return "\ufff9" not in value  # Each figure has been spelled.
    return isinstance(value, bytes | int | float | Decimal | Enum | None)


def own_lines(program):
    """Return only the lines that this test typed, as the physics switch may rewrite others."""
    return {text for text in program.values() if text.startswith("C MINE")}


def rule(move):
    move.is_a_rule = True
    return move


class Walk:
    """Someone who does anything at all. A subclass says where, and adds the rules that suit it."""

    LEFT_OUT = ()
    keeps_files = True

    def __init__(self, seed, reached):
        self.chance, self.reached, self.trail = random.Random(seed), reached, [f"seed {seed}"]
        self.flown, self.typed = set(), set()
        self.lines_typed, self.wrecked = 0, False
        self.terms = TermsWatcher(reached)

    @classmethod
    def pack(cls):
        rules = [name for name in dir(cls) if hasattr(getattr(cls, name), "is_a_rule")]
        return [kind for kind in EVERY_KIND if not issubclass(kind, cls.LEFT_OUT)] + rules * 2

    def take(self, move):
        self.trail.append(getattr(move, "__name__", move))
        if isinstance(move, str):
            getattr(self, move)()
        else:
            self.do(move(**{f.name: self.value_for(f) for f in dataclasses.fields(move)}))
        self.reached[move] += 1
        self.check()
        if self.chance.random() < 0.5:
            self.settle()

    def value_for(self, field):
        return self.chance.choice(FIELDS.get(field.name, range(-2, 14)))

    def do(self, *actions):
        for action in actions:
            self.trail.append(f"  {action}"[:150])
            # From the panel, a person can move FOCAL's program counter, or write over its program.
            self.wrecked |= isinstance(action, panel.PressSwitch) and self.app.panel.shows_game
            if isinstance(action, common.Save):
                self.typed.clear()  # A program that has been saved need not be kept.
            self.terms.before(self.app, action)
            self.send(action)
            self.terms.check(self.app)

    def settle(self, steps=60):
        for _ in range(steps):
            self.tick(0.2)
            # The panel's own machine and an open chip never rest, and would only waste time here.
            if not self.app.busy or (
                self.is_at_rest and self.app.screen in (Screen.PANEL, "calculator")
            ):
                break
        self.trail.append("  settled")
        self.check()

    def start_a_usual_game(self):
        self.do(
            lunar.LeaveChallenge(),
            lunar.SetHelp(Help.PREVIEW),
            common.NewGame(),
            lunar.Fly(Beginning()),
        )
        if self.app.lunar.settings.prints_slowly:
            self.do(lunar.TogglePrintSpeed())
        self.settle()
        self.wrecked = False

    def fly(self, rates):
        """Fly some turns as the player, and note them as turns that must never be lost."""
        self.settle()
        before = self.game.flight.log
        if not self.game.asks_for_rate or not self.is_at_rest or self.wrecked:
            return
        self.do(*(lunar.Burn(str(rate)) for rate in schedule.parse(rates)))
        self.settle(200)
        if len(self.game.flight.log.rates) > len(before.rates):
            self.flown.add(tuple(map(str, self.game.flight.log.rates)))

    @property
    def game(self):
        return self.app.lunar.game

    @property
    def is_at_rest(self):
        on_calculator = self.app.screen is Screen.CALCULATOR
        waits = not on_calculator or not self.app.calculator.has_keys_waiting
        return waits and not self.app.lunar.busy

    # What anybody may do

    @rule
    def choose_from_the_menu(self):
        offered = [item.action for item in items_in(self.app.snapshot().menu) if item.action]
        self.do(self.chance.choice([a for a in offered if not isinstance(a, self.LEFT_OUT)]))

    @rule
    def type_anything(self):
        self.do(Type(self.chance.choice(KEYS)))

    @rule
    def fly_on(self):
        self.fly(self.chance.choice(["0", "9x3", "0x8", "170 200", "200x12"]))

    @rule
    def land_well(self):
        self.start_a_usual_game()
        self.fly(GOOD_LANDING)
        assert self.app.snapshot().content.instruments.best

    @rule
    def fly_through_the_moon(self):
        self.start_a_usual_game()
        self.fly("0x7 164.3153 200x7")

    @rule
    def crash_by_the_paper_alone(self):
        self.start_a_usual_game()
        self.do(lunar.SetHelp(Help.NONE))
        self.fly("0x12")

    @rule
    def crash_and_go_back(self):
        self.start_a_usual_game()
        self.fly("0x7")  # Here the caption says to brake.
        self.fly("0x2")
        self.fly("0x3")
        for action in self.chance.choice([[common.AskForHint()], [common.TakeBack()] * 2]):
            self.do(action)
            self.settle()
        self.fly("170")

    @rule
    def see_the_end_of_a_link(self):
        self.start_a_usual_game()
        self.do(lunar.Fly(Beginning.showing(parse_link(LINKS[0]))))
        self.settle()

    @rule
    def fall_too_far(self):
        self.start_a_usual_game()
        self.fly("0x9")

    @rule
    def take_a_hint(self):
        self.start_a_usual_game()
        self.do(common.AskForHint())
        self.settle()

    @rule
    def let_the_autopilot_land(self):
        self.start_a_usual_game()
        self.do(lunar.Practise(Practice.LAST_HUNDRED_FEET))
        self.settle()
        entries = dict(self.app.lunar.logbook.entries)
        self.do(common.ToggleAutopilot())
        self.settle(400)
        assert self.game.flight.log.landing and self.app.lunar.logbook.entries == entries

    @rule
    def fly_the_calculator(self):
        self.do(Press("?"))
        if not self.app.calculator.snapshot().keypad.powered:
            self.do(TogglePower())
        if self.app.calculator.chip_is_open:
            self.do(ToggleInside())
        self.do(SetCalculatorHelp(Help.PREVIEW))
        self.do(ChooseStart(START), Press(PERFECT_ON_THE_CALCULATOR[: self.chance.choice([2, 14])]))
        self.settle()

    @rule
    def open_a_link(self):
        self.settle()
        link, settings = parse_link(self.chance.choice([LINKS[0], *LINKS])), self.app.lunar.settings
        against = Beginning.against(link)
        self.do(lunar.Fly(Beginning.showing(link)))
        self.settle()
        self.do(lunar.Fly(self.chance.choice([against, Beginning.showing(link)]), slowly=True))
        self.settle(self.chance.choice([5, 40]))
        self.fly("0")
        assert self.app.lunar.settings == settings

    @rule
    def watch_a_chapter(self):
        self.settle()
        self.do(lunar.ExplainTheBug())
        settings, story = self.app.lunar.settings, self.app.story
        while story.busy:
            self.tick(0)
        story.do(bug.MoveInStory(self.chance.randrange(-5, 5)))
        while story.busy:
            self.tick(0)
        self.do(story.snapshot().chapter.demonstration)
        self.settle(self.chance.choice([5, 30]))
        assert self.app.lunar.settings == settings

    @rule
    def try_everything_in_a_challenge(self):
        self.start_a_usual_game()
        self.do(lunar.OpenLink(self.chance.choice(CHALLENGES)))
        moves = [
            *("watch_a_chapter", "open_a_link", "open_the_logbook", "choose_from_the_menu"),
            *(
                lunar.Practise,
                lunar.TogglePhysics,
                lunar.ToggleUnits,
                lunar.SetHelp,
                lunar.FlyAgain,
            ),
            *(common.AskForHint, common.ToggleAutopilot, common.TakeBack, common.NewGame),
        ]
        for move in self.chance.sample(moves, 5):
            self.take(move)
            self.fly("0")

    @rule
    def open_the_logbook(self):
        self.do(common.ShowLogbook())
        if items := items_in(self.app.snapshot().content.groups):
            self.do(self.chance.choice(items).action)

    @rule
    def pause_the_games_processor(self):
        if self.game.computer:
            self.start_a_usual_game()
            for _ in range(2):
                self.do(RunOrPause())
                self.settle()

    # What must always hold

    def check(self):
        snapshot = self.app.snapshot()
        assert is_plain(snapshot) and snapshot == self.app.snapshot()
        self.terms.check(self.app)
        if not self.wrecked:
            self.check_the_games_caption()
        if self.is_at_rest and not self.wrecked:
            self.check_the_instruments()
        if snapshot.screen is Screen.CALCULATOR and not self.app.calculator.busy:
            self.check_the_calculator(snapshot.content)
        if snapshot.screen is Screen.PANEL:
            self.check_the_panel(snapshot.content)
        if self.keeps_files:
            self.check_that_nothing_is_lost()

    def check_the_games_caption(self):
        caption = spelled(Units.IMPERIAL.spell(self.app.lunar.snapshot().caption), str)
        for words, holds in CLAIMS.items():
            if words in caption and (self.is_at_rest or "is running" in words):
                self.reached[words] += 1
                assert holds(self.game) or not self.is_at_rest, caption
        assert self.keeps_files or "FOCAL" not in caption.replace("FOCAL-69 tape", "")

    def check_the_instruments(self):
        game = Units.IMPERIAL.spell(self.app.lunar.snapshot())
        if self.game.asks_for_rate and self.app.lunar.flight.level:
            paper = "".join(line.ljust(80) for line in game.paper.lines[-60:])
            time, speed, fuel = ROW.findall(paper)[-1]
            now = game.instruments.now
            assert abs(int(time) - now.craft.time) < 1
            assert (now.speed, now.fuel) == (f"{speed.lstrip('- ')} MPH", f"{fuel} lbs")
            self.reached["instruments"] += 1

    def check_the_calculator(self, calculator):
        if calculator.burns is not None and not calculator.inside:
            assert int(display.as_text(calculator.segments)[:2]) == 99 - sum(calculator.burns)
            lit = any(display.lamps(calculator.segments))
            assert lit == bool(calculator.descent.aftermath)
            assert not (lit and "Press a digit" in spelled(calculator.caption, str))
            self.reached["calculator"] += 1

    def check_the_panel(self, shown):
        caption = spelled(shown.caption, str)
        if caption.startswith(("Stopped", "Halted", "Your program ran", "Lesson, word")):
            self.reached["stopped panel"] += 1
            assert shown.stopped
        if caption.startswith(("FOCAL", "It is running", "It will stop")):
            assert not shown.stopped

    def check_that_nothing_is_lost(self):
        """Each turn that was flown, or ever written, is on file. So is each line that was typed."""
        entries = [data for name, data in self.kept.items() if name.startswith("logbook/")]
        on_file = {tuple(json.loads(data)["turns"]) for data in entries}
        for turns in self.flown - on_file:
            assert any(each[: len(turns)] == turns for each in on_file), turns
        self.flown |= on_file
        programs = [data for name, data in self.kept.items() if name.endswith(".fc")]
        if self.typed and not self.wrecked:
            lines = [own_lines(parse_listing(data, "").lines) for data in programs]
            assert self.typed <= set().union(*lines)
            self.reached["typed program"] += 1


class WithAPrompt(Walk):
    @rule
    def change_the_program(self):
        self.start_a_usual_game() if self.chance.random() < 0.5 else self.settle()
        self.lines_typed += 1
        line = f"30.{self.lines_typed:02} C MINE {self.lines_typed}\r"
        for action in (lunar.SetHelp(Help.INSTRUMENTS), Stop(), Stop(), Type(line)):
            self.do(action)
            self.settle()
        if self.is_at_rest and not self.wrecked:
            self.typed |= own_lines(self.game.host.machine.program())
        if self.chance.random() < 0.5:
            self.do(Type("G\r"))
            self.fly("0 0")

    @rule
    def decline_another_flight(self):
        self.start_a_usual_game()
        self.fly("0x12")
        self.do(Type("NO\r"))
        self.settle()

    @rule
    def run_another_program(self):
        self.start_a_usual_game()
        for keys in ("\x03", "E A\r1.1 A X\r1.2 G 1.2\rG\r", "5", "\r", "\x03", "T X"):
            self.do(Type(keys))
            self.settle(10)
            self.perhaps_reload()

    @rule
    def set_a_variable(self):
        self.start_a_usual_game()
        self.fly("0 0")
        for keys in ("\x03", f"S H={self.chance.randrange(1, 99)}\r", "G 2.1\r"):
            self.do(Type(keys))
            self.settle()
            self.perhaps_reload()
        self.fly("0")

    @rule
    def pause_in_mid_sum(self):
        if self.game.computer:
            self.start_a_usual_game()
            self.do(Type("150\r"))
            self.tick(self.chance.choice([0.02, 0.1]))
            for action in (RunOrPause(), StepOnce(), RunOrPause()):
                self.do(action)
                self.settle()
                self.perhaps_reload()

    def perhaps_reload(self):
        """Do nothing here, since only a page can be reloaded."""


class OnThePage(WithAPrompt):
    """Each action crosses the bridge as JSON, and the tabs share one browser's storage."""

    LEFT_OUT = (*ONLY_IN_A_TERMINAL, ShowLink)  # The page shows a link by its address.

    def __init__(self, seed, reached, runtime):
        super().__init__(seed, reached)
        self.tab, self.others, self.kept = Tab(storage := {}), [], storage
        if runtime.on_tape:
            self.tab.do("ToggleRuntime")

    @property
    def app(self):
        return self.tab.app

    def send(self, action):
        name = getattr(action, "name", None)
        self.tab.send(file=(name, FILES[name]) if name in FILES else None, **for_the_page(action))
        self.tick(0)

    def tick(self, seconds):
        self.tab.step(seconds)

    def take(self, move):
        super().take(move)
        self.perhaps_reload()

    def perhaps_reload(self):
        if self.chance.random() < 0.3:
            self.reload()

    @rule
    def reload(self):
        """Reload, and check that all comes back except the last notice and a running machine."""
        self.settle()
        before, controller = self.tab, self.app.controller_of(self.app.screen)
        must_match = not self.app.busy
        if self.app.screen is Screen.PANEL and not self.app.panel.shows_game:
            must_match &= before.content["stopped"]
        refuses_help = self.app.screen is Screen.GAME and controller.assistant.words
        has_notice = controller._notice or controller._side_effect or refuses_help
        self.trail.append("  reloaded")
        self.tab = Tab(before.storage, before.address, waits=False, session=before.session)
        self.tab.step_until(lambda: self.tab.site)
        if must_match:
            self.settle(400)
            unkept = {"link": "", **({"caption": [], "awaits_switches": 0} if has_notice else {})}
            assert self.tab.site | {"content": 0} == before.site | {"content": 0}
            now, then = self.tab.content | unkept, before.content | unkept
            assert now == then, {key: (then[key], now[key]) for key in now if now[key] != then[key]}
            self.reached[f"reload of {self.app.screen}"] += 1

    @rule
    def reload_each_place(self):
        self.start_a_usual_game()
        self.do(panel.StartLesson(), RankLinks("\n".join(LINKS)))
        for fragment in ("#class", "#logbook", "#pdp8", LINKS[0], "#bug", "#calculator"):
            self.do(Visit(fragment))
            self.settle(400)
            self.reload()

    @rule
    def step_the_chip_and_reload(self):
        self.fly_the_calculator()
        self.do(StepOnce(), Press(self.chance.choice(["3", "90", "NXT"])))
        for _ in range(self.chance.choice([1, 500, 4000, 8000])):
            self.app.do(StepOnce())
        self.tick(0)
        board = self.app.calculator.host.machine.saved()
        self.reload()
        assert self.app.calculator.host.machine.saved() == board
        self.do(ToggleInside())

    @rule
    def open_a_second_tab(self):
        self.settle()
        self.others = [*self.others[-1:], self.tab]
        self.tab = Tab(self.kept, waits=False)
        self.tab.step_until(lambda: self.tab.site)
        self.start_a_usual_game() if self.wrecked else self.settle()
        self.fly("11")
        self.change_tabs()
        self.fly("12")

    @rule
    def change_tabs(self):
        self.settle()
        if self.others:
            self.others.append(self.tab)
            self.tab = self.others.pop(0)
            self.start_a_usual_game() if self.wrecked else self.settle()


class AtATerminal(Walk):
    """Keys come from the screen and from a serial line, which may stall or be unplugged."""

    LEFT_OUT = ONLY_ON_THE_PAGE

    def __init__(self, seed, reached, runtime):
        super().__init__(seed, reached)
        idle = None if self.keeps_files else IDLE
        self.player = Player(idle=idle, line_baud=19200, runtime=runtime)
        self.app = self.player.app
        if self.keeps_files:
            self.player.store.update(FILES)
            self.kept = self.player.store.kept.files

    def send(self, action):
        self.app.do(action)

    def tick(self, seconds):
        self.player.tick(seconds)

    def settle(self, steps=60):
        self.player.line.state = LineState.CONNECTED
        super().settle(steps)

    @property
    def is_at_rest(self):
        return super().is_at_rest and not self.player.line.sent

    @rule
    def type_on_the_line(self):
        self.player.line.sent += self.chance.choice(KEYS)

    @rule
    def change_the_line(self):
        self.player.line.state = self.chance.choice(list(LineState))
        self.tick(self.chance.choice([0, 0.03, 0.5]))

    @rule
    def walk_away(self):
        self.tick(IDLE + 1)


class AtHome(AtATerminal, WithAPrompt):
    pass


class InAnExhibit(AtATerminal):
    keeps_files = False


def walk(kind, runtime, walks, moves=None):
    """Go through the pack once in each walk, and return how often each thing was reached."""
    longer, reached = int(os.environ.get("LANDER_WALKS", 0)), Counter()
    for seed in random.sample(range(10**9), longer) if longer else range(walks):
        walker, pack = kind(int(os.environ.get("LANDER_SEED", seed)), reached, runtime), kind.pack()
        walker.chance.shuffle(pack)
        try:
            for move in pack[:moves]:
                walker.take(move)
            walker.app.leave()
        except Exception as error:
            error.add_note("\n".join([walker.trail[0], *walker.trail[-40:]]))
            raise
    return reached


@pytest.mark.parametrize("kind", [OnThePage, AtHome, InAnExhibit])
def test_no_order_of_actions_breaks_the_app(kind):
    reached = walk(kind, Runtime(), walks=1)
    left_out = NEEDS_THE_TAPE if kind.keeps_files else NEEDS_THE_TAPE + NEEDS_THE_PROMPT
    wanted = [*kind.pack(), "instruments", "calculator", "stopped panel", *TermsWatcher.CASES]
    wanted += [words for words in CLAIMS if not words.startswith(left_out)]
    wanted += ["typed program"] if kind.keeps_files else []
    wanted += [
        f"reload of {screen}" for screen in Screen if screen != "charts" and kind is OnThePage
    ]
    assert [each for each in wanted if not reached[each]] == []


@pytest.mark.parametrize("kind", [OnThePage, AtHome, InAnExhibit])
def test_no_order_of_actions_breaks_the_app_on_decs_tape(kind, tape):
    walk(kind, Runtime(on_tape=True), walks=1, moves=15)


def test_the_claims_that_need_the_tape_hold(tape):
    walker = AtHome(0, reached := Counter(), Runtime(on_tape=True))
    walker.take("pause_the_games_processor")
    assert all(reached[words] for words in NEEDS_THE_TAPE)
