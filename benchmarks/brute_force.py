"""Check the pilot against searches that know nothing of its method, with 1969 physics.

    uv run python -m benchmarks.brute_force [--positions N] [--low-positions N]

The first positions are early, late, climbing and low on fuel. From each, a brute force on doubles
tries every coast, a grid of first burns, up to seven turns of 200 and a second coast, with a last
steady rate from a grid; and then refines its best finds at random. The pilot is also given the same
burns on the PDP-8, where they leave it a few inches lower, so there it is allowed 0.1 MPH more.

The low positions are under 600 ft and 35 MPH. From each, on doubles and on the PDP-8, the search
tries random plans in which any turn may coast, hover or burn, and refines the best.
"""

from collections import Counter
from collections.abc import Callable
from multiprocessing import Pool
from typing import NamedTuple

import click

from lander.jobs import finish
from lander.lunar.flight.flight import Flight
from lander.lunar.flight.models import IEEE_1969, PDP8_1969
from lander.lunar.pilot.bounds import least_possible_mph
from lander.lunar.pilot.outlook import find_outlook
from tests.lander.lunar.positions import brute_force, low_position, position, random_search


class Contest(NamedTuple):
    """What the pilot and a blind search made of one position."""

    model: str
    pilot_mph: float
    blind_mph: float
    certain: bool
    pilot_is_worse: bool
    bound_is_beaten: bool


def contest(flight: Flight, blind_mph: float, allowance: float = 0.01) -> Contest:
    outlook = finish(find_outlook(flight))
    mph = outlook.landing.craft.mph
    worse = mph >= 1 and mph > blind_mph + allowance
    beaten = min(mph, blind_mph) < least_possible_mph(flight.model, flight.craft)
    return Contest(flight.model.name, mph, blind_mph, outlook.certain, worse, beaten)


def from_position(seed: int) -> list[Contest]:
    on_doubles, on_pdp8 = (position(seed, model)[1] for model in (IEEE_1969, PDP8_1969))
    blind_mph = brute_force(on_doubles.craft, seed)
    return [contest(on_doubles, blind_mph), contest(on_pdp8, blind_mph, allowance=0.1)]


def from_low_position(seed: int) -> list[Contest]:
    flights = [low_position(seed, model) for model in (IEEE_1969, PDP8_1969)]
    return [contest(flight, random_search(flight, seed)) for flight in flights]


def report(name: str, contests_from: Callable[[int], list[Contest]], count: int) -> None:
    tallies: dict[str, Counter[str]] = {}
    with Pool() as pool:
        for seed, contests in enumerate(pool.imap(contests_from, range(count), chunksize=5)):
            for each in contests:
                tally = tallies.setdefault(each.model, Counter())
                tally["pilot perfect"] += each.pilot_mph < 1
                tally["blind search perfect"] += each.blind_mph < 1
                tally["certain"] += each.certain
                tally["pilot worse"] += each.pilot_is_worse
                tally["bound beaten"] += each.bound_is_beaten
                if each.pilot_is_worse or each.bound_is_beaten:
                    print(f"Seed {seed}: {each}")
    for model, tally in tallies.items():
        print(f"{count} {name}, {model}: {dict(tally)}")


@click.command(help=__doc__)
@click.option("--positions", default=500)
@click.option("--low-positions", default=1000)
def main(positions: int, low_positions: int) -> None:
    report("positions", from_position, positions)
    report("low positions", from_low_position, low_positions)


if __name__ == "__main__":
    main()
