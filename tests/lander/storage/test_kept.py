"""The files that are kept unasked: when a write fails, and when two runs share a folder."""

import os

import pytest

from lander import LanderError
from lander.storage.disk import MAX_KEPT_BYTES, DataFolder
from lander.storage.kept import Autosave, KeptFileKind, KeptFiles

KIND = KeptFileKind("programs/some-", ".fc")
FIRST, SECOND = "programs/some-1.fc", "programs/some-2.fc"


@pytest.fixture(params=[KeptFiles, DataFolder])
def kept(request):
    return request.param()


@pytest.fixture
def disk(monkeypatch):
    """Stand in for a disk. While it is `full`, a file can be made but must stay empty."""

    def fsync(descriptor):
        if fsync.full and os.fstat(descriptor).st_size:
            raise OSError(28, "No space left on device")

    fsync.full = False
    monkeypatch.setattr(os, "fsync", fsync)
    return fsync


def on_disk(home):
    return {path.relative_to(home).as_posix(): path.read_bytes() for path in home.glob("*/*")}


def keep(kept, data, kind=KIND):
    kept.write(name := kept.new_name(kind), data)
    return name


def test_kept_files_are_listed_by_kind_and_can_be_replaced_and_discarded(kept):
    assert kept.read_all(KIND) == {}
    names = [keep(kept, b"old") for _ in range(11)]
    keep(kept, b"other", KIND._replace(prefix="programs/other-"))
    keep(kept, b"other", KIND._replace(suffix=".bin"))
    kept.write(names[0], b"new")
    kept.write(discarded := names.pop(), None)
    assert kept.read_all(KIND) == dict.fromkeys(names, b"old") | {names[0]: b"new"}
    assert (len(set(names)), kept.read(names[0]), kept.read(discarded)) == (10, b"new", None)
    assert kept.warning == ""


def test_a_file_on_the_disk_has_a_path_and_an_age(home):
    kept = DataFolder()
    names = [keep(kept, b"old") for _ in range(11)]
    for seconds, name in enumerate(reversed(names)):
        os.utime(kept.path(name), (seconds, seconds))
    assert sorted(kept.read_all(KIND), key=kept.written_at) == names[::-1]
    assert kept.path(names[0]) == str(home / FIRST)


def test_a_file_in_memory_has_its_age_in_its_name_and_waits_to_be_passed_on(monkeypatch):
    monkeypatch.setattr("time.time_ns", lambda: 1969 * 10**9)
    kept = KeptFiles()
    one, two = keep(kept, b"one"), keep(kept, b"two")
    assert (kept.written_at(one), kept.written_at(two), kept.path(one)) == (1969, 1969.001, None)
    kept.write(one, None)
    kept.note(FIRST, b"another tab's")
    assert kept.changes == {one: None, two: b"two"}
    assert kept.read_all(KIND) == {two: b"two", FIRST: b"another tab's"}
    version = kept.version
    kept.clear()
    assert (kept.read_all(KIND), kept.changes, kept.version > version) == ({}, {}, True)


def test_a_run_that_only_reads_makes_no_folder(home):
    kept = DataFolder()
    assert (kept.read(FIRST), kept.read_all(KIND)) == (None, {})
    kept.close()
    assert not home.exists()


def test_unsaved_work_is_written_again_only_when_it_has_changed(home):
    autosave = Autosave(DataFolder(), KIND)
    autosave.update(b"one")
    os.utime(autosave.path, (0, 0))
    autosave.update(b"one")
    assert (on_disk(home), (home / FIRST).stat().st_mtime) == ({FIRST: b"one"}, 0)
    autosave.update(b"two")
    assert on_disk(home) == {FIRST: b"two"}
    autosave.update(None)
    assert (on_disk(home), autosave.path) == ({}, None)


def test_a_write_that_fails_is_warned_of_and_waits_in_memory(home, disk):
    keep(kept := DataFolder(), b"old")
    disk.full = True
    kept.write(FIRST, b"new")
    cause = f"cannot write {home / FIRST}: No space left on device"
    assert kept.warning == f"Your work is not being kept: {cause}."
    assert (kept.read(FIRST), kept.read_all(KIND)) == (b"new", {FIRST: b"new"})
    assert (kept.path(FIRST), on_disk(home)) == (None, {FIRST: b"old"})


@pytest.mark.parametrize(
    "retry", [DataFolder.close, lambda kept: kept.write("a/b", None)], ids=["close", "write"]
)
def test_a_failed_write_is_tried_again_at_the_next_write_and_on_leaving(home, disk, retry):
    kept, disk.full = DataFolder(), True
    keep(kept, b"one"), keep(kept, b"two")
    disk.full = False
    retry(kept)
    assert (kept.warning, on_disk(home)) == ("", {FIRST: b"one", SECOND: b"two"})
    assert kept.path(FIRST) == str(home / FIRST)


def test_the_warning_stays_while_any_file_is_still_waiting(home):
    (home / FIRST).mkdir(parents=True)
    (kept := DataFolder()).write(FIRST, b"one")
    kept.write(SECOND, b"two")
    assert str(home / FIRST) in kept.warning and (home / SECOND).read_bytes() == b"two"


def test_a_file_too_large_to_read_back_is_a_failed_write_and_is_never_copied(home):
    autosave = Autosave(kept := DataFolder(), KIND)
    autosave.update(b"small")
    for byte in b"abc":
        autosave.update(bytes([byte]) * (MAX_KEPT_BYTES + 1))
    assert "too large" in kept.warning and on_disk(home) == {FIRST: b"small"}
    autosave.update(largest := b"a" * MAX_KEPT_BYTES)
    assert not kept.warning and DataFolder().read_all(KIND) == {FIRST: largest}


def test_the_error_on_closing_quotes_each_unsaved_program_and_leaves_no_empty_file(home, disk):
    keep(kept := DataFolder(), b"safe")
    disk.full = True
    keep(kept, b"1.1 Q\n"), keep(kept, b"2.1 Q\n")
    keep(kept, b"\x80", KIND._replace(suffix=".bin"))
    with pytest.raises(LanderError, match="your work is not kept: .*No space left") as failure:
        kept.close()
    assert str(failure.value).split("\nThis was your program:\n")[1:] == ["1.1 Q\n", "2.1 Q\n"]
    assert on_disk(home) == {FIRST: b"safe"}


def test_work_that_never_reached_the_disk_is_no_failure_once_it_is_saved_elsewhere(home):
    home.write_text("not a folder", "utf-8")
    autosave = Autosave(kept := DataFolder(), KIND)
    autosave.update(b"one")
    assert kept.warning and not autosave.path
    autosave.update(None)
    assert not kept.warning
    kept.close()


def test_two_runs_never_choose_one_name_and_each_sees_the_others_files():
    one, other = DataFolder(), DataFolder()
    assert (one.new_name(KIND), other.new_name(KIND)) == (FIRST, SECOND)
    assert one.read_all(KIND) == {}
    one.write(FIRST, b"one"), other.write(SECOND, b"other")
    assert one.read_all(KIND) == other.read_all(KIND) == {FIRST: b"one", SECOND: b"other"}
    other.write(FIRST, None)
    assert one.read_all(KIND) == {SECOND: b"other"}


@pytest.mark.parametrize(
    ("theirs", "ours", "left"),
    [
        (b"theirs", b"ours", {FIRST: b"theirs", SECOND: b"ours"}),
        (b"theirs", b"both", {FIRST: b"theirs", SECOND: b"both"}),
        (b"theirs", None, {FIRST: b"theirs"}),
        (None, b"both", {FIRST: b"both"}),
    ],
)
def test_two_runs_with_the_same_work_open_lose_none_of_it(home, theirs, ours, left):
    one, other = Autosave(DataFolder(), KIND), Autosave(DataFolder(), KIND)
    one.update(b"both")
    other.adopt(one.name, b"both")
    other.update(theirs)
    one.update(ours)
    assert on_disk(home) == left
