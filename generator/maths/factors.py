"""The kinds of factor that a `Product` is made of."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Any

import numpy as np

from . import precise
from .amounts import Floats
from .columns import Column
from .real import ONE, Real
from .special import special

if TYPE_CHECKING:
    from .terms import Term

EXACT_TRIALS = 10_000


@dataclass(frozen=True)
class Factor:
    """base × (base + step) × (base + 2 step) × …, with `count` terms, all raised to `power`.

    Step 0 is a plain power, 1 a rising product and −1 a falling one.
    """

    base: Column
    count: int | Fraction = 1
    step: int = 0
    power: int = 1
    source: int | None = None  # which part of the data it accounts for, as its model numbers them
    label: str = ""  # that part, where the model has no outcomes to name it by
    written: "Callable[[int], Term] | None" = field(default=None, compare=False)  # in its own way

    def logs(self) -> tuple[Floats, float]:
        """Its logarithms, less that of `common`, and the size of the terms that went into them."""
        count = float(self.count)
        if not self.step:
            logs = self.base.logs * count
            size = float(np.abs(logs[np.isfinite(logs)]).max(initial=0))
        elif self._is_long:
            # Stirling's series for log Γ(base + count) − log Γ(count), in which nothing cancels.
            base, end = self.base.floats, self.base.floats + count
            rise = (count - 0.5) * np.log1p(base / count) + base * (np.log(end) - 1)
            rise -= base / (12 * count * end)
            logs, size = self.base.logs + rise - special().gammaln(base + 1), float(rise.max())
        else:
            first = (
                self.base.floats if self.step > 0 else np.maximum(self.base.floats - count + 1, 0)
            )
            with np.errstate(divide="ignore"):
                head = self.base.logs if self.step > 0 else np.log(first)
            whole = special().gammaln(first + count)
            logs = head + whole - special().gammaln(first + 1)
            size = float(np.abs(whole).max())
        # A divisor is zero only where a factor above it is zero too.
        return np.where(logs > -math.inf, logs * self.power, -math.inf), size * abs(self.power)

    @property
    def _is_long(self) -> bool:
        return self.step > 0 and self.count > EXACT_TRIALS

    @property
    def common(self) -> Real:
        """The part that is the same for every candidate."""
        return (
            precise.exp(self.power * precise.context().loggamma(int(self.count)))
            if self._is_long
            else ONE
        )

    @property
    def length(self) -> int:
        """How many terms it takes to write out."""
        return 2 if self.step else 1

    def differs(self, first: int, second: int) -> bool:
        return self.base[first] != self.base[second]

    def quotient(self, first: int, second: int) -> "list[Factor]":
        """First over second as factors of one value each, if no part of it can be cancelled."""
        return []

    def order(self, first: int, second: int) -> int:
        """The sign of first − second, for a plain power."""
        return (self.base[first] > self.base[second]) - (self.base[first] < self.base[second])

    def exact(self, index: int) -> Fraction:
        base, count = self.base[index], int(self.count)
        if not self.step:
            return base ** (count * self.power)
        top, bottom = base.numerator, base.denominator
        terms = math.prod(top + self.step * k * bottom for k in range(count))
        return Fraction(terms, bottom**count) ** self.power if terms else Fraction(0)

    def bits(self) -> float:
        if self.count != int(self.count):
            return math.inf
        each = self.base.bits + (int(self.count).bit_length() if self.step else 0)
        divisors = len(set(self.base.values)) if self.power < 0 else 1
        return float(each * self.count * abs(self.power) * divisors)

    def precise_log(self, index: int, mp: Any) -> Any:
        base, count = precise.number(self.base[index], mp), precise.number(self.count, mp)
        if not self.step:
            return self.power * count * mp.log(base)
        first = base if self.step > 0 else base - count + 1
        return self.power * (mp.loggamma(first + count) - mp.loggamma(first))


@dataclass(frozen=True)
class Decay(Factor):
    """e to the power of minus base × count."""

    def logs(self) -> tuple[Floats, float]:
        logs = -self.base.floats * float(self.count * self.power)
        return logs, float(np.abs(logs).max())

    def order(self, first: int, second: int) -> int:
        return super().order(second, first)

    def bits(self) -> float:
        return math.inf  # no power of e is a fraction

    def precise_log(self, index: int, mp: Any) -> Any:
        return -precise.number(self.base[index] * self.count * self.power, mp)


@dataclass(frozen=True)
class Constant(Factor):
    """A factor that is the same for every candidate."""

    base: Column = field(default_factory=lambda: Column([Fraction(1)]))
    size: Real = ONE

    @property
    def common(self) -> Real:
        return self.size

    def exact(self, index: int) -> Fraction:
        assert self.size.exact is not None
        return self.size.exact

    def bits(self) -> float:
        return math.inf if self.size.exact is None else Column([self.size.exact]).bits

    def precise_log(self, index: int, mp: Any) -> Any:
        return mp.log(mp.mpf(str(self.size.value)))
