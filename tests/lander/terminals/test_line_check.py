"""What the test of a line prints, and what it makes of the answers."""

from types import SimpleNamespace

import pytest

from lander.host.profiles import Profile
from lander.terminals import line_check
from lander.terminals.line_check import PATTERN, QUESTION, check_line, describe


@pytest.fixture
def answer(monkeypatch):
    """Run the test of a line at 300 baud, with someone who types these keys."""

    def run(keys):
        printed, rests, arrivals = bytearray(), [], iter([keys])
        line = SimpleNamespace(
            read=lambda: next(arrivals), write=lambda data: printed.extend(data) or len(data)
        )
        monkeypatch.setattr(line_check, "Connection", lambda port: line)
        monkeypatch.setattr(line_check, "time", SimpleNamespace(sleep=rests.append))
        advice = check_line(None, Profile(300), lambda words: None)
        return SimpleNamespace(advice=advice, paper=printed.decode(), seconds=sum(rests))

    return run


@pytest.mark.parametrize(
    ("byte", "words"),
    [(0xC1, "C1  11000001  A"), (0x8D, "8D  10001101  CR"), (0x13, "13  00010011  Ctrl-S")],
)
def test_a_byte_is_shown_with_the_name_of_its_key(byte, words):
    assert describe(byte) == words


def test_the_phrase_is_echoed_and_then_there_is_a_question_and_thanks(answer):
    done = answer(b"LANDER 1969\rN")
    assert done.paper == f"{PATTERN}LANDER 1969{QUESTION}\r\nTHANK YOU.\r\n"
    assert done.advice == ["The line works. Use: --baud 300 --parity none"]


def test_nothing_is_sent_faster_than_the_line_can_carry_it(answer):
    done = answer(b"LANDER 1969\rN")
    assert done.seconds == pytest.approx(len(done.paper) / 30)


def test_an_early_return_is_not_taken_for_a_line_that_echoes(answer):
    [advice] = answer(b"\rXYZ").advice
    assert advice.startswith("Return came before any letter")
