"""The originals reach the page as files, and are known only by their checksums."""

import shutil

import pytest

from lander.storage.originals import FOCAL_TAPE, STORER
from tests.lander.web.tab import Tab

STORERS_GREETING = "CONTROL CALLING LUNAR MODULE"
BOTH = [STORER.title, FOCAL_TAPE.title]


@pytest.fixture
def originals(storer, tape, home):
    """Return the bytes of the listing and the tape, with neither installed, as in a new browser."""
    both = STORER.read(), tape
    shutil.rmtree(home)
    return both


def test_any_other_file_is_refused_by_name_and_is_not_kept():
    tab = Tab().do(file=("lunar.fc", b"01.10 T 1\r\n"))
    assert tab.remarks == ["lunar.fc is not one of the originals."]
    assert (tab.site["originals"], tab.kept("originals")) == ([], [])
    assert not STORER.path.exists()


def test_a_kept_or_offered_copy_is_checked_too():
    tab = Tab({"originals/lunar.fc": b"01.10 T 1\r\n"}, originals=[b"junk"])
    assert tab.site["originals"] == [] and "YOU ARE 120 MILES" in tab.paper


def test_one_changed_bit_is_refused(originals):
    _, tape = originals
    tab = Tab().do(file=("focal69.pt", tape[:-1] + bytes([tape[-1] ^ 1])))
    assert (len(tab.remarks), tab.site["originals"]) == (1, [])


def test_the_originals_are_recognised_under_any_name_and_the_game_then_uses_storers_listing(
    originals,
):
    listing, tape = originals
    tab = Tab().do(file=("a", tape))
    assert tab.site["originals"] == [FOCAL_TAPE.title]
    tab.do(file=("b", listing.replace(b"\r\n", b"\n")))
    assert tab.site["originals"] == BOTH and STORERS_GREETING in tab.paper
    assert (tab.kept("originals"), tab.remarks) == ([tape, listing], [])


def test_the_arrival_of_the_originals_leaves_a_flight_alone(originals):
    tab = Tab().burn("0").do(file=("a", originals[0]))
    assert tab.now["craft"]["time"] == 10 and STORERS_GREETING not in tab.paper
    assert STORERS_GREETING in tab.do("NewGame").paper


def test_originals_from_the_server_are_still_there_when_it_has_gone(originals, home):
    tab = Tab(originals=originals)
    shutil.rmtree(home)
    tab = tab.reloaded()
    assert tab.site["originals"] == BOTH and STORERS_GREETING in tab.paper
    assert tab.do("ToggleRuntime").settings == ["on DEC's tape"]
