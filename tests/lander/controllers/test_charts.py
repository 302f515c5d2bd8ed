"""Saving the chart that is on show."""

import pytest

from lander import LanderError
from lander.charts.chart import Chart
from lander.controllers.charts import ChartSaver
from lander.units import Units
from tests.lander.player import ChartsAsText, MemoryStore

CHART = Chart("time", "height", (0, 1), (0, 1), ())


def saver(writer, store):
    return ChartSaver(writer, store, lambda: Units.IMPERIAL)


def test_a_chart_is_saved_as_its_writer_draws_it_and_the_old_file_is_kept():
    store = MemoryStore()
    store["a.txt"] = b"old"
    [said] = saver(ChartsAsText(), store).save(CHART, "A fall", "a.txt")
    assert store == {"a.txt": b"A fall: ", "a.txt-1.bak": b"old"} and "a.txt-1.bak" in said


@pytest.mark.parametrize(
    ("chart", "writer", "why"),
    [(None, ChartsAsText(), "no chart to save"), (CHART, None, "cannot be saved here")],
    ids=["no chart", "no writer"],
)
def test_saving_needs_both_a_chart_and_a_writer(chart, writer, why):
    store = MemoryStore()
    with pytest.raises(LanderError, match=why):
        saver(writer, store).save(chart, "A fall", "a.txt")
    assert store == {}


def test_the_menu_offers_to_save_only_with_both_a_writer_and_a_store():
    [item] = saver(ChartsAsText(), MemoryStore()).items
    assert item.action.name == "chart.txt"
    assert saver(None, MemoryStore()).items == saver(ChartsAsText(), None).items == ()
