"""Which schedule the charts show, as the game changes beside them."""

from decimal import Decimal

import pytest

from lander.controllers.actions import Save
from lander.lunar.bug import actions
from lander.lunar.bug.side_by_side import fly
from lander.lunar.flight.models import EXACT, IEEE_1969
from lander.lunar.formats import schedule
from lander.lunar.listing.rules import Rules
from lander.lunar.listing.variations import Variation
from lander.storage.files import MAX_BYTES
from lander.units import Units
from tests.lander.lunar.charts import lone_charts
from tests.lander.player import MemoryStore

OWN_SCHEDULES = [actions.EditSchedule("0 170"), actions.PasteSchedule("0\n170")]


def charts_after(action, **options):
    charts = lone_charts(**options)
    charts.do(action)
    return charts


@pytest.mark.parametrize("action", OWN_SCHEDULES, ids=["typed", "pasted"])
def test_ones_own_schedule_stays_when_the_game_has_another_lander(action):
    charts = charts_after(action)
    charts.sync_with_game(Rules(variation=Variation(fuel=Decimal(17000))))
    shown = Units.IMPERIAL.spell(charts.snapshot())
    assert shown.text == "0 170" and "17,000 lbs" in shown.title


@pytest.mark.parametrize("action", OWN_SCHEDULES, ids=["typed", "pasted"])
def test_ones_own_schedule_stays_when_a_landing_meets_the_bug(action):
    landing = fly(IEEE_1969, schedule.parse(schedule.ONE_DIGIT_MORE))
    charts = charts_after(action, players_flight=landing)
    charts.sync_with_game(Rules())
    assert charts.snapshot().text == "0 170"


def test_a_game_whose_constants_are_past_the_limits_is_not_followed():
    charts = charts_after(OWN_SCHEDULES[0])
    charts.sync_with_game(Rules(variation=Variation(fuel=Decimal(1))))
    assert charts.snapshot().title == "schedule"


def test_the_charts_can_show_a_flight_that_was_flown_on_exact_physics():
    flight = fly(EXACT, schedule.parse("0x12"))
    shown = charts_after(actions.ShowMyFlight(), players_flight=flight).snapshot()
    assert (shown.title, shown.text) == ("your flight", "0x12")


def test_a_huge_paste_is_refused_though_it_holds_a_schedule():
    shown = charts_after(actions.PasteSchedule("170" + " " * MAX_BYTES)).snapshot()
    assert "the paste is too large" in shown.caption[0] and shown.title == "through the Moon"


def test_a_chart_that_is_still_being_worked_out_is_saved_on_leaving(monkeypatch):
    monkeypatch.setattr("lander.jobs.SLICE_STEPS", 1)
    store = MemoryStore()
    charts = charts_after(Save("a.txt"), store=store)
    assert store == {}
    assert charts.leave() == ["The chart is saved as a.txt."] and list(store) == ["a.txt"]
