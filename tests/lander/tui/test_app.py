from pathlib import Path

import pytest

from emulators.mathemagician import display
from lander.app.controller import Page
from lander.lunar.flight.paths import FlightPath
from lander.tui.app import LanderApp
from lander.tui.game.gauges import ALTITUDES
from lander.tui.keys import ACTIONS
from lander.tui.widgets import scene
from tests import recorded
from tests.lander.lunar.test_pilot import after
from tests.lander.tui.user import MEDIUM, NARROW, WIDE, User, in_the_app


def test_no_key_has_two_meanings_and_no_action_needs_a_function_key():
    keys = [key for action in ACTIONS for key in action.keys]
    assert len(keys) == len(set(keys))
    assert all(not action.keys[0].startswith("f") for action in ACTIONS if action.label)
    assert all(hasattr(LanderApp, f"action_{action.call.partition('(')[0]}") for action in ACTIONS)


@in_the_app()
async def test_a_newcomer_crashes_goes_back_and_lands_by_the_hints(user):
    await user.type("0\r" * 8)
    assert "TOO LATE TO SAVE" in user.sees and "TIME,SECS" in user.sees and "K=:" in user.sees
    await user.type("0\r" * 4)
    assert "last possible at 70 s" in user.reads and "FATAL" in user.sees
    while "PERFECT" not in user.sees:
        await user.click("Hint")
        await user.rest()
        await user.type(user.reads.partition("Hint: burn ")[2].split()[0].rstrip(".") + "\r")
    assert "YOUR BEST 0." in user.reads


@in_the_app()
async def test_the_printouts_landing_by_keys_and_then_compared(user):
    await user.press("9", "backspace")
    await user.type(recorded.keys_of(recorded.PRINTOUT))
    assert recorded.PRINTOUT["paper"].replace("\r", "") in user.deck.paper.text
    assert "21.36 MPH" in user.sees and "POOR" in user.sees
    await user.press("tab", "tab")
    assert "YOUR FLIGHT 0x7 170 200x6 170 0 0 30 0 8 10 9 100" in user.reads


@in_the_app()
async def test_go_back_to_any_turn_from_the_menu(user):
    await user.type("0\r10\r20\r")
    await user.choose("Go back to any turn")
    await user.press("up", "enter")
    assert user.deck.game.log.craft.time == 10 and "<<< BACK TO 10 SECS" in user.sees


@in_the_app()
async def test_a_dialog_answered_twice_at_once_closes_only_itself(user):
    for opening, keys in (("ctrl+o", "\r\r\r"), ("ctrl+s", "\r\r\r"), ("ctrl+w", "qqq")):
        await user.press(opening)
        await user.type(keys)
        assert len(user.app.screen_stack) == 1 and "K=:" in user.sees


def test_the_lander_never_rises_on_the_screen_while_it_falls():
    path = FlightPath(after("0x7 164.314 200x7"))
    shares = [ALTITUDES.share(path.at(n / 10).altitude) for n in range(1484)]
    assert shares == sorted(shares, reverse=True)


def test_the_picture_catches_up_in_the_same_time_however_far_behind(monkeypatch):
    now, glide = [100.0], scene.Glide()
    monkeypatch.setattr(scene.time, "monotonic", lambda: now[0])
    shown = [glide.toward(150)]
    for _ in range(2):
        now[0] += scene.GLIDE_SECONDS / 2 + 1e-9
        shown.append(round(glide.toward(150)))
    assert [*shown, glide.toward(30)] == [0, 75, 150, 30]


@in_the_app(WIDE)
async def test_a_perfect_calculator_landing_by_clicks(user):
    await user.click("Calculator")
    await user.rest()
    assert "FUEL" not in user.sees
    keypad = user.app.query_one("Keypad")
    for key in ["SEL", "6", "NXT", *"36000999999999"]:
        await user.click_at(*(keypad.region.offset + keypad.place_of(key)))
    await user.rest()
    assert display.as_text(user.desk.segments) == " 9  0    0"
    assert "FUEL" in user.sees and "Burns: 3 6 0 0 0 9" in user.sees and "perfect" in user.sees


@in_the_app()
async def test_calculator_keys_and_switches(user):
    await user.press("tab")
    await user.type("7*6\r")
    assert display.as_text(user.desk.segments) == " 7x 6=  42"
    await user.press("escape", "ctrl+c")
    assert display.as_text(user.desk.segments) == " 0        " and not user.app.query("Toast")
    await user.press("p")
    await user.click("OFF")
    await user.rest()
    assert user.desk.board.two_players and "switched off" in user.reads


@in_the_app()
async def test_both_autopilots_land_perfectly_at_once(user):
    await user.press("f3", "tab", "ctrl+a")
    assert "PERFECT TOUCHDOWN" in user.deck.paper.text and "A perfect landing" in user.reads


@in_the_app()
async def test_endless_output_can_be_left_and_stopped(user):
    await user.press("ctrl+c")
    user.deck.type('1.1 S V=1E600;T "[B]X"!;G 1.1\rG\r')
    user.app.wake()
    await user.until(lambda: user.deck.paper.text.count("[B]X\n") > 50)
    await user.pilot.press("tab", "4")
    await user.until(lambda: display.as_text(user.desk.segments) == " 4        ")
    await user.press("shift+tab", "ctrl+c")
    assert user.deck.paper.text.endswith("Stopped by Ctrl-C.\n*\n")


@in_the_app()
async def test_a_long_rate_stays_on_its_row_and_saving_covers_and_overwrites_nothing(user):
    await user.type("164.31426785\r")
    await user.press("f8")
    assert (
        "K=:164.31426785" in user.sees and user.sees.count("K=:") == 2 and "saved as" in user.reads
    )
    await user.type("0\r")
    await user.press("f8")
    first, second = (path.read_text() for path in sorted(Path().glob("lander-paper-*.txt")))
    assert len(first) < len(second) and second == user.deck.paper.text


@in_the_app()
async def test_open_an_example_change_it_save_it_and_open_it_again(user):
    await user.choose("Open an example")
    await user.press("enter")
    await user.type("9.1 C MINE\r")
    await user.press("ctrl+s", "enter")
    await user.press("ctrl+n")
    await user.choose("Open a FOCAL")
    await user.type("mine.fc\r")
    assert "= 199" in user.sees and user.deck.game.host.machine.program()[910] == "C MINE"


@in_the_app()
async def test_nudging_zooming_and_pasting_a_schedule(user):
    explorer = user.app.machines.explorer
    await user.press("tab", "tab")
    assert (
        "missed contact" in user.reads and "should be (2*U)" in user.sees and "probe 2" in user.sees
    )
    await user.press("down")
    assert "164.31426784 200x8" in user.sees and "missed contact" not in user.reads
    await user.press(*"]]]]]", "up", "<")
    assert (explorer.text, explorer.zoom) == ("0x7 164.31526784 200x8", 1)
    await user.press("ctrl+e")
    assert explorer.zoom == 0
    await user.type(" b")
    assert "turn 16: 'b' is not a rate" in user.reads
    await user.paste("K\r\n0\r\n0\r\n170.5\r\n")
    assert "PASTED 0 0 170.5" in user.reads


@in_the_app()
async def test_a_reader_finds_the_fault_and_the_fix_from_the_first_screen(user):
    await user.click("The bug")
    await user.rest()
    assert "Martin C. Martin" in user.reads
    await user.press("right", "right", "right")
    assert "08.10" in user.sees and "should be (2*U)" in user.sees
    await user.press("left", "enter")
    assert "IEEE" in user.sees and "CRATER" in user.deck.paper.text
    await user.press("ctrl+y", "right", "right")
    assert "the 2 is back" in user.sees


@in_the_app()
async def test_the_picture_of_ones_own_flight_through_the_moon(user):
    await user.type("0\r" * 7 + "164.3153\r" + "200\r" * 7)
    assert "flew through the Moon" in user.reads
    await user.press("ctrl+y")
    assert "Your own flight" in user.sees and "probe 2" in user.sees and "1969 PDP-8" in user.sees


@in_the_app()
async def test_the_panel_by_mouse_and_by_keys(user):
    bench = user.app.machines.bench
    await user.pilot.press("shift+tab")
    await user.pilot.pause()
    await user.click("Stop")
    await user.rest()
    await user.type("0201")
    await user.click_at(13, 14)
    await user.press("right", "right", "up")
    assert bench.paused and bench.panel.switch_register == 0o6201
    await user.type("0202l")
    await user.click("0203 7012")
    await user.press("c")
    assert bench.computer.processor.pc == 0o203 and "At a breakpoint" in user.reads


@in_the_app()
async def test_narrow_paper_keeps_the_print_head_in_view(user):
    await user.pilot.press("shift+tab")
    user.app.machines.bench.paper.print("." * 60 + "K=:")
    user.app.wake()
    await user.until(lambda: "...K=:" in user.sees)


@in_the_app()
async def test_every_tab_at_every_size_and_every_menu_item(user):
    for size in (NARROW, (20, 5), MEDIUM, NARROW):
        await user.pilot.resize_terminal(*size)
        for _ in Page:
            await user.pilot.press("tab")
            assert size[0] < 80 or user.buttons_fit()
    for action in ACTIONS:
        if action.call not in ("quit", "deck('fetch')"):
            user.app.go_to(action.pages[0])
            await user.app.run_action(action.call)
            user.app.wake()
            await user.pilot.pause()
            if len(user.app.screen_stack) > 1:
                assert "Escape closes" in user.sees
                await user.pilot.press("escape")
    await user.pilot.press("ctrl+d")
    assert user.app.return_code == 0


SCENES = {
    "flight": ("0\r" * 7 + "170\r200\r", ["ctrl+t"]),
    "crash": ("0\r" * 12, []),
    "calculator": ("", ["tab", *"s6n36"]),
    "chip": ("", ["tab", *"s6n", *["ctrl+x"] * 3]),
    "compare": ("", ["tab", "tab"]),
    "sweep": ("", ["tab", "tab", "tab"]),
    "story": ("", ["ctrl+y", "right", "right", "right"]),
    "panel": ("", ["lesson", *"0200l7604d"]),
}


@pytest.mark.parametrize(
    ("name", "size"),
    [(name, NARROW) for name in SCENES]
    + [(name, WIDE) for name in ("flight", "calculator", "chip", "panel")]
    + [("flight", MEDIUM), ("compare", MEDIUM)],
    ids=lambda value: value if isinstance(value, str) else "x".join(map(str, value)),
)
def test_snapshot(snap_compare, name, size):
    async def set_the_scene(pilot):
        typed, keys = SCENES[name]
        await (user := User(pilot)).rest()
        await user.type(typed)
        for key in keys:
            if key == "lesson":
                pilot.app.machines.bench.start_lesson()
                key = "shift+tab"
            await user.press(key)

    assert snap_compare(LanderApp(), terminal_size=size, run_before=set_the_scene)
