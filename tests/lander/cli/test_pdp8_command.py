"""`lander pdp8`: running tapes, with their options, halts and notices."""

import re
import subprocess
import sys

import pytest
from click.testing import CliRunner

from emulators.pdp8.tape_format import punch_bin
from lander.cli import main
from tests.emulators.pdp8.tapes import (
    ECHO,
    FORGETFUL,
    HELLO,
    IDLES,
    LOST_ADDRESS,
    busy_after_a_key,
    core,
    punch,
)
from tests.recorded import INPUTS
from tests.terminal import PipeEnd, at_a_terminal, running

TAPES = INPUTS / "tapes"
# Again and again: it halts, and then prints the switches and one frame from the reader.
PASSES = punch(
    {0o200: "7402 7604 4210 6014 6011 5204 6012 5216 0 6046 6041 5212 7200 5610 4210 5200"}
)


@pytest.fixture
def file(tmp_path):
    def write(data):
        (path := tmp_path / f"file-{len(list(tmp_path.iterdir()))}").write_bytes(data)
        return path

    return write


@pytest.fixture
def hello(tmp_path):
    (tmp_path / "hello").write_bytes(HELLO)
    return tmp_path / "hello"


def test_the_command_runs_any_tape(lander, hello, tmp_path):
    (tmp_path / "echo").write_bytes(ECHO)
    done = lander("pdp8", hello)
    assert (done.stdout, done.stderr) == ("HI\n", "Halted at 0203, with AC 0000 and link 0.\n")
    assert lander("pdp8", tmp_path / "echo", "--raw", keys="abc").stdout == "abc"


def test_the_last_line_is_ended_before_the_notice_of_the_halt(hello):
    command = [sys.executable, "-m", "lander", "pdp8", hello]
    both = subprocess.check_output(command, input="", stderr=subprocess.STDOUT, encoding="utf-8")
    assert both.startswith("HI\nHalted")


def test_a_program_that_counts_while_it_waits_gets_its_keys_and_ends_with_the_input(lander):
    done = lander("pdp8", TAPES / "deaf-after-sleep.bin", keys="AB")
    assert (done.stdout, done.stderr[:6]) == ("AB\n", "Halted")
    assert lander("pdp8", TAPES / "counting-wait.bin", keys="AB").returncode == 0


def test_the_sections_are_counted_and_can_be_chosen(lander):
    every, first = (
        lander("pdp8", TAPES / "two-sections.bin", *more) for more in ([], ["--sections", 1])
    )
    assert (every.stdout, first.stdout) == ("Y\n", "N\n")
    assert "Loaded 2 of the tape's 2" in every.stderr and "Loaded 1 of" in first.stderr


def test_the_trace_lists_each_instruction_until_the_steps_run_out(lander, hello, tmp_path):
    done = lander("pdp8", hello, "--steps", 3, "--trace", tmp_path / "trace")
    assert (tmp_path / "trace").read_text("utf-8").splitlines() == [
        "0200 7200 0 0000 CLA",
        "0201 1410 0 0000 TAD I 0010",
        "0202 7450 0 0310 SNA",
    ]
    assert "PC 0204  link 0  AC 0310" in done.stderr


def test_the_steps_option_counts_instructions_even_while_the_program_waits(lander, tmp_path):
    (tmp_path / "echo").write_bytes(ECHO)
    assert "after 101 instructions" in lander("pdp8", tmp_path / "echo", "--steps", 101).stderr


def test_a_run_stops_at_a_breakpoint_and_says_where(lander, hello):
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


def test_a_punched_tape_is_not_thrown_away_in_silence(lander, file):
    assert "add --punch FILE" in lander("pdp8", file(punch({0o200: "6026 7402"}))).stderr


def test_a_tape_gets_the_memory_that_it_needs_and_addresses_get_a_fifth_digit(lander, file):
    tape = file(punch_bin(core({0o200: "6223 5200", 0o20200: "6214 7402"})))
    done = lander("pdp8", tape, "--trace", "-", "--break", "20201", "--cont", 1)
    assert done.stdout.splitlines() == [
        "00200 6223 0 0000 0 CDF CIF 20",
        "00201 5200 0 0000 2 JMP 0200",
        "20200 6214 0 0000 2 RDF",
        "20201 7402 0 0020 2 HLT",
    ]
    assert "Stopped at the breakpoint 20201.\nPC 20201  DF 2" in done.stderr
    assert "Halted at 20201, with AC 0020" in lander("pdp8", tape, "--start", "20200").stderr


@pytest.mark.parametrize(("memory", "ac"), [("4", "7777"), ("28k", "0000"), ("32", "7777")])
def test_memory_can_be_set(lander, file, memory, ac):
    tape = file(punch({0o200: "6271 7040 3605 1605 7402 0300"}))  # It stores in field 7.
    assert f"AC {ac}" in lander("pdp8", tape, "--memory", memory).stderr


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        ("--memory 4", 1, "needs 8K, and --memory gives only 4K"),
        ("--memory 8 --start 20200", 1, "--start needs 12K"),
        ("--memory 8 --break 70000", 1, "--break 70000 needs --memory 32"),
        ("--break 20000", 1, "--break 20000 needs --memory 12, and this machine has 8K"),
        ("--memory 6", 2, "must be 4, 8, 12"),
        ("--start 100000", 2, "from 0 to 77777"),
        ("--switches 10000", 2, "from 0 to 7777"),
        ("--panel --cont 1", 2, "for --cont, leave out --panel"),
        ("--panel --eight-bit", 2, "for --eight-bit, leave"),
        ("--panel --raw", 2, "for --raw, leave"),
        ("--panel --baud 300", 2, "for --baud, leave"),
        ("--panel --switches 1 --switches 2", 2, "for a second --switches, leave"),
        ("--panel --reader a --reader b", 2, "for a second --reader, leave"),
    ],
)
def test_an_impossible_option_is_refused_with_the_cause(lander, file, options, status, message):
    done = lander("pdp8", file(punch_bin({0o10200: 0o7402})), *options.split())
    assert (done.returncode, message in done.stderr) == (status, True)


@pytest.mark.parametrize(
    ("name", "paper", "words"),
    [
        ("byte-swap.bin", "C\n", "BSW (7002) at 0202 needs a PDP-8/E."),
        ("multiply.bin", "", "MQL (7421) at 0202 needs a PDP-8/E or the multiplier (EAE)."),
        ("clear-flag.bin", "", "KCF (6030) at 0001 needs a PDP-8/E."),
    ],
)
def test_a_tape_for_another_model_runs_as_on_an_8i_with_one_notice(lander, name, paper, words):
    done = lander("pdp8", TAPES / name, "--steps", 100_000, keys="A")
    assert (done.stdout, done.stderr.count(" needs ")) == (paper, 1) and words in done.stderr


def test_cont_is_pressed_as_many_times_as_the_option_says(lander):
    for presses, paper in ((0, ""), (1, "Y\n")):
        done = lander("pdp8", TAPES / "halt-first.bin", "--cont", presses)
        assert (done.stdout, done.stderr.count("Halted")) == (paper, presses + 1)


def test_each_cont_takes_the_next_switches_and_the_next_tape(lander, file):
    switches = [f"--switches={word}" for word in (0, 101, 102)]
    readers = [f"--reader={file(frames)}" for frames in (b"", b"12", b"34")]
    assert lander("pdp8", file(PASSES), "--cont", 3, *switches, *readers).stdout == "A1B3B4\n"


@pytest.mark.parametrize(
    ("options", "frames"),
    [(["--raw"], b"\0"), (["--raw", "--eight-bit"], b"\x80"), (["--eight-bit"], b"\x80")],
)
def test_the_eight_bit_option_keeps_every_bit_that_the_teletype_punches(options, frames):
    command = [sys.executable, "-m", "lander", "pdp8", TAPES / "punch-leader.bin", *options]
    assert subprocess.run(command, input=b"", capture_output=True, timeout=60).stdout == frames


def test_a_piped_listing_arrives_whole_at_a_program_that_loses_keys_while_busy(lander, file):
    listing = "10 PRINT 1\n20 END\nRUN\n"
    assert (
        lander("pdp8", file(FORGETFUL), keys=listing).stdout
        == listing.replace("\n", "\r")[:-1] + "\n"
    )


def test_with_a_key_gap_piped_keys_reach_a_program_that_never_waits_for_them(file):
    tape = file(busy_after_a_key(IDLES))
    with running(
        "pdp8", tape, "--key-gap", "0.5", stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as process:
        process.stdin.write(b"abc")
        process.stdin.flush()
        printer = PipeEnd(process.stdout.fileno())
        printer.expect("ABC")
    assert printer.text == "ABC"


def test_ctrl_j_is_line_feed_at_a_terminal_and_a_line_end_in_a_pipe(lander):
    assert "AC 0215" in lander("pdp8", TAPES / "show-key.bin", keys="\n").stderr
    with at_a_terminal("pdp8", TAPES / "show-key.bin") as (user, _):
        user.send("\n")
        user.expect("AC 0212")
        user.send("\x04")


def test_line_feed_can_be_typed_even_after_a_return(file):
    again = punch({0o200: "7402 6031 5201 6036 5200"})
    with at_a_terminal("pdp8", file(again)) as (user, _):
        for key, code in (("\r", "0215"), ("\n", "0212")):
            user.expect("Switches 0000")
            user.send("\r")
            user.expect("\n")
            user.send(key)
            user.expect(f"AC {code}")
        user.expect("Switches 0000")
        user.send("\x04")


def test_at_a_terminal_a_halt_offers_to_go_on_with_other_switches_and_a_rewound_tape(file):
    with at_a_terminal("pdp8", file(PASSES), "--reader", file(b"123")) as (user, process):
        for keys, paper in (("101\r", "A1"), ("\r", "A2"), ("0102r\r", "B1"), ("\x04", "")):
            user.expect("Return presses Cont")
            user.send(keys)
            user.expect(paper)
    assert (process.returncode, user.text.count("Halted at 0200")) == (0, 4)


def test_special_keys_at_a_halt_neither_set_the_switches_nor_rewind_the_tape(file):
    delete, f5, f3, keypad_1 = "\x1b[3~", "\x1b[15~", "\x1bOR", "\x1bOq"
    with at_a_terminal("pdp8", file(PASSES), "--reader", file(b"123")) as (user, _):
        for keys, paper in ((f"10{delete}{f5}{keypad_1}\r", "A1"), (f"{f3}\r", "A2"), ("\x04", "")):
            user.expect("Return presses Cont")
            user.send(keys)
            user.expect(paper)
    assert "Switches 0101" in user.text and "rewound" not in user.text


@pytest.mark.parametrize("option", ["--switches", "--reader", "--slow-reader"])
@pytest.mark.parametrize("cont", [[], ["--cont", 1]], ids=["alone", "too few"])
def test_each_further_switches_or_reader_value_presses_cont_once_more(lander, file, option, cont):
    value = 1 if option == "--switches" else file(b"1")
    done = lander("pdp8", file(punch({0o200: "7402 5200"})), *cont, *[option, value] * 3)
    assert (done.stderr.count("Halted"), "every" in done.stderr) == (3, False)


def test_a_value_for_a_halt_that_never_comes_gets_a_notice(lander, file):
    done = lander("pdp8", file(ECHO), "--switches", 1, "--switches", 2)
    assert "ended before it had used every --switches" in done.stderr


def test_a_4k_machine_says_once_that_it_ignores_other_fields(lander, file):
    tape = file(punch({0o200: "6201 6244 6221 6212 7002 7402"}))
    said = lander("pdp8", tape).stderr
    assert "CDF 20 (6221) at 0202 does nothing on this 4K machine" in said and "BSW" in said
    assert re.findall(r"--memory \d+", said) == ["--memory 12"]
    assert "--memory" not in lander("pdp8", tape, "--memory", 12).stderr


def test_a_jump_to_a_field_that_is_not_fitted_is_called_that(lander, file):
    said = lander("pdp8", file(punch({0o200: "6232 5200"})), "--memory", 8, "--steps", 9).stderr
    assert "no field 3. That needs --memory 16" in said and "multiplier" not in said


def test_the_notice_says_1_instruction_in_the_singular(lander, hello):
    assert "after 1 instruction;" in lander("pdp8", hello, "--steps", 1).stderr


def test_what_may_be_a_damaged_section_gets_a_notice(lander, file):
    done = lander("pdp8", file(LOST_ADDRESS))
    assert (done.stdout, "8 frames were not loaded" in done.stderr) == ("HI\n", True)


@pytest.mark.parametrize(
    ("options", "switches", "start"), [("--switches 7777", 0o7777, 0o200), ("--start 20", 0, 0o20)]
)
def test_the_panel_with_no_tape_is_set_as_the_options_say(options, switches, start, monkeypatch):
    opened = []
    monkeypatch.setattr(
        "lander.cli.terminal_app.open_front_panel", lambda computer, *_: opened.append(computer)
    )
    for arguments in (options.split(), []):
        assert CliRunner().invoke(main, ["pdp8", "--panel", *arguments]).exit_code == 0
    assert (opened[0].processor.switches, opened[0].processor.pc) == (switches, start)
    assert opened[1] is None
