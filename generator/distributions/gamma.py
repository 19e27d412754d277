"""The Gamma family."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

import numpy as np

from ..maths import terms
from ..maths.amounts import Floats
from ..maths.bounds import Bounds
from ..maths.columns import Column
from ..maths.factors import Decay, Factor
from ..maths.printing import Printer
from ..maths.real import ONE, ZERO, Real, log_of
from ..maths.snippet import Snippet
from ..maths.terms import Term
from . import standard_gamma
from .areas import Form
from .base import Distribution
from .density import Density, Shape
from .parameters import parameter


class GammaForm(Form):
    pass


@dataclass(frozen=True)
class Gamma(Density):
    shape_: Fraction  # `shape` is the word for any curve's outline
    rate: Fraction

    @property
    def support(self) -> Bounds:
        return Bounds.between(0, None)

    @property
    def mean(self) -> Real:
        return Real.of(self.shape_ / self.rate)

    @property
    def variance(self) -> Real:
        return Real.of(self.shape_ / self.rate**2)

    def moment(self, power: int) -> Real | None:
        """The mean of x to this power. None where it is infinite."""
        if self.shape_ + power <= 0:
            return None
        steps = math.prod(self.shape_ + k for k in range(min(power, 0), max(power, 0)))
        return Real.of(Fraction(steps) ** (1 if power > 0 else -1) / self.rate**power)

    @property
    def shape(self) -> Shape:
        return "peak" if self.shape_ > 1 else "falling"

    @property
    def mode(self) -> Real:
        return Real.of((self.shape_ - 1) / self.rate) if self.shape_ > 1 else ZERO

    def misread(self, stage: Literal["prior", "posterior"]) -> dict[str, Distribution]:
        return {"rate_as_scale": Gamma(self.shape_, 1 / self.rate)}

    def draw(self, random: "np.random.Generator") -> float:
        return float(random.gamma(float(self.shape_), float(1 / self.rate)))

    def form(self, printer: Printer) -> Form:
        narrowness = max(Real.of(self.shape_), ONE).sqrt()
        both = self.shape_, self.rate
        return GammaForm([parameter(printer, each, Real.of(each) / narrowness) for each in both])

    def record(self) -> dict[str, object]:
        return {"gamma": {"shape": float(self.shape_), "rate": float(self.rate)}}

    def moment_terms(self) -> tuple[Term, Term]:
        shape, rate = self.parameter_term(0), self.parameter_term(1)
        return terms.over(shape, rate), terms.over(terms.root(shape), rate)

    def factors(self, values: Column) -> list[Factor]:
        one, inside = Fraction(1), []
        if values.floats.min() < 0:
            inside = [Factor(Column(one * (value >= 0) for value in values.values))]
            values = Column(value if value >= 0 else one for value in values.values)
        return [Factor(values, self.shape_ - 1), Decay(values, self.rate), *inside]

    def log_heights(self, x: Floats) -> Floats:
        logs = standard_gamma.log_heights(float(self.shape_), x * float(self.rate))
        return logs + log_of(self.rate)

    def heights(self, x: Floats) -> Floats:
        with np.errstate(over="ignore"):
            return np.exp(self.log_heights(x))

    def log_height(self, x: Fraction) -> float:
        if x <= 0:
            return float(self.log_heights(np.array([-1.0 if x else 0.0]))[0])
        return standard_gamma.log_height(self.shape_, x * self.rate) + log_of(self.rate)

    def areas_below(self, x: Floats) -> Floats:
        return standard_gamma.areas(float(self.shape_), x * float(self.rate), above=False)

    def areas_above(self, x: Floats) -> Floats:
        return standard_gamma.areas(float(self.shape_), x * float(self.rate), above=True)

    def below(self, x: Fraction) -> Real:
        return standard_gamma.tail(self.shape_, x * self.rate, above=False) if x > 0 else ZERO

    def above(self, x: Fraction) -> Real:
        return standard_gamma.tail(self.shape_, x * self.rate, above=True) if x > 0 else ONE

    def quantile(self, level: Fraction | float) -> Real:
        return standard_gamma.quantile(float(self.shape_), level) / self.rate

    def snippet(self) -> Snippet:
        return Snippet("gamma_prior", shape=self.shape_, rate=self.rate)
