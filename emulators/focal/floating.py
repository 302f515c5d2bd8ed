"""FOCAL-69's three-word floating point, in integer arithmetic.

    | exponent, 12 bits | mantissa, high 12 bits | mantissa, low 12 bits |

The PDP-8 could only add 12-bit integers, so all this was FOCAL's own software. Both parts are two's
complement, and the value is mantissa * 2**(exponent - 23): one is 0001 2000 0000. A number is
normal when its mantissa is as far left as it will go. An operation works with a third mantissa
word, which is then dropped, not rounded. The exponent wraps without an error.
"""

import math
from functools import lru_cache
from typing import Final

Float = tuple[int, int]
"""The exponent and the 24-bit mantissa, both signed."""

ZERO: Float = (0, 0)
ONE: Float = (1, 1 << 22)

# In two's complement the most negative number has no positive twin. FOCAL keeps well clear of it:
# a mantissa below this one, whose high word would be 4000, is moved one place to the right.
_HIGH_WORD_4001: Final = -0o3777_0000
# This is that limit, on the scale of a product of two mantissas.
_NEARLY_MINUS_ONE: Final = _HIGH_WORD_4001 << 23


def signed(value: int, bits: int = 12) -> int:
    half = 1 << bits - 1
    return (value + half) % (2 * half) - half


def from_core(exponent: int, high: int, low: int) -> Float:
    return signed(exponent), signed(high << 12 | low, 24)


def from_words(octal: str) -> Float:
    return from_core(*(int(word, 8) for word in octal.split()))


def to_double(x: Float) -> float:
    exponent, mantissa = x
    return math.copysign(math.inf, mantissa) if exponent > 1023 else math.ldexp(mantissa, x[0] - 23)


def from_double(value: float) -> Float:
    fraction, exponent = math.frexp(value)
    return pack(exponent - 12, int(fraction * 2**35))


def pack(exponent: int, mantissa: int) -> Float:
    """Normalise a mantissa of any width to 24 bits, and drop those that are left over."""
    if not mantissa:
        return ZERO
    excess = mantissa.bit_length() - 23
    mantissa = mantissa >> excess if excess >= 0 else mantissa << -excess
    exponent += excess
    if mantissa < _HIGH_WORD_4001:
        exponent, mantissa = exponent + 1, mantissa >> 1
    return exponent if -2048 <= exponent < 2048 else signed(exponent), mantissa


def normalise(x: Float) -> Float:
    exponent, mantissa = x
    return x if mantissa >> 22 == 1 and -2048 <= exponent < 2048 else pack(exponent, mantissa)


def sign(x: Float) -> int:
    return 1 if x[1] > 0 else -1 if x[1] else 0


def negate(x: Float) -> Float:
    return x[0], -x[1]


def add(x: Float, y: Float) -> Float:
    x_exponent, x_mantissa = x
    y_exponent, y_mantissa = y
    if not x_mantissa:
        return y
    if not y_mantissa:
        return x
    # The smaller number moves right, until the exponents are the same.
    gap = x_exponent - y_exponent
    if 0 <= gap <= 23:
        exponent, larger, smaller = x_exponent, x_mantissa, y_mantissa
    elif -23 <= gap < 0:
        exponent, larger, smaller, gap = y_exponent, y_mantissa, x_mantissa, -gap
    # The difference of the exponents wraps too, so 1E616 counts as close to 1E-616.
    elif abs(signed(gap)) <= 23:
        return add(x, (x_exponent - signed(gap), y_mantissa))
    else:
        return x if gap > 0 else y
    total = larger + (smaller >> gap)
    normal = total >> 22 == 1 or _HIGH_WORD_4001 <= total < -(1 << 22)
    if normal and -2048 <= exponent < 2048:  # The usual case needs no call to `pack`.
        return exponent, total
    # The bits that were shifted out are kept in a third word, so normalising can bring 11 of them
    # back.
    return pack(exponent - 11, (larger << 11) + (smaller << 11 >> gap))


def subtract(x: Float, y: Float) -> Float:
    return add(x, (y[0], -y[1]))


def exceeds(x: Float, y: Float) -> bool:
    """Whether x - y is above zero, which a FOR asks after each pass."""
    # Two normal, positive numbers are in the order of their exponents, and then of their mantissas.
    # A very wide gap between the exponents is left to `subtract`, in which it wraps round.
    if x[1] >> 22 == y[1] >> 22 == 1 and abs(x[0] - y[0]) < 2048:
        return x > y
    return subtract(x, y)[1] > 0


def multiply(x: Float, y: Float) -> Float:
    x_exponent, x_mantissa = x
    y_exponent, y_mantissa = y
    product, exponent = x_mantissa * y_mantissa, x_exponent + y_exponent
    if product >= 1 << 44 and -2048 < exponent < 2048:  # The usual case needs no call to `pack`.
        return (exponent, product >> 23) if product >= 1 << 45 else (exponent - 1, product >> 22)
    if product >= 0:
        return pack(exponent - 23, product)
    # The magnitude is cut to 36 bits, and gets its sign back before the cut to 24.
    # So a negative product rounds away from zero.
    cut = -(-product >> 12)
    if product <= -(1 << 44) and -2048 < exponent < 2048:  # Again, the usual case needs no `pack`.
        excess = 11 if product <= -(1 << 45) else 10
        if (mantissa := cut >> excess) > _HIGH_WORD_4001:
            return exponent - 11 + excess, mantissa
    result = pack(exponent - 11, cut)
    if product < _NEARLY_MINUS_ONE and _runs_on(product):
        return divide(result, (y_exponent, abs(y_mantissa)))
    return result


def _runs_on(product: int) -> bool:
    """Whether a product of two mantissas, both nearly one in size, meets a rare bug of DEC's.

    Multiplication ends by adding one to the dropped word with ISZ, an instruction that also skips
    the next one if the sum is zero. The next one is the return. So in that case the processor
    runs on into what follows in core, which is the division routine.
    """
    return product < _NEARLY_MINUS_ONE and -product >> 12 & 0o7777 == 1


def divide(x: Float, y: Float) -> Float:
    """Divide the magnitudes by long division, to 23 bits, of which the first may be zero."""
    x_exponent, dividend = x
    y_exponent, divisor = y
    if dividend < 0 or divisor < 0:
        exponent, quotient = divide((x_exponent, abs(dividend)), (y_exponent, abs(divisor)))
        return pack(exponent, quotient if dividend < 0 and divisor < 0 else -quotient)
    if dividend < 2 * divisor:
        return pack(x_exponent - y_exponent + 1, (dividend << 22) // divisor)
    # Here the divisor is just short of normal, and the remainder overflows its two words.
    quotient = 0
    for _ in range(23):
        fits = dividend >= divisor
        quotient = 2 * quotient + fits
        dividend = 2 * (dividend - fits * divisor) & 0xFFFFFF
    return pack(x_exponent - y_exponent + 1, quotient)


def power(x: Float, count: int) -> Float:
    result = ONE
    # The first multiplication, by one, would leave such a number as it is.
    if count and x[1] >> 22 == 1 and -2048 <= x[0] < 2047:
        result, count = x, count - 1
    for _ in range(count):
        # DEC's bug in multiplication also ends this loop.
        if x[1] < 0 and _runs_on(result[1] * x[1]):
            return multiply(result, x)
        result = multiply(result, x)
    return result


def fix(x: Float) -> Float:
    """Return the whole part, as an integer in the mantissa. From 2**23 up, return x as it is."""
    exponent, mantissa = x
    if exponent <= 0:
        return ZERO
    if exponent >= 23:
        return x
    # One is added to the first word of the fraction: 1.9999 counts as 2, though .9999 is 0.
    whole = (abs(mantissa) << 12 >> 23 - exponent) + 1 >> 12
    return 23, -whole if mantissa < 0 else whole


# Powers and subscripts are the same few numbers over and over, so they are cached.
@lru_cache(maxsize=1024)
def to_integer(x: Float) -> int:
    return fix(x)[1]
