"""From empty core to the Moon: the second lesson, and FOCAL as DEC sold it."""

import pytest

from lander import LanderError
from lander.app.screens import Screen
from lander.controllers.actions import FetchOriginals, Stop, Type
from lander.controllers.stepping import RunOrPause
from lander.host.profiles import PROFILES
from lander.lunar.formats import schedule
from lander.lunar.listing import listings
from lander.pdp8 import cold_start
from lander.pdp8.actions import DoNextStep, StartFromEmptyCore, ToggleHurry
from lander.storage.originals import BIN_LOADER, STORER
from lander.terminals.serial_line import SerialLine
from tests.lander.pdp8.test_controller import COUNTER, DEP, START, STOP, Operator
from tests.lander.pdp8.test_saved import next_run
from tests.lander.web.tab import Tab

RATES = "".join(f"{rate}\r" for rate in schedule.parse("0x7 164.314 200x7"))


def follow(operator, until):
    """Do the first thing that the caption offers, again and again, until it has these words."""
    for _ in range(3000):
        if until in operator.caption:
            return operator
        offered = [part for part in operator.sees.caption if not isinstance(part, str)]
        if ToggleHurry() in offered:
            offered = [] if operator.app.panel.program.hurried else [ToggleHurry()]
        operator.work(*offered[:1])
    raise AssertionError(operator.caption)


def test_without_its_tapes_the_lesson_names_them_and_leaves_the_machine_alone(storer):
    operator = Operator()
    caption = operator.work(StartFromEmptyCore())
    assert "needs DEC's BIN loader, and FOCAL-69 as DEC sold it. <FetchOriginals>" in caption
    assert not operator.sees.stopped and "Only lesson 2" in operator.work(DoNextStep())


def test_the_whole_lesson_with_a_reload_ends_at_6_80_mph(cold_start_tapes):
    operator = Operator()
    operator.work(StartFromEmptyCore())
    follow(operator, "12 min to go")
    operator = follow(next_run(operator), "start FOCAL")
    assert operator.cpu.cycles * 1.5e-6 == pytest.approx(14 * 60, abs=20)
    follow(operator, "Type a fuel rate")
    operator.work(Type(RATES))
    follow(operator, "from empty core to the Moon")
    assert "IMPACT VELOCITY OF=     6.80 M.P.H." in operator.sees.paper.lines
    assert any(line.endswith("K=:164.314") for line in operator.sees.paper.lines)
    # The game ends by itself after NO, and in mid-flight after Ctrl-C.
    for way_out in (Type("NO\r"), Stop()):
        assert "fuel rate" not in operator.work(way_out, seconds=5)
        assert "Type G" in operator.caption
        assert "press Return" in operator.work(Type("G"), seconds=1)
        operator.work(Type("\r"))
        follow(operator, "Type a fuel rate")


def is_in_second_lesson(app):
    return app.screen is Screen.PANEL and DoNextStep() in app.snapshot().content.caption


def test_the_end_of_the_first_lesson_leads_to_the_second(cold_start_tapes):
    operator = Operator()
    operator.do_the_lesson()
    assert "lesson 2" in operator.caption
    operator.work(DoNextStep())
    assert operator.app.panel.program.title == "From empty core to the Moon"


@pytest.fixture
def late_tapes(cold_start_tapes, home):
    """Take two of the originals away, and return what they held."""
    tapes = {original: original.read() for original in (BIN_LOADER, STORER)}
    for original in tapes:
        (home / original.name).unlink()
    return tapes


@pytest.mark.parametrize("moves_on", [False, True])
def test_the_lesson_starts_after_a_download_unless_the_user_has_moved_on(late_tapes, moves_on):
    def fetch():
        for original, data in late_tapes.items():
            yield 1
            original.install(data)

    operator = Operator(fetch=fetch)
    assert "Downloading" in operator.work(StartFromEmptyCore(), FetchOriginals())
    operator.work(*[COUNTER] * moves_on, seconds=4)
    assert is_in_second_lesson(operator.app) is not moves_on
    assert operator.game.listing == listings.original()


def test_the_lesson_starts_on_the_page_when_its_last_tape_arrives(late_tapes):
    tab = Tab().do("StartLesson").do("StartFromEmptyCore")
    for original, data in late_tapes.items():
        assert not is_in_second_lesson(tab.app)
        tab.do(file=(original.name, data))
    assert is_in_second_lesson(tab.app)


def test_a_download_that_fails_says_why_on_the_panel():
    def offline():
        yield 1
        raise LanderError("could not fetch it")

    operator = Operator(fetch=offline)
    assert operator.work(StartFromEmptyCore(), FetchOriginals(), seconds=2) == "Could not fetch it."
    assert operator.app.screen is Screen.PANEL


def test_slips_in_the_lesson_can_be_put_right(cold_start_tapes):
    operator = Operator()
    assert "running, with no program" in operator.work(StartFromEmptyCore(), START)
    operator.work(STOP, DEP, DoNextStep(), DoNextStep())
    assert all(operator.cpu.core[at] == word for at, word in cold_start.RIM_LOADER.items())
    follow(operator, "to go")
    assert "stopped part of the way" in operator.work(seconds=1) + operator.work(RunOrPause())
    follow(operator, "can now read FOCAL")
    assert operator.cpu.core[0o7777]


def test_the_same_landing_is_typed_through_a_pseudo_terminal(cold_start_tapes, adapter):
    operator = Operator()
    operator.work(StartFromEmptyCore())
    line = SerialLine(str(adapter.path), PROFILES["plain"], clock=operator.clock)
    line.open()
    operator.app.line = line
    follow(operator, "asks whether")

    def type_and_expect(keys, words):
        adapter.send(keys)
        for _ in range(3000):
            operator.work()
            adapter.receive()
            if words in adapter.text:
                return
        raise AssertionError(adapter.text[-300:])

    type_and_expect("NO\rNO\r", "PROCEED.")
    type_and_expect(STORER.read().replace(b"\n", b"") + b"\rG\r", "LBS   FUEL RATE\r\n")
    type_and_expect(RATES, "IMPACT VELOCITY OF=     6.80 M.P.H.")
    line.close()


def test_focal_as_the_tapes_name_starts_decs_focal_at_its_greeting(cold_start_tapes, lander):
    done = lander("pdp8", "focal", keys="NO\nNO\nT 6*7\n")
    assert "CONGRATULATIONS!!" in done.stdout and "42.0000" in done.stdout and not done.stderr


def test_focal_as_the_tapes_name_says_how_to_get_the_tape_if_it_is_missing(lander):
    assert "`lander fetch` gets it" in lander("pdp8", "focal").stderr


def test_running_out_of_room_points_to_a_fresh_focal(tape, storer, lander):
    done = lander("focal", "--engine", "cpu", keys=STORER.read())
    assert "Out of memory" in done.stdout and "`lander pdp8 focal`" in done.stdout
