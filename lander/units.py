"""The units in which figures are shown. The game itself always flies in miles and pounds."""

from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from lander.lunar.flight.turn_end import Report
from lander.lunar.reference.craft import FEET_PER_MILE, INCHES_PER_MILE

if TYPE_CHECKING:
    from lander.lunar.flight.flight import Flight

# Each of these is exact, by definition.
METRES_PER_MILE, METRES_A_SECOND_PER_MPH, KILOGRAMS_PER_POUND = 1609.344, 0.44704, 0.45359237
CENTIMETRES_PER_INCH = 2.54


class Axis(NamedTuple):
    """The unit of a chart's axis of altitude, and how many inches it has."""

    name: str
    inches: float


class Units(StrEnum):
    """Spells the game's figures for a reader. A fuel rate is typed, so it is always in lbs/s."""

    IMPERIAL = "imperial"
    SI = "si"

    @property
    def other(self) -> "Units":
        return Units.IMPERIAL if self is Units.SI else Units.SI

    @property
    def speed_unit(self) -> str:
        return "m/s" if self is Units.SI else "MPH"

    @property
    def mass_unit(self) -> str:
        return "kg" if self is Units.SI else "lbs"

    @property
    def height_unit(self) -> str:
        return "m" if self is Units.SI else "ft"

    @property
    def small_unit(self) -> str:
        return "cm" if self is Units.SI else "inches"

    def from_mph(self, mph: float) -> float:
        return mph * METRES_A_SECOND_PER_MPH if self is Units.SI else mph

    def from_pounds(self, pounds: float) -> float:
        return pounds * KILOGRAMS_PER_POUND if self is Units.SI else pounds

    def from_miles(self, miles: float) -> float:
        """Return a height in metres, or in feet."""
        return miles * (METRES_PER_MILE if self is Units.SI else FEET_PER_MILE)

    def from_inches(self, inches: float) -> float:
        """Return a small height in centimetres, or in inches."""
        return inches * CENTIMETRES_PER_INCH if self is Units.SI else inches

    def distance(self, miles: float) -> str:
        """Return a height or a depth in whichever unit suits its size."""
        if self is Units.SI:
            metres = self.from_miles(abs(miles))
            if metres >= 1000:
                return f"{metres / 1000:,.{0 if metres >= 10_000 else 1}f} km"
            if metres >= 1:
                return f"{metres:,.{0 if metres >= 10 else 1}f} m"
            return f"{100 * metres:.{0 if metres >= 0.3 else 2}f} cm"
        feet = abs(miles) * FEET_PER_MILE
        if feet >= FEET_PER_MILE:
            return f"{abs(miles):.{0 if abs(miles) >= 10 else 1}f} mi"
        if feet >= 3:
            return f"{feet:,.0f} ft"
        return f"{12 * feet:.{0 if feet >= 1 else 2}f} inches"

    def small_distance(self, inches: float, decimals: int) -> str:
        return f"{self.from_inches(inches):.{decimals}f} {self.small_unit}"

    def speed(self, mph: float, decimals: int = 2, *, commas: bool = False) -> str:
        return f"{self._speed_figure(mph, decimals, commas)} {self.speed_unit}"

    def speed_limit(self, mph: float) -> str:
        """Return a threshold, such as that of a good landing, to three digits."""
        return f"{self.from_mph(mph):.3g} {self.speed_unit}"

    def mass(self, pounds: float, decimals: int = 0) -> str:
        return f"{self.from_pounds(pounds):,.{decimals}f} {self.mass_unit}"

    def gravity(self, miles_a_second_squared: float) -> str:
        if self is Units.SI:
            return f"{miles_a_second_squared * METRES_PER_MILE:.4g} m/s²"
        return f"{miles_a_second_squared:g} miles a second squared"

    def report(self, flight: "Flight") -> Report:
        """Return a landing's figures: the paper's own digits, or SI from the unrounded values."""
        if self is Units.IMPERIAL:
            return flight.report
        end = flight.craft
        fuel = f"{self.from_pounds(end.fuel):z.2f}"
        return Report(flight.report.time, self._speed_figure(end.mph, 2), fuel)

    def impact(self, flight: "Flight") -> str:
        return f"{self.report(flight).impact} {self.speed_unit}"

    def fuel_left(self, flight: "Flight") -> str:
        return f"{self.report(flight).fuel} {self.mass_unit}"

    def altitude_axis(self, top_inches: float = float("inf")) -> Axis:
        """Return the largest unit of which a chart with this top holds more than ten."""
        axes = [Axis("miles", INCHES_PER_MILE), Axis("feet", 12), Axis("inches", 1)]
        if self is Units.SI:
            lengths = (("km", 100_000), ("m", 100), ("cm", 1))
            axes = [Axis(name, length / CENTIMETRES_PER_INCH) for name, length in lengths]
        return next((axis for axis in axes if top_inches > 10 * axis.inches), axes[-1])

    def _speed_figure(self, mph: float, decimals: int, commas: bool = False) -> str:
        speed = self.from_mph(mph)
        # A figure in m/s is less than half of that in MPH, so a small one gets another decimal.
        if self is Units.SI and abs(speed) < (1 if decimals else 10):
            decimals += 1
        return f"{speed:{',' if commas else ''}.{decimals}f}"
