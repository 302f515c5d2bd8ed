"""The files of a page, and what the browser is told of them."""

import time

import pytest

from lander import LanderError
from lander.controllers import logbook
from lander.focal.autosave import PROGRAMS
from lander.lunar.game.entry import open_logbook
from tests.lander.web.tab import Tab, as_text


@pytest.fixture
def tab():
    return Tab()


def store_of(tab):
    return tab.bridge._store


def test_each_change_is_passed_on_once(tab):
    kept = store_of(tab).kept
    kept.write("a", b"1")
    kept.write("b", b"2")
    kept.write("b", None)
    assert tab.step()["stored"] == {"a": as_text(b"1"), "b": None}
    assert tab.step()["stored"] == {}


def test_what_another_tab_wrote_is_not_passed_back(tab):
    tab.storage["a"] = b"1"
    assert (tab.step()["stored"], store_of(tab).kept.read("a")) == ({}, b"1")


def test_a_save_is_a_download_and_is_not_kept(tab):
    store, before = store_of(tab), dict(tab.storage)
    store.save("mine.fc", b"1")
    assert store.save_numbered("paper", ".txt", b"2") == "paper.txt"
    tab.step()
    assert list(tab.downloads.items()) == [("mine.fc", b"1"), ("paper.txt", b"2")]
    assert (tab.step()["downloads"], tab.storage) == ([], before)


def test_an_upload_can_be_read_until_the_next_and_is_not_kept(tab):
    store, before = store_of(tab), dict(tab.storage)
    tab.do("Visit", fragment="", file=("a", b""))
    assert (store.read("a"), tab.storage) == (b"", before)
    tab.do("Visit", fragment="", file=("b", b"2"))
    with pytest.raises(LanderError, match="cannot read a"):
        store.read("a")


def write_a_program(tab, number):
    return tab.do("NewGame").do("Stop").do("Type", text=f"E A\r1.1 T {number}\r")


def listed(tab, heading):
    groups = tab.visit("#logbook").content["groups"]
    return next(group["items"] for group in groups if group["heading"].startswith(heading))


def test_kept_files_have_names_of_their_own_and_the_newest_is_listed_first(tab, monkeypatch):
    monkeypatch.setattr(time, "time_ns", lambda: 5_000_000_000)  # All are made in one millisecond.
    write_a_program(write_a_program(tab, 1), 2).do("Type", text="1.1 T 3\r")
    labels = [item["label"] for item in listed(tab, "Unsaved programs")]
    assert labels == ["1 line of FOCAL: 01.10 T 3", "1 line of FOCAL: 01.10 T 1"]


def test_the_oldest_flights_are_dropped_but_never_a_program(tab, monkeypatch):
    monkeypatch.setattr(logbook, "MOST_ENTRIES", 2)
    for rate in ("10", "20", "30", "40"):
        write_a_program(tab.do("NewGame").burn(rate), rate)
    kept = store_of(tab.reloaded()).kept
    assert [entry.turns for entry in open_logbook(kept).entries.values()] == [("30",), ("40",)]
    assert len(kept.read_all(PROGRAMS)) == 4
