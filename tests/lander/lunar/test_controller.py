"""The game as the full screen has it, with no screen, and a clock that the test moves."""

import time
from decimal import Decimal

import pytest

from emulators.focal.arithmetic import Arithmetic
from lander import LanderError
from lander.focal.engines import InterpreterEngine
from lander.focal.listing import parse_listing
from lander.lunar.controller import Deck
from lander.lunar.program import listings
from lander.lunar.program.game import Setup
from lander.lunar.program.tuning import EXPERIMENTS, MARTINS_FIX, Tuning, tuned, tuning_of
from lander.lunar.schedules import schedule, schedule_files
from lander.lunar.story.steps import Story, own_dip
from tests.terminal import Clock

MARGIN_RETYPED = "8.1 S S=M*V/(U*K*(W+FSQT(W*W+V/U)))+.0005"


class Player:
    def __init__(self, listing=None, **setup):
        self.clock = Clock()
        self.deck = Deck(Setup(listing or listings.bundled(), **setup), clock=self.clock)
        self.wait()

    def wait(self):
        for _ in range(100_000):
            self.clock.now += 0.1
            self.deck.advance()
            if not self.deck.busy:
                return self.deck.words
            time.sleep(0.001 * self.deck.coach.thinking)
        raise AssertionError("it never came to rest")

    def do(self, action, *arguments):
        getattr(self.deck, action)(*arguments)
        return self.wait()

    def type(self, keys):
        return self.do("type", keys)

    def fly(self, text):
        return self.type("".join(f"{rate}\r" for rate in schedule.parse(text)))

    @property
    def program(self):
        return self.deck.game.host.machine.program()

    @property
    def paper(self):
        return self.deck.paper.text


@pytest.mark.parametrize("tuning", EXPERIMENTS.values())
def test_a_tuning_changes_only_its_own_lines_and_can_be_read_back(program, tuning):
    lines = tuned(program, tuning).lines
    changed = [number for number in lines if lines[number] != program.lines[number]]
    assert len(changed) == (tuning != Tuning()) + bool(tuning.tolerance)
    assert tuning_of(lines) == tuning


def test_the_fix_knows_other_spellings():
    listing = parse_listing(b"8.1 s s=m*v/[z*k*<w+fsqt(w*w+v / z)> ] + 0.05;d 9", "a.fc")
    assert tuned(listing, MARTINS_FIX).lines[810].endswith("V /(2*Z))> ]+1E-6;D 9")


@pytest.mark.parametrize(
    ("typed", "why"), [(MARGIN_RETYPED, "08.10 is your own"), ('E A\r1.1 T "A",!', "no formula")]
)
def test_the_physics_switch_never_changes_a_line_that_the_user_wrote(engine, typed, why):
    player = Player(engine=engine)
    player.type(f"\x03{typed}\r")
    theirs = player.program
    for _ in range(2):
        assert why in player.do("toggle_physics")
    player.do("toggle_arithmetic")
    assert player.program == theirs


def test_other_changes_survive_the_switches_and_are_kept_at_a_reset(home):
    player = Player()
    player.do("toggle_physics")
    assert player.deck.leave() == []
    player.type("\x031.45 S H=60\rG\r")
    for switch in ("toggle_physics", "toggle_arithmetic", "toggle_physics"):
        player.do(switch)
    assert (player.deck.game.log.craft.altitude, player.deck.game.tuning) == (60, MARTINS_FIX)
    assert str(home / "programs" / "unsaved-1.fc") in player.do("new_game")
    assert "01.45 S H=60" in (home / "programs" / "unsaved-1.fc").read_text()
    assert player.deck.game.log.craft.altitude == 120 and len(player.deck.leave()) == 1


def test_a_reset_that_cannot_keep_the_program_does_not_happen(home):
    player = Player()
    player.type("\x031.45 S H=60\r")
    home.write_text("not a folder")
    assert "Cannot write" in player.do("new_game") and 145 in player.program


@pytest.mark.parametrize("change", ["1.45 S G=.002", "4.15 S Q=Q*.99", "5.05 S V=V+.01"])
@pytest.mark.parametrize("help", ["hint", "toggle_autopilot"])
def test_the_pilot_promises_nothing_of_a_changed_program(change, help):
    player = Player()
    player.type(
        f"\x03{change.replace('5.05', '9.1')};S P=3600*V\rG\r"
        if "5.05" in change
        else f"\x03{change}\rG\r"
    )
    assert "has been changed" in player.do(help)
    assert player.deck.game.log.rates == []


def test_the_pilot_helps_with_a_margin_that_the_user_typed():
    player = Player()
    player.type(f"\x03{MARGIN_RETYPED}\rG\r")
    player.do("toggle_autopilot")
    assert "PERFECT" in player.paper and player.deck.game.tuning.margin == Decimal(".0005")


def test_crash_read_the_debrief_go_back_and_follow_the_hints(program, engine):
    player = Player(program, engine=engine)
    assert "can no longer be saved" in player.fly("0x8")
    assert "last possible at 70 s, with 167 in place of your 0" in player.fly("0x4")
    while "perfect landing, at" not in player.deck.words:
        player.type(player.do("hint").split()[2].rstrip(".") + "\r")
    assert "<<< BACK TO 70 SECS\n      70 " in player.paper and "PERFECT" in player.paper
    assert player.deck.spectator.best.craft.mph < 1
    assert (
        schedule_files.from_lines(player.paper.split("\n"), "").rates == player.deck.game.log.rates
    )


def test_the_autopilot_saves_the_flight_that_it_once_lost_and_sets_no_record():
    player = Player()
    player.fly("0x7 180 200x6 135")
    player.type("12")
    player.do("toggle_autopilot")
    assert "PERFECT" in player.paper and player.deck.spectator.best is None


def test_going_back_gives_the_same_bits_and_never_loses_an_edit(engine):
    player = Player(engine=engine)
    player.fly("0x7 170")
    player.type("5\r200\r")
    before = player.deck.game.log.craft
    for _ in range(2):
        player.do("take_back")
    player.fly("170 200")
    assert player.deck.game.log.craft == before and len(player.deck.turns_flown()) == 9
    player.type("\x031.45 C MINE\r")
    assert "has been changed" in player.do("take_back") and 145 in player.program


def test_a_graze_is_explained_and_can_be_taken_back():
    player = Player()
    assert "root of a negative number" in player.fly("0x7 166.764 200x6 167.71971")
    player.do("take_back")
    assert player.deck.game.asks_for_rate and len(player.deck.game.log.rates) == 14


@pytest.mark.parametrize(("arithmetic", "rate"), [("ieee", "164.31426785"), ("pdp8", "164.3153")])
def test_going_through_the_moon_is_noticed_at_that_moment(arithmetic, rate):
    player = Player(engine=InterpreterEngine(Arithmetic(arithmetic)))
    assert "Moon" not in player.fly(f"0x7 {rate} 200x6")
    assert "flew through the Moon" in player.fly("200")
    assert [mark.label for mark in own_dip(player.deck.game.flight).chart.marks] == [
        "probe 1",
        "probe 2",
    ]


def test_martins_rate_on_the_pdp8_is_explained():
    player = Player()
    assert "its edge is 164.3152" in player.fly("0x7 164.31426784")
    assert "164.31426784\n" in player.paper.partition("\n      70 ")[2][:80]
    assert "5.58 MPH. That is Martin's rate" in player.fly("200x7")


def test_the_instrument_can_be_turned_off():
    player = Player()
    player.fly("0x8")
    assert "saved" not in player.do("toggle_teaching") and player.deck.spectator.outlook is None


def test_each_step_of_the_story_plays_as_it_is_told(program):
    story, player = Story(program), Player(program)
    for step in map(story.step, range(len(story))):
        player.do("demonstrate", step.flight)
        assert player.paper.rpartition("VELOCITY OF")[2].split()[0] == step.flight.report.impact
    assert story.step(3).line.text == f"08.10 {program.lines[810]}"
    assert "from 164.31426784 to 164.3152" in story.step(5).words


def test_the_game_moves_to_the_cpu_in_mid_flight(tape):
    player = Player()
    player.fly("0x7 170")
    player.type("20")
    player.do("toggle_engine")
    player.type("0\r")
    player.fly("200x5 170 0 0 30 0 8 10 9 100")
    assert player.deck.computer and "21.36 M.P.H." in player.paper


def test_programs_are_opened_and_saved(tmp_path):
    player = Player()
    player.do("open_program", listings.examples()["Three sums that should be zero"])
    assert "=-0.420809E-04" in player.paper
    player.type("9.1 C MINE\r")
    assert "saved as" in player.do("save_program", tmp_path / "a.fc")
    assert "No such file" in player.do("open_program", tmp_path / "none")
    assert player.deck.leave() == [] and player.program[910] == "C MINE"
    player.do("new_game")
    assert player.deck.game.asks_for_rate


def test_a_failed_fetch_says_why_and_the_game_goes_on(monkeypatch):
    def offline(original):
        raise LanderError("could not fetch it")

    monkeypatch.setattr("lander.lunar.controller.download", offline)
    player = Player()
    assert player.do("fetch") == "The game goes on, but we could not fetch it."
    player.fly("0")
    assert player.deck.game.log.craft.time == 10


def test_one_action_fetches_storers_listing(storer, tape, monkeypatch, home):
    listing = (home / "lunar.fc").read_bytes()
    (home / "lunar.fc").unlink()
    monkeypatch.setattr(
        "lander.lunar.controller.download", lambda original: original.install(listing)
    )
    player = Player()
    player.do("fetch")
    assert player.program == storer.lines and "CONTROL CALLING" in player.paper
