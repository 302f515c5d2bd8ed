"""The models that fly a schedule, their paths, and the rates that they accept."""

from decimal import Decimal

import pytest

from emulators.focal.arithmetic import Arithmetic
from lander import LanderError
from lander.focal.listing import parse_listing
from lander.lunar.flight import on_interpreter
from lander.lunar.flight.flight import launch
from lander.lunar.flight.models import IEEE_1969, PDP8_1969, ExactModel, IeeeModel, game_model
from lander.lunar.flight.own_listing import model_of_listing
from lander.lunar.flight.paths import FlightPath
from lander.lunar.flight.typed_rates import accepts, as_typed
from lander.lunar.formats import schedule
from lander.lunar.listing import listings
from lander.lunar.listing.rules import Physics, Rules
from lander.lunar.listing.tuning import tuned
from lander.lunar.listing.variations import Variation
from lander.lunar.pilot.search import suicide_burn
from lander.lunar.reference.craft import Craft

LOW = Craft(time=40, altitude=2, velocity=0.125, mass=19000)


@pytest.mark.parametrize(
    "model",
    [ExactModel(typed_start=LOW), *(game_model(Rules().on(kind), LOW) for kind in Arithmetic)],
)
def test_a_model_flies_from_its_own_starting_craft(model):
    assert launch(model).craft == pytest.approx(LOW)
    assert launch(model).then(Decimal(0)).craft.state == pytest.approx(
        (50, 0.7, 0.135, 19000), rel=1e-5
    )
    assert suicide_burn(launch(model)).craft.mph < 10


def test_a_path_follows_the_equations_of_its_own_model():
    class Frozen(ExactModel):
        def step(self, craft, rate, seconds):
            return craft._replace(time=craft.time + seconds)

    assert FlightPath(launch(Frozen()).then(Decimal(0))).at(5).altitude == 120


def test_the_pdp8_gives_up_on_a_turn_with_too_many_probes(monkeypatch):
    monkeypatch.setattr(on_interpreter, "_MOST_PROBES", 2)
    monkeypatch.setattr(on_interpreter, "fly", on_interpreter.fly.__wrapped__)  # It has no cache.
    start = launch(game_model(Rules(margin=Decimal(0)).on(Arithmetic.PDP8)))
    flight = start.then(*map(Decimal, [0] * 7 + [170] + [200] * 8))
    assert (flight.breakdown, len(flight.probes)) == ("the program loops without end", 2)


def test_a_flight_with_no_turns_has_a_path_from_its_start():
    assert FlightPath(launch(IEEE_1969)).at(0) == IEEE_1969.start


def test_no_dip_is_reported_if_a_models_equations_disagree_with_its_own_flight():
    class Sinking(IeeeModel):
        def step(self, craft, rate, seconds):
            after = super().step(craft, rate, seconds)
            return after._replace(altitude=after.altitude - seconds / 1000)

    rates = schedule.parse("0x7 164.31426785 200x7")
    assert FlightPath(launch(IEEE_1969).then(*rates)).dips()
    assert not FlightPath(launch(Sinking(Rules())).then(*rates)).dips()


def test_a_model_with_its_own_margin_says_in_its_name_whether_it_has_the_fix():
    rule_sets = (Rules(physics, margin=Decimal(".1")) for physics in Physics)
    names = [game_model(rules.on(Arithmetic.IEEE)).name for rules in rule_sets]
    assert names == ["tuned IEEE", "tuned fixed IEEE"]


# The rates that the game takes


@pytest.mark.parametrize("rate", ["7.9999", "7.9999999", "8", "200", "200.000001", "200.001"])
def test_near_its_limits_a_rate_is_accepted_just_when_the_pdp8_flies_it(rate):
    is_flown = not PDP8_1969.fly(PDP8_1969.begin(), Decimal(rate)).leg.breakdown
    assert accepts(Arithmetic.PDP8, Decimal(rate)) == is_flown


@pytest.mark.parametrize("arithmetic", Arithmetic)
def test_a_rate_past_a_limit_is_typed_as_that_limit(arithmetic):
    assert [as_typed(arithmetic, Decimal(rate)) for rate in ("5", "201", "9" * 20)] == [8, 200, 200]


# A listing of the reader's own


def ours_with(lines):
    ours = listings.bundled()
    return ours._replace(lines=dict(sorted((ours.lines | lines).items())))


@pytest.mark.parametrize("arithmetic", Arithmetic)
def test_a_listing_rounds_as_the_usual_model_on_its_arithmetic_does(arithmetic):
    own = model_of_listing(ours_with({145: "S H=1"}), arithmetic)
    assert own.rounds_unevenly == game_model(Rules().on(arithmetic)).rounds_unevenly


def test_a_listing_with_an_altitude_and_no_mass_is_no_lander():
    with pytest.raises(LanderError, match="is no lander that can be followed"):
        model_of_listing(parse_listing(b"1.1 S A=120;A K", "a.fc"), Arithmetic.IEEE)


def test_an_error_after_the_impact_is_a_breakdown_and_no_landing():
    listing = ours_with({145: "S H=1", 915: "I (K)9.2,9.2;T FSQT(-1)"})
    flight = launch(model_of_listing(listing, Arithmetic.IEEE)).then(Decimal(200))
    assert "FOCAL says" in flight.breakdown and not flight.landed


@pytest.mark.parametrize(
    ("start", "is_cut_off"),
    [
        pytest.param("S H=.005;S M=17000", True, id="it stops low"),
        pytest.param("S H=1;S M=17000", False, id="it stops high and burns on"),
        pytest.param("S H=1;S M=16605", False, id="it stops high as the fuel ends"),
    ],
)
def test_every_model_knows_whether_the_engine_was_cut_off(start, is_cut_off):
    rules = Rules(variation=Variation(cutoff=Decimal(20)))
    listing = tuned(ours_with({145: f"S V=.0104;{start}"}), rules)
    own = model_of_listing(listing, Arithmetic.IEEE)
    for model in (own, *(game_model(rules.on(each), own.start) for each in Arithmetic)):
        leg = launch(model).then(Decimal(200)).leg
        assert leg.landed and leg.probes
        assert leg.cut_off == (leg.probes[-1] if is_cut_off else None)


def test_the_cache_of_turns_tells_apart_two_spellings_of_one_rate():
    short, long = (launch(PDP8_1969).then(*[Decimal(text)] * 5) for text in ("113", "113.0000000"))
    assert short.craft != long.craft
