"""FOCAL-69's functions. The coefficients are the machine's words, and the order of the operations
decides the last bits. FOCAL normalises each result, and has checked each argument.
"""

from emulators.focal.floating import (
    ONE,
    ZERO,
    Float,
    add,
    divide,
    fix,
    from_words,
    multiply,
    negate,
    normalise,
    pack,
    signed,
    subtract,
    to_integer,
)


def _constants(*numbers: str) -> list[Float]:
    return [from_words(words) for words in numbers]


TWO, LOG2_E, LN_2 = _constants("0002 2000 0000", "0001 2705 2435", "0000 2613 4414")
HALF_PI, PI, TWO_PI = _constants("0001 3110 3756", "0002 3110 3756", "0003 3110 3756")
RANDOM_SEED = from_words("0000 2000 0000")
# FRAN's multiplier was never chosen. To save core, it uses three words of code as the number.
RANDOM_FACTOR = from_words("7750 2333 5733")

# These are the coefficients of polynomials, with the highest power first.
_SINE = [
    *_constants("7764 2401 7015", "7771 5464 5514", "7775 2431 5361", "0000 5325 0414"),
    HALF_PI,
]
_ARCTANGENT_ABOVE = _constants("7773 3306 5454", "7777 3304 4434", "0000 2437 1643")
_ARCTANGENT_BELOW = _constants("7775 3427 7052", "0000 2427 2323", "0000 2437 1646")
_LOGARITHM = [
    *_constants("7771 4544 1735", "7774 2236 4304", "7775 4746 0771", "7776 2535 3301"),
    *_constants("7776 4113 7211", "7777 2517 0307", "7777 4000 4100", "0000 3777 7742"),
]
_EXPONENTIAL = _constants("0004 2372 1402", "7774 2157 5157", "0012 5454 0343", "0007 2566 5341")


def _polynomial(coefficients: list[Float], x: Float) -> Float:
    total = coefficients[0]
    for coefficient in coefficients[1:]:
        total = add(multiply(total, x), coefficient)
    return total


def _negated_if(negative: bool, x: Float) -> Float:
    return negate(x) if negative else x


def _fraction(x: Float) -> Float:
    return subtract(x, normalise(fix(x)))


def absolute(x: Float) -> Float:
    return x[0], abs(x[1])


def square_root(x: Float) -> Float:
    """Find a root by Newton's method from a fixed guess, until only the last bit changes."""
    x_exponent, x_mantissa = x
    if not x_mantissa:
        return ZERO
    exponent, guess = x_exponent + 1 >> 1, 0o3015_0000
    dividend = x_mantissa << 22
    while True:
        # The next guess is (x / guess + guess) / 2. The two terms are so alike that aligning them
        # loses nothing.
        total = (dividend // guess << x_exponent - 2 * exponent + 5) + (guess << 4)
        if 1 << 27 <= total < 1 << 28:  # The usual case needs no call to `pack`.
            root = total >> 5
            # FOCAL compares the high words, and then allows the low ones to differ by one.
            if root >> 12 == guess >> 12 and (root - guess + 1) % 4096 <= 2:
                return exponent, root
            guess = root
        else:
            exponent, guess = pack(exponent - 5, total)


def sine(x: Float) -> Float:
    if not x[1]:
        return x
    negative = x[1] < 0
    angle = multiply(_fraction(divide(absolute(x), TWO_PI)), TWO_PI)
    if (past_half_turn := subtract(angle, PI))[1] >= 0:
        angle, negative = past_half_turn, not negative
    if subtract(angle, HALF_PI)[1] >= 0:
        angle = subtract(PI, angle)
    quarters = divide(angle, HALF_PI)
    result = multiply(_polynomial(_SINE, multiply(quarters, quarters)), quarters)
    return _negated_if(negative, result)


def cosine(x: Float) -> Float:
    return sine(subtract(HALF_PI, x))


def arctangent(x: Float) -> Float:
    steep = subtract(absolute(x), ONE)[1] >= 0
    slope = divide(ONE, absolute(x)) if steep else absolute(x)
    square = multiply(slope, slope)
    above = multiply(_polynomial(_ARCTANGENT_ABOVE, square), slope)
    angle = divide(above, _polynomial(_ARCTANGENT_BELOW, square))
    return _negated_if(x[1] < 0, subtract(HALF_PI, angle) if steep else angle)


def exponential(x: Float) -> Float:
    """Return e**x, as two to the power x / ln 2.

    The whole part of that power goes into the exponent, and a continued fraction gives the rest.
    """
    a, b, c, d = _EXPONENTIAL
    doublings = multiply(absolute(x), LOG2_E)
    part = _fraction(doublings)
    square = multiply(part, part)
    below = add(multiply(b, square), add(subtract(divide(c, add(square, d)), part), a))
    exponent, mantissa = add(multiply(divide(part, below), TWO), ONE)
    result = (signed(exponent + to_integer(doublings)), mantissa)
    return divide(ONE, result) if x[1] < 0 else result


def logarithm(x: Float) -> Float:
    """Return the natural logarithm. The sign of x is ignored."""
    x = absolute(x)
    above_one = subtract(x, ONE)[1]
    if not above_one:
        return ZERO
    exponent, mantissa = x if above_one > 0 else divide(ONE, x)
    from_exponent = multiply((11, signed(exponent - 1) << 12), LN_2)
    part = subtract((1, mantissa), ONE)
    result = add(multiply(_polynomial(_LOGARITHM, part), part), from_exponent)
    return _negated_if(above_one < 0, result)


def next_random(previous: Float, argument: Float) -> Float:
    """Return FRAN's next number. Its exponent is forced to zero, so its size is from .5 to 1."""
    return 0, multiply(add(argument, previous), RANDOM_FACTOR)[1]
