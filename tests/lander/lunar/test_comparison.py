"""The comparison of models: each sentence and each picture must follow from the figures."""

import csv
import re
from decimal import Decimal
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emulators.focal.arithmetic import Arithmetic
from lander.charts.chart import NAMED_ROWS
from lander.cli.solve_lunar import about_the_bound
from lander.drawing import braille
from lander.jobs import finish
from lander.lunar.bug import endings, findings, results, tables
from lander.lunar.bug.altitude_charts import landing_chart, probes_chart
from lander.lunar.bug.buggy_line import listing_with_the_bug
from lander.lunar.bug.descent_charts import descent_charts
from lander.lunar.bug.findings import Divergence
from lander.lunar.bug.side_by_side import Comparison, fly
from lander.lunar.bug.sweeps import THE_CLIFF, run_sweep
from lander.lunar.flight.flight import launch
from lander.lunar.flight.models import (
    EXACT,
    IEEE_1969,
    OWN_PHYSICS,
    IeeeModel,
    game_model,
    models_for,
)
from lander.lunar.flight.paths import Dip, FlightPath
from lander.lunar.formats import records, schedule
from lander.lunar.listing import listings
from lander.lunar.listing.rules import MARTINS_FIX, Rules
from lander.lunar.listing.tuning import tuned
from lander.lunar.listing.variations import Variation
from lander.lunar.reference.craft import START
from lander.units import Units
from tests.lander.lunar.charts import lone_charts
from tests.samples import some

spell = Units.IMPERIAL.spell


def rates(low, high, places):
    return st.decimals(Decimal(low), Decimal(high), places=places)


def braking(first, last, then):
    return st.builds(
        lambda a, b, c: [*[Decimal(0)] * 7, a, *[Decimal(200)] * 6, b, *c], first, last, then
    )


GENTLE = st.lists(st.just(Decimal(0)) | rates(8, 12, 1) | rates(8, 30, 0), max_size=8)
SCHEDULES = (
    st.lists(st.just(Decimal(0)) | rates(8, 200, 1), min_size=1, max_size=20)
    | braking(rates("164.313", "164.317", 5), st.just(Decimal(200)), GENTLE)
    | braking(rates("166.74", "166.8", 3), rates("167.3", "168", 2), GENTLE)
    | braking(rates("166.8", "169", 1), rates(165, 168, 1), GENTLE)  # these nearly hover
)


@given(SCHEDULES)
@settings(max_examples=some(250))
def test_each_finding_follows_from_the_figures(rates):
    comparison = Comparison(rates, models_for(Rules(margin=Decimal(".5"))))
    truth, kinds = comparison.truth.flight.craft, set()
    for path in comparison.approximations:
        (kind, words), end = spell(findings.divergence(path, comparison.truth)), path.flight.craft
        kinds.add(kind)
        late = end.time - truth.time
        assert (kind is Divergence.THROUGH_THE_MOON) == bool(path.dips())
        assert ("breaks down" in words) == bool(path.flight.breakdown)
        if kind is Divergence.NONE:
            assert (
                abs(late) <= 0.1
                and abs(end.mph - truth.mph) <= 0.5
                and end.verdict == truth.verdict
            )
        elif "misses that landing" in words:
            assert not any(
                0 < truth.time - low.time < 0.5 for low in comparison.truth.lowest_points()
            )
            assert late > 0.1 and abs(path.at(truth.time).inches) < 360
        elif "a false one" in words:
            assert late < -0.1 and comparison.truth.at(end.time).altitude > 0
        elif stated := re.search(r"comes down ([\d.]+) s (earlier|later)", words):
            assert float(stated[1]) * (1 if stated[2] == "earlier" else -1) == pytest.approx(
                late, abs=0.006
            )
        if under := re.search(r"under the ground for just ([\d.]+) s", words):
            [dip, *_] = path.dips()
            assert 0 < float(under[1]) == pytest.approx(dip.leaves - dip.enters, abs=0.006)
            assert path.at((dip.enters + dip.leaves) / 2).altitude < 0
        if past := re.search(r"after the end of turn (\d+)", words):
            start, _, leg = path.flight.turns[int(past[1]) - 1]
            assert leg.probes[-1].time > start.time + 10
    first = spell(findings.divergences(comparison)[0])
    assert first.startswith("Every model comes down") == (kinds == {Divergence.NONE})
    assert ("into the Moon" in first.split(". ")[0]) == (Divergence.THROUGH_THE_MOON in kinds)
    if findings.shows_the_bug(comparison):
        assert re.match(r"(?!With the bug fixed[^,]*, the lander).* the lander dips", first)


@given(SCHEDULES, st.integers(-2, 6), st.integers(0, 120), st.integers(0, 40))
@settings(max_examples=some(40))
def test_any_flight_can_be_drawn_at_any_size_with_every_curve_named(rates, zoom, width, height):
    comparison = Comparison(rates)
    chart = spell(landing_chart(comparison.paths, 5**zoom))
    lines = braille.draw(chart, width, height).plain.splitlines()
    assert len(lines) <= height and all(len(line) <= width for line in lines)
    labels = " ".join(curve.label for curve in chart.curves)
    assert all(flight.model.name in labels for flight in comparison.flights)


def test_a_free_fall_is_drawn_for_its_last_turn_and_says_that_the_curves_coincide():
    chart = spell(landing_chart(Comparison(schedule.parse("0x12")).paths))
    [curve] = chart.curves
    assert chart.x_range[1] - chart.x_range[0] > 10 and curve.label.endswith("(one curve)")


@pytest.mark.parametrize("zoom", range(7))
def test_a_good_landing_is_never_drawn_under_the_ground(zoom):
    chart = spell(landing_chart(Comparison(schedule.parse(schedule.MARTINS_BURN)).paths, 5**zoom))
    ground = [
        line for line in braille.draw(chart, 80, 20, plain=True).plain.splitlines() if "##" in line
    ]
    assert ground and all(set(line[-70:]) == {"#"} for line in ground)


@pytest.mark.parametrize("text", schedule.EXAMPLES.values())
def test_the_example_schedules_need_no_notes(text):
    assert findings.notes(Comparison(schedule.parse(text))) == []


def test_a_dip_is_found_even_if_the_lander_comes_down_just_after_it():
    comparison = Comparison(schedule.parse("0x7 166.7541 200x6 167.82030579"))
    first = spell(findings.divergences(comparison)[0])
    assert first.startswith("With the bug on a modern computer, the lander dips")
    assert "climbs away" not in first


def test_the_curves_of_a_sweep_are_numbered_with_no_gaps():
    sweep = finish(run_sweep(THE_CLIFF, [EXACT, IEEE_1969], points=3))
    assert [curve.label for curve in sweep.chart().curves] == ["1 exact", "2 1969 IEEE"]


def against_the_truth(text, margin=None):
    model = game_model(Rules(margin=margin and Decimal(margin)).on(Arithmetic.IEEE))
    return Comparison(schedule.parse(text), [model, EXACT])


def said_of(text, margin=None):
    [words] = map(spell, findings.divergences(against_the_truth(text, margin)))
    return words


def test_a_dip_of_the_game_is_set_beside_how_far_the_true_flight_clears_the_ground():
    assert "The true flight clears the ground by 0.57 inches." in said_of("0x7 164.31462 200x8")


def test_a_true_path_that_hits_the_ground_is_not_said_to_clear_it():
    words = said_of("0x7 167.59 200x6 158.3924 200", margin=".5")
    assert "into the Moon" in words and "clears the ground" not in words


def test_turning_round_twenty_feet_up_is_no_missed_contact():
    words = said_of("0x7 166.748 200x6 167.98 8.6 12")
    assert "The true flight comes down 20.39 s earlier" in words


def test_a_turn_that_runs_over_after_the_true_landing_is_not_blamed():
    comparison = against_the_truth("0x7 166.7 200x6 168.4296 200")
    assert comparison.truth.flight.craft.time < 150.001 < comparison.flights[0].turns[15].start.time
    [words] = map(spell, findings.divergences(comparison))
    assert "climbs away" in words and "started late" not in words


def test_a_dip_is_told_apart_from_a_missed_contact_that_comes_later():
    words = said_of("0x7 166.7 200x6 168.43009 9 8.5 10.3299")
    assert words.index("into the Moon") < words.index("clears the ground there by 5 ft")


def test_a_second_dip_is_reported_as_well():
    words = said_of("0x7 166.32 200x6 172.8159 0 200", margin=".5")
    assert "At 160 s it dips again, by 16 inches." in words


def test_the_track_has_500_states_a_second_around_a_lowest_point_and_ten_elsewhere():
    comparison = against_the_truth("0x7 170 200x8")
    rows = csv.DictReader(records.track_csv(comparison.paths, Units.IMPERIAL).splitlines())
    times = [float(row["time"]) for row in rows if row["model"] == "exact"]
    [low] = comparison.truth.lowest_points()

    def steps(start, end):
        return {round(b - a, 6) for a, b in pairwise(times) if start < a < end}

    assert steps(low.time - 0.49, low.time + 0.49) == {0.002}
    assert steps(0, low.time - 0.7) == steps(low.time + 0.7, times[-1] - 0.7) == {0.1}
    assert steps(times[-1] - 0.49, times[-1] - 0.01) == {0.002}


def test_a_large_difference_in_speed_has_fewer_decimals_than_a_small_one():
    comparison = against_the_truth("0x7 168 200x6 167 15", margin="2")
    rows = spell(tables.difference_table(comparison, speed=True)).rows
    assert [row.cells[-1] for row in rows[15:18]] == ["+0.0028", "-92.80", "-102"]


def test_a_chart_in_feet_is_stretched_over_the_same_share_of_its_height_as_one_in_inches():
    paths = against_the_truth(schedule.MARTINS_BURN).paths
    close, far = spell((landing_chart(paths), landing_chart(paths, 125)))
    assert "inches" in close.y_label and "feet" in far.y_label
    assert far.stretch / far.y_range[1] == pytest.approx(close.stretch / close.y_range[1])


def test_the_bug_is_shown_in_the_players_listing_only_if_its_formula_is_that_of_1969():
    mine = listings.bundled()._replace(name="mine.fc")
    assert listing_with_the_bug(mine) is mine
    for rules in (MARTINS_FIX, Rules(margin=Decimal(".5"))):
        assert listing_with_the_bug(tuned(mine, rules)) == listing_with_the_bug()


def test_charts_that_failed_to_be_worked_out_are_tried_again(monkeypatch):
    def fail(*_):
        raise OverflowError

    charts = lone_charts()
    with monkeypatch.context() as patch, pytest.raises(OverflowError):
        patch.setattr(results, "compare_bug_and_fix", fail)
        charts.advance()
    charts.advance()
    assert charts.snapshot().results and not charts.busy


def test_curves_are_numbered_by_their_models_rows_only_if_there_are_several():
    paths = against_the_truth(schedule.MARTINS_BURN).paths
    assert [curve.label for curve in landing_chart(paths).curves] == ["1 1969 IEEE", "2 exact"]
    assert [curve.label for curve in landing_chart(paths[:1]).curves] == ["1969 IEEE"]


@pytest.mark.parametrize(
    ("rules", "colour", "label"),
    [
        (Rules(), NAMED_ROWS[0], "the lander"),
        (MARTINS_FIX, NAMED_ROWS[1], "the lander, if there were no ground"),
    ],
    ids=["bug", "fix"],
)
def test_a_chart_of_probes_is_red_for_the_bug_and_green_for_the_fix(rules, colour, label):
    models = [game_model(rules.on(Arithmetic.IEEE)), EXACT]
    path, truth = Comparison(schedule.parse("0x7 164.31426785 200x8"), models).paths
    [curve] = probes_chart(path, truth.flight.craft.time).curves
    assert (curve.row, curve.label) == (colour, label)


def path_of(text, model=EXACT):
    return FlightPath(fly(model, schedule.parse(text)))


def test_a_landing_at_the_same_moment_but_another_speed_is_reported_as_different():
    braked, fallen = path_of("0x11 50"), path_of("0x12")
    assert abs(braked.flight.craft.time - fallen.flight.craft.time) < findings.SAME_SECONDS
    kind, words = findings.divergence(braked, fallen)
    assert kind is Divergence.OTHER_LANDING and "verdict" not in words


def test_a_finding_gives_the_true_verdict_when_the_models_verdict_differs():
    _, words = findings.divergence(path_of("0x12"), path_of(schedule.MARTINS_BURN))
    assert "its verdict is good" in words


def test_a_flight_through_the_moon_is_followed_to_its_landing():
    words = spell(endings.ending(path_of(schedule.ONE_DIGIT_MORE, IEEE_1969)))
    assert words.index("1.56 inches") < words.index("runs dry") < words.index("252.16 MPH")


def test_a_graze_too_slight_for_two_decimals_keeps_its_figures():
    [dip] = path_of(schedule.ONE_DIGIT_MORE, IEEE_1969).dips()
    graze = Dip(dip.enters, dip.deepest._replace(altitude=-1e-8), dip.enters + 0.002)
    assert re.findall(r"[\d.]+", spell(graze.words)) == ["0.002", "0.0006"]


def test_a_flight_that_breaks_down_is_not_drawn_to_the_ground():
    [curve] = landing_chart([path_of("0x7 166.7675 200x6 167.66939387", IEEE_1969)]).curves
    assert curve.ends_at is None and curve.points[-1][1] != 0


class Yours(IeeeModel):
    """A listing of the user's own, which can differ from ours only in how it starts."""

    physics, name = OWN_PHYSICS, "yours IEEE"


def test_a_listing_that_lands_as_the_truth_does_gets_no_finding():
    [words] = map(
        spell, findings.divergences(Comparison(schedule.parse("0x12"), [Yours(Rules()), EXACT]))
    )
    assert words.startswith("Every model comes down")


@pytest.mark.parametrize(("velocity", "is_apart"), [(1.001, False), (1.005, True)])
def test_a_listing_can_land_apart_from_the_others_by_its_speed_alone(velocity, is_apart):
    yours = Yours(Rules(), START._replace(velocity=velocity))
    comparison = Comparison(schedule.parse("0x12"), [yours, EXACT])
    own, true = (flight.craft for flight in comparison.flights)
    assert abs(own.time - true.time) < 1
    assert findings.own_listing_lands_apart(comparison) is is_apart


def test_descents_that_differ_only_in_speed_are_drawn_apart():
    _, speeds, _ = descent_charts([path_of("0x12"), path_of("0x11 200")])
    assert len(speeds.curves) == 2


def test_a_descent_in_which_the_lander_never_moves_still_has_a_scale_of_speed():
    at_rest = launch(IeeeModel(Rules(), START._replace(velocity=0)))
    _, speeds, _ = descent_charts([FlightPath(at_rest)])
    assert speeds.y_range[0] < 0 < speeds.y_range[1]


def test_a_chart_of_probes_marks_the_landing_and_lets_the_curve_go_on():
    path = path_of(schedule.MARTINS_BURN, IEEE_1969)
    chart = spell(probes_chart(path, landing := path.flight.craft.time))
    [curve] = chart.curves
    assert chart.marks[0] == ((landing, 0), "lands at 3.56 MPH")
    assert curve.ends_at is None and curve.points[-1][0] > landing


def test_a_close_up_ends_soon_after_the_lander_has_climbed_out_of_it_and_shades_its_dip():
    path = path_of(schedule.ONE_DIGIT_MORE, IEEE_1969)
    chart, [dip] = landing_chart([path]), path.dips()
    before, after = (abs(edge - dip.deepest.time) for edge in chart.x_range)
    assert after < 1.5 * before
    [shaded] = chart.shaded
    assert (shaded[0][0], shaded[-1][0]) == pytest.approx((dip.enters, dip.leaves), abs=0.01)


def test_curves_that_are_given_names_are_not_numbered():
    paths = against_the_truth(schedule.MARTINS_BURN).paths
    assert landing_chart(paths).numbered and not landing_chart(paths, names=results.NAMES).numbered


def test_a_lander_whose_engine_is_cut_after_its_dip_is_not_said_to_fly_away():
    models = models_for(Rules(variation=Variation(cutoff=Decimal(20))))
    comparison = Comparison(schedule.parse(schedule.ONE_DIGIT_MORE), models[2:])
    [words] = spell(results.compare_bug_and_fix(comparison, Arithmetic.IEEE, 1)).sentences
    for said in (words, spell(findings.divergences(comparison)[0])):
        assert "engine is cut" in said and "climbs away" not in said


def test_the_gap_to_the_bound_is_not_blamed_on_aiming_for_0_99_mph_if_the_landing_prints_0_98():
    flight = fly(EXACT, schedule.parse("0x7 164.31442538 200x7"))
    assert flight.report.impact == "0.98"
    assert re.search(r"within 0\.04\d lbs of that\.$", spell(about_the_bound(flight)))


def test_models_share_a_paragraph_in_those_units_in_which_they_read_alike():
    comparison = Comparison(schedule.parse("0x7 168.5 200x6 166.1 22 0 9 10"))
    found = results.compare_every_model(comparison, 1, listings.bundled())
    imperial, si = (units.spell(found).sentences for units in Units)
    assert imperial[0].startswith("With the bug on Storer's") and si[0].startswith("With the bug, ")
    assert len(imperial) == len(si) + 2 and all(si)
