"""The commands, as processes, through pipes."""

import csv
import json
import math
import os
import re
import signal
import subprocess
import zipfile

import pytest

from lander.cli import COMMANDS, main
from lander.cli.solve import solve
from lander.storage import files
from tests import needs, recorded
from tests.terminal import running

PRINTOUT = recorded.PRINTOUT["paper"].replace("\r\n", "\n")
BURNS = recorded.PRINTOUT["burns"]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", " \n"])
def test_with_no_originals_play_flies_our_listing_and_says_so(lander, line_end):
    done = lander("play", keys="\ufeff" + line_end.join([*BURNS, "no"]))
    assert (done.returncode, PRINTOUT in done.stdout, done.stdout[-4:]) == (0, True, ":NO\n")
    [notice] = done.stderr.splitlines()
    assert "bundled" in notice and "lander fetch" in notice


@pytest.mark.parametrize("runtime", ["interpreter", "cpu"])
def test_play_runs_storers_listing_once_it_is_there(lander, storer, tape, runtime):
    done = lander("play", "--engine", runtime, keys="\n".join([*BURNS, "NO\n"]))
    assert (done.returncode, done.stderr, PRINTOUT in done.stdout) == (0, "", True)
    assert done.stdout.startswith("CONTROL") and not done.stdout.rstrip().endswith("*")


def test_focal_runs_a_file_and_exits(lander):
    done = lander("focal", recorded.FOLDER / "orbit.fc")
    assert (done.returncode, done.stdout) == (0, (recorded.FOLDER / "orbit.txt").read_text("utf-8"))


@pytest.mark.parametrize(
    ("name", "words"), [("primes", "=  29\n=  31"), ("rounding", "=-0.420809E-04")]
)
def test_the_example_programs_print_their_results(lander, name, words):
    done = lander("focal", files.bundled("programs", f"{name}.fc"))
    assert (done.returncode, words in done.stdout) == (0, True)


def test_the_sine_example_plots_a_dying_wave(lander):
    columns = [
        len(row)
        for row in lander("focal", files.bundled("programs", "sine.fc")).stdout.split("*\n")
    ]
    wave = [31 + 28 * math.sin(0.4 * n) * math.exp(-0.05 * n) for n in range(30)]
    assert columns[:30] == [int(spaces) for spaces in wave]


def test_an_error_is_explained_and_gives_a_failing_status_for_a_file_but_not_at_the_prompt(
    lander, tmp_path
):
    (tmp_path / "a.fc").write_text("1.1 S X=7;T 1/0", "utf-8")
    done = lander("focal", tmp_path / "a.fc")
    assert (done.returncode, done.stdout) == (1, "?28.73 @ 01.10 \nDivision by zero.\n")
    done = lander("focal", "-i", tmp_path / "a.fc", keys="t x\n")
    assert (done.returncode, done.stdout.endswith("*T X\n=    7.0000*\n")) == (0, True)


@pytest.mark.parametrize("name", ["modify new search", "control-c at ask", "lower case", "rubout"])
def test_the_raw_option_prints_the_teletypes_exact_bytes(lander, name):
    dialogue = next(entry for entry in recorded.DIALOGUES if entry["name"] == name)
    assert lander("focal", "--raw", keys=dialogue["keys"]).stdout == "*" + dialogue["paper"]


def test_raw_shows_a_file_being_typed_in_as_if_by_hand(lander, tmp_path):
    (tmp_path / "a.fc").write_text("1.1 S X=7\n1.2 T X,!\n", "utf-8")
    by_hand = lander("focal", "--raw", keys="01.10 S X=7\r01.20 T X,!\rG\r").stdout
    assert by_hand.startswith("*01.10 S X=7\r\n*01.20")
    assert lander("focal", "--raw", "-i", tmp_path / "a.fc").stdout == by_hand


def test_a_files_command_that_is_too_long_for_decs_focal_is_reported(lander, tape, tmp_path):
    (tmp_path / "a.fc").write_text("T " + "1+" * 200 + "1\n", "utf-8")
    done = lander("focal", tmp_path / "a.fc", "--engine", "cpu")
    assert (done.returncode, done.stdout.startswith("?")) == (1, True)


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("play", 1, "input ended while ASK"),
        ("play --program original", 1, "lander fetch"),
        ("play --engine cpu", 1, "lander fetch"),
        ("play --engine cpu --arithmetic ieee", 2, "own arithmetic"),
        ("play --physics fixed --program {orbit}", 1, "no line 08.10"),
        ("play --terminal asr33", 2, "--port"),
        ("focal {tmp}/none.fc", 1, "No such file"),
        ("focal {tmp}", 1, "it is a folder"),
        ("compare --file {tmp}", 1, "it is a folder"),
        ("calc --rom {tmp} 1", 1, "it is a folder"),
        ("focal {tmp}/big", 1, "2,048 KB"),
        ("focal --port {tmp}/none", 1, "does not exist; ports attached"),
        ("focal --port {tmp}/big", 1, "not a working serial port"),
        ("focal --port nonsense://", 1, "not known"),
        ("pdp8 {orbit}", 1, "not a BIN tape"),
        ("pdp8 {orbit} --start 8", 2, "octal"),
        ("compare 0 -5", 2, "turn 2"),
        ("compare --margin nan", 2, "from 0 to 1"),
        ("compare --jsn", 2, "No such option"),
        ("calc 5 sin", 2, "the keys are SEL NXT"),
        ("calc --rom {orbit} 1", 1, "187 bytes"),
        ("calc --rom {tmp}/bad.zip 1", 1, "damaged"),
        ("calc --save-rom {tmp}/bad.zip", 1, "exists"),
        ("solve calc --height 99999999", 2, "9999"),
        ("", 1, "lander play"),
        ("--physics fixed play", 2, "after `play`"),
        ("--idle 5", 2, "for --exhibit"),
        ("--exhibit --idle nan", 2, "not a number of seconds"),
        ("pdp8 focal --key-gap nan", 2, "not a number of seconds"),
        ("play --margin .1 --program {orbit}", 1, "no line 08.10"),
        ("play --port a --port b", 2, "only the one"),
        ("play --port socket://127.0.0.1", 1, "a port from 1 to 65535"),
        ("play --port socket://127.0.0.1:x --exhibit", 1, "a port from 1 to 65535"),
        ("focal --reader {orbit}", 2, "--engine cpu"),
        ("focal --save {tmp}/no/such.fc", 1, "no such folder"),
        ("punch {tmp}/big {tmp}/big", 2, "named twice"),
        ("pdp8", 2, "--panel"),
        ("pdp8 --panel", 1, "needs a terminal"),
        ("solve lunar --physics exact --arithmetic pdp8", 2, "only IEEE"),
        ("solve lunar --after 5", 2, "turn 1"),
        ("sweep --from 170 --to 160", 2, "below --to"),
        (f"sweep --from 170.{'0' * 40}z", 2, "not a rate"),
        ("sweep --from 0 --to 20", 2, "would refuse"),
        ("compare --plot x.gif", 2, ".svg or .png"),
    ],
)
def test_failures_name_their_cause(lander, tmp_path, arguments, status, words):
    (tmp_path / "big").write_text("C\n" * (files.MAX_PROGRAM_BYTES // 2 + 1), "utf-8")
    (tmp_path / "bad.zip").write_text("PK", "utf-8")
    orbit = recorded.FOLDER / "orbit.fc"
    done = lander(*(word.format(tmp=tmp_path, orbit=orbit) for word in arguments.split()))
    assert (done.returncode, words in done.stderr) == (status, True), done.stderr


@pytest.mark.parametrize(
    "command", ["focal", "calc --rom", "compare --file", "fetch --from", "ports"]
)
def test_a_files_name_cannot_control_the_terminal(lander, command):
    said = lander(*command.split(), "a\x1b]0;title\x07\x9b2J").stderr
    assert "title" in said and not set(said) & set("\x1b\x07\x9b")


@needs.symlinks
@pytest.mark.parametrize("command", ["focal --save {loop}", "punch {loop} {loop}.pt"])
def test_a_loop_of_symlinks_gets_a_message_at_the_start(lander, tmp_path, command):
    (loop := tmp_path / "loop").symlink_to("loop")
    done = lander(*(word.format(loop=loop) for word in command.split()))
    assert (done.returncode, done.stdout, "symbolic links" in done.stderr) == (1, "", True)


def test_an_input_is_not_written_over_under_another_of_its_names(lander, tmp_path):
    (listing := tmp_path / "a.fc").write_bytes(b"1.1 Q\n")
    (other_name := tmp_path / "b.fc").hardlink_to(listing)
    done = lander("punch", listing, other_name)
    assert (done.returncode, "named twice" in done.stderr) == (2, True)


@needs.fork
@pytest.mark.parametrize("command", [["focal", recorded.FOLDER / "orbit.fc"], ["compare"]])
def test_a_closed_output_is_named(command):
    with running(*command, stderr=subprocess.PIPE, preexec_fn=lambda: os.close(1)) as process:
        assert (process.stderr.read()[:32], process.wait(30)) == (
            b"Error: standard output is closed",
            1,
        )


def test_bare_compare_tells_the_story_even_in_ascii(lander):
    done = lander("compare", PYTHONIOENCODING="ascii")
    said = " ".join(done.stdout.split())
    assert (
        said.startswith("With the bug, the lander dips 1.56 inches") and "altitude, inches" in said
    )
    assert said.index("3.56") < said.index("Verdict") < said.index("08.10") < said.index("probe 1")
    assert said.isascii() and "?" not in said


def test_compare_gives_the_same_flights_as_json_and_as_csv(lander):
    models = json.loads(lander("compare", *BURNS, "--margin", "0", "--json").stdout)["models"]
    assert [(m["physics"], m["arithmetic"], m.get("margin")) for m in models] == [
        ("1969", "pdp8", None),
        ("fixed", "pdp8", None),
        ("1969", "ieee", None),
        ("fixed", "ieee", None),
        ("exact", "ieee", None),
        ("1969", "ieee", 0),
        ("1969", "pdp8", 0),
    ]
    assert (models[0]["burns"], models[0]["printed"]["impact"]) == (BURNS, "21.36")
    rows = list(csv.DictReader(lander("compare", *BURNS, "--csv").stdout.splitlines()))
    assert [float(row["impact_mph"]) for row in rows] == [m["impact_mph"] for m in models[:5]]


def test_the_solvers_rates_give_the_stated_landing_when_they_are_played(lander):
    for model in json.loads(lander("solve", "lunar", "--json").stdout)["models"][:4]:
        options = ["--physics", model["physics"], "--arithmetic", model["arithmetic"]]
        paper = lander("play", *options, keys="\n".join([*model["burns"], "NO"])).stdout
        said = "AT {time} SECS IMPACT VELOCITY OF {impact} M.P.H. FUEL LEFT: {fuel} LBS"
        assert said.format(**model["printed"]) in " ".join(paper.split())


@pytest.mark.parametrize("full_burn", [7, 9])
def test_the_take_off_can_be_tried_with_another_full_burn(lander, full_burn):
    found = json.loads(lander("solve", "calc", "--full-burn", full_burn, "--json").stdout)
    assert max(row["burn"] for row in found["table"]) == full_burn


def test_solve_calc_counts_the_best_landings_or_says_that_there_is_none(lander):
    best = json.loads(lander("solve", "calc", "--json").stdout)
    assert (best["fuel"], best["count"], len(best["burns"])) == (9, 62_783, 14)
    assert "by 9 sequences" in lander("solve", "calc", "--method", "takeoff").stdout
    assert "No perfect landing" in lander("solve", "calc", "--fuel", "89").stdout


def test_calc_shows_the_display_after_each_key(lander, tmp_path):
    steps = json.loads(lander("calc", "--json", keys="sel 6\nNxt off on 12*3 =").stdout)["steps"]
    assert " ".join(step["key"] for step in steps) == "SEL 6 NXT OFF ON 1 2 x 3 ="
    assert steps[2]["segments"] == [0x6F, 0x6F, 0x5B, 0x3F, 0, 0x4F, 0x3F, 0x3F, 0, 0, 0]
    assert (steps[3]["text"].strip(), steps[-1]["text"]) == ("", "12x 3=  36")
    assert [row[:12] for row in lander("calc", "8").stdout.splitlines()] == [
        "          _",
        "8        |_|",
        "         |_|",
    ]


def test_a_saved_rom_runs_bare_or_zipped(lander, tmp_path):
    assert lander("calc", "--save-rom", tmp_path / "rom").returncode == 0
    with zipfile.ZipFile(tmp_path / "rom.zip", "w") as archive:
        archive.write(tmp_path / "rom", "mp1030")
        archive.writestr("micro.pla", "other")
    runs = {lander("calc", "--rom", tmp_path / name, "7x6=").stdout for name in ("rom", "rom.zip")}
    assert runs == {lander("calc", "7x6=").stdout}


@pytest.mark.parametrize("ending", ["close", pytest.param("interrupt", marks=needs.posix_signals)])
def test_endless_output_ends_without_a_traceback(tmp_path, ending):
    (tmp_path / "a.fc").write_text('1.1 T "X"!;G 1.1', "utf-8")
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with running("focal", tmp_path / "a.fc", **pipes) as process:
        assert process.stdout.readline() == f"X{os.linesep}".encode()
        if ending == "close":
            process.stdout.close()
        else:
            process.send_signal(signal.SIGINT)
            process.stdout.read()
        assert (process.stderr.read().strip() in (b"", b"Aborted!"), process.wait(30)) == (True, 1)


@pytest.mark.parametrize("command", ["compare", "compare --json", "calc 1", "focal", "--help"])
def test_a_pipe_that_has_closed_ends_the_command_quietly(command):
    reading, writing = os.pipe()
    os.close(reading)
    streams = {"stdin": subprocess.DEVNULL, "stdout": writing, "stderr": subprocess.PIPE}
    with running(*command.split(), **streams) as process:
        os.close(writing)
        assert (process.stderr.read(), process.wait(30)) == (b"", 1)


@pytest.mark.parametrize("command", ["compare", "calc 1", "--help"])
def test_output_that_cannot_be_written_is_one_message_and_a_failure(tmp_path, command):
    (path := tmp_path / "only-for-reading").touch()
    with (
        path.open("rb") as file,
        running(*command.split(), stdout=file, stderr=subprocess.PIPE) as process,
    ):
        [message] = process.stderr.read().splitlines()
        assert (message.startswith(b"Error: "), process.wait(30)) == (True, 1)


def test_every_help_has_an_example():
    commands = [
        main,
        *(main.get_command(None, name) for name in COMMANDS),
        *(solve.get_command(None, name) for name in solve.list_commands(None)),
    ]
    assert [command.name for command in commands if "Example" not in command.help] == []


@pytest.mark.parametrize(
    ("given", "arithmetic", "other"),
    [
        ([], "IEEE", "PDP-8, with the bug, the lander lands at 5.58 MPH."),
        (["0x7 164.31426785 200x8"], "IEEE", "differently. On Storer's PDP-8"),
        (["0x12"], "PDP-8", None),
        (["0x12", "--arithmetic", "ieee"], "IEEE", None),
        (["0x12", "--model", "fixed-ieee"], "IEEE", None),
        (["0x7 164.3152 200x7"], "PDP-8", "differently. On a modern computer"),
        (["#v=1&rates=0x12&arithmetic=ieee"], "IEEE", None),
    ],
)
def test_compare_shows_one_arithmetic_and_says_if_the_other_differs(
    lander, given, arithmetic, other
):
    text = lander("compare", *given, COLUMNS="200").stdout
    rows = re.findall(r"^(\w+(?: [A-Z][\w-]+)?) +\d+\.\d\d  ", text, re.M)
    assert rows == [f"1969 {arithmetic}", f"fixed {arithmetic}", "exact"]
    assert other in text if other else "fewer digits" not in text


def test_the_help_groups_its_options_with_the_serial_lines_last(lander):
    text = lander("--help").stdout
    headings = re.findall(r"^(\w[\w ]+):$", text, re.M)
    assert headings == ["Commands", "The game", "Experiments", "Other options", "A serial terminal"]
    assert "--cr-fill" in text.partition("A serial terminal:")[2]
