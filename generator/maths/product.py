"""A likelihood or a prior, declared once as a product of factors.

From the one declaration come its logarithms, its exact value, the comparison that settles ties,
and the formula that the lesson prints.
"""

import math
from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

import numpy as np

from . import precise
from .amounts import Amounts, Floats
from .columns import EXACT_CANDIDATES, EXACT_WORK, Column
from .factors import EXACT_TRIALS, Constant, Decay, Factor
from .real import ONE, Real, exact_product, log_of

_EXACT_FACTORIAL = 200
_FLOATS_SUFFICE = 1e6  # below this size of logarithm, floats keep nine digits
_REFINED_CANDIDATES = 200


class Product:
    def __init__(
        self,
        size: int,
        factors: Iterable[Factor],
        orderings: Iterable[tuple[int, ...]] = (),
    ) -> None:
        """The multinomial coefficient of each of `orderings` multiplies it."""
        self.size = size
        self.factors = tuple(factor for factor in factors if factor.count)
        self.orderings = tuple(c for c in orderings if sum(map(bool, c)) > 1)

    @property
    def work(self) -> int:
        """How many logarithms each candidate takes."""
        return sum(1 if factor.step else factor.length for factor in self.factors)

    @property
    def has_constant(self) -> bool:
        return bool(self.orderings) or any(isinstance(f, Constant) for f in self.factors)

    def __mul__(self, other: "Product") -> "Product":
        return Product(
            self.size,
            self.factors + other.factors,
            self.orderings + other.orderings,
        )

    def amounts(
        self, *, refine: bool = True, exact: bool = True, weights: Amounts | None = None
    ) -> Amounts:
        """With `refine`, the candidates that lead under `weights` get full precision."""
        logs, largest = np.zeros(self.size), 0.0
        for factor in self.factors:
            term, size = factor.logs()
            logs += term
            largest += size
        fractions = None
        few_trials = sum(map(sum, self.orderings)) <= EXACT_TRIALS
        unit = ONE
        for counts, times in Counter(self.orderings).items():
            orders = coefficient(counts)
            unit *= (orders if few_trials else Real(orders.value, None, 20)) ** times
        if exact and self.size <= EXACT_CANDIDATES and unit.exact is not None:
            bits = sum(factor.bits() for factor in self.factors)
            if self.size * bits * bits <= EXACT_WORK:
                fractions = tuple(
                    exact_product([unit.exact, *(factor.exact(i) for factor in self.factors)])
                    for i in range(self.size)
                )
        if fractions and largest > _FLOATS_SUFFICE:
            return Amounts(np.array([log_of(amount) for amount in fractions]), fractions)
        if refine and largest > _FLOATS_SUFFICE:
            unit *= self._refine(logs, logs if weights is None else logs + weights.logs)
        else:
            unit = math.prod((f.common for f in self.factors), start=unit)
        return Amounts(logs, fractions, unit, largest)

    def order(self, first: int, second: int) -> int:
        """The sign of first − second, for two candidates that are not zero."""
        differing = [f for f in self.factors if f.base[first] != f.base[second]]
        if not differing:
            return 0
        terms: Counter[tuple[Fraction, int | Fraction, int]] = Counter()
        exponent, left = Fraction(0), []
        for factor in differing:
            if quotient := factor.quotient(first, second):
                left += quotient
                continue
            if isinstance(factor, Decay):
                exponent += (factor.base[first] - factor.base[second]) * factor.count * factor.power
                continue
            terms[factor.base[first], factor.count, factor.step] += factor.power
            terms[factor.base[second], factor.count, factor.step] -= factor.power
        left += [
            Factor(Column([b]), n, step, power) for (b, n, step), power in terms.items() if power
        ]
        left += [Decay(Column([exponent]))] if exponent else []
        if not left:
            return 0
        if sum(factor.bits() for factor in left) < 200_000:
            ratio = math.prod(factor.exact(0) for factor in left)
            return (ratio > 1) - (ratio < 1)
        # Too large to multiply out: compare to far more digits than all the inputs hold.
        digits = 100 + 2 * max(factor.base.bits for factor in left)
        mp = precise.context(digits + 30)
        gap = sum(factor.precise_log(0, mp) for factor in left)
        return 0 if abs(gap) < mp.mpf(10) ** -digits else int(mp.sign(gap))

    def _refine(self, logs: Floats, standing: Floats) -> Real:
        """Restate `logs` relative to the leader, in place, and return the leader's amount."""
        leaders = np.argsort(-standing, kind="stable")[:_REFINED_CANDIDATES]
        leaders = leaders[standing[leaders] > standing.max() - 800]
        if not leaders.size:
            return ONE
        mp = precise.context()
        leaders = leaders[: max(2, 20_000 // len(self.factors))]
        refined = [sum(f.precise_log(i, mp) for f in self.factors) for i in leaders.tolist()]
        logs -= logs[leaders[0]]
        logs[leaders] = [float(log - refined[0]) for log in refined]
        return precise.exp(refined[0])


@lru_cache(maxsize=4096)
def coefficient(counts: tuple[int, ...]) -> Real:
    """In how many orders the counted outcomes could have come."""
    if sum(counts) <= EXACT_TRIALS:
        orders, total = 1, 0
        for count in counts:
            total += count
            orders *= math.comb(total, count)
        return Real.of(orders)
    mp = precise.context()
    return precise.exp(
        mp.loggamma(sum(counts) + 1) - sum(mp.loggamma(count + 1) for count in counts)
    )


@lru_cache(maxsize=4096)
def factorial(count: int) -> Real:
    if count <= _EXACT_FACTORIAL:
        return Real.of(math.factorial(count))
    return precise.exp(precise.context().loggamma(count + 1))
