"""A line with a character that a Teletype lacks is not entered, wherever it is typed."""

import pytest

from lander.controllers.actions import Stop, Type
from lander.lunar.game.actions import Burn, ProposeRate
from lander.pdp8.actions import RunSample
from lander.pdp8.tapes import samples
from tests.lander.player import Player
from tests.recorded import INPUTS
from tests.terminal import at_a_terminal


def on_one_line(text):
    return " ".join(text.split())


@pytest.mark.parametrize("one_at_a_time", [False, True])
@pytest.mark.parametrize(
    ("keys", "named"),
    [
        ("１７０", "U+FF11 (fullwidth digit one)"),
        ("17–0", "U+2013 (en dash)"),
        ("1\u200b70,8", "U+200B (zero width space)"),
        ("1~70", "no number has ~ in it"),
    ],
)
def test_no_part_of_a_rate_is_burnt(keys, named, one_at_a_time, runtime):
    player = Player(runtime=runtime)
    player.do(*map(Type, f"{keys}\r" if one_at_a_time else [f"{keys}\r"]))
    assert player.game.flight.log.rates == [] and named in on_one_line(player.paper)
    assert player.paper.rstrip().endswith("K=:")
    player.type("9\r")
    assert player.game.flight.log.rates == [9]


def test_a_pasted_line_is_refused_whole_though_it_starts_with_a_good_answer():
    player = Player()
    player.type("170,5–2\r8\r")
    assert player.game.flight.log.rates == [8]


@pytest.mark.parametrize("one_at_a_time", [False, True])
def test_no_part_of_a_command_is_stored_or_obeyed(one_at_a_time):
    player, keys = Player(), "30.1 T 5–2\r30.2 C\r"
    player.do(Stop(), *map(Type, keys if one_at_a_time else [keys]))
    assert 3010 not in player.program and player.program[3020] == "C"


def test_the_pages_field_names_the_character():
    player = Player()
    player.do(ProposeRate("１７０"))
    assert "U+FF11" in player.sees.instruments.preview.refusal
    assert "U+FF11" in player.do(Burn("１７０")) and player.game.flight.log.rates == []


def test_a_bare_pdp8_gets_no_part_of_a_line_with_a_character_that_a_teletype_lacks():
    player = Player()
    player.do(RunSample(next(each.title for each in samples() if "typewriter" in each.title)))
    player.type("AB–C\rDE")
    paper = on_one_line(" ".join(player.sees.paper.lines))
    assert paper.startswith("This line is not entered") and paper.endswith("(en dash). DE")


def test_a_pipe_is_told_on_standard_error_and_fails(lander):
    done = lander("focal", keys=(INPUTS / "lookalike-keys.txt").read_bytes() + b"T 7,!\n")
    named = [line.partition("U+")[2][:4] for line in done.stderr.splitlines()]
    assert (done.returncode, named) == (1, ["201C", "2013", "02C6", "00B3", ""])
    assert done.stdout.count("=") == 1 and "7.0000" in done.stdout


def test_a_terminals_bytes_are_read_as_utf_8():
    with at_a_terminal("play") as (user, _):
        user.expect("K=:")
        for letter in "１ěď😛":  # The last three have the bytes that start an 8-bit special key.
            user.send(f"{letter}70\r")
            user.expect(f"U+{ord(letter):04X}")
        user.send("\x04")


def test_the_return_after_an_exhibits_question_mark_flies_no_turn():
    player = Player(idle=90, line_baud=19200)
    assert player.line.printed.startswith("TYPE ? AT ANY K=: FOR A HINT.")
    player.line.sent = "?\r\n"
    player.wait()
    assert "HINT: BURN" in player.line.printed and player.game.flight.log.rates == []
    player.line.sent = "\r"
    player.wait()
    assert player.game.flight.log.rates == [0]
