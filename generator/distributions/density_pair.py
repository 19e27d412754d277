"""What any two curves share when they are compared, whatever integrates them."""

import math
from abc import abstractmethod
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING

import numpy as np
import scipy

from ..charts.chart import Span
from ..charts.plots import Window
from ..maths import terms
from ..maths.amounts import Floats
from ..maths.bounds import Bound
from ..maths.facts import Explanation, facts
from ..maths.printing import Printed, Printer
from ..maths.real import ONE, ZERO, Chance, Real
from ..maths.roots import root
from .areas import Form, forms
from .density import Density
from .pair import Edge, Pair

if TYPE_CHECKING:
    from .contrast import Contrast

_SMALLEST = Fraction(1, 10**100)  # a probability below this is known only to be below it
NOT_ZERO = Real.from_log(-1000)  # stands for what is possible but has underflowed
_SLICES = 5
_BINS = 120
_CELLS = 100


@facts
class SlicedAverage:
    slices: list[tuple[Printed, Printed]]  # a value of the second, and the probability given it
    line: terms.Line
    far_off: bool
    answer: Printed
    forms: list[Form]


class DensityPair(Pair):
    def __init__(self, first: Density, second: Density) -> None:
        self._curves = first, second

    @abstractmethod
    def sides(self, slope: float, shift: float) -> tuple[float, float]:
        """P(first < slope × second + shift) and its complement, each with digits of its own."""

    def chance(self, low: Edge | None, high: Edge | None) -> Chance:
        if low and high and low[:2] == high[:2]:
            return Chance(ZERO, ONE)
        left, past_low = self._split(low) if low else (ZERO, ONE)
        short_of_high, right = self._split(high) if high else (ONE, ZERO)
        inside = short_of_high - left if left < right else past_low - right
        if past_low and short_of_high:
            inside = max(inside, NOT_ZERO)
        return Chance.of(inside, left + right)

    def _split(self, edge: Edge) -> tuple[Real, Real]:
        """Only the ends of the two ranges can make a side impossible."""
        first, second = (curve.support for curve in self._curves)

        def line(end: Bound | None) -> Fraction | None:
            return (
                edge.slope * end.value + edge.shift if end else None if edge.slope else edge.shift
            )

        least, most = line(second.low), line(second.high)
        if first.low and most is not None and most <= first.low.value:
            return ZERO, ONE
        if first.high and least is not None and least >= first.high.value:
            return ONE, ZERO
        below, above = self.sides(float(edge.slope), float(edge.shift))
        return max(Real.of(below), NOT_ZERO), max(Real.of(above), NOT_ZERO)

    def quantile(self, contrast: "Contrast", level: float) -> Real | None:
        """Sought on the normal score, which is nearly straight, from a rough first guess."""
        target = float(scipy.special.ndtri(level))

        @cache
        def miss(position: float) -> float:
            below = min(max(contrast.at_most(contrast.value(position)), 1e-300), 1 - 1e-16)
            return float(scipy.special.ndtri(below)) - target

        centre, scale = self._rough_shape(ratio=contrast.ratio)
        (least, most), ends = contrast.bracket, []
        for side, limit in ((-1, least), (1, most)):
            guess = centre + (target + side / 2) * scale
            ends.append(guess if least < guess < most and side * miss(guess) >= 0 else limit)
            if side * miss(ends[-1]) < 0:
                return None
        position = root(miss, ends[0], ends[1], 1e-13 * scale)
        return Real.of(contrast.value(0.0 if abs(position) < 1e-9 * scale else position))

    def _rough_shape(self, *, ratio: bool) -> tuple[float, float]:
        """A centre and a scale for the difference, or for the logarithm of the ratio."""
        means = [float(curve.centre) for curve in self._curves]
        sds = [float(curve.width) for curve in self._curves]
        if ratio:
            return math.log(means[0] / means[1]), math.hypot(sds[0] / means[0], sds[1] / means[1])
        return means[0] - means[1], math.hypot(*sds)

    def profile(self, contrast: "Contrast", span: Span) -> tuple[str, Floats, Floats]:
        edges = np.linspace(*span, _BINS + 1)
        heights = contrast.between(edges) / np.diff(edges)
        return "{posterior_density}", (edges[:-1] + edges[1:]) / 2, heights

    def cells(self, view: Window) -> tuple[Span, Floats, Floats]:
        edges = np.linspace(view.low, view.high, _CELLS + 1)
        across, up = (curve.heights((edges[:-1] + edges[1:]) / 2) for curve in self._curves)
        return (view.low, view.high), across, up

    def printed(self, printer: Printer, held: Real) -> Printed:
        return printed_integral(printer, held)

    def explain(
        self, printer: Printer, given: Callable[[Fraction], Real], held: Real
    ) -> Explanation:
        values = slice_medians(self._curves[1], printer)
        chances = list(map(given, values))
        term = terms.over(terms.plus(*map(terms.chance, chances)), terms.given(_SLICES))
        average = sum(chances, ZERO) / _SLICES
        return SlicedAverage(
            [(printer.given(v), printer.chance(c)) for v, c in zip(values, chances, strict=True)],
            terms.chance_line(printer, term, average),
            average > held * 2 or average < held / 2,
            self.printed(printer, held),
            forms(printer, self._curves),
        )


def printed_integral(printer: Printer, held: Real) -> Printed:
    if held and held < _SMALLEST:
        return replace(printer.given(_SMALLEST), bound="<")
    return printer.chance(held)


def slice_medians(curve: Density, printer: Printer) -> list[Fraction]:
    """Of equally probable slices, rounded as they are printed."""
    middles = [curve.quantile(Fraction(2 * k + 1, 2 * _SLICES)) for k in range(_SLICES)]
    gap = (middles[-1] - middles[0]) / _SLICES
    return [
        Fraction(printer.number(m, max(2, printer.digits_to_resolve(m, gap))).value)
        if abs(m) > 1e-300
        else Fraction(0)
        for m in middles
    ]
