"""Where the missing 2 comes from, for readers who want the mathematics."""

from typing import NamedTuple

_THE_TWO = "<mn class='the-two'>2</mn>"


class Equation(NamedTuple):
    """A sentence, and the formula that it leads to."""

    words: str
    formula: str
    mathml: str
    """The same formula, for a view that can set mathematics."""


def _time_to_lowest_point(divisor: str) -> str:
    """Return the formula for the time to the lowest point as MathML, with this divisor of v.

    The page draws the root and the brackets itself, and keeps their signs for screen readers.
    Firefox leaves no room for such drawings, so an empty space holds the fraction open.
    """
    root = (
        "<mrow class='root'><mo class='sign'>√(</mo><msup><mi>w</mi><mn>2</mn></msup><mo>+</mo>"
        f"<mfrac><mi>v</mi>{divisor}</mfrac><mo class='sign'>)</mo></mrow>"
    )
    return (
        "<mi>s</mi><mo>=</mo><mfrac><mrow><mi>m</mi><mi>v</mi></mrow>"
        "<mrow><mspace height='1.85em'/><mi>u</mi><mi>k</mi>"
        "<mrow class='brackets' displaystyle='true'><mo class='sign'>(</mo><mi>w</mi><mo>+</mo>"
        f"{root}<mo class='sign'>)</mo></mrow></mrow></mfrac>"
    )


EQUATIONS = (
    Equation(
        "A lander of mass m falls at speed v, and burns k lbs of fuel a second. After s seconds it "
        "has burnt the share q = ks/m of its mass. With gravity g and exhaust speed u, the rocket "
        "equation gives its speed:",
        "v + gs + u·ln(1 − q)",
        "<mi>v</mi><mo>+</mo><mi>g</mi><mi>s</mi><mo>+</mo><mi>u</mi><mspace "
        "width='.2em'/><mi "
        "class='function'>ln</mi><mrow><mo>(</mo><mn>1</mn><mo>−</mo><mi>q</mi><mo>)</mo></mrow>",
    ),
    Equation(
        "At the lowest point, that is zero. Storer took the logarithm as −q − q²/2, and that half "
        "is the 2 in question. With w = (1 − mg/uk)/2, he had a quadratic:",
        "q²/2 + 2wq − v/u = 0",
        f"<mfrac><msup><mi>q</mi><mn>2</mn></msup>{_THE_TWO}</mfrac><mo>+</mo><mn>2</mn><mi>w</mi>"
        "<mi>q</mi><mo>−</mo><mfrac><mi>v</mi><mi>u</mi></mfrac><mo>=</mo><mn>0</mn>",
    ),
    Equation(
        "Its root gives the time to the lowest point:",
        "s = mv / (uk·(w + √(w² + v/2u)))",
        _time_to_lowest_point(f"<mrow>{_THE_TWO}<mi>u</mi></mrow>"),
    ),
    Equation(
        "The listing has v/u under the root. That is too large, so s comes out too small:",
        "s = mv / (uk·(w + √(w² + v/u)))",
        _time_to_lowest_point("<mi>u</mi>"),
    ),
)
