"""A flight has one result, in whatever form it is saved, and no option is ignored."""

import json
import textwrap
from decimal import Decimal

import click
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from lander.api import launch
from lander.cli import main
from lander.lunar.formats.links import parse_link
from tests.recorded import INPUTS
from tests.samples import some

OLD_RESULTS = INPUTS / "release-0.3.0" / "results"
FORMS = {"text": [], "json": ["--json"], "csv": ["--csv"]}
SCHEDULES = st.sampled_from(["", "0x12", "0x5 170 200x9", "0x7 164.31426785 200x8"]) | st.builds(
    "0x7 {} 200x7".format, st.decimals(164, 168, places=9)
)
OPTIONS = st.sets(
    st.sampled_from(
        [
            *("--fuel=22000", "--gravity=.0023", "--cutoff=20", "--margin=.02"),
            *("--tolerance=.0001", "--arithmetic=ieee"),
        ]
    ),
    max_size=3,
).map(sorted)


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def ranked(path):
    """Return the impact of each flight that `rank` finds in a file."""
    result = run("rank", path, "--json")
    assert not result.exception or result.exit_code == 1 and "Error" in result.stderr
    flights = json.loads(result.stdout)["flights"] if result.exit_code == 0 else []
    return [flight["printed"]["impact"] for flight in flights]


def compared(path):
    """Return the impact of the flight that `compare` finds in a file, unless it finds none."""
    result = run("compare", "--file", path, "--json")
    assert not result.exception or result.exit_code == 1 and "Error" in result.stderr
    return [impact_of(json.loads(result.stdout)["link"])] if result.exit_code == 0 else []


def impact_of(link):
    return parse_link(link).flown().to_the_end().report.impact


def saved(folder, text):
    (folder / "saved").write_text(text, "utf-8")
    return folder / "saved"


def wrappings_of(text, width):
    lines = text.splitlines()
    yield "\n".join(line[at : at + width] for line in lines for at in range(0, len(line), width))
    yield "\n".join(textwrap.fill(line, width) for line in lines)
    yield textwrap.fill(text, width, break_long_words=False, break_on_hyphens=False)


@given(SCHEDULES, OPTIONS, st.integers(1, 120))
@settings(max_examples=some(30))
def test_a_comparison_in_any_form_and_at_any_width_gives_one_result_or_a_refusal(
    tmp_path_factory, burns, options, width
):
    folder = tmp_path_factory.mktemp("forms")
    texts = {form: run("compare", *burns.split(), *options, *FORMS[form]).stdout for form in FORMS}
    document = json.loads(texts["json"])
    result = [impact_of(document["link"])]
    assert result[0] in [model["printed"]["impact"] for model in document["models"]]
    for text in texts.values():
        assert ranked(saved(folder, text)) == compared(folder / "saved") == result
    for wrapped in wrappings_of(texts["text"], width):
        assert ranked(saved(folder, wrapped)) in (result, [])
        assert compared(folder / "saved") in (result, [])


def test_martins_flight_is_fatal_in_every_form(tmp_path):
    for options in FORMS.values():
        assert ranked(saved(tmp_path, run("compare", *options).stdout)) == ["252.16"]


def test_text_that_is_wrapped_at_80_columns_keeps_its_constants(tmp_path):
    options = "--fuel 22000 --gravity .0023 --cutoff 20 0x5 170 200x9"
    for wrapped in wrappings_of(run("compare", *options.split()).stdout, 80):
        assert compared(saved(tmp_path, wrapped)) == ["225.70"]


@pytest.mark.parametrize(
    ("options", "impact"), [("", "3.88"), ("--physics fixed --arithmetic ieee", "1.66")]
)
@pytest.mark.parametrize("form", ["text", "json"])
def test_the_solvers_saved_output_is_read_back_as_its_first_flight(options, impact, form, tmp_path):
    path = saved(tmp_path, run("solve", "lunar", *options.split(), *FORMS[form]).stdout)
    assert ranked(path) == compared(path) == [impact]


@pytest.mark.parametrize("form", FORMS)
def test_a_saved_result_is_ranked_with_the_help_that_its_flight_had(form, tmp_path):
    texts = [run("compare", "#v=1&rates=0x12&help=autopilot&name=Ann.", *FORMS[form]).stdout]
    texts.append(run("solve", "lunar", "--arithmetic", "ieee").stdout)
    for text, name in zip(texts, ("Ann", "saved"), strict=True):
        [flight] = json.loads(run("rank", saved(tmp_path, text), "--json").stdout)["flights"]
        assert (flight["name"], flight["help"]) == (name, "autopilot")


def test_one_row_of_a_comparisons_csv_is_that_rows_flight(tmp_path):
    headings, *rows = run("compare", "--csv").stdout.splitlines()
    results = [ranked(saved(tmp_path, f"{headings}\n{row}\n")) for row in rows]
    assert results == [["5.58"], ["5.58"], ["252.16"], ["3.56"], []]


@pytest.mark.parametrize("name", ["compare.txt", "solve.txt"])
def test_an_earlier_releases_text_is_refused_with_advice_on_how_to_fly_it(name):
    for command in (["rank"], ["compare", "--file"], ["sweep", "--file"]):
        result = run(*command, OLD_RESULTS / name)
        assert result.exit_code == 1 and "give its rates and its options" in result.stderr


@pytest.mark.parametrize(
    ("name", "impact"),
    [("compare.json", "225.70"), ("compare.csv", "5.58"), ("solve.json", "1.66")],
)
def test_an_earlier_releases_json_and_csv_still_open(name, impact):
    assert ranked(OLD_RESULTS / name) == compared(OLD_RESULTS / name) == [impact]


@pytest.mark.parametrize(
    ("text", "impacts"),
    [
        ("#v=1&rates=0x7,164.3152,200x7", ["3.88"]),
        ("#v=1&rates=0x7 164.3152 200x7", ["3.88"]),
        ("Mine is #v=1&rates=0x7, 164.3152, 200x7, and it is good.", ["3.88"]),
        ("#v=1&rates=0x7,177.838,200x7&fuel=16500", ["7.14"]),
        ("#v=1&rates=0x7+177.838+200x7&name=Lee, Ann&fuel=16500", ["7.14"]),
        ('Name,Link\nAnn,"#v=1&rates=0x7,164.3152,200x7"', ["3.88"]),
        ("Name;Link\nAnn;#v=1&rates=0x7,164.3152,200x7", ["3.88"]),
        ("Name,Link,Age\nAnn,#v=1&rates=0x7+164.3152+200x7,5", ["3.88"]),
        ("Name,Link\nAnn,#v=1&rates=0x7,164.3152,200x7", []),
        ("Ann,#v=1&rates=0x7,164.3152,200x7", []),
        ("#v=1&rates=0x7+164,3152+200x7", []),
    ],
)
def test_a_link_that_a_comma_would_cut_is_read_whole_or_refused(text, impacts, tmp_path):
    assert ranked(saved(tmp_path, text)) == impacts


def test_paper_that_no_game_of_ours_prints_is_not_ranked(lander, tmp_path):
    keys = "0\n" * 7 + "164.3155\n" + "200\n" * 7 + "NO\n"
    paper = lander("play", "--margin", ".02", keys=keys).stdout
    result = run("rank", saved(tmp_path, paper))
    assert "ON THE MOON" in paper and result.exit_code == 1 and "Not ranked" in result.stderr


def test_paper_with_a_letter_in_a_figure_is_refused_by_its_line():
    result = run("compare", "--file", INPUTS / "schedules" / "misread-paper.txt")
    assert result.exit_code == 1 and "line 4: '4Z24' is not a figure" in result.stderr


def test_a_row_of_rates_is_the_same_flight_in_a_file_or_a_json_list(tmp_path):
    row = INPUTS / "schedules" / "one-row.csv"
    as_json = saved(tmp_path, f"[{row.read_text('utf-8')}]")
    assert compared(row) == compared(as_json) == ranked(row) == ["91.50"]


# Options


def commands_under(command, words=()):
    yield words, command
    for name in command.list_commands(None) if isinstance(command, click.Group) else ():
        yield from commands_under(command.get_command(None, name), (*words, name))


def test_no_command_takes_a_second_value_of_an_option():
    tried = 0
    for words, command in commands_under(main):
        for option in command.params:
            if isinstance(option, click.Option) and not (option.is_flag or option.multiple):
                result = run(*words, option.opts[0], "1", option.opts[0], "2")
                assert result.exit_code == 2 and "given 2 times" in result.stderr, (words, option)
                tried += 1
    assert tried > 100


@pytest.mark.parametrize(
    "arguments",
    [
        "play --port x --erase --no-erase",
        "--flight #v=1&fuel=22000&gravity=.0023&help=preview --fuel 20000",
        "--flight #v=1&help=preview --physics fixed",
        "--flight #v=1&arithmetic=ieee --engine cpu",
        "--flight #v=1&units=si --units imperial",
        "compare --model fixed-ieee --arithmetic pdp8",
        "compare --turns --csv",
        "compare --descent --json",
        "compare --model exact --json",
        "solve lunar --physics exact --margin .5",
        "solve lunar --physics exact --arithmetic pdp8",
    ],
)
def test_an_option_that_cannot_be_obeyed_is_a_usage_error(arguments):
    assert run(*arguments.split()).exit_code == 2


@pytest.mark.parametrize(
    "option", [{"margin": 0.5}, {"tolerance": Decimal(".001")}, {"arithmetic": "pdp8"}]
)
def test_the_library_refuses_what_exact_physics_cannot_obey(option):
    with pytest.raises(ValueError, match="exact physics has only"):
        launch(physics="exact", **option)
