"""Ways to give a rate other than a key at a time: from a text field, or by nudging it."""

import re
from decimal import Decimal
from functools import partial

from lander import LanderError
from lander.host.terminal import Terminal
from lander.lunar.formats import schedule
from lander.lunar.game.running import LunarGame
from lander.lunar.reference.craft import FULL_RATE

_NUMBER_WITH_NO_LETTERS = re.compile(r"[+-]? *\d*\.?\d*(E[+-]? *\d*)?", re.ASCII)
# A nudge waits in the queue of keys, as a character that no keyboard has, so it keeps its order.
NUDGE_KEYS = {-10: "\uf710", -1: "\uf711", 1: "\uf712", 10: "\uf713"}


def from_field(text: str) -> str:
    """Return a field's text as FOCAL would need it. Many phones have a comma for the point."""
    return text.strip().upper().replace(",", ".")[: schedule.MAX_RATE_LENGTH]


def to_burn(text: str, game: LunarGame) -> str:
    """Return the keys to type for a field's text, or refuse it. An empty field is a rate of 0."""
    rate = from_field(text) or "0"
    if not _NUMBER_WITH_NO_LETTERS.fullmatch(rate) or not game.can_read(rate):
        raise LanderError("That is no number that the game can read, so none was burnt")
    return rate


def allow_nudges(game: LunarGame, terminal: Terminal) -> None:
    """Have each of `NUDGE_KEYS` change the number that is being typed at this terminal."""
    for change, key in NUDGE_KEYS.items():
        game.host.editors[terminal].shortcuts[key] = partial(_nudged, change)


def _nudged(change: int, number: str) -> str:
    rate = min(max(schedule.typed_rate(number), Decimal(0)), Decimal(FULL_RATE))
    return f"{schedule.nudged(rate, Decimal(change)):f}"
