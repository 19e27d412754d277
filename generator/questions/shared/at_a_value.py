"""What the questions about one value of the unknown share."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar, Self

from ...inference.case import Case
from ...maths import terms
from ...maths.facts import facts
from ...maths.printing import Printed
from ...maths.product import Product
from ...maths.product_terms import written_out
from ...maths.real import Real
from ...models.shared.base import Model
from ...reading.nodes import Node
from .base import OfEachGroup


@facts
class OneValue:
    value: Printed


@dataclass(frozen=True)
class AtAValue(OfEachGroup):
    needs_options: ClassVar = True
    value: Fraction

    @classmethod
    def read(cls, node: Node, model: Model) -> Self:
        return cls(model.unknown.read(node, f"the {model.unknown.term}"))

    @property
    def named_value(self) -> Fraction:
        return self.value

    def posed(self, model: Model) -> OneValue:
        return OneValue(model.printer.given(self.value))


class Fit:
    """The likelihood of one value."""

    def __init__(self, case: Case, value: Fraction) -> None:
        self._model = case.model
        self._formula = case.model.at([value]).likelihood(case.group.batches)
        self.size = self._formula.amounts().at(0)

    @property
    def of_one_order(self) -> Real:
        return Product(1, self._formula.factors).amounts().at(0)

    @property
    def drift(self) -> float:
        """The share of it that may be lost by rounding what is raised to a power."""
        from ...maths.tolerance import drift

        return abs(math.expm1(drift(self._formula)[0]))

    @property
    def line(self) -> terms.Line:
        model = self._model
        factors = written_out(self._formula, 0) or [model.fit_term(self.size)]
        return terms.line(model.printer, terms.times(*factors), model.printed_fit(self.size))
