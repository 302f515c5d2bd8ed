"""The calculator as the full screen has it, with no screen, and a clock that the test moves."""

import pytest

from emulators.mathemagician import display
from lander import LanderError
from lander.calculator import firmware, inside
from lander.calculator.controller import Desk
from lander.calculator.keys import parse_keys
from lander.storage import files
from tests.terminal import Clock

SOURCE = files.bundled("roms", "mathemagician.asm").read_text("utf-8")


class Owner:
    def __init__(self, rom=None):
        self.clock = Clock()
        self.desk = Desk(firmware.chosen(rom and str(rom)), self.clock)

    def tick(self, seconds=0.1):
        self.clock.now += seconds
        self.desk.advance()

    def do(self, action, *arguments):
        getattr(self.desk, action)(*arguments)
        self.tick()
        while self.desk.busy:
            self.tick()
        return self.desk.words

    def press(self, keys):
        return self.do("press", *parse_keys(keys))

    @property
    def shown(self):
        return display.as_text(self.desk.segments)


@pytest.mark.parametrize(
    ("keys", "words", "flying"),
    [
        ("12", "Type a sum", False),
        ("SEL", "Choose a game", False),
        ("SEL 3 NXT", "only in APF's own ROM", False),
        ("50+50+", "does not fit", False),
        ("?", "does not use the ? key", False),
        ("SEL 6 NXT 3", "Press a digit to burn", True),
        (
            "SEL 6 NXT 00000000",
            "A crash. Your 0 in turn 4 lost the last of the best landings",
            True,
        ),
        ("SEL 6 NXT 36000 999999999", "A perfect landing, with 9 fuel left. None is better.", True),
        ("SEL 6 NXT 3 SEL NXT", "Type a sum", False),
    ],
)
def test_the_line_below_tells_the_truth(keys, words, flying):
    owner = Owner()
    assert (words in owner.press(keys), bool(owner.desk.track.positions)) == (True, flying)


def test_the_hint_counts_the_best_landings_and_a_turn_can_be_taken_back():
    owner = Owner()
    owner.do("new_game")
    assert "62,783 best landings remain" in owner.do("hint")
    owner.press("3 6 9")
    assert "No best landing is left" in owner.do("hint")
    owner.do("take_back")
    assert (owner.shown, owner.desk.track.burns) == ("90 21  258", [3, 6])
    owner.press("0000000")
    assert "a crash is certain" in owner.do("hint")
    owner.press("0")
    assert "1 best landing remains" in owner.do("hint") and owner.desk.track.burns == [
        3,
        6,
        0,
        0,
        0,
    ]


def test_the_autopilot_makes_a_best_landing():
    owner = Owner()
    owner.do("toggle_autopilot")
    assert owner.shown == " 9  0    0"


def test_the_take_off_is_shown_and_then_reversed():
    owner, heights = Owner(), []
    owner.desk.show_take_off()
    while owner.desk.busy:
        owner.tick()
        if (rising := owner.desk.tutor.taking_off) and rising[0].height not in heights:
            heights.append(rising[0].height)
    assert heights == [position.height for position in reversed(owner.desk.track.positions)]
    assert owner.shown == " 9  0    0"


def test_escape_clears_a_sum_but_never_a_flight():
    owner = Owner()
    for keys, shown in [
        ("12+3", " 0        "),
        ("SEL 6", " 0        "),
        ("SEL 6 NXT 3", "96 22  280"),
    ]:
        owner.press(keys)
        owner.do("clear")
        assert owner.shown == shown


def test_slow_motion_lights_one_position_at_a_time():
    owner, lit = Owner(), set()
    owner.press("88x88=")
    owner.desk.watch(inside=True)
    owner.desk.change_speed()
    before = owner.desk.board.chip.time
    for _ in range(90):
        owner.tick(1 / 30)
        assert sum(map(bool, owner.desk.segments)) <= 1
        lit |= {line for line, segments in enumerate(owner.desk.segments) if segments}
    assert lit == set(range(10))
    assert owner.desk.board.chip.time - before == pytest.approx(3 * 200, abs=25)


def test_it_runs_until_a_key_is_read_and_then_steps():
    owner = Owner()
    desk, ours = owner.desk, firmware.ours()
    desk.watch(inside=True)
    desk.run_to_key()
    owner.press("5")

    def running_line():
        return next(
            t.split()
            for t, running in inside.code_around(ours, desk.board.chip.address, 9)
            if running
        )

    assert (desk.paused, desk.board.chip.r, desk.board.k_pins) == (True, 1 << 6, 2)
    assert running_line() == ["BR", "found"]
    desk.step()
    assert running_line() == ["found:", "LDX", "STATE"]
    desk.step()
    assert inside.name_of_m(ours, desk.board.chip) == "MODE"
    owner.do("watch", False)
    assert owner.shown == " 5        "


def test_keys_pressed_during_a_pause_are_all_followed():
    owner = Owner()
    owner.do("new_game")
    owner.desk.watch(inside=True)
    owner.desk.step()
    owner.press("360")
    for _ in range(8000):
        owner.desk.step()
    owner.do("watch", False)
    assert (owner.desk.track.burns, owner.desk.track.keeps_the_rules) == ([3, 6, 0], True)


def test_changed_source_runs_and_gets_no_false_advice(tmp_path):
    (tmp_path / "mine.asm").write_text(SOURCE.replace("A5AAC               ; gravity", "A2AAC"))
    owner = Owner(tmp_path / "mine.asm")
    owner.press("SEL 6 NXT 0")
    assert owner.shown == "99 22  280" and "no advice" in owner.do("hint")


def test_a_mistake_in_the_source_is_named_by_its_line(tmp_path):
    (tmp_path / "mine.asm").write_text(".page 15\r\n\r\nFLY\r\n")
    with pytest.raises(LanderError, match="mine.asm, line 3: there is no instruction FLY"):
        firmware.chosen(str(tmp_path / "mine.asm"))


def test_another_rom_is_disassembled_and_has_no_overlay(tmp_path):
    (tmp_path / "rom").write_bytes(firmware.ours().rom[:-1] + b"\x55")
    owner = Owner(tmp_path / "rom")
    assert "another ROM" in owner.press("SEL 6 NXT") and not owner.desk.track.positions
    lines = inside.code_around(owner.desk.firmware, 15 * 64 + 1, 3)
    assert lines == [
        ("15:00  2E  LDX 3", False),
        ("15:01  4F  TCY 15", True),
        ("15:03  7F  CLA", False),
    ]
