"""Where the missing 2 comes from, for readers who want the mathematics."""

from typing import NamedTuple


class Equation(NamedTuple):
    """A sentence, and the formula that it leads to."""

    words: str
    formula: str


EQUATIONS = (
    Equation(
        "A lander of mass m falls at speed v, and burns k lbs of fuel a second. After s seconds it "
        "has burnt the share q = ks/m of its mass. With gravity g and exhaust speed u, the rocket "
        "equation gives its speed:",
        "v + gs + u·ln(1 − q)",
    ),
    Equation(
        "At the lowest point, that is zero. Storer took ln(1 − q) as −q − q²/2, and that half is "
        "the 2 in question. With w = (1 − mg/uk)/2, he had a quadratic:",
        "q²/2 + 2wq − v/u = 0",
    ),
    Equation(
        "Its root gives the time to the lowest point:",
        "s = mv / (uk·(w + √(w² + v/2u)))",
    ),
    Equation(
        "The listing has v/u under the root. That is too large, so s comes out too small:",
        "s = mv / (uk·(w + √(w² + v/u)))",
    ),
)
