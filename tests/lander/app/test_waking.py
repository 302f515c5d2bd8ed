"""The key that wakes an exhibit at a serial terminal does nothing else, however it is cut up."""

import pytest

from tests.lander.player import Player
from tests.lander.visitors import IDLE

KEYS = {
    "keypad Enter": "\x1bOM",
    "keypad 7": "\x1bOw",
    "VT52 keypad Enter": "\x1b?M",
    "up": "\x1b[A",
    "right": "\x1b[C",
    "F6": "\x1b[17~",
    "Return with a line feed": "\r\n",
    "Escape": "\x1b",
}


@pytest.mark.parametrize("whole", [False, True], ids=["in pieces", "whole"])
@pytest.mark.parametrize("name", KEYS)
def test_the_first_key_only_wakes_the_exhibit_and_the_next_key_is_played(name, whole):
    player = Player(idle=IDLE, line_baud=9600)
    player.tick(IDLE + 1)
    paper = player.paper
    for piece in [KEYS[name]] if whole else KEYS[name]:
        player.line.sent = piece
        player.tick(1 / 30)  # This is one character's time at 300 baud.
    player.tick(1)
    player.wait()
    assert not player.app.snapshot().idle and player.paper == paper
    player.line.sent = "10\r"
    player.wait()
    assert player.game.flight.log.rates == [10]
