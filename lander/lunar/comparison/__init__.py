"""One schedule under every model: where they part, in words, tables and a plot."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from lander.lunar.models import EXACT, MODELS, Model, Outcome


@dataclass(frozen=True)
class Comparison:
    schedule: list[Decimal]
    outcomes: list[Outcome]

    @classmethod
    def of(cls, schedule: list[Decimal], models: Sequence[Model] = MODELS) -> "Comparison":
        outcomes = [
            Outcome.of(model, model.pilot(), [model.as_typed(rate) for rate in schedule])
            for model in models
        ]
        return cls(schedule, outcomes)

    @property
    def exact(self) -> Outcome:
        return next(outcome for outcome in self.outcomes if outcome.model == EXACT)

    @property
    def approximations(self) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if outcome.model != EXACT]
