"""A question mark asks for a hint wherever the game is played, and never answers a question."""

from click.testing import CliRunner

from lander.cli import main
from lander.controllers.actions import Stop
from lander.controllers.logbook import Help
from lander.lunar.formats import schedule, schedule_files
from lander.lunar.game.actions import OpenLink
from lander.lunar.game.entry import open_logbook
from lander.storage.disk import DataFolder
from tests import needs
from tests.lander.player import Player
from tests.lander.tui.user import in_the_app
from tests.terminal import at_a_terminal


def test_through_a_pipe_a_question_mark_prints_a_hint_before_the_next_rate_and_burns_nothing(
    lander,
):
    done = lander("play", keys="0\n" * 7 + "?\n167\n" + "200\n" * 6 + "0\nNO\n")
    assert done.returncode == 0 and "TYPE ?" not in done.stdout
    assert done.stdout.index("HINT: BURN 167.") < done.stdout.index("K=:167")
    flown = schedule_files.from_lines(done.stdout.splitlines(), "").rates
    assert flown == schedule.parse("0x7 167 200x6 0")


@needs.pseudo_terminal
def test_at_a_terminal_the_flight_is_logged_as_having_had_hints():
    with at_a_terminal("play") as (user, _):
        user.expect("K=:")
        user.send("?\r8\r")
        user.expect("HINT: BURN 0.")
        user.expect("15920.0")
        user.send("\x04")
    [entry] = open_logbook(kept := DataFolder()).entries.values()
    kept.close()
    assert (entry.turns, entry.help) == (("8",), Help.HINTS)


def test_the_help_of_play_mentions_the_question_mark():
    assert "? there for a hint" in " ".join(CliRunner().invoke(main, "play -h").output.split())


def test_a_serial_terminal_beside_the_app_gets_a_hint_but_is_not_told_to_ask_for_one():
    player = Player(line_baud=9600)
    player.line.sent = "?\r"
    player.wait()
    assert "HINT: BURN 0." in player.line.printed and "TYPE ?" not in player.line.printed
    player.fly("8")
    assert (player.game.flight.log.rates, player.game.flight.entry.help) == ([8], Help.HINTS)


@in_the_app()
async def test_the_apps_own_keyboard_gets_a_hint(user):
    await user.type("?\r")
    assert "HINT: BURN 0." in user.sees and user.player.game.flight.log.rates == []


def test_a_challenge_with_no_hints_gives_none():
    player = Player()
    player.do(OpenLink("#v=1&fuel=22000&help=preview"))
    player.type("?\r")
    assert "NO HINT. THIS CHALLENGE" in player.paper and player.game.flight.log.rates == []


def test_a_question_mark_after_a_landing_repeats_the_question_and_counts_as_no_hint():
    player = Player()
    player.fly("0x12")
    question, logged = player.game.host.row, player.game.flight
    player.type("?\r")
    assert player.paper.rstrip().endswith(f"NO FLIGHT UNDER WAY.\n{question}")
    assert logged.entry.help is Help.PREVIEW


def test_a_question_mark_in_a_program_that_is_no_lander_repeats_the_question():
    player = Player()
    player.do(Stop())
    player.type('E A\r1.1 A "N"N;T N*2,!\rG\r?\r')
    assert player.paper.rstrip().endswith("NO FLIGHT UNDER WAY.\nN:")
    player.type("21\r")
    assert "42.0" in player.paper
