"""The pilot's search for the best landing, its bounds, and its advice."""

import csv
from decimal import Decimal

import pytest

from emulators.focal.arithmetic import Arithmetic
from lander.jobs import finish
from lander.lunar.flight.flight import Flight, launch
from lander.lunar.flight.models import EXACT, IEEE_1969, IEEE_FIXED, MODELS, PDP8_1969, game_model
from lander.lunar.flight.own_listing import model_of_listing
from lander.lunar.flight.paths import FlightPath
from lander.lunar.formats import schedule
from lander.lunar.listing import listings
from lander.lunar.listing.rules import Rules
from lander.lunar.pilot import advice
from lander.lunar.pilot.advice import find_hint, find_last_chance
from lander.lunar.pilot.bounds import least_possible_mph
from lander.lunar.pilot.outlook import Outlook, autopilot_plan, find_outlook
from lander.lunar.pilot.search import best_landing, find_landing, suicide_burn
from lander.lunar.reference.craft import Craft, Verdict
from lander.lunar.reference.storer import Storer
from lander.units import FEET_PER_MILE
from tests.lander.lunar.positions import brute_force, low_position, position, random_search
from tests.recorded import INPUTS


def rows(name):
    return list(csv.DictReader((INPUTS / name).read_text("utf-8").splitlines(), delimiter="\t"))


def after(text, model=PDP8_1969):
    return launch(model).then(*schedule.parse(text))


def outlook_of(flight):
    return finish(find_outlook(flight))


@pytest.mark.parametrize("row", rows("positions.tsv"), ids=lambda row: row["flown"])
def test_the_pilot_lands_at_least_as_softly_as_a_known_schedule(row):
    plain = after(f"{row['flown']} {row['then']}").to_the_end()
    assert round(plain.craft.mph, 2) == float(row["impact_mph"])
    found = best_landing(after(row["flown"]), thorough=False)
    assert found.craft.mph <= plain.craft.mph
    assert launch(PDP8_1969).to_the_end(found.rates).craft == found.craft


@pytest.mark.parametrize("seed", range(1, 17))
def test_the_pilot_does_as_well_as_brute_force(seed):
    _, flight = position(seed, IEEE_1969)
    found = best_landing(flight, thorough=False).craft
    assert found.mph < max(brute_force(flight.craft, seed, grid=7, refinements=300) + 0.01, 1)


@pytest.mark.parametrize("row", rows("low-positions.tsv"), ids=lambda row: row["flown"])
def test_the_pilot_lands_perfectly_from_low_and_slow(row):
    assert after(f"{row['flown']} {row['a perfect way down']}").craft.verdict == "perfect"
    _, landing, certain = outlook_of(after(row["flown"]))
    assert (landing.craft.verdict, certain) == ("perfect", True)
    assert launch(PDP8_1969).then(*landing.rates).craft == landing.craft


@pytest.mark.parametrize("model", [IEEE_1969, PDP8_1969], ids=lambda model: model.name)
@pytest.mark.parametrize("seed", [12, 42, 57, 81, 155, 163, 785])
def test_the_pilot_does_as_well_as_a_random_search_from_low_and_slow(seed, model):
    flight = low_position(seed, model)
    blind = random_search(flight, seed, plans=500, refinements=200)
    assert outlook_of(flight).landing.craft.mph < max(blind + 0.01, 1)


NEEDED_SHAPES = {
    "late braking, with too little fuel": ("0x7 196 200x6 144 15", 44),
    "a timed touchdown in place of the last 200": ("0x7 172 200x6 164 0 9.6 10", 1),
    "a timed touchdown, with no 200": ("0x7 168 200x6 160.5", 1),
    "a pause": ("0x7 170 200x6 166.9 0 12 10.9 11 11", 1),
    "braking a turn before it must": ("0x7 191.4 200x6", 1),
    "a hover": ("0x7 171 200x6 163 11 0 9.8 23 0", 1),
    "a hop": ("0x7 165.5 200x6", 1),
    "full thrust, and then a hop": ("0x7 166.707 200x4", 1),
    "coasting past the last turn for braking": ("0x7 168 200x6 163 26.2 20", 42),
}


@pytest.mark.parametrize(("flown", "mph"), NEEDED_SHAPES.values(), ids=NEEDED_SHAPES)
def test_each_shape_of_landing_is_found(flown, mph):
    assert 0 <= outlook_of(after(flown)).landing.craft.mph < mph


def test_the_pilot_lands_in_this_very_turn_if_it_can():
    flight = after("0x7 180 200x6 160 0x4")
    landing = outlook_of(flight).landing
    assert (landing.craft.verdict, landing.length) == ("perfect", flight.length + 1)


def test_late_braking_comes_before_a_timed_touchdown_that_burns_more():
    assert outlook_of(after("0", EXACT)).landing.rates[8:] == [200] * 7


def test_the_pilot_lands_perfectly_from_a_position_that_must_rise_again():
    assert outlook_of(position(142, PDP8_1969)[1]).landing.craft.verdict == "perfect"


THRIFTY_SHAPES = {
    "a last burn that is as hard as can be": ("0x7", 658.9),
    "late braking whose perfect rates are very few": ("128.2", 626),
    "a timed touchdown after the last 200": ("10 0 0 22 0 18 12.4 166", 658),
    "the least rate, and then late braking": ("29 21.4 11 111 174 133.6", 534),
}


@pytest.mark.parametrize(("flown", "fuel"), THRIFTY_SHAPES.values(), ids=THRIFTY_SHAPES)
def test_the_autopilot_saves_fuel(flown, fuel):
    outlook = outlook_of(after(flown, IEEE_1969))
    plan = finish(autopilot_plan(outlook))
    assert plan.craft.verdict == outlook.landing.craft.verdict == "perfect"
    assert plan.craft.fuel > fuel > outlook.landing.craft.fuel


def test_a_suicide_burn_waits_a_turn_if_the_least_rate_is_too_much():
    found = suicide_burn(after("29 21.4 11 111 174 133.6", IEEE_1969))
    assert found.rates[6:11] == [0, 0, 0, 0, 8] and found.craft.mph < 4
    assert suicide_burn(after("0x7 168 200x6 163 26.2 20", IEEE_1969)).rates[17:] == [0] * 6 + [200]


@pytest.mark.parametrize("model", MODELS, ids=lambda model: model.name)
@pytest.mark.parametrize(
    ("flown", "verdict"),
    [
        ("0x8", "fatal"),
        ("0x11", "fatal"),
        ("0x7 164.25", "crash"),
        ("0x7 164.28", "damaged"),
        ("200x7", "fatal"),
        ("0x7 185 200x6 160 29", "fatal"),
    ],
)
def test_the_pilot_is_certain_when_it_is_too_late_or_the_fuel_is_short(flown, verdict, model):
    outlook = outlook_of(after(flown, model))
    assert (outlook.landing.craft.verdict, outlook.certain) == (verdict, True)


def test_the_pilot_does_not_call_a_landing_impossible_just_because_it_found_none():
    outlook = outlook_of(after("0x7 164.3152"))
    assert (outlook.landing.craft.verdict, outlook.certain) == ("good", False)


@pytest.mark.parametrize("seed", range(3, 60, 4))
def test_no_blind_search_beats_the_bound_or_a_certain_verdict(seed):
    flight = position(seed, PDP8_1969)[1]
    blind = random_search(flight, seed, plans=300, refinements=150)
    assert blind > least_possible_mph(flight.model, flight.craft)
    outlook = outlook_of(flight)
    verdicts = list(Verdict)
    blind_is_better = verdicts.index(Verdict.of(blind)) < verdicts.index(
        outlook.landing.craft.verdict
    )
    assert not (outlook.certain and blind_is_better)


@pytest.mark.parametrize(
    ("model", "rate"), [(IEEE_1969, "164.31426785"), (IEEE_FIXED, "164.3146125")]
)
def test_the_bound_allows_for_flying_through_the_ground(model, rate):
    flight = after(f"0x7 {rate} 200x6", model)
    assert FlightPath(flight.then(Decimal(200))).dips() and not flight.then(Decimal(200)).over
    assert least_possible_mph(model, flight.craft) < outlook_of(flight).landing.craft.mph < 1


@pytest.mark.parametrize(
    ("rules", "arithmetic", "flown"),
    [
        (Rules(), Arithmetic.PDP8, "0x7 164.3"),
        (Rules(), Arithmetic.PDP8, "200x7"),
        (Rules(margin=Decimal(".5")), Arithmetic.IEEE, "0x7 164.3086"),
    ],
)
def test_the_bound_holds_all_the_way_down(rules, arithmetic, flown):
    flight = after(flown, game_model(rules.on(arithmetic)))
    landing = outlook_of(flight).landing
    for stage in landing.stages[flight.length : -1]:
        assert least_possible_mph(stage.model, stage.craft) < landing.craft.mph


def test_the_bound_allows_for_a_contact_that_ends_early():
    # The last of the fuel lasts less than the tolerance, so the game lands the craft where it is.
    low = Craft(time=0, altitude=43 / FEET_PER_MILE, velocity=30 / 3600, mass=16507.9)
    flight = launch(game_model(Rules(tolerance=Decimal(1)).on(Arithmetic.IEEE), low))
    assert least_possible_mph(flight.model, low) < flight.then(Decimal(8)).craft.mph


@pytest.mark.parametrize(
    "flown", ["0x12", "0x7 166.7835 200x6 167.5 20", "0x7 166.764 200x6 167.71971"]
)
def test_the_outlook_of_a_flight_that_is_over_is_that_same_flight(flown):
    flight = after(flown)
    assert flight.over and outlook_of(flight) == (flight, flight, True)
    assert finish(autopilot_plan(outlook_of(flight))) is flight


UNDER_WAY = {
    "the start": lambda: launch(PDP8_1969),
    "a hop": lambda: after("0x7 165 200x3"),
    "low and slow": lambda: after("0x7 170 200x6 150 25"),
    **{f"seed {n}": lambda n=n: position(n, PDP8_1969)[1] for n in range(12)},
    **{f"low seed {n}": lambda n=n: low_position(n, PDP8_1969) for n in (12, 81, 155, 163, 785)},
}


@pytest.mark.parametrize("name", UNDER_WAY)
def test_the_outlook_the_autopilot_and_the_hints_keep_one_verdict(name):
    outlook = outlook_of(flight := UNDER_WAY[name]())
    verdict = outlook.landing.craft.verdict
    assert outlook_of(UNDER_WAY[name]()).landing.rates == outlook.landing.rates
    assert finish(autopilot_plan(outlook)).craft.verdict is verdict
    for stage in outlook.landing.stages[flight.length :]:
        assert outlook_of(stage).landing.craft.verdict is verdict
    while not outlook.flight.over:
        hint = finish(find_hint(outlook))
        outlook = outlook_of(outlook.flight.then(hint.rate))
        assert len(str(hint.rate)) <= 8
        assert hint.landing.craft.verdict is outlook.landing.craft.verdict is verdict
    assert name != "the start" or max(len(str(rate)) for rate in outlook.flight.rates) <= 6


@pytest.mark.parametrize(
    ("flown", "chance"),
    [("0x12", (7, 167, True)), ("200x9", (4, 0, True)), ("0x7 164.3152 200x8", (7, 167, False))],
)
def test_the_last_chance_gives_its_turn_and_its_rate_and_says_whether_it_is_proved(flown, chance):
    assert finish(find_last_chance(after(flown))) == chance


def test_a_flight_that_was_always_doomed_had_no_last_chance():
    doomed = game_model(Rules().on(Arithmetic.IEEE), Craft(0, 20, 1, 32500))
    assert finish(find_last_chance(launch(doomed).to_the_end())) is None


def test_the_last_chance_is_found_even_if_the_pilot_found_no_landing_from_earlier_turns(
    monkeypatch,
):
    def blind_at_first(flight):
        if flight.length < 7:
            return Outlook(flight, flight.to_the_end(), certain=False)
        return (yield from find_outlook(flight))

    monkeypatch.setattr(advice, "find_outlook", blind_at_first)
    assert finish(find_last_chance(after("0x12"))) == (7, 167, True)


def test_a_doubtful_next_turn_makes_the_last_chance_uncertain(monkeypatch):
    def doubtful_once(flight):
        outlook = yield from find_outlook(flight)
        return outlook._replace(certain=flight.length != 8)

    monkeypatch.setattr("lander.lunar.pilot.outlook.find_outlook", doubtful_once)
    assert finish(find_last_chance(after("0x12"))) == (7, 167, False)


@pytest.mark.parametrize("flown", ["0", "0x7 165", "200x7", "0x7 170 200x6 150 25"])
def test_every_job_yields_often(flown, monkeypatch):
    """Work is counted in turns on doubles, of 7 microseconds. One on the PDP-8 takes about 40."""
    flight, work = after(flown), [0]
    outlook, crash = outlook_of(flight), flight.to_the_end()

    def counted(function, cost):
        def call(*arguments):
            work[-1] += cost
            return function(*arguments)

        return call

    monkeypatch.setattr("lander.lunar.pilot.outlook.find_landing", find_landing)  # Not remembered.
    monkeypatch.setattr(Storer, "turn", counted(Storer.turn, 1))
    monkeypatch.setattr(Flight, "__init__", counted(Flight.__init__, 40))
    jobs = (
        find_outlook(flight),
        autopilot_plan(outlook),
        find_hint(outlook),
        find_last_chance(crash),
    )
    for job in jobs:
        for _ in job:
            work.append(0)
    assert 0 < max(work) < 700


def test_the_suicide_burn_stops_short_of_a_rate_that_breaks_the_game_down():
    start = launch(PDP8_1969).then(*schedule.parse("0x7 166.764 200x6"))
    assert start.then(Decimal("167.7197")).breakdown
    best = suicide_burn(start)
    assert best.landed and best.craft.mph < 1


@pytest.mark.parametrize("search", [suicide_burn, best_landing])
@pytest.mark.parametrize(
    ("line", "fault", "rates"),
    [(910, "S X=FSQT(3600*V-5);", "0x7 165 200x6"), (320, "S X=FSQT(-K);", "0x7")],
    ids=["at a soft landing", "at any burn"],
)
def test_no_search_offers_a_breakdown_of_the_users_listing(search, line, fault, rates):
    ours = listings.bundled()
    listing = ours._replace(lines={**ours.lines, line: fault + ours.lines[line]})
    start = launch(model_of_listing(listing, Arithmetic.IEEE))
    assert search(start.then(*schedule.parse(rates))).landed
