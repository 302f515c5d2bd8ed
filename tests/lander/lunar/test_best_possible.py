"""The proved limits on a perfect landing's fuel, and the figures of docs/reference/proof.md."""

import random
import re
from decimal import Decimal
from pathlib import Path

import pytest

from benchmarks import best_landing as proof
from emulators.focal.arithmetic import Arithmetic
from lander.cli.solve_lunar import about_the_bound
from lander.lunar.flight.flight import Flight, launch
from lander.lunar.flight.models import (
    EXACT,
    IEEE_1969,
    IEEE_FIXED,
    MODELS,
    PDP8_1969,
    PDP8_FIXED,
    Model,
    game_model,
)
from lander.lunar.listing.rules import Rules
from lander.lunar.pilot.best_possible import most_fuel
from lander.lunar.pilot.search import best_landing
from lander.lunar.reference.craft import START, Leg, last_before
from lander.units import Units

PAGE = (Path(__file__).parents[3] / "docs/reference/proof.md").read_text(encoding="utf-8")
PROVED = [IEEE_1969, IEEE_FIXED, EXACT]


def about_the_bound_in_pounds(flight):
    return Units.IMPERIAL.spell(about_the_bound(flight))


def name(model: Model) -> str:
    return model.name


def test_every_step_of_the_proof_holds_and_the_page_has_its_figures() -> None:
    checks = list(proof.checks(probe_points=40, landing_points=4))
    assert [str(check) for check in checks if not check.holds] == []
    figures = {figure for check in checks for figure in check.figures}
    missing = [f for f in figures if not re.search(rf"(?<![\d.]){re.escape(f)}(?!\.?\d)", PAGE)]
    assert figures and not missing


def test_the_proof_fails_for_a_game_whose_probes_can_find_the_dip(
    monkeypatch: pytest.MonkeyPatch, capsys: pytest.CaptureFixture[str]
) -> None:
    refined = game_model(Rules(margin=Decimal(".0005")).on(Arithmetic.IEEE))
    monkeypatch.setattr(proof, "GAME_MODELS", [refined])
    monkeypatch.setattr(proof, "checks", lambda: proof.probes(4))
    assert proof.main() == 1
    assert "FAILED  Step 6" in capsys.readouterr().out


@pytest.mark.parametrize("model", MODELS, ids=name)
def test_the_page_has_the_landing_that_the_solver_finds(model: Model) -> None:
    flight = best_landing(launch(model))
    first, *middle, last = flight.rates[7:]
    assert (flight.rates[:7], middle) == ([Decimal(0)] * 7, [Decimal(200)] * 6)
    rest = "200 seven times" if last == 200 else f"200 six times, {last}"
    assert f"| {first}, {rest} | {flight.report.fuel} |" in PAGE


@pytest.mark.parametrize(
    "model",
    [
        PDP8_1969,
        PDP8_FIXED,
        game_model(Rules(margin=Decimal(0)).on(Arithmetic.IEEE)),
        game_model(Rules(tolerance=Decimal(".0001")).on(Arithmetic.IEEE)),
        game_model(Rules().on(Arithmetic.IEEE), START._replace(altitude=119)),
    ],
    ids=name,
)
def test_nothing_is_claimed_for_other_models(model: Model) -> None:
    assert most_fuel(model) is None
    assert about_the_bound_in_pounds(launch(model)).startswith(
        "no limit on the fuel left has been proved"
    )


@pytest.mark.parametrize(
    ("model", "limit", "gap"), [(IEEE_1969, "659.033", "0.033"), (EXACT, "673.818", "0.017")]
)
def test_the_solver_is_told_how_near_it_is_and_why(model: Model, limit: str, gap: str) -> None:
    assert about_the_bound_in_pounds(best_landing(launch(model))) == (
        f"no perfect landing can keep more than {limit} lbs. The one that was found is within "
        f"{gap} lbs of that. It lands under 0.994 MPH so that the game prints 0.99, "
        "while the limit allows 1 MPH."
    )


def test_the_printed_speed_is_not_blamed_for_a_wasteful_start_or_a_crash() -> None:
    wasteful = best_landing(launch(IEEE_1969).then(Decimal(20)))
    assert about_the_bound_in_pounds(wasteful).endswith("lbs of that.")
    crash = launch(IEEE_1969).to_the_end()
    assert about_the_bound_in_pounds(crash).endswith("is not perfect.")


def hardest_perfect_ending(flight: Flight, rates: list[float]) -> Leg:
    """Burn the first rate that just lands under 1 MPH, if any does, and then these rates."""

    def ending(first: float) -> Leg:
        leg = flight.leg
        for rate in (first, *rates):
            if not (leg.landed or leg.breakdown):
                leg = flight.model.quick_turn(leg.end, rate)
        return leg

    def is_too_hard(first: float) -> bool:
        return (leg := ending(first)).landed and leg.end.mph >= 1

    return ending(last_before(is_too_hard, 150, 200) + 1e-10)


@pytest.mark.parametrize("model", PROVED, ids=name)
def test_a_random_search_comes_near_the_bound_and_never_beats_it(model: Model) -> None:
    chance = random.Random(24)
    coasted = launch(model).then(*[Decimal(0)] * 7)
    kept = []
    for _ in range(150):
        rates = [200 - chance.choice([0, 0, 0, 10 ** chance.uniform(-4, -1)]) for _ in range(6)]
        last = chance.choice([200, chance.uniform(165, 200), chance.uniform(167.8, 168)])
        leg = hardest_perfect_ending(coasted, [*rates, last])
        if proof.is_perfect(leg):
            kept.append(leg.end.fuel)
    assert proof.bound(model) - 0.05 < max(kept) <= proof.bound(model)
