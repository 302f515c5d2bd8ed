"""The search for the best landing in Storer's game.

It coasts for as long as it can, and from the last turns of that coast it tries each shape: a
pattern of rates that `initial_guesses` describes. Each shape is tuned on the flight's own model, so
whatever is returned has really been flown.

If none is perfect, it flies one plain turn (a hover, a hop, full thrust or more coasting) and
searches again from there, unless `bounds` shows that nothing better lies that way.

A turn later, the rest of such a landing is again some plain turns and a shape. So the search finds
it again, and the pilot does not lose a landing while the player follows it.
"""

from collections import deque
from decimal import Decimal

from lander.jobs import Steps, finish
from lander.lunar.flight.flight import OFF, Flight
from lander.lunar.pilot import initial_guesses as guesses
from lander.lunar.pilot.bounds import least_possible_mph
from lander.lunar.pilot.fine_tuning import Throttle, fly_on
from lander.lunar.pilot.initial_guesses import hits_hard, impact_mph, is_perfect
from lander.lunar.reference.craft import FULL_RATE, LEAST_RATE

LEAST, FULL = Decimal(LEAST_RATE), Decimal(FULL_RATE)
# Rounding makes the PDP-8's results uneven, so a thorough search also tries nearby rates.
UNEVEN_RATES = 30
# Braking is tried from the last turn in which it can start, and from the turn before.
STARTS_OF_BRAKING = 2


def best_landing(flight: Flight, *, thorough: bool = True) -> Flight:
    """Return a perfect landing, or else the softest. A thorough search also saves fuel."""
    return finish(find_landing(flight, thorough=thorough))


def find_landing(flight: Flight, *, thorough: bool) -> Steps[Flight]:
    """Do the work of `best_landing`, a little at a time."""
    return _Search(flight, thorough).run()


def merit(flight: Flight) -> tuple[bool, bool, float]:
    """Return a key that is greatest for the best flight.

    Perfect landings are best, and are ranked by the fuel left. The rest are ranked by impact.
    """
    perfect = is_perfect(flight.leg)
    return flight.over, perfect, flight.craft.fuel if perfect else -impact_mph(flight.leg)


def suicide_burn(flight: Flight) -> Flight:
    """Coast, burn one rate, and then 200. The rate is the highest that lands on the way down."""
    return finish(find_suicide_burn(flight))


def find_suicide_burn(flight: Flight) -> Steps[Flight]:
    """Do the work of `suicide_burn`, a little at a time."""
    if flight.over:
        return flight
    latest = (yield from _coast(flight))[-1]
    landings = [(yield from _burn_now(latest))]
    if landings[0].rates[latest.length] == LEAST:
        # Even the engine's least rate is too much, so the tuned one may come a turn later.
        for rate in (LEAST, OFF):
            landings.append((yield from _burn_now(latest.then(rate))))
    best = max(landings, key=merit)
    # A user's listing may break down at every such burn, and then any landing is better.
    return best if best.landed else (yield from find_landing(flight, thorough=False))


def _burn_now(start: Flight) -> Steps[Flight]:
    """Return the suicide burn that starts in the very next turn, with no more coasting."""
    if start.over:
        return start
    model, throttle = start.model, Throttle(start.model)
    guess = guesses.late_braking(model.quick_turn, start.craft)

    def stops_short(notch: int) -> Steps[bool]:
        flight = yield from fly_on(start, throttle.rate(notch), *guess.then)
        return not flight.landed or guesses.falls_unpowered(flight.leg)

    best = edge = yield from throttle.least(stops_short, guess.rate)
    nearby = throttle.around(edge - 1, 0, UNEVEN_RATES + 1 if model.rounds_unevenly else 1)
    for notch in reversed(nearby):
        if not (yield from stops_short(notch)):
            best = notch
            break
    return start.to_the_end([throttle.rate(best), *map(Decimal, guess.then)])


def _coast(flight: Flight) -> Steps[list[Flight]]:
    """Return the flight after no turns of 0, after one, and so on until it must brake."""
    stages = [flight]
    while guesses.can_coast(flight.model.quick_turn, flight.craft):
        flight = yield from fly_on(flight, OFF)
        stages.append(flight)
    return stages


class _Search:
    """One search, which remembers the best landing that it has flown and ends at a perfect one."""

    def __init__(self, start: Flight, thorough: bool) -> None:
        self._best, self._thorough = start, thorough
        self._fly, self._throttle = start.model.quick_turn, Throttle(start.model)

    def run(self) -> Steps[Flight]:
        waiting = deque([self._best])
        while waiting:
            flight = waiting.popleft()
            if self._may_improve(flight):
                waiting += yield from self._search_from(flight)
            yield
        return self._best

    def _search_from(self, flight: Flight) -> Steps[list[Flight]]:
        """Coast, and try the shapes. Return the flights from which to search again."""
        coast = yield from _coast(flight)
        stages = list(reversed(coast[-STARTS_OF_BRAKING:]))
        for stage in filter(self._may_improve, stages):
            yield from self._try_shapes(stage)
        onward = []
        for stage in filter(self._may_improve, stages):
            onward.append((yield from self._burn_gently(stage)))
        latest = coast[-1]
        if self._may_improve(latest):
            for rate in (OFF, FULL):
                onward.append(self._keep((yield from fly_on(latest, rate))))
        return onward

    def _try_shapes(self, start: Flight, pause: tuple[int, ...] = ()) -> Steps[None]:
        """Try each shape that tunes the next rate: first those that promise a perfect landing."""
        braking = guesses.late_braking(self._fly, start.craft, pause)
        wants_less = braking.rate == LEAST_RATE and not pause
        yield
        if is_perfect(braking.last_turn) or self._thorough:
            yield from self._tune(start, braking.rate, braking.then)
        if wants_less and self._thorough and self._may_improve(later := start.then(LEAST)):
            # It saves the most fuel to burn the least rate now, and to brake from the next turn.
            yield from self._try_shapes(later)
        # The tuned last turn takes the place of the last 200, or else comes after it.
        for then in (braking.then[:-1], braking.then):
            if is_perfect(self._best.leg):
                return
            if rate := guesses.timed_touchdown(self._fly, start.craft, then):
                yield from self._tune_twice(start, rate, then)
        is_softer = impact_mph(braking.last_turn) < impact_mph(self._best.leg)
        if is_softer and not is_perfect(self._best.leg):
            yield from self._tune(start, braking.rate, braking.then)
        if wants_less and self._may_improve(start):
            yield from self._try_shapes(start, pause=(0,))

    def _tune(self, start: Flight, guess: float, then: tuple[int, ...] = ()) -> Steps[Flight]:
        """Fly the least rate that does not hit hard, in its own turn or in those that follow."""
        flown: dict[int, Flight] = {}

        def is_enough(notch: int) -> Steps[bool]:
            flight = yield from fly_on(start, self._throttle.rate(notch), *then)
            flown[notch] = self._keep(flight)
            return not hits_hard(flown[notch].leg)

        least = yield from self._throttle.least(is_enough, guess)
        return flown[least]

    def _tune_twice(self, start: Flight, guess: float, then: tuple[int, ...]) -> Steps[None]:
        """Fly the guessed rate and those that follow it, and tune one more turn to land."""

        def lands_perfectly(notch: int) -> Steps[bool]:
            flight = self._keep((yield from fly_on(start, self._throttle.rate(notch), *then)))
            if not flight.over:
                flight = yield from self._burn_gently(flight)
            return is_perfect(flight.leg)

        if (yield from lands_perfectly(self._throttle.notch(guess))) and self._thorough:
            # Less braking at first means a harder last burn, which lands sooner and so saves fuel.
            edge = yield from self._throttle.least(lands_perfectly, guess)
            nearby = UNEVEN_RATES if start.model.rounds_unevenly else 0
            for notch in self._throttle.around(edge, nearby, nearby):
                yield from lands_perfectly(notch)

    def _burn_gently(self, start: Flight) -> Steps[Flight]:
        """Fly one turn at the least rate that does not hit hard: a touchdown, a hop or a hover."""
        return self._tune(start, guesses.last_rate(self._fly, start.craft))

    def _may_improve(self, flight: Flight) -> bool:
        """Whether some way on from this flight could beat the best landing so far."""
        if flight.over or is_perfect(self._best.leg):
            return False
        return least_possible_mph(flight.model, flight.craft) < impact_mph(self._best.leg)

    def _keep(self, flight: Flight) -> Flight:
        """Remember the flight if it is the best so far, and return it in any case."""
        self._best = max(self._best, flight, key=merit)
        return flight
