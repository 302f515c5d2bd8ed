"""A reload brings back the game's own machine, so whatever the paper shows has happened."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emulators.focal.arithmetic import Arithmetic
from lander.controllers.actions import NewGame, TakeBack, Type
from lander.focal.runtimes import Runtime
from lander.lunar.game.actions import OpenFlight, ToggleRuntime
from lander.lunar.listing import listings
from lander.storage.originals import STORER
from tests.lander.player import Player
from tests.lander.web.tab import Tab
from tests.samples import some

STOP = "\x03"
NESTED = (
    "\x03E A\r1.1 F I=1,2;D 2;T I\r1.2 Q\r2.1 F J=1,3,5;A X(J),Y;T X(J)+Y,FRAN(),!\r2.2 T ?I?\rG\r"
)
# CR and then LF is one press of Return, which no reload can split. So LF follows a letter here.
TYPING = [
    *("0\r", "170\r", "1", "5", "\r", " ", "\b", "7\r", "}", "=", "?", "YES\r", "NO\r", "0\r" * 12),
    *(STOP, "S X=42\r", "S H=50\r", "G 2.1\r", "G\r", "T X,H,!\r", "T $\r", "E\r", "T %5.03\r"),
    *(NESTED, "M 1.1\r", "I", "O\n", "1.45 S G=1/1200\r", "\uf700", "T 1/0\r", "C " + "X" * 90),
]
ACTIONS = [{"kind": "Type", "text": text} for text in TYPING]
ACTIONS += [{"kind": kind} for kind in ("TakeBack", "FlyAgain", "NewGame", "TogglePhysics")]
ON_THE_PANEL = [{"kind": kind} for kind in ("RunOrPause", "StepOnce", "RunToKey")]


def opened_on(runtime):
    return Tab().do("ToggleRuntime") if runtime.on_tape else Tab()


def typed(tab, *texts):
    for text in texts:
        tab.do("Type", text=text)
    return tab


def twin_of(tab):
    """Return the tab as a reload would bring it back, in a browser of its own."""
    return Tab(dict(tab.storage), tab.address, session=tab.session)


def paper_of(tab):
    return tab.app.lunar.teletypes.printer.snapshot().recent().lines[-100:]


def do_and_settle(tab, action):
    tab.send(**action)
    for _ in range(300):
        if tab.step()["delay"] is None or not (tab.app.lunar.busy or tab.update["delay"] == 0):
            return


def check_that_a_reload_changes_nothing(runtime, before, after):
    tab = opened_on(runtime)
    for action in before:
        do_and_settle(tab, action)
    twin = twin_of(tab)
    assert paper_of(twin) == paper_of(tab)
    for action in after:
        for each in (tab, twin):
            do_and_settle(each, action)
        assert paper_of(twin) == paper_of(tab), action
    assert twin.app.lunar.flight.entry.turns == tab.app.lunar.flight.entry.turns


SOME_ACTIONS = st.lists(st.sampled_from(ACTIONS), min_size=3, max_size=9)


@given(SOME_ACTIONS, SOME_ACTIONS)
@settings(max_examples=some(45))
def test_after_a_reload_the_same_keys_give_the_same_paper(before, after):
    check_that_a_reload_changes_nothing(Runtime(), before, after)


@given(st.lists(st.sampled_from(ACTIONS + 4 * ON_THE_PANEL), min_size=6, max_size=12))
@settings(max_examples=some(6))
def test_after_a_reload_the_same_keys_give_the_same_paper_on_decs_tape(tape, actions):
    check_that_a_reload_changes_nothing(Runtime(on_tape=True), actions[:-3], actions[-3:])


@pytest.mark.parametrize("point", range(1, 12))
def test_a_program_that_waits_inside_its_loops_goes_on_from_there(point):
    keys = [STOP, NESTED, *"1\r2.5 3E1\r4\r5\r"]
    actions = [{"kind": "Type", "text": text} for text in keys]
    check_that_a_reload_changes_nothing(Runtime(), actions[:point], actions[point:])


def test_a_variable_that_was_set_is_still_set(runtime):
    tab = typed(opened_on(runtime), STOP, "S X=42\r").reloaded()
    assert typed(tab, "T %4,X\r").paper.endswith("42*")


def test_twenty_thousand_variables_come_back():
    fill = "E A\rF I=1,3999;S A(I)=I;S B(I)=I;S C(I)=I;S D(I)=I;S E(I)=I/7\r"
    tab = typed(Tab(), STOP, fill).reloaded()
    assert typed(tab, "T %8.04,A(3999)+E(3)\r").paper.endswith("3999.4300*")


def test_a_program_that_was_running_goes_on_from_its_last_wait():
    tab = typed(Tab(), STOP, "E A\r1.1 A N\r1.2 T %8.04,N;G 1.2\rG\r")
    tab.send("Type", text="7\r")
    tab.step_until(lambda: tab.paper.count("7.0000") > 20)
    later = Tab(tab.storage, waits=False, session=tab.session)
    later.step_until(lambda: later.site and "7.0000" in later.paper)
    assert later.paper.partition("*G\n")[2].startswith(":7\n=    7.0000")


def test_a_rate_that_is_being_flown_is_flown_once():
    tab = Tab().do("TogglePrintSpeed")
    tab.send("Burn", text="150")
    for _ in range(8):
        tab.step()
        assert twin_of(tab).wait().app.lunar.flight.entry.turns in (("150",), ())
    assert twin_of(tab).wait().app.lunar.flight.entry.turns == ("150",)


def test_decs_tape_comes_back_in_mid_sum_with_its_breakpoint(tape):
    tab = Tab().do("ToggleRuntime").do("ShowGame").do("ToggleBreakpoint", address=0o6401)
    tab.send("Type", text="150\r")
    tab.step_until(lambda: tab.app.lunar.game.computer.processor.halted).step()
    was = tab.app.lunar.game.computer.processor
    tab = tab.reloaded()
    computer = tab.app.lunar.game.computer
    assert (computer.processor.pc, computer.processor.core) == (was.pc, was.core)
    assert computer.processor.halted and computer.breakpoints == {0o6401}
    tab.do("ToggleBreakpoint", address=0o6401).do("RunOrPause").visit("#game")
    assert tab.app.lunar.flight.entry.turns == ("150",) and "14500.0" in tab.paper


# What a flight was flown on


def with_the_height_set_by_hand(**options):
    player = Player(**options)
    player.fly("0 0")
    player.type(f"{STOP}S H=50;S Q9(3)=1/8\rG 2.1\r")
    player.fly("8")
    return player


def test_variables_that_were_set_by_hand_move_to_the_pdp8_and_back(tape):
    player = with_the_height_set_by_hand()
    results = player.game.flight.log.results
    for on_tape in (True, False):
        player.do(ToggleRuntime())
        assert (bool(player.game.computer), player.game.flight.log.results) == (on_tape, results)
    player.type(f"{STOP}T %5.04,Q9(3)\r")
    assert "0.1250*" in player.paper and len(player.flights) == 1


def test_variables_that_were_set_by_hand_come_back_from_the_logbook(runtime):
    player = with_the_height_set_by_hand(runtime=runtime)
    flight = player.game.flight
    player.do(NewGame(), OpenFlight(flight.name))
    assert player.game.flight.log.results == flight.log.results and len(player.flights) == 1
    assert bool(player.game.computer) == runtime.on_tape
    assert player.paper.rpartition("SET BY HAND")[2].split()[:2] == ["20", "50"]
    player.type(f"{STOP}T %5.04,Q9(3)\r")
    assert "0.1250*" in player.paper


def test_a_flight_with_more_variables_than_the_pdp8_can_hold_goes_on_where_it_is(tape):
    player = Player()
    player.fly("0")
    player.type(f"{STOP}F I=1,500;S A(I)=I\rG 2.1\r")
    flight = player.game.flight
    assert "no room" in player.do(ToggleRuntime())
    assert player.game.flight is flight and not player.lunar.settings.on_tape
    player.fly("0")
    assert flight.entry.turns == ("0", "0")


def test_a_flight_that_is_stopped_at_the_prompt_is_not_moved(tape):
    player = Player()
    player.fly("0")
    player.type(f"{STOP}S H=50\r")
    assert "only while it waits for a rate" in player.do(ToggleRuntime())
    player.type("G 2.1\r")
    assert player.game.flight.log.craft.altitude == 50


def test_a_landing_made_by_setting_variables_is_logged_apart_from_a_crash_with_the_same_rates():
    player = Player()
    player.fly("0x12")
    player.do(TakeBack())
    player.type(f"{STOP}S V=0;S H=.0001\rG 2.1\r0\r")
    assert [words.split(" at ")[0] for words in player.flights] == [
        "A good landing",
        "A fatal impact",
    ]


def test_starting_the_game_by_hand_sets_a_record_only_if_the_lander_is_as_usual():
    for command, is_a_best in (("S X=1;G", True), ("S H=120.0001;G 2.1", False)):
        player = Player()
        player.type(f"{STOP}{command}\r")
        player.fly("0x7 164.3152 200x7 0x9")
        assert bool(player.lunar.logbook.bests) == is_a_best


def test_a_flight_stays_on_our_listing_when_the_originals_arrive(storer, home):
    data = STORER.read()
    (home / STORER.name).unlink()
    tab = Tab().burn("0").do(file=("lunar.fc", data))
    name, tab = tab.app.lunar.flight.name, tab.reloaded()
    for action in ({"kind": "Burn", "text": "0"}, {"kind": "OpenFlight", "entry": name}):
        assert tab.do(**action).app.lunar.game.host.machine.program() == listings.bundled().lines
    assert tab.do("NewGame").app.lunar.game.host.machine.program() == storer.lines


def test_a_flight_that_is_stopped_while_the_game_refuses_a_rate_still_opens():
    player = Player(baud=110)
    player.fly("0")
    player.app.do(Type("7\r"))
    player.tick(0.1, times=5)
    player.type(STOP)
    assert Player(store=player.store).lunar.logbook.entries


def test_a_flight_on_modern_arithmetic_is_not_moved(tape):
    player = Player(runtime=Runtime(Arithmetic.IEEE))
    player.fly("0")
    settings = player.lunar.settings
    assert "cannot move" in player.do(ToggleRuntime())
    assert (player.game.flight.entry.turns, player.lunar.settings) == (("0",), settings)


def test_a_lander_that_asks_something_first_comes_back_with_all_its_turns():
    tab = typed(Tab(), STOP, '1.01 A "NAME",ZZ\rG\r7\r').burn("0 10 20")
    results, name = tab.app.lunar.flight.log.results, tab.app.lunar.flight.name
    tab = tab.reloaded()
    assert tab.app.lunar.flight.log.results == results
    assert tab.do("NewGame").do("OpenFlight", entry=name).app.lunar.flight.log.results == results
    assert len(tab.kept("logbook")) == 1 and typed(tab, STOP, "T %1,ZZ\r").paper.endswith("7*")


def test_a_lander_that_asks_twice_in_each_turn_goes_on_and_is_never_opened_as_another_flight():
    tab = typed(Tab(), STOP, '2.25 A "WIND",ZZ;S H=H-ZZ\r3.05 C\rG\r', "0\r50\r0\r60\r")
    name, twin = tab.app.lunar.flight.name, twin_of(tab)
    logged = twin.storage[name]
    assert typed(twin, "0\r70\r").paper == typed(tab, "0\r70\r").paper
    assert twin.storage[name] == logged
    assert "cannot open" in twin.do("OpenFlight", entry=name).caption


def test_a_reload_at_any_moment_of_a_replay_leaves_it_somebody_elses():
    tab = Tab(fragment="#v=1&rates=0+10&name=Ann&help=none")
    tab.send(**tab.content["card"]["replay"])
    tab.step()
    while tab.step(0.03)["delay"] is not None:
        assert not twin_of(tab).wait().kept("logbook")
