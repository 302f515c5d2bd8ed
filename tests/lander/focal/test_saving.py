"""Saving a FOCAL program as a file or a tape, and keeping one that was never saved."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emulators.focal.interpreter import Interpreter
from emulators.focal.on_tape import TapeFocal
from emulators.focal.typing_in import MAX_LINE
from emulators.machine import State, converse
from lander import LanderError
from lander.focal.autosave import PROGRAMS as PROGRAM_FILES
from lander.focal.autosave import ProgramAutosave
from lander.focal.hosting import FocalHost
from lander.focal.listing import Listing, parse_listing, read_listing
from lander.focal.loading import load
from lander.focal.saving import as_file, as_tape
from lander.host.terminal import Terminal
from lander.storage import files
from lander.storage.disk import DataFolder, Disk
from tests.recorded import INPUTS
from tests.samples import some
from tests.terminal import Clock

NUMBERS = st.integers(101, 3199).filter(lambda number: number % 100)
STORABLE = [chr(code) for code in range(1, 127) if chr(code) not in "\x03\n\r@_"]
TEXTS = st.text(STORABLE, max_size=40) | st.text(list(' "C;T1.a*'), max_size=12)
PROGRAMS = st.dictionaries(NUMBERS, TEXTS | st.sampled_from(["C " + "X" * 498]), max_size=5)
COMMENTS = st.builds(
    "{}{}".format, st.sampled_from(["C", "c ", "#", " *C"]), st.text(list(' ?_;é"\t1.x'))
)
STARTS_LATER = INPUTS / "listings" / "starts-later.fc"


def after_loading(machine, listing):
    load(machine, listing)
    return machine.program()


@given(PROGRAMS)
@settings(max_examples=some(250))
def test_any_program_comes_back_the_same_from_a_file_or_a_tape(tmp_path_factory, program):
    path = tmp_path_factory.mktemp("saved") / "a.fc"
    Disk().save(path, as_file(program, Listing("", {})))
    assert after_loading(Interpreter(), read_listing(path)) == program
    tape = parse_listing(as_tape(Listing("", program)), "a.pt")
    assert after_loading(Interpreter(), tape) == program


@given(st.dictionaries(NUMBERS, TEXTS | st.just("C " + "X" * 90), max_size=3))
@settings(max_examples=some(20))
def test_a_saved_program_loads_back_the_same_on_decs_tape(tape, program):
    listing = parse_listing(as_file(program, Listing("", {})), "a.fc")
    assert after_loading(TapeFocal(tape), listing) == program


def test_a_program_too_large_for_the_cpu_is_reported(lander, tape, tmp_path):
    (tmp_path / "a.fc").write_text("".join(f"\n{n}.1 C {'X' * 400}" for n in range(1, 9)), "utf-8")
    assert "?10.:5" in lander("focal", "--engine", "cpu", tmp_path / "a.fc").stderr


def test_save_writes_what_write_lists_and_keeps_every_old_file(lander, runtime_option, tmp_path):
    path = tmp_path / "mine.fc"
    path.write_text("the first", "utf-8")
    done = lander("focal", *runtime_option, "--save", path, keys='2.1 t "x  \n1.1 d 2\nw\n')
    assert done.stdout.endswith(f"*W\n{path.read_text('utf-8')}*\n")
    saved = path.read_text("utf-8")
    lander("focal", *runtime_option, "-i", path, "--save", path, keys="E 1.1\n")
    backups = [backup.read_text("utf-8") for backup in sorted(tmp_path.glob("mine.fc.*.bak"))]
    assert backups == ["the first", saved] and "01.10" not in path.read_text("utf-8")


def test_a_failed_write_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "mine.fc").write_text("old", "utf-8")
    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(LanderError, match="No space left"):
        ProgramAutosave(DataFolder(), Listing("", {})).save({110: "T 1"}, Disk(), path)
    assert [(file.name, file.read_text("utf-8")) for file in tmp_path.iterdir()] == [
        ("mine.fc", "old")
    ]


def test_a_program_that_cannot_be_kept_is_at_least_shown(home):
    home.write_text("not a folder", "utf-8")
    assert ProgramAutosave(kept := DataFolder(), Listing("", {})).close({110: "T 1"}) == []
    with pytest.raises(LanderError, match="01.10 T 1"):
        kept.close()


@pytest.mark.parametrize("name", ["primes.fc", "lander.fc"])
def test_decs_focal_reads_a_punched_tape(lander, tape, tmp_path, name):
    listing, image = files.bundled("programs", name), tmp_path / "a.pt"
    assert lander("punch", listing, image).returncode == 0
    assert min(image.read_bytes()) == 0o200 and image.read_bytes().startswith(b"\x80" * 40)
    done = lander("focal", "--engine", "cpu", "--reader", image, keys="*\nW\n")
    machine = Interpreter()
    load(machine, read_listing(listing))
    assert done.stdout.endswith(converse(machine, "W\r").replace("\r", "") + "\n")


@given(st.lists(COMMENTS | NUMBERS.map(lambda n: f"{n / 100:.2f} Q") | st.just("DO 2")), PROGRAMS)
@settings(max_examples=some(150))
def test_no_change_to_a_program_loses_a_comment_or_is_harmed_by_one(rows, program):
    source = parse_listing("\n".join([*rows, "1.1 Q"]).encode(), "a.fc")
    saved = parse_listing(as_file(program, source), "b.fc")
    assert saved.lines == program
    assert sorted(c.text for c in saved.comments) == sorted(c.text for c in source.comments)
    punched = parse_listing(as_tape(source), "a.pt")
    assert (punched.lines, punched.commands) == (source.lines, source.commands)


def test_a_saved_or_punched_program_starts_where_it_did(lander, tmp_path):
    path, copy, image = tmp_path / "a.fc", tmp_path / "b.fc", tmp_path / "a.pt"
    path.write_bytes(STARTS_LATER.read_bytes())
    lander("focal", path, "--save", path)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (STARTS_LATER.read_bytes(), [path])
    lander("focal", path, "--save", copy)
    lander("punch", path, image)
    lander("focal", "-i", path, "--save", path, keys="1.05 C NEW\n")
    assert [lander("focal", file).stdout for file in (path, copy, image)] == ["TWO\n"] * 3
    assert path.read_text("utf-8").splitlines() == [
        "C-FOCAL,1969",
        "C Starts at its second group.",
        "",
        "01.05 C NEW",
        '01.10 T "ONE",!;Q',
        "",
        "C This is where it starts.",
        '02.10 T "TWO",!',
        "",
        "GOTO 2.1",
    ]


def test_decs_focal_passes_over_a_tapes_comments_and_obeys_its_start(lander, tape, tmp_path):
    (tmp_path / "a.fc").write_text(
        f"# Why? a_b {'é' * 300}\n{STARTS_LATER.read_text('utf-8')}", "utf-8"
    )
    lander("punch", tmp_path / "a.fc", tmp_path / "a.pt")
    done = lander("focal", "--engine", "cpu", "--reader", tmp_path / "a.pt", keys="*\n")
    assert done.stdout.replace("*", "").split() == ["TWO"]


@pytest.mark.parametrize(
    ("start", "left", "commands"),
    [
        ("DO 2\nGO", [110, 210], ("D 2", "G")),
        ("DO 2", [220], ("D 2",)),
        ("DO 2", [110], ("G",)),
        ("GOTO 2.1", [110, 220], ("G",)),
        ("GOTO 3.1", [110], ("G 3.1",)),
    ],
)
def test_a_start_command_is_dropped_only_if_its_line_is_gone(start, left, commands):
    source = parse_listing(f"1.1 Q\n2.1 Q\n{start}".encode(), "a.fc")
    assert parse_listing(as_file(dict.fromkeys(left, "Q"), source), "").commands == commands


def test_a_file_of_direct_commands_keeps_them_as_comments():
    saved = as_file({110: "Q"}, parse_listing(b"type 1", "a.fc"))
    assert saved == b"C-FOCAL,1969\nC TYPE 1\n\n01.10 Q\n"


@pytest.mark.parametrize("keys", ["", "T 1\n", "1.1 Q\nE A\n"])
def test_a_run_that_ends_with_no_program_leaves_the_file_alone(lander, tmp_path, keys):
    (path := tmp_path / "mine.fc").write_text("1.1 T 5", "utf-8")
    done = lander("focal", "--save", path, keys=keys)
    assert (done.returncode, "no program to save" in done.stderr) == (0, True)
    assert (path.read_text("utf-8"), list(tmp_path.iterdir())) == ("1.1 T 5", [path])


def test_a_program_typed_after_erase_all_has_nothing_of_the_old_one(lander, home, tmp_path):
    lander("focal", "-i", STARTS_LATER, "--save", tmp_path / "a.fc", keys="E A\n2.1 Q\n")
    assert ((tmp_path / "a.fc").read_text("utf-8"), home.exists()) == (
        "C-FOCAL,1969\n\n02.10 Q\n",
        False,
    )


def test_the_kept_copy_outlasts_erase_all_and_the_next_program_gets_another_file(home):
    listing = read_listing(STARTS_LATER)
    autosave = ProgramAutosave(DataFolder(), listing)
    erased, kept = (home / "programs" / f"unsaved-{number}.fc" for number in (1, 2))
    for program in ({}, listing.lines, {**listing.lines, 310: "Q"}, {}):
        autosave.update(program)
    assert (text := erased.read_text("utf-8")).endswith("03.10 Q\n\nGOTO 2.1\n")
    autosave.update({210: "Q"})
    assert autosave.close({210: "Q"}) == [f"Your changed program is kept as {kept}"]
    assert (erased.read_text("utf-8"), kept.read_text("utf-8")) == (
        text,
        "C-FOCAL,1969\n\n02.10 Q\n",
    )


def test_a_reopened_program_reuses_its_kept_file_which_is_deleted_once_it_is_saved(home, tmp_path):
    ProgramAutosave(DataFolder(), Listing("", {})).update({110: "Q"})
    [(name, data)] = (kept := DataFolder()).read_all(PROGRAM_FILES).items()
    autosave = ProgramAutosave(kept, parse_listing(data, "your program"))
    autosave.adopt(name, data)
    autosave.update(program := {110: "Q", 120: "Q"})
    assert [read_listing(path).lines for path in home.glob("programs/*")] == [program]
    autosave.save(program, Disk(), str(tmp_path / "a.fc"))
    assert autosave.close(program) == [] and not list(home.glob("programs/*"))


def test_a_save_prints_nothing_but_where_it_went(lander, tmp_path):
    done = lander("focal", "--save", path := tmp_path / "a.fc", keys="1.1 Q\n")
    assert done.stderr.splitlines() == [f"The program is saved as {path}."]


def test_a_paste_is_kept_once_a_second_and_at_its_end():
    clock, sizes = Clock(), []
    host = FocalHost(Interpreter(), clock=clock)
    terminal = host.attach(Terminal())
    host.on_program = lambda program: sizes.append(len(program))
    terminal.type("".join(f"1.{step:02} T 1\r" for step in range(1, 100)))
    while not host.idle:
        host.advance()
        terminal.take()
        clock.now += 0.25
    assert sizes == [11, 55, 99]


def test_the_largest_program_opens_again_even_from_a_file_full_of_comments(tmp_path):
    numbers = [number for number in range(101, 3200) if number % 100]
    program = dict.fromkeys(numbers, "C".ljust(MAX_LINE, "X"))
    source = parse_listing(b"C" * (files.MAX_PROGRAM_BYTES - 6) + b"\n1.1 Q", "a.fc")
    (tmp_path / "a.fc").write_bytes(as_file(program, source))
    (tmp_path / "a.pt").write_bytes(as_tape(Listing("", program)))
    assert read_listing(tmp_path / "a.fc").lines == program
    assert parse_listing(Disk().read(tmp_path / "a.pt"), "a.pt").lines == program


def test_an_erasure_is_reported_once():
    host, reports = FocalHost(Interpreter()), []
    terminal = host.attach(Terminal())
    host.on_program = reports.append
    for keys in ("1.1 Q\r", "E A\r"):
        terminal.type(keys)
        while not host.idle:
            host.advance()
            terminal.take()
    assert reports[-2:] == [{110: "Q"}, {}]


def test_a_changed_program_is_reported_even_while_keys_wait_for_it_to_stop_running():
    host, reports = FocalHost(Interpreter(), clock=lambda: 0), []
    terminal = host.attach(Terminal())
    host.on_program = reports.append
    for keys, left in (("1.1 G 1.2\r", 0), ("1.2 G 1.2\rG\rT 1\r", 4)):
        terminal.type(keys)
        while len(terminal.keyboard) > left:
            host.advance()
        host.advance()
    assert terminal.keyboard and reports[-1] == {110: "G 1.2", 120: "G 1.2"}


def test_setting_on_program_does_not_stop_the_calls_to_on_wait():
    host, waits = FocalHost(Interpreter(), clock=lambda: 0), []
    host.on_wait = lambda: waits.append(host.machine.state)
    host.on_program = lambda program: None
    host.attach(Terminal()).type("A X\r")
    host.advance()
    assert waits[-1:] == [State.NUMBER]
