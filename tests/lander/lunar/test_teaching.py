"""The preview, the instrument, the debrief and practice, as a newcomer meets them."""

import random
import re

import pytest

from emulators.focal.arithmetic import Arithmetic
from lander import jobs
from lander.controllers.actions import AskForHint, NewGame, TakeBack, ToggleAutopilot, Type
from lander.controllers.descent import GLIDE_SECONDS, Aftermath, Descent
from lander.controllers.logbook import Help
from lander.lunar.flight.flight import launch
from lander.lunar.flight.models import IEEE_1969, PDP8_1969
from lander.lunar.flight.terms import Practice
from lander.lunar.game.actions import NudgeRate, Practise, SetHelp
from lander.lunar.game.forecast import Course
from lander.lunar.game.status import FlightStatus
from lander.units import Units
from tests.lander.player import Player


def green_rate(player, choose):
    """Type rates from `choose`, and obey "burn more" or "burn less" until the preview is green."""
    rates = [0, *range(8, 201)]
    while True:
        player.type(str(rate := choose(rates)))
        preview = player.sees.instruments.preview
        player.type("\b" * len(str(rate)))
        if preview.readings.forecast.course is Course.GOOD:
            return rate
        more = preview.mistake is Course.TOO_LATE
        rates = [each for each in rates if (each > rate if more else each < rate)]


STYLES = {
    "low rates first": lambda rates: rates[len(rates) // 8 if rates[0] else 0],
    "coasts when it can": lambda rates: rates[len(rates) // 2] if rates[0] else 0,
    "tries anything": lambda rates: random.Random(len(rates)).choice(rates),
}


@pytest.mark.parametrize("start", Practice, ids=lambda start: start.name)
@pytest.mark.parametrize("style", STYLES)
def test_a_simple_player_lands_well_by_the_instrument_alone(start, style):
    player = Player()
    player.do(Practise(start))
    while not player.sees.instruments.now.verdict:
        player.type(f"{green_rate(player, STYLES[style])}\r")
    impact, words = player.sees.instruments.best.split(" ", 1)
    assert float(impact) < 10 and words == "MPH with the preview"


def test_the_preview_is_what_the_game_then_prints(program):
    player = Player(program)
    assert player.sees.instruments.preview.typed == "0"
    for rate in ("0", "170", "12.5", "2E2"):
        player.type(rate)
        preview = player.sees.instruments.preview
        player.type("\r")
        craft, *figures = player.sees.instruments.now
        assert (craft.state, *figures) == (preview.readings.craft.state, *preview.readings[1:])
        speed, fuel = (text.split()[0] for text in preview.readings[2:4])
        assert player.paper.splitlines()[-1].split()[3:5] == [speed, fuel]


def test_the_arrows_nudge_the_rate_in_order_with_the_keys_around_them():
    player = Player()
    for action in [*map(NudgeRate, (1, 1, 10, -1)), Type("\r195"), NudgeRate(10)]:
        player.app.do(action)
    player.wait()
    assert player.game.flight.log.rates == [18] and player.paper.endswith("K=:200\n")
    player.do(Type("\b\b\b8.5"), NudgeRate(1))
    assert player.sees.instruments.preview.typed == "9.5"
    player.do(NudgeRate(-10), NudgeRate(-1))
    assert player.paper.endswith("K=:0\n")
    player.do(Type("99999"), NudgeRate(-1))
    assert player.paper.endswith("K=:199\n")


@pytest.mark.parametrize(
    ("rate", "why"), [("5", "will not light below 8"), ("201", "no more than 200"), ("-9", "down")]
)
def test_a_refused_rate_is_explained_before_and_after(rate, why):
    player = Player()
    player.type(rate)
    assert why in player.sees.instruments.preview.refusal
    assert why in player.type("\r") and "NOT POSSIBLE" in player.paper
    assert why not in player.type("0")


def test_a_letter_in_a_rate_is_pointed_out_and_the_paper_takes_it_as_in_1969():
    player = Player()
    player.type("o")
    assert (
        "that letter, or the game will take your rate for 15."
        in player.sees.instruments.preview.refusal
    )
    player.type("\r")
    assert player.game.flight.log.rates == [15]


@pytest.mark.parametrize(
    ("flown", "course", "room", "spare", "caption"),
    [
        ("0x7", Course.GOOD, "2.0 mi up", "lbs", "Brake now"),
        ("0x7 168 200x6 164 8 22", Course.GOOD, "climbing", "lbs", "You are going up"),
        ("0x5 100x4 130 180 200x4 30 0", Course.GOOD, "1,235 ft up", "lbs", "Nearly down"),
        ("0x8", Course.TOO_LATE, "no", "-", "The best you can get now is a fatal impact."),
        ("200x6", Course.TOO_EARLY, "80 mi up", "none", "braked too early"),
        ("0x7 168 200x6 164 8 27 0x3", Course.TIGHT, "268 ft up", "lbs", "very tight"),
        ("0x7 164 200x6", Course.TOO_LATE, "no", "-", "braked too late"),
        ("0x7 164.3 200x6", Course.TOO_LATE, "no", "-", "braked too late"),
        ("0x7 164.314 200x6", Course.GOOD, "just about", "lbs", "less than a turn away"),
        ("0x7 196 200x6 144 15", Course.TOO_EARLY, "climbing", "none", "braked too early"),
        ("0x7 196 200x6 144 15 0x6", Course.TOO_EARLY, "tank runs dry", "none", "braked too early"),
    ],
)
def test_the_instrument_shows_both_ways_to_lose(flown, course, room, spare, caption):
    player = Player()
    assert caption in player.fly(flown)
    forecast = player.sees.instruments.now.forecast
    assert (forecast.course, forecast.stopping, forecast.spare_fuel.split()[-1]) == (
        course,
        room,
        spare,
    )


@pytest.mark.parametrize("flown", ["0x7 170 200x6 150 25", "0x7 196 200x6 144 15", "0x7 163"])
def test_the_instrument_the_hint_and_the_autopilot_agree(flown):
    player = Player()
    player.fly(flown)
    best = player.sees.instruments.now.forecast.best
    assert ("The best" in player.do(AskForHint())) == (best != "perfect")
    player.do(ToggleAutopilot())
    assert player.sees.instruments.now.verdict is best


@pytest.mark.parametrize(
    ("flown", "cause"),
    [
        ("0x12", "You never braked."),
        ("0x8 200x5", "You braked too late: your 0 at 70 s left you no way to stop."),
        ("0x7 200x8", "You braked too early: you stopped 2.0 mi up, with too little fuel"),
        ("120x9 0x40", "You braked too early: your 120 at 80 s"),
        ("0x7 168 200x6 164 8 0", "You braked too little in the last turn."),
        ("0x7 168 200x6 164 8 13", "Under 1 MPH is perfect."),
    ],
)
def test_the_debrief_gives_the_cause_and_then_the_last_chance(flown, cause):
    player = Player()
    player.do(AskForHint())  # Without help, a good landing would get the ladder's next step.
    before, after = player.fly(flown).split(cause)
    assert (
        " MPH. " in before
        and "perfect landing was" in after
        and "<AskForHint> takes you back" in after
    )


def test_an_overdrawn_tank_reads_zero():
    player = Player()
    player.fly("0x7 200x8")
    assert player.sees.instruments.now.fuel == "0.0 lbs"


@pytest.mark.parametrize(
    ("flown", "hint"),
    [
        ("0x6", "burn 0. There is no need to brake yet"),
        ("0x7", "burn 167. That slows you just enough for full thrust"),
        ("0x7 168 200x6 164 8", "That touches down in this turn, at 0."),
        ("0x8", "burn 200. Even full thrust cannot stop you now"),
        ("0x7 196 200x6 144 15", "burn 0. You are climbing"),
        ("0x7 196 200x6 144 15 0x5", "burn 0. Save your fuel"),
    ],
)
def test_a_hint_explains_its_number_and_stays_while_it_is_typed(flown, hint):
    player = Player()
    player.fly(flown)
    assert hint in player.do(AskForHint()) and hint in player.type("0")
    assert "Hint:" not in player.type("\r")


def test_practice_moves_on_after_a_good_landing_and_not_before():
    player = Player()
    assert "New here? <Practise(start=None)>" in player.caption
    assert (
        "First practice" in player.do(Practise())
        and player.sees.instruments.now.altitude == "99 ft"
    )
    assert "gives you another try" in player.fly("0") and "First practice" in player.do(Practise())
    assert "Well done" in player.fly("13") and "Second practice" in player.do(Practise())
    assert player.game.flight.log.craft.time == 120 and player.app.leave() == []


def test_best_landings_with_hints_are_kept_apart_from_those_without():
    player = Player()
    player.fly("0x7 168 200x6 164 8 12")
    unaided = player.sees.instruments.best.removesuffix(" MPH with the preview")
    assert 5 < float(unaided) < 10
    player.do(TakeBack(), Type("0\r"))
    assert player.sees.instruments.best == "26.55 MPH with hints or Back"
    player.do(TakeBack())
    player.type(player.do(AskForHint()).split()[2].rstrip(".") + "\r")
    assert re.fullmatch(r"perfect, \d+ lbs, with hints or Back", player.sees.instruments.best)
    player.do(NewGame())
    assert player.sees.instruments.best == f"{unaided} MPH with the preview"
    player.do(Practise(Practice.LAST_HUNDRED_FEET))
    assert not player.sees.instruments.best


def test_going_back_counts_as_a_hint():
    player = Player()
    player.fly("0x7 168 200x6 164 8")
    player.do(TakeBack())
    player.fly("8 12")
    assert player.sees.instruments.best.endswith(" MPH with hints or Back")


def test_all_help_can_be_hidden_and_the_paper_is_the_same():
    helped, bare = Player(), Player()
    bare.do(SetHelp(Help.NONE))
    for player in (helped, bare):
        player.fly("0x8")
    assert (bare.sees.instruments, bare.settings) == (None, ["by the paper alone"])
    assert "late" not in bare.caption and "braked" not in bare.fly("0x4")
    assert "braked" in helped.fly("0x4") and helped.paper == bare.paper


def test_the_lander_glides_along_its_path_with_its_engine_lit():
    player = Player()
    player.fly("0x7")
    player.app.do(Type("100\r"))
    player.tick(0.01, times=10)
    player.tick(GLIDE_SECONDS / 2)
    descent = player.sees.descent
    assert 38 < descent.height < 47 and (descent.thrust, len(descent.trail)) == (0.5, 8)
    assert not descent.pointers
    player.do(NewGame())
    assert player.sees.descent._replace(pointers=()) == Descent(120, 120)
    assert [pointer.label for pointer in player.sees.descent.pointers] == ["in 10 s", "could stop"]
    player.fly("0x12")
    assert player.sees.descent.aftermath is Aftermath.CRATER


def test_on_a_changed_program_the_lander_glides_between_the_printed_rows():
    player = Player()
    player.type("\x031.45 S G=0\rG\r")
    player.app.do(Type("0\r"))
    player.tick(0.001)
    player.tick(GLIDE_SECONDS / 2)
    assert player.sees.descent.height == pytest.approx(115)


def test_the_very_tight_warning_does_not_come_and_go_under_a_steady_burn():
    player = Player()
    courses = []
    for _ in range(11):
        player.fly("100")
        courses.append(player.sees.instruments.now.forecast.course)
    on_course = courses.count(Course.GOOD)
    assert 7 < on_course < 11 and set(courses[:on_course]) == {Course.GOOD}


def test_no_landing_is_promised_in_a_turn_whose_green_rates_all_fly_on():
    player = Player()
    caption = player.fly("0x7 200x7 0 100")
    assert "decimals" in caption and "land" not in caption
    player.fly("72")
    assert player.sees.instruments.now.forecast.course is Course.GOOD


def test_the_advice_changes_once_the_lander_is_slow():
    player = Player()
    assert "Brake" in player.fly("0x7 170 200x5")
    assert "less than a turn away" in player.fly("200 140")


def test_a_height_just_under_a_whole_mile_is_that_mile_as_on_the_paper():
    player = Player()
    player.fly("0x10")
    assert player.paper.splitlines()[-1].split()[:4] == ["100", "15", "-", "0"]
    assert player.sees.instruments.now.altitude == "15 mi 0 ft"


def test_the_game_stays_busy_until_its_forecast_and_preview_are_whole(monkeypatch):
    monkeypatch.setattr(jobs, "SLICE_STEPS", 1)
    now, preview, *_ = Player().sees.instruments
    assert now.forecast and preview.readings.forecast


def test_the_first_practice_is_named_in_the_readers_units():
    titles = [units.spell(Practice.LAST_HUNDRED_FEET.title) for units in Units]
    assert titles == ["the last hundred feet", "the last thirty metres"]


def test_a_status_builds_on_an_earlier_flight_only_if_that_has_the_same_model():
    player = Player()
    player.fly("0")
    log = player.game.flight.log
    same, other = (launch(model).then(*log.rates) for model in (PDP8_1969, IEEE_1969))
    assert FlightStatus(log, Arithmetic.PDP8, same, player.clock).flight is same
    assert FlightStatus(log, Arithmetic.PDP8, other, player.clock).flight.model == PDP8_1969


def test_a_flight_is_unfinished_from_its_first_turn_until_it_lands():
    player = Player()
    assert not player.game.flight.entry.is_unfinished
    player.fly("0")
    assert player.game.flight.entry.is_unfinished
    player.fly("0x11")
    assert not player.game.flight.entry.is_unfinished
