import csv

import pytest

from lander.lunar.flight.flight import launch
from lander.lunar.flight.models import IEEE_1969, PDP8_1969
from lander.lunar.pilot import advice
from lander.lunar.pilot.braking_forecast import Braking, best_verdict, full_thrust
from lander.lunar.pilot.search import best_landing
from lander.lunar.schedules import schedule
from tests.lander.lunar.positions import brute_force, position
from tests.recorded import INPUTS

POSITIONS = list(
    csv.DictReader((INPUTS / "positions.tsv").read_text().splitlines(), delimiter="\t")
)


def after(text, model=PDP8_1969):
    return launch(model).then(*schedule.parse(text))


@pytest.mark.parametrize("row", POSITIONS, ids=lambda row: row["flown"])
def test_it_does_as_well_as_the_plain_way(row):
    plain = after(f"{row['flown']} {row['then']}").to_the_end()
    assert round(plain.craft.mph, 2) == float(row["impact_mph"])
    found = best_landing(after(row["flown"]), thorough=False)
    assert found.craft.mph <= plain.craft.mph
    assert launch(PDP8_1969).to_the_end(found.rates).craft == found.craft


@pytest.mark.parametrize("seed", range(1, 17))
def test_it_does_as_well_as_brute_force(seed):
    _, flight = position(seed, IEEE_1969)
    found = best_landing(flight, thorough=False).craft
    assert found.mph < max(brute_force(flight.craft, seed, grid=7, refinements=300) + 0.01, 1)
    assert found.mph < 10 or best_verdict(flight.craft) is found.verdict


@pytest.mark.parametrize("seed", [None, *range(12)])
def test_following_only_the_hints_is_as_good_as_the_pilot(seed):
    flight = launch(PDP8_1969) if seed is None else position(seed, PDP8_1969)[1]
    best = best_landing(flight, thorough=False)
    while not flight.over:
        flight = flight.then((hint := advice.hint(flight)).rate)
        assert len(str(hint.rate)) <= 8 and hint.landing.craft.verdict is best.craft.verdict
    assert flight.craft.verdict is best.craft.verdict
    assert seed is not None or max(len(str(rate)) for rate in flight.rates) <= 6


def test_a_hint_is_short_and_gives_its_reason():
    assert advice.hint(after("0x6")).words == (
        "Hint: burn 0. Coast once more; full thrust from here would stop you 13 mi up."
    )
    assert advice.hint(after("0x7")).words.startswith(
        "Hint: burn 167. Another coast would be too late"
    )


def test_the_debrief_finds_the_last_chance():
    debrief = advice.debrief(after("0x12"))
    assert (debrief.turn, debrief.words[-37:]) == (7, "at 70 s, with 167 in place of your 0.")


@pytest.mark.parametrize(
    ("flown", "result", "verdict"),
    [
        ("0x7", Braking.STOPS, "perfect"),
        ("0x8", Braking.HITS, "fatal"),
        ("0x7 196 200x6 144 15", Braking.CLIMBING, "crash"),
        ("0x7 196 200x6 144 15 0x6", Braking.RUNS_DRY, "crash"),
    ],
)
def test_the_instrument(flown, result, verdict):
    craft = after(flown).craft
    assert (full_thrust(craft).result, best_verdict(craft)) == (result, verdict)
