"""A symmetric curve over the whole line: a standard one, stretched and moved."""

import math
from abc import abstractmethod
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

import numpy as np

from ..maths import terms
from ..maths.amounts import Floats
from ..maths.bounds import Bounds
from ..maths.facts import Explanation, facts
from ..maths.printing import Printed, Printer
from ..maths.real import FLOAT_DIGITS, ONE, Real, log_of
from .areas import Form
from .density import Density, Shape
from .parameters import in_decimals

_HALF = Fraction(1, 2)


@facts
class BellMoments:
    form: Form
    has_mean: bool
    centre: Printed
    sd: terms.Line | None


class Bell(Density):
    @property
    @abstractmethod
    def placing(self) -> tuple[Fraction, Fraction]:
        """Its centre, and the square of its scale."""

    @abstractmethod
    def standard_logs(self, squares: Floats) -> Floats:
        """The logarithm of the standard curve's height, at scores with these squares."""

    @abstractmethod
    def standard_below(self, scores: Floats) -> Floats: ...

    @abstractmethod
    def standard_tail(self, square: float) -> Real:
        """The area beyond the score with this square, on one side."""

    @abstractmethod
    def standard_quantile(self, level: float) -> float:
        """For a level below a half."""

    @cached_property
    def scale(self) -> Real:
        return Real.of(self.placing[1]).sqrt()

    @property
    def support(self) -> Bounds:
        return Bounds()

    @property
    def shape(self) -> Shape:
        return "peak"

    @property
    def symmetric(self) -> bool:
        return True

    @property
    def mode(self) -> Real:
        return Real.of(self.placing[0])

    @property
    def shift(self) -> float:
        """Its centre is a rounded number, where other families have exact counts."""
        return min(float(abs(self.mode) / self.scale) * 0.0075, 0.15)

    def printed_placing(self, printer: Printer) -> list[Printed]:
        return [in_decimals(printer, self.mode, self.scale), in_decimals(printer, self.scale)]

    def explain_moments(self, printer: Printer, median: Printed) -> Explanation:
        sd = self.printed_sd(printer)
        line = terms.line(printer, self.moment_terms()[1], sd) if sd else None
        mean = self.printed_mean(printer)
        return BellMoments(self.form(printer), bool(mean), mean or median, line)

    def log_heights(self, x: Floats) -> Floats:
        with np.errstate(over="ignore"):
            return self.standard_logs(self._scores(x) ** 2) - self.scale.log

    def heights(self, x: Floats) -> Floats:
        return np.exp(self.log_heights(x))

    def log_height(self, x: Fraction) -> float:
        standard = self.standard_logs(np.array([self._square(x)]))
        return float(standard[0]) - log_of(self.placing[1]) / 2

    def areas_below(self, x: Floats) -> Floats:
        return self.standard_below(self._scores(x))

    def areas_above(self, x: Floats) -> Floats:
        return self.standard_below(-self._scores(x))

    def below(self, x: Fraction) -> Real:
        if x == self.placing[0]:
            return Real.of(_HALF)
        tail = self.standard_tail(self._square(x))
        return tail if x < self.placing[0] else ONE - tail

    def above(self, x: Fraction) -> Real:
        return self.below(2 * self.placing[0] - x)

    def quantile(self, level: Fraction | float) -> Real:
        if level == _HALF:
            return self.mode
        tail = float(min(level, 1 - level))
        score = self.standard_quantile(tail) if tail else -math.inf
        offset = self.scale * (score if level < _HALF else -score)
        value = self.mode + offset
        # The centre is exact, so only the offset's digits are in doubt.
        spare = max(0, value.value.adjusted() - offset.value.adjusted())
        return replace(value, digits=min(FLOAT_DIGITS + spare, 30))

    def _scores(self, x: Floats) -> Floats:
        return (x - float(self.placing[0])) / float(self.scale)

    def _square(self, x: Fraction) -> float:
        centre, scale_squared = self.placing
        return float(Real.of((x - centre) ** 2 / scale_squared))
