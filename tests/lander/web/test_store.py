"""The files of a page, and what the browser is told of them."""

import pytest

from lander import LanderError
from lander.focal.autosave import PROGRAMS
from lander.lunar.formats.kept_flights import FLIGHT_FILES
from lander.web import store as store_module
from lander.web.store import MOST_KEPT_FLIGHTS, BrowserStore, Download


@pytest.fixture
def store(monkeypatch):
    """Its clock stands still, so every file is made in the same millisecond."""
    monkeypatch.setattr(store_module.time, "time_ns", lambda: 5_000_000_000)
    return BrowserStore()


def test_each_change_is_passed_on_once(store):
    store.put("a", b"1")
    store.put("b", b"2")
    store.discard("b")
    assert store.take_changes() == {"a": b"1", "b": None}
    store.put("a", b"1")
    assert store.take_changes() == {}


def test_a_save_is_a_download_and_is_not_kept(store):
    store.save("mine.fc", b"1")
    assert store.save_numbered("paper", ".txt", b"2") == "paper.txt"
    assert store.take_downloads() == [Download("mine.fc", b"1"), Download("paper.txt", b"2")]
    assert (store.take_downloads(), store.kept) == ([], {})


def test_an_upload_can_be_read_until_the_next_and_is_not_kept(store):
    store.upload("a", b"")
    assert (store.read("a"), store.take_changes()) == (b"", {})
    store.upload("b", b"2")
    with pytest.raises(LanderError, match="cannot read a"):
        store.read("a")


def test_kept_files_have_names_of_their_own_and_the_newest_is_listed_first(store):
    first, second = store.keep(PROGRAMS, b"1", None), store.keep(PROGRAMS, b"2", None)
    store.keep(FLIGHT_FILES, b"3", None)
    assert store.keep(PROGRAMS, b"changed", first) == first
    listed = [(file.name, store.read(file.name)) for file in store.list_kept(PROGRAMS)]
    assert listed == [(second, b"2"), (first, b"changed")]


def test_the_oldest_flights_are_dropped_but_never_a_program(store, monkeypatch):
    count = MOST_KEPT_FLIGHTS + 3
    for number in range(count):
        monkeypatch.setattr(store_module.time, "time_ns", lambda n=number: n * 10**9)
        for kind in (FLIGHT_FILES, PROGRAMS):
            store.keep(kind, bytes([number]), None)
    flights = [store.read(file.name)[0] for file in store.list_kept(FLIGHT_FILES)]
    assert flights == list(range(count - 1, 2, -1))
    assert len(store.list_kept(PROGRAMS)) == count
