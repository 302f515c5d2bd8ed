"""The story of the fault, in steps. Each figure in it is computed when its step is reached."""

from collections.abc import Callable
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from emulators.focal.arithmetic import Arithmetic
from lander.charts.chart import Chart, Mark
from lander.controllers.jobs import finish
from lander.focal.listing import Listing
from lander.lunar.comparison.altitude_charts import flight_chart, probes_chart
from lander.lunar.comparison.faulty_line import MarkedLine, faulty_line, having_the_fault
from lander.lunar.comparison.findings import through_the_moon
from lander.lunar.comparison.sweeps import THE_CLIFF, run_sweep
from lander.lunar.flight.flight import Flight, launch
from lander.lunar.flight.models import EXACT, IEEE_1969, IEEE_FIXED, PDP8_1969, game_model
from lander.lunar.flight.paths import FlightPath
from lander.lunar.pilot.search import FULL, suicide_burn
from lander.lunar.program.tuning import MARTINS_REFINEMENT, Tuning

TUNED_TURN = 7


class Step(NamedTuple):
    title: str
    words: str
    chart: Chart
    flight: Flight
    """What to try on the real game."""
    line: MarkedLine | None = None


class Story:
    def __init__(self, listing: Listing) -> None:
        self._listing = having_the_fault(listing)
        self._makers: list[Callable[[], Step]] = [
            self._suicide_burn,
            self._one_digit_more,
            self._two_probes,
            self._missing_two,
            self._fix,
            self._arithmetic,
            self._perfect,
        ]
        self._steps: dict[int, Step] = {}

    def __len__(self) -> int:
        return len(self._makers)

    def step(self, number: int) -> Step:
        if number not in self._steps:
            self._steps[number] = self._makers[number]()
        return self._steps[number]

    @cached_property
    def _lands(self) -> Flight:
        return suicide_burn(launch(IEEE_1969))

    @cached_property
    def _one_more(self) -> list[Decimal]:
        rates = self._lands.rates
        rates[TUNED_TURN] += Decimal(1).scaleb(int(rates[TUNED_TURN].as_tuple().exponent))
        return [*rates, FULL]

    @cached_property
    def _misses(self) -> FlightPath:
        return FlightPath(launch(IEEE_1969).to_the_end(self._one_more))

    def _suicide_burn(self) -> Step:
        flight = self._lands
        ignition = flight.stages[TUNED_TURN].craft
        chart = flight_chart([FlightPath(flight)], ["1969 physics, on a modern computer"])
        return Step(
            "The suicide burn",
            "In 2024 Martin C. Martin went looking for the best landing in Jim Storer's game of "
            "1969. Braking early wastes fuel, so he fell for as long as he dared: seven turns of "
            f"0, one of {flight.rates[TUNED_TURN]}, and then 200 to the ground. That lands at "
            f"{flight.report.impact} MPH. A perfect landing is under 1, so he braked a little "
            "more.",
            chart._replace(marks=(Mark((ignition.time, ignition.altitude), "engine on"),)),
            flight,
        )

    def _one_digit_more(self) -> Step:
        gone = self._misses.flight
        after = gone.stages[self._lands.length].craft
        labels = [f"{flight.rates[TUNED_TURN]}" for flight in (gone, self._lands)]
        return Step(
            "One last digit more",
            f"With {labels[0]}, the lander misses the Moon. At {after.time:.0f} s it is climbing "
            f"at {-after.mph:.0f} MPH; it runs out of fuel, and falls back at "
            f"{gone.craft.mph:.0f} MPH. Between a landing at {self._lands.report.impact} MPH and "
            "a miss there must be a touch at no speed at all. But no rate gives one. Where did "
            "those landings go?",
            flight_chart([self._misses, FlightPath(self._lands)], labels, since=135),
            gone,
        )

    def _two_probes(self) -> Step:
        [dip], (first, _) = self._misses.dips(), self._misses.flight.probes
        return Step(
            "Two probes",
            "They are inside the Moon. The game works in turns of 10 s. If the lander turns round "
            "within one, it estimates the lowest point, and probes there for the ground. "
            "Probe 1 is "
            f"early: {first.inches:.1f} inches up, at {first.time:.3f} s. So it estimates again, "
            f"and probe 2 is late. Between them the lander spends {dip.leaves - dip.enters:.2f} s "
            f"under the ground, {-dip.deepest.inches:.2f} inches deep, and nobody sees.",
            probes_chart(self._misses, dip.deepest.time),
            self._misses.flight,
        )

    def _missing_two(self) -> Step:
        [dip], (first, _) = self._misses.dips(), self._misses.flight.probes
        margin = Tuning().reference.margin
        chart = probes_chart(self._misses, dip.deepest.time)
        lowest = Mark((dip.deepest.time, dip.deepest.inches), "where it meant to look")
        return Step(
            "The missing 2",
            f"The estimate is this line of {self._listing.name}. It solves a quadratic equation, "
            "and a 2 is missing under the root. So its answer is "
            f"{dip.deepest.time - first.time + margin:.2f} s early. The {margin} at the end makes "
            "up only part of that, and then throws the second probe past the dip. It hid for 55 "
            "years.",
            chart._replace(marks=(*chart.marks, lowest)),
            self._misses.flight,
            faulty_line(self._listing),
        )

    def _fix(self) -> Step:
        flight = launch(IEEE_FIXED).to_the_end(self._one_more)
        best = suicide_burn(launch(IEEE_FIXED))
        path = FlightPath(flight)
        return Step(
            "The fix",
            "Martin put the 2 back, and dropped the margin. Now the first probe is "
            f"{-flight.probes[0].inches:.2f} inches under the ground, so the game sees the contact: "
            f"the same burn lands at {flight.report.impact} MPH. The best is now "
            f"{best.report.impact} MPH, since even the right formula is an estimate.",
            probes_chart(path, path.lowest_points()[0].time),
            flight,
            faulty_line(self._listing, fixed=True),
        )

    def _arithmetic(self) -> Step:
        edge = suicide_burn(launch(PDP8_1969))
        martins = launch(PDP8_1969).to_the_end(self._lands.rates)
        low = self._lands.stages[-2].craft.inches - martins.stages[-2].craft.inches
        return Step(
            "On a real PDP-8",
            "Martin's computer kept 16 digits. The PDP-8 kept about 7, and cut off the rest "
            f"without rounding, so by the last turn its lander is {low:.1f} inches lower. There, "
            f"his rate lands at {martins.report.impact} MPH, and the edge moves from "
            f"{self._lands.rates[TUNED_TURN]} to {edge.rates[TUNED_TURN]}. Both break off above "
            "3 MPH. Only the true flight runs down to zero.",
            finish(run_sweep(THE_CLIFF, [PDP8_1969, IEEE_1969, EXACT], points=81)).chart(),
            edge,
        )

    def _perfect(self) -> Step:
        flight = suicide_burn(launch(game_model(MARTINS_REFINEMENT, Arithmetic.PDP8)))
        path = FlightPath(flight)
        return Step(
            "The perfect suicide burn",
            "Martin and his readers found another way: leave the 2 out, but shrink the margin to "
            f"{MARTINS_REFINEMENT.margin} and the last step's tolerance to "
            f"{MARTINS_REFINEMENT.tolerance}. Then the second probe falls almost on the lowest "
            f"point. He doubted that a PDP-8 could do it. It can: {flight.rates[TUNED_TURN]} "
            f"lands at {flight.report.impact} MPH, with {flight.report.fuel} lbs left.",
            probes_chart(path, path.lowest_points()[0].time),
            flight,
        )


def own_dip(flight: Flight) -> Step | None:
    """The picture of a user's own flight through the Moon, if it has been through."""
    if not (dips := (path := FlightPath(flight)).dips()):
        return None
    return Step(
        "Your own flight through the Moon",
        f"Your lander has just met the fault of 1969. {through_the_moon(path, dips[-1])} "
        "The steps that follow tell why.",
        probes_chart(path, dips[-1].deepest.time),
        flight,
    )
