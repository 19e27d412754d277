"""A distribution over a set of candidates."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import groupby
from typing import TYPE_CHECKING, ClassVar

import numpy as np

from ..charts import plots
from ..charts.chart import Chart, Mark, Panel, mark
from ..charts.plots import Window
from ..maths.amounts import Amounts, Floats, Indices, Mask, Masses, safe_log
from ..maths.bounds import Bounds, Claim
from ..maths.candidates import Axis, Candidates
from ..maths.facts import Explanation
from ..maths.printing import Printed, Printer
from ..maths.product import Product
from ..maths.real import Chance, Real, over_one_denominator
from ..maths.trust import difference
from . import sums
from .base import NODES, Distribution, Region
from .ranking import Ranking, reach

if TYPE_CHECKING:
    from .pair import Pair

_BARS = 12
_OUTLINE_POINTS = 101


@dataclass(frozen=True, eq=False)
class Pmf(Distribution):
    measure: ClassVar = "probability"
    candidates: Candidates
    masses: Masses
    formula: Product | None = None

    @property
    def values(self) -> Axis:
        return self.candidates.values

    @property
    def is_cut_short(self) -> bool:
        """Whether it leaves out far tails, in which values are still possible."""
        return False

    @cached_property
    def ranking(self) -> Ranking:
        return Ranking(self.masses, self.formula)

    @property
    def support(self) -> Bounds:
        return self.candidates.unknown.range if self.candidates.unknown else Bounds()

    @property
    def mean(self) -> Real:
        return self._moments[0]

    @property
    def variance(self) -> Real:
        return self._moments[1]

    @cached_property
    def _moments(self) -> tuple[Real, Real]:
        if self.masses.exact and self.values.is_small:
            masses, total = over_one_denominator(self.masses.exact)
            values, scale = over_one_denominator(self.values.values)
            pairs = list(zip(masses, values, strict=True))
            mean = Fraction(sum(mass * value for mass, value in pairs), total * scale)
            square = Fraction(sum(mass * value**2 for mass, value in pairs), total * scale**2)
            return Real.of(mean), Real.of(square - mean * mean)
        # Measured from the leader, a spread of 1e-200 survives rounding.
        leader = int(self.masses.logs.argmax())
        offsets = self.values.distances_from(self.values[leader])
        distances = Amounts(safe_log(np.abs(offsets)))
        pulls = self.masses * distances
        up, down, start = pulls.total(offsets > 0), pulls.total(offsets < 0), self.values[leader]
        shift = up - down
        # Where the two sides of 0 balance, all that subtraction leaves is rounding.
        balance = difference(*((up + start, down) if start > 0 else (up, down - start)))
        centre = shift + start if balance else balance
        return centre, abs((pulls * distances).total() - shift * shift)

    def moment(self, power: int) -> Real | None:
        if (self.values.floats[self.masses.possible] == 0).any():
            return None
        if self.masses.exact and self.values.is_small:
            pairs = zip(self.masses.exact, self.values.values, strict=True)
            return Real.of(sum(mass * value**power for mass, value in pairs if mass))
        logs = np.where(self.masses.possible, self.values.logs * power, 0)
        return (self.masses * Amounts(logs)).total()

    @property
    def nodes(self) -> tuple[Floats, Floats]:
        values, weights = (each.floats[self.values.rising] for each in (self.values, self.masses))
        if len(values) <= NODES:
            return values[weights > 0], weights[weights > 0]
        middles = np.searchsorted(np.cumsum(weights), (np.arange(NODES) + 0.5) / NODES)
        return values[middles], np.full(NODES, 1 / NODES)

    def given(self, bounds: Bounds) -> "Pmf":
        logs = np.where(self.values.within(bounds), self.masses.logs, -np.inf)
        return Pmf(self.candidates, Amounts(logs).normalised())

    def members(self, claim: Claim | Region) -> Mask:
        if isinstance(claim, Region):
            assert claim.members is not None
            return claim.members
        return self.values.within(claim) if isinstance(claim, Bounds) else self.masses.mask(claim)

    def chance(self, claim: Claim) -> Chance:
        return self.masses.chance(self.members(claim))

    def quantile(self, level: Fraction) -> Real:
        return Real.of(self.values.sorted[reach(self.masses, self.values.rising, level)])

    @property
    def peak(self) -> Real | None:
        first, *tied = self.ranking.leaders
        is_alone = self.candidates.unknown and len(self.candidates.with_value) == len(self.masses)
        return Real.of(self.values[first]) if is_alone and not tied else None

    def step_at(self, value: Real) -> Real | None:
        return nearest_other(self.values.distances_from(value.fraction))

    def central(self, level: Fraction) -> Region:
        ends = (self.quantile((1 + side * level) / 2).exact for side in (-1, 1))
        return self._region(self.values.within(Bounds.between(*ends)), level, central=True)

    def highest(self, level: Fraction) -> Region:
        ranking, owners = self.by_value
        chosen = np.flatnonzero(ranking.holding(level)).tolist()
        members = self.masses.mask([index for value in chosen for index in owners[value]])
        return self._region(members, level, central=False)

    @cached_property
    def by_value(self) -> tuple[Ranking, list[list[int]]]:
        """With candidates of equal value taken as one, and the candidates behind each."""
        if (np.diff(self.values.floats[self.values.rising]) > 0).all():
            return self.ranking, _each_alone(len(self.masses))
        runs = groupby(self.values.rising.tolist(), key=self.values.__getitem__)
        owners = [list(run) for _, run in runs]
        return Ranking(self.masses.merged(owners)), owners

    def _region(self, members: Mask, level: Fraction, *, central: bool) -> Region:
        runs = []
        for inside, run in groupby(self.values.rising.tolist(), key=members.tolist().__getitem__):
            if inside:
                indices = list(run)
                runs.append((Real.of(self.values[indices[0]]), Real.of(self.values[indices[-1]])))
        return Region(runs, self.masses.chance(members).yes, level, central, members)

    def paired_with(self, other: Distribution) -> "Pair":
        from .pmf_pair import PmfPair

        assert isinstance(other, Pmf)
        return PmfPair(self, other)

    def printed(self, printer: Printer, quantile: Real, extra: int, *, apart: bool) -> Printed:
        return printer.candidate(quantile)

    def explain_moments(self, printer: Printer, median: Printed) -> Explanation:
        return sums.moments(self, printer, median)

    def explain_chance(
        self, printer: Printer, claim: Claim, before: Distribution | None
    ) -> Explanation:
        assert isinstance(before, Pmf)
        return sums.chance(self, printer, self.members(claim), before.masses.possible)

    def explain_region(self, printer: Printer, region: Region) -> Explanation:
        return (sums.central if region.central else sums.highest)(self, printer, region)

    @cached_property
    def whole_axis(self) -> Window:
        limits, values = self.support.floats, self.values.floats
        low, high = float(values.min()), float(values.max())
        if math.isfinite(width := limits[1] - limits[0]):
            fills = len(values) < 6 or not 1e-9 <= (high - low) / width <= 0.5
            return Window(*limits, limits) if fills else Window(low, high, limits)
        margin = 0 if high > low else abs(low) / 2 or 1
        return Window(max(low - margin, limits[0]), high + margin, limits)

    def least_margin(self, whole: Window) -> float | None:
        size = len(self.masses)
        return None if size <= plots.MOST_STEMS else 4 * (whole.high - whole.low) / size

    def in_view(self, view: Window) -> Indices:
        along = self.values.floats[self.values.rising]
        return self.values.rising[(along >= view.span[0]) & (along <= view.span[1])]

    def marks(
        self,
        view: Window,
        role: str,
        shade: Claim | Region | None = None,
        label: str = "",
        *,
        fill: bool = True,
    ) -> list[Mark]:
        seen = self.in_view(view)
        chosen = None if shade is None else self.members(shade)[seen]
        x, heights = self.values.floats[seen], self.masses.floats[seen]
        return plots.series(x, heights, role, chosen, label, fill=fill)

    def outline(self, view: Window) -> list[float]:
        points = min(_OUTLINE_POINTS, len(self.masses))
        cells = ((self.values.floats - view.low) / (view.high - view.low) * (points - 1)).round()
        heights = np.zeros(points)
        np.maximum.at(heights, cells.astype(np.intp), self.masses.floats)
        outline: list[float] = (heights / heights.max()).round(3).tolist()
        return outline

    @cached_property
    def bar_rows(self) -> list[int]:
        return self.ranking.best_of(np.ones(len(self.masses), dtype=np.bool_), _BARS)

    def chart(self, printer: Printer, shade: Claim | Region | None = None, *more: Mark) -> Chart:
        if more or not self.candidates.named:
            return super().chart(printer, shade, *more)
        rows = self.bar_rows
        chances = [printer.chance(self.masses.at(index)) for index in rows]
        chosen = [] if shade is None else self.members(shade)[rows].tolist()
        names = [self.candidates.printed(printer, index).name for index in rows]
        return plots.named_bars(names, [("posterior", self.title("posterior"), chances)], chosen)

    def thumbnail(self, role: str, other: Distribution | None = None) -> Chart:
        if self.candidates.unknown:
            return super().thumbnail(role, other)
        heights = self.masses.floats[np.sort(np.argsort(-self.masses.logs, kind="stable")[:6])]
        bars = mark("bars", role, heights, -np.arange(len(heights)))
        panel = Panel((bars,), (0, float(heights.max()) * 1.1), y=(0.2 - len(heights), 0.8))
        return Chart((panel,), layout="bare", height=110)


@lru_cache(maxsize=1)
def _each_alone(size: int) -> list[list[int]]:
    """Shared, since on a fine grid it is larger than all else that a posterior holds."""
    return [[index] for index in range(size)]


def nearest_other(offsets: Floats) -> Real | None:
    """The least of these distances, but for that of a value from itself."""
    distances = np.unique(np.abs(offsets[np.isfinite(offsets)]))
    return Real.of(float(distances[1])) if len(distances) > 1 else None
