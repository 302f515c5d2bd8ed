"""Every figure that docs/bug.md gives, checked against the models."""

from decimal import Decimal

import pytest

from emulators.focal.arithmetic import Arithmetic
from lander.lunar.bug import findings
from lander.lunar.bug.side_by_side import Comparison, fly
from lander.lunar.flight.flight import launch
from lander.lunar.flight.models import EXACT, MODELS, game_model
from lander.lunar.flight.paths import FlightPath
from lander.lunar.flight.typed_rates import allowed
from lander.lunar.formats import schedule
from lander.lunar.listing.rules import MARTINS_REFINEMENT, Rules
from lander.lunar.pilot.initial_guesses import is_perfect
from lander.lunar.pilot.search import best_landing, suicide_burn
from lander.units import FEET_PER_MILE, Units
from tests.parity.test_physics import true_flight

PDP8, FIXED_PDP8, IEEE, FIXED_IEEE, _ = MODELS


def lowest_points(flight):
    return FlightPath(flight).lowest_points()


def suicide(rate):
    return schedule.parse(f"0x7 {rate} 200x8")


@pytest.mark.parametrize(
    ("model", "rate", "report"),
    [
        (PDP8, "164.3152", ("148.38", "3.88", "681.83")),
        (FIXED_PDP8, "164.3155", ("148.39", "2.62", "678.33")),
        (IEEE, "164.31426784", ("148.38", "3.56", "680.94")),
        (FIXED_IEEE, "164.31461249", ("148.41", "1.66", "675.65")),
        (
            game_model(MARTINS_REFINEMENT.on(Arithmetic.PDP8)),
            "164.3157",
            ("148.42", "0.62", "672.75"),
        ),
        (
            game_model(Rules(margin=Decimal(".5")).on(Arithmetic.PDP8)),
            "164.3093",
            ("148.24", "13.55", "708.77"),
        ),
        (EXACT, "164.314459025518", ("148.43", "0.00", "671.03")),
    ],
)
def test_each_model_has_the_suicide_burn_that_the_page_gives(model, rate, report):
    found = suicide_burn(launch(model))
    assert (schedule.abbreviate(found.rates), found.report) == (f"0x7 {rate} 200x7", report)


def test_the_exact_limit_is_where_the_lowest_point_touches():
    [low] = lowest_points(suicide_burn(launch(EXACT)))
    assert (f"{low.time:.6f}", f"{low.fuel:.6f}") == ("148.429105", "671.034439")
    assert true_flight(suicide("164.314459025518")).mph < 0.001
    assert true_flight(suicide("164.314459025519")).mph > 200


def test_the_probes_and_the_dip_are_where_the_page_says():
    def looks(model):
        return [
            f"{t.time:.6f} {t.inches:.2f} {t.mph:.2f}"
            for t in fly(model, suicide("164.31426785")).probes
        ]

    assert looks(IEEE) == ["148.165093 42.50 18.95", "148.478731 0.00 -3.56"]
    assert looks(FIXED_IEEE) == ["148.452363 -1.21 -1.67"]
    [(enters, low, leaves)] = FlightPath(fly(IEEE, suicide("164.31426785"))).dips()
    assert (
        f"{enters:.4f} {low.time:.4f} {leaves:.4f} {low.inches:.2f}"
        == "148.3796 148.4292 148.4787 -1.56"
    )


def test_the_pdp8_probes_just_before_and_just_after_its_dip_and_so_misses_it():
    flight = fly(PDP8, suicide("164.3153"))
    [dip], (first, second) = FlightPath(flight).dips(), flight.probes
    assert first.time < dip.enters < dip.leaves < second.time and second.altitude > 0
    assert f"{dip.deepest.inches:.2f}" == "-0.86"


def test_the_margin_can_carry_a_probe_past_the_end_of_its_turn():
    assert f"{launch(IEEE).then(*schedule.parse('0x7 168 200x6 167')).craft.time:.3f}" == "150.011"


def test_martins_rate_lands_on_the_pdp8_and_one_digit_more_climbs_on_doubles():
    assert fly(PDP8, suicide("164.31426784")).report.impact == "5.58"
    climbing = fly(IEEE, suicide("164.31426785")).turns[15].start
    assert (f"{climbing.time:.0f}", f"{climbing.mph:.2f}") == ("150", "-114.00")


@pytest.mark.parametrize(
    ("rate", "feet"),
    [
        ("164.31426785", "-0.056"),
        ("164.3152", "0.22"),
        ("164.3155", "0.31"),
        ("164.31461249", "0.045"),
    ],
)
def test_the_true_lowest_point_is_as_high_as_the_page_says(rate, feet):
    assert f"{lowest_points(fly(EXACT, suicide(rate)))[0].altitude * FEET_PER_MILE:.2g}" == feet


@pytest.mark.parametrize(
    ("margin", "tolerance", "rate", "mph", "time"),
    [
        ("0", ".005", "164.3146124", "1.67", "148.41"),
        (".0005", ".0001", "164.314709089", "0.0079", "148.429019"),
    ],
)
def test_other_margins_and_tolerances_land_as_the_page_says(margin, tolerance, rate, mph, time):
    tuned = game_model(
        Rules(margin=Decimal(margin), tolerance=Decimal(tolerance)).on(Arithmetic.IEEE)
    )
    end = fly(tuned, suicide(rate)).craft
    assert [
        round(Decimal(value), len(text.split(".")[1]))
        for value, text in ((end.mph, mph), (end.time, time))
    ] == [Decimal(mph), Decimal(time)]


@pytest.mark.parametrize(
    ("model", "coarse", "figures", "best"),
    [
        (PDP8, "0x7 166.7835 200x6 167.5 20", ("0.27", "656.39"), "658.98"),
        (IEEE, "0x7 166.7470234 200x6 167.9", ("0.94", "658.83"), "659.00"),
    ],
)
def test_perfect_landings_beat_the_coarse_search(model, coarse, figures, best):
    assert fly(model, schedule.parse(coarse)).report[1:] == figures
    found = best_landing(launch(model))
    assert (found.craft.verdict, found.report.fuel) == ("perfect", best)


def test_the_printout_tells_the_arithmetics_apart():
    rates = schedule.parse(schedule.PRINTOUT)
    assert fly(PDP8, rates).report[:2] == ("226.12", "21.36")
    assert fly(IEEE, rates).report[:2] == ("226.11", "21.35")


@pytest.mark.parametrize("turns", [3, 8, 12, 14, 15, 17, 19])
def test_a_perfect_landing_is_found_from_the_middle_of_a_flight(turns):
    flown = schedule.parse(schedule.PRINTOUT)[:turns]
    found = best_landing(launch(IEEE).then(*flown))
    assert found.rates[:turns] == flown
    assert is_perfect(found.leg)
    assert all(map(allowed, found.rates))


@pytest.mark.parametrize("model", [PDP8, IEEE])
def test_after_nine_turns_of_falling_even_full_thrust_is_fatal(model):
    found = best_landing(launch(model).then(*schedule.parse("0x9")))
    assert (set(found.rates[9:]), found.craft.verdict) == ({200}, "fatal")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "0x7 164.31426785 200x8",
            ["With the bug on a modern computer", "dips 1.56 inches", "0.10 s", "252.16 MPH"],
        ),
        ("0x7 164.3152 200x8", ["On Storer's PDP-8", "a false one", "by 2.6"]),
        ("0", ["Every model comes down within", "engine is off from turn 2"]),
        ("0x7 166.7465 200x6 167.9161", ["PDP-8", "a false one", "by 4.09 inches"]),
        (
            "0x7 168 200x6 167 15 0 8 11 9",
            ["2.32 s earlier", "0.011 s after the end of turn 15"],
        ),
        ("0x20", ["The flight ends in turn 12, with 8 rates left over"]),
        (
            "0 164.314709089",
            ["PDP-8, a rate has too many digits", "rounded to 164.31470909 in turn 2"],
        ),
        ("50.000000001", ["rounded to 50.00000000 in turn 1"]),
        ("0x7 166.764 200x6 167.71971", ["PDP-8, the program breaks down", "?30.05"]),
        ("0x7 166.7675 200x6 167.66939387", ["modern computer, the program breaks down"]),
    ],
)
def test_the_findings_name_a_dip_only_where_there_is_one(text, words):
    comparison = Comparison(schedule.parse(text))
    said = "\n".join(findings.divergences(comparison) + findings.notes(comparison))
    said = Units.IMPERIAL.spell(said)
    assert [phrase for phrase in words if phrase not in said] == []
    assert ("does not notice" in said) == any("dips" in phrase for phrase in words)
    assert "misses that landing" not in said
