"""Whatever is wrong with a stored file, every screen opens and the main keys work."""

import json
import os
import random
from functools import cache

import pytest

from emulators.pdp8.front_panel import Switch
from lander.app.screens import GoTo, Place, Screen, Visit
from lander.calculator.actions import Press
from lander.controllers.actions import AskForHint, NewGame, ShowLogbook, Stop, TakeBack, Type
from lander.controllers.stepping import RunOrPause, StepOnce
from lander.lunar.bug.actions import MoveInStory, ShowComparison
from lander.lunar.formats.links import parse_flight_or_challenge, parse_link
from lander.lunar.game.actions import Fly, OpenChallenge, OpenFlight, Practise
from lander.lunar.game.entry import Beginning
from lander.lunar.league.class_controller import ForgetNames, RankLinks
from lander.pdp8.actions import PressSwitch, ReturnToMine, StartLesson, ToggleBreakpoint
from lander.storage.disk import Disk
from lander.web.snapshot import for_the_page
from tests.lander.app.test_release_0_3_0 import browser_with
from tests.lander.player import Player, items_in
from tests.lander.web.tab import Tab

SEEDS = range(24 if os.environ.get("LANDER_ALL_SAMPLES") else 8)
RELEASED = ("in-a-challenge", "at-the-prompt", "refused-rate-and-a-sum", "showing-a-link")
LINK = "#v=1&rates=0x7+164.3152+200x7&name=Ann"
CHALLENGE = "#v=1&fuel=22000&gravity=.0023&cutoff=5&margin=.1&help=hints&name=Year+11"
WILD_NUMBERS = [0, -1, 1, 7, 4096, -(10**9), 10**10, 10**30, 0.5, -1e-300, 9e10]
WILD_TEXTS = ["", "1 0", "5", "-8", "NaN", "1E+999999", "1E-999999", "é\ud800", "\x1b\r\x03\0"]
WILD = [*WILD_NUMBERS, *WILD_TEXTS, "9" * 600, None, True, False, [], [[]], {}, float("nan")]
GAME_KEYS = (TakeBack(), AskForHint(), Type("0\r"), NewGame(), TakeBack())
TOUR = (
    *GAME_KEYS,
    *(GoTo(Place.CALCULATOR), TakeBack(), AskForHint(), Press("3"), NewGame()),
    *(GoTo(Place.PDP8), StepOnce(), RunOrPause(), Type("A"), ReturnToMine()),
    *(GoTo(Place.BUG), MoveInStory(1), ShowComparison()),
    *(Visit(f"#{screen}") for screen in (Screen.CLASS, Screen.LOGBOOK)),
    Visit(LINK),
)


@cache
def freshly_written():
    """Return files that have something in as many fields as one visit can fill."""
    player = Player(on_page=True)
    player.do(Fly(Beginning.against(parse_link(LINK))), Type("0\r8.5\r"), Practise(), Type("9\r"))
    player.do(NewGame(), Type("0\r"), Stop(), Type("S H=50\rG 2.1\r10\r"))
    player.do(NewGame(), Stop(), Type("1.45 C MINE\rG\r20\r"))
    player.do(Press("36"), StartLesson(), PressSwitch(Switch.DEP), ToggleBreakpoint(5))
    player.do(ForgetNames(), RankLinks(LINK), OpenChallenge(parse_flight_or_challenge(CHALLENGE)))
    player.do(Type("0\r170\r"), AskForHint())
    charts = b'{"v":1,"schedule":"0x7 170","rules":{"margin":"0.1"}}'
    others = {"charts": charts, "bug": b'{"v":1,"number":1}', "logbook": b'{"v":1,"flights":20}'}
    return player.store.kept.files | {f"state/{name}.json": data for name, data in others.items()}


def places_in(value):
    """Yield the holder and the key of each part of some JSON, with only a few of a long list."""
    keys = list(value) if isinstance(value, dict) else range(len(value))
    for key in keys if len(keys) < 30 else [*keys[:2], keys[-1]]:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places_in(value[key])


def damaged(name, data, dice):
    if not name.endswith(".json") or dice.random() < 0.15:
        at = dice.randrange(len(data))
        flipped = data[:at] + bytes([data[at] ^ 1 << dice.randrange(8)]) + data[at + 1 :]
        return dice.choice([data[:at], flipped, flipped])
    holder, key = dice.choice(list(places_in(fields := json.loads(data))))
    alike = WILD_TEXTS if isinstance(holder[key], str) else WILD_NUMBERS
    if dice.random() < 0.25:
        del holder[key]
    else:
        holder[key] = dice.choice(dice.choice([alike, alike, WILD]))
    return json.dumps(fields).encode()


def damaged_files(seed):
    dice = random.Random(seed)
    files = freshly_written() if seed % 2 else browser_with(RELEASED[seed // 2 % len(RELEASED)])
    return {
        name: damaged(name, data, dice) if dice.random() < 0.7 else data
        for name, data in sorted(files.items())
    }


def use_everything(app, send, step):
    def do(*actions):
        for action in actions:
            send(action)
            for _ in range(4):
                step()
            while app.controller_of(app.screen).in_slow_action:
                step()
            assert app.snapshot().menu

    do(*TOUR, ShowLogbook())
    for line in items_in(app.snapshot().content.groups):
        do(line.action)
        do(Type("0\r"), TakeBack(), AskForHint())


@pytest.mark.parametrize("seed", SEEDS)
def test_the_page_works_with_damaged_files(seed):
    tab = Tab(damaged_files(seed), waits=False)
    tab.step_until(lambda: tab.site)
    use_everything(tab.app, lambda action: tab.send(**for_the_page(action)), tab.step)
    assert not tab.app.snapshot().warning


@pytest.mark.parametrize("seed", SEEDS)
def test_the_terminal_app_works_with_damaged_files(seed, home):
    for name, data in damaged_files(seed + len(SEEDS)).items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_bytes(data)
    player = Player(store=Disk())
    use_everything(player.app, player.app.do, player.tick)
    player.app.leave()
    assert not player.app.snapshot().warning


@pytest.mark.parametrize("turn", ["1 0", "5", "201", "NaN", "", "1e1"])
def test_a_flight_with_a_turn_that_the_game_would_not_take_is_passed_over(turn):
    player = Player()
    player.fly("10 20")
    files, name = player.store.kept.files, player.lunar.flight.name
    files[name] = files[name].replace(b'"10"', json.dumps(turn).encode())
    later = Player(store=player.store)
    later.do(TakeBack(), OpenFlight(name))
    assert later.flights == [] and later.lunar.flight.entry.turns == ()
