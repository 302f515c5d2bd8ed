"""Programs out: saved, punched and rescued."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emulators.focal.interpreter import Interpreter
from emulators.focal.on_tape import TapeFocal
from emulators.machine import converse
from lander import LanderError
from lander.focal import punched
from lander.focal.autosave import ProgramAutosave
from lander.focal.listing import Listing, parse_listing, read_listing
from lander.focal.loading import load
from lander.focal.saving import as_written
from lander.storage import files
from lander.storage.disk import Disk

NUMBERS = st.integers(101, 3199).filter(lambda number: number % 100)
STORABLE = [chr(code) for code in range(1, 127) if chr(code) not in "\x03\n\r@_"]
TEXTS = st.text(STORABLE, max_size=40) | st.text(list(' "C;T1.a*'), max_size=12)
PROGRAMS = st.dictionaries(NUMBERS, TEXTS | st.sampled_from(["C " + "X" * 498]), max_size=5)


def after_loading(machine, listing):
    load(machine, listing)
    return machine.program()


@given(PROGRAMS)
@settings(max_examples=250)
def test_any_program_comes_back_the_same_from_a_file_or_a_tape(tmp_path_factory, program):
    path = tmp_path_factory.mktemp("saved") / "a.fc"
    ProgramAutosave(Disk(), Listing("", {})).save(program, path)
    assert after_loading(Interpreter(), read_listing(path)) == program
    tape = parse_listing(punched.punch(as_written(program)), "a.pt")
    assert after_loading(Interpreter(), tape) == program


@given(st.dictionaries(NUMBERS, TEXTS | st.just("C " + "X" * 90), max_size=3))
@settings(max_examples=20)
def test_and_on_the_cpu(tape, program):
    listing = parse_listing(as_written(program).encode(), "a.fc")
    assert after_loading(TapeFocal(tape), listing) == program


def test_a_program_too_large_for_the_cpu_is_named(lander, tape, tmp_path):
    (tmp_path / "a.fc").write_text("".join(f"\n{n}.1 C {'X' * 400}" for n in range(1, 9)))
    assert "?10.:5" in lander("focal", "--engine", "cpu", tmp_path / "a.fc").stderr


def test_save_writes_what_write_lists_and_keeps_every_old_file(lander, engine_option, tmp_path):
    path = tmp_path / "mine.fc"
    path.write_text("the first")
    done = lander("focal", *engine_option, "--save", path, keys='2.1 t "x  \n1.1 d 2\nw\n')
    assert done.stdout.endswith(f"*W\n{path.read_text()}*\n")
    saved = path.read_text()
    lander("focal", *engine_option, "-i", path, "--save", path, keys="E 1.1\n")
    backups = [backup.read_text() for backup in sorted(tmp_path.glob("mine.fc.*.bak"))]
    assert backups == ["the first", saved] and "01.10" not in path.read_text()


def test_a_failed_write_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "mine.fc").write_text("old")
    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(LanderError, match="No space left"):
        ProgramAutosave(Disk(), Listing("", {})).save({110: "T 1"}, path)
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("mine.fc", "old")]


def test_a_program_that_cannot_be_kept_is_at_least_shown(home):
    home.write_text("not a folder")
    assert "01.10 T 1" in ProgramAutosave(Disk(), Listing("", {})).close_on_leaving({110: "T 1"})


@pytest.mark.parametrize("name", ["primes.fc", "lander.fc"])
def test_decs_focal_reads_a_punched_tape(lander, tape, tmp_path, name):
    listing, image = files.bundled("programs", name), tmp_path / "a.pt"
    assert lander("punch", listing, image).returncode == 0
    assert min(image.read_bytes()) == 0o200 and image.read_bytes().startswith(b"\x80" * 40)
    done = lander("focal", "--engine", "cpu", "--reader", image, keys="*\nW\n")
    machine = Interpreter()
    load(machine, read_listing(listing))
    assert done.stdout.endswith(converse(machine, "W\r").replace("\r", "") + "\n")
