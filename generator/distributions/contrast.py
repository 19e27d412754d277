"""The distribution of first − second, or of first / second."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

import numpy as np

from ..charts import plots
from ..charts.chart import Chart, Heat, Panel, Span, mark
from ..maths import terms
from ..maths.amounts import Floats
from ..maths.bounds import Bound, Bounds
from ..maths.facts import Explanation, facts
from ..maths.printing import Printer
from ..maths.real import ZERO, Chance, Real
from .areas import Form
from .base import Distribution, window
from .normal import Normal
from .pair import Edge, Pair
from .ranking import REACH

_TAIL = 0.025
_UNREACHED = Fraction(1, 10**5)
_LOG_RATIOS = (-690.0, 690.0)


@facts
class ExactDifference:
    form: Form
    mean: terms.Line
    sd: terms.Line
    area: Explanation


@dataclass(frozen=True, eq=False)
class Contrast:
    first: Distribution
    second: Distribution
    ratio: bool

    @cached_property
    def pair(self) -> Pair:
        return self.first.paired_with(self.second)

    @cached_property
    def exact(self) -> Normal | None:
        """The difference of two normal curves is another."""
        first, second = self.first, self.second
        if self.ratio or not (isinstance(first, Normal) and isinstance(second, Normal)):
            return None
        return Normal(first.mean_ - second.mean_, first.variance_ + second.variance_)

    @cached_property
    def width(self) -> float:
        """Of the axis that both lie on."""
        axes = self.first.whole_axis, self.second.whole_axis
        spans = (axis.limits if self._has_ends else (axis.low, axis.high) for axis in axes)
        ends = [end for span in spans for end in span]
        if not all(map(math.isfinite, ends)):  # the prior has ends, but the axis has none
            ends = [*self.first.support.floats, *self.second.support.floats]
        return max(ends) - min(ends)

    @property
    def _has_ends(self) -> bool:
        return self.first.support.is_finite and self.second.support.is_finite

    @cached_property
    def _reach(self) -> float:
        """How far from 0 the difference may be. An axis leaves out too much of a heavy tail."""
        if self._has_ends:
            return self.width
        both, levels = (self.first, self.second), (_UNREACHED, 1 - _UNREACHED)
        ends = [float(each.quantile(level)) for each in both for level in levels]
        ends = list(filter(math.isfinite, ends)) or [0.0]
        return max(self.width, max(ends) - min(ends))

    @property
    def bracket(self) -> Span:
        """Where a quantile is sought. A ratio is sought by its logarithm."""
        return _LOG_RATIOS if self.ratio else (-self._reach * (1 + 1e-9), self._reach)

    def value(self, position: float) -> float:
        return math.exp(position) if self.ratio else position

    @cached_property
    def mean_difference(self) -> Real | None:
        if self.first.mean is None or self.second.mean is None:
            return None
        gap = self.first.mean - self.second.mean
        return ZERO if gap.exact is None and abs(gap) < 1e-13 * self.width else gap

    def edges(self, bounds: Bounds) -> tuple[Edge | None, Edge | None]:
        def line(bound: Bound | None) -> Edge | None:
            if bound is None:
                return None
            if self.ratio:
                return Edge(bound.value, Fraction(0), bound.included)
            return Edge(Fraction(1), bound.value, bound.included)

        return line(bounds.low), line(bounds.high)

    def chance(self, bounds: Bounds) -> Chance:
        return self.pair.chance(*self.edges(bounds))

    def explain_chance(self, printer: Printer, bounds: Bounds, held: Real) -> Explanation:
        """Hold the second value fixed, ask about the first, and average over the second."""
        if self.exact:
            return self._explain_exactly(self.exact, printer, bounds)

        def given_second(second: Fraction) -> Real:
            def moved(end: Bound | None) -> Bound | None:
                return end and replace(
                    end, value=end.value * second if self.ratio else end.value + second
                )

            return self.first.chance(Bounds(moved(bounds.low), moved(bounds.high))).yes

        return self.pair.explain(printer, given_second, held)

    def _explain_exactly(self, exact: Normal, printer: Printer, bounds: Bounds) -> ExactDifference:
        both, form = (self.first, self.second), exact.form(printer)
        gap = terms.minus(*(terms.worked(each.centre) for each in both))
        sd = terms.root(terms.plus(*(terms.power(terms.worked(each.width), 2) for each in both)))
        return ExactDifference(
            form,
            terms.line(printer, gap, form.parameters[0]),
            terms.line(printer, sd, form.parameters[1]),
            exact.explain_chance(printer, bounds, None),
        )

    def at_most(self, value: float) -> float:
        return self.pair.at_most(value, 0) if self.ratio else self.pair.at_most(1, value)

    @cached_property
    def summary(self) -> tuple[Real | None, Real | None, Real | None]:
        """The central 95% interval with the median in between."""
        if self.ratio and min(each.support.floats[0] for each in (self.first, self.second)) < 0:
            return None, None, None  # a ratio means nothing where either may be negative
        low, median, high = (
            self.pair.quantile(self, level * (1 - REACH)) for level in (_TAIL, 0.5, 1 - _TAIL)
        )
        return low, median, high

    @property
    def leaves_out_zero(self) -> bool:
        low, _, high = self.summary
        return (low is not None and low > 0) or (high is not None and high < 0)

    def between(self, edges: Floats) -> Floats:
        """The probability between each edge and the next."""
        below: Floats = np.array([self.at_most(edge) for edge in edges.tolist()])
        return np.diff(below).clip(0)

    def chart(self, bounds: Bounds) -> Chart:
        low, median, high = (None if end is None else float(end) for end in self.summary)
        if self.ratio:
            high = min(high if high is not None else math.inf, 8 * max(median or 0, 1))
        low, high, scale = low or 0.0, high or 0.0, 1 if self.ratio else self.width
        margin = (high - low) * 0.5 or 0.1 * scale
        least, most = (0, math.inf) if self.ratio else (-self._reach, self._reach)
        start, stop = max(low - margin, least), min(high + margin, most)
        title, x, heights = self.pair.profile(self, (start, stop))
        chosen = np.ones(len(x), dtype=np.bool_)
        for end, sign in ((bounds.low, 1), (bounds.high, -1)):
            if end:
                chosen &= sign * (x - float(end.value)) > (-1e-9 if end.included else 1e-9) * scale
        marks = plots.series(x, heights, "posterior", chosen)
        if start <= (level := float(self.ratio)) <= stop:
            marks.append(mark("rule", "ink", [level], label="{no_difference}"))
        panel = Panel(tuple(marks), plots.Window(start, stop).span, title)
        return Chart((panel,), "{ratio}" if self.ratio else "{difference}")

    def both_chart(self) -> Chart:
        view, fill = window(self.first, self.second), self.first.measure == "density"
        marks = self.first.marks(view, "posterior", label="{first}", fill=fill)
        marks += self.second.marks(view, "second", label="{second}", fill=fill)
        return plots.over_unknown(marks, view, self.first.title("posterior"))

    def joint_chart(self) -> Chart:
        span, across, up = self.pair.cells(window(self.first, self.second, narrow=0.7))
        joint = np.outer(up, across)
        heat = Heat(
            "posterior", tuple(map(tuple, (joint / (joint.max() or 1)).tolist())), span, span
        )
        diagonal = mark("curve", "ink", span, span, "{no_difference}")
        panel = Panel((diagonal,), span, "{second_value}", span, heat=heat)
        return Chart((panel,), "{first_value}", "square", height=220)
