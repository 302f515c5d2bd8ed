from decimal import Decimal

import pytest

from emulators.focal.arithmetic import Arithmetic
from lander import LanderError
from lander.lunar.program.tuning import EXPERIMENTS, MARTINS_FIX
from lander.lunar.schedules import schedule
from lander.lunar.schedules.links import FlightLink, parse_link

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
        ("#v=1&rates=0&physics=exact", "cannot have"),
        ("#v=1&rates=0&margin=nan", "cannot have"),
        ("#v=1&rates=0&tolerance=2", "cannot have"),
        ("#v=1&rates=5", "would refuse 5"),
    ],
)
def test_a_damaged_link_is_refused(text, cause):
    with pytest.raises(LanderError, match=cause):
        parse_link(text)
