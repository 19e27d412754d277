"""A prior whose heights are the author's formula, rescaled."""

from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np

from ..distributions.base import NoAreaError, ZeroAreaError
from ..maths import formula_factors, formula_terms, terms
from ..maths.factors import Factor
from ..maths.facts import facts
from ..maths.formula_heights import NO_DATA, UNKNOWN, Heights, spellings
from ..maths.kernel import Kernel
from ..maths.printing import Printed
from ..maths.real import ONE, Real
from ..maths.snippet import Snippet
from ..models.shared.base import Model
from ..reading.formulas import read_formula_key
from ..reading.nodes import Node
from .priors import FirstStep, Prior

_ONCE = np.ones(1)


@facts
class WrittenPrior:
    tex: str
    area: Printed | None  # under it, over a range


@dataclass(frozen=True, kw_only=True)
class FormulaPrior(Prior):
    first_step: ClassVar[FirstStep] = "shaped"
    heights: Heights
    rescaled: Kernel | None = None

    def factors(self) -> list[Factor]:
        return formula_factors.factors(self.heights, self.model.candidates.values, NO_DATA, _ONCE)

    @property
    def kernel(self) -> Kernel:
        assert self.rescaled
        return self.rescaled

    def weight_term(self, weight: Real) -> terms.Term:
        return terms.worked(weight) if weight.exact is None else terms.given(weight)

    def stated(self, most: int | None) -> WrittenPrior:
        symbols = {UNKNOWN: self.model.unknown.tex}
        tex = formula_terms.typeset(self.heights.formula.tree, symbols, flat=True)
        area = self.model.printer.number(ONE / self.kernel.unit) if self.rescaled else None
        return WrittenPrior(tex, area)

    def snippet(self) -> Snippet | None:
        from ..maths.formula_snippet import formula_snippet

        candidates = self.model.candidates
        return formula_snippet(
            "formula_prior", self.heights, candidates, NO_DATA.floats, None, steep=False
        )


def read_formula_prior(node: Node, model: Model) -> FormulaPrior:
    formula = read_formula_key(node, spellings(model.unknown), "{formula: 1/theta}")
    heights, candidates = Heights(formula, "prior", model.unknown), model.candidates
    prior = FormulaPrior(model=model, place=node.place, heights=heights)
    if candidates.size:
        return prior
    if not candidates.range.is_finite:
        raise node.place.error(
            "a prior from a formula needs a set of values, or a range with both ends, "
            f"as in {model.values_key}: {{from: 1, to: 20}}."
        )
    return replace(prior, rescaled=_rescaled(heights, model))


def _rescaled(heights: Heights, model: Model) -> Kernel:
    from ..distributions.curve import Curve
    from ..maths import formula_ranges

    ends, place = model.candidates.range, heights.formula.place
    formula_ranges.check(heights, NO_DATA, ends)
    kernel = formula_ranges.kernel(heights, NO_DATA.floats, _ONCE, ends)
    try:
        return replace(kernel, unit=ONE / Curve(kernel).area)
    except ZeroAreaError:
        raise place.error("this prior is 0 over the whole range, so nothing is possible.") from None
    except NoAreaError as error:
        raise place.error(
            f"this prior cannot be normalised: {error}. Mend the formula, or keep clear of that "
            f"place with {model.values_key}: {{from: ..., to: ...}}."
        ) from None
