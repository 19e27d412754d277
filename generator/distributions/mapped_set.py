"""A function of an unknown that has separate candidates. At an end it may be infinite."""

from bisect import bisect_left, bisect_right
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, Literal

import numpy as np

from ..charts import plots
from ..charts.chart import Mark, Span, mark
from ..charts.plots import Window
from ..maths import terms
from ..maths.amounts import Floats, Indices, Mask, Masses
from ..maths.bounds import Bounds, Claim
from ..maths.candidates import Candidates
from ..maths.facts import Explanation, facts
from ..maths.printing import Printed, Printer
from ..maths.real import Real
from ..maths.unknown import Unknown
from ..reading.problems import UnanswerableError
from . import sums
from .base import Distribution, Region
from .mapped import Function, Mapped, MappedEnd, Way
from .pmf import Pmf, nearest_other
from .ranking import reach

if TYPE_CHECKING:
    from .pair import Pair

_WORKED_IN_FULL = 2001  # candidates; past that, floats give the values that are not fractions
_HALF = Fraction(1, 2)


@facts
class MappedSums:
    way: Way
    lines: list[terms.Line]  # the mean, the variance and the sd, if they exist
    infinite_at: list[Printed]
    median: MappedEnd


class MappedSet(Mapped):
    measure: ClassVar = "probability"
    source: Pmf

    def __init__(self, source: Pmf, function: Function) -> None:
        self.source, self.function = source, function
        self._order = source.values.rising[:: 1 if function.of.rises else -1]

    def _at(self, index: int) -> Real:
        return self.function.of.at(Real.of(self.source.values[index]))

    def _run(self, bounds: Bounds) -> Indices:
        """The candidates that meet these bounds."""
        return self._between(
            *((Real.of(e.value), e.included) if e else None for e in (bounds.low, bounds.high))
        )

    def _between(self, low: tuple[Real, bool] | None, high: tuple[Real, bool] | None) -> Indices:
        order, start, stop = self._order.tolist(), 0, len(self._order)
        if low:
            start = (bisect_left if low[1] else bisect_right)(order, low[0], key=self._at)
        if high:
            stop = (bisect_right if high[1] else bisect_left)(order, high[0], key=self._at)
        return self._order[start:stop]

    def preimage(self, bounds: Bounds) -> Bounds | None:
        if not len(run := self._run(bounds)):
            return None
        values = self.source.values
        low, high = sorted(values[int(index)] for index in run[[0, -1]])
        if low == high:
            return Bounds.exactly(low)
        return Bounds.between(
            None if low == values.sorted[0] else low, None if high == values.sorted[-1] else high
        )

    def source_quantile(self, level: Fraction | float) -> Real:
        place = reach(self.source.masses, self._order, Fraction(level))
        return Real.of(self.source.values[int(self._order[place])])

    def _held(self, run: Indices) -> Real:
        return self.source.chance(tuple(run.tolist())).yes

    def totals(self, printer: Printer, level: Fraction) -> list[Printed]:
        runs = (self._between(None, (self.quantile(level), too)) for too in (False, True))
        return [printer.chance(self._held(run), apart_from=level) for run in runs]

    def up_to(self, level: Fraction) -> Bounds:
        if (value := self.quantile(level)).value.is_finite():
            return super().up_to(level)
        return Bounds() if value > 0 else Bounds.between(None, -(10**300))

    def step_at(self, value: Real) -> Real | None:
        return nearest_other(self._floats - float(value))

    def central(self, level: Fraction) -> Region:
        low, high = (self.quantile((1 + side * level) / 2) for side in (-1, 1))
        run = self._between((low, True), (high, True))
        return Region([(low, high)], self._held(run), level, True, self._mask(run))

    def _mask(self, run: Indices) -> Mask:
        return self.source.masses.mask(run.tolist())

    @cached_property
    def _floats(self) -> Floats:
        return self.function.of.floats(self.source.values.floats)

    @cached_property
    def infinite(self) -> list[int]:
        """The candidates that are still possible, and at which it is infinite."""
        suspects = np.flatnonzero(~np.isfinite(self._floats) & self.source.masses.possible)
        return [index for index in suspects.tolist() if not self._at(index).value.is_finite()]

    @cached_property
    def kept(self) -> list[int]:
        possible = np.flatnonzero(self.source.masses.possible).tolist()
        return [index for index in possible if index not in self.infinite]

    @cached_property
    def finite(self) -> Pmf:
        """Its values, without those that are infinite or ruled out."""
        return self.on(self.kept)

    @property
    def infinite_masses(self) -> list[tuple[int, Real]]:
        """The sign of each infinite value, and its probability."""
        return [(1 if self._at(i) > 0 else -1, self.source.masses.at(i)) for i in self.infinite]

    def on(self, kept: list[int]) -> Pmf:
        """Its values at these candidates, where it is finite."""
        masses = self.source.masses
        if not np.isfinite(self._floats[kept] ** 2).all():
            raise UnanswerableError("the formula passes the limit of 1e150 at some candidates")
        in_full = len(masses) <= _WORKED_IN_FULL or all(
            self._at(index).exact is not None for index in kept[len(kept) // 3 :][:3]
        )
        values = [self._at(i).fraction if in_full else Fraction(self._floats[i]) for i in kept]
        exact = masses.exact and tuple(masses.exact[index] for index in kept)
        candidates = Candidates.at(values, Unknown("", "", self.support))
        return Pmf(candidates, Masses(masses.logs[kept], exact))

    def _inexact(self, number: Real) -> Real:
        """A logarithm is held as a fraction, but must not be printed as one."""
        is_exact = all(self._at(index).exact is not None for index in self.kept[:20])
        return number if is_exact else Real(number.value)

    @cached_property
    def mean(self) -> Real | None:
        if self.infinite:
            return None
        mean, sd = self._inexact(self.finite.mean), self.finite.variance.sqrt()
        return mean if mean.exact is not None or abs(mean) > sd * 1e-12 else Real.of(0)

    @cached_property
    def variance(self) -> Real | None:
        return None if self.infinite else self._inexact(self.finite.variance)

    @property
    def width(self) -> Real:
        low, high = self.extent
        return self.sd if self.sd is not None else Real.of((high - low) / 4)

    @property
    def nodes(self) -> tuple[Floats, Floats]:
        if self.infinite:
            at = self.function.printer.candidate(self.source.values[self.infinite[0]])
            raise UnanswerableError(
                f"the formula is infinite at {at}, which is still possible. Leave that value out"
            )
        return self.finite.nodes

    def paired_with(self, other: Distribution) -> "Pair":
        from .mapped_set_pair import MappedSetPair

        assert isinstance(other, MappedSet)
        return MappedSetPair(self, other)

    def explain_moments(self, printer: Printer, median: Printed) -> Explanation:
        own, values, lines = self.function.printer, self.source.values, []
        if self.mean is not None and self.variance is not None:
            sd = self.variance.sqrt()
            centre = terms.value(self.mean, printer.digits_to_resolve(self.mean, sd))

            def value(index: int) -> terms.Term:
                return terms.given(self._at(index))

            squares = sums.averaged(
                self.source, lambda index: terms.power(terms.minus(value(index), centre), 2)
            )
            mean = printer.mean(self.mean, self.variance)
            lines = [
                terms.line(printer, sums.averaged(self.source, value), mean),
                terms.number_line(printer, squares, self.variance),
                terms.number_line(printer, terms.root(terms.worked(self.variance)), sd),
            ]
        infinite = [own.candidate(values[index]) for index in self.infinite]
        return MappedSums(self.way, lines, infinite, self.end(printer, _HALF, median))

    @cached_property
    def extent(self) -> Span:
        values = self._floats[self.kept] if self.kept else np.zeros(1)
        if len(values) > plots.MOST_STEMS:
            ends = (float(self.quantile(level)) for level in (0.002, 0.998))
            values = np.clip(list(ends), values.min(), values.max())
        return float(values.min()), float(values.max())

    @property
    def whole_axis(self) -> Window:
        low, high = self.extent
        margin = (high - low or abs(high) or 1) * 0.1
        return Window(low - margin, high + margin, self.support.floats)

    def least_margin(self, whole: Window) -> None:
        return None

    def outline(self, view: Window) -> list[float]:
        return self.finite.outline(view)

    def marks(
        self,
        view: Window,
        role: str,
        shade: Claim | Region | None = None,
        label: str = "",
        *,
        fill: bool = True,
    ) -> list[Mark]:
        """Always stems, since under a curve the uneven spacing would make areas mislead."""
        x, heights, order = self._floats, self.source.masses.floats, self._order
        chosen = np.ones(len(x), dtype=np.bool_)
        if isinstance(shade, Bounds):
            chosen = self._mask(self._run(shade))
        elif shade is not None:
            chosen = self.source.members(shade)
        seen = order[(x[order] >= view.low) & (x[order] <= view.high)]
        seen = seen[plots.thinned(heights[seen], 60)]
        inside, outside = seen[chosen[seen]], seen[~chosen[seen]]
        marks = [
            mark("stems", "muted", x[outside], heights[outside]),
            mark("stems", role, x[inside], heights[inside], label),
        ]
        for index in self.infinite:
            at, name = (view.high, "∞") if x[index] > 0 else (view.low, "−∞")
            tone = role if chosen[index] else "muted"
            marks.append(mark("stems", tone, [at], [heights[index]]))
            beside: Literal["left", "right"] = "right" if x[index] > 0 else "left"
            marks.append(
                Mark("text", "ink", (at,), (heights[index],), f"\xa0at {name}\xa0\xa0", beside)
            )
        return marks
