"""Every figure of docs/physics.md, computed."""

from dataclasses import replace
from decimal import Decimal

import pytest

from lander.lunar import schedule
from lander.lunar.comparison import Comparison, findings
from lander.lunar.comparison.paths import lowest_points
from lander.lunar.models import EXACT, MODELS, Model
from lander.lunar.pilot import Solver, is_perfect
from lander.lunar.reference.craft import FEET_PER_MILE
from lander.lunar.reference.storer import AS_IN_1969
from tests.parity.test_physics import true_flight

PDP8, FIXED_PDP8, IEEE, FIXED_IEEE, _ = MODELS


def suicide(rate):
    return schedule.parse(f"0x7 {rate} 200x8")


@pytest.mark.parametrize(
    ("model", "rate", "report"),
    [
        (PDP8, "164.3152", ("148.38", "3.88", "681.83")),
        (FIXED_PDP8, "164.3155", ("148.39", "2.62", "678.33")),
        (IEEE, "164.31426784", ("148.38", "3.56", "680.94")),
        (FIXED_IEEE, "164.31461249", ("148.41", "1.66", "675.65")),
        (EXACT, "164.314459025518", ("148.43", "0.00", "671.03")),
    ],
)
def test_suicide_burns(model, rate, report):
    found = Solver(model).suicide_burn()
    assert (schedule.abbreviate(found.rates), found.flight.report) == (f"0x7 {rate} 200x7", report)


def test_the_exact_limit_is_where_the_lowest_point_touches():
    [low] = lowest_points(Solver(EXACT).suicide_burn().flight)
    assert (f"{low.time:.6f}", f"{low.fuel:.6f}") == ("148.429105", "671.034439")
    assert true_flight(suicide("164.314459025518")).mph < 0.001
    assert true_flight(suicide("164.314459025519")).mph > 200


def test_martins_rate_on_the_pdp8_and_one_step_past_it_on_doubles():
    assert PDP8.pilot()(suicide("164.31426784")).report.impact == "5.58"
    climbing = IEEE.pilot()(suicide("164.31426785")).turns[15].start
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
def test_the_true_lowest_point(rate, feet):
    assert f"{lowest_points(EXACT.pilot()(suicide(rate)))[0].altitude * FEET_PER_MILE:.2g}" == feet


@pytest.mark.parametrize(
    ("margin", "tolerance", "rate", "mph", "time"),
    [
        (0, 0.005, "164.3146124", "1.67", "148.41"),
        (0.0005, 0.0001, "164.314709089", "0.0079", "148.429019"),
    ],
)
def test_other_margins_and_tolerances(margin, tolerance, rate, mph, time):
    tuned = Model("1969", "ieee", replace(AS_IN_1969, margin=margin, tolerance=tolerance))
    end = tuned.pilot()(suicide(rate)).end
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
    assert model.pilot()(schedule.parse(coarse)).report[1:] == figures
    found = Solver(model).perfect_landing()
    assert (found.flight.end.verdict, found.flight.report.fuel) == ("perfect", best)


def test_the_printout_tells_the_arithmetics_apart():
    rates = schedule.parse(schedule.PRESETS["the printout's landing"])
    assert PDP8.pilot()(rates).report[:2] == ("226.12", "21.36")
    assert IEEE.pilot()(rates).report[:2] == ("226.11", "21.35")


@pytest.mark.parametrize("turns", [3, 8, 12, 14, 15, 17, 19])
def test_a_perfect_landing_from_the_middle_of_a_flight(turns):
    flown = schedule.parse(schedule.PRESETS["the printout's landing"])[:turns]
    found = Solver(IEEE, flown).perfect_landing()
    assert found.rates[:turns] == flown
    assert is_perfect(found.flight)
    assert all(map(schedule.allowed, found.rates))


@pytest.mark.parametrize("model", [PDP8, IEEE])
def test_too_late_for_a_perfect_landing(model):
    found = Solver(model, schedule.parse("0x9")).perfect_landing()
    assert (set(found.rates[9:]), found.flight.end.verdict) == ({200}, "fatal")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "0x7 164.31426785 200x8",
            ["1969 IEEE: a missed contact", "(0.056 ft) below", "114.00 MPH"],
        ),
        ("0x7 164.3152 200x8", ["1969 PDP-8, fixed PDP-8: a false landing", "0.22 ft"]),
        ("0", ["Every model meets the ground", "Every model: the schedule ends in flight"]),
        ("0x7 166.7465 200x6 167.9161", ["PDP-8: a false landing", "by 4.1 in"]),
        ("0x20", ["Every model: 8 rates left over after turn 12"]),
        ("0 164.314709089", ["PDP-8: too many digits", "rounded to 164.31470909 in turn 2"]),
        ("50.000000001", ["rounded to 50.00000000 in turn 1"]),
        ("0x7 166.764 200x6 167.71971", ["PDP-8: breaks down", "?30.05"]),
        ("0x7 166.7675 200x6 167.66939387", ["IEEE: breaks down"]),
    ],
)
def test_findings(text, words):
    comparison = Comparison.of(schedule.parse(text))
    said = "\n".join(findings.partings(comparison) + findings.notes(comparison))
    assert [phrase for phrase in words if phrase not in said] == []
    assert ("missed" in said) == any("missed" in phrase for phrase in words)
