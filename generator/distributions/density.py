"""A distribution over a range. A family gives its curve and its tails; the rest follows."""

import math
from abc import abstractmethod
from fractions import Fraction
from typing import TYPE_CHECKING, ClassVar, Literal

import numpy as np

from ..charts import plots
from ..charts.chart import Chart, Mark, Span, mark
from ..charts.plots import Window
from ..maths.amounts import Floats, safe_log
from ..maths.bounds import Bounds, Claim
from ..maths.columns import Column
from ..maths.factors import Factor
from ..maths.facts import Explanation
from ..maths.printing import Printed, Printer
from ..maths.real import ONE, ZERO, Chance, Real
from ..maths.roots import root
from ..maths.snippet import Snippet
from ..maths.terms import Term, as_printed
from . import areas
from .base import NODES, Distribution, Region

if TYPE_CHECKING:
    from .pair import Pair

Shape = Literal["peak", "falling", "rising", "flat", "valley", "peaks"]
_OUTLINE_POINTS = 101


class Density(Distribution):
    measure: ClassVar[Literal["probability", "density"]] = "density"

    @property
    @abstractmethod
    def shape(self) -> Shape: ...

    @property
    @abstractmethod
    def mode(self) -> Real | None: ...

    @property
    def peak(self) -> Real | None:
        return self.mode if self.shape in ("peak", "falling", "rising") else None

    @property
    def symmetric(self) -> bool:
        return False

    @abstractmethod
    def heights(self, x: Floats) -> Floats: ...

    @abstractmethod
    def log_height(self, x: Fraction) -> float: ...

    @abstractmethod
    def areas_below(self, x: Floats) -> Floats: ...

    @abstractmethod
    def below(self, x: Fraction) -> Real: ...

    @abstractmethod
    def above(self, x: Fraction) -> Real: ...

    @abstractmethod
    def quantile(self, level: Fraction | float) -> Real: ...

    @abstractmethod
    def draw(self, random: "np.random.Generator") -> float: ...

    @abstractmethod
    def record(self) -> dict[str, object]:
        """Its entry in the JSON result."""

    def form(self, printer: Printer) -> areas.Form:
        """A family's parameters as printed. Their wording names the family."""
        raise NotImplementedError

    def moment_terms(self) -> tuple[Term, Term]:
        """The mean and the standard deviation, from a family's parameters."""
        raise NotImplementedError

    def parameter_term(self, index: int) -> Term:
        return as_printed(lambda printer: self.form(printer).parameters[index])

    def log_heights(self, x: Floats) -> Floats:
        return safe_log(self.heights(x))

    def factors(self, values: Column) -> list[Factor]:
        """In proportion to its heights at these values, for a family that can be a prior."""
        raise NotImplementedError

    def areas_above(self, x: Floats) -> Floats:
        """A family that can keep the digits of a small area does so."""
        return 1 - self.areas_below(x)

    def paired_with(self, other: Distribution) -> "Pair":
        from .point_pair import PointPair
        from .quadrature_pair import QuadraturePair

        assert isinstance(other, Density)
        return (QuadraturePair if self.width and other.width else PointPair)(self, other)

    @property
    def nodes(self) -> tuple[Floats, Floats]:
        low, high = (float(self.quantile(level)) for level in (1e-3, 1 - 1e-3))
        edges = np.union1d(np.linspace(*self.extent, NODES), np.linspace(low, high, NODES // 4))
        return (edges[:-1] + edges[1:]) / 2, np.diff(self.areas_below(edges))

    def chance(self, claim: Claim) -> Chance:
        assert isinstance(claim, Bounds)
        low = max((end.value for end in (claim.low, self.support.low) if end), default=None)
        high = min((end.value for end in (claim.high, self.support.high) if end), default=None)
        if low is not None and high is not None and low >= high:
            return Chance(ZERO, ONE)
        left = ZERO if low is None else self.below(low)
        right = ZERO if high is None else self.above(high)
        # Subtract within the smaller tail, where the digits are.
        if left < right:
            inside = (ONE if high is None else self.below(high)) - left
        else:
            inside = (ONE if low is None else self.above(low)) - right
        narrow = inside.exact is None and inside < min(left, right) * 1e-7
        if narrow and low is not None and high is not None:
            inside = Real.from_log(self.log_height((low + high) / 2)) * (high - low)
        return Chance.of(inside, left + right)

    def central(self, level: Fraction) -> Region:
        low, high = (self.quantile((1 + side * level) / 2) for side in (-1, 1))
        return Region([(low, high)], Real.of(level), level, central=True)

    def highest(self, level: Fraction) -> Region:
        return Region(self._densest(level), Real.of(level), level, central=False)

    def _densest(self, level: Fraction) -> list[tuple[Real, Real]]:
        shape = self.shape
        if shape == "flat" or (shape == "peak" and self.symmetric):
            return self.central(level).runs
        if shape == "falling":
            return [(self.quantile(0), self.quantile(level))]
        if shape == "rising":
            return [(self.quantile(1 - level), self.quantile(1))]
        # Slide a window along until the density is the same at both ends. Under a single peak the
        # window is the interval; in a U-shaped density it is the gap between two runs.
        width = float(level if shape == "peak" else 1 - level)
        scale = float(self.width)

        def ends(start: float) -> tuple[Real, Real]:
            return self.quantile(start), self.quantile(min(1.0, start + width))

        def tilt(start: float) -> float:
            heights = self.heights(np.array([float(end) for end in ends(start)]))
            left, right = np.arctan(heights * scale)  # which keeps an infinite height finite
            return float(left - right if shape == "peak" else right - left)

        first, last = (1 - width) * 2**-55, (1 - width) * (1 - 2**-50)
        start = first if tilt(first) >= 0 else last if tilt(last) <= 0 else None
        low, high = ends(root(tilt, first, last, 1e-17) if start is None else start)
        return (
            [(low, high)]
            if shape == "peak"
            else [(self.quantile(0), low), (high, self.quantile(1))]
        )

    def printed(self, printer: Printer, quantile: Real, extra: int, *, apart: bool) -> Printed:
        return printer.value(quantile, extra, apart=apart)

    def explain_moments(self, printer: Printer, median: Printed) -> Explanation:
        return areas.moments(self, printer, median)

    def explain_chance(
        self, printer: Printer, claim: Claim, before: Distribution | None
    ) -> Explanation:
        assert isinstance(claim, Bounds)
        return areas.chance(self, printer, claim)

    def explain_region(self, printer: Printer, region: Region) -> Explanation:
        return areas.region(self, printer, region)

    def least_margin(self, whole: Window) -> float:
        return 1e-10 * (whole.high - whole.low)

    def grid(self, view: Window) -> Floats:
        return view.grid()

    def marks(
        self,
        view: Window,
        role: str,
        shade: Claim | Region | None = None,
        label: str = "",
        *,
        fill: bool = True,
    ) -> list[Mark]:
        grid = self.grid(view)
        if shade is None:
            return plots.series(grid, self.heights(grid), role, None, label, fill=fill)
        marks = []
        for low, high in _spans(shade):
            if (low := max(low, grid[0])) < (high := min(high, grid[-1])):
                part = np.concatenate([[low], grid[(grid > low) & (grid < high)], [high]])
                marks.append(mark("shade", role, part, self.heights(part)))
        return [*marks, mark("curve", role, grid, self.heights(grid), label)]

    def chart(self, printer: Printer, shade: Claim | Region | None = None, *more: Mark) -> Chart:
        ends = shade.floats if isinstance(shade, Bounds) else ()
        rules = [mark("rule", "ink", [end]) for end in ends if math.isfinite(end)]
        return super().chart(printer, shade, *rules, *more)

    def outline(self, view: Window) -> list[float]:
        cells = np.linspace(-0.5, _OUTLINE_POINTS - 0.5, _OUTLINE_POINTS + 1) / (
            _OUTLINE_POINTS - 1
        )
        edges = view.low + cells.clip(0, 1) * (view.high - view.low)
        heights = np.diff(self.areas_below(edges)) / np.diff(edges)
        outline: list[float] = (heights / (heights.max() or 1)).round(3).tolist()
        return outline

    def snippet(self) -> Snippet:
        """Its heights in Python or R, for a family that can be a prior."""
        raise NotImplementedError


def _spans(shade: Claim | Region) -> list[Span]:
    if isinstance(shade, Region):
        return [(float(low), float(high)) for low, high in shade.runs]
    assert isinstance(shade, Bounds)
    return [shade.floats]
