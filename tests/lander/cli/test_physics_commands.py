"""`compare`, `sweep` and `solve lunar`: what they print, and reading their results back."""

import csv
import json
import re
from itertools import pairwise

import pytest
from click.testing import CliRunner

from lander.cli import main
from lander.lunar.formats.links import parse_link
from tests.recorded import INPUTS, TUNED_FLIGHTS

REFINED = ["--margin", ".0005", "--tolerance", ".0001"]


def run(*arguments, status=0):
    result = CliRunner().invoke(main, [str(argument) for argument in arguments])
    assert result.exit_code == status, result.output
    return result


def output_of(*arguments):
    return run(*arguments).stdout


def paragraphs(text):
    return [" ".join(paragraph.split()) for paragraph in text.split("\n\n")]


def saved(folder, *arguments):
    (folder / "saved").write_text(output_of(*arguments), "utf-8")
    return folder / "saved"


def test_martins_refinement_lands_perfectly_on_the_pdp8(lander, runtime_option):
    keys = "0\n" * 7 + "164.3157\n" + "200\n" * 7 + "N\n"
    assert "0.62 M.P.H." in lander("play", *REFINED, *runtime_option, keys=keys).stdout


def test_solve_goes_on_from_a_flight_on_one_model():
    chosen = ["--physics", "1969", "--arithmetic", "pdp8", "--json"]
    [model] = json.loads(
        output_of("solve", "lunar", "--goal", "perfect", "--after", "0x7 180 200x6 135", *chosen)
    )["models"]
    assert (model["burns"][:15], model["verdict"]) == (
        [*"0000000", "180", *["200"] * 6, "135"],
        "perfect",
    )
    [model] = json.loads(output_of("solve", "lunar", *chosen, *REFINED))["models"]
    assert (model["burns"][7], model["margin"]) == ("164.3157", 0.0005)


def test_compare_gives_each_probe():
    models = json.loads(output_of("compare", "--json"))["models"]
    assert [len(model["probes"]) for model in models] == [2, 1, 2, 1, 0]
    probe = {"time": 148.165093, "altitude_ft": 42.50 / 12, "mph": 18.95}
    assert models[2]["probes"][0] == pytest.approx(probe, abs=0.005)


def test_the_differences_are_asked_for_and_fit_80_columns():
    assert "minus the exact" not in output_of("compare")
    said = output_of("compare", "0x7 168 200x6 167 15 0 8", "--turns", "--all", *REFINED)
    assert max(map(len, said.splitlines())) <= 80
    # At 150 s, the 1969 rows are compared with the truth at 150 s, and not at their own 150.011.
    [speeds] = [
        row.split()
        for row in said.partition("speed minus")[2].splitlines()
        if row.startswith(" 150")
    ]
    assert len(speeds) == 8 and all(abs(float(cell)) < 0.01 for cell in speeds[2:])


def test_a_small_error_in_the_table_of_turns_is_not_rounded_to_zero():
    rows = output_of("compare", "--turns").partition("minus the exact")[2].splitlines()
    inches, mph = (row.split()[2] for row in rows if row.startswith("  80 "))
    assert (inches, mph) == ("-0.0005", "+0.00002")
    # The game's series is exact for a free fall.
    assert [row.split()[2:] for row in rows if row.startswith("  70 ")] == [["0", "0"]] * 2


def test_the_track_is_fine_enough_to_show_the_dip(tmp_path):
    output_of("compare", "--track", tmp_path / "track.csv")
    with (tmp_path / "track.csv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["model"] == "1969 IEEE"]
    assert max(float(b["time"]) - float(a["time"]) for a, b in pairwise(rows)) < 0.1001
    assert f"{12 * min(float(row['altitude_ft']) for row in rows):.3f}" == "-1.555"
    assert [(row["rate"], row["mass_lbs"]) for row in rows if row["time"] == "70.0"] == [
        ("164.31426785", "32500.0")
    ]


@pytest.mark.parametrize("command", [["compare"], ["sweep", "--points", 5]])
def test_pictures_have_labelled_axes(command, tmp_path):
    for name in ("a.svg", "a.png"):
        output_of(*command, "--plot", tmp_path / name)
    labels = ["time, s", "altitude, inches"] if command == ["compare"] else ["lbs/s", "impact, MPH"]
    assert all(label in (tmp_path / "a.svg").read_text("utf-8") for label in [*labels, "exact"])
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


def test_without_matplotlib_a_message_says_how_to_get_it(monkeypatch, tmp_path):
    monkeypatch.setattr("lander.drawing.plot_files.find_spec", lambda name: None)
    result = CliRunner().invoke(main, ["compare", "--plot", str(tmp_path / "a.svg")])
    assert (result.exit_code, ".[plot]" in result.stderr) == (1, True)


def test_a_bare_sweep_shows_the_cliff():
    swept = json.loads(output_of("sweep", "--json"))
    assert (swept["rates"][:2], len(swept["rates"])) == (["164.314", "164.31401"], 201)
    softest = [round(min(model["impact_mph"]), 1) for model in swept["models"]]
    assert softest == [3.9, 2.6, 3.6, 1.7, 0.5]
    assert all(model["impact_mph"][-1] > 200 for model in swept["models"])


def test_a_sweep_of_any_turn_gives_the_same_impacts_as_compare():
    burns = ["0x7", "170", "200x6", "170", "0", "0"]
    swept = output_of(
        "sweep", *burns, "--turn", 15, "--from", 160, "--to", 170, "--points", 3, "--csv", *REFINED
    )
    last = [row["impact_mph"] for row in csv.DictReader(swept.splitlines()) if row["rate"] == "170"]
    compared = csv.DictReader(output_of("compare", *burns, "--csv", *REFINED).splitlines())
    assert last == [row["impact_mph"] for row in compared] and len(last) == 7


@pytest.mark.parametrize(
    ("arguments", "figures"),
    [
        ("compare", "1.56 252.16 3.56"),
        ("compare --all --units si", "3.95 112.73 1.59"),
        ("compare 0x7 164.3153 200x8", "0.86 252.16 2.62"),
        ("compare #v=1&rates=0x7+164.3153+200x8&physics=fixed", "2.62 0.86 252.16"),
        ("compare 0x7 164.3157 200x7 --margin .0005 --tolerance .0001", "0.62 0.04 116.80"),
        ("compare --program newton", "3.56 1.56 252.16"),
        ("compare 0", "4008.79"),
        ("sweep --points 5", "3.56 1.66"),
        ("solve lunar --physics fixed --arithmetic ieee", "1.66 675.65"),
    ],
)
def test_the_users_own_result_comes_first_and_every_name_is_explained(arguments, figures):
    text = output_of(*arguments.split())
    answer, table, key, *_ = paragraphs(text)
    assert re.findall(r"\d+\.\d+", answer) == figures.split()
    assert table.startswith("Model ") and "IEEE" not in answer
    names = set(re.findall(r"\b(?:1969|fixed|exact|tuned|yours|IEEE|PDP-8)\b", table))
    assert names and names == set(re.findall(r'"(.*?)"', key))


@pytest.mark.parametrize("command", ["solve lunar --physics exact", "sweep --points 3"])
@pytest.mark.parametrize("units", ["imperial", "si"])
def test_the_softest_touch_is_not_rounded_to_nothing(command, units):
    assert not re.search(r" 0\.0+ ", output_of(*command.split(), "--units", units))


def test_the_users_listing_is_the_first_row():
    assert re.search(r"─\s+yours IEEE", output_of("compare", "--program", "newton"))


@pytest.mark.parametrize(
    ("arguments", "is_shown"),
    [
        ("", True),
        ("--arithmetic pdp8", True),
        ("0x7 164.3153 200x8", True),
        ("0x7 164.3152 200x8", False),
        ("#v=1&rates=0x7+164.3153+200x8&physics=fixed", False),
        ("--program newton", False),
    ],
)
def test_the_buggy_line_is_shown_only_by_default_or_if_it_is_the_cause(arguments, is_shown):
    assert ("08.10" in output_of("compare", *arguments.split())) is is_shown


@pytest.mark.parametrize(
    ("arguments", "curves"),
    [
        ("0", 0),
        ("0x7 170 200x6 170 0 0 30 0 8 10 9 100 --all", 0),
        ("0x7 164.3152 200x8", 2),
        ("--all --margin 0", 2),
    ],
)
def test_a_chart_has_only_the_curves_that_can_be_told_apart(arguments, curves):
    chart = output_of("compare", *arguments.split()).partition("up: ")[2].partition("\n\n")[0]
    assert len(set(re.findall(r"([*+\d-])\1\1\1", chart))) == curves and bool(chart) == bool(curves)


@pytest.mark.parametrize(
    "arguments",
    [
        "compare --file a --file b",
        "compare --margin=0 0x7 --margin .1",
        "compare --track a.csv --track b.csv",
        "sweep --turn 8 --turn 9",
        "sweep --from 160 --from 161",
        "solve lunar --physics 1969 --physics fixed",
        "solve lunar --after 0 --after 8",
        "solve calc --fuel 90 --fuel 100",
    ],
)
def test_a_repeated_option_is_refused(arguments, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "is given 2 times" in run(*arguments.split(), status=2).stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("0x7 170 200x6 170 0 0 30 0 8 10 9 100 --turn 40", "ends in turn 23"),
        ("0x12 170.5", "turn 13 is never flown, since the flight ends in turn 12"),
    ],
)
def test_a_sweep_of_a_turn_that_is_never_flown_is_refused(arguments, message):
    assert message in run("sweep", *arguments.split(), status=2).stderr


def test_a_model_that_lands_before_the_swept_turn_has_no_softest_rate():
    result = run("sweep", "0x7", "164.3152", "200x7", "--turn", 16, "--points", 3)
    assert "On Storer's PDP-8, the flight ends before turn 16" in result.stderr
    assert "1969 PDP-8 - - it ends in turn 15" in " ".join(result.stdout.split())


@pytest.mark.parametrize(
    ("arguments", "notice"),
    [
        ("sweep 8 0x11 170 200 --turn 1 --to 9 --points 2", "past turn 12, so 170 200 is unused"),
        ("sweep 50.000000001 9 --turn 2 --points 2", "rounded to 50.00000000 in turn 1"),
        ("sweep 50 --from 50 --to 50.000000002 --points 3", "so the nearest are flown"),
        ("sweep 50 --from 50.000000001 --points 2", "--from 50.000000001 is rounded to 50"),
        ("compare 0x14 --csv", "turn 12, with 2 rates left over"),
        ("compare 0x3 --csv", "its engine is off from turn 4"),
        ("solve lunar --after 0x14 --physics exact", "turn 12, with 2 rates left over"),
        ("solve lunar --after 200.000001,0x20 --physics exact", "rounded to 200 in turn 1"),
    ],
)
def test_any_input_that_is_not_used_as_it_was_given_gets_a_notice(arguments, notice):
    assert notice in run(*arguments.split()).stderr


@pytest.mark.parametrize("arguments", ["compare", "compare --csv", "sweep --points 5"])
def test_the_defaults_need_no_notice(arguments):
    assert run(*arguments.split()).stderr == ""


@pytest.mark.parametrize("form", [[], ["--json"], ["--csv"]], ids=["text", "json", "csv"])
@pytest.mark.parametrize(
    "burns",
    [
        "0x7 170 200x6 170 0 0 30 0 8 10 9 100",
        "0x7 164.314709089 200x7",  # The PDP-8 rounds this, and lands sooner.
        "200.000001 " + " ".join(f"{rate}.123456" for rate in range(20, 30)),
    ],
    ids=["alike", "rounded", "long"],
)
def test_compare_reads_what_it_writes(burns, form, tmp_path):
    file = saved(tmp_path, "compare", *burns.split(), *form)
    again = output_of("compare", "--file", file, "--csv")
    assert again == output_of("compare", *burns.split(), "--csv")


def test_flights_of_different_lengths_give_the_whole_schedule(tmp_path):
    file = saved(tmp_path, "compare", "--json")
    assert "Schedule: 0x7 164.31426785 200x8\n" in output_of("compare", "--file", file)


@pytest.mark.parametrize("form", [[], ["--json"], ["--csv"]], ids=["text", "json", "csv"])
def test_saved_results_are_flown_again_with_their_own_constants(form, tmp_path):
    file = saved(tmp_path, "compare", "0x12", *REFINED, *form)
    assert output_of("compare", "--file", file) == output_of("compare", "0x12", *REFINED)


@pytest.mark.parametrize(("rates", "arithmetic"), [([], "ieee"), (["0x7 164.3152 200x7"], "pdp8")])
def test_the_text_of_a_comparison_is_ranked_on_the_arithmetic_it_shows(rates, arithmetic, tmp_path):
    file = saved(tmp_path, "compare", *rates)
    [flight] = json.loads(output_of("rank", file, "--json"))["flights"]
    assert flight["arithmetic"] == arithmetic


@pytest.mark.parametrize("form", [[], ["--json"]], ids=["text", "json"])
def test_compare_reads_the_first_flight_that_solve_writes(form, tmp_path):
    file = saved(tmp_path, "solve", "lunar", "--arithmetic", "ieee", *form)
    assert "Schedule: 0x7 164.31426784 200x7\n" in output_of("compare", "--file", file)


def test_results_with_no_link_are_read_by_their_models_and_say_whose_rates_were_taken(tmp_path):
    file = saved(tmp_path, "solve", "lunar", "--arithmetic", "ieee", "--json")
    file.write_text(json.dumps(json.loads(file.read_bytes()) | {"link": None}), "utf-8")
    result = run("compare", "--file", file)
    assert "taking those of 1969 IEEE" in result.stderr
    assert "exact: 0x7 164.314459025518 200x7" in result.stderr
    file = saved(tmp_path, "solve", "lunar", "--physics", "exact", "--json")
    result = run("compare", "--file", file)
    assert "Schedule: 0x7 164.314459025518 " in result.stdout and not result.stderr


@pytest.mark.parametrize(
    "arguments", ["sweep --points 2 --json", "sweep --points 2 --csv", "solve calc --json"]
)
def test_results_that_hold_no_schedule_are_refused(arguments, tmp_path):
    file = saved(tmp_path, *arguments.split())
    assert "does not give each model's" in run("compare", "--file", file, status=1).stderr


def test_a_track_is_refused_as_a_track(tmp_path):
    output_of("compare", "0", "--track", tmp_path / "t.csv")
    assert "is a track" in run("compare", "--file", tmp_path / "t.csv", status=1).stderr


def test_a_note_below_the_rates_is_passed_over_and_named():
    result = run("compare", "--file", INPUTS / "schedules" / "notes-below.txt")
    assert "Schedule: 0x7 165 200x7\n" in result.stdout
    assert result.stderr == "Taking 'best so far: 165 -> too high' as a note.\n"


def test_paper_from_a_game_with_other_rules_is_flown_with_those_rules(tmp_path):
    (paper := tmp_path / "paper.txt").write_bytes(TUNED_FLIGHTS[0]["paper"].encode())
    found, given = (run("compare", "--file", paper, *options) for options in ([], REFINED))
    assert (found.stdout, found.stderr) == (given.stdout, "") and "tuned PDP-8" in found.stdout


@pytest.mark.parametrize("form", [[], ["--json"], ["--csv"]], ids=["text", "json", "csv"])
def test_two_results_in_one_file_are_refused_and_not_mixed(form, tmp_path):
    second = output_of("compare", "0x7", "170", "200x7", "--cutoff", "20", *form)
    (tmp_path / "both").write_text(output_of("compare", *form) + second, "utf-8")
    result = run("compare", "--file", tmp_path / "both", status=1)
    assert "both" in result.stderr and not result.stdout


def test_the_arithmetic_or_the_model_chooses_the_flight_in_the_link():
    for options, arithmetic in (("--arithmetic pdp8", "pdp8"), ("--model fixed-ieee", "ieee")):
        result = run("compare", *options.split())
        assert parse_link(result.stdout.split()[-1]).rules.arithmetic == arithmetic
        assert not result.stderr
