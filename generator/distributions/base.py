"""What every distribution can be asked, whether it is over a set or a range."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, Literal

from ..charts import plots
from ..charts.chart import Chart, Mark, Panel, Span
from ..charts.plots import Window
from ..maths.amounts import Floats, Mask
from ..maths.bounds import Bounds, Claim
from ..maths.facts import Explanation, facts
from ..maths.printing import Printed, Printer
from ..maths.real import Chance, Real

if TYPE_CHECKING:
    from .pair import Pair

NODES = 1200
_RUNS_LISTED = 5
_UNSEEN = Fraction(1, 10_000)
_BULK = Fraction(1, 20)
_MOST_STRETCH = 8  # of an axis, past which the posterior would shrink to a line


@dataclass(frozen=True)
class Region:
    """The values that make up a credible interval."""

    runs: list[tuple[Real, Real]]
    mass: Real
    level: Fraction
    central: bool
    members: Mask | None = None  # where the values are those of candidates


class NoAreaError(Exception):
    """The area under a curve is infinite, so no distribution can be made of it."""


class ZeroAreaError(NoAreaError):
    """The curve is 0 everywhere."""


class Distribution(ABC):
    measure: ClassVar[Literal["probability", "density"]]  # an axis always says which it shows

    @property
    @abstractmethod
    def support(self) -> Bounds:
        """The range of the quantity itself."""

    @property
    @abstractmethod
    def mean(self) -> Real | None:
        """None where the tails are too heavy for it to exist."""

    @property
    @abstractmethod
    def variance(self) -> Real | None: ...

    @abstractmethod
    def chance(self, claim: Claim) -> Chance: ...

    @abstractmethod
    def quantile(self, level: Fraction) -> Real: ...

    @abstractmethod
    def central(self, level: Fraction) -> Region: ...

    @abstractmethod
    def highest(self, level: Fraction) -> Region: ...

    @abstractmethod
    def paired_with(self, other: "Distribution") -> "Pair":
        """This and an independent distribution of the same kind."""

    @abstractmethod
    def printed(self, printer: Printer, quantile: Real, extra: int, *, apart: bool) -> Printed: ...

    @abstractmethod
    def explain_moments(self, printer: Printer, median: Printed) -> Explanation: ...

    @abstractmethod
    def explain_chance(
        self, printer: Printer, claim: Claim, before: "Distribution | None"
    ) -> Explanation: ...

    @abstractmethod
    def explain_region(self, printer: Printer, region: Region) -> Explanation: ...

    @abstractmethod
    def marks(
        self,
        view: Window,
        role: str,
        shade: Claim | Region | None = None,
        label: str = "",
        *,
        fill: bool = True,
    ) -> list[Mark]: ...

    @abstractmethod
    def outline(self, view: Window) -> list[float]:
        """Heights at evenly spaced points across the view, with the peak at 1."""

    @abstractmethod
    def least_margin(self, whole: Window) -> float | None:
        """How close a view may zoom in. None if it is always shown whole."""

    @property
    @abstractmethod
    def nodes(self) -> tuple[Floats, Floats]:
        """Values and their weights, enough to draw an average over it."""

    def up_to(self, level: Fraction) -> Bounds:
        """A quantile and all that lies below it."""
        return Bounds.between(None, self.quantile(level).fraction)

    def explain_quantile(self, printer: Printer, level: Fraction, printed: Printed) -> Explanation:
        from .quantile_working import explain

        return explain(self, printer, level, printed)

    def step_at(self, value: Real) -> Real | None:
        """From one of its values to the nearest other. None where they are not separate."""
        return None

    @property
    def peak(self) -> Real | None:
        """Its one most probable value, where that is known."""
        return None

    @property
    def shift(self) -> float:
        """By how many of its widths rounded work may move it."""
        return 0

    def misread(self, stage: Literal["prior", "posterior"]) -> dict[str, "Distribution"]:
        """What a student takes it for who mistakes one of its parameters, by the slip's name."""
        return {}

    def moment(self, power: int) -> Real | None:
        """Of a quantity that is never negative, the mean of a negative power. None if infinite."""
        raise NotImplementedError

    def given(self, bounds: Bounds) -> "Distribution":
        """Cut to these values, which must hold some of it."""
        raise NotImplementedError

    @cached_property
    def sd(self) -> Real | None:
        return None if self.variance is None else self.variance.sqrt()

    @property
    def centre(self) -> Real:
        """The mean or, where there is none, the median."""
        return self.quantile(Fraction(1, 2)) if self.mean is None else self.mean

    @property
    def width(self) -> Real:
        """The standard deviation or, where there is none, half the central 68% interval."""
        if (sd := self.sd) is not None:
            return sd
        return (self.quantile(Fraction(84, 100)) - self.quantile(Fraction(16, 100))) / 2

    def printed_mean(self, printer: Printer) -> Printed | None:
        return None if self.mean is None else printer.mean(self.mean, self.width**2)

    def printed_sd(self, printer: Printer) -> Printed | None:
        return None if self.sd is None else printer.number(self.sd)

    @property
    def extent(self) -> Span:
        low, high = (float(self.quantile(level)) for level in (_UNSEEN, 1 - _UNSEEN))
        if self.support.is_finite or self.measure == "probability":
            return low, high
        # A heavy tail would otherwise squeeze the bulk into a line.
        near, far = (float(self.quantile(level)) for level in (_BULK, 1 - _BULK))
        return max(low, near - 1.5 * (far - near)), min(high, far + 1.5 * (far - near))

    @property
    def narrow(self) -> float:
        """The share of its axis below which a figure zooms in."""
        return 0.15

    @property
    def axis_limits(self) -> Bounds:
        return self.support

    @property
    def whole_axis(self) -> Window:
        limits = self.axis_limits.floats
        if all(map(math.isfinite, limits)):
            return Window(*limits, limits)
        low, high = self.extent
        starts_near_limit = low - limits[0] < high - low
        return Window(limits[0] if starts_near_limit else low, min(high, limits[1]), limits)

    def chart(self, printer: Printer, shade: Claim | Region | None = None, *more: Mark) -> Chart:
        view = window(self)
        marks = [*self.marks(view, "posterior", shade), *more]
        return plots.over_unknown(marks, view, self.title("posterior"))

    def thumbnail(self, role: str, other: "Distribution | None" = None) -> Chart:
        """A small picture with no words."""
        view = window(self, *([other] if other else []))
        marks = [*(other.marks(view, "second") if other else []), *self.marks(view, role)]
        return Chart((Panel(tuple(marks), view.span),), layout="bare", height=110)

    def title(self, stage: Literal["prior", "posterior"]) -> str:
        return f"{{{stage}_{self.measure}}}"


def window(*shown: Distribution, narrow: float | None = None) -> Window:
    """The whole axis, unless the distributions take up less than this share of it."""
    axes = [each.whole_axis for each in shown]
    whole = replace(axes[0], low=min(a.low for a in axes), high=max(a.high for a in axes))
    if (least := shown[0].least_margin(whole)) is None:
        return whole
    ends = [end for each in shown for end in each.extent]
    low, high = min(ends), max(ends)
    if high - low > (whole.high - whole.low) * (narrow or shown[0].narrow):
        return whole
    margin = max((high - low) * 0.2, least)
    return Window(max(whole.low, low - margin), min(whole.high, high + margin), whole.limits, True)


def update_window(after: Distribution, best_fit: Fraction | None) -> Window:
    """For a figure with the likelihood in it, whose peak may lie away from the posterior."""
    view = window(after)
    if best_fit is None or view.low <= (peak := float(best_fit)) <= view.high:
        return view
    whole = after.whole_axis
    least, most = whole.limits if after.measure == "density" else (whole.low, whole.high)
    low, high = min(view.low, peak), max(view.high, peak)
    if not least <= peak <= most or high - low > _MOST_STRETCH * (view.high - view.low):
        return view
    margin = (high - low) / 4
    low, high = (max(least, low - margin), high) if peak == low else (low, min(most, high + margin))
    return replace(view, low=low, high=high, zoomed=view.zoomed and (low, high) != (least, most))


@facts
class Run:
    low: Printed
    high: Printed
    single: bool


def printed_runs(distribution: Distribution, printer: Printer, region: Region) -> list[Run]:
    """The first few runs, with digits enough to show their widths."""

    def end(value: Real, other: Real) -> Printed:
        is_finite = value.value.is_finite()
        extra = printer.digits_to_resolve(value, abs(value - other) / 10) if is_finite else 0
        return distribution.printed(printer, value, extra, apart=True)

    return [
        Run(end(low, high), end(high, low), low.value == high.value)
        for low, high in region.runs[:_RUNS_LISTED]
    ]


def overlay(full: Distribution, plain: Distribution) -> Chart:
    view = window(full, plain)
    marks = plain.marks(view, "second", label="{plain}", fill=False)
    marks += full.marks(view, "posterior", label="{full}", fill=False)
    return plots.over_unknown(marks, view, full.title("posterior"))
