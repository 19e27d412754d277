"""A prediction that is known through its tails, which a blend gives one at a time."""

import math
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from ..maths.amounts import Floats
from ..maths.bounds import Bounds
from ..maths.kernel import Kernel
from ..maths.real import ONE, ZERO, Real
from ..maths.roots import root
from ..maths.trust import near
from ..reading.problems import UnanswerableError
from .curve import Curve
from .density import Shape
from .future import FutureCurve, Origin
from .law import Blend
from .pmf import Pmf

if TYPE_CHECKING:
    from .sketch import Sketch

FURTHEST = 1e150
_FAR = Fraction(1, 10**30)
_FEW = 250  # candidates, whose own curves are cheap to add up


class Blended(FutureCurve):
    def __init__(self, blend: Blend, origin: Origin) -> None:
        self.blend, self.law, self.origin = blend, blend.law, origin
        self._quantiles: dict[Fraction | float, Real] = {}

    @property
    def support(self) -> Bounds:
        return self.law.support

    @cached_property
    def mean(self) -> Real | None:
        return mean.value if (mean := self.parts.mean) else None

    @cached_property
    def variance(self) -> Real | None:
        parts = self.parts
        return parts.noise.value + parts.doubt.value if parts.noise and parts.doubt else None

    def below(self, x: Fraction) -> Real:
        return self._beyond(x, above=False)

    def above(self, x: Fraction) -> Real:
        return self._beyond(x, above=True)

    def _beyond(self, x: Fraction, *, above: bool) -> Real:
        low, high = self.support.low, self.support.high
        if low and (x < low.value or (x == low.value and not self.whole)):
            return ONE if above else ZERO
        if high and x >= high.value:
            return ZERO if above else ONE
        return self.blend.tail(x, above=above)

    def quantile(self, level: Fraction | float) -> Real:
        if level in (0, 1):
            end = self.support.high if level else self.support.low
            return Real.of(end.value if end else math.inf if level else -math.inf)
        if level not in self._quantiles:
            self._quantiles[level] = self._point_at(level)
        return self._quantiles[level]

    def excess(self, result: float, level: Fraction | float) -> float:
        """It rises with the result, through 0 at this level."""
        above = 2 * level > 1
        gap = self.blend.log_tail(result, above=above) - math.log(1 - level if above else level)
        return max(gap, -1e3) * (-1 if above else 1)

    @cached_property
    def start(self) -> float:
        """Where a search begins."""
        typical = self.law.typical(float(self.blend.belief.quantile(Fraction(1, 2))))
        return min(max(typical, -FURTHEST), FURTHEST)

    def _point_at(self, level: Fraction | float) -> Real:
        least, most = self.support.floats
        by_logs = least == 0
        unit = 1 if by_logs else self.law.turning(self.start)[1]

        def result(steps: float) -> float:
            if by_logs:
                return min((self.start or 1) * math.exp(steps), most)
            return self.start + unit * math.sinh(steps)

        def miss(steps: float) -> float:
            return self.excess(result(steps), level)

        side = -1 if miss(0) > 0 else 1
        inner = 0.0
        for outer in (side * 2.0**power for power in range(-1, 9)):
            if miss(outer) * side >= 0:
                found = result(root(miss, min(inner, outer), max(inner, outer), 1e-12))
                return near(found, 1e-9 * (found if by_logs else unit))
            inner = outer
        return Real.of(result(inner))

    @cached_property
    def _sketch(self) -> "Sketch":
        from .sketch import Sketch

        low, high = (float(self.quantile(level)) for level in (_FAR, 1 - _FAR))
        spread = float(self.quantile(0.75) - self.quantile(0.25))
        return Sketch(self.blend, (low, high), float(self.quantile(0.5)), spread)

    @property
    def _is_few(self) -> bool:
        return not self.blend.curve and len(self.blend.members[0]) <= _FEW

    def log_heights(self, x: Floats) -> Floats:
        (least, most), flat = self.support.floats, np.ravel(x)
        logs, inside = np.full(flat.shape, -np.inf), (flat >= least) & (flat <= most)
        source = self.blend if self._is_few or self.whole else self._sketch
        if inside.any():
            logs[inside] = source.log_heights(flat[inside].round() if self.whole else flat[inside])
        return logs.reshape(np.shape(x))

    def heights(self, x: Floats) -> Floats:
        return np.exp(self.log_heights(x))

    def log_height(self, x: Fraction) -> float:
        return float(self.blend.log_heights(np.array([float(x)]))[0])

    def areas_below(self, x: Floats) -> Floats:
        return self._sketch.areas(x, above=False)

    def areas_above(self, x: Floats) -> Floats:
        return self._sketch.areas(x, above=True)

    @cached_property
    def _curve(self) -> Curve:
        """For its peaks, of which separate candidates may give several."""
        if not (self._is_few or self._sketch.settled):
            raise UnanswerableError(
                "this prediction has too many peaks for a highest interval. Ask for kind: central"
            )
        places = [(float(self.quantile(0.5)), float(self.quantile(0.75) - self.quantile(0.25)))]
        if self._is_few and isinstance(self.blend.belief, Pmf):
            for value in self.blend.members[0].tolist():
                if math.isfinite(at := self.law.typical(value)):
                    places.append((at, abs(self.law.typical(value + self.law.turning(at)[1]) - at)))
        return Curve(Kernel(self.log_heights, self.support, landmarks=tuple(places)))

    @property
    def peak(self) -> None:
        """It would take a long search."""

    @property
    def shape(self) -> Shape:
        return "falling" if self.law.falls else self._curve.shape

    @property
    def mode(self) -> Real | None:
        return None if self.law.falls else self._curve.mode

    def _densest(self, level: Fraction) -> list[tuple[Real, Real]]:
        return super()._densest(level) if self.law.falls else self._curve.highest(level).runs

    def draw(self, random: "np.random.Generator") -> float:
        return float(self.quantile(random.uniform()))

    def record(self) -> dict[str, object]:
        return {"curve": {"median": float(self.quantile(0.5))}}
