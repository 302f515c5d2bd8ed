"""Captions and links agree with what the running program did, even when it has been edited."""

import random
import re
from decimal import Decimal

import pytest

from emulators.focal.arithmetic import Arithmetic
from emulators.focal.memory import line_label
from lander import LanderError
from lander.controllers.actions import AskForHint, Stop, Type
from lander.focal.runtimes import Runtime
from lander.jobs import finish
from lander.lunar.flight.flight import launch
from lander.lunar.flight.models import MODELS, game_model
from lander.lunar.formats import schedule
from lander.lunar.formats.links import parse_link
from lander.lunar.game.actions import ExplainTheBug, OpenLink, ShareFlight
from lander.lunar.game.explanations import find_debrief
from lander.lunar.listing import listings
from lander.lunar.listing.rules import MARTINS_FIX, Physics, Rules
from lander.lunar.pilot import outlook
from tests.lander.player import Player

RESULTS = re.compile(r"MOON AT(.*) SECS\s+IMPACT VELOCITY OF *(-? *\S+) M.P.H.")


def edited(line, **options):
    player = Player(**options)
    player.do(Stop(), Type(f"{line}\rG\r"))
    return player


def link_of(player):
    player.do(ShareFlight())
    return player.sees.link


def test_a_changed_search_for_the_ground_gives_the_papers_figures_and_no_link():
    player = edited("5.2 S S=2*H/V;D 4;D 7;G 9.1")
    caption = player.fly("0x7 164.3 200x7")
    impact = RESULTS.search(player.paper)[2].replace(" ", "")
    assert caption.startswith(f"Down at {impact} MPH, which in 1969 was ")
    assert "Under 1 MPH" not in caption and not link_of(player)
    assert player.caption.startswith("This flight has no link")


def some_edit(chance):
    """Change one number, sign or term of the lines that fly, or of those that report."""
    lines = listings.bundled().lines
    number = chance.choice([n for n in lines if 140 <= n <= 910 or n == 1010])
    swaps = [(r"(?<=[-+/=*])\d*\.?\d+", "{}1"), (r"\+", "-"), (r"/\d+", ""), (r"\*", "*1.0001*")]
    old, new = chance.choice(swaps)
    if not (places := list(re.finditer(old, lines[number]))):
        return some_edit(chance)
    place, text = chance.choice(places), lines[number]
    return (
        f"{line_label(number)} {text[: place.start()]}{new.format(place[0])}{text[place.end() :]}"
    )


def test_no_edit_of_the_listing_sets_a_caption_or_a_link_at_odds_with_the_paper():
    chance, captions, links, refusals = random.Random(32), 0, 0, 0
    for _ in range(40):
        line = some_edit(chance)
        player = edited("", runtime=Runtime(chance.choice(list(Arithmetic))))
        player.app.do(Type(f"\x03{line}\rG\r" + "0\r" * 7 + "164.3\r" + "200\r" * 7))
        player.tick(times=300)
        printed, caption = RESULTS.search(player.paper), player.caption
        if said := re.match(r"Down at (\S+) MPH", caption):
            captions += 1
            assert printed, (line, caption, player.paper[-300:])
            assert said[1] == printed[2].replace(" ", ""), line
        assert not re.match("A (perfect|good|poor) landing", caption), line
        player.app.do(ShareFlight())
        if link := player.sees.link:
            links += 1
            other = Player()
            other.do(OpenLink(link))
            assert other.game.flight.log.results == player.game.flight.log.results, line
        else:
            refusals += 1
    assert min(captions, links, refusals) > 3


def test_a_constant_with_more_digits_than_a_link_holds_gives_no_link():
    line = listings.bundled().lines[140].replace("G=.001", "G=.001000000000004")
    player = edited(f"1.4 {line}", runtime=Runtime(Arithmetic.IEEE))
    player.fly("0x3")
    assert not link_of(player)


def test_storers_listing_has_the_same_bits_as_a_link(storer, runtime):
    player = Player(storer, runtime=runtime)
    player.fly("0x7 164.3152 200x7")
    assert parse_link(link_of(player)).flown().report.impact == "3.88"


def test_a_flight_with_more_turns_than_a_link_can_be_read_with_has_no_link(monkeypatch):
    player = Player()
    player.fly("0x3")
    monkeypatch.setattr(schedule, "MAX_TURNS", 2)
    assert not link_of(player) and "at most 2 turns" in player.caption


def test_a_listing_that_prints_only_feet_is_still_a_lander():
    player = edited('2.1 T %3,"    ",T,%7,"  ",5280*H')
    player.fly("0")
    assert player.do(AskForHint()).startswith("Hint: burn 0") and len(player.flights) == 1
    assert link_of(player)


def test_text_that_only_mentions_the_variables_does_not_make_a_program_a_lander():
    lines = {110: 'T "THE MOON H V M D T";A "K=",K', 120: "C T,H,V,M,D", 810: "S S=FSQT(V/U)))+.05"}
    assert not listings.is_lander(lines) and listings.is_lander(listings.bundled().lines)


@pytest.mark.parametrize(
    ("rules", "rate", "cause", "story"),
    [
        (Rules(), "164.3153", "The game's bug did this", "met the bug"),
        (MARTINS_FIX, "164.3156", "between two of the game's checks", "slipped past"),
        (Rules(), "164.3156", "between two of the game's checks", "slipped past"),
    ],
)
def test_the_bug_is_blamed_only_where_the_fix_would_have_landed(rules, rate, cause, story):
    player = Player(rules=rules)
    assert cause in player.fly(f"0x7 {rate} 200x7 0x30")
    player.do(ExplainTheBug())
    assert story in player.sees.own_chapter.words


def test_a_hint_promises_no_fuel_that_its_plan_lacks():
    rules = Rules().with_options({"gravity": ".01"})
    player = Player(rules=rules, runtime=Runtime(Arithmetic.IEEE))
    player.fly("0 0")
    assert "which will run out" in player.do(AskForHint())


@pytest.mark.parametrize("model", MODELS, ids=lambda model: model.name)
@pytest.mark.parametrize("rate", ["500", "-50", "5", "NaN"])
def test_no_model_flies_a_rate_that_the_game_refuses(model, rate):
    with pytest.raises(ValueError, match=f"would refuse {rate}"):
        launch(model).then(Decimal(rate))


def test_a_debrief_looks_at_only_a_few_of_a_long_flights_turns(monkeypatch):
    rules = Rules().with_options({"fuel": 50000, "gravity": ".0002"})
    flight = launch(game_model(rules.on(Arithmetic.IEEE))).to_the_end(schedule.parse("200x22"))
    looked_at, find = [], outlook.find_outlook
    monkeypatch.setattr(outlook, "find_outlook", lambda at: looked_at.append(at) or find(at))
    assert finish(find_debrief(flight)).last_chance is not None
    assert len(looked_at) < flight.length / 5


def test_options_that_leave_decs_tape_no_room_are_refused_at_the_start(storer, tape):
    digits = dict.fromkeys(("margin", "tolerance", "gravity"), ".001234567891")
    options = digits | {"fuel": "16123.4567", "cutoff": "12.34567891"}
    with pytest.raises(LanderError, match="no room to fly"):
        Player(
            storer,
            rules=Rules(Physics.FIXED).with_options(options),
            runtime=Runtime(on_tape=True),
        )


def test_a_link_whose_rates_end_in_flight_says_so():
    assert "ends here, in mid-flight" in Player().do(OpenLink("#v=1&rates=0x7+170"))


@pytest.mark.parametrize("command", ["compare", "sweep"])
def test_the_commands_say_so_if_a_links_rates_end_in_flight(lander, command):
    done = lander(command, "#v=1&rates=0x7+170")
    assert "in flight" in done.stdout + done.stderr
