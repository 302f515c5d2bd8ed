"""Special keys, which a terminal sends as escape sequences."""

import pytest

from lander.host.escapes import EscapeDecoder
from tests.terminal import Clock


@pytest.mark.parametrize(
    "keys",
    [
        "\x1bOq\x1bOp\x1bOn\x1bOu\x1bOM",
        "\x1b?q\x1b?p\x1b?n\x1b?u\x1b?M",
        "\x1b[57400u\x1b[57399;129u\x1b[57409u\x1b[57404;1;53u\x1b[57414u",
        "\x8fq\x8fp\x8fn\x8fu\x8fM",
    ],
    ids=["VT100", "VT52", "kitty", "VT220"],
)
def test_a_keypad_types_its_digits(keys):
    assert EscapeDecoder().decode(keys) == "10.5\r"


def test_the_escape_key_alone_does_not_swallow_later_keys():
    decoder = EscapeDecoder(clock := Clock())
    decoder.decode("\x1b")
    clock.now += 1
    assert decoder.decode("10") == "10"


def test_an_escape_key_that_is_held_down_types_nothing_and_does_not_pile_up():
    decoder = EscapeDecoder(Clock())
    assert decoder.decode("\x1b" * 1000) == ""
    assert len(decoder._begun) < 80


@pytest.mark.parametrize("key", ["\r", "\x03"], ids=["Return", "Ctrl-C"])
def test_an_unfinished_special_key_does_not_swallow_a_control_key(key):
    assert EscapeDecoder(Clock()).decode(f"\x1b[1{key}5") == f"{key}5"
