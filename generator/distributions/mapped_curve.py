"""A function of an unknown that has a density."""

import math
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from ..charts.chart import Span
from ..charts.plots import Window
from ..maths.amounts import Floats, safe_log
from ..maths.bounds import Bound, Bounds
from ..maths.facts import Explanation, facts
from ..maths.kernel import Kernel
from ..maths.monotone import scan
from ..maths.printing import Printed, Printer
from ..maths.real import ZERO, Real
from .base import Distribution, NoAreaError
from .curve import Curve
from .density import Density, Shape
from .mapped import Function, Mapped, MappedEnd, Way

if TYPE_CHECKING:
    from .pair import Pair

_HALF = Fraction(1, 2)


@facts
class MappedIntegrals:
    way: Way
    mean: Printed | None
    sd: Printed | None
    median: MappedEnd


class MappedCurve(Mapped, Density):
    source: Density

    def __init__(self, source: Density, function: Function) -> None:
        self.source, self.function = source, function

    def preimage(self, bounds: Bounds) -> Bounds | None:
        (low, high), (least, most) = (
            (bounds.low, bounds.high),
            (self.support.low, self.support.high),
        )
        if (low and most and low.value >= most.value) or (
            high and least and high.value <= least.value
        ):
            return None
        low = None if low and least and low.value <= least.value else low
        high = None if high and most and high.value >= most.value else high
        ends = [e and Bound(self.function.of.inverse(e.value), e.included) for e in (low, high)]
        return Bounds(*(ends if self.function.of.rises else ends[::-1]), is_single=bounds.is_single)

    def source_quantile(self, level: Fraction | float) -> Real:
        return self.source.quantile(level if self.function.of.rises else 1 - level)

    def below(self, x: Fraction) -> Real:
        return self.chance(Bounds.between(None, x)).yes

    def above(self, x: Fraction) -> Real:
        return self.chance(Bounds.between(x, None)).yes

    def areas_below(self, x: Floats) -> Floats:
        return self._areas(x, to_the_left=self.function.of.rises)

    def areas_above(self, x: Floats) -> Floats:
        return self._areas(x, to_the_left=not self.function.of.rises)

    def _areas(self, x: Floats, *, to_the_left: bool) -> Floats:
        points = self.function.of.inverses(x).clip(-1e150, 1e150)
        return (self.source.areas_below if to_the_left else self.source.areas_above)(points)

    def heights(self, x: Floats) -> Floats:
        """The slope of the area, which is close enough for a picture."""
        step = self._bulk * 1e-5
        return np.maximum(self.areas_below(x + step) - self.areas_below(x - step), 0) / (2 * step)

    def log_height(self, x: Fraction) -> float:
        return float(safe_log(self.heights(np.array([float(x)])))[0])

    @cached_property
    def _bulk(self) -> float:
        return float(self.quantile(0.84) - self.quantile(0.16)) / 2

    @property
    def width(self) -> Real:
        """A far tail can make the sd many times the spread of all that is plausible."""
        return Real.of(self._bulk)

    @property
    def extent(self) -> Span:
        """Wide enough to show the mean."""
        low, high = super().extent
        return min(low, float(self.centre)), max(high, float(self.centre))

    def least_margin(self, whole: Window) -> float:
        return self._bulk * 1e-3

    @property
    def peak(self) -> None:
        return None

    @property
    def shape(self) -> Shape:
        raise NotImplementedError

    @property
    def mode(self) -> None:
        return None

    def draw(self, random: "np.random.Generator") -> float:
        return float(self.function.of.at(Real.of(self.source.draw(random))))

    def record(self) -> dict[str, object]:
        raise NotImplementedError

    def paired_with(self, other: Distribution) -> "Pair":
        from .mapped_pair import MappedPair

        return (
            MappedPair(self, other)
            if isinstance(other, MappedCurve)
            else super().paired_with(other)
        )

    @cached_property
    def _median(self) -> Fraction:
        return self.quantile(_HALF).fraction

    @cached_property
    def _curve(self) -> Curve:
        if isinstance(source := self.source, Curve):
            return source
        peak = float(source.quantile(_HALF)), float(source.quantile(0.84) - source.quantile(0.16))
        return Curve(Kernel(source.log_heights, source.support, landmarks=(peak,)))

    def _pulls(self, power: int) -> tuple[Real, Real] | None:
        """What each side adds to the mean of a power of the distance from the median."""

        def logs(x: Floats) -> Floats:
            return power * self.function.of.log_distances(x, self._median)

        middle = self.source.quantile(_HALF).fraction
        if self._outgrows(logs(x := scan(*self.source.support.floats, depth=100)), x):
            return None
        try:
            left, right = (
                self._curve.average(Kernel(logs, side))
                for side in (Bounds.between(None, middle), Bounds.between(middle, None))
            )
        except NoAreaError:
            return None
        return (left, right) if self.function.of.rises else (right, left)

    def _outgrows(self, logs: Floats, x: Floats) -> bool:
        """Whether it is still winning over the density where it gets too large to work out."""
        held = np.flatnonzero(~np.isnan(logs))
        last = [at for at in (held[0], held[-1]) if 0 < at < len(x) - 1 and logs[at] > 1e3]
        return any(logs[at] + self.source.log_heights(x[[at]])[0] > 0 for at in last)

    @cached_property
    def _first_pulls(self) -> tuple[Real, Real] | None:
        return self._pulls(1)

    @cached_property
    def mean(self) -> Real | None:
        if not self._first_pulls:
            return None
        down, up = self._first_pulls
        mean = up - down + self._median
        return mean if abs(mean) > (up + down) * 1e-9 else ZERO

    @cached_property
    def variance(self) -> Real | None:
        if not (self._first_pulls and (squares := self._pulls(2))):
            return None
        down, up = self._first_pulls
        variance = squares[0] + squares[1] - (up - down) ** 2
        return variance if math.isfinite(variance.log) else None

    def explain_moments(self, printer: Printer, median: Printed) -> Explanation:
        mean, sd = self.printed_mean(printer), self.printed_sd(printer)
        return MappedIntegrals(self.way, mean, sd, self.end(printer, _HALF, median))
