"""The FOCAL program against the reference, and the reference against 40-digit arithmetic."""

import random
from decimal import Decimal

import mpmath
import pytest

from emulators.focal.arithmetic import Arithmetic
from emulators.focal.floating import from_words, to_double
from emulators.machine import converse
from lander.focal.runtimes import Runtime
from lander.lunar.flight.flight import launch
from lander.lunar.flight.models import EXACT, game_model
from lander.lunar.flight.paths import FlightPath
from lander.lunar.flight.typed_rates import allowed
from lander.lunar.formats import schedule
from lander.lunar.listing import listings
from lander.lunar.listing.rules import MARTINS_REFINEMENT, Physics, Rules
from lander.lunar.listing.tuning import tuned
from lander.lunar.reference import exact
from lander.lunar.reference.craft import EXHAUST_SPEED, GRAVITY, Craft
from lander.units import INCHES_PER_MILE
from tests import recorded
from tests.parity.test_recorded_flights import started

PHYSICS = ["1969", "fixed"]
ON_THE_KNIFE_EDGE = schedule.parse("0x7 164.31426785 200x8")


def schedules(count):
    """Make schedules. A third are random, and the rest brake well, then hover, climb or run dry."""
    chance = random.Random(1969)

    def rate(low, high):
        return Decimal(f"{chance.uniform(low, high):.{chance.choice([0, 1, 4])}f}")

    for n in range(count):
        if n % 3 == 0:
            yield [chance.choice([Decimal(0), rate(8, 200)]) for _ in range(30)]
        else:
            braking = [*[Decimal(0)] * 7, rate(164, 170), *[Decimal(200)] * 6, rate(160, 200)]
            yield braking + [
                chance.choice([Decimal(0), rate(8, 12), rate(8, 40)]) for _ in range(20)
            ]


def pilot(physics, arithmetic):
    return launch(game_model(Rules(Physics(physics)).on(Arithmetic(arithmetic)))).to_the_end


def states_of(flight):
    return [*(turn.start for turn in flight.turns), flight.craft._replace(altitude=0)]


def focal_on_doubles(listing, rules):
    """Fly a listing by typing at it, and give its state at each turn."""
    ready = started(tuned(listing, rules), Runtime(Arithmetic.IEEE))
    instruments = listings.Variables.of(listing.lines)

    def fly(rates):
        machine, states = ready.copy(), []
        for rate in [*rates, *[0] * 200]:
            converse(machine)
            states.append(instruments.read(machine))
            if instruments.landed(machine):
                return states
            converse(machine, f"{rate}\r")
        raise AssertionError("it never came down")

    return fly


def same_to_rounding(one, other):
    return len(one) == len(other) and all(
        a == pytest.approx(b, rel=1e-12, abs=1e-12) for a, b in zip(one, other, strict=True)
    )


@pytest.mark.parametrize("rules", [Rules(), Rules(Physics.FIXED), MARTINS_REFINEMENT])
def test_focal_on_doubles_flies_as_the_reference_does(program, rules):
    focal, reference = (
        focal_on_doubles(program, rules),
        launch(game_model(rules.on(Arithmetic.IEEE))),
    )
    for rates in [ON_THE_KNIFE_EDGE, *schedules(100)]:
        assert same_to_rounding(focal(rates), states_of(reference.to_the_end(rates))), rates


def test_the_suite_tells_1969_from_fixed():
    focal, reference = focal_on_doubles(listings.bundled(), Rules()), pilot("fixed", "ieee")
    assert sum(not same_to_rounding(focal(r), states_of(reference(r))) for r in schedules(100)) > 30


def test_the_suite_tells_the_pdp8_from_doubles():
    pdp8, doubles = pilot("1969", "pdp8"), pilot("1969", "ieee")
    assert not any(
        same_to_rounding(states_of(pdp8(r)), states_of(doubles(r))) for r in schedules(30)
    )


@pytest.mark.parametrize("flight", recorded.FLIGHTS, ids=recorded.name_of)
def test_a_flight_resumed_from_any_turn_ends_with_the_recorded_bits(flight):
    rates = [schedule.typed_rate(burn) for burn in flight["burns"]]
    rates = [rate for rate in rates if allowed(rate)]
    recorded_end = [to_double(from_words(flight[name])) for name in ("time", "velocity", "mass")]
    for stage in pilot(flight["physics"], "pdp8")(rates).stages[:-1:4]:
        stage.then(Decimal(123))  # which must leave no trace
        time, _, velocity, mass = stage.to_the_end(rates[stage.length :]).craft.state
        assert [time, velocity, mass] == recorded_end


# The PDP-8 keeps 23 bits. Above 64 miles its last bit is an inch, and a turn's three additions
# each cut one off; lower down the bits are finer, and the drift levels out. The speed's last bit
# is .0004 MPH at first, and finer later. Over schedules(3000), under both physics, the drift
# reached 9.24 inches and .0057 MPH.
DRIFT_INCHES, DRIFT_MPH = 10, 0.006


def knife_edge(flight):
    """Whether a flight turns round so near the ground that rounding could decide if it lands."""
    return any(
        abs(low.altitude) * INCHES_PER_MILE < DRIFT_INCHES
        for low in FlightPath(flight).lowest_points()
    )


def turns_agree(pdp8, doubles):
    return all(
        abs(ours.altitude - theirs.altitude) * INCHES_PER_MILE <= DRIFT_INCHES
        and abs(ours.mph - theirs.mph) <= DRIFT_MPH
        for (ours, *_), (theirs, *_) in zip(pdp8.turns, doubles.turns, strict=False)
    )


def landings_agree(pdp8, doubles):
    """A slow approach magnifies a difference in height, so the speeds' squares are compared.

    They differ by twice the acceleration times the height, and twice the speed times its drift.
    """
    rate = doubles.turns[-1].rate
    acceleration = 3600 * max(GRAVITY, EXHAUST_SPEED * rate / doubles.craft.mass)  # MPH a second
    allowed = 2 * acceleration * DRIFT_INCHES / 17.6 + 2 * doubles.craft.mph * DRIFT_MPH
    same_turn = len(pdp8.turns) == len(doubles.turns)
    return same_turn and abs(pdp8.craft.mph**2 - doubles.craft.mph**2) <= allowed


@pytest.mark.parametrize("physics", PHYSICS)
def test_the_pdp8_stays_near_doubles_except_on_a_knife_edge(physics):
    pdp8, doubles = pilot(physics, "pdp8"), pilot(physics, "ieee")
    flights = [(pdp8(rates), doubles(rates)) for rates in schedules(300)]
    ordinary = [pair for pair in flights if not knife_edge(pair[1])]
    assert all(turns_agree(*pair) for pair in flights)
    assert len(ordinary) > 290
    assert all(landings_agree(*pair) for pair in ordinary)


def test_on_a_knife_edge_the_arithmetic_decides_the_landing():
    pdp8, doubles = (pilot("1969", name)(ON_THE_KNIFE_EDGE) for name in ("pdp8", "ieee"))
    assert knife_edge(doubles)
    assert turns_agree(pdp8, doubles) and not landings_agree(pdp8, doubles)
    assert (pdp8.craft.verdict, doubles.craft.verdict) == ("good", "fatal")


def true_flight(rates, start=(0, 120, 1, 32500)):
    """Fly by the closed-form rocket equation. Find the contact by sampling, and then by halving."""
    with mpmath.workdps(40):
        g, u = mpmath.mpf("0.001"), mpmath.mpf("1.8")
        t, h, v, m = map(mpmath.mpf, start)
        for k in [*(mpmath.mpf(str(rate)) for rate in rates), *[0] * 100]:
            k = k if m - 16500 > 1e-20 else 0
            end = min(10, (m - 16500) / k) if k else 10

            def at(s, t=t, h=h, v=v, m=m, k=k):
                log = mpmath.log(m / (m - k * s))
                lift = u * (s - (m / k - s) * log) if k else 0
                return t + s, h - v * s - g * s * s / 2 + lift, v + g * s - u * log, m - k * s

            samples = (
                [mpmath.mpf(end) * n / 40 for n in range(41)] if h < 2 or at(end)[1] < 0 else []
            )
            for early, late in zip(samples, samples[1:], strict=False):
                if at(early)[2] > 0 > at(late)[2]:
                    late = mpmath.findroot(lambda s: at(s)[2], (early, late), solver="anderson")
                if at(late)[1] <= 0:
                    for _ in range(70):
                        middle = (early + late) / 2
                        early, late = (middle, late) if at(middle)[1] > 0 else (early, middle)
                    return Craft(*map(float, at(late)))
            t, h, v, m = at(end)
    raise AssertionError("it never came down")


@pytest.mark.parametrize(
    "rates",
    [
        *schedules(24),
        ON_THE_KNIFE_EDGE,
        schedule.parse("0"),
        schedule.parse("200x9"),  # the fuel ends with a turn, on the way up
        schedule.parse("190x9"),  # and in the middle of one
        schedule.parse("18.0555x12"),  # thrust equals weight
        schedule.parse("0x7 170 200x6 167.2 9.5 9.45 9.4 9.35 9.3 9.25"),  # a long hover
    ],
    ids=lambda rates: schedule.abbreviate(rates)[:24],
)
def test_exact_agrees_with_mpmath(rates):
    assert launch(EXACT).to_the_end(rates).craft == pytest.approx(
        true_flight(rates), rel=1e-11, abs=1e-10
    )


def test_exact_finds_a_contact_between_two_climbs_in_one_turn():
    start, rate = Craft(0, 1e-6, -1e-6, 17000), 9.42
    unhindered = exact.step(start, rate, 10)
    assert start.velocity < 0 and unhindered.velocity < 0
    end, landed, *_ = exact.turn(start, rate)
    assert landed
    assert end == pytest.approx(true_flight([rate], start.state), rel=1e-9, abs=1e-12)
