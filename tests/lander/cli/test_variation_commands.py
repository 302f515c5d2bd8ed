"""Variations, a reader's own listing and links, on `play`, `compare`, `sweep` and `solve lunar`."""

import csv
import json
import re
import shlex

import pytest

from lander import LanderError
from lander.cli.terminal_app import read_flight
from lander.controllers.actions import NewGame
from lander.storage import files
from tests.lander.cli.test_physics_commands import output_of, run
from tests.recorded import INPUTS, VARIED_FLIGHTS
from tests.terminal import at_a_terminal

OURS = files.bundled("programs", "lander.fc").read_text("utf-8")
LINK = "https://any.site/#v=1&rates=0x7+164.32+200x7&cutoff=20"
FUEL = "17,000 lbs of fuel"
COMMANDS = [["compare"], ["sweep", "--points", "2"], ["solve", "lunar"]]


def models_of(*arguments):
    return json.loads(output_of(*arguments, "--json"))["models"]


@pytest.fixture
def listing_with(tmp_path):
    def write(lines, start=OURS):
        (tmp_path / "mine.fc").write_text(f"{start}{lines}\n", "utf-8")
        return tmp_path / "mine.fc"

    return write


def test_play_takes_the_options(lander):
    flight = next(each for each in VARIED_FLIGHTS if "fuel" in each and "gravity" in each)
    keys = "\n".join([*flight["burns"], "NO\n"])
    done = lander("play", "--fuel", flight["fuel"], "--gravity", flight["gravity"], keys=keys)
    assert flight["paper"].replace("\r", "") in done.stdout.replace("\r", "")


@pytest.mark.parametrize("command", [[], ["play"], *COMMANDS], ids=str)
def test_an_option_past_its_limits_is_a_usage_error(command):
    problem = run(*command, "--gravity", "1.62", status=2).stderr
    assert "from .0002 to .01" in problem and "by 1609.344" in problem


@pytest.mark.parametrize("command", COMMANDS, ids=str)
def test_a_start_with_no_good_landing_gets_a_warning(command):
    assert "cannot land at less than" in run(*command, "--fuel", "10000").stderr


def test_with_a_cut_off_the_sweep_has_no_cliff():
    sweep = ["sweep", "--points", "9", "--to", "164.33"]
    assert all(max(model["impact_mph"]) > 200 for model in models_of(*sweep))
    assert all(max(model["impact_mph"]) < 7 for model in models_of(*sweep, "--cutoff", "20"))


def test_a_listing_with_no_change_flies_as_the_usual_models_do(program):
    name = "bundled" if program.name == "our listing" else "original"
    pdp8, _, ieee, _, _, *yours = models_of("compare", "--program", name)
    for usual, own in zip((pdp8, ieee), yours, strict=True):
        assert (own["physics"], own["printed"]) == ("program", usual["printed"])
    assert yours[1]["probes"] == [pytest.approx(probe) for probe in ieee["probes"]] != []


def test_drag_shows_only_in_the_rows_of_the_listing_that_has_it(listing_with):
    *usual, pdp8, ieee = models_of("compare", "0", "--program", listing_with("4.25 S V1=V1*.99"))
    assert {model["printed"]["impact"] for model in usual} == {"4008.79"}
    assert all(model["time"] > 119 and model["impact_mph"] < 3600 for model in (pdp8, ieee))


def test_the_solver_lands_a_listing_with_drag_and_its_command_does_it_again(listing_with, lander):
    file = listing_with("4.25 S V1=V1-V*S/9000")
    text = output_of("solve", "lunar", "--program", file, "--arithmetic", "ieee")
    command, rates = text.partition("yours IEEE: lander ")[2].splitlines()[:2]
    paper = lander(*shlex.split(command), keys="\n".join([*rates.split(), "NO\n"])).stdout
    assert "A GOOD LANDING" in paper and "164.314" not in rates


def test_a_cut_off_that_the_reader_wrote_into_a_listing_lands_as_ours_does(listing_with):
    file = listing_with("3.56 I (-V1)3.6;I (H1-20/5280)3.57;G 3.6\n3.57 D 7;G 6.2")
    *usual, pdp8, _ = models_of("compare", "0x7 164.32 200x7", "--program", file)
    assert pdp8["printed"]["impact"] == "4.44" and usual[0]["verdict"] == "fatal"


def test_the_other_models_start_as_the_listing_does(listing_with):
    models = models_of("compare", "0", "--program", listing_with("1.45 S G=1/1200"))
    assert {model["printed"]["impact"] for model in models} == {f"{3600 * 1.2**0.5:.2f}"}


@pytest.mark.parametrize("command", COMMANDS, ids=str)
@pytest.mark.parametrize(
    ("start", "lines", "problem"),
    [
        (OURS, "7.2 S H=120;S V=1", "never lands, even with the engine off: it is still flying"),
        (OURS, "3.15 G 3.15", "never lands, even with the engine off: the program loops"),
        (OURS, "3.15 Q", "ends with no impact"),
        (OURS, "3.15 G 2.1", "no time has passed"),
        (OURS, "1.45 S G=-.001", "past the limits"),
        (OURS, "1.45 S G=1/0", "stops before its first question"),
        ("", "1.1 G 1.1", "is no lander"),
        ("", '1.1 A "YOUR AGE",X', "is no lander"),
        ("", '10 PRINT "LUNAR"\n20 INPUT K\n30 GOTO 10', "is a BASIC listing"),
    ],
    ids=lambda text: text[:12],
)
def test_a_listing_that_cannot_be_flown_gets_one_message(
    command, start, lines, problem, listing_with, monkeypatch
):
    monkeypatch.setattr("lander.lunar.flight.own_listing.LONGEST_FLIGHT_SECONDS", 300)
    result = run(*command, "--program", listing_with(lines, start), status=1)
    assert problem in result.stderr and result.stderr.count("\n") == 1 and not result.stdout


def test_a_listing_that_loops_only_under_power_is_a_breakdown(listing_with):
    file = listing_with("3.15 I (-K)3.15")
    assert [bool(m["breakdown"]) for m in models_of("compare", "--program", file)][4:] == [0, 1, 1]


@pytest.mark.parametrize("command", COMMANDS[:2], ids=str)
def test_a_link_stands_for_its_rates_and_its_options(command, tmp_path):
    (tmp_path / "link").write_text(f"My flight: {LINK}.\n", "utf-8")
    expected = models_of(*command, "0x7 164.32 200x7", "--cutoff", "20")
    assert models_of(*command, LINK) == models_of(*command, "--file", tmp_path / "link") == expected
    assert models_of(*command, LINK, "--cutoff", "1")[0]["cutoff"] == 1
    assert "link is damaged" in run(*command, f"{LINK}x", status=2).stderr


def test_the_solver_goes_on_from_a_link():
    solve = ["solve", "lunar", "--physics", "exact", "--after"]
    [model] = models_of(*solve, "#v=1&rates=0x3+8&fuel=17000")
    assert [model] == models_of(*solve, "0x3 8", "--fuel", "17000")
    assert (model["burns"][3], model["fuel_at_start"]) == ("8", 17000)


@pytest.mark.parametrize("form", [[], ["--json"], ["--csv"]], ids=str)
def test_saved_results_keep_their_variation(form, tmp_path):
    flight = ["0x5 200x12", "--fuel", "22000", "--gravity", ".0023"]
    (tmp_path / "saved").write_text(output_of("compare", *flight, *form), "utf-8")
    assert models_of("compare", "--file", tmp_path / "saved") == models_of("compare", *flight)


def test_the_flight_option_takes_a_link_or_a_file_in_any_form(tmp_path):
    (file := tmp_path / "ann.txt").write_text(f"Look: {LINK}\n", "utf-8")
    paper = str(INPUTS / "schedules" / "paper.txt")
    assert read_flight(LINK).link.as_text().endswith("&rates=0x7+164.32+200x7&cutoff=20")
    assert read_flight(str(file)) == read_flight(LINK)
    assert read_flight(paper).link.as_text().endswith("&rates=0x7+164.314+200x7")
    file.write_text(f"{LINK}\n{LINK}0", "utf-8")
    with pytest.raises(LanderError, match="more than one flight"):
        read_flight(str(file))


@pytest.mark.parametrize(
    ("flight", "problem"),
    [("#v=1", "part of one"), ("https://any.site/", "no flight link"), ("nothing", "cannot read")],
)
def test_a_flight_that_cannot_be_opened_is_named_before_the_screen_opens(flight, problem):
    assert problem in run("--flight", flight, status=1).stderr


def test_the_terminal_app_opens_on_the_flight():
    with at_a_terminal("--flight", f"{LINK}&name=Ann") as (user, process):
        user.expect("Ann's flight ends in a good landing, at 4.44 MPH")
        user.send("\x04")
    assert process.returncode == 0


def fields_of(document):
    """Return the path of each field in some JSON, such as models.turns.time."""
    if isinstance(document, list):
        return {path for each in document for path in fields_of(each)}
    if not isinstance(document, dict):
        return {""}
    return {f"{k}.{path}".strip(".") for k, value in document.items() for path in fields_of(value)}


TUNED = ["--margin", ".0005"]
MODEL = "physics arithmetic margin tolerance time impact_mph"
FLIGHT = (
    f"{MODEL} burns fuel verdict breakdown printed.time printed.impact printed.fuel "
    "turns.time turns.altitude_ft turns.mph probes.time probes.altitude_ft probes.mph"
)


@pytest.mark.parametrize(
    ("command", "at_the_top", "in_a_model"),
    [
        (["compare", "0x7 164.32 200x8 8"], "findings notes link", FLIGHT),
        (["sweep", "--points", "2"], "rates", MODEL),
        (["solve", "lunar", "--arithmetic", "ieee"], "goal proved link", FLIGHT),
    ],
    ids=["compare", "sweep", "solve"],
)
def test_the_released_json_fields_are_unchanged(command, at_the_top, in_a_model):
    document = json.loads(output_of(*command, *TUNED, "--json"))
    assert fields_of(document.pop("models")) == set(in_a_model.split())
    assert list(document) == at_the_top.split()


@pytest.mark.parametrize(("options", "added"), [(TUNED, []), (["--cutoff", "20"], ["cutoff"])])
def test_the_released_csv_columns_are_unchanged_and_come_first(options, added, tmp_path):
    track = tmp_path / "track.csv"
    outcomes = output_of("compare", "0", *options, "--csv", "--track", track)
    swept = output_of("sweep", "--points", "2", *options, "--csv")
    for text, released in [
        (outcomes, "physics arithmetic time impact_mph fuel verdict margin tolerance burns"),
        (track.read_text("utf-8"), "model physics arithmetic time altitude_ft mph mass_lbs rate"),
        (swept, "rate physics arithmetic time impact_mph margin tolerance"),
    ]:
        link = ["link"] if text is outcomes else []
        assert next(csv.reader(text.splitlines())) == [*released.split(), *added, *link]


def test_the_fix_that_compare_prints_is_the_whole_fix(listing_with):
    shown = dict(re.findall(r"^(1969|fixed) +(08\.10 .*)", output_of("compare"), re.M))
    assert list(shown) == ["1969", "fixed"] and shown["1969"] in OURS
    half = shown["fixed"].replace("+1E-6", "+.05")
    for line, verdict in [(shown["1969"], "fatal"), (half, "fatal"), (shown["fixed"], "good")]:
        *_, ieee = models_of("compare", "--program", listing_with(line))
        assert ieee["verdict"] == verdict


@pytest.fixture
def opened(monkeypatch):
    """Run `lander --flight` as far as its screen, and return the game once it has come to rest."""
    controllers = []
    monkeypatch.setattr("lander.cli.terminal_app._check_for_a_terminal", lambda otherwise: None)
    monkeypatch.setattr("lander.cli.terminal_app._run", lambda app, store: controllers.append(app))

    def open_flight(*arguments):
        run("--flight", *arguments)
        lunar = controllers.pop().lunar
        while not lunar.game.flight.log.landing:
            assert lunar.busy
            lunar.advance()
        return lunar

    return open_flight


@pytest.mark.parametrize(
    ("options", "settings", "in_a_new_game"),
    [
        ("", ["bug fixed", "Mercury", "modern arithmetic"], []),
        ("--physics 1969 --arithmetic pdp8 --gravity .001", ["22,000 lbs of fuel"], []),
        ("--fuel 17000 --gravity .001 --arithmetic pdp8", ["bug fixed", FUEL], [FUEL]),
    ],
)
def test_options_take_the_place_of_those_of_the_flight(options, settings, in_a_new_game, opened):
    def labels():
        return [
            switch.label for switch in lunar.settings.units.spell(lunar.snapshot().changed_settings)
        ]

    link = "#v=1&rates=0x20&fuel=22000&gravity=.0023&physics=fixed&arithmetic=ieee"
    lunar = opened(link, *options.split())
    assert labels() == settings
    lunar.do(NewGame())
    while lunar.in_slow_action:
        lunar.advance()
    assert labels() == in_a_new_game


def test_a_flight_is_flown_on_the_program_that_is_given_or_that_its_file_has(opened, listing_with):
    link, file = "#v=1&rates=0x20", listing_with("1.45 S G=1/1200")
    (kept := file.with_name("kept.txt")).write_text(f"{link}\n01.45 S G=1/1200\n{OURS}", "utf-8")
    for arguments in ([link, "--program", file], [kept]):
        assert opened(*arguments).game.flight.log.landing.mph == pytest.approx(
            3600 * 1.2**0.5, abs=0.01
        )


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("compare 0 --program bundled", "results of --program"),
        ("solve lunar --program bundled --arithmetic ieee --after 0x11", "results of --program"),
        ("solve lunar --physics exact", "results of exact physics"),
    ],
)
def test_results_that_no_game_could_fly_again_are_refused_with_the_files_name_and_the_cause(
    command, cause, tmp_path
):
    (file := tmp_path / "saved").write_text(output_of(*command.split()), "utf-8")
    assert "a result with no link" in run("rank", file, status=1).stderr
    file.write_text(output_of(*command.split(), "--json"), "utf-8")
    for reader in ("rank", "--flight"):
        assert f"{file} has {cause}" in run(reader, file, status=1).stderr
    notices = run("compare", "--file", file).stderr
    assert ("that listing is not used here" in notices) == ("--program" in command)


@pytest.mark.parametrize("command", COMMANDS, ids=str)
def test_a_listing_with_too_little_fuel_is_named(command, listing_with):
    file = listing_with("1.45 S M=17000")
    assert "too little fuel" in run(*command, "--program", file).stderr


@pytest.mark.parametrize("command", COMMANDS[:2], ids=str)
def test_a_listing_that_the_default_schedule_does_not_suit_is_sent_to_the_solver(
    command, listing_with
):
    file = listing_with("4.25 S V1=V1-V*S/9000")
    [advice] = re.findall("`(.*)`", run(*command, "--program", file).stderr)
    assert shlex.split(advice) == ["lander", "solve", "lunar", "--program", str(file)]
    assert "solve" not in run(*command, "--program", "bundled").stderr
    assert "solve" not in run(*command, "0x7 164.3 200x7", "--program", file).stderr


def test_a_listing_with_other_physics_is_compared_with_storers_and_not_with_the_true_flight(
    listing_with,
):
    file = listing_with("4.25 S V1=V1-V*S/9000")
    findings = json.loads(output_of("compare", "--program", file, "--json"))["findings"]
    yours = [words for words in findings if words.startswith("With your listing")]
    assert yours and all("Storer's own physics" in words and "tru" not in words for words in yours)


def test_compare_says_which_rows_each_option_changed_and_gives_its_unit():
    text = output_of("compare", "0", "--program", "bundled", *TUNED, "--fuel", "17000")
    assert (
        "Every model has --fuel 17000 (lbs)." in text and "Only yours has --margin 0.0005." in text
    )


def test_the_command_that_flies_a_listing_again_has_only_the_physics_that_was_asked_for():
    solve = ["solve", "lunar", "--program", "bundled", "--arithmetic", "ieee", "--after", "0x11"]
    assert "lander play --arithmetic ieee --program bundled" in output_of(*solve)
    assert "lander play --physics fixed" in output_of(*solve, "--physics", "fixed")


def test_a_true_flight_whose_engine_is_cut_does_not_climb_away():
    compare = ["compare", "0x7 164.315 200x8", "--json"]
    assert "climbs away" in output_of(*compare)
    cut = output_of(*compare, "--cutoff", "20")
    assert "once its engine is cut" in cut and "climbs away" not in cut


def test_the_default_sweep_prints_a_note_only_if_an_option_calls_for_one():
    assert not run("sweep", "--points", "2").stderr
    assert "nearest are flown" in run("sweep", "--points", "2", "--to", "164.314000001").stderr
