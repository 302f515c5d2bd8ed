"""The firmware against the reference, by key presses and lit segments alone."""

import operator
import random
from collections import Counter

import pytest

from emulators.mathemagician import display
from emulators.mathemagician.board import Mathemagician
from lander.calculator import firmware
from lander.calculator.keys import parse_keys
from lander.calculator.readout import read_ending, read_position
from lander.calculator.reference.rules import START
from lander.calculator.solver.routes import advise
from tests.recorded import INPUTS
from tests.samples import some

ROBVES = ["36000", "44100", "52200", "53010", "60300", "61110", "62001", "70020", "70101"]


def powered_on(seed=0):
    """Return a board whose RAM and registers start at random, as a real chip's do."""
    board, chance = Mathemagician(firmware.ours().rom), random.Random(seed)
    chip = board.chip
    chip.ram[:] = chance.choices(range(16), k=128)
    chip.a, chip.x, chip.y = chance.randrange(16), chance.randrange(8), chance.randrange(16)
    chip.status, chip.status_latch = chance.choices([False, True], k=2)
    return board


def press(board, keys):
    for key in parse_keys(keys):
        board.press(key)
    board.run(100_000)
    return display.as_text(board.segments)


def test_random_games_follow_the_reference_to_every_kind_of_ending():
    seen = Counter()
    for seed in range(60):
        board, chance, position = powered_on(seed), random.Random(seed), START
        press(board, "SEL 6 NXT")
        skill, heavy = chance.choice([0, 0.8, 1]), chance.random() < 0.3
        while not position.ending:
            assert (read_position(board.segments), read_ending(board.segments)) == (position, None)
            guess = chance.randint(7 if heavy else 0, 9)
            burn = advise(position).burn if chance.random() < skill else guess
            seen.update(climbing=position.velocity < 0, short_of_fuel=burn > position.fuel)
            press(board, str(burn))
            position = position.after(burn)
        assert read_position(board.segments) == position._replace(height=0)
        assert read_ending(board.segments) == position.ending
        assert sum(display.lamps(board.segments)) == 1
        seen[position.ending] += 1
    assert set(+seen) == {"perfect", "repairable", "crash", "climbing", "short_of_fuel"}


@pytest.mark.parametrize("opening", ROBVES)
def test_robves_landings_are_perfect_when_typed_all_at_once(opening):
    board = powered_on()
    assert press(board, f"SEL 6 NXT {opening} 99999999") == "18  4    4"
    assert press(board, "9") == " 9  0    0"
    assert read_ending(board.segments) == "perfect"


def expected_answer(a, sign, b):
    if sign != "/":
        return str({"+": operator.add, "-": operator.sub, "x": operator.mul}[sign](a, b))
    return "E" if not b else f"{a // b}r{a % b}" if a % b else str(a // b)


@pytest.mark.parametrize("sign", "+-x/")
def test_each_kind_of_sum_gives_the_right_answer(sign):
    board, chance = powered_on(ord(sign)), random.Random(sign)
    edges = [(a, b) for a in (0, 1, 10, 99) for b in (0, 1, 50, 99)]
    for a, b in edges + [(chance.randrange(100), chance.randrange(100)) for _ in range(30)]:
        assert (
            press(board, f"{a}{sign}{b}=") == f"{a:2}{sign}{b:2}={expected_answer(a, sign, b):>4}"
        )
        if expected_answer(a, sign, b) == "E":
            press(board, "NXT")


@pytest.mark.parametrize(
    ("keys", "shown"),
    [
        ("", " 0        "),
        ("123", "12        "),
        ("5+-x3", " 5x 3     "),
        ("2+3+", " 5+       "),
        ("2+3+4=", " 5+ 4=   9"),
        ("2+3x4=", " 5x 4=  20"),
        ("8/2=x3=", " 4x 3=  12"),
        ("50+50+", "         E"),
        ("2-5+", "         E"),
        ("7/2+", "         E"),
        ("5+=", " 5+       "),
        ("5+3 NXT", " 0        "),
        ("5 ? _ r", " 5        "),
        ("SEL", "         ?"),
        ("SEL 3 NXT", "         E"),
        ("SEL 0 NXT 7", "         E"),
        ("SEL 0 NXT NXT 7", " 7        "),
        ("50+60+1=", "         E"),
        ("50+60+1= NXT 1+2=", " 1+ 2=   3"),
        ("5/0=7+1=", " 5/ 0=   E"),
        ("5/0+1 NXT 2x3=", " 2x 3=   6"),
        ("5/0= SEL 6 NXT", "99 20  300"),
        ("SEL 6 NXT", "99 20  300"),
        ("SEL 6 NXT + = ? r", "99 20  300"),
        ("SEL 6 NXT 999999", "45- 4  240"),
        ("SEL 6 NXT 00000000 55", "99 60    0"),
        ("SEL 6 NXT 00000000 NXT", "99 20  300"),
        ("SEL 6 NXT 5 SEL NXT 2x2=", " 2x 2=   4"),
    ],
)
@pytest.mark.parametrize("two_players", [False, True])
def test_odd_sequences_of_keys_follow_our_own_conventions(keys, shown, two_players):
    board = powered_on(len(keys))
    board.two_players = two_players
    assert press(board, keys) == shown


class Sums:
    """What docs/reference/calculator.md says of sums, in Python."""

    def __init__(self):
        self.left, self.sign, self.right, self.answer = 0, " ", None, None

    def press(self, key):
        if self.answer == "E" and key != "NXT":
            return
        if key == "NXT" or (key.isdigit() and self.answer):
            self.__init__()
        if key.isdigit() and self.sign == " ":
            self.left = self.left if self.left > 9 else 10 * self.left + int(key)
        elif key.isdigit():
            self.right = self.right if (self.right or 0) > 9 else 10 * (self.right or 0) + int(key)
        elif key in "=+-x/" and self.right is not None:
            self.answer = expected_answer(self.left, self.sign, self.right)
        if self.answer == "E":
            return
        if key in "+-x/" and not self.answer:
            self.sign = key
        elif key in "+-x/" and self.answer.isdigit() and int(self.answer) < 100:
            self.left, self.sign, self.right, self.answer = int(self.answer), key, None, None
        elif key in "+-x/":
            self.left, self.sign, self.right, self.answer = "", " ", None, "E"

    @property
    def shown(self):
        right, equals = ("", " ") if self.right is None else (self.right, " ="[bool(self.answer)])
        return f"{self.left:2}{self.sign}{right:2}{equals}{self.answer or '':>4}"


@pytest.mark.parametrize("seed", range(some(6)))
def test_random_keys_give_the_display_that_the_manual_describes(seed):
    board, model, chance, carried = powered_on(seed), Sums(), random.Random(seed), 0
    for _ in range(500):
        key = chance.choice([*"0112233456789" * 2, *"+-x/" * 4, *"===?_r", "NXT", "SEL"])
        if model.answer == "E" and chance.random() < 0.3:
            key = "NXT"
        if key == "SEL":  # on the way to a game, all but digits and NXT are ignored
            press(board, f"SEL {chance.choice('+-x/=?_r')}")
            key = "NXT"
        carried += key in "+-x/" and model.right is not None and model.answer != "E"
        model.press(key)
        assert press(board, key) == model.shown
    assert carried > 30


def test_todays_image_will_be_known_after_the_firmware_changes():
    assert firmware.Firmware(firmware.ours().rom).has_our_lander, "add its sum to OUR_IMAGES"


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
def test_an_image_that_an_earlier_release_saved_still_runs(release):
    old = firmware.chosen(str(INPUTS / f"firmware-{release}.bin"))
    board = Mathemagician(old.rom)
    assert (press(board, "7x6="), press(board, "SEL 6 NXT 3")) == (" 7x 6=  42", "96 22  280")
    assert old.has_our_lander and old.rom != firmware.ours().rom


def test_a_bouncing_key_counts_once_and_a_glitch_not_at_all():
    board, chance = powered_on(), random.Random(1)
    press(board, "SEL 6 NXT")

    def hold(closed, instructions):
        board.closed = {"5"} if closed else set()
        board.run_frame(instructions)

    for _ in range(5):
        for settles_closed in (True, False):
            for _ in range(20):  # 20 ms of chatter
                hold(chance.random() < 0.5, 29)
            hold(settles_closed, 4000)
        hold(True, 450)
        hold(False, 4000)
    assert display.as_text(board.segments) == "74 20  200"


def test_the_display_is_steady():
    board = powered_on()
    press(board, "88x88=")
    for _ in range(120):
        board.run_frame()
        assert display.as_text(board.segments) == "88x88=7744"
