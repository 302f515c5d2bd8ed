from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emulators.focal.arithmetic import Arithmetic
from lander import LanderError
from lander.lunar.flight.flight import launch
from lander.lunar.flight.models import game_model
from lander.lunar.flight.typed_rates import as_typed
from lander.lunar.formats import schedule
from lander.lunar.formats.link_finder import links_in
from lander.lunar.formats.links import FlightLink, link_of, parse_link
from lander.lunar.listing.constants import LIMITS
from lander.lunar.listing.tuning import EXPERIMENTS, MARTINS_FIX, Physics, Tuning

RATES = tuple(schedule.parse("0x7 164.3146124 200x7"))


def test_version_1():
    text = "#v=1&rates=0x7+164.3146124+200x7&physics=fixed&arithmetic=ieee"
    link = FlightLink(RATES, MARTINS_FIX, Arithmetic.IEEE)
    assert (link.as_text(), parse_link(f"https://any.site/lander/{text}\r\n")) == (text, link)
    assert FlightLink((Decimal(8),)).as_text() == "#v=1&rates=8"


@pytest.mark.parametrize("tuning", EXPERIMENTS.values())
@pytest.mark.parametrize("arithmetic", Arithmetic)
def test_a_link_comes_back_the_same(tuning, arithmetic):
    link = FlightLink(RATES, tuning, arithmetic)
    assert parse_link(link.as_text()) == link


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0 0 170", "no flight link"),
        ("#v=1", "no flight link"),
        ("#v=2&rates=0", "later lander"),
        ("#v=1&rates=0&wind=5", "later lander"),
        ("#v=1&rates=0&rates=8", "twice"),
        ("#v=1&rates=0&physics=exact", "physics must be 1969 or fixed"),
        ("#v=1&rates=0&margin=nan", "margin must be a number from 0 to 1"),
        ("#v=1&rates=0&tolerance=2", "tolerance must be a number from 1e-12 to 1"),
        ("#v=1&rates=5", "would refuse 5"),
        ("#v=1&rates=0&fuel=1", "fuel must be a number from 100 to 50000 lbs"),
        ("#v=1&rates=0&arithmetic=iee", "arithmetic must be pdp8 or ieee"),
        ("#v=1&rates=0&phys", "'phys' is unknown"),
        ("#v=1&rates=", "no rates"),
        ("#v=1&rates=0x7+164.31…", "cut short"),
        ("#v=1&rates=0x1001", "at most 1000 turns"),
        pytest.param("#v=1&rates=0&name=" + "a" * 101, "at most 100", id="a long name"),
        pytest.param("#v=1&rates=0" + "+" * 50_000, "longer than 50,000", id="a long link"),
    ],
)
def test_a_damaged_link_is_refused(text, cause):
    with pytest.raises(LanderError, match=cause):
        parse_link(text)


def spelled(rate, zeros, shift):
    """Return a rate as somebody might type it: with zeros on its end, or with an exponent."""
    sign, digits, exponent = rate.as_tuple()
    return Decimal((sign, digits + (0,) * zeros, exponent - zeros)) if shift else rate.normalize()


ANY_RATE = st.builds(
    spelled,
    st.one_of(
        st.sampled_from(["0", "8", "200", "200.000001", "7.9999999", "164.3153"]).map(Decimal),
        *(st.decimals(8, 200, places=places) for places in (0, 4, 8, 20)),
    ),
    st.sampled_from([0, 0, 1, 3, 40]),
    st.booleans(),
)
BRAKING = st.decimals(164, 168, places=9).map(lambda k: [*RATES[:7], k, *RATES[8:-1]])
ANY_OPTIONS = st.fixed_dictionaries(
    {},
    optional={
        name: st.decimals(least, most, places=13) | st.sampled_from([least, most])
        for name, (least, most, _) in LIMITS.items()
    },
)


@given(
    st.just([]) | BRAKING,
    st.lists(ANY_RATE, min_size=1, max_size=12),
    st.builds(Tuning.from_options, st.sampled_from(Physics), ANY_OPTIONS),
    st.sampled_from(Arithmetic),
    st.text(max_size=100) | st.text(".&#=+%'’…*_~— a", max_size=8),
)
@settings(max_examples=150)
def test_any_flight_to_a_link_and_back_lands_on_the_same_bits(
    start, rest, tuning, arithmetic, name
):
    typed = [as_typed(arithmetic, rate) for rate in [*start, *rest]]
    flight = launch(game_model(tuning, arithmetic)).to_the_end(typed)
    [text] = links_in(f"Look (https://any.site/lander/{link_of(flight, name).as_text()}).")
    link = parse_link(text)
    again = link.flown()
    assert (again.turns, again.report, link.name) == (flight.turns, flight.report, name.strip())
    assert link_of(again, name) == link


@pytest.mark.parametrize(
    "around",
    [
        *(
            "{}.",
            "<{}>",
            "'{}'",
            "“{}”",
            '"{}",9B',
            "{},9B",
            "{};9B",
            "[mine]({})",
            "_ {} _",
            "{}!",
        ),
        *("*{}*", "**{}**.", "_{}_", "~{}~", "{}—beat that", "{}–beat that", "{}。好"),
        *("{} is mine, or add &physics=fixed", "{} is mine (&fuel=22000 is easier)"),
    ],
)
@pytest.mark.parametrize("end", ["", "&name=Ann"])
def test_a_link_is_found_among_punctuation(around, end):
    link = f"#v=1&rates=0x7+170{end}"
    assert links_in(around.format(f"https://any.site/?a=1&name=b{link}")) == [link]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("#v=1&amp;rates=0+170&amp;physics=fixed", ""),
        ("#v=1&rates=0 170&physics=fixed", ""),
        ("#v=1&rates=0,+170&physics=fixed", ""),
        ("#v=1&rates=0+170&name=Ann Lee&physics=fixed", "Ann Lee"),
        ("#name=Ann&v=1&rates=0+170&margin=1E-6&physics=fixed", "Ann"),
        ("#v=1&rates=0+170&name=Ann(9B)!&physics=fixed", "Ann(9B)!"),
        ("#v=1&rates=0+170&physics=fixed&name=प्रिया+🚀", "प्रिया 🚀"),
    ],
)
def test_a_link_that_was_decoded_on_its_way_loses_nothing(text, name):
    [found] = links_in(f"mine is {text} and it is good")
    assert parse_link(found) == FlightLink((0, 170), MARTINS_FIX, name=name)


@pytest.mark.parametrize("options", ["&physics=fixed", "*&fuel=22000&gravity=.0023*"])
def test_talk_of_an_option_is_no_link(options):
    assert links_in(f"Ann, add {options} to your link") == []


@pytest.mark.parametrize(
    "end", ["\n&physics=fixed", "\n> &physics=fixed", " &physics=fixed", "...", "...*"]
)
def test_a_link_that_was_broken_or_cut_short_is_not_taken_for_a_whole_one(end):
    with pytest.raises(LanderError, match="only part of one|cut short"):
        parse_link(links_in(f"#v=1&rates=0+170{end}")[-1])


def test_a_link_that_has_lost_its_number_sign_is_still_read():
    assert parse_link("v=1&rates=0+170") == FlightLink((0, 170))


def test_a_flight_with_more_turns_than_a_link_can_be_read_with_has_no_link(monkeypatch):
    flight = FlightLink((Decimal(0),) * 3).flown()
    monkeypatch.setattr(schedule, "MAX_TURNS", 2)
    with pytest.raises(LanderError, match="at most 2 turns"):
        link_of(flight)
