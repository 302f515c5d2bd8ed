"""Saving the chart that is on show."""

import pytest

from lander import LanderError
from lander.charts.chart import Chart
from lander.controllers.charts import save_chart, save_item
from tests.lander.player import ChartsAsText, MemoryStore

CHART = Chart("time", "height", (0, 1), (0, 1), ())


def test_a_chart_is_saved_as_its_writer_draws_it_and_the_old_file_is_kept():
    store = MemoryStore({"a.txt": b"old"})
    [said] = save_chart(CHART, "A fall", "a.txt", ChartsAsText(), store)
    assert store == {"a.txt": b"A fall: ", "a.txt-1.bak": b"old"} and "a.txt-1.bak" in said


@pytest.mark.parametrize(
    ("chart", "writer"), [(None, ChartsAsText()), (CHART, None)], ids=["no chart", "no writer"]
)
def test_saving_needs_both_a_chart_and_a_writer(chart, writer):
    store = MemoryStore()
    with pytest.raises(LanderError, match="no chart to save"):
        save_chart(chart, "A fall", "a.txt", writer, store)
    assert store == {}


def test_the_menu_offers_to_save_only_with_both_a_writer_and_a_store():
    [item] = save_item(ChartsAsText(), MemoryStore())
    assert item.action.name == "chart.txt"
    assert save_item(None, MemoryStore()) == save_item(ChartsAsText(), None) == ()
