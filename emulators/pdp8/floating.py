"""FOCAL-69's three-word floating point, in integer arithmetic.

    | exponent, 12 bits | mantissa, high 12 bits | mantissa, low 12 bits |

Both parts are two's complement, and the value is mantissa * 2**(exponent - 23): one is
0001 2000 0000. An operation works with a third mantissa word, which is then dropped, not rounded.
The exponent wraps without an error.
"""

import math

Float = tuple[int, int]
"""The exponent and the 24-bit mantissa, both signed."""

ZERO: Float = (0, 0)
ONE: Float = (1, 1 << 22)

# A negative mantissa whose high word is 4000 is shifted right, so that it can always be negated.
_HIGH_WORD_4001 = -0o3777 << 24


def signed(value: int, bits: int = 12) -> int:
    half = 1 << bits - 1
    return (value + half) % (2 * half) - half


def from_words(octal: str) -> Float:
    exponent, high, low = (int(word, 8) for word in octal.split())
    return signed(exponent), signed(high << 12 | low, 24)


def to_words(x: Float) -> str:
    return " ".join(f"{word & 0o7777:04o}" for word in (x[0], x[1] >> 12, x[1]))


def to_double(x: Float) -> float:
    exponent, mantissa = x
    return math.copysign(math.inf, mantissa) if exponent > 1023 else math.ldexp(mantissa, x[0] - 23)


def from_double(value: float) -> Float:
    fraction, exponent = math.frexp(value)
    return pack(exponent, int(fraction * 2**35))


def pack(exponent: int, wide: int) -> Float:
    """Normalise a 36-bit mantissa, and drop its low word."""
    if not wide:
        return ZERO
    shift = 35 - wide.bit_length()
    if shift < 0:  # -2**35 has no positive twin, and comes out with the wrong sign
        return signed(exponent + 1), 1 << 22
    wide <<= shift
    if wide < _HIGH_WORD_4001:
        wide >>= 1
        shift -= 1
    return (exponent - shift + 2048 & 4095) - 2048, wide >> 12


def normalise(x: Float) -> Float:
    return pack(x[0], x[1] << 12)


def sign(x: Float) -> int:
    return (x[1] > 0) - (x[1] < 0)


def negate(x: Float) -> Float:
    return x[0], -x[1]


def add(x: Float, y: Float) -> Float:
    x_exponent, x_mantissa = x
    y_exponent, y_mantissa = y
    if not x_mantissa:
        return y
    if not y_mantissa:
        return x
    gap = (x_exponent - y_exponent + 2048 & 4095) - 2048
    # Both are shifted one place further than the alignment needs, to leave room for a carry.
    if 0 <= gap <= 23:
        return pack(x_exponent + 1, (x_mantissa << 11) + (y_mantissa << 11 >> gap))
    if -23 <= gap < 0:
        return pack(y_exponent + 1, (x_mantissa << 11 >> -gap) + (y_mantissa << 11))
    return x if x_exponent > y_exponent else y


def subtract(x: Float, y: Float) -> Float:
    return add(x, (y[0], -y[1]))


def multiply(x: Float, y: Float) -> Float:
    product = x[1] * y[1]
    if product >= 0:
        return pack(x[0] + y[0] + 1, product >> 12)
    # The magnitude is cut to 36 bits, and gets its sign back before the cut to 24.
    # So a negative product rounds away from zero.
    wide = -(-product >> 12)
    result = pack(x[0] + y[0] + 1, wide)
    if wide < _HIGH_WORD_4001 >> 1 and wide & 0o7777 == 0o7777:
        # A bug of DEC's. The routine ends by counting up the dropped word with an instruction
        # that skips on overflow. Here it skips the return, and runs on into the division routine.
        return divide(result, (y[0], abs(y[1])))
    return result


def divide(x: Float, y: Float) -> Float:
    """Long division of the magnitudes, for 23 bits: of which the first may be zero."""
    dividend, divisor = abs(x[1]), abs(y[1])
    if dividend < 2 * divisor:
        quotient = (dividend << 22) // divisor
    else:  # a divisor just short of normal; the remainder grows until it overflows two words
        quotient = 0
        for _ in range(23):
            fits = dividend >= divisor
            quotient = 2 * quotient + fits
            dividend = 2 * (dividend - fits * divisor) & 0xFFFFFF
    negative = (x[1] < 0) != (y[1] < 0)
    return pack(x[0] - y[0] + 1, (-quotient if negative else quotient) << 12)


def power(x: Float, count: int) -> Float:
    result = ONE
    for _ in range(count):
        result = multiply(result, x)
    return result


def fix(x: Float) -> Float:
    """The whole part, with its units in the mantissa's last bit. From 2**23 up, x as it is."""
    exponent, mantissa = x
    if exponent <= 0:
        return ZERO
    if exponent >= 23:
        return x
    # One is added to the first word of the fraction: 1.9999 counts as 2, though .9999 is 0.
    whole = (abs(mantissa) << 12 >> 23 - exponent) + 1 >> 12
    return 23, -whole if mantissa < 0 else whole


def to_integer(x: Float) -> int:
    return fix(x)[1]
