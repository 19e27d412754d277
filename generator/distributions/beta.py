"""The Beta family."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from ..maths import precise, terms
from ..maths.amounts import Floats, log_sum
from ..maths.bounds import Bounds
from ..maths.columns import Column
from ..maths.factors import Factor
from ..maths.printing import Printed, Printer
from ..maths.real import ONE, Real, log_of
from ..maths.snippet import Snippet
from ..maths.special import special
from ..maths.terms import Term, given
from ..maths.unknown import ZERO_TO_ONE
from .areas import Form
from .base import Distribution
from .density import Density, Shape
from .pair import Pair

_UNDERFLOW = 1e-280
_EXACT_TRIALS = 100
_FLOATS_SUFFICE = 10**5  # past this weight, the terms of a logarithm cancel and lose digits


class BetaForm(Form):
    pass


@dataclass(frozen=True)
class Beta(Density):
    a: Fraction
    b: Fraction

    @property
    def support(self) -> Bounds:
        return ZERO_TO_ONE

    @property
    def shapes(self) -> tuple[float, float]:
        return float(self.a), float(self.b)

    @property
    def mirrored(self) -> "Beta":
        return Beta(self.b, self.a)

    @property
    def mean(self) -> Real:
        return Real.of(self.a / (self.a + self.b))

    @property
    def variance(self) -> Real:
        weight = self.a + self.b
        return Real.of(self.a * self.b / (weight * weight * (weight + 1)))

    @property
    def shape(self) -> Shape:
        if self.a > 1 and self.b > 1:
            return "peak"
        if self.a < 1 and self.b < 1:
            return "valley"
        return "flat" if self.a == self.b else "rising" if self.a > self.b else "falling"

    @property
    def mode(self) -> Real | None:
        if self.shape == "peak":
            return Real.of((self.a - 1) / (self.a + self.b - 2))
        return None if self.shape in ("flat", "valley") else Real.of(int(self.a > self.b))

    @property
    def symmetric(self) -> bool:
        return self.a == self.b

    def draw(self, random: "np.random.Generator") -> float:
        return float(random.beta(*self.shapes))

    def form(self, printer: Printer) -> Form:
        return BetaForm([self.printed_shape(printer, self.a), self.printed_shape(printer, self.b)])

    def printed_shape(self, printer: Printer, number: Fraction) -> Printed:
        """A shape, or a sum with one in it. One that was fitted has no short spelling."""
        if (typed := printer.given(number)).exact:
            return typed
        from .parameters import parameter

        return parameter(printer, number, abs(Real.of(number)).sqrt())

    def record(self) -> dict[str, object]:
        return {"beta": list(self.shapes)}

    def moment_terms(self) -> tuple[Term, Term]:
        a, b, weight = given(self.a), given(self.b), self.a + self.b
        bottom = terms.times(terms.power(given(weight), 2), given(weight + 1))
        return terms.over(a, terms.plus(a, b)), terms.root(terms.over(terms.times(a, b), bottom))

    def paired_with(self, other: Distribution) -> Pair:
        from .beta_pair import BetaPair

        return BetaPair(self, other) if isinstance(other, Beta) else super().paired_with(other)

    def factors(self, values: Column) -> list[Factor]:
        return [Factor(values, self.a - 1), Factor(values.complement, self.b - 1)]

    def log_heights(self, x: Floats) -> Floats:
        a, b = self.shapes
        logs = special().xlogy(a - 1, x) + special().xlog1py(b - 1, -x) - special().betaln(a, b)
        return np.where((x < 0) | (x > 1), -math.inf, logs)

    def heights(self, x: Floats) -> Floats:
        with np.errstate(over="ignore"):
            return np.exp(self.log_heights(x))

    def log_height(self, x: Fraction) -> float:
        if self.a + self.b < _FLOATS_SUFFICE:
            a, b = self.shapes
            return (a - 1) * log_of(x) + (b - 1) * log_of(1 - x) - float(special().betaln(a, b))
        mp = precise.context()
        first, second, at = (precise.number(each, mp) for each in (self.a, self.b, x))
        kernel = (first - 1) * mp.log(at) + (second - 1) * mp.log1p(-at)
        return float(kernel - mp.log(mp.beta(first, second)))

    def areas_below(self, x: Floats) -> Floats:
        return np.asarray(special().betainc(*self.shapes, x.clip(0, 1)), dtype=np.float64)

    def areas_above(self, x: Floats) -> Floats:
        return np.asarray(special().betaincc(*self.shapes, x.clip(0, 1)), dtype=np.float64)

    def below(self, x: Fraction) -> Real:
        if not 0 < x < 1:
            return Real.of(int(x > 0))
        if self.a == self.b and 2 * x == 1:
            return Real.of(x)
        trials = self.a + self.b - 1
        if self.a.denominator == self.b.denominator == 1 and trials <= _EXACT_TRIALS:
            n = int(trials)
            parts = (math.comb(n, k) * x**k * (1 - x) ** (n - k) for k in range(int(self.a), n + 1))
            if x.denominator < 10**9:
                return Real.of(sum(parts, Fraction(0)))
        a, b = self.shapes
        if 2 * x < 1:
            area = special().betainc(a, b, float(x))
        else:
            area = special().betaincc(b, a, float(1 - x))
        return Real.of(float(area)) if area > _UNDERFLOW else self._far_tail(x)

    def above(self, x: Fraction) -> Real:
        return self.mirrored.below(1 - x)

    def quantile(self, level: Fraction | float) -> Real:
        if level in (0, 1) or self.a == self.b == 1 or (self.a == self.b and 2 * level == 1):
            return Real.of(Fraction(level))
        a, b = self.shapes
        x = float(special().betaincinv(a, b, float(level)))
        if x > _UNDERFLOW:
            return Real.of(x)
        return Real.from_log((math.log(level * a) + float(special().betaln(a, b))) / a)

    def _far_tail(self, x: Fraction) -> Real:
        """The series for the incomplete Beta function, in logarithms."""
        a, b = self.shapes
        k = np.arange(200_000)
        logs = np.cumsum(np.log((a + b + k) / (a + 1 + k)) + log_of(x))
        series = log_sum(np.concatenate([[0.0], logs]))
        scale = self.log_height(x) + log_of(x) + log_of(1 - x)
        return Real.from_log(scale - math.log(a) + series)

    def snippet(self) -> Snippet:
        return Snippet("beta_prior", a=self.a, b=self.b)


def binomial_at_least(hits: int, misses: int, chance: Fraction) -> Real:
    """The probability of `hits` or more in `hits + misses` trials."""
    return Beta(Fraction(hits), Fraction(misses + 1)).below(chance) if hits else ONE
