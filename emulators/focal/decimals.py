"""Converts between decimal digits and three-word floats, with a multiplication for each place."""

from emulators.focal.floating import Float, from_words, multiply, pack, signed

TEN = from_words("0004 2400 0000")
TENTH = from_words("7775 3146 3147")  # This is a little more than a true tenth.

LARGEST_DIGITS = 2**35 - 1
"""FOCAL gathers digits in 36 bits. A larger number sets the sign bit, and 2**36 overflows."""


def from_decimal(digits: int, exponent: int, places: int) -> Float:
    """Return the float that DEC's FOCAL makes of digits * 10**(exponent - places)."""
    if (abs(digits) | abs(exponent)) >> 36:
        raise OverflowError
    gathered = signed(digits, 36)
    # FOCAL makes a negative number positive, normalises it, and negates it again. The most negative
    # of all has no positive twin, and comes out of that with the wrong sign.
    x = pack(23, 2**35 if gathered == -(2**35) else gathered)
    tens = signed(exponent - places)
    for _ in range(abs(tens)):
        x = multiply(x, TEN if tens > 0 else TENTH)
    return x


def to_decimal(x: Float, width: int, decimals: int) -> tuple[str, int]:
    """Return the digits to print and the power of ten. The magnitude is 0.digits * 10**power."""
    x, power = (x[0], abs(x[1])), 0
    while not 0 <= x[0] <= 4:
        x, power = (multiply(x, TEN), power - 1) if x[0] < 0 else (multiply(x, TENTH), power + 1)
    scaled = x[1] << x[0]
    if whole := scaled >> 23:
        power += len(str(whole))
    digits = f"{scaled * 10**7 >> 23:07}"[:7]

    kept = min(power + decimals, width, 6) if width else 6
    if kept >= 0:
        digits, power = _round(digits, power, kept)
    fits = width and power <= width
    return digits[:6] if fits else digits, power  # Only the E form shows the seventh digit.


def _round(digits: str, power: int, kept: int) -> tuple[str, int]:
    """Round to `kept` digits as FOCAL does. It adds 1 to the next digit first, so a 4 rounds up."""
    head, dropped, tail = digits[:kept], int(digits[kept]) + 1, digits[kept + 1 :]
    if dropped < 5:
        return f"{head}{dropped}{tail}", power
    if head == "9" * kept:
        return "1" + "0" * kept + tail, power + 1
    return f"{int(head) + 1:0{kept}}0{tail}", power
