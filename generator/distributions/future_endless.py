"""A prediction of a count that may have too many values to list."""

import math
from fractions import Fraction
from typing import ClassVar, NoReturn

import numpy as np

from ..charts import plots
from ..charts.chart import Mark
from ..maths.amounts import Floats, Masses
from ..maths.bounds import Bounds, Claim
from ..maths.facts import Explanation
from ..maths.printing import Printed, Printer
from ..maths.real import ONE, ZERO, Chance, Real
from ..reading import limits
from ..reading.problems import UnanswerableError
from .areas import area_line
from .base import Distribution, Region
from .future import FutureArea, plain
from .future_blend import FURTHEST, Blended
from .future_count import FutureTable, between_whole_numbers, counts
from .ranking import REACH

_LEFT_OUT = Fraction(1, 10**16)  # of each tail, by a table
_CELLS = 60_000_000
_CUTS = 1500


def too_many_counts() -> UnanswerableError:
    return UnanswerableError(
        f"it has to list every count that may come, and has a limit of {limits.LISTED_COUNTS:,} "
        "of them, or fewer where each is slow to work out. Ask about fewer observations, or for "
        "a probability or a central interval"
    )


class BlendedCount(Blended):
    measure: ClassVar = "probability"
    whole = True

    def chance(self, claim: Claim) -> Chance:
        assert isinstance(claim, Bounds)
        ends = between_whole_numbers(claim)
        low, high = (end.value if end else None for end in (ends.low, ends.high))
        if low is not None and high is not None and low >= high:
            return Chance(ZERO, ONE)
        left = ZERO if low is None else self.below(low)
        right = ZERO if high is None else self.above(high)
        if low is None or high is None:
            inside = (
                self.above(low) if low is not None else ONE if high is None else self.below(high)
            )
        elif high - low <= 100:
            each = self.log_heights(np.arange(float(low), float(high)) + 1).tolist()
            inside = sum(map(Real.from_log, each), ZERO)
        else:
            inside = self.below(high) - left if left < right else self.above(low) - right
        return Chance.of(inside, left + right)

    def step_at(self, value: Real) -> Real:
        return ONE

    def _point_at(self, level: Fraction | float) -> Real:
        least, most = self.support.floats

        def reaches(count: int) -> bool:
            return count >= most or self.excess(float(count), level) >= -REACH

        low, high = int(least) - 1, max(int(least), int(self.start), 1)
        while not reaches(high) and high < FURTHEST:
            low, high = high, high * (2 if high < 10**9 else 10**6)
        while high - low > max(1, high >> 50):
            middle = (low + high) // 2
            low, high = (low, middle) if reaches(middle) else (middle, high)
        return Real.of(high if high < 10**15 else float(high))

    def central(self, level: Fraction) -> Region:
        runs = super().central(level).runs
        held = self.chance(Bounds.between(*(Fraction(end.value) for end in runs[0]))).yes
        return Region(runs, held, level, central=True)

    def highest(self, level: Fraction) -> NoReturn:
        raise too_many_counts()

    def paired_with(self, other: Distribution) -> NoReturn:
        raise too_many_counts()

    @property
    def mode(self) -> None:
        return None

    def areas_below(self, x: Floats) -> Floats:
        least = self.support.floats[0]
        each = np.floor(x).tolist()
        return np.exp(
            [self.blend.log_tail(k, above=False) if k >= least else -np.inf for k in each]
        )

    def areas_above(self, x: Floats) -> Floats:
        return 1 - self.areas_below(x)

    def printed(self, printer: Printer, quantile: Real, extra: int, *, apart: bool) -> Printed:
        return plain(printer).number(quantile, extra)

    def grid(self, view: plots.Window) -> Floats:
        return np.unique(view.grid().round())

    def marks(
        self,
        view: plots.Window,
        role: str,
        shade: Claim | Region | None = None,
        label: str = "",
        *,
        fill: bool = True,
    ) -> list[Mark]:
        x, chosen = self.grid(view), None
        if isinstance(shade, Region):
            chosen = (x >= float(shade.runs[0][0])) & (x <= float(shade.runs[0][1]))
        elif isinstance(shade, Bounds):
            chosen = np.array([Fraction(count) in shade for count in x.tolist()])
        return plots.series(x, self.heights(x), role, chosen, label, fill=fill)

    def explain_chance(
        self, printer: Printer, claim: Claim, before: Distribution | None
    ) -> Explanation:
        assert isinstance(claim, Bounds)
        story, line = area_line(self, printer, between_whole_numbers(claim))
        return FutureArea(story, True, self.origin.method(printer), line)

    def table_logs(self, results: Floats) -> Floats | None:
        """None where that would take too long."""
        # Evenly spaced roots are evenly spaced in standard deviations of a count.
        cuts = min(_CUTS, 8 + int(math.sqrt(results[-1]) - math.sqrt(results[0])))
        values, weights = self.blend.nodes(
            np.linspace(results[0] ** 0.5, results[-1] ** 0.5, cuts) ** 2
        )
        matters = weights > -80
        if len(results) * matters.sum() > _CELLS:
            return None
        return self.blend.summed(results, values[matters], weights[matters])

    def listed(self) -> Distribution:
        """As a table, where that is within the limit."""
        low, high = (int(self.quantile(level).value) for level in (_LEFT_OUT, 1 - _LEFT_OUT))
        if high - low >= limits.LISTED_COUNTS or self.variance is None:
            return self
        if (logs := self.table_logs(np.arange(low, high + 1.0))) is None:
            return self
        return FutureTable(
            counts(list(range(low, high + 1)), self.support),
            Masses(logs),
            origin=self.origin,
            whole=self,
        )
