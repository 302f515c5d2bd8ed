"""The calculator's descent as a scene."""

from lander.calculator.reference.rules import Ending
from lander.calculator.snapshot import Descent
from lander.tui.widgets.scene import Aftermath, Scale, View

AFTERMATHS = {
    Ending.PERFECT: Aftermath.FLAG,
    Ending.REPAIRABLE: Aftermath.BROKEN_LEGS,
    Ending.CRASH: Aftermath.WRECK,
}


def view_of(descent: Descent) -> View:
    start = max(descent.start_height, 3)
    marks = tuple((height, str(height)) for height in (start, 2 * start // 3, start // 3))
    aftermath = AFTERMATHS[descent.ending] if descent.ending else None
    return View(
        Scale(1.1 * start, 0.8, marks), descent.height, descent.thrust, aftermath, descent.trail
    )
