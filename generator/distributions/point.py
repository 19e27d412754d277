"""All the probability on one value of a range: what a curve becomes as it narrows."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from ..charts import plots
from ..charts.chart import Chart, Mark, mark
from ..charts.plots import Window
from ..maths.amounts import Floats, safe_log
from ..maths.bounds import Bounds, Claim
from ..maths.facts import Explanation, facts
from ..maths.printing import Printed, Printer
from ..maths.real import ONE, ZERO, Chance, Real
from ..maths.terms import Term
from .areas import Form
from .base import Distribution, Region
from .density import Density, Shape

_NO_HEIGHT = 1e-300  # which leaves the scale of the axis to the curves


@facts
class AllOnOne:
    value: Printed
    inside: bool | None = None  # the bounds that were asked about


@dataclass(frozen=True)
class Point(Density):
    value: Fraction
    range: Bounds

    @property
    def support(self) -> Bounds:
        return self.range

    @property
    def mean(self) -> Real:
        return Real.of(self.value)

    @property
    def variance(self) -> Real:
        return ZERO

    @property
    def mode(self) -> Real:
        return self.mean

    @property
    def shape(self) -> Shape:
        return "peak"

    @property
    def symmetric(self) -> bool:
        return True

    def moment(self, power: int) -> Real | None:
        return Real.of(self.value**power) if self.value else None

    def heights(self, x: Floats) -> Floats:
        return np.where(x == float(self.value), math.inf, 0)

    def log_height(self, x: Fraction) -> float:
        return float(safe_log(self.heights(np.array([float(x)])))[0])

    def areas_below(self, x: Floats) -> Floats:
        return np.where(x >= float(self.value), 1.0, 0.0)

    def below(self, x: Fraction) -> Real:
        return Real.of(int(self.value <= x))

    def above(self, x: Fraction) -> Real:
        return ONE - self.below(x)

    def chance(self, claim: Claim) -> Chance:
        assert isinstance(claim, Bounds)
        return Chance(ONE, ZERO) if self.value in claim else Chance(ZERO, ONE)

    def quantile(self, level: Fraction | float) -> Real:
        return self.mean

    def central(self, level: Fraction) -> Region:
        return Region([(self.mean, self.mean)], ONE, level, central=True)

    def highest(self, level: Fraction) -> Region:
        return self.central(level)

    def draw(self, random: "np.random.Generator") -> float:
        return float(self.value)

    def record(self) -> dict[str, object]:
        return {"at": float(self.value)}

    def form(self, printer: Printer) -> Form:
        raise NotImplementedError

    def moment_terms(self) -> tuple[Term, Term]:
        raise NotImplementedError

    def printed(self, printer: Printer, quantile: Real, extra: int, *, apart: bool) -> Printed:
        return printer.candidate(quantile)

    def printed_mean(self, printer: Printer) -> Printed:
        return printer.candidate(self.value)

    def explain_moments(self, printer: Printer, median: Printed) -> Explanation:
        return AllOnOne(printer.given(self.value))

    def explain_chance(
        self, printer: Printer, claim: Claim, before: Distribution | None
    ) -> Explanation:
        return AllOnOne(printer.given(self.value), bool(self.chance(claim).yes))

    def explain_region(self, printer: Printer, region: Region) -> Explanation:
        return AllOnOne(printer.given(self.value))

    @property
    def whole_axis(self) -> Window:
        limits, value = self.range.floats, float(self.value)
        if self.range.is_finite:
            return Window(*limits, limits)
        margin = abs(value) / 10 or 1
        return Window(max(limits[0], value - margin), min(limits[1], value + margin), limits)

    def least_margin(self, whole: Window) -> float:
        return (whole.high - whole.low) / 100

    def marks(
        self,
        view: Window,
        role: str,
        shade: Claim | Region | None = None,
        label: str = "",
        *,
        fill: bool = True,
    ) -> list[Mark]:
        """Beside curves it is a line as tall as the figure, since its density is infinite."""
        return [mark("rule", role, [float(self.value)], [_NO_HEIGHT], label)]

    def chart(self, printer: Printer, shade: Claim | Region | None = None, *more: Mark) -> Chart:
        chosen = np.array([not isinstance(shade, Bounds) or self.value in shade])
        marks = plots.series(np.array([float(self.value)]), np.ones(1), "posterior", chosen)
        return plots.over_unknown([*marks, *more], self.whole_axis, "{posterior_probability}")
