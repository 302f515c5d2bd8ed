"""The 1969 game's instruments, and its flight as the scene sees it."""

import math
from typing import NamedTuple

from emulators.focal.arithmetic import Arithmetic
from emulators.focal.numerals import Format
from lander.lunar.pilot.braking_forecast import Braking, FullThrust
from lander.lunar.reference.craft import FEET_PER_MILE, FULL_RATE, START, Craft, Verdict
from lander.tui.widgets.pixels import Picture, Pixels
from lander.tui.widgets.scene import RULER, SKY, Aftermath, Scale, View

GREEN, AMBER, RED, WHITE, UNFILLED = "#6fe08a", "#f0c040", "#ff6a55", "#e6dfd0", "#252b3d"
VERDICTS = {  # a colour, what is left to see, and the speeds
    Verdict.PERFECT: (GREEN, Aftermath.FLAG, "under 1 MPH"),
    Verdict.GOOD: (GREEN, Aftermath.FLAG, "under 10"),
    Verdict.POOR: (AMBER, Aftermath.STANDING, "under 22"),
    Verdict.DAMAGED: (AMBER, Aftermath.BROKEN_LEGS, "under 40"),
    Verdict.CRASH: (RED, Aftermath.WRECK, "under 60"),
    Verdict.FATAL: (RED, Aftermath.CRATER, "60 or more"),
}
_MILES: dict[float, str] = {120: "120 mi", 10: "10 mi", 1: "1 mi", 50: "50 mi"}
_FEET = {100: "100 ft", 1000: "1000 ft", 10: "10 ft"}
ALTITUDES = Scale(
    START.altitude, 0.25, {**_MILES, **{f / FEET_PER_MILE: t for f, t in _FEET.items()}}
)


def view_of(craft: Craft, rate: float, landed: bool, braking: FullThrust | None = None) -> View:
    stops_at = braking.end.altitude if braking and braking.result is Braking.STOPS else None
    aftermath = VERDICTS[craft.verdict][1] if landed else None
    return View(craft.altitude, min(rate / FULL_RATE, 1) * (not landed), aftermath, stops_at)


class Readings(NamedTuple):
    craft: Craft = START
    landed: bool = False
    arithmetic: Arithmetic = Arithmetic.PDP8
    braking: FullThrust | None = None
    at_best: Verdict | None = None
    best_so_far: str | None = None


class Gauges(Picture):
    BACKGROUND = SKY
    readings = Readings()

    def read(self, readings: Readings) -> None:
        self.readings = readings
        self.show(readings)

    def draw(self, pixels: Pixels) -> None:
        craft, landed, arithmetic, braking, at_best, best_so_far = self.readings
        width, numbers = pixels.width, arithmetic.numbers

        def figure(value: float, digits: int, decimals: int) -> str:
            """Rounded as the paper's would be."""
            return numbers.show(
                numbers.from_double(float(value)), Format(digits, decimals)
            ).replace(" ", "")

        def row(number: int, label: str, value: str, colour: str = WHITE) -> None:
            pixels.write(0, number, label, RULER)
            pixels.write(width - len(value), number, value, colour, bold=True)

        def bar(number: int, share: float, colour: str) -> None:
            pixels.write(0, number, "━" * width, UNFILLED)
            pixels.write(0, number, "━" * math.ceil(width * min(share - 1e-6, 1)), colour)

        def banner(number: int, words: str, colour: str) -> None:
            pixels.fill(0, 2 * number, width, 2, colour)
            pixels.write(0, number, words.center(width), SKY, bold=True)

        miles, fraction = divmod(max(craft.altitude, 0), 1)
        row(0, "ALTITUDE", f"{miles:.0f} mi {figure(fraction * FEET_PER_MILE, 4, 0)} ft")
        bar(1, ALTITUDES.share(craft.altitude), "#5ab4ff")
        row(2, "SPEED", f"{figure(abs(craft.mph), 6, 2)} MPH {'▲' if craft.mph < 0 else '▼'}")
        bar(3, math.sqrt(abs(craft.mph) / 4000), "#ff8a5a")
        row(4, "FUEL", f"{figure(craft.fuel, 6, 1)} lbs")
        bar(5, craft.fuel / START.fuel, "#e8c040")
        row(6, "TIME", f"{craft.time:.0f} s")
        if landed:
            banner(8, craft.verdict.upper(), VERDICTS[craft.verdict][0])
        elif braking and at_best:
            colour = {Braking.HITS: RED, Braking.RUNS_DRY: AMBER}.get(braking.result, GREEN)
            row(7, "FULL THRUST", braking.words, colour)
            if at_best is Verdict.FATAL:
                banner(8, "TOO LATE TO SAVE", RED)
            elif at_best is not Verdict.PERFECT:
                banner(8, f"AT BEST: {at_best.upper()}", VERDICTS[at_best][0])
        if best_so_far:
            row(9, "YOUR BEST", f"{best_so_far} MPH")


class VerdictScale(Picture):
    BACKGROUND = SKY

    def draw(self, pixels: Pixels) -> None:
        pixels.write(0, 0, "HOW HARD YOU MAY LAND", RULER)
        for row, (verdict, (colour, _, speeds)) in enumerate(VERDICTS.items(), 2):
            pixels.write(0, row, f"● {verdict}", colour)
            pixels.write(12, row, speeds, WHITE)
