"""The normal family."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

import numpy as np
import scipy

from ..maths import terms
from ..maths.amounts import Floats
from ..maths.columns import Column
from ..maths.factors import Decay, Factor
from ..maths.printing import Printer
from ..maths.real import Real
from ..maths.snippet import Snippet
from ..maths.terms import Term
from .areas import Form
from .base import Distribution
from .bell import Bell


class NormalForm(Form):
    pass


@dataclass(frozen=True)
class Normal(Bell):
    mean_: Fraction
    variance_: Fraction

    @property
    def placing(self) -> tuple[Fraction, Fraction]:
        return self.mean_, self.variance_

    @property
    def mean(self) -> Real:
        return Real.of(self.mean_)

    @property
    def variance(self) -> Real:
        return Real.of(self.variance_)

    def misread(self, stage: Literal["prior", "posterior"]) -> dict[str, Distribution]:
        if stage == "prior":
            return {"sd_as_variance": Normal(self.mean_, self.scale.fraction)}
        return {"variance_as_sd": Normal(self.mean_, self.variance_**2)}

    def draw(self, random: "np.random.Generator") -> float:
        return float(random.normal(float(self.mean_), float(self.scale)))

    def form(self, printer: Printer) -> Form:
        return NormalForm(self.printed_placing(printer))

    def record(self) -> dict[str, object]:
        return {"normal": {"mean": float(self.mean_), "sd": float(self.scale)}}

    def moment_terms(self) -> tuple[Term, Term]:
        return self.parameter_term(0), terms.worked(self.scale)

    def factors(self, values: Column) -> list[Factor]:
        squares = Column((value - self.mean_) ** 2 for value in values.values)
        return [Decay(squares, 1 / (2 * self.variance_))]

    def standard_logs(self, squares: Floats) -> Floats:
        return -(squares + math.log(2 * math.pi)) / 2

    def standard_below(self, scores: Floats) -> Floats:
        return np.asarray(scipy.special.ndtr(scores), dtype=np.float64)

    def standard_tail(self, square: float) -> Real:
        return Real.from_log(float(scipy.special.log_ndtr(-math.sqrt(square))))

    def standard_quantile(self, level: float) -> float:
        return float(scipy.special.ndtri(level))

    def snippet(self) -> Snippet:
        return Snippet("normal_prior", mean=self.mean_, sd=math.sqrt(self.variance_))
