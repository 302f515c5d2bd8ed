"""Other fuel, other gravity and a cut-off: as options, as presets, and typed into the listing."""

from decimal import Decimal

import pytest

from emulators.focal.arithmetic import Arithmetic
from lander import LanderError
from lander.controllers.actions import AskForHint, NewGame, ToggleAutopilot
from lander.controllers.logbook import Help
from lander.focal.runtimes import Runtime
from lander.lunar.flight.flight import launch
from lander.lunar.flight.models import game_model
from lander.lunar.formats import schedule
from lander.lunar.game.actions import SetHelp, ShareFlight, TogglePhysics
from lander.lunar.listing import listings
from lander.lunar.listing.constants import LIMITS, parse_constant
from lander.lunar.listing.rules import Physics, Rules
from lander.lunar.listing.tuning import rules_of, tuned
from lander.lunar.listing.variations import PRESETS, describe
from lander.lunar.pilot.bounds import about_a_hopeless_start
from lander.lunar.pilot.initial_guesses import hits_hard
from lander.lunar.pilot.search import best_landing
from lander.units import Units
from tests.lander.player import Player


def tuning_with(**options):
    return Rules().with_options(options)


@pytest.mark.parametrize("name", LIMITS)
def test_a_constant_is_taken_up_to_its_limits_and_no_further(name):
    least, most = Decimal(LIMITS[name].least), Decimal(LIMITS[name].most)
    assert [parse_constant(name, str(value)) for value in (least, most)] == [least, most]
    past = [least * Decimal(".99") if least else -1, most * Decimal("1.01")]
    for text in [*map(str, past), "nan", "sNaN", "inf", "1e999999", "", "16,000", "lots"]:
        with pytest.raises(LanderError, match="from {} to {} {}".format(*LIMITS[name])):
            parse_constant(name, text)


@pytest.mark.parametrize("fuel", LIMITS["fuel"][:2])
@pytest.mark.parametrize("gravity", LIMITS["gravity"][:2])
def test_at_the_limits_the_game_lands_as_its_model_does(fuel, gravity):
    rules = tuning_with(fuel=fuel, gravity=gravity, cutoff=1000)
    flight = launch(game_model(rules.on(Arithmetic.PDP8))).to_the_end(schedule.parse("0x4 200x9"))
    player = Player(rules=rules)
    player.fly(schedule.abbreviate(flight.rates))
    assert flight.landed and player.game.flight.log.landing.state == flight.craft.state


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"fuel": 10000}, "too little fuel"), ({"gravity": ".01", "fuel": 50000}, "full thrust")],
)
def test_a_hopeless_start_is_warned_of_at_once_and_the_solver_cannot_beat_its_figure(
    options, cause
):
    rules = tuning_with(**options)
    model = game_model(rules.on(Arithmetic.IEEE))
    words = Units.IMPERIAL.spell(about_a_hopeless_start(model))
    player = Player(rules=rules)
    assert cause in words and player.caption == player.fly("0") == player.fly("200") == words
    player.do(NewGame())
    while not player.game.flight.log.landing:
        player.fly("0")
    assert words in player.caption and "You" not in player.caption
    least = int(words.split(" MPH")[0].split()[-1].replace(",", ""))
    assert 10 <= least <= best_landing(launch(model)).craft.mph


@pytest.mark.parametrize(
    ("typed", "arithmetic"),
    [
        ("1.45 S G=1/1200", Arithmetic.PDP8),
        ("1.45 S M=M+1500;S U=1.9", Arithmetic.IEEE),
        ("1.45 S D=16000;S H=100;S V=.9", Arithmetic.IEEE),
    ],
)
def test_the_pilot_follows_constants_however_they_are_typed(typed, arithmetic):
    player = Player(runtime=Runtime(arithmetic))
    player.type(f"\x03{typed}\rG\r")
    assert player.sees.instruments.now.forecast and "Hint: burn" in player.do(AskForHint())
    player.do(ToggleAutopilot())
    assert "PERFECT" in player.paper
    assert "has no link" in player.do(ShareFlight()) and not player.sees.link


def test_a_plain_number_that_is_typed_over_storers_goes_into_the_link(program):
    player = Player(program)
    number, line = next(item for item in player.program.items() if "G=.001" in item[1])
    player.type(f"\x03{number / 100:.2f} {line.replace('G=.001', 'G=.0008')}\rG\r")
    player.fly("0 20")
    player.do(ShareFlight())
    assert player.sees.link.endswith("&rates=0+20&gravity=0.0008&help=preview")


@pytest.mark.parametrize(
    "typed", ["S G=0", "S G=-.001", "S U=0", "S D=100", "S M=D", "S H=5000", "S V=4"]
)
def test_the_pilot_promises_nothing_past_the_limits(typed):
    player = Player()
    player.type(f"\x031.45 {typed}\rG\r")
    assert "pilot cannot help" in player.do(AskForHint())


@pytest.mark.parametrize("preset", PRESETS[1:], ids=lambda preset: preset.name)
def test_a_preset_can_be_chosen_landed_and_undone(program, preset):
    player = Player(program)
    assert player.do(player.menu[preset.name].action).startswith(Units.IMPERIAL.spell(preset.words))
    assert rules_of(player.program).variation == preset.variation
    assert player.settings == [preset.name]
    player.do(ToggleAutopilot())
    assert "PERFECT" in player.paper
    player.do(TogglePhysics(), NewGame())
    assert rules_of(player.program) == Rules(Physics.FIXED, variation=preset.variation)
    player.do(TogglePhysics(), player.menu["Storer's lander"].action)
    assert (player.program, player.settings) == (program.lines, [])
    assert not [name for name in player.store.kept.files if name.startswith("programs")]


def test_a_cut_off_is_one_added_line_and_never_replaces_the_players_own():
    player = Player()
    player.do(player.menu["An engine cut-off"].action)
    assert player.program.items() - listings.bundled().lines.items() == {(355, player.program[355])}
    player.type("\x033.55 C MINE\rG\r")
    assert "03.55 is your own" in player.do(player.menu["Storer's lander"].action)
    assert player.program[355] == "C MINE"


@pytest.mark.parametrize(
    ("line", "options", "problem"),
    [
        ({145: "S G=.002"}, {"gravity": ".003"}, "cannot change the gravity"),
        ({145: "S G=1/1200"}, {"gravity": ".003"}, "cannot change the gravity"),
        ({145: "S M=M+500"}, {"fuel": 17000}, "cannot change the mass"),
        ({145: "S D=D-500"}, {"fuel": 17000}, "cannot change the fuel"),
        ({355: "C MINE"}, {"cutoff": 20}, "cannot add a cut-off"),
    ],
)
def test_an_option_that_a_listing_would_override_is_refused(line, options, problem):
    listing = listings.bundled()
    with pytest.raises(LanderError, match=problem):
        tuned(listing._replace(lines=listing.lines | line), tuning_with(**options))


def test_a_variable_of_the_players_own_is_not_taken_for_the_dry_mass():
    listing = listings.bundled()
    listing = listing._replace(lines={105: "S N=3"} | listing.lines)
    assert rules_of(listing.lines) == Rules()
    assert "S M=33500;" in tuned(listing, tuning_with(fuel=17000)).lines[140]


def test_a_varied_landing_is_a_record_only_for_its_own_variation():
    player = Player(rules=tuning_with(cutoff=20))
    assert "3.61 MPH" in player.fly("0x7 164.3153 200x7")
    assert player.sees.instruments.best == "3.61 MPH with the preview"
    player.do(player.menu["Storer's lander"].action)
    assert not player.sees.instruments.best


def test_with_help_hidden_a_hopeless_start_is_warned_of_only_before_the_first_turn():
    player = Player(rules=tuning_with(fuel=10000))
    assert "too little fuel" in player.do(SetHelp(Help.NONE))
    assert player.fly("0").startswith("Type a fuel rate")


def test_a_listing_that_has_a_cut_off_can_be_given_another_height(program):
    low, high = tuning_with(cutoff=20), tuning_with(cutoff=50)
    assert tuned(tuned(program, low), high).lines == tuned(program, high).lines


def test_a_cut_off_is_not_added_to_a_listing_that_has_no_probe():
    listing = listings.bundled()
    with pytest.raises(LanderError, match="cannot add a cut-off"):
        tuned(listing._replace(lines=listing.lines | {350: "C"}), tuning_with(cutoff=20))


def test_a_fall_after_the_cut_off_is_not_taken_for_braking_too_little():
    start = launch(game_model(tuning_with(cutoff=20).on(Arithmetic.IEEE)))
    dropped, late = (start.then(*schedule.parse(f"0x7 {rate} 200x7")) for rate in (164.32, 164.3))
    assert dropped.craft.mph > 1 and not hits_hard(dropped.leg) and hits_hard(late.leg)


@pytest.mark.parametrize(
    ("units", "words"),
    [
        (Units.IMPERIAL, "17,000 lbs of fuel, gravity .002, a cut-off at 50 ft"),
        (Units.SI, "7,711 kg of fuel, gravity 3.219 m/s², a cut-off at 15.2 m"),
    ],
)
def test_a_variation_that_is_no_preset_is_described_by_its_changes(units, words):
    variation = tuning_with(fuel=17000, gravity=".002", cutoff=50).variation
    assert units.spell(describe(variation)) == words


def test_a_preset_with_no_unit_in_its_words_has_the_same_words_in_si():
    [mercury] = (preset for preset in PRESETS if preset.name == "Mercury")
    assert Units.SI.spell(mercury.words) == mercury.words
