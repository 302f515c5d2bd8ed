import csv
import json
from itertools import pairwise

import pytest
from click.testing import CliRunner

from lander.cli import main

REFINED = ["--margin", ".0005", "--tolerance", ".0001"]


def output_of(*arguments):
    result = CliRunner().invoke(main, [str(argument) for argument in arguments])
    assert result.exit_code == 0, result.output
    return result.stdout


def test_martins_refinement_lands_perfectly_on_the_pdp8(lander, engine_option):
    keys = "0\n" * 7 + "164.3157\n" + "200\n" * 7 + "N\n"
    assert "0.62 M.P.H." in lander("play", *REFINED, *engine_option, keys=keys).stdout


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


def test_compare_gives_each_look():
    models = json.loads(output_of("compare", "--json"))["models"]
    assert [len(model["probes"]) for model in models] == [2, 1, 2, 1, 0]
    look = {"time": 148.165093, "altitude_ft": 42.50 / 12, "mph": 18.95}
    assert models[2]["probes"][0] == pytest.approx(look, abs=0.005)


def test_the_differences_are_asked_for_and_fit_80_columns():
    assert "less the exact" not in output_of("compare")
    said = output_of("compare", "0x7", "168", "200x6", "167", "15", "0", "8", "--turns", *REFINED)
    assert max(map(len, said.splitlines())) <= 80
    # At 150 s, the 1969 rows are compared with the truth at 150 s, and not at their own 150.011.
    [speeds] = [
        row.split()
        for row in said.partition("speed, less")[2].splitlines()
        if row.startswith(" 150")
    ]
    assert len(speeds) == 8 and all(abs(float(cell)) < 0.01 for cell in speeds[2:])


def test_the_track_is_fine_enough_to_show_the_dip(tmp_path):
    output_of("compare", "--track", tmp_path / "track.csv")
    with (tmp_path / "track.csv").open() as file:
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


def test_a_sweep_of_any_turn_is_what_compare_gives():
    burns = ["0x7", "170", "200x6", "170", "0", "0"]
    swept = output_of(
        "sweep", *burns, "--turn", 15, "--from", 160, "--to", 170, "--points", 3, "--csv", *REFINED
    )
    last = [row["impact_mph"] for row in csv.DictReader(swept.splitlines()) if row["rate"] == "170"]
    compared = csv.DictReader(output_of("compare", *burns, "--csv", *REFINED).splitlines())
    assert last == [row["impact_mph"] for row in compared] and len(last) == 7
