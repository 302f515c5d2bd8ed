"""The 1969 game's descent as a scene. It zooms in twice, so that every turn can be seen."""

from lander.lunar.game.snapshot import Descent, Instruments
from lander.lunar.reference.craft import START, Verdict
from lander.tui.game.gauges import COLOURS
from lander.tui.widgets.scene import RULER, Aftermath, Pointer, Scale, View
from lander.units import FEET_PER_MILE, METRES_PER_MILE, Units

FOOT = 1 / FEET_PER_MILE
SCALES = (
    Scale(400 * FOOT, 0.7, ((400 * FOOT, "400 ft"), (200 * FOOT, "200 ft"), (50 * FOOT, "50 ft"))),
    Scale(12, 0.6, ((12, "12 mi"), (5, "5 mi"), (1, "1 mi"))),
    Scale(START.altitude, 1, ((120, "120 mi"), (80, "80 mi"), (40, "40 mi")), far_away=True),
)
METRE, KM = 1 / METRES_PER_MILE, 1000 / METRES_PER_MILE
SI_MARKS = (
    ((120 * METRE, "120 m"), (60 * METRE, "60 m"), (15 * METRE, "15 m")),
    ((18 * KM, "18 km"), (8 * KM, "8 km"), (2 * KM, "2 km")),
    ((180 * KM, "180 km"), (120 * KM, "120 km"), (60 * KM, "60 km")),
)
"""The ruler's marks in SI, for each of the scales."""
AFTERMATHS = {
    Verdict.PERFECT: Aftermath.FLAG,
    Verdict.GOOD: Aftermath.FLAG,
    Verdict.POOR: Aftermath.STANDING,
    Verdict.DAMAGED: Aftermath.BROKEN_LEGS,
    Verdict.CRASH: Aftermath.WRECK,
    Verdict.FATAL: Aftermath.CRATER,
}


def view_of(
    descent: Descent, instruments: Instruments | None = None, units: Units = Units.IMPERIAL
) -> View:
    scale = next((scale for scale in SCALES if descent.altitude <= scale.top), SCALES[-1])
    if units is Units.SI:
        scale = scale._replace(marks=SI_MARKS[SCALES.index(scale)])
    pointers = []
    # The pointers wait until the lander has glided to the altitude on the instruments.
    if instruments and descent.altitude == instruments.now.craft.altitude:
        forecast, preview = instruments.now.forecast, instruments.preview
        if forecast and forecast.stops_at is not None:
            pointers.append(Pointer(forecast.stops_at, "could stop", RULER))
        if preview and (soon := preview.readings):
            label = "down" if soon.verdict else "in 10 s"
            pointers.append(Pointer(soon.craft.altitude, label, COLOURS[soon.signal]))
    aftermath = AFTERMATHS[descent.verdict] if descent.verdict else None
    return View(scale, descent.altitude, descent.thrust, aftermath, descent.trail, tuple(pointers))
