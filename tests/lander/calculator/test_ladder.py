"""The calculator with the preview, and by its display alone; and its starts."""

import re
import shutil

import pytest

from lander.app.screens import Screen
from lander.calculator import captions
from lander.calculator.actions import (
    ChooseStart,
    OpenCalculatorFlight,
    Press,
    SetCalculatorHelp,
    ShowTakeOff,
    TogglePower,
)
from lander.calculator.entry import open_logbook
from lander.calculator.reference.rules import START, Position
from lander.calculator.starts import STARTS
from lander.controllers.actions import AskForHint, NewGame, TakeBack, ToggleAutopilot
from lander.controllers.logbook import Help
from lander.storage.disk import Disk
from tests.lander.calculator.owner import Owner
from tests.lander.calculator.test_controller import FIRST, GRAVITY, SECOND, with_changes
from tests.recorded import INPUTS

ALONE, PREVIEW = SetCalculatorHelp(Help.NONE), SetCalculatorHelp(Help.PREVIEW)
BEST, ROBVES = Press("36000" + "9" * 9), ChooseStart(START._replace(height=100))
BEST_FROM_100 = Press("5599999")


def helps(owner):
    return [entry.help for entry in open_logbook(owner.store.kept).entries.values()]


def has_aids(owner):
    return owner.sees.descent is not None


def test_by_the_display_alone_only_the_display_changes_until_the_landing():
    owner = Owner()
    owner.do(ALONE)
    first = owner.sees
    assert (first.descent, first.burns, first.keypad.on_course) == (None, None, ())
    for _ in range(7):
        owner.press("0")
        assert owner.sees._replace(segments=first.segments, menu=first.menu) == first
    assert "turn 4 lost" in owner.press("0") and has_aids(owner) and len(owner.sees.burns) == 8
    owner.press("NXT")
    assert owner.sees._replace(menu=first.menu) == first


def test_a_perfect_landing_with_the_preview_offers_the_next_step_which_is_saved():
    owner = Owner()
    owner.do(BEST)
    assert ALONE in owner.sees.caption
    owner.do(ALONE)
    assert owner.shown == "99 20  300" and owner.menu["Fly by the display alone"].is_on
    later = Owner(store=owner.store)
    assert "No landing saves more" in later.do(NewGame(), BEST) and ALONE not in later.sees.caption
    assert helps(later) == [Help.PREVIEW, Help.NONE]
    assert later.lunar.settings.help is Help.PREVIEW


@pytest.mark.parametrize("actions", [[AskForHint(), BEST], [Press("0" * 8)]], ids=str)
def test_a_crash_or_a_landing_with_a_hint_does_not_offer_less_help(actions):
    owner = Owner()
    owner.do(*actions)
    assert owner.sees.descent.aftermath and ALONE not in owner.sees.caption


@pytest.mark.parametrize(
    ("actions", "help"),
    [
        ([ALONE, Press("36")], Help.NONE),
        ([Press("3"), ALONE, Press("6")], Help.PREVIEW),
        ([ALONE, Press("3"), PREVIEW, ALONE, Press("6")], Help.PREVIEW),
        ([ALONE, Press("3"), AskForHint()], Help.HINTS),
        ([ALONE, Press("36"), TakeBack(), Press("0")], Help.HINTS),
    ],
    ids=str,
)
def test_the_logbook_has_the_most_help_that_was_seen(actions, help):
    owner = Owner()
    owner.do(*actions)
    later = Owner(store=owner.store)
    assert helps(later)[-1] is help and later.sees._replace(caption=()) == owner.sees._replace(
        caption=()
    )


def test_an_entry_reopens_with_its_help_and_its_start_and_a_new_game_goes_back():
    owner = Owner()
    owner.do(ALONE, ROBVES, Press("5"), ChooseStart(START), PREVIEW, Press("3"))
    owner.do(OpenCalculatorFlight(FIRST), Press("5"))
    assert owner.shown == "89 20   60" and not has_aids(owner) and helps(owner)[-1] is Help.NONE
    owner.do(NewGame())
    assert owner.shown == "99 20  300" and has_aids(owner)
    owner.do(ALONE, OpenCalculatorFlight(SECOND))
    assert has_aids(owner)


def test_there_is_a_best_for_each_level_and_each_start():
    owner = Owner()
    owner.do(BEST, ALONE, BEST, ROBVES, BEST_FROM_100, NewGame(), BEST_FROM_100)
    landing = "The calculator: a perfect landing with"
    assert {item.label for item in owner.logbook["Best landings"]} == {
        f"{landing} 9 fuel left",
        f"{landing} 9 fuel left, by the display alone",
        f"{landing} 44 fuel left, from height 100 at speed 20, by the display alone",
    }


def test_flights_from_release_0_3_0_had_the_preview(home):
    shutil.copytree(INPUTS / "release-0.3.0" / "in-a-challenge", home)
    owner = Owner(store=Disk())
    assert helps(owner) == [Help.PREVIEW] * 2 and owner.sees.burns == (3, 6)
    assert owner.app.controller_of(Screen.CALCULATOR).flight.entry.help is Help.PREVIEW


def test_the_chosen_start_lasts_through_nxt_the_power_switch_and_a_reload():
    owner = Owner()
    owner.do(ROBVES, Press("5 NXT"), TogglePower(), TogglePower())
    later = Owner(store=owner.store)
    later.press("SEL 6 NXT 4")
    assert later.flights[0].endswith("turn 2, height 80, from height 100 at speed 20")
    later.do(NewGame())
    assert later.shown == "99 20  100" and later.menu[STARTS[ROBVES.position]].is_on


@pytest.mark.parametrize("start", list(STARTS)[1:], ids=str)
def test_the_autopilot_follows_the_start(start):
    assert "No landing saves more" in Owner().do(ChooseStart(start), ToggleAutopilot())


def test_the_debrief_and_the_take_off_follow_robves_start():
    owner = Owner()
    assert "turn 1 lost" in owner.do(ROBVES, Press("0"))
    assert "with 44 fuel left" in owner.do(ShowTakeOff())


def test_a_start_that_is_refused_changes_nothing(tmp_path):
    owner = Owner()
    assert "fuel must be" in owner.do(Press("3"), ChooseStart(Position(100, 0, 100)))
    assert owner.sees.burns == (3,) and owner.app.calculator.settings.start == START
    changed = with_changes(tmp_path, (GRAVITY, "A3AAC"))
    assert "Only our own" in changed.do(ROBVES) and "Choose where to start..." not in changed.menu


def test_no_caption_of_a_flight_has_more_than_two_figures():
    owner, said = Owner(), set()
    for key in "3690000000":
        said |= {owner.caption, owner.do(AskForHint()), owner.press(key)}
    owner.app.do(ShowTakeOff())
    while owner.app.busy:
        said.add(owner.tick(0.3))
    assert [words for words in said if len(re.findall(r"\d[\d,]*", words)) > 2] == []


@pytest.mark.parametrize(
    ("burns", "words"), [((4,), "4"), ((4, 5), "4 or 5"), ((0, 2, 3, 4, 7, 8), "2 to 4")]
)
def test_the_preview_names_one_unbroken_range_of_burns(burns, words):
    assert captions._preview(burns).startswith(f"A burn of {words} keeps")


def test_a_hint_after_going_back_counts_for_the_flight_that_is_opened_again():
    owner = Owner()
    owner.do(ALONE, Press("36000"))
    owner.do(TakeBack(), AskForHint())
    [name] = open_logbook(owner.store.kept).entries
    owner.do(NewGame(), OpenCalculatorFlight(name), Press("9" * 9))
    assert helps(owner) == [Help.HINTS]


@pytest.mark.parametrize("start", STARTS)
def test_the_take_off_can_be_watched_whichever_start_is_chosen(start):
    owner = Owner()
    assert "A perfect landing" in owner.do(ChooseStart(start), ShowTakeOff())
    assert owner.app.calculator.settings.start == start


def test_the_key_that_ends_a_sum_in_the_game_does_not_repeat_the_warning():
    owner = Owner()
    before = owner.do(Press("3"))
    assert owner.do(Press("=")) == before
    assert "does no sums" in owner.do(Press("x34"))
    assert "next digit is a burn" in owner.do(Press("="))
