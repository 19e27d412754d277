"""A question that is about what will be observed next."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import ClassVar

from ..distributions.base import Distribution
from ..maths.bounds import Bounds
from ..maths.candidates import Candidates, Several
from ..maths.printing import Printer
from ..models.shared.base import Ability, Model
from ..reading import numbers, values
from ..reading.nodes import Node
from ..reading.outcomes import Spellings
from . import needs
from .case import Case
from .subject import About, Subject

_A_NUMBER = needs.that(
    lambda s: not s.model.predicts_outcomes,
    "the next observation is a named outcome, not a number. Ask for probability with of",
)


@dataclass(frozen=True)
class NextObservation(Subject):
    is_unknown: ClassVar = False
    is_parameter: ClassVar = False
    count: int
    of: tuple[int, ...] = ()

    def needs(self, of_question: tuple[needs.Need, ...]) -> tuple[needs.Need, ...]:
        kept = (need for need in of_question if need is not needs.NEVER_NEGATIVE)
        swapped = (_A_NUMBER if need is needs.VALUES else need for need in kept)
        return needs.able(Ability.PREDICTION), *swapped

    def before(self, case: Case) -> Distribution | None:
        return case.belief.prior_predictive(self.count, self.of)

    def after(self, case: Case) -> Distribution:
        return case.belief.predictive(self.count, self.of)

    def effort(self, model: Model) -> float:
        return model.effort_to_predict(self.count)

    def printer(self, model: Model) -> Printer:
        return Printer(model.digits, proportions=False)

    def posed(self, model: Model) -> About:
        return About("next", self.count, model.predicts_outcomes)

    def range(self, model: Model) -> Bounds | None:
        return None if model.predicts_outcomes else Bounds()

    def read_value(self, model: Model, node: Node, what: str) -> Fraction:
        value = numbers.quantity(node, what)
        if model.outcome_names and not (0 <= value <= self.count and value.denominator == 1):
            raise node.place.error(
                f"{what} counts “{model.outcome_names[0]}” in the next {self.count:,}, so it "
                f"must be a whole number from 0 to {self.count:,}."
            )
        return value

    def naming(self, positions: tuple[int, ...]) -> Subject:
        return replace(self, of=positions)

    def has_names(self, model: Model) -> bool:
        return model.predicts_outcomes

    def counts_one_outcome(self, model: Model) -> bool:
        return self.count == 1 and bool(model.outcome_names) and not model.predicts_outcomes

    def find(self, model: Model, node: Node) -> int:
        spellings, typed = Spellings(model.outcome_names), values.line(node, "an outcome")
        if (outcome := spellings.one(typed)) is None:
            raise node.place.error(spellings.complaint(typed))
        return outcome

    def several(self, model: Model, positions: tuple[int, ...]) -> Several:
        return Candidates(model.outcome_names, named=True).several(model.printer, positions)
