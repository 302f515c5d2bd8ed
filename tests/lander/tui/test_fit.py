"""At 80x24, every screen shows its main control, and its whole caption with each key it names."""

import re

import pytest
from textual.content import Content

from lander.lunar.bug.actions import ToggleAllModels
from lander.lunar.game.actions import OpenLink
from lander.pdp8.actions import DoNextStep, ShowGame, StartFromEmptyCore, StartLesson, ToggleHurry
from lander.tui.widgets.choices import Choices
from lander.tui.widgets.pane import Words
from tests.lander.tui.user import in_the_app

MANY_SETTINGS = "physics=fixed&arithmetic=ieee&fuel=17000&gravity=.0011&cutoff=5&margin=.01"
CRASH, GOOD_LANDING = "0\r" * 12, "0\r" * 7 + "164.31426784\r" + "200\r" * 7
RIVAL = OpenLink(f"#v=1&rates=0&name={'W' * 60}&{MANY_SETTINGS}")
CHALLENGE = OpenLink(f"#v=1&help=preview&units=si&name={'W' * 60}&{MANY_SETTINGS}")
LESSON = "0200 l 7604 d 7040 d 7402 d 0200 l s"
# Each tour is a list of steps, and the words of the main control that is on show after each.
TOURS = {
    "game": [([], "K=:"), ([*"0\r170\r", "ctrl+t"], "K=:"), ([*CRASH * 2], "YES OR NO")],
    "prompt": [(["ctrl+c", *"W\r"], "*")],
    "rival": [([RIVAL], "K=:"), ([*"170\r"], "K=:"), ([*CRASH], "YES OR NO")],
    "story": [(["ctrl+y"], "Next"), *[(["right"], "Fly it")] * 8, (["m"], "Menu")],
    "charts": [(["tab", "c"], "Example"), (["ctrl+e"], "Example")],
    "sweep": [(["tab", "s"], "Example")],
    "rival's sweep": [([RIVAL, *"170\r"], "K=:"), (["tab", "s"], "200x")],
    "challenge": [([CHALLENGE], "K=:"), ([*CRASH], "YES OR NO")],
    "calculator": [(["tab", "tab"], "SEL"), ([*"36", "ctrl+t"], "SEL"), (["ctrl+x"], "Step")],
    "lesson": [([StartLesson()], "Dep"), *(([*keys], "Dep") for keys in LESSON.split())],
}


def cut_off(user):
    """List the words that are meant to be on the screen, and are not all there."""
    rows = user.sees.split("\n")

    def is_whole(words):
        left, top, right, bottom = words.region.corners
        shown = "".join(row[left:right] for row in rows[top:bottom])
        return shown.replace(" ", "") == "".join(words.text.split())

    on_show = (each for each in user.app.screen.query(Words) if each.region.area)
    return [each.text for each in on_show if not is_whole(each)]


async def take(user, steps):
    for step in steps:
        user.send(step) if isinstance(step, str) else user.player.app.do(step)
    user.app.wake()
    await user.rest()


@pytest.mark.parametrize("tour", TOURS)
def test_the_main_control_and_the_whole_caption_are_on_the_screen(tour):
    @in_the_app()
    async def go_round(user):
        for steps, control in TOURS[tour]:
            await take(user, steps)
            assert control in user.sees and cut_off(user) == [], user.sees

    go_round()


@pytest.mark.parametrize("rates", [CRASH, GOOD_LANDING], ids=["crash", "good"])
@pytest.mark.parametrize("settings", [[], ["f5"]], ids=["usual", "changed"])
def test_the_impact_and_the_fuel_left_are_on_the_paper_after_a_landing(program, rates, settings):
    @in_the_app(listing=program)
    async def land(user):
        await take(user, [*settings, *rates])
        for words in ("IMPACT VELOCITY", "FUEL LEFT", "YES OR NO", "DOWN: "):
            assert words in user.sees, user.sees

    land()


def faults_of_dialog(user):
    """List a dialog's titles and rows that are cut, and its parts that scroll sideways."""
    parts = list(user.app.screen.query("*"))
    titles = [title for part in parts for title in (part.border_title, part.border_subtitle)]
    cut = [title for title in titles if title and Content.from_markup(title).plain not in user.sees]
    return [*cut, *cut_off(user), *(part for part in parts if part.max_scroll_x)]


async def look_through_menu(user):
    """Check the first and the last row of the open menu, and then each of its submenus."""
    menu = user.app.screen
    items = list(menu.items.values())
    for key, item in (("end", items[-1]), ("home", items[0])):
        await user.press(key)
        assert " ".join(item.label.split()[-3:]) in user.reads, user.sees
    assert faults_of_dialog(user) == [], user.sees
    for row, item in menu.items.items():
        if item.choices:
            user.app.screen.query_one(Choices).highlighted = row
            await user.press("enter")
            await look_through_menu(user)
            await user.press("escape")


PLACES = {
    "game": [*"0\r170\r"],
    "story": ["tab"],
    "charts": ["tab", "c"],
    "calculator": ["tab", "tab", "3"],
    "chip": ["tab", "tab", "ctrl+x"],
    "pdp8": [StartLesson(), *"0200l7604d"],
}


@pytest.mark.parametrize("place", PLACES)
def test_every_menu_and_submenu_fits(place):
    @in_the_app()
    async def look(user):
        await take(user, PLACES[place])
        await user.press("ctrl+o")
        await look_through_menu(user)

    look()


DIALOGS = {
    "Help: the rules": "The game.",
    "Open my logbook": "A fatal impact",
    "Open a FOCAL program": "Type a file's name",
    "Save the FOCAL program": "mine.fc",
    "Share this flight": "#v=1",
    "To be flown with any help": "#v=1",
}


@pytest.mark.parametrize("item", DIALOGS)
def test_each_dialog_fits(item):
    @in_the_app()
    async def look(user):
        await take(user, [RIVAL])
        await take(user, [*CRASH])
        await user.choose(item)
        await user.rest()
        assert faults_of_dialog(user) == [] and DIALOGS[item] in user.sees, user.sees

    look()


def test_each_step_of_the_second_lesson_fits(cold_start_tapes):
    @in_the_app()
    async def learn(user):
        await take(user, [StartFromEmptyCore(), ToggleHurry()])
        while "This is Storer's game" not in user.reads:
            assert "Dep" in user.sees and cut_off(user) == [], user.sees
            await take(user, [DoNextStep()])
        assert cut_off(user) == []

    learn()


def test_the_pdp8s_paper_has_whole_lines_while_it_runs_and_the_code_comes_back_when_it_stops(
    tape, storer
):
    @in_the_app()
    async def watch(user):
        await take(user, [ShowGame()])
        await take(user, [*"170\r"])
        assert cut_off(user) == []
        assert re.search(r" 10 .* 14300.0 K=:", user.reads), user.sees
        await take(user, ["ctrl+r"])
        assert cut_off(user) == [] and "JMP" in user.sees, user.sees

    watch()


@in_the_app()
async def test_a_comment_of_the_firmware_that_is_cut_short_ends_in_an_ellipsis(user):
    await user.press("tab", "tab", "ctrl+x")
    comments = [line.partition(";")[2] for line in user.player.sees.inside.code]
    cut = re.findall(r";([^;\n]*)…", user.sees)
    assert cut and all(any(whole.startswith(part) for whole in comments) for part in cut)


LONG_OUTPUTS = {
    "the game's paper": [*"0\r" * 10],
    "the PDP-8's paper": [ShowGame(), *"0\r" * 3],
    "the words above the charts": ["tab", "c", ToggleAllModels()],
}


@pytest.mark.parametrize("output", LONG_OUTPUTS)
def test_the_page_keys_roll_whatever_is_too_long_for_its_place(output, request):
    if "PDP-8" in output:
        request.getfixturevalue("tape")

    @in_the_app()
    async def roll(user):
        for step in LONG_OUTPUTS[output]:
            await take(user, [step])
        views = []
        for key in ("pagedown", "pageup", "pagedown"):
            await user.press(key)
            views.append(user.sees.splitlines()[-9:] if "PDP-8" in output else user.sees)
        assert views[0] == views[2] != views[1]

    roll()
