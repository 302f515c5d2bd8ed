"""The models that can fly a schedule: the game's physics on either arithmetic, or exact physics."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from typing import Protocol

from emulators.focal.arithmetic import Arithmetic
from emulators.focal.interpreter import Interpreter
from lander.lunar.flight import on_interpreter
from lander.lunar.flight.turn_end import TurnEnd
from lander.lunar.listing.constants import LIMITS
from lander.lunar.listing.listings import OURS
from lander.lunar.listing.rules import Physics, Rules
from lander.lunar.listing.variations import UNVARIED, Variation
from lander.lunar.reference import exact, storer
from lander.lunar.reference.craft import (
    LIGHTEST_LANDER,
    Craft,
    FlyTurn,
    Leg,
)

ARITHMETIC_NAMES = {Arithmetic.PDP8: "PDP-8", Arithmetic.IEEE: "IEEE"}
OWN_PHYSICS = "program"
"""The `physics` of a model that flies a listing of the user's own."""
DECIMALS = {Arithmetic.PDP8: 4, Arithmetic.IEEE: 8}


class Model(Hashable, Protocol):
    """One way of working out a flight. This is all that the pilot, paths and charts rely on."""

    @property
    def name(self) -> str: ...

    @property
    def physics(self) -> str: ...

    @property
    def arithmetic(self) -> Arithmetic: ...

    @property
    def rules(self) -> Rules | None:
        """The rules that make the usual listing fly as this model does, or None if no rules do."""

    @property
    def variation(self) -> Variation: ...

    @property
    def start(self) -> Craft: ...

    @property
    def decimals(self) -> int:
        """How many decimals of a rate are worth typing."""

    @property
    def rounds_unevenly(self) -> bool:
        """Whether a slightly higher rate can land slightly harder, through rounding alone."""

    @property
    def quick_turn(self) -> FlyTurn:
        """A function that flies a turn from any state, to within inches of `fly`.

        The pilot makes its guesses with this, so it should be quick.
        """

    def step(self, craft: Craft, rate: float, seconds: float) -> Craft:
        """Return where this model's equations put the craft, were there no ground."""

    def begin(self) -> TurnEnd:
        """Return the state from which the first turn is flown."""

    def fly(self, before: TurnEnd, rate: Decimal) -> TurnEnd:
        """Fly one more turn."""


@dataclass(frozen=True)
class IeeeModel:
    """The game's algorithm on modern doubles, flown by the plain Python of `reference`."""

    rules: Rules
    typed_start: Craft | None = None
    """The starting state, if the user has edited the listing to start other than its rules say."""

    arithmetic = Arithmetic.IEEE
    rounds_unevenly = False

    @property
    def physics(self) -> str:
        return self.rules.physics

    @property
    def name(self) -> str:
        kind = str(self.physics)
        if self.rules.has_margin_or_tolerance:
            kind = "tuned fixed" if self.physics == Physics.FIXED else "tuned"
        return f"{kind} {ARITHMETIC_NAMES[self.arithmetic]}"

    @property
    def variation(self) -> Variation:
        return self.rules.variation

    @property
    def start(self) -> Craft:
        return self.typed_start or self.variation.start

    @property
    def decimals(self) -> int:
        return DECIMALS[self.arithmetic]

    @property
    def quick_turn(self) -> FlyTurn:
        return self.rules.reference.turn

    def step(self, craft: Craft, rate: float, seconds: float) -> Craft:
        return storer.step(craft, rate, seconds)

    def begin(self) -> TurnEnd:
        return TurnEnd(Leg(self.start))

    def fly(self, before: TurnEnd, rate: Decimal) -> TurnEnd:
        return TurnEnd(self.quick_turn(before.leg.end, float(rate)))


class Pdp8Model(IeeeModel):
    """The game's algorithm on the PDP-8's numbers, flown by our listing on the interpreter."""

    arithmetic = Arithmetic.PDP8
    rounds_unevenly = True

    def begin(self) -> TurnEnd:
        machine = on_interpreter.at_first_question(self.rules)
        if self.typed_start:
            machine = on_interpreter.copy_with_craft(self.typed_start, machine, OURS)
        return TurnEnd(Leg(self.start.moved(*OURS.read(machine).state)), machine)

    def fly(self, before: TurnEnd, rate: Decimal) -> TurnEnd:
        assert isinstance(before.machine, Interpreter)
        # The rate goes as text, because zeros at its end can change what FOCAL makes of it.
        return on_interpreter.fly(before.machine, before.leg.end, str(rate), self.rules)


@dataclass(frozen=True)
class ExactModel:
    """The true flight. It is no FOCAL program, so it has no choice of arithmetic."""

    variation: Variation = UNVARIED
    typed_start: Craft | None = None

    physics = name = "exact"
    arithmetic = Arithmetic.IEEE
    rules = None
    decimals = 12
    rounds_unevenly = False

    @property
    def start(self) -> Craft:
        return self.typed_start or self.variation.start

    @property
    def quick_turn(self) -> FlyTurn:
        return partial(exact.turn, cutoff=float(self.variation.cutoff or 0))

    def step(self, craft: Craft, rate: float, seconds: float) -> Craft:
        return exact.step(craft, rate, seconds)

    def begin(self) -> TurnEnd:
        return TurnEnd(Leg(self.start))

    def fly(self, before: TurnEnd, rate: Decimal) -> TurnEnd:
        return TurnEnd(self.quick_turn(before.leg.end, float(rate)))


def game_model(rules: Rules, start: Craft | None = None) -> Model:
    """Return the model of the usual listing under these rules.

    `start` is the craft at that listing's first question, where the user may have changed it.
    """
    if rules.arithmetic is Arithmetic.IEEE:
        return IeeeModel(rules, None if start == rules.variation.start else start)
    is_usual = not start or start == OURS.read(on_interpreter.at_first_question(rules))
    return Pdp8Model(rules, None if is_usual else start)


def rules_near(model: Model) -> Rules:
    """Return a model's rules. If it has none, return 1969's with its variation and arithmetic."""
    return model.rules or Rules(variation=model.variation, arithmetic=model.arithmetic)


def usual_models(
    variation: Variation = UNVARIED, starts: Mapping[Arithmetic, Craft] | None = None
) -> list[Model]:
    """Return the 1969 code and its fix on each arithmetic, and last of all the true flight."""
    variation, starts = variation.without_usual_values(), starts or {}
    games = [
        game_model(Rules(physics, variation=variation).on(arithmetic), starts.get(arithmetic))
        for arithmetic in Arithmetic
        for physics in Physics
    ]
    return [*games, exact_model(variation, starts.get(Arithmetic.IEEE))]


def exact_model(variation: Variation, start: Craft | None = None) -> Model:
    """Return the true flight of a variation. `start` is as for `game_model`."""
    return ExactModel(variation, None if start == variation.start else start)


MODELS = usual_models()
PDP8_1969, PDP8_FIXED, IEEE_1969, IEEE_FIXED, EXACT = MODELS


def models_for(rules: Rules) -> list[Model]:
    """Return the usual models. A margin or tolerance in the rules adds one on each arithmetic."""
    models = usual_models(rules.variation)
    if rules.has_margin_or_tolerance:
        rules = rules._replace(variation=models[0].variation)
        models += [game_model(rules.on(each)) for each in (Arithmetic.IEEE, Arithmetic.PDP8)]
    return models


def can_be_modelled(start: Craft) -> bool:
    """Whether the constants that a user has typed give a flight that the models can work out."""
    return (
        LIMITS["fuel"].contains(round(start.fuel))
        and LIMITS["gravity"].contains(round(start.gravity, 8))
        and start.dry_mass >= LIGHTEST_LANDER
        and 0.5 <= start.exhaust_speed <= 3
        and 0 < start.altitude <= 1000
        and abs(start.velocity) <= 3
    )
