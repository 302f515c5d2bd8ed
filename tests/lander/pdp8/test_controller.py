import re

import pytest

from emulators.pdp8.front_panel import Switch
from lander.lunar.schedules import schedule
from lander.pdp8 import tapes
from lander.pdp8.controller import Guest, Workbench
from tests.lander.lunar.test_controller import Player
from tests.terminal import Clock


def run(bench, clock, seconds):
    for _ in range(round(30 * seconds)):
        clock.now += 1 / 30
        for _ in range(50):  # however slow this computer is
            bench.advance()


def test_the_lesson_can_be_done_by_doing_what_it_says():
    bench = Workbench(clock=(clock := Clock()))
    bench.start_lesson()
    bench.type("1234d")  # a slip, which it must get over
    for _ in range(20):
        if "Your program ran" in bench.words:
            break
        bench.type(re.findall(r"(?<=Type )\d{4}|(?<=\()[A-Z](?=\))", bench.words)[0])
        run(bench, clock, 0.1)
    assert "the switches were 0200, and AC shows their opposite, 7577" in bench.words


def test_our_programs_do_what_they_say():
    chaser, counter, typewriter = tapes.samples()
    bench, lights = Workbench(clock=(clock := Clock())), []
    bench.load(chaser)
    bench.panel.set_switch_register(0o7000)
    for _ in range(24):
        run(bench, clock, 1 / 30)
        ac = bench.computer.processor.ac
        lights += [ac] * (ac not in lights)
    assert lights[:12] == [1 << bit for bit in range(12)]
    bench.load(counter)
    run(bench, clock, 1)
    assert bench.computer.processor.ac == pytest.approx(1 / (4096 * 4.5e-6), abs=2)  # true speed
    bench.load(typewriter)
    bench.type("hi\rthere")
    run(bench, clock, 2)
    assert (bench.paper.text, bench.busy) == ("HI\nTHERE\n", False)
    bench.run_to_key()
    bench.type("a")
    run(bench, clock, 1)
    assert (bench.paused, bench.computer.processor.ac) == (True, ord("A") | 0o200)


def test_a_tape_moves_at_its_true_speed_unless_it_is_hurried(tmp_path):
    (tmp_path / "tape").write_bytes(bytes(3000))
    bench = Workbench(clock=(clock := Clock()))
    bench.load(tapes.CoreImage("", dict(enumerate([0o6014, 0o6011, 0o5201, 0o5200], 0o200))))
    bench.thread_tape(tmp_path / "tape", slow=False)
    run(bench, clock, 1)
    assert bench.reader.position == pytest.approx(300, abs=3)
    bench.hurried = True
    run(bench, clock, 0.2)
    assert bench.reader.position == 3000


def test_stop_in_mid_calculation_step_and_go_on_to_the_same_landing(tape):
    player = Player()
    player.do("toggle_engine")
    deck = player.deck
    bench = Workbench(Guest(deck.game.host, deck.paper, deck.type), player.clock)
    for turn, rate in enumerate(schedule.parse(schedule.PRINTOUT)):
        bench.type(f"{rate}\r")
        player.clock.now += 0.05
        deck.advance()
        assert not deck.computer.asleep
        bench.press(Switch.STOP)
        assert "stopped" in player.wait()
        bench.type("t" + "c" * (20 + turn) + "t")
        bench.step()
        bench.run_or_pause()
        player.wait()
    assert "21.36 M.P.H." in player.paper and "21.36 MPH" in deck.words
    assert 0 < sum(0.1 < lamp < 0.9 for lamp in bench.panel.lamps().pc) < 6  # the idle loop
