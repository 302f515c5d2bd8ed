"""The listing that finds the lowest point and the contact properly, and its name as an option."""

import json
from functools import cache
from pathlib import Path

import pytest

from emulators.focal.arithmetic import Arithmetic
from lander.jobs import finish
from lander.lunar.flight.flight import launch
from lander.lunar.flight.own_listing import model_of_listing
from lander.lunar.flight.paths import FlightPath
from lander.lunar.formats import schedule
from lander.lunar.listing import listings
from lander.lunar.pilot.outlook import find_outlook
from lander.lunar.pilot.search import suicide_burn
from lander.lunar.pilot.whole_numbers import find_whole_number_landing
from lander.storage import files
from tests.checks import flaws
from tests.checks.flaws import Flaw
from tests.lander.cli.test_physics_commands import output_of, run
from tests.samples import some

FLIGHTS = 150
each_arithmetic = pytest.mark.parametrize("arithmetic", Arithmetic)


@cache
def model(name, arithmetic):
    return model_of_listing(listings.chosen(name)[0], arithmetic)


def test_newton_differs_from_our_listing_only_in_the_lowest_point_and_the_contact():
    changed = {
        number for number, _ in listings.newton().lines.items() ^ listings.bundled().lines.items()
    }
    assert changed == {340, 350, 510, 520, 530, 805, 810, 820, 830}


@pytest.mark.parametrize(
    ("arithmetic", "rate", "impact"),
    [(Arithmetic.PDP8, "164.3157", "0.59"), (Arithmetic.IEEE, "164.31470918", "0.01")],
)
def test_newtons_suicide_burn_is_perfect(arithmetic, rate, impact):
    flight = suicide_burn(launch(model("newton", arithmetic)))
    assert (str(flight.rates[7]), flight.report.impact, flight.length) == (rate, impact, 15)


@each_arithmetic
def test_newton_has_none_of_the_three_flaws(arithmetic):
    assert not flaws.tally(model("newton", arithmetic), FLIGHTS)


@each_arithmetic
def test_the_same_flights_show_each_flaw_in_the_1969_listing(arithmetic):
    assert set(flaws.tally(model("lander", arithmetic), FLIGHTS)) == set(Flaw)


@each_arithmetic
def test_the_check_finds_a_dip_between_two_climbs(arithmetic):
    only_if_falling = {**listings.newton().lines, 340: listings.bundled().lines[340]}
    careless = model_of_listing(listings.newton()._replace(lines=only_if_falling), arithmetic)
    assert set(flaws.tally(careless, 100)) == {Flaw.THROUGH}


@each_arithmetic
def test_newton_never_lands_in_mid_air(arithmetic):
    flights = [flaws.skimming_flight(model("newton", arithmetic), seed) for seed in range(FLIGHTS)]
    assert sum(flight.craft.mph < 1 for flight in flights) > FLIGHTS / 4
    for flight in flights:
        end, path = flight.craft, FlightPath(flight)
        # The contact is timed to ten microseconds, and the PDP-8's clock has a last bit of its own.
        seconds = 1e-5 + flaws.ROUNDINGS * flaws.LAST_BIT[arithmetic] * end.time
        nearest = flaws.least_visible(flight, end.time) + abs(end.velocity) * seconds
        assert abs(path.at(end.time).altitude) <= nearest, flight.rates


def test_newton_flies_the_same_bit_for_bit_on_decs_tape_in_4k(tape):
    assert not flaws.differences_on_tape(model("newton", Arithmetic.PDP8), some(6))


@pytest.mark.parametrize(
    "path", sorted(files.bundled("programs", "").glob("*.fc")), ids=lambda p: p.stem
)
def test_each_listing_has_a_name_and_fits_the_teletypes_line(path):
    listing, notice = listings.chosen(path.stem)
    assert (listing.lines, notice) == (listings.chosen(str(path))[0].lines, None)
    assert max(len(f"*01.10 {text}") for text in listing.lines.values()) <= 72


def test_a_file_overrides_a_bundled_listing_of_the_same_name_and_a_folder_does_not(
    tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    Path("newton").write_text("1.1 QUIT\n", "utf-8")
    Path("lander").mkdir()
    assert listings.chosen("newton")[0].lines == {110: "QUIT"}
    assert listings.chosen("lander")[0] is listings.bundled()


@pytest.mark.parametrize("command", ["compare", "sweep --points 2", "solve lunar"])
def test_a_command_takes_newton_by_name_with_other_fuel_and_gravity(command):
    options = "--program newton --fuel 22000 --gravity .0023 --json"
    results = json.loads(output_of(*f"{command} {options}".split()))
    *_, own = results["models"]
    assert (own["physics"], own["fuel_at_start"], own["gravity"]) == ("program", 22000, 0.0023)
    assert not results.get("link")


@pytest.mark.parametrize("command", ["", "play", "solve lunar"])
@pytest.mark.parametrize(
    "option",
    ["--physics 1969", "--physics fixed", "--margin .05", "--tolerance .005", "--cutoff 20"],
)
def test_an_option_that_newton_cannot_take_is_refused(command, option):
    assert "newton.fc" in run(*f"{command} --program newton {option}".split(), status=1).stderr


def test_the_schedules_that_break_the_1969_game_are_sound_in_newton():
    for rates in ("0x7 166.764 200x6 167.71971", "0x7 168 200x6 167 15 0 8 11 9"):
        old, new = (
            launch(model(name, Arithmetic.PDP8)).to_the_end(schedule.parse(rates))
            for name in ("lander", "newton")
        )
        assert flaws.flaws_of(old) and not flaws.flaws_of(new)


@each_arithmetic
def test_the_pilot_finds_a_way_down_by_whole_numbers_from_each_turn_of_the_fall(arithmetic):
    fall = launch(model("newton", arithmetic)).then(*schedule.parse("0x7"))
    assert all(
        finish(find_whole_number_landing(finish(find_outlook(each)))) for each in fall.stages
    )
