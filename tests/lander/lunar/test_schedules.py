"""Schedules, as people type and save them."""

from decimal import Decimal

import pytest

from lander import LanderError
from lander.lunar.bug import findings
from lander.lunar.bug.side_by_side import Comparison
from lander.lunar.flight.models import IEEE_1969
from lander.lunar.flight.typed_rates import allowed
from lander.lunar.formats import schedule, schedule_files
from tests.recorded import INPUTS


@pytest.mark.parametrize("text", ["0 0 170.5 200 200", "0,0,170.5,200,200", "0x2, 170.5, 200X2,"])
def test_rates_may_be_separated_by_spaces_or_commas_and_repeated(text):
    assert schedule.abbreviate(schedule.parse(text)) == "0 0 170.5 200 200"


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("164,31", "turn 1: 164,31 may have a decimal comma"),
        ("0x7 164,31 200", "turn 8: 164,31 may have a decimal comma"),
        ("0 5", "turn 2: the game would refuse 5"),
        ("0x3 200.001", "turn 4: the game would refuse"),
        ("-8", "turn 1: the game would refuse"),
        ("0 nan", "turn 2: 'nan' is not a rate"),
        ("0 1e999", "turn 2: the game would refuse"),
        ("0,,200", "turn 2: '' is not a rate"),
        ("200x0", "no times"),
        ("0x999999999", "turn 1001"),
        ("1" * 99, "at most 40 characters"),
        (" , ", "no rates"),
    ],
    ids=lambda text: text[:16],
)
def test_a_bad_schedule_is_refused_with_its_cause(text, problem):
    with pytest.raises(LanderError, match=problem):
        schedule.parse(text)


@pytest.mark.parametrize(
    "saved",
    [
        b"0\n170.5\n200",
        b"\xef\xbb\xbfrate (lbs/s)\r\n\r\n0\r\n170.5 # brake\r\n200\r\n",
        b'# mine\rK\r"0",\r"170.5",\r,\r"200",\r',
        b"turn\tFuel rate (lbs/s)\tfuel\n1\t0\t16000\n2\t170,5\t16000\n\t\t\n3\t200\t14295\n",
        b'sep=,\nRate,Turn,Remark\n0,1,"a, b\nand c"\n"170,5",2,# 2\n# a comment\n200,3,\n',
        b"Time; K\n0; 0\n10; 170,5\n20; 200",
    ],
)
def test_a_schedule_file_is_read_however_it_was_saved(saved, tmp_path):
    (tmp_path / "s").write_bytes(saved)
    assert schedule.abbreviate(schedule_files.read(tmp_path / "s").rates) == "0 170.5 200"


@pytest.mark.parametrize(
    ("saved", "problem"),
    [
        ("K\n0\n164,31", "line 3: turn 2: 164,31 may have a decimal comma"),
        ("0\nfull", "line 2: turn 2: 'full' is not a rate"),
        ("NaN\n0", "line 1: turn 1"),
        ("rate\n#DIV/0!\n0", "line 2: turn 1"),
        ("rate\nabout 170\n0", "line 2: turn 1"),
        ("l70\n0", "line 1: turn 1"),
        ("1,0\n2,170", "not one rate on one line|decimal comma"),
        ("turn,speed\n1,170", "headed `rate`"),
        ("turn,rate\n1,0\n2,164,31", "line 3: turn 2: there are more cells"),
        ("turn,rate,remark\n1,0,\n2,164,31,", "line 3: turn 2: there are more cells"),
        ("turn,rate\n1,0\n3,170", "turn 2: 'turn' is '3' here, and not 2"),
        ("turn,rate\n2,170\n1,0", "turn 2: 'turn' is '1'"),
        ("turn,rate\n1,0\n2,170\nTotal,170", "turn 3: 'turn' is 'Total'"),
        ("turn,rate\n1,0\n2,#N/A", "turn 2"),
        ("turn,rate A,rate B\n1,0,8", "could each be the rates"),
        ("  20   99   4224   3672.00   16000.0   K=:0\n", "only part of its last flight"),
        ("rate", "'rate' is not a rate"),
        pytest.param("0\n" + "-" * 250_000, "at most 40 characters", id="a huge line"),
    ],
)
def test_a_bad_schedule_file_is_refused_with_its_cause(saved, problem, tmp_path):
    (tmp_path / "s").write_text(saved, "utf-8")
    with pytest.raises(LanderError, match=problem):
        schedule_files.read(tmp_path / "s")


@pytest.mark.parametrize("name", ["turn-rate.csv", "semicolons.csv", "paper.txt"])
def test_a_table_and_the_games_paper_give_the_same_schedule(name):
    rates = schedule_files.read(INPUTS / "schedules" / name).rates
    assert schedule.abbreviate(rates) == "0x7 164.314 200x7"
    assert Comparison(rates).flights[0].report.impact == "6.80"


def test_an_empty_rate_is_refused_by_its_turn():
    with pytest.raises(LanderError, match="turn 4: the rate is empty"):
        schedule_files.read(INPUTS / "schedules" / "empty-cell.csv")


@pytest.mark.parametrize(
    ("keys", "rates"),
    [
        ("0\n" * 12 + "YES\n8\n300\n1\b9\n5_10\n\n", "8 9 10 0"),
        ("8\n" + "0\n" * 11 + "YES\n", "8 0x11"),
        ("170 200,}0\n", "170 200 200 0"),
    ],
    ids=["the last flight", "a new one not begun", "other endings"],
)
def test_what_play_prints_is_a_schedule(lander, keys, rates):
    paper = lander("play", keys=keys).stdout
    assert schedule.abbreviate(schedule_files.from_lines(paper.split("\n"), "").rates) == rates


def test_paper_from_the_first_release_has_long_answers_on_the_next_line():
    paper = (INPUTS / "schedules" / "paper.txt").read_text("utf-8")
    paper = paper.replace("K=:164.314", "K=:\n" + " " * 54 + "164.31426785")
    assert str(schedule_files.from_lines(paper.split("\n"), "").rates[7]) == "164.31426785"


@pytest.mark.parametrize("rate", ["200.000001", "200.00002", "200.0001", "7.9999999", "7.99999999"])
def test_a_schedule_takes_just_the_rates_that_the_game_does(lander, rate):
    taken = "NOT POSSIBLE" not in lander("play", keys=f"{rate}\n").stdout
    assert allowed(Decimal(rate)) == taken


def test_a_model_that_would_refuse_a_rate_flies_the_nearest_and_says_so():
    comparison = Comparison(schedule.parse("200.000001"))
    assert [str(flight.rates[0]) for flight in comparison.flights[1:3]] == ["200.000001", "200"]
    assert "just outside the game's limits" in findings.notes(comparison)[0]


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        ("0\n170\n\nNotes:\n165 was too low\n", "Taking 'Notes:' and all below it as a note."),
        ("0\n170\n-----\n", "Taking '-----' as a note."),
        ("turn,rate\n1,0\n2,170\ntoo high, I think", "Taking 'too high I think' as a note."),
        ("My landing\nturn,rate\n1,0\n2,170", "Taking 'My landing' as a heading."),
        ('0\n""\n170\n', "Skipping line 2: an empty line is no turn."),
        ("rate,remark\n0,\n,\n,\n170,", "Skipping 2 lines, from line 3"),
    ],
)
def test_whatever_is_passed_over_gets_a_notice(text, notice):
    rates, [said], *_ = schedule_files.from_lines(text.split("\n"), "s")
    assert rates == [0, 170] and said.startswith(notice)


@pytest.mark.parametrize("last", ["about 170", "200 at last", "2OO", "too high\n170", "#N/A N/A"])
def test_a_line_that_may_be_a_turn_is_not_taken_for_a_note(last):
    with pytest.raises(LanderError, match="line 2: turn 2"):
        schedule_files.from_lines(f"0\n{last}".split("\n"), "s")


@pytest.mark.parametrize("text", ["```\n0\n170\n```", "```csv\nturn,rate\n1,0\n2,170\n```"])
def test_a_markdown_fence_is_a_comment(text):
    assert schedule_files.from_lines(text.split("\n"), "s")[:2] == ([0, 170], [])


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ('{"models": [', "damaged JSON"),
        ('{"a":' * 50_000, "damaged JSON"),
        ('{"models": 3}', "does not give each model's"),
        ('{"models": ["a"]}', "does not give each model's"),
        ('{"models": [{"physics": "exact", "burns": null}]}', "does not give each model's"),
        ('{"models": [{"physics": "exact", "burns": ["0", "5"]}]}', "s: turn 2: the game would"),
    ],
    ids=lambda text: text[:16],
)
def test_bad_json_is_refused_with_its_cause(text, problem):
    with pytest.raises(LanderError, match=problem):
        schedule_files.from_lines([text], "s")


@pytest.mark.parametrize(
    "text",
    ["turn,rate\n1,0,\n2,170,", "time,rate\n0:00,0\n0:10,170", "My landing, burn rates\n0\n170"],
    ids=["a comma ends each row", "minutes and seconds", "a comma in a title"],
)
def test_an_untidy_table_or_column_is_read(text):
    assert schedule_files.from_lines(text.split("\n"), "s").rates == [0, 170]


def test_a_line_of_words_before_a_repeated_rate_is_refused_and_not_taken_for_a_note():
    with pytest.raises(LanderError, match="line 2: turn 2"):
        schedule_files.from_lines(["0", "then full burn", "200x7"], "s")


def test_every_way_to_write_zero_is_the_same_rate():
    assert schedule.abbreviate(schedule.parse("0 0.00 -0 0e5")) == "0x4"


def test_a_nudge_stops_at_200_even_where_the_game_would_take_a_little_more():
    assert allowed(Decimal("200.000001"))
    assert schedule.nudged(Decimal(200), Decimal("0.000001")) == 200


@pytest.mark.parametrize(
    "text", ["0x3 164.3 200\n", "0 0 0 164.3 200", "0, 0, 0, 164.3, 200", "Mine\n0x3,164.3\n200"]
)
def test_a_line_of_rates_is_a_schedule(text):
    rates = schedule_files.from_lines(text.split("\n"), "s").rates
    assert schedule.abbreviate(rates) == "0x3 164.3 200"


@pytest.mark.parametrize("text", ["10 170\n20 170", "0\n10\t120\t170", "0 120 0\n10 110 170"])
def test_a_line_that_may_be_a_row_of_a_table_is_refused(text):
    with pytest.raises(LanderError, match="not one rate on one line"):
        schedule_files.from_lines(text.split("\n"), "s")


@pytest.mark.parametrize("last", ["1e2", "200x7 170"])
def test_a_line_of_words_before_rates_in_any_spelling_is_refused_and_not_taken_for_a_note(last):
    with pytest.raises(LanderError, match="line 2: turn 2"):
        schedule_files.from_lines(["0", "then full burn", last], "s")


def test_an_answer_with_an_enormous_exponent_counts_as_no_burn():
    assert schedule.typed_rate("1E2") == 100 and schedule.typed_rate("1E-5000") == 0


def test_a_pasted_track_is_refused_as_a_track():
    track = ["model,physics,arithmetic,time,altitude_ft,rate", "exact,exact,ieee,0,633600,0"]
    with pytest.raises(LanderError, match="is a track"):
        schedule_files.from_lines(track, "s")


def test_two_different_links_are_no_schedule_but_one_link_twice_is():
    assert schedule_files.from_lines(["#v=1&rates=8"] * 2, "s").rates == [8]
    with pytest.raises(LanderError, match="there are 2 links"):
        schedule_files.from_lines(["#v=1&rates=8", "#v=1&rates=9"], "s")


def test_a_chat_whose_times_look_like_line_numbers_is_no_program():
    assert schedule_files.has_a_program(["#v=1&rates=8", "10.15 S H=1"])
    assert not schedule_files.has_a_program(["#v=1&rates=8", "10.15 Ann: #v=1&rates=9"])


def test_results_of_a_listing_need_no_notice_if_a_listing_is_given_again():
    saved = ['{"models": [{"physics": "program", "arithmetic": "ieee", "burns": ["8"]}]}']
    [notice] = schedule_files.from_lines(saved, "s").notices
    assert "that listing is not used here" in notice
    assert schedule_files.from_lines(saved, "s", others=[IEEE_1969]).notices == []


@pytest.mark.parametrize("words", ["10 170", "10\t120\t170", "0,0,175,200", "8", "164,31", "0 7"])
@pytest.mark.parametrize("saved", ["{}", "\n{}\n\n", '"{}",,'])
def test_a_file_of_one_line_is_read_just_as_an_argument_with_the_same_words_is(words, saved):
    def outcome(read, given):
        try:
            return read(given).rates
        except LanderError as error:
            return str(error).rpartition("turn")[2]

    in_a_file = outcome(
        lambda text: schedule_files.from_lines(text.split("\n"), "s"), saved.format(words)
    )
    assert in_a_file == outcome(schedule_files.from_text, words)


@pytest.mark.parametrize("text", ["[0, 8.50, 200]", '[\n  "0",\n  "8.50",\n  "200"\n]'])
def test_a_json_list_is_a_schedule_with_its_very_digits(text):
    assert list(map(str, schedule_files.from_lines(text.split("\n"), "s").rates)) == [
        "0",
        "8.50",
        "200",
    ]


@pytest.mark.parametrize("text", ["[0, null]", "[[0, 8]]", "[0, 8", "[]", "[NaN]", "[0, 7]"])
def test_json_that_is_no_list_of_rates_is_refused(text):
    with pytest.raises(LanderError):
        schedule_files.from_lines([text], "s")
