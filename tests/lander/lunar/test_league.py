"""Whose flight is whose, what a league is called, and what is said of a rival."""

import pytest

from lander.jobs import finish
from lander.lunar.formats.links import parse_link
from lander.lunar.game.entry import LunarEntry
from lander.lunar.game.rival import Rival
from lander.lunar.league.ranking import rank, title_of
from lander.lunar.league.submissions import submissions_in
from lander.units import Units

FATAL = "#v=1&rates=0x12"
PERFECT = "#v=1&rates=0x7+166.7491+200x6+167.8836"


def names_in(lines, file_name):
    return [entry.label for entry in submissions_in(lines, file_name).accepted]


def test_a_link_in_the_column_of_names_is_not_used_as_a_name():
    rows = ["Name,Link", f"{FATAL},", f"Bo,{PERFECT}"]
    assert names_in(rows, "class.csv") == ["class.csv, line 2", "Bo"]


def test_a_name_that_has_lost_a_letter_is_ranked_with_a_notice():
    found = submissions_in(["Name,Link", f"Zo\ufffd,{FATAL}", f"Zoë,{PERFECT}"], "class.csv")
    assert len(found.accepted) == 2
    assert found.notices == ["class.csv, line 2: a letter of the name is lost; save it as UTF-8."]


def test_a_notice_about_a_flight_with_no_name_gives_its_line_only_once():
    entries = submissions_in([FATAL, "#v=1&rates=0"], "chat").accepted
    [notice] = finish(rank(entries)).notices
    assert notice.startswith("chat, line 2: the rates end in flight")


@pytest.mark.parametrize(
    ("options", "changes"),
    [
        ("&margin=0.5&tolerance=0.001", "margin 0.5, tolerance 0.001"),
        ("&physics=fixed&arithmetic=ieee", "the bug fixed, modern arithmetic"),
    ],
)
def test_a_leagues_title_has_each_of_its_options(options, changes):
    assert title_of(parse_link(FATAL + options).rules) == f"The 1969 game: {changes}"


def test_a_rivals_perfect_landing_is_given_with_the_fuel_that_ranks_it():
    rival = Rival(parse_link(f"{PERFECT}&name=Ann"))
    fuel = rival.flight.report.fuel
    assert Units.IMPERIAL.spell(rival.about(LunarEntry(), parse_link(FATAL).flown().craft)) == (
        f"Ann landed at 0.99 MPH, with {fuel} lbs left, and wins."
    )


def test_a_rival_whose_link_stops_in_the_air_is_not_flown_on_to_a_landing():
    rival = Rival(parse_link("#v=1&rates=0x2&name=Ann"))
    assert (
        rival.about(LunarEntry(), parse_link(FATAL).flown().craft)
        == "Ann never landed: that flight stops at 20 s."
    )
    assert rival.altitude_at(20) == pytest.approx(99.8) and rival.altitude_at(21) is None
