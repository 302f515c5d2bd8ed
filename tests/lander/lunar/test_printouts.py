"""The game's paper as a schedule, and the check of its figures."""

import re
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emulators.focal.arithmetic import Arithmetic
from emulators.machine import converse
from emulators.teletype import Paper
from lander import LanderError
from lander.focal.loading import load
from lander.focal.runtimes import Runtime, start_focal
from lander.lunar.formats import schedule, schedule_files
from lander.lunar.listing import listings
from lander.lunar.listing.rules import Physics, Rules
from lander.lunar.listing.tuning import tuned
from tests.recorded import FLIGHTS, INPUTS, name_of
from tests.samples import some

PAPER = (INPUTS / "schedules" / "paper.txt").read_text("utf-8")
CRASH = "0\r" * 12


def game(listing=None, arithmetic=Arithmetic.PDP8, equals_sign=False):
    listing = listing or listings.bundled()
    runtime = Runtime(arithmetic)
    machine = start_focal(runtime, listing, equals_sign=equals_sign, interactive=False)
    load(machine, listing)
    return machine


def printed(keys, listing=None, arithmetic=Arithmetic.PDP8):
    return converse(game(listing, arithmetic), f"G\r{keys}")


def changed(old, new):
    listing = listings.bundled()
    return listing._replace(lines={n: text.replace(old, new) for n, text in listing.lines.items()})


def read(text, **options):
    rates, notices, *_ = schedule_files.from_lines(text.splitlines(), "p", **options)
    return schedule.abbreviate(rates), notices


@pytest.mark.parametrize("flight", FLIGHTS, ids=name_of)
def test_paper_from_decs_own_focal_passes_the_check(flight):
    assert read(flight["paper"])[1] == []


RATES = st.just(Decimal(0)) | st.decimals(8, 200, places=2) | st.decimals(8, 200, places=7)


@given(
    st.lists(st.tuples(RATES, st.sampled_from(["\r", " ", ","]), st.booleans()), min_size=1),
    st.sampled_from(Arithmetic),
    st.sampled_from(Physics),
    st.booleans(),
)
@settings(max_examples=some(40))
def test_any_paper_is_read_however_its_answers_end_and_wherever_its_lines_break(
    turns, arithmetic, physics, equals_sign
):
    machine = game(tuned(listings.bundled(), Rules(physics)), arithmetic, equals_sign)
    text, flown = converse(machine, "G\r"), []
    while text.endswith("K=:"):
        rate, end, refused_first = turns[len(flown) % len(turns)]
        if refused_first:
            text += converse(machine, f"5{end}")
        text += converse(machine, f"{rate}{end}")
        flown.append(rate)
    for columns in (72, 80, 10_000):
        paper = Paper(columns)
        paper.print(text)
        assert schedule_files.from_lines(list(paper.lines), "p")[:2] == (flown, [])


@pytest.mark.parametrize("rate", ["164.31", "164.3142678500"])
def test_an_answer_that_just_fills_its_line_is_not_joined_to_the_next(rate):
    assert read(printed(f"{rate}\r", arithmetic=Arithmetic.IEEE))[0] == rate
    with_refusal = printed(f"{'5.'.ljust(len(rate), '0')}\r8\r", arithmetic=Arithmetic.IEEE)
    assert read(with_refusal) == ("8", [])


@pytest.mark.parametrize(
    ("old", "new", "difference"),
    [
        ("G=.001", "G=.0011", "row for 10 s has 3639.60 MPH, where 1969 PDP-8 has 3636.00"),
        ("D=16500", "D=16000", "row for 0 s has 16500.0 lbs of fuel"),
        ("H=120", "H=119", "row for 0 s has 628320 ft of altitude"),
        ("U=1.8", "U=1.801", "row for 20 s has"),
    ],
)
def test_paper_from_a_changed_game_is_refused_with_its_rates(old, new, difference):
    with pytest.raises(LanderError, match=f"{difference}.* give 0 170$"):
        read(printed("0\r170\r", changed(old, new)))


def test_a_rate_that_was_edited_on_the_paper_is_refused():
    with pytest.raises(LanderError, match="the row for 80 s has 3551.81 MPH"):
        read(PAPER.replace("164.314", "164.5"))


@pytest.mark.parametrize(
    ("old", "new", "difference"),
    [
        ("6.80", "6.82", "the impact is 6.82 MPH, where 1969 PDP-8 has 6.80"),
        ("148.34", "148.44", "the landing is at 148.44 s"),
        ("689.95", "690.95", "690.95 lbs of fuel are left"),
    ],
)
def test_a_printed_result_that_no_model_gives_is_reported(old, new, difference):
    rates, [notice] = read(PAPER.replace(old, new))
    assert rates == "0x7 164.314 200x7" and difference in notice


def test_a_wrong_impact_is_refused_for_a_fall_that_no_margin_could_have_changed():
    paper = printed("200\r" * 6 + "20\r" * 20)  # It never climbs, so it makes no probe.
    assert read(paper) == ("200x6 20x20", [])
    with pytest.raises(LanderError, match="the impact is"):
        read(re.sub(r"VELOCITY OF +", "VELOCITY OF 1", paper))


def test_paper_from_a_game_with_another_margin_is_read_with_a_notice():
    rules, burns = Rules(margin=Decimal(".3")), "0x7 168 200x6 167 15 0"
    keys = "".join(f"{rate}\r" for rate in schedule.parse(burns))
    paper = printed(keys, tuned(listings.bundled(), rules))
    rates, [notice] = read(paper)
    assert rates == burns and "row for 150 s" in notice and "its own --margin" in notice
    assert read(paper, rules=rules) == (burns, [])


def test_a_breakdown_is_the_end_of_a_flight():
    burns = "0x7 166.764 200x6 167.71971"
    paper = printed("".join(f"{rate}\r" for rate in schedule.parse(burns)))
    assert "?30.05" in paper and read(paper) == (burns, [])


def with_row_again(paper, time, line):
    """Return the paper with a line that the game did not print, and then an earlier row."""
    row = next(row for row in paper.splitlines() if re.match(rf" +{time} ", row))
    return f"{paper}\r\n{line}\r\n{row.partition('K=:')[0]}K=:"


@pytest.mark.parametrize("turns", [0, 1, 2])
def test_a_hint_on_the_paper_is_not_read_as_a_turn(turns):
    machine = game()
    paper = converse(machine, "G\r" + "170\r" * turns)
    paper = with_row_again(paper, 10 * turns, "HINT: BURN 0, TO BE ON THE MOON AT 150 SECS.")
    paper += converse(machine, "}8\r")
    assert read(paper) == (["0 8", "170 170 8", "170x3 8"][turns], [])


def test_alt_mode_after_going_back_keeps_the_rate_of_the_turn_before():
    machine = game()
    paper = converse(machine, "G\r170\r")
    paper += converse(machine.copy(), "200\r9\r")
    paper = with_row_again(paper, 10, "<<< BACK TO 10 SECS") + converse(machine, "}")
    assert read(paper) == ("170 170", [])


def test_alt_mode_in_a_first_turn_keeps_whatever_the_listing_did():
    first_flight = "0\r" * 11 + "20\r"
    assert read(printed(f"{first_flight}YES\r}}8\r"))[0] == "20 8"
    assert read(printed(first_flight) + "\r\n" + printed("}8\r"))[0] == "0 8"


def test_whatever_is_left_out_of_the_paper_gets_a_notice():
    assert read(printed(f"{CRASH}YES\r8\r17")) == (
        "8",
        [
            "p has more than one flight; taking the last.",
            "No row follows the last answer, 17, so it is left out.",
        ],
    )
    assert read(printed(f"{CRASH}YES\r")) == ("0x12", [])


def test_paper_on_which_no_turn_was_flown_has_no_rates():
    with pytest.raises(LanderError, match="p has no rates"):
        read(printed(""))


def test_paper_with_a_row_cut_out_is_refused():
    paper, cuts = re.subn(r"(?m)^ +20 .*\n", "", printed("0\r0\r0\r"))
    assert cuts == 1
    with pytest.raises(LanderError, match="a row of the table is missing"):
        read(paper)


def test_a_flight_that_ends_in_its_first_turn_is_still_a_flight():
    with pytest.raises(LanderError, match=r"changed game.* give 170$"):
        read(printed("170\r", changed("H=120", "H=1")))


def test_a_wrong_impact_in_a_plain_crash_gets_a_notice_that_suggests_a_tolerance():
    rates, [notice] = read(re.sub(r"VELOCITY OF +", "VELOCITY OF 1", printed(CRASH)))
    assert rates == "0x12" and "the impact is" in notice and "--tolerance" in notice


def test_a_breakdown_on_the_paper_is_reported_if_the_models_land_there():
    _, [notice] = read(printed(CRASH).partition("ON THE MOON")[0] + "?30.05")
    assert "the paper's flight breaks down in turn 12, but 1969 PDP-8 lands" in notice
