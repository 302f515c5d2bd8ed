"""The commands in SI, the chart of a whole descent, and the choice of one model."""

import csv
import re

import pytest
from click.testing import CliRunner

from lander.cli import main
from lander.jobs import finish
from lander.lunar.bug.descent_charts import descent_charts
from lander.lunar.bug.side_by_side import Comparison
from lander.lunar.formats import schedule
from lander.lunar.league.descents import descents_chart
from lander.lunar.league.ranking import rank
from lander.lunar.league.submissions import submissions_in
from lander.units import Units
from tests.lander.imperial import imperial_units_in, is_spelled


def run(command, *more, status=0):
    result = CliRunner().invoke(main, [*command.split(), *map(str, more)])
    assert result.exit_code == status, result.output
    assert is_spelled(result.output)
    return result


def words_of(picture):
    assert is_spelled(picture.read_text("utf-8"))
    return " ".join(re.findall(r">([^<]+)</text>", picture.read_text("utf-8")))


def track(path, options):
    run(f"compare {options} --track", path)
    assert is_spelled(path.read_text("utf-8"))
    return list(csv.DictReader(path.read_text("utf-8").splitlines()))


@pytest.mark.parametrize(
    "command",
    [
        "compare --turns",
        "compare --descent",
        "compare 0",
        "compare 0x7 164.3152 200x7",
        "compare 0x7 168 200x6 167 15 0 8 11 9",
        "compare 0x7 166.764 200x6 167.71971",
        "compare --cutoff 20",
        "compare --fuel 5000",
        "sweep --points 5 --fuel 5000",
        "sweep --points 5",
        "solve lunar --goal perfect --physics exact",
        "solve lunar --physics exact --fuel 5000",
    ],
)
def test_a_command_in_si_prints_no_imperial_unit(command):
    output = run(f"{command} --units si").output
    output = re.sub(r"--\w+ \S+ \(.*?\)", "", output)  # An option keeps the listing's unit.
    assert "m/s" in output and not imperial_units_in(output)


def test_findings_that_are_joined_in_si_leave_no_gap():
    assert "\n\n\n" not in run("compare 0x7 168.5 200x6 166.1 22 0 9 10 --units si").stdout


@pytest.mark.parametrize("command", ["compare", "compare --descent", "sweep --points 5"])
def test_a_plot_in_si_has_no_imperial_unit(command, tmp_path):
    pytest.importorskip("matplotlib")
    run(f"{command} --units si --plot", tmp_path / "plot.svg")
    words = words_of(tmp_path / "plot.svg")
    assert re.search("cm|m/s", words) and not imperial_units_in(words)


@pytest.mark.parametrize(
    "command",
    [
        "compare --json",
        "compare --csv --cutoff 20",
        "sweep --points 3 --json",
        "sweep --points 3 --csv",
        "solve lunar --physics exact --json",
    ],
)
def test_json_and_csv_keep_their_units(command):
    assert run(f"{command} --units si").stdout == run(command).stdout


def test_a_track_in_si_is_the_same_path(tmp_path):
    options = "0x7 170 200x7 --model exact --fuel 16500 --gravity .0011 --cutoff 20"
    imperial = track(tmp_path / "imperial.csv", options)
    si = track(tmp_path / "si.csv", f"{options} --units si")
    columns = {
        "time": ("time", 1),
        "altitude_m": ("altitude_ft", 0.3048),
        "speed_m_s": ("mph", 0.44704),
        "mass_kg": ("mass_lbs", 0.45359237),
        "rate_kg_s": ("rate", 0.45359237),
        "fuel_at_start_kg": ("fuel_at_start", 0.45359237),
        "gravity_m_s2": ("gravity", 1609.344),
        "cutoff_m": ("cutoff", 0.3048),
    }
    assert list(si[0]) == ["model", "physics", "arithmetic", *columns]
    for name, (old_name, factor) in columns.items():
        expected = [factor * float(row[old_name]) for row in imperial]
        assert [float(row[name]) for row in si] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("options", "model"),
    [
        ("--model 1969-pdp8", "1969 PDP-8"),
        ("--model Fixed-IEEE", "fixed IEEE"),
        ("--model tuned-ieee --margin 0", "tuned IEEE"),
    ],
)
def test_a_track_can_be_of_one_model(options, model, tmp_path):
    assert {row["model"] for row in track(tmp_path / "track.csv", options)} == {model}


@pytest.mark.parametrize("chart", ["", "--descent"])
def test_a_plot_can_be_of_one_model(chart, tmp_path):
    pytest.importorskip("matplotlib")
    run(f"compare --model exact {chart} --plot", tmp_path / "plot.svg")
    words = words_of(tmp_path / "plot.svg")
    assert "exact" in words and "IEEE" not in words and ("fuel" in words) == bool(chart)


def test_the_chart_of_a_model_that_flies_through_the_moon_is_a_close_up_of_its_dip():
    chart = run("compare --model 1969-ieee").stdout.partition("up: ")[2]
    assert chart.startswith("altitude, inches") and "probe 2" in chart


def test_an_unknown_model_is_refused_with_a_list_of_the_models_and_nothing_is_written(tmp_path):
    message = run("compare --model apollo --track", tmp_path / "track.csv", status=2).stderr
    assert "1969-pdp8, fixed-pdp8, 1969-ieee, fixed-ieee, exact" in message
    assert not (tmp_path / "track.csv").exists()


def test_unknown_units_are_refused_with_a_list_of_the_known_ones():
    assert "'imperial', 'si'" in run("compare --units metric", status=2).stderr


def test_the_descents_are_numbered_only_if_there_are_several():
    paths = Comparison(schedule.parse(schedule.ONE_DIGIT_MORE)).paths
    assert all(chart.numbered for chart in descent_charts(paths))
    assert not any(chart.numbered for chart in descent_charts(paths[:1]))


def test_the_descent_runs_from_the_start_to_each_landing():
    comparison = Comparison(schedule.parse(schedule.ONE_DIGIT_MORE))
    charts = Units.SI.spell(descent_charts(comparison.paths))
    assert len({chart.x_range for chart in charts}) == 1
    for chart in charts:
        landers, escaper = (curve.label for curve in chart.curves)
        assert landers.endswith("5 exact (one curve)") and escaper == "3 1969 IEEE"
    starts, ends = ([chart.curves[1].points[n] for chart in charts] for n in (0, -1))
    assert [y for _, y in starts] == pytest.approx([193.12128, 1609.344, 7257.47792])
    crash = comparison.flights[2].craft
    assert [y for _, y in ends] == pytest.approx([0, crash.mph * 0.44704, 0], abs=1e-6)
    assert {time for time, _ in ends} == {crash.time}


def test_the_terminal_stacks_the_descent_over_one_axis():
    lines = run("compare 0 --descent").stdout.splitlines()
    titles = [line.partition(";")[0] for line in lines if line.startswith("up: ")]
    assert titles == ["up: altitude, miles", "up: speed down, MPH", "up: fuel, lbs"]
    assert sum("|0" in line for line in lines) == 1 and max(map(len, lines)) <= 80


def test_the_terminal_names_each_descent_beside_its_curve_unless_all_are_asked_for():
    charts = run("compare --descent").stdout.partition("up: altitude")[2].partition("|0")[0]
    assert charts.count("with the bug fixed or exact") == 3 and "222" not in charts
    assert "3 1969 IEEE" in run("compare --descent --all").stdout


def test_a_league_and_its_plot_can_be_in_si(tmp_path):
    pytest.importorskip("matplotlib")
    links, plot = tmp_path / "links.txt", tmp_path / "class.svg"
    links.write_text("#v=1&rates=0x7+170+200x6+170+0+0+30+0+8+10+9+100&name=Printout\n", "utf-8")
    table = run("rank --units si --plot", plot, links).stdout
    assert re.search(r"Printout +9\.55 +0\.00 +226\.12", table)
    assert "speed of fall, m/s" in words_of(plot)
    entries = submissions_in(links.read_text("utf-8").splitlines(), links.name).accepted
    [curve] = Units.SI.spell(finish(descents_chart(finish(rank(entries)).leagues))).curves
    assert curve.points[0] == pytest.approx((0, 1609.344))
    assert not imperial_units_in(table + words_of(plot))
    assert run("rank --units si --json", links).stdout == run("rank --json", links).stdout


def test_a_track_in_si_is_refused_as_a_schedule(tmp_path):
    track(path := tmp_path / "track.csv", "--model exact --units si")
    assert "is a track" in run("compare --file", path, status=1).stderr


def test_a_league_names_its_variation_in_si(tmp_path):
    (links := tmp_path / "links.txt").write_text(
        "#v=1&rates=0&fuel=17000&gravity=.002&cutoff=10", "utf-8"
    )
    title = "7,711 kg of fuel, gravity 3.219 m/s², a cut-off at 3.05 m"
    assert title in run("rank --units si", links).stdout
    assert run("rank --units si --csv", links).stdout == run("rank --csv", links).stdout
