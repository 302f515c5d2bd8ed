"""The terminal app as a person uses it, by keys and by mouse."""

import re
from pathlib import Path

import pytest
from textual.widgets._footer import FooterKey

from emulators.mathemagician import display
from emulators.mathemagician.board import MATRIX
from emulators.pdp8.computer import Pdp8
from lander.app.screens import Screen
from lander.controllers.actions import Type
from lander.controllers.descent import Descent
from lander.lunar.bug.equations import EQUATIONS
from lander.lunar.flight.paths import FlightPath
from lander.pdp8.actions import StartLesson
from lander.pdp8.tapes import CoreImage
from lander.tui.keys import ACTION_OF_KEY, SHORTCUTS, key_name
from lander.tui.widgets.scene import lunar_view
from lander.units import Units
from tests import needs, recorded
from tests.lander.lunar.test_pilot import after
from tests.lander.tui.user import MEDIUM, NARROW, WIDE, User, in_the_app, new_app


def no_download():
    raise AssertionError("no test may fetch")


def shown(user):
    return display.as_text(user.player.app.calculator.snapshot().segments)


def test_no_key_has_two_meanings_and_every_key_in_the_manual_works():
    assert len(ACTION_OF_KEY) == sum(len(shortcut.keys) for shortcut in SHORTCUTS)
    manual = "".join(
        path.read_text("utf-8") for path in Path(__file__).parents[3].glob("docs/*.md")
    )
    named = set(re.findall(r"\b(?:Ctrl-[A-Z]|F\d+|Shift-Tab)\b", manual))
    assert len(named) > 12 and named <= set(map(key_name, ACTION_OF_KEY))


@in_the_app(fetch=no_download)
async def test_the_first_screen_has_no_jargon_and_shows_the_way_on(user):
    assert not re.search(r"listing|physics|numbers|IEEE|baud|F[5-8]", user.sees)
    assert all(words in user.reads for words in ("Tab key", "Jim Storer wrote", "Ctrl-E starts"))
    await user.press("f5", "f7")
    assert "bug fixed (F5) · 110 baud (F7)" in user.reads and "Jim Storer" not in user.sees


@in_the_app()
async def test_a_newcomer_crashes_goes_back_and_lands_by_the_hints(user):
    await user.type("0\r" * 7)
    assert "TOO LITTLE" in user.sees and "burn more" in user.sees and "TIME,SECS" in user.sees
    await user.type("200")
    await user.press("left", "left", "left", "up")
    assert "If you burn 171" in user.sees and "ON COURSE" in user.sees and "K=:171" in user.sees
    await user.type("\b\b")
    assert "will not light" in user.sees
    await user.type("\b" + "0\r" * 5)
    assert "You never braked. Your last chance" in user.reads and "FATAL" in user.sees
    while "DOWN: PERFECT" not in user.sees or "If you burn" in user.sees:
        await user.click("Hint")
        await user.until(lambda: "Hint: burn" in user.reads)
        await user.type(user.reads.partition("Hint: burn ")[2].split()[0].rstrip(".") + "\r")
    assert re.search(r"Best: perfect, \d+ lbs, with hints or Back", user.reads)


@in_the_app()
async def test_a_practice_warns_of_braking_too_early_and_praises_a_good_landing(user):
    await user.press("ctrl+e")
    await user.type("40")
    assert all(words in user.reads for words in ("First practice", "TOO MUCH", "burn less"))
    await user.type("\b\b13\r")
    assert "Well done! Ctrl-E goes on" in user.reads


@in_the_app()
async def test_the_printouts_landing_can_be_typed_and_then_charted(user):
    await user.press("9", "backspace")
    await user.type(recorded.keys_of(recorded.PRINTOUT))
    assert recorded.PRINTOUT["paper"].replace("\r", "") in user.player.paper
    assert "21.36 MPH" in user.sees and "POOR" in user.sees
    await user.press("tab", "c")
    await user.choose("Show the flight")
    await user.rest()
    assert "your flight 0x7 170 200x6 170 0 0 30 0 8 10 9 100" in user.reads


@in_the_app()
async def test_keys_keep_their_order_across_tabs_and_shortcuts(user):
    user.send(
        *"10\r20", "up", "\r", "tab", "tab", *"36", "ctrl+z", "shift+tab", "shift+tab", *"8\r"
    )
    await user.rest()
    assert user.player.game.flight.log.rates == [10, 21, 8]


@in_the_app()
async def test_no_special_key_changes_a_burn(user):
    user.send("1", "\x9b", *"17~", "[", *"25~", "0", "\r")
    await user.rest()
    assert user.player.game.flight.log.rates == [10]


@in_the_app()
async def test_go_back_to_any_turn_from_the_menu(user):
    await user.type("0\r10\r20\r")
    await user.choose("Go back to any turn")
    await user.press("down", "enter")
    assert user.player.game.flight.log.craft.time == 10 and "<<< BACK TO 10 SECS" in user.sees


@in_the_app()
async def test_a_dialog_answered_twice_at_once_closes_only_itself(user):
    for opening, keys in (("ctrl+o", "\r\r\r"), ("ctrl+s", "\r\r\r"), ("ctrl+w", "qqq")):
        await user.press(opening)
        await user.type(keys)
        assert len(user.app.screen_stack) == 1 and "K=:" in user.sees


@in_the_app()
async def test_any_dialog_survives_a_tiny_window(user):
    for opening in ("ctrl+o", "ctrl+s", "ctrl+w"):
        await user.press(opening)
        for size in ((4, 24), (1, 1), NARROW):
            await user.pilot.resize_terminal(*size)
        await user.press("escape")
    assert "K=:" in user.sees


def test_every_turn_of_a_good_flight_moves_the_lander_at_80_by_24():
    path = FlightPath(after("0x7 168 200x6 164 8 13"))
    heights = [turn.start.altitude for turn in path.flight.turns]
    views = [lunar_view(Descent(height, heights[0]), Units.IMPERIAL) for height in heights]
    for before, later in zip(views, views[1:], strict=False):
        shares = [view.scale.share(view.descent.height) for view in (before, later)]
        pixels = 18 * (shares[0] - shares[1])
        assert later.scale.top < before.scale.top or 1 <= pixels <= 9


@in_the_app(WIDE)
async def test_a_perfect_calculator_landing_by_clicks(user):
    await user.click("The calculator")
    await user.until(lambda: "Mathemagician" in user.sees)
    keypad = user.app.query_one("KeypadView")
    for key in "36000999999999":
        await user.click_at(*(keypad.region.offset + keypad.place_of(key)))
    await user.rest()
    assert (
        shown(user) == " 9  0    0" and "Burns: 3 6 0 0 0 9" in user.sees and "perfect" in user.sees
    )


@in_the_app()
async def test_after_a_perfect_calculator_landing_ctrl_l_leaves_the_display_alone(user):
    await user.press("tab", "tab", "ctrl+l")
    await user.paste("36000999999999")
    assert "Burns: 3 6" in user.sees and "Press Ctrl-L to try" in user.reads
    await user.press("ctrl+l", "3")
    assert shown(user) == "96 22  280" and "FUEL" in user.sees
    assert not user.app.query_one("#outside").display


@in_the_app()
async def test_the_calculators_keys_and_switches_work_by_key_click_and_paste(user):
    await user.press("tab", "tab")
    keypad = user.app.query_one("KeypadView")
    assert max(keypad.place_of(key)[1] for key in MATRIX) + 2 <= keypad.size.height
    await user.type("C7*6\r")
    assert shown(user) == " 7x 6=  42" and "FUEL" not in user.sees
    await user.press("escape", "ctrl+c")
    assert shown(user) == " 0        "
    await user.paste("9 - 2 =")
    assert shown(user) == " 9- 2=   7"
    await user.click("PLAYERS")
    await user.click("OFF")
    await user.rest()
    assert user.player.sees.keypad.two_players and "switched off. O, or" in user.reads


@in_the_app()
async def test_both_autopilots_land_perfectly_at_once(user):
    await user.press("f3", "tab", "tab", "ctrl+a")
    assert "PERFECT TOUCHDOWN" in user.player.paper and "A perfect landing" in user.reads


@in_the_app()
async def test_another_program_gets_the_whole_tab_and_can_be_left_and_stopped(user):
    await user.press("ctrl+c")
    user.player.app.do(Type('E A\r1.1 S V=1E600;T "[B]X"!;G 1.1\rG\r'))
    user.app.wake()
    await user.until(lambda: user.sees.count("[B]X") > 15)
    user.send("tab", "tab", "4")
    await user.until(lambda: "Burns: 4" in user.sees)
    user.send("shift+tab", "shift+tab", "ctrl+c")
    await user.rest()
    assert (
        user.player.paper.endswith("Stopped from the keyboard.\n*\n")
        and "your program" in user.sees
    )
    await user.press("pageup")
    assert "Stopped by" not in user.sees
    await user.press("up")
    assert "*G" in user.sees


@in_the_app()
async def test_a_long_rate_stays_on_its_row_and_saving_covers_nothing(user):
    await user.type("164.31426785\r")
    await user.press("f8")
    assert (
        "K=:164.31426785" in user.sees and user.sees.count("K=:") == 2 and "saved as" in user.reads
    )


@in_the_app()
async def test_open_an_example_change_it_save_it_and_open_it_again(user):
    await user.choose("Open an example")
    await user.press("down", "down", "enter")
    await user.type("9.1 C MINE\r")
    await user.press("ctrl+s", "enter")
    await user.press("ctrl+n")
    await user.choose("Open a FOCAL")
    await user.type("mine.fc\r")
    assert "= 199" in user.sees and user.player.program[910] == "C MINE"


@in_the_app()
async def test_a_schedule_can_be_nudged_zoomed_and_pasted_in_the_charts(user):
    await user.press("tab", "c")
    assert all(words in user.sees for words in ("with the bug", "with the fix", "probe 2", "Sweep"))
    await user.press("down")
    assert "164.31426784 200x8" in user.sees and "no difference" in user.reads
    await user.press(*"]]]]]", "up", "<", "m")
    assert "0x7 164.31526784 200x8" in user.sees and "5 exact" in user.sees
    await user.press("ctrl+e")
    await user.type(" b")
    assert "turn 17: 'b' is not a rate" in user.reads
    await user.paste("K\r\n0\r\n0\r\n170.5\r\n")
    assert "pasted 0 0 170.5" in user.reads
    await user.press("ctrl+s", "enter")
    await user.press("escape")
    assert "chart.txt" in user.player.store and "1 of 9" in user.sees


@in_the_app()
async def test_a_reader_finds_the_bug_and_the_fix_from_the_first_screen(user):
    await user.click("The bug")
    await user.until(lambda: "Martin C. Martin" in user.reads)
    await user.press("right", "right", "right")
    assert "1969   08.10" in user.sees and "fixed  08.10" in user.sees
    await user.press("m")
    assert all(equation.formula in user.sees for equation in EQUATIONS)
    await user.press("m", "left", "enter")
    assert "modern arithmetic" in user.sees and "It just flew through the Moon" in user.reads
    await user.press("ctrl+y", "right", "right")
    assert "V/(2*U))))+1E-6" in user.sees


@in_the_app()
async def test_the_panel_works_by_mouse_and_by_keys(user):
    user.send("shift+tab")
    await user.click("Stop")
    await user.rest()
    await user.type("0201")
    await user.click_at(13, 14)
    await user.press("right", "right", "up")
    assert user.player.sees.stopped and user.player.sees.face.switch_register == 0o6201
    await user.paste("0202l")
    await user.click("0203 7012")
    await user.press("c")
    assert "the breakpoint 0203. Ctrl-R lets it go on. Octal digits" in user.reads
    await user.choose("Lesson")
    await user.type("0200")
    assert "press Load Add (L)" in user.reads
    await user.type("l7604d")
    await user.press("ctrl+s", "enter")
    assert "saved as mine.bin" in user.reads


@in_the_app()
async def test_the_field_switches_work_by_mouse_and_by_keys(user):
    user.player.app.panel.adopt(Pdp8({0o200: 0o7402, 0o10300: 0o7001}), CoreImage("8K", {}))
    user.send("shift+tab")
    await user.rest()
    await user.click_at(1, 14)
    await user.press("right", "left", "up")
    await user.type("0300lb")
    assert user.player.sees.face.field_switches == 0o41 and "●10300 7001 IAC" in user.sees


@in_the_app()
async def test_narrow_paper_keeps_the_print_head_in_view(user):
    user.player.app.do(StartLesson())
    user.player.app.panel.program.printer.paper.print("." * 60 + "K=:")
    user.app.wake()
    await user.until(lambda: "...K=:" in user.sees)


@in_the_app()
async def test_every_page_at_every_size_with_its_footer_whole(user):
    user.player.app.do(StartLesson())
    for size in (NARROW, (2, 5), MEDIUM, NARROW):
        await user.pilot.resize_terminal(*size)
        for key in ("tab", "tab", "c", "escape", "tab", "ctrl+r", "ctrl+k", "tab"):
            await user.press(key)
            assert size[0] < 80 or max(k.region.right for k in user.app.query(FooterKey)) <= 81
    assert set(user.app._panes) == {
        Screen.GAME,
        Screen.STORY,
        Screen.CHARTS,
        Screen.CALCULATOR,
        Screen.PANEL,
    }
    await user.pilot.press("ctrl+d")
    assert user.app.return_code == 0


def test_on_the_bare_console_charts_and_unlit_lamps_can_be_seen(monkeypatch):
    monkeypatch.setenv("TERM", "linux")

    async def look(user):
        await user.press("tab", "right", "right")
        assert "****" in user.sees and not re.search("[\u2800-\u28ff]", user.sees)
        user.player.app.do(StartLesson())
        await user.type("0")
        assert "· · · · · · · · · · · ·" in user.sees and "■" in user.sees

    in_the_app()(look)()


SCENES = {
    "first": ("", []),
    "flight": ("0\r" * 7 + "170\r200\r19", ["ctrl+t"]),
    "crash": ("0\r" * 12, []),
    "calculator": ("", ["tab", "tab", *"36"]),
    "chip": ("", ["tab", "tab", *["ctrl+x"] * 3]),
    "compare": ("", ["tab", "c"]),
    "sweep": ("", ["tab", "s"]),
    "story": ("", ["ctrl+y", "right", "right", "right"]),
    "panel": ("", [StartLesson(), *"0200l7604d"]),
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
            if isinstance(key, str):
                await user.press(key)
            else:
                user.player.app.do(key)

    assert snap_compare(new_app(), terminal_size=size, run_before=set_the_scene)


@needs.symlinks
def test_a_link_that_leads_nowhere_hides_no_file(tmp_path):
    (tmp_path / "loop").symlink_to("loop")
    (tmp_path / "mine.fc").touch()

    @in_the_app()
    async def choose_a_file(user):
        await user.press("ctrl+s", "backspace")
        await user.paste(f"{tmp_path}/")
        assert "loop" in user.sees and "mine.fc" in user.sees

    choose_a_file()


@in_the_app()
async def test_the_key_for_practice_goes_to_the_game_from_the_calculator(user):
    await user.press("tab", "tab", "ctrl+e")
    assert "First practice" in user.reads


@in_the_app()
async def test_the_games_menu_fits_80_by_24(user):
    await user.pilot.press("0", "enter")
    await user.rest()
    await user.pilot.press("ctrl+o")
    assert "Give me a hint" in user.sees and "  Quit  " in user.sees


@in_the_app()
async def test_escape_goes_up_one_level_of_the_menu(user):
    await user.choose("Fly another lander")
    for title in ("Mercury", "Fix the bug", "Give me a hint"):
        assert title in user.sees
        await user.press("escape")
    assert len(user.app.screen_stack) == 1


@in_the_app()
async def test_escape_comes_back_to_the_line_that_led_down(user):
    await user.choose("Fly another lander")
    await user.press("escape")
    await user.press("enter")
    assert "Mercury" in user.sees


@in_the_app(size=WIDE)
async def test_a_click_beside_the_menu_closes_it_and_one_on_its_heading_does_not(user):
    await user.press("ctrl+o")
    await user.click("Learn to land")
    assert len(user.app.screen_stack) == 2
    await user.click_at(0, 0)
    assert len(user.app.screen_stack) == 1


@in_the_app()
async def test_each_dialog_closes_by_escape_and_by_ctrl_c_and_the_help_by_a_click(user):
    await user.type("0\r")
    for closing in ("escape", "ctrl+c"):
        for item in ("Help", "Open my logbook", "Share this", "Save the FOCAL"):
            await user.choose(item)
            assert len(user.app.screen_stack) == 2, item
            await user.press(closing)
            assert len(user.app.screen_stack) == 1 and user.player.game.asks_for_rate, item
    await user.press("f1")
    await user.click("falling a mile")
    assert len(user.app.screen_stack) == 1
