from decimal import Decimal

import pytest

from emulators.focal.arithmetic import Arithmetic
from lander.lunar.flight import on_interpreter
from lander.lunar.flight.flight import launch
from lander.lunar.flight.models import ExactModel, game_model
from lander.lunar.flight.paths import FlightPath
from lander.lunar.pilot.search import suicide_burn
from lander.lunar.program.tuning import Tuning
from lander.lunar.reference.craft import Craft

LOW = Craft(time=40, altitude=2, velocity=0.125, mass=19000)


@pytest.mark.parametrize(
    "model",
    [ExactModel(typed_start=LOW), *(game_model(Tuning(), kind, LOW) for kind in Arithmetic)],
)
def test_a_model_flies_from_its_own_starting_craft(model):
    assert launch(model).craft == pytest.approx(LOW)
    assert launch(model).then(Decimal(0)).craft.state == pytest.approx(
        (50, 0.7, 0.135, 19000), rel=1e-5
    )
    assert suicide_burn(launch(model)).craft.mph < 10


def test_a_path_follows_the_equations_of_its_own_model():
    class Frozen(ExactModel):
        def step(self, craft, rate, seconds):
            return craft._replace(time=craft.time + seconds)

    assert FlightPath(launch(Frozen()).then(Decimal(0))).at(5).altitude == 120


def test_the_pdp8_gives_up_on_a_turn_with_too_many_probes(monkeypatch):
    monkeypatch.setattr(on_interpreter, "_MOST_PROBES", 2)
    start = launch(game_model(Tuning(margin=Decimal(0)), Arithmetic.PDP8))
    flight = start.then(*map(Decimal, [0] * 7 + [170] + [200] * 8))
    assert (flight.breakdown, len(flight.probes)) == ("the program loops without end", 2)
