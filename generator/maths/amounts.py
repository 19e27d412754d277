"""A non-negative number for each candidate: in logarithms, and exactly too where that is cheap."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from .real import ONE, ZERO, Chance, Real, exact_sum

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]


def log_sum(logs: Floats) -> float:
    top = float(logs.max(initial=-math.inf))
    return top + math.log(np.exp(logs - top).sum()) if top > -math.inf else top


def safe_log(values: Floats) -> Floats:
    with np.errstate(divide="ignore"):
        return np.log(values)


@dataclass(frozen=True, eq=False)
class Amounts:
    """Each amount is `unit` × exp(log): a common factor of 1e-500000 costs the logs no digits."""

    logs: Floats
    exact: tuple[Fraction, ...] | None = None
    unit: Real = ONE
    largest: float = 0  # the size of the terms in the logs, which sets their rounding error

    def __len__(self) -> int:
        return len(self.logs)

    def at(self, index: int) -> Real:
        if self.exact:
            return Real.of(self.exact[index])
        log = float(self.logs[index])
        return self.unit * Real.from_log(log, self.largest) if log else self.unit

    def total(self, among: Mask | None = None) -> Real:
        if self.exact:
            chosen = self.exact if among is None else (self.exact[i] for i in np.flatnonzero(among))
            return Real.of(exact_sum(chosen))
        logs = self.logs if among is None else self.logs[among]
        return self.unit * Real.from_log(log_sum(logs), self.largest)

    @cached_property
    def floats(self) -> Floats:
        if self.exact:
            return np.array([float(Real.of(x)) if x > 1 else float(x) for x in self.exact])
        with np.errstate(over="ignore"):
            return np.exp(self.logs + self.unit.log)

    @cached_property
    def possible(self) -> Mask:
        return self.logs > -math.inf

    def __mul__(self, other: "Amounts") -> "Amounts":
        exact = None
        if self.exact and other.exact:
            exact = tuple(a * b for a, b in zip(self.exact, other.exact, strict=True))
        largest = self.largest + other.largest
        return Amounts(self.logs + other.logs, exact, self.unit * other.unit, largest)

    def normalised(self) -> "Masses":
        exact = None
        if self.exact:
            total = exact_sum(self.exact)
            exact = tuple(amount / total for amount in self.exact)
        logs = self.logs - self.logs.max()
        return Masses(logs - log_sum(logs), exact, ONE, self.largest)


@dataclass(frozen=True, eq=False)
class Masses(Amounts):
    """Amounts that add up to 1."""

    @cached_property
    def _certain(self) -> bool:
        return int(self.possible.sum()) == 1

    def at(self, index: int) -> Real:
        if self._certain:
            return ONE if self.possible[index] else ZERO
        return super().at(index) if self.exact else Real.from_log(self.logs[index], self.largest)

    def chance(self, among: Mask) -> Chance:
        return Chance.of(self.total(among), self.total(~among))

    def merged(self, sets: list[list[int]]) -> "Masses":
        logs = np.array([log_sum(self.logs[indices]) for indices in sets])
        exact = self.exact and tuple(sum((self.exact[i] for i in s), Fraction(0)) for s in sets)
        return Masses(logs, exact, ONE, self.largest)

    def mask(self, indices: "list[int] | tuple[int, ...]") -> Mask:
        chosen = np.zeros(len(self), dtype=np.bool_)
        chosen[list(indices)] = True
        return chosen
