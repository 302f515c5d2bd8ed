"""How numbers are typed, and how they are laid out on paper, whatever the arithmetic."""

import re
from functools import lru_cache
from typing import NamedTuple

# Letters are digits, A for 1 to Z for 26, except E. That is how programs read YES and NO.
NUMERAL = re.compile(r" *([+-]?) *([0-9A-DF-Z]*)(?:\.([0-9A-DF-Z]*))?(?:E([+-]?) *([0-9A-DF-Z]*))?")
"""Matches a number, or any beginning of one. A number ends at the first key that does not match."""


class Numeral(NamedTuple):
    """A number as typed: digits * 10**(exponent - places)."""

    digits: int
    exponent: int
    places: int

    @staticmethod
    @lru_cache(maxsize=1024)  # The result is cached, since ASK reads its number again at each key.
    def parse(text: str) -> "Numeral":
        match = NUMERAL.fullmatch(text)
        assert match, text
        sign, whole, fraction, exponent_sign, exponent = match.groups("")
        digits = gather(whole + fraction, sign)
        return Numeral(digits, gather(exponent, exponent_sign), len(fraction))


def gather(digits: str, sign: str = "") -> int:
    value = 0
    for digit in digits:
        value = 10 * value + (int(digit) if digit.isdigit() else ord(digit) - ord("@"))
    return -value if sign == "-" else value


class Format(NamedTuple):
    """What %6.02 sets: six digits, two of them after the point. Width 0 is the E form."""

    width: int
    decimals: int

    @classmethod
    def from_line_number(cls, number: int) -> "Format":
        width, step = divmod(number, 100)
        return cls(width, min(step % 64, width - 1))

    def lay_out(self, digits: str, power: int) -> str:
        """Print 0.digits * 10**power, which is already rounded."""
        width, decimals = self
        if not width or power > width:
            width = width or 6
            return f"0.{digits.ljust(width, '0')[:width]}E{power:+03}"
        # A number that is too large for its format takes places from the decimals.
        whole_places = max(power, width - decimals)
        figures = ("0" * (whole_places - power) + digits).ljust(width, "0")[:width]
        whole = figures[:whole_places][-max(power, 1) :].rjust(whole_places)
        return f"{whole}.{figures[whole_places:]}" if whole_places < width else whole


def two_digits(value: int) -> str:
    """Print a step or a subscript as FOCAL does: a tens digit above 9 comes out as :, ; or <."""
    tens, units = divmod(value & 0o177, 10)
    return f"{chr(ord('0') + tens)}{units}"
