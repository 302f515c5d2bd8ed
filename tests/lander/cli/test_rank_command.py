"""`lander rank`, on what a class hands in."""

import csv
import io
import json
from decimal import Decimal
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree

import pytest

from lander.lunar.formats.links import FlightLink
from lander.lunar.league import ranking
from tests.lander.cli.test_physics_commands import output_of, run
from tests.recorded import INPUTS, VARIED_FLIGHTS

SITE = "https://any.site/lander/"
PERFECT = f"{SITE}#v=1&rates=0x7+166.7491+200x6+167.8836"
GOOD = f"{SITE}#v=1&rates=0x7+164.3152+200x7"
FATAL = f"{SITE}#v=1&rates=0x12"
NAMES = ["=1+1", "@A1", "$x^$", "[b]B", ":smile:", "_a", "<b>&", 'a,"b"', "שרה", "李", "👩‍🚀"]
UNSAFE_NAMES = {"a\nb": "a b", "\x1b[2J": r"\x1b[2J", "\u202eabc": r"\u202eabc", "a\0": r"a\x00"}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(text, name="class.csv"):
    Path(name).write_bytes(text.encode())
    return name


def ranked(*files):
    result = run("rank", *files, "--json")
    flights = json.loads(result.stdout)["flights"]
    return [(each["place"], each["name"]) for each in flights], result.stderr.splitlines()


def link_named(name):
    return FlightLink((Decimal(0),) * 12, name=name).as_text()


@pytest.mark.parametrize("separator", ",;\t")
def test_a_forms_spreadsheet_is_ranked_with_any_separator(separator):
    rows = [
        ["Which pilot is best?", "", "", "", ""],
        ["Student ID", "First name", "Last name", "Link", "Remarks"],
        ["1", "Student", "Zero", "", "I forgot"],
        ["2", "Cy", "Diaz, Jr.", FATAL],
        ["3", "Zoë", "Müller", GOOD, 'Two lines,\n"quoted"'],
        ["4", "Bo", "Chen", f"{GOOD}&physic", ""],
        ["5", "Ann", "Lee", f"Here it is:\n{PERFECT}", ""],
        ["6", "Di", "Okafor", f"{GOOD}&name=Ace", ""],
    ]
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(rows)
    places, notices = ranked(write("\ufeff" + text.getvalue()))
    assert places == [(1, "Ann Lee"), (2, "Zoë Müller"), (2, "Ace"), (4, "Cy Diaz, Jr.")]
    assert notices == [
        "class.csv, line 10 (Di Okafor): it is ranked as Ace, the name in its link.",
        "Not ranked: class.csv, line 3 (Student Zero): there is no link in this row.",
        "Not ranked: class.csv, line 7 (Bo Chen): the link is damaged, or was made by a later "
        "lander: 'physic' is unknown.",
    ]


def test_a_pasted_chat_is_ranked_and_a_cut_link_is_reported():
    chat = [
        "[10:01] Teacher: your name, please, and a link",
        f"[10:02] Ann: beat this, {PERFECT}&name=Ann.",
        f"[10:03] Bo: [{GOOD}&name=Bo]({GOOD}&name=Bo) or else <{FATAL}>",
        f"[10:04] Cy: {GOOD[:-8]}…",
    ]
    places, notices = ranked(write("\n".join(chat), "chat"))
    assert places == [(1, "Ann"), (2, "Bo"), (3, "chat, line 3")]
    assert "chat, line 4" in notices[-1] and "has been cut or changed" in notices[-1]


CLASS = INPUTS / "class"


@pytest.mark.parametrize(
    ("file", "options", "names", "notices"),
    [
        ("google-quiz.csv", [], ["Ann Lee", "Bo Chan"], []),
        ("microsoft-quiz.csv", [], ["Ann Lee", "Bo"], []),
        ("microsoft-quiz.csv", ["--name", "name"], ["Ann Lee", "Bo Chan"], []),
        ("html-cells.csv", [], ["Ann Lee", "Bo Chan"], ["line 4 (Cy Diaz): there is no link"]),
        (
            "zoom.txt",
            [],
            [2, 4],
            ["no link in lines 1, 3", "2 flights have no name, so the table gives the file"],
        ),
        ("whatsapp.txt", [], [1, 2, 3], ["3 flights have no name, so the table gives the file"]),
        (
            "spanish-form.csv",
            [],
            [2, 3],
            [
                "line 1 has no link, and is taken as a heading",
                "--name: 1 'Marca temporal', 2 'Nombre'",
            ],
        ),
        (
            "spanish-form.csv",
            ["--name", "Nombre", "--name", "Apellidos"],
            ["Ana Ruiz", "Beto Gil"],
            [],
        ),
        (
            "wrapped-links.txt",
            [],
            ["Ann", 2],
            ["line 2: the rates end in flight", "1 flight has no"],
        ),
        (
            "no-headings.tsv",
            ["--name", "2"],
            ["Ann Lee", "Eve O'Neil", "García, José", "García, Maria"],
            ["line 4 (Dev Patel): there is no link"],
        ),
    ],
)
def test_everyone_is_ranked_or_reported_and_no_name_is_a_guess(file, options, names, notices):
    places, said = ranked(write((CLASS / file).read_text("utf-8"), file), *options)
    wanted = [f"{file}, line {name}" if isinstance(name, int) else name for name in names]
    assert sorted(name for _, name in places) == sorted(wanted)
    said = [line for line in said if "Bo Chan): the rates end" not in line]
    assert len(said) == len(notices) and all(map(str.__contains__, said, notices)), said


def test_a_missing_column_is_refused_with_a_list_of_the_columns():
    errors = run("rank", CLASS / "spanish-form.csv", "--name", "Nom", status=1).stderr
    assert "has no column 'Nom'; it has 1 'Marca temporal', 2 'Nombre'" in errors


def test_a_workbook_must_be_saved_as_csv():
    assert "a spreadsheet as CSV" in run("rank", write("PK\3\4\0", "a.xlsx"), status=1).stderr


def test_equal_links_with_no_name_in_one_line_are_two_flights():
    assert len(ranked(write(f"{GOOD} {GOOD}", "chat"))[0]) == 2


def test_a_row_with_a_stray_separator_gives_no_name():
    places, _ = ranked(write(f"Class,Name,Link\n9,B,Ann,{GOOD}\n9B,Bo,{FATAL}"))
    assert places == [(1, "class.csv, line 2"), (2, "Bo")]


def test_a_first_row_that_has_only_a_link_does_not_cost_the_later_rows_their_names():
    assert ranked(write(f"Name,Link\n{GOOD}\nBo,{FATAL}"))[0][1] == (2, "Bo")


def test_the_csv_can_be_ranked_again():
    saved = write(output_of("rank", CLASS / "google-quiz.csv", "--csv"), "again.csv")
    assert ranked(saved)[0] == [(1, "Ann Lee"), (2, "Bo Chan")]


def test_each_pupil_may_hand_in_a_file_in_any_form():
    files = [
        write(f"[InternetShortcut]\r\nURL={GOOD}\r\n", "ann.url"),
        write("0x7\n170", "bo.txt"),
        INPUTS / "schedules" / "paper.txt",
        INPUTS / "schedules" / "turn-rate.csv",
        write(VARIED_FLIGHTS[0]["paper"], "ahl.txt"),
        write("0\n5\n", "cy.txt"),
        write("\0", "di.docx"),
        write(f"{FATAL[len(SITE) :]}\nC-FOCAL,1969\n01.10 S H=1\n", "ed.txt"),
        "missing",
    ]
    places, notices = ranked(*files, files[0])
    assert places == [(1, "ann"), (2, "paper"), (2, "turn-rate"), (4, "bo"), (1, "ahl")]
    causes = ["no link in line 1", "bo.txt: the rates end", "5 flights have no name"]
    causes += ["refuse 5", "binary", "changed program", "cannot read"]
    assert all(cause in notice for cause, notice in zip(causes, notices, strict=True)), notices


def test_perfect_landings_are_ranked_by_fuel_and_the_rest_by_impact():
    softer = json.loads(
        output_of(
            *("solve", "lunar", "--goal", "perfect", "--after", "0x7 180 200x6 135"),
            *("--physics", "1969", "--arithmetic", "pdp8", "--json"),
        )
    )["models"][0]
    links = [FATAL, GOOD, f"#v=1&rates={'+'.join(softer['burns'])}", PERFECT]
    flights = json.loads(output_of("rank", write("\n".join(links)), "--json"))["flights"]
    assert [each["name"][-1] for each in flights] == ["4", "3", "2", "1"]
    assert [each["verdict"] for each in flights] == ["perfect", "perfect", "good", "fatal"]
    assert flights[2]["fuel"] > flights[0]["fuel"] > flights[1]["fuel"]


def test_flights_with_other_options_are_ranked_apart_and_usual_values_are_no_option():
    options = ["&cutoff=20", "", "&fuel=16000&gravity=1e-3&margin=.05", "&physics=fixed&fuel=17000"]
    file = write("\n".join(f"{GOOD}{each}&name=P{n}" for n, each in enumerate(options)))
    assert ranked(file)[0] == [(1, "P1"), (1, "P2"), (1, "P0"), (1, "P3")]
    assert [line for line in output_of("rank", file).splitlines() if "game" in line] == [
        "The 1969 game",
        "The 1969 game: An engine cut-off",
        "The 1969 game: 17,000 lbs of fuel, the bug fixed",
    ]


def test_a_flight_that_breaks_down_is_reported_and_the_command_fails_if_it_is_the_only_one():
    file = write("#v=1&rates=0x7+166.764+200x6+167.71971&name=Ann")
    errors = run("rank", file, status=1).stderr
    assert "class.csv (Ann): the game stops" in errors and "no flight to rank" in errors


def test_too_many_flights_are_refused(monkeypatch):
    monkeypatch.setattr(ranking, "MOST_FLIGHTS", 1)
    assert "the limit is 1" in run("rank", write(f"{GOOD}\n{FATAL}"), status=1).stderr


def test_the_json_and_the_csv_have_the_same_fields_for_a_flight():
    file = write(f"{GOOD}&name=Ann")
    [flight] = json.loads(output_of("rank", file, "--json"))["flights"]
    [row] = csv.DictReader(output_of("rank", file, "--csv").splitlines())
    compared = json.loads(output_of("compare", GOOD, "--json"))["models"][0]
    for field in ["physics", "arithmetic", "time", "impact_mph", "fuel", "verdict"]:
        assert (flight.pop(field), row.pop(field)) == (compared[field], str(compared[field]))
    burns, printed = compared["burns"], compared["printed"]
    link = FlightLink(tuple(map(Decimal, burns)), name="Ann").as_text()
    assert (flight.pop("help"), flight.pop("braked_at")) == (None, 70)
    assert flight == {"name": "Ann", "place": 1, "burns": burns, "printed": printed, "link": link}
    assert list(row.values()) == ["1", "Ann", "", "", " ".join(burns), link, "", "70.0"]


def test_a_name_is_any_text_and_stays_text():
    names, shown = [*NAMES, *UNSAFE_NAMES], [*NAMES, *UNSAFE_NAMES.values()]
    file = write("\n".join(map(link_named, names)))
    assert [name for _, name in ranked(file)[0]] == names
    rows = output_of("rank", file).splitlines()[6:-3]
    assert [row[7:].partition("4008.79")[0].strip() for row in rows] == shown
    cells = [row["name"] for row in csv.DictReader(output_of("rank", file, "--csv").splitlines())]
    assert cells == ["'=1+1", "'@A1", *shown[2:]]


def test_the_csv_is_utf_8_in_any_locale(lander):
    done = lander("rank", write(link_named("Zoë 李")), "--csv", PYTHONIOENCODING="ascii")
    assert "1,Zoë 李," in done.stdout


@pytest.mark.parametrize("names", [NAMES[:6], [*NAMES[6:9], *UNSAFE_NAMES][:6], NAMES[9:]])
def test_a_name_stays_text_in_the_plot(names, recwarn):
    pytest.importorskip("matplotlib")
    result = run("rank", write("\n".join(map(link_named, names))), "--plot", "class.svg")
    words = {each.text for each in ElementTree.parse("class.svg").iter()}
    assert words >= {f"1 {UNSAFE_NAMES.get(name, name)}" for name in names}
    assert not result.stderr and not [each for each in recwarn if each.category is UserWarning]


def test_a_letter_that_a_png_cannot_draw_gets_one_notice():
    pytest.importorskip("matplotlib")
    errors = run("rank", write(link_named("李明")), "--plot", "class.png").stderr
    assert errors.count("\n") == 1 and "An .svg keeps them" in errors


def test_the_plot_is_never_written_over_an_entry():
    pytest.importorskip("matplotlib")
    file = write(GOOD, "class.svg")
    assert "named twice" in run("rank", file, "--plot", file, status=2).stderr


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("a.csv", ["Timestamp,Paste your link", "10:00,{}", "10:01,I lost it", "10:02"]),
        ("a.txt", ["Timestamp\tPaste your link", "10:00\t{}", "10:01\tI lost it", "10:02\t"]),
        ("a.csv", ["Name,Class,Link", "Ann,9B,{}", ",9B,", ",,I lost it"]),
    ],
)
def test_every_row_with_no_link_is_reported_though_it_has_no_name(name, rows):
    _, notices = ranked(write("\n".join(rows).format(GOOD), name))
    refused = [words for words in notices if words.endswith("there is no link in this row.")]
    assert [words.partition(" (")[0] for words in refused] == [
        f"Not ranked: {name}, line {n}" for n in (3, 4)
    ]


@pytest.mark.parametrize(
    ("headings", "name"),
    [
        ("Name,Team name", "Ann"),
        ("Team name, FULL NAME ", "Lee"),
        ("First name,Surname", "Ann Lee"),
        ("Student's name,Name of your team", "class"),
        ("Name,Name", "class"),
    ],
)
def test_only_a_known_heading_gives_a_name(headings, name):
    assert ranked(write(f"{headings},Link\nAnn,Lee,{GOOD}"))[0] == [(1, name)]


def test_two_flights_are_one_only_if_their_links_are_equal_and_have_a_name():
    named = f"{GOOD}&name=Ann"
    rows = f"Name,Link\nAnn,{named}\nBo,{GOOD}\nAnn,{named}&fuel=16000\nBo,{GOOD}"
    places, [notice] = ranked(write(rows))
    assert places == [(1, "Ann"), (1, "Bo"), (1, "Bo")]
    assert notice.startswith("class.csv, line 4 (Ann)") and "line 2, and count once" in notice


def test_the_plot_names_each_flights_league_if_there_are_several():
    pytest.importorskip("matplotlib")
    run("rank", write(f"{GOOD}&name=Ann\n{FATAL}&physics=fixed&name=Bo"), "--plot", "class.svg")
    words = {each.text for each in ElementTree.parse("class.svg").iter()}
    assert words >= {"1 Ann (the 1969 game)", "1 Bo (the bug fixed)"}


@pytest.mark.parametrize("command", [["rank", "class.csv"], ["compare"]], ids=str)
def test_no_label_of_a_stretched_axis_prints_over_another(command):
    pytest.importorskip("matplotlib")
    write(GOOD)
    run(*command, "--plot", "chart.svg")
    groups = ElementTree.parse("chart.svg").iterfind(".//{*}g[@id]")
    ticks = [group for group in groups if group.get("id").startswith("ytick")]
    heights = sorted(float(tick.find(".//{*}text").get("y")) for tick in ticks)
    font_size = 10
    assert len(heights) > 4 and all(b - a > font_size for a, b in pairwise(heights))


def test_a_plot_of_one_model_has_no_number_in_its_label():
    pytest.importorskip("matplotlib")
    result = run("compare", "--descent", "--model", "exact", "--plot", "chart.svg")
    assert "exact" in {each.text for each in ElementTree.parse("chart.svg").iter()}
    assert "3 exact" not in result.stdout


def test_a_long_name_is_whole_and_on_one_line(lander, tmp_path):
    name = "Maximiliane Müller-Lüdenscheidt von Hohenzollern"
    (file := tmp_path / "class.txt").write_text(link_named(name), "utf-8")
    lines = lander("rank", file).stdout.splitlines()
    assert any(name in row and row.endswith("never") for row in lines)


def test_the_leader_is_named_first_and_an_unknown_help_is_explained():
    text = output_of("rank", write(f"{FATAL}&name=Bo\n{GOOD}&name=Ann"))
    assert text.startswith("Ann takes first place") and '"?" under Help' in text
    tied = output_of("rank", write(f"{GOOD}&name=Bo&help=hints\n{GOOD}&name=Ann&help=hints"))
    assert tied.startswith("2 flights share first place") and "?" not in tied
