"""A distribution of no family: any kernel, rescaled by an area that is found numerically."""

import math
from contextlib import suppress
from fractions import Fraction
from functools import cached_property

import numpy as np

from ..charts.plots import Window
from ..maths.amounts import Floats
from ..maths.bounds import Bounds, Claim
from ..maths.facts import Explanation
from ..maths.kernel import Kernel
from ..maths.panels import Panels
from ..maths.printing import Printed, Printer
from ..maths.real import ONE, ZERO, Chance, Real, log_of
from ..maths.trust import SPACING, near, within
from . import curve_working
from .base import Distribution, NoAreaError, Region, ZeroAreaError
from .curve_integral import Integral
from .curve_peaks import Relief
from .density import Density, Shape

_FAR = 1e-15  # a smaller tail is integrated afresh, so that it has digits of its own
_LOG_SPACING = math.log(SPACING)


class Curve(Density):
    """Raises NoAreaError if the area is infinite, and ZeroAreaError if it is 0."""

    def __init__(self, kernel: Kernel, drawn_over: Bounds | None = None) -> None:
        """`drawn_over` is a wider range, on the rest of which the curve is 0."""
        self.kernel, self._integral = kernel, Integral(kernel)
        self._drawn_over = drawn_over or kernel.support
        self._quantiles: dict[Fraction | float, Real] = {}

    @cached_property
    def area(self) -> Real:
        """Under the kernel."""
        found = self._integral
        return within(Real.from_log(found.log_area) * self.kernel.unit, found.error)

    @property
    def support(self) -> Bounds:
        return self.kernel.support

    @property
    def axis_limits(self) -> Bounds:
        return self._drawn_over

    @property
    def narrow(self) -> float:
        """Ends that an author chose tell less than those of a proportion, so they go sooner."""
        return super().narrow if self._drawn_over.floats == (0, 1) else 0.4

    def grid(self, view: Window) -> Floats:
        """With a point on each side of every cliff, so that it is drawn upright."""
        grid = view.grid()
        cliffs = np.array([*self.support.floats, *self.kernel.corners])
        cliffs, step = cliffs[(cliffs > grid[0]) & (cliffs < grid[-1])], (grid[1] - grid[0]) / 50
        return np.unique(np.concatenate([grid, cliffs - step, cliffs + step]))

    def average(self, factor: Kernel) -> Real:
        """The mean of a function that is nowhere negative. Raises NoAreaError if it is infinite."""
        try:
            found = Integral(self.kernel * factor)
        except ZeroAreaError:
            return ZERO
        ratio = Real.from_log(found.log_area - self._integral.log_area) * factor.unit
        return within(ratio, found.error + self._integral.error)

    def given(self, bounds: Bounds) -> "Curve":
        return Curve(self.kernel * Kernel(np.zeros_like, bounds))

    def moment(self, power: int) -> Real | None:
        """The mean of a power of a positive unknown, or None if that is infinite."""
        try:
            return self.average(Kernel(lambda x: power * np.log(x), Bounds.between(0, None)))
        except NoAreaError:
            return None

    @cached_property
    def nodes(self) -> tuple[Floats, Floats]:
        """Points, and weights that add up to 1: enough to average a gentle, bounded function."""
        found, ends = self._integral, self._integral.ends.values()
        points = np.append(found.panels.points, [end.edge for end in ends])
        weights = np.append(found.weights, [found.share(end) for end in ends])
        return points[weights > 1e-22], weights[weights > 1e-22]

    def finer_nodes(self, cuts: Floats) -> tuple[Floats, Floats]:
        """Points and the logarithms of their weights, for a function that is smooth between cuts.

        Nothing is left out for being small, since the function may be huge just there.
        """
        found, ends = self._integral, self._integral.ends.values()
        low, high = (end.edge for end in ends)
        cuts = np.append(cuts, [low, high]).clip(low, high)
        edges = np.unique(np.concatenate([cuts, found.panels.starts, found.panels.stops]))
        panels = Panels.of(self.kernel, edges[:-1], edges[1:])
        logs = np.append(panels.log_weights, [end.log_area for end in ends]) - found.log_area
        return np.append(panels.points, [low, high]), logs

    @cached_property
    def _middle(self) -> float:
        points, weights = self.nodes
        return float(points[weights.argmax()])

    @cached_property
    def _offset(self) -> tuple[float, float] | None:
        """Of the mean from a point in the bulk, so that a distant peak keeps its digits."""
        return self._integral.moment(1, self._middle)

    @cached_property
    def mean(self) -> Real | None:
        return near(self._middle + self._offset[0], self._offset[1]) if self._offset else None

    @cached_property
    def variance(self) -> Real | None:
        if not self._offset:
            return None
        if not (found := self._integral.moment(2, mean := self._middle + self._offset[0])):
            return None
        variance, error = found
        grain = SPACING * abs(mean) / math.sqrt(variance)
        return within(Real.of(variance), error / variance + grain)

    @cached_property
    def _relief(self) -> Relief:
        return Relief(self.kernel, self._integral)

    @property
    def shape(self) -> Shape:
        return self._relief.shape

    @cached_property
    def mode(self) -> Real | None:
        if self.shape == "flat":
            return None
        first, last = (0 < end.power < 1 - 1e-3 for end in self._integral.ends.values())
        if first or last:  # the curve is infinite there
            return None if first and last else self.quantile(int(last))
        width = float(self.quantile(0.75) - self.quantile(0.25))
        if (top := self._relief.top(width)) is None:
            return None
        ends = (end.value for end in (self.support.low, self.support.high) if end)
        return next((Real.of(end) for end in ends if abs(end - top[0]) <= top[1]), near(*top))

    def heights(self, x: Floats) -> Floats:
        with np.errstate(over="ignore"):
            return np.exp(self.log_heights(x))

    def log_heights(self, x: Floats) -> Floats:
        return self.kernel.logs_anywhere(np.asarray(x)) - self._integral.log_area

    def log_height(self, x: Fraction) -> float:
        return float(self.log_heights(np.array([float(x)]))[0])

    def areas_below(self, x: Floats) -> Floats:
        return self._integral.beyond(np.ravel(x), -1).reshape(np.shape(x))

    def areas_above(self, x: Floats) -> Floats:
        return self._integral.beyond(np.ravel(x), 1).reshape(np.shape(x))

    def below(self, x: Fraction) -> Real:
        return self._beyond(x, -1)

    def above(self, x: Fraction) -> Real:
        return self._beyond(x, 1)

    def _beyond(self, x: Fraction, side: int) -> Real:
        found, low, high = self._integral, self.support.low, self.support.high
        if low and x <= low.value:
            return ZERO if side < 0 else ONE
        if high and x >= high.value:
            return ONE if side < 0 else ZERO
        end, error = found.ends[side], 10 * found.error
        if end.log_area > -math.inf and (x - Fraction(end.edge)) * side > 0:
            origin = bound.value if (bound := low if side < 0 else high) else 0
            further = log_of(abs(x - origin)) - math.log(end.reach)
            log = end.log_area - found.log_area + end.power * further
            return within(Real.from_log(log), error + end.doubt * abs(further))
        share = Real.of(float(found.beyond(np.array([float(x)]), side)[0]))
        doubt = found.error_beyond(float(x), side)
        if share > _FAR and share * max(1e-9, error) > doubt:
            error += doubt / float(share)
        elif not (share := self._tail(x, side)):
            return ZERO
        if x:  # which was rounded to a float
            error += math.exp(
                min(0, self.log_height(x) - share.log + log_of(abs(x)) + _LOG_SPACING)
            )
        return within(share, error)

    def _tail(self, x: Fraction, side: int) -> Real:
        tail = Bounds.between(None, x) if side < 0 else Bounds.between(x, None)
        try:
            return self.average(Kernel(np.zeros_like, tail))
        except NoAreaError:  # it falls too fast for floats, and only its order of size is known
            return Real.from_log(self.log_height(x) + log_of(abs(x)) + _LOG_SPACING, largest=1e15)

    def chance(self, claim: Claim) -> Chance:
        assert isinstance(claim, Bounds)
        found = super().chance(claim)
        if claim.is_finite and found.yes < 1e-3:  # between two peaks, subtraction loses it
            with suppress(NoAreaError):
                return Chance.of(self.average(Kernel(np.zeros_like, claim)), found.no)
        return found

    def quantile(self, level: Fraction | float) -> Real:
        if level not in self._quantiles:
            side, share = (-1, level) if 2 * level <= 1 else (1, 1 - level)
            self._quantiles[level] = self._point_with(float(share), side)
        return self._quantiles[level]

    def _point_with(self, share: float, side: int) -> Real:
        found = self._integral
        if not share:
            bound = self.support.low if side < 0 else self.support.high
            return Real.of(bound.value if bound else side * math.inf)
        for at, end in found.ends.items():
            if (tail := share if at == side else 1 - share) < found.share(end):
                further = math.log(tail / found.share(end)) / end.power
                distance = Real.from_log(further) * (end.edge - end.origin)
                error = (found.error + end.doubt * abs(further)) / abs(end.power)
                return within(distance, error) + end.origin
        x = found.point_with(share, side)
        height = float(self.heights(np.array([x]))[0])
        doubt = found.error * share + found.error_beyond(x, side)
        # In a gap between two peaks, any point will do.
        return near(x, min(doubt / height, abs(x) + 1e-9) if height else 0)

    def _densest(self, level: Fraction) -> list[tuple[Real, Real]]:
        if self.shape in ("flat", "falling", "rising"):
            return super()._densest(level)
        runs = self._relief.densest(float(level)).tolist()
        return [(self.quantile(low), self.quantile(high)) for low, high in runs]

    def draw(self, random: "np.random.Generator") -> float:
        return float(self.quantile(random.uniform(1e-16, 1)))

    def record(self) -> dict[str, object]:
        summary = {"mean": self.mean, "sd": self.sd, "median": self.quantile(Fraction(1, 2))}
        return {"curve": {name: x if x is None else float(x) for name, x in summary.items()}}

    def explain_moments(self, printer: Printer, median: Printed) -> Explanation:
        return curve_working.moments(self, printer, median)

    def explain_chance(
        self, printer: Printer, claim: Claim, before: Distribution | None
    ) -> Explanation:
        assert isinstance(claim, Bounds)
        return curve_working.chance(self, printer, claim)

    def explain_region(self, printer: Printer, region: Region) -> Explanation:
        return curve_working.region(self, printer, region)
