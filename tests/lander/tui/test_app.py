import asyncio
from pathlib import Path

import pytest
from textual import events

from emulators.mathemagician import display
from lander import LanderError
from lander.calculator import readout as calculator
from lander.storage import originals
from lander.tui.app import Help, LanderApp
from tests import recorded

NARROW, WIDE = (80, 24), (170, 44)
KEY_NAMES = {"\r": "enter", "\b": "backspace", " ": "space"}


class User:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def paper(self):
        return self.app.pdp8.roll.text

    @property
    def display(self):
        return display.as_text(self.app.mathemagician.query_one("Leds").segments)

    async def until(self, condition):
        async with asyncio.timeout(60):
            while not condition():
                await asyncio.sleep(0.01)

    async def rest(self):
        await self.pilot.pause()
        await self.until(lambda: self.app.pdp8.at_rest and self.app.mathemagician.at_rest)
        await self.until(lambda: self.app.compare.at_rest)
        await self.pilot.pause()

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.rest()

    async def type(self, text):
        """Faster than any finger, as a held key is."""
        for char in text:
            self.app.post_message(events.Key(KEY_NAMES.get(char, char), char))
        await self.pilot.pause()
        await self.rest()

    async def click_keys(self, names):
        for name in names:
            await self.pilot.click(next(key for key in self.app.query(".key") if key.name == name))
        await self.rest()


def in_the_app(size=NARROW):
    def decorate(test):
        def run(tmp_path, monkeypatch):
            async def visit():
                async with LanderApp().run_test(size=size, notifications=True) as pilot:
                    await (user := User(pilot)).rest()
                    await test(user)

            monkeypatch.chdir(tmp_path)
            monkeypatch.setattr("lander.tui.game_pane.AUTOPILOT_PAUSE", 0)
            monkeypatch.setattr("lander.tui.game_pane.AUTOPILOT_KEY_TICKS", 0)
            monkeypatch.setattr("lander.tui.calculator_pane.AUTOPILOT_PAUSE", 0)
            monkeypatch.setattr(originals.Original, "download", offline)
            asyncio.run(visit())

        return run

    return decorate


def offline(original):
    raise LanderError("could not fetch it: [no] network")


@in_the_app()
async def test_the_printouts_landing_by_keys_and_then_compared(user):
    await user.press("9", "backspace")
    await user.type(recorded.keys_of(recorded.PRINTOUT))
    assert recorded.PRINTOUT["paper"].replace("\r", "") in user.paper
    gauges = user.app.query_one("Gauges").render().plain
    assert "21.36 MPH" in gauges and "POOR" in gauges
    await user.press("shift+tab")
    assert user.app.compare.entry.value == "0x7 170 200x6 170 0 0 30 0 8 10 9 100"


@in_the_app(WIDE)
async def test_a_perfect_calculator_landing_by_clicks(user):
    await user.click_keys([*calculator.START_GAME, *"36000999999999"])
    assert user.display == " 9  0    0"
    assert "perfect" in user.app.mathemagician.caption.content
    await user.type("n")  # the clicks moved the keyboard here too
    assert user.display == "99 20  300"


@in_the_app()
async def test_calculator_keys_switches_and_hints(user):
    pane = user.app.mathemagician
    await user.press("tab")
    user.app.post_message(events.Key("7", "7"))  # the pilot would wait until it was up again
    await user.until(lambda: [key.name for key in user.app.query(".-down")] == ["7"])
    await user.type("*6\r")
    assert user.display == " 7x 6=  42"
    await user.press("p", "o")
    assert (user.display.strip(), pane.board.two_players) == ("", True)
    await user.press("f4", "f2")
    assert pane.caption.content == "Hint: burn 0. A perfect landing is still possible."
    await user.press(*"0000", "f2")
    assert "no longer possible" in pane.caption.content


@in_the_app(WIDE)
async def test_both_autopilots_land_perfectly_at_once(user):
    await user.press("f3", "tab", "f3")
    assert "PERFECT TOUCHDOWN" in user.paper
    assert user.display == " 9  0    0"


@in_the_app()
async def test_a_hint_starts_from_the_flight_so_far(user):
    await user.press("f6")
    await user.type("0\r" * 7 + "5\r170\r" + "200\r" * 5)
    for _ in range(2):
        await user.press("f2")
        await user.type(user.app.pdp8.caption.content.split()[2].rstrip(".") + "\r")
    assert "PERFECT TOUCHDOWN" in user.paper
    await user.type("YES\r")
    await user.press("f2")
    assert "659.00 lbs" in user.app.pdp8.caption.content


@in_the_app()
async def test_changes_to_the_program_survive_the_switches_but_not_a_reset(user):
    await user.press("ctrl+c")
    await user.type('1.45 S H=60;T "[B]MINE[/]"\rG\r')
    await user.press("f5", "f6")
    switches = user.app.query_one("#switches").render().plain
    assert "fixed physics" in switches and "IEEE" in switches
    assert (user.paper.count("[B]MINE[/]"), user.app.pdp8.mission.craft.altitude) == (4, 60)
    await user.press("f2")
    assert "changed" in user.app.pdp8.caption.content
    await user.press("f4")
    assert user.app.pdp8.mission.craft.altitude == 120


@in_the_app()
async def test_endless_output_can_be_left_and_stopped(user):
    await user.press("ctrl+c")
    user.app.post_message(events.Paste('1.1 S V=1E600;T "X"!;G 1.1\r\nG\r\n'))
    await user.until(lambda: user.paper.count("X\n") > 100)
    await user.pilot.press("tab", "4")
    await user.until(lambda: user.display == " 4        ")
    await user.press("shift+tab", "ctrl+c")
    assert user.paper.endswith("Stopped by Ctrl-C.\n*\n")


@in_the_app()
async def test_a_long_answer_stays_legible_and_saving_overwrites_nothing(user):
    await user.type("164.31426784\r")
    assert " 164.31426784\n" in user.paper
    await user.press("f8")
    await user.type("0\r")
    await user.press("f8")
    first, second = (path.read_text() for path in sorted(Path().glob("lander-paper-*.txt")))
    assert len(first) < len(second) and second == user.paper


@in_the_app()
async def test_a_failed_fetch_says_why_and_the_game_goes_on(user):
    await user.press("f9")
    await user.until(
        lambda: any("[no] network" in t.render().plain for t in user.app.query("Toast"))
    )
    await user.type("0\r")
    assert user.app.pdp8.mission.craft.time == 10


@in_the_app()
async def test_nudging_the_critical_rate(user):
    pane = user.app.compare
    await user.press("shift+tab")
    assert "missed contact" in pane.remarks.content
    await user.press("down")
    assert pane.entry.value == "0x7 164.31426784 200x8"
    assert "missed contact" not in pane.remarks.content
    await user.press(*["pageup"] * 5, "up")
    assert pane.entry.value == "0x7 164.31526784 200x8"
    await user.type(" [b]")
    assert "turn 17: '[b]' is not a rate" in pane.remarks.content


@in_the_app()
async def test_the_mouse_works_the_switches_and_the_tabs(user):
    switches = user.app.query_one("#switches")
    await user.pilot.click(switches, offset=(40, 0))
    await user.until(lambda: "IEEE" in switches.render().plain)
    await user.pilot.click("#to-mathemagician")
    await user.type("42")
    await user.pilot.click(user.app.query(".slide").last())
    await user.rest()
    assert (user.display, user.app.mathemagician.board.two_players) == ("42        ", True)


@in_the_app(WIDE)
async def test_resizing_and_help(user):
    app = user.app
    for size, both in [(NARROW, False), ((20, 5), False), ((132, 30), True)]:
        await user.pilot.resize_terminal(*size)
        await user.press("tab", "tab", "tab")
        assert (app.pdp8.display, app.mathemagician.display) == (True, both)
    await user.press("f1", "tab")
    assert isinstance(app.screen, Help)
    await user.press("escape", "0", "enter")
    assert app.pdp8.mission.craft.time == 10


def test_one_key_fetches_storers_listing_and_the_instruments_read_it(storer, monkeypatch):
    listing = originals.STORER.read()
    originals.STORER.path.unlink()
    monkeypatch.setattr(originals.Original, "download", lambda self: self.install(listing))

    async def visit():
        async with LanderApp().run_test() as pilot:
            await (user := User(pilot)).rest()
            await user.press("f9")
            await user.until(lambda: "CONTROL CALLING" in user.paper)
            await user.type(recorded.keys_of(recorded.PRINTOUT))
            return pilot.app.query_one("Gauges").render().plain, pilot.app.pdp8.mission.program

    gauges, program = asyncio.run(visit())
    assert program == storer
    assert "0 mi 0 ft" in gauges and "21.36 MPH" in gauges and "POOR" in gauges


@pytest.mark.parametrize(
    ("size", "keys"),
    [(NARROW, []), (NARROW, ["tab"]), (NARROW, ["shift+tab"]), (WIDE, [])],
    ids=["pdp8", "calculator", "compare", "wide"],
)
def test_snapshot(snap_compare, size, keys):
    async def fly(pilot):
        pilot.app.compare.entry.cursor_blink = False
        await (user := User(pilot)).type("0\r" * 7 + "170\r200\r")
        await user.press(*keys)
        await pilot.wait_for_scheduled_animations()

    assert snap_compare(LanderApp(), terminal_size=size, run_before=fly)
