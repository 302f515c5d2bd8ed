import pytest

from tests.emulators.pdp8.tapes import ECHO, HELLO, punch
from tests.recorded import INPUTS

TAPES = INPUTS / "tapes"


@pytest.fixture
def hello(tmp_path):
    (tmp_path / "hello").write_bytes(HELLO)
    return tmp_path / "hello"


def test_it_runs_any_tape(lander, hello, tmp_path):
    (tmp_path / "echo").write_bytes(ECHO)
    done = lander("pdp8", hello)
    assert (done.stdout, done.stderr) == ("HI\n", "Halted at 0203, with AC 0000 and link 0.\n")
    assert lander("pdp8", tmp_path / "echo", "--raw", keys="abc").stdout == "abc"


def test_a_counting_wait_hears_its_keys_and_ends_with_the_input(lander):
    done = lander("pdp8", TAPES / "deaf-after-sleep.bin", keys="AB")
    assert (done.stdout, done.stderr[:6]) == ("AB\n", "Halted")
    assert lander("pdp8", TAPES / "counting-wait.bin", keys="AB").returncode == 0


def test_the_sections_are_counted_and_can_be_chosen(lander):
    every, first = (
        lander("pdp8", TAPES / "two-sections.bin", *more) for more in ([], ["--sections", 1])
    )
    assert (every.stdout, first.stdout) == ("Y\n", "N\n")
    assert "Read 2 of the tape's 2" in every.stderr and "Read 1 of" in first.stderr


def test_trace_and_steps(lander, hello, tmp_path):
    done = lander("pdp8", hello, "--steps", 3, "--trace", tmp_path / "trace")
    assert (tmp_path / "trace").read_text().splitlines() == [
        "0200 7200 0 0000 CLA",
        "0201 1410 0 0000 TAD I 0010",
        "0202 7450 0 0310 SNA",
    ]
    assert "PC 0204  link 0  AC 0310" in done.stderr


def test_steps_are_counted_out_even_in_a_wait(lander, tmp_path):
    (tmp_path / "echo").write_bytes(ECHO)
    assert "after 101 instructions" in lander("pdp8", tmp_path / "echo", "--steps", 101).stderr


def test_a_breakpoint(lander, hello):
    done = lander("pdp8", hello, "--break", "207")
    assert (done.stdout, done.stderr[:39]) == ("H\n", "Stopped at the breakpoint 0207.\nPC 0207")


def test_a_run_that_punches_nothing_leaves_an_old_tape_alone(lander, hello, tmp_path):
    (tmp_path / "old").write_bytes(ECHO)
    done = lander("pdp8", hello, "--punch", tmp_path / "old")
    assert ((tmp_path / "old").read_bytes(), "Nothing was punched" in done.stderr) == (ECHO, True)


def test_a_tape_is_copied_from_the_reader_to_the_punch(lander, hello, tmp_path):
    (tmp_path / "copier").write_bytes(
        punch({0o200: "6014 6011 5201 7200 6012 6026 6021 5206 5200"})
    )
    lander("pdp8", tmp_path / "copier", "--reader", hello, "--punch", tmp_path / "copy")
    assert (tmp_path / "copy").read_bytes() == HELLO
