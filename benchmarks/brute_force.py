"""Check the pilot against a search that knows nothing of its method.

    uv run python -m benchmarks.brute_force [POSITIONS]

The positions are early, late, climbing and low on fuel. From each, the brute force tries every
coast, a grid of first burns, up to seven turns of 200 and a second coast, with a last steady rate
from a grid; and then refines its best finds at random. It runs on doubles, with 1969 physics.
The pilot also flies the same burns on the PDP-8, where they leave it a few inches lower.
"""

import sys
from collections import Counter
from multiprocessing import Pool

from lander.lunar.flight.models import IEEE_1969, PDP8_1969
from lander.lunar.pilot.search import best_landing
from tests.lander.lunar.positions import brute_force, position


def judge(seed: int) -> tuple[str, float, float, float]:
    kind, flight = position(seed, IEEE_1969)
    ours, theirs = best_landing(flight, thorough=False), brute_force(flight.craft, seed)
    on_pdp8 = best_landing(position(seed, PDP8_1969)[1], thorough=False)
    return kind, ours.craft.mph, on_pdp8.craft.mph, theirs


if __name__ == "__main__":
    tally: Counter[str] = Counter()
    with Pool() as pool:
        results = pool.map(judge, range(int(sys.argv[1]) if sys.argv[1:] else 500), chunksize=5)
    for seed, (kind, ours, on_pdp8, theirs) in enumerate(results):
        tally.update({kind: 1, "pilot perfect": ours < 1, "brute force perfect": theirs < 1})
        tally["pilot perfect on the PDP-8"] += on_pdp8 < 1
        if (ours >= 1 and theirs < ours - 0.01) or on_pdp8 > max(theirs + 0.1, 1):
            tally["worse"] += 1
            print(
                f"{seed} ({kind}): {ours:.3f} MPH, {on_pdp8:.3f} on the PDP-8, against {theirs:.3f}"
            )
    print(dict(tally))
