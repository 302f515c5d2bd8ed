"""The chapters of the story. Each figure in them is computed when its chapter is reached."""

from collections.abc import Callable
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from emulators.focal.arithmetic import Arithmetic
from lander import units
from lander.charts.chart import Chart, Mark
from lander.focal.listing import Listing
from lander.jobs import Steps
from lander.lunar.bug.altitude_charts import flight_chart, probes_chart
from lander.lunar.bug.buggy_line import MarkedLine, buggy_line, listing_with_the_bug
from lander.lunar.bug.cliffs import just_past_the_cliff
from lander.lunar.bug.equations import EQUATIONS, Equation
from lander.lunar.bug.story_charts import (
    drift_chart,
    estimates_chart,
    euler_chart,
    euler_path,
    newton_chart,
)
from lander.lunar.bug.sweeps import THE_CLIFF, run_sweep
from lander.lunar.flight.flight import Flight, launch
from lander.lunar.flight.models import (
    EXACT,
    IEEE_1969,
    IEEE_FIXED,
    PDP8_1969,
    game_model,
    rules_near,
)
from lander.lunar.flight.own_listing import model_of_listing
from lander.lunar.flight.paths import FlightPath
from lander.lunar.formats.links import FlightLink
from lander.lunar.game.actions import Fly
from lander.lunar.game.entry import Beginning
from lander.lunar.listing import listings
from lander.lunar.listing.rules import MARTINS_REFINEMENT, Rules
from lander.lunar.listing.variations import AHLS_LANDER
from lander.lunar.pilot.search import find_suicide_burn, suicide_burn
from lander.lunar.reference.craft import FULL_RATE, PERFECT_MPH, START

TUNED_TURN = 7
MISSING_TWO_CHAPTER = 3
NEAR_MARTINS_RATE = THE_CLIFF._replace(lowest=Decimal("164.3138"), highest=Decimal("164.3148"))
PAST_THE_FIX = THE_CLIFF._replace(lowest=Decimal("164.3144"), highest=Decimal("164.31475"))


class Chapter(NamedTuple):
    """One chapter of the story."""

    title: str
    words: str
    chart: Chart | None
    demonstration: Fly
    line: MarkedLine | None = None
    equations: tuple[Equation, ...] = ()
    in_brief: str = ""
    """The chapter in one or two short sentences, for an exhibit's idle screen."""


def demonstration_of(flight: Flight) -> Fly:
    """Return the action that flies this again. It stops just after a pass through the Moon."""
    if dips := FlightPath(flight).dips():
        flight = next(stage for stage in flight.stages if stage.craft.time >= dips[0].leaves)
    link = FlightLink(tuple(flight.rates), rules_near(flight.model))
    return Fly(Beginning.showing(link)._replace(from_story=True), slowly=True)


class Story:
    """Makes each chapter, with the buggy line taken from this listing if it has the bug."""

    def __init__(self, listing: Listing) -> None:
        self._listing = listing_with_the_bug(listing)
        self._makers: list[Callable[[], Steps[Chapter]]] = [
            self._suicide_burn,
            self._one_digit_more,
            self._two_probes,
            self._missing_two,
            self._fix,
            self._arithmetic,
            self._perfect,
            self._what_he_got_right,
            self._what_became_of_it,
        ]
        self.made: dict[int, Chapter] = {}

    def __len__(self) -> int:
        return len(self._makers)

    def chapter(self, number: int) -> Steps[Chapter]:
        if number not in self.made:
            self.made[number] = yield from self._makers[number]()
        return self.made[number]

    @cached_property
    def _martins_flight(self) -> Flight:
        return suicide_burn(launch(IEEE_1969))

    @cached_property
    def _rates_that_miss(self) -> list[Decimal]:
        """Return Martin's rates, with the tuned one's last digit one higher, and one more 200."""
        rates = self._martins_flight.rates
        rates[TUNED_TURN] += Decimal(1).scaleb(int(rates[TUNED_TURN].as_tuple().exponent))
        return [*rates, Decimal(FULL_RATE)]

    @cached_property
    def _path_that_misses(self) -> FlightPath:
        return FlightPath(launch(IEEE_1969).to_the_end(self._rates_that_miss))

    def _suicide_burn(self) -> Steps[Chapter]:
        flight = self._martins_flight
        yield
        ignition = flight.stages[TUNED_TURN].craft
        chart = flight_chart([FlightPath(flight)], ["Martin's flight"])
        return Chapter(
            "A bug that hid for 55 years",
            "This game lets a lander fly through the Moon. Jim Storer wrote it in 1969, and nobody "
            "noticed until 2024, when Martin C. Martin went looking for the best landing. He fell "
            f"for as long as he dared: seven turns of 0, one of {flight.rates[TUNED_TURN]}, and "
            f"then 200 to the ground. That lands at {flight.impact}. A perfect landing "
            f"is under {units.speed_limit(PERFECT_MPH)}, so he braked a little more.",
            chart._replace(marks=(Mark((ignition.time, ignition.inches), "engine on"),)),
            demonstration_of(flight),
            in_brief="In 2024 Martin C. Martin looked for the best landing: fall for as long as "
            "you dare, and then brake hard.",
        )

    def _one_digit_more(self) -> Steps[Chapter]:
        gone, landing = self._path_that_misses.flight, self._martins_flight
        yield
        after = gone.stages[landing.length].craft
        higher, lower = (flight.rates[TUNED_TURN] for flight in (gone, landing))
        paths = [self._path_that_misses, FlightPath(landing)]
        labels = [f"{higher} climbs away", f"{lower} lands"]
        return Chapter(
            "One last digit more",
            f"With a rate of {higher}, the lander misses the ground. At {after.time:.0f} s it is "
            f"climbing at {units.speed(-after.mph, 0)}. Then it runs out of fuel, and crashes at "
            f"{units.speed(gone.craft.mph, 0)}. Between that rate and the one that lands at "
            f"{landing.impact}, there should be gentler and gentler landings. But no rate gives "
            "one. Where did they go?",
            flight_chart(paths, labels, since=135),
            demonstration_of(gone),
            in_brief="He braked the least bit harder, and missed the Moon altogether. Where had "
            "the gentlest landings gone?",
        )

    def _two_probes(self) -> Steps[Chapter]:
        [dip] = self._path_that_misses.dips()
        first, second = self._path_that_misses.flight.probes
        yield
        return Chapter(
            "Through the Moon",
            "The softest landings are inside the Moon. If the lander starts to climb during a "
            "turn, the game works out when it is lowest, and checks for the ground at that "
            "moment. That check is a probe. Probe 1 is too early, with the lander "
            f"{units.small_distance(first.inches, 1)} up. Probe 2 is too late: it is out again, "
            f"by {units.small_distance(second.inches, 2)}. In between, it is {dip.words}. "
            "The game never sees that.",
            probes_chart(self._path_that_misses, dip.deepest.time),
            demonstration_of(self._path_that_misses.flight),
            in_brief="Inside the Moon! The game checks for the ground just too early, and then "
            "just too late.",
        )

    def _missing_two(self) -> Steps[Chapter]:
        [dip] = self._path_that_misses.dips()
        first, _ = self._path_that_misses.flight.probes
        yield
        margin = Rules().reference.margin
        return Chapter(
            "The missing 2",
            "This line of the program works out when to probe. A 2 is missing under its square "
            f"root, so its answer is {dip.deepest.time - first.time + margin:.2f} s early. The "
            f"line then adds a margin of {margin} s. That is too little to bring the first probe "
            "to the dip, and enough to carry the second one past it.",
            estimates_chart(self._martins_flight.stages[-2].craft),
            demonstration_of(self._path_that_misses.flight),
            buggy_line(self._listing),
            EQUATIONS,
            in_brief="This line works out when to check. A 2 is missing from it, and nobody "
            "noticed for 55 years.",
        )

    def _fix(self) -> Steps[Chapter]:
        flight = launch(IEEE_FIXED).to_the_end(self._rates_that_miss)
        best = suicide_burn(launch(IEEE_FIXED))
        sweep = yield from run_sweep(NEAR_MARTINS_RATE, [IEEE_1969, IEEE_FIXED], points=41)
        return Chapter(
            "The fix",
            "Martin put the 2 back, and cut the margin to almost nothing. Now the first probe is "
            f"{units.small_distance(-flight.probes[0].inches, 2)} under the ground, so the game "
            f"notices. The flight that went through the Moon now lands at {flight.impact}. The "
            f"best is {best.impact}, and not zero, since even the right formula is an estimate.",
            sweep.chart(["with the bug", "with the fix"]),
            demonstration_of(flight),
            buggy_line(self._listing),
        )

    def _arithmetic(self) -> Steps[Chapter]:
        edge = yield from find_suicide_burn(launch(PDP8_1969))
        martins = launch(PDP8_1969).to_the_end(self._martins_flight.rates)
        low = self._martins_flight.stages[-2].craft.inches - martins.stages[-2].craft.inches
        return Chapter(
            "On a real PDP-8",
            "Martin's computer kept 16 digits of each number. Storer's PDP-8 kept about 7, so by "
            f"the last turn its lander is {units.small_distance(low, 1)} lower, and Martin's rates "
            f"land at {martins.impact}. On the PDP-8, the highest rate of 7 digits "
            f"that lands is {edge.rates[TUNED_TURN]}. On both computers, no such flight lands "
            f"under {units.speed_limit(3)}. The softer landings are lost inside the Moon.",
            drift_chart(martins, self._martins_flight),
            demonstration_of(edge),
        )

    def _perfect(self) -> Steps[Chapter]:
        refined = game_model(MARTINS_REFINEMENT.on(Arithmetic.PDP8))
        flight = yield from find_suicide_burn(launch(refined))
        newton = model_of_listing(listings.newton(), Arithmetic.IEEE)
        softest = yield from find_suicide_burn(launch(newton))
        sweep = yield from run_sweep(PAST_THE_FIX, [IEEE_FIXED, newton], points=41)
        return Chapter(
            "A perfect landing at last",
            "Martin suggested improving the estimate step by step, by Newton's method. We did, "
            f"and the softest landing is now {softest.impact}. He and his readers also found "
            "another way, which leaves the 2 out. They cut the margin to "
            f"{MARTINS_REFINEMENT.margin} s, and timed the landing to within "
            f"{MARTINS_REFINEMENT.tolerance} s. He doubted that this would work on a PDP-8. It "
            f"does: a rate of {flight.rates[TUNED_TURN]} lands at {flight.impact}, with "
            f"{flight.fuel_left} of fuel left.",
            newton_chart(sweep),
            demonstration_of(flight),
        )

    def _what_he_got_right(self) -> Steps[Chapter]:
        flight = self._martins_flight
        yield
        last_turn = flight.stages[-2]
        error = launch(EXACT).then(*last_turn.rates).craft.inches - last_turn.craft.inches
        by_euler = euler_path(flight)
        return Chapter(
            "What a schoolboy got right",
            "Most games hold the acceleration steady through each step, which is Euler's method. "
            "But a lander gets lighter as it burns, so on Martin's rates such a game crashes at "
            f"{units.speed(by_euler[-1].mph, 0)}. Storer, still at school, used the rocket "
            f"equation itself, and after {last_turn.length} turns his height is wrong by only "
            f"{units.small_distance(error, 1)}. He even arranged his formulas so that they never "
            "divide by zero when the lander hovers.",
            euler_chart(FlightPath(flight), by_euler),
            demonstration_of(flight),
        )

    def _what_became_of_it(self) -> Steps[Chapter]:
        ahls = game_model(Rules(variation=AHLS_LANDER).on(Arithmetic.IEEE))
        best = suicide_burn(launch(ahls))
        yield
        path = FlightPath(launch(ahls).to_the_end(just_past_the_cliff([ahls])))
        return Chapter(
            "What became of the bug",
            "David Ahl put the game into BASIC, with the 2 still missing, and his book BASIC "
            "Computer Games took it to home computers everywhere. His lander is "
            f"{units.mass(ahls.start.mass - START.mass)} heavier, "
            f"and meets the same bug. A rate of {best.rates[TUNED_TURN]} lands at "
            f"{best.impact}, and one more in the last digit goes through the Moon. Of 14 modern "
            "versions that we read, 12 still lack the 2.",
            probes_chart(path, path.dips()[0].deepest.time),
            demonstration_of(path.flight),
        )


def own_dip(flight: Flight) -> Chapter | None:
    """Return a chapter about a player's own flight through the Moon, if it has been through."""
    path = FlightPath(flight)
    dips = path.dips()
    if not dips or not flight.model.rules:  # newton.fc can dip only by a rounding error.
        return None
    dip = dips[-1]
    cause = "met the bug of 1969" if path.met_the_bug else "slipped past the ground"
    return Chapter(
        "Your own flight through the Moon",
        f"Your lander has just {cause}. It was {dip.words}. The game "
        "checks for the ground only at a few moments, called probes, and they all missed. The "
        "chapters that follow tell why.",
        probes_chart(path, dip.deepest.time),
        demonstration_of(flight),
    )
